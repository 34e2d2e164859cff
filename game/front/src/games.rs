//! Starting, saving, ending and retrying a player's games.

use crate::library::name_of;
use crate::menu::{RESULTS_AFTER, Screen};
use crate::profile::{File, Profile};
use crate::sound::Cue;
use crate::{Front, Opening, Order, Stage};
use rookery_content::profile::{Hangar, SavedGame};
use rookery_content::{FileKind, Source};
use rookery_host::Outing;
use rookery_sim::Outcome;
use rookery_sim::world::Save;
use std::time::{SystemTime, UNIX_EPOCH};

const SAVE_SECONDS: f32 = 3.0;

pub struct Games {
    pub hangar: Hangar,
    /// The game that is being saved, as it was saved last.
    pub kept: Option<SavedGame>,
    /// It has been asked for, and is still being built.
    pub pending: Option<Outing>,
    since_saving: f32,
    since_the_end: f32,
    /// The tick at which the fight was seen to have ended.
    pub ended_at: u64,
    /// The saved game has been won, and so is over.
    pub is_won: bool,
    has_failed_to_save: bool,
}

impl Games {
    pub fn new(profile: &mut Profile) -> Self {
        let hangar = profile.read(File::Hangar).unwrap_or(Hangar { fitted: Default::default() });
        Self {
            hangar,
            kept: None,
            pending: None,
            since_saving: 0.0,
            since_the_end: 0.0,
            ended_at: 0,
            is_won: false,
            has_failed_to_save: false,
        }
    }
}

/// The running game, if it is of a sort that is saved.
fn as_saved(stage: &Stage) -> Option<SavedGame> {
    let picture = &stage.picture;
    let bundle = stage.picture.stack.bundle();
    (!picture.saves.is_empty()).then(|| SavedGame {
        level: name_of(&bundle.level),
        presets: bundle.presets.iter().map(name_of).collect(),
        parts: picture.saves.iter().map(|save| (save.key.into(), save.values.clone())).collect(),
    })
}

impl Front {
    pub(crate) fn adopt_the_running_game(&mut self, stage: &Stage) {
        let Some(game) = as_saved(stage) else { return };
        match self.profile.read(File::Save(&game.level)) {
            Some(saved) => self.open(Screen::Resume { saved: Box::new(saved), presets: game.presets }, stage),
            None => self.games.kept = Some(game),
        }
    }

    /// It asks first if that would replace a saved game.
    pub(crate) fn pick(&mut self, level: String, presets: Vec<String>, stage: &Stage) {
        self.save(stage);
        let source = Source::find(FileKind::Level, &level, "".as_ref());
        let has_sides = source.is_ok_and(|source| source.has_sides(stage.tuning()));
        match self.profile.read(File::Save(&level)) {
            Some(saved) => self.open(Screen::Resume { saved: Box::new(saved), presets }, stage),
            None if has_sides => {
                self.open(Screen::Sides(Outing { level, presets, ..Outing::default() }.into()), stage)
            }
            None => self.set_out(Outing { level, presets, ..Outing::default() }),
        }
    }

    pub(crate) fn resume(&mut self, SavedGame { level, mut presets, parts }: SavedGame) {
        let is_gone = |name: &mut String| Source::find(FileKind::Preset, name, "".as_ref()).is_err();
        if presets.extract_if(.., is_gone).count() > 0 {
            self.hud.tell("its preset is gone, so it goes on without");
        }
        self.set_out(Outing { level, presets, saved: parts, ..Outing::default() });
    }

    pub(crate) fn set_out(&mut self, outing: Outing) {
        let seed = SystemTime::now().duration_since(UNIX_EPOCH).map_or(1, |time| time.subsec_micros().into());
        let outing = Outing { seed, loadout: self.games.hangar.fitted.clone(), ..outing };
        self.orders.push(Order::SetOut(outing.clone().into()));
        self.games.pending = Some(outing);
    }

    /// The answer to [`Order::SetOut`] or [`Order::Meet`], with a stage from after it.
    pub fn arrive(&mut self, reply: Result<(), String>, stage: &Stage) {
        if let Some(meeting) = self.menus.plans.pending.take() {
            return self.have_met(&meeting, reply, stage);
        }
        let is_new = self.games.pending.take().is_some_and(|outing| outing.saved.is_empty());
        match reply {
            Ok(()) if self.is_setting_up_a_match() => {
                self.games.kept = None;
                self.invite();
            }
            Ok(()) => {
                self.games.kept = as_saved(stage).filter(|_| !stage.has_link);
                if let Some(game) = self.games.kept.as_ref().filter(|_| is_new) {
                    self.profile.retire(File::Save(&game.level));
                }
                self.games.is_won = false;
                self.menus.close();
                self.clear_the_overlays(stage);
                self.command("resume");
            }
            Err(why) => self.open(
                Screen::Notice {
                    title: "It cannot start",
                    text: why.lines().next().unwrap_or_default().into(),
                },
                stage,
            ),
        }
    }

    /// A saved game goes back to its last save, and any other to its start.
    pub(crate) fn retry(&mut self) {
        match self.games.kept.clone() {
            Some(SavedGame { level, presets, .. }) if self.games.is_won => {
                self.set_out(Outing { level, presets, ..Outing::default() })
            }
            Some(saved) => self.resume(saved),
            None => {
                self.command("restart");
                self.leave_the_menus();
            }
        }
    }

    pub(crate) fn save(&mut self, stage: &Stage) {
        self.games.since_saving = 0.0;
        let is_ours =
            self.games.pending.is_none() && !self.games.is_won && !stage.picture.playback.is_replaying;
        if let (Some(kept), Some(game)) = (&mut self.games.kept, as_saved(stage).filter(|_| is_ours))
            && (game != *kept || self.games.has_failed_to_save)
        {
            self.profile.write(File::Save(&game.level), &game);
            *kept = game;
        }
    }

    /// A console's overlays are the console's to clear.
    pub(crate) fn clear_the_overlays(&mut self, stage: &Stage) {
        if !stage.has_link && !stage.picture.settings.overlays.is_empty() {
            self.command("overlay off");
        }
    }

    /// Before the program ends.
    pub fn finish(&mut self, stage: &Stage) {
        self.save(stage);
        self.profile.finish_writing();
    }

    pub(crate) fn watch_the_game(&mut self, stage: &Stage, seconds: f32) {
        self.watch_the_company(stage);
        self.games.since_saving += seconds;
        // Never in a fight, so that a retry does not begin a moment from death.
        let is_news = |save: &Save| {
            self.games.kept.as_ref().is_some_and(|kept| kept.parts.get(save.key) != Some(&save.values))
        };
        let has_come_on = stage.picture.saves.iter().any(|save| save.is_a_milestone && is_news(save));
        if has_come_on || self.games.since_saving >= SAVE_SECONDS && stage.foes().next().is_none() {
            self.save(stage);
        }
        for text in self.profile.take_reports() {
            // A disk that stays full would otherwise stop the game every few seconds.
            if self.is_in_a_menu() || !std::mem::replace(&mut self.games.has_failed_to_save, true) {
                self.open(Screen::Notice { title: "A file needs your attention", text }, stage);
            }
        }

        let picture = &stage.picture;
        let before = self.games.since_the_end;
        if picture.frame.outcome == Outcome::Running {
            self.games.since_the_end = 0.0;
            if self.shows_results() && self.games.pending.is_none() {
                self.menus.close();
            }
            return;
        }
        if before == 0.0 {
            self.games.ended_at = picture.frame.tick;
            if let Some(game) = self.games.kept.as_ref().filter(|_| picture.frame.outcome == Outcome::Won) {
                self.profile.retire(File::Save(&game.level));
                self.games.is_won = true;
            }
            self.cues.push(if picture.frame.outcome == Outcome::Won { Cue::Victory } else { Cue::Defeat });
        }
        self.games.since_the_end += if self.is_in_a_menu() { 0.0 } else { seconds }.max(f32::EPSILON);
        let is_watched = stage.has_link || picture.settings.looping || picture.playback.is_replaying;
        if (before..self.games.since_the_end).contains(&RESULTS_AFTER)
            && !is_watched
            && self.opening != Opening::Screenshot
        {
            self.open(Screen::Results, stage);
        }
    }
}
