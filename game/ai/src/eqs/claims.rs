//! The points that bodies have chosen, which their allies leave to them.

use crate::{Arena, Body, Id};
use glam::{Vec2, Vec3, Vec3Swizzles};
use rookery_space::Buckets;
use smallvec::SmallVec;
use std::sync::OnceLock;

/// With more claims than this, they are sorted into buckets.
const MANY: usize = 128;
const CELL: f32 = 24.0;
/// A wider circle has more cells than are worth visiting.
const WIDEST_CIRCLE: f32 = CELL * 5.0;

#[derive(Clone, Copy)]
struct Claim {
    point: Vec3,
    /// Its body's faction's bit.
    side: u32,
    owner: Id,
}

/// Every claim at one moment, close together, so that a query in a crowd need not read every body.
/// It is filled when first asked, in the order of the bodies.
#[derive(Default)]
pub struct Claims(OnceLock<(Vec<Claim>, Option<Buckets>)>);

/// The claims that have been made since agents last decided.
#[derive(Default)]
pub struct NewClaims(Vec<Claim>);

/// Circles, seen from above, since a query's points may be moved down.
pub(super) struct Reach(pub SmallVec<[(Vec2, f32); 4]>);

#[inline]
fn is_in(circle: &(Vec2, f32), point: Vec3) -> bool {
    circle.0.distance_squared(point.xz()) <= circle.1 * circle.1
}

impl Reach {
    #[inline]
    pub fn holds(&self, point: Vec3) -> bool {
        self.0.iter().any(|circle| is_in(circle, point))
    }
}

impl Claims {
    pub(super) fn of_allies(&self, bodies: &Arena<impl Body>, body: &impl Body, reach: &Reach) -> Vec<Vec3> {
        let (all, buckets) = self.0.get_or_init(|| {
            let all = Vec::from_iter(bodies.values().iter().filter_map(Claim::of));
            let buckets =
                (all.len() > MANY).then(|| Buckets::new(CELL, all.iter().map(|claim| claim.point.xz())));
            (all, buckets)
        });
        let is_an_allys = |claim: &Claim| claim.side & body.faction().bit != 0 && claim.owner != body.id();
        let mut found = SmallVec::<[Vec3; 512]>::new();
        match buckets.as_ref().filter(|_| reach.0.iter().all(|circle| circle.1 <= WIDEST_CIRCLE)) {
            None => found
                .extend(all.iter().filter(|it| is_an_allys(it) && reach.holds(it.point)).map(|it| it.point)),
            Some(buckets) => {
                for (index, circle) in reach.0.iter().enumerate() {
                    buckets.visit(circle.0, circle.1, |claim| {
                        let claim = &all[claim];
                        let is_found = || reach.0[..index].iter().any(|earlier| is_in(earlier, claim.point));
                        if is_an_allys(claim) && !is_found() {
                            found.push(claim.point);
                        }
                    });
                }
            }
        }
        found.to_vec()
    }
}

impl Claim {
    fn of(body: &impl Body) -> Option<Self> {
        body.claim().map(|point| Self { point, side: body.faction().bit, owner: body.id() })
    }
}

impl NewClaims {
    pub fn add(&mut self, body: &impl Body) {
        self.0.extend(Claim::of(body));
    }

    pub fn of_allies(&self, body: &impl Body) -> impl Iterator<Item = Vec3> + Clone {
        let side = body.faction().bit;
        self.0.iter().filter(move |claim| claim.side & side != 0).map(|claim| claim.point)
    }
}
