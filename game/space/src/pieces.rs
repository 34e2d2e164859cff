//! The solids of a level that can move or go, with their boxes packed so that a ray passes most of them four at a time.

use crate::bvh::{Boxes, Cost};
use crate::{Aabb, Piece};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

/// Packing fewer is not worth an allocation each time that one moves.
const MANY: usize = 12;

/// A list that is shared until it is changed.
#[derive(Clone, Default)]
pub struct Pieces(Arc<Packed>);

#[derive(Clone, Default)]
struct Packed {
    pieces: Vec<Piece>,
    /// Made when first asked for, after each change.
    boxes: OnceLock<Vec<Boxes>>,
}

impl Pieces {
    /// As `Bvh::walk`, but in the order of the list.
    #[inline]
    pub(crate) fn walk(&self, mut limit: f32, cost: &impl Cost, mut visit: impl FnMut(&Piece, &mut f32)) {
        let Packed { pieces, boxes } = &*self.0;
        let mut try_each = |pieces: &[Piece], limit: &mut f32| {
            for piece in pieces {
                if cost.of(&piece.aabb()) <= *limit && piece.is_solid() {
                    visit(piece, limit);
                }
            }
        };
        if pieces.len() < MANY {
            return try_each(pieces, &mut limit);
        }
        let pack =
            |four: &[Piece]| Boxes::of(std::array::from_fn::<Aabb, 4, _>(|it| four[it % four.len()].aabb()));
        let boxes = boxes.get_or_init(|| pieces.chunks(4).map(pack).collect());
        for (boxes, four) in boxes.iter().zip(pieces.chunks(4)) {
            if cost(boxes).cmple(glam::Vec4::splat(limit)).any() {
                try_each(four, &mut limit);
            }
        }
    }

    /// As [`Vec::retain`], but a list that loses nothing stays shared.
    pub fn retain(&mut self, keeps: impl Fn(&Piece) -> bool) {
        if !self.iter().all(&keeps) {
            self.deref_mut().retain(keeps);
        }
    }
}

impl From<Vec<Piece>> for Pieces {
    fn from(pieces: Vec<Piece>) -> Self {
        Self(Packed { pieces, boxes: OnceLock::new() }.into())
    }
}

impl Deref for Pieces {
    type Target = Vec<Piece>;

    #[inline]
    fn deref(&self) -> &Vec<Piece> {
        &self.0.pieces
    }
}

impl DerefMut for Pieces {
    fn deref_mut(&mut self) -> &mut Vec<Piece> {
        let packed = Arc::make_mut(&mut self.0);
        packed.boxes.take();
        &mut packed.pieces
    }
}
