//! A seat's body on foot: a ball that legs hold off the ground, and that drops to it to slide.

use super::ship::{Burst, Motion};
use crate::body::Body;
use crate::math::{Heading, cosine};
use crate::rules::Env;
use crate::{DT, EventKind, Input};
use glam::{Vec3, Vec4};
use rookery_ai::Scene;
use rookery_content::tuning::{Player, Stunt};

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
    is_grounded: bool,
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

/// From the ground to its centre, as for any walker of its size.
pub fn ride(env: Env, radius: f32) -> f32 {
    env.level.ground().ride(radius)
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
            (_, true) => "on foot",
            _ => "in the air",
        }
    }

    /// Whether it slides, is in the air, and stumbles.
    pub fn joints(&self, scene: Scene) -> Vec<Vec4> {
        let pose = [self.sliding_since.is_some(), !self.is_grounded, self.is_stumbling(scene), false];
        vec![pose.map(f32::from).into()]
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
        let stand = ride(env, body.radius);
        let owed = self.owed.take();
        let aim = Heading { pitch: 0.0, ..input.aim };
        let wish = (aim.right() * input.thrust.x + aim.forward() * input.thrust.z).clamp_length_max(1.0);
        let before = std::mem::replace(&mut self.buttons, buttons(&input));
        let [jumps, slides] =
            [0, 1].map(|it| self.buttons[it] && !before[it] && !self.is_stumbling(env.scene));
        let mut level = motion.velocity.with_y(0.0);
        let mut rise = motion.velocity.y;
        let mut heard = None;
        let onward = level.try_normalize().or(wish.try_normalize()).unwrap_or(motion.hull.forward());

        let depth = floor(env, body.position, stand + if self.is_grounded { SNAP } else { 0.0 })
            .filter(|_| rise <= 0.0);
        let has_headroom = depth.is_none_or(|depth| {
            env.geometry.sweep(body.position, Vec3::Y, body.radius, (stand - depth).max(0.0)).is_none()
        });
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
            let top = if input.dash { spec.sprint } else { spec.speed } * if is_held { HELD } else { 1.0 };
            level.move_towards(
                wish * top,
                spec.acceleration * DT * if self.is_grounded { 1.0 } else { spec.air_control },
            )
        };

        let mut position = body.position;
        let mut legs = stand;
        if let Some(depth) = depth.filter(|_| self.is_grounded) {
            let wanted = if self.sliding_since.is_some() { body.radius + CROUCH_GAP } else { stand };
            let lift = ((wanted - depth) / DT).clamp(-LEG_SPEED, LEG_SPEED);
            position = env.geometry.slide(position, Vec3::Y * lift, body.radius, DT).position;
            rise = 0.0;
            legs = depth + position.y - body.position.y;
        } else {
            rise -= spec.gravity * DT;
        }
        let moved = env.geometry.slide(position, level.with_y(rise), body.radius, DT);
        // A ball that meets an edge is thrown up, and legs are not.
        let velocity = moved.velocity.with_y(moved.velocity.y.min(rise.max(0.0)));
        let look = if input.fire {
            aim
        } else if wish == Vec3::ZERO || self.is_stumbling(env.scene) {
            motion.hull
        } else {
            Heading::of(if self.sliding_since.is_some() { onward } else { wish })
        };
        *motion = Motion {
            position: moved.position,
            velocity,
            hull: motion.hull.turned_towards(look, TURN_RATE * DT),
            ..*motion
        };
        body.move_to(moved.position, velocity);
        body.facing = input.aim.forward();
        body.support = Vec3::NEG_Y * legs;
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
