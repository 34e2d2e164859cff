//! What a design is claimed to do, for `rookery verify`.

use crate::declare::*;
use crate::problem::Problem;
use indexmap::IndexMap;

fn bound() -> Rule {
    number(0.0, -1e9..=1e9, "").optional()
}

records! {
    /// A file of claims.
    pub struct Claims {
        /// Each is one test.
        claims: IndexMap<String, Claim> = named::<Claim>(1000).required(),
    }

    /// Bounds on one metric, over some fights.
    pub struct Claim {
        /// The claim in words, which a failure repeats.
        says: String = text(""),
        /// A shipped name, or a file from this one's folder. Without it, it is the level that the claim is in, or else `arena`.
        level: Option<String> = text("").optional(),
        /// Likewise, as `--preset`.
        presets: Vec<String> = list_of(text(""), 16),
        /// Each is `PATH=VALUE`, as `--set`.
        set: Vec<String> = list_of(text(""), 64),
        /// A mix, as `--spawn`.
        spawn: Option<String> = text("").optional(),
        /// Who flies.
        bot: String = text("ace"),
        /// The first seed.
        seed: u32 = whole(1, 0..=1_000_000_000),
        /// How many seeds.
        seeds: u32 = whole(20, 1..=100_000),
        /// A fight stops after this long.
        seconds: f32 = number(600.0, 0.1..=86_400.0, "s"),
        /// What is measured.
        metric: String = text("").required(),
        /// Another metric, by which each run's value is divided.
        per: Option<String> = text("").optional(),
        /// An earlier claim of this file. Its value on the same seed is taken from each run's.
        minus: Option<String> = text("").optional(),
        /// The lower bound.
        at_least: Option<f64> = bound(),
        /// The upper bound.
        at_most: Option<f64> = bound(),
        /// What must be within the bounds: the mean, its whole 95% interval, or every run.
        judged: Judged = choice(Judged::Mean),
        /// Each is `PATH=VALUE`. Together they switch off what the claim is about, so with them it must fail.
        fails_with: Vec<String> = list_of(text(""), 64),
    }
}

words! {
    pub enum Judged {
        Mean = "mean",
        Interval = "interval",
        Every = "every",
    }
}

impl Claims {
    pub(crate) fn problems(&self) -> Vec<Problem> {
        let wrong = self.claims.iter().filter_map(|(name, claim)| {
            let problem = match (claim.at_least, claim.at_most) {
                (None, None) => {
                    Problem::new("it has no bound, so it cannot fail", "give `at_least` or `at_most`")
                }
                (Some(low), Some(high)) if low > high => {
                    Problem::new("`at_least` is above `at_most`", "swap them")
                }
                _ => return None,
            };
            Some(problem.at(format!("claims.{name}")))
        });
        wrong
            .chain(self.claims.is_empty().then(|| Problem::new("there is no claim", "add one").at("claims")))
            .collect()
    }
}
