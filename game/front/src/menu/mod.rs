//! A stack of screens, each a column of rows that mouse, keys and gamepad all work.

mod acts;
mod options;
mod pages;
mod together;
mod view;

pub use options::OptionSets;

use crate::input::{Action, CLICK, Devices, ESCAPE, START, dpad};
use crate::library::Library;
use crate::paint::{Ink, Rect};
use crate::sound::Cue;
use crate::{Front, Stage};
use acts::Act;
use glam::{IVec2, Vec2};
use rookery_content::profile::SavedGame;
use rookery_host::Outing;
use rookery_sim::interact::Way;

/// The end of a fight is watched for this long before its results.
pub const RESULTS_AFTER: f32 = 1.8;

/// A row is seen to go down for this long before it acts.
const PRESS_SECONDS: f32 = 0.1;
/// The second half of a double click must not land on the screen that the first half opened.
const DEAF_SECONDS: f32 = 0.35;
const STICK_PUSH: f32 = 0.6;
const FIRST_REPEAT: f32 = 0.35;
const NEXT_REPEAT: f32 = 0.09;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    Levels,
    /// With the game that is about to begin.
    Sides(Box<Outing>),
    Together,
    Host,
    Join,
    Typing(together::Field),
    Hangar,
    Pause,
    Results,
    Options,
    Controls,
    Rebinding(Action),
    /// With the seconds before the display goes back, and whether to save once that is settled.
    KeepDisplay {
        left: f32,
        then_save: bool,
    },
    UnsavedOptions,
    /// `presets` are for a new game.
    Resume {
        saved: Box<SavedGame>,
        presets: Vec<String>,
    },
    Notice {
        title: &'static str,
        text: String,
    },
}

struct Page {
    title: String,
    ink: Ink,
    /// Under the title.
    lead: String,
    rows: Vec<Row>,
    /// Beside the rows, under what the focused one says of itself.
    aside: Vec<Fact>,
}

struct Row {
    label: String,
    value: Value,
    about: String,
    /// With none, it is shown as unavailable.
    act: Option<Act>,
}

enum Value {
    None,
    Note(String),
    /// Left and right change these two.
    Choice(String),
    Slider(f32, String),
    Buttons(Vec<String>),
}

enum Fact {
    Heading(&'static str),
    Line(String),
    Figure(&'static str, String),
    /// As a multiple of the stock ship's.
    Rating(&'static str, f32),
}

/// A screen that is open.
struct Sheaf {
    screen: Screen,
    focus: usize,
    first_shown: usize,
    age: f32,
    /// How far each row has lit up.
    glows: Vec<f32>,
    /// The focused row is going down, and has for this long.
    press: Option<f32>,
}

#[derive(Default)]
pub struct Menus {
    stack: Vec<Sheaf>,
    /// The menus paused the game, and so resume it.
    has_paused: bool,
    library: Library,
    pub plans: together::Plans,
    preset: usize,
    latest_save: Option<SavedGame>,
    /// As last painted: the sheet's size, and each row's index and area, and its value's.
    layout: (IVec2, Vec<(usize, Rect, Rect)>),
    cursor: Option<Vec2>,
    /// The way that a gamepad is held, and the time until that counts again.
    held: Option<(Way, f32)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Move {
    Go(Way),
    Accept,
    Back,
}

fn move_of(button: &str) -> Option<Move> {
    Some(match button {
        "ArrowUp" | "W" | "WheelUp" => Move::Go(Way::Up),
        "ArrowDown" | "S" | "WheelDown" | "Tab" => Move::Go(Way::Down),
        "ArrowLeft" | "A" => Move::Go(Way::Left),
        "ArrowRight" | "D" => Move::Go(Way::Right),
        "Enter" | "NumpadEnter" | "Space" | "E" | "PadA" => Move::Accept,
        ESCAPE | "MouseRight" | "PadB" | START => Move::Back,
        _ => return None,
    })
}

impl Menus {
    pub fn close(&mut self) {
        self.stack = Vec::new();
        self.has_paused = false;
    }

    pub fn is_at_the_title(&self) -> bool {
        self.stack.first().is_some_and(|sheaf| sheaf.screen == Screen::Title)
    }

    pub fn screen(&self) -> Option<&Screen> {
        self.stack.last().map(|sheaf| &sheaf.screen)
    }

    fn pad_move(&mut self, devices: &Devices) -> Option<Move> {
        let stick = devices.left_stick;
        let tilts = [stick.y, -stick.x, stick.x, -stick.y];
        let way =
            Way::ALL.into_iter().find(|way| devices.is_down(dpad(*way)) || tilts[*way as usize] > STICK_PUSH);
        let wait = self.held.filter(|(held, _)| Some(*held) == way && !devices.was_pressed(dpad(*held)));
        let (wait, moves) = match wait.map(|(_, wait)| wait - devices.seconds) {
            None => (FIRST_REPEAT, true),
            Some(wait) if wait <= 0.0 => (NEXT_REPEAT, true),
            Some(wait) => (wait, false),
        };
        self.held = way.map(|way| (way, wait));
        way.filter(|_| moves).map(Move::Go)
    }
}

impl Front {
    pub fn is_in_a_menu(&self) -> bool {
        !self.menus.stack.is_empty()
    }

    /// For a game or a match that it has asked for.
    fn is_waiting(&self) -> bool {
        self.games.pending.is_some() || self.menus.plans.pending.is_some()
    }

    pub(crate) fn is_typing(&self) -> bool {
        matches!(self.menus.screen(), Some(Screen::Typing(_)))
    }

    pub fn is_in_the_hangar(&self) -> bool {
        self.menus.screen() == Some(&Screen::Hangar)
    }

    pub(crate) fn shows_results(&self) -> bool {
        self.menus.screen() == Some(&Screen::Results)
    }

    pub(crate) fn open(&mut self, screen: Screen, stage: &Stage) {
        if !self.is_in_a_menu() && !stage.picture.settings.paused && stage.picture.company.is_none() {
            self.menus.has_paused = true;
            self.command("pause");
        }
        match screen {
            Screen::Title => self.menus.latest_save = self.profile.latest_save(),
            Screen::Levels => self.list_the_levels(),
            _ => {}
        }
        // The first level, under the difficulty.
        let focus = usize::from(screen == Screen::Levels);
        self.menus.layout.1.clear();
        self.menus.stack.push(Sheaf {
            screen,
            focus,
            first_shown: 0,
            age: 0.0,
            glows: Vec::new(),
            press: None,
        });
    }

    pub(crate) fn leave_the_menus(&mut self) {
        if self.menus.has_paused {
            self.command("resume");
        }
        self.menus.close();
    }

    fn pop(&mut self) {
        self.menus.stack.pop();
        self.menus.layout.1.clear();
        if !self.is_in_a_menu() {
            self.leave_the_menus();
        }
    }

    pub(crate) fn work_the_menus(&mut self, stage: &Stage, devices: &Devices) {
        if self.is_waiting() {
            return;
        }
        if let Some(&Screen::Typing(field)) = self.menus.screen() {
            self.type_into(field, devices);
        } else if let Some(&Screen::Rebinding(action)) = self.menus.screen() {
            if let Some(button) = &devices.pressed.first() {
                self.rebind(action, button);
            }
        } else {
            self.point(stage, devices);
            let repeats =
                devices.repeated.iter().filter_map(|it| move_of(it)).filter(|it| matches!(it, Move::Go(_)));
            let moves = devices.pressed.iter().filter_map(|button| move_of(button)).chain(repeats);
            for step in moves.chain(self.menus.pad_move(devices)) {
                self.finish_the_press(stage);
                self.make(step, stage);
            }
        }
        self.count_down_the_display(devices.seconds);
        let rows = self.page(stage).map_or(0, |page| page.rows.len());
        let Some(sheaf) = self.menus.stack.last_mut() else { return };
        sheaf.age += devices.seconds;
        sheaf.glows.resize(rows, 0.0);
        for (index, glow) in sheaf.glows.iter_mut().enumerate() {
            *glow += (f32::from(index == sheaf.focus) - *glow) * (devices.seconds * 16.0).min(1.0);
        }
        sheaf.press = sheaf.press.map(|pressed| pressed + devices.seconds);
        if sheaf.press >= Some(PRESS_SECONDS) {
            self.finish_the_press(stage);
        }
    }

    fn point(&mut self, stage: &Stage, devices: &Devices) {
        let has_moved = std::mem::replace(&mut self.menus.cursor, devices.cursor) != devices.cursor
            && devices.motion != Vec2::ZERO;
        let (size, rows) = &self.menus.layout;
        let Some(at) = devices.cursor.map(|share| (share * size.as_vec2()).as_ivec2()) else { return };
        let Some(&(index, _, value)) = rows.iter().find(|(_, area, _)| area.contains(at)) else { return };
        let clicks = devices.was_pressed(CLICK);
        let drags = devices.is_down(CLICK);
        let (Some(mut page), Some(sheaf)) = (self.page(stage), self.menus.stack.last_mut()) else { return };
        let clicks = clicks && sheaf.age > DEAF_SECONDS;
        // A drag stays on the row that it began on.
        if (clicks || has_moved && !drags) && sheaf.focus != index && sheaf.press.is_none() {
            sheaf.focus = index;
            self.cues.push(Cue::Hover);
        }
        let along = (at.x - value.at.x) as f32 / value.size.x.max(1) as f32;
        let row = (sheaf.focus == index && index < page.rows.len()).then(|| page.rows.swap_remove(index));
        match row {
            Some(Row { value: Value::Slider(..), act: Some(Act::Set(setting)), .. })
                if drags && along > -0.1 =>
            {
                setting.slide(&mut self.options.draft, along.clamp(0.0, 1.0))
            }
            Some(Row { value: Value::Choice(_), .. }) if clicks => {
                self.make(Move::Go(if (-0.1..0.3).contains(&along) { Way::Left } else { Way::Right }), stage)
            }
            Some(_) if clicks => self.make(Move::Accept, stage),
            _ => {}
        }
    }

    fn make(&mut self, step: Move, stage: &Stage) {
        let (Some(page), Some(sheaf)) = (self.page(stage), self.menus.stack.last_mut()) else { return };
        let Some(row) = page.rows.get(sheaf.focus).filter(|_| self.games.pending.is_none()) else { return };
        match (step, &row.value, row.act.clone()) {
            (Move::Back, ..) => self.act(Act::Back, 1, stage),
            (Move::Go(way @ (Way::Up | Way::Down)), ..) => {
                sheaf.focus =
                    (sheaf.focus + if way == Way::Up { page.rows.len() - 1 } else { 1 }) % page.rows.len();
                self.cues.push(Cue::Hover);
            }
            (Move::Go(_) | Move::Accept, Value::Choice(_), Some(act))
            | (Move::Go(_), Value::Slider(..), Some(act)) => {
                self.cues.push(Cue::Notch);
                self.act(act, if step == Move::Go(Way::Left) { -1 } else { 1 }, stage);
            }
            (Move::Go(_), ..) | (_, Value::Slider(..), _) => {}
            (Move::Accept, _, Some(_)) => {
                sheaf.press = Some(0.0);
                self.cues.push(Cue::Accept);
            }
            (Move::Accept, _, None) => self.cues.push(Cue::Refuse),
        }
    }

    fn finish_the_press(&mut self, stage: &Stage) {
        let pressed = self.menus.stack.last_mut().and_then(|sheaf| sheaf.press.take().map(|_| sheaf.focus));
        if let Some(act) = pressed.and_then(|row| self.page(stage)?.rows.into_iter().nth(row)?.act) {
            self.act(act, 1, stage);
        }
    }

    /// The rows' labels, with the focused one's index and the text beside them.
    #[cfg(test)]
    pub(crate) fn read_the_menu(&self, stage: &Stage) -> (Vec<String>, usize, String) {
        let page = self.page(stage).expect("a menu is open");
        let lines = page
            .aside
            .iter()
            .filter_map(|fact| if let Fact::Line(line) = fact { Some(&**line) } else { None });
        let text = Vec::from_iter([&*page.title, &*page.lead].into_iter().chain(lines)).join("\n");
        (
            page.rows.iter().map(|row| row.label.clone()).collect(),
            self.menus.stack.last().unwrap().focus,
            text,
        )
    }

    /// The middle of a row, in shares of the window.
    #[cfg(test)]
    pub(crate) fn place_of_row(&self, row: usize) -> Vec2 {
        let (size, rows) = &self.menus.layout;
        let (_, area, _) = rows.iter().find(|it| it.0 == row).expect("the row is on screen");
        (area.at + area.size / 2).as_vec2() / size.as_vec2()
    }
}
