//! What must hold, whatever has been done.

use rookery_host::{Recording, Session, Setup};
use rookery_sim::view::Frame;
use std::path::Path;

/// A body's centre may be this far out, besides its radius, while a wall is pushing it back.
const SLACK: f32 = 1.0;
const DRAINING_TICKS: u32 = 600;

fn require(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

pub fn are_sound(frame: &Frame, session: &Session) -> Result<(), String> {
    let bounds = session.world().level().shape.bounds;
    for body in &frame.bodies {
        let vectors = [body.position, body.velocity, body.facing, body.support];
        let is_finite = vectors.iter().all(|it| it.is_finite())
            && body.joints.iter().all(|it| it.is_finite())
            && (body.health + body.armour).is_finite();
        require(is_finite, || format!("{} #{} is not finite: {body:?}", body.kind, body.id))?;
        let is_inside = bounds.clamp(body.position).distance(body.position) <= body.radius + SLACK;
        require(is_inside, || {
            format!("{} #{} is outside the world, at {}", body.kind, body.id, body.position)
        })?;
    }
    let mut shots = frame.shots.positions.iter().chain(&frame.shots.velocities);
    require(shots.all(|it| it.is_finite()), || "a shot is not finite".into())?;
    for (name, reading) in session.world().metrics() {
        require(reading.value().is_finite(), || format!("{name} is not finite"))?;
    }
    // JSON has no such numbers, so one anywhere in what a console is sent makes it unreadable.
    let scene = rookery_link::Scene { shapes: session.shapes().into(), ..session.scene() };
    let text = serde_json::to_string(&scene).unwrap();
    serde_json::from_str::<rookery_link::Scene>(&text).map(drop).map_err(|error| {
        let before = text.get(error.column().saturating_sub(160)..error.column()).unwrap_or_default();
        format!("the console's scene is not finite, at {before}")
    })
}

pub fn replay_matches(session: &mut Session, home: &Path, tamper: fn(&Path)) -> Result<(), String> {
    session.execute("record close", home).ok();
    session.seek(u64::MAX);
    session.execute("record save last.rook", home)?;
    tamper(&home.join("last.rook"));
    let recording =
        Recording::read("last.rook", &home.join("last.rook")).map_err(|it| format!("no replay: {it}"))?;
    require(recording.damage.is_none(), || format!("no whole replay: {:?}", recording.damage))?;
    let mut replay =
        Session::of_recording(recording, rookery_link::Settings { threads: 1, ..Setup::plain_settings() });
    replay.seek(u64::MAX);
    let is_same = replay.diverged_at().is_none() && replay.hash_text() == session.hash_text();
    require(is_same, || {
        format!("the replay differs, from tick {:?} of {}", replay.diverged_at(), replay.now())
    })
}

/// Once nobody asks for more, and searches have their usual budget.
pub fn queues_drain(session: &mut Session) -> Result<(), String> {
    for line in ["loop off", "break off", "reset paths", "freeze all on", "bot idle"] {
        session.execute(line, "".as_ref()).ok();
    }
    let waiting = |session: &Session| session.world().metrics()["paths.pending"].value();
    let drains = (0..DRAINING_TICKS).any(|_| {
        session.tick();
        waiting(session) == 0.0
    });
    require(drains, || format!("{} searches never land", waiting(session)))
}
