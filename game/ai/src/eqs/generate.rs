//! Lays a query's points about their contexts.

use super::tuning::{Cover, CoverHeight, Generator, MAX_QUERY_POINTS, Side};
use super::{Candidate, Run};
use crate::math::axes;
use glam::{Quat, Vec3, vec3};

impl Run<'_> {
    pub fn generate(&self) -> Vec<Candidate> {
        let plan = self.plan;
        let situation = self.situation;
        let mut all = Vec::with_capacity(self.plan.point_count() + 1);
        let plain = |at: Vec3| Candidate { at, total: 0.0, index: 0, agent: None, is_grounded: false };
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
                let places = (first..).zip(others).map(|(agent, other)| Candidate {
                    agent: Some(agent),
                    total: if situation.held_agent == Some(other.id) { plan.query.stay_bonus } else { 0.0 },
                    ..plain(other.pose.position)
                });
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
                        let ways = self.space.walkways(situation.traveller);
                        let floors = about.flat_map(|point| ways.floors(point));
                        all.extend(
                            floors.take(MAX_QUERY_POINTS as usize).map(|footing| plain(footing.point)),
                        );
                    }
                    Generator::Cover(cover) => {
                        let points = self.cover_about(place.position, cover).into_iter();
                        all.extend(points.map(|at| Candidate { is_grounded: true, ..plain(at) }));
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

    fn cover_about(&self, centre: Vec3, generator: &Cover) -> Vec<Vec3> {
        let traveller = self.situation.traveller;
        let Some(ways) = traveller.on_foot.then(|| self.space.walkways(traveller)) else { return Vec::new() };
        let start = ways.footing(self.situation.myself.position);
        let all = start.into_iter().flat_map(|start| ways.cover_in_reach(start, centre, generator.radius));
        let unwanted = |is_low| if is_low { CoverHeight::High } else { CoverHeight::Low };
        let wanted = all.filter(|cover| generator.height != unwanted(cover.is_low));
        wanted.take(MAX_QUERY_POINTS as usize).map(|cover| cover.at).collect()
    }
}
