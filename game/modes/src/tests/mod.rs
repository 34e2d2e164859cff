//! A mode that nothing else has heard of, added by one line.

mod summit;

use crate::scenario::*;
use rookery_content::Vocabulary;
use rookery_content::declare::reference::markdown;
use rookery_content::schema::json_schema;
use rookery_sim::world::{Behaviours, Registry};
use serde_json::json;
use std::sync::LazyLock;

static VOCABULARY: LazyLock<&Vocabulary> = LazyLock::new(|| {
    let mut registry = Registry::core();
    registry.mode(&summit::SummitMode);
    registry.finish()
});

const CLIMBER: &str = "encounter=null; encounter.spawns=[{kind: flanker, at: [0, 10, -30]}];
    trees.climb={type: rise, to: 30, needs: {altitude: {below: 20}}}; enemies.flanker.tree=climb";

fn range() -> Stack {
    Stack::new(*VOCABULARY, Bundle::of(Source::find(FileKind::Level, "range", Path::new("")).unwrap()))
        .unwrap()
}

#[test]
fn a_new_mode_is_tuned_played_shown_measured_rewound_and_switched_off() {
    let mut fight = Fight::on(edited(range(), "summit.height=40"));
    fight.press(thrust(0.0, 1.0, 0.0)).until(5.0, |fight| fight.metric("summit.held_s") >= 1.0);
    assert_eq!(fight.world.frame().huds[0].guide.gauges[0].share, 0.5);
    assert!(fight.world.is_more_better("summit.held_s"));
    let snapshot = fight.world.clone();
    assert_eq!(fight.finish(5.0), Outcome::Won);
    assert_eq!(fight.world.frame().objectives, ["the summit is held"]);
    let end = fight.world.hash();

    fight.world = snapshot.clone();
    assert_eq!(fight.metric("summit.held_s"), 1.0);
    fight.finish(5.0);
    assert_eq!(fight.world.hash(), end);

    fight.world = snapshot;
    fight.edit("summit.height=null");
    assert_eq!(fight.run(5.0).world.outcome(), Outcome::Running);
    assert!(!fight.world.metrics().contains_key("summit.held_s"));
}

#[test]
fn a_registered_action_runs_until_a_registered_fact_stops_it() {
    let mut fight = Fight::on(edited(range(), &format!("summit.height=40; {CLIMBER}")));
    fight.until(5.0, |fight| fight.body(FIRST_ENEMY).position.y >= 20.0);
    let height = fight.run(3.0).body(FIRST_ENEMY).position.y;
    assert!(height < 29.0, "{height}");
    assert_eq!(fight.world.inspect(FIRST_ENEMY).unwrap().blackboard["altitude"], height);
}

#[test]
fn a_registered_test_scores_filters_and_explains_a_registered_generators_points() {
    let winner = |test: &str| {
        let query =
            format!("{{generator: {{type: compass, radius: 8}}, tests: {{side: {{type: east, {test}}}}}}}");
        let edits = format!("{CLIMBER}; queries.aside={query}; trees.climb={{type: go, query: aside}}");
        let report =
            Fight::on(edited(range(), &edits)).step().world.decision_of(FIRST_ENEMY).unwrap().report();
        (
            report.winner.unwrap().round(),
            report.scores.first().and_then(|score| score.measure).map(f32::round),
        )
    };
    assert_eq!(winner("weight: 1"), (Vec3::new(8.0, 10.0, -30.0), Some(8.0)));
    assert_eq!(winner("weight: -1"), (Vec3::new(-8.0, 10.0, -30.0), Some(-8.0)));
    assert_eq!(winner("purpose: filter, max: -1"), (Vec3::new(-8.0, 10.0, -30.0), None));
}

#[test]
fn one_declaration_gives_refusals_sliders_the_schema_and_the_manual() {
    let refusal = |path: &str, value| range().with_edit(path, value).err().unwrap().to_string();
    assert!(refusal("summit.hold", json!(99)).contains("from 0 to 60 s"));
    assert!(refusal("summit.hold", json!(0)).contains("it would be won at once"));
    assert!(refusal("trees.up", json!({"type": "rize"})).contains("did you mean `rise`?"));
    assert!(refusal("queries.flank.tests.side", json!({"type": "east", "from": "hom"})).contains("`home`"));
    assert!(refusal("trees.up", json!({"type": "kick"})).contains("`kick` is unknown"));
    assert_eq!(range().tunables_at("summit.hold")[0].unit(), "s");
    for text in [json_schema(*VOCABULARY, FileKind::Preset).to_string(), markdown(VOCABULARY.record)] {
        for meaning in
            ["What the player must stay above", "The height to reach", "east of a context", "Four points"]
        {
            assert!(text.contains(meaning), "{meaning}");
        }
    }
    assert!(VOCABULARY.in_markdown().contains("| `altitude` | m | Its own height. |"));
    assert!(Behaviours::of(*VOCABULARY).metrics.in_markdown().contains("| `summit.held_s` | The player |"));
}

#[test]
fn a_word_whose_mode_is_off_is_flagged() {
    let is_flagged = |edits: &str| {
        let findings = Fight::on(edited(range(), &format!("{CLIMBER}; {edits}"))).world.lint();
        findings.iter().any(|finding| finding.cause.contains("`rise`, which does nothing without a `summit`"))
    };
    assert!(is_flagged(""));
    assert!(!is_flagged("summit.height=40"));
}

#[test]
#[should_panic = "`rise` is registered twice"]
fn no_two_words_share_a_name() {
    let mut registry = Registry::core();
    registry.action::<summit::Rise>();
    registry.action::<summit::Rise>();
    registry.finish();
}
