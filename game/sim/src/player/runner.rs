//! A seat's body on foot. Walls stop it from its hull up to its head, and its legs hold that hull clear of steps.

use super::ship::{Burst, Motion};
use crate::body::Body;
use crate::frame::Bearing;
use crate::math::{Heading, cosine};
use crate::rules::Env;
use crate::{DT, EventKind, Input};
use glam::Vec3;
use rookery_ai::steering::Walker;
use rookery_ai::{Capsule, Few, Scene};
use rookery_content::tuning::{Gait, Player, Stunt};
use rookery_space::{Geometry, Ladder, SKIN};

/// How far from the line of a ladder it still has hold of it.
const LADDER_REACH: f32 = 0.45;

const FOOT_RADIUS: f32 = 0.2;
/// It keeps to ground that falls away by no more than this in a tick.
const SNAP: f32 = 0.35;
/// How fast its legs fold and straighten, in metres a second.
const LEG_SPEED: f32 = 12.0;
const CROUCH_GAP: f32 = 0.08;
/// A slide with no room to stand goes on at this speed.
const CRAWL: f32 = 3.0;
const TURN_RATE: f32 = 900.0;
/// Degrees a second by which a slide or a burst can be steered.
const STEERING: f32 = 90.0;
const STUMBLE_BRAKING: f32 = 12.0;
/// The share of its speed that it keeps with something latched on.
const HELD: f32 = 0.5;
const STRIDE: f32 = 2.2;
/// Degrees past the level's `max_slope` at which its feet still hold.
const SCRAMBLE: f32 = 10.0;

#[derive(Clone, Default)]
pub struct Runner {
    /// The way that its pilot would have it go.
    pub wish: Vec3,
    is_grounded: bool,
    is_climbing: bool,
    is_crouching: bool,
    /// When it last stood, unless it has jumped since.
    stood_at: Option<u64>,
    jump_asked_at: Option<u64>,
    /// By [`Stunt`], as they were on the last tick.
    buttons: [bool; 3],
    sliding_since: Option<u64>,
    /// When, and for how long.
    stumble: (u64, f32),
    /// Likewise, with its speed.
    burst: (u64, f32, f32),
    owed: Option<Stunt>,
    since_footfall: f32,
}

/// Which of the three an input holds down, by [`Stunt`].
pub fn buttons(input: &Input) -> [bool; 3] {
    [input.thrust.y > 0.5, input.dodge || input.thrust.y < -0.5, input.dash]
}

/// From the ground to the centre of its hull, when it is this tall.
pub fn legs(env: Env, body: &Body, height: f32) -> f32 {
    body.traveller().hull(env.level.ground()).min(height - body.radius)
}

/// When it stands.
pub fn ride(env: Env, body: &Body) -> f32 {
    legs(env, body, Capsule::standing(body.traveller()).height())
}

fn walker_of(body: &Body) -> Walker {
    let height = body.capsule().height().max(-body.support.y + body.radius);
    Walker { feet: body.position + body.support, radius: body.radius, height, owner: 0 }
}

/// Those that it could meet within a tick.
pub fn walkers_near(body: &Body, all: &[Body]) -> Few<Walker> {
    let others = all.iter().filter(|other| {
        other.gait == Gait::Walk && other.id != body.id && !other.is_loose && !other.is_inert()
    });
    others
        .filter(|other| other.distance_to(body.position) < body.radius + body.shaft + 2.0)
        .map(walker_of)
        .collect()
}

/// Takes back as much of its last step as went into another walker.
pub fn keep_out_of(geometry: &Geometry, body: &mut Body, others: &[Walker]) {
    for other in others {
        let own = walker_of(body);
        let depth = own.depth_in(other).min(body.position.distance(body.last_position));
        if depth > 0.0 {
            let away = (own.feet - other.feet).with_y(0.0).normalize_or(Vec3::X);
            body.put_hull_at(geometry.slide(body.hull(), away * depth, body.radius, 1.0).position);
        }
    }
}

fn ladder_at<'a>(geometry: &'a Geometry, body: &Body) -> Option<&'a Ladder> {
    let feet = body.position + body.support;
    geometry.ladders.iter().find(|ladder| {
        let offset = feet - ladder.stance(body.radius);
        offset.with_y(0.0).length() < LADDER_REACH && (-0.5..ladder.height).contains(&offset.y)
    })
}

/// How far down the ground is, if that is within `reach` and can be stood on.
pub fn floor(env: Env, from: Vec3, reach: f32) -> Option<f32> {
    let hit = env.geometry.sweep(from, Vec3::NEG_Y, FOOT_RADIUS, reach - FOOT_RADIUS);
    let firm = hit.filter(|hit| hit.normal.y >= cosine(env.level.max_slope + SCRAMBLE));
    let bottom = Some(from.y - env.geometry.bounds.min.y).filter(|depth| *depth <= reach);
    firm.map(|hit| hit.distance + FOOT_RADIUS).or(bottom)
}

impl Runner {
    pub fn word(&self, scene: Scene) -> &'static str {
        match (self.sliding_since, self.is_grounded) {
            _ if self.is_stumbling(scene) => "stumbling",
            (Some(_), _) => "sliding",
            _ if self.is_climbing => "climbing",
            (_, true) if self.is_crouching => "crouching",
            (_, true) => "on foot",
            _ => "in the air",
        }
    }

    /// Of its legs.
    pub fn bearing(&self, scene: Scene) -> Bearing {
        Bearing {
            sliding: self.sliding_since.is_some().into(),
            airborne: (!self.is_grounded && !self.is_climbing).into(),
            stumbling: self.is_stumbling(scene).into(),
            climbing: self.is_climbing.into(),
            ..Bearing::default()
        }
    }

    fn is_stumbling(&self, scene: Scene) -> bool {
        !scene.has_passed(self.stumble.0, self.stumble.1)
    }

    pub fn stumble(&mut self, scene: Scene, seconds: f32) {
        self.stumble = (scene.tick, seconds);
        self.burst = Default::default();
        self.jump_asked_at = None;
    }

    /// It makes the move whatever its footing, since a window that was met must not be lost to that.
    pub fn perform(&mut self, scene: Scene, stunt: Stunt, speed: f32, seconds: f32) {
        self.owed = Some(stunt);
        self.burst = (scene.tick, seconds, speed);
        self.stumble = Default::default();
    }

    /// One tick. It gives what can be heard of it.
    pub fn run(
        &mut self,
        env: Env,
        player: &Player,
        body: &mut Body,
        motion: &mut Motion,
        input: Input,
        is_held: bool,
    ) -> Option<EventKind> {
        let spec = &player.runner;
        let stand = ride(env, body);
        let upright = Capsule::standing(body.traveller()).height();
        let tall = body.capsule().height();
        let hull = body.position + Vec3::Y * (legs(env, body, tall) - tall / 2.0);
        let owed = self.owed.take();
        let aim = Heading { pitch: 0.0, ..input.aim };
        let wish = (aim.right() * input.thrust.x + aim.forward() * input.thrust.z).clamp_length_max(1.0);
        let before = std::mem::replace(&mut self.buttons, buttons(&input));
        let [jumps, ducks] =
            [0, 1].map(|it| self.buttons[it] && !before[it] && !self.is_stumbling(env.scene));
        let mut level = motion.velocity.with_y(0.0);
        let slides = ducks && (input.dodge || level.length() >= spec.slides_from);
        let ladder = ladder_at(env.geometry, body);
        self.wish = wish;
        self.is_climbing = ladder.is_some_and(|ladder| wish.dot(ladder.facing) > 0.5);
        let mut rise = motion.velocity.y;
        let mut heard = None;
        let onward = level.try_normalize().or(wish.try_normalize()).unwrap_or(motion.hull.forward());

        let snap = if self.is_grounded { SNAP } else { 0.0 };
        let depth =
            floor(env, hull, legs(env, body, tall) + snap).filter(|_| rise <= 0.0 && !self.is_climbing);
        let head = body.position + body.capsule().muzzle();
        let ceiling = env.geometry.sweep(head, Vec3::Y, body.radius - SKIN, upright - tall + SKIN * 2.0);
        let tallest = ceiling
            .filter(|_| tall < upright)
            .map_or(upright, |hit| (tall + hit.distance - SKIN * 2.0).max(tall));
        let has_headroom = tallest >= upright;
        heard = heard.or((depth.is_some() && !self.is_grounded).then_some(EventKind::Stride(body.id)));
        self.is_grounded = depth.is_some();
        self.stood_at = depth.map(|_| env.tick).or(self.stood_at);
        self.jump_asked_at = jumps.then_some(env.tick).or(self.jump_asked_at);
        let is_recent = |tick: Option<u64>, grace: f32| tick.is_some_and(|tick| env.since(tick) <= grace);
        let can_jump =
            is_recent(self.jump_asked_at, spec.early_jump) && is_recent(self.stood_at, spec.late_jump);

        motion.dodge.age = motion.dodge.age.map(|age| age + 1);
        self.sliding_since.take_if(|since| has_headroom && env.has_passed(*since, spec.slide));
        if has_headroom && (can_jump || owed == Some(Stunt::Jump)) {
            rise = libm::sqrtf(2.0 * spec.gravity * spec.jump);
            self.is_grounded = false;
            self.stood_at = None;
            self.jump_asked_at = None;
            self.sliding_since = None;
            heard = Some(EventKind::Stride(body.id));
        } else if owed == Some(Stunt::Slide)
            || slides && self.is_grounded && !is_held && !motion.dodge.is_within(player.dodge.cooldown)
        {
            let way = wish.normalize_or(onward);
            self.sliding_since = Some(env.tick);
            motion.dodge = Burst::begin(way);
            level = way * level.length().max(spec.sprint);
            heard = Some(EventKind::Dodge(body.id));
        }

        let steered = || {
            crate::math::rotate_towards(level.normalize_or(onward), wish.normalize_or(onward), STEERING * DT)
        };
        level = if self.is_stumbling(env.scene) {
            level.move_towards(Vec3::ZERO, STUMBLE_BRAKING * DT)
        } else if !env.has_passed(self.burst.0, self.burst.1) {
            steered() * self.burst.2
        } else if self.sliding_since.is_some() {
            let crawl = if has_headroom { 0.0 } else { CRAWL };
            let way = if level.length() > CRAWL * 1.1 { steered() } else { wish.normalize_or(onward) };
            way * (level.length() - spec.slide_friction * DT).max(crawl)
        } else {
            let pace = if input.dash { spec.sprint } else { spec.speed };
            let top = if self.is_crouching || self.is_climbing { spec.creep } else { pace }
                * if is_held { HELD } else { 1.0 };
            level.move_towards(
                wish * top,
                spec.acceleration
                    * DT
                    * if self.is_grounded || self.is_climbing { 1.0 } else { spec.air_control },
            )
        };

        self.is_crouching = self.sliding_since.is_none() && (input.thrust.y < -0.5 || !has_headroom);
        let wanted = match self.sliding_since {
            Some(_) => body.radius * 2.0 + CROUCH_GAP,
            None if self.is_crouching => Capsule::crouched(body.traveller()).height(),
            None => upright,
        };
        let tall = tall + (wanted.min(tallest) - tall).clamp(-LEG_SPEED * DT, LEG_SPEED * DT);
        let legs = stand.min(tall - body.radius);
        let shaft = tall - body.radius - legs;
        let slide =
            |from: Vec3, velocity: Vec3| env.geometry.slide_capsule(from, velocity, body.radius, shaft, DT);
        let mut position = hull;
        if let Some(depth) = depth.filter(|_| self.is_grounded) {
            position = slide(position, Vec3::Y * ((legs - depth) / DT).clamp(-LEG_SPEED, LEG_SPEED)).position;
            rise = 0.0;
        } else if self.is_climbing {
            rise = spec.climb;
        } else {
            rise = (rise - spec.gravity * DT).max(ladder.map_or(f32::MIN, |_| -spec.climb));
        }
        let moved = slide(position, level.with_y(rise));
        let hull_lift = legs - tall / 2.0;
        let position = moved.position - Vec3::Y * hull_lift;
        // A ball that meets an edge is thrown up, and legs are not.
        let velocity = moved.velocity.with_y(moved.velocity.y.min(rise.max(0.0)));
        let faces_its_aim = !player.weapons.is_empty() && !input.dash && self.sliding_since.is_none();
        let look = if input.fire || faces_its_aim {
            aim
        } else if wish == Vec3::ZERO || self.is_stumbling(env.scene) {
            motion.hull
        } else {
            Heading::of(if self.sliding_since.is_some() { onward } else { wish })
        };
        *motion =
            Motion { position, velocity, hull: motion.hull.turned_towards(look, TURN_RATE * DT), ..*motion };
        body.move_to(position, velocity);
        body.shaft = Capsule::new(body.radius, tall).shaft;
        body.hull_lift = hull_lift;
        body.facing = input.aim.forward();
        body.support = Vec3::NEG_Y * tall / 2.0;
        body.untouchable = motion.dodge.is_within(player.dodge.invulnerability);

        self.since_footfall +=
            velocity.length() * DT * f32::from(self.is_grounded && self.sliding_since.is_none());
        if self.since_footfall >= STRIDE {
            self.since_footfall = 0.0;
            heard = heard.or(Some(EventKind::Stride(body.id)));
        }
        heard
    }
}
