//! What a world shows of itself. Nothing here changes it, draws on its chance or spends its budget.

pub(crate) mod frame;
mod inspect;
mod overlay;

pub use crate::query::{QueryReport, StageCount, TestScore};
pub use frame::{BodyView, FRAME_VERSION, Frame, Hud, Shots, Threat, Warning};
pub use inspect::{BeliefView, Inspection, NodeStatus, NodeView};
pub use overlay::{Meaning, Overlay, Shape};
