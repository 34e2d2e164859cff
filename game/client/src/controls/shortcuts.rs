//! Keys that run commands, in the same language as the console.

use crate::live::Live;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

/// What the window's own keys have chosen.
#[derive(Resource, Default)]
pub struct Desk {
    pub pin: usize,
    pub has_used_pins: bool,
    pub shows_help: bool,
}

#[derive(Clone, Copy)]
enum Action {
    Run(&'static str),
    Pause,
    TakeOver,
    Edit,
    Camera,
    OverlayScope,
    ChoosePin(isize),
    Nudge(i32),
    Help,
}

pub struct Shortcut {
    pub help: [&'static str; 3],
    keys: &'static [(KeyCode, Action)],
    button: Option<GamepadButton>,
}

#[rustfmt::skip]
pub const SHORTCUTS: &[Shortcut] = {
    use {Action::*, KeyCode::*};
    &[
        Shortcut { help: ["pause", "P", "Start"], keys: &[(KeyP, Action::Pause)], button: Some(GamepadButton::Start) },
        Shortcut { help: ["restart", "R", "Select"], keys: &[(KeyR, Run("restart"))], button: Some(GamepadButton::Select) },
        Shortcut { help: ["next camera", "V", "Y"], keys: &[(KeyV, Camera)], button: Some(GamepadButton::North) },
        Shortcut { help: ["tick back, on", ", .", ""], keys: &[(Comma, Run("back")), (Period, Run("step"))], button: None },
        Shortcut { help: ["rewind 2 s", "Backspace", "pad left"], keys: &[(Backspace, Run("rewind 2"))], button: Some(GamepadButton::DPadLeft) },
        Shortcut { help: ["fly from here", "T", "pad right"], keys: &[(KeyT, TakeOver)], button: Some(GamepadButton::DPadRight) },
        Shortcut { help: ["bookmark", "B", "pad up"], keys: &[(KeyB, Run("mark"))], button: Some(GamepadButton::DPadUp) },
        Shortcut { help: ["next agent", "N", ""], keys: &[(KeyN, Run("select next"))], button: None },
        Shortcut { help: ["sight, query", "1, 2", ""], keys: &[(Digit1, Run("overlay sight")), (Digit2, Run("overlay query"))], button: None },
        Shortcut { help: ["paths, octree", "3, 4", ""], keys: &[(Digit3, Run("overlay paths")), (Digit4, Run("overlay octree"))], button: None },
        Shortcut { help: ["navmesh, layout", "6, 7", ""], keys: &[(Digit6, Run("overlay navmesh")), (Digit7, Run("overlay layout"))], button: None },
        Shortcut { help: ["edit the level", "L", ""], keys: &[(KeyL, Edit)], button: None },
        Shortcut { help: ["all or selected", "5", ""], keys: &[(Digit5, OverlayScope)], button: None },
        Shortcut { help: ["choose a pin", "[ ]", ""], keys: &[(BracketLeft, ChoosePin(-1)), (BracketRight, ChoosePin(1))], button: None },
        Shortcut { help: ["nudge the pin", "- =", ""], keys: &[(Minus, Nudge(-1)), (Equal, Nudge(1))], button: None },
        Shortcut { help: ["free the mouse", "Tab, Esc", ""], keys: &[], button: None },
        Shortcut { help: ["help", "H, F1", ""], keys: &[(KeyH, Action::Help), (F1, Action::Help)], button: None },
        Shortcut { help: ["quit", "F10", ""], keys: &[(F10, Run("quit"))], button: None },
    ]
};

pub fn obey(
    mut keyboard: MessageReader<KeyboardInput>,
    gamepads: Query<&Gamepad>,
    live: Res<Live>,
    mut desk: ResMut<Desk>,
) {
    let pressed = keyboard.read().filter(|key| key.state.is_pressed()).filter_map(|pressed| {
        let (_, action) =
            SHORTCUTS.iter().flat_map(|shortcut| shortcut.keys).find(|(key, _)| *key == pressed.key_code)?;
        (!pressed.repeat || matches!(action, Action::Nudge(_) | Action::Run("step" | "back")))
            .then_some(*action)
    });
    let is_pushed = |shortcut: &&Shortcut| {
        shortcut.button.is_some_and(|button| gamepads.iter().any(|gamepad| gamepad.just_pressed(button)))
    };
    let settings = &live.picture.settings;
    for action in pressed.chain(SHORTCUTS.iter().filter(is_pushed).map(|shortcut| shortcut.keys[0].1)) {
        desk.has_used_pins |= matches!(action, Action::ChoosePin(_) | Action::Nudge(_));
        match action {
            Action::Run(line) => live.host.command(line),
            Action::Pause => live.host.command(settings.pause_toggle()),
            Action::TakeOver => ["bot off", "resume"].into_iter().for_each(|line| live.host.command(line)),
            Action::Edit => live.host.command(settings.editing_toggle()),
            Action::Camera => live.host.command(format!("camera {}", settings.camera.next())),
            Action::OverlayScope => live.host.command(settings.overlay_scope_toggle()),
            Action::ChoosePin(step) => {
                desk.pin = (desk.pin as isize + step).rem_euclid(settings.pins.len().max(1) as isize) as usize
            }
            Action::Nudge(notches) => settings
                .pins
                .get(desk.pin)
                .into_iter()
                .for_each(|path| live.host.command(format!("nudge {path} {notches}"))),
            Action::Help => desk.shows_help = !desk.shows_help,
        }
    }
    desk.pin = desk.pin.min(settings.pins.len().saturating_sub(1));
}
