//! Loading and saving the files that a session's tuning comes from.

use super::Session;
use super::edits::Action;
use super::reload::conflicts;
use rookery_content::files::whole::{backup_note, take_turn};
use rookery_content::save::{save_level, save_preset};
use rookery_content::source::DEFAULT_PRESET;
use rookery_content::stack::LEVEL;
use rookery_content::text::{count, shorten};
use rookery_content::tuning::{Loadout, PlayerSide, SPAWNS_PATH, SavedParts};
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, overlay};
use rookery_link::Camera;
use serde_json::json;
use std::path::Path;

/// A game as a player picks it from the menus.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outing {
    pub level: String,
    pub presets: Vec<String>,
    pub loadout: Loadout,
    /// Empty for a new game.
    pub saved: SavedParts,
    pub side: Option<PlayerSide>,
    pub seed: u64,
}

impl Session {
    pub(super) fn load_preset(&mut self, name: &str, folder: &Path) -> Result<String, Problems> {
        let preset = Source::find(FileKind::Preset, name, folder)?;
        // The default is always the lowest layer, so loading it means having no other.
        let presets = if name == DEFAULT_PRESET { Vec::new() } else { vec![preset] };
        let stack = rookery_modes::load(Bundle { presets: presets.clone(), ..self.stack.bundle().clone() })?;
        let replaced = names(&self.stack.bundle().presets).filter(|old| old != name);
        let label = format!(
            "loaded preset {name}{}",
            replaced.map(|old| format!(" in place of {old}")).unwrap_or_default()
        );
        let text = format!(
            "{label}{}",
            conflicts(&self.stack, &stack).map(|note| format!("; {note}")).unwrap_or_default()
        );
        self.commit(label, Action::Presets { from: self.stack.bundle().presets.clone(), to: presets }, stack);
        Ok(text)
    }

    pub(super) fn save_preset(&mut self, name: &str, folder: &Path) -> Result<String, Problems> {
        // A shipped name always finds the built-in preset, so a file of that name could not be loaded.
        if FileKind::Preset.shipped().iter().any(|preset| preset.name == name) {
            return Err(Problem::new(
                format!("`{name}` is a shipped preset"),
                format!("name a file, such as `my-{name}.yaml`"),
            )
            .into());
        }
        let path = folder.join(name);
        let _turn = take_turn(&path);
        // What an editor or another game saved a moment ago must not be written over.
        self.reload_files();
        let saved = save_preset(&self.latest_stack(), name, &path)?;
        let backup = backup_note(saved.backup.as_deref());
        let below = saved.stack.bundle().presets.split_last().and_then(|(_, below)| names(below));
        let below = below.map(|names| format!(", to be used after {names}")).unwrap_or_default();
        let mut text = format!("saved {} to {name}{below}{backup}", count(saved.values, "value"));
        let hidden = saved.hidden_edits();
        if !hidden.is_empty() {
            let paths = shorten(&hidden.join(", "), 300);
            text += &format!(
                "; not {paths}, which the level, a later preset or a flag sets: save to another preset"
            );
        }
        self.adopt_last(text.clone(), saved.stack);
        Ok(text)
    }

    pub(super) fn save_level(&mut self, name: &str, folder: &Path) -> Result<String, Problems> {
        let path = folder.join(name);
        let _turn = take_turn(&path);
        self.reload_files();
        let saved = save_level(&self.latest_stack(), name, &path)?;
        let text = format!(
            "saved the level to {name}, with {}{}",
            count(saved.values, "change"),
            backup_note(saved.backup.as_deref())
        );
        self.adopt_last(text.clone(), saved.stack);
        Ok(text)
    }

    pub(super) fn tell_what_is_left_out(&self) {
        for it in self.stack.level().left_out.iter() {
            tracing::warn!("{it}");
        }
    }

    pub(super) fn load_level(&mut self, name: &str, folder: &Path) -> Result<String, Problems> {
        let level = Source::find(FileKind::Level, name, folder)?;
        self.start_level(|latest| latest.on_level(level))?;
        let has_own_spawns = overlay::get(self.stack.values(), SPAWNS_PATH)
            == overlay::get(self.stack.level_values(), SPAWNS_PATH);
        let note = if has_own_spawns { "" } else { " with your spawns; `reset encounter` gives it its own" };
        Ok(format!("started {name}{note}"))
    }

    /// Live edits stay, as they do from level to level. The flags are the outing's alone.
    pub fn set_out(&mut self, outing: &Outing) -> Result<(), Problems> {
        let find = |kind, name| Source::find(kind, name, Path::new(""));
        let level = find(FileKind::Level, &outing.level)?;
        let presets =
            outing.presets.iter().map(|name| find(FileKind::Preset, name)).collect::<Result<_, _>>()?;
        let plain = rookery_modes::load(Bundle { presets, ..Bundle::of(level.clone()) })?;
        let tuning = plain.tuning();
        let mut flags = overlay::empty();
        let has_a_hangar = !tuning.sections().any(|section| section.closes_the_hangar());
        for (socket, part) in &outing.loadout {
            if has_a_hangar && tuning.player.can_fit(socket, part) {
                overlay::put(&mut flags, &format!("player.sockets.{socket}.part"), json!(part));
            }
        }
        for section in tuning.sections() {
            section.resume(&outing.saved, &mut flags);
        }
        if let (Some(side), Some(sides)) = (outing.side, &tuning.shared.sides) {
            overlay::put(&mut flags, sides.side_path, json!(side));
        }
        let seed = std::mem::replace(&mut self.settings.seed, outing.seed);
        self.start_level(|latest| Bundle {
            flags,
            presets: plain.bundle().presets.clone(),
            ..latest.on_level(level)
        })
        .inspect_err(|_| self.settings.seed = seed)?;
        self.settings.camera = Camera::Chase;
        self.settings.editor.is_on = false;
        Ok(())
    }

    fn start_level(&mut self, bundle: impl FnOnce(&Bundle) -> Bundle) -> Result<(), Problems> {
        let latest = self.latest_stack();
        let of_modes = latest.vocabulary().tables().map(|table| table.path);
        let mut placed = [LEVEL, "encounter.posts", "encounter.triggers"].into_iter().chain(of_modes);
        if let Some(path) = placed.find(|path| overlay::get(&latest.bundle().edits, path).is_some()) {
            let fix = format!("`level save FILE` keeps them, and `reset {path}` drops them");
            return Err(Problem::new("this level has edits that no file holds", fix).into());
        }
        let stack = rookery_modes::load(bundle(latest.bundle()))?;
        let world = super::first_world(&stack, self.settings.seed);
        if self.company.is_some() {
            super::seats::require_several_seats(&world, stack.bundle().level.title())?;
        }
        self.stack = stack;
        self.revision += 1;
        self.settings.spawn_point = None;
        self.settings.probe = None;
        self.begin(world);
        let editor = &mut self.settings.editor;
        editor.picked = None;
        editor.focus = None;
        editor.map = None;
        self.survey = Default::default();
        self.tell_what_is_left_out();
        Ok(())
    }
}

fn names(presets: &[Source]) -> Option<String> {
    presets.iter().map(|preset| preset.name.clone()).reduce(|names, name| format!("{names}, {name}"))
}
