//! Its own program, since counting replaces the allocator.

use rookery_content::files::yaml::parse_value;
use rookery_content::{Bundle, FileKind, Source};
use rookery_sim::{Workers, World, WorldCommand};

#[test]
fn in_a_steady_fight_only_queries_paths_and_hits_allocate() {
    let edits = [
        ("player.invulnerable", "true"),
        ("encounter", "null"),
        ("encounter.spawns", "[{kind: flanker, count: 12}, {kind: sniper, count: 6}, {kind: saw, count: 6}]"),
    ];
    let arena = rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "arena", "".as_ref()).unwrap()))
        .unwrap();
    let stack = edits
        .iter()
        .fold(arena, |stack, (path, value)| stack.with_edit(path, parse_value(value).unwrap()).unwrap());
    let mut world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
    let mut workers = Workers::new(1);
    world.apply(&WorldCommand::Seat { seat: 0, bot: Some("evader".into()) });
    for _ in 0..3600 {
        world.step(&mut workers);
    }

    let work = |world: &World| {
        let metrics = world.metrics();
        let choice = &world.state.mind_of(world.player()).unwrap().choice;
        let of_the_bot = choice.as_ref().map(|choice| std::sync::Arc::as_ptr(&choice.decision));
        (["queries.run", "paths.searched", "paths.pending"].map(|name| metrics[name].value()), of_the_bot)
    };
    let mut plain = 0;
    let mut wasteful = 0;
    let mut all = 0;
    for _ in 0..3600 {
        let before = work(&world);
        let count = allocation_counter::measure(|| world.step(&mut workers)).count_total;
        let is_plain = before == work(&world) && world.notes().is_empty();
        plain += u32::from(is_plain);
        wasteful += u32::from(is_plain && count > 0);
        all += count;
    }
    println!(
        "{plain} plain ticks of 3600, of which {wasteful} allocate; {:.1} allocations a tick in all",
        all as f64 / 3600.0
    );
    // A list may still grow to a length that it has not had before.
    assert!(plain > 1000 && wasteful * 100 < plain, "{wasteful} of {plain}");
}
