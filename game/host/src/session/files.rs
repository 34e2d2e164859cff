//! Loading and saving the files that a session's tuning comes from.

use super::edits::Action;
use super::reload::conflicts;
use super::{Job, Session, first_world};
use rookery_content::files::whole::{backup_note, take_turn};
use rookery_content::save::{save_level, save_preset};
use rookery_content::source::DEFAULT_PRESET;
use rookery_content::stack::LEVEL;
use rookery_content::text::{count, shorten};
use rookery_content::tuning::{Loadout, PlayerSide, SPAWNS_PATH, SavedParts};
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, Stack, overlay};
use rookery_link::Camera;
use rookery_sim::World;
use serde_json::json;
use std::path::{Path, PathBuf};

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

impl Outing {
    /// Live edits stay, as they do from level to level. The flags are the outing's alone.
    fn bundle(&self, latest: &Bundle) -> Result<Bundle, Problems> {
        let find = |kind, name| Source::find(kind, name, Path::new(""));
        let level = find(FileKind::Level, &self.level)?;
        let presets =
            self.presets.iter().map(|name| find(FileKind::Preset, name)).collect::<Result<_, _>>()?;
        let plain = rookery_modes::load(Bundle { presets, ..Bundle::of(level.clone()) })?;
        let tuning = plain.tuning();
        let mut flags = overlay::empty();
        let has_a_hangar = !tuning.sections().any(|section| section.closes_the_hangar());
        for (socket, part) in &self.loadout {
            if has_a_hangar && tuning.player.can_fit(socket, part) {
                overlay::put(&mut flags, &format!("player.sockets.{socket}.part"), json!(part));
            }
        }
        for section in tuning.sections() {
            section.resume(&self.saved, &mut flags);
        }
        if let (Some(side), Some(sides)) = (self.side, &tuning.shared.sides) {
            overlay::put(&mut flags, sides.side_path, json!(side));
        }
        Ok(Bundle { flags, presets: plain.bundle().presets.clone(), ..latest.on_level(level) })
    }
}

impl Session {
    pub(super) fn load_preset(&self, name: String, folder: &Path) -> Result<Job, Problems> {
        let preset = Source::find(FileKind::Preset, &name, folder)?;
        // The default is always the lowest layer, so loading it means having no other.
        let to = if name == DEFAULT_PRESET { Vec::new() } else { vec![preset] };
        let from = self.stack.bundle().presets.clone();
        let replaced = names(&from).filter(|old| *old != name);
        let label = format!(
            "loaded preset {name}{}",
            replaced.map(|old| format!(" in place of {old}")).unwrap_or_default()
        );
        let change = move |old: &Stack| {
            let stack = rookery_modes::load(Bundle { presets: to.clone(), ..old.bundle().clone() })?;
            let note = conflicts(old, &stack).map(|note| format!("; {note}")).unwrap_or_default();
            Ok((stack, (Action::Presets { from, to }, note)))
        };
        Ok(self.restack(change, move |session, stack, (action, note)| {
            session.commit(label.clone(), action, stack);
            Ok(label + &note)
        }))
    }

    pub(super) fn save_preset(&mut self, name: String, folder: &Path) -> Result<Job, Problems> {
        // A shipped name always finds the built-in preset, so a file of that name could not be loaded.
        if FileKind::Preset.shipped().iter().any(|preset| preset.name == name) {
            return Err(Problem::new(
                format!("`{name}` is a shipped preset"),
                format!("name a file, such as `my-{name}.yaml`"),
            )
            .into());
        }
        Ok(self.saving(folder.join(&name), move |latest, path| {
            let saved = save_preset(latest, &name, path)?;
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
            Ok((saved.stack, text))
        }))
    }

    pub(super) fn save_level(&mut self, name: String, folder: &Path) -> Job {
        self.saving(folder.join(&name), move |latest, path| {
            let saved = save_level(latest, &name, path)?;
            let text = format!(
                "saved the level to {name}, with {}{}",
                count(saved.values, "change"),
                backup_note(saved.backup.as_deref())
            );
            Ok((saved.stack, text))
        })
    }

    /// `save` gives the stack that has the new file, and what to say.
    fn saving(
        &mut self,
        path: PathBuf,
        save: impl FnOnce(&Stack, &Path) -> Result<(Stack, String), Problems> + Send + 'static,
    ) -> Job {
        let turn = take_turn(&path);
        // What an editor or another game saved a moment ago must not be written over.
        self.reload_files();
        let latest = self.latest_stack();
        let write = move || {
            let _turn = turn;
            save(&latest, &path)
        };
        let job = Job::new(write, |session, (stack, text)| {
            session.adopt_last(text.clone(), stack);
            Ok(text)
        });
        Job { writes_a_file: true, ..job }
    }

    pub(super) fn tell_what_is_left_out(&self) {
        for it in self.stack.level().left_out.iter() {
            tracing::warn!("{it}");
        }
    }

    pub(super) fn load_level(&self, name: String, folder: &Path) -> Job {
        let level = Source::find(FileKind::Level, &name, folder);
        let job = self.start_level(self.settings.seed, |latest| Ok(latest.on_level(level?)));
        job.wrapped(move |session, finish| {
            finish(session)?;
            let has_own_spawns = overlay::get(session.stack.values(), SPAWNS_PATH)
                == overlay::get(session.stack.level_values(), SPAWNS_PATH);
            let note =
                if has_own_spawns { "" } else { " with your spawns; `reset encounter` gives it its own" };
            Ok(session.answer(format!("started {name}{note}")))
        })
    }

    pub fn set_out(&mut self, outing: &Outing) -> Result<(), Problems> {
        self.setting_out(outing.clone()).run(self).map(drop)
    }

    pub(crate) fn setting_out(&self, outing: Outing) -> Job {
        self.start_level(outing.seed, move |latest| outing.bundle(latest)).wrapped(|session, finish| {
            let answer = finish(session)?;
            session.settings.camera = Camera::Chase;
            session.settings.editor.is_on = false;
            Ok(answer)
        })
    }

    fn start_level(
        &self,
        seed: u64,
        bundle: impl FnOnce(&Bundle) -> Result<Bundle, Problems> + Send + 'static,
    ) -> Job {
        let latest = self.latest_stack();
        let build_navigation = self.navigation_builder();
        let build = move || {
            let bundle = bundle(latest.bundle())?;
            require_no_unsaved_places(&latest)?;
            let stack = rookery_modes::load(bundle)?;
            build_navigation(&stack);
            Ok((first_world(&stack, seed), stack))
        };
        Job::new(build, |session, (world, stack)| session.enter(world, stack).map(|()| String::new()))
    }

    fn enter(&mut self, world: World, stack: Stack) -> Result<(), Problems> {
        if self.company.is_some() {
            super::seats::require_several_seats(&world, stack.bundle().level.title())?;
        }
        self.settings.seed = world.seed();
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

fn require_no_unsaved_places(stack: &Stack) -> Result<(), Problem> {
    let of_modes = stack.vocabulary().tables().map(|table| table.path);
    let mut placed = [LEVEL, "encounter.posts", "encounter.triggers"].into_iter().chain(of_modes);
    placed.find(|path| overlay::get(&stack.bundle().edits, path).is_some()).map_or(Ok(()), |path| {
        let fix = format!("`level save FILE` keeps them, and `reset {path}` drops them");
        Err(Problem::new("this level has edits that no file holds", fix))
    })
}

fn names(presets: &[Source]) -> Option<String> {
    presets.iter().map(|preset| preset.name.clone()).reduce(|names, name| format!("{names}, {name}"))
}
