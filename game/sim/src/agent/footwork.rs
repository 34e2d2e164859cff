//! Walkers among walkers: they slide round each other, ask for room, give way, and take links one at a time.

use super::{Mind, gait};
use crate::body::Body;
use crate::metrics::Metrics;
use crate::{DT, Id};
use glam::Vec3;
use rookery_ai::paths::{Crossing, PathQueue};
use rookery_ai::steering::{Request, Throng, Walker};
use rookery_ai::{Arena, Capsule, Scene};
use rookery_content::tuning::Gait;
use rookery_space::{Link, LinkKind, Piece};

/// One that makes less than this share of its step is held up.
const HEADWAY: f32 = 0.6;
/// The most speed with which it steps out of another's way.
const GIVING_WAY: f32 = 3.0;
/// It asks nobody to move who stands this close to its goal.
const SHARED_GOAL: f32 = 1.5;
/// In radii: how close to the start of a link it sets out.
const LINK_REACH: f32 = 1.5;
/// How often it makes sure that it can still walk straight to its next waypoint.
const CHECK_TICKS: u64 = 20;

/// One tick's walkers, and what they ask of each other.
#[derive(Default)]
pub struct Footwork {
    throng: Throng,
    /// In the order of the throng's.
    ids: Vec<Id>,
    /// Each with whom it is for, and the way to them.
    requests: Vec<(Id, Request, Vec3)>,
    /// The links that are being taken.
    taken: Vec<Link>,
    floors_move: bool,
}

fn walker_at(scene: Scene, body: &Body, station: Vec3, owner: usize) -> Walker {
    let traveller = body.traveller();
    let ground = scene.space.ground;
    Walker {
        feet: station - Vec3::Y * traveller.ride(ground),
        radius: body.radius,
        height: traveller.headroom(ground),
        owner,
    }
}

impl Footwork {
    /// Those whom a mode moves by a stick have its rules of contact.
    pub fn of(scene: Scene, minds: &Arena<Mind>, bodies: &Arena<Body>) -> Self {
        let walkers = bodies
            .values()
            .iter()
            .filter(|body| body.gait == Gait::Walk && !body.is_loose && !body.is_inert());
        let walkers = Vec::from_iter(walkers.filter(|body| match minds.get(body.id) {
            Some(mind) => mind.stick.is_none(),
            None => body.height.is_some(),
        }));
        if walkers.is_empty() {
            return Self::default();
        }
        let placed =
            walkers.iter().enumerate().map(|(index, body)| walker_at(scene, body, body.station(), index));
        let ids = walkers.iter().map(|body| body.id).collect();
        let floors_move = scene.geometry.pieces.iter().any(Piece::can_move);
        let mut footwork =
            Self { throng: Throng::new(placed.collect()), ids, floors_move, ..Self::default() };
        for (index, body) in walkers.into_iter().enumerate() {
            if let Some(crossing) = minds.get(body.id).and_then(|mind| mind.route.crossing.as_ref()) {
                footwork.reserve(scene, body, index, crossing.link);
            }
        }
        footwork
    }

    fn reserve(&mut self, scene: Scene, body: &Body, index: usize, link: Link) {
        self.throng.reserve(walker_at(scene, body, link.to, index));
        self.taken.push(link);
    }

    /// One tick. `steer` gives the velocity that it wants, and the way to its next waypoint.
    pub fn step(
        &mut self,
        scene: Scene,
        (mind, body): (&mut Mind, &mut Body),
        (paths, metrics): (&mut PathQueue, &mut Metrics),
        top_speed: f32,
        steer: impl FnOnce(&mut Mind, &Body, &mut PathQueue, &mut Metrics) -> (Vec3, Vec3),
    ) {
        let Ok(index) = self.ids.binary_search(&body.id) else { return };
        let vaults =
            mind.route.crossing.as_ref().is_some_and(|crossing| crossing.link.kind == LinkKind::Vault);
        gait::take_stance(body, mind.intent.crouch && mind.route.crossing.is_none() || vaults);
        if let Some(crossing) = mind.route.crossing.take() {
            return self.cross(scene, mind, body, index, *crossing);
        }
        let is_due = mind.engine.speed > 0.0 && scene.is_turn_of(body.id, CHECK_TICKS);
        if mind.courtesy.has_just_given_way(scene.tick) || is_due && mind.route.waypoints.len() > 1 {
            mind.route.check_the_first(1, scene, body, paths);
        }
        let aside = mind.courtesy.giving_way(scene.tick).filter(|_| mind.is_free(scene));
        if aside.is_some() || mind.courtesy.is_queueing() {
            mind.route.excuse(scene.tick);
        }
        let (velocity, wish) = match aside {
            Some((_, way)) => {
                mind.engine.speed = 0.0;
                (way * top_speed.min(GIVING_WAY), way)
            }
            None => steer(mind, body, paths, metrics),
        };
        mind.courtesy.wish = wish;
        let link = mind
            .route
            .link_at_hand(body, body.radius * LINK_REACH)
            .filter(|_| aside.is_none() && wish != Vec3::ZERO);
        match link {
            Some(link) => self.set_out(scene, (mind, body), index, link, metrics),
            None => self.walk(scene, mind, body, index, velocity),
        }
    }

    fn walk(&mut self, scene: Scene, mind: &mut Mind, body: &mut Body, index: usize, velocity: Vec3) {
        if gait::is_at_rest(scene, body, velocity) {
            return mind.courtesy.note_headway(scene.tick, false);
        }
        let before = body.station();
        let feet = self.throng.walker(index).feet;
        let (step, mut blocker) = self.throng.deflect(index, velocity * DT);
        let mut station = gait::stride(scene, body, step / DT, self.floors_move);
        if let Some(other) = self.throng.blocker(index, feet + station - before) {
            blocker = blocker.or(Some(other));
            station = before;
        }
        self.throng.place(index, feet + station - before);
        gait::stand_at(scene, body, station);
        let wish = mind.courtesy.wish;
        let is_slowed =
            wish != Vec3::ZERO && (station - before).dot(wish) <= velocity.length() * DT * HEADWAY;
        let blocker = blocker.filter(|_| is_slowed);
        let is_at_the_goal = |other: &Walker| {
            let room = SHARED_GOAL + other.radius + body.radius;
            let is_on_its_own_errand = mind.courtesy.giving_way(scene.tick).is_none();
            is_on_its_own_errand && mind.route.length_from(before) < room + other.radius + body.radius
        };
        if let Some(other) = blocker.filter(|other| !is_at_the_goal(other) || body.claim.is_some()) {
            self.ask(scene, mind, body.id, feet, other);
        }
        mind.courtesy.note_headway(scene.tick, blocker.is_some());
    }

    /// For room at a place.
    fn ask(&mut self, scene: Scene, mind: &Mind, id: Id, feet: Vec3, other: Walker) {
        let towards = (other.feet - feet).with_y(0.0).normalize_or(mind.courtesy.wish);
        self.requests.push((self.ids[other.owner], mind.courtesy.ask(id, scene.tick, towards), towards));
    }

    /// It waits while the link is in use, or someone stands where it ends.
    fn set_out(
        &mut self,
        scene: Scene,
        (mind, body): (&mut Mind, &mut Body),
        index: usize,
        link: Link,
        metrics: &mut Metrics,
    ) {
        let is_near = |a: Vec3, b: Vec3| a.distance(b) < body.radius * 3.0;
        let is_in_use = self
            .taken
            .iter()
            .any(|other| other.points().iter().any(|a| link.points().iter().any(|b| is_near(*a, *b))));
        let landing = walker_at(scene, body, link.to, index).feet;
        let blocker = self.throng.blocker(index, landing);
        mind.courtesy.note_headway(scene.tick, is_in_use || blocker.is_some());
        mind.courtesy.wish = (link.to - link.from).with_y(0.0).normalize_or(mind.courtesy.wish);
        if let Some(other) = blocker.filter(|_| !is_in_use) {
            self.ask(scene, mind, body.id, landing, other);
        }
        if !is_in_use && blocker.is_none() {
            mind.route.begin_crossing(scene.tick);
            self.reserve(scene, body, index, link);
            metrics.links_used += 1;
        }
        gait::stand_at(scene, body, body.station());
    }

    fn cross(&mut self, scene: Scene, mind: &mut Mind, body: &mut Body, index: usize, crossing: Crossing) {
        let before = body.station();
        let feet = self.throng.walker(index).feet;
        let (mut station, mut rest) = crossing.advanced(before);
        if let Some(other) = self.throng.blocker(index, feet + station - before) {
            // It cannot turn back, so it goes before anyone.
            self.ask(scene, mind, Id(0), feet, other);
            station = before;
            rest = Some(crossing).filter(|_| !scene.has_passed(crossing.began, crossing.link.length() + 4.0));
        }
        let lift = body.hull() - before;
        let crouched_hull = Vec3::Y
            * (Capsule::crouched(body.traveller()).height()
                - body.radius
                - body.traveller().ride(scene.space.ground));
        let lift = if body.height.is_some() { lift.min(crouched_hull) } else { Vec3::ZERO };
        // A block may have come across it since the link was found.
        if !scene.geometry.is_line_clear(before + lift, station + lift) {
            station = before;
            rest = None;
        }
        mind.route.crossing = rest.map(Box::new);
        mind.route.excuse(scene.tick);
        mind.engine.course =
            (crossing.link.to - crossing.link.from).with_y(0.0).normalize_or(mind.engine.course);
        self.throng.place(index, feet + station - before);
        gait::stand_at(scene, body, station);
    }

    /// Once all have moved.
    pub fn pass_on_requests(self, scene: Scene, minds: &mut Arena<Mind>) {
        for (id, request, towards) in self.requests {
            if let Some(mind) = minds.get_mut(id) {
                mind.courtesy.hear(id, scene.tick, request, towards);
            }
        }
    }
}
