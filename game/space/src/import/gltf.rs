//! glTF 2.0, as text or as GLB.

use super::{Corner, Draft, EXPORT_AGAIN, Fetch, GREY, MAX_TRIANGLES, Part, Refusal, refuse};
use base64::Engine;
use glam::{Affine2, DMat4, DVec3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Gltf, Material, Node, Primitive, Semantic};
use std::sync::Arc;

const MOST_NODES: usize = 1_000_000;
/// They change how a surface shines, and nothing that is read here.
const HARMLESS: [&str; 3] = ["KHR_materials_", "KHR_lights_punctual", "KHR_texture_transform"];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

pub(super) fn read(bytes: &[u8], fetch: Fetch) -> Result<Draft, Refusal> {
    let broken = |error: gltf::Error| Refusal {
        cause: format!("this is not whole glTF 2.0: {error}"),
        fix: EXPORT_AGAIN,
    };
    // The library trusts a GLB's stated length to cover its header.
    if bytes.starts_with(b"glTF")
        && bytes.get(8..12).is_none_or(|length| length[0] < 20 && length[1..] == [0; 3])
    {
        return refuse("this GLB is cut off", EXPORT_AGAIN);
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(broken)?;
    let mut root = document.into_json();
    let required = std::mem::take(&mut root.extensions_required);
    let needed = required.iter().filter(|name| !HARMLESS.iter().any(|start| name.starts_with(start)));
    if let Some(name) = needed.chain(root.extensions_used.iter().filter(|name| *name == INSTANCING)).next() {
        let fix = "export it again without that: no compression or quantisation, and instances made real";
        return refuse(format!("it needs the extension {name}, which is not supported"), fix);
    }
    let accessors =
        root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if accessors.into_iter().any(|index| index.value() >= root.accessors.len())
        || root
            .images
            .iter()
            .any(|it| if it.buffer_view.is_some() { it.mime_type.is_none() } else { it.uri.is_none() })
    {
        return refuse("it refers to data that it does not have", EXPORT_AGAIN);
    }
    let document = gltf::Document::from_json(root).map_err(broken)?;
    let blob = blob.map(Arc::<[u8]>::from);
    let buffers = document.buffers().map(|buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.clone().ok_or("its binary chunk is missing".to_owned()),
        gltf::buffer::Source::Uri(uri) => resolve(uri, fetch),
    });
    let buffers = buffers
        .collect::<Result<_, _>>()
        .or_else(|cause| refuse(cause, "keep its files together, or export it as GLB"))?;
    let mut reader = Reader { draft: Draft::default(), buffers, fetch };
    for material in document.materials() {
        let image = reader.image(&material);
        reader.draft.parts.push((Part { image, ..Part::default() }, Vec::new()));
    }
    reader.draft.parts.push(Default::default());
    if document.animations().len() > 0 {
        reader.draft.leave_out("its animations are not played".into());
    }
    if document.scenes().len() > 1 {
        reader.draft.leave_out("only its default scene is used".into());
    }
    let Some(scene) = document.default_scene().or(document.scenes().next()) else {
        return refuse("it has no scene", EXPORT_AGAIN);
    };
    let mut open = Vec::from_iter(scene.nodes().map(|node| (node, DMat4::IDENTITY)));
    open.reverse();
    for _ in 0..MOST_NODES {
        let Some((node, parent)) = open.pop().filter(|_| open.len() < MOST_NODES) else { break };
        let pose = parent * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4();
        reader.node(&node, pose)?;
        open.extend(Vec::from_iter(node.children()).into_iter().rev().map(|child| (child, pose)));
    }
    if !open.is_empty() {
        return refuse(format!("its nodes hold one another, or number over {MOST_NODES}"), EXPORT_AGAIN);
    }
    Ok(reader.draft)
}

fn resolve(uri: &str, fetch: Fetch) -> Result<Arc<[u8]>, String> {
    match uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
        Some((_, data)) => base64::engine::general_purpose::STANDARD
            .decode(data)
            .map(Arc::from)
            .map_err(|_| "its embedded data is corrupt".into()),
        None => fetch(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy()),
    }
}

struct Reader<'a> {
    draft: Draft,
    buffers: Vec<Arc<[u8]>>,
    fetch: Fetch<'a>,
}

impl Reader<'_> {
    fn image(&mut self, material: &Material) -> Option<(String, Arc<[u8]>)> {
        let image = material.pbr_metallic_roughness().base_color_texture()?.texture().source();
        let bytes = match image.source() {
            gltf::image::Source::Uri { uri, .. } => resolve(uri, self.fetch),
            gltf::image::Source::View { view, .. } => {
                self.bytes(&view).map(Arc::from).ok_or("its data is cut off".into())
            }
        };
        let name = format!("image {}", image.name().map_or_else(|| image.index().to_string(), str::to_owned));
        bytes
            .map_err(|why| self.draft.leave_out(format!("{name} is not shown: {why}")))
            .ok()
            .map(|bytes| (name, bytes))
    }

    fn bytes(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()].get(view.offset()..view.offset().checked_add(view.length())?)
    }

    fn node(&mut self, node: &Node, pose: DMat4) -> Result<(), Refusal> {
        let name = node.name().map_or_else(|| node.index().to_string(), str::to_owned);
        let Some(mesh) = node.mesh() else {
            if node.name().is_some() && node.children().len() == 0 && node.camera().is_none() {
                self.draft.empties.push((
                    name,
                    pose.transform_point3(DVec3::ZERO),
                    pose.transform_vector3(DVec3::NEG_Z),
                ));
            }
            return Ok(());
        };
        if node.skin().is_some() {
            return refuse(
                format!("node `{name}` is skinned, which is not supported"),
                "apply its armature, or leave it out",
            );
        }
        if node
            .weights()
            .or(mesh.weights())
            .is_some_and(|weights| weights.iter().any(|weight| *weight != 0.0))
        {
            return refuse(
                format!("node `{name}` has morph targets in use, which are not supported"),
                "apply its shape keys",
            );
        }
        for primitive in mesh.primitives() {
            if matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                self.primitive(&primitive, pose)?.map_or_else(
                    || {
                        refuse(
                            format!("the data of node `{name}` is cut off or of the wrong type"),
                            EXPORT_AGAIN,
                        )
                    },
                    Ok,
                )?;
            } else {
                self.draft.leave_out(format!("the points or lines of node `{name}` are not surfaces"));
            }
        }
        Ok(())
    }

    /// The library panics on an accessor that is not what its use needs.
    fn is_sound(&self, accessor: &Accessor, shapes: &[Dimensions], types: &[DataType]) -> bool {
        let fits = |view: gltf::buffer::View, offset: usize, count: usize, size: usize| {
            let stride = view.stride().unwrap_or(size);
            let end = count.checked_sub(1).and_then(|last| offset.checked_add(last * stride + size));
            stride >= size && end.zip(self.bytes(&view)).is_some_and(|(end, bytes)| end <= bytes.len())
        };
        (1..=MAX_TRIANGLES * 3).contains(&accessor.count())
            && shapes.contains(&accessor.dimensions())
            && types.contains(&accessor.data_type())
            && accessor
                .view()
                .is_none_or(|view| fits(view, accessor.offset(), accessor.count(), accessor.size()))
            && accessor.sparse().is_none_or(|sparse| {
                let (indices, values, count) = (sparse.indices(), sparse.values(), sparse.count());
                count <= accessor.count()
                    && fits(indices.view(), indices.offset(), count, indices.index_type().size())
                    && fits(values.view(), values.offset(), count, accessor.size())
            })
    }

    /// `None` if its data is not sound.
    fn primitive(&mut self, primitive: &Primitive, pose: DMat4) -> Result<Option<()>, Refusal> {
        use DataType::*;
        let Some(positions) = primitive.get(&Semantic::Positions) else { return Ok(None) };
        let (count, mode) = (primitive.indices().unwrap_or(positions.clone()).count(), primitive.mode());
        let triangles = if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) };
        self.draft.make_room(triangles)?;
        let (material, part) = (primitive.material(), primitive.material().index());
        let (surface, texture) =
            (material.pbr_metallic_roughness(), material.pbr_metallic_roughness().base_color_texture());
        let set = texture.as_ref().map_or(0, |texture| texture.tex_coord());
        let is_sound = |accessor: Option<Accessor>, shapes, types| {
            accessor.is_none_or(|it| self.is_sound(&it, shapes, types))
        };
        if !(is_sound(Some(positions), &[Dimensions::Vec3], &[F32])
            && is_sound(primitive.indices(), &[Dimensions::Scalar], &[U8, U16, U32])
            && is_sound(primitive.get(&Semantic::TexCoords(set)), &[Dimensions::Vec2], &[U8, U16, F32])
            && is_sound(
                primitive.get(&Semantic::Colors(0)),
                &[Dimensions::Vec3, Dimensions::Vec4],
                &[U8, U16, F32],
            ))
        {
            return Ok(None);
        }
        let reader = primitive.reader(|buffer| Some(&self.buffers[buffer.index()][..]));
        let uvs = Vec::from_iter(reader.read_tex_coords(set).into_iter().flat_map(|uvs| uvs.into_f32()));
        let tints = Vec::from_iter(reader.read_colors(0).into_iter().flat_map(|tints| tints.into_rgb_f32()));
        let has_no_look = part.is_none() && tints.is_empty();
        let base = if has_no_look { GREY.into() } else { Vec3::from_slice(&surface.base_color_factor()) };
        let shift = texture
            .as_ref()
            .and_then(|texture| texture.texture_transform())
            .map_or(Affine2::IDENTITY, |it| {
                Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into())
            });
        let corners =
            Vec::from_iter(reader.read_positions().into_iter().flatten().enumerate().map(|(index, at)| {
                Corner {
                    at: pose.transform_point3(Vec3::from(at).as_dvec3()),
                    uv: shift.transform_point2(uvs.get(index).map_or(Vec2::ZERO, |uv| Vec2::from(*uv))),
                    colour: (base * tints.get(index).map_or(Vec3::ONE, |tint| Vec3::from(*tint))).into(),
                }
            }));
        let order: Vec<u32> =
            reader.read_indices().map_or_else(|| (0..count as u32).collect(), |it| it.into_u32().collect());
        if order.len() < count || order.iter().any(|index| *index as usize >= corners.len()) {
            return Ok(None);
        }
        let (part, is_mirrored) = (part.unwrap_or(self.draft.parts.len() - 1), pose.determinant() < 0.0);
        for index in 0..triangles {
            let [a, b, c] = match mode {
                Mode::TriangleStrip => [index, index + 1 + index % 2, index + 2 - index % 2],
                Mode::TriangleFan => [0, index + 1, index + 2],
                _ => [index * 3, index * 3 + 1, index * 3 + 2],
            };
            self.draft.add(
                part,
                if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|at| corners[order[at] as usize]),
            );
        }
        Ok(Some(()))
    }
}
