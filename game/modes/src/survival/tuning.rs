//! Harvesting, smelting and spending between waves.

use glam::Vec3;
use indexmap::IndexMap;
use rookery_content::declare::*;
use rookery_content::overlay;
use rookery_content::text::count;
use rookery_content::tuning::*;
use rookery_sim::rules::Env;
use serde_json::Value;

pub const KEY: &str = "survival";
/// Loose at once. Past this, the oldest is lost.
pub const MOST_PIECES: usize = 200;
pub const MOST_QUEUED: usize = 12;
pub const SAVE_KEY: &str = "progress";
const PROGRESS_PATH: &str = "survival.start";

records! {
    /// A level with materials is a survival level.
    pub struct Survival {
        /// What the hold can carry.
        materials: IndexMap<String, Material> = named::<Material>(8),
        /// What each kind of enemy leaves.
        drops: IndexMap<String, Amounts> = named_of(amounts(), 64),
        /// Places to harvest.
        deposits: IndexMap<String, Deposit> = named::<Deposit>(64),
        /// Places to smelt and to spend.
        stations: IndexMap<String, Station> = named::<Station>(16),
        /// What furnaces make.
        recipes: IndexMap<String, Recipe> = named::<Recipe>(8),
        /// How deposits are worked.
        harvest: Harvest = section::<Harvest>(),
        /// What a workshop does for the hull.
        repair: Repair = section::<Repair>(),
        /// How close the ship must be to use a deposit or a station.
        reach: f32 = number(18.0, 1.0..=100.0, "m"),
        /// Where the game begins. A saved game is one of these.
        start: Progress = section::<Progress>(),
    }

    /// Something to carry.
    pub struct Material {
        /// The colour of its pieces and deposits.
        colour: Colour = colour("#e0e0e0"),
        /// How long one piece keeps a furnace going. At 0 it is no fuel.
        burns: f32 = number(0.0, 0.0..=600.0, "s"),
    }

    /// Crystals of one material.
    pub struct Deposit {
        /// Where it stands. On terrain, the height is the ground's.
        at: Vec3 = position(),
        /// Its material.
        yields: String = text("").required(),
        /// How many pieces it holds.
        amount: u32 = whole(6, 1..=100),
    }

    /// A furnace or a workshop.
    pub struct Station {
        /// Which it is.
        does: Trade = choice(Trade::Furnace).required(),
        /// Where it stands. On terrain, the height is the ground's.
        at: Vec3 = position(),
    }

    /// One batch in a furnace.
    pub struct Recipe {
        /// What goes in.
        takes: Amounts = amounts(),
        /// What comes out.
        gives: Amounts = amounts(),
        /// How long it takes, and so how much fuel.
        seconds: f32 = number(4.0, 0.1..=600.0, "s"),
    }

    /// Drilling is slow and whole. Cracking is instant, wasteful and loud.
    pub struct Harvest {
        /// Time to drill one piece.
        seconds: f32 = number(0.7, 0.05..=60.0, "s"),
        /// How far drilling is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(0.5, 0.0..=5.0, "×"),
        /// The share of a deposit that cracking it gives.
        crack_share: f32 = number(0.5, 0.0..=1.0, ""),
        /// How far cracking is heard.
        crack_loudness: f32 = number(3.0, 0.0..=10.0, "×"),
        /// Loose pieces this close fly to the ship.
        magnet: f32 = number(26.0, 1.0..=500.0, "m"),
    }

    /// One repair.
    pub struct Repair {
        /// What it costs.
        cost: Amounts = amounts(),
        /// The share of health, and of armour, that it gives back.
        share: f32 = number(0.5, 0.01..=1.0, ""),
    }

    /// How far a survival game has come. Names that the level lacks are carried along unused.
    pub struct Progress {
        /// Waves that have been beaten.
        waves: u32 = whole(0, 0..=100),
        /// The share of the ship's health that is left.
        health: f32 = number(1.0, 0.001..=1.0, ""),
        /// The share of its armour that is left.
        armour: f32 = number(1.0, 0.0..=1.0, ""),
        /// What the ship carries.
        hold: Amounts = amounts(),
        /// Parts that have been bought.
        owned: Vec<String> = list_of(text(""), 64),
        /// Parts that have been swapped in, by socket.
        fitted: Loadout = named_of(text(""), 64),
        /// Deposits that have been found, with the pieces taken from each.
        mined: Amounts = named_of(whole(0, 0..=100), 256),
        /// What is in each furnace.
        furnaces: IndexMap<String, Melt> = named::<Melt>(64),
        /// Where the ship is. Without this it starts at its base.
        ship: Option<Point> = section::<Point>().optional(),
        /// What has been broken off or dropped, and not yet gathered.
        pieces: Vec<LoosePiece> = list_of(section::<LoosePiece>(), MOST_PIECES),
    }

    /// A piece that hangs in the air.
    pub struct LoosePiece {
        /// Its material.
        material: String = text("").required(),
        /// Where it is.
        at: Vec3 = position(),
    }

    /// What is in a furnace.
    pub struct Melt {
        /// The recipe of each batch that waits, in order.
        queue: Vec<String> = list_of(text(""), MOST_QUEUED),
        /// Ticks spent on the first.
        worked: u32 = whole(0, 0..=36_000),
        /// Ticks of fuel left.
        fuel: u32 = whole(0, 0..=1_000_000),
        /// What is ready to take.
        ready: Amounts = amounts(),
    }
}

words! {
    pub enum Trade {
        Furnace = "furnace",
        Workshop = "workshop",
    }
}

impl Survival {
    pub fn is_played(&self) -> bool {
        !self.materials.is_empty()
    }
}

pub fn of(env: Env<'_>) -> &Survival {
    env.rules.tuning.section()
}

pub fn about() -> About {
    const TABLES: &[Table] = &[
        Table::of("survival.deposits", "deposit", Handle::OnTheGround),
        Table::of("survival.stations", "station", Handle::OnTheGround),
    ];
    let field = section::<Progress>().optional().for_key(SAVE_KEY, "How far a survival game has come.");
    let plain = About::plain(KEY, "Harvesting, smelting and spending between waves.");
    About { tables: TABLES, is_all_the_levels: true, saves: Some(Saves { field, summary }), ..plain }
}

fn summary(saved: &Value) -> Option<String> {
    let progress: Progress = read_conformed(saved).ok()?;
    Some(format!(
        "{} beaten, {} bought",
        count(progress.waves as usize, "wave"),
        count(progress.owned.len(), "part")
    ))
}

impl Survival {
    fn check_amounts(&self, checker: &mut Checker, path: &str, amounts: &Amounts) {
        for name in amounts.keys() {
            checker.name(format!("{path}.{name}"), "material", name, &self.materials);
        }
    }
}

impl Section for Survival {
    fn check(&self, checker: &mut Checker) {
        let tuning = checker.tuning;
        for (kind, drops) in &self.drops {
            let path = format!("survival.drops.{kind}");
            checker.name(path.clone(), "enemy kind", kind, &tuning.enemies);
            self.check_amounts(checker, &path, drops);
        }
        for (name, deposit) in &self.deposits {
            checker.name(
                format!("survival.deposits.{name}.yields"),
                "material",
                &deposit.yields,
                &self.materials,
            );
        }
        for (name, recipe) in &self.recipes {
            let path = format!("survival.recipes.{name}");
            if recipe.takes.values().all(|pieces| *pieces == 0) {
                checker.refuse(&path, "it takes nothing".into(), "give it `takes: {ore: 2}`");
            }
            self.check_amounts(checker, &format!("{path}.takes"), &recipe.takes);
            self.check_amounts(checker, &format!("{path}.gives"), &recipe.gives);
        }
        self.check_amounts(checker, "survival.repair.cost", &self.repair.cost);
        // Prices mean nothing on a level where parts are not bought.
        if self.stations.values().any(|station| station.does == Trade::Workshop) {
            for (name, part) in &tuning.player.parts {
                self.check_amounts(checker, &format!("player.parts.{name}.cost"), &part.cost);
            }
        }
    }

    fn resume(&self, saved: &SavedParts, flags: &mut Value) {
        if let Some(progress) = saved.get(SAVE_KEY) {
            overlay::put(flags, PROGRESS_PATH, progress.clone());
        }
    }

    fn closes_the_hangar(&self) -> bool {
        self.is_played()
    }
}
