use super::{ask_peer, corners, row, world};
use glam::Vec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rookery_sim::view::{Pose, Probe};
use rookery_space::Space;
use std::hint::black_box;
use std::time::Instant;

const POSES: usize = 1000;

/// The shipped `flank`, written out plainly: each of its points that `is_seen`, and then the other tests.
fn choose_plainly(
    space: &Space,
    is_seen: impl Fn(usize, Vec3) -> bool,
    offsets: &[Vec3],
    myself: Vec3,
    target: Pose,
    room: f32,
) -> Option<Vec3> {
    let geometry = &space.geometry;
    let points = offsets.iter().map(|offset| target.position + *offset);
    let in_sight = points.enumerate().filter(|(index, point)| is_seen(*index, *point)).map(|it| it.1);
    let in_range = in_sight.filter(|point| (11.999..=28.001).contains(&point.distance(target.position)));
    let mut scored = Vec::from_iter(in_range.map(|point| {
        let offset = point - target.position;
        let ahead = (offset.dot(target.facing) / offset.length() + 1.0) / 2.0;
        (1.0 - (point.distance(myself) / 60.0).min(1.0) + 1.5 * (1.0 - ahead.clamp(0.0, 1.0)), point)
    }));
    std::iter::from_fn(|| {
        let best = (0..scored.len()).min_by(|a, b| scored[*b].0.total_cmp(&scored[*a].0))?;
        Some(scored.remove(best).1)
    })
    .find(|point| {
        geometry.has_room(*point, room)
            && !(geometry.has_surfaces()
                && space.region_of(myself).zip(space.region_of(*point)).is_some_and(|(a, b)| a != b))
    })
}

/// The target is within 3 m of a wall. On a level of blocks, one in ten is inside one, where no point survives.
pub fn measure(level: &str) {
    let world = world(level, "encounter: {spawns: [], density: null, win: null}");
    let geometry = world.level().shape.clone();
    let mut random = Pcg32::seed_from_u64(1);
    let steps = || (-6..=6).map(|step| step as f32 * 5.0);
    let grid = steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| Vec3::new(x, y, z))));
    let offsets = Vec::from_iter(grid.filter(|offset| offset.length() <= 30.001));
    let mut unit = || Vec3::from_array(std::array::from_fn(|_| random.random()));
    let poses = Vec::from_iter((0..POSES).map(|index| {
        let is_wanted = |point: &Vec3| match index % 10 {
            0 if !geometry.has_surfaces() => geometry.is_inside_solid(*point),
            _ => geometry.has_room(*point, 0.9) && geometry.nearest(*point, 3.0).is_some(),
        };
        let position = std::iter::repeat_with(|| geometry.bounds.min + geometry.bounds.size() * unit())
            .find(is_wanted)
            .unwrap();
        let target = Pose { position, facing: (unit() - 0.5).normalize() };
        let at = geometry.bounds.clamp(position + (unit() - 0.5) * 60.0);
        let probe = Probe { query: "flank".into(), kind: "flanker".into(), at, stage: None };
        (world.probe(&probe, Some(target)).unwrap(), at, target)
    }));
    let timed = |choose: &dyn Fn(usize) -> Option<Vec3>| {
        let passes = (0..5).map(|_| {
            let began = Instant::now();
            let winners = Vec::from_iter((0..POSES).map(|index| black_box(choose(index))));
            (began.elapsed(), winners)
        });
        let (best, winners) = passes.min_by_key(|(took, _)| *took).unwrap();
        (best.as_secs_f64() * 1e6 / POSES as f64, winners)
    };
    let (lazy, winners) = timed(&|index| poses[index].0.choose().0);
    let plainly = |index: usize, is_seen: &dyn Fn(usize, Vec3) -> bool| {
        let (decision, at, target) = &poses[index];
        choose_plainly(world.level().space(), is_seen, &offsets, *at, *target, decision.situation.room)
    };
    let (full, expected) =
        timed(&|index| plainly(index, &|_, point| geometry.is_line_clear(poses[index].2.position, point)));
    let same = winners.iter().zip(&expected).filter(|(a, b)| a == b).count();
    let empty = winners.iter().filter(|winner| winner.is_none()).count();
    println!(
        "query on {level}, {} points: {lazy:.1} µs against {full:.1} µs, {:.1} times; same winner in {same} of {POSES}, {empty} with none",
        offsets.len(),
        full / lazy
    );
    assert_eq!(same, POSES);
    let rays = [corners(&geometry), offsets.clone(), poses.iter().map(|it| it.2.position).collect()];
    if let Some(answer) = geometry.has_surfaces().then(|| ask_peer("embree", &rays)).flatten() {
        let theirs =
            |index: usize| plainly(index, &|point, _| answer[1 + index * offsets.len() + point] == 1.0);
        let same = (0..POSES).filter(|index| theirs(*index) == winners[*index]).count();
        let result = format!("{:.2} of its time, and the same winner in {same}", lazy / answer[0]);
        row(
            "The 925-point query in `zdm2.glb`",
            &format!("{lazy:.1} µs"),
            &format!("Embree, rays alone: {:.1} µs", answer[0]),
            &result,
            "Half, and the same in 1000",
            lazy < answer[0] / 2.0 && same == POSES,
        );
    }
}
