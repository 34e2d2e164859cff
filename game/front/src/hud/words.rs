//! The HUD's text: status, pins, banners, hints, help, and the selected agent's name.

use super::MARGIN;
use crate::input::{Action, Bindings, SHORTCUTS, button_label};
use crate::paint::*;
use crate::{Front, Lens, Opening, Stage};
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use rookery_content::declare::catalog::Tunable;
use rookery_content::text::{count, short_path, shorten, spaced};
use rookery_link::log::clock_text;
use rookery_sim::{EventKind, Outcome};
use std::sync::Arc;

type Lines = Vec<(String, Ink)>;

fn lines(text: &str, ink: Ink) -> Lines {
    text.lines().map(|line| (line.to_owned(), ink)).collect()
}

impl Front {
    pub(super) fn paint_corners(&self, sheet: &mut Sheet, stage: &Stage, pins: &Lines) {
        let is_played = self.opening != Opening::Screenshot;
        let wrapped = |all: &Lines, width: i32| {
            Vec::from_iter(
                all.iter().flat_map(|(line, ink)| lines(&SMALL.wrap(line, width).join("\n"), *ink)),
            )
        };
        let status = wrapped(&self.status(stage, is_played), sheet.size.x / 2);
        sheet.card(IVec2::splat(MARGIN), Vec2::ZERO, &status);
        sheet.card(ivec2(sheet.size.x - MARGIN, MARGIN), Vec2::X, pins);
        if is_played {
            let lift = if stage.picture.settings.editor.is_on { 0 } else { 35 };
            sheet.card(sheet.size - MARGIN - IVec2::Y * lift, Vec2::ONE, &lines(&self.hint(stage), GREY));
        }
    }

    pub(super) fn paint_banner(&self, sheet: &mut Sheet, stage: &Stage) -> Option<()> {
        let (heading, ink, text) = banner(stage, self.opening != Opening::Screenshot)?;
        let width = sheet.size.x - 40;
        let font = if LARGE.width(&heading) <= width { LARGE } else { BOLD };
        let heading = shorten(&heading, (width / font.letter().x) as usize);
        let size = font.letter().with_x(font.width(&heading)) + 2;
        let wanted = Rect { at: sheet.place(vec2(0.5, 0.2)) - IVec2::X * size.x / 2, size };
        let area = sheet.take_room_near(wanted)?;
        sheet.text(area.at, &heading, font, ink);
        let under = ivec2(area.at.x + size.x / 2, area.end().y + 2);
        sheet.card(under, vec2(0.5, 0.0), &lines(&SMALL.wrap(&text, width).join("\n"), WHITE));
        Some(())
    }

    fn status(&self, stage: &Stage, is_played: bool) -> Lines {
        let picture = &stage.picture;
        let hud = stage.hud();
        let frame = &picture.frame;
        let settings = &picture.settings;
        let playback = &picture.playback;
        let clock = clock_text(frame.tick);
        let level = shorten(picture.stack.bundle().level.title(), 20);
        let mut first =
            format!("{}  {}  enemies {}", spaced(&level), &clock[..clock.len() - 2], stage.foes().count());
        if stage.is_unarmed_on_foot() && stage.foes().next().is_none() {
            first.truncate(first.len() - "  enemies 0".len());
        }
        // Carrying a core is no race, and a match has its own clock.
        if (stage.has_a_core() || stage.is_a_match()) && !stage.has_link {
            first = spaced(&level);
        }
        first.extend((settings.paused && is_played).then_some("  paused"));
        first.extend((settings.speed != 1.0).then(|| format!("  {}×", settings.speed)));
        let mut status = vec![(first, WHITE)];
        status.extend(
            frame
                .objectives
                .iter()
                .filter(|_| frame.outcome == Outcome::Running)
                .map(|it| (it.clone(), CYAN)),
        );
        status.extend(hud.guide.errand.as_ref().map(|errand| {
            let button =
                Bindings(self.options()).first(Action::Scan, self.is_gamepad).filter(|_| errand.at.is_none());
            (
                format!(
                    "{}{}",
                    errand.text,
                    button.map(|it| format!(" ({})", button_label(it))).unwrap_or_default()
                ),
                GOLD,
            )
        }));
        let notes = [
            picture.company.as_ref().map(|company| {
                let code = company.code.as_ref().map(|code| format!(", code {code}")).unwrap_or_default();
                format!("{}{code}", count(company.players(), "player"))
            }),
            (playback.is_replaying && is_played).then(|| match frame.tick < playback.end {
                true => format!("replay to {}", clock_text(playback.end)),
                false => "replay".into(),
            }),
            playback.fork.map(|_| "wire spheres are the other branch".into()),
            playback.is_watch_only.then(|| "made under other rules: stored frames only".into()),
            picture.map.as_ref().map(|map| format!("{}; brightest {}", map.title, map.top)),
            hud.bot.as_ref().map(|bot| format!("bot {bot} is playing")),
            (!stage.is_chasing()).then(|| format!("camera {}", settings.camera)),
        ];
        status.extend(notes.into_iter().flatten().map(|note| (note, GREY)));
        status
    }

    pub(super) fn pins(&mut self, stage: &Stage) -> Lines {
        if !(stage.has_link || self.desk.has_used_pins) || stage.hud().guide.menu.is_some() {
            return Lines::new();
        }
        let stack = &stage.picture.stack;
        let pins = &stage.picture.settings.pins;
        self.hud.catalog.take_if(|(listed, _)| !Arc::ptr_eq(listed, stack));
        let (_, tunables) = self.hud.catalog.get_or_insert_with(|| (stack.clone(), stack.tunables()));
        let width = pins.iter().map(|path| short_path(path).chars().count()).max().unwrap_or(0);
        let rows = pins.iter().enumerate().map(|(index, path)| {
            let value =
                tunables.iter().find(|tunable| tunable.path == *path).map_or("gone".into(), Tunable::summary);
            (
                format!("{:width$} {}", short_path(path), shorten(&value, 14)),
                if index == self.desk.pin { WHITE } else { GREY },
            )
        });
        rows.chain((!pins.is_empty()).then(|| ("[ ] choose   - = nudge".into(), GREY))).collect()
    }

    fn hint(&self, stage: &Stage) -> String {
        let editor = &stage.picture.settings.editor;
        let playback = &stage.picture.playback;
        let toast = Some(&*self.hud.toast.0).filter(|_| self.hud.toast.1 > 0.0);
        if editor.is_on {
            return format!(
                "{}\ndrag moves, with Ctrl lifts   J K turn   U I size\nO copy   Del delete   Z undo   Y redo\nG places {}   M next\nright button looks   L ends editing",
                toast.or(editor.picked.as_deref()).unwrap_or("click a thing to pick it"),
                self.in_hand
            );
        }
        let standing = match (playback.is_replaying, self.hud.is_captured || self.is_gamepad, stage.has_link)
        {
            (true, ..) if playback.is_watch_only => "P play or pause   Backspace rewind",
            (true, ..) if self.is_gamepad => "Select rewind   LS fly from here",
            (true, ..) => "P play or pause   Backspace rewind\nT fly from here",
            (_, true, true) => "Tab frees the mouse   H help",
            (_, false, true) => "click selects or sets the spawn point\nTab takes the mouse   H help",
            (_, false, false) if stage.is_driving() || stage.is_a_match() => "",
            (_, false, false) => "click to take the mouse   H help",
            (_, true, false) => "",
        };
        toast.unwrap_or(standing).into()
    }

    pub(crate) fn paint_help(&self, sheet: &mut Sheet) {
        let bindings = Bindings(self.options());
        let first = |action, on_pad| bindings.first(action, on_pad).map(button_label).unwrap_or_default();
        let flying =
            Action::ALL.iter().map(|it| [it.name().replace('_', " "), first(*it, false), first(*it, true)]);
        let aim = ["aim", "mouse, arrows", "stick"].map(String::from);
        let others = SHORTCUTS
            .iter()
            .filter(|it| !it.is_taken(bindings))
            .map(|shortcut| shortcut.help.map(String::from));
        let panel = Rect::about(sheet.size / 2, ivec2(464, SHORTCUTS.len() as i32 * 11 + 28));
        sheet.fill(panel, NIGHT);
        for (x, heading, rows) in
            [(10, "FLYING", Vec::from_iter(flying.chain([aim]))), (232, "TOOLS", others.collect())]
        {
            sheet.text(panel.at + ivec2(x, 6), heading, SMALL, CYAN);
            let width = rows.iter().map(|row| row[0].len()).max().unwrap_or(0) + 1;
            for (row, [action, key, button]) in (0..).zip(rows) {
                let at = panel.at + ivec2(x, 20 + row * 11);
                let end = sheet.text(at, &format!("{action:width$}"), SMALL, GREY);
                let end = sheet.text(at.with_x(end), &format!("{key:14}"), SMALL, WHITE);
                sheet.text(at.with_x(end), &button, SMALL, GREEN);
            }
        }
    }
}

fn banner(stage: &Stage, is_played: bool) -> Option<(String, Ink, String)> {
    let picture = &stage.picture;
    let settings = &stage.picture.settings;
    let ending = || {
        let next = match (picture.is_a_guests(), settings.looping) {
            (true, _) => "the host starts the next match",
            (_, true) => "restarting",
            _ => "R restarts, Backspace rewinds",
        };
        // A player alone gets these on the results screen.
        let has_no_results = stage.has_link || picture.playback.is_replaying || !is_played;
        let recap =
            picture.playback.recap.iter().map(String::as_str).chain([next]).filter(|_| has_no_results);
        Vec::from_iter(picture.frame.objectives.iter().map(String::as_str).chain(recap)).join("\n")
    };
    let has_wave_come = stage.echoes().any(|(event, age)| event.kind == EventKind::Wave && age < 2.0);
    Some(match picture.frame.outcome {
        _ if let Some(left) = picture.playback.countdown => (
            format!("YOUR SHIP IN {:.0}", left.ceil()),
            WHITE,
            if settings.paused { "P starts the count" } else { "" }.into(),
        ),
        _ if !stage.is_chasing() => return None,
        Outcome::Won => ("VICTORY".into(), GOLD, ending()),
        Outcome::Drawn if stage.is_a_match() => ("DRAW".into(), WHITE, ending()),
        Outcome::Lost | Outcome::Drawn => ("DEFEAT".into(), RED, ending()),
        // Someone who has paused to study an agent needs the view more than the word.
        Outcome::Running
            if settings.paused && (stage.selected().is_some() || picture.playback.is_replaying) =>
        {
            return None;
        }
        Outcome::Running if settings.paused && is_played => ("PAUSED".into(), WHITE, String::new()),
        Outcome::Running if let Some(news) = &stage.hud().guide.news => match news.split_once(": ") {
            Some((heading, rest)) => {
                (heading.to_uppercase(), if stage.is_a_match() { GOLD } else { RED }, rest.into())
            }
            None => (news.to_uppercase(), RED, String::new()),
        },
        Outcome::Running if has_wave_come => {
            (picture.frame.objectives.first()?.to_uppercase(), RED, String::new())
        }
        Outcome::Running => return None,
    })
}

pub(super) fn label(sheet: &mut Sheet, stage: &Stage, lens: &Lens) -> Option<()> {
    let body = stage.selected().filter(|body| Some(body.id) != lens.inside)?;
    let reach = (body.radius * 1.9).max(body.position.distance(lens.position) * 0.03);
    let place = lens.project(body.position + lens.rotation * Vec3::X * reach)?;
    let text = lines(&format!("{} #{}\n{}", body.kind, body.id, body.state), WHITE);
    (place.min_element() > 0.0 && place.max_element() < 0.9)
        .then(|| sheet.card(sheet.place(place), Vec2::ZERO, &text))
}
