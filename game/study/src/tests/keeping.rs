use super::*;
use std::sync::atomic::Ordering::Relaxed;

const VARIED: &str = "--vary player.health=20,200 --seeds 5";
const FILES: [&str; 4] = ["results.json", "results.csv", "runs.csv", "report.html"];

impl Desk {
    fn files(&self, folder: &str) -> [String; 4] {
        FILES.map(|name| self.read(&format!("{folder}/{name}")))
    }

    fn merge(&self, folders: &str) -> anyhow::Result<Report> {
        merge(&Vec::from_iter(folders.split(' ').map(|name| self.path(name))), Some(self.path("merged")))
    }
}

#[test]
fn threads_shards_and_interruptions_do_not_change_a_result() {
    let desk = Desk::new();
    let sweep = |more: &str| desk.sweep(&format!("{DUEL} {VARIED} {more}")).unwrap();
    sweep("--threads 1 --out ~/one");
    sweep("--threads 5 --out ~/many");
    assert_eq!(desk.files("many"), desk.files("one"));

    for shard in ["1/3 --out ~/a", "2/3 --out ~/b", "3/3 --out ~/b"] {
        drop(sweep(&format!("--shard {shard}")));
    }
    desk.merge("b a").unwrap();
    assert_eq!(desk.files("merged"), desk.files("one"));

    let runs = desk.read("many/runs.jsonl");
    fs::write(desk.path("many/runs.jsonl"), &runs[..runs.match_indices('\n').nth(3).unwrap().0 + 40])
        .unwrap();
    assert_eq!(sweep("--out ~/many").asides, ["4 runs were kept from before."]);
    assert_eq!((desk.files("many"), desk.read("many/runs.jsonl").lines().count()), (desk.files("one"), 10));
}

#[test]
fn a_merge_names_what_is_missing_repeated_mismatched_or_unfinished() {
    let desk = Desk::new();
    for more in [
        "1/3 --out ~/a",
        "1/3 --out ~/again",
        "2/3 --out ~/b",
        "3/3 --out ~/c",
        "2/2 --out ~/half",
        "2/3 --seed 9 --out ~/other",
    ] {
        desk.sweep(&format!("{DUEL} {VARIED} --shard {more}")).unwrap();
    }
    fs::write(desk.path("c/runs-3-of-3.jsonl"), "").unwrap();
    for (folders, cause) in [
        ("b", "missing: shard 1/3, 3/3"),
        ("a b again", "shard 1/3 is repeated"),
        ("a half", "some are of 2 and some of 3"),
        ("a other c", "differ in their values, set-up or first seed"),
        ("a b c", "lacks 3 runs"),
        ("a nowhere", "not a study's folder"),
    ] {
        let said = refusal(desk.merge(folders));
        assert!(said.contains(cause), "{said}");
    }
    assert!(refusal(desk.sweep(&format!("{DUEL} --out ~/a"))).contains("holds another study"));
    assert!(
        refusal(desk.sweep(&format!("{DUEL} {VARIED} --shard 1/2 --out ~/a"))).contains("has shards of 3")
    );
    fs::write(desk.path("results.csv"), "mine").unwrap();
    assert!(refusal(desk.sweep(&format!("{DUEL} --out ~"))).contains("would be written over"));
}

#[test]
fn a_run_that_panics_is_reported_with_its_seed_and_the_others_go_on() {
    let desk = Desk::new();
    let (sweep, design, mut bench) = desk.parse::<Sweep>(&format!("{DUEL} --seeds 5 --out ~/a"));
    bench.before_a_tick = |world| assert!((world.seed(), world.tick()) != (3, 100), "planted");
    let report = sweep.run(&design, &bench).unwrap();
    assert!(!report.holds && report.text(80).contains("seed 3): planted"));
    assert_eq!((&report.json["cells"][0]["runs"], &report.json["panics"][0]["seed"]), (&4.into(), &3.into()));
}

#[test]
fn the_worst_median_and_best_runs_play_again_as_recordings() {
    let desk = Desk::new();
    desk.sweep(&format!("{DUEL} {VARIED} --out ~/a")).unwrap();
    let fights = Fights { folder: desk.path("a"), cell: Some(1), metric: "damage.taken".into() };
    let harm = [Pick::Best, Pick::Median, Pick::Worst].map(|pick| {
        let recording = rookery_host::Recording::read("run", &fights.record(pick).unwrap().0).unwrap();
        recording.pulses.last().unwrap().1["damage.taken"].value()
    });
    assert!(harm.is_sorted() && harm[0] < harm[2], "{harm:?}");
    assert!(fights.record(Pick::Seed(4)).unwrap().1.starts_with("run 8 (200, seed 4)"));
}

#[test]
fn names_stay_text_in_the_page_and_the_tables() {
    let desk = Desk::new();
    desk.sweep(&format!(
        r#"{DUEL} --seeds 2 --out ~/a --vary 'enemies.saw.exploits="=1+1","<img src=x>\"&"'"#
    ))
    .unwrap();
    let [_, results, runs, page] = desk.files("a");
    assert!(
        page.contains("&lt;img src=x&gt;&quot;&amp;")
            && !page.contains("<img src=x")
            && !page.contains("http")
    );
    assert!(
        [results, runs]
            .iter()
            .all(|table| table.contains(r#""'=1+1","#) && table.contains(r#""<img src=x>""&","#))
    );
}

/// What designers have stored must open in every later release.
#[test]
fn a_study_of_the_first_format_is_still_reported_on() {
    let desk = Desk::new();
    let fixture = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fixtures/format-1");
    let report = merge(&[fixture], Some(desk.path("a"))).unwrap();
    assert_eq!(report.json["cells"][1]["metrics"]["player.health"]["mean"], 200.0);
}

#[test]
fn pruning_spares_a_study_that_is_running() {
    let desk = Desk::new();
    let take = |key: &str| crate::store::Folder::among(&desk.path("studies"), key).unwrap();
    let running = take("running");
    let finished = take("finished").path;
    for folder in [&running.path, &finished] {
        fs::File::open(folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    for number in 0..40 {
        drop(take(&number.to_string()));
    }
    assert!(running.path.exists() && !finished.exists() && take("running").path != running.path);
}

#[test]
fn a_tune_that_was_stopped_goes_on_to_the_same_answer_and_keeps_every_old_preset() {
    let desk = Desk::new();
    let line = format!("{DUEL} --target player.health=100 --move player.health=50..400 --seeds 2 --rounds 1");
    let tune = |studies: &str, out: &str, stops_after: u64| {
        let (tune, design, bench) = desk.parse::<Tune>(&format!("{line} --out ~/{out}"));
        std::thread::scope(|scope| {
            let work = scope.spawn(|| tune.run_among(&desk.path(studies), &design, &bench));
            while !work.is_finished() {
                bench.is_stopped.store(bench.done.load(Relaxed) > stops_after, Relaxed);
                std::thread::sleep(std::time::Duration::from_micros(200));
            }
            work.join().unwrap()
        })
    };
    fs::write(desk.path("tuned.yaml"), "version: 1 # mine\nplayer: {health: 7}\n").unwrap();
    let whole = tune("whole", "tuned.yaml", u64::MAX).unwrap();
    assert!(tune("stopped", "never.yaml", 6).is_err());
    let resumed = tune("stopped", "tuned.yaml", u64::MAX).unwrap();
    assert!(
        whole.holds
            && resumed.json == whole.json
            && resumed.asides[0].ends_with("runs were kept from before.")
    );
    assert!(desk.read("tuned.yaml.bak").contains("health: 7") && desk.path("tuned.yaml.2.bak").exists());
    fs::write(desk.path("claims.yaml"), "version: 1\nclaims: {}").unwrap();
    assert!(tune("refused", "claims.yaml", u64::MAX).is_err() && !desk.path("refused").exists());
}
