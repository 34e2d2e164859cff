//! The steps of a query, on any number of points. Deciding and explaining both use them.

use super::situation::Places;
use super::tuning::{Context, Judge, Obstacle, Over, Purpose, Scale, Scoring, Test};
use super::{Candidate, Cost, Decision, Inputs, Plan, Pose, Situation, Step, place_of, rank};
use crate::math::{chance_at, distance_to_line, distance_to_segment};
use crate::{Capsule, cover};
use glam::{Vec3, vec3};
use rookery_space::{Flood, Geometry, Path, Sightlines, Slabs, Space};
use std::cell::OnceCell;
use std::cmp::Reverse;

/// A grid point that lies on a bound is inside it, whatever the rounding.
const ON_THE_BOUND: f32 = 1e-3;
/// The measure of a test whose context has no place. It passes, and scores nothing.
const NO_MEASURE: f32 = f32::NAN;
/// A lane starts this far out, so that one who stands behind its start does not shut them all.
const LANE_START: f32 = 1.5;
/// With more claims than this, they are sorted into slabs.
const CROWDED: usize = 24;

/// In triangles. With fewer, each is so large that the shadows of a few hide all that is hidden.
const DETAILED: usize = 4000;

/// A walker's point that is in a wall moves this far to be on the navmesh.
const SNAP: f32 = 1.2;
/// Between the places on a path that are tested for exposure.
const EXPOSURE_STRIDE: f32 = 1.5;

/// Lines of sight from each place that has been traced to.
#[derive(Default)]
struct Views(Vec<(Vec3, Sightlines)>);

impl Views {
    fn is_clear(&mut self, geometry: &Geometry, eye: Vec3, point: Vec3) -> bool {
        let known = self.0.iter().position(|(other, _)| *other == eye).unwrap_or_else(|| {
            self.0.push((eye, Sightlines::new(eye)));
            self.0.len() - 1
        });
        self.0[known].1.is_clear(geometry, point)
    }
}

/// The length of a path that `is_seen`.
fn exposure(path: &Path, mut is_seen: impl FnMut(Vec3) -> bool) -> f32 {
    let mut exposed = 0.0;
    for leg in path.points.windows(2) {
        let length = leg[0].distance(leg[1]);
        let strides = (length / EXPOSURE_STRIDE).ceil();
        let places = (0..strides as u32).map(|stride| leg[0].lerp(leg[1], (stride as f32 + 0.5) / strides));
        exposed += places.filter(|place| is_seen(*place)).count() as f32 * length / strides.max(1.0);
    }
    exposed
}

pub(super) struct Run<'a> {
    pub plan: &'a Plan,
    pub situation: &'a Situation,
    pub space: &'a Space,
    geometry: &'a Geometry,
    /// For each test, the places of its first context.
    contexts: smallvec::SmallVec<[Places; 8]>,
    /// The last step's, one for each point.
    pub measures: Vec<f32>,
    flood: Flood<'a>,
    /// From where the target was sensed.
    trail: Option<Flood<'a>>,
    views: Views,
    /// The open air that it is shut into.
    region: OnceCell<Option<u32>>,
    rays: u32,
}

impl<'a> Run<'a> {
    /// `None` if the query refers to a target and there is none.
    pub fn new(Decision { plan, situation, geometry, .. }: &'a Decision, space: &'a Space) -> Option<Self> {
        let places = |(_, context)| situation.places(plan, context, geometry.bounds);
        (situation.target.is_some() || !plan.uses(&Context::Target)).then(|| Self {
            plan,
            situation,
            space,
            geometry,
            contexts: plan
                .query
                .tests
                .values()
                .map(|test| test.contexts().next().map(places).unwrap_or_default())
                .collect(),
            measures: Vec::new(),
            flood: Flood::new(space, situation.myself.position, situation.traveller, plan.search_limit),
            trail: None,
            views: Views::default(),
            region: OnceCell::new(),
            rays: 0,
        })
    }

    pub fn is_crowded(&self) -> bool {
        self.situation.claims.len() + self.situation.taken.len() > CROWDED
    }

    pub fn cost(&self) -> Cost {
        Cost { rays: self.rays, cells: self.flood.cost + self.trail.as_ref().map_or(0, |trail| trail.cost) }
    }

    pub fn places(&self, context: &Context) -> Places {
        self.situation.places(self.plan, context, self.geometry.bounds)
    }

    pub fn inputs<'b>(&self, places: &'b [Pose]) -> Inputs<'b>
    where
        'a: 'b,
    {
        Inputs { situation: self.situation, geometry: self.geometry, space: self.space, places }
    }

    /// Moves, drops and scores points as the step says.
    pub fn apply(&mut self, step: Step, candidates: &mut Vec<Candidate>) {
        let situation = self.situation;
        let geometry = self.geometry;
        match step {
            Step::Footing | Step::Bounds | Step::Claims | Step::Room if situation.picks_an_agent => {}
            Step::Footing if situation.traveller.on_foot => {
                let ways = self.space.walkways(situation.traveller);
                let start = ways.footing(situation.myself.position);
                let footing = |at| {
                    let found = ways.below(at).or_else(|| ways.footing_within(at, SNAP));
                    found.filter(|footing| start.is_some_and(|start| ways.leads_to(start, *footing)))
                };
                // A held point stays exactly as it was chosen.
                let place = |at: Vec3| {
                    footing(at).map(|footing| if Some(at) == situation.held { at } else { footing.point })
                };
                candidates
                    .retain_mut(|it| it.is_grounded || place(it.at).map(|point| it.at = point).is_some());
                // Points above one another have landed on one spot.
                candidates.sort_by_key(|it| {
                    (it.at.to_array().map(f32::to_bits), Reverse(rank(it.total, it.index)))
                });
                candidates.dedup_by_key(|it| it.at);
                candidates.sort_by_key(|it| it.index);
            }
            Step::Footing => {}

            Step::Bounds => keep(candidates, |_, it| geometry.bounds.contains(it.at)),
            Step::Claims => {
                self.drop_covered(&situation.claims, candidates);
                self.drop_covered(&situation.taken, candidates);
            }
            Step::Room => {
                self.rays += candidates.len() as u32;
                if let Some(is_within) = self.confines() {
                    keep(candidates, |_, it| is_within(it.at));
                }
                let traveller = situation.traveller;
                let ground = self.space.ground;
                let hull =
                    if traveller.on_foot { traveller.hull(ground) - traveller.ride(ground) } else { 0.0 };
                keep(candidates, |_, it| {
                    !geometry.is_barred(it.at, traveller)
                        && geometry.has_room(it.at + Vec3::Y * hull, situation.room)
                });
            }
            Step::Test(index) => self.test(index, candidates),
        }
    }

    /// Tells which points are not shut off from it. An imported wall is hollow, and where blocks move, what is sealed now may open.
    fn confines(&self) -> Option<impl Fn(Vec3) -> bool + use<'a>> {
        let Self { space, situation, .. } = *self;
        let is_lasting = self.geometry.has_surfaces()
            && space.geometry.pieces.is_empty()
            && !situation.traveller.on_foot
            && !situation.picks_an_agent;
        let region = || is_lasting.then(|| space.region_of(situation.myself.position)).flatten();
        let own = (*self.region.get_or_init(region))?;
        Some(move |point| space.region_of(point).is_none_or(|region| region == own))
    }

    /// The eye that every point must be in sight of, where the level is detailed enough for packets of rays to pay.
    pub fn only_eye(&self) -> Option<Vec3> {
        let tests = &self.plan.query.tests;
        let costly = self.plan.costly.iter().filter_map(|step| match step {
            Step::Test(index) => Some((*index, &tests[*index])),
            _ => None,
        });
        let mut unmoved = costly.take_while(|(_, test)| !matches!(test, Test::Project(_)));
        let is_a_filter = |test: &Test| matches!(test.judging(), Some((purpose, _, Judge::Wants(true))) if purpose != Purpose::Score);
        let (index, test) = unmoved.find(|(_, test)| matches!(test, Test::Trace(_)) && is_a_filter(test))?;
        let ([place], Some((_, context))) = (&self.contexts[index][..], test.contexts().next()) else {
            return None;
        };
        (self.geometry.fixed_triangles().len() > DETAILED)
            .then(|| place.position + self.situation.eye_of(context))
    }

    /// Drops most of the hopes whose points are shut off or out of that eye's sight, and no others.
    pub fn drop_hidden(&mut self, eye: Vec3, candidates: &[Candidate], hopes: &mut Vec<u64>) {
        if let Some(is_within) = self.confines() {
            hopes.retain(|hope| is_within(candidates[place_of(*hope) as usize].at));
        }
        let lift = Capsule::standing(self.situation.traveller).eye();
        let points = Vec::from_iter(hopes.iter().map(|hope| candidates[place_of(*hope) as usize].at + lift));
        let mut is_hidden = self.geometry.surely_hidden(eye, &points).into_iter();
        hopes.retain(|_| is_hidden.next() == Some(false));
        self.rays += (points.len() - hopes.len()) as u32;
    }

    pub fn drop_covered(&self, claims: &[Vec3], candidates: &mut Vec<Candidate>) {
        let radius = self.plan.query.claim_radius;
        let covers = |claim: Vec3, at: Vec3| claim.distance_squared(at) <= radius * radius;
        if claims.len() > CROWDED && candidates.len() > 1 {
            let mut slabs = Slabs::default();
            slabs.fill(claims.iter().copied(), radius + ON_THE_BOUND);
            keep(candidates, |_, it| !slabs.any(it.at, 0, |index| covers(claims[index], it.at)));
        } else if !claims.is_empty() {
            keep(candidates, |_, it| !claims.iter().any(|claim| covers(*claim, it.at)));
        }
    }

    fn test(&mut self, index: usize, candidates: &mut Vec<Candidate>) {
        let test = &self.plan.query.tests[index];
        let weight = self.plan.weights[index];
        if let Test::Project(project) = test {
            self.rays += candidates.len() as u32;
            let ground = |at| self.geometry.ray(at, Vec3::NEG_Y, project.reach);
            candidates.retain_mut(|it| ground(it.at).map(|drop| it.at.y += project.height - drop).is_some());
        }
        let Some((purpose, _, judge)) = test.judging() else { return };
        self.measure(index, candidates);
        if purpose != Purpose::Filter {
            let totals = candidates.iter_mut().map(|it| &mut it.total);
            score_each(judge, &self.measures, totals, |total, score| *total += weight * score);
        }
        if purpose != Purpose::Score {
            let (least, most) = match judge {
                Judge::Scale(scale) => (scale.min - ON_THE_BOUND, scale.max + ON_THE_BOUND),
                Judge::Wants(wanted) => (f32::from(wanted), f32::from(wanted)),
                Judge::Chance => (0.0, 1.0),
            };
            keep(candidates, |place, _| !((self.measures[place] < least) | (self.measures[place] > most)));
        }
    }

    /// One test's raw value for each point. The choice of test stays outside the loop.
    pub fn measure(&mut self, index: usize, candidates: &[Candidate]) {
        let plan = self.plan;
        let situation = self.situation;
        let geometry = self.geometry;
        let test = &self.plan.query.tests[index];
        let towards = test.contexts().nth(1).map(|(_, second)| self.places(second));
        let places = &self.contexts[index];
        let eye = test.contexts().next().map_or(Vec3::ZERO, |(_, context)| situation.eye_of(context));
        let traveller = situation.traveller;
        let standing = Capsule::standing(traveller);
        let out = &mut self.measures;
        let points = candidates.iter().map(|it| it.at);
        out.clear();
        match test {
            Test::Distance(it) => {
                let counted = vec3(1.0, f32::from(!it.flat), 1.0);
                over(it.over, places, points, out, |from, at| ((at - from.position) * counted).length());
            }
            Test::Height(it) => over(it.over, places, points, out, |from, at| at.y - from.position.y),
            Test::Dot(it) => {
                let aimed = |from: &Pose| {
                    let Some(towards) = &towards else { return Some(*from) };
                    Some(Pose {
                        facing: (towards.first()?.position - from.position).normalize_or_zero(),
                        ..*from
                    })
                };
                over(
                    it.over,
                    &Places::from_iter(places.iter().filter_map(aimed)),
                    points,
                    out,
                    |from, at| (at - from.position).dot(from.facing) / at.distance(from.position).max(1e-6),
                );
            }
            Test::Lane(it) => {
                let distance = if it.flat { distance_to_line } else { distance_to_segment };
                let from = towards.as_ref().and_then(|it| it.first()).map(|it| it.position);
                let gap = |other: &Pose, at| {
                    from.map_or(NO_MEASURE, |from| {
                        distance(other.position, from.move_towards(at, LANE_START), at)
                    })
                };
                over(Over::Least, places, points, out, gap);
            }
            Test::Spacing(it) => {
                let gaps = |at: Vec3| situation.claims.iter().map(move |claim| claim.distance(at));
                out.extend(points.map(|at| gaps(at).fold(it.farthest(), f32::min)));
            }
            Test::PathLength(_) => out
                .extend(points.map(|at| self.flood.path_to(at).map_or(f32::INFINITY, |path| path.length()))),
            Test::Reachable(_) => out.extend(points.map(|at| f32::from(self.flood.path_to(at).is_some()))),
            Test::Trace(it) => over(it.over, places, points, out, |to, at| {
                self.rays += 1;
                f32::from(self.views.is_clear(geometry, to.position + eye, at + standing.eye()))
            }),
            Test::Covered(it) => over(it.over, places, points, out, |from, at| {
                f32::from(cover::is_hidden(traveller, at, from.position + eye, |part| {
                    self.rays += 1;
                    self.views.is_clear(geometry, from.position + eye, part)
                }))
            }),
            Test::LineOfFire(it) => over(it.over, places, points, out, |to, at| {
                self.rays += 1;
                f32::from(
                    cover::firing_place(geometry, self.space, traveller, at, to.position + eye).is_some(),
                )
            }),
            Test::PathExposure(it) => over(it.over, places, points, out, |from, at| {
                self.flood.path_to(at).map_or(f32::INFINITY, |path| {
                    exposure(&path, |place| {
                        self.rays += 1;
                        self.views.is_clear(geometry, from.position + eye, place + standing.chest())
                    })
                })
            }),
            Test::Overlap(it) if it.with == Obstacle::Walls => {
                self.rays += candidates.len() as u32;
                out.extend(points.map(|at| {
                    f32::from(geometry.nearest(at, it.radius).is_some() || geometry.is_inside_solid(at))
                }));
            }
            Test::Overlap(it) => out.extend(points.map(|at| {
                f32::from(
                    situation
                        .allies
                        .iter()
                        .any(|ally| ally.pose.position.distance(at) <= ally.radius + it.radius),
                )
            })),
            Test::Tags(it) => out.extend(candidates.iter().map(|candidate| {
                let agent = situation.agent(candidate.agent);
                let volumes = plan.volumes.values().filter(|volume| volume.contains(candidate.at));
                let mut tags = agent
                    .into_iter()
                    .flat_map(|agent| &*agent.tags)
                    .chain(volumes.flat_map(|volume| &volume.tags));
                let is_on_the_ground =
                    |tag: &String| situation.ground.iter().any(|ground| ground.has_tag(candidate.at, tag));
                f32::from(tags.any(|tag| it.any.contains(tag)) || it.any.iter().any(is_on_the_ground))
            })),
            Test::InVolume(it) => {
                out.extend(points.map(|at| f32::from(plan.volumes[&it.volume].contains(at))))
            }
            Test::Random(_) => out.extend(points.map(|at| chance_at(at, situation.chance))),
            Test::OfAFact(_) => {
                let tests = plan.query.tests.values().take(index);
                let place = tests.filter(|test| matches!(test, Test::OfAFact(_))).count();
                let fact = |it: &Candidate| situation.agent(it.agent)?.facts.get(place).copied();
                out.extend(candidates.iter().map(|it| fact(it).unwrap_or(NO_MEASURE)));
            }
            Test::Lit(_) => {
                self.rays += candidates.len() as u32;
                out.extend(
                    points.map(|at| situation.lighting.as_ref().map_or(1.0, |it| it.at(geometry, at))),
                );
            }
            Test::CouldBe(it) => {
                let reach = it.margin + it.speed * situation.target_age;
                over(Over::Least, places, points, out, |from, at| {
                    let trail = self.trail.get_or_insert_with(|| {
                        Flood::new(self.space, from.position, traveller, plan.search_limit)
                    });
                    f32::from(at.distance(from.position) <= reach && trail.is_within(at, reach))
                });
            }
            Test::Project(_) => {}
            Test::Registered(test) if test.from.is_some() && places.is_empty() => {
                out.resize(candidates.len(), NO_MEASURE);
            }
            Test::Registered(_) => {
                let measure = plan.measures[index].as_ref().expect("a plan compiles its registered tests");
                measure.0(candidates, &Inputs { situation, geometry, space: self.space, places }, out);
            }
        }
    }
}

/// As `retain`, with no branch on the answer, which is hard to predict.
fn keep(candidates: &mut Vec<Candidate>, mut passes: impl FnMut(usize, &Candidate) -> bool) {
    let all = candidates.as_mut_slice();
    let mut kept = 0;
    for place in 0..all.len() {
        let is_kept = passes(place, &all[place]);
        all[kept] = all[place];
        kept += usize::from(is_kept);
    }
    candidates.truncate(kept);
}

/// Measures each point against every place of a context, and makes one value of them.
fn over(
    over: Over,
    places: &[Pose],
    points: impl Iterator<Item = Vec3>,
    out: &mut Vec<f32>,
    mut measure: impl FnMut(&Pose, Vec3) -> f32,
) {
    match places {
        [] => out.extend(points.map(|_| NO_MEASURE)),
        [only] => out.extend(points.map(|at| measure(only, at))),
        _ => out.extend(points.map(|at| {
            let all = places.iter().map(|place| measure(place, at));
            match over {
                Over::Least => all.fold(f32::INFINITY, f32::min),
                Over::Most => all.fold(f32::NEG_INFINITY, f32::max),
                Over::Mean => all.sum::<f32>() / places.len() as f32,
            }
        })),
    }
}

/// Gives each item its measure as a score from 0 to 1, against the test's own bounds and never
/// against other points.
pub fn score_each<T>(
    judge: Judge,
    measures: &[f32],
    items: impl Iterator<Item = T>,
    mut take: impl FnMut(T, f32),
) {
    let pairs = items.zip(measures.iter().copied()).filter(|(_, measure)| !measure.is_nan());
    let Scale { min, max, clamp_min, clamp_max, prefer, curve, drawn } = match judge {
        Judge::Scale(scale) => scale,
        Judge::Wants(false) => return pairs.for_each(|(item, measure)| take(item, 1.0 - measure)),
        Judge::Wants(true) | Judge::Chance => return pairs.for_each(|(item, measure)| take(item, measure)),
    };
    let low = clamp_min.unwrap_or(min);
    let high = clamp_max.unwrap_or(max);
    let width = prefer.map_or(high - low, |best| (best - low).max(high - best)).max(1e-6);
    for (item, measure) in pairs {
        let share = match prefer {
            None => (measure - low) / width,
            Some(best) => 1.0 - (measure.clamp(low, high) - best).abs() / width,
        };
        let share = share.clamp(0.0, 1.0);
        let score = match (drawn, curve) {
            (Some(drawn), _) => drawn.at(share).clamp(0.0, 1.0),
            (None, Scoring::Linear) => share,
            (None, Scoring::Inverse) => 1.0 - share,
            (None, Scoring::Square) => share * share,
            (None, Scoring::Root) => share.sqrt(),
        };
        take(item, score);
    }
}
