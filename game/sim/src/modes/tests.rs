//! A whole mode, as docs/extending.md shows it: the player wins by staying above 40 m for two seconds.

use crate::metrics::{Metric, Reading, Readings, Side};
use crate::rules::Env;
use crate::scenarios::{Fight, stack, thrust};
use crate::world::{Mode, Modes, State};
use crate::{Outcome, World, seconds};

struct SummitMode;

#[derive(Clone, Default)]
struct Summit {
    ticks_above: u64,
}

impl Mode for SummitMode {
    fn retune(&self, state: &mut State, env: Env) {
        let summit = state.modes.take::<Summit>().unwrap_or_default();
        if env.rules.tuning.points.contains_key("summit") {
            state.modes.put(summit);
        }
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Summit>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let height = env.rules.tuning.points["summit"].at.y;
        let is_above = state.player_bodies().any(|body| body.position.y > height);
        if let Some(summit) = state.modes.get_mut::<Summit>() {
            summit.ticks_above += u64::from(is_above);
        }
    }

    fn verdict(&self, state: &State, _: Env) -> Option<(Outcome, &'static str)> {
        let summit = state.modes.get::<Summit>()?;
        (seconds(summit.ticks_above) >= 2.0).then_some((Outcome::Won, "the summit is held"))
    }

    fn metrics(&self) -> &'static [Metric] {
        const METRICS: &[Metric] = &[Metric::amount("summit.held_s", Side::Player)];
        METRICS
    }

    fn measure(&self, state: &State, _: Env, readings: &mut Readings) {
        if let Some(summit) = state.modes.get::<Summit>() {
            readings.insert("summit.held_s".into(), Reading::Total(seconds(summit.ticks_above).into()));
        }
    }
}

#[test]
fn a_mode_that_the_core_has_never_heard_of_is_played_measured_rewound_and_switched_off() {
    let mut fight = Fight::on(stack("range", "points.summit={at: [0, 40, 0]}"));
    fight.world =
        World::with_modes(&[&SummitMode], fight.stack.level().clone(), fight.stack.tuning().clone(), 1);
    fight.press(thrust(0.0, 1.0, 0.0)).until(5.0, |fight| fight.metric("summit.held_s") >= 1.0);
    let snapshot = fight.world.clone();
    assert_eq!(fight.finish(5.0), Outcome::Won);
    assert_eq!(fight.world.frame().objectives, ["the summit is held"]);
    let end = fight.world.hash();

    fight.world = snapshot.clone();
    assert_eq!(fight.metric("summit.held_s"), 1.0);
    fight.finish(5.0);
    assert_eq!(fight.world.hash(), end);

    fight.world = snapshot;
    fight.edit("points.summit=null");
    assert_eq!(fight.run(5.0).world.outcome(), Outcome::Running);
    assert!(!fight.world.metrics().contains_key("summit.held_s"));
}
