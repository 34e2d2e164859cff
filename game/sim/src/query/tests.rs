use super::*;
use crate::math::{in_unit_ball, stream};
use crate::scenarios::stack;
use glam::vec3;

fn flank(edits: &str) -> Arc<Plan> {
    Arc::new(Plan::new("flank", &stack("range", edits).tuning().queries["flank"]))
}

fn situation(myself: Vec3, target: Vec3, facing: Vec3) -> Situation {
    let target = Some(Pose { position: target, facing });
    Situation {
        myself: Pose { position: myself, facing: Vec3::Z },
        target,
        room: 1.5,
        claims: Vec::new(),
        chance: 7,
    }
}

fn report(plan: &Arc<Plan>, situation: &Situation, geometry: &Geometry) -> QueryReport {
    Decision { plan: plan.clone(), situation: situation.clone(), tick: 0, winner: None }.report(geometry)
}

fn geometry(level: &str) -> Geometry {
    crate::terrain::geometry(stack(level, "").level())
}

fn in_the_open() -> Situation {
    situation(vec3(3.0, 41.0, -22.0), vec3(0.0, 40.0, 0.0), vec3(0.1, 0.2, -1.0).normalize())
}

#[test]
fn flank_has_925_points_and_picks_one_behind_the_target() {
    let report = report(&flank(""), &in_the_open(), &geometry("range"));
    assert_eq!(report.points, 925);
    assert!(report.winner.unwrap().z > 5.0, "{report:?}");
}

#[test]
fn skipping_rays_never_changes_the_winner() {
    let (plan, geometry, mut random) = (flank(""), geometry("arena"), stream(1, "poses", 0));
    let mut blocked_somewhere = 0;
    for _ in 0..150 {
        let mut place = || vec3(0.0, 12.0, 0.0) + in_unit_ball(&mut random) * vec3(70.0, 11.0, 70.0);
        let situation = situation(place(), place(), place().normalize());
        let full = report(&plan, &situation, &geometry);
        assert_eq!(plan.choose(&situation, &geometry), full.winner);
        blocked_somewhere += usize::from(full.filters[3].left < full.filters[2].left);
    }
    assert!(blocked_somewhere > 100);
}

#[test]
fn equal_scores_give_no_nan_and_the_first_point() {
    let level = "queries.flank.tests={facing: {min: 0, max: 0, weight: 0}, distance: {min: 0, max: 0}}";
    let report = report(&flank(level), &in_the_open(), &geometry("range"));
    assert!(report.survivors.iter().all(|(_, score)| *score == 0.0));
    assert_eq!(report.winner, Some(vec3(-25.0, 30.0, -5.0)));
}

#[test]
fn a_negative_weight_on_a_rising_curve_ranks_like_a_positive_one_on_the_falling_curve() {
    let ranking = |test: &str| {
        let report =
            report(&flank(&format!("queries.flank.tests.facing={test}")), &in_the_open(), &geometry("range"));
        Vec::from_iter(report.survivors.iter().take(50).map(|(point, _)| *point))
    };
    assert_eq!(ranking("{curve: linear, weight: -1}"), ranking("{curve: inverse, weight: 1}"));
}

#[test]
fn an_empty_query_names_the_filter_that_removed_the_last_point() {
    let plan = flank("queries.flank.tests.sight.clear=false");
    let report = report(&plan, &in_the_open(), &geometry("range"));
    assert_eq!(report.failure.as_deref(), Some("filter `sight` removed the last point"));
}
