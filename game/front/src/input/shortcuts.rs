//! Keys that run commands, in the same language as the console. A key that flies is not one of them.

use super::{Bindings, Devices};
use crate::{Front, Stage};

/// What the window's own keys have chosen.
#[derive(Default)]
pub struct Desk {
    pub pin: usize,
    pub has_used_pins: bool,
    pub shows_help: bool,
}

#[derive(Clone, Copy)]
enum Deed {
    Run(&'static str),
    Pause,
    Retry,
    TakeOver,
    Edit,
    Camera,
    OverlayScope,
    ChoosePin(isize),
    Nudge(i32),
    Help,
    Quit,
}

pub struct Shortcut {
    pub help: [&'static str; 3],
    buttons: &'static [(&'static str, Deed)],
}

impl Shortcut {
    pub fn is_taken(&self, bindings: Bindings) -> bool {
        self.buttons.first().is_some_and(|(button, _)| bindings.action_of(button).is_some())
    }
}

#[rustfmt::skip]
pub const SHORTCUTS: &[Shortcut] = {
    use Deed::*;
    &[
        Shortcut { help: ["menu", "Esc", "Start"], buttons: &[] },
        Shortcut { help: ["pause", "P", ""], buttons: &[("P", Pause)] },
        Shortcut { help: ["restart", "R", ""], buttons: &[("R", Retry)] },
        Shortcut { help: ["next camera", "V", "RS"], buttons: &[("V", Camera), ("PadRS", Camera)] },
        Shortcut { help: ["tick back, on", ", .", ""], buttons: &[("Comma", Run("back")), ("Period", Run("step"))] },
        Shortcut { help: ["rewind 2 s", "Backspace", "Select"], buttons: &[("Backspace", Run("rewind 2")), ("PadSelect", Run("rewind 2"))] },
        Shortcut { help: ["fly from here", "T", "LS"], buttons: &[("T", TakeOver), ("PadLS", TakeOver)] },
        Shortcut { help: ["bookmark", "B", ""], buttons: &[("B", Run("mark"))] },
        Shortcut { help: ["next agent", "N", ""], buttons: &[("N", Run("select next"))] },
        Shortcut { help: ["sight, query", "1, 2", ""], buttons: &[("1", Run("overlay sight")), ("2", Run("overlay query"))] },
        Shortcut { help: ["paths, octree", "3, 4", ""], buttons: &[("3", Run("overlay paths")), ("4", Run("overlay octree"))] },
        Shortcut { help: ["navmesh, layout", "6, 7", ""], buttons: &[("6", Run("overlay navmesh")), ("7", Run("overlay layout"))] },
        Shortcut { help: ["tactics, cover", "8, 9", ""], buttons: &[("8", Run("overlay tactics")), ("9", Run("overlay cover"))] },
        Shortcut { help: ["edit the level", "L", ""], buttons: &[("L", Edit)] },
        Shortcut { help: ["all or selected", "5", ""], buttons: &[("5", OverlayScope)] },
        Shortcut { help: ["choose a pin", "[ ]", ""], buttons: &[("BracketLeft", ChoosePin(-1)), ("BracketRight", ChoosePin(1))] },
        Shortcut { help: ["nudge the pin", "- =", ""], buttons: &[("Minus", Nudge(-1)), ("Equal", Nudge(1))] },
        Shortcut { help: ["free the mouse", "Tab", ""], buttons: &[] },
        Shortcut { help: ["help", "H, F1", ""], buttons: &[("H", Help), ("F1", Help)] },
        Shortcut { help: ["quit", "F10", ""], buttons: &[("F10", Quit)] },
    ]
};

impl Front {
    pub(crate) fn obey_shortcuts(&mut self, stage: &Stage, devices: &Devices) {
        let deed_of = |button: &String| {
            let mut all = SHORTCUTS.iter().flat_map(|shortcut| shortcut.buttons);
            let found =
                all.find(|it| it.0 == button && Bindings(&self.options.applied).action_of(button).is_none());
            found.map(|it| it.1)
        };
        let repeats = devices.repeated.iter().filter_map(deed_of);
        let repeats = repeats.filter(|deed| matches!(deed, Deed::Nudge(_) | Deed::Run("step" | "back")));
        let settings = &stage.picture.settings;
        for deed in Vec::from_iter(devices.pressed.iter().filter_map(deed_of).chain(repeats)) {
            let works_in_results =
                matches!(deed, Deed::Retry | Deed::Run("rewind 2")) && self.shows_results();
            if self.is_in_a_menu() && !works_in_results && !matches!(deed, Deed::Quit) {
                continue;
            }
            self.desk.has_used_pins |= matches!(deed, Deed::ChoosePin(_) | Deed::Nudge(_));
            match deed {
                Deed::Run(line) => self.command(line),
                Deed::Pause => self.command(settings.pause_toggle()),
                Deed::Retry => self.retry(),
                Deed::TakeOver => self.take_over(),
                Deed::Edit => self.command(settings.editing_toggle()),
                Deed::Camera if stage.is_on_foot() && settings.camera == rookery_link::Camera::Chase => {
                    self.command("camera first")
                }
                Deed::Camera => self.command(format!("camera {}", settings.camera.next())),
                Deed::OverlayScope => self.command(settings.overlay_scope_toggle()),
                Deed::ChoosePin(step) => {
                    self.desk.pin = (self.desk.pin as isize + step)
                        .rem_euclid(settings.pins.len().max(1) as isize)
                        as usize
                }
                Deed::Nudge(notches) => {
                    if let Some(path) = settings.pins.get(self.desk.pin) {
                        self.command(format!("nudge {path} {notches}"));
                    }
                }
                Deed::Help => self.desk.shows_help = !self.desk.shows_help,
                Deed::Quit => self.command("quit"),
            }
        }
        self.desk.pin = self.desk.pin.min(settings.pins.len().saturating_sub(1));
    }
}
