//! `rookery texture`: a recipe, or a picture with a few steps, as a PNG.

use rookery_content::assets::Assets;
use rookery_content::files::paths::ending;
use rookery_content::picture::Picture;
use rookery_content::source::DEFAULT_LEVEL;
use rookery_content::text::flow;
use rookery_content::{Bundle, FileKind, Source, Stack};
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A recipe's name, or a PNG or JPEG to start from; with neither, the recipes are listed
    texture: Option<String>,
    /// A preset or level whose `textures` to use, beside the shipped ones
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// Change the recipe, as in start.cells=8 or 'steps.hue={type: hue, turn: 40}'; it repeats
    #[arg(long, value_name = "PATH=VALUE")]
    set: Vec<String>,
    /// Pixels along a side
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// Add a dither of this strength, such as 0.1, before any of the next two
    #[arg(long, value_name = "S")]
    dither: Option<f64>,
    /// Then leave each channel this many values
    #[arg(long, value_name = "N")]
    posterize: Option<u32>,
    /// Then map it to these colours, such as '#102030,#f0e0c0'
    #[arg(long, value_name = "COLOURS", value_delimiter = ',')]
    palette: Vec<String>,
    /// Repeat it this many times each way, to see that it has no seam
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=8))]
    tile: u32,
    /// The PNG to write; without it, the recipe is printed
    #[arg(long, short, value_name = "FILE", requires = "texture")]
    out: Option<PathBuf>,
}

fn stack_of(from: Option<&String>) -> anyhow::Result<Stack> {
    let plain = || Source::find(FileKind::Level, DEFAULT_LEVEL, Path::new("")).map(Bundle::of);
    Ok(rookery_modes::load(match from.map(|name| super::check::find(name)).transpose()? {
        Some((FileKind::Level, level)) => Bundle::of(level),
        Some((FileKind::Preset, preset)) => {
            Bundle { assets: Assets::beside(preset.path.as_deref()), presets: vec![preset], ..plain()? }
        }
        None => plain()?,
    })?)
}

pub fn make(args: &Args) -> anyhow::Result<()> {
    let mut stack = stack_of(args.from.as_ref())?;
    let Some(given) = &args.texture else {
        return Ok(super::print(&Vec::from_iter(stack.tuning().textures.keys().cloned()).join("\n"))?);
    };
    let name = if ending(given).is_empty() { given } else { "picture" };
    if name != given {
        let start = json!({"type": "image", "file": std::path::absolute(given)?});
        stack = stack.with_edit("textures", json!({name: {"start": start}}))?;
    }
    stack.tuning().require_texture(name)?;
    let edits = [
        args.size.map(|size| ("size", json!(size))),
        args.dither.map(|strength| ("steps.last_dither", json!({"type": "dither", "strength": strength}))),
        args.posterize.map(|levels| ("steps.last_posterize", json!({"type": "posterize", "levels": levels}))),
        (!args.palette.is_empty())
            .then(|| ("steps.last_palette", json!({"type": "palette", "colours": args.palette}))),
    ];
    let settings: Vec<_> = args.set.iter().map(|it| rookery_host::setting(it)).collect::<Result<_, _>>()?;
    for (path, value) in edits.into_iter().flatten().chain(settings) {
        stack = stack.with_edit(&format!("textures.{name}.{path}"), value)?;
    }
    let Some(out) = &args.out else {
        return Ok(super::print(&format!(
            "version: 1\ntextures:\n  {name}: {}",
            flow(stack.get(&format!("textures.{name}"))?)
        ))?);
    };
    let one = stack.tuning().textures[name].bake(&stack.bundle().assets);
    let tiled = Picture::painted(one.size * args.tile, |pixel| one.at(pixel));
    let kept = rookery_content::files::whole::backup_note(tiled.save(out)?.as_deref());
    Ok(super::print(&format!(
        "saved {} by {} pixels to {}{kept}",
        tiled.size.x,
        tiled.size.y,
        out.display()
    ))?)
}
