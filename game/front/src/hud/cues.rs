//! What shows of the agents' own doings: their lines, suspicion and calls, and their grenades.

use super::markers::{MARK, clear_of_the_rest};
use super::{MARGIN, Scene};
use crate::paint::*;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use rookery_content::text::{printable, shorten};
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::view::BodyView;

/// The closest are shown.
const MOST_LINES: usize = 4;
const MOST_ALARMS: usize = 12;
const LINE_WIDTH: i32 = 170;
/// Further off than this, nobody is heard.
const EARSHOT: f32 = 90.0;
/// A grenade is marked within this multiple of its blast.
const DANGER: f32 = 2.5;

pub fn paint(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    let stage = scene.stage;
    let distance = |body: &BodyView| body.position.distance(ship.position);
    let mut agents =
        Vec::from_iter(stage.bodies.iter().filter(|body| body.manner.is_some() && distance(body) < EARSHOT));
    agents.sort_by_key(|body| distance(body).to_bits());
    stealth(sheet, scene);
    agents.iter().filter_map(|body| alarm(sheet, scene, body)).take(MOST_ALARMS).for_each(drop);
    let speakers = agents
        .iter()
        .filter_map(|body| Some((body, body.manner.as_ref()?.says.as_ref().filter(|it| !it.is_empty())?)));
    for (body, line) in speakers.take(MOST_LINES) {
        speech(sheet, scene, body, line);
    }
    for prop in stage.picture.frame.props.iter().filter(|prop| prop.icon == Icon::Grenade) {
        grenade(sheet, scene, prop, ship);
    }
}

/// Over it, or at the edge towards it. The second is the way to what is off screen.
fn place(sheet: &Sheet, scene: &Scene, point: Vec3) -> (IVec2, Option<Vec2>) {
    match super::markers::spot(sheet, scene, point) {
        super::markers::Spot::On(at) => (at, None),
        super::markers::Spot::Off(at, way) => (at.as_ivec2(), Some(way)),
    }
}

fn crown(body: &BodyView) -> Vec3 {
    body.position + Vec3::Y * (body.capsule().height() / 2.0 + body.radius * 0.6)
}

/// A dial that fills with suspicion, and one that fills as it calls for help. Walls do not hide them.
fn alarm(sheet: &mut Sheet, scene: &Scene, body: &BodyView) -> Option<()> {
    let manner = body.manner.as_ref()?;
    let (share, sign, ink) = match (manner.call, manner.suspicion) {
        (Some(share), _) => (share, ")", RED),
        (None, 1.0..) => (1.0, "!", RED),
        (None, share) => (Some(share).filter(|it| *it > 0.0)?, "?", GOLD),
    };
    let (at, way) = place(sheet, scene, crown(body));
    let at = take_a_mark(sheet, at - IVec2::Y * 14)?;
    sheet.disc(at, 8, SHADE);
    sheet.dial(at, 8, share, ink);
    sheet.centred(at - IVec2::Y * 5, sign, SMALL, ink);
    if let Some(way) = way {
        sheet.arrow(at.as_vec2() + way * 14.0, way, 4.0, ink);
    }
    Some(())
}

/// Gives its middle.
fn take_a_mark(sheet: &mut Sheet, at: IVec2) -> Option<IVec2> {
    let wanted = Rect::about(at, IVec2::splat(22));
    // Any further off, it would seem to be about something else.
    let area = sheet.room_near(wanted).filter(|area| (area.at - wanted.at).abs().max_element() < MARK * 3)?;
    Some(sheet.take(area).at + wanted.size / 2)
}

fn speech(sheet: &mut Sheet, scene: &Scene, body: &BodyView, line: &str) {
    let ink = Ink::from(body.look.colour).towards(WHITE, 0.6);
    let lines = SMALL.wrap(&shorten(&printable(line), 120), LINE_WIDTH);
    let (at, _) = place(sheet, scene, crown(body));
    sheet.card(
        at - IVec2::Y * 26,
        vec2(0.5, 1.0),
        &Vec::from_iter(lines.into_iter().map(|line| (line, ink))),
    );
}

fn grenade(sheet: &mut Sheet, scene: &Scene, prop: &Prop, ship: &BodyView) {
    let distance = prop.position.distance(ship.position);
    if distance < prop.radius * DANGER {
        let ink = if distance < prop.radius + ship.radius { RED } else { GOLD };
        let (at, way) = place(sheet, scene, prop.position + Vec3::Y * 0.6);
        let at = clear_of_the_rest(sheet, at.as_vec2(), MARK).as_ivec2();
        sheet.disc(at, 9, SHADE);
        sheet.icon(at, Icon::Grenade, ink);
        sheet.dial(at, 9, 1.0 - prop.level, ink);
        way.into_iter().for_each(|way| sheet.arrow(at.as_vec2() + way * 15.0, way, 4.0, ink));
    }
}

/// How well the player is lit, at the bottom middle.
fn stealth(sheet: &mut Sheet, scene: &Scene) {
    let Some(stealth) = scene.stage.hud().stealth else { return };
    let (word, ink) = match stealth.light {
        ..0.3 => ("DARK", CYAN),
        ..0.65 => ("DIM", WHITE),
        _ => ("LIT", GOLD),
    };
    let panel = Rect::about(sheet.place(vec2(0.5, 1.0)) - IVec2::Y * (MARGIN + 7), ivec2(92, 14));
    let Some(panel) = sheet.take_room_near(panel) else { return };
    sheet.slab(panel, SHADE);
    sheet.text(panel.at + ivec2(5, 2), word, SMALL, ink);
    sheet.bar(rect(panel.at.x + 35, panel.at.y + 5, 50, 5), stealth.light, ink);
}
