//! What a tree can ask of the city.

use rookery_content::declare::*;
use rookery_sim::agent::actions::wishing;
use rookery_sim::agent::{Action, Behaviour, Names};

records! {
    /// Waits to be flown out, and gets on any ferry in reach. A kind with this node is a citizen. Never ends.
    pub struct Board {}

    /// Goes into any bunker that it reaches, and so leaves the fight. Never ends.
    pub struct Shelter {}
}

impl Action for Board {
    const WORD: &'static str = "board";

    fn compile(self, _: &Names) -> Behaviour {
        wishing::<Self>()
    }
}

impl Action for Shelter {
    const WORD: &'static str = "shelter";

    fn compile(self, _: &Names) -> Behaviour {
        wishing::<Self>()
    }
}
