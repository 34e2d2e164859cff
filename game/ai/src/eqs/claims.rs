//! Every body's claim, close together, so that a query in a crowd need not read every body.

use crate::Arena;
use crate::Body;
use crate::Id;
use glam::Vec3;

/// In the order of the bodies, each with its side's bit, or 0 for no claim. It is filled when first asked.
#[derive(Default)]
pub struct Claims(Vec<(Vec3, u32)>);

fn entry(body: &impl Body) -> (Vec3, u32) {
    body.claim().map_or((Vec3::ZERO, 0), |claim| (claim, body.faction().bit))
}

impl Claims {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn update(&mut self, bodies: &Arena<impl Body>, id: Id) {
        if !self.0.is_empty()
            && let Some(index) = bodies.index_of(id)
        {
            self.0[index] = entry(&bodies.values()[index]);
        }
    }

    /// Those of a body's allies that `matter`.
    pub fn of_allies(
        &mut self,
        bodies: &Arena<impl Body>,
        body: &impl Body,
        matters: impl Fn(Vec3) -> bool,
    ) -> Vec<Vec3> {
        if self.0.is_empty() {
            self.0.extend(bodies.values().iter().map(entry));
        }
        let own = bodies.index_of(body.id());
        let mut kept = 0;
        let mut found = vec![Vec3::ZERO; self.0.len()];
        // With no branch on the answer, which is hard to predict.
        for (index, (claim, side)) in self.0.iter().enumerate() {
            found[kept] = *claim;
            kept += usize::from((*side & body.faction().bit != 0) & (Some(index) != own) & matters(*claim));
        }
        found.truncate(kept);
        found.shrink_to_fit();
        found
    }
}
