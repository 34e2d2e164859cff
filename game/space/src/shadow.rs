//! A level as the sun sees it.

use crate::{Aabb, Triangle};
use glam::{Affine3A, Mat3, UVec2, Vec2, Vec3, Vec3Swizzles};

pub struct ShadowMap {
    pub side: u32,
    /// To a texel's x and y, and metres towards the sun.
    pub from_world: Affine3A,
    /// In metres.
    pub texel: f32,
    /// For each texel, how far towards the sun its first surface is.
    pub heights: Vec<f32>,
}

impl ShadowMap {
    /// What lies wholly outside `bounds` casts no shadow, so a roof does not black out its level.
    pub fn of<'a>(
        triangles: impl Iterator<Item = &'a Triangle>,
        bounds: Aabb,
        to_sun: Vec3,
        side: u32,
    ) -> Self {
        let (across, up) = to_sun.any_orthonormal_pair();
        let turn = Mat3::from_cols(across, up, to_sun).transpose();
        let texel = (turn.abs() * bounds.size()).xy().max_element() / side as f32;
        let from_world = Affine3A::from_translation(Vec2::splat(side as f32 / 2.0).extend(0.0))
            * Affine3A::from_mat3(Mat3::from_diagonal(Vec2::splat(texel.recip()).extend(1.0)) * turn)
            * Affine3A::from_translation(-bounds.centre());
        let mut map = Self { side, from_world, texel, heights: vec![f32::MIN; (side * side) as usize] };
        let inner = bounds.grown(-0.01);
        for Triangle([a, b, c]) in triangles {
            if a.max(*b).max(*c).cmpge(inner.min).all() && a.min(*b).min(*c).cmple(inner.max).all() {
                map.raise([a, b, c].map(|corner| from_world.transform_point3(*corner)));
            }
        }
        map
    }

    fn raise(&mut self, [a, b, c]: [Vec3; 3]) {
        let area = (b - a).xy().perp_dot((c - a).xy());
        let texel = |corner: Vec3| corner.xy().as_uvec2().min(UVec2::splat(self.side - 1));
        let first = texel(a.min(b).min(c));
        let last = texel(a.max(b).max(c));
        for y in (first.y..=last.y).filter(|_| area.abs() > 1e-6) {
            for x in first.x..=last.x {
                let at = UVec2::new(x, y).as_vec2() + 0.5 - a.xy();
                let of_b = at.perp_dot((c - a).xy()) / area;
                let of_c = (b - a).xy().perp_dot(at) / area;
                if of_b >= 0.0 && of_c >= 0.0 && of_b + of_c <= 1.0 {
                    let height = &mut self.heights[(y * self.side + x) as usize];
                    *height = height.max(a.z + (b.z - a.z) * of_b + (c.z - a.z) * of_c);
                }
            }
        }
    }
}

#[test]
fn a_slab_shades_the_ground_on_the_side_away_from_the_sun() {
    let slab = crate::solids::placed(crate::solids::cuboid(), Affine3A::from_scale(Vec3::new(4.0, 0.2, 4.0)));
    let map =
        ShadowMap::of(slab.iter(), Aabb::around(Vec3::ZERO, 20.0), Vec3::new(1.0, 1.0, 0.0).normalize(), 128);
    let is_shaded = |point: Vec3| {
        let at = map.from_world.transform_point3(point);
        map.heights[at.y as usize * 128 + at.x as usize] > at.z
    };
    assert_eq!([-10.0, 0.0, 10.0].map(|x| is_shaded(Vec3::new(x, -10.0, 0.0))), [true, false, false]);
    assert!(!is_shaded(Vec3::new(5.0, 5.0, 0.0)));
}
