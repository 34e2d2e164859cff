//! What the rows of menus do.

use super::RESULTS_AFTER;
use super::Screen;
use super::options::Setting;
use crate::library::Library;
use crate::profile::File;
use crate::sound::Cue;
use crate::{Front, Order, Stage};
use rookery_content::profile::SavedGame;
use rookery_content::source::DEFAULT_PRESET;
use rookery_host::Outing;
use rookery_host::net::Meeting;

/// How long before the end a second chance begins.
pub const SECOND_CHANCE: f32 = 6.0;

#[derive(Clone)]
pub enum Act {
    Open(Screen),
    Back,
    /// Also ends a pause from before the menu.
    PlayOn,
    /// Of a headset. It then plays on.
    Recentre,
    Play(String),
    Begin(Box<Outing>),
    Resume(Box<SavedGame>),
    Difficulty,
    Arrange(super::together::Arrangement),
    Swap(String),
    Retry,
    Rewind,
    Title,
    Quit,
    Set(Setting),
    FirstBindings,
    Apply,
    Undo,
    Save,
    /// From the question that leaving the options asks.
    Leave {
        saves: bool,
    },
    KeepDisplay,
}

/// `by` places along a list that goes round.
pub fn stepped(index: usize, by: i32, length: usize) -> usize {
    (index as i32 + by).rem_euclid(length.max(1) as i32) as usize
}

impl Front {
    pub(super) fn list_the_levels(&mut self) {
        let menus = &mut self.menus;
        let chosen =
            menus.library.presets.get(menus.preset).map_or(DEFAULT_PRESET.into(), |it| it.name.clone());
        menus.library = Library::gather(self.profile.data_folder(), &self.nearby);
        menus.preset = menus.library.presets.iter().position(|it| it.name == chosen).unwrap_or(0);
    }

    /// `by` is for a row that left and right change.
    pub(super) fn act(&mut self, act: Act, by: i32, stage: &Stage) {
        match act {
            Act::Open(screen) => self.open(screen, stage),
            Act::PlayOn | Act::Recentre => {
                if let (Act::Recentre, Some(wearer)) = (&act, &mut self.wearer) {
                    wearer.recentre();
                }
                self.menus.has_paused = !stage.picture.is_a_guests();
                self.leave_the_menus();
            }
            Act::Back => self.go_back(stage),
            Act::Play(level) => {
                let preset = self.menus.library.presets.get(self.menus.preset).map(|it| it.name.clone());
                self.pick(level, preset.into_iter().filter(|name| name != DEFAULT_PRESET).collect(), stage);
            }
            Act::Begin(outing) => self.set_out(*outing),
            Act::Resume(saved) => self.resume(*saved),
            Act::Difficulty => {
                self.menus.preset = stepped(self.menus.preset, by, self.menus.library.presets.len())
            }
            Act::Arrange(what) => self.arrange(what, by),
            Act::Swap(socket) => self.swap(socket, by, stage),
            Act::Retry => self.retry(),
            Act::Rewind => {
                self.command(format!("rewind {}", SECOND_CHANCE + RESULTS_AFTER));
                self.take_over();
                self.menus.close();
            }
            Act::Title => {
                self.save(stage);
                self.games.kept = None;
                if stage.picture.company.is_some() {
                    self.orders.push(Order::Meet(Meeting::Leave.into()));
                    self.command("pause");
                }
                self.command("restart");
                self.clear_the_overlays(stage);
                self.menus.stack.clear();
                self.open(Screen::Title, stage);
            }
            Act::Quit => self.command("quit"),
            Act::Set(setting) => setting.step(&mut self.options.draft, by),
            Act::FirstBindings => self.options.draft.bindings.clear(),
            Act::Apply => self.apply_options(false, stage),
            Act::Save => self.apply_options(true, stage),
            Act::Undo => self.options.undo(),
            Act::Leave { saves } => {
                self.menus.stack.truncate(self.menus.stack.len().saturating_sub(2));
                if saves { self.apply_options(true, stage) } else { self.options.undo() }
            }
            Act::KeepDisplay => self.settle_the_display(true),
        }
    }

    fn go_back(&mut self, stage: &Stage) {
        self.cues.push(Cue::Back);
        match self.menus.screen() {
            Some(Screen::Title | Screen::Results) => {}
            Some(Screen::KeepDisplay { .. }) => self.settle_the_display(false),
            Some(Screen::Options) if self.options.has_changes() => self.open(Screen::UnsavedOptions, stage),
            // Asked at the start: with neither answer, no game has begun.
            Some(Screen::Resume { .. }) if self.menus.stack.len() == 1 => self.act(Act::Title, 1, stage),
            _ => self.pop(),
        }
    }

    fn swap(&mut self, name: String, by: i32, stage: &Stage) {
        let ship = stage.player().fitted(&self.games.hangar.fitted);
        let Some(socket) = ship.sockets.get(&name) else { return };
        let parts = Vec::from_iter(ship.parts_for(socket).map(|(name, _)| name));
        let fitted = parts.iter().position(|part| Some(*part) == socket.part.as_ref()).unwrap_or(0);
        if let Some(part) = parts.get(stepped(fitted, by, parts.len())) {
            self.games.hangar.fitted.insert(name, (*part).clone());
            self.profile.write(File::Hangar, &self.games.hangar);
        }
    }
}
