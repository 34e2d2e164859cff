//! Agents: each perceives, lets its tree form an intent, and then moves and attacks on it.

pub mod actions;
mod actor;
mod attention;
mod blackboard;
mod calls;
mod changes;
mod charge;
mod cockpit;
pub mod facts;
mod footwork;
mod gait;
mod intent;
mod known;
mod latch;
mod melee;
mod movement;
mod orders;
mod parts;
mod reader;
mod repertoire;
mod retuning;
mod senses;
mod squads;
mod surroundings;
mod thinking;
mod turn;
mod warnings;
mod weapon;

pub use actions::{Action, Behaviour, Names, Step};
pub use actor::{ARRIVED_WITHIN, Agent};
pub use attention::reports;
pub use blackboard::{Mark, Who};
pub use charge::ram;
pub use cockpit::Cockpit;
pub use intent::{Intent, Wish};
pub use known::{Known, Progress};
pub use latch::{Grip, cling};
pub use melee::swing;
pub use movement::{Flow, travel};
pub use orders::Deed;
pub use reader::{Believed, Reader};
pub use repertoire::Repertoire;
pub use retuning::{reconsider_all, retune};
pub use senses::{Fallen, Perceived, Report, perceive};
pub use squads::{Squad, Squads};
pub use thinking::{Committed, Outbox, commit, decide, last_act, think_alone};
pub use warnings::watch;
pub use weapon::{Outlets, fire};

use crate::blow::Blow;
use crate::body::Body;
use crate::frame::Bearing;
use crate::math::Heading;
use crate::rules::{Env, Rules};
use crate::{Id, ticks};
use blackboard::{Blackboard, Layout};
use glam::Vec3;
use parts::Handicap;
use rand_pcg::Pcg32;

use rookery_ai::aim::{Telegraph, Trigger};
use rookery_ai::eqs::{Decision, Pose};
use rookery_ai::paths::{PathQueue, Route};
use rookery_ai::perception::{Awareness, Belief, Sense, Senses};
use rookery_ai::steering::{Courtesy, Engine};
use rookery_ai::tree::NodeState;
use rookery_ai::{Scene, Share, prefetch, prefetch_first};
use rookery_content::declare::Colour;
use rookery_space::LinkKind;
use smallvec::SmallVec;
use std::mem::offset_of;
use std::sync::Arc;
use turn::Turn;
use weapon::Gun;

/// The name by which the manual has users filter the agents' lines of the log.
pub const LOG: &str = "rookery_sim::enemy";

const PREFETCHED_NODES: usize = 16;

/// Its fields are laid out as they are written, with those that every tick reads first and together.
#[derive(Clone)]
#[repr(C)]
pub struct Mind {
    /// An index into the breeds, which for an agent is that of its kind in the tuning.
    pub kind: usize,
    /// Its kind's row of the metrics.
    pub tally: usize,
    pub awareness: Awareness,
    /// On the last tick, allies took every point that its query had left.
    is_outbid: bool,
    /// On the last tick.
    was_in_cover: bool,
    /// Its home is a post with a facing.
    pub has_a_post: bool,
    pub handicap: Handicap,
    pub changes: Option<Box<changes::Changes>>,
    /// An alert that it has begun.
    pub call: Option<Box<calls::Call>>,
    pub senses: Senses,
    /// How it chose its focus from several.
    pub choice: Option<attention::Choice>,
    /// The place in cover that it holds, if its target can see it there.
    flanked_at: Option<Vec3>,
    /// The belief that it acts on.
    pub focus: Option<Belief>,
    pub intent: Intent,
    pub nodes: Vec<NodeState>,
    pub board: Blackboard,
    /// The living agents that it has summoned.
    pub brood: Vec<Id>,
    stunned_until: u64,
    pub grip: Grip,
    pub rush: Option<charge::Rush>,
    pub route: Route,
    /// A mode has turned its wishes into an input, and that moves it in place of its route.
    pub stick: Option<Stick>,
    pub engine: Engine,
    pub wind_up: Trigger,
    pub swing: Trigger,
    /// By the indices of [`rookery_content::tuning::Kind::guns`].
    pub guns: SmallVec<[Gun; 1]>,
    pub turn: Turn,
    watch: warnings::Watch,
    pub decision: Option<Arc<Decision>>,
    /// The last query that left no point, which its fallback would otherwise hide.
    pub setback: Option<Arc<Decision>>,
    /// The query that its body's claim came from.
    claimed_by: usize,
    random: Pcg32,
    /// When and why it came to its awareness.
    became: (u64, &'static str),
    pub home: Pose,
    /// The last point of its route that it reached or gave up on.
    waypoint: Option<usize>,
    /// Whom each of its contexts holds, in their order.
    chosen: Vec<(usize, Who)>,
    /// Its squad's number.
    pub squad: Option<Id>,
    had_a_token_at: u64,
    /// Of two who had one as lately, the one who has held them for less goes first.
    ticks_with_a_token: u64,
    born_at: u64,
    /// Its latest line, and when that stops showing.
    pub said: Option<(Arc<str>, u64)>,
    /// Only a bot has one.
    pub cockpit: Option<Box<Cockpit>>,
    pub courtesy: Courtesy,
    /// When, and by whom.
    hurt: Option<(u64, Id)>,
}

#[derive(Clone, Copy)]
pub struct Stick {
    /// In shares of its top speed.
    pub run: Vec3,
    /// Where it looks when it stands.
    pub gaze: Vec3,
}

impl Mind {
    pub fn new(env: Env, kind: usize, tally: usize, (home, heading): (Pose, Vec3), random: Pcg32) -> Self {
        let tuning = env.rules.kind(kind);
        Self {
            kind,
            tally,
            random,
            senses: Senses::default(),
            focus: None,
            awareness: Awareness::Patrolling,
            became: (env.tick, "spawned"),
            watch: Default::default(),
            nodes: Vec::new(),
            intent: Intent::default(),
            route: Route::default(),
            decision: None,
            setback: None,
            claimed_by: 0,
            is_outbid: false,
            waypoint: None,
            home,
            has_a_post: false,
            flanked_at: None,
            was_in_cover: false,
            courtesy: Courtesy::default(),
            board: Blackboard::new(Layout(&tuning.blackboard, &tuning.marks)),
            choice: None,
            chosen: Vec::new(),
            squad: None,
            had_a_token_at: 0,
            ticks_with_a_token: 0,
            brood: Vec::new(),
            born_at: env.tick,
            changes: None,
            call: None,
            said: None,
            cockpit: None,
            engine: Engine::new(heading),
            handicap: Handicap::NONE,
            hurt: None,
            stunned_until: 0,
            turn: Turn::default(),
            guns: SmallVec::from_elem(Gun::READY, tuning.weapons.len() + 1),
            swing: Trigger::Ready,
            grip: Grip::Open,
            wind_up: Trigger::Ready,
            rush: None,
            stick: None,
        }
    }

    /// Readies those of a share that will think next: first a mind itself, and on a later call what that points to.
    #[inline]
    fn prefetch_thinkers(share: &Share<Self>) {
        if let Some(later) = share.upcoming(3) {
            prefetch_first(offset_of!(Self, stick), later);
            prefetch(&later.watch.took_up);
        }
        if let Some(next) = share.upcoming(1) {
            next.route.prefetch();
            prefetch(&next.nodes[..next.nodes.len().min(PREFETCHED_NODES)]);
            prefetch(&next.board.values[..]);
            prefetch(&next.senses.beliefs[..next.senses.beliefs.len().min(1)]);
        }
    }

    /// Likewise, for those that will move.
    #[inline]
    fn prefetch_movers(next: Option<&Self>, later: Option<&Self>) {
        later.inspect(|later| prefetch_first(offset_of!(Self, swing), *later));
        next.inspect(|next| next.route.prefetch());
    }

    /// Writes one of its kind's own values. `slot` is its place in the kind's `blackboard`.
    pub fn note(&mut self, slot: usize, value: f32) {
        self.board.values[slot] = value;
    }

    pub fn take_post(&mut self, body: &mut Body, facing: Vec3) {
        body.facing = facing;
        self.home.facing = facing;
        self.engine.course = facing;
        self.has_a_post = true;
    }

    /// What its random stream would give next.
    pub fn next_draw(&self) -> u32 {
        rand::RngCore::next_u32(&mut self.random.clone())
    }
    /// Of the attack that will land first, with its own colour if it has one.
    pub fn telegraph(&self, env: Env) -> Option<(Telegraph, Option<Colour>)> {
        self.is_attacking().then_some(())?;
        let kind = self.tuning(env.rules);
        let of_guns = kind.guns().filter_map(|(index, _, weapon)| {
            Some((
                self.guns[index].trigger.telegraph(env.scene, weapon.aim.as_ref().unwrap_or(&kind.aim))?,
                weapon.colour,
            ))
        });
        let others = [
            kind.melee.as_ref().and_then(|it| self.swing.telegraph(env.scene, &melee::aim_of(&kind, it))),
            self.wind_up.telegraph(env.scene, &kind.aim),
            self.focus.and_then(|belief| self.grip.telegraph(env.scene, &kind.aim, &belief)),
        ];
        let all = of_guns.chain(others.into_iter().flatten().map(|telegraph| (telegraph, None)));
        all.min_by(|(a, _), (b, _)| (a.duration - a.elapsed).total_cmp(&(b.duration - b.elapsed)))
    }

    /// Those of its guns, its melee and its charge.
    pub fn triggers(&self) -> impl Iterator<Item = Trigger> {
        self.guns.iter().map(|gun| gun.trigger).chain([self.swing, self.wind_up])
    }

    /// From the start of a warning to the end of the attack. A latch that has caught hold is done.
    pub fn is_attacking(&self) -> bool {
        self.triggers().any(|trigger| trigger.is_attacking()) || self.grip.is_closing()
    }

    pub fn is_reloading(&self) -> bool {
        self.guns.iter().any(|gun| gun.magazine.is_reloading())
    }

    /// Who last hit it.
    pub fn assailant(&self) -> Option<Id> {
        self.hurt.map(|(_, by)| by)
    }

    pub fn saying(&self, tick: u64) -> Option<&Arc<str>> {
        self.said.as_ref().filter(|(_, until)| tick < *until).map(|(line, _)| line)
    }

    fn stop_attacking(&mut self) {
        self.guns.iter_mut().for_each(|gun| gun.trigger = Trigger::Ready);
        self.swing = Trigger::Ready;
        self.wind_up = Trigger::Ready;
        self.rush = None;
        self.grip = Grip::Open;
    }

    /// The word that its tree shows, or else how aware it is.
    pub fn state<'a>(&self, env: Env<'a>) -> &'a str {
        env.rules.breeds[self.kind].tree.shown(env.tick, &self.nodes).unwrap_or(self.awareness.word())
    }

    pub fn bearing(&self, rules: &Rules, body: &Body) -> Bearing {
        let link = self.route.crossing.as_ref().map(|crossing| crossing.link.kind);
        let is_armed = rules.kind(self.kind).guns().next().is_some();
        let aims = self.awareness == Awareness::Attacking && !self.intent.crouch || self.is_attacking();
        Bearing {
            airborne: f32::from(link.is_some_and(|kind| kind != LinkKind::Ladder)),
            climbing: f32::from(link == Some(LinkKind::Ladder)),
            gun: f32::from(is_armed) + f32::from(is_armed && aims && link.is_none()),
            pitch: Heading::of(body.facing).pitch,
            reloading: f32::from(self.is_reloading()),
            ..Bearing::default()
        }
    }

    pub fn is_flanked(&self) -> bool {
        self.flanked_at.is_some()
    }

    pub fn is_stunned(&self, scene: Scene) -> bool {
        scene.tick < self.stunned_until
    }

    /// Whether its tree is in charge.
    pub fn is_free(&self, scene: Scene) -> bool {
        !self.is_stunned(scene) && self.grip.holding().is_none() && self.rush.is_none()
    }

    fn stun(&mut self, scene: Scene, seconds: f32) {
        self.stunned_until = self.stunned_until.max(scene.tick + ticks(seconds));
    }

    pub fn feel(&mut self, scene: Scene, blow: &Blow) {
        self.hurt = Some((scene.tick, blow.attacker));
        self.senses.alert(scene, blow.attacker, blow.origin, Sense::Damage, 1.0);
    }

    pub fn take_hit(&mut self, env: Env, body: &Body, blow: &Blow) {
        self.feel(env.scene, blow);
        latch::knock_off(self, env, body, "shot");
    }

    pub fn lose_part(&mut self, env: Env, body: &Body, index: usize) {
        let kind = self.tuning(env.rules);
        self.handicap = Handicap::of(&kind, body);
        self.stun(env.scene, kind.parts[index].fitting().broken.stun);
    }

    /// Drops its plans and attacks, because a designer has moved or frozen it.
    pub fn start_afresh(&mut self, body: &mut Body, paths: &mut PathQueue) {
        self.route.clear(body, paths);
        self.route.crossing = None;
        self.nodes.clear();
        self.engine = Engine::new(body.heading());
        self.stop_attacking();
        body.claim = None;
    }
}
