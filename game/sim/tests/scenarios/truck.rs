use glam::vec3;
use rookery_modes::scenario::*;

/// A truck at the origin of flat ground, facing -Z.
fn yard(level: &str, edits: &str) -> Fight {
    let level = format!(
        "version: 1
bounds: {{min: [-900, -60, -900], max: [900, 60, 900]}}
voxel: 16
starts: {{only: {{at: [0, 1.6, 0]}}}}
spawn_zones: {{only: {{at: [0, 10, -30]}}}}
player: {{body: truck, radius: 1}}
{level}"
    );
    Fight::on(stack(&level, edits))
}

const FLAT: &str = "geometry: {floor: {at: [0, -1, 0], size: [1800, 2, 1800]}}";

fn height(fight: &Fight) -> f32 {
    fight.body(PLAYER).position.y
}

#[test]
fn dropped_on_its_wheels_it_settles_without_a_bounce() {
    let mut fight = yard(FLAT, "level.starts.only.at=[0, 2, 0]");
    let heights = Vec::from_iter((0..180).map(|_| height(fight.step())));
    let rest = heights[179];
    let lowest = (0..180).min_by(|a, b| heights[*a].total_cmp(&heights[*b])).unwrap();
    assert!(heights[lowest..].iter().all(|height| *height < rest + 0.005), "{heights:?}");
    assert!(heights[90..].iter().all(|height| (height - rest).abs() < 0.001));
    let plots = fight.world.inspect(PLAYER).unwrap().plots;
    let load: f32 =
        plots.iter().filter(|plot| plot.group == "load").map(|plot| plot.values.last().unwrap()).sum();
    assert!(plots.len() == 12 && (load - 3.0 * 16.0).abs() < 0.1, "the wheels carry {load} kN");
}

#[test]
fn it_tops_out_where_its_curve_meets_the_drag() {
    let top =
        |edits: &str| yard(FLAT, edits).press(thrust(0.0, 0.0, 1.0)).run(25.0).body(PLAYER).velocity.length();
    for end in [12.0, 30.0] {
        let speed = top(&format!("player.truck.drag=0; player.truck.drive=[[0, 1], [{end}, 0]]"));
        assert!((speed - end).abs() < 0.1, "{speed}");
    }
    // 32 kN × (1 - v / 20) = 3 t × 0.5 × v
    let speed = top("player.truck.drag=0.5; player.truck.drive=[[0, 1], [20, 0]]");
    assert!((speed - 32.0 / 3.1).abs() < 0.1, "{speed}");
}

#[test]
fn it_drifts_more_on_loose_ground_and_under_the_handbrake() {
    let drift = |grip: f32, dash: bool| {
        let mut fight = yard(&format!("terrain: {{cell: 60, surfaces: {{only: {{grip: {grip}}}}}}}"), "");
        fight.press(thrust(0.0, 0.0, 1.0)).run(8.0).press(Input { dash, ..thrust(1.0, 0.0, 1.0) });
        let angles = (0..90).map(|_| {
            let body = fight.step().body(PLAYER);
            rookery_sim::math::degrees_between(body.facing, body.velocity)
        });
        angles.fold(0.0, f32::max)
    };
    let [firm, loose, pulled] = [drift(1.1, false), drift(0.45, false), drift(1.1, true)];
    assert!(loose > firm * 1.3 && pulled > firm * 1.5, "{firm}°, {loose}°, {pulled}°");
}

#[test]
fn braked_on_a_slope_it_neither_creeps_nor_trembles_whichever_way_it_faces() {
    for yaw in [0, 60, 90, 180] {
        let slope = "geometry: {slope: {at: [0, -1, 0], size: [200, 2, 200], turn: [15, 0, 0]}}";
        let mut fight = yard(slope, &format!("level.starts.only.yaw={yaw}"));
        let start = fight.run(4.0).body(PLAYER).position;
        for _ in 0..ticks(10.0) {
            let body = fight.step().body(PLAYER);
            assert!(
                body.position.distance(start) < 0.01 && body.velocity.length() < 0.002,
                "yaw {yaw}: {}",
                body.velocity
            );
        }
    }
}

#[test]
fn its_wheels_cross_a_gap_narrower_than_they_are_and_feel_no_trigger() {
    let slabs =
        "geometry: {near: {at: [0, -1, 0], size: [40, 2, 20]}, far: {at: [0, -1, -60.9], size: [40, 2, 100]}}
encounter: {triggers: {plate: {at: [0, 0, -25], size: [40, 1, 6]}}}";
    for throttle in [0.35, 1.0] {
        let mut fight = yard(slabs, "");
        let rest = height(fight.run(2.0));
        fight.press(thrust(0.0, 0.0, throttle)).until(20.0, |it| {
            let is_at_the_gap = (-20.0..-7.0).contains(&it.body(PLAYER).position.z);
            assert!(
                (height(it) - rest).abs() < if is_at_the_gap { 0.2 } else { 0.03 },
                "{}",
                it.body(PLAYER).position
            );
            it.body(PLAYER).position.z < -40.0
        });
    }
}

#[test]
fn no_speed_takes_it_through_a_wall() {
    let wall = "level.geometry.wall={at: [0, 10, -300], size: [200, 20, 0.1]}";
    let mut fight = yard(FLAT, &format!("{wall}; player.truck.drive=1; player.truck.drag=0"));
    assert!(fight.press(thrust(0.0, 0.0, 1.0)).run(15.0).body(PLAYER).position.z > -300.0);
}

#[test]
fn enemies_hunt_it_and_their_hits_shove_it_and_do_no_harm() {
    let mut fight = yard(FLAT, "encounter.spawns=[{kind: sniper, at: [30, 8, 0]}]");
    let start = fight.run(0.5).body(PLAYER).position * vec3(1.0, 0.0, 1.0);
    fight.until(20.0, |it| it.metric("hits.sniper") == 2.0);
    let truck = fight.run(1.0).body(PLAYER);
    assert!(truck.position.with_y(0.0).distance(start) > 0.3 && truck.health == truck.max_health);
}

#[test]
fn driven_into_the_bounds_where_the_ground_ends_it_backs_out_again() {
    let mut fight = yard(FLAT, "level.starts.only.at=[0, 1.6, -890]");
    assert!(fight.press(thrust(0.0, 0.0, 1.0)).run(6.0).body(PLAYER).facing.y.abs() < 0.1);
    assert!(fight.press(thrust(0.0, 0.0, -1.0)).run(4.0).body(PLAYER).position.z > -890.0);
}
