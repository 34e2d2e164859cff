//! Wavefront OBJ, with its materials if they are there.

use super::{Corner, Draft, EXPORT_AGAIN, Fetch, GREY, Part, Refusal, refuse};
use glam::{DVec3, Vec2, vec2};
use std::cell::RefCell;
use std::path::Path;

pub(super) fn read(text: &str, fetch: Fetch) -> Result<Draft, Refusal> {
    let mut draft = Draft::default();
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("f") => draft.make_room(words.count().saturating_sub(2))?,
            Some("l" | "p") => draft.leave_out("its loose lines and points are not surfaces".into()),
            Some(word @ ("curv" | "curv2" | "surf")) => {
                return refuse(
                    format!("line {number} has `{word}`, and free-form shapes are not supported"),
                    "convert them to meshes",
                );
            }
            _ => {}
        }
    }
    let absent = RefCell::new(Vec::new());
    let materials = |path: &Path| {
        let bytes = fetch(&path.to_string_lossy()).map_err(|why| absent.borrow_mut().push(why));
        tobj::load_mtl_buf(
            &mut String::from_utf8_lossy(&bytes.unwrap_or_default())
                .trim_start_matches('\u{feff}')
                .as_bytes(),
        )
    };
    let options = tobj::LoadOptions { ignore_points: true, ignore_lines: true, ..Default::default() };
    let (models, materials) = tobj::load_obj_buf(&mut text.as_bytes(), &options, materials)
        .or_else(|error| refuse(format!("this is not whole OBJ: {error}"), EXPORT_AGAIN))?;
    for why in absent.take().into_iter().chain(materials.as_ref().err().map(|error| error.to_string())) {
        draft.leave_out(format!("its materials are not shown: {why}"));
    }
    let materials = materials.unwrap_or_default();
    for material in &materials {
        let image = material.diffuse_texture.as_ref().and_then(|name| {
            // Options such as `-s 1 1 1` come before the name.
            let name = if name.starts_with('-') { name.rsplit(' ').next()? } else { name };
            let bytes =
                fetch(name).map_err(|why| draft.leave_out(format!("a texture is not shown: {why}"))).ok()?;
            Some((name.to_owned(), bytes))
        });
        draft.parts.push((Part { image, ..Part::default() }, Vec::new()));
    }
    draft.parts.push(Default::default());
    for tobj::Model { mesh, .. } in &models {
        let part = mesh.material_id.unwrap_or(usize::MAX).min(materials.len());
        let diffuse =
            materials.get(part).and_then(|it| it.diffuse).map_or(GREY, |it| it.map(|part| part as f32));
        let colour = if draft.parts[part].0.image.is_some() { [1.0; 3] } else { diffuse };
        let corner = |index: usize| {
            let vertex = mesh.indices[index] as usize * 3;
            let uv = mesh
                .texcoord_indices
                .get(index)
                .and_then(|at| mesh.texcoords.get(*at as usize * 2..)?.first_chunk());
            let tint = mesh.vertex_color.get(vertex..).and_then(|rest| rest.first_chunk());
            Corner {
                at: DVec3::from_slice(&mesh.positions[vertex..]),
                uv: uv.map_or(Vec2::ZERO, |[u, v]| vec2(*u as f32, 1.0 - *v as f32)),
                colour: tint.map_or(colour, |tint: &[f64; 3]| tint.map(|part| part as f32)),
            }
        };
        let (mut first, threes) = (0, std::iter::repeat(3).take_while(|_| mesh.face_arities.is_empty()));
        for size in
            mesh.face_arities.iter().map(|size| *size as usize).chain(threes.take(mesh.indices.len() / 3))
        {
            let face = Vec::from_iter((first..first + size).map(corner));
            triangulate(&face)
                .into_iter()
                .for_each(|corners| draft.add(part, corners.map(|index| face[index])));
            first += size;
        }
    }
    Ok(draft)
}

/// A fan would cover the hollow of a concave face.
fn triangulate(face: &[Corner]) -> Vec<[usize; 3]> {
    let normal_of = |[a, b, c]: [usize; 3]| (face[b].at - face[a].at).cross(face[c].at - face[a].at);
    let fan = Vec::from_iter((2..face.len()).map(|last| [0, last - 1, last]));
    let normal: DVec3 = fan.iter().copied().map(normal_of).sum();
    let Some(normal) =
        normal.try_normalize().filter(|normal| fan.iter().any(|it| normal_of(*it).dot(*normal) < 0.0))
    else {
        return fan;
    };
    let ((across, up), mut cut) = (normal.any_orthonormal_pair(), Vec::new());
    earcut::Earcut::new().earcut(face.iter().map(|it| [it.at.dot(across), it.at.dot(up)]), &[], &mut cut);
    let facing_out =
        |&[a, b, c]: &[usize; 3]| if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    cut.as_chunks().0.iter().map(facing_out).collect()
}
