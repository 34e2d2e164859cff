//! A whole mode, as docs/extending.md shows it: stay above the summit for long enough, and win.

use glam::Vec3;
use rookery_ai::eqs::tuning::Context;
use rookery_ai::eqs::{Inputs, QueryGenerator, QueryTest};
use rookery_ai::tree::Status;
use rookery_content::declare::*;
use rookery_content::tuning::{About, Checker, Section};
use rookery_sim::agent::facts::fact;
use rookery_sim::agent::{Action, Behaviour, Names};
use rookery_sim::interact::{Gauge, Guide};
use rookery_sim::metrics::Side;
use rookery_sim::rules::Env;
use rookery_sim::world::{MetricTable, Mode, Modes, Registry, State};
use rookery_sim::{Id, Outcome, seconds};

pub struct SummitMode;

#[derive(Clone, Default)]
struct Climb {
    ticks_above: u64,
}

records! {
    /// A level with a height is a climb.
    pub struct Summit {
        /// What the player must stay above.
        height: Option<f32> = number(40.0, 0.0..=1000.0, "m").optional(),
        /// For how long.
        hold: f32 = number(2.0, 0.0..=60.0, "s"),
    }

    /// Flies straight up, and succeeds there.
    pub struct Rise {
        /// The height to reach.
        to: f32 = number(10.0, 0.0..=1000.0, "m"),
    }

    /// Measures how far a point is east of a context.
    pub struct East {
        /// The context.
        from: Context = text("self"),
    }

    /// Four points about a context.
    pub struct Compass {
        /// The context.
        around: Context = text("self"),
        /// How far out they lie.
        radius: f32 = number(10.0, 1.0..=100.0, "m"),
    }
}

impl Mode for SummitMode {
    fn name(&self) -> &'static str {
        "summit"
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<Summit>(About::plain(self.name(), "Holding the heights."));
        registry.action::<Rise>();
        registry.fact(fact("altitude", "m", "Its own height.", |_, body, _| body.position.y));
        registry.query_test::<East>();
        registry.generator::<Compass>();
        let held = |climb: &Climb, _: &_| seconds(climb.ticks_above);
        registry.metrics(MetricTable::of_the_mode().level(
            "summit.held_s",
            Side::Player,
            "Time above it",
            held,
        ));
    }

    fn retune(&self, state: &mut State, env: Env) {
        let climb = state.modes.take::<Climb>().unwrap_or_default();
        if tuning(env).height.is_some() {
            state.modes.put(climb);
        }
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Climb>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let is_above = state.player_bodies().any(|body| Some(body.position.y) > tuning(env).height);
        if let Some(climb) = state.modes.get_mut::<Climb>() {
            climb.ticks_above += u64::from(is_above);
        }
    }

    fn verdict(&self, state: &State, env: Env) -> Option<(Outcome, &'static str)> {
        (share_held(state, env) >= 1.0).then_some((Outcome::Won, "the summit is held"))
    }

    fn guide(&self, state: &State, env: Env, _: Id, guide: &mut Guide) {
        let share = share_held(state, env);
        guide.gauges.push(Gauge {
            label: "held".into(),
            share,
            text: String::new(),
            colour: Colour([0xff; 3]),
        });
    }
}

fn tuning(env: Env<'_>) -> &Summit {
    env.rules.tuning.section()
}

fn share_held(state: &State, env: Env) -> f32 {
    state.modes.get::<Climb>().map_or(0.0, |climb| seconds(climb.ticks_above) / tuning(env).hold)
}

impl Section for Summit {
    fn check(&self, checker: &mut Checker) {
        if self.hold == 0.0 {
            checker.refuse("summit.hold", "it would be won at once".into(), "give it some time");
        }
    }
}

impl Action for Rise {
    const WORD: &'static str = "rise";

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            let here = agent.body.position;
            if here.y >= self.to {
                return Status::Success;
            }
            if step.is_fresh {
                agent.seek(here.with_y(self.to + 5.0));
            }
            agent.travel(1.0).unwrap_or_else(|| step.fail_for(1.0))
        })
    }
}

impl QueryTest for East {
    const WORD: &'static str = "east";
    const SPAN: Span = Span { min: -100.0, max: 100.0, unit: "m", whole: false };

    fn measure(&self, point: Vec3, inputs: &Inputs) -> f32 {
        point.x - inputs.places[0].position.x
    }
}

impl QueryGenerator for Compass {
    const WORD: &'static str = "compass";

    fn generate(&self, inputs: &Inputs) -> Vec<Vec3> {
        let ways = [Vec3::NEG_Z, Vec3::X, Vec3::Z, Vec3::NEG_X];
        inputs.places.iter().flat_map(|place| ways.map(|way| place.position + way * self.radius)).collect()
    }
}
