//! The points that bodies have chosen, which their allies leave to them.

use crate::{Arena, Body};
use glam::Vec3;
use std::sync::OnceLock;

#[derive(Clone, Copy)]
struct Claim {
    point: Vec3,
    /// Its body's faction's bit, or 0 for no claim.
    side: u32,
}

/// Every body's claim at one moment, close together, so that a query in a crowd need not read every body.
/// It is filled when first asked, in the order of the bodies.
#[derive(Default)]
pub struct Claims(OnceLock<Vec<Claim>>);

/// The claims that have been made since agents last decided.
#[derive(Default)]
pub struct NewClaims(Vec<Claim>);

impl Claims {
    /// Those of a body's allies that `matter`.
    pub fn of_allies(
        &self,
        bodies: &Arena<impl Body>,
        body: &impl Body,
        matters: impl Fn(Vec3) -> bool,
    ) -> Vec<Vec3> {
        let all = self.0.get_or_init(|| bodies.values().iter().map(Claim::of).collect());
        let own = bodies.index_of(body.id());
        let mut found = vec![Vec3::ZERO; all.len()];
        let mut kept = 0;
        // With no branch on the answer, which is hard to predict.
        for (index, claim) in all.iter().enumerate() {
            found[kept] = claim.point;
            kept += usize::from(
                (claim.side & body.faction().bit != 0) & (Some(index) != own) & matters(claim.point),
            );
        }
        found.truncate(kept);
        found.shrink_to_fit();
        found
    }
}

impl Claim {
    fn of(body: &impl Body) -> Self {
        match body.claim() {
            Some(point) => Self { point, side: body.faction().bit },
            None => Self { point: Vec3::ZERO, side: 0 },
        }
    }
}

impl NewClaims {
    pub fn add(&mut self, body: &impl Body) {
        self.0.push(Claim::of(body));
    }

    pub fn of_allies(&self, body: &impl Body) -> impl Iterator<Item = Vec3> + Clone {
        let side = body.faction().bit;
        self.0.iter().filter(move |claim| claim.side & side != 0).map(|claim| claim.point)
    }
}
