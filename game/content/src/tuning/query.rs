//! Environment queries: make points, drop the unfit, and score the rest.

use crate::declare::*;
use indexmap::IndexMap;

pub const MAX_QUERY_POINTS: u64 = 20_000;

records! {
    /// A choice of place. The point with the highest weighted sum of scores wins.
    pub struct Query {
        /// The points to choose from.
        generator: Generator = section::<Generator>().required(),
        /// Filters and scores.
        tests: IndexMap<String, Test> = named::<Test>(16),
        /// Time between runs, for an agent that keeps a position by this query.
        interval: f32 = number(1.0, 0.05..=60.0, "s"),
        /// Points this close to one that an ally has chosen are taken.
        claim_radius: f32 = number(4.0, 0.0..=50.0, "m"),
    }

    /// A cubic grid of points that fills a ball.
    pub struct Sphere {
        /// The ball's centre.
        around: Context = choice(Context::Target),
        /// The ball's radius.
        radius: f32 = number(30.0, 1.0..=500.0, "m"),
        /// The distance between neighbouring points.
        spacing: f32 = number(5.0, 0.01..=100.0, "m"),
    }

    /// Drops points by whether a straight line from them meets a wall.
    pub struct Trace {
        /// The line's other end.
        to: Context = choice(Context::Target),
        /// Keep the points with a clear line. Off keeps the hidden ones.
        clear: bool = flag(true),
    }

    /// Measures how far a point is from something.
    pub struct Distance {
        /// What the distance is from.
        from: Context = choice(Context::Target),
        /// Whether the test drops points outside `min` to `max`, scores them, or does both.
        purpose: Purpose = choice(Purpose::Score),
        /// The distance that is 0 on the curve.
        min: f32 = number(0.0, 0.0..=1000.0, "m"),
        /// The distance that is 1 on the curve.
        max: f32 = number(60.0, 0.0..=1000.0, "m"),
        /// How the measure becomes a score.
        curve: Scoring = choice(Scoring::Linear),
        /// How much the score counts. A negative weight prefers the opposite.
        weight: f32 = weight(),
    }

    /// Measures how far a point is above something.
    pub struct Height {
        /// What the height is above.
        from: Context = choice(Context::Target),
        /// Whether the test drops points outside `min` to `max`, scores them, or does both.
        purpose: Purpose = choice(Purpose::Score),
        /// The height that is 0 on the curve.
        min: f32 = number(-20.0, -500.0..=500.0, "m"),
        /// The height that is 1 on the curve.
        max: f32 = number(20.0, -500.0..=500.0, "m"),
        /// How the measure becomes a score.
        curve: Scoring = choice(Scoring::Linear),
        /// How much the score counts. A negative weight prefers the opposite.
        weight: f32 = weight(),
    }

    /// Measures a point against a facing: 1 is dead ahead and -1 is right behind.
    pub struct Dot {
        /// Whose place and facing.
        from: Context = choice(Context::Target),
        /// Whether the test drops points outside `min` to `max`, scores them, or does both.
        purpose: Purpose = choice(Purpose::Score),
        /// The dot product that is 0 on the curve.
        min: f32 = number(-1.0, -1.0..=1.0, ""),
        /// The dot product that is 1 on the curve.
        max: f32 = number(1.0, -1.0..=1.0, ""),
        /// How the measure becomes a score.
        curve: Scoring = choice(Scoring::Linear),
        /// How much the score counts. A negative weight prefers the opposite.
        weight: f32 = weight(),
    }

    /// Scores each point by chance, anew on each run.
    pub struct Random {
        /// How much the score counts.
        weight: f32 = weight(),
    }
}

fn weight() -> Rule {
    number(1.0, -10.0..=10.0, "")
}

variants! {
    pub enum Generator {
        Sphere(Sphere) = "sphere",
    }
}

variants! {
    pub enum Test {
        Trace(Trace) = "trace",
        Distance(Distance) = "distance",
        Height(Height) = "height",
        Dot(Dot) = "dot",
        Random(Random) = "random",
    }
}

words! {
    /// A place and a facing that a query refers to. `Target` is always the belief, never the truth.
    pub enum Context {
        Myself = "self",
        Target = "target",
        Centre = "centre",
    }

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
}

/// What the tests that measure a number have in common.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub from: Context,
    pub purpose: Purpose,
    pub min: f32,
    pub max: f32,
    pub curve: Scoring,
    pub weight: f32,
}

impl Test {
    pub fn scale(&self) -> Option<Scale> {
        match *self {
            Self::Distance(Distance { from, purpose, min, max, curve, weight })
            | Self::Height(Height { from, purpose, min, max, curve, weight })
            | Self::Dot(Dot { from, purpose, min, max, curve, weight }) => {
                Some(Scale { from, purpose, min, max, curve, weight })
            }
            Self::Random(Random { weight }) => Some(Scale {
                from: Context::Myself,
                purpose: Purpose::Score,
                min: 0.0,
                max: 1.0,
                curve: Scoring::Linear,
                weight,
            }),
            Self::Trace(_) => None,
        }
    }
}

impl Sphere {
    /// The radius in grid steps, a hair over so that points on the surface survive rounding.
    pub fn reach(&self) -> f32 {
        self.radius / self.spacing + 1e-4
    }

    /// Exact near the limit, and the ball's volume far above it.
    pub fn point_count(&self) -> u64 {
        let reach = self.reach();
        if reach > 30.0 {
            return (4.0 / 3.0 * std::f32::consts::PI * reach * reach * reach) as u64;
        }
        self.steps().count() as u64
    }

    /// The points, in grid steps from the centre.
    pub fn steps(&self) -> impl Iterator<Item = glam::Vec3> {
        let reach = self.reach();
        let axis = move || (-(reach as i32)..=reach as i32).map(|step| step as f32);
        axis()
            .flat_map(move |x| axis().flat_map(move |y| axis().map(move |z| glam::vec3(x, y, z))))
            .filter(move |step| step.length_squared() <= reach * reach)
    }
}
