//! One agent with no game round it. It notices an intruder, flies round a pillar to get behind it, and says why.

use glam::{Affine3A, Vec3, vec3};
use rookery_ai::eqs::{Decision, Names, Plan, Pose, Situation};
use rookery_ai::paths::{PathQueue, Route, Workers};
use rookery_ai::perception::{Awareness, Senses, Sounds};
use rookery_ai::steering::{Engine, Power};
use rookery_ai::{Ball, Faction, Id, Scene, Topic, Witness};
use rookery_declare::{problem::Problems, read};
use rookery_space::{Aabb, Geometry, Ground, Space, solids};
use serde_json::json;
use std::sync::Arc;

fn main() -> Result<(), Problems> {
    let pillar = solids::placed(solids::cuboid(), Affine3A::from_scale(vec3(6.0, 90.0, 6.0)));
    let geometry = Geometry::new(vec![pillar], Aabb { min: Vec3::splat(-40.0), max: Vec3::splat(40.0) });
    let space = Arc::new(Space::over(geometry, 1.0, Ground { slope: 45.0, step: 0.5 }));
    // Every tunable has a default, so only the query needs writing.
    let paths = read(&json!({}))?;
    let perception = read(&json!({}))?;
    let flight = read(&json!({}))?;
    let behind = json!({"generator": {"type": "ring", "radius": 15}, "tests": {"facing": {"type": "dot", "weight": -1}}});
    let plan = Arc::new(Plan::new("behind", &read(&behind)?, &Names::default(), 4000));

    let mut guard = Ball::new(Id(0), "guard", Faction { bit: 1, foes: 2 }, vec3(0.0, 0.0, 20.0));
    let intruder = Ball::new(Id(1), "intruder", Faction { bit: 2, foes: 1 }, vec3(15.0, 0.0, -20.0));
    let intruder = Ball { facing: Vec3::X, ..intruder };
    let mut senses = Senses::default();
    let mut route = Route::default();
    let mut engine = Engine::new(guard.facing);
    let mut queue = PathQueue::default();
    let mut workers = Workers::new(1);
    let witness = Witness::of(guard.id);
    for tick in 1..=600 {
        let scene =
            Scene { tick, geometry: &space.geometry, space: &space, paths: &paths, witness: Some(&witness) };
        queue.land(scene, &mut workers, |_, outcome| route.land(outcome, tick));
        senses.update(scene, &perception, &guard, &[&intruder], &mut Sounds::new(scene, &[]));
        let target = senses.of(intruder.id).filter(|belief| belief.awareness == Awareness::Attacking);
        if let Some(belief) = target.filter(|_| route.goal.is_none()) {
            let mut situation = Situation::alone(&guard, 1.0, tick);
            situation.target = Some(Pose::believed(belief));
            let decision = Decision::make(scene, &plan, situation);
            println!("{}", witness.on(Topic::Sight).join("\n"));
            println!(
                "{}",
                decision.verdict(None).map(|verdict| verdict.sentences.join(" ")).unwrap_or_default()
            );
            route.seek(scene, &guard, decision.winner.unwrap_or(guard.position), &mut queue);
        }
        engine.drive(&flight, Power::FULL, guard.position, route.follow(scene, &guard), 1.0);
        let wanted = engine.velocity(Vec3::ZERO);
        guard.position = engine.fly(scene.geometry, &guard, wanted).position;
        queue.dispatch(&space, &workers);
    }
    println!("It ends at {:.0}, after {} path search.", guard.position, queue.landed);
    assert!(queue.landed == 1 && guard.position.distance(vec3(0.0, 0.0, -20.0)) < 3.0);
    Ok(())
}

#[test]
fn the_guard_gets_behind_the_intruder() {
    main().unwrap();
}
