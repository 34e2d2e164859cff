//! A seat's view frame as it is sent: only what differs from one that the peer is known to have.

use crate::hundredths::{hundredths, whole};
use glam::{Vec3, Vec4};
use rookery_link::company::Company;
use rookery_sim::interact::Prop;
use rookery_sim::player::Craft;
use rookery_sim::view::{BlockView, BodyView, Frame, Hud, Warning};
use rookery_sim::{Event, Faction, Firing, Id, Outcome, TICK_RATE, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Position, velocity, facing, support, health and armour.
const POSE_NUMBERS: usize = 14;
/// In hundredths. Velocity is coarser, since it only smooths.
const GRAINS: [i32; POSE_NUMBERS] = [1, 1, 1, 10, 10, 10, 1, 1, 1, 1, 1, 1, 1, 1];

/// Position, velocity and facing may be a grain off for each of these many metres away. That is about a pixel.
const BLUR_DISTANCES: [f32; 9] = [5.0, 5.0, 5.0, 30.0, 30.0, 30.0, 15.0, 15.0, 15.0];

pub const MOST_LEAD_TOLD: i32 = 999;

/// What seldom changes about a body.
type Cast = Arc<(BodyView, Faction)>;
type Pose = [i32; POSE_NUMBERS];

#[derive(Clone, Default)]
pub struct Sight {
    pub moment: Moment,
    pub hud: Option<Hud>,
    pub standing: Arc<Standing>,
    pub props: BTreeMap<usize, Prop>,
    pub blocks: BTreeMap<usize, BlockView>,
    casts: BTreeMap<Id, Cast>,
    poses: BTreeMap<Id, Pose>,
}

/// What is sent whole each time.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Moment {
    /// From 1.
    pub number: u32,
    /// The ticks that the host has played, across restarts and rewinds.
    pub clock: u64,
    pub tick: u64,
    pub level: u64,
    /// The real seconds in a tick. `None` while time stands still.
    pub period: Option<f32>,
    /// The fewest ticks to spare with which the peer's inputs have lately come.
    pub lead: Option<i32>,
    pub craft: Option<Craft>,
    /// Each with the clock of its tick.
    pub firings: Vec<(u64, Firing)>,
    pub events: Vec<Event>,
    warnings: Vec<(Id, Warning)>,
    joints: Vec<(Id, Vec<[i32; 4]>)>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub outcome: Outcome,
    pub objectives: Vec<String>,
    pub results: Option<BTreeMap<String, f64>>,
    pub is_replaying: bool,
    pub company: Company,
}

#[derive(Serialize, Deserialize)]
pub struct Delta {
    /// The number of the sight that it differs from, or 0.
    pub base: u32,
    moment: Moment,
    hud: Hud,
    standing: Option<Arc<Standing>>,
    props: Vec<(usize, Option<Prop>)>,
    blocks: Vec<(usize, Option<BlockView>)>,
    casts: Vec<(Id, Option<Cast>)>,
    /// Each number for every body in turn, less what the base foretells. Most are then 0, in long runs.
    poses: [Vec<i32>; POSE_NUMBERS],
}

fn changes<K: Copy + Ord, V: Clone + PartialEq>(
    from: &BTreeMap<K, V>,
    to: &BTreeMap<K, V>,
) -> Vec<(K, Option<V>)> {
    let gone = from.keys().filter(|key| !to.contains_key(key)).map(|key| (*key, None));
    let new = to.iter().filter(|(key, value)| from.get(key) != Some(value));
    gone.chain(new.map(|(key, value)| (*key, Some(value.clone())))).collect()
}

fn changed<K: Copy + Ord, V: Clone>(from: &BTreeMap<K, V>, changes: Vec<(K, Option<V>)>) -> BTreeMap<K, V> {
    let mut map = from.clone();
    for (key, value) in changes {
        match value {
            Some(value) => map.insert(key, value),
            None => map.remove(&key),
        };
    }
    map
}

impl Sight {
    pub fn of(world: &World, frame: Frame, mut moment: Moment, standing: Standing) -> Self {
        let mut casts = BTreeMap::new();
        let mut poses = BTreeMap::new();
        for mut body in frame.bodies {
            let vectors = [&mut body.position, &mut body.velocity, &mut body.facing, &mut body.support];
            let mut numbers = vectors
                .into_iter()
                .flat_map(|vector| std::mem::take(vector).to_array())
                .chain([&mut body.health, &mut body.armour].map(std::mem::take));
            poses.insert(
                body.id,
                GRAINS.map(|grain| hundredths(numbers.next().unwrap_or(0.0) / grain as f32)),
            );
            drop(numbers);
            moment.warnings.extend(body.warning.take().map(|warning| (body.id, warning)));
            let joints = Vec::from_iter(body.joints.drain(..).map(|joint| joint.to_array().map(hundredths)));
            moment.joints.extend((!joints.is_empty()).then_some((body.id, joints)));
            for part in &mut body.parts {
                part.offset = (part.offset * 20.0).round() / 20.0;
            }
            let faction = world.faction_of(body.id);
            casts.insert(body.id, Arc::new((body, faction)));
        }
        Self {
            moment,
            hud: frame.huds.into_iter().next(),
            standing: Standing { outcome: frame.outcome, objectives: frame.objectives, ..standing }.into(),
            props: frame.props.into_iter().enumerate().collect(),
            blocks: frame.blocks.into_iter().map(|block| (block.index, block)).collect(),
            casts,
            poses,
        }
    }

    /// Where a body would be at that clock, if it went straight on.
    fn foretell(&self, id: Id, clock: u64) -> Pose {
        let mut pose = self.poses.get(&id).copied().unwrap_or_default();
        let ticks = clock.saturating_sub(self.moment.clock).min(TICK_RATE.into()) as i64;
        for axis in 0..3 {
            let way = i64::from(pose[axis + 3]) * i64::from(GRAINS[axis + 3]) * ticks / i64::from(TICK_RATE);
            pose[axis] = pose[axis].wrapping_add(way as i32);
        }
        pose
    }

    /// Leaves each bystander as the base foretells it, where that is too near the truth to be seen from `eye`.
    pub fn blur(&mut self, base: &Self, eye: Vec3) {
        for (id, pose) in self.poses.iter_mut().filter(|(id, _)| self.casts[id].0.is_bystander) {
            let foretold = base.foretell(*id, self.moment.clock);
            let at = Vec3::from([0, 1, 2].map(|axis| whole(pose[axis])));
            for (index, metres) in BLUR_DISTANCES.into_iter().enumerate() {
                if pose[index].abs_diff(foretold[index]) as f32 * metres <= at.distance(eye) {
                    pose[index] = foretold[index];
                }
            }
        }
    }

    pub fn less(&self, base: &Self) -> Option<Delta> {
        let mut poses: [Vec<i32>; POSE_NUMBERS] = Default::default();
        for (id, pose) in &self.poses {
            let foretold = base.foretell(*id, self.moment.clock);
            for index in 0..POSE_NUMBERS {
                poses[index].push(pose[index].wrapping_sub(foretold[index]));
            }
        }
        Some(Delta {
            base: base.moment.number,
            moment: self.moment.clone(),
            hud: self.hud.clone()?,
            standing: (self.standing != base.standing).then(|| self.standing.clone()),
            props: changes(&base.props, &self.props),
            blocks: changes(&base.blocks, &self.blocks),
            casts: changes(&base.casts, &self.casts),
            poses,
        })
    }

    pub fn body(&self, id: Id) -> Option<(BodyView, Faction)> {
        let (cast, faction) = &**self.casts.get(&id)?;
        let pose = self.poses.get(&id)?;
        let number = |index: usize| whole(pose[index]) * GRAINS[index] as f32;
        let vector = |first: usize| Vec3::from([first, first + 1, first + 2].map(number));
        let joints = self.moment.joints.iter().filter(|it| it.0 == id).flat_map(|it| &it.1);
        let body = BodyView {
            id,
            position: vector(0),
            velocity: vector(3),
            facing: vector(6).normalize_or(Vec3::NEG_Z),
            support: vector(9),
            health: number(12),
            armour: number(13),
            warning: self.moment.warnings.iter().find(|it| it.0 == id).map(|it| it.1),
            joints: joints.map(|joint| Vec4::from(joint.map(whole))).collect(),
            ..cast.clone()
        };
        Some((body, *faction))
    }

    pub fn bodies(&self) -> Vec<(BodyView, Faction)> {
        self.casts.keys().filter_map(|id| self.body(*id)).collect()
    }
}

impl Delta {
    /// `None` if it does not fit.
    pub fn applied_to(self, base: &Sight) -> Option<Sight> {
        self.moment.is_possible().then_some(())?;
        let casts = changed(&base.casts, self.casts);
        self.poses.iter().all(|column| column.len() == casts.len()).then_some(())?;
        let poses = casts.keys().enumerate().map(|(row, id)| {
            let foretold = base.foretell(*id, self.moment.clock);
            (*id, std::array::from_fn(|index| foretold[index].wrapping_add(self.poses[index][row])))
        });
        Some(Sight {
            poses: poses.collect(),
            casts,
            moment: self.moment,
            hud: Some(self.hud),
            standing: self.standing.unwrap_or_else(|| base.standing.clone()),
            props: changed(&base.props, self.props),
            blocks: changed(&base.blocks, self.blocks),
        })
    }
}

impl Moment {
    /// A guest counts on from these numbers, which a host could put where that overflows.
    fn is_possible(&self) -> bool {
        let times = [self.clock, self.tick].into_iter().chain(self.events.iter().map(|event| event.tick));
        times.max() <= Some(u32::MAX.into())
            && self.lead.is_none_or(|lead| (-MOST_LEAD_TOLD..=MOST_LEAD_TOLD).contains(&lead))
    }

    /// It changes with a restart or a rewind.
    pub fn take(&self) -> u64 {
        self.clock.wrapping_sub(self.tick)
    }

    pub fn new(world: &World, clock: u64, period: Option<f32>) -> Self {
        Self { clock, tick: world.tick(), level: world.level().hash, period, ..Self::default() }
    }
}
