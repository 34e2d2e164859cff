//! What the inspector, `why`, the overlays and the metrics say of traffic.

use super::junction::{self, Wait};
use super::{Check, Leave, STANDING, Traffic};
use crate::Id;
use crate::body::Body;
use crate::frame::{Meaning, Shape};
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::Arena;

const LIFT: Vec3 = Vec3::new(0.0, 0.6, 0.0);
const SHOWN_AHEAD: u32 = 30;

impl Traffic {
    /// The junction that it is at or coming to.
    fn junction_of(&self, env: Env, id: Id) -> Option<usize> {
        let car = self.cars.get(id)?;
        let network = &env.level.network;
        network.lanes[car.spot?.lane].junction.or(junction::ahead(network, car))
    }

    /// Short sentences. There are none for what is not a car on the road, or going round a jam.
    pub fn facts(&self, env: Env, id: Id) -> Vec<String> {
        if let Some((to, _)) = self.cars.get(id).and_then(|car| car.wait.escape) {
            return vec![format!("it gave up waiting, and is going round to {to:.0}")];
        }
        let Some((car, spot)) = self.cars.get(id).and_then(|car| Some((car, car.spot?))) else {
            return Vec::new();
        };
        let network = &env.level.network;
        let timeout = env.rules.tuning.shared.road_rules.timeout;
        let pace = if car.speed > STANDING {
            format!("driving at {:.1} m/s", car.speed)
        } else {
            format!("standing for {:.1} s", env.since(car.moved_at))
        };
        let mut facts = vec![match car.check {
            Check::Nothing => format!("{pace}, with a clear road"),
            Check::Corner => format!("{pace}, slowed by a corner"),
            Check::Passing => format!("{pace}, slowed to pass something"),
            Check::Leader(other) => format!("{pace}, keeping its distance from #{other}"),
            Check::StopLine => format!("{pace}, held by the stop line"),
            Check::Obstacle(other) => format!("{pace}, with #{other} in its way"),
        }];
        facts.extend((car.offset().abs() > 0.2).then(|| {
            format!(
                "{:.1} m to the {} of its lane",
                car.offset().abs(),
                if car.offset() > 0.0 { "right" } else { "left" }
            )
        }));
        let bunker = self.atlas.distance(network, spot);
        facts.extend(bunker.is_finite().then(|| format!("{bunker:.0} m from a bunker by road")));
        let Some(index) = self.junction_of(env, id) else { return facts };
        let turns = &self.junctions[index];
        let name = env.level.roads.get_index(network.junctions[index].road).map_or("", |it| it.0);
        let standing = match car.leave {
            Leave::None => "it has not asked for a turn",
            Leave::Asked => "it is in the queue",
            Leave::Given => "it has its turn",
        };
        facts.push(format!("junction {name}: {standing}"));
        facts.extend(turns.crossing.iter().map(|pass| {
            format!("  #{} is crossing, {:.1} s into {timeout} s", pass.car, env.since(pass.since))
        }));
        facts.extend((1..).zip(&turns.queue).map(|(place, ticket)| {
            let what = match ticket.waits_for {
                Wait::Turn(other) => format!("for #{other}, which came first"),
                Wait::Crossing(other) => format!("for #{other} to clear its way"),
                Wait::Room => "for room to leave".to_owned(),
            };
            format!("  {place}. #{} has waited {:.1} s {what}", ticket.car, env.since(ticket.since))
        }));
        facts
    }

    /// Its way ahead, and a line from each car at its junction to the one that that waits for.
    pub fn shapes(&self, bodies: &Arena<Body>, env: Env, id: Id) -> Vec<Shape> {
        let Some((car, spot)) = self.cars.get(id).and_then(|car| Some((car, car.spot?))) else {
            return Vec::new();
        };
        let network = &env.level.network;
        let way = (0..SHOWN_AHEAD).map(|metres| car.ahead(network, spot, metres as f32));
        let way =
            way.filter(|it| it.along <= network.lanes[it.lane].length).map(|it| network.at(it).0 + LIFT);
        let queue = self.junction_of(env, id).into_iter().flat_map(|index| &self.junctions[index].queue);
        let ties = queue.filter_map(|ticket| {
            let (Wait::Turn(other) | Wait::Crossing(other)) = ticket.waits_for else { return None };
            Some(Shape::Line(
                vec![bodies.get(ticket.car)?.position, bodies.get(other)?.position],
                Meaning::Suspicious,
            ))
        });
        ties.chain([Shape::Line(way.collect(), Meaning::Path)]).collect()
    }
}

impl Traffic {
    pub fn count(&self) -> usize {
        self.cars.values().len()
    }

    pub fn count_moving(&self) -> usize {
        self.cars.values().iter().filter(|car| car.speed > STANDING).count()
    }

    pub fn count_off_road(&self) -> usize {
        self.cars.values().iter().filter(|car| car.spot.is_none()).count()
    }
}
