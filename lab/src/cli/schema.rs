//! `rookery schema`.

use rookery_content::files::whole::{Output, unwritable, write_text};
use rookery_content::schema::json_schema;
use rookery_content::source::SCHEMA_LINE;
use rookery_content::{FileKind, Source};
use std::path::{Path, PathBuf};

const SCHEMA: Output = Output { noun: "a schema", starts: b"{", mark: "\"title\":\"Rookery " };

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Args {
    /// The schema to print
    of: Option<Of>,
    /// Put a schema beside each of these levels and presets, and name it in the file's first line
    #[arg(long = "for", value_name = "FILE", num_args = 1..)]
    files: Vec<PathBuf>,
}

#[derive(Clone, clap::ValueEnum)]
enum Of {
    Level,
    Preset,
}

pub fn give(args: &Args) -> anyhow::Result<()> {
    match args.of {
        Some(Of::Level) => Ok(super::print_json(&json_schema(rookery_modes::vocabulary(), FileKind::Level))?),
        Some(Of::Preset) => {
            Ok(super::print_json(&json_schema(rookery_modes::vocabulary(), FileKind::Preset))?)
        }
        None => args.files.iter().try_for_each(|path| attach(path)),
    }
}

fn attach(path: &Path) -> anyhow::Result<()> {
    let source = Source::read(&path.display().to_string(), path)?;
    let kind = source.kind()?;
    let schema = format!("rookery-{kind}.schema.json");
    SCHEMA.write(
        &path.with_file_name(&schema),
        json_schema(rookery_modes::vocabulary(), kind).to_string().as_bytes(),
    )?;
    let text = source.text.trim_start_matches('\u{feff}');
    let rest = String::from_iter(text.split_inclusive('\n').filter(|line| !line.starts_with(SCHEMA_LINE)));
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    write_text(path, &format!("{SCHEMA_LINE}{schema}{end}{rest}"))
        .map_err(|error| unwritable(path, &error))?;
    Ok(super::print(&format!("{} now names {schema}", source.name))?)
}
