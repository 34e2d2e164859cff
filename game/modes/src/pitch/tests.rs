use super::{Ball, Flight, Match};
use crate::scenario::*;
use glam::vec3;

fn game(edits: &str) -> Fight {
    Fight::on(stack("pitch", edits)).flown_by("ace")
}

impl Fight {
    fn ball(&mut self) -> &mut Ball {
        &mut self.world.state.modes.get_mut::<Match>().unwrap().ball
    }

    fn handler(&self) -> Option<(Id, usize)> {
        self.world.state.modes.get::<Match>().unwrap().ball.handler.map(|it| (it.player, it.side))
    }

    /// Once play is under way, as if `side` had just lost it.
    fn loose_ball(&mut self, side: usize, position: Vec3, velocity: Vec3) -> &mut Self {
        self.until(30.0, |it| {
            it.handler().is_some_and(|it| it.1 == side) && it.world.frame().objectives.len() == 1
        });
        self.ball().flight = Flight { position, velocity };
        self.ball().pass = None;
        self.ball().hand_to(None);
        self
    }

    fn told(&self, words: &str) -> Vec<Id> {
        self.world
            .enemies()
            .filter(|id| self.world.doings(*id).iter().any(|fact| fact.contains(words)))
            .collect()
    }
}

#[test]
fn twenty_matches_look_like_football_and_neither_side_has_an_edge() {
    let mut fight = game("");
    let mut sums = [[0.0; 2]; 4];
    let mut leads = Vec::new();
    for seed in 1..=20 {
        fight.reseed(seed, "ace").finish(600.0);
        let both = |name: &str| ["home", "away"].map(|side| fight.metric(&format!("{name}.{side}")));
        for (sum, name) in sums.iter_mut().zip(["goals", "passes", "passes_completed", "possession"]) {
            *sum = [sum[0] + both(name)[0], sum[1] + both(name)[1]];
        }
        leads.push(both("goals")[0] - both("goals")[1]);
        assert!(fight.metric("ball.longest_unclaimed_s") < 10.0, "seed {seed}");
    }
    let [goals, passes, completed, possession] = sums;
    assert!((20.0..=160.0).contains(&(goals[0] + goals[1])) && goals.iter().all(|it| *it > 0.0), "{sums:?}");
    assert!((0..2).all(|side| (0.55..=0.9).contains(&(completed[side] / passes[side]))), "{sums:?}");
    // Within three standard errors of level.
    assert!(
        (goals[0] - goals[1]).abs() < 3.0 * leads.iter().map(|it| it * it).sum::<f64>().sqrt(),
        "{leads:?}"
    );
    assert!((possession[0] / 20.0 - 0.5).abs() < 0.04, "{sums:?}");
}

#[test]
fn the_prediction_is_where_the_ball_goes_through_bounces_and_a_slowing_ball_never_comes_back() {
    let fight = game("");
    let env = fight.world.env();
    for velocity in [vec3(3.0, 0.0, 0.0), vec3(9.0, 8.0, 2.0), vec3(4.0, -6.0, 0.0)] {
        let start = Flight { position: vec3(0.0, if velocity.y < 0.0 { 2.0 } else { 0.2 }, 0.0), velocity };
        let mut stepped = start;
        let mut farthest = 0.0;
        for tick in 1..=400 {
            stepped = stepped.after(env, rookery_sim::DT);
            let predicted = start.after(env, rookery_sim::seconds(tick)).position;
            assert!(
                predicted.distance(stepped.position) < 0.05 && predicted.y > 0.19,
                "{velocity} at tick {tick}"
            );
            assert!(predicted.x >= std::mem::replace(&mut farthest, predicted.x) - 1e-4);
        }
    }
    // u² / 2a
    let rolled = Flight { position: Vec3::Y * 0.2, velocity: Vec3::X * 3.0 }.after(env, 60.0);
    assert!((rolled.position.x - 1.25).abs() < 1e-4 && rolled.velocity == Vec3::ZERO);
}

#[test]
fn predicting_wins_more_loose_balls_than_chasing_where_the_ball_is() {
    let won_by_home = |edits: &str| {
        let mut fight = game(edits);
        let wins = (0..150).filter(|trial| {
            let way = Heading { yaw: *trial as f32 * 137.5, pitch: 0.0 }.forward();
            fight.reseed(*trial, "ace").run(4.0).loose_ball(
                *trial as usize % 2,
                way * -9.0 + Vec3::Y * 0.2,
                way * 11.0,
            );
            fight.until(10.0, |it| it.handler().is_some());
            fight.handler().unwrap().1 == 0
        });
        wins.count()
    };
    let [predicting, chasing] = ["pitch.away.prediction=0", "pitch.home.prediction=0"].map(won_by_home);
    assert!(
        predicting > 75 && chasing < 75 && predicting > chasing + 15,
        "{predicting} and {chasing} of 150"
    );
}

#[test]
fn the_lane_weight_raises_pass_completion() {
    let completion = |edits: &str| {
        let mut fight = game(edits);
        let matches = (1..=6).map(|seed| {
            fight.reseed(seed, "ace").finish(600.0);
            glam::dvec2(fight.metric("passes_completed.home"), fight.metric("passes.home"))
        });
        let sum: glam::DVec2 = matches.sum();
        sum.x / sum.y
    };
    let [with, without] =
        ["", "enemies.home.weights.pass.lane=0; enemies.home.weights.run.lane=0"].map(completion);
    assert!(with > without + 0.04, "{with} against {without}");
}

#[test]
fn the_ball_going_out_gives_the_right_restart_and_between_the_posts_a_goal() {
    let cases = [
        (0, vec3(5.0, 3.0, 17.9), Vec3::Z, "throw-in to away"),
        (0, vec3(26.9, 3.0, 12.0), Vec3::X, "goal kick to away"),
        (1, vec3(26.9, 3.0, 12.0), Vec3::X, "corner to home"),
        (1, vec3(26.9, 1.0, 2.2), Vec3::X, "kick-off to away"),
    ];
    for (last, position, way, restart) in cases {
        let mut fight = game("");
        assert_eq!(
            fight.loose_ball(last, position, way * 20.0).run(0.2).world.frame().objectives[1],
            restart
        );
        assert_eq!(fight.metric("goals.home"), f64::from(restart.starts_with("kick")));
        fight.until(10.0, |it| it.world.frame().objectives.len() == 1);
    }
}

#[test]
fn marks_are_one_each_a_pass_in_flight_is_not_lost_and_why_explains_all_three() {
    let mut fight = game("");
    fight.until(10.0, |it| !it.told("passed to").is_empty() || !it.told("lofted a pass").is_empty());
    assert_eq!((fight.handler(), fight.told("home, which has been offensive").len()), (None, 5));
    assert_eq!((fight.told("meet the pass").len(), fight.told("makes a run").len()), (1, 3));
    assert_eq!(fight.told("by query `").len(), 1);
    let facts = fight.world.enemies().flat_map(|id| fight.world.doings(id));
    let marked = std::collections::BTreeSet::from_iter(
        facts.filter_map(|fact| Some(fact.strip_prefix("marks #")?.split(':').next()?.to_owned())),
    );
    assert_eq!((fight.told("marks #").len(), marked.len()), (4, 4));
    fight.loose_ball(0, vec3(0.0, 6.0, 12.0), Vec3::ZERO).step();
    assert_eq!(
        [fight.told("has been loose"), fight.told("goes for the ball"), fight.told("marks #")]
            .map(|it| it.len()),
        [10, 2, 0]
    );
}

#[test]
fn the_human_passes_follows_the_ball_to_its_receiver_dribbles_and_shoots() {
    let mut fight = Fight::on(stack(
        "pitch",
        "enemies.away.flight.max_speed=0; pitch.away.control=0.1; pitch.away.tackle_reach=0.1",
    ));
    let taker = fight.step().world.player();
    fight.press(Input { dodge: true, ..thrust(-0.5, 0.0, 1.0) }).step().press(Input::default());
    fight.until(5.0, |it| it.metric("passes_completed.home") == 1.0);
    let receiver = fight.step().world.player();
    assert_eq!(fight.handler(), Some((receiver, 0)));
    assert!(receiver != taker && fight.body(receiver).position.z < 0.0, "{}", fight.body(receiver).position);
    fight
        .press(Input { dash: true, ..thrust(1.0, 0.0, -0.2) })
        .until(12.0, |it| it.body(receiver).position.x > 14.0);
    assert_eq!(fight.handler(), Some((receiver, 0)));
    fight
        .press(Input { fire: true, ..thrust(1.0, 0.0, 0.0) })
        .until(1.0, |it| it.metric("shots.home") == 1.0);
    assert_ne!(fight.press(Input { dodge: true, ..Input::default() }).step().world.player(), receiver);
}

#[test]
fn the_preset_plays_eleven_a_side() {
    let presets = vec![Source::find(FileKind::Preset, "eleven", Path::new("")).unwrap()];
    let mut fight =
        Fight::on(crate::load(Bundle { presets, ..stack("pitch", "").bundle().clone() }).unwrap())
            .flown_by("ace");
    fight.finish(600.0);
    assert_eq!(fight.world.enemies().count(), 22);
    assert!(
        fight.metric("shots.home") > 0.0
            && fight.metric("shots.away") > 0.0
            && fight.metric("ball.longest_unclaimed_s") < 10.0
    );
}

#[test]
fn a_shot_is_spent_at_its_own_sides_pass_speed() {
    let is_a_shot = |side: usize| {
        let mut fight = game("pitch.home.pass_speed=4; pitch.away.pass_speed=14");
        fight.loose_ball(side, vec3(0.0, 6.0, 0.0), Vec3::X * 9.0).ball().is_a_shot = true;
        fight.step().ball().is_a_shot
    };
    assert_eq!([0, 1].map(is_a_shot), [true, false]);
}
