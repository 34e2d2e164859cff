//! `--target` and `--move`.

use crate::plan::Design;
use crate::vary::{amount, tidy, tunables, word, written};
use anyhow::{Context, bail, ensure};
use rookery_content::declare::Shape;
use rookery_host::HEADLESS_BOT;
use rookery_sim::metrics::Scale;
use serde_json::Value;

/// A single value is met within this: in points for a rate, and otherwise as a share of it.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Debug)]
pub struct Target {
    bot: Option<String>,
    pub metric: String,
    pub band: [f64; 2],
    /// It was given as one value, and the middle of the band is best.
    is_a_point: bool,
}

impl Target {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let misuse = "write it as novice:won=40% or ace:seconds=60..90";
        let number = |text: &str| {
            let percent = text.trim().strip_suffix('%');
            let (number, _) =
                amount(percent.unwrap_or(text)).filter(|(_, is_factor)| !is_factor).context(misuse)?;
            anyhow::Ok(if percent.is_some() { number / 100.0 } else { number })
        };
        let (name, wanted) = text.split_once('=').context(misuse)?;
        let (bot, metric) =
            name.split_once(':').map_or((None, name), |(bot, metric)| (Some(bot.trim().into()), metric));
        let (from, to) = wanted.split_once("..").unwrap_or((wanted, wanted));
        let from = number(from)?;
        let to = number(to)?;
        let is_a_rate = rookery_modes::metrics().scale_of(metric.trim()) == Scale::Rate;
        ensure!(from <= to, "the lower end comes first");
        ensure!(!is_a_rate || from >= 0.0 && to <= 1.0, "a rate is from 0 to 1, or from 0% to 100%");
        let slack = if from < to {
            0.0
        } else if is_a_rate || from == 0.0 {
            TOLERANCE
        } else {
            TOLERANCE * from.abs()
        };
        Ok(Self {
            bot,
            metric: metric.trim().into(),
            band: [from - slack, to + slack].map(tidy),
            is_a_point: from == to,
        })
    }

    pub fn bot(&self, design: &Design) -> String {
        self.bot.clone().unwrap_or_else(|| design.bot_or(HEADLESS_BOT))
    }

    /// A rate's band, which may overhang to keep its middle, is cut off at 0 and 1.
    pub fn reachable_band(&self) -> [f64; 2] {
        if rookery_modes::metrics().scale_of(&self.metric) == Scale::Rate {
            self.band.map(|end| end.clamp(0.0, 1.0))
        } else {
            self.band
        }
    }

    /// Whether it is in the middle half of the band, which leaves room for the luck of other seeds.
    pub fn is_well_met(&self, mean: f64) -> bool {
        let [low, high] = self.band;
        (mean - low.midpoint(high)).abs() <= (high - low) / 4.0
    }

    /// 1 at the edge of the band. It falls inside too, so that a fresh set of seeds still lands there.
    pub fn miss(&self, mean: f64) -> f64 {
        let [low, high] = self.band;
        let out = (mean - (low + high) / 2.0).abs() / ((high - low) / 2.0);
        if self.is_a_point { out } else { (out * 1.25 - 0.25).max(0.0) }.powi(2)
    }
}

pub struct Knob {
    pub path: String,
    ends: [f64; 2],
    is_factor: bool,
    is_whole: bool,
    /// The share of its range at which it is now.
    pub start: f64,
}

/// What a knob did to one of the tunables that it moves.
#[derive(Clone, serde::Serialize)]
pub struct Change {
    path: String,
    from: Value,
    to: Value,
}

impl std::fmt::Display for Change {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}: {} → {}", self.path, word(&self.from), word(&self.to))
    }
}

impl Knob {
    /// Whether its value is one tunable's own, with nothing to work out.
    pub fn is_plain(&self) -> bool {
        !self.is_factor && !self.path.contains('*')
    }

    pub fn changes(&self, before: &Design, after: &Design) -> anyhow::Result<Vec<Change>> {
        let pairs = tunables(&before.stack, &self.path)?.into_iter().zip(tunables(&after.stack, &self.path)?);
        let changes = pairs.map(|(old, new)| Change { path: old.path, from: old.value, to: new.value });
        Ok(changes.filter(|it| it.from != it.to).collect())
    }

    /// With no range, from half to double.
    pub fn parse(text: &str, design: &Design) -> anyhow::Result<Self> {
        let (path, range) = text.split_once('=').unwrap_or((text, "x0.5..x2"));
        let ends = range.split_once("..").and_then(|(from, to)| amount(from).zip(amount(to)));
        let Some(((from, is_factor), (to, _))) = ends.filter(|(from, to)| from.0 < to.0 && from.1 == to.1)
        else {
            bail!("--move {text}: write its range as 100..400 or x0.5..x2")
        };
        let found = tunables(&design.stack, path)?;
        ensure!(
            !is_factor || found.iter().any(|it| it.value != 0.0),
            "`{path}` is 0, which no factor moves; give it a range, as in {path}=0..10"
        );
        let is_whole =
            !is_factor && found.iter().any(|it| matches!(it.shape, Shape::Number(span) if span.whole));
        let now = if is_factor { 1.0 } else { found[0].value.as_f64().unwrap_or(from) }.clamp(from, to);
        let start =
            if from > 0.0 { (now / from).ln() / (to / from).ln() } else { (now - from) / (to - from) };
        let knob = Self { path: path.into(), ends: [from, to], is_factor, is_whole, start };
        [0.0, 1.0]
            .into_iter()
            .try_for_each(|end| design.with(path, &knob.at(end)).map(drop))
            .with_context(|| format!("--move {text}"))?;
        Ok(knob)
    }

    /// To three figures. Equal steps multiply, where the range allows that.
    pub fn at(&self, share: f64) -> Value {
        let [from, to] = self.ends;
        let exact = if from > 0.0 { from * (to / from).powf(share) } else { from + (to - from) * share };
        let short = format!("{exact:.2e}").parse().unwrap_or(exact).clamp(from, to);
        written((if self.is_whole { short.round() } else { short }, self.is_factor))
    }
}
