//! Which buttons do what.

use super::{ESCAPE, START, dpad, is_pad};
use rookery_content::profile::Options;
use rookery_sim::interact::Way;

macro_rules! actions {
    ($($action:ident = $name:literal, $buttons:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($action,)* }

        impl Action {
            pub const ALL: &[Self] = &[$(Self::$action),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$action => $name,)* }
            }

            fn first_buttons(self) -> &'static [&'static str] {
                match self { $(Self::$action => &$buttons,)* }
            }
        }
    };
}

actions! {
    Forward = "forward", ["W"];
    Left = "left", ["A"];
    Back = "backward", ["S"];
    Right = "right", ["D"];
    Up = "up", ["Space", "PadRB"];
    Down = "down", ["C", "ControlLeft", "PadLB"];
    Fire = "fire", ["MouseLeft", "F", "PadRT"];
    Weapon = "next_weapon", ["X", "WheelDown", "PadX"];
    Dash = "dash", ["ShiftLeft", "ShiftRight", "PadA"];
    Dodge = "dodge", ["Q", "MouseRight", "PadB", "PadLT"];
    Scan = "scan", ["Z", "MouseMiddle", "PadY"];
    Interact = "interact", ["E"];
}

impl Action {
    /// The key that picks an offer of an open context menu.
    pub fn choosing(way: Way) -> Self {
        [Self::Forward, Self::Left, Self::Right, Self::Back][way as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Bindings<'a>(pub &'a Options);

impl<'a> Bindings<'a> {
    pub fn of(self, action: Action) -> Vec<&'a str> {
        let own = self.0.bindings.get(action.name());
        own.map_or_else(|| action.first_buttons().to_vec(), |own| own.iter().map(String::as_str).collect())
    }

    /// The one to show for the device in use.
    pub fn first(self, action: Action, on_pad: bool) -> Option<&'a str> {
        self.of(action).into_iter().find(|button| is_pad(button) == on_pad)
    }

    pub fn action_of(self, button: &str) -> Option<Action> {
        Action::ALL.iter().copied().find(|action| self.of(*action).contains(&button))
    }

    /// These always open menus, choose, free the mouse, aim or quit.
    pub fn is_reserved(button: &str) -> bool {
        [ESCAPE, START, "Tab", "F10"].contains(&button) || Way::ALL.iter().any(|way| dpad(*way) == button)
    }

    /// `button` replaces the action's first on that device. An action whose first it was gets the old one.
    pub fn rebind(options: &mut Options, action: Action, button: &str) {
        let before = options.clone();
        let old = Bindings(&before).first(action, is_pad(button));
        for other in Action::ALL {
            let is_its_first = Bindings(&before).first(*other, is_pad(button)) == Some(button);
            let mut buttons =
                Vec::from_iter(Bindings(&before).of(*other).into_iter().filter_map(|own| match own {
                    _ if own == button => old.filter(|_| *other == action || is_its_first),
                    _ if *other == action && Some(own) == old => Some(button),
                    _ => Some(own),
                }));
            buttons.extend((*other == action && old.is_none()).then_some(button));
            if buttons == other.first_buttons() {
                options.bindings.shift_remove(other.name());
            } else {
                options.bindings.insert(other.name().into(), buttons.into_iter().map(String::from).collect());
            }
        }
    }
}
