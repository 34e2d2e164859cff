//! How a session differs inside another game, which owns the level, the player and the clock.

use super::Session;
use rookery_content::{Bundle, Problem, Problems, Stack};
use rookery_link::Command;
use rookery_link::command::{EditorCommand, TimeCommand};
use rookery_sim::WorldCommand;
use rookery_sim::outside::Report;

#[derive(Default)]
pub(super) struct Embedding {
    /// What `step` has allowed the game, and it has yet to play.
    steps_owed: u64,
}

impl Session {
    /// With no history, it needs no more memory the longer it runs.
    pub(crate) fn embed(&mut self, keeps_history: bool) {
        self.embedding = Some(Embedding::default());
        self.timeline.keeps_history = keeps_history;
        self.go_live();
    }

    pub(crate) fn steps_owed(&self) -> u64 {
        self.embedding.as_ref().map_or(0, |it| it.steps_owed)
    }

    /// Refuses what the game could not follow, or answers in the command's place.
    pub(super) fn vet_for_the_game(&mut self, command: &Command) -> Result<Option<String>, Problem> {
        let is_replaying = self.is_replaying();
        let ahead = self.timeline.branch().end - self.now();
        let Some(embedding) = &mut self.embedding else { return Ok(None) };
        match command {
            Command::Level(_)
            | Command::Restart(_)
            | Command::Bot(_)
            | Command::Loop(true)
            | Command::Speed(_)
            | Command::Quit
            | Command::Editor(EditorCommand::SaveLevel(_))
            | Command::Time(TimeCommand::LoopStretch(..) | TimeCommand::OpenRecording(_)) => {
                let cause = "this runs inside another game, which has the level, the player and the clock";
                return Err(Problem::new(cause, "`record save FILE`, and do it in `rookery FILE`"));
            }
            Command::Why(..) | Command::Trace(_) | Command::Time(_) if !self.timeline.keeps_history => {
                return Err(Problem::new("this world keeps no past", "start it with a link or a recording"));
            }
            Command::Step(ticks) if *ticks > ahead => {
                embedding.steps_owed = embedding.steps_owed.saturating_add(ticks - ahead);
                self.settings.paused = true;
                self.seek(u64::MAX);
                return Ok(Some(format!(
                    "the game plays on to tick {}, and waits",
                    self.now() + self.steps_owed()
                )));
            }
            Command::Pause(_) | Command::Time(TimeCommand::Seek(_)) => embedding.steps_owed = 0,
            command if is_replaying && command.meddles() => self.seek(u64::MAX),
            _ => {}
        }
        Ok(None)
    }

    /// After each tick.
    pub(super) fn pay_a_step(&mut self) {
        if let Some(embedding) = &mut self.embedding {
            embedding.steps_owed =
                if self.caught.is_some() { 0 } else { embedding.steps_owed.saturating_sub(1) };
        }
    }

    /// Past the end of another game's recording, the fight goes on without it.
    pub(super) fn notice_that_the_game_has_gone(&mut self) {
        if self.embedding.is_none() && self.world().state.outside.is_there && !self.is_replaying() {
            self.apply(WorldCommand::Report(Report::End));
            self.seating += 1;
        }
    }

    fn on_scene(&self, scene: &Bundle) -> Bundle {
        Bundle { level: scene.level.clone(), assets: scene.assets.clone(), ..self.stack.bundle().clone() }
    }

    /// Work for another thread, which builds a new level and its navigation.
    pub(crate) fn scene_builder(&self, scene: Bundle) -> impl FnOnce() -> Result<Stack, Problems> + use<> {
        let bundle = self.on_scene(&scene);
        let build_navigation = self.navigation_builder();
        move || rookery_modes::load(bundle).inspect(build_navigation)
    }

    /// The tuning may have been edited since `built` was begun.
    pub(crate) fn take_the_scene_of(&mut self, built: &Stack) -> Result<(), Problems> {
        let stack = built.rebuilt(self.on_scene(built.bundle()))?;
        self.adopt("the game's geometry changed".into(), stack);
        Ok(())
    }
}
