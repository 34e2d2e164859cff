//! A quick-time event and what it sets off: a block that topples, a wall that shoots out, or nothing.

use super::quick_time::{Event, Turn};

use super::{DANGER, Plot, Run, tuning};
use glam::{Vec3, vec3};
use rookery_ai::perception::Noise;
use rookery_content::level::rotation;
use rookery_content::tuning::{QuickTime, Shoots, Topples};
use rookery_sim::blow::Blow;
use rookery_sim::interact::Way;
use rookery_sim::player::Rig;
use rookery_sim::rules::Env;
use rookery_sim::world::{State, fracture};
use rookery_sim::{EventKind, Faction, Id};
use rookery_space::Hinge;

const RETRACT_SECONDS: f32 = 1.2;
/// A wall harms what comes this close, since a body never quite touches one.
const BRUSH: f32 = 0.1;
const CRASH_LOUDNESS: f32 = 2.0;
/// A piece that is slower than this is no longer falling.
const SETTLED: f32 = 1.5;

#[derive(Clone, Default)]
pub struct Trap {
    pub name: String,
    /// In the level's geometry. With none, it is one of the tuning's events.
    block: Option<usize>,
    inside: Vec<Id>,
    pub entry: Option<Entry>,
    pub event: Option<Event>,
    pub fall: Option<Fall>,
    struck: Vec<Id>,
}

/// What has become of a toppled block's pieces.
#[derive(Clone, Copy, Default)]
pub struct Fall {
    pub pieces: usize,
    pub moving: usize,
    /// Those that have left the block's place.
    pub strewn: usize,
    has_crashed: bool,
}

/// The last time that a player came into its trigger while it was armed.
#[derive(Clone, Copy)]
pub struct Entry {
    pub tick: u64,
    pub speed: f32,
    /// The dot product with its lateral axis.
    pub across: f32,
    pub side: f32,
    pub has_fired: bool,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Topples(&'a Topples),
    Shoots(&'a Shoots),
    Nothing,
}

/// A trap as it is written.
pub struct Part<'a> {
    pub plot: Plot,
    pub event: &'a QuickTime,
    pub action: Action<'a>,
}

/// A turn about the edge of a block's foot, towards one side.
pub fn hinge(plot: &Plot, side: f32, angle: f32) -> Hinge {
    Hinge {
        pivot: plot.world(vec3(side * plot.half.x, -plot.half.y, 0.0)),
        turn: plot.along() * -side * angle,
    }
}

impl Part<'_> {
    /// It reaches as far under the part as over it, since a wall may hang clear of the ground.
    pub fn trigger(&self) -> Plot {
        Plot { half: self.plot.half + self.event.trigger, ..self.plot }
    }
}

/// Each keeps the state of the old one of its name.
pub fn gather(env: Env, mut old: Vec<Trap>) -> Vec<Trap> {
    let blocks = env.level.geometry.iter().enumerate().filter(|(_, (_, block))| block.is_a_trap());
    let blocks = blocks.map(|(index, (name, _))| (name, Some(index)));
    let all = blocks.chain(tuning::of(env).events.keys().map(|name| (name, None)));
    all.map(|(name, block)| {
        let known = old.iter().position(|it| it.name == *name && it.block.is_some() == block.is_some());
        Trap { name: name.clone(), block, ..known.map(|index| old.swap_remove(index)).unwrap_or_default() }
    })
    .collect()
}

impl Fall {
    pub fn is_coming_down(&self) -> bool {
        self.moving > 0 && !self.has_crashed
    }
}

impl Trap {
    pub fn part<'a>(&self, env: Env<'a>) -> Part<'a> {
        let Some(block) = self.block.map(|index| &env.level.geometry[index]) else {
            let it = &tuning::of(env).events[&self.name];
            return Part {
                plot: Plot::standing(it.at, it.yaw, Vec3::ZERO),
                event: &it.event,
                action: Action::Nothing,
            };
        };
        let plot = Plot {
            centre: block.at,
            lateral: rotation(Vec3::Y * block.turn.y) * Vec3::X,
            half: block.size / 2.0,
        };
        let topples = block.topples.as_ref().map(|it| (&it.event, Action::Topples(it)));
        let (event, action) = topples
            .or(block.shoots.as_ref().map(|it| (&it.event, Action::Shoots(it))))
            .expect("only traps are gathered");
        Part { plot, event, action }
    }

    pub fn path(&self) -> String {
        format!("{}.{}", if self.block.is_some() { "geometry" } else { "gauntlet.events" }, self.name)
    }

    pub fn side(&self) -> f32 {
        self.entry.map_or(1.0, |entry| entry.side)
    }

    pub fn reset(&mut self, state: &mut State) {
        self.event = None;
        self.fall = None;
        self.inside = Vec::new();
        self.struck = Vec::new();
        if let Some(block) = self.block {
            state.scenery.moved.remove(&block);
            fracture::restore(&mut state.physics(), block);
        }
    }

    /// Seconds since its wall shot.
    fn moved_for(&self, env: Env) -> Option<f32> {
        Some(env.since(self.event.as_ref()?.opened?))
    }

    fn shift(&self, env: Env, plot: &Plot, wall: &Shoots) -> Vec3 {
        let time = self.moved_for(env).unwrap_or(0.0);
        let out = (time / wall.seconds).min(1.0 - (time - wall.seconds - wall.hold) / RETRACT_SECONDS);
        plot.lateral * self.side() * wall.offset * out.clamp(0.0, 1.0)
    }

    /// Tells the scenery where its block is.
    pub fn lay(&self, state: &mut State, env: Env) {
        if let Part { plot, action: Action::Shoots(wall), .. } = self.part(env)
            && let Some(block) = self.block.filter(|_| self.event.is_some())
        {
            state.scenery.moved.insert(block, (self.shift(env, &plot, wall), None));
        }
    }

    pub fn has_felled(&self, env: Env, block: usize) -> bool {
        self.block == Some(block)
            && self.fall.is_some()
            && matches!(self.part(env).action, Action::Topples(_))
    }

    fn watch(&mut self, state: &mut State, env: Env, part: &Part) {
        let trigger = part.trigger();
        let was_inside = std::mem::take(&mut self.inside);
        for seat in &state.seats {
            let Some(body) = state.bodies.get(seat.pawn).filter(|body| trigger.contains(body.position))
            else {
                continue;
            };
            self.inside.push(body.id);
            if was_inside.contains(&body.id) || self.event.is_some() {
                continue;
            }
            let speed = body.velocity.with_y(0.0).length();
            let has_fired = part.event.faster_than == 0.0 || speed > part.event.faster_than;
            let across = part.plot.local(body.position).x;
            let side = part.plot.side_of(body.position);
            self.entry = Some(Entry { tick: env.tick, speed, across, side, has_fired });
            tracing::info!(
                tick = env.tick,
                agent = body.id.0,
                "{} {} at {speed:.1} m/s",
                if has_fired { "set off" } else { "crept past" },
                self.name
            );
            if has_fired {
                self.event = Some(Event::begin(env, seat));

                state.events.push(env.tick, EventKind::Rumble, part.plot.centre, DANGER);
            }
        }
    }

    pub fn work(&mut self, state: &mut State, env: Env, run: &mut Run) {
        let part = self.part(env);
        if self.block.is_some_and(|block| state.scenery.soundness(env.level, block) == 0.0) {
            return self.reset(state);
        }
        self.watch(state, env, &part);
        let (side, Some(event)) = (self.side(), &mut self.event) else { return };
        let ship = event.ship;
        let spec = part.event;
        let seat = state.seats.iter().find(|seat| seat.pawn == ship && state.bodies.get(ship).is_some());
        match event.step(env, spec, seat) {
            Some(Turn::Opened) => {
                let face = part.plot.world(Vec3::X * side * part.plot.half.x);
                state.events.push(env.tick, EventKind::Break, face, DANGER);
            }
            Some(turn) => self.settle(state, env, run, ship, spec, matches!(turn, Turn::Met)),
            None => {}
        }
        match part.action {
            Action::Topples(it) => self.topple(state, env, ship, &part.plot, it),
            Action::Shoots(it) => self.shoot(state, env, run, ship, &part.plot, it),
            Action::Nothing => {}
        }
        self.lay(state, env);
    }

    fn settle(&self, state: &mut State, env: Env, run: &mut Run, ship: Id, spec: &QuickTime, is_met: bool) {
        tracing::info!(
            tick = env.tick,
            agent = ship.0,
            "{} the window of {}",
            if is_met { "met" } else { "missed" },
            self.name
        );
        run.windows[usize::from(!is_met)] += 1;
        let at = state.bodies.get(ship).map_or(Vec3::ZERO, |body| body.position);
        state.events.push(env.tick, EventKind::Chose { by: ship, way: Way::Up, is_done: is_met }, at, DANGER);
        match state.pawns.get_mut(ship).map(|ship| &mut ship.rig) {
            Some(Rig::Runner(runner)) if is_met => {
                runner.perform(env.scene, spec.press, spec.burst, spec.burst_time)
            }
            Some(Rig::Runner(runner)) if spec.stumble > 0.0 => runner.stumble(env.scene, spec.stumble),
            _ => {}
        }
        if !is_met && spec.damage > 0.0 {
            run.hurt(state, env, (&self.name, ship), ship, spec.damage, Vec3::ZERO);
        }
    }

    fn topple(&mut self, state: &mut State, env: Env, by: Id, plot: &Plot, spec: &Topples) {
        let Some(block) = self.block else { return };
        if self.fall.is_none() {
            let swing = hinge(plot, self.side(), spec.impulse / (plot.half.y * 2.0));
            let blame = Blow {
                attacker: by,
                faction: Faction::NOBODY,
                tally: None,
                origin: plot.centre,
                damage: spec.damage,
                pierce: 0.0,
                colour: env.level.geometry[block].colour,
            };
            fracture::topple(&mut state.physics(), env, block, spec.chunks, swing, blame);
        }
        let had_crashed = self.fall.is_some_and(|fall| fall.has_crashed);
        let mut fall = Fall::default();
        let pieces = state.loose.iter().filter(|(_, loose)| loose.block == Some(block));
        for body in pieces.filter_map(|(id, _)| state.bodies.get(id)) {
            fall.pieces += 1;
            fall.moving += usize::from(body.velocity.length() > SETTLED);
            fall.strewn += usize::from(!plot.contains(body.position));
        }
        fall.has_crashed = had_crashed || fall.strewn > 0 && fall.moving * 2 < fall.pieces;
        if fall.has_crashed && !had_crashed {
            let position = plot.world(vec3(self.side() * plot.half.y, -plot.half.y / 2.0, 0.0));
            state.noises.push(Noise {
                source: by,
                faction: env.rules.players,
                position,
                loudness: CRASH_LOUDNESS,
            });
        }
        self.fall = Some(fall);
    }

    fn shoot(&mut self, state: &mut State, env: Env, run: &mut Run, by: Id, plot: &Plot, spec: &Shoots) {
        let Some(time) = self.moved_for(env) else { return };
        let now = Plot { centre: plot.centre + self.shift(env, plot, spec), ..*plot };
        let is_live = time <= spec.seconds + spec.hold;
        let touched = state.bodies.values().iter().filter(|body| {
            is_live
                && !self.struck.contains(&body.id)
                && body.trunk().into_iter().any(|part| now.offset(part).length() < body.radius + BRUSH)
        });
        for (id, at) in Vec::from_iter(touched.map(|body| (body.id, body.position))) {
            self.struck.push(id);
            let off = now.along() * now.local(at).z.signum();
            run.hurt(state, env, (&self.name, by), id, spec.damage, off * spec.knock);
        }
        if time > spec.seconds + spec.hold + RETRACT_SECONDS
            && self.event.as_ref().is_some_and(|it| it.verdict.is_some())
        {
            let inside = std::mem::take(&mut self.inside);
            self.reset(state);
            self.inside = inside;
        }
    }
}
