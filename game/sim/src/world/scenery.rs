//! Blocks that move and break. Collisions follow them at once, and navigation at its own rate.

use super::{PhysicsWorld, fracture};
use crate::blow::Blow;
use crate::pushing::{self, Manner, Move};
use crate::rules::Env;
use crate::{EventKind, Workers, World, terrain};
use rookery_ai::paths::Rebuild;
use rookery_ai::perception::Noise;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// In voxels. Rubble and fixtures are small, but each has whole tiles of every navmesh built again.
const OBSTACLES_COST: u32 = 4000;

#[derive(Clone, Default)]
pub struct Scenery {
    /// By the block's index in the level.
    pub damage: BTreeMap<usize, f32>,
    /// Blocks that a mode has taken away, and may bring back.
    pub absent: Vec<usize>,
    /// Blocks that have toppled, and lie about in pieces.
    pub felled: BTreeSet<usize>,
    /// Blocks that a mode or another game has shifted or turned.
    pub moved: BTreeMap<usize, (glam::Vec3, Option<rookery_space::Hinge>)>,
    pub(super) doors: super::doors::Doors,
    /// The ticks for which each sliding block has stood still, so as not to trap a body.
    held_up: BTreeMap<usize, u64>,
    /// Those that were away when the geometry was last laid.
    laid_without: Vec<usize>,
    update: Option<Update>,
    last_update_began: u64,
    pub updates: u32,
}

#[derive(Clone)]
struct Update {
    /// In voxels.
    cost_left: u32,
    /// A pure function of the space and the geometry that it began with, so snapshots may share it.
    rebuild: Arc<Rebuild>,
}

impl Scenery {
    pub fn forget_level(&mut self) {
        self.damage.clear();
        self.held_up.clear();
        self.doors = Default::default();
        self.laid_without.clear();
        self.update = None;
    }

    /// The ticks of its round that a sliding block has had.
    fn clock(&self, block: usize, tick: u64) -> u64 {
        tick - self.held_up.get(&block).unwrap_or(&0)
    }

    fn away(&self) -> impl Iterator<Item = usize> {
        self.absent.iter().chain(&self.felled).copied()
    }

    pub fn is_standing(&self, level: &rookery_content::Level, block: usize) -> bool {
        !self.felled.contains(&block) && self.soundness(level, block) > 0.0
    }

    /// From 1 when whole to 0 when broken.
    pub fn soundness(&self, level: &rookery_content::Level, block: usize) -> f32 {
        let damage = self.damage.get(&block).zip(level.geometry[block].health);
        damage.map_or(1.0, |(damage, health)| (1.0 - damage / health).max(0.0))
    }
}

/// True if this broke it.
pub fn damage(world: &mut PhysicsWorld, env: Env, index: usize, blow: &Blow) -> bool {
    let Some((name, block)) = env.level.geometry.get_index(index) else { return false };
    if block.health.is_none() || blow.damage == 0.0 || !world.scenery.is_standing(env.level, index) {
        return false;
    }
    *world.scenery.damage.entry(index).or_default() += blow.damage;
    let is_broken = world.scenery.soundness(env.level, index) == 0.0;
    if is_broken {
        tracing::info!(tick = env.tick, "block {name} broke");
        let piece = env.geometry.pieces.iter().find(|piece| piece.id == index);
        let whole = fracture::shape_of(block, piece.map_or(glam::Vec3::ZERO, |piece| piece.offset));
        let centre = whole.centre;
        let radius = block.size.max_element() * 0.5;
        world.events.push(env.tick, EventKind::Blast { radius }, centre, block.colour);
        let loudness = env.rules.tuning.physics.debris.loudness;
        world.noises.push(Noise { source: blow.attacker, faction: blow.faction, position: centre, loudness });
        let away = (centre - blow.origin).with_y(0.0).normalize_or_zero();
        fracture::shatter(
            world,
            env,
            whole,
            index,
            away * env.rules.tuning.physics.debris.speed / 2.0,
            *blow,
        );
    }
    is_broken
}

impl World {
    /// True if the blocks are back where they were built.
    pub fn lay_blocks(&mut self) -> bool {
        let scenery = &mut self.state.scenery;
        if scenery.away().eq(scenery.laid_without.iter().copied()) {
            return false;
        }
        scenery.laid_without = scenery.away().collect();
        self.geometry.pieces = self.first_space.geometry.pieces.clone();
        self.geometry.pieces.retain(|piece| !scenery.laid_without.contains(&piece.id));
        self.forget_clearances();
        true
    }

    /// Takes broken blocks away and moves the others, pushing bodies ahead of them.
    pub fn move_blocks(&mut self, is_a_new_level: bool) {
        let is_laid_anew = self.lay_blocks() || is_a_new_level;
        self.geometry.pieces.retain(|piece| self.state.scenery.soundness(&self.level, piece.id) > 0.0);
        self.state.scenery.doors.swing(&self.level, &mut self.geometry, self.state.bodies.values());
        for piece in 0..self.geometry.pieces.len() {
            if self.geometry.pieces[piece].door.is_some() {
                continue;
            }
            let id = self.geometry.pieces[piece].id;
            let block = &self.level.geometry[id];
            let state = &mut self.state;
            let (shift, hinge) = state.scenery.moved.get(&id).copied().unwrap_or_default();
            let offset = terrain::offset(block, state.scenery.clock(id, state.tick)) + shift;
            let piece_now = &self.geometry.pieces[piece];
            if (piece_now.offset, piece_now.hinge()) == (offset, hinge) {
                continue;
            }
            let manner = match block.slides {
                _ if is_laid_anew => Manner::Placed,
                Some(_) => Manner::Yielding,
                None if block.follows() => Manner::Harmless,
                None => Manner::Forceful,
            };
            match pushing::move_block(
                &mut self.geometry,
                state.bodies.values_mut(),
                Move { piece, offset, hinge, manner },
            ) {
                pushing::Outcome::Stopped => *state.scenery.held_up.entry(id).or_default() += 1,
                pushing::Outcome::Moved { crushed } => crushed.into_iter().for_each(|body| self.crush(body)),
            }
        }
    }

    fn crush(&mut self, index: usize) {
        let (state, env) = self.parts();
        let body = &mut state.bodies.values_mut()[index];

        let blow = Blow { faction: crate::Faction::NOBODY, pierce: 1.0, ..Blow::by(body, None, body.health) };
        let target = body.id;
        crate::world::combat::strike(&mut state.combatants(), env, target, None, &blow, blow.origin);
    }

    /// Starts an update of the octree and navmesh when one is due, and lands one that is paid for.
    pub fn update_navigation(&mut self, workers: &mut Workers) {
        let paths = &self.rules.tuning.paths;
        let is_due = self.is_update_due();
        let scenery = &mut self.state.scenery;
        if let Some(update) = &mut scenery.update {
            update.cost_left = update.cost_left.saturating_sub(paths.update_budget);
            if let Some(update) = scenery.update.take_if(|update| update.cost_left == 0) {
                self.space = workers.land(&update.rebuild);
                scenery.updates += 1;
                let (state, env) = self.parts();
                crate::world::navigation::drop_blocked(state, env.scene);
            }
        } else if is_due && !self.space.geometry.is_laid_as(&self.geometry) {
            let changes = self.space.changes_to(&self.geometry);
            let voxels =
                changes.iter().map(|area| (area.size() / self.space.octree.voxel + 1.0).element_product());
            if let Some(cost) = voxels.reduce(|sum, voxels| sum + voxels) {
                let is_only_blocks = self.space.geometry.has_the_obstacles_of(&self.geometry);
                let overhead = if is_only_blocks { 0 } else { OBSTACLES_COST };
                let rebuild = workers.rebuild(self.space.clone(), self.geometry.clone());
                scenery.update = Some(Update { cost_left: cost as u32 + overhead, rebuild });
                scenery.last_update_began = self.state.tick;
            }
        }
    }

    fn is_update_due(&self) -> bool {
        self.env().has_passed(self.state.scenery.last_update_began, self.rules.tuning.paths.update_interval)
    }
}
