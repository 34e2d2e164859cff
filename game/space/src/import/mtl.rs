//! The materials of an OBJ. A fault in one costs only a colour, so it is a note and never a refusal.

use super::draft::Draft;
use glam::Vec3;

#[derive(Default)]
pub(super) struct Surface {
    pub name: String,
    pub diffuse: Option<Vec3>,
    pub image: Option<String>,
}

/// A line's first word, and the rest of it.
pub(super) fn statement(line: &str) -> (&str, &str) {
    let (keyword, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (keyword, rest.trim_start())
}

pub(super) fn without_comment(text: &str) -> &str {
    text.split_once('#').map_or(text, |(before, _)| before)
}

pub(super) fn read(file: &str, text: &str, draft: &mut Draft) -> Vec<Surface> {
    let mut surfaces = Vec::<Surface>::new();
    for (number, line) in (1..).zip(text.lines()) {
        let (keyword, rest) = statement(line);
        match (keyword.to_lowercase().as_str(), surfaces.last_mut()) {
            ("newmtl", _) => surfaces.push(Surface { name: rest.into(), ..Surface::default() }),
            ("kd", Some(surface)) => {
                surface.diffuse = colour(without_comment(rest));
                if surface.diffuse.is_none() {
                    draft.note(&format!("line {number} of `{file}` is not `Kd` with one number or three"));
                }
            }
            ("map_kd", Some(surface)) if !rest.is_empty() => {
                surface.image = Some(after_options(rest).trim_matches('"').into())
            }
            _ => {}
        }
    }
    surfaces
}

fn colour(text: &str) -> Option<Vec3> {
    let numbers: Vec<f32> = text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let colour = match numbers[..] {
        [grey] => Vec3::splat(grey),
        [red, green, blue, ..] => Vec3::new(red, green, blue),
        _ => return None,
    };
    colour.is_finite().then_some(colour)
}

/// An MTL's text, with the name of each image in it changed.
pub fn rename_images(bytes: &[u8], rename: impl Fn(&str) -> String) -> String {
    let mut renamed = String::new();
    for line in super::text_of(bytes).lines() {
        let (keyword, rest) = statement(line);
        let keyword = keyword.to_lowercase();
        let has_an_image =
            keyword.starts_with("map_") || ["bump", "disp", "decal", "refl", "norm"].contains(&&*keyword);
        let name = if has_an_image { after_options(rest) } else { "" };
        renamed += line.trim_end().strip_suffix(name).unwrap_or_default();
        if !name.is_empty() {
            renamed += &rename(name.trim_matches('"'));
        }
        renamed.push('\n');
    }
    renamed
}

/// Options such as `-s 1 1 1` or `-clamp on` come before an image's name, which may have spaces.
fn after_options(mut text: &str) -> &str {
    let mut follows_an_option = false;
    let mut is_in_options = false;
    while let Some((word, rest)) = text.split_once(char::is_whitespace) {
        let is_a_number = word.parse::<f32>().is_ok();
        if !(word.starts_with('-') || follows_an_option || is_in_options && is_a_number) {
            break;
        }
        text = rest.trim_start();
        follows_an_option = word.starts_with('-') && !is_a_number;
        is_in_options = true;
    }
    text
}

#[test]
fn an_images_name_comes_after_its_options() {
    let text = b"Kd 1\r\nmap_Kd -s 2 2 1 -clamp on my pic.png\nbump \"2 b.png\"";
    let renamed = rename_images(text, |name| format!("<{name}>"));
    assert_eq!(renamed, "Kd 1\nmap_Kd -s 2 2 1 -clamp on <my pic.png>\nbump <2 b.png>\n");
}
