//! Keyboard, mouse and gamepads, by the names that bindings use.

use super::Pointer;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseMotion};
use bevy::prelude::*;
use bevy::window::RawHandleWrapper;
use raw_window_handle::RawWindowHandle;
use rookery_front::input::Devices;

#[derive(SystemParam)]
pub struct Hardware<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    typed: MessageReader<'w, 's, KeyboardInput>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    moves: MessageReader<'w, 's, MouseMotion>,
    echo: Local<'s, Echo>,
    handles: Query<'w, 's, &'static RawHandleWrapper>,
    wheel: Res<'w, AccumulatedMouseScroll>,
    gamepads: Query<'w, 's, &'static Gamepad>,
    pointer: Res<'w, Pointer>,
    window: Single<'w, 's, &'static Window>,
    time: Res<'w, Time<Real>>,
}

/// An X server sends each raw move twice to a window that has grabbed the mouse: once for the grab, and
/// once as to any listener.
#[derive(Default)]
pub struct Echo {
    awaited: Option<Vec2>,
}

impl Echo {
    fn is_new(&mut self, motion: Vec2) -> bool {
        self.awaited = (self.awaited != Some(motion)).then_some(motion);
        self.awaited.is_some()
    }
}

/// The key's place on a US keyboard, as the W3C names it, less `Key` or `Digit`.
fn key_name(key: &KeyCode) -> String {
    format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit").into()
}

fn mouse_name(button: &MouseButton) -> String {
    format!("Mouse{button:?}")
}

fn pad_name(button: &GamepadButton) -> String {
    use GamepadButton::*;
    let name = match button {
        South => "A",
        East => "B",
        West => "X",
        North => "Y",
        LeftTrigger => "LB",
        RightTrigger => "RB",
        LeftTrigger2 => "LT",
        RightTrigger2 => "RT",
        LeftThumb => "LS",
        RightThumb => "RS",
        other => &format!("{other:?}").replace("DPad", ""),
    };
    format!("Pad{name}")
}

fn add_gamepad(devices: &mut Devices, gamepad: &Gamepad) {
    devices.pressed.extend(gamepad.get_just_pressed().map(pad_name));
    devices.down.extend(gamepad.get_pressed().map(pad_name));
    devices.left_stick += gamepad.left_stick();
    devices.right_stick += gamepad.right_stick();
}

impl Hardware<'_, '_> {
    pub fn read(&mut self) -> Devices {
        let mut devices = Devices {
            is_focused: self.window.focused,
            is_captured: self.pointer.is_flying(),
            cursor: self
                .window
                .cursor_position()
                .filter(|_| !self.pointer.is_captured)
                .map(|at| at / self.window.size()),
            seconds: self.time.delta_secs(),
            ..default()
        };
        for key in self.typed.read().filter(|key| key.state.is_pressed()) {
            if key.repeat { &mut devices.repeated } else { &mut devices.pressed }
                .push(key_name(&key.key_code));
            devices.typed += key.text.as_deref().unwrap_or_default();
        }
        let is_x11 = |it: &RawHandleWrapper| {
            matches!(it.get_window_handle(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
        };
        let echoes = self.pointer.is_captured && self.handles.iter().any(is_x11);
        let moves = self.moves.read().map(|motion| motion.delta);
        let motion = moves.filter(|delta| !echoes || self.echo.is_new(*delta)).sum();
        if self.window.focused {
            devices.motion = motion;
            devices.pressed.extend(self.buttons.get_just_pressed().map(mouse_name));
            let turn = self.wheel.delta.y;
            devices
                .pressed
                .extend((turn != 0.0).then(|| if turn > 0.0 { "WheelUp" } else { "WheelDown" }.into()));
            devices.down.extend(
                self.keys.get_pressed().map(key_name).chain(self.buttons.get_pressed().map(mouse_name)),
            );
        }
        for gamepad in &self.gamepads {
            add_gamepad(&mut devices, gamepad);
        }
        devices.down.extend(devices.pressed.clone());
        devices
    }
}

/// Stored bindings hold these names, so they must outlast any change in Bevy's.
#[test]
fn buttons_have_the_names_that_bindings_use() {
    let keys = [KeyCode::KeyW, KeyCode::Digit1, KeyCode::ShiftLeft, KeyCode::ArrowUp];
    assert_eq!(keys.each_ref().map(key_name), ["W", "1", "ShiftLeft", "ArrowUp"]);
    assert_eq!(mouse_name(&MouseButton::Left), "MouseLeft");

    let mut gamepad = Gamepad::default();
    let mut devices = Devices::default();
    gamepad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
    for button in [GamepadButton::RightTrigger2, GamepadButton::DPadLeft, GamepadButton::Start] {
        gamepad.digital_mut().press(button);
    }
    add_gamepad(&mut devices, &gamepad);
    assert!(["PadRT", "PadLeft", "PadStart"].iter().all(|name| devices.was_pressed(name)));
    assert_eq!(devices.left_stick, Vec2::Y);
}

#[test]
fn a_move_that_x11_repeats_counts_once_however_many_are_alike() {
    let mut echo = Echo::default();
    let sent = [3.0, 3.0, 3.0, 3.0, 5.0, 1.0, 1.0].into_iter().filter(|x| echo.is_new(Vec2::X * *x));
    assert_eq!(Vec::from_iter(sent), [3.0, 3.0, 5.0, 1.0]);
}
