//! What a world shows of itself. Nothing here changes it, draws on its chance or spends its budget.

mod compare;
mod crossfire;
mod inspect;
mod layout;
mod overlay;
mod probe;
mod teamwork;
mod walkways;

pub use crate::frame::*;
pub use crossfire::Crossfire;
pub use inspect::{BeliefView, Inspection, NodeStatus, NodeView};
pub use layout::outline;
pub use overlay::Overlay;
pub use probe::Probe;
pub use rookery_ai::eqs::{
    Cost, Decision, Pose, QueryReport, Stage, StageCount, TestScore, Verdict, WeightChange,
};
mod solids;
pub use solids::solids;
