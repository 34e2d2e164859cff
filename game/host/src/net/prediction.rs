//! A guest's own craft, run ahead of the host so that it answers its controls at once.

use super::sight::Moment;
use super::wire::MOST_INPUTS;
use glam::Vec3;
use rookery_content::Tuning;
use rookery_content::tuning::Player;
use rookery_sim::Input;
use rookery_sim::player::Craft;
use rookery_space::Geometry;
use std::collections::VecDeque;

/// The ticks to spare with which inputs should reach the host, to ride out jitter and a lost packet.
const WANTED_LEAD: i32 = 5;
/// The share by which the clock changes its pace for each tick that the lead is off.
const PACE_GAIN: f32 = 0.015;
/// It waits for the host when it is this far ahead.
const MOST_AHEAD: usize = 120;
/// The share of a correction that is still to be shown a tick later.
const EASING: f32 = 0.88;
/// A longer correction is a move, and is shown at once.
const JUMP: f32 = 12.0;

pub struct Rules<'a> {
    pub ship: &'a Player,
    pub tuning: &'a Tuning,
    pub geometry: &'a Geometry,
}

#[derive(Default)]
pub struct Prediction {
    /// The host's clock after the tick of the latest input.
    pub clock: u64,
    /// Those that the host is not known to have played, up to that one.
    inputs: VecDeque<Input>,
    pub craft: Option<Craft>,
    /// From the craft to where it is drawn.
    pub offset: Vec3,
    /// Ticks too many in hand.
    surplus: i32,
}

impl Prediction {
    /// A multiple of the host's.
    pub fn pace(&self) -> f32 {
        (1.0 - self.surplus as f32 * PACE_GAIN).clamp(0.5, 1.5)
    }

    pub fn step(&mut self, input: Input, rules: &Rules) {
        if self.inputs.len() < MOST_AHEAD {
            self.clock += 1;
            self.inputs.push_back(input);
            if let Some(craft) = &mut self.craft {
                craft.step(input, rules.ship, rules.tuning, rules.geometry);
            }
        }
        self.offset *= EASING;
    }

    pub fn latest_inputs(&self, count: usize) -> impl Iterator<Item = Input> {
        self.inputs.iter().copied().skip(self.inputs.len().saturating_sub(count.min(MOST_INPUTS)))
    }

    /// Starts again from the host's word, and gives how far that moved the craft. `delay` is the
    /// ticks there and back, and `held` is the input now.
    pub fn correct(&mut self, moment: &Moment, delay: usize, held: Input, rules: &Rules) -> Option<f32> {
        self.surplus = moment.lead.map_or(0, |lead| lead - WANTED_LEAD);
        let ahead = self.clock.saturating_sub(moment.clock) as usize;
        if ahead == 0 || ahead > self.inputs.len() {
            let ahead = delay.saturating_add(WANTED_LEAD as usize).min(MOST_AHEAD);
            self.clock = moment.clock.saturating_add(ahead as u64);
            self.inputs = vec![held; ahead].into();
        } else {
            self.inputs.drain(..self.inputs.len() - ahead);
        }
        let before = std::mem::replace(&mut self.craft, moment.craft);
        let craft = self.craft.as_mut()?;
        for input in &self.inputs {
            craft.step(*input, rules.ship, rules.tuning, rules.geometry);
        }
        let error = before.map(|before| before.motion.position - craft.motion.position);
        self.offset =
            error.map(|error| self.offset + error).filter(|it| it.length() < JUMP).unwrap_or_default();
        error.map(Vec3::length)
    }
}
