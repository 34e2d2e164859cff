//! Football. The pitch lies about the origin, with its length along X and its grass at a height of 0.

use indexmap::IndexMap;
use rookery_content::declare::*;
use rookery_content::text::shorten;
use rookery_content::tuning::*;
use rookery_sim::rules::Env;

pub const KEY: &str = "pitch";
fn share(default: f64) -> Rule {
    number(default, 0.0..=1.0, "")
}

records! {
    /// A level with formations is a match. Seat 0 plays for `home`.
    pub struct Pitch {
        /// From goal line to goal line.
        length: f32 = number(54.0, 20.0..=200.0, "m"),
        /// From touchline to touchline.
        width: f32 = number(36.0, 12.0..=150.0, "m"),
        /// From post to post.
        goal_width: f32 = number(5.5, 1.0..=12.0, "m"),
        /// To the bar.
        goal_height: f32 = number(2.3, 0.5..=5.0, "m"),
        /// How far from the middle of the goal a keeper may use hands.
        area: f32 = number(8.0, 2.0..=40.0, "m"),
        /// The length of each half.
        half: f32 = number(150.0, 1.0..=2700.0, "s"),
        /// How long play stops before a restart. After a goal it is twice this.
        stoppage: f32 = number(1.3, 0.0..=30.0, "s"),
        /// A restart that is not taken in this time is taken for the player.
        restart_limit: f32 = number(6.0, 0.1..=60.0, "s"),
        /// Opponents stand this far off a restart.
        restart_room: f32 = number(5.0, 0.0..=20.0, "m"),
        /// The ball.
        ball: Ball = section::<Ball>(),
        /// Each is a team's players, by name.
        formations: IndexMap<String, IndexMap<String, Berth>> = named_of(named::<Berth>(11), 16),
        /// It attacks towards +X in the first half.
        home: Team = section::<Team>(),
        /// The other side.
        away: Team = section::<Team>(),
    }

    /// It falls by `physics.gravity`.
    pub struct Ball {
        /// Its size.
        radius: f32 = number(0.2, 0.05..=1.0, "m"),
        /// How hard the grass slows it.
        friction: f32 = number(3.6, 0.1..=30.0, "m/s²"),
        /// The share of its fall that it rises with.
        bounce: f32 = number(0.55, 0.0..=0.9, ""),
        /// The share of its forward speed that it keeps at a bounce.
        skid: f32 = share(0.75),
    }

    /// One player's place in a formation.
    pub struct Berth {
        /// The third of the pitch's width that its anchor keeps to, as it faces the goal that it attacks.
        role: Flank = choice(Flank::Centre).required(),
        /// From 0 at the back to 1 at the front.
        depth: f32 = share(0.5),
        /// To the left or right within its third, from -1 to 1.
        shift: f32 = number(0.0, -1.0..=1.0, ""),
    }

    /// A side's tactics and skill. Its kinds hold its speed, its trees and its own query weights.
    pub struct Team {
        /// The kind of its outfield players.
        kind: String = text(""),
        /// The kind of its keeper.
        keeper: String = text(""),
        /// One of the `formations`.
        formation: String = text(""),
        /// How far its anchors move up and down with the ball.
        follow: f32 = share(0.5),
        /// The share of the pitch by which they push up when it has the ball.
        push: f32 = number(0.14, 0.0..=0.5, ""),
        /// How far ahead it predicts the ball. At 0 it runs at where the ball is.
        prediction: u32 = whole(30, 0..=240),
        /// How far a marker stands from the one that it marks.
        marking: f32 = number(2.4, 0.0..=20.0, "m"),
        /// The share of top speed at which the human runs with no sprint.
        jog: f32 = number(0.72, 0.1..=1.0, ""),
        /// The share of its speed that a player keeps with the ball.
        dribble: f32 = number(0.88, 0.1..=1.0, ""),
        /// How close the ball must come to be controlled.
        control: f32 = number(0.75, 0.1..=5.0, "m"),
        /// The same for a keeper in the area.
        keeper_reach: f32 = number(1.7, 0.1..=5.0, "m"),
        /// How long a keeper takes to move for a shot.
        keeper_reaction: f32 = number(0.12, 0.0..=3.0, "s"),
        /// How long after an opponent's kick it takes to get a foot to the ball.
        reaction: f32 = number(0.3, 0.0..=3.0, "s"),
        /// A faster ball glances off anyone that it was not meant for.
        trap: f32 = number(17.0, 1.0..=100.0, "m/s"),
        /// How close to the ball a tackle can be made.
        tackle_reach: f32 = number(1.25, 0.1..=5.0, "m"),
        /// The chance that one from in front wins the ball. From behind it is half.
        tackle_odds: f32 = share(0.55),
        /// How long the loser of a tackle stumbles.
        stumble: f32 = number(0.8, 0.0..=5.0, "s"),
        /// The speed at which a pass along the ground arrives.
        pass_speed: f32 = number(10.0, 0.5..=40.0, "m/s"),
        /// How much of a receiver's run a pass allows for.
        lead: f32 = number(0.6, 0.0..=2.0, "×"),
        /// The most that a pass strays.
        pass_error: f32 = number(4.0, 0.0..=45.0, "°"),
        /// The speed of a shot.
        shot_speed: f32 = number(22.0, 5.0..=60.0, "m/s"),
        /// The most that a shot strays.
        shot_error: f32 = number(10.0, 0.0..=45.0, "°"),
    }
}

words! {
    pub enum Flank {
        Keeper = "keeper",
        Left = "left",
        Centre = "centre",
        Right = "right",
    }

    pub enum Stroke {
        Pass = "pass",
        Loft = "loft",
        Shot = "shot",
    }
}

impl Pitch {
    pub const SIDES: [&str; 2] = ["home", "away"];

    pub fn is_played(&self) -> bool {
        !self.formations.is_empty()
    }

    pub fn team(&self, side: usize) -> &Team {
        [&self.home, &self.away][side]
    }

    /// Each player of a side: the name of its berth, that, and its kind.
    pub fn line_up(&self, side: usize) -> impl Iterator<Item = (&String, &Berth, &String)> {
        let team = self.team(side);
        let berths = self.formations.get(&team.formation).into_iter().flatten();
        berths.map(move |(name, berth)| {
            (name, berth, if berth.role == Flank::Keeper { &team.keeper } else { &team.kind })
        })
    }

    /// The painted lines, seen from above.
    pub fn lines(&self) -> Vec<Vec<glam::Vec2>> {
        use glam::{Vec2, vec2};
        let x = self.length / 2.0;
        let z = self.width / 2.0;
        let arc = |centre: Vec2, radius: f32, from: f32, turns: f32| {
            (0..=24)
                .map(|step| {
                    centre
                        + Vec2::from_angle((from + turns * step as f32 / 24.0) * std::f32::consts::TAU)
                            * radius
                })
                .collect()
        };
        let border = vec![vec2(-x, -z), vec2(x, -z), vec2(x, z), vec2(-x, z), vec2(-x, -z)];
        let ends = [arc(vec2(-x, 0.0), self.area, -0.25, 0.5), arc(vec2(x, 0.0), self.area, 0.25, 0.5)];
        [border, vec![vec2(0.0, -z), vec2(0.0, z)], arc(Vec2::ZERO, self.restart_room, 0.0, 1.0)]
            .into_iter()
            .chain(ends)
            .collect()
    }
}

pub fn of(env: Env<'_>) -> &Pitch {
    env.rules.tuning.section()
}

pub fn about() -> About {
    About::plain(KEY, "Football.")
}

impl Section for Pitch {
    fn check(&self, checker: &mut Checker) {
        if !self.is_played() {
            return;
        }
        for (side, name) in Self::SIDES.into_iter().enumerate() {
            let team = self.team(side);
            checker.name(format!("pitch.{name}.formation"), "formation", &team.formation, &self.formations);
            for (key, kind) in [("kind", &team.kind), ("keeper", &team.keeper)] {
                let path = format!("pitch.{name}.{key}");
                checker.name(path.clone(), "enemy kind", kind, &checker.tuning.enemies);
                if side == 1 && [&self.home.kind, &self.home.keeper].contains(&kind) {
                    let cause = format!("both sides use `{}`", shorten(kind, 50));
                    checker.refuse(path, cause, "give each side kinds of its own, by `extends`");
                }
            }
        }
        for (name, _) in self.formations.iter().filter(|(_, berths)| berths.len() < 2) {
            let fix = "add one, such as `wing: {role: left}`";
            checker.refuse(format!("pitch.formations.{name}"), "a side needs two players".into(), fix);
        }
    }

    fn spawns(&self) -> Vec<Spawn> {
        let players = self.line_up(0).chain(self.line_up(1));
        players.map(|(.., kind)| Spawn { kind: kind.clone(), count: 1, at: None }).collect()
    }

    fn unit_on_the_blackboard(&self, key: &str) -> Option<&'static str> {
        match key {
            "space" if self.is_played() => Some("m"),
            "held" if self.is_played() => Some("s"),
            _ => None,
        }
    }
}
