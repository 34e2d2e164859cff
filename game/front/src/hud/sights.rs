//! Round the middle of the view: the crosshair, the lock, warnings, and where hits came from.

use super::markers::clear_of_the_rest;
use super::{Memory, Scene};
use crate::paint::*;
use glam::{IVec2, Vec2, Vec3, vec2};
use rookery_sim::EventKind;
use rookery_sim::math::Heading;
use rookery_sim::view::BodyView;

/// An enemy within this many radians of the aim sets the crosshair's depth.
const RANGING_ANGLE: f32 = 0.14;
const RANGING_RESPONSE: f32 = 12.0;
/// In shares of the view's height.
const THREAT_RING: f32 = 0.2;
const DAMAGE_RING: f32 = 0.29;
const DAMAGE_SECONDS: f32 = 1.2;
const MOST_THREATS: usize = 12;

pub fn paint(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    damage(sheet, scene, ship);
    threats(sheet, scene, ship);
    lock(sheet, scene);
}

pub fn latch_warning(sheet: &mut Sheet, scene: &Scene) -> Option<()> {
    let stage = scene.stage;
    stage.hud().is_held.then_some(())?;
    let wanted = sheet.place(vec2(0.5, 0.13));
    let area = sheet.take_room_near(rect(wanted.x - 115, wanted.y - 4, 230, 34))?;
    let at = area.at + IVec2::new(area.size.x / 2, 4);
    let ink = RED.towards(WHITE, stage.comfort.flicker(stage.now() * 2.0) * 0.5);
    sheet.fill(area, SHADE);
    sheet.centred(at, "LATCHED: NO DASH OR DODGE", BOLD, ink);
    sheet.centred(at + IVec2::Y * 15, "Shoot it, or scrape it off on a wall", SMALL, WHITE);
    Some(())
}

/// The camera sits above the gun, so the crosshair goes where the shot will be at the target's range.
pub fn crosshair(
    sheet: &mut Sheet,
    Scene { stage, lens, .. }: &Scene,
    ship: &BodyView,
    aim: Heading,
    memory: &mut Memory,
) {
    let weapon = &stage.hud().weapon;
    let eyes = stage.eyes().unwrap_or(ship.position);
    let aim = Heading { yaw: aim.yaw + weapon.kick.yaw, pitch: aim.pitch + weapon.kick.pitch }.forward();
    let enemies = stage
        .bodies
        .iter()
        .filter(|body| body.is_enemy && !body.is_bystander)
        .map(|body| body.position - eyes);
    let target = enemies
        .filter(|offset| offset.angle_between(aim) < RANGING_ANGLE)
        .min_by(|a, b| a.angle_between(aim).total_cmp(&b.angle_between(aim)));
    let wall = stage.geometry.ray(eyes, aim, weapon.range).unwrap_or(weapon.range);
    let depth = target.map_or(wall, |offset| offset.length().min(wall)).max(4.0);
    memory.nearness += (depth.recip() - memory.nearness) * (RANGING_RESPONSE * memory.seconds).min(1.0);
    let Some(at) = lens.project(eyes + aim / memory.nearness.max(1e-3)).map(|it| sheet.place(it)) else {
        return;
    };

    // The strokes stand as far out as a shot can stray.
    let gap = 2 + (lens.share(weapon.spread.min(20.0).to_radians(), 1.0) * sheet.size.y as f32) as i32;
    // In whole steps, so that what goes round it does not shake as it blooms.
    sheet.aim_at(Rect::about(at, IVec2::splat((gap + 4) / 16 * 32 + 32)));
    for way in IVec2::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        sheet.line(at + way * gap, at + way * (gap + 4), WHITE);
    }
    let has_hit = stage
        .echoes()
        .any(|(event, age)| matches!(event.kind, EventKind::Hit { by, .. } if by == ship.id) && age < 0.2);
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(IVec2::from).into_iter().filter(|_| has_hit) {
        sheet.line(at + way * (gap + 1), at + way * (gap + 4), GOLD);
    }
}

/// Corners close on the tracked enemy. Once locked, a ring shows where to aim.
fn lock(sheet: &mut Sheet, Scene { stage, lens, .. }: &Scene) -> Option<()> {
    let lock = stage.hud().weapon.lock?;
    let target = stage.body(lock.target)?;
    let at = sheet.place(lens.project(target.position)?);
    let distance = target.position.distance(lens.position);
    let snug = (lens.share(target.radius * 1.7, distance) * sheet.size.y as f32).clamp(8.0, 60.0);
    let half = (snug + 14.0 * (1.0 - lock.progress)) as i32;
    let is_locked = lock.progress >= 1.0;
    let ink = if is_locked { GOLD } else { WHITE.faded(0.7) };
    for way in [(1, 1), (1, -1), (-1, 1), (-1, -1)].map(IVec2::from) {
        for axis in IVec2::AXES {
            sheet.line(at + way * half, at + way * half - way * axis * 4, ink);
        }
    }
    if is_locked {
        sheet.tag(at + IVec2::Y * (half + 3), &target.kind, SMALL, ink);
        let lead = sheet.place(lens.project(lock.lead - target.velocity * stage.lag)?);
        sheet.ring(lead, 3, GOLD);
    }
    Some(())
}

/// As on a map: ahead is up and behind is down, with height added in.
fn bearing(scene: &Scene, offset: Vec3) -> Vec2 {
    let local = scene.lens.rotation.inverse() * offset;
    vec2(local.x, local.z - local.y).normalize_or(Vec2::Y)
}

fn threats(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    let mut threats = scene.stage.hud().threats.clone();
    threats.sort_by(|a, b| a.left.total_cmp(&b.left));
    let attackers =
        threats.iter().filter(|it| !it.is_latched).filter_map(|threat| scene.stage.body(threat.id));
    for attacker in attackers.take(MOST_THREATS) {
        let way = bearing(scene, attacker.position - ship.position);
        let at = clear_of_the_rest(
            sheet,
            sheet.size.as_vec2() / 2.0 + way * THREAT_RING * sheet.size.y as f32,
            18,
        );
        let (progress, is_locked) = attacker.warning.map_or((0.0, false), |it| (it.progress, it.is_locked));
        sheet.arrow(at, way, 7.0 + progress * 4.0, NIGHT);
        sheet.arrow(
            at,
            way,
            5.0 + progress * 4.0,
            if is_locked { WHITE } else { attacker.look.colour.into() },
        );
    }
}

fn damage(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    let hits = scene.stage.echoes().rev().filter_map(|(event, age)| match event.kind {
        EventKind::Hit { target, by } if target == ship.id && age < DAMAGE_SECONDS => {
            Some((scene.stage.body(by).map_or(event.position, |attacker| attacker.position), age))
        }
        _ => None,
    });
    for (from, age) in hits.take(6) {
        let way = bearing(scene, from - ship.position);
        let radius = DAMAGE_RING * sheet.size.y as f32;
        for step in -20..=20 {
            let out = Vec2::from_angle(step as f32 * 0.016).rotate(way);
            let depth = 5 - i32::abs(step) / 5;
            let at = (sheet.size.as_vec2() / 2.0 + out * radius).as_ivec2();
            let dot = Rect::about(at, IVec2::splat(depth));
            if sheet.is_free(dot) {
                sheet.fill(dot, RED.faded((1.0 - age / DAMAGE_SECONDS) * 0.8));
            }
        }
    }
}
