//! Keyboard, mouse and gamepad, read into one set of flight controls.

use super::Pointer;
use crate::live::Live;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll};
use bevy::prelude::*;
use rookery_content::tuning::Controls;
use rookery_sim::math::{Heading, wrap};

/// What each control does, with its keys and its gamepad button.
pub const FLYING_HELP: [[&str; 3]; 7] = [
    ["fly", "W A S D", "left stick"],
    ["up, down", "Space, C", "RB, LB"],
    ["aim", "mouse, arrows", "right stick"],
    ["fire", "left click, F", "RT"],
    ["next weapon", "X, wheel", "X"],
    ["dash", "Shift", "A"],
    ["dodge", "right click, Q", "B, LT"],
];
/// Arrow keys turn the aim as a stick held this far over would.
const ARROW_DEFLECTION: f32 = 0.5;
/// A stick that rests off centre by less than this is not someone playing.
const STICK_IN_USE: f32 = 0.25;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    pub thrust: Vec3,
    /// Degrees right and up, this frame.
    turn: Vec2,
    pub fire: bool,
    pub dash: bool,
    pub dodge: bool,
    /// Places along the list of weapons, this frame.
    pub switch: i32,
    /// A gamepad was the last device used.
    pub is_gamepad: bool,
}

impl Sticks {
    pub fn turned(&self, heading: Heading, max_pitch: f32) -> Heading {
        if self.turn == Vec2::ZERO {
            return heading;
        }
        Heading {
            yaw: wrap(heading.yaw - self.turn.x),
            pitch: (heading.pitch + self.turn.y).clamp(-max_pitch, max_pitch),
        }
    }

    fn with(self, other: Self) -> Self {
        Self {
            thrust: (self.thrust + other.thrust).clamp(Vec3::NEG_ONE, Vec3::ONE),
            turn: self.turn + other.turn,
            fire: self.fire || other.fire,
            dash: self.dash || other.dash,
            dodge: self.dodge || other.dodge,
            switch: self.switch + other.switch,
            is_gamepad: self.is_gamepad || other.is_gamepad,
        }
    }
}

#[derive(SystemParam)]
pub struct Desktop<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    wheel: Res<'w, AccumulatedMouseScroll>,
    pointer: Res<'w, Pointer>,
}

pub fn read(
    desktop: Desktop,
    gamepads: Query<&Gamepad>,
    window: Single<&Window>,
    live: Res<Live>,
    time: Res<Time<Real>>,
    mut sticks: ResMut<Sticks>,
) {
    let controls = &live.tuning().controls;
    let stick_turn = controls.stick_turn_rate * time.delta_secs().min(0.1);
    let by_hand = if window.focused { desktop.sticks(controls, stick_turn) } else { Sticks::default() };
    let kept = Sticks { is_gamepad: sticks.is_gamepad && by_hand == Sticks::default(), ..by_hand };
    *sticks = gamepads.iter().map(|gamepad| from_gamepad(gamepad, stick_turn)).fold(kept, Sticks::with);
    if controls.invert {
        sticks.turn.y = -sticks.turn.y;
    }
}

/// A tap that began and ended within one slow frame still counts.
fn is_down<T: Copy + Eq + std::hash::Hash + Send + Sync>(input: &ButtonInput<T>, button: T) -> bool {
    input.pressed(button) || input.just_pressed(button)
}

impl Desktop<'_> {
    fn sticks(&self, controls: &Controls, stick_turn: f32) -> Sticks {
        use KeyCode::*;
        let key = |key| is_down(&self.keys, key);
        let axis = |less: bool, more: bool| f32::from(more) - f32::from(less);
        let click = |button| self.pointer.is_flying() && is_down(&self.buttons, button);
        let mouse =
            if self.pointer.is_flying() { self.motion.delta * Vec2::new(1.0, -1.0) } else { Vec2::ZERO };
        let arrows = Vec2::new(axis(key(ArrowLeft), key(ArrowRight)), axis(key(ArrowDown), key(ArrowUp)));
        Sticks {
            thrust: Vec3::new(
                axis(key(KeyA), key(KeyD)),
                axis(key(KeyC) || key(ControlLeft), key(Space)),
                axis(key(KeyS), key(KeyW)),
            ),
            turn: mouse * controls.mouse_sensitivity + arrows * ARROW_DEFLECTION * stick_turn,
            fire: click(MouseButton::Left) || key(KeyF),
            dash: key(ShiftLeft) || key(ShiftRight),
            dodge: click(MouseButton::Right) || key(KeyQ),
            switch: i32::from(self.keys.just_pressed(KeyX) || self.wheel.delta.y < 0.0)
                - i32::from(self.wheel.delta.y > 0.0),
            is_gamepad: false,
        }
    }
}

fn from_gamepad(gamepad: &Gamepad, stick_turn: f32) -> Sticks {
    use GamepadButton::*;
    let (fly, look, down) =
        (gamepad.left_stick(), gamepad.right_stick(), |button| is_down(gamepad.digital(), button));
    Sticks {
        thrust: Vec3::new(fly.x, f32::from(down(RightTrigger)) - f32::from(down(LeftTrigger)), fly.y),
        // Squared, for fine aim near the centre.
        turn: look * look.length().min(1.0) * stick_turn,
        fire: down(RightTrigger2),
        dash: down(South),
        dodge: down(East) || down(LeftTrigger2),
        switch: gamepad.just_pressed(West).into(),
        is_gamepad: fly.length().max(look.length()) > STICK_IN_USE || gamepad.get_pressed().next().is_some(),
    }
}

#[test]
fn a_gamepad_flies_aims_and_fires_and_a_resting_one_is_not_in_use() {
    let mut gamepad = Gamepad::default();
    gamepad.analog_mut().set(GamepadAxis::LeftStickX, 0.1);
    assert!(!from_gamepad(&gamepad, 2.0).is_gamepad);

    gamepad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
    gamepad.analog_mut().set(GamepadAxis::RightStickX, 0.5);
    [GamepadButton::RightTrigger2, GamepadButton::LeftTrigger, GamepadButton::South]
        .into_iter()
        .for_each(|button| gamepad.digital_mut().press(button));
    let sticks = from_gamepad(&gamepad, 2.0);
    assert_eq!(sticks.thrust, Vec3::new(0.1, -1.0, 1.0));
    assert_eq!(sticks.turned(Heading::default(), 85.0), Heading { yaw: -0.5, pitch: 0.0 });
    assert!(sticks.fire && sticks.dash && !sticks.dodge && sticks.is_gamepad);
}
