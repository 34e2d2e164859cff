//! Two worlds at one tick, side by side: where they first part, and whether one's inputs suit the other.

use crate::agent::Mind;
use crate::body::Body;
use crate::frame::{Meaning, Shape};
use crate::world::{PLAYER_SEAT, framing};
use crate::{Id, World};
use glam::Vec3;

/// A ghost closer than this to its twin is hidden by it.
const GHOST_GAP: f32 = 0.5;
const MOST_GHOSTS: usize = 200;
/// A ship this far from where it flew before is flying another course.
const OFF_COURSE: f32 = 3.0;
/// Fire within a cone this wide of an enemy is aimed at it.
const AIMED_CONE: f32 = 12.0;
/// With none in a cone this wide, it is aimed at nothing.
const WASTED_CONE: f32 = 40.0;

fn place(point: Option<Vec3>) -> String {
    point.map_or("no point".into(), |point| format!("{point:.1}"))
}

impl World {
    /// The agent that differs from its twin in `other` and how, with causes before their effects.
    pub fn difference(&self, other: &Self) -> Option<(Id, String)> {
        let ids = || self.state.bodies.iter().chain(other.state.bodies.iter()).map(|(id, _)| id);
        let name = |id: Id| format!("{} #{id}", self.kind_of(id).or(other.kind_of(id)).unwrap_or_default());
        let first = |tell: &dyn Fn(&Self, Id) -> Option<String>| {
            ids().find_map(|id| {
                let here = tell(self, id)?;
                let there = tell(other, id)?;
                (here != there).then(|| (id, format!("{} {here}; in the other branch it {there}", name(id))))
            })
        };
        let of_mind = |tell: fn(&Self, &Mind, &Body) -> String| {
            first(&|world, id| Some(tell(world, world.state.minds.get(id)?, world.state.bodies.get(id)?)))
        };
        first(&|world, id| Some(if world.is_alive(id) { "is in the fight" } else { "is not there" }.into()))
            .or_else(|| first(&|world, id| world.controls_of(id)))
            .or_else(|| of_mind(|_, mind, _| format!("is {}", mind.awareness.word())))
            .or_else(|| {
                of_mind(|world, mind, _| {
                    let tree = &world.rules.breeds[mind.kind].tree;
                    let names = tree
                        .running_leaves(world.tick(), &mind.nodes)
                        .map(|leaf| format!("`{}`", tree.nodes[leaf].name));
                    format!(
                        "runs {}",
                        names.reduce(|all, one| format!("{all} and {one}")).unwrap_or("no node".into())
                    )
                })
            })
            .or_else(|| {
                of_mind(|_, mind, body| match mind.decision.as_ref().filter(|_| body.claim.is_some()) {
                    Some(decision) => {
                        format!("chose {} by query `{}`", place(decision.winner), decision.plan.name)
                    }
                    None => "has chosen no point".into(),
                })
            })
            .or_else(|| {
                of_mind(|_, mind, _| {
                    let words = mind.triggers().map(|trigger| trigger.word()).chain([mind.grip.word()]);
                    format!(
                        "is {}",
                        words
                            .into_iter()
                            .find(|word| !["ready", "open"].contains(word))
                            .unwrap_or("holding fire")
                    )
                })
            })
            .or_else(|| {
                first(&|world, id| Some(format!("is at {:.3}", world.state.bodies.get(id)?.position)))
            })
            .or_else(|| {
                first(&|world, id| {
                    world
                        .state
                        .bodies
                        .get(id)
                        .map(|it| format!("has {:.1} health and {:.1} armour", it.health, it.armour))
                })
            })
    }

    fn controls_of(&self, ship: Id) -> Option<String> {
        let input = self.state.seats.iter().find(|seat| seat.pawn == ship)?.input;
        let pressed = [(input.fire, ", fires"), (input.dash, ", dashes"), (input.dodge, ", dodges")];
        let pressed =
            String::from_iter(pressed.into_iter().filter_map(|(is_down, word)| is_down.then_some(word)));
        Some(format!(
            "thrusts {:.2}, aims {:.1}° by {:.1}°{pressed}",
            input.thrust, input.aim.yaw, input.aim.pitch
        ))
    }

    /// Why the inputs that were made in `recorded` no longer make sense here.
    pub fn misfit(&self, recorded: &Self) -> Option<String> {
        let id = self.state.player();
        let input = self.state.player_seat().input;
        let here = self.state.bodies.get(id)?;
        let there = recorded.state.bodies.get(id)?;
        let is_threatened = |world: &Self| {
            !framing::hud(&world.state, world.env(), PLAYER_SEAT, Vec::new()).threats.is_empty()
        };
        let is_aimed = |world: &Self, ship: &Body, cone: f32| {
            let mut foes =
                world.state.bodies.values().iter().filter(|body| ship.faction.fights(body.faction));
            foes.any(|foe| crate::math::in_cone(ship.facing, cone, foe.position - ship.position))
        };
        let gap = here.position.distance(there.position);
        if gap > OFF_COURSE {
            Some(format!("the ship is {gap:.0} m off the course that it flew"))
        } else if (input.dash || input.dodge) && is_threatened(recorded) && !is_threatened(self) {
            Some("they evade an attack that is no longer coming".into())
        } else if input.fire && is_aimed(recorded, there, AIMED_CONE) && !is_aimed(self, here, WASTED_CONE) {
            Some("they fire at an enemy that is no longer there".into())
        } else {
            None
        }
    }

    /// Where the bodies of `other` are, each tied to its twin here.
    pub fn ghosts(&self, other: &Self) -> Vec<Shape> {
        let ghosts = other.state.bodies.values().iter().take(MOST_GHOSTS).flat_map(|ghost| {
            let twin = self
                .state
                .bodies
                .get(ghost.id)
                .filter(|twin| twin.kind == ghost.kind)
                .map(|twin| twin.position);
            let meaning = Meaning::Ghost { colour: ghost.look.colour, radius: ghost.radius };
            let is_apart = twin.is_none_or(|twin| twin.distance(ghost.position) > GHOST_GAP);
            let tie = twin.map(|twin| Shape::Line(vec![ghost.position, twin], Meaning::Tie));
            [Some(Shape::Point(ghost.position, meaning)), tie].into_iter().flatten().filter(move |_| is_apart)
        });
        ghosts.collect()
    }
}
