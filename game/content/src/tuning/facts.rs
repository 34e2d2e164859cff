//! What each name in a formula stands for.

use super::{Kind, Squad, Tuning, names};
use crate::declare::words;
use crate::problem::Problem;
use crate::text::{choices, is_name, shorten};
use rookery_ai::formula::Formula;
use rookery_ai::perception::Awareness;

/// A name as a number, which is the same in every tuning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name(u64);

/// Somebody or somewhere. At any time it has none, one or several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Myself,
    Target,
    /// The one whom a context or a query is trying.
    It,
    Home,
    Point(usize),
    Landmark(usize),
    Mark(usize),
    SquadMark(usize),
    Context(usize),
    /// Those who hold it.
    Role(usize),
    /// Where it was last sent from.
    Signal(Name),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// Among the vocabulary's.
    Fact(usize),
    /// The share of health that one of the kind's parts has left.
    Part(usize),
    Own(usize),
    Is(Awareness),
    SeesTarget,
    /// Of one of the kind's guns.
    Ready(usize),
    Ammo(usize),
    /// How many a subject has.
    Count(Subject),
    Of(Subject, Aspect),
    /// An ally's own fact, part or value.
    Told(Subject, Name),
    Squad(SquadFact),
    SquadValue(usize),
    Holds(usize),
    Token(usize),
    Level(LevelFact),
    Alive(usize),
    /// One that another game reports.
    Game(Name),
    /// A name that only other kinds have, in a formula that they share.
    Unknown,
}

words! {
    /// What can be asked of any subject.
    pub enum Aspect {
        Distance = "distance",
        Height = "height",
        Speed = "speed",
        Facing = "facing",
        Age = "age",
        InSight = "in_sight",
        Health = "health",
        Crouched = "crouched",
        Suspicion = "suspicion",
        Alarm = "alarm",
        Latched = "latched",
    }

    pub enum SquadFact {
        Size = "size",
        Lost = "lost",
    }

    pub enum LevelFact {
        Time = "time",
        Enemies = "enemies",
        Kills = "kills",
        Waves = "waves",
        Objectives = "objectives",
    }
}

const STATES: [(&str, Key); 4] = [
    ("patrolling", Key::Is(Awareness::Patrolling)),
    ("searching", Key::Is(Awareness::Searching)),
    ("attacking", Key::Is(Awareness::Attacking)),
    ("sees_target", Key::SeesTarget),
];
const SUBJECTS: [(&str, Subject); 4] =
    [("self", Subject::Myself), ("target", Subject::Target), ("it", Subject::It), ("home", Subject::Home)];
/// Each starts a family of names.
const FAMILIES: [&str; 9] = ["game", "squad", "role", "token", "signal", "level", "alive", "ready", "ammo"];

/// The names that one kind can use.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub tuning: &'a Tuning,
    pub kind: &'a Kind,
    /// A formula here has an `it`.
    pub has_it: bool,
}

impl Name {
    pub fn of(name: &str) -> Self {
        Self(xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
    }
}

impl Key {
    pub fn subject(self) -> Option<Subject> {
        match self {
            Self::Count(subject) | Self::Of(subject, _) | Self::Told(subject, _) => Some(subject),
            _ => None,
        }
    }
}

/// No mark or context may take one of these names.
pub(super) fn is_a_word_of_formulas(name: &str) -> bool {
    FAMILIES.contains(&name)
        || SUBJECTS.iter().any(|it| it.0 == name)
        || ["and", "or", "not", "true", "false"].contains(&name)
}

fn find<'a, T>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Problem> {
    known.clone().find(|(other, _)| *other == name).map(|(_, it)| it).ok_or_else(|| {
        Problem::new(
            format!("there is no {what} `{}`", shorten(name, 50)),
            choices(name, known.map(|it| it.0)),
        )
    })
}

fn numbered<'a, T>(
    names: impl Iterator<Item = &'a str> + Clone,
    make: fn(usize) -> T,
) -> impl Iterator<Item = (&'a str, T)> + Clone {
    names.enumerate().map(move |(index, name)| (name, make(index)))
}

impl<'a> Scope<'a> {
    pub fn new(tuning: &'a Tuning, kind: &'a Kind) -> Self {
        Self { tuning, kind, has_it: false }
    }

    pub fn with_it(self) -> Self {
        Self { has_it: true, ..self }
    }

    pub fn formula(self, text: &str) -> Result<Formula<Key>, Problem> {
        Formula::parse(text)?.resolved(|name| self.key(name))
    }

    /// Its facts, parts and own values.
    pub fn own_keys(self) -> impl Iterator<Item = (&'a str, Key)> + Clone {
        let facts = self.tuning.facts_of(self.kind).map(|(index, fact)| (fact.name, Key::Fact(index)));
        facts
            .chain(numbered(names(&self.kind.parts), Key::Part))
            .chain(numbered(names(&self.kind.blackboard), Key::Own))
    }

    /// Those, and its states.
    pub fn plain_keys(self) -> impl Iterator<Item = (&'a str, Key)> + Clone {
        self.own_keys().chain(STATES)
    }

    fn plain_subjects(self) -> impl Iterator<Item = (&'a str, Subject)> + Clone {
        let Self { tuning, kind, has_it } = self;
        let words = SUBJECTS.into_iter().filter(move |(_, subject)| has_it || *subject != Subject::It);
        words
            .chain(numbered(names(&tuning.points), Subject::Point))
            .chain(numbered(kind.marks.iter().map(String::as_str), Subject::Mark))
            .chain(numbered(names(&tuning.contexts), Subject::Context))
            .chain(numbered(tuning.vocabulary.landmarks.iter().map(|it| it.name), Subject::Landmark))
    }

    pub fn squad(self) -> Result<&'a Squad, Problem> {
        let squad = self.kind.squad.as_ref().and_then(|name| self.tuning.squads.get(name));
        squad.ok_or_else(|| Problem::new("it is in no squad", "give its kind a `squad`"))
    }

    pub fn subject(self, name: &str) -> Result<Subject, Problem> {
        match name.split_once('.') {
            Some(("squad", mark)) => {
                let marks = self.squad()?.marks.iter().map(String::as_str);
                find("mark of its squad named", mark, numbered(marks, Subject::SquadMark))
            }
            Some(("role", role)) => find("role", role, numbered(names(&self.squad()?.roles), Subject::Role)),
            Some(("signal", signal)) => require_name(signal).map(|()| Subject::Signal(Name::of(signal))),
            _ => find("mark, context or point", name, self.plain_subjects()),
        }
    }

    /// A mark of its own or of its squad's, which a tree can write.
    pub fn mark(self, name: &str) -> Result<Subject, Problem> {
        match name.starts_with("squad.") {
            true => self.subject(name),
            false => find("mark", name, numbered(self.kind.marks.iter().map(String::as_str), Subject::Mark))
                .map_err(|problem| Problem {
                    fix: format!("list it in the kind's `marks`; {}", problem.fix),
                    ..problem
                }),
        }
    }

    pub fn key(self, name: &str) -> Result<Key, Problem> {
        let counts = self.plain_subjects().map(|(name, subject)| (name, Key::Count(subject)));
        let Some((family, member)) = name.split_once('.') else {
            return find("fact", name, STATES.into_iter().chain(self.own_keys()).chain(counts));
        };
        let guns = |make: fn(usize) -> Key| self.kind.guns().map(move |(index, name, _)| (name, make(index)));
        match family {
            "self" => find("fact", member, self.plain_keys().chain(counts)),
            "level" => find(
                "fact of the level named",
                member,
                LevelFact::ALL.iter().map(|it| (it.word(), Key::Level(*it))),
            ),
            "alive" => find("enemy kind", member, numbered(names(&self.tuning.enemies), Key::Alive)),
            "game" => require_name(member).map(|()| Key::Game(Name::of(member))),
            "ready" => find("weapon", member, guns(Key::Ready)),
            "ammo" => find("weapon", member, guns(Key::Ammo)),
            "token" => find("token", member, numbered(names(&self.squad()?.tokens), Key::Token)),
            "squad" | "role" | "signal" if member.contains('.') => self.about(name),
            "signal" => self.subject(name).map(Key::Count),
            "role" => find("role", member, numbered(names(&self.squad()?.roles), Key::Holds)),
            "squad" => {
                let squad = self.squad()?;
                let marks =
                    numbered(squad.marks.iter().map(String::as_str), |it| Key::Count(Subject::SquadMark(it)));
                let facts = SquadFact::ALL.iter().map(|it| (it.word(), Key::Squad(*it)));
                let all = numbered(names(&squad.blackboard), Key::SquadValue).chain(marks).chain(facts);
                find("value of its squad named", member, all)
            }
            _ if self.subject(family).is_err() => {
                let known = self.plain_subjects().map(|it| it.0).chain(FAMILIES);
                Err(Problem::new(
                    format!("there is no mark, context or point `{}`", shorten(family, 50)),
                    choices(family, known),
                ))
            }
            _ => self.about(name),
        }
    }

    /// `SUBJECT.FACT`.
    fn about(self, name: &str) -> Result<Key, Problem> {
        let (subject, fact) = name.rsplit_once('.').unwrap_or_default();
        let subject = self.subject(subject)?;
        let may_be_an_ally = match subject {
            Subject::Context(index) => self.tuning.contexts[index].of != super::Among::Targets,
            other => {
                matches!(other, Subject::It | Subject::Mark(_) | Subject::SquadMark(_) | Subject::Role(_))
            }
        };
        let kinds = self.tuning.enemies.values().filter(move |_| may_be_an_ally);
        let of_allies = kinds.flat_map(move |kind| Self { kind, ..self }.plain_keys());
        let aspects = Aspect::ALL.iter().map(move |aspect| (aspect.word(), Key::Of(subject, *aspect)));
        let all = aspects.chain(of_allies.map(move |(name, _)| (name, Key::Told(subject, Name::of(name)))));
        find("fact", fact, all.clone()).map_err(|_| {
            let known = indexmap::IndexSet::<&str>::from_iter(all.map(|it| it.0));
            Problem::new(format!("`{}` cannot be known", shorten(name, 90)), choices(fact, known))
        })
    }

    /// Whether a fact runs from 0 to 1.
    pub fn is_a_share(self, key: Key) -> bool {
        match key {
            Key::Fact(index) => self.tuning.vocabulary.facts[index].is_a_share(),
            Key::Part(_) | Key::Ammo(_) | Key::Of(_, Aspect::Health | Aspect::Suspicion) => true,
            _ => false,
        }
    }
}

pub fn require_name(name: &str) -> Result<(), Problem> {
    let fix = "start with a letter, then use up to 40 letters, digits, `_` and `-`";
    is_name(name)
        .then_some(())
        .ok_or_else(|| Problem::new(format!("`{}` is not a name", shorten(name, 50)), fix))
}
