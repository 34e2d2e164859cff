//! What each metric is: how it is counted, and whom more of it favours.

#[derive(Clone, Copy, Debug)]
pub struct Metric {
    /// A last part of `*` stands for the name of a kind, a query or a hazard.
    pub name: &'static str,
    pub scale: Scale,
    pub favours: Side,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scale {
    /// 0 or 1 in each fight.
    Rate,
    /// A whole number.
    Count,
    Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Player,
    /// Whatever stands against the player. Costs and faults count as that.
    Opposition,
    /// The kind that the metric's name ends in.
    ItsKind,
    ItsKindsFoes,
    /// In a city, where the player can be on either side.
    Defenders,
    Invader,
}

impl Metric {
    pub const fn count(name: &'static str, favours: Side) -> Self {
        Self { name, scale: Scale::Count, favours }
    }

    pub const fn amount(name: &'static str, favours: Side) -> Self {
        Self { name, scale: Scale::Amount, favours }
    }
}
