//! Trees from YAML, run against an actor that only takes notes.

use super::*;
use indexmap::IndexMap;
use rookery_declare::*;

/// `shoot` and `latch` run for ever, `chase` fails, and `count` adds 1 to `x`.
const ACTIONS: [&str; 4] = ["shoot", "latch", "chase", "count"];

/// Each action is known by its word, and each key by whether it is `x`.
#[derive(Default)]
struct Puppet {
    x: f32,
    did: String,
}

impl Actor for Puppet {
    type Action = &'static str;
    type Key = bool;

    fn tell(&self, _: impl FnOnce(&Self) -> String) {}

    fn chance(&mut self) -> f32 {
        self.x / 10.0
    }

    fn read(&self, is_x: bool) -> f32 {
        if is_x { self.x } else { 1.0 }
    }

    fn act(&mut self, action: &'static str, _: bool, _: &mut ActionTimer) -> Status {
        match action {
            "count" => {
                self.x += 1.0;
                Status::Success
            }
            "chase" => Status::Failure,
            _ => {
                self.did.push_str(&action[..1]);
                Status::Running
            }
        }
    }
}

impl Foresight<&'static str, bool> for Puppet {
    fn endings(&self, action: &'static str) -> Endings {
        match action {
            "count" => Endings::SUCCESS,
            "chase" => Endings::FAILURE,
            _ => Endings::NONE,
        }
    }

    fn range(&self, _: bool) -> (f32, f32) {
        (0.0, 9.0)
    }

    fn is_a_flag(&self, _: bool) -> bool {
        false
    }

    fn is_written(&self, _: bool) -> bool {
        false
    }

    fn excludes(&self, _: bool, _: bool) -> bool {
        false
    }
}

fn compiled(root: &str) -> Tree<&'static str, bool> {
    let mut additions = Additions::default();
    for word in ACTIONS {
        Node::declare_action(&mut additions, word, &Record { name: word, meaning: "", fields: Vec::new() });
    }
    let shape = additions.applied_to(&Node::shape());
    let node = |text: &str| shape.read::<Node>(&serde_yaml::from_str(text).unwrap()).unwrap();
    let action = |node: &Node| ACTIONS.into_iter().find(|word| *word == node.word).unwrap();
    let trees = IndexMap::from([("inner".into(), node("{type: latch}")), ("test".into(), node(root))]);
    Tree::compile("test", &trees, |key| key.ends_with('x'), action)
}

/// What runs on each tick, with `x` set before it where a digit is given.
fn trace(root: &str, xs: &str) -> String {
    let tree = compiled(root);
    let mut puppet = Puppet::default();
    let mut states = Vec::new();
    for (tick, x) in (1..).zip(xs.chars()) {
        puppet.x = x.to_digit(10).map_or(puppet.x, |digit| digit as f32);
        tree.run(tick, &mut states, &mut puppet);
        puppet.did.extend((puppet.did.len() < tick as usize).then_some('.'));
    }
    puppet.did
}

fn first_or_latch(first: &str) -> String {
    format!("{{type: selector, children: {{first: {first}, rest: {{type: subtree, tree: inner}}}}}}")
}

#[test]
fn a_condition_takes_over_from_a_lower_branch_and_aborts_its_own_unless_told_not_to() {
    assert_eq!(
        trace(&first_or_latch("{type: shoot, needs: {x: {above: 0, below: 2}}}"), "0110210"),
        "lssllsl"
    );
    assert_eq!(
        trace(&first_or_latch("{type: shoot, needs: {x: {above: 0}}, aborts: false}"), "01000"),
        "lssss"
    );
}

#[test]
fn a_timeout_ends_a_node_and_a_cooldown_keeps_it_from_starting_again() {
    assert_eq!(
        trace(&first_or_latch("{type: shoot, timeout: 0.05, cooldown: 0.067}"), &"-".repeat(11)),
        "sssllllsssl"
    );
}

#[test]
fn a_utility_node_runs_the_best_child_that_can_and_is_loyal_to_it() {
    let utility = |loyalty: f32| {
        let children = "broken: {type: chase, score: {always: 9}}, low: {type: latch, score: {always: 0.45}}, high: {type: shoot, score: {x: [[0, 0], [10, 1]]}}";
        format!("{{type: utility, loyalty: {loyalty}, children: {{{children}}}}}")
    };
    assert_eq!(trace(&utility(0.0), "4545843"), "lslssll");
    assert_eq!(trace(&utility(0.1), "4545843"), "llllssl");
}

#[test]
fn a_sequence_waits_and_counts_on_the_blackboard() {
    let count = "{type: sequence, needs: {x: {below: 2}}, children: {pause: {type: wait, seconds: 0.034}, count: {type: count}}}";
    assert_eq!(trace(&first_or_latch(count), "--------"), "......ll");
}

#[test]
fn a_condition_combines_facts() {
    assert_eq!(
        trace(&first_or_latch("{type: shoot, when: x > 6 or not (x > 1 and always)}"), "0369"),
        "slls"
    );
}

#[test]
fn a_random_node_picks_by_the_odds_stays_with_its_pick_and_goes_past_a_failure() {
    let random = "{type: random, children: {a: {type: chase}, b: {type: shoot, odds: 3, timeout: 0.034}, c: {type: latch}, d: {type: count, odds: 0}}}";
    assert_eq!(
        [trace(random, "9111"), trace(random, "3999"), trace(random, "1111")],
        ["llll", "ssll", "ssll"]
    );
}

#[test]
fn a_repeat_makes_its_rounds_and_starts_afresh_after_an_interruption() {
    let twice = "{type: sequence, children: {rounds: {type: repeat, times: 3, when: x < 9, children: {one: {type: count}}}, then: {type: shoot}}}";
    assert_eq!([trace(twice, "0----"), trace(twice, "0-90---")], ["..sss", ".....ss"]);
}

#[test]
fn a_node_that_can_never_run_is_named_and_no_other() {
    let dead = |parent: &str, first: &str, second: &str| {
        let tree =
            compiled(&format!("{{type: {parent}, when: x > 2, children: {{a: {first}, b: {second}}}}}"));
        String::from_iter(
            tree.dead_nodes(&Puppet::default()).iter().map(|(node, _)| &*tree.nodes[*node].name),
        )
    };
    let latch = "{type: latch}";
    for (parent, first, second, expected) in [
        ("selector", "{type: shoot}", latch, "b"),
        ("selector", "{type: shoot, timeout: 1}", latch, ""),
        ("selector", "{type: chase}", latch, ""),
        ("selector", "{type: shoot, when: x < 5}", "{type: latch, needs: {x: {below: 4}}}", "b"),
        ("selector", "{type: shoot, when: x < 4}", "{type: latch, when: x < 5}", ""),
        ("selector", "{type: shoot, when: x < 4 or x > 8}", "{type: latch, when: x < 5}", ""),
        ("selector", "{type: shoot, when: x <= 2}", latch, "a"),
        ("selector", "{type: shoot, when: x > 9}", "{type: latch, when: 1 > 2}", "ab"),
        ("sequence", "{type: subtree, tree: inner}", latch, "b"),
        ("sequence", "{type: wait}", latch, ""),
        ("random", "{type: shoot, odds: 0}", latch, "a"),
        ("parallel", "{type: shoot}", latch, ""),
    ] {
        assert_eq!(dead(parent, first, second), expected, "{parent} of {first} and {second}");
    }
}
