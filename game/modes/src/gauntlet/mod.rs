//! Hazards and checkpoints, as parts for any level: traps that are quick-time events, swinging lamps, and respawning.

pub mod course;
pub mod lamp;
mod metrics;
mod quick_time;
mod telling;
#[cfg(test)]
mod tests;

mod trap;
pub mod tuning;

use glam::{Vec3, vec3};
use rookery_content::declare::Colour;
use rookery_content::profile::values_of;
use rookery_content::text::spaced;
use rookery_content::{Level, Tuning};
use rookery_sim::blow::Blow;
use rookery_sim::body::Body;
use rookery_sim::frame::Shape;
use rookery_sim::interact::{Errand, Guide, Prop};
use rookery_sim::player::Rig;
use rookery_sim::rules::Env;
use rookery_sim::world::{Linter, Mode, Modes, Registry, Save, State, combat, fracture, pawns, physics};
use rookery_sim::{Faction, Id, Outcome};
use rookery_space::Cuboid;
use std::collections::BTreeMap;
use trap::Trap;

const DANGER: Colour = Colour([0xff, 0x50, 0x3c]);
/// A death this soon after a hazard's blow is put down to that hazard.
const BLAME_SECONDS: f32 = 3.0;
const KNOCKED_SECONDS: f32 = 0.6;
const NEWS_SECONDS: f32 = 1.6;
/// In tonnes. Nothing heavier is thrown.
const HEAVIEST_THROWN: f32 = 20.0;

pub struct GauntletMode;

#[derive(Clone, Default)]
pub struct Run {
    traps: Vec<Trap>,
    glares: BTreeMap<String, lamp::Glare>,
    sways: BTreeMap<String, lamp::Sway>,
    /// By name, so that it outlasts an edit or a reload; and when it was recorded.
    checkpoint: Option<(String, u64)>,
    /// Why each checkpoint that was entered did or did not record, and when.
    gate_notes: BTreeMap<String, (u64, &'static str)>,
    /// The last hazard to hurt each ship, and when.
    blame: BTreeMap<Id, (String, u64)>,
    died_at: BTreeMap<Id, u64>,
    deaths: BTreeMap<String, u32>,
    /// Windows that were met, and missed.
    windows: [u32; 2],
    news: Option<(u64, String)>,
}

/// A box that is turned about the vertical only. Its X points across the street.
#[derive(Clone, Copy)]
pub struct Plot {
    pub centre: Vec3,
    pub lateral: Vec3,
    pub half: Vec3,
}

impl Plot {
    pub fn standing(ground: Vec3, yaw: f32, size: Vec3) -> Self {
        let lateral = rookery_sim::math::Heading { yaw, pitch: 0.0 }.right();
        Self { centre: ground + Vec3::Y * size.y / 2.0, lateral, half: size / 2.0 }
    }

    pub fn along(&self) -> Vec3 {
        self.lateral.cross(Vec3::Y)
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.centre;
        vec3(offset.dot(self.lateral), offset.y, offset.dot(self.along()))
    }

    pub fn world(&self, local: Vec3) -> Vec3 {
        self.centre + self.lateral * local.x + Vec3::Y * local.y + self.along() * local.z
    }

    /// From its closest point, in its own axes.
    pub fn offset(&self, point: Vec3) -> Vec3 {
        let local = self.local(point);
        local - local.clamp(-self.half, self.half)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.offset(point) == Vec3::ZERO
    }

    /// 1 for its right and -1 for its left. Dead in line counts as the right.
    pub fn side_of(&self, point: Vec3) -> f32 {
        if self.local(point).x < 0.0 { -1.0 } else { 1.0 }
    }
}

impl Run {
    /// `by` set the hazard off.
    fn hurt(
        &mut self,
        state: &mut State,
        env: Env,
        (hazard, by): (&str, Id),
        target: Id,
        damage: f32,
        knock: Vec3,
    ) {
        let Some(body) = state.bodies.get(target) else { return };
        let at = body.position;
        let is_light = body.can_be_moved() && body.mass <= HEAVIEST_THROWN;
        let blow = Blow {
            attacker: by,
            faction: Faction::NOBODY,
            origin: at,
            colour: DANGER,
            ..Blow::by(body, None, damage)
        };
        if damage > 0.0 && !body.is_inert() {
            combat::strike(&mut state.combatants(), env, target, None, &blow, at);
        }
        self.blame.extend(state.is_our_pawn(target).then(|| (target, (hazard.into(), env.tick))));
        match state.pawns.get_mut(target).map(|ship| (&mut ship.rig, &mut ship.motion)) {
            _ if knock == Vec3::ZERO => {}
            Some((Rig::Runner(runner), motion)) => {
                motion.velocity = knock;
                runner.stumble(env.scene, KNOCKED_SECONDS);
            }
            Some((Rig::Ship, motion)) => motion.velocity = knock,
            None if is_light => physics::fling(&mut state.physics(), env.scene, target, knock, blow),
            _ => {}
        }
    }

    fn respawn(&mut self, state: &mut State, env: Env, id: Id) {
        let reached = course::reached(env, self);
        let since = self.checkpoint.as_ref().map_or(0, |it| it.1);
        for trap in &mut self.traps {
            let is_ahead = course::leg_of(env, trap.part(env).plot.centre) >= reached;
            if is_ahead || trap.event.as_ref().is_some_and(|event| event.began >= since) {
                trap.reset(state);
            }
        }
        let (at, yaw) = course::restart(env, reached);
        pawns::launch(state, env, id, at, yaw);
    }
}

impl Mode for GauntletMode {
    fn name(&self) -> &'static str {
        tuning::KEY
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<tuning::Gauntlet>(tuning::about());
        metrics::declare(registry);
    }

    fn retune(&self, state: &mut State, env: Env) {
        let tuning = tuning::of(env);
        let old = state.modes.take::<Run>();
        let is_new = old.is_none();
        let mut run = old.unwrap_or_default();
        run.traps = trap::gather(env, std::mem::take(&mut run.traps));
        state.scenery.moved.clear();
        for block in state.scenery.felled.clone() {
            if !run.traps.iter().any(|trap| trap.has_felled(env, block)) {
                fracture::restore(&mut state.physics(), block);
            }
        }
        for trap in &run.traps {
            trap.lay(state, env);
        }
        if state.seats.is_empty()
            || run.traps.is_empty() && tuning.lamps.is_empty() && tuning.checkpoints.is_empty()
        {
            return;
        }
        if is_new
            && env.tick == 0
            && let Some(name) = tuning.start.as_ref().filter(|name| tuning.checkpoints.contains_key(*name))
        {
            run.checkpoint = Some((name.clone(), 0));
            run.respawn(state, env, state.player());
        }
        state.modes.put(run);
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Run>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let Some(mut run) = state.modes.take::<Run>() else { return };
        let tuning = tuning::of(env);
        let mut traps = std::mem::take(&mut run.traps);
        for trap in traps.iter_mut() {
            trap.work(state, env, &mut run);
        }
        run.traps = traps;
        lamp::swing(state, env, &mut run);
        course::record(state, env, &mut run);
        let fallen =
            state.player_bodies().filter(|body| tuning.abyss.is_some_and(|abyss| body.position.y < abyss));
        for id in Vec::from_iter(fallen.map(|body| body.id)) {
            run.blame.retain(|_, (_, tick)| !env.has_passed(*tick, BLAME_SECONDS));
            run.blame.entry(id).or_insert(("fall".into(), env.tick));
            if let Some(body) = state.bodies.get_mut(id) {
                body.health = 0.0;
            }
        }
        let due = run.died_at.extract_if(.., |_, tick| env.has_passed(*tick, tuning.respawn));
        for (id, _) in Vec::from_iter(due) {
            run.respawn(state, env, id);
        }
        state.modes.put(run);
    }

    fn bury(&self, state: &mut State, env: Env, dead: &Body) {
        let is_ours = state.is_our_pawn(dead.id);
        let fell_on_it = state
            .loose
            .values()
            .iter()
            .filter_map(|piece| piece.block_if_it_has_just_hit(env.scene, dead.id))
            .next();
        let Some(run) = state.modes.get_mut::<Run>().filter(|_| is_ours) else { return };
        if let Some(trap) =
            run.traps.iter().find(|trap| fell_on_it.is_some_and(|it| trap.has_felled(env, it)))
        {
            run.blame.insert(dead.id, (trap.name.clone(), env.tick));
        }
        let blamed = run.blame.remove(&dead.id).filter(|(_, tick)| !env.has_passed(*tick, BLAME_SECONDS));
        let cause = blamed.map_or("other".into(), |it| it.0);
        tracing::info!(tick = env.tick, agent = dead.id.0, "died by {cause}");
        if !tuning::of(env).checkpoints.is_empty() {
            let words = if cause == "other" { "back to the last checkpoint".into() } else { spaced(&cause) };
            run.news = Some((env.tick, format!("Down: {words}")));
            run.died_at.insert(dead.id, env.tick);
        }
        *run.deaths.entry(cause).or_default() += 1;
    }

    fn revives(&self, env: Env) -> bool {
        !tuning::of(env).checkpoints.is_empty()
    }

    fn verdict(&self, state: &State, env: Env) -> Option<(Outcome, &'static str)> {
        let last = tuning::of(env).checkpoints.get(&state.modes.get::<Run>()?.checkpoint.as_ref()?.0)?;
        last.finish.then_some((Outcome::Won, "the finish is reached"))
    }

    fn objectives(&self, state: &State, env: Env) -> Vec<String> {
        let all = tuning::of(env).checkpoints.len();
        let line = |run| format!("checkpoint {} of {all}", course::reached(env, run));
        state.modes.get::<Run>().into_iter().filter(|_| all > 0).map(line).collect()
    }

    fn pace(&self, state: &State, env: Env) -> f32 {
        let traps = state.modes.get::<Run>().into_iter().flat_map(|run| &run.traps);
        traps.filter_map(|trap| trap.event.as_ref()?.slowness(trap.part(env).event)).fold(1.0, f32::min)
    }

    fn save(&self, state: &State, env: Env) -> Option<Save> {
        let run = state.modes.get::<Run>().filter(|_| !tuning::of(env).checkpoints.is_empty())?;
        let course = tuning::Course { checkpoint: run.checkpoint.clone().map(|(name, _)| name) };
        Some(Save { key: tuning::SAVE_KEY, values: values_of(&course), is_a_milestone: true })
    }

    fn guides_by_props(&self) -> bool {
        true
    }

    fn guide(&self, state: &State, env: Env, ship: Id, guide: &mut Guide) {
        let Some(run) = state.modes.get::<Run>() else { return };
        let events = run.traps.iter().filter_map(|trap| Some((trap.event.as_ref()?, trap.part(env).event)));
        let prompts = events
            .filter(|(event, _)| event.ship == ship)
            .filter_map(|(event, spec)| event.prompt(env, spec));
        guide.prompt = prompts.max_by_key(|prompt| (prompt.verdict.is_none(), prompt.open_for.is_some()));
        let news = run.news.clone().filter(|(tick, _)| !env.has_passed(*tick, NEWS_SECONDS));
        guide.news = news.map(|it| it.1).or(guide.news.take());
        if let Some(corner) =
            state.bodies.get(ship).and_then(|body| course::next_corner(env, run, body.position))
        {
            guide.errand.get_or_insert(Errand { text: "turn at the marker".into(), at: Some(corner) });
        }
    }

    fn props(&self, state: &State, env: Env) -> Vec<Prop> {
        state.modes.get::<Run>().into_iter().flat_map(|run| telling::props(env, run)).collect()
    }

    fn facts(&self, state: &State, env: Env, id: Id) -> Vec<String> {
        let ship = state.bodies.get(id).filter(|_| state.is_our_pawn(id));
        state
            .modes
            .get::<Run>()
            .zip(ship)
            .and_then(|(run, ship)| telling::closest(env, run, ship))
            .unwrap_or_default()
    }

    fn explain(&self, state: &State, env: Env, part: &str) -> Option<Vec<String>> {
        telling::explain(state, env, state.modes.get::<Run>()?, part)
    }

    fn tactics(&self, state: &State, env: Env, _: Option<Id>) -> Vec<Shape> {
        state.modes.get::<Run>().into_iter().flat_map(|run| telling::shapes(state, env, run)).collect()
    }

    fn fixtures(&self, _: &Level, tuning: &Tuning) -> Vec<Cuboid> {
        tuning.section::<tuning::Gauntlet>().lamps.values().map(lamp::post).collect()
    }

    fn lint(&self, linter: &mut Linter) {
        let world = linter.world;
        if let Some(run) = world.state.modes.get::<Run>() {
            telling::lint(linter, world.env(), run);
        }
    }
}
