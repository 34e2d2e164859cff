use rookery_modes::scenario::*;

fn running(edits: &str) -> Fight {
    let mut fight = Fight::new(STREET, "", edits);
    fight.run(0.2).press(thrust(0.0, 0.0, 1.0));
    fight
}

trait Running {
    fn tap(&mut self, input: Input) -> &mut Self;
    fn run_to(&mut self, z: f32) -> &mut Self;
}

impl Running for Fight {
    fn tap(&mut self, input: Input) -> &mut Self {
        self.press(input).step().press(thrust(0.0, 0.0, 1.0))
    }

    fn run_to(&mut self, z: f32) -> &mut Self {
        self.until(10.0, |it| it.body(PLAYER).position.z <= z);
        self
    }
}

#[test]
fn it_runs_sprints_and_jumps_as_its_tuning_says() {
    let mut fight = running("");
    assert!((fight.run(1.0).body(PLAYER).velocity.z + 6.5).abs() < 0.01);
    assert!(
        (fight.press(Input { dash: true, ..thrust(0.0, 0.0, 1.0) }).run(1.0).body(PLAYER).velocity.z + 10.0)
            .abs()
            < 0.01
    );
    let standing = fight.body(PLAYER).position.y;
    fight.press(thrust(0.0, 1.0, 1.0)).until(1.0, |it| it.body(PLAYER).velocity.y < 0.0);
    assert!((fight.body(PLAYER).position.y - standing - 1.45).abs() < 0.1);
    // The button is still down, and that is no second jump.
    assert_eq!((fight.run(0.6).state(PLAYER), fight.body(PLAYER).position.y), ("on foot".into(), standing));
}

#[test]
fn a_jump_is_forgiven_for_being_a_little_late_or_early_and_no_more() {
    for (late, works) in [(0.1, true), (0.2, false)] {
        let mut fight = running("level.geometry.ground.size=[120,2,10]");
        fight.until(3.0, |it| it.state(PLAYER) == "in the air");
        assert_eq!(
            fight.run(late).tap(thrust(0.0, 1.0, 1.0)).body(PLAYER).velocity.y > 0.0,
            works,
            "{late} s late"
        );
    }
    for (early, works) in [(0.1, true), (0.3, false)] {
        let mut fight = running("");
        fight.tap(thrust(0.0, 1.0, 1.0)).run(0.75 - early).tap(thrust(0.0, 1.0, 1.0)).run(early + 0.1);
        assert_eq!(fight.body(PLAYER).velocity.y > 0.0, works, "{early} s early");
    }
}

#[test]
fn it_steps_up_a_kerb_jumps_a_hurdle_and_slides_under_a_girder_for_as_long_as_that_takes() {
    let slide = Input { dodge: true, ..thrust(0.0, 0.0, 1.0) };
    let cases = [
        ("{at: [0, 0.2, -10], size: [120, 0.4, 2]}", thrust(0.0, 0.0, 1.0), true),
        ("{at: [0, 0.6, -10], size: [120, 1.2, 0.5]}", thrust(0.0, 0.0, 1.0), false),
        ("{at: [0, 0.6, -10], size: [120, 1.2, 0.5]}", slide, false),
        ("{at: [0, 0.6, -10], size: [120, 1.2, 0.5]}", thrust(0.0, 1.0, 1.0), true),
        ("{at: [0, 2.1, -15], size: [120, 2, 10]}", thrust(0.0, 1.0, 1.0), false),
        ("{at: [0, 2.1, -15], size: [120, 2, 10]}", slide, true),
    ];
    for (block, input, passes) in cases {
        let mut fight = running(&format!("level.geometry.bar={block}"));
        let end = fight.run_to(-7.5).tap(input).run(4.0).body(PLAYER).position;
        assert_eq!(end.z < -21.0, passes, "{block} with {input:?} ends at {end}");
        assert!((end.y - 0.9).abs() < 0.05, "{block} with {input:?} ends at {end}");
    }
}

#[test]
fn a_bot_on_foot_fights_in_every_combat_level_and_stays_out_of_the_walls() {
    for level in FileKind::Level.shipped().iter().filter(|it| is_for_ships(it) && it.name != "range") {
        let mut fight =
            Fight::on(stack(&level.name, &format!("player.body=runner; {TOUGH}"))).flown_by("ace");
        fight.until(240.0, |it| {
            let body = it.body(PLAYER);
            assert!(!it.world.geometry.is_inside_solid(body.position), "{} at {}", level.name, body.position);
            it.metric("kills") >= 2.0 && it.metric("damage.taken") > 0.0
        });
    }
}
