//! An icon for each enemy and place that the pilot knows of, on it or at the edge towards it.

use super::Scene;
use crate::paint::*;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use rookery_content::tuning::Model;
use rookery_link::company::Sitter;
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::view::BodyView;

/// The closest are marked. More would hide the fight.
const MOST_ENEMIES: usize = 64;
/// Markers for what is off screen sit on an ellipse of these shares of the view.
const EDGE: Vec2 = Vec2::new(0.44, 0.37);
/// Places further off are marked only while scanned or advised.
const NEARBY: f32 = 90.0;
/// The side of the largest mark.
pub(super) const MARK: i32 = 26;

pub(super) enum Spot {
    On(IVec2),
    /// With the way to it.
    Off(Vec2, Vec2),
}

/// The middle of the closest square of this side that no other part has. Marks may lie on each other.
pub(super) fn clear_of_the_rest(sheet: &Sheet, at: Vec2, side: i32) -> Vec2 {
    let wanted = Rect::about(at.as_ivec2(), IVec2::splat(side));
    sheet.room_near(wanted).map_or(at, |area| at + (area.at - wanted.at).as_vec2())
}

pub(super) fn spot(sheet: &Sheet, scene: &Scene, point: Vec3) -> Spot {
    match scene.lens.project(point).filter(|it| (*it - 0.5).abs().max_element() < 0.49) {
        Some(share) => Spot::On(sheet.place(share)),
        None => {
            let way = (scene.lens.local(point).truncate() * vec2(1.0, -1.0)).normalize_or(Vec2::Y);
            Spot::Off(clear_of_the_rest(sheet, (0.5 + way * EDGE) * sheet.size.as_vec2(), MARK), way)
        }
    }
}

pub fn paint(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    places(sheet, scene, ship);
    grasp(sheet, scene);
    for it in scene.stage.picture.company.iter().flat_map(|it| &it.seats) {
        _ = name(sheet, scene, it);
    }
    let mut enemies =
        Vec::from_iter(scene.stage.bodies.iter().filter(|body| body.is_enemy && !body.is_bystander));
    enemies.sort_by_key(|body| body.position.distance_squared(ship.position).to_bits());
    for body in enemies.into_iter().take(MOST_ENEMIES).rev() {
        enemy(sheet, scene, body);
    }
}

/// Over another player's body. A foe's shows only while it is in sight.
fn name(sheet: &mut Sheet, Scene { stage, lens, .. }: &Scene, sitter: &Sitter) -> Option<()> {
    let body = stage.body(sitter.agent).filter(|body| body.id != stage.hud().ship)?;
    (!body.is_enemy || stage.geometry.is_line_clear(lens.position, body.position)).then_some(())?;
    let at = sheet.place(lens.project(body.position + Vec3::Y * body.radius * 2.4)?);
    sheet.tag(at - IVec2::Y * 20, sitter.player.as_ref()?, SMALL, if body.is_enemy { RED } else { CYAN });
    Some(())
}

/// A ring on what a giant's hand would pick up.
fn grasp(sheet: &mut Sheet, Scene { stage, lens, .. }: &Scene) -> Option<()> {
    let thing = stage.body(stage.hud().reach.as_ref()?.thing?)?;
    let at = sheet.place(lens.project(thing.position + thing.support / 2.0)?);
    let radius = (lens.share(thing.radius * 1.8, thing.position.distance(lens.position))
        * sheet.size.y as f32) as i32
        + 4;
    sheet.ring(at, radius, GREEN);
    sheet.tag(at + IVec2::Y * (radius + 3), &thing.kind, SMALL, GREEN);
    Some(())
}

fn enemy(sheet: &mut Sheet, scene: &Scene, body: &BodyView) {
    let stage = scene.stage;
    let lens = scene.lens;
    let ink = Ink::from(body.look.colour);
    let distance = body.position.distance(lens.position);
    let is_revealed = stage.is_revealed(body.position);
    let is_in_sight = || {
        distance <= stage.player().view.range && stage.geometry.is_line_clear(lens.position, body.position)
    };
    match spot(sheet, scene, body.position) {
        Spot::Off(at, way)
            if is_revealed
                || body.fights_players && (body.state == "attacking" || body.look.model == Model::Giant) =>
        {
            sheet.arrow(at, way, 4.0, ink)
        }
        Spot::On(at) if is_revealed || is_in_sight() => {
            let top = at
                - IVec2::Y
                    * ((lens.share(body.radius * 1.9, distance) * sheet.size.y as f32) as i32 + 6).min(70);
            if !sheet.is_free(Rect::about(top, ivec2(22, 6))) {
                return;
            }
            if (body.health, body.armour) == (body.max_health, body.max_armour) {
                return sheet.arrow(top.as_vec2(), Vec2::Y, 3.0, ink);
            }
            let strip = |share: f32, y: i32, height: i32| {
                rect(top.x - 10, top.y + y, (20.0 * share).ceil() as i32, height)
            };
            sheet.fill(strip(1.0, 0, 2).grown(1), NIGHT);
            sheet.fill(strip(body.health / body.max_health, 0, 2), ink);
            sheet.fill(strip(body.armour / body.max_armour.max(1.0), -2, 1), WHITE);
        }
        _ => {}
    }
}

fn places(sheet: &mut Sheet, scene: &Scene, ship: &BodyView) {
    let stage = scene.stage;
    let guide = &scene.stage.hud().guide;
    let goal = guide.errand.as_ref().and_then(|errand| errand.at).or(stage.hud().objective);
    let props = &stage.picture.frame.props;
    // An errand to a bare place, such as a corner of a course, is marked as a gate is.
    let is_bare = |goal: &Vec3| props.iter().all(|prop| prop.position.with_y(0.0) != goal.with_y(0.0));
    let bare = goal.filter(is_bare).map(|at| Prop::new(Icon::Checkpoint, at, stage.player().look.colour));
    for prop in props.iter().chain(&bare).filter(|prop| prop.is_known && prop.icon != Icon::Grenade) {
        let is_station = matches!(prop.icon, Icon::Furnace | Icon::Workshop)
            || prop.radius > 0.0
            || prop.icon == Icon::Facility;
        let distance = prop.position.distance(ship.position);
        let is_goal = goal.is_some_and(|goal| goal.with_y(0.0) == prop.position.with_y(0.0));
        let is_wanted = is_goal || is_station || distance < NEARBY || stage.is_revealed(prop.position);
        let is_in_use =
            guide.menu.as_ref().is_some_and(|menu| menu.at.with_y(0.0) == prop.position.with_y(0.0));
        let lift = if matches!(prop.icon, Icon::Piece | Icon::Objective) { 0.0 } else { 9.0 };
        let at = match spot(sheet, scene, prop.position + Vec3::Y * lift) {
            Spot::On(at) if is_goal && !is_in_use => clear_of_the_rest(sheet, at.as_vec2(), MARK).as_ivec2(),
            Spot::On(at) if is_wanted && !is_in_use && sheet.is_free(Rect::about(at, IVec2::splat(12))) => at,
            Spot::Off(at, way) if is_goal && !is_in_use => {
                sheet.arrow(at + way * 13.0, way, 4.0, GOLD);
                at.as_ivec2()
            }
            _ => continue,
        };
        sheet.icon(
            at,
            prop.icon,
            Ink::from(prop.colour).faded(if is_goal || is_station { 1.0 } else { 0.8 }),
        );
        if is_goal {
            sheet.ring(at, 9, GOLD);
            sheet.tag(at + ivec2(0, 12), &format!("{distance:.0} m"), SMALL, GOLD);
        }
    }
}
