//! The blackboard values that every agent has.

use crate::declare::*;

/// The unit of a value that runs from 0 to 1.
const SHARE: &str = "share";

macro_rules! facts {
    ($(#[doc = $meaning:literal] $variant:ident = $word:literal in $unit:expr,)*) => {
        words! {
            pub enum Fact { $($variant = $word,)* }
        }

        impl Fact {
            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning.trim(),)* }
            }

            fn scale(self) -> &'static str {
                match self { $(Self::$variant => $unit,)* }
            }
        }
    };
}

facts! {
    /// 1.
    Always = "always" in "",
    /// Its health that is left.
    Health = "health" in SHARE,
    /// Its armour that is left.
    Armour = "armour" in SHARE,
    /// Its weapon parts that are left.
    Armed = "armed" in SHARE,
    /// 1 while its weapon or its charge is cooling down, and otherwise 0.
    Reloading = "reloading" in SHARE,
    /// The time since it was hit; 1000 if never.
    HurtAge = "hurt_age" in "s",
    /// To where it believes its target is; 1000 with none.
    Distance = "distance" in "m",
    /// How sure it is of its target.
    Suspicion = "suspicion" in SHARE,
    /// The time since it sensed its target; 1000 with none.
    TargetAge = "target_age" in "s",
    /// Its target's speed, as believed.
    TargetSpeed = "target_speed" in "m/s",
    /// How far above it its target is, as believed.
    TargetHeight = "target_height" in "m",
    /// 1 if its target was looking at it, and -1 if away.
    TargetFacing = "target_facing" in "",
    /// Its `seats` that are taken.
    Load = "load" in SHARE,
}

impl Fact {
    pub fn is_a_share(self) -> bool {
        self.scale() == SHARE
    }

    pub fn unit(self) -> &'static str {
        if self.is_a_share() { "" } else { self.scale() }
    }

    /// The manual's table.
    pub fn markdown() -> String {
        let rows = Self::ALL
            .iter()
            .map(|fact| format!("| `{}` | {} | {} |\n", fact.word(), fact.scale(), fact.meaning()));
        format!("| Key | Unit | Value |\n|---|---|---|\n{}\n", String::from_iter(rows))
    }
}
