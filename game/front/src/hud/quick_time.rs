//! The prompt of a quick-time event: the button for the device in use, in a ring that runs out.

use super::Scene;
use crate::input::{Action, button_label};
use crate::paint::*;
use glam::{IVec2, vec2};
use rookery_content::tuning::Stunt;

pub fn paint(sheet: &mut Sheet, scene: &Scene) -> Option<()> {
    let prompt = scene.stage.hud().guide.prompt?;
    let action = match prompt.press {
        Stunt::Jump => Action::Up,
        Stunt::Slide => Action::Dodge,
        Stunt::Sprint => Action::Dash,
    };
    let button = scene.button(action).map(button_label).unwrap_or_default();
    let verb = prompt.press.word().to_uppercase();
    let (ink, words) = match (prompt.verdict, prompt.open_for) {
        (Some(true), _) => (GREEN, "CLEAR".into()),
        (Some(false), _) => (RED, "TOO LATE".into()),
        (None, Some(_)) => (GOLD, format!("{verb} NOW")),
        (None, None) => (GREY, "GET READY".into()),
    };
    let font = if button.chars().count() > 3 { BOLD } else { LARGE };
    let at = sheet.place(vec2(0.5, 0.27));
    let radius = (font.width(&button) / 2 + 8).max(26);
    sheet.take(Rect::about(at, IVec2::splat(radius * 2 + 6)));
    sheet.dial(at, radius, 1.0 - prompt.open_for.unwrap_or(0.0) / prompt.window, ink);
    sheet.centred(
        at - IVec2::Y * font.letter().y / 2,
        &button,
        font,
        if prompt.open_for.is_some() { WHITE } else { GREY },
    );
    let caption = at + IVec2::Y * (radius + 8);
    let area =
        sheet.take(rect(caption.x - BOLD.width(&words) / 2, caption.y, BOLD.width(&words), 13).grown(3));
    sheet.fill(area, SHADE);
    sheet.centred(caption, &words, BOLD, ink);
    Some(())
}
