//! What a player meets besides the world: controls, the HUD, menus, options, saves and sound. It has
//! no renderer. Devices and pictures go in; orders, a sheet of pixels and samples come out.

mod games;
pub mod headset;
mod hud;
pub mod input;
mod library;
mod menu;
pub mod modes;
mod paint;
mod profile;
pub mod sound;
mod stage;
#[cfg(test)]
mod tests;

pub use paint::Sheet;
pub use profile::Profile;
pub use stage::{Comfort, Lens, Stage};

use games::Games;
use input::{Action, Bindings, Desk, Devices, ESCAPE, START, Sticks};
use menu::{Menus, OptionSets, Screen};
use profile::File;
use rookery_content::profile::Options;
use rookery_content::tuning::Loadout;
use rookery_host::Outing;
use rookery_sim::interact::Icon;
use rookery_sim::math::Heading;
use rookery_sim::{EventKind, Input};
use sound::Cue;
use std::path::PathBuf;

#[derive(Debug, PartialEq)]
pub enum Order {
    Command(String),
    /// Answer with [`Front::arrive`].
    SetOut(Box<Outing>),
    /// Likewise, unless it is to leave.
    Meet(Box<rookery_host::net::Meeting>),
}

/// How the program was started.
#[derive(Clone, Copy, PartialEq)]
pub enum Opening {
    Title,
    /// On a level as its files have it, so a game that can be saved is.
    Level,
    /// With a console, a bot or changes of its own.
    Trial,
    /// Nobody is at the controls.
    Screenshot,
}

pub struct Front {
    pub sticks: Sticks,
    /// A human's aim is kept here, so that the view turns at once and not a tick later.
    pub aim: Heading,
    pub is_gamepad: bool,
    /// What the editor's place key would put down.
    pub in_hand: String,
    weapon: u8,
    seating: Option<u64>,
    placings: u32,
    /// The keys that fly are picking from the context menu.
    is_choosing: bool,
    was_focused: bool,
    opening: Opening,
    /// Levels and presets in this folder are listed too.
    nearby: PathBuf,
    profile: Profile,
    options: OptionSets,
    games: Games,
    menus: Menus,
    desk: Desk,
    hud: hud::Memory,
    wearer: Option<headset::Wearer>,
    orders: Vec<Order>,
    cues: Vec<Cue>,
}

impl Front {
    pub fn new(mut profile: Profile, opening: Opening, nearby: PathBuf, stage: &Stage) -> Self {
        let mut front = Self {
            sticks: Sticks::default(),
            aim: stage.hud().aim,
            is_gamepad: false,
            in_hand: String::new(),
            weapon: 0,
            seating: None,
            placings: 0,
            is_choosing: false,
            was_focused: false,
            opening,
            nearby,
            options: OptionSets::of(profile.read(File::Settings).unwrap_or_default()),
            games: Games::new(&mut profile),
            profile,
            menus: Menus::default(),
            desk: Desk::default(),
            hud: hud::Memory::default(),
            wearer: None,
            orders: Vec::new(),
            cues: Vec::new(),
        };
        match opening {
            Opening::Title => front.open(Screen::Title, stage),
            Opening::Level => front.adopt_the_running_game(stage),
            Opening::Trial | Opening::Screenshot => {}
        }
        front
    }

    /// The window opens at this size, whatever was saved.
    pub fn open_at(&mut self, width: u32, height: u32) {
        let mut options = self.options.applied.clone();
        options.display =
            rookery_content::profile::Display { fullscreen: false, width, height, ..options.display };
        self.options = OptionSets::of(options);
    }

    pub fn options(&self) -> &Options {
        &self.options.applied
    }

    /// The parts to draw the ship with, while the menus have it on show.
    pub fn showroom(&self) -> Option<&Loadout> {
        self.menus.is_at_the_title().then_some(&self.games.hangar.fitted)
    }

    /// One drawn frame.
    pub fn update(&mut self, stage: &Stage, devices: &Devices) -> Vec<Order> {
        self.is_gamepad = devices.is_gamepad().unwrap_or(self.is_gamepad);
        let has_lost_focus =
            std::mem::replace(&mut self.was_focused, devices.is_focused) && !devices.is_focused;
        if !self.is_typing() {
            self.obey_shortcuts(stage, devices);
        }
        self.sticks = Sticks::default();
        if self.is_in_a_menu() {
            self.work_the_menus(stage, devices);
        } else if devices.was_pressed(ESCAPE) && (self.is_choosing || self.desk.shows_help) {
            self.is_choosing = false;
            self.desk.shows_help = false;
        } else if self.wants_the_menu(stage, devices, has_lost_focus) {
            self.open(Screen::Pause, stage);
        } else {
            self.read_the_sticks(stage, devices);
        }
        self.watch_the_game(stage, devices.seconds);
        self.hud.update(stage, &self.sticks, devices);
        std::mem::take(&mut self.orders)
    }

    fn wants_the_menu(&self, stage: &Stage, devices: &Devices, has_lost_focus: bool) -> bool {
        let is_alone =
            matches!(self.opening, Opening::Title | Opening::Level) && stage.picture.company.is_none();
        // Beside a console, the first Esc only frees the mouse.
        let escapes = devices.was_pressed(ESCAPE) && !(stage.has_link && devices.is_captured);
        // A gamepad works without the focus, and a headset without it shows nothing.
        let has_left = match self.is_worn() {
            true => has_lost_focus && stage.picture.company.is_none(),
            false => has_lost_focus && is_alone && !self.is_gamepad,
        };
        escapes || devices.was_pressed(START) || has_left
    }

    fn read_the_sticks(&mut self, stage: &Stage, devices: &Devices) {
        let options = &self.options.applied;
        let hud = stage.hud();
        let menu = hud.guide.menu.as_ref().filter(|_| stage.is_chasing() && !stage.is_flown_for_us());
        let toggles = Bindings(options).of(Action::Interact).iter().any(|button| devices.was_pressed(button));
        let is_hit = stage
            .fresh_events()
            .iter()
            .any(|it| matches!(it.kind, EventKind::Hit { target, .. } if target == hud.ship));
        self.is_choosing = menu.is_some() && !is_hit && self.is_choosing != toggles;
        self.cues.extend((toggles && menu.is_some()).then_some(Cue::Hover));
        self.sticks = Sticks::read(devices, options, &stage.tuning().controls, self.is_choosing);
        // After these there is nothing more to choose, and the pilot will want to fly.
        let chosen = self.sticks.choose.and_then(|way| menu?.offers[way as usize].as_ref());
        self.is_choosing &= !chosen.is_some_and(|offer| {
            matches!(offer.icon, Icon::Drill | Icon::Blast) || stage.has_a_core() && offer.refusal.is_none()
        });
    }

    /// The seat's input, unless it is not the human's to give.
    pub fn fly(&mut self, stage: &Stage) -> Option<Input> {
        let hud = stage.hud();
        let seating = stage.picture.seating;
        if self.seating.replace(seating) != Some(seating)
            || stage.is_flown_for_us()
            || self.opening == Opening::Screenshot
        {
            self.aim = hud.aim;
            self.weapon = hud.weapon.index;
            self.placings = hud.placed.0;
            return None;
        }
        if std::mem::replace(&mut self.placings, hud.placed.0) != hud.placed.0 {
            self.aim = Heading { yaw: hud.placed.1, pitch: 0.0 };
        }
        let count = i32::from(hud.weapon.count.max(1));
        let is_playing = !self.is_in_a_menu();
        if let Some(wearer) = &mut self.wearer {
            self.weapon = (i32::from(self.weapon) + wearer.take_switches()).rem_euclid(count) as u8;
            return wearer.input(self.aim.yaw, self.weapon, is_playing);
        }
        // With any other camera, the controls are the camera's and the ship hovers.
        let sticks = if stage.is_chasing() { self.sticks } else { Sticks::default() };
        self.aim = sticks.turned(self.aim, stage.player().flight.max_pitch);
        self.weapon = (i32::from(self.weapon) + sticks.switch).rem_euclid(count) as u8;
        let Sticks { thrust, fire, dash, dodge, scan, choose, .. } = sticks;
        Some(Input {
            thrust,
            aim: self.aim,
            fire,
            dash,
            dodge,
            weapon: self.weapon,
            scan,
            choose,
            limbs: None,
            leeway: self.options.applied.windows - 1.0,
            lag: 0,
        })
    }

    pub fn paint(&mut self, sheet: &mut Sheet, stage: &Stage, lens: &Lens) {
        if self.is_in_a_menu() {
            self.paint_menus(sheet, stage);
        } else if self.desk.shows_help {
            self.paint_help(sheet);
        } else {
            modes::paint(sheet, stage, lens);
            self.paint_hud(sheet, stage, lens);
        }
    }

    pub fn listen(&mut self, ears: &mut sound::Ears, stage: &Stage, lens: &Lens) -> sound::Scene {
        let mut scene = ears.hear(self, stage, lens);
        if !stage.is_still() {
            scene.hums.extend(modes::hums(stage));
        }
        scene
    }

    fn command(&mut self, line: impl Into<String>) {
        self.orders.push(Order::Command(line.into()));
    }

    fn take_over(&mut self) {
        for line in ["bot off", "resume"] {
            self.command(line);
        }
    }
}
mod governor;
pub use governor::Governor;
