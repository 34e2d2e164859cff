//! Reshaping trees and queries, and the lints and explanations of trees.

use super::*;

const PRESET: &str = "\
version: 1
enemies: {saw: {tree: mine}}
trees:
  mine:
    type: selector
    children:
      # Why it attacks.
      attack: {type: chase, when: attacking} # At once.
      # Why it rests.
      rest: {type: wait}
";

fn with_a_preset() -> Lab {
    let mut lab = Lab::new("range --spawn saw");
    lab.write("p.yaml", PRESET);
    lab.run("preset load p.yaml");
    lab
}

impl Lab {
    fn outline(&mut self) -> String {
        let rows = self.run("tree show mine");
        let names = rows.as_array().unwrap().iter().skip(1).map(|row| &row["node"].as_str().unwrap()[5..]);
        Vec::from_iter(names).join(" ")
    }

    fn findings_of(&mut self, lint: &str) -> Vec<String> {
        let text = self.session.execute("lint", self.folder.path()).unwrap().value.to_string();
        text.split("},{").filter(|finding| finding.contains(lint)).map(String::from).collect()
    }
}

#[test]
fn each_reshaping_is_one_edit_that_undo_takes_back() {
    let steps = [
        ("tree add mine look scan", "attack rest look"),
        ("tree move mine.look up", "attack look rest"),
        ("tree wrap mine.look twice {type: repeat, times: 2}", "attack twice twice.look rest"),
        ("tree move mine.rest in", "attack twice twice.look twice.rest"),
        ("tree move mine.twice.look out", "attack twice twice.rest look"),
        ("tree move mine.attack to mine.twice", "twice twice.rest twice.attack look"),
        ("tree delete mine.twice", "look"),
    ];
    let mut lab = with_a_preset();
    for (command, outline) in steps {
        lab.run(&format!("{command}; step 10"));
        assert_eq!(lab.outline(), outline, "{command}");
    }
    for (_, outline) in steps.iter().rev() {
        assert_eq!(lab.outline(), *outline);
        lab.run("undo");
    }
    assert_eq!(lab.run("diff"), json!([]));
}

#[test]
fn a_reshaping_that_cannot_be_done_says_why() {
    let mut lab = with_a_preset();
    for (command, why) in [
        ("tree add mine rest wait", "has a `rest` already"),
        ("tree add mine.rest more wait", "holds nothing"),
        ("tree add mine bang shoot", "weapon"),
        ("tree add mine flee {type: wait, when: helth < 1}", "health"),
        ("tree move mine.attack up", "is the first"),
        ("tree move mine.atack down", "attack"),
        ("tree delete mine", "the whole of it"),
    ] {
        let refusal = lab.refusal(command);
        assert!(refusal.contains(why), "{command}: {refusal}");
    }
}

#[test]
fn a_reshaped_tree_is_saved_with_its_comments_and_loads_the_same() {
    let mut lab = with_a_preset();
    lab.run(
        "tree move mine.rest up; tree add mine look scan; tree wrap mine.attack hunt sequence; preset save p.yaml",
    );
    let text = fs::read_to_string(lab.folder.path().join("p.yaml")).unwrap();
    assert!(text.contains("      # Why it rests.\n      rest: {type: wait}\n"), "{text}");
    assert!(text.contains("# Why it attacks.") && text.contains("# At once."), "{text}");
    let mut fresh = Lab::new(&format!("range --preset {}", lab.folder.path().join("p.yaml").display()));
    assert_eq!(fresh.outline(), "rest hunt hunt.attack look");
}

#[test]
fn a_querys_tests_and_generator_are_reshaped_too() {
    let mut lab = Lab::new("range");
    lab.run("query add flank luck random; query move flank.luck up; query delete flank.sight");
    let query = lab.run("query wrap flank here current; get queries.flank");
    assert_eq!(
        Vec::from_iter(query["tests"].as_object().unwrap().keys()),
        ["range", "distance", "luck", "facing"]
    );
    assert_eq!(Vec::from_iter(query["generator"]["parts"].as_object().unwrap().keys()), ["sphere", "here"]);
}

#[test]
fn lint_finds_a_node_that_can_never_run_and_a_signal_that_is_never_sent() {
    let mut lab = with_a_preset();
    assert!(lab.findings_of("never_").is_empty());
    for (edit, lint, blamed) in [
        ("tree add mine late scan", "never_runs", "late"),
        ("set trees.mine.children.attack.when health > 1", "never_runs", "attack"),
        ("set trees.mine.children.attack.when attacking and patrolling", "never_runs", "attack"),
        ("set trees.mine.children.attack.when signal.spoted", "never_sent", "did you mean `spotted`"),
    ] {
        lab.run(edit);
        let found = lab.findings_of(lint);
        assert!(found.len() == 1 && found[0].contains(blamed), "{edit}: {found:?}");
        lab.run("undo");
    }
}

#[test]
fn why_covers_target_choice_tokens_and_signals_and_answers_for_a_bot() {
    let mut lab = Lab::new("manor --bot ace");
    let mut why = |lines: &str| {
        let answers = lines.split(';').map(|line| lab.session.execute(line, lab.folder.path()).unwrap());
        answers.last().unwrap().text
    };
    let of_a_guard = why("signal alarm; step 60; why 1");
    assert!(["`radio`", "`alarm`"].iter().all(|word| of_a_guard.contains(word)), "{of_a_guard}");
    let of_the_bot = why("spawn guard=2 at -27,1,22; step 60; why 0");
    assert!(of_the_bot.contains("`target_choice`"), "{of_the_bot}");
}
