//! Walkers in each other's way.

use rookery_modes::scenario::*;

/// A wall right across, with one way through it of this width and depth.
fn passage(width: f32, depth: f32) -> String {
    let x = 15.0 + width / 2.0;
    let half =
        |name: &str, x: f32| format!("level.geometry.{name}={{at: [{x}, 2, 0], size: [30, 4, {depth}]}}");
    format!("{}; {}; level.starts.only.at=[-28, 0.9, 28]", half("east", x), half("west", -x))
}

/// The seconds until all have changed sides. None overlaps another or a wall on the way.
fn change_sides(southwards: u32, northwards: u32, edits: &str, seed: u64) -> f32 {
    let spawns = format!(
        "{{kind: to_b, count: {southwards}, at: [0, 1, -14]}}, {{kind: to_a, count: {northwards}, at: [0, 1, 14]}}"
    );
    let mut fight = Fight::new(LOT, &spawns, edits);
    fight.world = fight.world.restarted(seed);
    let is_through =
        |body: &&Body| if *body.kind == *"to_b" { body.position.z > 10.0 } else { body.position.z < -10.0 };
    let walkers =
        |fight: &Fight| Vec::from_iter([fight.all("to_a"), fight.all("to_b")].concat().into_iter().cloned());
    let mut ticks = 0;
    while !walkers(fight.step()).iter().all(|body| is_through(&body)) {
        ticks += 1;
        let all = walkers(&fight);
        assert!(
            ticks < 60 * 90,
            "seed {seed} of {edits}: {:.1?}",
            Vec::from_iter(all.iter().filter(|it| !is_through(it)).map(|it| (it.id, it.position)))
        );
        for (index, body) in all.iter().enumerate() {
            let is_on_a_link = fight.world.state.minds.get(body.id).unwrap().route.crossing.is_some();
            assert!(
                is_on_a_link || body.shaft < 0.59 || fight.world.geometry.has_room(body.hull(), 0.27),
                "#{} is in a wall at {}",
                body.id,
                body.position
            );
            let overlaps = |other: &Body| {
                other.position.with_y(0.0).distance(body.position.with_y(0.0)) < 0.599
                    && (other.position.y - body.position.y).abs() < 1.5
            };
            assert!(
                !all[index + 1..].iter().any(overlaps),
                "#{} overlaps at tick {ticks}, at {}",
                body.id,
                body.position
            );
        }
    }
    assert_eq!(fight.metric("stuck"), 0.0, "seed {seed} of {edits}");
    rookery_sim::seconds(ticks)
}

#[test]
fn two_pass_in_a_corridor_and_take_turns_in_one_that_is_too_narrow() {
    let times = [(1.5, 12.0), (0.9, 8.0)].map(|(width, depth)| change_sides(1, 1, &passage(width, depth), 1));
    assert!(times[0] < 8.5 && times[1] < 14.0, "{times:?}");
}

#[test]
fn a_queue_gets_through_a_door_and_so_do_two_that_meet_there() {
    for seed in 1..=4 {
        let times = [(1, 1), (12, 0), (3, 3), (10, 10)]
            .map(|(south, north)| change_sides(south, north, &passage(0.8, 0.2), seed));

        assert!(times[0] < 10.0 && times[1] < 18.0 && times[3] < 25.0, "{times:?}");
    }
}

#[test]
fn they_take_turns_at_a_window_too() {
    let sill = format!("{}; level.geometry.sill={{at: [0, 0.5, 0], size: [1.2, 1, 0.2]}}", passage(1.2, 0.2));
    for seed in 1..=3 {
        assert!(change_sides(3, 3, &sill, seed) < 40.0);
    }
}

#[test]
fn one_who_stands_idle_in_a_doorway_makes_room() {
    let mut fight =
        Fight::new(LOT, "{kind: dummy, at: [0, 1, 0]}, {kind: to_b, at: [0, 1, -6]}", &passage(0.8, 0.2));
    fight.until(8.0, |it| it.body(Id(2)).position.z > 10.0);
}
