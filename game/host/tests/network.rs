//! Matches through 100 ms of delay each way, jitter and 5% loss.

use glam::Vec3;
use rookery_content::tuning::PlayerSide;
use rookery_content::{FileKind, Source};
use rookery_host::net::Ticket;
use rookery_host::{Recording, Session, Setup};
use rookery_sim::{Input, Outcome};
use rookery_tests::Party;

fn named(name: &str) -> Ticket {
    Ticket { name: name.into(), ..Ticket::default() }
}

fn pilots(party: &Party) -> Vec<String> {
    party.session.company().unwrap().seats.iter().map(|sitter| sitter.pilot()).collect()
}

#[test]
fn a_craft_answers_at_once_and_ends_where_the_host_has_it_as_does_its_image_elsewhere() {
    let mut party = Party::on("range", &[], 2, 1);
    party.join(named("one"));
    party.join(named("two"));
    let ship = party.run(2.0).guests[0].frame().player().unwrap().clone();
    party.guests[0].input.thrust = Vec3::Z;
    assert!(party.run(0.08).guests[0].frame().player().unwrap().position.distance(ship.position) > 0.05);
    assert_eq!(party.session.world().position_of(ship.id), Some(ship.position), "the host cannot know yet");

    party.guests[0].corrections.clear();
    party.guests[0].input.dash = true;
    party.run(1.5).guests[0].input = Input::default();
    let truth = party.run(3.0).session.world().position_of(ship.id).unwrap();
    assert!(truth.distance(ship.position) > 30.0);
    for visitor in &party.guests {
        assert!(visitor.frame().body(ship.id).unwrap().position.distance(truth) < 0.02);
    }
    assert!(party.guests[0].corrections.iter().all(|metres| *metres < 0.25));
}

#[test]
fn one_firing_brings_a_whole_pattern_and_a_live_edit_reaches_everyone() {
    let mut party = Party::on("range", &[], 2, 1);
    party.join(named("one"));
    party.command("set patterns.burst {shape: sphere, count: 900}");
    let weapon = party.session.stack().tuning().player.weapons.keys().next().unwrap().clone();
    party.command(&format!(
        "set player.weapons.{weapon} {{pattern: burst, speed: 10, range: 20, interval: 5}}"
    ));
    assert_eq!(party.run(2.0).guests[0].guest.view().unwrap().1.values(), party.session.stack().values());

    let sent = |party: &Party| party.relay.players[0].bytes[0];
    let quiet = sent(&party).abs_diff(sent(party.run(1.5)));
    party.guests[0].input.fire = true;
    let busy = sent(&party).abs_diff(sent(party.run(1.5)));
    let truth = party.session.frame(usize::MAX).shots;
    let seen = party.guests[0].frame().shots.clone();
    assert!(truth.positions.len() > 700 && truth.positions.len().abs_diff(seen.positions.len()) < 30);
    assert!(busy < quiet + 5000, "{quiet} bytes became {busy}");
    assert!(party.run(2.0).guests[0].frame().shots.positions.is_empty());
}

#[test]
fn a_bot_takes_over_from_a_player_who_drops_and_gives_the_seat_back() {
    let mut party = Party::on("range", &[], 3, 1);
    party.join(named("one"));
    let ship = party.join(named("two")).frame().huds[0].ship;
    assert_eq!(pilots(&party), ["one", "two", "bot ace"]);
    party.guests[1].parting = Some("its machine has died".into());
    assert_eq!(pilots(party.run(1.5)), ["one", "two (away)", "bot ace"]);
    assert_eq!(party.join(named("two")).frame().huds[0].ship, ship);
    party.guests[0].parting = Some("and so has this".into());
    assert_eq!(pilots(party.run(11.0)), ["bot ace", "two", "bot ace"]);
    let line = party.session.company().unwrap().seats[1].line.unwrap();
    assert!(
        (180.0..260.0).contains(&line.delay_ms) && line.loss > 0.0 && line.up_bytes_per_s > 0.0,
        "{line:?}"
    );
}

#[test]
fn whoever_cannot_play_is_told_why() {
    let mut party = Party::on("range", &[], 2, 1);
    let level = |name| Source::find(FileKind::Level, name, "".as_ref()).unwrap();
    let edited = Source { text: format!("{}\n# mine", level("range").text).into(), ..level("range") };
    let mut refusal = |ticket| party.join(ticket).parting.clone().unwrap_or_default();
    for (ticket, words) in [
        (Ticket { code: "not the code".into(), ..named("a") }, "check the address and the code"),
        (
            Ticket { level: Some(level("city")), ..named("a") },
            "plays `range`, and the player asked for `city`",
        ),
        (Ticket { level: Some(edited), ..named("a") }, "the host's level `range` differs"),
        (Ticket { side: Some(PlayerSide::Invader), ..named("a") }, "`range` has no invader"),
    ] {
        let why = refusal(ticket);
        assert!(why.contains(words), "{why}");
    }
    assert_eq!(refusal(Ticket { level: Some(level("range")), ..named("a") }) + &refusal(named("b")), "");
    assert!(refusal(named("c")).contains("the match is full"));
    let why = party.session.execute("level haul", "".as_ref()).unwrap_err();
    assert!(why.contains("`haul` is for one player"), "{why}");
}

#[test]
fn each_side_sees_its_own_fight_and_result_and_the_match_replays() {
    let mut party = Party::on("city", &["city.population={car: 10, citizen: 10}"], 3, 1);
    let giant = party.join(Ticket { side: Some(PlayerSide::Invader), ..named("giant") }).frame().huds[0].ship;
    let pilot = party.join(named("pilot")).frame().huds[0].ship;
    for visitor in &mut party.guests {
        visitor.input.thrust = Vec3::Z;
    }
    let frames = [0, 1].map(|index| party.run(1.0).guests[index].frame());
    assert!(frames[0].body(pilot).unwrap().fights_players && frames[1].body(giant).unwrap().fights_players);
    assert!(frames[0].objectives[0].starts_with("wreck") && frames[1].objectives[0].starts_with("kill"));

    party.command("set city.invader.health 1");
    party
        .until(120.0, |party| party.guests.iter().all(|visitor| visitor.frame().outcome != Outcome::Running));
    assert_eq!([0, 1].map(|index| party.guests[index].frame().outcome), [Outcome::Lost, Outcome::Won]);
    assert_eq!(party.guests[0].guest.results(), party.guests[1].guest.results());

    let folder = tempfile::tempdir().unwrap();
    party.session.execute("record save match.rook", folder.path()).unwrap();
    let recording = Recording::read("match", &folder.path().join("match.rook")).unwrap();
    let mut replay = Session::of_recording(recording, Setup::plain_settings());
    replay.seek(u64::MAX);
    assert_eq!((replay.diverged_at(), replay.hash_text()), (None, party.session.hash_text()));
}

#[test]
fn guests_follow_a_pause_a_rewind_a_restart_and_a_new_level() {
    let mut party = Party::on("arena", &["player.invulnerable=true"], 2, 1);
    party.join(named("one"));
    party.run(3.0).command("pause");
    for line in ["step 7", "rewind 2", "restart", "level range"] {
        party.command(line);
        let seen = party.run(2.0).guests[0].frame();
        let truth = party.session.frame(0);
        assert_eq!((seen.tick, seen.bodies.len()), (truth.tick, truth.bodies.len()), "{line}");
    }
    party.command("resume");
    let start = party.run(1.0).session.frame(0).player().unwrap().position;
    party.guests[0].input.thrust = Vec3::Y;
    assert!(party.run(1.0).session.frame(0).player().unwrap().position.y > start.y + 3.0);
}

#[test]
fn a_guests_shots_hit_what_it_saw_at_150_ms_each_way_and_the_match_replays() {
    let edits = [
        "player.invulnerable=true",
        "player.weapons.cannon={speed: 2000, range: 200, spread: 0, radius: 0.05, interval: 0.2, damage: 1, bloom: {per_shot: 0, moving: 0}, recoil: {kick: 0, sway: 0, push: 0}}",
        "enemies.flanker.health=5000",
        "encounter.spawns=[{kind: flanker, at: [0, 20, -30]}]",
        "trees.flanker={type: keep, query: patrol}",
    ];
    // With assistance too, which must pull towards the target as it was seen.
    for assist in [0, 20] {
        let mut party = Party::on("range", &edits, 2, 1);
        party.relay.delay = std::time::Duration::from_millis(150);
        party.command(&format!("set player.weapons.cannon.assist {assist}"));
        party.command("set controls.stand_in idle");
        party.join(named("one"));
        let target = party.run(3.0).session.world().enemies().next().unwrap();
        let mut behind = Vec::new();
        for _ in 0..rookery_sim::ticks(20.0) {
            let frame = party.guests[0].frame();
            let seen = frame.body(target).unwrap().position;
            let offset = seen - frame.player().unwrap().position;
            let fire = offset.length() < 150.0;
            party.guests[0].input =
                Input { aim: rookery_sim::math::Heading::of(offset), fire, ..Input::default() };
            behind.push(party.session.world().position_of(target).unwrap().distance(seen));
            party.tick();
        }
        let metrics = party.session.world().metrics();
        let [shots, hits] = ["player.shots", "player.hits"].map(|name| metrics[name].value());
        behind.sort_by(f32::total_cmp);
        assert!(behind[behind.len() / 2] > 1.5, "it must see the target too late to hit it as it is now");
        assert!(shots > 40.0 && hits > shots * 0.9, "{hits} of {shots}");

        let home = tempfile::tempdir().unwrap();
        party.command(&format!("record save {}", home.path().join("it.rook").display()));
        let recording = Recording::read("it", &home.path().join("it.rook")).unwrap();
        let mut replay = Session::of_recording(recording, Setup::plain_settings());
        replay.seek(u64::MAX);
        assert_eq!(replay.world().hash(), party.session.world().hash());
    }
}
