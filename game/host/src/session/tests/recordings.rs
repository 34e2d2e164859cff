//! Recordings: whole, damaged, newer, and of other rules.

use super::*;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use rookery_content::FileKind;
use rookery_sim::RULES_VERSION;
use std::io::{Read, Write};
use std::path::Path;

impl Lab {
    fn recorded(flags: &str, commands: &str) -> (Self, Vec<u8>) {
        let mut lab = Self::new(flags);
        lab.run(&format!("{commands}; record save a.rook"));
        let bytes = fs::read(lab.folder.path().join("a.rook")).unwrap();
        (lab, bytes)
    }

    fn open(&mut self, bytes: &[u8]) -> Result<String, String> {
        fs::write(self.folder.path().join("b.rook"), bytes).unwrap();
        self.session.execute("record open b.rook", self.folder.path()).map(|answer| answer.text)
    }
}

fn rewritten(bytes: &[u8], change: impl Fn(String) -> String) -> Vec<u8> {
    let mut text = String::new();
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    MultiGzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    packed.write_all(change(text).as_bytes()).unwrap();
    packed.finish().unwrap()
}

#[test]
fn a_recording_holds_its_files_and_none_of_their_folders() {
    let mut lab = Lab::new("range");
    lab.write("p.yaml", "version: 1\nplayer: {health: 77}");
    lab.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    let folder = lab.folder.path().display().to_string();
    let hash = lab.run(&format!(
        "preset load {folder}/p.yaml; place mesh {folder}/a.obj; spawn saw; step 100; record save a.rook; status"
    ))["hash"]
        .clone();
    let bytes = rewritten(&fs::read(format!("{folder}/a.rook")).unwrap(), |text| {
        assert!(!text.contains(&folder));
        text
    });
    drop(lab);
    let mut elsewhere = Lab::new("arena");
    elsewhere.open(&bytes).unwrap();
    assert_eq!(
        (&elsewhere.run("seek end; status")["hash"], elsewhere.run("get player.health")),
        (&hash, json!(77))
    );
}

#[test]
fn a_cut_off_or_corrupt_recording_gives_its_whole_seconds_and_leaves_the_fight_alone() {
    let (mut lab, bytes) = Lab::recorded("arena", "step 600");
    let before = lab.run("status");
    for place in (0..bytes.len()).step_by(bytes.len() / 23) {
        let mut flipped = bytes.clone();
        for byte in flipped[place..].iter_mut().take(12) {
            *byte ^= 0x55;
        }
        for damaged in [&bytes[..place], &flipped] {
            match lab.open(damaged) {
                Ok(text) => {
                    assert!(text.contains("cut off after") || text.contains("corrupt after"), "{text}");
                    let end = lab.run("seek end; status")["tick"].as_u64().unwrap();
                    assert!(
                        end.is_multiple_of(60) && end + 120 > (place * 600 / bytes.len()) as u64 * 8 / 10,
                        "{end} at {place}"
                    );
                    assert_eq!(lab.session.diverged_at(), None);
                    lab.run("record close");
                }
                Err(text) => assert!(place < bytes.len() / 5 && text.starts_with("b.rook"), "{text}"),
            }
            assert_eq!(lab.run("status"), before);
        }
    }
}

#[test]
fn a_newer_or_tampered_recording_says_so() {
    let (mut lab, bytes) = Lab::recorded("arena", "step 200");
    let newer = rewritten(&bytes, |text| text.replacen("\"version\":1", "\"version\":2", 1));
    assert!(lab.open(&newer).unwrap_err().contains("version 2, and this Rookery reads up to 1"));
    let endless = rewritten(&bytes, |text| text + r#"{"hash":{"tick":999999999,"hash":"0"}}"#);
    assert!(lab.open(&endless).unwrap().contains("makes no sense after 00:03.3"));
    lab.open(&rewritten(&bytes, |text| text.replace(r#""bot":"ace""#, r#""bot":"idle""#))).unwrap();
    lab.run("seek end");
    assert_eq!(lab.session.diverged_at(), Some(60));
}

#[test]
fn saving_never_overwrites_what_is_not_a_recording() {
    let mut lab = Lab::new("range");
    lab.write("p.yaml", "version: 1");
    assert!(lab.refusal("record save p.yaml").contains("would be overwritten"));
    lab.run("record save a.rook; step; record save a.rook");
}

#[test]
fn a_recording_of_other_rules_is_watched_as_it_happened() {
    let (mut lab, bytes) = Lab::recorded("foundry", "step 400; spawn pylon; step 400");
    let frames = [3, 400, 601, 799].map(|tick| {
        lab.session.seek(tick);
        lab.session.frame(usize::MAX)
    });
    let older = rewritten(&bytes, |text| {
        text.replacen(&format!("\"rules\":{RULES_VERSION}"), "\"rules\":0", 1)
            .replace("\"seat\"", "\"chair\"")
    });
    assert!(lab.open(&older).unwrap().contains("can be watched but not simulated again"));
    for real in frames {
        lab.session.seek(real.tick);
        let stored = lab.session.frame(usize::MAX);
        let pairs = stored.bodies.iter().map(|body| (body, real.body(body.id).unwrap()));
        assert!(
            pairs.clone().all(|(a, b)| a.position.distance(b.position) < 0.2 && a.look == b.look),
            "{}",
            real.tick
        );
        assert!(pairs.count() + 1 >= real.bodies.len());
    }
    assert_eq!(lab.run("step 100; agents").as_array().unwrap().last().unwrap()["kind"], "pylon");
    assert!(lab.refusal("why").contains("rules version 0") && lab.refusal("spawn saw").contains("watched"));
}

/// Every release's format has a file here, which is never written again.
#[test]
fn stored_recordings_open_whole_and_show_their_fight() {
    let mut lab = Lab::new("range");
    let text = lab.open(include_bytes!("../../../fixtures/format-1.rook")).unwrap();
    assert!(!text.contains("after"), "{text}");
    lab.run("seek end");
    assert_eq!(
        (lab.session.now(), lab.kinds(), lab.run("marks bookmark")[0]["text"].clone()),
        (180, "saw1 walker2 pylon3".into(), json!("here"))
    );
    assert_eq!(lab.run("metrics")["enemies.alive"], 3.0);
    let text = lab.open(include_bytes!("../../../fixtures/rules-3.rook")).unwrap();
    assert!(!text.contains("after") && text.contains("rules version 3"), "{text}");
    assert_eq!(lab.run("seek end; agents").as_array().unwrap().len(), 2);
}

/// A preset that is emptied stands for defaults that have changed since.
#[test]
fn a_recording_plays_with_the_tuning_that_it_had_whatever_the_defaults_become() {
    let mut lab = Lab::new("range");
    let changes = "enemies: {flanker: {health: 9}}, queries: {flank: {tests: {facing: null}}}";
    lab.write("p.yaml", &format!("{{version: 1, {changes}}}"));
    let end = lab.run("preset load p.yaml; spawn flanker=2; step 300; record save a.rook; status");
    let bytes = rewritten(&fs::read(lab.folder.path().join("a.rook")).unwrap(), |text| {
        assert!(text.contains(changes));
        text.replace(changes, "")
    });
    lab.open(&bytes).unwrap();
    assert_eq!(lab.run("seek end; status")["hash"], end["hash"]);
    assert_eq!((lab.session.diverged_at(), lab.run("get enemies.flanker.health")), (None, json!(9)));
}

/// A fight with every kind and every world command, less the frames that only a viewer needs.
fn golden_recording(level: &str) -> Vec<u8> {
    let commands = "spawn turret,pylon,sniper,mortar,flanker,walker,saw,rammer; freeze 1; step 900; noise 0,10,0; \
        move player to 0,12,0; bot ace; despawn saw; set enemies.saw.radius 2; step 900";
    let (_, bytes) = Lab::recorded(&format!("{level} --bot novice --set player.invulnerable=true"), commands);
    rewritten(&bytes, |text| {
        let first_frame = text.lines().position(|line| line.starts_with(r#"{"frame""#)).unwrap();
        let is_needed =
            |line: &str| !["frame", "cast", "pulse", "mark"].iter().any(|key| line[2..].starts_with(key));
        let lines = text.lines().enumerate().filter(|(index, line)| *index <= first_frame || is_needed(line));
        lines.map(|(_, line)| format!("{line}\n")).collect()
    })
}

/// Each holds its level and tuning, so only a change to the rules makes one diverge. `UPDATE_DOCS=1` writes
/// those that are missing, and never rewrites one.
#[test]
fn every_shipped_level_has_a_stored_recording_that_these_rules_play_with_every_hash() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("fixtures/rules-{RULES_VERSION}"));
    let mut lab = Lab::new("range");
    for level in FileKind::Level.shipped() {
        let path = folder.join(format!("{}.rook", level.name));
        if !path.exists() && std::env::var_os("UPDATE_DOCS").is_some() {
            fs::create_dir_all(&folder).unwrap();
            fs::write(&path, golden_recording(&level.name)).unwrap();
        }
        lab.open(&fs::read(path).unwrap()).unwrap();
        lab.run("seek end");
        assert_eq!(
            (lab.session.now(), lab.session.diverged_at()),
            (1800, None),
            "{} plays differently now: raise RULES_VERSION, and run `UPDATE_DOCS=1 scripts/test`",
            level.name
        );
    }
    let bytes = fs::read(folder.join("range.rook")).unwrap();
    lab.open(&rewritten(&bytes, |text| text.replacen("\"seed\":1", "\"seed\":2", 1))).unwrap();
    lab.run("seek end");
    assert!(lab.session.diverged_at().is_some());
}
