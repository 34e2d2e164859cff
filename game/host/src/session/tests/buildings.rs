//! Blocking out a building in a running fight.

use super::*;

const LOT: &str = "version: 1
bounds: {min: [-20, -1, -20], max: [20, 12, 20]}
geometry: {ground: {at: [0, -0.5, 0], size: [40, 1, 40]}}
starts: {only: {at: [0, 0.9, 0]}}
spawn_zones: {only: {at: [0, 1, -15], radius: 1}}
player: {body: runner, invulnerable: true}
trees: {come: {type: chase, within: 1.5}}
enemies: {man: {frame: person, tree: come, radius: 0.3, height: 1.8, reach: {vault: 0}, perception: {hearing: {range: 300, through_walls: 1}, memory: {forget: 300}}}}
";

impl Lab {
    fn gap(&mut self) -> f32 {
        let at = |id| self.session.world().position_of(rookery_sim::Id(id)).unwrap();
        at(0).distance(at(1))
    }
}

#[test]
fn a_placed_room_keeps_a_walker_out_until_its_placed_door_is_unlocked() {
    let mut lab = Lab::on(LOT);
    lab.run("place room at 0,0,0; place window at 4,0,0; place door at 1,0,-3; spawn man; door door_1 lock");
    lab.run("noise at 0,1,0; step 600");
    assert!(lab.gap() > 4.0, "{}", lab.gap());
    lab.run("door door_1 unlock; step 600");
    assert!(lab.gap() < 1.6, "{}", lab.gap());
    assert!(lab.refusal("door dor_1 open").contains("door_1"));
}

#[test]
fn a_live_fight_goes_on_until_a_new_size_of_walker_has_its_navmesh() {
    let mut lab = Lab::on(&LOT.replace("radius: 0.3", "radius: 0.37"));
    lab.session.go_live();
    let begun = lab.session.begin_command("spawn man".parse().unwrap(), "".as_ref());
    let Ok(super::super::Begun::Job(job)) = begun else { panic!("a spawn is a job") };
    lab.session.tick();
    let finish = (job.work)();
    assert_eq!(lab.kinds(), "");
    finish(&mut lab.session).unwrap();
    let world = lab.session.world();
    assert!(world.space.has_navmesh(world.state.bodies.values().last().unwrap().traveller()));
    assert_eq!(lab.kinds(), "man1");
    assert_eq!(lab.run("step 30; status")["hash"], lab.run("seek 0; step 31; status")["hash"]);
}

#[test]
fn an_edit_that_a_replay_passes_during_a_job_is_kept() {
    let mut lab = Lab::on(LOT);
    lab.run("step 5; set player.health 77; step 5; seek 4");
    let begun = lab.session.begin_command("set player.radius 0.9".parse().unwrap(), "".as_ref()).unwrap();
    (0..3).for_each(|_| lab.session.tick());
    begun.complete(&mut lab.session).unwrap();
    assert_eq!(lab.run("get player.health"), 77);
    assert_eq!(lab.run("get player.radius"), 0.9);
}

#[test]
fn a_question_in_a_live_fight_is_answered_for_the_tick_on_which_it_was_put() {
    let mut lab = Lab::on(LOT);
    let paused = lab.run("spawn man; step 50; why");
    lab.session.go_live();
    lab.run("resume");
    let begun = lab.session.begin_command("why".parse().unwrap(), "".as_ref()).unwrap();
    (0..30).for_each(|_| lab.session.tick());
    assert_eq!(begun.complete(&mut lab.session).unwrap().value, paused);
}
