//! A pilot that knows only what the player's view, hearing and HUD tell it, and acts only by input.
//! Its tree runs as an agent's does. What that wants is then turned into the player's controls.

pub mod actions;
mod controls;
mod course;
mod errands;
mod navigator;
mod on_foot;
mod rampage;
mod senses;
mod trucker;

pub use navigator::{Navigator, Task};

use crate::Input;
use crate::agent::{self, Known, Mind};
use crate::body::Body;
use crate::frame::Hud;
use crate::metrics::TreeTallies;
use crate::player::Pawn;
use crate::rules::{Env, Rules};
use glam::Vec3;
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_ai::eqs::Pose;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Noise;

const ARRIVED_WITHIN: f32 = 4.0;
const REPLAN_TICKS: u64 = 20;

#[derive(Clone)]
pub struct Bot {
    pub name: String,
    pub mind: Mind,
    /// An edit may take it out of the tuning, and then it presses nothing.
    is_in_the_tuning: bool,
    random: Pcg32,
    /// How it is circling its target, as right and up, and until when.
    weave: (Vec3, u64),
    aim_error: Vec3,
    /// Where it is camping.
    post: Option<Vec3>,
    luck: u64,
    /// Ticks since it last knew of an enemy.
    alone_for: u64,
    /// Hits since it last threw something back.
    stings: u32,
    angry_since: Option<u64>,
    has_let_go: bool,
    trip: trucker::Trip,
    pub navigator: Option<Box<dyn Navigator>>,
    course: course::Course,
    fire: Option<senses::Incoming>,
}

/// A seat, as its bot has it on one tick.
#[derive(Clone, Copy)]
pub struct Helm<'a> {
    pub env: Env<'a>,
    pub body: &'a Body,
    pub pawn: &'a Pawn,
    pub hud: &'a Hud,
    pub known: &'a Known<'a>,
}

impl Bot {
    pub fn new(env: Env, name: &str, home: Pose, [mut random, for_its_tree]: [Pcg32; 2]) -> Self {
        let breed = env.rules.pilot(name);
        Self {
            name: name.to_owned(),
            mind: Mind::new(env, breed.unwrap_or(0), 0, (home, home.facing), for_its_tree),
            is_in_the_tuning: breed.is_some(),
            post: None,
            alone_for: 0,
            stings: 0,
            angry_since: None,
            has_let_go: false,
            trip: Default::default(),
            navigator: None,
            course: Default::default(),
            fire: None,
            luck: random.random(),
            random,
            weave: (Vec3::ZERO, 0),
            aim_error: Vec3::ZERO,
        }
    }

    pub fn mind(&self) -> Option<&Mind> {
        self.is_in_the_tuning.then_some(&self.mind)
    }

    pub fn retune(&mut self, env: Env, old: &Rules) {
        let breed = env.rules.pilot(&self.name);
        match breed {
            Some(now) if self.is_in_the_tuning => {
                self.mind.retune((env.rules, now), old, env.rules.keeps_its_plans(now, old, self.mind.kind));
            }
            Some(now) => {
                self.mind = Mind::new(env, now, 0, (self.mind.home, Vec3::NEG_Z), self.random.clone())
            }
            None => {}
        }
        self.is_in_the_tuning = breed.is_some();
    }

    fn wishes<A: 'static>(&self) -> bool {
        self.mind.intent.wish_of::<A>().is_some()
    }

    /// Its input, and the query point that it claims.
    pub fn decide(
        &mut self,
        helm: Helm,
        noises: &[Noise],
        tallies: &mut TreeTallies,
        paths: &mut PathQueue,
    ) -> (Input, Option<Vec3>) {
        let Helm { env, body, hud, known, .. } = helm;
        let Some(style) = env.rules.tuning.bots.get(&self.name) else {
            return (Input { aim: hud.aim, weapon: hud.weapon.index, ..Input::default() }, None);
        };
        // One that neither moves nor fires has no use for beliefs.
        if style.fires || style.throttle > 0.0 {
            self.perceive(helm, noises);
        }
        let way_on = self.course.goal(body, hud);
        let mut cockpit = self.cockpit(helm, style, way_on.is_some());
        let giant = hud.reach.as_ref().map(|reach| (reach, self.size_up(helm, reach, style, &mut cockpit)));
        **self.mind.cockpit.get_or_insert_default() = cockpit;
        self.mind.attend(&env, known, body);
        let claim = agent::think_alone(&mut self.mind, body, &env, known, tallies, paths);
        let input = match giant {
            Some((reach, openings)) => self.rampage(helm, reach, style, openings),
            None if self.wishes::<actions::DriveTruck>() => self.drive(env, body, hud, way_on, style),
            None => self.work_the_controls(helm, style, way_on, paths),
        };
        (input, claim)
    }
}
