//! A world, and all that is told to it, for C.

use super::output::Output;
use super::setup::{RookeryGeometry, RookeryOptions};
use super::{ROOKERY_NOBODY, floats, free, guarded, null, someone, text};
use crate::{Error, Id, Result, World};
use std::ffi::c_char;

/// The agents of one scene. One thread may use it at a time.
pub struct RookeryWorld {
    pub(super) world: World,
    pub(super) output: Output,
    /// It stays set if a call panics.
    is_in_a_call: bool,
}

pub(super) unsafe fn enter<T>(
    world: *mut RookeryWorld,
    work: impl FnOnce(&mut RookeryWorld) -> Result<T>,
) -> Option<T> {
    guarded(|| {
        let world = unsafe { world.as_mut() }.ok_or_else(|| null("world"))?;
        if std::mem::replace(&mut world.is_in_a_call, true) {
            return Err(Error::of("an earlier fault has stopped this world; free it"));
        }
        let result = work(world);
        world.is_in_a_call = false;
        result
    })
}

unsafe fn tell(world: *mut RookeryWorld, work: impl FnOnce(&mut World) -> Result<()>) -> bool {
    unsafe { enter(world, |it| work(&mut it.world)) }.is_some()
}

unsafe fn add(world: *mut RookeryWorld, work: impl FnOnce(&mut World) -> Result<Id>) -> u32 {
    unsafe { enter(world, |it| work(&mut it.world)) }.map_or(ROOKERY_NOBODY, |id| id.0)
}

/// Builds the flyers' navigation before it returns. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_world_new(
    options: *const RookeryOptions,
    geometry: *const RookeryGeometry,
) -> *mut RookeryWorld {
    let world = guarded(|| {
        let options = unsafe { options.as_ref() }.map(|it| it.0.clone()).unwrap_or_default();
        let world = World::new(&options, &unsafe { geometry.as_ref() }.ok_or_else(|| null("geometry"))?.0)?;
        Ok(Box::new(RookeryWorld { world, output: Output::default(), is_in_a_call: false }))
    });
    world.map_or(std::ptr::null_mut(), Box::into_raw)
}

/// It ends the link and the recording.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_world_free(world: *mut RookeryWorld) {
    unsafe { free(world) }
}

/// Moves time on, at any rate. Call it with 0 while your game is paused, so that the console is still answered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_step(world: *mut RookeryWorld, seconds: f32) -> bool {
    let step = |it: &mut RookeryWorld| it.world.step(seconds).map(|()| it.output.take_in(&it.world));
    unsafe { enter(world, step) }.is_some()
}

/// Whether the console has paused the world, or is looking at its past. Your game should wait too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_is_waiting(world: *mut RookeryWorld) -> bool {
    unsafe { enter(world, |it| Ok(it.world.is_waiting())) }.unwrap_or(false)
}

/// Runs a console command. Its answer lasts until the next command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_command(world: *mut RookeryWorld, line: *const c_char) -> *const c_char {
    let answer = unsafe {
        enter(world, |it| {
            it.output.answer = super::c_text(&it.world.command(text("line", line)?)?);
            Ok(it.output.answer.as_ptr())
        })
    };
    answer.unwrap_or(std::ptr::null())
}

/// The new geometry is built aside, and takes over in a later step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_set_geometry(
    world: *mut RookeryWorld,
    geometry: *const RookeryGeometry,
) -> bool {
    unsafe { tell(world, |it| it.set_geometry(&geometry.as_ref().ok_or_else(|| null("geometry"))?.0)) }
}

/// Whether new geometry or an edit is still being built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_is_building(world: *mut RookeryWorld) -> bool {
    unsafe { enter(world, |it| Ok(it.world.is_building())) }.unwrap_or(false)
}

/// Builds a kind's navmesh now, as on a loading screen. Otherwise its first spawn does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_prepare(world: *mut RookeryWorld, kind: *const c_char) -> bool {
    unsafe { tell(world, |it| it.prepare(text("kind", kind)?)) }
}

/// Adds a body that your game moves and agents fight: an upright capsule, about its middle. The first is the player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_add_target(
    world: *mut RookeryWorld,
    position: *const f32,
    radius: f32,
    height: f32,
) -> u32 {
    unsafe { add(world, |it| it.add_target(floats("position", position)?, radius, height)) }
}

/// Adds an agent at the closest place that suits it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_spawn(
    world: *mut RookeryWorld,
    kind: *const c_char,
    position: *const f32,
    facing: *const f32,
) -> u32 {
    unsafe {
        add(world, |it| {
            it.spawn(text("kind", kind)?, floats("position", position)?, floats("facing", facing)?)
        })
    }
}

/// Likewise, and a tree's `post` node keeps it there, facing that way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_spawn_at_post(
    world: *mut RookeryWorld,
    kind: *const c_char,
    position: *const f32,
    facing: *const f32,
) -> u32 {
    unsafe {
        add(world, |it| {
            it.spawn_at_post(text("kind", kind)?, floats("position", position)?, floats("facing", facing)?)
        })
    }
}

/// Takes an agent or a target out, with no death and no event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_remove(world: *mut RookeryWorld, id: u32) -> bool {
    unsafe { tell(world, |it| it.remove(Id(id))) }
}

/// Where a target is at the end of the coming step, and where it looks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_move_target(
    world: *mut RookeryWorld,
    id: u32,
    position: *const f32,
    facing: *const f32,
) -> bool {
    unsafe {
        tell(world, |it| it.move_target(Id(id), floats("position", position)?, floats("facing", facing)?))
    }
}

/// A target's stance, and the share of its health that is left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_describe_target(
    world: *mut RookeryWorld,
    id: u32,
    crouches: bool,
    health: f32,
) -> bool {
    unsafe { tell(world, |it| it.describe_target(Id(id), crouches, health)) }
}

/// Where your own physics left an agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_move_agent(world: *mut RookeryWorld, id: u32, position: *const f32) -> bool {
    unsafe { tell(world, |it| it.move_agent(Id(id), floats("position", position)?)) }
}

/// Hurts an agent. `by` may be ROOKERY_NOBODY. `at` picks the part that is hit, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_damage(
    world: *mut RookeryWorld,
    victim: u32,
    amount: f32,
    by: u32,
    at: *const f32,
) -> bool {
    unsafe { tell(world, |it| it.damage(Id(victim), amount, someone(by), floats("at", at).ok())) }
}

/// A loudness of 1 carries to an agent's hearing range. With ROOKERY_NOBODY, it is taken for the player's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_noise(
    world: *mut RookeryWorld,
    at: *const f32,
    loudness: f32,
    by: u32,
) -> bool {
    unsafe { tell(world, |it| it.noise(floats("at", at)?, loudness, someone(by))) }
}

/// Sends a signal that all trees, waves and triggers can await.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_signal(world: *mut RookeryWorld, name: *const c_char) -> bool {
    unsafe { tell(world, |it| it.signal(text("name", name)?)) }
}

/// Sets what trees read as `game.NAME`, for one agent, or with ROOKERY_NOBODY for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_set_fact(
    world: *mut RookeryWorld,
    agent: u32,
    name: *const c_char,
    value: f32,
) -> bool {
    unsafe { tell(world, |it| it.set_fact(someone(agent), text("name", name)?, value)) }
}

/// Ends a `game` node that is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_finish_action(
    world: *mut RookeryWorld,
    agent: u32,
    action: *const c_char,
    succeeded: bool,
) -> bool {
    unsafe { tell(world, |it| it.finish_action(Id(agent), text("action", action)?, succeeded)) }
}

/// Collisions follow at once, and navigation soon after.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_move_obstacle(
    world: *mut RookeryWorld,
    name: *const c_char,
    centre: *const f32,
    rotation: *const f32,
) -> bool {
    unsafe {
        tell(world, |it| {
            it.move_obstacle(text("name", name)?, floats("centre", centre)?, floats("rotation", rotation)?)
        })
    }
}

/// Takes an obstacle away until it is next moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_hide_obstacle(world: *mut RookeryWorld, name: *const c_char) -> bool {
    unsafe { tell(world, |it| it.hide_obstacle(text("name", name)?)) }
}
