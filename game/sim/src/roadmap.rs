//! The shortest way by the node map's roads.

use crate::rules::Env;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub struct Way {
    pub points: Vec<Vec3>,
    pub length: f32,
    /// By their indices in the map.
    pub links: Vec<usize>,
}

/// Never -0, as an empty `sum` is, since lengths are ordered by their bits.
fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|leg| leg[0].distance(leg[1])).fold(0.0, |sum, leg| sum + leg)
}

/// From the closest point of a road to the one closest to the goal, and then straight there.
pub fn route(env: Env, from: Vec3, to: Vec3, is_open: impl Fn(usize) -> bool) -> Option<Way> {
    let map = &env.level.map;
    let roads = &env.level.landscape.as_ref()?.roads;
    let open = Vec::from_iter((0..roads.len()).filter(|link| is_open(*link)));
    let closest = |place: Vec3| {
        let points =
            open.iter().flat_map(|link| (0..roads[*link].points.len()).map(move |index| (*link, index)));
        points.min_by_key(|(link, index)| roads[*link].points[*index].distance_squared(place).to_bits())
    };
    let ends = |link: usize| {
        [&map.links[link].from, &map.links[link].to].map(|name| map.nodes.get_index_of(name).unwrap_or(0))
    };
    let last = |link: usize| roads[link].points.len() - 1;
    let stretch = |link: usize, from: usize, to: usize| {
        let mut points = roads[link].points[from.min(to)..=from.max(to)].to_vec();
        if from > to {
            points.reverse();
        }
        points
    };
    let (first, start) = closest(from)?;
    let (final_link, finish) = closest(to)?;

    // For each node, its distance and the way by which it is reached.
    let mut best: Vec<Option<(Vec<Vec3>, Vec<usize>)>> = vec![None; map.nodes.len()];
    let mut ways = Vec::from_iter([0, last(first)].map(|end| (stretch(first, start, end), vec![first])));
    let mut heap = BinaryHeap::from_iter(
        (0..2).map(|end| Reverse((length(&ways[end].0).to_bits(), ends(first)[end], end))),
    );
    while let Some(Reverse((_, node, way))) = heap.pop() {
        if best[node].is_some() {
            continue;
        }
        let (points, links) = best[node].insert(std::mem::take(&mut ways[way]));
        for (link, side) in
            open.iter().filter_map(|link| Some((*link, ends(*link).iter().position(|end| *end == node)?)))
        {
            let points =
                [&points[..], &stretch(link, side * last(link), (1 - side) * last(link))[1..]].concat();
            heap.push(Reverse((length(&points).to_bits(), ends(link)[1 - side], ways.len())));
            ways.push((points, [&links[..], &[link]].concat()));
        }
    }
    let by_an_end = (0..2).filter_map(|side| {
        let (points, links) = best[ends(final_link)[side]].as_ref()?;
        Some((
            [&points[..], &stretch(final_link, side * last(final_link), finish)[1..]].concat(),
            [&links[..], &[final_link]].concat(),
        ))
    });
    let direct = (first == final_link).then(|| (stretch(first, start, finish), vec![first]));
    let (mut points, links) = by_an_end.chain(direct).min_by_key(|(points, _)| length(points).to_bits())?;
    points.push(to);
    Some(Way { length: length(&points), points, links })
}
