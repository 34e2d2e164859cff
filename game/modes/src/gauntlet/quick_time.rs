//! One quick-time event, from its trigger to its verdict. It knows nothing of the hazard that it announces.

use super::tuning;
use rookery_content::tuning::QuickTime;
use rookery_sim::Id;
use rookery_sim::interact::Prompt;
use rookery_sim::player::runner;
use rookery_sim::rules::Env;
use rookery_sim::world::Seat;

/// The verdict stays on show for this long.
const SHOWN_SECONDS: f32 = 0.5;

#[derive(Clone)]
pub struct Event {
    pub ship: Id,
    pub began: u64,
    pub opened: Option<u64>,
    /// Whether the window was met, and when that was settled.
    pub verdict: Option<(bool, u64)>,
    /// By the tuning and the player's option together.
    stretch: f32,
    /// A button that is still down is not a press.
    was_down: bool,
}

pub enum Turn {
    Opened,
    Met,
    Missed,
}

impl Event {
    pub fn begin(env: Env, seat: &Seat) -> Self {
        let stretch = tuning::of(env).windows * (1.0 + seat.input.leeway);
        Self { ship: seat.pawn, began: env.tick, opened: None, verdict: None, stretch, was_down: true }
    }

    /// With no slow motion to stretch, a longer window takes longer in the game too.
    fn slow(&self, spec: &QuickTime) -> f32 {
        if spec.slow < 1.0 { (spec.slow / self.stretch).min(1.0) } else { 1.0 }
    }

    /// Real seconds.
    pub fn window(&self, spec: &QuickTime) -> f32 {
        spec.window * self.stretch
    }

    /// Real seconds from the opening of the window to a tick.
    pub fn open_for(&self, spec: &QuickTime, tick: u64) -> Option<f32> {
        Some(rookery_sim::seconds(tick - self.opened?) / self.slow(spec))
    }

    pub fn slowness(&self, spec: &QuickTime) -> Option<f32> {
        (self.opened.is_some() && self.verdict.is_none()).then(|| self.slow(spec))
    }

    /// `seat` is its player's, while that is alive.
    pub fn step(&mut self, env: Env, spec: &QuickTime, seat: Option<&Seat>) -> Option<Turn> {
        let is_down = seat.is_some_and(|seat| runner::buttons(&seat.input)[spec.press as usize]);
        let is_pressed = !std::mem::replace(&mut self.was_down, is_down) && is_down;
        let Some(open_for) = self.open_for(spec, env.tick) else {
            self.opened = env.has_passed(self.began, spec.warning).then_some(env.tick);
            return self.opened.map(|_| Turn::Opened);
        };
        let is_settled =
            self.verdict.is_none() && (is_pressed || open_for >= self.window(spec) || seat.is_none());
        self.verdict = self.verdict.or(is_settled.then_some((is_pressed, env.tick)));
        is_settled.then_some(if is_pressed { Turn::Met } else { Turn::Missed })
    }

    pub fn prompt(&self, env: Env, spec: &QuickTime) -> Option<Prompt> {
        let until = self.verdict.map_or(env.tick, |it| it.1);
        (!env.has_passed(until, SHOWN_SECONDS)).then(|| Prompt {
            press: spec.press,
            began: self.began,
            open_for: self.open_for(spec, until),
            window: self.window(spec),
            verdict: self.verdict.map(|it| it.0),
        })
    }
}
