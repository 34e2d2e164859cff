//! Lays a query's points about their contexts.

use super::tuning::{Generator, MAX_QUERY_POINTS, Side};
use super::{Candidate, Run};
use crate::math::axes;
use glam::{Quat, Vec3, vec3};

impl Run<'_> {
    pub fn generate(&self) -> Vec<Candidate> {
        let plan = self.plan;
        let situation = self.situation;
        let mut all = Vec::with_capacity(self.plan.point_count() + 1);
        let plain = |at: Vec3| Candidate { at, total: 0.0, index: 0, agent: None };
        for laid in plan.generators.iter() {
            let places = laid.generator.around().map(|around| self.places(around)).unwrap_or_default();
            if let Some(generate) = &laid.registered {
                let points = generate.0(&self.inputs(&places)).into_iter().filter(|point| point.is_finite());
                all.extend(points.take(MAX_QUERY_POINTS as usize).map(plain));
            }
            if let Generator::Agents(agents) = &laid.generator {
                let (first, others) = match agents.of {
                    Side::Allies => (0, &situation.allies),
                    Side::Targets => (situation.allies.len() as u8, &situation.targets),
                };
                let places = (first..)
                    .zip(others)
                    .map(|(agent, other)| Candidate { agent: Some(agent), ..plain(other.pose.position) });
                all.extend(places.filter(|it| it.at.distance(situation.myself.position) <= agents.radius));
            }
            for place in places {
                let about = laid.offsets.iter().map(|offset| place.position + *offset);
                match &laid.generator {
                    Generator::Cone(cone) => {
                        // A target that has only been heard has no facing.
                        let facing = place.facing.normalize_or(Vec3::NEG_Z);
                        let axes = axes(Quat::from_rotation_y(cone.yaw.to_radians()) * facing);
                        let turned =
                            laid.offsets.iter().map(|offset| axes * (*offset * vec3(1.0, 1.0, -1.0)));
                        all.extend(turned.map(|offset| plain(place.position + offset)));
                    }
                    Generator::NavmeshGrid(_) => {
                        let ways = self.space.walkways(situation.traveller.radius);
                        let floors = about.flat_map(|point| ways.floors(point));
                        all.extend(
                            floors.take(MAX_QUERY_POINTS as usize).map(|footing| plain(footing.point)),
                        );
                    }
                    _ => all.extend(about.map(plain)),
                }
            }
        }
        let bonus = plan.query.stay_bonus;
        all.extend(
            situation.held.filter(|_| bonus > 0.0).map(|held| Candidate { total: bonus, ..plain(held) }),
        );
        for (candidate, index) in all.iter_mut().zip(0..) {
            candidate.index = index;
        }
        all
    }
}
