use super::*;

impl Player {
    fn carries(&self) -> Vec<u32> {
        self.stage.hud().guide.cargo.iter().map(|cargo| cargo.count).collect()
    }

    fn visit(&mut self, path: &str) -> &mut Self {
        let at = self
            .session
            .stack()
            .things()
            .into_iter()
            .find(|thing| thing.name() == path)
            .unwrap()
            .aabb
            .centre();
        self.run(&format!("move player to {},{},{}", at.x, at.y + 8.0, at.z));
        self.wait(0.1)
    }
}

#[test]
fn a_player_harvests_smelts_upgrades_quits_and_continues_by_keys_or_by_the_dpad() {
    for [drill, smelt, collect, buy] in
        [["E W", "E W D E", "E S E", "E A A E"], ["PadUp", "PadUp PadRight", "PadDown", "PadLeft PadLeft"]]
    {
        let mut player = Player::new(Opening::Title, "range");
        player
            .choose("Play > Outpost")
            .visit("near_coal")
            .press(drill)
            .wait(5.0)
            .visit("near_ore")
            .press(drill)
            .wait(6.5);
        assert_eq!(player.carries(), [6, 4, 0, 0]);
        let before = player.visit("furnace").stage.ship().unwrap().position;
        player.press(smelt).wait(9.5).press(collect);
        assert_eq!((player.carries(), player.stage.ship().unwrap().position), (vec![0, 2, 0, 3], before));
        player.visit("workshop").press(buy);

        let mut player = player.come_back();
        assert_eq!(player.choose("Continue").carries(), [0, 2, 0, 0]);
        assert_eq!(player.stage.ship().unwrap().loadout[0].1, "swift");
    }
}

#[test]
fn a_saved_game_is_replaced_only_when_the_player_says_so_and_never_by_a_trial() {
    let player = Player::new(Opening::Title, "range");
    player.write("saves/outpost.yaml", include_str!("../../fixtures/save-1.yaml"));
    let mut player = Player::at_home(player.home, Opening::Trial, "outpost");
    player.wait(4.0);
    player.front.finish(&player.stage);
    let mut player = Player::at_home(player.home, Opening::Level, "outpost");
    assert!(player.wait(4.0).text().contains("2 waves beaten"));
    assert_eq!(
        player.press("Escape").wait(4.0).read("saves/outpost.yaml").unwrap(),
        include_str!("../../fixtures/save-1.yaml")
    );
    assert!(
        player
            .choose("Play > Outpost > New game")
            .wait(4.0)
            .read("saves/outpost.yaml")
            .unwrap()
            .contains("waves: 0")
    );
}

#[test]
fn a_death_brings_the_recap_and_then_a_rewind_or_a_fresh_start() {
    let mut player = Player::new(Opening::Level, "range");
    player.run("spawn sniper=3");
    let die = |player: &mut Player| assert!((0..60).any(|_| player.wait(1.0).front.shows_results()));
    die(&mut player);
    assert!(
        player.text().contains("Defeat") && player.text().contains("last blow: sniper"),
        "{}",
        player.text()
    );
    assert!(player.choose("Rewind").stage.ship().is_some_and(|ship| ship.health < 250.0));
    die(&mut player);
    assert_eq!(player.choose("Retry").stage.ship().unwrap().health, 250.0);
    assert!(!player.front.is_in_a_menu() && !player.session.settings().paused);
}

#[test]
fn with_flashing_off_the_hud_of_a_latched_and_wounded_ship_holds_still() {
    let reds = |flashing: bool| {
        let mut player = Player::new(Opening::Trial, "range");
        player.front.options.applied.flashing = flashing;
        for line in ["set enemies.saw.latch.damage 0", "spawn saw"] {
            player.run(line);
        }
        assert!((0..40).any(|_| player.wait(0.5).stage.hud().is_held));
        let banner = |player: &mut Player| {
            player.wait(0.1).paint().pixels[640 * 46..640 * 58]
                .iter()
                .filter(|it| it[3] == 255)
                .map(|it| it[1])
                .max()
        };
        std::collections::BTreeSet::from_iter((0..5).map(|_| banner(&mut player))).len()
    };
    assert!(reds(true) > 1);
    assert_eq!(reds(false), 1);
}

#[test]
fn a_won_game_is_over_and_a_save_outlives_its_preset_and_a_new_game() {
    let player = Player::new(Opening::Title, "range");
    player.write(
        "saves/outpost.yaml",
        &include_str!("../../fixtures/save-1.yaml").replace("hard", "gone.yaml"),
    );
    let mut player = player.come_back();
    assert!(player.choose("Continue").stage.picture.frame.objectives[0].starts_with("wave 3"));
    player.run("set encounter.win.survive 1");
    assert!(player.wait(4.0).text().contains("Victory") && player.read("saves/outpost.yaml").is_none());
    assert!(player.choose("Play again").stage.picture.frame.objectives[0].starts_with("wave 1"));
    assert!(player.read("saves/outpost.previous").unwrap().contains("waves: 2"));
}

#[test]
fn docking_the_core_saves_the_haul_and_the_title_goes_on_from_that_station() {
    let mut player = Player::new(Opening::Level, "haul");
    assert!(player.press("E W").stage.hud().guide.core.unwrap().is_carried);
    player.run("move player to 30,0,250");
    player.wait(3.0).press("E W").paint();
    let mut player = player.come_back();
    let truck = player.choose("Continue").wait(0.2).stage.ship().unwrap().position;
    assert!(truck.with_y(0.0).distance(Vec3::new(30.0, 0.0, 250.0)) < 8.0, "{truck}");
}

#[test]
fn a_prompt_is_met_by_its_key_the_option_lengthens_it_and_a_checkpoint_saves() {
    let player = Player::new(Opening::Title, "range");
    player.write("settings.yaml", "version: 1\nwindows: 2");
    let mut player = Player::at_home(player.home, Opening::Level, "gauntlet");
    player.run("move player to 0,1.2,-110");
    player.wait(0.1).run("move player to 0,1.2,-178");
    let prompt = player.wait(1.0).stage.hud().guide.prompt.unwrap();
    assert_eq!((prompt.window, player.session.world().pace()), (2.4, 0.125));
    player.paint();
    assert_eq!(player.press("Q").stage.hud().guide.prompt.unwrap().verdict, Some(true));
    let mut player = player.come_back();
    assert_eq!(player.choose("Continue").stage.ship().unwrap().position.z, -110.0);
}

#[test]
fn a_saved_haul_of_version_1_goes_on_from_its_station() {
    let player = Player::new(Opening::Title, "range");
    player.write("saves/haul.yaml", include_str!("../../fixtures/journey-1.yaml"));
    let mut player = player.come_back();
    let journey = player.choose("Continue").session.world().saves().remove(0).values;
    assert_eq!(journey["station"], "mill");
    assert_eq!(journey["repaired"][0], "ravine_bridge");
    assert_eq!(journey["used"][0], "at_the_lookout");
}

#[test]
fn a_run_that_was_saved_as_a_journey_goes_on_from_its_checkpoint() {
    let player = Player::new(Opening::Title, "range");
    player.write("saves/gauntlet.yaml", include_str!("../../fixtures/course-as-a-journey-1.yaml"));
    let mut player = player.come_back();
    assert_eq!(player.choose("Continue").session.world().saves()[0].values["checkpoint"], "quay");
}
