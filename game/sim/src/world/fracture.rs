//! Breaks blocks into pieces.

use super::PhysicsWorld;
use super::physics::{self, Role, Thing};
use crate::Id;
use crate::blow::Blow;
use crate::math::{in_unit_ball, stream};
use crate::rules::Env;
use glam::{Vec3, vec3};
use rand::Rng;
use rookery_content::level::{Block, rotation};
use rookery_content::tuning::{Look, Model};
use rookery_space::{Cuboid, Hinge};

/// In tonnes for each cubic metre. A building is mostly air.
const DENSITY: f32 = 0.3;
/// So that a chunk is not wedged between the block's neighbours.
const CRACK: Vec3 = vec3(0.03, 0.0, 0.1);
/// The most of its cell that a piece of debris fills.
const FILL: f32 = 0.9;
/// The least and the most of `debris.radius` that it reaches along each axis, which makes slabs.
const PROPORTIONS: [Vec3; 2] = [vec3(0.55, 0.3, 0.55), vec3(1.0, 0.55, 1.0)];
/// The share of its speed at which a chunk from the very top also flies away from the rest.
const BURST: f32 = 0.4;
const MOST_SPIN: f32 = 2.5;

pub fn shape_of(block: &Block, offset: Vec3) -> Cuboid {
    Cuboid { centre: block.at + offset, rotation: rotation(block.turn), half: block.size / 2.0 }
}

/// Leaves `physics.debris` all through `whole`, flying apart and moving on at `drift`.
pub fn shatter(world: &mut PhysicsWorld, env: Env, whole: Cuboid, block: usize, drift: Vec3, blame: Blow) {
    let debris = &env.rules.tuning.physics.debris;

    let place = whole.centre.x.to_bits() ^ whole.centre.z.to_bits().rotate_left(16);
    let mut random = stream(*world.seed ^ env.tick, "/debris", place);
    for cell in whole.cut_into(debris.pieces) {
        let [least, most] = PROPORTIONS;
        let shares = Vec3::from([0, 1, 2].map(|axis| random.random_range(least[axis]..most[axis])));
        let half = (shares * debris.radius).min(cell.half * FILL);
        let centre = cell.world(in_unit_ball(&mut random) * (cell.half - half));
        let outwards = (centre - whole.centre).normalize_or_zero() * random.random_range(0.2..1.0);
        let piece = Thing {
            kind: "debris",
            look: Look { model: Model::Rubble, colour: env.level.geometry[block].colour },
            role: Role::Litter,
            block: Some(block),
            shape: Cuboid { centre, half, ..cell },
            mass: debris.mass,
            velocity: drift + outwards * debris.speed,
            spin: in_unit_ball(&mut random) * MOST_SPIN,
        };
        physics::add(world, env.scene, piece, Blow { damage: 0.0, ..blame });
    }
}

/// Swaps a block for chunks that fill it, all turning about `swing` by its turn in each second.
/// Each does `blame`'s damage to what it comes down on.
pub fn topple(world: &mut PhysicsWorld, env: Env, block: usize, chunks: u32, swing: Hinge, blame: Blow) {
    let plan = &env.level.geometry[block];
    world.scenery.felled.insert(block);
    let whole = shape_of(plan, Vec3::ZERO);
    let mut random = stream(*world.seed, "/chunks", block as u32);
    for cell in whole.cut_into(chunks) {
        let velocity = swing.turn.cross(cell.centre - swing.pivot);
        // The lower half stays together, so that it comes down where its warning said.
        let height = (whole.local(cell.centre).y / whole.half.y).max(0.0);
        let splay = (cell.centre - whole.centre).with_y(0.0).normalize_or_zero() + Vec3::Y;
        let burst = (splay + in_unit_ball(&mut random)) * velocity.length() * height * BURST;
        let chunk = Thing {
            kind: "debris",
            look: Look { model: Model::Rubble, colour: plan.colour },
            role: Role::Chunk,
            block: Some(block),
            shape: Cuboid { half: (cell.half - CRACK).max(cell.half * FILL), ..cell },
            mass: cell.half.element_product() * 8.0 * DENSITY,
            velocity: velocity + burst,
            spin: swing.turn + in_unit_ball(&mut random) * burst.length() / cell.half.length(),
        };
        physics::add(world, env.scene, chunk, blame);
    }
}

/// Takes a toppled block's pieces away, and stands it up again.
pub fn restore(world: &mut PhysicsWorld, block: usize) {
    if !world.scenery.felled.remove(&block) {
        return;
    }
    let pieces = world.loose.iter().filter(|(_, loose)| loose.block == Some(block));
    for id in Vec::from_iter(pieces.map(|(id, _)| id)) {
        world.remove(id);
    }
}

/// A chunk that has landed hard, where blocks leave debris.
pub(super) fn crumble(world: &mut PhysicsWorld, env: Env, id: Id) -> Option<()> {
    let loose = world.loose.get(id).filter(|_| env.rules.tuning.physics.debris.pieces > 0)?;
    let body = world.bodies.get(id)?;
    let block = loose.block?;
    let whole = loose.cuboid(body);
    let drift = body.velocity * 0.5;
    let blame = loose.blame;
    world.remove(id);
    shatter(world, env, whole, block, drift, blame);
    Some(())
}
