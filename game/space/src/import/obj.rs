//! Wavefront OBJ, with its materials if they are there.

use super::{Corner, Draft, EXPORT_AGAIN, Fetch, GREY, Part, Refusal, refuse};
use glam::{DVec3, Vec2, vec2};
use std::cell::RefCell;
use std::path::Path;

pub(super) fn read(text: &str, fetch: Fetch) -> Result<Draft, Refusal> {
    let (mut draft, text) = (Draft::default(), &plain_lines(text));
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
            let name = after_options(name);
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

/// tobj takes neither a comment after a face's or a vertex's numbers, nor a line that goes on after `\`.
fn plain_lines(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for line in text.lines() {
        let is_a_name = ["mtllib", "usemtl"].iter().any(|word| line.trim_start().starts_with(word));
        let line = if is_a_name { line } else { line.split('#').next().unwrap_or_default() }.trim_end();
        plain.extend(
            line.strip_suffix('\\').filter(|_| !is_a_name).map_or([line, "\n"], |start| [start, " "]),
        );
    }
    plain
}

/// Options such as `-s 1 1 1` or `-clamp on` come before a texture's name, which may have spaces.
fn after_options(mut text: &str) -> &str {
    let (mut follows_an_option, mut is_in_options) = (false, false);
    while let Some((word, rest)) = text.split_once(char::is_whitespace) {
        let is_a_number = word.parse::<f32>().is_ok();
        if !(word.starts_with('-') || follows_an_option || is_in_options && is_a_number) {
            break;
        }
        (text, follows_an_option, is_in_options) =
            (rest.trim_start(), word.starts_with('-') && !is_a_number, true);
    }
    text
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

#[test]
fn comments_joined_lines_and_texture_options_read_as_exporters_write_them() {
    assert_eq!(plain_lines("f 1 2 \\\r\n3 # tri\nusemtl a#1"), "f 1 2  3\nusemtl a#1\n");
    assert_eq!(["-s 2 2 1 -clamp on my pic.png", "2 b.png"].map(after_options), ["my pic.png", "2 b.png"]);
}
