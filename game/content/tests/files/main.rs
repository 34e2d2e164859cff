//! Files in, values or messages out.

mod imports;
mod sharing;
mod terrain;
mod writing;

use rookery_content::declare::catalog::Tunable;
use rookery_content::declare::{Shape, span};
use rookery_content::files::yaml::parse_value;
use rookery_content::save::save_preset;
use rookery_content::{Bundle, FileKind, Problems, Source, Stack};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn arena() -> Bundle {
    Bundle::of(Source::find(FileKind::Level, "arena", Path::new("")).unwrap())
}

fn file(text: &str) -> Source {
    Source { name: "mine.yaml".into(), path: None, text: text.into() }
}

/// A folder that holds these files.
fn folder_of(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(folder: &Path, level: &str, presets: &[&str]) -> Result<Stack, Problems> {
    let presets = presets.iter().map(|name| Source::find(FileKind::Preset, name, folder).unwrap()).collect();
    rookery_modes::load(Bundle { presets, ..Bundle::of(Source::find(FileKind::Level, level, folder)?) })
}

fn with_preset(text: &str) -> Result<Stack, Problems> {
    rookery_modes::load(Bundle { presets: vec![file(text)], ..arena() })
}

fn refusal(text: &str) -> String {
    with_preset(text).err().expect("the preset should be refused").to_string()
}

fn edit(stack: &Stack, path: &str, value: &str) -> Stack {
    stack.with_edit(path, parse_value(value).unwrap()).unwrap()
}

/// The text of a preset after it is loaded, edited and saved.
fn resaved(text: &str, edits: &[(&str, &str)]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.yaml");
    fs::write(&path, text).unwrap();
    let stack =
        edits.iter().fold(with_preset(text).unwrap(), |stack, (path, value)| edit(&stack, path, value));
    let saved = save_preset(&stack, "mine.yaml", &path).unwrap();
    assert_eq!(saved.stack.values(), stack.values());
    assert_eq!(saved.backup, None);
    fs::read_to_string(path).unwrap()
}

#[test]
fn every_shipped_level_loads_with_every_shipped_preset() {
    for level in FileKind::Level.shipped() {
        for preset in FileKind::Preset.shipped() {
            let stack =
                rookery_modes::load(Bundle { presets: vec![preset], ..Bundle::of(level.clone()) }).unwrap();
            assert!(stack.tuning().enemies.len() >= 8);
        }
    }
}

#[test]
fn later_layers_win_and_each_value_knows_its_source() {
    let stack = rookery_modes::load(Bundle {
        presets: vec![file("version: 1\nplayer: {health: 10, radius: 2, dash: {cooldown: 1}}")],
        flags: json!({"player": {"radius": 3, "dash": {"cooldown": 2}}}),
        ..arena()
    });
    let stack = edit(&stack.unwrap(), "player.dash.cooldown", "4");
    let player = &stack.tuning().player;
    assert_eq!((player.health, player.radius, player.dash.cooldown), (10.0, 3.0, 4.0));
    let paths =
        ["player.dash.speed", "encounter.spawns", "player.health", "player.radius", "player.dash.cooldown"];
    let sources = paths.map(|path| stack.source_of(path));
    assert_eq!(sources, ["default", "level arena", "preset mine", "command line", "live edit"]);
}

#[test]
fn null_removes_and_an_empty_section_changes_nothing() {
    let stack =
        with_preset("version: 1\nenemies:\nqueries:\n  flank:\n    tests:\n      facing: null\n").unwrap();
    assert_eq!(stack.tuning().enemies, rookery_modes::load(arena()).unwrap().tuning().enemies);
    assert_eq!(Vec::from_iter(stack.tuning().queries["flank"].tests.keys()), ["sight", "range", "distance"]);
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let clean = "version: 1\nplayer:\n  health: 80\n  invulnerable: true\n";
    let expected = with_preset(clean).unwrap();
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("---\n# café\n{}\n\n...\n", clean.replace("80", "\"80\"").replace("true", "Yes")),
        clean.replace("80", "8e1").replace(": 1", ": '1'"),
    ] {
        assert_eq!(with_preset(&text).unwrap().values(), expected.values(), "{text}");
    }
}

#[test]
fn chained_merge_keys_resolve() {
    let text = "version: 1\nx-a: &a {health: 7, radius: 3}\nx-b: &b {<<: *a, radius: 2}\nenemies:\n  saw:\n    <<: *b\n";
    let stack = with_preset(text).unwrap();
    let saw = &stack.tuning().enemies["saw"];
    assert_eq!((saw.health, saw.radius), (7.0, 2.0));
}

#[test]
fn bad_values_are_refused_with_their_line_cause_and_fix() {
    for (body, expected) in [
        (
            "player:\n  health: 1\n  health: 2",
            "mine.yaml:4: player.health: duplicate key `health`, first given on line 3",
        ),
        (
            "player:\n  helth: 1",
            "mine.yaml:3: player.helth: `helth` is an unknown key; did you mean `health`?",
        ),
        ("player:\n  health: .nan", "mine.yaml:3: player.health: `.nan` is not a finite number"),
        ("player:\n  health: -.inf", "mine.yaml:3: player.health: `-.inf` is not a finite number"),
        (
            "player:\n  health: -5",
            "mine.yaml:3: player.health: -5 is out of range; write a number from 1 to 100000 hp",
        ),
        ("player:\n  health:", "mine.yaml:3: player.health: the value is missing"),
        (
            "queries: {flank: {tests: {it: {type: tags, any: [artilery]}}}}",
            "there is no tag `artilery`; did you mean `artillery`?",
        ),
        (
            "trees: {a: {type: set, key: health}}\nenemies: {saw: {tree: a}}",
            "mine.yaml:2: trees.a.key: `health` is measured by the game",
        ),
        ("player.health: 3", "mine.yaml:2: player.health: a key cannot hold a dot"),
        (
            "enemies:\n  snipr: {health: 5}",
            "mine.yaml:3: enemies.snipr: `snipr` is unknown; did you mean `sniper`?",
        ),
        (
            "enemies:\n  saw: {tree: sniper}",
            "mine.yaml:3: enemies.saw.tree: tree `sniper` has a `shoot` node",
        ),
        (
            "trees:\n  saw: {type: selectr}",
            "did you mean `selector`? The choices are: selector, sequence, parallel",
        ),
        ("trees:\n  saw: !Selector {}", "mine.yaml:3: trees.saw: the tag `!Selector` means nothing here"),
        ("player: {dash: {speed: [[1, 2], [0, 3]]}}", "list the points in rising x"),
        (
            "encounter:\n  spawns:\n    - {kind: saw}\n    - {kind: sow}",
            "mine.yaml:5: encounter.spawns.1.kind: there is no enemy kind `sow`",
        ),
        (
            "queries:\n  flank:\n    generator: {spacing: 1.5}",
            "this makes 33401 points, and the limit is 20000",
        ),
        (
            "queries:\n  flank:\n    generator: {spacing: 0.1}",
            "mine.yaml:4: queries.flank.generator.spacing: this makes 1130",
        ),
        ("player: [1, 2\nenemies: {}", "this is not YAML"),
        ("enemies: {saw: {look: {colour: #ff0000}}}", "put the colour in quotes"),
        ("player:\u{a0}5\nenemies: {}", "replace the no-break spaces"),
        (
            "enemies:\n  all: {tree: saw, latch: {}}",
            "mine.yaml:3: enemies.all: `all` is a word that commands use",
        ),
        (
            "enemies:\n  a: {extends: b}\n  b: {extends: a}",
            "mine.yaml:4: enemies.b.extends: `b` extends itself",
        ),
        (
            "enemies:\n  a: {extends: sow}",
            "mine.yaml:3: enemies.a.extends: there is no enemy kind `sow`; did you mean `saw`?",
        ),
        ("enemies:\n  a: {extends: walker, without: [parts.sheld]}", "did you mean `parts.shield`?"),
        ("enemies:\n  a: {extends: walker, parts: {shield: null}}", "write `without: [parts.shield]` in `a`"),
        (
            "enemies:\n  saw: {parts: {fin: {type: thruster, socket: taill}}}",
            "there is no socket `taill`; did you mean `tail`?",
        ),
        ("enemies:\n  saw: {weights: {flank: {facng: 1}}}", "there is no test `facng`"),
        ("enemies:\n  saw: {faction: enemy}", "there is no faction `enemy`"),
        (
            "trees:\n  saw: {needs: {helth: {below: 1}}}",
            "mine.yaml:3: trees.saw.needs.helth: there is no blackboard value",
        ),
        ("trees:\n  a: {type: subtree, tree: a}", "mine.yaml:3: trees.a: it holds itself"),
        ("patterns:\n  a: {shape: ring, split: a}", "mine.yaml:3: patterns.a: it leads back to itself"),
        (
            "patterns:\n  a: {shape: ring, count: 200, each: rings}",
            "it makes 15000 shots, and the limit is 10000",
        ),
        ("queries:\n  flank: {generator: {around: gate}}", "there is no context or point `gate`"),
        (
            "queries:\n  a: {generator: {type: grid, size: [1000, 1000, 1000], spacing: 0.01}}",
            "points, and the limit is 20000",
        ),
        ("patterns:\n  a: {shape: ring, count: 4, gap: 4}", "the gap leaves no shot"),
        ("patterns:\n  a: {shape: single, count: 4}", "a `single` is one shot"),
        ("enemies:\n  sniper: {weapon: {lob: 20}}", "a lob needs a pattern with gravity"),
        ("enemies:\n  saw: {weights: {flank: {sight: 2}}}", "`sight` only filters"),
        ("trees:\n  saw: {needs: {health: {below: 30}}}", "write 0.3 for 30%"),
        ("trees:\n  saw: {needs: {distance: {above: 9, below: 3}}}", "nothing is within"),
        ("trees:\n  saw: {needs: {health: 0.3}}", "keys among: above, below"),
        ("queries:\n  flank: {tests: {distance: {prefer: 90}}}", "keep it from 0 to 60"),
        ("encounter:\n  density: {least: 3}", "there is no kind to send"),
        ("encounter:\n  win: {reach: exit}", "there is no volume `exit`"),
        ("\"\\e[2J\": 1", "\\u{1b}[2J"),
    ] {
        let message = refusal(&format!("version: 1\n{body}\n"));
        assert!(message.contains(expected), "{message}");
    }
    assert!(refusal("").contains("the file is empty"));
    assert!(refusal("player: {}").contains("`version` is missing"));
    assert!(refusal("version: 2").contains("newer than this Rookery"));
}

#[test]
fn alias_bombs_and_deep_nesting_are_refused() {
    let mut bomb = String::from("version: 1\nx-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n");
    for level in 1..30 {
        bomb += &format!("x-{level}: &a{level} [{}]\n", vec![format!("*a{}", level - 1); 9].join(", "));
    }
    assert!(refusal(&bomb).contains("with its aliases expanded"));
    assert!(refusal("version: 1\nx-a: &a [*a]").contains("aliases"));
    assert!(
        refusal(&format!("version: 1\nx-a: {}{}", "[".repeat(100), "]".repeat(100))).contains("nest over")
    );
}

#[test]
fn a_layer_that_names_every_child_sets_their_order() {
    let text =
        "version: 1\ntrees:\n  saw:\n    children: {rest: {type: scan}, attack: {}, search: {}, patrol: {}}";
    let order = |stack: &Stack| Vec::from_iter(stack.tuning().trees["saw"].children.keys().cloned());
    let stack = with_preset(text).unwrap();
    assert_eq!(order(&stack), ["rest", "attack", "search", "patrol"]);
    let folder = tempfile::tempdir().unwrap();
    let saved = save_preset(&stack, "new.yaml", &folder.path().join("new.yaml")).unwrap();
    assert_eq!(order(&saved.stack), order(&stack));
}

#[test]
fn a_wrong_path_suggests_the_right_one() {
    let problem =
        rookery_modes::load(arena()).unwrap().with_edit("enemies.snipr.health", json!(5)).err().unwrap();
    assert!(problem.to_string().ends_with("did you mean `enemies.sniper.health`?"), "{problem}");
}

#[test]
fn every_tunable_reads_back_as_it_is_shown_and_takes_both_ends_of_its_range() {
    let stack = rookery_modes::load(arena()).unwrap();
    let mut declarations = std::collections::BTreeSet::new();
    let unlike = |it: &Tunable| declarations.insert((it.meaning, it.shape.describe()));
    for Tunable { path, value, shape, .. } in stack.tunables().into_iter().filter(unlike) {
        assert_eq!(
            edit(&stack, &path, &rookery_content::text::flow(&value)).values(),
            stack.values(),
            "{path}"
        );
        let (Shape::Number(span) | Shape::Curve { y: span, .. }) = shape else { continue };
        // These have joint limits, tested above.
        let is_free = !["queries", "patterns", "trees", "encounter.density"]
            .iter()
            .any(|section| path.starts_with(section))
            && ![".lob", "rifleman.height", ".fuse"].iter().any(|key| path.ends_with(key));
        for end in [span.min, span.max].into_iter().filter(|_| is_free) {
            assert_eq!(edit(&stack, &path, &end.to_string()).get(&path).unwrap().as_f64(), Some(end));
        }
    }
}

#[test]
fn a_notch_up_and_a_notch_down_cancel() {
    let span = span(-1000.0..=1000.0, "");
    for value in [-30.0, -1.5, 0.0, 3.0, 10.0, 70.0, 300.0] {
        assert_eq!(span.nudge(span.nudge(value, 7), -7), value);
        assert!(span.nudge(value, 1) > value && span.nudge(value, -1) < value);
    }
    assert_eq!(span.nudge(990.0, 5), 1000.0);
}

#[test]
fn a_new_preset_holds_only_what_changed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.yaml");
    let stack = edit(&rookery_modes::load(arena()).unwrap(), "enemies.saw.health", "12.5");
    let saved = save_preset(&stack, "new.yaml", &path).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "version: 1\nenemies:\n  saw:\n    health: 12.5\n");
    assert_eq!(saved.stack.edits(), []);
}

#[test]
fn a_kind_inherits_from_its_parent_as_that_stands_after_every_layer() {
    let text = "version: 1\nenemies:\n  elite: {extends: scout, health: '500'}\n  scout:\n    extends: walker\n    without: [parts.shield]\n    parts: {core: {health: 5}}\n";
    let stack = edit(&with_preset(text).unwrap(), "enemies.walker", "{health: 1, armour: 7}");
    let elite = &stack.tuning().enemies["elite"];
    assert_eq!(
        (elite.health, elite.armour, elite.parts.len(), elite.parts[0].fitting().health),
        (500.0, 7.0, 5, 5.0)
    );
    assert_eq!(
        (stack.source_of("enemies.elite.armour"), stack.edits().len()),
        ("the kind that it extends", 2)
    );

    let overridden = edit(&stack, "enemies.scout.parts.core.size", "1");
    let restored = overridden.with_reset("enemies.scout.parts.core.size").unwrap();
    assert_eq!(
        (overridden.tuning().enemies["elite"].parts[0].fitting().size, restored.tuning()),
        (1.0, stack.tuning())
    );
    assert_eq!(resaved(text, &[("enemies.elite.health", "9")]), text.replace("'500'", "9"));
    assert!(resaved(text, &[("enemies.scout.aim.lead", "0")]).ends_with("}}\n    aim:\n      lead: 0\n"));
}

#[test]
fn an_override_is_told_against_what_was_inherited_and_resets_without_a_trace() {
    let stack = with_preset("version: 1\nenemies:\n  elite: {extends: saw}").unwrap();
    let edited = edit(&stack, "enemies.elite.perception.sight.range", "5");
    let told = Vec::from_iter(edited.edits().into_iter().map(|edit| (edit.path, edit.from)));
    assert_eq!(told, [("enemies.elite.perception.sight.range".to_owned(), json!(55))]);
    assert_eq!(edited.with_reset("enemies.elite.perception.sight.range").unwrap().bundle(), stack.bundle());
}

#[test]
fn an_optional_key_and_a_weight_can_be_set_though_they_are_absent() {
    let stack = edit(&rookery_modes::load(arena()).unwrap(), "enemies.sniper.weights.perch.height", "3");
    let stack = edit(&stack, "queries.flank.tests.range.prefer", "20");
    assert_eq!(stack.tuning().users_of("perch"), ["sniper (height 3)"]);
    assert!(stack.with_edit("queries.flank.tests.range.prefr", json!(1)).is_err());
}

const COMMENTED: &str = "# Mine.\nversion: 1\n\nenemies:\n  # Tougher.\n  saw:\n    health: 70 # was 50\n    radius: 1\n  sniper: {health: 9}\n";

#[test]
fn saving_one_edit_changes_one_line() {
    for text in [COMMENTED.to_owned(), format!("\u{feff}{}", COMMENTED.replace('\n', "\r\n"))] {
        assert_eq!(resaved(&text, &[("enemies.saw.health", "55")]), text.replace("70", "55"));
        assert_eq!(resaved(&text, &[("enemies.sniper.health", "8")]), text.replace('9', "8"));
    }
}

#[test]
fn saving_adds_and_drops_keys_but_never_comments() {
    let edits = [
        ("enemies.saw.health", "50"),
        ("enemies.saw.radius", "0.8"),
        ("enemies.sniper.health", "90"),
        ("enemies.saw.flight.turn_rate", "[[0, 9], [1, 8]]"),
        ("encounter.spawns", "[{kind: saw, at: [1, 2, 3]}]"),
    ];
    let expected = "# Mine.\nversion: 1\n\nenemies:\n  # Tougher.\n  saw:\n    health: 50 # was 50\n    flight:\n      turn_rate: [[0, 9], [1, 8]]\nencounter:\n  spawns:\n    - {kind: saw, count: 1, at: [1, 2, 3]}\n";
    assert_eq!(resaved(COMMENTED, &edits), expected);
}

#[test]
fn saving_copes_with_flow_maps_aliases_and_empty_sections() {
    let edits = [
        ("enemies.saw.health", "3"),
        ("enemies.sniper.aim.lead", "0.5"),
        ("player.dash.cooldown", "2"),
        ("encounter.spawns", "[{kind: saw}, {kind: sniper}]"),
    ];
    for text in [
        "version: 1 # note\nenemies:\n  saw: &tough\n    health: 99\n  sniper: *tough\n",
        "version: 1 # note\nx-a: &a {health: 99}\nenemies:\n  saw:\n    <<: *a\n",
        "version: 1 # note\nplayer:\nenemies: {saw: {radius: 2}, sniper: {}}",
        "{version: 1, encounter: {spawns: []}} # note",
        "version: 1\nencounter:\n    spawns:\n    # note\n    - kind: saw\n      count: 4\n",
    ] {
        assert!(resaved(text, &edits).contains("# note"), "{text}");
    }
}

#[test]
fn saving_over_another_file_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.yaml");
    let stack = edit(&rookery_modes::load(arena()).unwrap(), "player.health", "5");
    for precious in [&*arena().level.text, "version: 1\nplayer: [oops"] {
        fs::write(&path, precious).unwrap();
        assert!(save_preset(&stack, "other.yaml", &path).is_err());
        assert_eq!(fs::read_to_string(&path).unwrap(), precious);
    }
    fs::write(&path, COMMENTED).unwrap();
    let backup = save_preset(&stack, "other.yaml", &path).unwrap().backup.unwrap();
    assert_eq!(fs::read_to_string(backup).unwrap(), COMMENTED);
}

#[test]
fn the_schema_carries_ranges_and_meanings() {
    let schema: Value = rookery_content::schema::json_schema(rookery_modes::vocabulary(), FileKind::Level);
    let health = &schema["properties"]["enemies"]["additionalProperties"]["properties"]["health"];
    assert_eq!(health["minimum"], 1.0);
    assert!(health["description"].as_str().unwrap().contains("hp"));
    assert_eq!(schema["required"], json!(["version"]));
}

#[test]
fn a_stored_kind_takes_nothing_from_a_later_shipped_one_of_its_name() {
    let own = with_preset("version: 1\nenemies: {rifleman: {extends: sniper, health: 7}}").unwrap();
    let kinds = &own.tuning().enemies;
    assert_eq!((kinds["rifleman"].height, &kinds["rifleman"].weapon), (None, &kinds["sniper"].weapon));
    let tuned = with_preset("version: 1\nenemies: {rifleman: {health: 7}}").unwrap();
    assert_eq!(tuned.tuning().enemies["rifleman"].height, Some(1.8));
}
