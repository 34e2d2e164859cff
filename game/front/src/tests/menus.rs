use super::*;
use crate::input::CLICK;

#[test]
fn keys_mouse_and_gamepad_each_get_from_the_title_into_a_level() {
    let by_keys = |player: &mut Player| _ = player.press("Enter ArrowDown Enter");
    let by_pad = |player: &mut Player| {
        player.press("PadA PadDown PadDown");
        player.frame(Devices { left_stick: glam::Vec2::Y, ..Devices::default() });
        player.press("PadA");
    };
    let by_mouse = |player: &mut Player| {
        for row in [0, 2] {
            player.wait(0.4).paint();
            let cursor = Some(player.front.place_of_row(row));
            let click = vec![CLICK.to_owned()];
            player.frame(Devices { cursor, pressed: click.clone(), down: click, ..Devices::default() });
            player.wait(0.2);
        }
    };
    for play in [by_keys, by_pad, by_mouse] {
        let mut player = Player::new(Opening::Title, "range");
        assert_eq!(player.wait(0.5).session.now(), 0);
        play(&mut player);
        assert!(player.level() == "canyon" && !player.front.is_in_a_menu() && player.session.now() > 0);
    }
}

#[test]
fn the_picker_has_the_players_own_files_and_a_wrong_one_says_why() {
    let mut player = Player::new(Opening::Title, "range");
    let level =
        Source::find(FileKind::Level, "range", Path::new("")).unwrap().text.replace("voxel: 4", "voxel: 8");
    player.write("levels/my_yard.yaml", &level);
    player.write("levels/broken.yaml", "bounds: [");
    player.write("here/gentle.yml", "version: 1\nplayer: {health: 999}");
    player.write("here/compose.yaml", "services: {}");
    assert_eq!(
        player.choose("Play").rows()[FileKind::Level.shipped().len() + 1..],
        ["Broken", "My yard", "Back"]
    );
    assert!(player.choose("Broken").text().contains("broken.yaml:"));
    player.choose("OK").focus("Difficulty").press("ArrowLeft ArrowLeft").choose("My yard");
    assert_eq!((player.level(), player.stage.ship().unwrap().health), ("my_yard", 999.0));
}

#[test]
fn the_hangars_parts_are_kept_and_fly_in_fights_but_not_in_survival() {
    let mut player = Player::new(Opening::Title, "range");
    player.choose("Hangar").press("ArrowLeft");
    let mut player = player.come_back();
    assert_eq!(player.choose("Play > Range").stage.ship().unwrap().armour, 120.0);
    assert_eq!(player.press("Escape").choose("Levels > Outpost").stage.ship().unwrap().armour, 0.0);
}

#[test]
fn options_are_drafted_applied_undone_and_saved_and_leaving_asks() {
    let mut player = Player::new(Opening::Title, "range");
    let view = |player: &Player| player.front.options().field_of_view;
    assert_eq!(view(player.choose("Options").focus("Field of view").press("ArrowRight")), 65.0);
    assert_eq!(view(player.choose("Apply")), 70.0);
    assert_eq!((view(player.choose("Undo")), player.read("settings.yaml")), (65.0, None));

    player.choose("Shake").press("Escape").choose("Stay > Back > Discard");
    assert!(player.front.options().shake && player.rows()[0] == "Play");
    player.choose("Options").focus("Music").press("A A A").press("Escape").choose("Save");
    assert!(player.read("settings.yaml").unwrap().contains("\nmusic: 0.3\n"));
    assert_eq!(player.come_back().front.options().music, 0.3);
}

#[test]
fn a_display_change_goes_back_unless_it_is_kept_and_is_not_saved_until_then() {
    let mut player = Player::new(Opening::Title, "range");
    let is_full = |player: &Player| player.front.options().display.fullscreen;
    assert!(is_full(player.choose("Options > Fullscreen > Invert aim > Save").wait(9.0)));
    assert_eq!(player.read("settings.yaml"), None);
    assert!(!is_full(player.wait(1.5)));
    let mut player = player.come_back();
    assert!(player.front.options().invert && !is_full(&player));
    player.choose("Options > Fullscreen > Save > Keep it").wait(11.0);
    assert!(is_full(&player.come_back()));
}

#[test]
fn a_rebound_key_swaps_with_its_old_action_and_is_no_longer_a_shortcut() {
    let mut player = Player::new(Opening::Title, "range");
    player.choose("Options > Controls > Scan").press("Tab P").choose("Forward").press("S").choose("Back");
    player.choose("Save");
    let mut player = player.come_back();
    player.choose("Play > Range").press("P S");
    assert!(player.stage.hud().pulse.is_some() && player.stage.ship().unwrap().position.z < 0.0);
    assert!(player.press("W W").stage.ship().unwrap().position.z > 0.0);
}

#[test]
fn a_damaged_file_is_kept_aside_and_reported_and_none_before_it_is_lost() {
    let mut player = Player::new(Opening::Title, "range");
    let files = [
        ("settings", "version: 1\nvolume: 7"),
        ("saves/outpost", "version: 1\nlevel: outp"),
        ("hangar", "version: 2"),
    ];
    for round in ["1", "2"] {
        for (name, text) in &files {
            player.write(&format!("{name}.yaml"), text);
        }
        player = player.come_back();
        let reports = files.map(|_| (player.text(), player.choose("OK")).0).concat();
        assert!(reports.contains("settings.yaml:2: volume") && reports.contains("newer than"), "{reports}");
        for (name, text) in files {
            assert_eq!(player.read(&format!("{name}.damaged-{round}")).unwrap(), text);
        }
        assert_eq!(player.rows()[0], "Play");
    }
}

/// What players have stored must open in every later release.
#[test]
fn the_first_formats_of_settings_hangar_and_saves_open_whole() {
    let player = Player::new(Opening::Title, "range");
    player.write("settings.yaml", include_str!("../../fixtures/settings-1.yaml"));
    player.write("hangar.yaml", include_str!("../../fixtures/hangar-1.yaml"));
    player.write("saves/outpost.yaml", include_str!("../../fixtures/save-1.yaml"));
    let mut player = player.come_back();
    let kept = rookery_content::profile::text_of(player.front.options());
    for line in include_str!("../../fixtures/settings-1.yaml").lines() {
        assert!(kept.lines().any(|it| it == line), "{line} is not in {kept}");
    }
    assert_eq!(player.front.games.hangar.fitted["wings"], "swift");
    let ship = player.choose("Continue").stage.ship().unwrap().clone();
    assert_eq!(
        (ship.armour, &*ship.loadout[0].1, player.stage.hud().guide.cargo[3].count),
        (60.0, "bulwark", 2)
    );
    assert!(
        player.stage.picture.frame.objectives[0].starts_with("wave 3")
            && player.stage.picture.frame.props[0].is_busy
    );
}

#[test]
fn every_screen_paints_something_in_a_window_of_any_shape() {
    let mut player = Player::new(Opening::Title, "outpost");
    for path in ["Hangar", "Back > Options", "Controls", "Fire", "", "", "", "Play", "Outpost"] {
        if path.is_empty() {
            player.press("Escape")
        } else {
            player.choose(path)
        };
        for window in [(1, 1), (64, 8192), (8192, 64), (1280, 720)] {
            player.window = window.into();
            assert!(player.paint().pixels.iter().any(|pixel| pixel[3] == 255), "{path} {window:?}");
        }
    }
}

#[test]
fn the_city_asks_for_a_side_and_the_invaders_buttons_work_its_hands() {
    let mut player = Player::new(Opening::Title, "range");
    player.choose("Play > City > Invader").wait(0.5);
    assert_eq!(&*player.stage.ship().unwrap().kind, "invader");
    assert_eq!(player.press("F").stage.hud().reach.as_ref().unwrap().is_busy, [false, true]);
    player.paint();
}

#[test]
fn the_menus_host_a_level_for_several_and_join_by_a_typed_address_and_code() {
    use rookery_host::net::{Invitation, Ticket};
    let mut player = Player::new(Opening::Title, "range");
    player.choose("Play together > Host").focus("Seats").press("ArrowLeft").choose("Pick a level");
    assert_eq!(
        player.rows(),
        ["Difficulty", "Arena", "Canyon", "City", "Depot", "Foundry", "Hive", "Manor", "Range", "Back"]
    );
    player.choose("Arena");
    assert_eq!(player.meetings, [Meeting::Host(Invitation { seats: 4, ..Invitation::default() })]);

    let mut player = Player::new(Opening::Title, "range");
    player.choose("Play together > Join");
    for (field, typed) in [("Address", "localhostt\u{8}"), ("Code", "ABC-123")] {
        player.choose(field).frame(Devices { typed: typed.into(), ..Devices::default() });
        player.press("Enter");
    }
    player.choose("Join");
    let ticket = Ticket { address: "localhost".into(), code: "ABC-123".into(), ..Ticket::default() };
    assert_eq!(player.meetings, [Meeting::Join(ticket)]);
    player.front.arrive(Err("the match is full".into()), &player.stage);
    assert!(player.text().contains("the match is full"));
    assert_eq!(player.choose("OK").rows()[0], "Address");
}
