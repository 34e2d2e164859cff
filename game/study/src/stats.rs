//! Means and their intervals. Every study estimates through [`Moments::estimate`].

use distrs::{Normal, StudentsT};
use rookery_sim::metrics::Scale;
use serde::Serialize;

/// The chance that an interval misses, or that any of a family of them does.
pub const RISK: f64 = 0.05;
/// A small sample shows less skew than its source has, so Johnson's correction is taken this many times.
/// The simulation in `tests/intervals.rs` sets it.
const SKEW_ALLOWANCE: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// An end is `None` where the runs are too few to say.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// The runs that had this metric.
    pub runs: u64,
}

impl Estimate {
    /// Whether its interval leaves out zero.
    pub fn is_clear(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }
}

/// What the values are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    /// One from each run.
    Plain(Scale),
    /// One run's less another's, seed by seed.
    Paired(Scale),
}

/// A running mean, with the sums of squares and cubes about it, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: u64,
    mean: f64,
    squares: f64,
    cubes: f64,
    has_negatives: bool,
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        for value in values {
            moments.add(value);
        }
        moments
    }
}

fn normal(risk: f64) -> f64 {
    Normal::ppf(1.0 - risk / 2.0, 0.0, 1.0)
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let count = self.count as f64;
        let step = (value - self.mean) / count;
        let square = step * step * count * (count - 1.0);
        self.mean += step;
        self.cubes += square * step * (count - 2.0) - 3.0 * step * self.squares;
        self.squares += square;
        self.has_negatives |= value < 0.0;
    }

    /// With zeros for the runs that had no value, up to `count`.
    pub fn padded(mut self, count: u64) -> Self {
        for _ in self.count..count {
            self.add(0.0);
        }
        self
    }

    pub fn is_always_zero(&self) -> bool {
        self.mean == 0.0 && self.squares == 0.0
    }

    pub fn estimate(&self, values: Values, risk: f64) -> Estimate {
        let mut mean = self.mean;
        let [mut low, high] = match values {
            Values::Plain(Scale::Rate) => {
                mean = (mean * self.count as f64).round() / self.count.max(1) as f64;
                self.wilson(mean, risk).map(Some)
            }
            Values::Paired(Scale::Rate) => self.bonett_price(risk).map(Some),
            _ if self.count < 2 => [None; 2],
            _ if self.squares == 0.0 => self.unvaried(values, risk),
            _ => self.skewed_student(risk).map(Some),
        };
        if matches!(values, Values::Plain(_)) && self.count > 1 && !self.has_negatives {
            low = Some(low.map_or(0.0, |low| low.max(0.0)));
        }
        Estimate { mean, low, high, runs: self.count }
    }

    /// Student's interval, stretched on the side of the longer tail.
    fn skewed_student(&self, risk: f64) -> [f64; 2] {
        let runs = self.count as f64;
        let t = StudentsT::ppf(1.0 - risk / 2.0, runs - 1.0);
        let margin = t * (self.squares / (runs - 1.0) / runs).sqrt();
        let stretch = SKEW_ALLOWANCE * (2.0 * t * t + 1.0) / 6.0 * self.cubes / self.squares / runs;
        [self.mean - margin + stretch.min(0.0), self.mean + margin + stretch.max(0.0)]
    }

    /// Runs that all agree leave room for a share of others that would not.
    fn unvaried(&self, values: Values, risk: f64) -> [Option<f64>; 2] {
        let unseen = 1.0 - (risk / 2.0).powf(1.0 / self.count as f64);
        let their_gap = match values {
            // As with a coin that has always come up heads, the others may have the other sign.
            Values::Paired(_) if self.mean != 0.0 => Some(2.0 * self.mean.abs()),
            Values::Plain(Scale::Count) | Values::Paired(Scale::Count) => Some(1.0),
            // Zeros say nothing of how large an amount is when it comes.
            _ => (self.mean != 0.0).then_some(self.mean.abs()),
        };
        [-1.0, 1.0].map(|side| their_gap.map(|gap| self.mean + side * gap * unseen))
    }

    fn wilson(&self, rate: f64, risk: f64) -> [f64; 2] {
        let runs = self.count.max(1) as f64;
        let z = normal(risk);
        let pull = z * z / runs;
        let margin = z * ((rate * (1.0 - rate) + pull / 4.0) / runs).sqrt();
        let end = |side: f64| ((rate + pull / 2.0 + side * margin) / (1.0 + pull)).clamp(0.0, 1.0);
        [end(-1.0).min(rate), end(1.0).max(rate)]
    }

    fn bonett_price(&self, risk: f64) -> [f64; 2] {
        let runs = self.count as f64;
        let unlike = self.squares + self.mean * self.mean * runs;
        let centre = self.mean * runs / (runs + 2.0);
        let apart = (unlike + 2.0) / (runs + 2.0);
        let margin = normal(risk) * ((apart - centre * centre) / (runs + 2.0)).sqrt();
        [(centre - margin).clamp(-1.0, self.mean.max(-1.0)), (centre + margin).clamp(self.mean.min(1.0), 1.0)]
    }
}
