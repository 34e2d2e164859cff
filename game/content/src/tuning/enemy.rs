//! A kind of enemy: its body, senses and movement.

use super::*;

pub const MAX_WEAPONS: usize = 7;
/// What a kind's `weapon` is called among its `weapons`.
pub const MAIN_WEAPON: &str = "weapon";
pub(super) const TARGET_CHOICE: &str = "target_choice";

records! {
    /// A kind of enemy.
    pub struct Kind {
        /// The action of the player that this kind punishes.
        exploits: String = text(""),
        /// The kind that it takes every other key from.
        extends: Option<String> = text("").optional(),
        /// What it does not take from that kind, such as `weapon` or `parts.shield`.
        without: Vec<String> = list_of(text(""), 32),
        /// The name of its frame.
        frame: String = text("flyer"),
        /// The name of its behaviour tree.
        tree: String = text("").required(),
        /// Damage that it takes before it dies.
        health: f32 = number(60.0, 1.0..=100_000.0, "hp"),
        /// Damage that it shrugs off before its health is touched.
        armour: f32 = number(0.0, 0.0..=100_000.0, "hp"),
        /// Its size, for walls, paths and shots.
        radius: f32 = number(1.0, 0.2..=6.0, "m"),
        /// With this it is an upright capsule that stands on the floor and can crouch. Without it, it is a ball.
        height: Option<f32> = number(1.8, 0.4..=30.0, "m").optional(),
        /// What it can do on foot besides walk.
        reach: Reach = section::<Reach>(),
        /// Its mass, for impacts and for being lifted.
        mass: f32 = physics::mass(2.0),
        /// How many citizens it can carry.
        seats: u32 = physics::seats(),
        /// It leaves a wreck, which blocks roads and can be thrown.
        wreck: bool = flag(false),
        /// Its side.
        faction: String = text("enemies"),
        /// Words that the `tags` test of an ally's query can look for.
        tags: Vec<String> = tags(),
        /// How it is drawn.
        look: Look = section::<Look>(),
        /// With any, each agent is drawn in one of these and not in its look's colour.
        paints: Vec<Colour> = list_of(colour("#e0e0e0"), 16),
        /// What sits in its frame's sockets, and can be shot off.
        parts: IndexMap<String, Part> = named::<Part>(MAX_PARTS),
        /// What it notices.
        perception: Perception = section::<Perception>(),
        /// How it moves, in the air or on foot.
        flight: Flight = section::<Flight>(),
        /// How it times and points an attack.
        aim: Aim = section::<Aim>(),
        /// What its `shoot` nodes fire.
        weapon: Option<Weapon> = section::<Weapon>().optional(),
        /// More guns, which a node names by its `weapon`. Several can fire at once.
        weapons: IndexMap<String, Weapon> = named::<Weapon>(MAX_WEAPONS),
        /// What its `melee` nodes do.
        melee: Option<Melee> = section::<Melee>().optional(),
        /// What its `latch` nodes do.
        latch: Option<Latch> = section::<Latch>().optional(),
        /// What its `charge` nodes do.
        charge: Option<Charge> = section::<Charge>().optional(),
        /// Its own weights for shared queries, by query and then by test.
        weights: IndexMap<String, IndexMap<String, f32>> = named_of(named_of(weight(), 16), 64),
        /// Its own blackboard values, as they start.
        blackboard: IndexMap<String, f32> = squad::blackboard(),
        /// The places and agents on its blackboard, which `pick` and `mark` nodes write.
        marks: Vec<String> = squad::marks(),
        /// The name of the squad that it joins.
        squad: Option<String> = text("").optional(),
        /// The query that chooses which target it acts on.
        targets_by: String = text(TARGET_CHOICE),
        /// How long its body lies where it fell, for its allies to find.
        corpse: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// A signal that its death sends to the whole level.
        sends_at_death: Option<String> = signal(),
    }

    /// The links that a walker takes. Each is found from the level's shape, but for ladders and doors.
    pub struct Reach {
        /// The highest ledge that it steps off. A drop is one way.
        drop: f32 = number(2.5, 0.0..=30.0, "m"),
        /// The widest gap that it jumps. It is 2 for a body with a `height`, and 0 for a ball.
        jump: Option<f32> = number(2.0, 0.0..=10.0, "m").optional(),
        /// The highest wall that it climbs on to or over. It is 1.2 for a body with a `height`, and 0 for a ball.
        vault: Option<f32> = number(1.2, 0.0..=5.0, "m").optional(),
        /// It climbs ladders.
        ladders: bool = flag(true),
        /// It opens doors that are not locked.
        doors: bool = flag(true),
    }

    /// How a body is drawn.
    pub struct Look {
        /// Its model in the window. A `dart` that walks and has a `height` is drawn as a `person`.
        model: Model = choice(Model::Dart),
        /// The colour of the body and its shots.
        colour: Colour = colour("#e0e0e0"),
    }

}

impl Kind {
    /// Each with its index and its name. Its `weapon` is 0, whether it has one or not.
    pub fn guns(&self) -> impl Iterator<Item = (usize, &str, &Weapon)> + Clone {
        let named =
            self.weapons.iter().enumerate().map(|(index, (name, gun))| (index + 1, name.as_str(), gun));
        self.weapon.iter().map(|gun| (0, MAIN_WEAPON, gun)).chain(named)
    }

    pub fn is_armed(&self) -> bool {
        self.guns().next().is_some() || self.melee.is_some() || self.latch.is_some() || self.charge.is_some()
    }
    pub fn agility(&self) -> rookery_space::Agility {
        let Reach { drop, jump, vault, ladders, doors } = self.reach;
        let if_upright = |metres: f32| self.height.map_or(0.0, |_| metres);
        rookery_space::Agility {
            drop,
            jump: jump.unwrap_or(if_upright(2.0)),
            vault: vault.unwrap_or(if_upright(1.2)),
            ladders,
            doors,
        }
    }
}

words! {
    pub enum Model {
        Ship = "ship",
        Dart = "dart",
        Lance = "lance",
        Blade = "blade",
 Turret = "turret",
 Pylon = "pylon",
 Mortar = "mortar",
 Walker = "walker",
 Ram = "ram",
        Helicopter = "helicopter",
        Transport = "transport",
        Car = "car",
        Person = "person",
        Radar = "radar",
        Giant = "giant",
        Wreck = "wreck",
        Rubble = "rubble",
        Truck = "truck",
        Queen = "queen",
    }
}
