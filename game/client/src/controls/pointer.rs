//! The mouse either flies the ship or, once freed, points at things.

use crate::camera::Viewpoint;
use crate::live::{Live, Player, Renderer};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};
use rookery_link::command::point_text;

/// A click this soon after focus came is the click that gave it.
const FOCUS_CLICK_SECONDS: f32 = 0.4;
/// A distant agent can be clicked within this many radians of its centre.
const PICK_ANGLE: f32 = 0.03;
/// A spawn point floats this far short of the surface clicked, or this far out into open sky.
const STAND_OFF: f32 = 4.0;
const SKY_DISTANCE: f32 = 40.0;

#[derive(Resource, Default)]
pub struct Pointer {
    pub is_captured: bool,
    /// The click that captured it is still down, and must not fire the gun.
    is_settling: bool,
    /// The game has been in view since the last menu, or since it opened.
    is_playing: bool,
    focused_for: f32,
}

impl Pointer {
    pub fn is_flying(&self) -> bool {
        self.is_captured && !self.is_settling
    }
}

pub fn capture(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (live, player, renderer, time): (Res<Live>, Res<Player>, Res<Renderer>, Res<Time<Real>>),
    window: Single<(&Window, &mut CursorOptions)>,
    mut pointer: ResMut<Pointer>,
) {
    let (window, mut cursor) = window.into_inner();
    pointer.focused_for = if window.focused { pointer.focused_for + time.delta_secs() } else { 0.0 };
    // Beside a console the mouse starts free, and the left button is for pointing.
    let is_playing = !player.is_in_a_menu() && (pointer.is_playing || renderer.is_ready() && window.focused);
    let is_first_frame = !std::mem::replace(&mut pointer.is_playing, is_playing) && is_playing;
    let is_editing = live.picture.settings.editor.is_on;
    let is_pointing = live.selected().is_some() || live.has_link || is_editing;
    let takes_hold = buttons.just_pressed(MouseButton::Right)
        || (!is_pointing && (is_first_frame || buttons.just_pressed(MouseButton::Left)));
    let is_wanted = (pointer.is_captured || takes_hold) != keys.just_pressed(KeyCode::Tab);
    // While a level is edited, the mouse looks about only while its right button is held.
    let is_wanted = if is_editing { buttons.pressed(MouseButton::Right) } else { is_wanted };
    let is_captured = is_wanted
        && window.focused
        && !player.is_in_a_menu()
        && !(live.has_link && keys.just_pressed(KeyCode::Escape));

    pointer.is_settling &= buttons.get_pressed().next().is_some();
    if is_captured != pointer.is_captured {
        pointer.is_captured = is_captured;
        pointer.is_settling = true;
        cursor.grab_mode = if is_captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
        cursor.visible = !is_captured;
    }
}

/// A click selects the agent under it, or else sets the spawn point.
pub fn pick(
    buttons: Res<ButtonInput<MouseButton>>,
    pointer: Res<Pointer>,
    window: Single<&Window>,
    viewpoint: Viewpoint,
    live: Res<Live>,
) {
    let is_click = buttons.just_pressed(MouseButton::Left)
        && !pointer.is_captured
        && (live.has_link || live.selected().is_some())
        && !live.picture.settings.editor.is_on;
    let Some(ray) = window
        .cursor_position()
        .filter(|_| is_click)
        .and_then(|place| viewpoint.ray_through(place / window.size()))
    else {
        return;
    };
    let agents = live.bodies.iter().filter(|body| body.is_enemy && Some(body.id) != viewpoint.lens().inside);
    let misses = agents.filter_map(|body| {
        let offset = body.position - ray.origin;
        let miss = offset.angle_between(*ray.direction);
        let is_under = miss <= (body.radius * 1.5 / offset.length()).max(PICK_ANGLE);
        (is_under && live.geometry.is_line_clear(ray.origin, body.position)).then_some((miss, body.id))
    });
    if let Some((_, id)) = misses.min_by(|a, b| a.0.total_cmp(&b.0)) {
        live.host.command(format!("select {id}"));
    } else if pointer.focused_for > FOCUS_CLICK_SECONDS {
        let wall = live.geometry.ray(ray.origin, *ray.direction, live.geometry.bounds.size().length());
        let point = ray.get_point(wall.map_or(SKY_DISTANCE, |distance| (distance - STAND_OFF).max(0.0)));
        let point = live.geometry.push_out(live.geometry.bounds.grown(-1.0).clamp(point), STAND_OFF / 2.0);
        live.host
            .command(format!("spawnpoint {}", point_text(live.geometry.bounds.grown(-1.0).clamp(point))));
    }
}
