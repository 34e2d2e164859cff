//! The directional menu: an offer each way, chosen by the D-pad or by the keys that fly.

use super::{MARGIN, Scene};
use crate::input::{Action, dpad};
use crate::paint::*;
use glam::{IVec2, ivec2};
use rookery_content::text::shorten;
use rookery_sim::EventKind;
use rookery_sim::interact::{Offer, Way};

const CARD: IVec2 = IVec2::new(128, 27);
const HUB: i32 = 22;
const PRESS_SECONDS: f32 = 0.25;

pub fn paint(sheet: &mut Sheet, scene: &Scene, is_choosing: bool) {
    let stage = scene.stage;
    let Some(menu) = &stage.hud().guide.menu else { return };
    let centre = ivec2(sheet.size.x - MARGIN - CARD.x - HUB / 2 - 2, sheet.size.y * 9 / 20);
    let is_live = is_choosing || scene.is_gamepad;
    let has_abouts = menu.offers.iter().flatten().any(|it| !it.about.is_empty());
    let size = CARD + IVec2::Y * if has_abouts { 22 } else { 0 };
    let status = shorten(&menu.status, 44);
    let head = centre - IVec2::Y * (size.y * 3 / 2 + 33);
    let heading =
        sheet.take(Rect::about(head + IVec2::Y * 12, ivec2(SMALL.width(&status).max(CARD.x - 12) + 12, 28)));
    sheet.fill(heading, SHADE);
    sheet.take(Rect::about(centre, ivec2(HUB, size.y)));
    sheet.centred(head, &shorten(&menu.title, 17).to_uppercase(), BOLD, WHITE);
    sheet.centred(head + IVec2::Y * 14, &status, SMALL, GREY);

    for (way, offer) in Way::ALL.into_iter().zip(&menu.offers) {
        let Some(offer) = offer else { continue };
        let out = [IVec2::NEG_Y, IVec2::NEG_X, IVec2::X, IVec2::Y][way as usize];
        let press = stage.echoes().rev().find_map(|(event, age)| match event.kind {
            EventKind::Chose { way: chosen, is_done, .. } if chosen == way && age < PRESS_SECONDS => {
                Some((1.0 - age / PRESS_SECONDS, is_done))
            }
            _ => None,
        });
        let push = press.map_or(0, |(left, _)| (left * 4.0) as i32);
        let area = Rect::about(centre + out * (ivec2((CARD.x + HUB) / 2, size.y) + 2 + push), size);
        let button = if scene.is_gamepad {
            Some(dpad(way))
        } else {
            scene.button(Action::choosing(way)).filter(|_| is_choosing)
        };
        sheet.take(area);
        card(sheet, area, offer, button, is_live);
        sheet.arrow((centre + out * 6).as_vec2(), out.as_vec2(), 3.0, if is_live { WHITE } else { GREY });
        if let Some((left, is_done)) = &press {
            sheet.frame(area.grown(1), if *is_done { GREEN } else { RED }.faded(*left));
        }
    }
    if let Some(button) = scene.button(Action::Interact).filter(|_| !scene.is_gamepad) {
        let words = if is_choosing { "go on" } else { "use" };
        let rows = if menu.offers[Way::Down as usize].is_some() { 3 } else { 1 };
        let width = Sheet::caption_width(&[button], words);
        let at = centre + ivec2(-width / 2, size.y * rows / 2 + 8);
        let area = sheet.take(rect(at.x, at.y, width, 11).grown(2));
        sheet.fill(area, SHADE);
        sheet.caption(at, &[button], words, WHITE);
    }
}

fn card(sheet: &mut Sheet, area: Rect, offer: &Offer, button: Option<&str>, is_live: bool) {
    let ink = match (&offer.refusal, offer.is_advised) {
        (Some(_), _) => GREY.towards(DIM, 0.5),
        (None, true) => GOLD,
        (None, false) => WHITE,
    };
    sheet.fill(area, if is_live { NIGHT.faded(0.88) } else { SHADE });
    if is_live && offer.refusal.is_none() {
        sheet.frame(area, ink);
    }
    sheet.icon(area.at + ivec2(9, 8), offer.icon, ink);
    sheet.text(area.at + ivec2(18, 3), &shorten(&offer.label, 15), SMALL, ink);
    let (note, tint) =
        offer.refusal.as_ref().map_or((&offer.note, GREY), |why| (why, RED.towards(GREY, 0.45)));
    sheet.text(area.at + ivec2(5, 15), &shorten(note, 20), SMALL, tint);
    for (row, line) in (0..2).zip(SMALL.wrap(&offer.about, area.size.x - 8)) {
        sheet.text(area.at + ivec2(5, 26 + row * 10), &line, SMALL, GREY.towards(DIM, 0.3));
    }
    if let Some(button) = &button {
        sheet.cap(
            ivec2(area.end().x - Sheet::cap_width(button) - 3, area.at.y + 3),
            button,
            offer.refusal.is_none(),
        );
    }
}
