//! What is wrong with a level, found with the navigation that enemies use.

use super::on_foot::Obstacle;
use crate::world::{Finding, Linter, Severity};
use crate::{Id, World};
use glam::Vec3;
use rookery_content::Problem;
use rookery_content::level::Cover;
use rookery_content::tuning::Gait;
use rookery_space::{PathRequest, Searcher, Traveller};
use std::collections::BTreeSet;

const SEARCH_LIMIT: u32 = 2_000_000;
/// Where this fits and a kind does not, the way is there but too narrow.
const SLIM: f32 = 0.3;
const MOST_FINDINGS: usize = 200;

pub struct Barrier {
    /// As in "finds the way too narrow at [1, 0, 2]".
    pub says: String,
    /// There is a way, and the agent does not fit it.
    pub is_too_small: bool,
}

impl World {
    /// The worst first. It is meant for a world at tick 0.
    pub fn lint(&self) -> Vec<Finding> {
        let _stage = rookery_space::progress::stage("checking the level");
        let mut linter = Linter { world: self, searcher: Searcher::default(), found: Vec::new() };
        linter.spawns();
        linter.reach();
        linter.ground_out_of_reach();
        linter.routes();
        linter.node_map();
        linter.roads();
        for mode in self.state.modes.in_play() {
            mode.lint(&mut linter);
        }
        linter.idle_words();
        linter.trees();
        linter.signals();
        linter.safe_spots();
        // Only here, since a fight has no need to decode them.
        let unreadable = self.level.batches.iter().filter_map(|batch| match &batch.cover {
            Cover::Image(name, asset) => Some(Problem::new(
                format!("{name} is not shown: {}", asset.picture().err()?),
                "export it again",
            )),
            _ => None,
        });
        for it in self.level.left_out.iter().cloned().chain(unreadable) {
            linter.report(
                (Severity::Note, "import"),
                "meshes",
                self.level.starts[0].at,
                it.cause.clone(),
                &it.fix,
            );
        }
        linter.found.sort_by_key(|finding| finding.severity);
        linter.found.truncate(MOST_FINDINGS);
        linter.found
    }

    /// What keeps an agent from a place.
    pub fn what_bars(&self, id: Id, to: Vec3) -> Option<Barrier> {
        let mut linter = Linter { world: self, searcher: Searcher::default(), found: Vec::new() };
        let from = self.state.bodies.get(id)?.station();
        let (obstacle, at) = linter.obstacle(self.state.mind_of(id)?.kind, from, to)?;
        let [_, what, _] = obstacle.words();
        let says = match obstacle {
            Obstacle::NoWay => format!("{what} there"),
            _ => format!("{what} at {}", at.round().as_ivec3()),
        };
        Some(Barrier { says, is_too_small: matches!(obstacle, Obstacle::TooNarrow | Obstacle::TooLow) })
    }

    /// A walker need not get to the ship, only to where it can hit it.
    fn can_walk_into_range(&self, kind: usize, from: Vec3, to: Vec3) -> bool {
        let build = &self.rules.breeds[kind].build;
        let places = || self.space.walkways(build.traveller()).reach(&[self.settled(kind, from)]);
        build.gait.is_grounded() && places().into_iter().any(|at| self.can_hit(self.rules.kind(kind), at, to))
    }

    /// Imported meshes have no inside, but from within one its faces show their backs.
    fn is_buried(&self, point: Vec3) -> bool {
        let shows_its_back = |way: &Vec3| self.geometry.faces_ray(point, *way, f32::MAX) == Some(false);
        self.geometry.is_inside_solid(point)
            || Vec3::AXES.into_iter().flat_map(|way| [way, -way]).all(|way| shows_its_back(&way))
    }
}

impl Linter<'_> {
    pub fn report(
        &mut self,
        (severity, lint): (Severity, &str),
        path: &str,
        position: Vec3,
        cause: String,
        fix: &str,
    ) {
        self.found.push(Finding {
            severity,
            lint: lint.into(),
            path: path.into(),
            position,
            cause,
            fix: fix.into(),
        });
    }

    /// Each place where enemies appear: its path, its name in words, the point, and its kind if it has one.
    fn origins(&self) -> Vec<(String, String, Vec3, Option<usize>)> {
        let level = &self.world.level;
        let tuning = &self.world.rules.tuning;
        let zones = level
            .spawn_zones
            .iter()
            .map(|(name, it)| (format!("spawn_zones.{name}"), format!("spawn zone `{name}`"), it.at, None));
        let posts = tuning
            .encounter
            .posts
            .iter()
            .map(|(name, it)| (format!("encounter.posts.{name}"), &it.kind, Some(it.at)));
        let spawns = tuning
            .encounter
            .spawns
            .iter()
            .chain(tuning.encounter.later())
            .map(|it| ("encounter".to_owned(), &it.kind, it.at));
        let placed = posts.chain(spawns).filter_map(|(path, kind, at)| {
            Some((path, format!("the {kind}'s spawn"), at?, tuning.enemies.get_index_of(kind)))
        });
        zones.chain(placed).take(MOST_FINDINGS * 2).collect()
    }

    fn spawns(&mut self) {
        let world = self.world;
        let origins = self.origins();
        let starts = world
            .level
            .starts
            .iter()
            .map(|(name, it)| (format!("starts.{name}"), format!("start `{name}`"), it.at, None));
        for (path, name, at, _) in starts.chain(origins.clone()) {
            if !world.geometry.bounds.contains(at) {
                self.report(
                    (Severity::Error, "outside"),
                    &path,
                    at,
                    format!("{name} is outside the bounds"),
                    "move it in",
                );
            } else if world.is_buried(at) {
                self.report(
                    (Severity::Error, "inside"),
                    &path,
                    at,
                    format!("{name} is inside geometry"),
                    "move it into the open",
                );
            }
        }
        let start = world.level.starts[0].at;
        let view = world.rules.tuning.player.view.range;
        for (path, name, at, _) in origins.into_iter().filter(|it| it.3.is_none()) {
            if at.distance(start) <= view && world.geometry.is_line_clear(start, at) {
                let cause = format!("{name} is in sight of the start, {:.0} m away", at.distance(start));
                self.report(
                    (Severity::Warning, "in_sight"),
                    &path,
                    at,
                    cause,
                    "move it behind cover, or enemies appear in plain view",
                );
            }
        }
    }

    /// `None` if it can get there. Otherwise what stops it, and where.
    fn obstacle(&mut self, kind: usize, from: Vec3, to: Vec3) -> Option<(Obstacle, Vec3)> {
        let build = &self.world.rules.breeds[kind].build;
        match build.gait {
            Gait::Hang | Gait::Mount => None,
            Gait::Walk | Gait::Drive => self.obstacle_on_foot(build.traveller(), from, to),
            Gait::Fly => self.obstacle_in_the_air(build.radius, from, to),
        }
    }

    fn obstacle_in_the_air(&mut self, radius: f32, from: Vec3, to: Vec3) -> Option<(Obstacle, Vec3)> {
        let world = self.world;
        let mut path = |radius: f32| {
            let [from, to] = [from, to].map(|point| world.geometry.push_out(point, radius));
            let request = PathRequest { from, to, traveller: Traveller::flyer(radius), limit: SEARCH_LIMIT };
            self.searcher.find(&world.space, &request, |_| {}).points().ok()
        };
        if path(radius).is_some() {
            return None;
        }
        let Some(slim) = path(SLIM) else { return Some((Obstacle::NoWay, from)) };
        let mut along = slim.windows(2).flat_map(|leg| {
            let steps = (leg[0].distance(leg[1]) * 2.0).ceil();
            (0..=steps as u32).map(move |step| leg[0].lerp(leg[1], step as f32 / steps.max(1.0)))
        });
        let has_no_room =
            |point: &Vec3| !world.geometry.has_room(world.geometry.push_out(*point, radius), radius);
        Some((Obstacle::TooNarrow, along.find(has_no_room).unwrap_or(from)))
    }

    /// One finding for all the kinds that one obstacle stops.
    fn report_obstacles(
        &mut self,
        (severity, path): (Severity, &str),
        kinds: &[usize],
        (from, to): (Vec3, Vec3),
        way: &str,
    ) {
        let mut stopped =
            Vec::from_iter(kinds.iter().filter_map(|kind| Some((self.obstacle(*kind, from, to)?, *kind))));
        stopped.sort_by_key(|((obstacle, _), _)| *obstacle);
        for group in stopped.chunk_by(|a, b| a.0.0 == b.0.0) {
            let ((obstacle, at), _) = group[0];
            let [lint, what, fix] = obstacle.words();
            let names = group
                .iter()
                .filter_map(|(_, kind)| self.world.rules.tuning.enemies.get_index(*kind))
                .map(|it| it.0.as_str());

            let lint = if path.starts_with("routes") { "broken_route" } else { lint };
            self.report(
                (severity, lint),
                path,
                at,
                format!("a {} {what} {way}", Vec::from_iter(names).join(" or ")),
                fix,
            );
        }
    }

    fn reach(&mut self) {
        let start = self.world.level.starts[0].at;
        let in_play = self.world.kinds_in_play();
        for (path, name, at, kind) in self.origins().into_iter().filter(|it| !self.world.is_buried(it.2)) {
            let mut kinds = kind.map_or(in_play.clone(), |kind| vec![kind]);
            kinds.retain(|kind| !self.world.can_walk_into_range(*kind, at, start));
            self.report_obstacles(
                (Severity::Warning, &path),
                &kinds,
                (at, start),
                &format!("from {name} to the start"),
            );
        }
    }

    fn routes(&mut self) {
        let world = self.world;
        let tuning = &self.world.rules.tuning;
        for (name, route) in &world.level.routes {
            let named =
                Vec::from_iter(route.kinds.iter().filter_map(|kind| tuning.enemies.get_index_of(kind)));
            let kinds = if named.is_empty() { world.kinds_in_play() } else { named };
            let stops = Vec::from_iter(&route.points);
            for (index, (stop, from)) in stops.iter().enumerate() {
                let (next, to) = stops[(index + 1) % stops.len()];
                let path = format!("routes.{name}.points.{stop}");
                if world.is_buried(from.at) || !world.geometry.bounds.contains(from.at) {
                    let cause =
                        format!("point `{stop}` of route `{name}` is inside geometry or outside the bounds");
                    self.report(
                        (Severity::Error, "broken_route"),
                        &path,
                        from.at,
                        cause,
                        "move it into the open",
                    );
                } else if !world.is_buried(to.at) && world.geometry.bounds.contains(to.at) {
                    let way = format!("from `{stop}` to `{next}` on route `{name}`");
                    self.report_obstacles((Severity::Error, &path), &kinds, (from.at, to.at), &way);
                }
            }
        }
    }

    /// An action or a landmark of a mode that is off. The file still loads, since a preset may serve several levels.
    fn idle_words(&mut self) {
        let world = self.world;
        let vocabulary = world.rules.tuning.vocabulary;
        let is_off = |name: &&str| world.state.modes.in_play().all(|mode| mode.name() != *name);
        for kind in world.kinds_in_play() {
            let breed = &world.rules.breeds[kind];
            let mut words = BTreeSet::new();
            for leaf in &breed.actions {
                let action = &vocabulary.actions[leaf.action];
                words.extend(action.mode.filter(is_off).map(|mode| (action.word, mode)));
                for landmark in
                    leaf.query.into_iter().flat_map(|query| breed.queries[query].named_landmarks())
                {
                    let Some(landmark) = vocabulary.landmarks.get(landmark) else { continue };
                    words.extend(landmark.mode.filter(is_off).map(|mode| (landmark.name, mode)));
                }
            }
            let name = &world.rules.tuning.enemies.keys()[kind];
            for (word, mode) in words {
                let cause = format!("the {name}'s tree uses `{word}`, which does nothing without a `{mode}`");
                let fix = format!("set up `{mode}` in the level, or give the kind another tree");
                let at = world.level.starts[0].at;
                self.report((Severity::Warning, "no_mode"), &format!("enemies.{name}.tree"), at, cause, &fix);
            }
        }
    }

    fn roads(&mut self) {
        let world = self.world;
        let level = &self.world.level;
        let name = |road: usize| level.roads.get_index(road).map_or("", |it| it.0);
        for (road, end) in &level.network.loose_ends {
            let path = format!("roads.{}", name(*road));
            let cause = format!("road `{}` has a loose end", name(*road));
            self.report(
                (Severity::Warning, "loose_end"),
                &path,
                end.at,
                cause,
                "join a piece to it, such as a `dead_end`",
            );
        }
        for lane in &level.network.lanes {
            if let Some(at) = lane.nodes.iter().find(|at| world.geometry.is_inside_solid(**at + Vec3::Y)) {
                self.report(
                    (Severity::Error, "inside"),
                    "roads",
                    *at,
                    "a lane runs into geometry".into(),
                    "move the road or the block",
                );
            }
        }
    }

    fn node_map(&mut self) {
        let level = &self.world.level;
        for (name, node) in &level.map.nodes {
            if !level.map.links.values().any(|link| link.from == *name || link.to == *name) {
                let path = format!("map.nodes.{name}");
                let cause = format!("no link leads to node `{name}`");
                self.report(
                    (Severity::Warning, "broken_route"),
                    &path,
                    level.grounded(node.at),
                    cause,
                    "add one to `map.links`",
                );
            }
        }
        let roads = level.map.links.iter().zip(level.landscape.iter().flat_map(|it| &it.roads));
        for ((name, link), road) in roads.filter(|((_, link), road)| road.is_too_steep && link.width > 0.0) {
            let cause = format!("road `{name}` cannot climb between its ends at {}°", link.grade);
            let path = format!("map.links.{name}");
            let middle = road.points[road.points.len() / 2];
            self.report(
                (Severity::Error, "broken_route"),
                &path,
                middle,
                cause,
                "lengthen it with `via`, or raise `grade`",
            );
        }
    }
}
