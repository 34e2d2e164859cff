use crate::scenario::*;
use glam::{Quat, vec3};
use rookery_sim::interact::{CoreView, Way};
use rookery_sim::player::Rig;
use rookery_sim::world::Severity;

const SHORT: &str = "
version: 1
bounds: {min: [-200, -40, -200], max: [200, 40, 200]}
voxel: 8
terrain:
  layers: {gap: {type: canyon, at: [80, 0, 0], length: 500, radius: 14, height: 20}}
map:
  nodes: {first: {at: [-120, 0, 0]}, second: {at: [0, 0, 0]}, near: {at: [50, 0, 0]}, far: {at: [110, 0, 0]}, last: {at: [160, 0, 0]}}
  links:
    out: {from: first, to: second}
    up: {from: second, to: near}
    span: {from: near, to: far, bridge: true}
    in: {from: far, to: last}
starts: {only: {at: [-120, 5, 0]}}
spawn_zones: {only: {at: [0, 20, 90]}}
player: {body: truck, radius: 1}
haul: {stations: [first, second, last], broken: [span], core: {endurance: 20}, supplies: {one: {at: [-60, 0, 6]}}}
";

impl Fight {
    fn pick(&mut self, way: Way) -> &mut Self {
        self.press(Input { choose: Some(way), ..Input::default() }).step().press(Input::default()).step()
    }

    fn park_at(&mut self, x: f32) -> &mut Self {
        self.world.apply(&WorldCommand::Move { id: PLAYER, to: vec3(x, 1.2, 0.0), yaw: Some(-90.0) });
        self.step()
    }

    fn core(&self) -> CoreView {
        self.world.frame().huds[0].guide.core.unwrap()
    }

    fn refusal(&self, way: Way) -> Option<String> {
        self.world.frame().huds[0].guide.menu.clone().unwrap().offers[way as usize].clone().unwrap().refusal
    }
}

fn short(edits: &str) -> Fight {
    Fight::on(stack(SHORT, edits))
}

#[test]
fn the_core_heats_only_outside_a_station_wherever_it_is() {
    let mut fight = short("");
    assert_eq!(fight.run(5.0).core().heat, 0.0);
    assert!((fight.pick(Way::Up).run(5.0).core().heat - 0.25).abs() < 0.01);
    let core = fight.park_at(-90.0).run(2.0).pick(Way::Down).park_at(-20.0).run(3.0).core();
    assert!(!core.is_carried && (core.heat - 0.5).abs() < 0.02 && core.position.x < -90.0);
}

#[test]
fn docked_just_before_the_halo_closes_it_all_runs_backwards() {
    let mut fight = short("");
    fight.pick(Way::Up).park_at(0.0).until(21.0, |it| it.core().heat > 0.998);
    let before = fight.core();
    let after = fight.pick(Way::Up).run(0.5).core();
    assert!(
        after.is_docked
            && after.phase < before.phase
            && after.halo > before.halo
            && after.distortion < before.distortion
    );
    assert_eq!(
        (fight.run(6.0).core().heat, fight.metric("haul.implosions"), fight.metric("haul.station")),
        (0.0, 0.0, 1.0)
    );
}

#[test]
fn just_after_there_is_no_return_and_the_truck_is_back_at_the_last_station_with_its_repairs() {
    let mut fight = short("");
    fight.park_at(-60.0).pick(Way::Left).park_at(48.0).pick(Way::Right).park_at(-115.0);
    fight.pick(Way::Up).park_at(0.0).until(21.0, |it| it.core().implosion.is_some());
    assert_eq!(fight.refusal(Way::Up).unwrap(), "too late");
    assert!(fight.pick(Way::Up).core().is_carried);
    let core = fight.run(5.0).core();
    assert!(core.is_docked && core.heat == 0.0 && fight.body(PLAYER).position.x < -110.0);
    assert_eq!(
        ["haul.implosions", "haul.station", "haul.repairs"].map(|it| fight.metric(it)),
        [1.0, 0.0, 1.0]
    );
    assert_eq!(fight.world.frame().blocks.len(), 1);
}

#[test]
fn cargo_shifts_on_the_bed_in_a_bend_and_falls_off_a_truck_that_rolls_and_a_tow_brings_it_back() {
    let on_the_bed = |fight: &Fight| {
        let Rig::Truck(truck) = &fight.world.state.pawns.get(PLAYER).unwrap().rig else { panic!() };
        truck.rotation.inverse() * (fight.all("cargo").last().unwrap().position - fight.body(PLAYER).position)
    };
    let mut fight = short("");
    let loaded = on_the_bed(fight.park_at(-64.0).run(1.0).pick(Way::Left).run(1.0));
    fight.press(thrust(0.0, 0.0, 1.0)).run(2.5).press(thrust(1.0, 0.0, 1.0)).run(1.5);
    let shifted = on_the_bed(&fight) - loaded;
    assert!(shifted.x < -0.15 && shifted.length() < 1.0 && fight.metric("haul.spills") == 0.0, "{shifted}");

    fight.press(Input::default()).park_at(-90.0).run(1.0);
    for tick in 0..50 {
        let Rig::Truck(truck) = &mut fight.world.state.pawns.get_mut(PLAYER).unwrap().rig else { panic!() };
        truck.rotation = Quat::from_rotation_z(tick as f32 * 0.05);
        fight.step();
    }
    let frame = fight.run(3.0).world.frame();
    assert!(fight.metric("haul.spills") == 1.0 && frame.huds[0].guide.cargo.is_empty());
    assert!(frame.props[3].position.distance(vec3(-90.0, 0.0, 0.0)) < 12.0);
    fight.park_at(-30.0).run(3.0).pick(Way::Right).run(1.0);
    assert!(fight.world.frame().props[3].position.distance(vec3(-60.0, 0.0, 6.0)) < 0.5);
}

#[test]
fn a_station_stops_the_truck_and_a_crate_is_shoved_along() {
    let drive_at = |fight: &mut Fight, at: Vec3| {
        fight.world.apply(&WorldCommand::Move { id: PLAYER, to: at + vec3(0.0, 1.4, 9.0), yaw: Some(0.0) });
        fight.press(thrust(0.0, 0.0, 0.6)).run(3.0).body(PLAYER).position - at
    };
    let mut fight = short("");
    let props = fight.step().world.frame().props;
    assert!(drive_at(&mut fight, props[1].position + props[1].toward).z > 3.0);
    drive_at(&mut fight, props[3].position);
    assert!(fight.world.frame().props[3].position.distance(props[3].position) > 2.0);
}

#[test]
fn it_carries_one_cargo_and_the_menu_says_why_not() {
    let mut fight = short("");
    assert_eq!(fight.park_at(48.0).refusal(Way::Right).unwrap(), "needs a crate");
    fight.park_at(-60.0).pick(Way::Left).park_at(-115.0);
    assert_eq!(fight.refusal(Way::Up).unwrap(), "one cargo at a time");
    assert!(fight.pick(Way::Up).core().is_docked);
}

#[test]
fn a_saved_journey_goes_on_from_its_station_over_the_bridge_that_it_mended() {
    let mut fight = short("");
    fight.park_at(-60.0).pick(Way::Left).park_at(48.0).pick(Way::Right);
    let saved = fight.park_at(-115.0).pick(Way::Up).park_at(0.0).pick(Way::Up).saved::<super::Journey>();
    let mut later = short(&format!("haul.start={}", serde_json::to_string(&saved).unwrap()));
    assert!(later.body(PLAYER).position.x.abs() < 8.0 && later.world.frame().props.len() == 3);
    later.pick(Way::Up).press(thrust(0.0, 0.0, 1.0)).until(15.0, |it| it.body(PLAYER).position.x > 115.0);
    assert!(later.body(PLAYER).position.y > 0.0);
}

#[test]
fn with_the_bridge_down_it_falls_in_and_can_be_righted_and_towed() {
    let mut fight = short("");
    fight.park_at(30.0).press(thrust(0.0, 0.0, 0.5)).until(15.0, |it| it.body(PLAYER).position.y < -8.0);
    fight.press(Input::default()).park_at(-90.0);
    let Rig::Truck(truck) = &mut fight.world.state.pawns.get_mut(PLAYER).unwrap().rig else { panic!() };
    truck.rotation = Quat::from_rotation_z(3.0);
    assert!(fight.run(0.2).world.frame().bodies[0].joints[0].w.abs() < 0.5);
    assert!(
        fight.pick(Way::Down).run(4.0).world.inspect(PLAYER).unwrap().plots[..4]
            .iter()
            .all(|it| it.values.last() > Some(&5.0))
    );
    assert!(fight.pick(Way::Right).body(PLAYER).position.x < -110.0);
}

#[test]
fn lint_gives_each_legs_margin_and_flags_one_that_cannot_be_done() {
    let legs =
        |edits: &str| Vec::from_iter(short(edits).world.lint().into_iter().filter(|it| it.lint == "leg"));
    let fine = legs("");
    assert!(fine.len() == 2 && fine.iter().all(|it| it.severity == Severity::Note), "{fine:?}");
    assert!(fine[1].cause.contains("with its bridges, no way through without"), "{fine:?}");
    assert!(legs("haul.core.endurance=7").iter().all(|it| it.severity == Severity::Error));
    assert!(legs("haul.supplies=null")[0].cause.contains("too few supplies"));
}

#[test]
fn ace_mends_the_bridges_that_it_needs_and_delivers_the_core() {
    let mut fight = Fight::on(stack("haul", "")).flown_by("ace");
    assert_eq!(fight.finish(1800.0), Outcome::Won);
    assert_eq!(
        ["repairs", "implosions", "deliveries"].map(|it| fight.metric(&format!("haul.{it}"))),
        [2.0, 0.0, 5.0]
    );
    assert!((1.0..20.0).contains(&fight.metric("haul.closest_call_s")));
}

#[test]
fn a_bot_drives_alike_wherever_a_crate_lies_until_it_has_seen_it() {
    let mut fights =
        ["[25, 0, 6]", "[160, 0, 6]"].map(|at| short(&format!("haul.supplies.one.at={at}")).flown_by("ace"));
    let mut alike_until = Vec3::ZERO;
    for _ in 0..ticks(90.0) {
        let [one, other] = fights.each_mut().map(|fight| fight.step().body(PLAYER).position);
        if one != other {
            break;
        }
        alike_until = one;
    }
    assert!(alike_until.x > 0.0, "{alike_until}");
    assert_eq!(fights[0].finish(200.0), Outcome::Won);
    assert_eq!(fights[1].run(200.0).metric("haul.deliveries"), 1.0);
}

#[test]
fn a_crate_that_was_set_down_is_there_after_a_save() {
    let saved = short("")
        .park_at(-60.0)
        .pick(Way::Left)
        .park_at(-30.0)
        .run(2.0)
        .pick(Way::Down)
        .saved::<super::Journey>();
    let later = short(&format!("haul.start={}", serde_json::to_string(&saved).unwrap())).world.frame();
    assert!((later.props[3].position.x + 34.0).abs() < 1.0);
}

#[test]
fn a_bot_that_hears_a_shot_from_below_has_no_navmesh_built_for_its_truck() {
    let mut fight = short("").flown_by("ace");
    let truck = fight.step().body(PLAYER).clone();
    let range = fight.world.rules.kind(fight.world.rules.pilot("ace").unwrap()).perception.hearing.range;
    fight.world.state.noises.push(rookery_ai::perception::Noise {
        source: FIRST_ENEMY,
        faction: rookery_sim::Faction { bit: truck.faction.foes, foes: truck.faction.bit },
        position: truck.position - glam::Vec3::Y * range * 0.95,
        loudness: 1.0,
    });
    assert!(!fight.step().world.space.has_navmesh(truck.traveller()));
}
