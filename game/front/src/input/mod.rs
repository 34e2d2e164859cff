//! Keys, mouse and gamepad. A button is known by its name, which is also how options store it.

mod bindings;
mod flight;
mod shortcuts;

pub use bindings::{Action, Bindings};
pub use flight::Sticks;
pub(crate) use shortcuts::{Desk, SHORTCUTS};

use glam::Vec2;
use rookery_sim::interact::Way;

pub const ESCAPE: &str = "Escape";
pub const CLICK: &str = "MouseLeft";
pub const START: &str = "PadStart";
/// A stick that rests off centre by less than this is not someone playing.
const STICK_IN_USE: f32 = 0.25;

/// One drawn frame's input.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    /// Also has what was tapped and let go within the frame.
    pub down: Vec<String>,
    /// In order.
    pub pressed: Vec<String>,
    /// Keys that repeat because they are held.
    pub repeated: Vec<String>,
    /// As letters, with U+0008 for each backspace.
    pub typed: String,
    pub motion: Vec2,
    /// In shares of the window, while the mouse is free.
    pub cursor: Option<Vec2>,
    /// The mouse flies the ship.
    pub is_captured: bool,
    pub is_focused: bool,
    pub left_stick: Vec2,
    pub right_stick: Vec2,
    /// Real time.
    pub seconds: f32,
}

impl Devices {
    pub fn is_down(&self, button: &str) -> bool {
        self.down.iter().any(|down| down == button)
    }

    pub fn was_pressed(&self, button: &str) -> bool {
        self.pressed.iter().any(|pressed| pressed == button)
    }

    /// Whether a gamepad is the device in use, if any is.
    pub fn is_gamepad(&self) -> Option<bool> {
        let has_tilted = self.left_stick.length().max(self.right_stick.length()) > STICK_IN_USE;
        let by_button = self.pressed.last().map(|button| is_pad(button));
        by_button.or(has_tilted.then_some(true)).or((self.motion.length() > 2.0).then_some(false))
    }
}

pub fn is_pad(button: &str) -> bool {
    button.starts_with("Pad")
}

fn is_mouse(button: &str) -> bool {
    button.starts_with("Mouse")
}

pub fn dpad(way: Way) -> &'static str {
    ["PadUp", "PadLeft", "PadRight", "PadDown"][way as usize]
}

pub fn button_label(button: &str) -> String {
    match button {
        CLICK => "click",
        "MouseRight" => "right click",
        "MouseMiddle" => "middle click",
        "ShiftLeft" => "Shift",
        "ControlLeft" => "Ctrl",
        "AltLeft" => "Alt",
        ESCAPE => "Esc",
        _ => ["Pad", "Arrow"].iter().find_map(|prefix| button.strip_prefix(prefix)).unwrap_or(button),
    }
    .to_owned()
}
