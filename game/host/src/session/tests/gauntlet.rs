use super::*;

#[test]
fn hazards_can_be_placed_in_a_combat_level_and_asked_why() {
    let mut game = Lab::new("range --bot idle --set player.body=runner");
    game.run("step 120; place tower at 30,5,0; place wall_trap at -40,5,0; place lamp at 0,5,-30");
    game.run("place checkpoint at 0,5,-40; place event at 0,5,40; edit turn 0,90,0; step 5");
    assert!(game.run("why tower_1")["doing"].to_string().contains("outside its trigger"));
    game.run("move player to 20,2,0; step 240");
    assert!(game.run("why tower_1")["doing"].to_string().contains("8 pieces"));
    assert_eq!(game.run("metrics")["gauntlet.deaths.tower_1"], 1.0);
    assert!(game.refusal("why lamp1").contains("did you mean `lamp_1`"));
    assert!(game.refusal("set level.geometry.tower_1.turn [20, 0, 0]").contains("upright box"));
}

#[test]
fn a_rewind_into_a_window_is_in_slow_motion_again_and_plays_on_alike() {
    let mut game = Lab::new("gauntlet --bot ace");
    game.run("step 1300");
    let hash = game.hash();
    game.run("seek tick 1115");
    while game.session.world().pace() == 1.0 {
        assert!(game.run("step; status")["tick"].as_u64() < Some(1300));
    }
    let left = 1300 - game.session.world().tick();
    game.run(&format!("step {left}"));
    assert_eq!(game.hash(), hash);
}
