use crate::stats::{Estimate, Moments, RISK};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The share of 4,000 intervals, each from `runs` draws, that hold `truth`.
fn coverage(
    truth: f64,
    runs: usize,
    draw: impl Fn(f64, f64) -> f64,
    estimate: impl Fn(&Moments) -> Estimate,
) -> f64 {
    let mut random = Pcg32::seed_from_u64(1);
    let covers = (0..4000).filter(|_| {
        let it = estimate(&(0..runs).map(|_| draw(random.random(), random.random())).collect());
        it.low.is_none_or(|low| low <= truth) && it.high.is_none_or(|high| truth <= high)
    });
    covers.count() as f64 / 4000.0
}

#[test]
fn intervals_cover_the_true_value_of_known_distributions_about_95_times_in_100() {
    let normal = |draw, _| distrs::Normal::ppf(draw, 10.0, 3.0);
    let chance = |rate: f64| move |draw: f64, _| f64::from(draw < rate);
    let paired = |a: f64, b: f64| f64::from(b < 0.6) - f64::from(a < 0.4);
    for (what, covered, least) in [
        ("normal, 3 runs", coverage(10.0, 3, normal, Moments::mean), 0.94),
        ("normal, 40 runs", coverage(10.0, 40, normal, Moments::mean), 0.94),
        ("uniform", coverage(0.5, 20, |draw, _| draw, Moments::mean), 0.94),
        ("exponential", coverage(1.0, 40, |draw, _| -(1.0 - draw).ln(), Moments::mean), 0.92),
        ("an even rate", coverage(0.5, 40, chance(0.5), Moments::rate), 0.93),
        ("a rare rate", coverage(0.05, 40, chance(0.05), Moments::rate), 0.93),
        ("paired rates", coverage(0.2, 30, paired, |it| it.difference_of_rates(RISK)), 0.93),
        ("paired values", coverage(0.0, 10, |a, b| a.ln() - b.ln(), |it| it.difference(RISK)), 0.94),
    ] {
        assert!((least..0.975).contains(&covered), "{what}: {covered}");
    }
}

#[test]
fn intervals_match_the_textbook_and_claim_nothing_from_too_little() {
    let ends = |it: Estimate| [it.low, it.high].map(|end| (end.unwrap() * 1000.0).round() / 1000.0);
    assert_eq!(ends(Moments::from_iter([1.0, 2.0, 3.0, 4.0, 5.0]).mean()), [1.037, 4.963]);
    assert_eq!(ends(Moments::from_iter([1.0; 8]).padded(10).rate()), [0.49, 0.943]);
    assert_eq!(
        ends(Moments::from_iter([4.0, 8.0]).padded(4).mean()),
        ends(Moments::from_iter([0.0, 4.0, 0.0, 8.0]).mean())
    );
    assert_eq!(Moments::from_iter([7.0]).mean().low, None);
    assert_eq!(
        [3, 9].map(|runs| Moments::from_iter(vec![1.0; runs]).difference(RISK).is_clear()),
        [false, true]
    );
}
