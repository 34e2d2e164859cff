//! Tokens, roles, marks and contexts.

use rookery_modes::scenario::*;

/// Three of the kind `mate` stand in a row, in the squad `crew`, and run this tree.
fn crew(squad: &str, tree: &str) -> Fight {
    let spawns =
        "{kind: mate, at: [0, 1, -10]}, {kind: mate, at: [3, 1, -10]}, {kind: mate, at: [9, 1, -10]}";
    let kind =
        "{extends: dummy, tree: mate, squad: crew, health: 100, blackboard: {turns: 0}, marks: [found]}";
    let setup = format!("squads.crew={squad}; trees.mate={{type: wait}}; enemies.mate={kind}; {tree}");
    let mut fight = Fight::new(LOT, "", &format!("{setup}; encounter.spawns=[{spawns}]"));
    fight.run(0.3);
    fight
}

fn showing(fight: &Fight, word: &str) -> Vec<Id> {
    fight.world.enemies().filter(|id| fight.state(*id) == word).collect()
}

fn turns(fight: &Fight) -> Vec<f32> {
    fight.world.state.minds.values().iter().map(|mind| mind.board.values[0]).collect()
}

fn hurt(fight: &mut Fight, id: Id, health: f32) {
    fight.world.state.bodies.get_mut(id).unwrap().health = health;
}

const TAKING_TURNS: &str = "trees.mate={type: selector, children: {
    speak: {type: sequence, token: floor, shows: speaking, when: health > 0.5, children: {
        count: {type: wait, seconds: 1}, note: {type: set, key: turns, value: 1, add: true}}},
    idle: {type: wait}}}";

#[test]
fn a_token_is_held_by_no_more_than_its_count_and_goes_round_fairly() {
    for count in [1, 2] {
        let mut fight = crew(&format!("{{tokens: {{floor: {{count: {count}}}}}}}"), TAKING_TURNS);
        for _ in 0..ticks(12.5) {
            let squad = fight.step().world.state.squads.get(Id(0)).unwrap();
            assert!(squad.tokens[0].holders.len() <= count);
        }
        assert_eq!(turns(&fight), [4.0 * count as f32; 3]);
    }
}

#[test]
fn a_token_rests_between_holders() {
    let mut fight = crew("{tokens: {floor: {rest: 3}}}", TAKING_TURNS);
    assert_eq!(turns(fight.run(11.0)), [1.0; 3]);
}

#[test]
fn an_interrupted_or_dead_holder_gives_its_token_back() {
    for health in [40.0, 0.0] {
        let mut fight = crew("{tokens: {floor: {}}}", TAKING_TURNS);
        assert_eq!(showing(&fight, "speaking"), [Id(1)]);
        hurt(&mut fight, Id(1), health);
        assert_eq!(showing(fight.run(0.1), "speaking"), [Id(2)]);
    }
}

#[test]
fn a_role_goes_to_the_fittest_and_passes_on_when_its_holder_dies_or_is_unfit() {
    let tree = "trees.mate={type: selector, children: {lead: {type: wait, when: role.leader, shows: leading}, idle: {type: wait}}}";
    let mut fight = crew("{roles: {leader: {when: health > 0.5, prefer: -b.distance}}}", tree);
    assert_eq!(showing(&fight, "leading"), [Id(1)]);
    hurt(&mut fight, Id(1), 40.0);
    assert_eq!(showing(fight.run(0.3), "leading"), [Id(2)]);
    hurt(&mut fight, Id(1), 100.0);
    assert_eq!(showing(fight.run(0.3), "leading"), [Id(2)]);
    hurt(&mut fight, Id(2), 0.0);
    assert_eq!(showing(fight.run(0.3), "leading"), [Id(1)]);
}

#[test]
fn the_last_rifleman_of_a_squad_still_fights() {
    let mut fight = Fight::new(LOT, "{kind: rifleman, count: 3}", "");
    fight.run(5.0);
    hurt(&mut fight, Id(1), 0.0);
    hurt(&mut fight, Id(2), 0.0);
    let before = fight.run(1.0).metric("hits.rifleman");
    assert!(fight.run(15.0).metric("hits.rifleman") > before + 5.0);
}

#[test]
fn a_squad_shares_its_values_and_counts_its_dead() {
    let tree = "trees.mate={type: sequence, children: {
        sign: {type: set, key: squad.names, value: 1, add: true},
        mourn: {type: await, until: squad.lost > 0},
        copy: {type: set, key: turns, formula: squad.names * 10 + squad.size},
        rest: {type: wait, seconds: 300}}}";
    let mut fight = crew("{blackboard: {names: 0}}", tree);
    assert_eq!(turns(&fight), [0.0; 3]);
    hurt(&mut fight, Id(3), 0.0);
    assert_eq!(turns(fight.run(0.2)), [32.0; 2]);
}

#[test]
fn a_full_or_distant_squad_is_not_joined() {
    for (squad, sizes) in [("{}", [3.0; 3]), ("{size: 2}", [2.0, 2.0, 1.0]), ("{gathers: 1}", [1.0; 3])] {
        assert_eq!(turns(&crew(squad, "trees.mate={type: set, key: turns, formula: squad.size}")), sizes);
    }
}

#[test]
fn a_context_holds_the_most_hurt_ally_of_its_kinds() {
    let tree = "contexts.patient={kinds: [mate], when: it.health < 1, least: it.health};
        trees.mate={type: set, key: turns, formula: patient.distance}";
    let mut fight = crew("{}", tree);
    assert_eq!(turns(&fight), [0.0; 3]);
    hurt(&mut fight, Id(2), 60.0);
    hurt(&mut fight, Id(3), 30.0);
    assert_eq!(Vec::from_iter(turns(fight.run(0.5)).iter().map(|it| it.round())), [9.0, 6.0, 6.0]);
    fight.edit("contexts.patient.kinds=[dummy]");
    fight.run(0.5).edit("enemies.mate.blackboard.turns=-1");
    assert_eq!(turns(fight.run(0.5)), [-1.0; 3]);
}

#[test]
fn a_query_writes_its_winner_to_a_mark_that_the_whole_squad_goes_to() {
    let tree = "trees.mate={type: selector, children: {
        go: {type: chase, who: squad.rally, within: 2},
        choose: {type: pick, query: at_b, into: squad.rally, when: not squad.rally}, idle: {type: wait}}}";
    let mut fight = crew("{marks: [rally]}", tree);
    fight.run(12.0);
    assert!(fight.all("mate").iter().all(|body| body.position.distance(Vec3::new(0.0, 1.0, 20.0)) < 6.0));
}

#[test]
fn a_mark_follows_an_ally_until_that_dies() {
    let tree = "trees.mate={type: sequence, children: {
        note: {type: mark, who: ally, into: found},
        watch: {type: await, until: not found},
        grieve: {type: wait, shows: grieving}}}";
    let mut fight = crew("{}", tree);
    assert!(showing(&fight, "grieving").is_empty());
    hurt(&mut fight, Id(1), 0.0);
    assert_eq!(showing(fight.run(0.2), "grieving"), [Id(2)]);
}
