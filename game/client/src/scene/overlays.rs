//! The simulation's overlay shapes, and the marks for the selection, spawn point and bounds.

use super::soup::{Soup, glow};
use crate::camera::Viewpoint;
use crate::live::{Live, Player};
use bevy::prelude::*;
use rookery_sim::view::{Meaning, Shape};

const SPAWN_POINT: Color = Color::srgb(1.0, 0.4, 0.9);
/// The level's edge shows as a grid when the ship is this near it.
const EDGE_WARNING: f32 = 10.0;
const EDGE_GRID: f32 = 2.0;

pub fn set_up(mut gizmos: ResMut<GizmoConfigStore>) {
    gizmos.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 1.2;
}

fn colour(meaning: Meaning) -> Color {
    Color::srgb_from_array(meaning.colour().into())
}

pub fn points(soup: &mut Soup, live: &Live, eye: Vec3) {
    for shape in live.picture.shapes.iter() {
        if let Shape::Point(at, meaning) = shape {
            let size = match meaning {
                Meaning::Score(score) => 0.16 + 0.24 * score,
                Meaning::Dropped => 0.16,
                Meaning::Ghost { .. } => continue,
                _ => 0.8,
            };
            // Near points shrink, or they would hide the fight.
            soup.gem(*at, size * (at.distance(eye) / 30.0).min(1.5), glow(colour(*meaning)));
        }
    }
}

pub fn draw(mut gizmos: Gizmos, live: Res<Live>, player: Res<Player>, viewpoint: Viewpoint) {
    for shape in live.picture.shapes.iter() {
        match shape {
            Shape::Line(_, Meaning::Marking) => {}
            Shape::Line(points, meaning) => {
                let strength = if matches!(meaning, Meaning::Path | Meaning::Picked | Meaning::Road) {
                    1.0
                } else {
                    0.6
                };
                gizmos.linestrip(points.iter().copied(), colour(*meaning).with_alpha(strength));
            }
            Shape::Point(at, ghost @ Meaning::Ghost { radius, .. }) => {
                let least = at.distance(viewpoint.pose().translation) * 0.015;
                gizmos.sphere(*at, radius.max(least), colour(*ghost));
            }
            Shape::Point(..) => {}
        }
    }
    let facing_us = |at: Vec3| Isometry3d::new(at, viewpoint.pose().rotation);
    if let Some(body) = live.selected().filter(|body| Some(body.id) != viewpoint.lens().inside) {
        let side = (body.radius * 3.4).max(body.position.distance(viewpoint.pose().translation) * 0.05);
        gizmos.rect(facing_us(body.position), Vec2::splat(side), Color::WHITE);
    }
    if let Some(point) = live.picture.settings.spawn_point {
        gizmos.circle(facing_us(point), 1.5, SPAWN_POINT);
        gizmos.cross(point, 2.2, SPAWN_POINT);
    }
    let (Some(ship), bounds) = (live.ship().filter(|_| !player.is_in_a_menu()), live.geometry.bounds) else {
        return;
    };
    for (axis, side) in (0..3).flat_map(|axis| [(axis, bounds.min), (axis, bounds.max)]) {
        let mut centre = (ship.position / EDGE_GRID).round() * EDGE_GRID;
        let gap = (side[axis] - ship.position[axis]).abs();
        centre[axis] = side[axis];
        if gap < EDGE_WARNING && live.geometry.nearest(centre, 0.1).is_none() {
            let place = Isometry3d::new(centre, Quat::from_rotation_arc(Vec3::Z, Vec3::AXES[axis]));
            gizmos.grid(
                place,
                UVec2::splat(8),
                Vec2::splat(EDGE_GRID),
                Color::srgba(0.4, 0.9, 1.0, 0.6 * (1.0 - gap / EDGE_WARNING)),
            );
        }
    }
}
