//! The facts and subjects of one agent. Allies are known as they are, and foes only as it believes them to be.

use super::blackboard::{Mark, Who};
use super::orders::Deed;
use super::{Known, Mind, Squad};
use crate::Id;
use crate::body::Body;
use crate::math::Heading;
use crate::rules::Env;
use crate::signals::Signal;
use glam::Vec3;
use rookery_ai::Body as _;
use rookery_ai::eqs::Pose;
use rookery_ai::formula::{Formula, UNKNOWN};
use rookery_ai::perception::Belief;
use rookery_content::declare::words;
use rookery_content::tuning::{Aspect, Key, LevelFact, Name, SquadFact, Subject};
use smallvec::SmallVec;

words! {
    /// The landmarks that each agent has from what it knows. They are the first to be registered.
    pub enum Believed {
        Opponents = "opponents",
        Grenades = "grenades",
        Searched = "searched",
        Objective = "objective",
    }
}

/// It knows of a foe's grenade that is within this multiple of its blast.
const GRENADE_NOTICED: f32 = 1.6;

pub type Marks = SmallVec<[Mark; 2]>;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub env: &'a Env<'a>,
    pub known: &'a Known<'a>,
    pub mind: &'a Mind,
    pub body: &'a Body,
    /// What it has ordered on this tick, so that it can read back what it wrote for its squad.
    pub(super) deeds: &'a [(u16, Deed)],
    pub(super) it: Option<Who>,
}

impl<'a> Reader<'a> {
    pub fn new(env: &'a Env<'a>, known: &'a Known<'a>, mind: &'a Mind, body: &'a Body) -> Self {
        Self { env, known, mind, body, deeds: &[], it: None }
    }

    pub fn about(self, it: Who) -> Self {
        Self { it: Some(it), ..self }
    }

    pub fn value(&self, formula: &Formula<Key>) -> f32 {
        formula.value(|key| self.read(key))
    }

    pub fn holds(&self, formula: &Formula<Key>) -> bool {
        formula.holds(|key| self.read(key))
    }

    pub fn squad(&self) -> Option<&'a Squad> {
        self.known.squads.get(self.mind.squad?)
    }

    #[inline]
    pub fn read(&self, key: Key) -> f32 {
        match key {
            Key::Is(awareness) => f32::from(self.mind.awareness == awareness),
            Key::Fact(index) => self.known.repertoire.facts[index](self.mind, self.body, self.env),
            _ => self.look_up(key).unwrap_or(UNKNOWN),
        }
    }

    fn look_up(&self, key: Key) -> Option<f32> {
        let Self { mind, body, .. } = *self;
        Some(match key {
            Key::Is(_) | Key::Fact(_) => self.read(key),
            Key::Part(index) => body.parts[index].health / body.parts[index].max_health,
            Key::Own(index) => mind.board.values[index],
            Key::SeesTarget => mind.focus.is_some_and(|belief| belief.in_sight_since.is_some()).into(),
            Key::Ready(gun) => mind.can_fire(self.env.rules, body, gun).into(),
            Key::Ammo(gun) => mind.guns[gun].magazine.share_left(),
            Key::Count(subject) => self.each(subject).len() as f32,
            Key::Of(subject, aspect) => self.aspect(&self.first(subject)?, aspect)?,
            Key::Told(subject, name) => {
                self.ally(self.first(subject)?.who)?.told.iter().find(|it| it.0 == name)?.1
            }
            Key::Squad(SquadFact::Size) => self.squad()?.members.len() as f32,
            Key::Squad(SquadFact::Lost) => self.squad()?.lost as f32,
            Key::SquadValue(index) => {
                let written = self.deeds.iter().filter_map(|(_, deed)| match *deed {
                    Deed::NoteValue { slot, value, adds } if slot == index => Some((value, adds)),
                    _ => None,
                });
                written.fold(
                    self.squad()?.board.values[index],
                    |old, (value, adds)| if adds { old + value } else { value },
                )
            }
            Key::Holds(role) => (self.squad()?.role_of(body.id) == Some(role)).into(),
            Key::Token(token) => self.squad()?.tokens_for(*self.env, token, body.id) as f32,
            Key::Level(fact) => self.of_the_level(fact),
            Key::Alive(kind) => {
                let name = &*self.env.rules.tuning.enemies.keys()[kind];
                self.known.census().by_kind.get(name).map_or(0.0, |count| *count as f32)
            }
            Key::Game(name) => self.known.outside.fact(body.id, name),
            Key::Unknown => return None,
        })
    }

    fn of_the_level(&self, fact: LevelFact) -> f32 {
        let progress = self.known.progress;
        match fact {
            LevelFact::Time => self.env.since(0),
            LevelFact::Enemies => self.known.census().enemies as f32,
            LevelFact::Kills => progress.kills as f32,
            LevelFact::Waves => progress.waves as f32,
            LevelFact::Objectives => progress.objectives as f32,
        }
    }

    pub fn ally(&self, who: Who) -> Option<&'a Body> {
        if let Who::Ally(id) = who { self.known.bodies.get(id) } else { None }
    }

    pub fn belief(&self, who: Who) -> Option<&'a Belief> {
        if let Who::Foe(id) = who { self.mind.senses.of(id) } else { None }
    }

    fn aspect(&self, mark: &Mark, aspect: Aspect) -> Option<f32> {
        let offset = mark.pose.position - self.body.position;
        let ally = self.ally(mark.who);
        let belief = self.belief(mark.who);
        Some(match aspect {
            Aspect::Distance => offset.length(),
            Aspect::Height => offset.y,
            Aspect::Facing => -mark.pose.facing.dot(offset.normalize_or_zero()),
            Aspect::Age => self.env.since(mark.tick),
            Aspect::Speed => ally.map(|it| it.velocity).or(belief.map(|it| it.velocity))?.length(),
            Aspect::Health => ally.map(|it| it.health()).or(belief.map(|it| it.health))?,
            Aspect::Crouched => ally.map(|it| it.is_crouched()).or(belief.map(|it| it.is_crouched))?.into(),
            Aspect::Suspicion => belief?.suspicion,
            Aspect::Alarm => f32::from(belief?.awareness as u8),
            Aspect::InSight => match mark.who {
                Who::Foe(_) => belief.is_some_and(|it| it.in_sight_since.is_some()).into(),
                _ => self.has_a_line_to(mark).into(),
            },
            Aspect::Latched => {
                self.mind.cockpit.as_ref().is_some_and(|it| it.latched.map(Who::Foe) == Some(mark.who)).into()
            }
        })
    }

    pub fn has_a_line_to(&self, mark: &Mark) -> bool {
        match self.ally(mark.who) {
            Some(ally) => ally.part_in_view(self.env.geometry, self.body.eye()).is_some(),
            None => self.env.geometry.is_line_clear(self.body.eye(), mark.pose.position),
        }
    }

    /// Where an agent is now, as far as it knows.
    pub fn find(&self, who: Who) -> Option<Mark> {
        let of_an_ally = self.ally(who).map(|ally| Mark { who, pose: Pose::of(ally), tick: self.env.tick });
        of_an_ally
            .or_else(|| self.belief(who).map(|it| Mark { who, pose: Pose::believed(it), tick: it.sensed_at }))
    }

    /// A written mark, brought up to date. That of an ally is empty once the ally is dead.
    fn follow(&self, mark: Option<Mark>) -> Option<Mark> {
        let mark = mark?;
        let newer = self.find(mark.who).filter(|found| found.tick >= mark.tick);
        newer.or((!matches!(mark.who, Who::Ally(_))).then_some(mark))
    }

    pub fn who_is(&self, id: Id) -> Who {
        if self.mind.senses.of(id).is_some() { Who::Foe(id) } else { Who::Ally(id) }
    }

    pub fn signal(&self, name: Name) -> Option<&'a Signal> {
        // The level's signals are not on the player's screen.
        let of_the_level = self.mind.cockpit.is_none().then_some(self.known.heard);
        let ears = [Some(&self.mind.board.heard), self.squad().map(|it| &it.board.heard), of_the_level];
        ears.into_iter().filter_map(|heard| heard?.latest(name)).max_by_key(|signal| signal.tick)
    }

    /// A context's first, or else the closest.
    pub fn first(&self, subject: Subject) -> Option<Mark> {
        let distance = |mark: &Mark| mark.pose.position.distance_squared(self.body.position).to_bits();
        let mut all = self.each(subject).into_iter();
        if matches!(subject, Subject::Context(_)) { all.next() } else { all.min_by_key(distance) }
    }

    pub fn each(&self, subject: Subject) -> Marks {
        let Self { mind, body, env, .. } = *self;
        let one = match subject {
            Subject::Myself => self.find(Who::Ally(body.id)),
            Subject::Target => mind.focus.and_then(|belief| self.find(Who::Foe(belief.target))),
            Subject::It => self.it.and_then(|it| self.find(it)),
            Subject::Home => Some(Mark { who: Who::Nobody, pose: mind.home, tick: mind.born_at }),
            Subject::Point(index) => {
                let point = &env.rules.tuning.points[index];
                let facing = Heading { yaw: point.yaw, pitch: 0.0 }.forward();
                Some(Mark { who: Who::Nobody, pose: Pose { position: point.at, facing }, tick: 0 })
            }
            Subject::Mark(index) => self.follow(mind.board.marks[index]),
            Subject::SquadMark(index) => {
                let written = self.deeds.iter().rev().find_map(|(_, deed)| match *deed {
                    Deed::NoteMark { slot, mark } if slot == index => Some(mark),
                    _ => None,
                });
                self.follow(written.unwrap_or_else(|| self.squad()?.board.marks[index]))
            }
            Subject::Signal(name) => self.signal(name).map(|signal| Mark::place(signal.place, signal.tick)),
            Subject::Context(index) => {
                let chosen = mind.chosen.iter().filter(|(context, _)| *context == index);
                return chosen.filter_map(|(_, who)| self.find(*who)).collect();
            }
            Subject::Role(role) => {
                let holders = self.squad().into_iter().flat_map(|squad| squad.holders_of(role));
                return holders.filter_map(|id| self.find(Who::Ally(id))).collect();
            }
            Subject::Landmark(number) => return self.landmark(number),
        };
        Marks::from_iter(one)
    }

    fn landmark(&self, number: usize) -> Marks {
        let Self { mind, body, known, env, .. } = *self;
        let now = |position: Vec3| Mark::place(position, env.tick);
        match Believed::ALL.get(number) {
            Some(Believed::Opponents) => {
                let mark = |it: &Belief| Mark {
                    who: Who::Foe(it.target),
                    pose: Pose::believed(it),
                    tick: it.sensed_at,
                };
                mind.senses.beliefs.iter().map(mark).collect()
            }
            Some(Believed::Grenades) => {
                let of_foes = known.grenades.iter().filter(|it| it.blow.faction.fights(body.faction));
                let near =
                    of_foes.filter(|it| it.position.distance(body.position) < it.blast * GRENADE_NOTICED);
                near.map(|it| Mark::place(it.position, it.thrown_at)).collect()
            }
            Some(Believed::Searched) => {
                self.squad().into_iter().flat_map(|it| &it.searched).copied().collect()
            }
            Some(Believed::Objective) => mind.cockpit.iter().filter_map(|it| it.objective).map(now).collect(),
            None => known
                .landmarks
                .places(number, body.id)
                .map(|pose| Mark { pose, ..now(pose.position) })
                .collect(),
        }
    }
}
