//! Options and geometry, for C.

use super::{floats, free, guarded, list, null, text};
use crate::{Geometry, Options, Result};
use std::ffi::c_char;

/// How a world starts.
pub struct RookeryOptions(pub(super) Options);

/// What agents cannot see, shoot, fly or walk through.
pub struct RookeryGeometry(pub(super) Geometry);

unsafe fn choose(
    options: *mut RookeryOptions,
    change: impl FnOnce(&mut Options) -> Result<&mut Options>,
) -> bool {
    guarded(|| change(&mut unsafe { options.as_mut() }.ok_or_else(|| null("options"))?.0).map(drop)).is_some()
}

unsafe fn shape(geometry: *mut RookeryGeometry, change: impl FnOnce(&mut Geometry) -> Result<()>) -> bool {
    guarded(|| change(&mut unsafe { geometry.as_mut() }.ok_or_else(|| null("geometry"))?.0)).is_some()
}

/// The shipped tuning, with no socket and no file.
#[unsafe(no_mangle)]
pub extern "C" fn rookery_options_new() -> *mut RookeryOptions {
    Box::into_raw(RookeryOptions(Options::new()).into())
}

/// A world does not need its options once it has started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_free(options: *mut RookeryOptions) {
    unsafe { free(options) }
}

/// Adds a shipped preset or a preset's file, over those before it. Saving that file changes the running world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_add_preset(
    options: *mut RookeryOptions,
    name_or_path: *const c_char,
) -> bool {
    unsafe { choose(options, |it| it.add_preset(text("name_or_path", name_or_path)?)) }
}

/// Adds a preset that is packed in your game. Messages call it `name`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_add_preset_text(
    options: *mut RookeryOptions,
    name: *const c_char,
    yaml: *const c_char,
) -> bool {
    unsafe { choose(options, |it| it.add_preset_text(text("name", name)?, text("yaml", yaml)?)) }
}

/// The seed of all chance. It is 1 by default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_set_seed(options: *mut RookeryOptions, seed: u64) -> bool {
    unsafe { choose(options, |it| Ok(it.set_seed(seed))) }
}

/// Lets `rookery attach --link NAME` reach the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_set_link(options: *mut RookeryOptions, name: *const c_char) -> bool {
    unsafe { choose(options, |it| Ok(it.set_link(text("name", name)?))) }
}

/// Writes a recording as the world runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_record_to(
    options: *mut RookeryOptions,
    path: *const c_char,
) -> bool {
    unsafe { choose(options, |it| Ok(it.record_to(text("path", path)?))) }
}

/// If true, Rookery launches no shot, and your game makes its own from each FIRED event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_options_set_game_fires(
    options: *mut RookeryOptions,
    game_fires: bool,
) -> bool {
    unsafe { choose(options, |it| Ok(it.set_game_fires(game_fires))) }
}

/// Open air.
#[unsafe(no_mangle)]
pub extern "C" fn rookery_geometry_new() -> *mut RookeryGeometry {
    Box::into_raw(RookeryGeometry(Geometry::new()).into())
}

/// A world keeps its own copy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_free(geometry: *mut RookeryGeometry) {
    unsafe { free(geometry) }
}

/// Adds `count` triangles of nine floats each, anticlockwise from the front.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_add_triangles(
    geometry: *mut RookeryGeometry,
    triangles: *const f32,
    count: usize,
) -> bool {
    unsafe { shape(geometry, |it| it.add_triangles(list("triangles", triangles, count)?)) }
}

/// Adds a box that never moves. A rotation is a quaternion: X, Y, Z and W.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_add_box(
    geometry: *mut RookeryGeometry,
    centre: *const f32,
    size: *const f32,
    rotation: *const f32,
) -> bool {
    unsafe {
        shape(geometry, |it| {
            it.add_box(floats("centre", centre)?, floats("size", size)?, floats("rotation", rotation)?)
        })
    }
}

/// Adds a box that rookery_move_obstacle can move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_add_obstacle(
    geometry: *mut RookeryGeometry,
    name: *const c_char,
    centre: *const f32,
    size: *const f32,
    rotation: *const f32,
) -> bool {
    unsafe {
        shape(geometry, |it| {
            it.add_obstacle(
                text("name", name)?,
                floats("centre", centre)?,
                floats("size", size)?,
                floats("rotation", rotation)?,
            )
        })
    }
}

/// Adds a ball in which waves and the console's spawns appear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_add_spawn_zone(
    geometry: *mut RookeryGeometry,
    name: *const c_char,
    centre: *const f32,
    radius: f32,
) -> bool {
    unsafe { shape(geometry, |it| it.add_spawn_zone(text("name", name)?, floats("centre", centre)?, radius)) }
}

/// Adds a round of `count` points to patrol.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_add_route(
    geometry: *mut RookeryGeometry,
    name: *const c_char,
    points: *const f32,
    count: usize,
) -> bool {
    unsafe { shape(geometry, |it| it.add_route(text("name", name)?, list("points", points, count)?)) }
}

/// Makes the bounds take in a place that may be far from any triangle. No agent leaves the bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_include(
    geometry: *mut RookeryGeometry,
    position: *const f32,
) -> bool {
    unsafe { shape(geometry, |it| it.include(floats("position", position)?)) }
}

/// Sets `max_slope`, `max_step`, `margin` or `voxel`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rookery_geometry_set(
    geometry: *mut RookeryGeometry,
    key: *const c_char,
    value: f32,
) -> bool {
    unsafe { shape(geometry, |it| it.set(text("key", key)?, value)) }
}
