//! A mesh's triangles and their materials.

use super::Reader;
use super::data::{embedded, file_name, unsound};
use crate::import::draft::{Corner, Object};
use crate::import::{GREY, Image, Material, Refusal};
use glam::{Affine2, DMat4, Vec2, Vec3, Vec4Swizzles};
use gltf::image::Source;
use gltf::mesh::Mode;
use gltf::{Mesh, Primitive, Semantic};

impl<'a> Reader<'a> {
    /// A copy at each of `poses`.
    pub(super) fn add_mesh(
        &mut self,
        object: &mut Object,
        mesh: &Mesh<'a>,
        poses: &[DMat4],
    ) -> Result<(), Refusal> {
        for primitive in mesh.primitives() {
            if matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                self.add_primitive(object, &primitive, poses)?;
            } else {
                self.draft.note_of("points and lines are not surfaces", &object.name);
            }
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        object: &mut Object,
        primitive: &Primitive<'a>,
        poses: &[DMat4],
    ) -> Result<(), Refusal> {
        let mode = primitive.mode();
        let count = primitive.indices().or(primitive.get(&Semantic::Positions)).map_or(0, |it| it.count());
        let triangles = if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) };
        self.draft.make_room(triangles.saturating_mul(poses.len()))?;
        let corners = self.corners(primitive, &object.name)?;
        let order = match primitive.indices() {
            Some(indices) => self.data.indices(&indices, &object.name)?,
            None => Vec::from_iter(0..count as u32),
        };
        if order.len() < count || order.iter().any(|index| *index as usize >= corners.len()) {
            return unsound(&object.name);
        }
        let material = self.material(&primitive.material());
        for pose in poses {
            let is_mirrored = pose.determinant() < 0.0;
            let placed = |index: usize| {
                let corner = corners[order[index] as usize];
                Corner { at: pose.transform_point3(corner.at), ..corner }
            };
            for index in 0..triangles {
                let [a, b, c] = match mode {
                    Mode::TriangleStrip => [index, index + 1 + index % 2, index + 2 - index % 2],
                    Mode::TriangleFan => [0, index + 1, index + 2],
                    _ => [index * 3, index * 3 + 1, index * 3 + 2],
                };
                object.add(material, if is_mirrored { [a, c, b] } else { [a, b, c] }.map(placed));
            }
        }
        Ok(())
    }

    fn corners(&self, primitive: &Primitive, node: &str) -> Result<Vec<Corner>, Refusal> {
        let positions = self.data.vectors(primitive.get(&Semantic::Positions), node)?;
        let surface = primitive.material().pbr_metallic_roughness();
        let texture = surface.base_color_texture();
        let set = texture.as_ref().map_or(0, |texture| texture.tex_coord());
        // Without these it is still a level.
        let uvs = self.data.vectors(primitive.get(&Semantic::TexCoords(set)), node).unwrap_or_default();
        let tints = self.data.vectors(primitive.get(&Semantic::Colors(0)), node).unwrap_or_default();
        let has_no_look = primitive.material().index().is_none() && tints.is_empty();
        let base = if has_no_look { GREY } else { Vec3::from_slice(&surface.base_color_factor()) };
        let shift = match texture.as_ref().and_then(|texture| texture.texture_transform()) {
            Some(it) => {
                Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into())
            }
            None => Affine2::IDENTITY,
        };
        let corner = |(index, at): (usize, &glam::Vec4)| Corner {
            at: at.xyz().as_dvec3(),
            uv: shift.transform_point2(uvs.get(index).map_or(Vec2::ZERO, |uv| uv.xy())),
            colour: base * tints.get(index).map_or(Vec3::ONE, |tint| tint.xyz()),
        };
        Ok(positions.iter().enumerate().map(corner).collect())
    }

    /// Its index in the draft.
    fn material(&mut self, material: &gltf::Material<'a>) -> Option<usize> {
        let index = material.index()?;
        if !self.materials.contains_key(&index) {
            let image = self.image(material).unwrap_or_else(|why| {
                self.draft.note(&format!("an image is not shown: {why}"));
                None
            });
            self.materials.insert(index, self.draft.materials.len());
            self.draft.materials.push(Material { image, bare_colour: None });
        }
        Some(self.materials[&index])
    }

    fn image(&self, material: &gltf::Material<'a>) -> Result<Option<Image>, String> {
        let Some(info) = material.pbr_metallic_roughness().base_color_texture() else { return Ok(None) };
        let image = info.texture().source().ok_or("it is not a PNG or JPEG")?;
        let bytes = match image.source() {
            Source::Uri { uri, .. } => match embedded(uri) {
                Some(bytes) => bytes?,
                None => return Ok(Some(Image::File(vec![file_name(uri)]))),
            },
            Source::View { view, .. } => {
                self.data.view(&view).map_err(|refusal| refusal.cause)?.ok_or("its data is cut off")?.into()
            }
        };
        let name = format!("image {}", image.name().map_or_else(|| image.index().to_string(), str::to_owned));
        Ok(Some(Image::Embedded { name, bytes }))
    }
}
