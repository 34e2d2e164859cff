//! What lies over the world while it is played.

mod context;
mod cues;
mod gauges;
mod markers;
mod prompts;
mod quick_time;
mod sights;
mod words;

use crate::input::{Action, Bindings, Devices, Sticks};
use crate::paint::Sheet;
use crate::{Front, Lens, Opening, Stage};
use rookery_content::Stack;
use rookery_content::declare::catalog::Tunable;
use rookery_content::text::shorten;
use rookery_link::Reply;
use std::sync::Arc;

pub const MARGIN: i32 = 8;
const TOAST_SECONDS: f32 = 2.5;

/// What the HUD carries from one frame to the next.
#[derive(Default)]
pub struct Memory {
    /// The reply to the window's last command, and the seconds that it has left.
    toast: (String, f32),
    /// The tunables of the last tuning seen, since listing them is too slow for every frame.
    catalog: Option<(Arc<Stack>, Vec<Tunable>)>,
    lessons: prompts::Lessons,
    /// One over the distance at which the crosshair sits.
    nearness: f32,
    /// It trails the ship's health, to show what a hit took.
    lately_health: f32,
    seconds: f32,
    is_captured: bool,
}

impl Memory {
    pub fn tell(&mut self, news: &str) {
        self.toast = (news.into(), TOAST_SECONDS * 3.0);
    }

    pub fn update(&mut self, stage: &Stage, sticks: &Sticks, devices: &Devices) {
        self.seconds = devices.seconds;
        self.is_captured = devices.is_captured;
        self.toast.1 -= devices.seconds;
        let health = stage.ship().map_or(0.0, |ship| ship.health / ship.max_health);
        self.lately_health = (self.lately_health - devices.seconds * 0.2).max(health);
        self.lessons.watch(stage, sticks, devices.seconds);
    }
}

/// What each part of the HUD paints from.
struct Scene<'a> {
    stage: &'a Stage,
    lens: &'a Lens,
    bindings: Bindings<'a>,
    is_gamepad: bool,
}

impl Scene<'_> {
    fn button(&self, action: Action) -> Option<&str> {
        self.bindings.first(action, self.is_gamepad)
    }
}

impl Front {
    /// A player is told only of refusals, and a designer of every answer.
    pub fn hear(&mut self, reply: Reply, stage: &Stage) {
        let is_designing = stage.has_link || self.desk.has_used_pins || stage.picture.settings.editor.is_on;
        let text = reply.map_or_else(Some, |answer| is_designing.then_some(answer.text));
        if let Some(text) = &text {
            self.hud.toast = (shorten(text, 56), TOAST_SECONDS);
        }
    }

    /// What has a fixed place comes first, then what can move, and last the marks on the world.
    pub(crate) fn paint_hud(&mut self, sheet: &mut Sheet, stage: &Stage, lens: &Lens) {
        let ship = stage.ship().filter(|_| stage.is_chasing());
        let has_gauges = !stage.is_a_match() && !stage.picture.settings.editor.is_on && !stage.is_driving();
        let has_sights = !stage.is_driving() && !stage.is_a_match() && !stage.is_unarmed_on_foot();
        let pins = self.pins(stage);
        let scene =
            Scene { stage, lens, bindings: Bindings(&self.options.applied), is_gamepad: self.is_gamepad };
        if has_gauges {
            gauges::paint(sheet, &scene, self.hud.lately_health);
        }
        if let Some(ship) = ship {
            context::paint(sheet, &scene, self.is_choosing);
            if has_sights {
                sights::crosshair(sheet, &scene, ship, self.aim, &mut self.hud);
            }
            quick_time::paint(sheet, &scene);
        }
        self.paint_corners(sheet, stage, &pins);
        if has_gauges {
            gauges::contest(sheet, &scene);
        }
        if ship.is_some() && has_sights {
            sights::latch_warning(sheet, &scene);
        }
        self.paint_banner(sheet, stage);
        if let Some(ship) = ship {
            let is_flying = self.opening != Opening::Screenshot
                && !stage.is_flown_for_us()
                && !stage.picture.settings.paused;
            if is_flying
                && self.options.applied.prompts
                && stage.hud().guide.prompt.is_none()
                && (stage.hud().guide.menu.is_none() || stage.is_driving())
            {
                self.hud.lessons.paint(sheet, &scene);
            }
            cues::paint(sheet, &scene, ship);
        }
        words::label(sheet, stage, lens);
        if let Some(ship) = ship {
            markers::paint(sheet, &scene, ship);
            if has_sights {
                sights::paint(sheet, &scene, ship);
            }
        }
    }
}
