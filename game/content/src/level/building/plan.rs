//! What a level's file says of its buildings.

use crate::declare::*;
use crate::tuning::signal;
use glam::Vec3;

fn yaw() -> Rule {
    number(0.0, -360.0..=360.0, "°")
}

records! {
    /// Four walls, a floor and a ceiling. Rooms that touch share their walls, and one can stand on another.
    pub struct Room {
        /// The middle of its floor.
        at: Vec3 = position(),
        /// From the middle of one wall to the middle of the other, and from its floor to the floor above.
        size: Vec3 = vector([8.0, 3.0, 8.0], 1.0..=1000.0, "m"),
        /// Its turn, to the left.
        yaw: f32 = yaw(),
        /// The thickness of its walls, floor and ceiling.
        wall: f32 = number(0.2, 0.05..=0.8, "m"),
        /// Without one it is a yard.
        ceiling: bool = flag(true),
        /// Of its walls and ceiling.
        colour: Colour = colour("#b9b4a8"),
        /// The colour of its floor.
        floor: Colour = colour("#7d7468"),
        /// One of the tuning's `textures`, for its walls.
        texture: Option<String> = text("").optional(),
    }

    /// It opens for a walker who comes up to it. Shut, it stops sight, sound, shots and flyers.
    pub struct Door {
        /// The middle of its threshold. Within half a metre of a room's wall, it goes into that wall and cuts its own hole.
        at: Vec3 = position(),
        /// For one that is in no room's wall: at 0 it is walked through along Z.
        yaw: f32 = yaw(),
        /// Of the opening.
        width: f32 = number(0.9, 0.3..=50.0, "m"),
        /// Of the opening.
        height: f32 = number(2.1, 0.3..=50.0, "m"),
        /// Without one it is only a doorway.
        leaf: bool = flag(true),
        /// It starts open, and stays so until it is told to close.
        open: bool = flag(false),
        /// It starts locked. Nobody opens it then, and paths go round.
        locked: bool = flag(false),
        /// It shuts this long after the last walker has gone through. At 0 it stays open.
        closes_after: f32 = number(4.0, 0.0..=600.0, "s"),
        /// A signal that unlocks and opens it.
        opened_by: Option<String> = signal(),
        /// A signal that shuts it.
        closed_by: Option<String> = signal(),
        /// A signal that shuts and locks it.
        locked_by: Option<String> = signal(),
        /// A signal that unlocks it.
        unlocked_by: Option<String> = signal(),
        /// A signal that it sends whenever a walker opens it.
        sends: Option<String> = signal(),
        /// Of its leaf.
        colour: Colour = colour("#b0703c"),
    }

    /// A hole in a room's wall.
    pub struct Window {
        /// On the floor under its middle, within half a metre of the wall.
        at: Vec3 = position(),
        /// Of the opening.
        width: f32 = number(1.2, 0.1..=1000.0, "m"),
        /// Of the opening.
        height: f32 = number(1.2, 0.1..=1000.0, "m"),
        /// From the floor up to the opening.
        sill: f32 = number(1.05, 0.0..=1000.0, "m"),
    }

    /// A straight flight, with risers of at most 18 cm and treads of 28. It cuts its own well through the rooms' floors.
    pub struct Stairs {
        /// The middle of its foot.
        at: Vec3 = position(),
        /// The way up: 0 is towards -Z and 90 is towards -X.
        yaw: f32 = yaw(),
        /// From side to side.
        width: f32 = number(1.2, 0.3..=100.0, "m"),
        /// From its foot to its top. Each 3 m of this is 4.76 m long.
        height: f32 = number(3.0, 0.1..=30.0, "m"),
        /// Its colour in the window.
        colour: Colour = colour("#9a8f80"),
    }

    /// It stops nothing, and cuts its own hatch through the rooms' floors.
    pub struct Ladder {
        /// Its foot, against the wall.
        at: Vec3 = position(),
        /// The way that a climber faces: 0 is -Z and 90 is -X.
        yaw: f32 = yaw(),
        /// From its foot to the floor that it leads to.
        height: f32 = number(3.0, 0.5..=200.0, "m"),
    }
}
