use super::{ask_peer, corners, row, world_on};
use glam::{Vec3, vec3};
use rand::{Rng, SeedableRng};
use rookery_content::Source;
use rookery_content::level::Up;
use rookery_space::{PathRequest, Searcher, Space, Traveller};
use std::time::Instant;

const RADIUS: f32 = 0.3;
const PATHS: usize = 1000;

/// The least of five passes, in seconds. `ready` is not timed.
fn best<T>(ready: impl Fn() -> T, mut work: impl FnMut(&T)) -> f64 {
    let passes = (0..5).map(|_| {
        let given = ready();
        let began = Instant::now();
        work(&given);
        began.elapsed().as_secs_f64()
    });
    passes.fold(f64::MAX, f64::min)
}

/// Paths run between the middles of polygons of the largest island.
pub fn measure(file: &str, scale: f32) {
    let level = world_on(Source::of_mesh(file, file.as_ref(), scale, Up::Y).unwrap(), "").level().clone();
    let building = best(
        || Space::over(level.shape.clone(), level.voxel, level.ground()),
        |space| _ = space.walkways(Traveller::walker(RADIUS)),
    );
    let ways = level.space().walkways(Traveller::walker(RADIUS));
    let bounds = level.shape.bounds;
    let mut random = rand_pcg::Pcg32::seed_from_u64(1);
    let middles = ways.navmesh.outlines().map(|corners| corners.iter().sum::<Vec3>() / corners.len() as f32);
    let places = Vec::from_iter(
        middles.filter_map(|at| ways.footing(at + Vec3::Y * ways.ride)).filter(|it| it.island_share == 1.0),
    );
    let ends = Vec::from_iter((0..PATHS * 2).map(|_| places[random.random_range(0..places.len())].point));
    let mut searcher = Searcher::default();
    let mut length = 0.0;
    let searching = best(
        || (),
        |()| {
            length = 0.0;
            for pair in ends.chunks(2) {
                let request = PathRequest {
                    from: pair[0],
                    to: pair[1],
                    traveller: Traveller::walker(RADIUS),
                    limit: u32::MAX,
                };
                let points = searcher.find(level.space(), &request, |_| {}).points().unwrap();
                length += points.windows(2).map(|leg| f64::from(leg[0].distance(leg[1]))).sum::<f64>();
            }
        },
    );
    let settings = vec![
        bounds.min,
        bounds.max,
        vec3(ways.navmesh.finest_cell(), RADIUS, ways.ride + RADIUS),
        vec3(level.max_slope, level.max_step, 0.0),
    ];
    let input = [corners(&level.shape), settings, ends.iter().map(|at| *at - Vec3::Y * ways.ride).collect()];
    let Some(answer) = ask_peer("recast", &input) else { return };
    let name = file.rsplit('/').next().unwrap();
    println!(
        "{name}: {} polygons; mean path {:.1} m, and Detour's {:.1} m over the {} that it found",
        places.len(),
        length / PATHS as f64,
        answer[3] / answer[2],
        answer[2]
    );
    for (work, ours, peer, theirs, unit) in [
        ("Navmesh build", building * 1e3, "Recast", answer[0], "ms"),
        ("Walking path", searching * 1e6 / PATHS as f64, "Detour", answer[1], "µs"),
    ] {
        row(
            &format!("{work} on `{name}`"),
            &format!("{ours:.1} {unit}"),
            &format!("{peer}: {theirs:.1} {unit}"),
            &format!("{:.2} of its time", ours / theirs),
            "1.5 at most",
            ours <= theirs * 1.5,
        );
    }
}
