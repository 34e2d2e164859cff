//! Picking, dragging and placing the level's things. A drag is only shown until the button comes up,
//! since each change builds the level again.

use super::Pointer;
use crate::camera::Viewpoint;
use crate::live::{Live, Player};
use bevy::prelude::*;
use rookery_content::things::{Thing, thing_under};
use rookery_sim::view::{Meaning, Shape, outline};

const PALETTE: [&str; 23] = [
    "block",
    "cylinder",
    "ramp",
    "room",
    "door",
    "doorway",
    "window",
    "stairs",
    "ladder",
    "zone",
    "waypoint patrol",
    "trigger",
    "cost",
    "nofly",
    "straight",
    "bend",
    "tee",
    "crossing",
    "dead_end",
    "tower",
    "wall_trap",
    "lamp",
    "checkpoint",
];
/// A press that moves fewer pixels than this is a click.
const DRAG_PIXELS: f32 = 5.0;
/// Into open sky, a new thing goes this far out. On a surface it stands this far off.
const SKY_DISTANCE: f32 = 30.0;
const STAND_OFF: f32 = 2.0;
/// These go on the floor under the place that is pointed at, indoors too.
const BUILDING: std::ops::Range<usize> = 3..9;
const CLOSE_STAND_OFF: f32 = 0.4;

#[derive(Resource, Default)]
pub struct Editing {
    palette: usize,
    drag: Option<Drag>,
}

struct Drag {
    thing: Thing,
    pressed_at: Vec2,
    grip: Vec3,
    offset: Vec3,
}

impl Editing {
    /// What the place key would put down.
    fn in_hand(&self, live: &Live) -> String {
        let kinds = live.tuning().enemies.keys().map(|kind| format!("enemy {kind}"));
        let prefabs = live.picture.stack.level().prefabs.keys().map(|name| format!("prefab {name}"));
        let mut all = Vec::from_iter(PALETTE.map(String::from).into_iter().chain(prefabs).chain(kinds));
        all.swap_remove(self.palette % all.len())
    }
}

fn text(point: Vec3) -> String {
    format!("{:.3},{:.3},{:.3}", point.x, point.y, point.z)
}

pub fn edit(
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    (live, pointer, window): (Res<Live>, Res<Pointer>, Single<&Window>),
    viewpoint: Viewpoint,
    (mut editing, mut player): (ResMut<Editing>, ResMut<Player>),
    mut gizmos: Gizmos,
) {
    let editor = &live.picture.settings.editor;
    if !editor.is_on {
        return editing.drag = None;
    }
    player.in_hand = editing.in_hand(&live);
    let cursor = window.cursor_position().filter(|_| !pointer.is_captured);
    let Some(ray) = viewpoint.ray_through(cursor.map_or(Vec2::splat(0.5), |place| place / window.size()))
    else {
        return;
    };
    if let Some(pressed_at) = cursor.filter(|_| buttons.just_pressed(MouseButton::Left)) {
        let things = live.picture.stack.things();
        let under = thing_under(&things, &live.geometry, ray.origin, *ray.direction);
        live.host.command(format!("pick {}", under.map_or("off", |(thing, _)| &thing.path)));
        editing.drag =
            under.map(|(thing, grip)| Drag { thing: thing.clone(), pressed_at, grip, offset: Vec3::ZERO });
    }
    if let Some(drag) = editing
        .drag
        .as_mut()
        .filter(|drag| cursor.is_some_and(|at| at.distance(drag.pressed_at) > DRAG_PIXELS))
    {
        let is_lifting = keys.any_pressed([KeyCode::ControlLeft, KeyCode::ControlRight]);
        let (normal, freedom) = if is_lifting {
            (ray.direction.with_y(0.0).normalize_or(Vec3::Z), Vec3::Y)
        } else {
            (Vec3::Y, Vec3::new(1.0, 0.0, 1.0))
        };
        if let Some(distance) = ray.intersect_plane(drag.grip, InfinitePlane3d::new(normal)) {
            let to = editor
                .snapped(live.geometry.bounds.clamp(drag.thing.at + ray.get_point(distance) - drag.grip));
            drag.offset = (to - drag.thing.at) * freedom;
        }
        if let Shape::Line(points, _) = outline(drag.thing.aabb.shifted(drag.offset), Meaning::Picked) {
            gizmos.linestrip(points, Color::WHITE);
        }
    }
    if let Some(drag) =
        editing.drag.take_if(|_| !buttons.pressed(MouseButton::Left)).filter(|drag| drag.offset != Vec3::ZERO)
    {
        live.host.command(format!("edit move {}", text(drag.offset)));
    }
    let (step, turn) = editor.steps();
    for key in keys.get_just_pressed() {
        live.host.command(match key {
            KeyCode::KeyG => {
                let is_of_a_building = PALETTE[BUILDING].contains(&&*editing.in_hand(&live));
                let wall = live.geometry.sweep(
                    ray.origin,
                    *ray.direction,
                    if is_of_a_building { CLOSE_STAND_OFF } else { STAND_OFF },
                    live.geometry.bounds.size().length(),
                );
                let at = ray.get_point(wall.map_or(SKY_DISTANCE, |hit| hit.distance));
                format!(
                    "place {} at {}",
                    editing.in_hand(&live),
                    text(live.geometry.bounds.grown(-step).clamp(at))
                )
            }
            KeyCode::KeyM => {
                editing.palette += 1;
                continue;
            }
            KeyCode::KeyJ => format!("edit turn 0,{turn},0"),
            KeyCode::KeyK => format!("edit turn 0,{},0", -turn),
            KeyCode::KeyU => format!("edit grow {}", text(Vec3::splat(-step))),
            KeyCode::KeyI => format!("edit grow {}", text(Vec3::splat(step))),
            KeyCode::KeyO => "edit copy".into(),
            KeyCode::Delete => "edit delete".into(),
            KeyCode::KeyZ => "undo".into(),
            KeyCode::KeyY => "redo".into(),
            _ => continue,
        });
    }
}
