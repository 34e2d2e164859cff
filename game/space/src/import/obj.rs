//! Wavefront OBJ. No crate for it both reads what exporters write and says which line is wrong.

use super::draft::{Corner, Draft, Object};
use super::mtl::{self, Surface, statement, without_comment};
use super::{EXPORT_AGAIN, Fetch, GREY, Image, Material, Refusal, refuse, text_of};
use glam::{DVec3, Vec2, Vec3, vec2};
use std::collections::BTreeMap;

struct Vertex {
    at: DVec3,
    colour: Option<Vec3>,
}

struct Reader<'a> {
    draft: Draft,
    fetch: Fetch<'a>,
    vertices: Vec<Vertex>,
    uvs: Vec<Vec2>,
    /// By name: each material's index in the draft, and the colour of its corners.
    materials: BTreeMap<String, (usize, Vec3)>,
}

pub(super) fn read(text: &str, fetch: Fetch) -> Result<Draft, Refusal> {
    let mut reader = Reader {
        draft: Draft::default(),
        fetch,
        vertices: Vec::new(),
        uvs: Vec::new(),
        materials: BTreeMap::new(),
    };
    // A face may come before its vertices or its materials, so those are read first.
    for_each_statement(text, |keyword, rest| reader.define(keyword, rest))?;
    let mut object = Object::new("");
    let mut material = None;
    let mut seen = Counts::default();
    for_each_statement(text, |keyword, rest| {
        match keyword {
            "v" => seen.vertices += 1,
            "vt" => seen.uvs += 1,
            "usemtl" => material = reader.materials.get(rest).copied(),
            "o" | "g" => reader.draft.objects.push(std::mem::replace(&mut object, Object::new(rest))),
            "f" => {
                let colour = material.map_or(GREY, |(_, colour)| colour);
                let corners =
                    without_comment(rest).split_whitespace().map(|word| reader.corner(word, seen, colour));
                let face = corners.collect::<Result<Vec<_>, _>>()?;
                for triangle in triangulate(&face) {
                    object.add(material.map(|(index, _)| index), triangle.map(|index| face[index]));
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    reader.draft.objects.push(object);
    Ok(reader.draft)
}

/// How many of each the file has had so far. A negative index counts back from there.
#[derive(Clone, Copy, Default)]
struct Counts {
    vertices: usize,
    uvs: usize,
}

/// A line that ends in `\` goes on in the next.
fn for_each_statement(
    text: &str,
    mut take: impl FnMut(&str, &str) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut joined = String::new();
    for (number, line) in (1..).zip(text.lines().chain([""])) {
        joined += line.trim_end();
        let (keyword, rest) = statement(&joined);
        if rest.ends_with('\\') && ["v", "vt", "f", "l"].contains(&keyword) {
            joined.replace_range(joined.len() - 1.., " ");
            continue;
        }
        take(keyword, rest).map_err(|it| Refusal { cause: format!("line {number}: {}", it.cause), ..it })?;
        joined.clear();
    }
    Ok(())
}

fn numbers(text: &str) -> Result<Vec<f64>, Refusal> {
    let number = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if word.contains(',') => {
            refuse(format!("`{word:.30}` has a comma"), "export it with decimal points")
        }
        _ => refuse(format!("`{word:.30}` is not a finite number"), EXPORT_AGAIN),
    };
    without_comment(text).split_whitespace().map(number).collect()
}

impl Reader<'_> {
    fn define(&mut self, keyword: &str, rest: &str) -> Result<(), Refusal> {
        match keyword {
            "v" => self.vertices.push(vertex(&numbers(rest)?)?),
            "vt" => {
                // A wrong one spoils only a picture.
                let uv = numbers(rest).unwrap_or_default();
                let part = |index: usize| uv.get(index).copied().unwrap_or(0.0) as f32;
                self.uvs.push(vec2(part(0), 1.0 - part(1)));
            }
            "f" => {
                self.draft.make_room(without_comment(rest).split_whitespace().count().saturating_sub(2))?
            }
            "l" | "p" => self.draft.note("its loose lines and points are not surfaces"),
            "curv" | "curv2" => self.draft.note("its curves are not surfaces"),
            "surf" => {
                return refuse(
                    "`surf` is a free-form surface, which cannot be read",
                    "export it with NURBS as meshes",
                );
            }
            "mtllib" => library_names(rest).iter().for_each(|file| self.read_library(file)),
            _ => {}
        }
        Ok(())
    }

    fn read_library(&mut self, file: &str) {
        let text = match (self.fetch)(file) {
            Ok(bytes) => text_of(&bytes),
            Err(why) => return self.draft.note(&format!("its materials are not shown: {why}")),
        };
        let folder = &file[..file.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        for Surface { name, diffuse, image } in mtl::read(file, &text, &mut self.draft) {
            let diffuse = diffuse.unwrap_or(GREY);
            let colour = if image.is_some() { Vec3::ONE } else { diffuse };
            self.materials.insert(name, (self.draft.materials.len(), colour));
            // Exporters disagree on whether an image is named from the OBJ or from the MTL.
            let image = image.map(|name| Image::File(vec![name.clone(), format!("{folder}{name}")]));
            self.draft.materials.push(Material { bare_colour: image.as_ref().map(|_| diffuse), image });
        }
    }

    /// From `VERTEX/UV/NORMAL`.
    fn corner(&self, word: &str, seen: Counts, colour: Vec3) -> Result<Corner, Refusal> {
        let mut indices = word.split('/');
        let Some(vertex) = indices.next().and_then(|index| item(&self.vertices, index, seen.vertices)) else {
            let cause = format!("`{word:.30}` is not one of its {} vertices", self.vertices.len());
            return refuse(cause, EXPORT_AGAIN);
        };
        let uv = indices.next().and_then(|index| item(&self.uvs, index, seen.uvs));
        Ok(Corner {
            at: vertex.at,
            uv: uv.copied().unwrap_or_default(),
            colour: vertex.colour.unwrap_or(colour),
        })
    }
}

fn item<'a, T>(items: &'a [T], index: &str, seen: usize) -> Option<&'a T> {
    let index: isize = index.parse().ok()?;
    items.get(if index < 0 {
        seen.checked_add_signed(index)?
    } else {
        index.cast_unsigned().checked_sub(1)?
    })
}

/// `x y z`, and then a weight, or a colour with or without its alpha.
fn vertex(numbers: &[f64]) -> Result<Vertex, Refusal> {
    if numbers.len() < 3 {
        return refuse("a vertex needs three numbers", EXPORT_AGAIN);
    }
    let colour = numbers.get(3..6).map(|colour| DVec3::from_slice(colour).as_vec3());
    let colour = colour.map(|colour| if colour.max_element() >= 2.0 { colour / 255.0 } else { colour });
    Ok(Vertex { at: DVec3::from_slice(numbers), colour })
}

/// Spaces part the names, and Blender also writes them inside one, so a name ends at its `.mtl`.
fn library_names(mut text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    while !text.is_empty() && !text.starts_with('#') {
        let end = text.to_ascii_lowercase().replace('\t', " ").find(".mtl ").map_or(text.len(), |at| at + 4);
        names.push(text[..end].trim_matches('"'));
        text = text[end..].trim_start();
    }
    names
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
    let (across, up) = normal.any_orthonormal_pair();
    let mut cut = Vec::new();
    earcut::Earcut::new().earcut(face.iter().map(|it| [it.at.dot(across), it.at.dot(up)]), &[], &mut cut);
    let facing_out =
        |&[a, b, c]: &[usize; 3]| if normal_of([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] };
    cut.as_chunks().0.iter().map(facing_out).collect()
}
