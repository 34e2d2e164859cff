//! The options as they are drafted, applied and saved.

use super::acts::{Act, stepped};
use super::{Row, Screen, Value};
use crate::input::{Action, Bindings, ESCAPE, START};
use crate::profile::File;
use crate::sound::Cue;
use crate::{Front, Stage};
use rookery_content::profile::{Display, Options, Quality};
use rookery_content::text::spaced;

const CONFIRM_SECONDS: f32 = 10.0;
const SIZES: [(u32, u32); 6] =
    [(640, 360), (1024, 576), (1280, 720), (1600, 900), (1920, 1080), (2560, 1440)];

pub struct OptionSets {
    pub draft: Options,
    pub applied: Options,
    saved: Options,
    /// The last that was seen to work.
    proven: Display,
}

impl OptionSets {
    pub fn of(saved: Options) -> Self {
        Self { draft: saved.clone(), applied: saved.clone(), proven: saved.display.clone(), saved }
    }

    pub fn has_changes(&self) -> bool {
        self.draft != self.saved || self.applied != self.saved
    }

    pub fn undo(&mut self) {
        *self = Self::of(self.saved.clone());
    }
}

#[derive(Clone, Copy)]
pub enum Setting {
    Flag(fn(&mut Options) -> &mut bool),
    /// With its least, its most and its step, and how it reads.
    Number(fn(&mut Options) -> &mut f32, [f32; 3], fn(f32) -> String),
    Size,
    Quality,
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

const VOLUME: [f32; 3] = [0.0, 1.0, 0.1];

#[rustfmt::skip]
const SETTINGS: [(&str, Setting, &str); 14] = {
    use Setting::{Flag, Number};
    [
        ("Fullscreen", Flag(|it| &mut it.display.fullscreen), "A change of display goes back by itself unless you keep it."),
        ("Window size", Setting::Size, "A change of display goes back by itself unless you keep it."),
        ("Vertical sync", Flag(|it| &mut it.display.vsync), "Frames wait for the screen, so they do not tear."),
        ("Quality", Setting::Quality, "Low leaves out shadows, lights and outlines, and runs with no graphics card. High has finer pixels."),
        ("Field of view", Number(|it| &mut it.field_of_view, [50.0, 100.0, 5.0], |it| format!("{it:.0}°")), "From the top of the view to the bottom."),
        ("Volume", Number(|it| &mut it.volume, VOLUME, percent), "Everything that you hear."),
        ("Effects", Number(|it| &mut it.effects, VOLUME, percent), "Engines, weapons, warnings and the interface."),
        ("Music", Number(|it| &mut it.music, VOLUME, percent), "It follows the tension of the fight."),
        ("Sensitivity", Number(|it| &mut it.sensitivity, [0.1, 4.0, 0.1], |it| format!("{it:.1}×")), "How fast the mouse and the right stick turn the aim."),
        ("Invert aim", Flag(|it| &mut it.invert), "Pushing forward aims down."),
        ("Shake", Flag(|it| &mut it.shake), "Off, nothing shakes the view."),
        ("Flashing", Flag(|it| &mut it.flashing), "Off, nothing flashes, flickers or blinks. Warnings still show."),
        ("Prompts", Flag(|it| &mut it.prompts), "Short prompts teach the controls, until you have used each."),
        ("Time to react", Number(|it| &mut it.windows, [1.0, 3.0, 0.5], |it| format!("{it:.1}×")), "Lengthens the windows of quick-time events."),
    ]
};

impl Setting {
    pub fn step(self, options: &mut Options, by: i32) {
        match self {
            Self::Flag(flag) => *flag(options) ^= true,
            Self::Number(number, [least, most, step], _) => {
                let share = (*number(options) + step * by as f32 - least) / (most - least);
                self.slide(options, share);
            }
            Self::Size => {
                let Display { width, height, .. } = &mut options.display;
                let closest = SIZES.iter().position(|size| size.0 >= *width).unwrap_or(SIZES.len() - 1);
                (*width, *height) = SIZES[stepped(closest, by, SIZES.len())];
            }
            Self::Quality => {
                options.quality = Quality::ALL[stepped(options.quality as usize, by, Quality::ALL.len())]
            }
        }
    }

    pub fn slide(self, options: &mut Options, share: f32) {
        if let Self::Number(number, [least, most, step], _) = self {
            let notches = ((least + (most - least) * share) / step).round();
            // In tenths, so that 0.3 is the 0.3 that a file would hold.
            *number(options) = ((notches * step * 10.0).round() / 10.0).clamp(least, most);
        }
    }

    fn value(self, options: &mut Options) -> Value {
        match self {
            Self::Flag(flag) => Value::Choice(if *flag(options) { "On" } else { "Off" }.into()),
            Self::Number(number, [least, most, _], words) => {
                Value::Slider((*number(options) - least) / (most - least), words(*number(options)))
            }
            Self::Size => Value::Choice(format!("{}×{}", options.display.width, options.display.height)),
            Self::Quality => Value::Choice(spaced(options.quality.word())),
        }
    }
}

impl Front {
    pub(super) fn option_rows(&self) -> Vec<Row> {
        let sets = &self.options;
        let mut draft = self.options.draft.clone();
        let settings = SETTINGS.map(|(label, setting, about)| {
            Row::new(label, Act::Set(setting)).showing(setting.value(&mut draft)).about(about)
        });
        let others = [
            Row::new("Controls", Act::Open(Screen::Controls)).about("Rebind keys and buttons."),
            Row::new("Apply", Act::Apply)
                .about("Try the changes without saving them.")
                .only_if(sets.draft != sets.applied),
            Row::new("Undo", Act::Undo).about("Go back to what was saved.").only_if(sets.has_changes()),
            Row::new("Save", Act::Save)
                .about("Apply the changes, and keep them.")
                .only_if(sets.has_changes()),
            Row::new("Back", Act::Back),
        ];
        settings.into_iter().chain(others).collect()
    }

    pub(super) fn binding_rows(&self) -> Vec<Row> {
        let bindings = Bindings(&self.options.draft);
        let actions = Action::ALL.iter().map(|action| {
            let buttons = [false, true].into_iter().filter_map(|on_pad| bindings.first(*action, on_pad));
            Row::new(spaced(action.name()), Act::Open(Screen::Rebinding(*action)))
                .showing(Value::Buttons(buttons.map(String::from).collect()))
                .about("One that another of these has swaps with the old one, and a tool's key stops being the tool's. Apply or save in the options.")
        });
        let reset = Row::new("Defaults", Act::FirstBindings).only_if(!self.options.draft.bindings.is_empty());
        actions.chain([reset, Row::new("Back", Act::Back)]).collect()
    }

    pub(super) fn rebind(&mut self, action: Action, button: &str) {
        if !Bindings::is_reserved(button) {
            Bindings::rebind(&mut self.options.draft, action, button);
        } else if ![ESCAPE, START].contains(&button) {
            return self.cues.push(Cue::Refuse);
        }
        self.cues.push(Cue::Accept);
        self.pop();
    }

    pub(super) fn apply_options(&mut self, then_save: bool, stage: &Stage) {
        self.options.applied = self.options.draft.clone();
        if self.options.applied.display != self.options.proven {
            self.open(Screen::KeepDisplay { left: CONFIRM_SECONDS, then_save }, stage);
        } else if then_save {
            self.save_options();
        }
    }

    fn save_options(&mut self) {
        self.options.saved = self.options.applied.clone();
        self.profile.write(File::Settings, &self.options.saved);
    }

    pub(super) fn count_down_the_display(&mut self, seconds: f32) {
        if let Some(Screen::KeepDisplay { left, .. }) =
            self.menus.stack.last_mut().map(|sheaf| &mut sheaf.screen)
        {
            *left -= seconds;
            if *left <= 0.0 {
                self.settle_the_display(false);
            }
        }
    }

    pub(super) fn settle_the_display(&mut self, is_kept: bool) {
        let Some(&Screen::KeepDisplay { then_save, .. }) = self.menus.screen() else { return };
        let OptionSets { draft, applied, proven, .. } = &mut self.options;
        let display = if is_kept { &applied.display } else { &*proven }.clone();
        draft.display = display.clone();
        applied.display = display.clone();
        *proven = display;
        self.pop();
        if then_save {
            self.save_options();
        }
    }
}
