//! Shots, overlays, and the look of an agent that has no scene.

use crate::is_in_the_editor;
use crate::nodes::RookeryWorld;
use godot::classes::base_material_3d::{Flags, ShadingMode};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::node::{InternalMode, PhysicsInterpolationMode};
use godot::classes::{
    ArrayMesh, CapsuleMesh, GeometryInstance3D, MeshInstance3D, MultiMesh, MultiMeshInstance3D, SphereMesh,
    StandardMaterial3D,
};
use godot::obj::IndexEnum;
use godot::prelude::*;
use rookery_runtime::{Kind, Result, Vector, World};

/// In the order of the bits of the world's `overlays`.
const OVERLAYS: [&str; 5] = ["paths", "sight", "query", "navmesh", "cover"];
/// Overlays run queries again in full.
const OVERLAY_FRAMES: u64 = 4;
const LEAST_RADIUS: f32 = 0.06;
/// A pose and a colour.
const FLOATS_FOR_A_BALL: usize = 16;

pub struct Drawing {
    balls: Gd<MultiMesh>,
    lines: Gd<ArrayMesh>,
    nodes: [Gd<GeometryInstance3D>; 2],
    overlays: u32,
    frames: u64,
}

fn colour([red, green, blue]: [u8; 3]) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

pub fn stand_in(kind: &Kind) -> Gd<Node3D> {
    let mut paint = StandardMaterial3D::new_gd();
    paint.set_albedo(colour(kind.colour));
    let mut mesh = CapsuleMesh::new_gd();
    mesh.set_radius(kind.radius);
    mesh.set_height(kind.height);
    mesh.set_material(&paint);
    let mut node = MeshInstance3D::new_alloc();
    node.set_mesh(&mesh);
    node.set_name(kind.name.as_str());
    node.upcast()
}

impl Drawing {
    pub fn under(mut parent: Gd<Node>) -> Self {
        let mut ball = SphereMesh::new_gd();
        ball.set_radial_segments(10);
        ball.set_rings(5);
        let mut balls = MultiMesh::new_gd();
        balls.set_transform_format(TransformFormat::TRANSFORM_3D);
        balls.set_use_colors(true);
        balls.set_mesh(&ball);
        let mut of_balls = MultiMeshInstance3D::new_alloc();
        of_balls.set_multimesh(&balls);
        let lines = ArrayMesh::new_gd();
        let mut of_lines = MeshInstance3D::new_alloc();
        of_lines.set_mesh(&lines);

        let mut glow = StandardMaterial3D::new_gd();
        glow.set_shading_mode(ShadingMode::UNSHADED);
        glow.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        glow.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        let mut nodes: [Gd<GeometryInstance3D>; 2] = [of_balls.upcast(), of_lines.upcast()];
        for node in &mut nodes {
            node.set_material_override(&glow);
            node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
            node.set_as_top_level(true);
            // A ball's place in the list is not the same shot from frame to frame.
            node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            parent.add_child_ex(&*node).internal(InternalMode::BACK).done();
        }
        Self { balls, lines, nodes, overlays: 0, frames: 0 }
    }

    pub fn draw(&mut self, world: &mut World, settings: &RookeryWorld) -> Result<()> {
        let shots =
            world.shots().filter(|_| settings.draws_shots).map(|it| (it.position, it.radius, it.colour));
        let ghosts = world
            .agents()
            .iter()
            .filter(|_| is_in_the_editor())
            .map(|it| (it.position, it.kind.radius, it.kind.colour));
        self.draw_balls(shots.chain(ghosts));
        let changed = std::mem::replace(&mut self.overlays, settings.overlays) ^ settings.overlays;
        for (bit, overlay) in OVERLAYS.iter().enumerate().filter(|(bit, _)| changed & 1 << bit != 0) {
            world.command("overlay all")?;
            world.command(&format!(
                "overlay {overlay} {}",
                if self.overlays & 1 << bit != 0 { "on" } else { "off" }
            ))?;
        }
        self.frames += 1;
        if self.frames.is_multiple_of(OVERLAY_FRAMES) {
            self.draw_lines(world);
        }
        Ok(())
    }

    fn draw_balls(&mut self, balls: impl Iterator<Item = (Vector, f32, [u8; 3])>) {
        let mut floats = Vec::from_iter(balls.flat_map(|([x, y, z], radius, rgb)| {
            let size = radius.max(LEAST_RADIUS) * 2.0;
            let Color { r, g, b, a } = colour(rgb);
            [size, 0.0, 0.0, x, 0.0, size, 0.0, y, 0.0, 0.0, size, z, r, g, b, a]
        }));
        let count = floats.len() / FLOATS_FOR_A_BALL;
        if count > self.balls.get_instance_count() as usize {
            self.balls.set_instance_count(count.next_power_of_two() as i32);
        }
        if count > 0 {
            floats.resize(self.balls.get_instance_count() as usize * FLOATS_FOR_A_BALL, 0.0);
            self.balls.set_buffer(&floats.into());
        }
        self.balls.set_visible_instance_count(count as i32);
    }

    fn draw_lines(&mut self, world: &World) {
        let lines = world.overlay_lines();
        self.lines.clear_surfaces();
        if lines.is_empty() {
            return;
        }
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        let ends = PackedVector3Array::from_iter(
            lines.iter().flat_map(|it| [it.from, it.to]).map(Vector3::from_array),
        );
        let colours = PackedColorArray::from_iter(lines.iter().flat_map(|it| [colour(it.colour); 2]));
        arrays.set(ArrayType::VERTEX.to_index(), &ends.to_variant());
        arrays.set(ArrayType::COLOR.to_index(), &colours.to_variant());
        self.lines.add_surface_from_arrays(PrimitiveType::LINES, &arrays);
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        self.nodes.iter_mut().filter(|node| node.is_instance_valid()).for_each(|node| node.queue_free());
    }
}
