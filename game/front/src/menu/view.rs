//! Paints the open screen: rows down the left, and facts on the right.

use super::{Fact, PRESS_SECONDS, Page, Row, Screen, Sheaf, Value};
use crate::paint::*;
use crate::{Front, Stage};
use glam::{IVec2, Vec2, ivec2, vec2};
use rookery_content::text::shorten;

const MARGIN: i32 = 26;
const ROW_WIDTH: i32 = 236;
const VALUE_WIDTH: i32 = 104;
const FOOTER: i32 = 26;
const ASIDE_WIDTH: i32 = 270;

impl Front {
    pub(crate) fn paint_menus(&mut self, sheet: &mut Sheet, stage: &Stage) {
        let is_waiting = self.is_waiting();
        let (Some(page), Some(sheaf)) = (self.page(stage), self.menus.stack.last_mut()) else { return };
        let is_question =
            matches!(sheaf.screen, Screen::Notice { .. } | Screen::Rebinding(_) | Screen::Resume { .. });
        let is_plain = page.rows.iter().all(|row| matches!(row.value, Value::None));
        backdrop(sheet, if is_question { sheet.size.x } else { ROW_WIDTH + MARGIN });
        let top = heading(sheet, &page, sheaf);

        let room = sheet.size.y - FOOTER - top;
        let height = (room / page.rows.len().max(1) as i32).clamp(15, 22);
        let shown = (room / height).max(1) as usize;
        sheaf.first_shown = sheaf.first_shown.clamp((sheaf.focus + 1).saturating_sub(shown), sheaf.focus);
        let rows = page.rows.iter().enumerate().skip(sheaf.first_shown).take(shown);
        let layout = (0..).zip(rows).map(|(slot, (index, row))| {
            let area = rect(MARGIN, top + slot * height, if is_plain { 150 } else { ROW_WIDTH }, height);
            let arrival = (sheaf.age * 7.0 - slot as f32 * 0.12).clamp(0.0, 1.0);
            let press = sheaf.press.filter(|_| index == sheaf.focus).map(|time| time / PRESS_SECONDS);
            let glow = sheaf.glows.get(index).copied().unwrap_or(0.0);
            (index, area, paint_row(sheet, row, area, Motion { arrival, glow, press }))
        });
        let layout = Vec::from_iter(layout);
        self.menus.layout = (sheet.size, layout);
        for (has_more, y, way) in [
            (sheaf.first_shown > 0, top + 4, -1.0),
            (sheaf.first_shown + shown < page.rows.len(), top + room - 8, 1.0),
        ] {
            if has_more {
                sheet.arrow(vec2(MARGIN as f32 - 12.0, y as f32), Vec2::Y * way, 4.0, GREY);
            }
        }
        aside(sheet, &page, sheaf.focus);

        let (choose, back) = if self.is_gamepad { ("PadA", "PadB") } else { ("Enter", "Escape") };
        let at = ivec2(MARGIN, sheet.size.y - 19);
        if is_waiting {
            sheet.text(
                at,
                if self.games.pending.is_some() { "Loading..." } else { "Connecting..." },
                BOLD,
                GOLD,
            );
        } else if !page.rows.is_empty() {
            let x = sheet.caption(at, &[choose], "choose", GREY);
            if !matches!(sheaf.screen, Screen::Title | Screen::Results) {
                sheet.caption(ivec2(x + 12, at.y), &[back], "back", GREY);
            }
        }
    }
}

/// Dark behind the rows, and thinning in steps towards the right.
fn backdrop(sheet: &mut Sheet, width: i32) {
    for y in 0..sheet.size.y {
        let edge = width + 30 + (sheet.size.y / 2 - y) / 6;
        sheet.fill(rect(0, y, edge, 1), NIGHT.faded(0.8));
        sheet.fill(rect(edge, y, 8, 1), NIGHT.faded(0.45));
        sheet.fill(rect(edge + 8, y, 8, 1), NIGHT.faded(0.2));
    }
}

/// Gives the y at which the rows start.
fn heading(sheet: &mut Sheet, page: &Page, sheaf: &Sheaf) -> i32 {
    let is_long = page.rows.len() > 8;
    let is_title = sheaf.screen == Screen::Title;
    let mut y = if is_long { 16 } else { sheet.size.y / 6 };
    if is_title {
        sheet.title(ivec2(MARGIN, y));
    }
    sheet.text(ivec2(MARGIN, y), &page.title.to_uppercase(), LARGE, page.ink);
    y += if is_title { 40 } else { 28 };
    let width = if matches!(sheaf.screen, Screen::Notice { .. }) {
        sheet.size.x - MARGIN * 2
    } else {
        ROW_WIDTH + 30
    };
    for line in SMALL.wrap(&page.lead, width).iter().take(14) {
        sheet.text(ivec2(MARGIN, y), line, SMALL, GREY);
        y += 11;
    }
    y + if is_long { 4 } else { 16 }
}

/// Each is from 0 to 1.
struct Motion {
    arrival: f32,
    glow: f32,
    press: Option<f32>,
}

/// Gives the area of its value.
fn paint_row(sheet: &mut Sheet, row: &Row, area: Rect, Motion { arrival, glow, press }: Motion) -> Rect {
    let squash = press.map_or(0, |press| 1 + (press * 2.0) as i32);
    let slide = (glow * 6.0 - (1.0 - arrival).powi(2) * 40.0) as i32 + squash;
    let body = rect(area.at.x, area.at.y + 1 + squash / 2, area.size.x, area.size.y - 2 - squash);
    let lit = if row.act.is_none() {
        DIM
    } else if press.is_some() {
        GOLD
    } else {
        CYAN
    };
    sheet.slab(body, DIM.faded(0.18 * arrival));
    sheet.slab(
        Rect { size: ivec2((body.size.x as f32 * (glow * 1.1).min(1.0)) as i32, body.size.y), ..body },
        lit,
    );
    let plain = if row.act.is_some() { WHITE } else { DIM }.faded(arrival);
    let ink = if glow > 0.5 { NIGHT } else { plain };
    let middle = area.at.y + area.size.y / 2;
    let value = rect(area.end().x - VALUE_WIDTH - 8, area.at.y, VALUE_WIDTH, area.size.y);
    let room = if matches!(row.value, Value::None | Value::Note(_)) { 22 } else { 16 };
    sheet.text(ivec2(area.at.x + 6 + slide, middle - 6), &shorten(&row.label, room), BOLD, ink);

    let right_aligned = |sheet: &mut Sheet, text: &str| {
        sheet.text(ivec2(value.end().x - SMALL.width(text), middle - 4), text, SMALL, ink)
    };
    match &row.value {
        Value::None => {}
        Value::Note(note) => _ = right_aligned(sheet, note),
        Value::Choice(choice) => {
            sheet.centred(ivec2(value.at.x + VALUE_WIDTH / 2, middle - 4), &shorten(choice, 14), SMALL, ink);
            for (x, way) in [(value.at.x + 4, -1.0), (value.end().x - 4, 1.0)] {
                sheet.arrow(
                    ivec2(x, middle).as_vec2(),
                    Vec2::X * way,
                    3.0,
                    if glow > 0.5 { ink } else { DIM.faded(arrival) },
                );
            }
        }
        Value::Slider(share, words) => {
            let track = rect(value.at.x, middle - 3, VALUE_WIDTH - 32, 6);
            sheet.bar(track, *share, ink);
            right_aligned(sheet, words);
            return track;
        }
        Value::Buttons(buttons) => {
            for button in buttons {
                let x = if crate::input::is_pad(button) {
                    value.end().x - Sheet::cap_width(button)
                } else {
                    value.at.x
                };
                sheet.cap(ivec2(x, middle - 5), button, true);
            }
        }
    }
    value
}

fn aside(sheet: &mut Sheet, page: &Page, focus: usize) {
    let width = (sheet.size.x - ROW_WIDTH - MARGIN * 2 - 40).min(ASIDE_WIDTH);
    let wrapped = |text: &str| SMALL.wrap(text, width - 16);
    let about = page.rows.get(focus).map_or(Vec::new(), |row| wrapped(&row.about));
    let height_of = |fact: &Fact| match fact {
        Fact::Heading(_) => 20,
        Fact::Line(line) => wrapped(line).len() as i32 * 11 + 1,
        Fact::Figure(..) | Fact::Rating(..) => 12,
    };
    let facts: i32 = page.aside.iter().map(height_of).sum();
    let height = facts + about.len() as i32 * 11 + if facts > 0 && !about.is_empty() { 6 } else { 0 };
    if height == 0 {
        return;
    }
    let panel = rect(sheet.size.x - width - 16, (sheet.size.y - height - 30).max(0), width, height + 14);
    sheet.fill(panel, NIGHT.faded(0.82));
    sheet.fill(Rect { size: ivec2(2, panel.size.y), ..panel }, CYAN);
    let mut at = panel.at + ivec2(10, 7);
    let right = panel.end().x - 8;
    let lines = |sheet: &mut Sheet, at: IVec2, lines: &[String], ink| {
        for (row, line) in (0..).zip(lines) {
            sheet.text(at + IVec2::Y * row * 11, line, SMALL, ink);
        }
    };
    for fact in &page.aside {
        match fact {
            Fact::Heading(words) => _ = sheet.text(at + IVec2::Y * 7, &words.to_uppercase(), SMALL, RED),
            Fact::Line(line) => lines(sheet, at, &wrapped(line), WHITE),
            Fact::Figure(name, figure) => {
                sheet.text(at, name, SMALL, GREY);
                sheet.text(ivec2(right - SMALL.width(figure), at.y), figure, SMALL, WHITE);
            }
            Fact::Rating(name, factor) => {
                let ink = if *factor > 1.001 {
                    GREEN
                } else if *factor < 0.999 {
                    RED
                } else {
                    GREY
                };
                sheet.text(at, name, SMALL, GREY);
                sheet.bar(rect(at.x + 62, at.y + 2, right - at.x - 94, 6), factor / 1.7, ink);
                sheet.text(ivec2(right - 24, at.y), &format!("{:>3.0}%", factor * 100.0), SMALL, ink);
            }
        }
        at.y += height_of(fact);
    }
    if facts > 0 && !about.is_empty() {
        sheet.fill(rect(at.x, at.y + 2, right - at.x, 1), DIM);
    }
    lines(sheet, at + IVec2::Y * if facts > 0 { 6 } else { 0 }, &about, WHITE);
}
