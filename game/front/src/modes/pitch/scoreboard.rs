//! A match's score and clock, and every player on a small plan of the pitch.

use crate::Stage;
use crate::hud::MARGIN;
use crate::paint::*;
use glam::{IVec2, Vec3, Vec3Swizzles, ivec2, vec2};
use rookery_sim::interact::{Icon, Score};

const PLAN_WIDTH: f32 = 84.0;

pub fn paint(sheet: &mut Sheet, stage: &Stage, score: &Score) {
    let top = ivec2(sheet.size.x / 2, MARGIN);
    let board = sheet.take(rect(top.x - 74, top.y, 148, 30));
    sheet.fill(board, SHADE);
    sheet.centred(top + IVec2::Y * 3, &format!("{} - {}", score.goals[0], score.goals[1]), BOLD, WHITE);
    for (name, side, colour) in [("HOME", -1, score.colours[0]), ("AWAY", 1, score.colours[1])] {
        sheet.centred(top + ivec2(side * 50, 3), name, BOLD, colour.into());
    }
    sheet.centred(
        top + IVec2::Y * 18,
        &format!("half {}  {}:{:02}", score.half, score.seconds / 60, score.seconds % 60),
        SMALL,
        GREY,
    );

    let pitch = super::tuning(stage);
    let scale = PLAN_WIDTH / pitch.length;
    let size = (vec2(1.0, pitch.width / pitch.length) * PLAN_WIDTH).as_ivec2();
    let centre = ivec2(MARGIN + size.x / 2, sheet.size.y - MARGIN - size.y / 2);
    sheet.take(Rect::about(centre, size));
    sheet.fill(Rect::about(centre, size), SHADE);
    sheet.frame(Rect::about(centre, size), DIM);
    sheet.fill(Rect::about(centre, ivec2(1, size.y)), DIM);
    let mut dot = |at: Vec3, side: i32, ink: Ink| {
        sheet.fill(
            Rect::about(centre + (at.xz() * scale).as_ivec2().clamp(-size / 2, size / 2), IVec2::splat(side)),
            ink,
        )
    };
    for body in &stage.bodies {
        dot(body.position, 3, if body.id == stage.hud().ship { GOLD } else { body.look.colour.into() });
    }
    for ball in stage.picture.frame.props.iter().filter(|prop| prop.icon == Icon::Ball) {
        dot(ball.position, 2, WHITE);
    }
}
