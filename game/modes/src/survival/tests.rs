use crate::scenario::*;
use rookery_sim::interact::{Guide, Way};

/// Ore at the start, a furnace 40 m to the right, a workshop 40 m to the left, and coal behind the wall.
const CAMP: &str = "survival={
    materials: {ore: {}, coal: {burns: 3}, alloy: {}},
    drops: {saw: {ore: 2}},
    recipes: {ore: {takes: {ore: 2}, gives: {alloy: 1}, seconds: 2}},
    repair: {cost: {alloy: 1}},
    deposits: {near: {at: [0, -3, 5], yields: ore, amount: 6}, hidden: {at: [0, -3, -50], yields: coal}},
    stations: {furnace: {does: furnace, at: [40, -3, 0]}, shop: {does: workshop, at: [-40, -3, 0]}}}";
const FURNACE: Vec3 = Vec3::new(40.0, 0.0, 0.0);
const WORKSHOP: Vec3 = Vec3::new(-40.0, 0.0, 0.0);

fn camp(spawns: &str, edits: &str) -> Fight {
    Fight::new(WALL, spawns, &format!("{CAMP}; {edits}"))
}

impl Fight {
    fn guide(&self) -> Guide {
        self.world.frame().huds[0].guide.clone()
    }

    fn carries(&self) -> Vec<u32> {
        self.guide().cargo.iter().map(|cargo| cargo.count).collect()
    }

    fn way_of(&self, label: &str) -> (Way, Option<String>) {
        let mut offers = Way::ALL.into_iter().zip(self.guide().menu.unwrap().offers);
        offers
            .find_map(|(way, offer)| Some((way, offer.filter(|it| it.label == label)?.refusal)))
            .expect(label)
    }

    /// Held for a while, as a finger holds it.
    fn choose(&mut self, label: &str) -> &mut Self {
        let choose = Some(self.step().way_of(label).0);
        self.press(Input { choose, ..Input::default() }).run(0.1).press(Input::default()).step()
    }
}

#[test]
fn drilling_takes_time_and_gives_all_and_cracking_gives_half_at_once() {
    let mut fight = camp("", "");
    assert_eq!(fight.choose("Drill").run(2.0).carries()[0], 2);
    assert_eq!(fight.run(5.0).carries()[0], 6);
    assert_eq!(fight.guide().menu, None);
    assert_eq!(camp("", "").choose("Crack").run(2.0).carries()[0], 3);

    let mut leaver = camp("", "");
    leaver.choose("Drill").teleport_player(Vec3::Y * 20.0).step().teleport_player(Vec3::ZERO);
    assert_eq!(leaver.run(5.0).carries()[0], 0);
}

#[test]
fn a_furnace_needs_fuel_and_time_and_works_while_the_ship_is_away() {
    let mut fight = camp("", "survival.start.hold={ore: 7, coal: 1}");
    assert_eq!(fight.teleport_player(FURNACE).step().way_of("Add fuel").1.unwrap(), "nothing to smelt");
    assert_eq!(fight.choose("Smelt ore").run(5.0).metric("survival.smelted"), 0.0);
    fight.choose("Add fuel").teleport_player(WORKSHOP).run(10.0).teleport_player(FURNACE);
    assert_eq!(fight.choose("Collect").carries(), [1, 0, 1], "three seconds of fuel finish one batch");
    assert_eq!(fight.guide().menu.unwrap().status, "2 waiting, and no fuel");
    assert_eq!(fight.way_of("Smelt ore").1.unwrap(), "needs 2 ore");
}

#[test]
fn a_part_is_paid_for_once_and_changes_the_ship() {
    let mut fight = camp("", "survival.start={hold: {alloy: 12}, health: 0.2}");
    fight.teleport_player(WORKSHOP).choose("Repair");
    assert_eq!(fight.body(PLAYER).health, 175.0);
    fight.choose("Guns").choose("Hammer").choose("Guns").choose("Standard").choose("Guns").choose("Hammer");
    assert_eq!((fight.carries()[2], fight.world.frame().huds[0].weapon.count), (4, 5));
    assert_eq!(fight.choose("Wings").way_of("Bulwark").1.unwrap(), "needs 5 alloy");
    assert_eq!(fight.choose("Bulwark").carries()[2], 4);
    fight.choose("Swift").press(thrust(0.0, 0.0, 1.0)).run(2.0);
    assert!((fight.body(PLAYER).velocity.length() - 20.0 * 1.2 * 0.95).abs() < 0.01);
}

#[test]
fn swapping_parts_does_not_mend_armour() {
    let mut fight = camp("", "survival.start={owned: [bulwark], fitted: {wings: bulwark}, armour: 0.25}");
    fight.teleport_player(WORKSHOP).choose("Wings").choose("Kestrel").choose("Wings").choose("Bulwark");
    assert_eq!(fight.body(PLAYER).armour, 30.0);
}

#[test]
fn an_enemy_leaves_pieces_that_wait_until_the_ship_is_near() {
    let mut fight =
        camp("{kind: saw, at: [0, 0, 50]}", "enemies.saw.flight.max_speed=0; survival.deposits=null");
    fight.shoot_at_enemy().finish(5.0);
    assert_eq!(fight.press(Input::default()).run(5.0).carries()[0], 0);
    assert_eq!(fight.teleport_player(Vec3::Z * 35.0).run(2.0).carries()[0], 2);
}

#[test]
fn the_scanner_finds_what_a_wall_hides_when_it_gets_there_and_enemies_hear_it() {
    let mut fight = camp("{kind: turret, at: [0, -38, -30]}", "enemies.turret.perception.sight.range=0");
    let is_known = |fight: &Fight| fight.world.frame().props[3].is_known;
    assert!(!is_known(fight.run(1.0)) && fight.enemy().senses.beliefs.is_empty());
    let waited = fight.press(Input { scan: true, ..Input::default() }).until(2.0, is_known);
    assert!((0.55..0.75).contains(&waited), "{waited}");
    assert_eq!(fight.enemy().senses.beliefs[0].sense, rookery_ai::perception::Sense::Hearing);
    assert_eq!(fight.run(6.5).world.frame().huds[0].pulse, None, "held down, it still waits to recharge");
}

#[test]
fn a_saved_game_goes_on_from_the_wave_that_was_not_beaten() {
    let mut fight = Fight::on(stack("outpost", "")).flown_by("ace");
    fight.until(400.0, |fight| fight.metric("waves") == 3.0);
    let saved = fight.saved::<super::Progress>();
    assert!(saved.waves == 2 && !saved.owned.is_empty(), "{saved:?}");
    let stack = fight.stack.with_edit("survival.start", serde_json::json!(saved)).unwrap();
    let mut resumed = Fight::on(stack);
    assert_eq!(resumed.saved::<super::Progress>(), saved);
    assert!(resumed.body(PLAYER).position.distance(fight.body(PLAYER).position) < 0.05);
    assert_eq!(resumed.body(PLAYER).max_armour, fight.body(PLAYER).max_armour);
    assert_eq!(resumed.step().metric("waves"), 2.0);
    resumed.flown_by("ace").until(120.0, |fight| fight.metric("waves") == 3.0);
}

#[test]
fn ace_harvests_smelts_refits_and_wins_the_outpost() {
    let mut fight = Fight::on(stack("outpost", "")).flown_by("ace");
    assert_eq!(fight.finish(900.0), Outcome::Won);
    assert!(fight.metric("survival.smelted") >= 10.0 && fight.metric("survival.parts") >= 3.0);
}

#[test]
fn a_save_keeps_the_loose_pieces() {
    let mut fight = Fight::on(stack("outpost", "")).flown_by("ace");
    fight.until(400.0, |fight| !fight.saved::<super::Progress>().pieces.is_empty());
    let saved = fight.saved::<super::Progress>();
    let resumed = Fight::on(fight.stack.with_edit("survival.start", serde_json::json!(saved)).unwrap());
    let pieces = |fight: &Fight| {
        fight.world.frame().props.iter().filter(|it| it.icon == rookery_sim::interact::Icon::Piece).count()
    };
    assert_eq!([pieces(&resumed), pieces(&fight)], [saved.pieces.len(); 2]);
}

#[test]
fn deposits_and_furnaces_stop_a_ship() {
    let mut fight = Fight::new("outpost", "", "");
    let props = fight.world.frame().props;
    for icon in [rookery_sim::interact::Icon::Deposit, rookery_sim::interact::Icon::Furnace] {
        let middle = props.iter().find(|prop| prop.icon == icon).unwrap().position + Vec3::Y * 3.0;
        fight.world.apply(&WorldCommand::Move { id: PLAYER, to: middle + Vec3::Z * 7.0, yaw: Some(0.0) });
        let gap = fight.press(thrust(0.0, 0.0, 1.0)).run(1.5).body(PLAYER).position - middle;
        assert!((2.0..6.0).contains(&gap.z), "{icon:?}: {gap}");
    }
}
