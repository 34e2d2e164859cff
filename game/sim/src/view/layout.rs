//! The overlay of a level's plan: its node map, routes, areas, triggers and spawns.

use crate::World;
use crate::frame::shapes::{LIFT, ring};
use crate::frame::{Meaning, Shape};
use glam::Vec3;
use rookery_space::Aabb;

const MOST_LANES: usize = 1500;

/// The twelve edges of a box, as one line.
pub fn outline(Aabb { min, max }: Aabb, meaning: Meaning) -> Shape {
    let corner = |it: u8| Vec3::select(glam::bvec3(it & 1 > 0, it & 2 > 0, it & 4 > 0), max, min);
    Shape::Line([0, 1, 5, 4, 0, 2, 3, 1, 3, 7, 5, 7, 6, 4, 6, 2].map(corner).into(), meaning)
}

impl World {
    pub(super) fn layout_shapes(&self) -> Vec<Shape> {
        let level = &self.level;
        let encounter = &self.rules.tuning.encounter;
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
        shapes.extend(self.state.modes.in_play().flat_map(|mode| mode.layout(self.env())));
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
        shapes.extend(
            encounter.triggers.values().filter_map(|it| Some(cuboid(it.at?, it.size?, Meaning::Probe))),
        );
        shapes.extend(self.rules.tuning.volumes.values().map(|it| cuboid(it.at, it.size, Meaning::Cell)));
        shapes.extend(level.spawn_zones.values().map(|it| ring(it.at, it.radius.max(1.0), Meaning::Alert)));
        shapes.extend(level.starts.values().map(|it| ring(it.at, 2.0, Meaning::Unaware)));
        shapes
    }
}
