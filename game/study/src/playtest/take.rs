//! A fight that is being played, with all that was done to it.

use glam::Vec3;
use rookery_content::Stack;
use rookery_sim::body::Body;
use rookery_sim::notes::What;
use rookery_sim::player::Rig;
use rookery_sim::world::PLAYER_SEAT;
use rookery_sim::{Input, Outcome, Witness, Workers, World, WorldCommand};
use std::cell::RefCell;
use std::sync::Arc;

/// A truck that is higher than this has jumped, or has reared against a wall.
const ON_THE_GROUND: f32 = 0.5;

/// With more, a tick takes longer, so less is tried.
const USUAL_BODIES: usize = 40;

thread_local! {
    static WORKERS: RefCell<Workers> = RefCell::new(Workers::new(1));
}

/// The level under test. Its player cannot be harmed, so that a search is not cut short; hits still count.
pub struct Subject {
    pub stack: Stack,
    pub seed: u64,
    first: World,
}

/// The commands that lead to a moment. Those of one start share their beginning.
#[derive(Clone, Default)]
pub struct Trail {
    last: Option<Arc<Footstep>>,
    pub end: u64,
}

struct Footstep {
    before: Option<Arc<Footstep>>,
    tick: u64,
    command: WorldCommand,
}

#[derive(Clone)]
pub struct Take {
    pub world: World,
    pub trail: Trail,
    /// The last tick on which the player was hit.
    pub hit_at: Option<u64>,
    /// An enemy has at least begun an attack.
    pub was_threatened: bool,
}

impl Drop for Footstep {
    /// Without recursion, since a trail can be very long.
    fn drop(&mut self) {
        let mut next = self.before.take();
        while let Some(mut step) = next.and_then(Arc::into_inner) {
            next = step.before.take();
        }
    }
}

impl Trail {
    /// In order, each with its tick.
    pub fn commands(&self) -> Vec<(u64, WorldCommand)> {
        let steps = std::iter::successors(self.last.as_deref(), |step| step.before.as_deref());
        let mut all = Vec::from_iter(
            steps.filter(|step| step.tick < self.end).map(|step| (step.tick, step.command.clone())),
        );
        all.reverse();
        all
    }
}

impl Subject {
    pub fn of(stack: &Stack, seed: u64) -> anyhow::Result<Self> {
        let stack = stack.with_edit("player.invulnerable", true.into())?;
        Ok(Self { first: World::new(stack.level().clone(), stack.tuning().clone(), seed), stack, seed })
    }

    pub fn first(&self) -> &World {
        &self.first
    }

    /// How much of some work a level of this many bodies gets. It is never none.
    pub fn share_of(&self, usual: usize) -> usize {
        usual.div_ceil(self.first.state.bodies.values().len().div_ceil(USUAL_BODIES).max(1))
    }

    /// The two on which a finding is confirmed.
    pub fn other_seeds(&self) -> [u64; 2] {
        [1, 2].map(|step| self.seed.wrapping_add(step))
    }

    pub fn start(&self, seed: u64) -> Take {
        let world = if seed == self.seed { self.first.clone() } else { self.first.restarted(seed) };
        Take { world, trail: Trail::default(), hit_at: None, was_threatened: false }
    }

    /// As a fight starts, but with the player at a place that it has been shown to reach.
    pub fn start_at(&self, seed: u64, place: Vec3) -> Take {
        let mut take = self.start(seed);
        take.put(place);
        take
    }

    pub fn replay(&self, seed: u64, trail: &Trail) -> Take {
        let mut take = self.start(seed);
        take.follow(trail, |_| {});
        take
    }
}

impl Take {
    /// Does what is left of a trail, from this tick on.
    pub fn follow(&mut self, trail: &Trail, mut watch: impl FnMut(&Self)) {
        let now = self.world.tick();
        let mut commands = trail.commands().into_iter().skip_while(|(tick, _)| *tick < now).peekable();
        while self.world.tick() < trail.end {
            while let Some((_, command)) = commands.next_if(|(tick, _)| *tick <= self.world.tick()) {
                self.apply(command);
            }
            self.step();
            watch(self);
        }
    }
    pub fn apply(&mut self, command: WorldCommand) {
        self.world.apply(&command);
        self.trail.last =
            Some(Footstep { before: self.trail.last.take(), tick: self.world.tick(), command }.into());
    }

    pub fn press(&mut self, input: Input) {
        if self.world.pilot().is_some() {
            self.seat(None);
        }
        if self.world.state.player_seat().input != input {
            self.apply(WorldCommand::Input { seat: PLAYER_SEAT, input });
        }
    }

    pub fn seat(&mut self, bot: Option<&str>) {
        self.apply(WorldCommand::Seat { seat: PLAYER_SEAT, bot: bot.map(String::from) });
    }

    pub fn put(&mut self, to: Vec3) {
        self.apply(WorldCommand::Move { id: self.world.player(), to, yaw: None });
    }

    pub fn step(&mut self) {
        self.step_before(None);
    }

    pub fn step_before(&mut self, witness: Option<&Witness>) {
        WORKERS.with_borrow_mut(|workers| self.world.step_before(witness, workers));
        let world = &self.world;
        self.trail.end = world.tick();
        let is_hit = world
            .notes()
            .iter()
            .any(|it| it.agent == world.player() && matches!(it.what, What::Hit { .. } | What::Latched));
        self.hit_at = is_hit.then_some(world.tick()).or(self.hit_at);
        self.was_threatened |= is_hit || world.attackers() > 0;
    }

    pub fn is_running(&self) -> bool {
        self.world.outcome() == Outcome::Running && self.player().is_some()
    }

    pub fn player(&self) -> Option<&Body> {
        self.world.state.bodies.get(self.world.player())
    }

    /// The origin if the player is gone.
    pub fn place(&self) -> Vec3 {
        self.player().map_or(Vec3::ZERO, |body| body.position)
    }

    pub fn rig(&self) -> Option<&Rig> {
        self.world.state.pawns.get(self.world.player()).map(|pawn| &pawn.rig)
    }

    /// Whether the player could stay where it is. A ship always can.
    pub fn has_footing(&self) -> bool {
        match self.rig() {
            Some(Rig::Runner(runner)) => runner.bearing(self.world.env().scene).airborne == 0.0,
            Some(Rig::Truck(_)) => self.player().is_some_and(|body| {
                let reach = body.support.length() + ON_THE_GROUND;
                let geometry = &self.world.geometry;
                let is_on_the_bottom = body.position.y - geometry.bounds.min.y < reach;
                body.velocity.y > -3.0
                    && (is_on_the_bottom || geometry.floor_below(body.position, reach).is_some())
            }),
            _ => self.player().is_some(),
        }
    }

    /// The living agents that fight the player.
    pub fn foes(&self) -> impl Iterator<Item = &Body> {
        let bodies = self.world.enemies().filter_map(|id| self.world.state.bodies.get(id));
        bodies.filter(|body| {
            body.faction.fights(self.world.rules.our_side) && !self.world.rules.is_civilian(body)
        })
    }

    /// Those of them that have a way to hurt it.
    pub fn armed_foes(&self) -> impl Iterator<Item = &Body> {
        let world = &self.world;
        self.foes().filter(|body| {
            world.state.minds.get(body.id).is_some_and(|it| world.rules.breeds[it.kind].is_armed)
        })
    }
}
