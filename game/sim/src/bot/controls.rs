//! Turns what a bot's tree wants into thrust, aim and buttons.

use super::actions::{Camp, Circle, Evade, FollowCourse, Hunt, Roam, RunErrand, UseScanner};
use super::{ARRIVED_WITHIN, Bot, Helm, REPLAN_TICKS, errands};
use crate::body::Body;
use crate::frame::Threat;
use crate::math::{Heading, degrees_between, in_unit_ball, scatter};
use crate::player::Rig;
use crate::player::ship::thrust_axes;
use crate::rules::Env;
use crate::{DT, Input, Topic, ticks};
use glam::{Vec3, vec3};
use rand::Rng;
use rookery_ai::Scene;
use rookery_ai::eqs::Situation;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Belief;
use rookery_content::tuning;

/// It evades this long before a telegraph ends: late enough that a locked aim cannot follow.
const EVADE_SECONDS_LEFT: f32 = 0.12;
/// It fires when its aim is within this of where it wants it.
const FIRE_WITHIN_DEGREES: f32 = 4.0;
const AIM_WANDER_TICKS: u64 = 15;
/// It circles no farther out than this share of its guns' range.
const WELL_IN_RANGE: f32 = 0.8;
/// Degrees a second that it looks round from its post.
const WATCH_RATE: f32 = 50.0;
/// Metres that it expects to cover in a second, at full throttle, unless it has stalled.
const LEAST_HEADWAY: f32 = 1.0;
/// A ship slows over this distance to stop at a place.
const BRAKING: f32 = 12.0;
/// On foot it stands still this close to a place.
const ON_THE_SPOT: f32 = 0.1;

impl Bot {
    pub(super) fn work_the_controls(
        &mut self,
        helm: Helm,
        style: &tuning::Bot,
        way_on: Option<Vec3>,
        paths: &mut PathQueue,
    ) -> Input {
        let Helm { env, body, pawn, hud, .. } = helm;
        let is_on_foot = matches!(pawn.rig, Rig::Runner(_));
        if let Some(goal) = way_on.filter(|_| is_on_foot && self.wishes::<FollowCourse>()) {
            return self.run_the_course(env, body, hud, goal, style, paths);
        }
        let mut input = Input { aim: hud.aim, weapon: hud.weapon.index, ..Input::default() };
        let mut travel = self.way_to_go(helm, style, way_on, paths) * style.throttle;
        let named = self.mind.intent.aim_of(0).copied();
        let target = named
            .or(self.mind.focus.filter(|_| self.mind.intent.fires(0)))
            .filter(|_| !pawn.spec.weapons.is_empty());
        self.alone_for = if target.is_some() { 0 } else { self.alone_for + 1 };
        let errand = hud.guide.errand.as_ref().filter(|_| style.fires && target.is_none());
        let is_lonely = style.scans_after > 0.0 && self.alone_for >= ticks(style.scans_after);
        input.scan = self.wishes::<UseScanner>()
            && style.fires
            && errand.map_or(is_lonely, |errand| errand.at.is_none());
        input.choose = errand
            .filter(|_| self.wishes::<RunErrand>())
            .and_then(|it| errands::choose(env.scene, it, hud, style));
        let look = match target {
            Some(belief) if named.is_some() || belief.has_been_in_sight(env.scene, style.reaction) => {
                self.open_fire(helm, style, &belief, &mut input)
            }
            Some(belief) => belief.aim_point() - body.eye(),
            None => self.gaze(helm, travel),
        };
        if look != Vec3::ZERO && (style.throttle > 0.0 || target.is_some()) {
            input.aim = hud.aim.turned_towards(Heading::of(look), style.turn_rate * DT);
        }
        if self.wishes::<Evade>() && style.evades && !hud.is_held {
            travel = self.evade(helm, style, &mut input).unwrap_or(travel);
        }
        env.explain(body.id, Topic::State, || match (target, errand) {
            (Some(belief), _) => format!(
                "Bot `{}` goes for #{}, believed to be at {:.0}.",
                self.name, belief.target, belief.position
            ),
            (None, Some(errand)) => format!("Bot `{}` follows the HUD: {}.", self.name, errand.text),
            (None, None) => format!("Bot `{}` aims at no target and has no errand.", self.name),
        });
        if is_on_foot {
            return self.on_foot(env, body, input, travel);
        }
        let thrust = thrust_axes(pawn.motion.hull, &pawn.spec.flight).inverse() * travel;
        Input { thrust: thrust / thrust.abs().max_element().max(1.0), ..input }
    }

    fn way_to_go(
        &mut self,
        helm: Helm,
        style: &tuning::Bot,
        way_on: Option<Vec3>,
        paths: &mut PathQueue,
    ) -> Vec3 {
        let Helm { env, body, hud, .. } = helm;
        let errand =
            hud.guide.errand.as_ref().and_then(|errand| errand.at).filter(|_| self.wishes::<RunErrand>());
        match self.mind.focus {
            _ if style.throttle == 0.0 => Vec3::ZERO,
            Some(belief) if self.wishes::<Circle>() => self.circle(env.scene, body, &belief, style),
            target if self.wishes::<Hunt>() => self.travel(env.scene, body, target, style, paths),
            _ if self.wishes::<Roam>() => self.travel(env.scene, body, None, style, paths),
            _ if self.wishes::<Camp>() => self.camp(env, body, style, paths),
            _ if let Some(place) = errand => {
                let above = env.goal_for(body, errands::over(env.scene, place, body.radius)).unwrap_or(place);
                self.settle_at(env.scene, body, above, style, paths)
            }
            _ if let Some(place) = way_on.filter(|_| self.wishes::<FollowCourse>()) => {
                self.settle_at(env.scene, body, place, style, paths)
            }
            _ => self.follow_the_route(env.scene, body, style, paths),
        }
    }

    /// For the actions that it shares with agents.
    fn follow_the_route(
        &mut self,
        scene: Scene,
        body: &Body,
        style: &tuning::Bot,
        paths: &mut PathQueue,
    ) -> Vec3 {
        let Some(pace) = self.mind.intent.pace else { return Vec3::ZERO };
        let route = &mut self.mind.route;
        route.watch_for_stall(scene, body, LEAST_HEADWAY * style.throttle * pace * 0.3, paths);
        let Some(leg) = route.follow(scene, body).filter(|_| !route.has_arrived(body, ON_THE_SPOT)) else {
            return Vec3::ZERO;
        };
        let ease = if body.traveller().on_foot || self.mind.intent.ram { 1.0 } else { leg.left / BRAKING };
        (leg.to - body.station()).normalize_or_zero() * pace.min(ease)
    }

    /// The way to look, with nothing to aim at.
    fn gaze(&self, Helm { body, hud, .. }: Helm, travel: Vec3) -> Vec3 {
        let intent = &self.mind.intent;
        let keeps_watch = (travel == Vec3::ZERO && self.wishes::<Camp>()).then_some(WATCH_RATE);
        match (intent.watch, intent.scan.or(keeps_watch)) {
            (Some(place), _) => place - body.eye(),
            (_, Some(rate)) => Heading { yaw: hud.aim.yaw + rate * DT, pitch: 0.0 }.forward(),
            _ => travel * vec3(1.0, 0.3, 1.0),
        }
    }

    /// Gives the way to look.
    fn open_fire(
        &mut self,
        Helm { env, body, pawn, .. }: Helm,
        style: &tuning::Bot,
        target: &Belief,
        input: &mut Input,
    ) -> Vec3 {
        let guns = &pawn.spec.weapons;
        let distance = target.position.distance(body.position);
        let mut liked = style.weapons.iter().filter(|(_, within)| distance <= **within);
        let weapon = liked.find_map(|(name, _)| guns.get_index_of(name)).unwrap_or(0);
        let wanted = self.take_aim(env.scene, body, target, style, &guns[weapon]);
        input.weapon = weapon as u8;
        input.fire =
            distance <= guns[weapon].range && degrees_between(wanted, body.facing) < FIRE_WITHIN_DEGREES;
        wanted
    }

    /// The way to go, if it dashes or dodges now.
    fn evade(
        &mut self,
        Helm { env, body, pawn, hud, .. }: Helm,
        style: &tuning::Bot,
        input: &mut Input,
    ) -> Option<Vec3> {
        self.is_attentive(env, style).then_some(())?;
        let is_due =
            |it: &&Threat| !it.is_latched && it.elapsed >= style.reaction && it.left <= EVADE_SECONDS_LEFT;
        let warning = hud.threats.iter().find(is_due).map(|threat| threat.position);
        let threat = warning.or(self.incoming(env, style).filter(|_| hud.dodge >= 1.0))?;
        input.dash = hud.dash >= 1.0;
        input.dodge =
            !input.dash && hud.dodge >= 1.0 && body.velocity.length() <= pawn.spec.flight.max_speed * 1.1;
        (input.dash || input.dodge).then(|| self.escape(env.scene, body, threat))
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
        let guns_reach =
            self.mind.cockpit.as_ref().map(|it| it.gun_range * WELL_IN_RANGE).filter(|it| *it > 0.0);
        let range = guns_reach.map_or(style.range, |reach| reach.min(style.range));
        let closing = (distance / range - 1.0).clamp(-0.7, 1.0);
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
            self.mind.route.clear(body, paths);
        } else if scene.is_turn_of(body.id, REPLAN_TICKS) {
            self.mind.route.watch_for_stall(scene, body, LEAST_HEADWAY * style.throttle, paths);
            self.mind.route.seek(scene, body, post, paths);
        }
        let leg = self.mind.route.follow(scene, body);
        leg.map_or(Vec3::ZERO, |leg| {
            (leg.to - body.position).normalize_or_zero() * (leg.left / BRAKING).min(1.0)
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
        self.mind.route.watch_for_stall(scene, body, LEAST_HEADWAY * style.throttle, paths);
        let is_over = self.mind.route.goal.is_none()
            || self.mind.route.failure.is_some()
            || self.mind.route.has_arrived(body, ARRIVED_WITHIN);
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
                self.mind.route.seek(scene, body, goal, paths);
            }
        }
        self.mind
            .route
            .follow(scene, body)
            .map_or(Vec3::ZERO, |leg| (leg.to - body.position).normalize_or_zero())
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
