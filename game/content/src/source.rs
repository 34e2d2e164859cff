//! Finds the text of a level or a preset: built in, or on disk.

use crate::FORMAT_VERSION;
use crate::assets::{Shelf, is_a_preset, is_mesh};
use crate::declare::DeclaredRecord;
use crate::exported::Original;
use crate::files::paths::real_path;
use crate::files::yaml::{self, Document};
use crate::level::{Plan, Up};
use crate::problem::{Problem, Problems};
use crate::text::choices;
use crate::tuning::Vocabulary;
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../levels");
static PRESETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../presets");

const MAX_FILE_BYTES: u64 = 2_000_000;
/// By this comment, an editor that uses the YAML language server finds a file's schema.
pub const SCHEMA_LINE: &str = "# yaml-language-server: $schema=";
pub const DEFAULT_PRESET: &str = "default";
pub const DEFAULT_LEVEL: &str = "arena";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Level,
    Preset,
}

impl FileKind {
    /// The built-in files of this kind, by name.
    pub fn shipped(self) -> Vec<Source> {
        let folder = if self == Self::Level { &LEVELS } else { &PRESETS };
        let source = |file: &include_dir::File| {
            let name = file.path().to_str()?.strip_suffix(".yaml")?.to_owned();
            Some(Source { name, path: None, text: file.contents_utf8()?.into() })
        };
        folder.files().filter_map(source).collect()
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(if *self == Self::Level { "level" } else { "preset" })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// What the user called it.
    pub name: String,
    /// Where it is on disk, unless it is built in.
    pub path: Option<PathBuf>,
    pub text: Arc<str>,
}

impl Source {
    /// A shipped name, or else a file, relative to `folder`.
    pub fn find(kind: FileKind, name: &str, folder: &Path) -> Result<Self, Problem> {
        let shipped = kind.shipped();
        if let Some(source) = shipped.iter().find(|source| source.name == name) {
            return Ok(source.clone());
        }
        let path = folder.join(name);
        if !path.exists() {
            let names = choices(name, shipped.iter().map(|source| source.name.as_str()));
            let cause = format!("there is no such file, and no shipped {kind} of that name");
            return Err(
                Problem::new(cause, format!("check the path, or name a shipped one ({names})")).in_file(name)
            );
        }
        if kind == FileKind::Level && is_mesh(name) {
            Self::of_mesh(name, &path, 1.0, Up::Y)
        } else {
            Self::read(name, &path)
        }
    }

    /// A level that is one mesh and no more, or that was exported as one. Its path is the mesh's.
    pub fn of_mesh(name: &str, path: &Path, scale: f32, up: Up) -> Result<Self, Problem> {
        let path = fs::canonicalize(path).map_err(|error| {
            Problem::new(format!("cannot read it: {error}"), "check the path").in_file(name)
        })?;
        if let Some(original) = (scale == 1.0 && up == Up::Y).then(|| Original::in_file(&path)).flatten() {
            return Ok(Self { name: name.to_owned(), path: Some(path), text: original.text.into() });
        }
        let file = serde_json::json!(path.file_name().unwrap_or_default().to_string_lossy());
        let text = format!(
            "version: {FORMAT_VERSION}\n\nmeshes:\n  main: {{file: {file}, scale: {scale}, up: {}}}\n",
            up.word()
        );
        Ok(Self { name: name.to_owned(), path: Some(path), text: text.into() })
    }

    pub fn is_a_mesh(&self) -> bool {
        is_mesh(&self.name)
    }

    /// Gives problems this file's name, and the lines that their paths are on.
    pub fn locate(&self, problems: Problems) -> Problems {
        match self.parse().ok().filter(|_| !self.is_a_mesh()) {
            Some(document) => document.locate(&self.name, problems),
            None => problems.map(|problem| {
                let cause = problem
                    .cause
                    .strip_prefix(&format!("{}: ", self.detached().name))
                    .unwrap_or(&problem.cause);
                Problem::new(cause, problem.fix).in_file(&self.name)
            }),
        }
    }

    pub fn read(name: &str, path: &Path) -> Result<Self, Problem> {
        let refuse = |cause: &str, fix: &str| Problem::new(cause, fix).in_file(name);
        let unreadable =
            |error| refuse(&format!("cannot read it: {error}"), "check the path and its permissions");
        let facts = fs::metadata(path).map_err(unreadable)?;
        if !facts.is_file() {
            return Err(refuse("this is not a file", "name a YAML file"));
        }
        require_small(name, facts.len())?;
        let bytes = fs::read(path).map_err(unreadable)?;
        Self::of_bytes(name, Some(fs::canonicalize(path).map_err(unreadable)?), &bytes)
    }

    pub fn of_bytes(name: &str, path: Option<PathBuf>, bytes: &[u8]) -> Result<Self, Problem> {
        require_small(name, bytes.len() as u64)?;
        let Ok(text) = str::from_utf8(bytes) else {
            let fix = "save it as YAML in UTF-8, or export a mesh as glTF, GLB or OBJ";
            return Err(Problem::new("this is not UTF-8 text", fix).in_file(name));
        };
        Ok(Self { name: name.to_owned(), path, text: text.into() })
    }

    /// Its text and bare name, tied to no place on disk.
    pub fn detached(&self) -> Self {
        let name = Path::new(&self.name).file_name().unwrap_or_default().display().to_string();
        Self { name, path: None, text: self.text.clone() }
    }

    /// The name without its folder or `.yaml`.
    pub fn title(&self) -> &str {
        Path::new(&self.name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(&self.name)
    }

    /// What it says of itself: its `about`, or else the comment that it starts with.
    pub fn about(&self) -> String {
        let about = self.parse().ok().and_then(|document| Some(document.value["about"].as_str()?.to_owned()));
        let lines = self
            .text
            .trim_start_matches(yaml::BYTE_ORDER_MARK)
            .lines()
            .filter(|line| !line.starts_with(SCHEMA_LINE));
        let comment =
            lines.map_while(|line| line.strip_prefix('#')).map(str::trim).take_while(|line| !line.is_empty());
        about.unwrap_or_else(|| Vec::from_iter(comment).join(" "))
    }

    /// Whether a player can choose to be its invader. Any tuning of the same vocabulary says where that is set up.
    pub fn has_sides(&self, any: &crate::Tuning) -> bool {
        let (Some(sides), Ok(document)) = (&any.shared.sides, self.parse()) else { return false };
        crate::overlay::get(&document.value, sides.invader_path)
            .is_some_and(|invader| invader["enabled"] == true)
    }

    /// Whether it sets up no mode that is for one player.
    pub fn seats_several(&self, vocabulary: &Vocabulary) -> bool {
        let mut modes = vocabulary.sections.iter().map(|entry| &entry.about);
        self.parse()
            .is_ok_and(|document| modes.all(|mode| mode.seats_several || document.value[mode.key].is_null()))
    }

    /// The file's values, less its `version` and its `x-` keys.
    pub(crate) fn parse(&self) -> Result<Document, Problem> {
        let mut document = yaml::parse(&self.text).map_err(|problem| problem.in_file(&self.name))?;
        let start = format!("start it with `version: {FORMAT_VERSION}`");
        let refuse =
            |cause: &str, fix: &str, line| Problem::new(cause, fix).in_file(&self.name).on_line(line);
        let line = document.lines.of("version").or(Some(1));
        let Some(entries) = document.value.as_object_mut() else {
            let cause = if document.value.is_null() {
                "the file is empty"
            } else {
                "the file holds no `key: value` pairs"
            };
            return Err(refuse(cause, &start, line));
        };
        let Some(version) = entries.shift_remove("version") else {
            return Err(refuse("`version` is missing", &start, line));
        };
        entries.retain(|key, _| !key.starts_with("x-"));
        let current = FORMAT_VERSION as f64;
        match version.as_f64().or_else(|| version.as_str()?.trim().parse().ok()) {
            Some(number) if number == current => Ok(document),
            Some(number) if number > current => {
                let cause = format!("version {number} is newer than this Rookery, which reads {current}");
                Err(refuse(&cause, "update Rookery", line))
            }
            _ => Err(refuse(&format!("{version} is not a version"), &start, line)),
        }
    }

    /// Refuses a file that stops at a bare `key:`. That is a valid empty section, but while a file is
    /// being edited it is more likely to be half written.
    pub fn require_finished(&self) -> Result<(), Problem> {
        let lines = self.parse()?.lines;
        lines.dangling_end().map_or(Ok(()), |path| {
            let problem = Problem::new(
                "the file stops here, so it looks half written",
                "finish this section or remove it",
            );
            Err(problem.at(path).in_file(&self.name).on_line(lines.of(path)))
        })
    }

    /// False for YAML that is some other program's, or no preset at all.
    pub fn changes_the_tuning(&self, vocabulary: &Vocabulary) -> bool {
        self.parse().is_ok_and(|document| vocabulary.keys().any(|key| document.value.get(key).is_some()))
    }

    /// Refuses YAML with a key that no preset has, such as a file of claims or of settings.
    pub(crate) fn require_only_tuning(&self, vocabulary: &Vocabulary) -> Result<(), Problem> {
        let document = self.parse()?;
        let is_tuning = |key: &String| vocabulary.keys().any(|known| known == key);
        let Some((key, _)) =
            document.value.as_object().into_iter().flatten().find(|(key, _)| !is_tuning(key))
        else {
            return Ok(());
        };
        let problem = Problem::new(
            "no preset has this key, and saving one would overwrite it",
            "save under another name",
        );
        Err(problem.at(key).in_file(&self.name).on_line(document.lines.of(key)))
    }

    /// A file is a level if it has any key that only levels have.
    pub fn kind(&self) -> Result<FileKind, Problem> {
        Ok(self.parse()?.kind())
    }
}

fn require_small(name: &str, bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_FILE_BYTES {
        let cause = format!("it has {bytes} bytes, and the limit is {MAX_FILE_BYTES}");
        return Err(Problem::new(cause, "check that it is a level or a preset").in_file(name));
    }
    Ok(())
}

impl Document {
    pub(crate) fn kind(&self) -> FileKind {
        // A preset has an `about` too, and a file of claims has `claims`.
        let mut of_levels = Plan::record().fields.iter().filter(|it| !["about", "claims"].contains(&it.key));
        let is_level = of_levels.any(|field| self.value.get(field.key).is_some());
        if is_level { FileKind::Level } else { FileKind::Preset }
    }
}

impl Shelf<'_> {
    /// A shipped preset, or a file.
    pub fn preset(&self, name: &str) -> Result<Source, Problem> {
        let refuse = |why: String| {
            Problem::new(why, "name a shipped preset, or a preset's file from the level's folder")
        };
        if let Some(shipped) = FileKind::Preset.shipped().into_iter().find(|preset| preset.name == name) {
            return Ok(shipped);
        } else if !is_a_preset(name) {
            return Err(refuse(format!("`{name}` is no shipped preset, and does not end in .yaml")));
        }
        let bytes = self.take(name).bytes.map_err(refuse)?;
        let path = self.pool.folder.as_ref().map(|folder| real_path(&folder.join(name)));
        Source::of_bytes(name, path, &bytes)
    }
}
