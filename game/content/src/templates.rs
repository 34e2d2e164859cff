//! Commented files to start from.

use crate::declare::words;
use crate::files::whole::unwritable;
use crate::problem::Problem;
use crate::tuning::require_name;
use crate::{FileKind, Source};
use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

words! {
    pub enum Template {
        Level = "level",
        Kind = "kind",
        Tree = "tree",
    }
}

impl Template {
    pub fn named(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.word() == word)
    }

    pub fn text(self, name: &str) -> String {
        let text = match self {
            Self::Level => include_str!("../../../templates/level.yaml"),
            Self::Kind => include_str!("../../../templates/kind.yaml"),
            Self::Tree => include_str!("../../../templates/tree.yaml"),
        };
        text.replace("NAME", name)
    }

    /// A kind or a tree of a shipped one's name would take its place unasked.
    fn require_a_free(self, name: &str) -> Result<(), Problem> {
        let defaults = Source::find(FileKind::Preset, crate::source::DEFAULT_PRESET, Path::new(""))?;
        let is_shipped = |it: crate::files::yaml::Document| {
            ["enemies", "trees"].iter().any(|table| it.value[table].get(name).is_some())
        };
        let is_a_word = ["all", "null", "true", "false"].contains(&&*name.to_lowercase());
        match self != Self::Level && (is_a_word || defaults.parse().is_ok_and(is_shipped)) {
            true => Err(Problem::new(format!("`{name}` is taken"), "pick another name")),
            false => Ok(()),
        }
    }

    /// Writes `NAME.yaml`, and never over another file. Gives that file's name.
    pub fn write(self, name: &str, folder: &Path) -> Result<String, Problem> {
        let name = name.strip_suffix(".yaml").unwrap_or(name);
        require_name(name)?;
        self.require_a_free(name)?;
        let file = format!("{name}.yaml");
        let path = folder.join(&file);
        match File::create_new(&path).and_then(|mut new| new.write_all(self.text(name).as_bytes())) {
            Ok(()) => Ok(file),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(Problem::new("it is there already", "pick another name").in_file(file))
            }
            Err(error) => Err(unwritable(&path, &error)),
        }
    }
}
