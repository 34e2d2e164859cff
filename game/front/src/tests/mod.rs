//! A player at a real session, with no window.

mod headset;
mod layout;
mod menus;
mod playing;
mod sound;

use crate::input::Devices;
use crate::*;
use glam::{Mat4, Quat, UVec2, Vec3};
use rookery_content::{Bundle, FileKind, Source};
use rookery_host::live::Picture;
use rookery_host::net::Meeting;
use rookery_host::{Session, Setup};
use rookery_link::{Checkpoint, Settings};
use std::fs;
use std::path::Path;
use tempfile::TempDir;

struct Player {
    home: TempDir,
    session: Session,
    stage: Stage,
    front: Front,
    sheet: Sheet,
    window: UVec2,
    meetings: Vec<Meeting>,
}

impl Player {
    fn new(opening: Opening, level: &str) -> Self {
        Self::at_home(tempfile::tempdir().unwrap(), opening, level)
    }

    fn at_home(home: TempDir, opening: Opening, level: &str) -> Self {
        let bundle = Bundle::of(Source::find(FileKind::Level, level, Path::new("")).unwrap());
        let bundle = rookery_modes::load(bundle).unwrap().bundle().clone();
        let settings = Settings { threads: 1, ..Setup::plain_settings() };
        let session =
            Session::new(Checkpoint { bundle, settings, last_death: None, recording: None }).unwrap();
        let stage = Stage::new(Picture::still(&session), false);
        let front =
            Front::new(Profile::at(home.path(), home.path()), opening, home.path().join("here"), &stage);
        let mut player = Self {
            home,
            session,
            stage,
            front,
            sheet: Sheet::default(),
            window: UVec2::new(640, 360),
            meetings: Vec::new(),
        };
        player.wait(0.05);
        player
    }

    /// Quits, and starts again at the title.
    fn come_back(mut self) -> Self {
        self.front.finish(&self.stage);
        Self::at_home(self.home, Opening::Title, "range")
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&mut self, name: &str) -> Option<String> {
        self.front.profile.finish_writing();
        fs::read_to_string(self.home.path().join(name)).ok()
    }

    fn lens(&self) -> Lens {
        let position = self.stage.ship().map_or(Vec3::ZERO, |ship| ship.position + Vec3::Z * 6.0);
        Lens {
            position,
            rotation: Quat::IDENTITY,
            clip_from_view: Mat4::perspective_infinite_reverse_rh(1.1, 1.8, 0.1),
            inside: None,
        }
    }

    /// One frame, which is one tick.
    fn frame(&mut self, devices: Devices) {
        self.stage.comfort = Comfort::of(self.front.options());
        for order in
            self.front.update(&self.stage, &Devices { seconds: rookery_sim::DT, is_focused: true, ..devices })
        {
            match order {
                Order::Command(line) => self.run(&line),
                Order::Meet(meeting) => self.meetings.push(*meeting),
                Order::SetOut(outing) => {
                    let reply = self.session.set_out(&outing).map_err(|problems| problems.to_string());
                    self.stage.show(Picture::still(&self.session));
                    self.front.arrive(reply, &self.stage);
                }
            }
        }
        if let Some(input) = &self.front.fly(&self.stage) {
            self.session.steer(*input);
        }
        if !self.session.settings().paused {
            self.session.tick();
        }
        self.stage.show(Picture::still(&self.session));
    }

    fn run(&mut self, line: &str) {
        self.session.execute(line, self.home.path()).unwrap();
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..rookery_sim::ticks(seconds) {
            self.frame(Devices::default());
        }
        self
    }

    /// Buttons, parted by spaces.
    fn press(&mut self, buttons: &str) -> &mut Self {
        for button in buttons.split(' ') {
            self.frame(Devices {
                pressed: vec![button.into()],
                down: vec![button.into()],
                ..Devices::default()
            });
            self.wait(0.15);
        }
        self
    }

    fn paint(&mut self) -> &Sheet {
        let lens = self.lens();
        self.sheet.clear(Sheet::size_for(self.window));
        self.front.paint(&mut self.sheet, &self.stage, &lens);
        &self.sheet
    }

    fn rows(&self) -> Vec<String> {
        self.front.read_the_menu(&self.stage).0
    }

    fn text(&self) -> String {
        self.front.read_the_menu(&self.stage).2
    }

    #[track_caller]
    fn focus(&mut self, label: &str) -> &mut Self {
        let (rows, focus, _) = self.front.read_the_menu(&self.stage);
        let row =
            rows.iter().position(|row| row == label).unwrap_or_else(|| panic!("no {label} in {rows:?}"));
        (0..(row + rows.len() - focus) % rows.len()).fold(self, |player, _| player.press("ArrowDown"))
    }

    /// Rows of one menu after another, parted by `>`.
    #[track_caller]
    fn choose(&mut self, labels: &str) -> &mut Self {
        labels.split(" > ").fold(self, |player, label| player.focus(label).press("Enter"))
    }

    fn level(&self) -> &str {
        self.session.stack().bundle().level.title()
    }
}
