//! A window's controls, held from one drawn frame until a tick takes them.

use rookery_sim::Input;

#[derive(Default)]
pub struct Controls {
    seating: u64,
    held: Option<Input>,
    /// Also has the buttons that were let go before a tick could see them.
    unplayed: Option<Input>,
}

impl Controls {
    pub fn note(&mut self, input: Input, seating: u64, is_paused: bool) {
        let earlier = self.unplayed.filter(|_| !is_paused && self.seating == seating).unwrap_or_default();
        let buttons = Input {
            thrust: input.thrust.with_y(if input.thrust.y == 0.0 {
                earlier.thrust.y
            } else {
                input.thrust.y
            }),
            fire: input.fire || earlier.fire,
            dash: input.dash || earlier.dash,
            dodge: input.dodge || earlier.dodge,
            scan: input.scan || earlier.scan,
            choose: input.choose.or(earlier.choose),
            ..input
        };
        *self = Self { seating, held: Some(input), unplayed: Some(buttons) };
    }

    /// `None` if they were aimed from another seating.
    pub fn take(&mut self, seating: u64) -> Option<Input> {
        self.unplayed.take().or(self.held).filter(|_| self.seating == seating)
    }
}
