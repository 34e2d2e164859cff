//! `rookery check`.

use rookery_content::files::source::DEFAULT_LEVEL;
use rookery_content::{Bundle, FileKind, Problems, Source, Stack};
use rookery_space::Aabb;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub fn check(files: &[PathBuf], as_json: bool) -> anyhow::Result<ExitCode> {
    let (mut reports, mut all_good) = (Vec::new(), true);
    for file in files {
        let name = file.display().to_string();
        let mut report = json!({"file": name, "problems": []});
        let text = match load(&name) {
            Ok((FileKind::Preset, _)) => format!("{name}: a good preset"),
            Ok((FileKind::Level, stack)) => {
                let geometry = rookery_sim::terrain::geometry(stack.level());
                let (triangles, Aabb { min, max }) = (geometry.triangle_count(), geometry.bounds);
                (report["triangles"], report["bounds"]) = (json!(triangles), json!([min, max]));
                format!("{name}: a good level of {triangles} triangles, from {min} to {max}")
            }
            Err(problems) => {
                (report["problems"], all_good) = (json!(problems.0), false);
                problems.to_string()
            }
        };
        reports.push(report);
        if !as_json {
            super::print(&text)?;
        }
    }
    if as_json {
        super::print_json(&reports)?;
    }
    Ok(if all_good { ExitCode::SUCCESS } else { rookery_host::BAD_INPUT.into() })
}

/// A preset is checked as it would apply to the default level.
fn load(name: &str) -> Result<(FileKind, Stack), Problems> {
    let find = |kind, name| Source::find(kind, name, Path::new(""));
    let source = find(FileKind::Preset, name).or_else(|_| find(FileKind::Level, name))?;
    let kind = source.kind()?;
    let bundle = match kind {
        FileKind::Level => Bundle::of(source),
        FileKind::Preset => {
            Bundle { presets: vec![source], ..Bundle::of(find(FileKind::Level, DEFAULT_LEVEL)?) }
        }
    };
    Ok((kind, Stack::new(bundle)?))
}
