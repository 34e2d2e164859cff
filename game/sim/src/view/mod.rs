//! What a world shows of itself. Nothing here changes it, draws on its chance or spends its budget.

mod compare;
mod frame;
pub(crate) mod framing;
mod inspect;
mod layout;
mod overlay;
mod probe;

pub use crate::ship::Pulse;
pub use frame::{
    BlockView, BodyView, FRAME_VERSION, Frame, Hud, LockView, PartView, Reach, Shots, Threat, Warning,
    WeaponView,
};
pub use inspect::{BeliefView, Inspection, NodeStatus, NodeView, Plot};
pub use layout::outline;
pub use overlay::{Meaning, Overlay, Shape};
pub use probe::Probe;
pub use rookery_ai::eqs::{
    Cost, Decision, Pose, QueryReport, Stage, StageCount, TestScore, Verdict, WeightChange,
};
