//! What any mode tells a pilot, and the one directional menu through which the pilot answers.

use glam::Vec3;
use rookery_content::declare::Colour;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Up,
    Left,
    Right,
    Down,
}

impl Way {
    /// In the order of a menu's offers.
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Icon {
    Deposit,
    Furnace,
    Workshop,
    Piece,
    Drill,
    Blast,
    Fuel,
    Take,
    Repair,
    Wing,
    Thruster,
    Turret,
    Back,
    More,
    Rendezvous,
    SafeZone,
    Bunker,
    Facility,
    Station,
    Core,
    Crate,
    Bridge,
    Ball,
    Lamp,
    Checkpoint,
    /// The ground that a trap is about to hit. Its `level` is 1 if that comes from above.
    Hazard,
    /// Its `level` is how far its fuse has burnt, and its `radius` is its blast's.
    Grenade,
    /// Its `radius` is half its height, and it lies `toward` its head.
    Corpse,
    Objective,
}

/// A thing in the world that is no agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub icon: Icon,
    pub position: Vec3,
    pub velocity: Vec3,
    pub colour: Colour,
    /// How full it is, or how far through its work, from 0 to 1.
    pub level: f32,
    pub is_busy: bool,
    /// The HUD marks it.
    pub is_known: bool,
    /// Of a place that has an extent.
    #[serde(default)]
    pub radius: f32,
    /// Of one that points somewhere.
    #[serde(default)]
    pub toward: Vec3,
}

impl Prop {
    pub fn new(icon: Icon, position: Vec3, colour: Colour) -> Self {
        Self {
            icon,
            position,
            velocity: Vec3::ZERO,
            colour,
            level: 0.0,
            is_busy: false,
            is_known: true,
            radius: 0.0,
            toward: Vec3::ZERO,
        }
    }
}

/// How the contest stands, as one bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub label: String,
    pub share: f32,
    pub text: String,
    pub colour: Colour,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    pub cargo: Vec<Cargo>,
    pub menu: Option<Menu>,
    pub errand: Option<Errand>,
    /// Where the ship's tool is at work.
    pub beam: Option<Vec3>,
    #[serde(default)]
    pub gauges: Vec<Gauge>,
    /// What has just happened, for a banner.
    #[serde(default)]
    pub news: Option<String>,
    /// Only in a haul.
    #[serde(default)]
    pub core: Option<CoreView>,
    /// Only in a match.
    #[serde(default)]
    pub score: Option<Score>,
    #[serde(default)]
    pub prompt: Option<Prompt>,
}

/// A quick-time event, from its warning until just after its verdict. Its times are real ones.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub press: rookery_content::tuning::Stunt,
    /// The tick of its trigger.
    pub began: u64,
    /// `None` during the warning.
    pub open_for: Option<f32>,
    pub window: f32,
    /// Whether it was met.
    pub verdict: Option<bool>,
}

/// Home is first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub goals: [u32; 2],
    pub colours: [Colour; 2],
    pub half: u32,
    pub seconds: u32,
}

/// The share of an implosion after which it bursts outwards.
pub const IMPLOSION_BURST: f32 = 0.5;

/// All but its phase run from 0 to 1, and follow from its heat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoreView {
    /// The ground under it, or the truck that carries it.
    pub position: Vec3,
    pub heat: f32,
    /// Counts its pulses, and runs backwards as it cools.
    pub phase: f32,
    pub distortion: f32,
    /// How wide open the halo is.
    pub halo: Option<f32>,
    pub implosion: Option<f32>,
    pub is_carried: bool,
    pub is_docked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cargo {
    pub name: String,
    pub count: u32,
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Errand {
    pub text: String,
    /// With no place, it has first to be found.
    pub at: Option<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub title: String,
    pub status: String,
    pub at: Vec3,
    /// In the order of [`Way::ALL`].
    pub offers: [Option<Offer>; 4],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub icon: Icon,
    pub label: String,
    /// What it costs or gives.
    pub note: String,
    pub about: String,
    /// Why it cannot be chosen now.
    pub refusal: Option<String>,
    pub is_advised: bool,
}

/// An offer with what it does. One with no deed turns the page.
pub struct Choice<Deed> {
    pub offer: Offer,
    pub deed: Option<Deed>,
}

impl Offer {
    pub fn new(icon: Icon, label: impl Into<String>, note: impl Into<String>) -> Self {
        Self {
            icon,
            label: label.into(),
            note: note.into(),
            about: String::new(),
            refusal: None,
            is_advised: false,
        }
    }

    pub fn unless(self, refusal: Option<String>) -> Self {
        Self { refusal, ..self }
    }

    pub fn advised_if(self, is_wise: bool) -> Self {
        Self { is_advised: is_wise && self.refusal.is_none(), ..self }
    }

    pub fn to<Deed>(self, deed: Deed) -> Choice<Deed> {
        Choice { offer: self, deed: Some(deed) }
    }
}

/// More than four choices are shown three at a time, and down turns the page.
#[derive(Clone, Copy, Default)]
pub struct Page(usize);

impl Page {
    const SIZE: usize = 3;

    pub fn deal<Deed>(self, mut choices: Vec<Choice<Deed>>) -> [Option<Choice<Deed>>; 4] {
        if choices.len() <= Way::ALL.len() {
            let mut choices = choices.into_iter();
            return Way::ALL.map(|_| choices.next());
        }
        let pages = choices.len().div_ceil(Self::SIZE);
        let first = self.0 % pages * Self::SIZE;
        let mut shown =
            Vec::from_iter(choices.drain(first..choices.len().min(first + Self::SIZE))).into_iter();
        let offer = Offer::new(Icon::More, "More", format!("{} of {pages}", self.0 % pages + 1))
            .advised_if(choices.iter().any(|choice| choice.offer.is_advised));
        [shown.next(), shown.next(), shown.next(), Some(Choice { offer, deed: None })]
    }

    pub fn choose<Deed>(&mut self, choices: Vec<Choice<Deed>>, way: Way) -> Option<Choice<Deed>> {
        let choice = self.deal(choices).into_iter().nth(way as usize)??;
        self.0 += usize::from(choice.deed.is_none());
        Some(choice)
    }
}

#[test]
fn every_choice_of_a_long_menu_can_be_reached_and_the_pages_go_round() {
    let choices = || Vec::from_iter((0..5).map(|deed| Offer::new(Icon::Take, "", "").to(deed)));
    let mut page = Page::default();
    let mut deeds = |way| page.choose(choices(), way).and_then(|choice| choice.deed);
    let ways = [Way::Up, Way::Right, Way::Down, Way::Left, Way::Right, Way::Down, Way::Up];
    assert_eq!(ways.map(&mut deeds), [Some(0), Some(2), None, Some(4), None, None, Some(0)]);
}
