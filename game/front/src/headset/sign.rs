//! The status, or the open menu, on a sign that hangs in the world.

use crate::paint::*;
use crate::{Front, Stage};
use glam::{Affine3A, IVec2, Quat, Vec3, ivec2, vec3};
use rookery_content::text::{shorten, spaced};
use rookery_sim::Outcome;

const STATUS_SIZE: IVec2 = IVec2::new(240, 82);
const MENU_SIZE: IVec2 = IVec2::new(640, 360);
/// Each is from the eyes, and then its width, in the wearer's metres.
const STATUS_PLACE: (Vec3, f32) = (vec3(0.0, -0.5, -0.6), 0.5);
const MENU_PLACE: (Vec3, f32) = (vec3(0.0, -0.05, -1.0), 1.2);

impl Front {
    /// Gives its place in the headset's room: from a unit square about the origin that faces +Z.
    pub fn paint_the_sign(&mut self, sheet: &mut Sheet, stage: &Stage) -> Option<Affine3A> {
        let head = self.head()?;
        let yaw = self.wearer.as_ref()?.sign_yaw;
        let (size, (offset, width)) =
            if self.is_in_a_menu() { (MENU_SIZE, MENU_PLACE) } else { (STATUS_SIZE, STATUS_PLACE) };
        sheet.clear(size);
        sheet.fill(rect(0, 0, size.x, size.y), NIGHT);
        if self.is_in_a_menu() {
            self.paint_menus(sheet, stage)
        } else {
            status(sheet, stage)
        }
        sheet.frame(rect(0, 0, size.x, size.y), DIM);
        let turn = Quat::from_rotation_y(yaw.to_radians());
        Some(Affine3A::from_scale_rotation_translation(
            vec3(width, width * size.y as f32 / size.x as f32, 1.0),
            turn * Quat::from_rotation_arc(Vec3::NEG_Z, offset.normalize()),
            head.position + turn * offset,
        ))
    }
}

fn status(sheet: &mut Sheet, stage: &Stage) {
    let hud = stage.hud();
    let frame = &stage.picture.frame;
    let health = stage.ship().map_or(0.0, |body| body.health / body.max_health);
    let power = if hud.weapon.count == 0 { "none yet".into() } else { spaced(&hud.weapon.name) };
    let own = [
        ("health", health, format!("{:.0}%", (health * 100.0).ceil()), GREEN),
        ("power", hud.weapon.charge, power, CYAN),
    ];
    let contest = hud.guide.gauges.iter().map(|it| (&*it.label, it.share, it.text.clone(), it.colour.into()));
    for (row, (label, share, text, ink)) in (0..4).zip(own.into_iter().chain(contest)) {
        let y = 6 + row * 14;
        sheet.text(ivec2(7, y), &label.to_uppercase(), SMALL, GREY);
        sheet.bar(rect(50, y + 1, 120, 8), share, ink);
        sheet.text(ivec2(178, y), &shorten(&text, 9), SMALL, WHITE);
    }
    let errand = hud.guide.errand.as_ref().map(|errand| errand.text.clone());
    let (line, ink) = match (frame.outcome, &hud.guide.news) {
        (Outcome::Won, _) => (format!("VICTORY: {}", frame.objectives.concat()), GOLD),
        (Outcome::Lost | Outcome::Drawn, _) => (format!("DEFEAT: {}", frame.objectives.concat()), RED),
        (_, Some(news)) => (news.clone(), RED),
        (_, None) => (errand.unwrap_or_else(|| frame.objectives.concat()), GOLD),
    };
    sheet.centred(ivec2(STATUS_SIZE.x / 2, 66), &shorten(&line, 35), SMALL, ink);
}
