use crate::stats::Values::{Paired, Plain};
use crate::stats::{Estimate, Moments, RISK, Values};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rookery_sim::metrics::Scale::{Amount, Count, Rate};

/// Makes a value from two even draws from 0 to 1.
type Source = fn(f64, f64) -> f64;

/// The share of 4,000 intervals, each from `runs` draws, that hold `truth`.
fn coverage(source: Source, truth: f64, values: Values, runs: usize) -> f64 {
    let mut random = Pcg32::seed_from_u64(1);
    let covers = (0..4000).filter(|_| {
        let sample: Moments = (0..runs).map(|_| source(random.random(), random.random())).collect();
        let it = sample.estimate(values, RISK);
        it.low.is_none_or(|low| low <= truth) && it.high.is_none_or(|high| truth <= high)
    });
    covers.count() as f64 / 4000.0
}

fn normal(draw: f64) -> f64 {
    distrs::Normal::ppf(draw, 0.0, 1.0)
}

/// `cargo test -p rookery-study intervals -- --nocapture` prints the table in docs/studies.md.
#[test]
fn intervals_cover_the_true_value_of_even_skewed_and_rare_metrics_about_95_times_in_100() {
    let sources: [(&str, Source, f64, Values); 11] = [
        ("normal", |a, _| 10.0 + 3.0 * normal(a), 10.0, Plain(Amount)),
        ("exponential", |a, _| -a.ln(), 1.0, Plain(Amount)),
        ("log-normal", |a, _| normal(a).exp(), 0.5_f64.exp(), Plain(Amount)),
        ("mostly at the time limit", |a, _| (-a.ln()).min(0.2), 1.0 - (-0.2_f64).exp(), Plain(Amount)),
        ("a count, in 1 run of 10", |a, _| (-a.log10()).floor(), 1.0 / 9.0, Plain(Count)),
        ("damage, in 1 run of 10", |a, b| if a < 0.1 { -30.0 * b.ln() } else { 0.0 }, 3.0, Plain(Amount)),
        ("an even rate", |a, _| (a < 0.5).into(), 0.5, Plain(Rate)),
        ("a rate of 5%", |a, _| (a < 0.05).into(), 0.05, Plain(Rate)),
        ("paired rates", |a, b| f64::from(b < 0.6) - f64::from(a < 0.4), 0.2, Paired(Rate)),
        ("paired exponentials", |a, b| a.ln() - 2.0 * b.ln(), 1.0, Paired(Amount)),
        ("paired rare counts", |a, b| f64::from(b < 0.2) - f64::from(a < 0.05), 0.15, Paired(Count)),
    ];
    for (what, source, truth, values) in sources {
        let covered = [10, 40, 200].map(|runs| coverage(source, truth, values, runs));
        println!("| {what} | {:.0?} |", covered.map(|share| share * 100.0));
        assert!(covered[0] >= 0.91, "{what}: {covered:?}");
        assert!(covered[1..].iter().all(|share| (0.93..0.996).contains(share)), "{what}: {covered:?}");
    }
}

#[test]
fn intervals_match_the_textbook_and_claim_nothing_from_too_little() {
    let ends = |it: Estimate| [it.low, it.high].map(|end| end.map(|end| (end * 1000.0).round() / 1000.0));
    let of = |sample: &[f64], values| Moments::from_iter(sample.iter().copied()).estimate(values, RISK);
    assert_eq!(ends(of(&[1.0, 2.0, 3.0, 4.0, 5.0], Plain(Amount))), [Some(1.037), Some(4.963)]);
    let padded = Moments::from_iter([1.0; 8]).padded(10);
    assert_eq!(ends(padded.estimate(Plain(Rate), RISK)), [Some(0.49), Some(0.943)]);
    assert_eq!(ends(of(&[7.0], Plain(Amount))), [None; 2]);
    assert_eq!(ends(of(&[0.0; 10], Plain(Count))), [Some(0.0), Some(0.308)]);
    assert_eq!(ends(of(&[0.0; 10], Plain(Amount))), [Some(0.0), None]);
    assert_eq!([3, 9].map(|runs| of(&vec![1.0; runs], Paired(Amount)).is_clear()), [false, true]);
}
