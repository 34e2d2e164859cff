//! The overlay of a level's plan: its node map, routes, areas, triggers and spawns.

use crate::World;
use crate::frame::{Meaning, Shape};
use glam::{Vec2, Vec3};
use rookery_space::Aabb;

/// Lines on the ground are lifted this far, so that they show.
const LIFT: Vec3 = Vec3::new(0.0, 0.6, 0.0);
const MOST_LANES: usize = 1500;
const RING_POINTS: u32 = 20;

fn ring(centre: Vec3, radius: f32, meaning: Meaning) -> Shape {
    let point =
        |step: u32| Vec2::from_angle(step as f32 / RING_POINTS as f32 * std::f32::consts::TAU) * radius;
    Shape::Line((0..=RING_POINTS).map(point).map(|it| centre + Vec3::new(it.x, 0.0, it.y)).collect(), meaning)
}

/// The twelve edges of a box, as one line.
pub fn outline(Aabb { min, max }: Aabb, meaning: Meaning) -> Shape {
    let corner = |it: u8| Vec3::select(glam::bvec3(it & 1 > 0, it & 2 > 0, it & 4 > 0), max, min);
    Shape::Line([0, 1, 5, 4, 0, 2, 3, 1, 3, 7, 5, 7, 6, 4, 6, 2].map(corner).into(), meaning)
}

impl World {
    pub(super) fn layout_shapes(&self) -> Vec<Shape> {
        let (level, encounter) = (&self.level, &self.rules.tuning.encounter);
        let cuboid = |at: Vec3, size: Vec3, meaning| {
            outline(Aabb { min: at - size / 2.0, max: at + size / 2.0 }, meaning)
        };
        let mut shapes = Vec::new();
        for node in level.map.nodes.values() {
            let at = level.grounded(node.at) + LIFT;
            shapes.extend([ring(at, node.radius, Meaning::Road), Shape::Point(at, Meaning::Road)]);
        }
        for (index, link) in level.map.links.values().enumerate() {
            let [from, to] = [&link.from, &link.to].map(|name| level.map.nodes[name].at);
            let straight = || [&[from], &link.via[..], &[to]].concat();
            let points = level.landscape.as_ref().map_or_else(straight, |it| it.roads[index].points.clone());
            shapes.push(Shape::Line(points.into_iter().map(|point| point + LIFT).collect(), Meaning::Road));
        }
        let lanes = level.network.lanes.iter().take(MOST_LANES).map(|lane| {
            lane.nodes.iter().step_by(3).chain(lane.nodes.last()).map(|node| *node + LIFT).collect()
        });
        shapes.extend(lanes.map(|nodes| Shape::Line(nodes, Meaning::Road)));
        shapes
            .extend(level.network.loose_ends.iter().map(|(_, end)| ring(end.at + LIFT, 3.0, Meaning::Alert)));
        shapes.extend(
            self.rules.tuning.city.sites.values().map(|it| ring(it.at + LIFT, it.radius, Meaning::Route)),
        );
        for route in level.routes.values() {
            let points =
                Vec::from_iter(route.points.values().chain(route.points.values().next()).map(|it| it.at));
            shapes.extend(points.iter().map(|at| Shape::Point(*at, Meaning::Route)));
            shapes.push(Shape::Line(points, Meaning::Route));
        }
        shapes.extend(
            level.areas.values().map(|it| {
                cuboid(it.at, it.size, if it.closed { Meaning::Alert } else { Meaning::Suspicious })
            }),
        );
        shapes.extend(encounter.triggers.values().map(|it| cuboid(it.at, it.size, Meaning::Probe)));
        shapes.extend(self.rules.tuning.volumes.values().map(|it| cuboid(it.at, it.size, Meaning::Cell)));
        shapes.extend(level.spawn_zones.values().map(|it| ring(it.at, it.radius.max(1.0), Meaning::Alert)));
        shapes.extend(level.starts.values().map(|it| ring(it.at, 2.0, Meaning::Unaware)));
        shapes
    }
}
