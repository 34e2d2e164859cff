//! A function that a designer draws by its points.

use serde::{Deserialize, Serialize};

/// Straight lines between `[x, y]` points in rising `x`, level beyond both ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Curve {
    Flat(f32),
    Points(Vec<[f32; 2]>),
}

impl Curve {
    pub fn scale(&mut self, factor: f32) {
        match self {
            Self::Flat(y) => *y *= factor,
            Self::Points(points) => points.iter_mut().for_each(|[_, y]| *y *= factor),
        }
    }

    #[inline]
    pub fn at(&self, x: f32) -> f32 {
        let points = match self {
            Self::Flat(y) => return *y,
            Self::Points(points) => points,
        };
        let after = points.partition_point(|point| point[0] <= x);
        match (after.checked_sub(1).map(|before| points[before]), points.get(after)) {
            (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
            (Some([_, y]), None) | (None, Some(&[_, y])) => y,
            (None, None) => 0.0,
        }
    }
}

#[test]
fn a_curve_joins_its_points_and_is_level_past_the_ends() {
    let curve = Curve::Points(vec![[0.0, 10.0], [0.5, 20.0], [1.0, 0.0]]);
    let samples = [-1.0, 0.0, 0.25, 0.5, 0.75, 2.0].map(|x| curve.at(x));
    assert_eq!(samples, [10.0, 10.0, 15.0, 20.0, 10.0, 0.0]);
}
