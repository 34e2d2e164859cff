//! The ship's weapons: tracking and lock-on, bloom, recoil, and the shot itself.

use crate::blow::Blow;
use crate::body::Body;
use crate::frame::{LockView, WeaponView};
use crate::math::{Heading, degrees_between, in_cone, lead_point, rotate_towards, scatter};
use crate::projectiles::Round;
use crate::rules::{Env, Rules};
use crate::{DT, Id, Input};
use glam::{Vec2, Vec3, vec2};
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_ai::Scene;
use rookery_content::tuning::{Gun, Player};

const TRACK_TICKS: u64 = 3;

#[derive(Clone)]
pub struct Guns {
    /// An index into the player's weapons.
    current: usize,
    /// For each weapon, the tick of its last shot.
    last_shots: Vec<Option<u64>>,
    /// Degrees of spread that shots have added.
    bloom: f32,
    /// Degrees of yaw and pitch that the barrel is off the aim.
    kick: Vec2,
    /// The target, and since when.
    tracked: Option<(Id, u64)>,
    random: Pcg32,
}

pub struct Discharge<'a> {
    pub gun: &'a Gun,
    pub round: Round,
    pub direction: Vec3,
}

impl Guns {
    /// Whether they will need to know where any foe is on this tick.
    pub fn looks_for_foes(env: Env, pawn: &Body, input: Input) -> bool {
        input.fire || env.is_turn_of(pawn.id, TRACK_TICKS)
    }
    pub fn new(random: Pcg32) -> Self {
        Self { current: 0, last_shots: Vec::new(), bloom: 0.0, kick: Vec2::ZERO, tracked: None, random }
    }

    fn gun<'a>(&self, spec: &'a Player) -> (&'a String, &'a Gun) {
        let weapons = &spec.weapons;
        weapons.get_index(self.current % weapons.len()).expect("the ship has a weapon")
    }

    fn progress(&self, env: Env) -> Option<(Id, f32)> {
        let time = env.rules.tuning.player.lock.time;
        self.tracked.map(|(id, since)| {
            (id, if env.has_passed(since, time) { 1.0 } else { (env.since(since) / time).min(0.99) })
        })
    }

    fn locked(&self, env: Env) -> Option<Id> {
        self.progress(env).filter(|(_, progress)| *progress >= 1.0).map(|(id, _)| id)
    }

    /// Keeps a locked target while it can, unless the aim has clearly gone to another.
    pub fn track(&mut self, env: Env, pawn: &Body, bodies: &[Body]) {
        if !env.is_turn_of(pawn.id, TRACK_TICKS) {
            return;
        }
        let lock = &env.rules.tuning.player.lock;
        let locked = self.locked(env);
        let in_reach = bodies
            .iter()
            .filter(|body| pawn.faction.fights(body.faction) && !env.rules.is_civilian(body))
            .filter_map(|body| {
                let offset = body.chest() - pawn.eye();
                let is_held = Some(body.id) == locked;
                let cone = if is_held { lock.hold.max(lock.cone) } else { lock.cone };
                let head_start =
                    if self.tracked.is_some_and(|(id, _)| id == body.id) { lock.cone * 0.5 } else { 0.0 };
                (offset.length() <= lock.range && in_cone(pawn.facing, cone, offset))
                    .then(|| (degrees_between(pawn.facing, offset) - head_start, body))
            });
        let mut in_reach = rookery_ai::Few::from_iter(in_reach);
        in_reach.sort_by(|a, b| a.0.total_cmp(&b.0));
        let target =
            in_reach.into_iter().find(|(_, body)| body.part_in_view(env.geometry, pawn.eye()).is_some());
        self.tracked = target
            .map(|(_, body)| self.tracked.filter(|(id, _)| *id == body.id).unwrap_or((body.id, env.tick)));
    }

    fn lead(&self, rules: &Rules, spec: &Player, pawn: &Body, target: &Body) -> Vec3 {
        let gun = self.gun(spec).1;
        let speed = gun.speed * rules.pattern(&gun.pattern).map_or(1.0, |volleys| volleys.ballistics().0);
        lead_point(pawn.eye(), target.chest(), target.velocity, speed, 0.0)
    }

    fn spread(&self, spec: &Player, pawn: &Body) -> f32 {
        let gun = self.gun(spec).1;
        let share = pawn.velocity.length() / spec.flight.max_speed;
        gun.spread + self.bloom + gun.bloom.moving * share.min(1.0)
    }

    /// From 0 when it has just fired to 1 when it is ready.
    fn charge(&self, scene: Scene, spec: &Player) -> f32 {
        let interval = self.gun(spec).1.interval;
        let last = self.last_shots.get(self.current).copied().flatten();
        last.filter(|tick| !scene.has_passed(*tick, interval))
            .map_or(1.0, |tick| (scene.since(tick) / interval).min(0.99))
    }

    /// One tick. `find` gives the body of the locked target.
    pub fn work<'a, 'b>(
        &mut self,
        env: Env,
        spec: &'a Player,
        pawn: &Body,
        input: Input,
        find: impl Fn(Id) -> Option<&'b Body>,
    ) -> Option<Discharge<'a>> {
        let count = spec.weapons.len();
        self.current = usize::from(input.weapon) % count;
        self.last_shots.resize(count, None);
        let gun = self.gun(spec).1;
        let target = self.locked(env).and_then(find);
        self.bloom = (self.bloom - gun.bloom.recovery * DT).max(0.0);
        // Left to fade for ever, it would sink into subnormal floats, which are slow.
        self.kick = if self.kick.length() < 1e-3 {
            Vec2::ZERO
        } else {
            self.kick * libm::exp2f(-DT / gun.recoil.settle)
        };
        if !input.fire || self.charge(env.scene, spec) < 1.0 || gun.needs_lock && target.is_none() {
            return None;
        }
        let to_lead = target
            .map(|target| (self.lead(env.rules, spec, pawn, target) - pawn.eye()).normalize_or(pawn.facing));
        let aim =
            Heading::of(to_lead.map_or(pawn.facing, |lead| rotate_towards(pawn.facing, lead, gun.assist)));
        let barrel = Heading { yaw: aim.yaw + self.kick.x, pitch: aim.pitch + self.kick.y }.forward();
        let direction = scatter(barrel, self.spread(spec, pawn).min(80.0), &mut self.random);
        self.last_shots[self.current] = Some(env.tick);
        self.bloom = self.bloom.max((self.bloom + gun.bloom.per_shot).min(gun.bloom.most));
        self.kick += vec2(gun.recoil.sway * self.random.random_range(-1.0..1.0), gun.recoil.kick);
        let round = Round {
            blow: Blow {
                origin: pawn.last_position + pawn.capsule().eye(),
                pierce: gun.pierce,
                ..Blow::by(pawn, None, gun.damage)
            },
            speed: gun.speed,
            range: gun.range,
            radius: gun.radius,
            target: target.map(|target| target.id),
            fuse: None,
            chance: self.random.random(),
            lag: input.lag,
        };
        Some(Discharge { gun, round, direction })
    }

    pub fn view<'a>(
        &self,
        env: Env,
        spec: &Player,
        pawn: &Body,
        find: impl Fn(Id) -> Option<&'a Body>,
    ) -> WeaponView {
        let (_, gun) = self.gun(spec);
        let lock = self.progress(env).and_then(|(target, progress)| {
            Some(LockView { target, progress, lead: self.lead(env.rules, spec, pawn, find(target)?) })
        });
        WeaponView {
            index: self.current as u8,
            count: spec.weapons.len() as u8,
            name: String::new(),
            range: gun.range,
            charge: self.charge(env.scene, spec),
            wants_lock: gun.needs_lock && self.locked(env).is_none(),
            spread: self.spread(spec, pawn),
            kick: Heading { yaw: self.kick.x, pitch: self.kick.y },
            lock,
        }
    }
}
