//! Environment queries: make points, drop the unfit, and score the rest.

use super::{Context, Generator};
use glam::Vec3;
use indexmap::IndexMap;
use rookery_declare::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const MAX_WEIGHT: f32 = 10.0;
records! {
    /// A choice of place. The point with the highest weighted sum of scores wins.
    pub struct Query {
        /// One line on what it looks for.
        about: String = text(""),
        /// The points to choose from.
        generator: Generator = section::<Generator>().required(),
        /// Filters and scores.
        tests: IndexMap<String, Test> = named::<Test>(16),
        /// Time between runs, for an agent that keeps a position by this query.
        interval: f32 = number(1.0, 0.05..=60.0, "s"),
        /// Points this close to one that an ally has chosen are taken.
        claim_radius: f32 = number(4.0, 0.0..=50.0, "m"),
        /// The point that it chose last time stands again, with this added to its total.
        stay_bonus: f32 = number(0.0, 0.0..=10.0, ""),
        /// It picks at random among the points whose total is within this of the best.
        near_best: f32 = number(0.0, 0.0..=10.0, ""),
        /// Finding no point is expected, so it raises no warning.
        may_be_empty: bool = flag(false),
    }

    /// A place that queries can use as a context.
    pub struct Point {
        /// Where it is.
        at: Vec3 = position(),
        /// Its facing: 0 is -Z and 90 is -X.
        yaw: f32 = number(0.0, -360.0..=360.0, "°"),
    }

    /// A box along the axes, for queries and for win and lose rules.
    pub struct Volume {
        /// Its centre.
        at: Vec3 = position(),
        /// Its width, height and depth.
        size: Vec3 = vector([1.0; 3], 0.01..=10000.0, "m").required(),
        /// Points inside it carry these.
        tags: Vec<String> = tags(),
    }

    /// Moves each point down to the first surface, before any other test. It drops points with none.
    pub struct Project {
        /// How far down it looks.
        reach: f32 = number(100.0, 0.0..=1000.0, "m"),
        /// How far above the surface the point ends.
        height: f32 = number(3.0, 0.0..=200.0, "m"),
    }

    /// Scores each point by chance, anew on each run.
    pub struct Random {
        /// How much the score counts.
        weight: f32 = weight(),
    }
}

/// How a test that measures a number filters and scores.
#[derive(Clone, Copy, Debug)]
pub struct Scale<'a> {
    pub min: f32,
    pub max: f32,
    pub clamp_min: Option<f32>,
    pub clamp_max: Option<f32>,
    pub prefer: Option<f32>,
    pub curve: Scoring,
    pub drawn: Option<&'a Curve>,
}

/// How a test's measure is judged.
#[derive(Clone, Copy, Debug)]
pub enum Judge<'a> {
    Scale(Scale<'a>),
    /// It measures 1 or 0, and this is the answer that passes and scores 1.
    Wants(bool),
    Chance,
}

/// A test of the game's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RegisteredTest {
    #[serde(rename = "type")]
    pub word: String,
    pub from: Option<Context>,
    #[serde(flatten)]
    pub bounds: Bounds,
    #[serde(flatten)]
    pub keys: Map<String, Value>,
}

/// Declares a test that measures a number, with the keys that all such have.
macro_rules! measure {
    (#[doc = $meaning:literal] $name:ident, ($min:expr, $max:expr, $range:expr, $unit:literal) { $($own:tt)* }) => {
        records! {
            #[doc = $meaning]
            pub struct $name {
                $($own)*
                /// Whether the test drops points, scores them, or does both.
                purpose: Purpose = choice(Purpose::Score),
                /// The least that passes the filter, and 0 on the curve.
                min: f32 = number($min, $range, $unit),
                /// The most that passes the filter, and 1 on the curve.
                max: f32 = number($max, $range, $unit),
                /// Is 0 on the curve in place of `min`.
                clamp_min: Option<f32> = number(0.0, $range, $unit).optional(),
                /// Is 1 on the curve in place of `max`.
                clamp_max: Option<f32> = number(0.0, $range, $unit).optional(),
                /// Is 1 on the curve, which then falls to 0 at the farther of its ends.
                prefer: Option<f32> = number(0.0, $range, $unit).optional(),
                /// How the measure becomes a score.
                curve: Scoring = choice(Scoring::Linear),
                /// A curve of your own, in place of `curve`.
                drawn: Option<Curve> = curve(&[], span(0.0..=1.0, ""), span(0.0..=1.0, "")).optional(),
                /// How much the score counts. A negative weight prefers the opposite.
                weight: f32 = weight(),
            }
        }

        impl $name {
            fn judging(&self) -> (Purpose, f32, Judge<'_>) {
                let &Self { min, max, clamp_min, clamp_max, prefer, curve, .. } = self;
                let scale = Scale { min, max, clamp_min, clamp_max, prefer, curve, drawn: self.drawn.as_ref() };
                (self.purpose, self.weight, Judge::Scale(scale))
            }
        }
    };
}

measure! {
    /// How a registered test filters and scores.
    Bounds, (0.0, 1.0, 0.0..=1.0, "") {}
}

macro_rules! tests {
    (
        measures { $(#[doc = $meaning:literal] $name:ident = $word:literal, $bounds:tt $own:tt)* }
        checks { $(
            #[doc = $check_meaning:literal] $check:ident = $check_word:literal, $wanted:ident { $($check_own:tt)* }
        )* }
    ) => {
        $(measure! { #[doc = $meaning] $name, $bounds $own })*

        records! {
            $(#[doc = $check_meaning]
            pub struct $check {
                $($check_own)*
                /// Whether the test drops points, scores them, or does both.
                purpose: Purpose = choice(Purpose::Filter),
                /// How much the score counts. A negative weight prefers the opposite.
                weight: f32 = weight(),
            })*
        }

        variants! {
            pub enum Test {
                $($name($name) = $word,)*
                $($check($check) = $check_word,)*
                Project(Project) = "project",
                Random(Random) = "random",
                ..Registered(RegisteredTest)
            }
        }

        impl Test {
            /// What it is for, its weight, and how it judges. `None` for a test that only moves points.
            pub fn judging(&self) -> Option<(Purpose, f32, Judge<'_>)> {
                match self {
                    $(Self::$name(test) => Some(test.judging()),)*
                    Self::Registered(test) => Some(test.bounds.judging()),
                    $(Self::$check(check) => Some((check.purpose, check.weight, Judge::Wants(check.$wanted))),)*
                    Self::Random(random) => Some((Purpose::Score, random.weight, Judge::Chance)),
                    Self::Project(_) => None,
                }
            }
        }
    };
}

tests! {
    measures {
        /// Measures how far a point is from a context.
        Distance = "distance", (0.0, 60.0, 0.0..=1000.0, "m") {
            /// The context.
            from: Context = text("target"),
            /// Which measure counts, when the context has several places.
            over: Over = choice(Over::Least),
            /// Leaves height out.
            flat: bool = flag(false),
        }

        /// Measures how far a point is above a context.
        Height = "height", (-20.0, 20.0, -500.0..=500.0, "m") {
            /// The context.
            from: Context = text("target"),
            /// Which measure counts, when the context has several places.
            over: Over = choice(Over::Least),
        }

        /// Measures a point against a facing: 1 is dead ahead and -1 is right behind.
        Dot = "dot", (-1.0, 1.0, -1.0..=1.0, "") {
            /// The context whose place and facing it uses.
            from: Context = text("target"),
            /// Which measure counts, when the context has several places.
            over: Over = choice(Over::Least),
            /// Uses the line to this context in place of the facing.
            towards: Option<Context> = text("").optional(),
        }

        /// Measures how close the line from a context to a point passes to another context.
        Lane = "lane", (0.0, 5.0, 0.0..=1000.0, "m") {
            /// Where the line starts.
            from: Context = text("self"),
            /// What may be in its way. The closest counts.
            of: Context = text("opponents"),
            /// Leaves height out, as for a ball along the ground.
            flat: bool = flag(false),
        }
        /// Measures how far a point is from the closest point that an ally has chosen, up to `max`.
        Spacing = "spacing", (0.0, 30.0, 0.0..=1000.0, "m") {}

        /// Measures a formula about the agent that a point stands for, who is `it`.
        OfAFact = "fact", (0.0, 1.0, -1000.0..=1000.0, "") {
            /// The formula, such as `it.health`.
            of: String = text("").required(),
        }
        /// Measures how well a point is lit.
        Lit = "light", (0.0, 1.0, 0.0..=1.0, "") {}
        /// Measures the agent's own path to a point. With no path, the length is endless.
        PathLength = "path_length", (0.0, 100.0, 0.0..=5000.0, "m") {}
        /// Measures how much of the agent's path to a point a context can see. With no path, that is endless.
        PathExposure = "path_exposure", (0.0, 20.0, 0.0..=5000.0, "m") {
            /// The context.
            from: Context = text("target"),
            /// Which measure counts, when the context has several places.
            over: Over = choice(Over::Most),
        }
    }

    checks {
        /// Whether the straight line from a point to a context is clear of walls. Between bodies it runs from eye to eye.
        Trace = "trace", clear {
            /// The context.
            to: Context = text("target"),
            /// With several places, `least` asks about all of their lines and `most` about any.
            over: Over = choice(Over::Least),
            /// Wants a clear line. Off wants a hidden point.
            clear: bool = flag(true),
        }

        /// Whether the agent, crouched at a point, is hidden from a context: its head and both its shoulders.
        Covered = "cover", covered {
            /// The context.
            from: Context = text("target"),
            /// With several places, `least` asks about all of them and `most` about any.
            over: Over = choice(Over::Least),
            /// Wants cover. Off wants none.
            covered: bool = flag(true),
        }
        /// Whether the agent can fire at a context from a point: standing up, or peeking round the cover there.
        LineOfFire = "line_of_fire", clear {
            /// The context.
            to: Context = text("target"),
            /// With several places, `least` asks about all of them and `most` about any.
            over: Over = choice(Over::Most),
            /// Wants a line of fire. Off wants none.
            clear: bool = flag(true),
        }
        /// Whether a ball at a point touches anything.
        Overlap = "overlap", touches {
            /// The ball's radius.
            radius: f32 = number(4.0, 0.0..=100.0, "m"),
            /// What counts.
            with: Obstacle = choice(Obstacle::Walls),
            /// Wants a touch. Off wants open space.
            touches: bool = flag(false),
        }

        /// Whether a point carries a tag, from the agent that it stands for, a volume that it is in, or the ground under it.
        Tags = "tags", tagged {
            /// One of these is enough.
            any: Vec<String> = tags().required(),
            /// Wants a tagged point. Off wants the others.
            tagged: bool = flag(true),
        }

        /// Whether a point is in a volume.
        InVolume = "volume", inside {
            /// The name of the volume.
            volume: String = text("").required(),
            /// Wants a point inside. Off wants one outside.
            inside: bool = flag(true),
        }

        /// Whether the target could have got to a point since it was sensed, by the ways that the agent has.
        CouldBe = "could_be", could {
            /// How fast it takes the target to go.
            speed: f32 = number(4.0, 0.0..=200.0, "m/s"),
            /// How far it could be with no time at all.
            margin: f32 = number(5.0, 0.0..=200.0, "m"),
            /// Wants a point where it could be. Off wants the others.
            could: bool = flag(true),
        }
        /// Whether the agent has a path to a point.
        Reachable = "reachable", reachable {
            /// Wants a point with a path. Off wants one with none.
            reachable: bool = flag(true),
        }
    }
}

pub fn weight() -> Rule {
    number(1.0, f64::from(-MAX_WEIGHT)..=f64::from(MAX_WEIGHT), "")
}

pub fn tags() -> Rule {
    list_of(text(""), 16)
}

words! {
    pub enum Purpose {
        Filter = "filter",
        Score = "score",
        Both = "both",
    }

    pub enum Scoring {
        Linear = "linear",
        Inverse = "inverse",
        Square = "square",
        Root = "root",
    }

    pub enum Over {
        Least = "least",
        Most = "most",
        Mean = "mean",
    }

    pub enum Obstacle {
        Walls = "walls",
        Allies = "allies",
    }
}

impl Test {
    /// What a test that answers yes or no asks of a point, to follow "it fails".
    pub fn question(&self, wanted: bool) -> &'static str {
        let [yes, no] = match self {
            Self::Trace(_) => ["to have a clear line", "to be hidden"],
            Self::Covered(_) => ["to give cover", "to be in the open"],
            Self::LineOfFire(_) => ["to have a line of fire", "to be without a line of fire"],
            Self::Overlap(_) => ["to touch anything", "to be in the clear"],
            Self::Tags(_) => ["to carry a tag", "to be without the tags"],
            Self::InVolume(_) => ["to be in the volume", "to be outside the volume"],
            Self::CouldBe(_) => ["to be within the target's reach", "to be beyond the target's reach"],
            _ => ["to be reachable", "to be out of reach"],
        };
        if wanted { yes } else { no }
    }

    /// Each with its key.
    pub fn contexts(&self) -> impl Iterator<Item = (&'static str, &Context)> {
        let (first, second) = match self {
            Self::Distance(Distance { from, .. }) | Self::Height(Height { from, .. }) => {
                (Some(("from", from)), None)
            }
            Self::Dot(dot) => (Some(("from", &dot.from)), dot.towards.as_ref().map(|to| ("towards", to))),
            Self::Lane(lane) => (Some(("of", &lane.of)), Some(("from", &lane.from))),
            Self::Covered(Covered { from, .. }) | Self::PathExposure(PathExposure { from, .. }) => {
                (Some(("from", from)), None)
            }
            Self::Trace(Trace { to, .. }) | Self::LineOfFire(LineOfFire { to, .. }) => {
                (Some(("to", to)), None)
            }
            Self::CouldBe(_) => (Some(("type", &Context::Target)), None),
            Self::Registered(test) => (test.from.as_ref().map(|from| ("from", from)), None),
            _ => (None, None),
        };
        first.into_iter().chain(second)
    }
}

impl Query {
    /// Its points are all agents.
    pub fn is_of_agents(&self) -> bool {
        self.generator.leaves("").iter().all(|(_, leaf)| matches!(leaf, Generator::Agents(_)))
    }

    /// Those of its contexts that are no word of the queries' own.
    pub fn named_contexts(&self) -> impl Iterator<Item = &str> {
        let around = self.generator.leaves("").into_iter().filter_map(|(_, leaf)| leaf.around());
        let all = around.chain(self.tests.values().flat_map(|test| test.contexts().map(|(_, it)| it)));
        all.filter_map(|context| if let Context::Point(name) = context { Some(name.as_str()) } else { None })
    }

    /// Those of its `fact` tests, each with the test's name.
    pub fn formulas(&self) -> impl Iterator<Item = (&String, &str)> {
        self.tests.iter().filter_map(
            |(name, test)| if let Test::OfAFact(it) = test { Some((name, &*it.of)) } else { None },
        )
    }
}

impl Spacing {
    /// A point with no claim closer than this measures this.
    pub fn farthest(&self) -> f32 {
        self.max.max(self.clamp_max.unwrap_or(0.0))
    }
}

impl Volume {
    pub fn contains(&self, point: Vec3) -> bool {
        (point - self.at).abs().cmple(self.size * 0.5).all()
    }
}
