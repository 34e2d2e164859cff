//! A city's kinds, factions and powers.

use super::*;

impl Checker<'_> {
    pub(super) fn city(&mut self) {
        let Tuning { city, enemies, bots, patterns, .. } = self.tuning;
        for kind in city.population.keys() {
            self.name(format!("city.population.{kind}"), "enemy kind", kind, enemies);
        }
        let size: u32 = city.population.values().sum();
        if size > MAX_POPULATION {
            let fix = format!("keep at most {MAX_POPULATION}");
            self.refuse("city.population", format!("{size} agents are too many"), fix);
        }
        for (name, facility) in &city.facilities {
            self.name(format!("city.facilities.{name}.kind"), "enemy kind", &facility.kind, enemies);
            self.name(
                format!("city.facilities.{name}.unlocks"),
                "power",
                &facility.unlocks,
                &city.invader.powers,
            );
        }
        for (name, power) in &city.invader.powers {
            self.name(format!("city.invader.powers.{name}.pattern"), "pattern", &power.pattern, patterns);
        }
        if city.invader.enabled {
            self.name("city.rival".into(), "bot", &city.rival, bots);
            self.note("city.invader.faction", self.faction(&city.invader.faction));
        }
    }
}
