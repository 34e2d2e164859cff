//! `rookery check`.

use rookery_content::source::DEFAULT_LEVEL;
use rookery_content::text::count;
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, Stack};
use rookery_host::{BAD_INPUT, LevelArgs, MeshArgs};
use rookery_sim::World;
use rookery_sim::survey::{Finding, Severity};
use rookery_space::Aabb;
use serde_json::{Value, json};
use std::path::Path;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true)]
    files: Vec<String>,
    /// A shipped preset or a preset file to check each of them with; repeat it, and later ones win
    #[arg(long, value_name = "P")]
    preset: Vec<String>,
    #[command(flatten)]
    mesh: MeshArgs,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn check(args: &Args) -> anyhow::Result<ExitCode> {
    let mut reports = Vec::new();
    let mut status = 0;
    for name in &args.files {
        let progress = rookery_host::progress::show();
        let mut report = json!({"file": name, "problems": []});
        let text = match load(name, args) {
            Ok((FileKind::Preset, _)) => format!("{name}: a good preset"),
            Ok((FileKind::Level, stack)) => {
                let findings = World::new(stack.level().clone(), stack.tuning().clone(), 1).lint();
                status = status.max(u8::from(findings.iter().any(|it| it.severity == Severity::Error)));
                describe(&stack, &findings, &mut report)
            }
            Err(problems) => {
                report["problems"] = json!(problems.0);
                status = BAD_INPUT;
                problems.to_string()
            }
        };
        drop(progress);
        reports.push(report);
        if !args.json {
            super::print(&text)?;
        }
    }
    if args.json {
        super::print_json(&reports)?;
    }
    Ok(status.into())
}

/// Errors are among its problems too, so that a level with none is one that passes.
fn describe(stack: &Stack, findings: &[Finding], report: &mut Value) -> String {
    let level = stack.level();
    let source = &stack.bundle().level;
    let problems = findings.iter().map(|it| Problem::new(&it.cause, &it.fix).at(&it.path));
    let located = source.locate(Problems(problems.collect())).0;
    let with_line = |(finding, problem): (&Finding, &Problem)| {
        let mut entry = json!(finding);
        entry["file"] = json!(problem.file);
        entry["line"] = json!(problem.line);
        entry
    };
    let entries = Vec::from_iter(findings.iter().zip(&located).map(with_line));
    report["problems"] = entries.iter().filter(|it| it["severity"] == "error").cloned().collect();
    let triangles = level.triangle_count();
    let Aabb { min, max } = if source.is_a_mesh() { level.extent() } else { level.shape.bounds };
    report["findings"] = json!(entries);
    report["triangles"] = json!(triangles);
    report["bounds"] = json!([min, max]);
    let lines = findings.iter().zip(&located).map(|(finding, Problem { file, line, .. })| {
        format!(
            "{file}{}: {finding}\n",
            line.filter(|_| !finding.path.is_empty()).map(|line| format!(":{line}")).unwrap_or_default()
        )
    });
    let verdict =
        if findings.is_empty() { "nothing to report".into() } else { count(findings.len(), "finding") };
    format!(
        "{}{}: a level of {triangles} triangles, from {min:.1} to {max:.1}; {verdict}",
        String::from_iter(lines),
        source.name
    )
}

pub fn find(name: &str) -> Result<(FileKind, Source), Problem> {
    let find = |kind| Source::find(kind, name, Path::new(""));
    let source = find(FileKind::Level).or_else(|problem| find(FileKind::Preset).map_err(|_| problem))?;
    Ok((source.kind()?, source))
}

/// A preset is checked as it would apply to the default level, after those that `--preset` names.
fn load(name: &str, args: &Args) -> Result<(FileKind, Stack), Problems> {
    if rookery_host::is_recording(Path::new(name)) {
        return Err(Problem::new("this is a recording", "`rookery replay` checks it").in_file(name).into());
    }
    let (kind, source) = find(name)?;
    let presets = args.preset.iter().map(|name| Source::find(FileKind::Preset, name, Path::new("")));
    let presets: Vec<Source> = presets.collect::<Result<_, _>>()?;
    let mut bundle = match kind {
        FileKind::Level if source.is_a_mesh() => {
            Bundle::of(LevelArgs { level: name.into(), mesh: args.mesh.clone() }.source()?)
        }
        FileKind::Level => Bundle::of(source),
        FileKind::Preset => Bundle { presets: vec![source], ..Bundle::of(find(DEFAULT_LEVEL)?.1) },
    };
    bundle.presets.splice(..0, presets);
    Ok((kind, rookery_modes::load(bundle)?))
}
