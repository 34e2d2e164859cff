//! What each key's action does, in each view. Whatever changes the game goes as a command.

use super::app::{App, Notice, Pane, Popup, Request, View};
use super::keys::{Action, Scope};
use super::model::Presence;
use super::prompt::{Prompt, Purpose};
use super::views::curve::CurveEditor;
use super::views::spawner::Spawner;
use super::views::trees::Asked;
use super::views::{agents, help, moved, textures};
use rookery_content::stack::is_of_the_level;
use rookery_content::text::flow;
use rookery_link::Camera;
use std::sync::atomic::Ordering;

const SPEEDS: [f32; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
const NEW_PRESET: &str = "my-preset.yaml";

impl App {
    pub fn perform(&mut self, action: Action) {
        let was_taken = match self.scope() {
            Scope::Curve => self.in_curve(action),
            Scope::View(_) => self.in_view(action).is_some(),
            _ => self.in_popup(action),
        };
        if !was_taken {
            self.anywhere(action);
        }
    }

    fn anywhere(&mut self, action: Action) {
        match action {
            Action::Run(line) => self.run(line),
            Action::Type(text) => self.type_command(text),
            Action::Show(view) => {
                (self.view, self.focus, self.is_enlarged, self.curve, self.popup) =
                    (view, 0, false, None, None)
            }
            Action::NextPane(step) => {
                self.focus =
                    (self.focus as isize + step).rem_euclid(self.view.panes().len() as isize) as usize
            }
            Action::Enlarge => self.is_enlarged = !self.is_enlarged,
            Action::Filter => {
                self.anywhere(Action::Show(if self.view == View::Fight { View::Tune } else { self.view }));
                self.set_filter(String::new());
                self.prompt = Some(Prompt::new(Purpose::Filter, ""));
            }
            Action::Help => {
                self.popup =
                    Some(Popup::Page { title: "Help".into(), text: help::page(self.scope()), scroll: 0 })
            }
            Action::Back if self.is_enlarged => self.is_enlarged = false,
            Action::Back if !self.filter().is_empty() => self.set_filter(String::new()),
            Action::Back if self.notice.as_ref().is_some_and(|notice| notice.is_bad) => self.notice = None,
            Action::Back => self.anywhere(Action::Show(View::Fight)),
            // An edit may be on its way. A second `q` does not wait, since the game may never answer.
            Action::Quit if self.owns_game && self.awaits_a_reply() && !self.is_quitting => {
                self.is_quitting = true
            }
            Action::Quit if self.owns_game && !self.model.unsaved.is_empty() => {
                self.is_quitting = false;
                self.popup = Some(Popup::Leaving);
            }
            Action::Quit | Action::QuitAnyway => self.requests.push(Request::Quit),
            Action::Restart if self.owns_game && self.model.presence != Presence::Connected => {
                self.requests.push(Request::Relaunch)
            }
            Action::Restart => self.run("restart"),
            _ => self.with_game(action).unwrap_or_default(),
        }
    }

    /// Actions whose command depends on how the game stands.
    fn with_game(&mut self, action: Action) -> Option<()> {
        let game = self.model.game.as_ref()?;
        let settings = &game.scene.settings;
        let line = match action {
            Action::Spawner => {
                self.popup = Some(Popup::Spawner(Spawner::new(game)));
                return None;
            }
            Action::Save => {
                if matches!(self.popup, Some(Popup::Leaving))
                    && self.model.unsaved.iter().any(|it| is_of_the_level(&it.path))
                {
                    self.anywhere(Action::Show(View::Level));
                    return self.in_view(Action::SaveLevel);
                }
                let file = game.stack.bundle().presets.last().filter(|preset| preset.path.is_some());
                let line = format!("preset save {}", file.map_or(NEW_PRESET, |preset| &preset.name));
                // The edits that quitting would lose are those of the present.
                if matches!(self.popup.take(), Some(Popup::Leaving)) {
                    let playback = game.scene.timeline.playback.clone();
                    if playback.recording.is_some() {
                        self.run("record close");
                    }
                }
                self.type_command(&line);
                return None;
            }
            Action::TogglePause => settings.pause_toggle().into(),
            Action::ToggleLoop => {
                if settings.looping || settings.stretch.is_some() { "loop off" } else { "loop on" }.into()
            }
            Action::ToggleOverlayScope => settings.overlay_scope_toggle().into(),
            Action::Speed(step) if step > 0 => {
                format!("speed {}", SPEEDS.iter().find(|speed| **speed > settings.speed)?)
            }
            Action::Speed(_) => format!("speed {}", SPEEDS.iter().rfind(|speed| **speed < settings.speed)?),
            Action::NextBot => {
                let bots = &game.stack.tuning().bots;
                let next =
                    settings.bot.as_ref().and_then(|bot| bots.get_index_of(bot)).map_or(0, |index| index + 1);
                format!("bot {}", bots.get_index(next).map_or("off", |(name, _)| name))
            }
            Action::NextCamera => format!("camera {}", Camera::next(settings.camera)),
            _ => return None,
        };
        self.run(line);
        Some(())
    }

    fn type_command(&mut self, text: &str) {
        let mut prompt = Prompt::new(Purpose::Command, text);
        prompt.suggest(self.model.game.as_ref());
        self.prompt = Some(prompt);
    }

    fn in_popup(&mut self, action: Action) -> bool {
        match (&mut self.popup, action) {
            (_, Action::Back) => self.popup = None,
            (Some(Popup::Page { scroll, .. }), Action::Move(rows)) => {
                *scroll = scroll.saturating_add_signed(rows)
            }
            (Some(Popup::Spawner(spawner)), Action::Move(rows)) => spawner.move_by(rows),
            (Some(Popup::Spawner(spawner)), Action::Adjust(count)) => spawner.adjust(count),
            (Some(Popup::Spawner(spawner)), Action::Enter) => {
                let line = spawner.command();
                self.popup = None;
                self.run(line);
            }
            _ => return false,
        }
        true
    }

    fn in_curve(&mut self, action: Action) -> bool {
        let Some(editor) = &mut self.curve else { return false };
        match action {
            Action::Back => {
                self.curve = None;
                self.focus = 0;
                self.is_enlarged = false;
                return true;
            }
            Action::NextPane(step) => {
                editor.choose(step);
                return true;
            }
            Action::Move(rows) => editor.raise(-rows.clamp(-5, 5) as i32),
            Action::Adjust(steps) => editor.shift(steps),
            Action::Insert => editor.insert(),
            Action::Remove => editor.delete(),
            _ => return false,
        }
        let line = editor.command();
        self.run(line);
        true
    }

    /// `None` if the action is not this view's.
    fn in_view(&mut self, action: Action) -> Option<()> {
        let filter = self.filter().to_owned();
        if (self.view, action) == (View::Logs, Action::Enter) {
            match self.logs.seek_command(&self.model, &filter)? {
                Ok(line) => self.run(line),
                Err(why) => self.notice = Some(Notice { command: None, text: why.into(), is_bad: true }),
            }
            return Some(());
        }
        if self.view == View::Logs {
            return self.logs.perform(action, &self.model, &filter);
        }
        let game = self.model.game.as_ref()?;
        let is_on_values = self.focused_pane() == Pane::Values;
        let sheet = match self.view {
            View::Level => &mut self.level.sheet,
            View::Trees => &mut self.trees.sheet,
            _ => &mut self.textures.sheet,
        };
        match (self.view, action) {
            (_, Action::Move(rows)) if is_on_values => sheet.move_by(rows),
            (View::Trees, Action::Adjust(by)) if !is_on_values => {
                self.trees.choose(game, &filter, by as isize)
            }
            (
                View::Level | View::Textures | View::Trees,
                Action::Adjust(_) | Action::Enter | Action::Remove,
            ) if is_on_values || matches!(action, Action::Adjust(_)) => {
                let path = sheet.current()?;
                return self.on_tunable(action, &path);
            }
            (_, Action::Move(rows)) if self.focused_pane() == Pane::Inspector => {
                self.inspector_scroll = self.inspector_scroll.saturating_add_signed(rows);
            }
            (View::Fight | View::Queries | View::Timeline | View::Level, Action::Zoom(steps)) => {
                self.radar.zoom(steps)
            }
            (View::Fight | View::Queries | View::Timeline | View::Level, Action::RadarSide) => {
                self.radar.is_side = !self.radar.is_side
            }
            (View::Fight | View::Queries | View::Timeline | View::Level, Action::RadarStorey(steps)) => {
                self.radar.change_storey(steps)
            }
            (View::Fight | View::Queries | View::Timeline | View::Level, Action::RadarFollow) => {
                self.radar.follow_next()
            }
            (View::Fight, Action::Move(rows)) => {
                self.pin_cursor = moved(self.pin_cursor, rows, game.scene.settings.pins.len())
            }
            (View::Fight, _) => {
                return self.on_tunable(action, &game.scene.settings.pins.get(self.pin_cursor)?.clone());
            }
            (View::Tune, _) => {
                if !self.tune.navigate(action, game, &filter) {
                    return self.on_tunable(action, &self.tune.current(game, &filter)?);
                }
            }
            (View::Agents, Action::Move(rows)) => {
                self.run(format!("select {}", agents::neighbour(game, &filter, rows)?))
            }
            (View::Agents, Action::Remove) => self.run(format!("despawn {}", game.scene.settings.selected?)),
            (View::Queries, Action::TypeValue) => {
                let section = format!("queries.{}.tests weight", self.queries.current(game, &filter)?);
                self.anywhere(Action::Show(View::Tune));
                self.set_filter(section);
            }
            (View::Queries, _) => {
                let line = self.queries.perform(action, game, &filter)?;
                for line in Some(line).into_iter().filter(|line| !line.is_empty()) {
                    self.run(line);
                }
            }
            (View::Timeline, _) => {
                self.timeline.perform(action, game, &filter)?.into_iter().for_each(|line| self.run(line))
            }
            (View::Level, Action::Remove) => self.run("edit delete"),
            (View::Level, Action::SaveLevel) => {
                let level = &game.stack.bundle().level;
                self.type_command(&format!(
                    "level save {}",
                    std::path::Path::new(&level.name).with_extension("yaml").display()
                ));
            }
            (View::Level, Action::Enter)
                if self.focused_pane() == Pane::Findings && self.model.playtest.is_some() =>
            {
                let flaw = self.model.playtest.as_ref()?.flaws.get(self.level.finding)?;
                let lines =
                    [format!("record open {}", flaw.recording.display()), format!("seek tick {}", flaw.tick)];
                lines.into_iter().for_each(|line| self.run(line));
            }
            (View::Level, _) => {
                let line = self.level.perform(action, self.focused_pane(), game, &filter)?;
                self.run(line);
            }
            (View::Textures, Action::Move(rows)) => self.run(textures::choose(game, rows)?),
            (View::Textures, Action::Enter) if game.scene.settings.editor.texture.is_some() => {
                self.run("texture off")
            }
            (View::Textures, Action::Enter) => self.run(textures::choose(game, 0)?),
            (View::Textures, Action::Insert) => self.type_command(&format!(
                "set textures.{}.steps.tint {{type: hue, turn: 30}}",
                textures::current(game)?.1
            )),
            (View::Textures, Action::SaveTexture) => {
                let line = format!("texture save {}.png", textures::current(game)?.1);
                self.run(textures::choose(game, 0)?);
                self.type_command(&line);
            }
            (View::Trees, Action::Move(rows)) if self.focused_pane() == Pane::Trees => {
                self.trees.choose(game, &filter, rows)
            }
            (View::Trees, Action::Enter) => self.focus = usize::from(self.focused_pane() == Pane::Outline),
            (View::Trees, _) => match self.trees.perform(action, game, &filter)? {
                Asked::Run(line) => self.run(line),
                Asked::Type(line) => self.type_command(&line),
                Asked::None => {}
            },
            (View::Study, Action::Move(rows)) => self.study.move_by(rows, &filter),
            (View::Study, Action::Adjust(by)) => self.study.turn(by, &filter),
            (View::Study, Action::Remove) => {
                self.study.running.as_ref()?.1.is_stopped.store(true, Ordering::Relaxed)
            }
            (View::Metrics, _) => return self.metrics.perform(action, game, &filter),
            _ => return None,
        }
        Some(())
    }

    fn on_tunable(&mut self, action: Action, path: &str) -> Option<()> {
        let game = self.model.game.as_ref()?;
        match (action, CurveEditor::open(game, path)) {
            (Action::Adjust(notches), _) => self.run(format!("nudge {path} {notches:+}")),
            (Action::Remove, _) => self.run(format!("reset {path}")),
            (Action::Pin, _) if game.scene.settings.pins.iter().any(|pin| pin == path) => {
                self.run(format!("unpin {path}"))
            }
            (Action::Pin, _) => self.run(format!("pin {path}")),
            (Action::Enter, Some(editor)) => {
                (self.view, self.focus, self.curve) = (View::Tune, 1, Some(editor))
            }
            (Action::Enter | Action::TypeValue, _) => {
                self.type_command(&format!("set {path} {}", flow(game.stack.get(path).ok()?)))
            }
            _ => return None,
        }
        Some(())
    }
}
