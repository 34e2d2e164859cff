//! One control at a time, until the player has used it.

use super::Scene;
use crate::Stage;
use crate::input::{Action, Sticks};
use crate::paint::*;
use glam::Vec2;
use rookery_content::tuning::Model;

/// A prompt that is not followed gives way to the next after this long.
const PATIENCE: f32 = 9.0;
/// A control counts as learnt after this much use, so that its prompt is not gone before it is read.
const PRACTICE: f32 = 0.6;

#[derive(Clone, Copy)]
struct Lesson {
    actions: &'static [Action],
    /// In their place: for the mouse, and for a gamepad.
    sticks: [&'static str; 2],
    words: &'static str,
    is_used: fn(&Sticks) -> bool,
}

#[rustfmt::skip]
const FLYING: &[Lesson] = {
    use Action::*;
    &[
        Lesson { actions: &[Forward, Left, Back, Right], sticks: ["", "Padleft stick"], words: "fly", is_used: |it| it.thrust.with_y(0.0).length() > 0.3 },
        Lesson { actions: &[], sticks: ["mouse", "Padright stick"], words: "aim", is_used: |it| it.turn != Vec2::ZERO },
        Lesson { actions: &[Fire], sticks: ["", ""], words: "fire", is_used: |it| it.fire },
        Lesson { actions: &[Up, Down], sticks: ["", ""], words: "climb, sink", is_used: |it| it.thrust.y != 0.0 },
        Lesson { actions: &[Dash], sticks: ["", ""], words: "dash when a warning turns white", is_used: |it| it.dash },
        Lesson { actions: &[Dodge], sticks: ["", ""], words: "dodge through shots", is_used: |it| it.dodge },
        Lesson { actions: &[Scan], sticks: ["", ""], words: "scan through walls; enemies hear it", is_used: |it| it.scan },
        Lesson { actions: &[Weapon], sticks: ["", ""], words: "next weapon", is_used: |it| it.switch != 0 },
    ]
};

#[rustfmt::skip]
const WRECKING: &[Lesson] = {
    use Action::*;
    &[
        Lesson { words: "walk", ..FLYING[0] },
        Lesson { words: "look", ..FLYING[1] },
        Lesson { words: "punch, or hold to pick up; let go to throw", ..FLYING[2] },
        Lesson { words: "the other hand", ..FLYING[5] },
        Lesson { actions: &[Dash], sticks: ["", ""], words: "use a power, once a facility has fallen", is_used: |it| it.dash },
    ]
};

#[rustfmt::skip]
const DRIVING: &[Lesson] = &[
    Lesson { words: "drive and steer", ..FLYING[0] },
    Lesson { words: "handbrake", ..FLYING[4] },
];

#[rustfmt::skip]
const PLAYING: &[Lesson] = &[
    Lesson { words: "pass, or off the ball switch player", ..FLYING[5] },
    Lesson { words: "run, and aim a kick", ..FLYING[0] },
    Lesson { words: "sprint", ..FLYING[4] },
    Lesson { words: "shoot, or off the ball tackle", ..FLYING[2] },
    Lesson { words: "lofted pass", ..FLYING[6] },
];

#[rustfmt::skip]
const RUNNING: &[Lesson] = &[
    Lesson { words: "run", ..FLYING[0] },
    Lesson { actions: &[Action::Up], sticks: ["", ""], words: "jump", is_used: |it| it.thrust.y > 0.0 },
    Lesson { words: "slide", is_used: |it| it.dodge || it.thrust.y < 0.0, ..FLYING[5] },
    Lesson { words: "look", ..FLYING[1] },
    Lesson { words: "sprint", ..FLYING[4] },
];

#[rustfmt::skip]
const SOLDIERING: &[Lesson] = &[
    Lesson { words: "walk", ..FLYING[0] },
    RUNNING[3],
    FLYING[2],
    Lesson { actions: &[Action::Down], sticks: ["", ""], words: "crouch", is_used: |it| it.thrust.y < 0.0 },
    RUNNING[4],
    RUNNING[1],
];

fn course(stage: &Stage) -> &'static [Lesson] {
    match stage.model() {
        _ if stage.is_unarmed_on_foot() => RUNNING,
        _ if stage.is_on_foot() => SOLDIERING,
        Model::Giant => WRECKING,
        Model::Truck => DRIVING,
        Model::Person => PLAYING,
        _ => FLYING,
    }
}

#[derive(Default)]
pub struct Lessons {
    course: &'static [Lesson],
    /// Seconds since each was first used.
    known_for: Vec<Option<f32>>,
    shown_for: f32,
    is_shown: bool,
}

impl Lessons {
    fn current(&self) -> Option<usize> {
        self.known_for.iter().position(|known| known.is_none_or(|seconds| seconds < PRACTICE))
    }

    pub fn watch(&mut self, stage: &Stage, sticks: &Sticks, seconds: f32) {
        if self.course.first().is_none_or(|first| first.words != course(stage)[0].words) {
            *self =
                Self { course: course(stage), known_for: vec![None; course(stage).len()], ..Self::default() };
        }
        let before = self.current();
        for (index, (lesson, known)) in self.course.iter().zip(&mut self.known_for).enumerate() {
            let given_up = (Some(index) == before && self.shown_for > PATIENCE).then_some(PRACTICE);
            *known =
                known.map(|known| known + seconds).or((lesson.is_used)(sticks).then_some(0.0)).or(given_up);
        }
        let shown = if std::mem::take(&mut self.is_shown) { seconds } else { 0.0 };
        self.shown_for = if self.current() == before { self.shown_for + shown } else { 0.0 };
    }

    pub(super) fn paint(&mut self, sheet: &mut Sheet, scene: &Scene) {
        let Some(index) = self.current() else { return };
        let lesson = &self.course[index];
        let stick = self.course[index].sticks[usize::from(scene.is_gamepad)];
        let buttons = match stick {
            "" => lesson.actions.iter().filter_map(|action| scene.button(*action)).collect(),
            stick => vec![stick],
        };
        let width = Sheet::caption_width(&buttons, lesson.words);
        let wanted = rect((sheet.size.x - width) / 2, sheet.size.y * 2 / 9, width, 11).grown(4);
        let Some(area) = sheet.take_room_near(wanted) else { return };
        sheet.fill(area, SHADE);
        sheet.caption(
            area.at + 4,
            &buttons,
            lesson.words,
            if self.known_for[index].is_some() { GREEN } else { WHITE },
        );
        self.is_shown = true;
    }
}
