//! Carries out one line of the command language.

use super::{Begun, Session};
use crate::logging;
use rookery_content::text::flow;
use rookery_content::{Problem, Problems};
use rookery_link::command::{MAX_STEP, point_text};
use rookery_link::{Answer, Camera, Command, Reply};
use rookery_sim::Id;
use serde_json::json;
use std::path::Path;

const MAX_PINS: usize = 9;

impl Session {
    /// Relative file names start from `folder`. A refused command changes nothing.
    pub fn execute(&mut self, line: &str, folder: &Path) -> Reply {
        let command = line.parse::<Command>().map_err(|problem| problem.to_string())?;
        self.carry_out(command, folder).map_err(|problems| problems.to_string())
    }

    pub fn carry_out(&mut self, command: Command, folder: &Path) -> Result<Answer, Problems> {
        self.begin_command(command, folder)?.complete(self)
    }

    pub(crate) fn begin_command(&mut self, command: Command, folder: &Path) -> Result<Begun, Problems> {
        if let Some(screening) = self.screening.as_ref().filter(|_| !command.needs_only_frames()) {
            return Err(Problem::new(screening.why.clone(), "use the release that made it").into());
        }
        if let Some(text) = self.vet_for_the_game(&command)? {
            return Ok(self.answer(text).into());
        }
        if command.only_asks() {
            return self.obey(command, folder);
        }
        // In a looped stretch, a change is made where the loop starts, so that all of it shows.
        let now = self.now();
        let start = self.settings.stretch.filter(|_| command.is_an_edit()).map(|(first, _)| first);
        self.seek(start.unwrap_or(now));
        let begun = self.obey(command.clone(), folder).inspect_err(|_| self.seek(now));
        let Ok(Begun::Job(job)) = begun else {
            self.timeline.flush();
            return begun;
        };
        let is_an_edit = command.is_an_edit() || matches!(command, Command::Despawn(_));
        let base = is_an_edit.then(|| self.stack.bundle().clone());
        let folder = folder.to_owned();
        Ok(Begun::Job(job.wrapped(move |session, finish| {
            start.into_iter().for_each(|first| session.seek(first));
            // A replay has passed another edit meanwhile, which this one must not undo.
            if base.is_some_and(|base| base != *session.stack.bundle()) {
                return session.carry_out(command, &folder);
            }
            let answer = finish(session);
            if answer.is_err() && start.is_some() {
                session.seek(now);
            }
            session.timeline.flush();
            answer
        })))
    }

    fn obey(&mut self, command: Command, folder: &Path) -> Result<Begun, Problems> {
        let on_or_off = |on: bool| if on { "on" } else { "off" };
        let text = match command {
            Command::Get(path) => {
                let value = self.stack.get(&path)?;
                return Ok(Answer { text: flow(value), value: value.clone() }.into());
            }
            Command::Diff => return Ok(self.diff().into()),
            Command::Status => return Ok(self.status().into()),
            Command::Agents => return Ok(self.agents().into()),
            Command::Metrics => return Ok(self.metrics().into()),
            Command::Profile(file) => return Ok(self.tell_profile(file, folder)?.into()),
            Command::Peers => return Ok(super::tell_peers(self.company()).into()),
            Command::Help => return Ok(super::reports::help().into()),
            Command::Probe(command) => return Ok(self.probe(command)?.into()),
            Command::Inspect(agent) => return Ok(self.inspection(agent)?.into()),
            Command::Why(who, near) => return self.asking(move |session| session.why(who, near)),
            Command::Trace(who) => return self.asking(|session| session.trace(who)),
            Command::Editor(command) => return self.in_the_editor(command, folder),
            Command::Time(command) => return self.in_time(command, folder),

            Command::Move { who, to, yaw } => self.put(&who, to, yaw)?,
            Command::Freeze(who, is_frozen) => self.freeze(&who, is_frozen)?,
            Command::Noise(at, loudness) => self.noise(at, loudness)?,
            Command::Door(name, order) => self.work_door(name, order)?,
            Command::Signal(name) => self.signal(name)?,
            Command::ShowTree(name) => return Ok(self.show_tree(&name)?.into()),
            Command::New(template, name) => Self::start_a_file(template, &name, folder)?,

            Command::Reshape(table, address, how) => return Ok(self.reshape(table, address, how).into()),
            Command::Spawn(mix) => return Ok(self.spawn(mix)?.into()),
            Command::Despawn(who) => return Ok(self.despawn(who)?.into()),
            Command::Set(path, value) => return Ok(self.set(path, value).into()),
            Command::Nudge(path, notches) => return Ok(self.nudge(path, notches)?.into()),
            Command::Reset(path) => return Ok(self.reset(path).into()),
            Command::Undo => return Ok(self.travel(false)),
            Command::Redo => return Ok(self.travel(true)),
            Command::LoadPreset(name) => return Ok(self.load_preset(name, folder)?.into()),
            Command::SavePreset(name) => return Ok(self.save_preset(name, folder)?.into()),
            Command::Level(name) => return Ok(self.load_level(name, folder).into()),

            Command::Restart(_) if self.screening.is_some() => {
                self.seek(0);
                "back at the start of the recording".into()
            }
            Command::Restart(seed) => {
                self.settings.seed = seed.unwrap_or(self.settings.seed);
                self.restart();
                format!("restarted with seed {}", self.settings.seed)
            }
            Command::Pause(paused) => {
                self.settings.paused = paused;
                format!("{} at tick {}", if paused { "paused" } else { "resumed" }, self.now())
            }
            Command::Step(ticks) if ticks > MAX_STEP => {
                return Err(Problem::new(
                    format!("{ticks} ticks are too many"),
                    format!("step at most {MAX_STEP}, which is an hour"),
                )
                .into());
            }
            Command::Step(ticks) => {
                self.settings.paused = true;
                let caught = (0..ticks).find_map(|_| {
                    self.tick();
                    self.caught().map(|caught| format!("; break: {caught}"))
                });
                format!("paused at tick {}{}", self.now(), caught.unwrap_or_default())
            }
            Command::Speed(speed) => {
                self.settings.speed = speed;
                format!("speed {speed}x")
            }
            Command::Bot(bot) => {
                bot.iter().try_for_each(|name| self.stack.tuning().require_bot(name))?;
                self.hand_over(bot);
                self.settings
                    .bot
                    .as_ref()
                    .map_or("the ship is yours".into(), |name| format!("{name} has the ship"))
            }
            Command::Loop(looping) => {
                self.settings.looping = looping;
                self.settings.stretch = None;
                format!("loop {}", on_or_off(looping))
            }
            Command::Camera(camera) => {
                if let Camera::Follow(Some(id)) | Camera::Eyes(Some(id)) = camera {
                    self.select(id)?;
                }
                self.settings.camera = camera;
                format!("camera {camera}")
            }
            Command::Select(id) => self.select(id)?,
            Command::SelectNext(direction) => {
                let enemies = self.enemies();
                let index = enemies.iter().position(|id| Some(*id) == self.settings.selected);
                let next =
                    index.map_or(0, |index| (index as isize + direction).rem_euclid(enemies.len() as isize));
                self.select(*enemies.get(next as usize).ok_or_else(no_enemies)?)?
            }
            Command::Overlay(overlay, on) => {
                let was_on = self.settings.overlays.remove(&overlay);
                let on = on.unwrap_or(!was_on);
                self.settings.overlays.extend(on.then_some(overlay));
                format!("{} overlay {}", overlay.word(), on_or_off(on))
            }
            Command::OverlayAll(all) => {
                self.settings.overlay_all = all;
                format!("overlays show {}", if all { "every agent" } else { "the selected agent" })
            }
            Command::OverlaysOff => {
                self.settings.overlays.clear();
                "overlays off".into()
            }
            Command::SpawnPoint(point) => {
                point.map(|point| self.stack.level().bounds.require_inside(point)).transpose()?;
                self.settings.spawn_point = point;
                point.map_or("spawns use the level's zones".into(), |point| {
                    format!("spawns appear at {}", point_text(point))
                })
            }
            Command::Pin(path, pinned) => self.pin(path, pinned)?,
            Command::Log(filter) => {
                logging::set_filter(&filter)?;
                self.settings.log_filter = filter;
                format!("logging {}", self.settings.log_filter)
            }
            Command::Quit => {
                self.has_quit = true;
                "the game has ended".into()
            }
        };
        Ok(self.answer(text).into())
    }

    pub(super) fn answer(&self, text: String) -> Answer {
        Answer { value: json!({"message": text, "tick": self.now()}), text }
    }

    fn select(&mut self, id: Id) -> Result<String, Problem> {
        if !self.is_alive(id) {
            return Err(no_such_agent(id));
        }
        self.settings.selected = Some(id);
        Ok(format!("selected #{id}"))
    }

    fn pin(&mut self, path: String, pinned: bool) -> Result<String, Problem> {
        let index = self.settings.pins.iter().position(|pin| *pin == path);
        match (index, pinned) {
            (Some(_), true) => {}
            (Some(index), false) => drop(self.settings.pins.remove(index)),
            (None, false) => {
                return Err(Problem::new(format!("`{path}` is not pinned"), "`status` lists the pins"));
            }
            (None, true) if self.settings.pins.len() >= MAX_PINS => {
                return Err(Problem::new(
                    format!("{MAX_PINS} tunables are pinned already"),
                    "unpin one first",
                ));
            }
            (None, true) => self.settings.pins.push(self.slider(&path)?.path),
        }
        Ok(format!("{} {path}", if pinned { "pinned" } else { "unpinned" }))
    }
}

pub(super) fn no_such_agent(id: Id) -> Problem {
    Problem::new(format!("there is no living agent {id}"), "`agents` lists them")
}

pub(super) fn no_enemies() -> Problem {
    Problem::new("there is no enemy", "`spawn flanker=2` adds some")
}
