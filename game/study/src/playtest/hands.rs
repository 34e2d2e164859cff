//! The inputs that the playtester makes: to wander, and to stay put and shoot.

use super::take::Take;
use glam::{Vec3, vec3};
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_content::tuning::Gun;
use rookery_sim::body::Body;
use rookery_sim::interact::Way;
use rookery_sim::math::{Heading, lead_point};
use rookery_sim::player::Rig;
use rookery_sim::{Input, ticks};

/// How far it looks for an open way.
const VIEW: f32 = 60.0;
const STRIDE: f32 = 0.9;
const JUMP_TICKS: u64 = 18;
const HELD_FOR: std::ops::Range<f32> = 0.3..1.5;

/// One push of the controls.
pub struct Whim {
    input: Input,
    pub ticks: u64,
    /// On foot: it jumps at each wall and edge.
    leaps: bool,
    jumped_at: Option<u64>,
}

impl Whim {
    pub fn of(take: &Take, random: &mut Pcg32) -> Self {
        let flies = matches!(take.rig(), Some(Rig::Ship));
        let from = take.player().map_or(Vec3::ZERO, Body::hull);
        let mut heading = || Heading {
            yaw: random.random_range(-180.0..180.0),
            pitch: if flies && random.random_bool(0.6) { random.random_range(-75.0..75.0) } else { 0.0 },
        };
        let ways = [(); 5].map(|()| heading());
        // A gap shows as a long view among short ones.
        let view =
            |way: &Heading| take.world.geometry.ray(from, way.forward(), VIEW).unwrap_or(VIEW).to_bits();
        let aim = if random.random_bool(0.4) {
            ways.into_iter().max_by_key(view).unwrap_or(ways[0])
        } else {
            ways[0]
        };
        let mut now_and_then = |chance: f64| random.random_bool(chance);
        let mut input = Input {
            aim,
            thrust: Vec3::Z,
            dash: now_and_then(0.4),
            fire: now_and_then(0.1),
            ..Input::default()
        };
        let leaps = now_and_then(0.6);
        input.choose = now_and_then(0.05).then(|| Way::ALL[random.random_range(0..Way::ALL.len())]);
        let mut seconds = random.random_range(HELD_FOR);
        match take.rig() {
            Some(Rig::Truck(_)) => {
                let throttle = if random.random_bool(0.8) { 1.0 } else { -1.0 };
                let thrust = vec3(random.random_range(-1.0_f32..1.0).powi(3), 0.0, throttle);
                input = Input { thrust, dash: false, fire: false, ..input };
                seconds *= 2.0;
            }
            Some(Rig::Runner(_)) if random.random_bool(0.1) => input.thrust.y = -1.0,
            Some(Rig::Ship) => input.thrust.y = aim.forward().y,
            _ => {}
        }
        Self { input, ticks: ticks(seconds), leaps: leaps && input.thrust.y == 0.0, jumped_at: None }
    }

    /// Every control at random, held for as long.
    pub fn blind(_: &Take, random: &mut Pcg32) -> Self {
        let input = Input {
            aim: Heading { yaw: random.random_range(-180.0..180.0), pitch: random.random_range(-75.0..75.0) },
            thrust: Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0))),
            dash: random.random(),
            dodge: random.random(),
            ..Input::default()
        };
        Self { input, ticks: ticks(random.random_range(HELD_FOR)), leaps: false, jumped_at: None }
    }

    pub fn input(&mut self, take: &Take) -> Input {
        let Some((body, Rig::Runner(_))) = take.player().zip(take.rig()).filter(|_| self.leaps) else {
            return self.input;
        };
        let tick = take.world.tick();
        // The button must come up between two jumps.
        if self.jumped_at.is_none_or(|last| tick > last + JUMP_TICKS) && take.has_footing() {
            let geometry = &take.world.geometry;
            let way = self.input.aim.forward();
            let is_at_a_wall = geometry.ray(body.position - Vec3::Y * 0.3, way, STRIDE * 1.5).is_some();
            let is_at_an_edge = geometry.ray(body.position + way * STRIDE / 2.0, Vec3::NEG_Y, 2.0).is_none();
            self.jumped_at = (is_at_a_wall || is_at_an_edge).then_some(tick);
        }
        let holds = self.jumped_at.is_some_and(|last| tick < last + JUMP_TICKS);
        Input { thrust: self.input.thrust.with_y(holds.into()), ..self.input }
    }
}

/// It presses nothing but what keeps it at `place`.
pub fn hold_still(take: &Take, place: Vec3, aim: Heading) -> Input {
    let gap = place - take.place();
    let ahead = Heading { pitch: 0.0, ..aim }.forward();
    match take.rig() {
        Some(Rig::Ship) if gap.length() > 0.3 => Input {
            aim,
            thrust: vec3(gap.dot(aim.right()), gap.y, gap.dot(ahead)).normalize() * 0.2,
            ..Input::default()
        },
        Some(Rig::Truck(_)) => Input { aim, dash: true, ..Input::default() },
        _ => Input { aim, ..Input::default() },
    }
}

/// The player's guns that need no lock, each with its number and name.
pub fn guns(take: &Take) -> impl Iterator<Item = (usize, (&String, &Gun))> {
    let pawn =
        take.world.state.pawns.get(take.world.player()).filter(|pawn| !matches!(pawn.rig, Rig::Truck(_)));
    pawn.into_iter()
        .flat_map(|pawn| pawn.spec.weapons.iter().enumerate())
        .filter(|(_, (_, gun))| !gun.needs_lock)
}

/// The part of a foe that the player could see and shoot from an eye here.
pub fn mark_on(take: &Take, eye: Vec3, foe: &Body) -> Option<Vec3> {
    let reach = guns(take).map(|(_, (_, gun))| gun.range).fold(0.0, f32::max);
    let is_in_reach = foe.position.distance(eye) <= reach.min(take.world.rules.tuning.player.view.range);
    is_in_reach.then(|| foe.part_in_view(&take.world.geometry, eye)).flatten()
}

/// At the closest foe in view, with the gun that does the most there. `None` with no such foe.
pub fn shoot_from(take: &Take, place: Vec3) -> Option<Input> {
    let eye = take.player()?.eye();
    let marks = take.foes().filter_map(|foe| Some((foe, mark_on(take, eye, foe)?)));
    let (foe, mark) = marks.min_by_key(|(_, mark)| mark.distance(eye).to_bits())?;
    let distance = mark.distance(eye);
    let worth = |gun: &Gun| {
        let stray = distance * (gun.spread + gun.bloom.most).to_radians();
        gun.damage / gun.interval * (foe.radius / stray.max(foe.radius)).powi(2)
    };
    let in_range = guns(take).filter(|(_, (_, gun))| gun.range >= distance - foe.radius);
    let (index, (_, gun)) = in_range.max_by(|a, b| worth(a.1.1).total_cmp(&worth(b.1.1)))?;
    let aim = Heading::of(lead_point(eye, mark, foe.velocity, gun.speed, 0.0) - eye);
    Some(Input { fire: true, weapon: index as u8, ..hold_still(take, place, aim) })
}
