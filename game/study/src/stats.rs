//! Means and their intervals.

use distrs::{Normal, StudentsT};
use serde::Serialize;

/// The chance that an interval misses, or that any of a family of them does.
pub const RISK: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// Both are `None` where the runs are too few to say.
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

/// A running mean and spread, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: u64,
    mean: f64,
    squares: f64,
    has_negatives: bool,
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut moments = Self::default();
        values.into_iter().for_each(|value| moments.add(value));
        moments
    }
}

fn normal(risk: f64) -> f64 {
    Normal::ppf(1.0 - risk / 2.0, 0.0, 1.0)
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        let gap = value - self.mean;
        self.count += 1;
        self.mean += gap / self.count as f64;
        self.squares += gap * (value - self.mean);
        self.has_negatives |= value < 0.0;
    }

    /// With zeros for the runs that had no value, up to `count`.
    pub fn padded(self, count: u64) -> Self {
        let (had, all) = (self.count as f64, count.max(1) as f64);
        let squares = self.squares + self.mean * self.mean * had * (all - had) / all;
        Self { count, mean: self.mean * (had / all), squares, ..self }
    }

    pub fn is_always_zero(&self) -> bool {
        self.mean == 0.0 && self.squares == 0.0
    }

    fn within(&self, margin: Option<f64>) -> Estimate {
        Estimate {
            mean: self.mean,
            low: margin.map(|it| self.mean - it),
            high: margin.map(|it| self.mean + it),
            runs: self.count,
        }
    }

    fn student(&self, risk: f64) -> Estimate {
        let runs = self.count as f64;
        self.within((self.count > 1).then(|| {
            StudentsT::ppf(1.0 - risk / 2.0, runs - 1.0) * (self.squares / (runs - 1.0) / runs).sqrt()
        }))
    }

    /// Student's interval, which stops at zero where no run went below that.
    pub fn mean(&self) -> Estimate {
        let estimate = self.student(RISK);
        Estimate {
            low: estimate.low.map(|low| if self.has_negatives { low } else { low.max(0.0) }),
            ..estimate
        }
    }

    /// Wilson's interval, for values that are each 0 or 1.
    pub fn rate(&self) -> Estimate {
        let (runs, z) = (self.count.max(1) as f64, normal(RISK));
        let (rate, pull) = ((self.mean * runs).round() / runs, z * z / runs);
        let margin = z * ((rate * (1.0 - rate) + pull / 4.0) / runs).sqrt();
        let end = |side: f64| ((rate + pull / 2.0 + side * margin) / (1.0 + pull)).clamp(0.0, 1.0);
        Estimate {
            mean: rate,
            low: Some(end(-1.0).min(rate)),
            high: Some(end(1.0).max(rate)),
            runs: self.count,
        }
    }

    /// Student's interval, for differences within pairs.
    pub fn difference(&self, risk: f64) -> Estimate {
        // A few equal differences have no spread, yet are only as rare as that many heads in a row.
        let is_too_few = self.squares == 0.0 && self.mean != 0.0 && (1.0 - self.count as f64).exp2() > risk;
        if is_too_few { self.within(None) } else { self.student(risk) }
    }

    /// Bonett and Price's interval, for differences within pairs of values that are each 0 or 1.
    pub fn difference_of_rates(&self, risk: f64) -> Estimate {
        let runs = self.count as f64;
        let (net, unlike) = (self.mean * runs, self.squares + self.mean * self.mean * runs);
        let (centre, apart) = (net / (runs + 2.0), (unlike + 2.0) / (runs + 2.0));
        let margin = normal(risk) * ((apart - centre * centre) / (runs + 2.0)).sqrt();
        let (low, high) = (
            (centre - margin).clamp(-1.0, self.mean.max(-1.0)),
            (centre + margin).clamp(self.mean.min(1.0), 1.0),
        );
        Estimate { mean: self.mean, low: Some(low), high: Some(high), runs: self.count }
    }
}
