//! Every device, read into one set of flight controls.

use super::{Action, Bindings, Devices, dpad, is_mouse};
use glam::{Vec2, Vec3, vec2, vec3};
use rookery_content::profile::Options;
use rookery_content::tuning::Controls;
use rookery_sim::interact::Way;
use rookery_sim::math::{Heading, wrap};

/// Arrow keys turn the aim as a stick held this far over would.
const ARROW_DEFLECTION: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    pub thrust: Vec3,
    /// Degrees right and up, this frame.
    pub turn: Vec2,
    pub fire: bool,
    pub dash: bool,
    pub dodge: bool,
    pub scan: bool,
    /// Places along the list of weapons, this frame.
    pub switch: i32,
    pub choose: Option<Way>,
}

impl Sticks {
    /// While `is_choosing`, the keys that fly pick from the context menu.
    pub(crate) fn read(devices: &Devices, options: &Options, controls: &Controls, is_choosing: bool) -> Self {
        let bindings = Bindings(options);
        let buttons =
            |action| bindings.of(action).into_iter().filter(|it| devices.is_captured || !is_mouse(it));
        let held = |action| buttons(action).any(|button| devices.is_down(button));
        let pressed = |action| buttons(action).any(|button| devices.was_pressed(button));
        let spare = |button| devices.is_down(button) && bindings.action_of(button).is_none();
        let axis = |less: bool, more: bool| f32::from(more) - f32::from(less);

        let keys = vec2(
            axis(held(Action::Left), held(Action::Right)),
            axis(held(Action::Back), held(Action::Forward)),
        );
        let level = devices.left_stick + if is_choosing { Vec2::ZERO } else { keys };
        let arrows =
            vec2(axis(spare("ArrowLeft"), spare("ArrowRight")), axis(spare("ArrowDown"), spare("ArrowUp")));
        // Squared, for fine aim near the centre.
        let stick = devices.right_stick * devices.right_stick.length().min(1.0) + arrows * ARROW_DEFLECTION;
        let mouse = if devices.is_captured { devices.motion * vec2(1.0, -1.0) } else { Vec2::ZERO };
        let turn =
            mouse * controls.mouse_sensitivity + stick * controls.stick_turn_rate * devices.seconds.min(0.1);
        Self {
            thrust: vec3(level.x, axis(held(Action::Down), held(Action::Up)), level.y)
                .clamp(Vec3::NEG_ONE, Vec3::ONE),
            turn: turn
                * options.sensitivity
                * vec2(1.0, if controls.invert == options.invert { 1.0 } else { -1.0 }),
            fire: held(Action::Fire),
            dash: held(Action::Dash),
            dodge: held(Action::Dodge),
            scan: held(Action::Scan),
            switch: i32::from(pressed(Action::Weapon)) - i32::from(spare("WheelUp")),
            choose: Way::ALL.into_iter().find(|way| {
                devices.was_pressed(dpad(*way)) || is_choosing && pressed(Action::choosing(*way))
            }),
        }
    }

    pub fn turned(&self, heading: Heading, max_pitch: f32) -> Heading {
        if self.turn == Vec2::ZERO {
            return heading;
        }
        Heading {
            yaw: wrap(heading.yaw - self.turn.x),
            pitch: (heading.pitch + self.turn.y).clamp(-max_pitch, max_pitch),
        }
    }
}
