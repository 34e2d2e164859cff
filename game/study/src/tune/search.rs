//! Finds a point at which noisy means meet their targets. A point has a share of each knob's range.
//!
//! A particle swarm finds the region. Then planes are fitted to all the fights nearby, and followed in ever
//! smaller steps: a fit pools hundreds of fights, where a race between points would reward luck.

use super::goals::Target;
use argmin::core::{CostFunction, Executor};
use argmin::solver::particleswarm::ParticleSwarm;
use rand::SeedableRng;
use std::cell::{Cell, RefCell};
use std::ops::Range;

/// The cost of moving a knob across its whole range. Missing a target by its tolerance costs 1.
const RELUCTANCE: f64 = 0.1;
/// How far to each side the first step looks, and the share of that which each next one does.
const FIRST_REACH: f64 = 0.2;
const NARROWING: f64 = 0.7;
const LEAST_REACH: f64 = 0.02;
/// As multiples of the search's seeds: for each point of a step, and for a trial of the point reached.
const STEP_SEEDS: u64 = 2;
const TRIAL_SEEDS: u64 = 10;
const MOST_TRIALS: u64 = 5;
const SWEEPS: usize = 30;

/// Gives each target's mean at a point, over some seeds.
pub type Measure<'a> = &'a dyn Fn(&[f64], Range<u64>) -> anyhow::Result<Vec<f64>>;

pub struct Search<'a> {
    pub targets: &'a [Target],
    pub start: Vec<f64>,
    pub seeds: u64,
    pub rounds: u64,
    pub measure: Measure<'a>,
}

struct Sample {
    point: Vec<f64>,
    means: Vec<f64>,
    seeds: u64,
}

/// A search under way.
struct Run<'a> {
    search: &'a Search<'a>,
    samples: RefCell<Vec<Sample>>,
    used_seeds: Cell<u64>,
}

/// One target's mean near a centre.
struct Plane {
    at_the_centre: f64,
    slopes: Vec<f64>,
}

impl Search<'_> {
    fn particles(&self) -> usize {
        6 + 2 * self.start.len()
    }

    fn steps(&self) -> u64 {
        self.rounds + 1
    }

    /// The seeds that it plays if its first trial goes well.
    pub fn usual_seeds(&self) -> u64 {
        let swarm = 1 + self.particles() as u64 * (self.rounds + 1);
        let step = (2 * self.start.len() as u64 + 1) * STEP_SEEDS;
        (swarm + step * self.steps() + TRIAL_SEEDS) * self.seeds
    }

    /// The best point, and the first seed that had no part in finding it.
    pub fn run(&self, random_seed: u64) -> anyhow::Result<(Vec<f64>, u64)> {
        let run = Run { search: self, samples: RefCell::default(), used_seeds: Cell::new(self.seeds) };
        let mut centre = run.swarm(random_seed)?;
        let mut reach = FIRST_REACH;
        for _ in 0..self.steps() {
            centre = run.step(&centre, reach)?;
            reach = (reach * NARROWING).max(LEAST_REACH);
        }
        let mut trials = Vec::new();
        for trial in 1..=MOST_TRIALS {
            let means = run.sample(&centre, run.fresh_seeds(TRIAL_SEEDS))?;
            if self.targets.iter().zip(&means).all(|(target, mean)| target.is_well_met(*mean)) {
                return Ok((centre, run.used_seeds.get()));
            }
            trials.push((self.miss(&centre, &means), centre.clone()));
            if trial < MOST_TRIALS {
                centre = run.step(&centre, reach)?;
                reach = (reach * NARROWING).max(LEAST_REACH);
            }
        }
        trials.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok((trials.swap_remove(0).1, run.used_seeds.get()))
    }

    fn miss(&self, point: &[f64], means: &[f64]) -> f64 {
        let misses = self.targets.iter().zip(means).map(|(target, mean)| target.miss(*mean));
        let moves = point.iter().zip(&self.start).map(|(share, start)| (share - start).abs() * RELUCTANCE);
        misses.chain(moves).sum()
    }
}

impl CostFunction for &Run<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> anyhow::Result<f64> {
        Ok(self.search.miss(point, &self.sample(point, 0..self.search.seeds)?))
    }
}

impl Run<'_> {
    fn fresh_seeds(&self, multiple: u64) -> Range<u64> {
        let first = self.used_seeds.get();
        self.used_seeds.set(first + self.search.seeds * multiple);
        first..self.used_seeds.get()
    }

    fn sample(&self, point: &[f64], seeds: Range<u64>) -> anyhow::Result<Vec<f64>> {
        let means = (self.search.measure)(point, seeds.clone())?;
        self.samples.borrow_mut().push(Sample {
            point: point.into(),
            means: means.clone(),
            seeds: seeds.end - seeds.start,
        });
        Ok(means)
    }

    fn swarm(&self, random_seed: u64) -> anyhow::Result<Vec<f64>> {
        let search = self.search;
        let size = search.start.len();
        self.cost(&search.start)?;
        let swarm = ParticleSwarm::new((vec![0.0; size], vec![1.0; size]), search.particles());
        let swarm = swarm.with_rng_generator(rand_pcg::Pcg32::seed_from_u64(random_seed));
        Executor::new(self, swarm).configure(|state| state.max_iters(search.rounds)).run()?;
        // They all share their seeds and so their luck, which no fit could average out.
        let mut samples = self.samples.take();
        samples.sort_by(|a, b| search.miss(&a.point, &a.means).total_cmp(&search.miss(&b.point, &b.means)));
        Ok(samples.swap_remove(0).point)
    }

    /// Looks `reach` to each side on every axis, and gives the best point that the fit then shows.
    fn step(&self, centre: &[f64], reach: f64) -> anyhow::Result<Vec<f64>> {
        let seeds = self.fresh_seeds(STEP_SEEDS);
        self.sample(centre, seeds.clone())?;
        for axis in 0..centre.len() {
            for side in [-reach, reach] {
                let mut point = centre.to_vec();
                point[axis] = (point[axis] + side).clamp(0.0, 1.0);
                self.sample(&point, seeds.clone())?;
            }
        }
        let planes =
            Vec::from_iter((0..self.search.targets.len()).map(|target| self.fit(target, centre, reach)));
        let foreseen_miss = |point: &[f64]| {
            self.search.miss(point, &Vec::from_iter(planes.iter().map(|plane| plane.at(point, centre))))
        };
        Ok(descend(centre, reach, foreseen_miss))
    }

    /// By least squares, in which a sample counts for less the further off it is.
    fn fit(&self, target: usize, centre: &[f64], reach: f64) -> Plane {
        let samples = self.samples.borrow();
        let weight = |sample: &Sample| {
            let gaps =
                sample.point.iter().zip(centre).map(|(share, middle)| ((share - middle) / reach).powi(2));
            sample.seeds as f64 * libm::exp(-gaps.sum::<f64>())
        };
        let weights = Vec::from_iter(samples.iter().map(weight));
        let mut errors = Vec::from_iter(samples.iter().map(|sample| sample.means[target]));
        // Each term in turn takes up what it can of the errors that are left.
        let mut take_up = |term: &dyn Fn(&Sample) -> f64| {
            let weighed = || samples.iter().zip(&weights).map(|(sample, weight)| (term(sample), weight));
            let size: f64 = weighed().map(|(term, weight)| weight * term * term).sum();
            let overlap: f64 =
                weighed().zip(&errors).map(|((term, weight), error)| weight * term * error).sum();
            let gain = overlap / size.max(1e-12);
            for (error, sample) in errors.iter_mut().zip(samples.iter()) {
                *error -= gain * term(sample);
            }
            gain
        };
        let mut plane = Plane { at_the_centre: 0.0, slopes: vec![0.0; centre.len()] };
        for _ in 0..SWEEPS {
            plane.at_the_centre += take_up(&|_| 1.0);
            for (axis, slope) in plane.slopes.iter_mut().enumerate() {
                *slope += take_up(&|sample| sample.point[axis] - centre[axis]);
            }
        }
        plane
    }
}

impl Plane {
    fn at(&self, point: &[f64], centre: &[f64]) -> f64 {
        let rises = self
            .slopes
            .iter()
            .zip(point)
            .zip(centre)
            .map(|((slope, share), middle)| slope * (share - middle));
        self.at_the_centre + rises.sum::<f64>()
    }
}

/// The lowest point within `reach` of `centre`, found one axis at a time.
fn descend(centre: &[f64], reach: f64, cost: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    const NOTCHES: i32 = 100;
    let mut best = (cost(centre), centre.to_vec());
    for axis in (0..centre.len()).cycle().take(SWEEPS * centre.len()) {
        let mut point = best.1.clone();
        for notch in -NOTCHES..=NOTCHES {
            point[axis] = (centre[axis] + reach * f64::from(notch) / f64::from(NOTCHES)).clamp(0.0, 1.0);
            let here = cost(&point);
            if here < best.0 {
                best = (here, point.clone());
            }
        }
    }
    best.1
}

#[test]
fn at_its_defaults_it_meets_a_reachable_rate_nine_times_in_ten() {
    use rand::Rng;
    fn rising(odds: f64) -> f64 {
        1.0 / (1.0 + (-odds).exp())
    }
    type Truth = fn(&[f64]) -> f64;
    let shapes: [(&str, usize, Truth); 4] = [
        ("gentle", 1, |at| 0.2 + 0.6 * at[0]),
        ("steep", 1, |at| rising((at[0] - 0.8) * 25.0)),
        ("in steps", 1, |at| (at[0] * 9.0).floor() / 9.0),
        ("of three knobs", 3, |at| rising(at[0] * 8.0 - at[1] * at[1] * 5.0 - 4.0)),
    ];
    for (shape, knobs, truth) in shapes {
        let met = (0..50).filter(|trial| {
            let won = |point: &[f64], seeds: Range<u64>| {
                let luck = |seed: u64| rand_pcg::Pcg32::seed_from_u64(trial << 32 | seed).random::<f64>();
                seeds.clone().filter(|seed| luck(*seed) < truth(point)).count() as f64 / seeds.count() as f64
            };
            let targets = [Target::parse("won=60%").unwrap()];
            let measure = |point: &[f64], seeds| Ok(vec![won(point, seeds)]);
            let search = Search {
                targets: &targets,
                start: vec![0.5; knobs],
                seeds: 16,
                rounds: 4,
                measure: &measure,
            };
            let (best, unused) = search.run(*trial).unwrap();
            (0.5..=0.7).contains(&won(&best, unused..unused + 16 * super::CONFIRMING_SEEDS))
        });
        let met = met.count();
        assert!(met >= 45, "{shape}: {met} of 50");
    }
}
