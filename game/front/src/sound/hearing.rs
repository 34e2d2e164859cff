//! What the world sounds like from where it is seen.

use super::cues::Cue;
use super::mixer::{Hum, Scene};
use super::synth::{Place, Wave};
use super::truck;
use crate::{Front, Lens, Stage};
use glam::{Vec3, vec2};
use rookery_content::tuning::{Gait, Model};
use rookery_sim::view::{BodyView, Hud};
use rookery_sim::{Event, EventKind, Id, Outcome};

/// At this distance a sound is half as loud.
pub const HALF_LOUD: f32 = 22.0;
/// A warning is heard as if from no further than this.
const WARNING_DISTANCE: f32 = 10.0;
const MOST_ENGINES: usize = 4;
const MOST_CUES: usize = 16;
/// Slower than sound, so that a pass is heard clearly.
const DOPPLER_SPEED: f32 = 160.0;

/// Remembers the last frame, since some sounds mark a change.
#[derive(Default)]
pub struct Ears {
    last: Option<Hud>,
    aimed: Vec<Id>,
}

fn place(lens: &Lens, at: Vec3, at_most: f32) -> Place {
    let (way, distance) = lens.local(at).normalize_and_length();
    let side = way.x * 0.9;
    let distance = distance.min(at_most);
    Place {
        gains: vec2(0.5 - side * 0.5, 0.5 + side * 0.5).map(f32::sqrt) * HALF_LOUD / (HALF_LOUD + distance),
        clarity: (1.0 - way.z.max(0.0) * 0.6) * 120.0 / (120.0 + distance),
    }
}

fn hum(key: (&'static str, u32), wave: Wave, pitch: f32, cutoff: f32, gain: f32, place: Place) -> Hum {
    Hum { key, wave, pitch, cutoff: cutoff * place.clarity, gains: place.gains * gain }
}

fn cue_of(event: &Event, ship: Id) -> (Cue, bool) {
    match event.kind {
        EventKind::Fire { by, speed, is_heavy } => {
            let heavy = if speed > 200.0 {
                Cue::Rail
            } else if speed < 50.0 {
                Cue::Launch
            } else {
                Cue::HeavyShot
            };
            (if is_heavy { heavy } else { Cue::Shot }, by == ship)
        }
        EventKind::Hit { target, .. } if target == ship => (Cue::Hurt, true),
        EventKind::Hit { by, .. } => (Cue::Strike, by == ship),
        EventKind::WallHit => (Cue::Ricochet, false),
        EventKind::Break => (Cue::Break, false),
        EventKind::Blast { .. } => (Cue::Blast, false),
        EventKind::Death(id) => (Cue::Death, id == ship),
        EventKind::Dash(id) => (Cue::Dash, id == ship),
        EventKind::Dodge(id) => (Cue::Dodge, id == ship),
        EventKind::Scan(id) => (Cue::Scan, id == ship),
        EventKind::Chose { by, is_done, .. } => (if is_done { Cue::Accept } else { Cue::Refuse }, by == ship),
        EventKind::Chip => (Cue::Chip, false),
        EventKind::Smelted => (Cue::Smelted, false),
        EventKind::Gain => (Cue::Gain, true),
        EventKind::Wave | EventKind::Alarm => (Cue::Wave, true),
        EventKind::Thud { damage } => (if damage > 60.0 { Cue::Crash } else { Cue::Thud }, false),
        EventKind::Implosion => (Cue::Dash, true),
        EventKind::Kick { speed, .. } => (if speed > 11.0 { Cue::Kick } else { Cue::Touch }, speed > 11.0),
        EventKind::Whistle => (Cue::Whistle, true),
        EventKind::Stride(id) => (Cue::Stride, id == ship),
        EventKind::Say(_) => (Cue::Voice, false),
        EventKind::Summoned => (Cue::Launch, false),
        EventKind::Rumble => (Cue::Rumble, true),
        EventKind::Goal => (Cue::Cheer, true),
        EventKind::Step(id) => (Cue::Footfall, id == ship),
    }
}

/// From 0 in peace to 1 in a desperate fight.
fn tension(stage: &Stage) -> f32 {
    let Some(ship) = stage.ship().filter(|_| stage.picture.frame.outcome == Outcome::Running) else {
        return 0.0;
    };
    let count = |state: &str| stage.foes().filter(|body| body.state == state).count() as f32;
    let attacking = count("attacking");
    let wounds = 1.0 - ship.health / ship.max_health;
    let fight = if attacking > 0.0 { 0.45 + attacking * 0.09 + wounds * 0.35 } else { 0.0 };
    let heat = stage.hud().guide.core.map_or(0.0, |core| core.heat);
    fight
        .max(heat)
        .max(if stage.hud().guide.prompt.is_some() {
            1.0
        } else {
            f32::from(stage.is_unarmed_on_foot()) * ship.velocity.length() * 0.06
        })
        .max(count("searching").min(1.0) * 0.35)
        .max(stage.foes().count().min(1) as f32 * 0.15)
        .min(1.0)
}

impl Ears {
    pub(crate) fn hear(&mut self, front: &mut Front, stage: &Stage, lens: &Lens) -> Scene {
        // The draft's, so that a volume is heard as it is set.
        let options = &front.options.draft;
        let volume = |own: f32| (own * options.volume).powf(1.5);
        let mut scene =
            Scene { effects: volume(options.effects), music: volume(options.music), ..Scene::default() };
        scene.cues.extend(front.cues.drain(..).map(|cue| (cue, Place::HERE, 1.0)));
        if stage.is_still() {
            return scene;
        }
        scene.tension = tension(stage);
        self.warnings(&mut scene, stage, lens);
        engines(&mut scene, stage, lens);
        let mut events = Vec::from_iter(stage.fresh_events().iter().map(|event| {
            let (cue, is_own) = cue_of(event, stage.hud().ship);
            let is_musical =
                matches!(cue, Cue::Gain | Cue::Accept | Cue::Refuse | Cue::Smelted | Cue::Wave | Cue::Scan);
            let waver = if is_musical { 1.0 } else { 0.93 + (event.number * 7 % 15) as f32 * 0.01 };
            let (place, register) =
                if is_own { (Place::HERE, 1.0) } else { (place(lens, event.position, f32::MAX), 0.8) };
            (cue, place, waver * register)
        }));
        // Nine pellets that land together are one sound.
        events.dedup_by(|a, b| a.0 == b.0 && a.1.gains.distance(b.1.gains) < 0.05);
        events.sort_by(|a, b| b.1.gains.length().total_cmp(&a.1.gains.length()));
        scene.cues.extend(events.into_iter().take(MOST_CUES));
        scene
    }

    fn warnings(&mut self, scene: &mut Scene, stage: &Stage, lens: &Lens) {
        let hud = stage.hud();
        let was_aimed = std::mem::take(&mut self.aimed);
        let last = self.last.replace(hud.clone()).unwrap_or_else(|| hud.clone());
        for threat in hud.threats.iter().filter(|threat| !threat.is_latched).take(MOST_CUES) {
            let Some((body, warning)) = stage.body(threat.id).and_then(|body| Some((body, body.warning?)))
            else {
                continue;
            };
            // A long warning is low and a short one high, so that kinds can be told apart.
            let place = place(lens, body.position, WARNING_DISTANCE);
            let register = (0.7 / (threat.elapsed + threat.left).max(0.2)).sqrt();
            let is_new = last.threats.iter().all(|old| old.id != threat.id);
            scene.cues.extend(is_new.then_some((Cue::Warning, place, register)));
            scene.cues.extend((warning.is_locked && !was_aimed.contains(&body.id)).then_some((
                Cue::Aimed,
                place,
                1.0,
            )));
            self.aimed.extend(warning.is_locked.then_some(body.id));
            let pitch = register * (330.0 + 660.0 * warning.progress);
            scene.hums.push(hum(
                ("warning", body.id.0),
                Wave::Triangle,
                pitch,
                3000.0,
                0.08 + 0.16 * warning.progress,
                place,
            ));
        }
        let is_locked = |hud: &Hud| hud.weapon.lock.is_some_and(|lock| lock.progress >= 1.0);
        let is_open = |hud: &Hud| hud.guide.prompt.is_some_and(|it| it.open_for.is_some());
        let changes = [
            (Cue::Aimed, is_open(hud) && !is_open(&last)),
            (Cue::Latched, hud.is_held && !last.is_held),
            (Cue::Lock, is_locked(hud) && !is_locked(&last)),
            (Cue::Ready, hud.dash >= 1.0 && last.dash < 1.0),
            (Cue::Notch, hud.weapon.index != last.weapon.index),
        ];
        scene.cues.extend(changes.into_iter().filter(|it| it.1).map(|(cue, _)| (cue, Place::HERE, 1.0)));
    }
}

/// A saw this slow is heard as the beat of the blades.
fn rotor(body: &BodyView, place: Place) -> Option<Hum> {
    let beat = 13.0 + body.velocity.length() * 0.15;
    matches!(body.look.model, Model::Helicopter | Model::Transport)
        .then(|| hum(("rotor", body.id.0), Wave::Saw, beat, 700.0, 0.22, place))
}

fn engines(scene: &mut Scene, stage: &Stage, lens: &Lens) {
    let hud = stage.hud();
    if let Some(ship) = stage.ship().filter(|ship| ship.gait == Gait::Fly) {
        scene.hums.extend(rotor(
            ship,
            if stage.is_chasing() { Place::HERE } else { place(lens, ship.position, f32::MAX) },
        ));
        let place = if stage.is_chasing() { Place::HERE } else { place(lens, ship.position, f32::MAX) };
        let effort = (ship.velocity.length() / stage.player().flight.max_speed).min(2.5);
        scene.hums.push(hum(
            ("engine", 0),
            Wave::Saw,
            46.0 + 26.0 * effort,
            220.0 + 260.0 * effort,
            0.09 + 0.06 * effort,
            place,
        ));
        scene.hums.push(hum(
            ("wind", 0),
            Wave::Noise,
            9000.0,
            400.0 + 600.0 * effort,
            0.02 + 0.12 * effort,
            place,
        ));
        scene.hums.extend(hud.is_held.then(|| {
            hum(("grind", 0), Wave::Saw, 410.0 + 60.0 * (stage.now() * 40.0).sin(), 3500.0, 0.2, place)
        }));
        scene.hums.extend(hud.guide.beam.map(|_| {
            hum(("drill", 0), Wave::Square, 190.0 + 25.0 * (stage.now() * 23.0).sin(), 1500.0, 0.13, place)
        }));
    }
    scene.hums.extend(
        stage
            .ship()
            .filter(|_| stage.is_driving())
            .into_iter()
            .flat_map(|truck| truck::engine(truck, Place::HERE.gains)),
    );
    let is_powered = |body: &&BodyView| {
        let is_silent =
            matches!(body.look.model, Model::Person | Model::Giant | Model::Wreck | Model::Rubble);
        body.id != hud.ship && !is_silent && !matches!(body.gait, Gait::Hang | Gait::Mount)
    };
    let mut others = Vec::from_iter(stage.bodies.iter().filter(is_powered));
    others.sort_by_key(|body| body.position.distance_squared(lens.position).to_bits());
    for body in others.into_iter().take(MOST_ENGINES) {
        let own = stage.ship().map_or(Vec3::ZERO, |ship| ship.velocity);
        let closing = (body.velocity - own).dot((lens.position - body.position).normalize_or_zero());
        let doppler = (1.0 + closing / DOPPLER_SPEED).clamp(0.5, 2.0);
        let pitch = (130.0 + body.velocity.length() * 2.0) / body.radius.powi(2).clamp(0.3, 3.0) * doppler;
        let wave = if body.gait == Gait::Walk { Wave::Square } else { Wave::Saw };
        let place = place(lens, body.position, f32::MAX);
        scene.hums.extend(rotor(body, place));
        scene.hums.push(hum(("other", body.id.0), wave, pitch, 900.0, 0.3 * place.gains.length(), place));
    }
    for (index, prop) in (0..).zip(&stage.picture.frame.props).filter(|(_, prop)| prop.is_busy) {
        scene.hums.push(hum(
            ("fire", index),
            Wave::Noise,
            700.0,
            350.0,
            0.3,
            place(lens, prop.position, f32::MAX),
        ));
    }
}
