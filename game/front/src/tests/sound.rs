use super::*;
use crate::sound::{Ears, Mixer, RATE, Scene};
use glam::Vec2;

/// The root mean square of the left and the right, over some seconds.
fn loudness(scene: Scene, seconds: f32) -> Vec2 {
    let (to_mixer, scenes) = crossbeam_channel::bounded(1);
    to_mixer.send(scene).unwrap();
    let samples = Vec::from_iter(Mixer::new(scenes).take((seconds * RATE as f32) as usize * 2));
    assert!(samples.iter().all(|sample| sample.abs() <= 1.0));
    let squares = samples.as_chunks().0.iter().map(|pair| Vec2::from(*pair).powf(2.0));
    (squares.sum::<Vec2>() * 2.0 / samples.len() as f32).powf(0.5)
}

impl Player {
    fn listen(&mut self, ears: &mut Ears) -> Scene {
        let lens = self.wait(rookery_sim::DT).lens();
        self.front.listen(ears, &self.stage, &lens)
    }
}

#[test]
fn every_kind_is_heard_and_seen_to_warn_before_it_harms_and_on_its_own_side() {
    for kind in Player::new(Opening::Trial, "range").stage.tuning().enemies.keys() {
        let mut player = Player::new(Opening::Trial, "range");
        let mut ears = Ears::default();
        player.listen(&mut ears);
        for line in ["move player to 0,4,0", &format!("spawn {kind} at 25,3,0"), "noise 0,4,0 5"] {
            player.run(line);
        }
        let warning = (0..3600)
            .map(|_| player.listen(&mut ears))
            .find(|scene| scene.cues.iter().any(|cue| cue.0 == Cue::Warning));
        let ship = player.stage.ship().unwrap();
        let enemy = player.stage.foes().next().unwrap();
        assert!(ship.health == ship.max_health && enemy.warning.is_some(), "{kind}");
        let heard = loudness(Scene { music: 0.0, hums: Vec::new(), ..warning.expect(kind) }, 0.15);
        assert!(
            heard.max_element() > 0.015 && (heard.y - heard.x) * enemy.position.x > 0.0,
            "{kind}: {heard}"
        );
    }
}

#[test]
fn music_swells_with_tension_and_each_volume_is_its_own() {
    let music = |tension| loudness(Scene { tension, music: 1.0, ..Scene::default() }, 12.0).length();
    assert!(music(0.0) > 0.02 && music(1.0) > music(0.0) * 1.4, "{} {}", music(0.0), music(1.0));

    let mut player = Player::new(Opening::Trial, "range");
    let mut ears = Ears::default();
    assert_eq!(player.listen(&mut ears).tension, 0.0);
    player.run("spawn flanker=4");
    assert!(player.wait(4.0).listen(&mut ears).tension > 0.6);
    for (volume, effects, music, is_heard) in
        [(1.0, 0.0, 1.0, true), (1.0, 1.0, 0.0, true), (1.0, 0.0, 0.0, false), (0.0, 1.0, 1.0, false)]
    {
        player.front.options.draft = Options { volume, effects, music, ..Options::default() };
        assert_eq!(loudness(player.listen(&mut ears), 1.0).length() > 0.0, is_heard);
    }
}
