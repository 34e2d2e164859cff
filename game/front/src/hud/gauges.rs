//! Hull, armour, abilities, the weapon and the hold.

use super::{MARGIN, Scene};
use crate::input::Action;
use crate::paint::*;
use glam::{IVec2, ivec2};
use rookery_content::text::shorten;
use rookery_sim::interact::Icon;

const WIDTH: i32 = 186;
const LOW_HEALTH: f32 = 0.3;

pub fn paint(sheet: &mut Sheet, scene: &Scene, lately_health: f32) {
    let stage = scene.stage;
    let hud = scene.stage.hud();

    let Some(ship) = stage.ship() else { return };
    let height = if ship.max_armour > 0.0 { 52 } else { 42 };
    let panel = sheet.take(rect(MARGIN, sheet.size.y - MARGIN - height, WIDTH + 14, height));
    sheet.slab(panel, SHADE);
    let mut at = panel.at + ivec2(6, 4);
    if ship.max_armour > 0.0 {
        sheet.text(at, &format!("{:>3.0}", ship.armour.ceil()), SMALL, WHITE);
        sheet.bar(rect(at.x + 28, at.y + 3, WIDTH - 36, 4), ship.armour / ship.max_armour, WHITE);
        at.y += 10;
    }
    let share = ship.health / ship.max_health;
    let ink = if share < LOW_HEALTH {
        RED.towards(WHITE, stage.comfort.flicker(stage.now() * 1.5) * 0.4)
    } else {
        GREEN
    };
    let bar = rect(at.x + 28, at.y + 2, WIDTH - 36, 9);
    sheet.text(
        at,
        &format!("{:>3.0}", if ship.max_health < 1000.0 { ship.health } else { share * 100.0 }.ceil()),
        BOLD,
        ink,
    );
    sheet.bar(bar, lately_health, RED);
    sheet.bar(Rect { size: ivec2((bar.size.x as f32 * share).ceil() as i32, bar.size.y), ..bar }, 1.0, ink);

    let abilities = match &hud.reach {
        Some(reach) => {
            let hand = |side: usize, name| {
                (if reach.holds[side] { "HOLDING" } else { name }, f32::from(!reach.is_busy[side]), false)
            };
            [hand(0, "LEFT"), hand(1, "RIGHT"), ("SCAN", hud.scanner, false)]
        }
        None if stage.is_on_foot() => {
            let pace = ship.velocity.with_y(0.0).length() / stage.player().runner.sprint;
            [
                ("PACE", (pace + 0.02).min(1.0), false),
                ("SLIDE", hud.dodge, hud.is_held),
                ("SCAN", hud.scanner, false),
            ]
        }
        None => {
            [("DASH", hud.dash, hud.is_held), ("DODGE", hud.dodge, hud.is_held), ("SCAN", hud.scanner, false)]
        }
    };
    for (slot, (name, charge, is_off)) in (0..).zip(abilities) {
        let at = at + ivec2(slot * 60, 17);
        let ink = if is_off {
            RED
        } else if charge >= 1.0 {
            CYAN
        } else {
            GREY
        };
        sheet.text(at, &format!("{name}{}", if is_off { " OFF" } else { "" }), SMALL, ink);
        sheet.bar(rect(at.x, at.y + 11, 54, 3), if is_off { 1.0 } else { charge }, ink);
    }
    weapon(sheet, scene);
    hold(sheet, scene, panel.at - IVec2::Y * 3);
}

/// How each side stands, at the top right, or under a designer's pins.
pub fn contest(sheet: &mut Sheet, scene: &Scene) {
    let gauges = &scene.stage.hud().guide.gauges;
    if gauges.is_empty() {
        return;
    }

    let wanted = rect(sheet.size.x - MARGIN - 168, MARGIN, 168, gauges.len() as i32 * 14);
    let Some(panel) = sheet.take_room_near(wanted) else { return };
    for (row, gauge) in (0..).zip(gauges) {
        let line = rect(panel.at.x, panel.at.y + row * 14, panel.size.x, 13);
        let ink = gauge.colour.into();
        sheet.fill(line, SHADE);
        sheet.text(line.at + ivec2(4, 2), &gauge.label.to_uppercase(), SMALL, ink);
        sheet.bar(rect(line.at.x + 50, line.at.y + 4, 70, 5), gauge.share, ink);
        sheet.text(
            ivec2(line.end().x - 4 - SMALL.width(&gauge.text), line.at.y + 2),
            &gauge.text,
            SMALL,
            WHITE,
        );
    }
}

fn weapon(sheet: &mut Sheet, scene: &Scene) {
    let weapon = &scene.stage.hud().weapon;
    if weapon.count == 0 {
        return;
    }
    let panel = sheet.take(rect(sheet.size.x - MARGIN - 124, sheet.size.y - MARGIN - 32, 124, 32));
    let at = panel.at + ivec2(6, 4);
    let is_ready = weapon.charge >= 1.0 && !weapon.wants_lock;
    sheet.slab(panel, SHADE);
    sheet.text(at, &shorten(&weapon.name, 10).replace('_', " ").to_uppercase(), BOLD, GOLD);
    if let Some(button) = scene.button(Action::Weapon).filter(|it| Sheet::cap_width(it) < 30) {
        sheet.cap(ivec2(panel.end().x - 10 - Sheet::cap_width(button), at.y + 1), button, false);
    }
    match weapon.wants_lock {
        true => _ = sheet.text(at + IVec2::Y * 15, "needs a lock", SMALL, GREY),
        false => sheet.bar(rect(at.x, at.y + 18, 72, 4), weapon.charge, if is_ready { GOLD } else { GREY }),
    }
    let pitch = (30 / i32::from(weapon.count.max(1))).clamp(2, 6);
    for index in 0..weapon.count.min(15) {
        sheet.fill(
            rect(at.x + 78 + i32::from(index) * pitch, at.y + 18, pitch - 1, 4),
            if index == weapon.index { GOLD } else { DIM },
        );
    }
}

/// `foot` is its bottom left.
fn hold(sheet: &mut Sheet, scene: &Scene, foot: IVec2) {
    let cargo = &scene.stage.hud().guide.cargo;
    for (row, item) in (1..).zip(cargo.iter().rev()) {
        let line = sheet.take(rect(foot.x, foot.y - row * 13, 92, 12));
        let is_new = scene.stage.echoes().any(|(event, age)| {
            event.kind == rookery_sim::EventKind::Gain && event.colour == item.colour && age < 0.6
        });
        sheet.slab(line, SHADE);
        sheet.icon(line.at + ivec2(7, 5), Icon::Piece, item.colour.into());
        let ink = if is_new {
            item.colour.into()
        } else if item.count > 0 {
            WHITE
        } else {
            GREY
        };
        sheet.text(
            line.at + ivec2(15, 1),
            &format!("{:<7}{:>4}", shorten(&item.name, 7), item.count),
            SMALL,
            ink,
        );
    }
}
