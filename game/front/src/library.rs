//! The levels and presets that the picker offers.

use rookery_content::assets::is_mesh;
use rookery_content::source::{DEFAULT_LEVEL, DEFAULT_PRESET};
use rookery_content::text::spaced;
use rookery_content::{FileKind, Source};
use std::path::{Path, PathBuf};

/// Of each folder. One with more is no folder of levels.
const MOST_FILES: usize = 200;

#[derive(Clone, Debug)]
pub struct Entry {
    /// A shipped name, or a path.
    pub name: String,
    pub title: String,
    pub about: String,
    pub is_own: bool,
    pub seats_several: bool,
}

#[derive(Default)]
pub struct Library {
    pub levels: Vec<Entry>,
    pub presets: Vec<Entry>,
}

/// By which a source can be found again from any folder.
pub fn name_of(source: &Source) -> String {
    source.path.as_ref().map_or(source.name.clone(), |path| path.display().to_string())
}

fn entry(source: &Source) -> Entry {
    let place = source.path.as_ref().map(|path| format!("\n{}", path.display())).unwrap_or_default();
    let title = if source.name == DEFAULT_PRESET { "Normal".into() } else { spaced(source.title()) };
    Entry {
        name: name_of(source),
        title,
        about: format!("{}{place}", source.about()).trim().into(),
        is_own: source.path.is_some(),
        seats_several: source.seats_several(rookery_modes::vocabulary()),
    }
}

impl Library {
    /// What is shipped, what is in the player's `levels` and `presets` folders, and what is `nearby`.
    pub fn gather(data: Option<&Path>, nearby: &Path) -> Self {
        let shipped = [FileKind::Level, FileKind::Preset].map(FileKind::shipped);
        let [mut levels, mut presets] = shipped.each_ref().map(|all| Vec::from_iter(all.iter().map(entry)));
        levels.sort_by_key(|level| level.name != DEFAULT_LEVEL);
        presets.sort_by_key(|it| {
            ["easy", DEFAULT_PRESET, "hard"].iter().position(|name| *name == it.name).unwrap_or(usize::MAX)
        });
        let own = [("levels", FileKind::Level), ("presets", FileKind::Preset)];
        let folders = own.iter().filter_map(|(name, kind)| Some((data?.join(name), Some(*kind))));
        let others = ["", "levels", "presets"].map(|name| (nearby.join(name), None));
        for (folder, meant) in folders.chain(others) {
            for path in files_in(&folder) {
                let name = path.display().to_string();
                let source = Source::find(FileKind::Level, &name, Path::new(""));
                if source.as_ref().is_ok_and(|it| shipped.iter().flatten().any(|own| own.text == it.text)) {
                    continue;
                }
                let is_a_stranger = |it: &Source| {
                    it.kind() == Ok(FileKind::Preset) && !it.changes_the_tuning(rookery_modes::vocabulary())
                };
                if meant.is_none() && source.as_ref().is_ok_and(is_a_stranger) {
                    continue;
                }
                // In the player's own folders, a file that is wrong is listed, and says why.
                let (kind, entry) = match source.and_then(|source| Ok((source.kind()?, entry(&source)))) {
                    Ok((kind, entry)) => (Some(kind), entry),
                    Err(problem) => {
                        let title = spaced(&path.file_stem().unwrap_or_default().to_string_lossy());
                        (
                            meant,
                            Entry {
                                name,
                                title,
                                about: problem.to_string(),
                                is_own: true,
                                seats_several: true,
                            },
                        )
                    }
                };
                let list = kind.map(|kind| if kind == FileKind::Level { &mut levels } else { &mut presets });
                if let Some(list) = list.filter(|list| list.iter().all(|listed| listed.name != entry.name)) {
                    list.push(entry);
                }
            }
        }
        Self { levels, presets }
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| {
        is_mesh(&path.to_string_lossy())
            || path
                .extension()
                .is_some_and(|end| ["yaml", "yml"].iter().any(|it| end.eq_ignore_ascii_case(it)))
    };
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()).filter(is_ours));
    files.sort();
    files.truncate(MOST_FILES);
    files
}
