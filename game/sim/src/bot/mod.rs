//! A pilot that knows only what the player's view, hearing and HUD tell it, and acts only by input.

mod course;
mod cover;
mod errands;
mod navigator;
mod on_foot;
mod rampage;
mod trucker;

pub use navigator::{Navigator, Task};

use crate::blow::Blow;
use crate::body::Body;
use crate::frame::{Hud, Threat};
use crate::interact::Prop;
use crate::math::{Heading, chance_at, degrees_between, in_unit_ball, scatter};
use crate::player::ship::thrust_axes;
use crate::player::{Pawn, Rig};
use crate::rules::Env;
use crate::{DT, Input, ticks};
use glam::{Vec3, vec3};
use rand::Rng;
use rand_pcg::Pcg32;
use rookery_ai::eqs::Situation;
use rookery_ai::paths::{PathQueue, Route};
use rookery_ai::perception::{Belief, Noise, Sense, Senses, Sounds};
use rookery_ai::{Arena, Scene};
use rookery_content::tuning;

/// It evades this long before a telegraph ends: late enough that a locked aim cannot follow.
const EVADE_SECONDS_LEFT: f32 = 0.12;
/// It fires when its aim is within this of where it wants it.
const FIRE_WITHIN_DEGREES: f32 = 4.0;
const ARRIVED_WITHIN: f32 = 4.0;
const REPLAN_TICKS: u64 = 20;
/// It is attentive, or not, for this long at a time.
const ATTENTION_TICKS: u64 = 120;
const AIM_WANDER_TICKS: u64 = 15;
/// Degrees a second that it looks round from its post.
const WATCH_RATE: f32 = 50.0;
/// Metres that it expects to cover in a second, at full throttle, unless it has stalled.
const LEAST_HEADWAY: f32 = 1.0;

#[derive(Clone)]
pub struct Bot {
    pub name: String,
    pub route: Route,
    senses: Senses,
    random: Pcg32,
    /// How it is circling its target, as right and up, and until when.
    weave: (Vec3, u64),
    aim_error: Vec3,
    /// Where it is camping.
    post: Option<Vec3>,
    luck: u64,
    /// Ticks since it last knew of an enemy.
    alone_for: u64,
    /// Hits since it last threw something back.
    stings: u32,
    angry_since: Option<u64>,
    has_let_go: bool,
    trip: trucker::Trip,
    pub navigator: Option<Box<dyn Navigator>>,
    course: course::Course,
    shelter: cover::Shelter,
}

impl Bot {
    pub fn new(name: &str, mut random: Pcg32) -> Self {
        Self {
            name: name.to_owned(),
            route: Route::default(),
            senses: Senses::default(),
            post: None,
            alone_for: 0,
            stings: 0,
            angry_since: None,
            has_let_go: false,
            trip: Default::default(),
            navigator: None,
            course: Default::default(),
            shelter: Default::default(),
            luck: random.random(),
            random,
            weave: (Vec3::ZERO, 0),
            aim_error: Vec3::ZERO,
        }
    }

    pub fn take_hit(&mut self, scene: Scene, blow: &Blow) {
        self.stings += 1;
        self.senses.alert(scene, blow.attacker, blow.origin, Sense::Damage, 1.0);
    }

    pub fn perceive(&mut self, env: Env, body: &Body, bodies: &Arena<Body>, noises: &[Noise], hud: &Hud) {
        // Bystanders and rubble matter only to hands, and only close by.
        let arm = hud.reach.as_ref().map_or(0.0, |_| env.rules.tuning.shared.invader.hands.reach * 1.5);
        let matters = |other: &&Body| match other.is_inert() || env.rules.is_civilian(other) {
            true => other.position.distance_squared(body.position) < arm * arm,
            false => body.faction.fights(other.faction),
        };
        let hostiles = &rookery_ai::Few::from_iter(bodies.values().iter().filter(matters));
        let pulse = hud.pulse;
        // A bot that never fires has no use for beliefs.
        if let Some((index, ..)) =
            env.rules.tuning.bots.get_full(&self.name).filter(|(.., style)| style.fires)
        {
            self.senses.update(
                env.scene,
                &env.rules.pilot_senses[index],
                body,
                hostiles,
                &mut Sounds::new(env.scene, noises),
            );
            for shown in hostiles.iter().filter(|it| pulse.is_some_and(|pulse| pulse.shows(it.position))) {
                self.senses.alert(env.scene, shown.id, shown.position, Sense::Told, 1.0);
            }
        }
    }

    /// It takes in only those that the window would show a player in its place.
    pub fn look_at(&mut self, env: Env, body: &Body, props: &[Prop], hud: &Hud) {
        self.course.look(env, body, props);
        if let Some(navigator) = &mut self.navigator {
            navigator.look(env, body, props, hud);
        }
    }

    pub fn decide(
        &mut self,
        env: Env,
        body: &Body,
        bodies: &Arena<Body>,
        pawn: &Pawn,
        hud: &Hud,
        paths: &mut PathQueue,
    ) -> Input {
        let mut input = Input { aim: hud.aim, weapon: hud.weapon.index, ..Input::default() };
        let Some(style) = env.rules.tuning.bots.get(&self.name) else { return input };
        let way_on = self.course.goal(body, hud);
        if matches!(pawn.rig, Rig::Truck(_)) {
            return self.drive(env, body, hud, way_on, style);
        }
        if let Some(reach) = &hud.reach {
            return self.rampage(env, body, bodies, hud, reach, style);
        }
        let player = &pawn.spec;
        let hull = pawn.motion.hull;
        // With passengers aboard, it keeps out of the fight.
        let target =
            (style.fires && body.passengers == 0).then(|| self.pick_target(env.scene, body, hud)).flatten();
        let seen = target.filter(|belief| {
            belief.in_sight_since.is_some() || belief.position.distance(body.position) < ARRIVED_WITHIN
        });

        let is_on_foot = matches!(pawn.rig, Rig::Runner(_));
        if let Some(goal) = way_on
            .filter(|_| is_on_foot && style.throttle > 0.0 && (target.is_none() || player.weapons.is_empty()))
        {
            return self.run_the_course(env, body, hud, goal, style, paths);
        }
        let target = target.filter(|_| !player.weapons.is_empty());

        self.alone_for = if target.is_some() { 0 } else { self.alone_for + 1 };
        let hunts = style.fires && style.post.is_none();
        let errand = hud.guide.errand.as_ref().filter(|_| hunts && target.is_none());
        input.scan = errand.map_or(
            hunts && style.scans_after > 0.0 && self.alone_for >= ticks(style.scans_after),
            |errand| errand.at.is_none(),
        );
        input.choose = errand.and_then(|errand| errands::choose(env.scene, errand, hud, style));

        let may_take_cover = is_on_foot && style.throttle > 0.0 && style.post.is_none();
        let sheltering = target
            .filter(|_| may_take_cover)
            .and_then(|it| self.fight_from_cover(env, body, (&it, hud), style, paths));
        // On foot, a target that is near and out of sight is behind a wall or on another storey.
        let seen = seen.filter(|belief| !is_on_foot || belief.in_sight_since.is_some());
        let mut travel = match seen {
            _ if style.throttle == 0.0 => Vec3::ZERO,
            _ if let Some((way, _)) = sheltering => way,
            _ if style.post.is_some() => self.camp(env, body, style, paths),
            Some(belief) => {
                self.route.clear(body, paths);
                self.circle(env.scene, body, &belief, style)
            }
            None if let Some(place) = errand.and_then(|errand| errand.at) => self.settle_at(
                env.scene,
                body,
                env.goal_for(body, place + Vec3::Y * errands::HOVER).unwrap_or(place),
                style,
                paths,
            ),
            None if let Some(place) = way_on.filter(|_| target.is_none()) => {
                self.settle_at(env.scene, body, place, style, paths)
            }
            None => self.travel(env.scene, body, target, style, paths),
        } * style.throttle;

        let look = match target {
            Some(belief) if belief.has_been_in_sight(env.scene, style.reaction) => {
                let distance = belief.position.distance(body.position);
                let mut liked = style.weapons.iter().filter(|(_, within)| distance <= **within);
                let weapon = liked.find_map(|(name, _)| player.weapons.get_index_of(name)).unwrap_or(0);
                let wanted = self.take_aim(env.scene, body, &belief, style, &player.weapons[weapon]);
                input.weapon = weapon as u8;
                input.fire = distance <= player.weapons[weapon].range
                    && degrees_between(wanted, body.facing) < FIRE_WITHIN_DEGREES;
                wanted
            }
            Some(belief) => belief.aim_point() - body.eye(),
            None if travel == Vec3::ZERO && style.post.is_some() => {
                Heading { yaw: hud.aim.yaw + WATCH_RATE * DT, pitch: 0.0 }.forward()
            }
            None => travel * vec3(1.0, 0.3, 1.0),
        };
        if look != Vec3::ZERO {
            input.aim = hud.aim.turned_towards(Heading::of(look), style.turn_rate * DT);
        }

        let is_attentive = self.is_attentive(env, style);
        let is_due = |threat: &&Threat| {
            is_attentive
                && !threat.is_latched
                && threat.elapsed >= style.reaction
                && threat.left <= EVADE_SECONDS_LEFT
        };
        let threat = hud.threats.iter().find(is_due).map(|threat| threat.position);
        let threat = threat.or(self.incoming(env, style).filter(|_| is_attentive && hud.dodge >= 1.0));
        if let Some(threat) = threat.filter(|_| style.evades && !hud.is_held && sheltering.is_none()) {
            input.dash = hud.dash >= 1.0;
            input.dodge =
                !input.dash && hud.dodge >= 1.0 && body.velocity.length() <= player.flight.max_speed * 1.1;
            if input.dash || input.dodge {
                travel = self.escape(env.scene, body, threat);
            }
        }
        env.explain(body.id, crate::Topic::State, || match (target, errand) {
            (Some(belief), _) => format!(
                "Bot `{}` goes for #{}, believed to be at {:.0}.",
                self.name, belief.target, belief.position
            ),
            (None, Some(errand)) => format!("Bot `{}` follows the HUD: {}.", self.name, errand.text),
            (None, None) => format!("Bot `{}` knows of no target and has no errand.", self.name),
        });
        if is_on_foot {
            return self.on_foot(env, body, input, travel, sheltering.is_some_and(|(_, ducks)| ducks));
        }
        let thrust = thrust_axes(hull, &player.flight).inverse() * travel;
        Input { thrust: thrust / thrust.abs().max_element().max(1.0), ..input }
    }

    fn is_attentive(&self, env: Env, style: &tuning::Bot) -> bool {
        chance_at(Vec3::splat((env.tick / ATTENTION_TICKS) as f32), self.luck) >= style.lapses
    }

    /// Whatever is latched on, and otherwise the most pressing belief.
    fn pick_target(&mut self, scene: Scene, body: &Body, hud: &Hud) -> Option<Belief> {
        for threat in &hud.threats {
            self.senses.alert(scene, threat.id, threat.position, Sense::Hearing, 1.0);
        }
        let latched = hud.threats.iter().find(|threat| threat.is_latched);
        let known =
            latched.and_then(|threat| self.senses.beliefs.iter().find(|belief| belief.target == threat.id));
        let target = *known.or_else(|| self.senses.focus(body.position))?;
        let is_found_empty = latched.is_none()
            && target.in_sight_since.is_none()
            && scene.has_passed(target.sensed_at, 1.0)
            && target.position.distance(body.position) < ARRIVED_WITHIN * 2.0
            && (body.height.is_none() || self.route.length_from(body.position) < ARRIVED_WITHIN / 2.0);
        if is_found_empty {
            self.senses.beliefs.retain(|belief| belief.target != target.target);
        }
        Some(target)
    }

    fn take_aim(
        &mut self,
        scene: Scene,
        body: &Body,
        target: &Belief,
        style: &tuning::Bot,
        gun: &tuning::Gun,
    ) -> Vec3 {
        // A shot does not inherit the ship's velocity, so only the target's counts. A lock needs
        // the aim on the target itself.
        let point = target.intercept(
            scene,
            body.eye(),
            gun.speed,
            0.0,
            if gun.needs_lock { 0.0 } else { style.lead },
        );
        let direction = (point - body.eye()).normalize_or(body.facing);
        if scene.is_turn_of(body.id, AIM_WANDER_TICKS) {
            self.aim_error = scatter(direction, style.aim_error, &mut self.random) - direction;
        }
        direction + self.aim_error
    }

    /// Weaves about a target at the range that it likes.
    fn circle(&mut self, scene: Scene, body: &Body, target: &Belief, style: &tuning::Bot) -> Vec3 {
        if scene.tick >= self.weave.1 {
            let sideways = if self.random.random() { 1.0 } else { -1.0 };
            let weave = vec3(sideways, self.random.random_range(-0.5..0.5), 0.0);
            self.weave = (weave, scene.tick + ticks(self.random.random_range(0.7..2.0)));
        }
        let (towards, distance) = (target.position - body.position).normalize_and_length();
        let closing = (distance / style.range - 1.0).clamp(-0.7, 1.0);
        (towards * closing + Heading::of(towards).right() * self.weave.0.x + Vec3::Y * self.weave.0.y)
            .clamp_length_max(1.0)
    }

    /// The way to its post, which it picks once. Like a player, it knows the level.
    fn camp(&mut self, env: Env, body: &Body, style: &tuning::Bot, paths: &mut PathQueue) -> Vec3 {
        let post = *self.post.get_or_insert_with(|| {
            let query = style.post.as_ref().and_then(|name| env.rules.tuning.queries.get_index_of(name));
            let situation = Situation::alone(body, body.radius, self.luck);
            query
                .and_then(|query| env.run_query(&env.rules.queries[query], situation).0.winner)
                .and_then(|post| if body.traveller().on_foot { env.goal_for(body, post) } else { Some(post) })
                .unwrap_or(body.position)
        });
        self.settle_at(env.scene, body, post, style, paths)
    }

    /// The way to a place, slowing to stop there.
    fn settle_at(
        &mut self,
        scene: Scene,
        body: &Body,
        post: Vec3,
        style: &tuning::Bot,
        paths: &mut PathQueue,
    ) -> Vec3 {
        if post.distance(body.position) < ARRIVED_WITHIN * 0.5 {
            self.route.clear(body, paths);
        } else if scene.is_turn_of(body.id, REPLAN_TICKS) {
            self.route.watch_for_stall(scene, body, LEAST_HEADWAY * style.throttle, paths);
            self.route.seek(scene, body, post, paths);
        }
        let leg = self.route.follow(scene, body);
        leg.map_or(Vec3::ZERO, |leg| {
            (leg.to - body.position).normalize_or_zero() * (leg.left / 12.0).min(1.0)
        })
    }

    /// The way to where a target was last known, or else to somewhere new.
    fn travel(
        &mut self,
        scene: Scene,
        body: &Body,
        target: Option<Belief>,
        style: &tuning::Bot,
        paths: &mut PathQueue,
    ) -> Vec3 {
        let geometry = scene.geometry;
        self.route.watch_for_stall(scene, body, LEAST_HEADWAY * style.throttle, paths);
        let is_over = self.route.goal.is_none()
            || self.route.failure.is_some()
            || self.route.has_arrived(body, ARRIVED_WITHIN);
        if scene.is_turn_of(body.id, REPLAN_TICKS) && (is_over || target.is_some()) {
            let anywhere =
                geometry.bounds.centre() + geometry.bounds.size() * 0.45 * in_unit_ball(&mut self.random);
            let traveller = body.traveller();
            // Any floor of any storey is as good as another.
            let floor = || {
                scene.space.walkways(traveller).somewhere(self.random.random()).map(|footing| footing.point)
            };
            let anywhere = (traveller.on_foot && target.is_none()).then(floor).flatten().unwrap_or(anywhere);
            let goal = scene.goal_for(body, target.map_or(anywhere, |belief| belief.position));
            if let Some(goal) = goal.filter(|goal| traveller.on_foot || geometry.has_room(*goal, body.radius))
            {
                self.route.seek(scene, body, goal, paths);
            }
        }
        self.route.follow(scene, body).map_or(Vec3::ZERO, |leg| (leg.to - body.position).normalize_or_zero())
    }

    /// Across the line of an attack, on the side with more room.
    fn escape(&mut self, scene: Scene, body: &Body, attacker: Vec3) -> Vec3 {
        let line = (attacker - body.position).normalize_or(Vec3::Z);
        let across = (in_unit_ball(&mut self.random) * vec3(1.0, 0.4, 1.0))
            .reject_from_normalized(line)
            .normalize_or(Vec3::X);
        let room = |direction: Vec3| {
            scene
                .geometry
                .slide(body.position, direction * 20.0, body.radius, 1.0)
                .position
                .distance(body.position)
        };
        if room(across) >= room(-across) { across } else { -across }
    }
}
