//! What the window, `why`, the overlay and `lint` are told of hazards.

use super::course::{self, SAFE};
use super::trap::{Action, Fall, Part, Trap, hinge};
use super::{DANGER, Plot, Run, lamp, tuning};
use glam::{Vec2, Vec3, vec3};
use rookery_content::declare::Colour;
use rookery_content::tuning::Chassis;
use rookery_sim::DT;
use rookery_sim::body::Body;
use rookery_sim::frame::{Meaning, Shape};
use rookery_sim::interact::{Icon, Prop};
use rookery_sim::math::Heading;
use rookery_sim::rules::Env;
use rookery_sim::view::outline;
use rookery_sim::world::{Linter, Severity, State};
use rookery_space::Aabb;

const LAMPLIGHT: Colour = Colour([0xff, 0xd8, 0x80]);
/// The inspector tells of the closest trap within this.
const NEARBY: f32 = 60.0;

/// How far out from its face a part comes.
fn reach(part: &Part) -> f32 {
    match part.action {
        Action::Topples(_) => part.plot.half.y * 2.0,
        Action::Shoots(wall) => wall.offset,
        Action::Nothing => 0.0,
    }
}

/// Lamps are first, in their order.
pub fn props(env: Env, run: &Run) -> Vec<Prop> {
    let tuning = tuning::of(env);
    let reached = course::reached(env, run);

    let lamps = tuning.lamps.iter().map(|(name, it)| {
        let [before, head] = lamp::head(env, run, name, it);
        let glare = run.glares.get(name).filter(|it| !env.has_passed(it.tick, lamp::GLARE_SECONDS));
        Prop {
            velocity: (head - before) / DT,
            radius: it.radius,
            toward: glare.map_or(Vec3::ZERO, |glare| glare.look.forward()),
            is_known: false,
            ..Prop::new(Icon::Lamp, head, if glare.is_some() { DANGER } else { LAMPLIGHT })
        }
    });
    let gates = tuning.checkpoints.values().enumerate().map(|(index, gate)| Prop {
        radius: gate.size.x / 2.0,
        toward: course::forward(gate),
        level: f32::from(index < reached),
        is_known: index == reached,
        ..Prop::new(
            Icon::Checkpoint,
            gate.at,
            if index < reached { SAFE } else { Colour([0x6b, 0xd0, 0xff]) },
        )
    });
    let coming = run.traps.iter().filter(|trap| match (&trap.event, trap.fall) {
        (_, Some(fall)) => fall.is_coming_down(),
        (event, None) => event.as_ref().is_some_and(|event| event.verdict.is_none()),
    });
    let marks = coming.map(|trap| {
        let part = trap.part(env);
        let side = trap.side();
        let foot = part.plot.world(part.plot.half * vec3(side, -1.0, 0.0))
            + part.plot.lateral * side * 0.5
            + Vec3::Y * 0.2;
        let ground = foot - Vec3::Y * env.level.shape.ray(foot, Vec3::NEG_Y, 5.0).unwrap_or(0.2);
        Prop {
            radius: part.plot.half.z,
            toward: part.plot.lateral * side * reach(&part),
            level: trap.fall.map_or(0.0, |_| 1.0),
            is_known: false,
            ..Prop::new(Icon::Hazard, ground, DANGER)
        }
    });
    lamps.chain(gates).chain(marks).collect()
}

fn side_word(side: f32) -> &'static str {
    if side < 0.0 { "left" } else { "right" }
}

fn of_trap(env: Env, trap: &Trap, ship: Option<&Body>) -> Vec<String> {
    let part = trap.part(env);
    let mut lines = Vec::new();
    let spec = part.event;
    if let Some(entry) = trap.entry {
        let ago = env.since(entry.tick);
        let speed = entry.speed;
        let least = spec.faster_than;
        let need =
            if least > 0.0 { format!("it needs more than {least} m/s") } else { "any speed will do".into() };
        let verb = if entry.has_fired { "fired" } else { "did not fire" };
        lines.push(format!("It {verb} {ago:.1} s ago: the player entered at {speed:.1} m/s, and {need}."));
        lines.extend((entry.has_fired && reach(&part) > 0.0).then(|| {
            format!("It went to its {}, since the dot product of the player's offset and its lateral axis was {:+.1}.", side_word(entry.side), entry.across)
        }));
    }
    match &trap.event {
        Some(event) => {
            let press = spec.press.word();
            let window = event.window(spec);
            let open_for = event.open_for(spec, event.verdict.map_or(env.tick, |it| it.1));
            lines.push(match (open_for, event.verdict) {
                (None, _) => format!("It is warning, for {} s.", spec.warning),
                (Some(time), None) => format!("Its window to {press} has been open for {time:.2} of {window:.2} s."),
                (Some(time), Some((true, _))) => format!("The player pressed {press} after {time:.2} of {window:.2} s."),
                (Some(_), Some(_)) => format!("The player did not press {press} within {window:.2} s."),
            });
        }
        None => lines.push(match ship.map(|ship| part.trigger().offset(ship.position).length()) {
            Some(0.0) => "It is armed, but fires only as a player enters its trigger, and the player is already inside.".into(),
            Some(gap) => format!("It is armed, and the player is {gap:.1} m outside its trigger."),
            None => "It is armed, and there is no player.".into(),
        }),
    }
    lines.extend(trap.fall.map(|Fall { pieces, moving, strewn, .. }| {
        match (strewn, moving) {
            (0, 0) => {
                "It cracked and stayed up: its `impulse` is too small for its shape, or something holds it."
                    .into()
            }
            (_, 0) => format!("It lies in {pieces} pieces, with {strewn} thrown from its place."),
            _ => format!("It has broken into {pieces} pieces, and {moving} are still moving."),
        }
    }));
    lines
}

pub fn closest(env: Env, run: &Run, ship: &Body) -> Option<Vec<String>> {
    let gaps = run.traps.iter().map(|trap| (trap, trap.part(env).plot.offset(ship.position).length()));
    let (trap, _) = gaps.filter(|it| it.1 < NEARBY).min_by(|a, b| a.1.total_cmp(&b.1))?;
    Some([vec![format!("The closest trap is `{}`.", trap.name)], of_trap(env, trap, Some(ship))].concat())
}

pub fn explain(state: &State, env: Env, run: &Run, name: &str) -> Option<Vec<String>> {
    let tuning = tuning::of(env);
    let ship = state.player_bodies().next();
    let trap = run.traps.iter().find(|trap| trap.name == name).map(|trap| of_trap(env, trap, ship));
    let lamp = tuning.lamps.get(name).map(|it| {
        let gap = ship.map(|ship| ship.position.distance(lamp::head(env, run, name, it)[1]) - ship.radius - it.radius);
        let glare = run.glares.get(name).map_or("Its trigger has touched nobody.".into(), |glare| {
            let Heading { yaw, pitch } = glare.look;
            format!("Its trigger touched the player {:.1} s ago. It looked and knocked along yaw {yaw:.0}° and pitch {pitch:.0}°.", env.since(glare.tick))
        });
        let sway = run.sways.get(name).map(|it| format!("A blow has it {:.0}° off its swing.", it.angle.length().to_degrees()));
        [Some(glare), sway, gap.map(|gap| format!("The player is {:.1} m from its trigger.", gap.max(0.0)))].into_iter().flatten().collect()
    });
    let gate = tuning.checkpoints.get(name).map(|_| {
        vec![run.gate_notes.get(name).map_or("No player has entered it.".into(), |(tick, note)| {
            format!("{:.1} s ago it {note}.", env.since(*tick))
        })]
    });
    trap.or(lamp).or(gate)
}

fn edges(plot: Plot, meaning: Meaning) -> Shape {
    match outline(Aabb { min: -plot.half, max: plot.half }, meaning) {
        Shape::Line(corners, _) => {
            Shape::Line(corners.into_iter().map(|it| plot.world(it)).collect(), meaning)
        }
        other => other,
    }
}

pub fn shapes(state: &State, env: Env, run: &Run) -> Vec<Shape> {
    let tuning = tuning::of(env);
    let mut shapes = Vec::new();
    for trap in &run.traps {
        let part = trap.part(env);
        let facing = state.player_bodies().next().map_or(1.0, |ship| part.plot.side_of(ship.position));
        let (side, meaning) =
            if trap.event.is_some() { (trap.side(), Meaning::Alert) } else { (facing, Meaning::Probe) };
        let plot = part.plot;
        let top = part.plot.world(part.plot.half * vec3(side, 1.0, 0.0));
        let way: Vec<Vec3> = match part.action {
            Action::Topples(_) => (0..=9)
                .map(|step| {
                    hinge(&plot, side, (step as f32 * 10.0).to_radians()).pose().transform_point3(top)
                })
                .collect(),
            _ => vec![top, top + plot.lateral * side * reach(&part)],
        };
        shapes.extend([
            edges(part.trigger(), meaning),
            Shape::Point(way[way.len() - 1], Meaning::Route),
            Shape::Line(way, Meaning::Suspicious),
        ]);
    }
    for (name, it) in &tuning.lamps {
        let [_, head] = lamp::head(env, run, name, it);
        let ring = (0..=16).map(|step| {
            head + Heading { yaw: it.yaw + 90.0, pitch: step as f32 * 22.5 }.forward() * it.radius
        });
        shapes.push(Shape::Line(
            (-8..=8).map(|step| lamp::head_at(it, step as f32 / 8.0, Vec2::ZERO)).collect(),
            Meaning::Suspicious,
        ));
        shapes.push(Shape::Line(ring.collect(), Meaning::Alert));
    }
    for (index, gate) in tuning.checkpoints.values().enumerate() {
        shapes.extend([
            edges(course::plot(gate), Meaning::Unaware),
            Shape::Line(course::leg(env, index), Meaning::Route),
        ]);
    }
    shapes
}

pub fn lint(linter: &mut Linter, env: Env, run: &Run) {
    let tuning = tuning::of(env);
    let player = &env.rules.tuning.player;
    let speed = if player.body == Chassis::Runner { player.runner.sprint } else { player.flight.max_speed };
    for trap in &run.traps {
        let Part { plot, event, action } = trap.part(env);
        // A wall is upon a player who reaches it, whatever is left of its window.
        let arrival =
            if matches!(action, Action::Shoots(_)) { event.trigger.z / speed } else { f32::INFINITY };
        let slow = if event.slow < 1.0 { (event.slow / tuning.windows).min(1.0) } else { 1.0 };
        let time = arrival.min(event.warning)
            + ((arrival - event.warning).max(0.0) / slow).min(event.window * tuning.windows);
        if time < tuning.least_reaction {
            let cause = format!(
                "{} leaves {time:.2} s to react at {speed} m/s, and the least is {} s",
                trap.name, tuning.least_reaction
            );
            linter.report(
                (Severity::Warning, "reaction"),
                &trap.path(),
                plot.centre,
                cause,
                "lengthen its `warning`, `window` or `trigger`, or lower `gauntlet.least_reaction`",
            );
        }
    }
}
