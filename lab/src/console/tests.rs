//! The real app against a fake terminal and a session in this process.

use super::app::{App, Request, View};
use super::keys::Scope;
use super::views;
use clap::Parser;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use rookery_content::declare::{DeclaredRecord, reference};
use rookery_content::level::Plan;
use rookery_host::Session;
use rookery_host::live::Seen;
use rookery_link::command::COMMANDS;
use rookery_link::{Scene, log};
use std::path::Path;

struct Desk {
    app: App,
    session: Session,
    seen: Seen,
    digest: super::digest::Digest,
}

impl Desk {
    fn new() -> Self {
        let setup = crate::Cli::parse_from(["rookery", "--bot", "idle"]).setup;
        let mut desk = Self {
            app: App::new(true),
            session: Session::new(setup.checkpoint(false).unwrap()).unwrap(),
            seen: Seen::default(),
            digest: Default::default(),
        };
        desk.app.on_connected();
        desk.keys(":step 400\n");
        desk
    }

    fn event(&mut self, event: Event) {
        self.app.on_terminal(event);
        while let Some(request) = (!self.app.requests.is_empty()).then(|| self.app.requests.remove(0)) {
            if let Request::Study(job) = request {
                self.app.on_finding(job.run());
                continue;
            }
            let Request::Send(line) = request else { continue };
            let reply = self.session.execute(&line, Path::new(""));
            let scene = Scene { shapes: self.session.shapes().into(), ..self.session.scene() };
            let update;
            (update, self.seen) = self.seen.update(&self.session, scene.into());
            let as_sent = serde_json::from_str(&serde_json::to_string(&update).unwrap()).unwrap();
            self.app.on_update(*self.digest.of(as_sent));
            self.app.on_reply(reply);
        }
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '↑' => KeyCode::Up,
                '\x1b' => KeyCode::Esc,
                letter => KeyCode::Char(letter),
            };
            self.event(Event::Key(code.into()));
        }
        self
    }

    fn screen(&mut self, width: u16, height: u16) -> Vec<String> {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| views::draw(frame, &mut self.app)).unwrap();
        let rows = terminal.backend().buffer().content.chunks(width.max(1).into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    fn log(&mut self, level: log::Level, message: &str) {
        self.app.model.add_own_log(level, "test", message.to_owned());
    }

    fn get(&self, path: &str) -> String {
        rookery_content::text::flow(self.session.stack().get(path).unwrap())
    }
}

#[test]
fn every_view_and_pop_up_draws_at_every_size() {
    let sides = [0, 1, 2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 25, 40];
    let states = [
        ("", "Radar"),
        ("vt+", "side"),
        ("\tz", "flanker #1"),
        ("2", "Tunables"),
        ("/accel\n\n", "Curve editor"),
        ("3", "Agents"),
        ("4", "Metrics"),
        ("5k", "Logs"),
        ("6", "used by"),
        ("6\nlLi", "Probe: flank as sniper"),
        ("6=", "used by flanker"),
        ("7", "Timeline: 00:06.6"),
        ("7H:set enemies.flanker.flight.max_speed 3\n>>>", "difference"),
        ("<<<l>4", "other branch"),
        ("y", "Sight:"),
        ("Y", "flanker #1 at"),
        ("8jj\nO", "level.geometry.keep_nw"),
        ("8!X", "cover at"),
        ("9j", "bricks, 64 pixels"),
        ("s", "Spawn"),
        ("?", "Help"),
        ("lq", "Unsaved"),
        (":set ", "tab completes"),
        (":nonsense\n", "no command"),
    ];
    for (keys, expected) in states {
        let mut desk = Desk::new();
        desk.log(log::Level::Warn, &"a long line ".repeat(30));
        desk.log(log::Level::Info, "広い文字");
        desk.keys(keys);
        for (width, height) in
            sides.into_iter().chain([80, 200]).flat_map(|width| sides.map(|height| (width, height)))
        {
            desk.screen(width, height);
        }
        let screen = desk.screen(80, 24).join("\n");
        assert!(screen.contains(expected), "{screen}");
    }
}

#[test]
fn key_releases_are_ignored_and_altgr_characters_arrive() {
    let mut desk = Desk::new();
    desk.event(Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char('2'),
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    assert_eq!(desk.app.view, View::Fight);
    desk.keys(":")
        .event(Event::Key(KeyEvent::new(KeyCode::Char('['), KeyModifiers::CONTROL | KeyModifiers::ALT)));
    assert_eq!(desk.app.prompt.unwrap().text(), "[");
}

#[test]
fn a_scrolled_back_log_holds_still_and_jumps_to_warnings() {
    let mut desk = Desk::new();
    for line in 0..100 {
        desk.log(if line == 7 { log::Level::Warn } else { log::Level::Info }, &format!("line {line}."));
    }
    desk.keys("5").screen(80, 24);
    let held = desk.keys("kkk").screen(80, 24);
    for line in 100..150 {
        desk.log(log::Level::Info, &format!("line {line}."));
    }
    assert_eq!(desk.screen(80, 24), held);
    assert!(desk.keys("N").screen(80, 24).concat().contains("line 7."));
    assert!(desk.keys("G").screen(80, 24).concat().contains("line 149."));
    assert_eq!(desk.keys("/level:warn\n").screen(80, 24).concat().matches(" line ").count(), 1);
}

#[test]
fn the_command_line_completes_and_recalls() {
    let mut desk = Desk::new();
    assert_eq!(desk.keys(":nud\t sniperhealth\t 2\n").get("enemies.sniper.health"), "100");
    assert_eq!(desk.keys(":↑\n").get("enemies.sniper.health"), "110");
}

#[test]
fn a_curve_is_edited_by_its_points() {
    let mut desk = Desk::new();
    desk.keys("/sniper braking\n\nikl\tx\x1b");
    assert_eq!(desk.get("enemies.sniper.flight.braking"), "[[0, 12], [0.55, 17]]");
}

#[test]
fn a_click_on_the_radar_selects_the_agent_under_it() {
    let mut desk = Desk::new();
    let screen =
        desk.keys(":despawn all\n:spawn flanker at -70,40,0\n:spawn saw at 70,40,0\n").screen(120, 40);
    let find = |(row, line): (usize, &String)| {
        Some((line.chars().take(60).skip(12).position(|letter| letter == 'a')? as u16 + 12, row as u16))
    };
    let (column, row) = screen.iter().enumerate().skip(3).find_map(find).unwrap();
    desk.event(Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column,
        row,
        modifiers: KeyModifiers::NONE,
    }));
    assert_eq!(desk.session.scene().inspection.unwrap().kind, "saw");
}

#[test]
fn enter_on_a_log_line_seeks_to_it_while_its_branch_is_in_play() {
    let mut desk = Desk::new();
    let take = desk.session.scene().timeline.takes[0].0;
    desk.log(log::Level::Warn, "is stuck");
    let (_, record) = desk.app.model.logs.back_mut().unwrap();
    record.tick = 123;
    record.take = take;
    record.agent = Some(3);
    desk.keys("5\n");
    assert_eq!((desk.session.now(), desk.session.settings().selected), (123, Some(rookery_sim::Id(3))));
    let screen = desk.keys("<:set player.health 7\n>>\n").screen(80, 24).concat();
    assert!(screen.contains("not from this branch"), "{screen}");
}

#[test]
fn quitting_while_rewound_still_asks_about_later_edits() {
    let screen = Desk::new().keys("l<<q").screen(80, 24).concat();
    assert!(screen.contains("loses 1 edit"), "{screen}");
}

#[test]
fn quitting_waits_for_an_edit_that_is_on_its_way() {
    let mut desk = Desk::new();
    desk.app.on_terminal(Event::Key(KeyCode::Char('l').into()));
    desk.app.on_terminal(Event::Key(KeyCode::Char('q').into()));
    assert!(matches!(desk.app.requests[..], [Request::Send(_)]));
    desk.event(Event::FocusGained);
    assert!(desk.screen(80, 24).concat().contains("loses 1 edit"));
}

#[test]
fn edits_that_are_still_to_come_in_a_fork_are_counted() {
    let mut desk = Desk::new();
    desk.keys(":set player.health 9\n:seek 2\n:set player.armour 9\n");
    assert!(desk.keys("q").screen(120, 30).concat().contains("loses 2 edits"));
}

/// `UPDATE_DOCS=1 cargo test` rewrites them.
#[test]
fn the_manuals_generated_tables_are_current() {
    let table = |heading: &str, rows: Vec<(&str, &str)>| {
        let rows = rows
            .into_iter()
            .map(|(name, meaning)| format!("| `{}` | {meaning} |\n", name.replace('|', "\\|")));
        format!("| {heading} | Does |\n|---|---|\n{}\n", String::from_iter(rows))
    };
    let scopes = [Scope::Everywhere].into_iter().chain(View::ALL.map(Scope::View)).chain([
        Scope::Curve,
        Scope::Spawner,
        Scope::Leaving,
    ]);
    let keys = scopes.map(|scope| {
        format!(
            "## {}\n\n{}",
            scope.title(),
            table("Keys", scope.bindings().map(|it| (it.keys(), it.help)).collect())
        )
    });
    for (page, generated) in [
        ("nodes.md", rookery_modes::vocabulary().in_markdown()),
        ("metrics.md", rookery_modes::metrics().in_markdown()),
        ("tunables.md", reference::markdown(rookery_modes::vocabulary().record)),
        ("level-keys.md", reference::markdown(Plan::record())),
        ("commands.md", table("Command", COMMANDS.to_vec())),
        ("claim-keys.md", reference::markdown(rookery_content::claims::Claims::record())),
        ("keys.md", keys.collect()),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs").join(page);
        let text = std::fs::read_to_string(&path).unwrap();
        let start = "<!-- generated -->\n";
        let end = "<!-- end of generated -->";
        let current = format!(
            "{}{start}{generated}{end}{}",
            text.split_once(start).unwrap().0,
            text.split_once(end).unwrap().1
        );
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &current).unwrap();
        }
        assert!(
            std::fs::read_to_string(&path).unwrap() == current,
            "docs/{page} is stale; run `UPDATE_DOCS=1 scripts/test`"
        );
    }
}

#[test]
fn a_study_measures_the_unsaved_edits_and_one_key_opens_its_worst_run() {
    let mut desk = Desk::new();
    let folder = tempfile::tempdir().unwrap();
    let shows = |desk: &mut Desk, text: &str| {
        let screen = desk.screen(110, 36).join("\n");
        assert!(screen.contains(text), "{screen}");
    };
    shows(desk.keys("0S\n"), "a value is required");
    let out = folder.path().display();
    desk.keys(&format!(
        "\x1b:set player.health 777\n:sweep --vary bot=idle,ace --seeds 3 --seconds 0.5 --out {out}\n"
    ));
    shows(desk.keys("/player.health\n"), "ace    777");
    shows(desk.keys("j\n"), "(ace, seed");
    assert_eq!((desk.app.view, desk.session.playback().end), (View::Timeline, 30));
    for size in 0..60 {
        _ = desk.keys("0").screen(size, size / 2);
    }
}
