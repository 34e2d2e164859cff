use rookery_modes::scenario::*;
use rookery_sim::metrics::Scale;

#[test]
fn every_metric_of_every_shipped_level_is_declared_as_it_is_read() {
    let mut read = std::collections::BTreeSet::from(["won", "lost", "seconds"]);
    for level in FileKind::Level.shipped() {
        for (name, reading) in Fight::on(stack(&level.name, "")).flown_by("ace").run(4.0).world.metrics() {
            let metric =
                rookery_modes::metrics().named(&name).unwrap_or_else(|| panic!("{name} is not declared"));
            assert!(metric.scale == Scale::Amount || reading.value().fract() == 0.0, "{name}");
            read.insert(metric.name.as_str());
        }
    }
    assert_eq!(
        Vec::from_iter(
            rookery_modes::metrics()
                .0
                .iter()
                .map(|metric| metric.name.as_str())
                .filter(|name| !read.contains(name))
        ),
        [""; 0]
    );
}

#[test]
fn whether_more_is_better_follows_the_players_side() {
    let metrics =
        ["won", "damage.taken", "citizens.saved", "deaths.citizen", "damage.by.attack", "city.destroyed"];
    let better = |side: &str| {
        let world = Fight::on(stack("city", &format!("city.side={side}"))).world;
        metrics.map(|metric| world.is_more_better(metric))
    };
    assert_eq!(better("helicopters"), [true, false, true, false, true, false]);
    assert_eq!(better("invader"), [true, false, false, true, false, true]);
}
