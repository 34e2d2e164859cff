use super::*;

#[test]
fn a_placed_road_takes_a_dead_ends_place_and_turns_to_join() {
    let mut game = Lab::new("city --set city.population.citizen=0");
    assert!(!game.run("lint").to_string().contains("loose_end"));
    game.run("place tee at 34,3,-190");
    assert_eq!(game.run("get level.roads.tee_1.at").to_string().replace(".0", ""), "[32,0,-192]");
    assert_eq!(game.run("lint").to_string().matches("\"loose_end\"").count(), 2);
    game.run("place dead_end at 52,0,-195; place dead_end at 12,0,-190");
    assert!(!game.run("lint").to_string().contains("loose_end"));
}

#[test]
fn every_agent_of_a_city_can_be_spawned_despawned_and_asked_why() {
    let mut game = Lab::new("city --set city.population.citizen=3 --set city.population.car=3");
    game.run("despawn invader; despawn car; despawn facility; spawn invader at 0,0,190; spawn car=2,facility; step 120");
    let count = |agents: &Value, kind: &str| {
        agents.as_array().unwrap().iter().filter(|it| it["kind"] == kind).count()
    };
    let agents = game.run("agents");
    assert_eq!(["invader", "car", "facility"].map(|kind| count(&agents, kind)), [1, 2, 1]);
    for agent in agents.as_array().unwrap() {
        assert!(
            !game.run(&format!("why {}", agent["id"]))["state"].as_array().unwrap().is_empty(),
            "{agent}"
        );
    }
    assert!(game.run("why car")["doing"].to_string().contains("junction"));
    assert!(game.refusal("spawn invader").contains("only one"));
}
