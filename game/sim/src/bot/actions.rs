//! The words that only a bot's tree has. Each action is a way of working the player's controls.

use crate::agent::actions::ActionDefinition;
use crate::agent::facts::{FactDefinition, fact};
use crate::agent::{Action, Agent, Behaviour, Cockpit, Mind, Names, Wish};
use rookery_ai::tree::{Endings, Status};
use rookery_content::declare::*;
use rookery_content::tuning::{Doer, FLAG, SHARE};

/// On a wing, a target that is this close is as good as seen.
const AT_HAND: f32 = 4.0;

/// Whether an action keeps the route that it makes for itself.
#[derive(PartialEq)]
enum Way {
    ByARoute,
    Direct,
}

macro_rules! manoeuvres {
    ($(#[doc = $meaning:literal] $name:ident = $word:literal, $way:ident, $can:expr;)*) => {
        records! { $(#[doc = $meaning] pub struct $name {})* }

        $(impl Action for $name {
            const WORD: &'static str = $word;
            const DOER: Doer = Doer::Bot;

            fn endings(&self) -> Endings {
                Endings::FAILURE
            }

            fn compile(self, _: &Names) -> Behaviour {
                manoeuvre::<Self>(Way::$way, $can)
            }
        })*

        pub fn all() -> Vec<ActionDefinition> {
            vec![$(ActionDefinition::of::<$name>()),*]
        }
    };
}

manoeuvres! {
    /// A bot weaves about its target at its `range`. Fails unless it sees that.
    Circle = "circle", Direct, |_, agent| agent.mind.focus.is_some_and(|it| {
        it.in_sight_since.is_some() || agent.body.height.is_none() && it.position.distance(agent.body.position) < AT_HAND
    });
    /// A bot makes for where it last knew its target to be, at full speed. Fails with no target.
    Hunt = "hunt", ByARoute, |_, agent| agent.mind.focus.is_some();
    /// A bot goes from one place that it picks by chance to another. Fails if its `throttle` is 0.
    Roam = "roam", ByARoute, |cockpit, _| cockpit.can_move;
    /// A bot goes to the winner of its `post` query, and keeps watch there. Fails with no `post`.
    Camp = "camp", ByARoute, |cockpit, _| cockpit.has_a_post;
    /// A bot does what the HUD advises, and works the menu there. Fails with no errand that has a place.
    RunErrand = "errand", ByARoute, |cockpit, _| cockpit.has_an_errand;
    /// A bot follows the checkpoints. On foot it jumps, slides and waits for lamps. Fails with no course.
    FollowCourse = "follow_course", ByARoute, |cockpit, _| cockpit.has_a_course && cockpit.can_move;
    /// A bot drives by the level's map to what its mode wants next. Fails unless it is `driving`.
    DriveTruck = "drive_truck", ByARoute, |cockpit, _| cockpit.is_driving;
    /// A bot dashes or dodges as an attack lands, if it `evades`. Fails while it is `in_cover`.
    Evade = "evade", Direct, |_, agent| agent.mind.intent.cover.is_none();
    /// A bot scans when an errand has no place, or after `scans_after` with no enemy known. Fails if it has a `post`.
    UseScanner = "use_scanner", Direct, |cockpit, _| !cockpit.has_a_post;
    /// The invader throws what it holds. Fails with empty hands.
    Hurl = "hurl", Direct, |cockpit, _| cockpit.is_holding;
    /// The invader snatches a flyer, or when it is `angry` something to throw. Fails with nothing in reach.
    Grab = "grab", Direct, |cockpit, _| cockpit.can_grab;
    /// The invader makes for what the HUD advises, through whatever breaks. Fails with nothing left.
    Smash = "smash", Direct, |cockpit, _| cockpit.is_a_giant && cockpit.has_an_errand;
}

fn manoeuvre<A: Action>(way: Way, can: fn(&Cockpit, &Agent) -> bool) -> Behaviour {
    Box::new(move |agent, _| {
        if !agent.mind.cockpit.as_deref().is_some_and(|cockpit| can(cockpit, agent)) {
            return Status::Failure;
        }
        agent.mind.intent.wish::<A>(Wish::default());
        agent.mind.intent.pace = agent.mind.intent.pace.or((way == Way::ByARoute).then_some(1.0));
        Status::Running
    })
}

fn flag_of(mind: &Mind, read: fn(&Cockpit) -> bool) -> f32 {
    f32::from(mind.cockpit.as_deref().is_some_and(read))
}

pub fn facts() -> Vec<FactDefinition> {
    vec![
        fact("fights", FLAG, "A bot that `fires`, and has a gun and no passengers.", |mind, _, _| {
            flag_of(mind, |it| it.fights)
        }),
        fact(
            "threatened",
            FLAG,
            "A bot has noticed a warning, or shots that are coming at it.",
            |mind, _, _| flag_of(mind, |it| it.is_threatened),
        ),
        fact(
            "noticed",
            SHARE,
            "In the dark, the most that any enemy suspects a bot, as its HUD shows.",
            |mind, _, _| mind.cockpit.as_ref().map_or(0.0, |it| it.noticed),
        ),
        fact("gun_range", "m", "How far the guns that a bot uses reach.", |mind, _, _| {
            mind.cockpit.as_ref().map_or(0.0, |it| it.gun_range)
        }),
        fact("driving", FLAG, "A bot is in a truck.", |mind, _, _| flag_of(mind, |it| it.is_driving)),
        fact("invading", FLAG, "A bot is the invader.", |mind, _, _| flag_of(mind, |it| it.is_a_giant)),
        fact(
            "angry",
            FLAG,
            "The invader has taken its `temper` of hits, and has not struck back.",
            |mind, _, _| flag_of(mind, |it| it.is_angry),
        ),
    ]
}
