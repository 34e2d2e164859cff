//! The names in the ship's sockets and in the survival rules.

use super::*;

impl Checker<'_> {
    pub(super) fn hangar(&mut self) {
        let Tuning { player, patterns, .. } = self.tuning;
        for (name, socket) in &player.sockets {
            let fitting = Vec::from_iter(player.parts_for(socket).map(|(name, _)| name.as_str()));
            let verdict = socket
                .part
                .iter()
                .try_for_each(|part| unknown(socket.takes.word(), part, fitting.iter().copied()));
            self.note(format!("player.sockets.{name}.part"), verdict);
        }
        for (name, part) in &player.parts {
            for (weapon, gun) in &part.weapons {
                self.name(
                    format!("player.parts.{name}.weapons.{weapon}.pattern"),
                    "pattern",
                    &gun.pattern,
                    patterns,
                );
            }
        }
    }

    pub(super) fn survival(&mut self) {
        let Tuning { survival, player, enemies, .. } = self.tuning;
        let materials = &survival.materials;
        let mut lists = vec![("survival.repair.cost".to_owned(), &survival.repair.cost)];
        for (kind, drops) in &survival.drops {
            self.name(format!("survival.drops.{kind}"), "enemy kind", kind, enemies);
            lists.push((format!("survival.drops.{kind}"), drops));
        }
        for (name, deposit) in &survival.deposits {
            self.name(format!("survival.deposits.{name}.yields"), "material", &deposit.yields, materials);
        }
        for (name, recipe) in &survival.recipes {
            if recipe.takes.values().all(|pieces| *pieces == 0) {
                self.refuse(
                    format!("survival.recipes.{name}"),
                    "it takes nothing".into(),
                    "give it `takes: {ore: 2}`",
                );
            }
            lists.extend(
                [("takes", &recipe.takes), ("gives", &recipe.gives)]
                    .map(|(key, list)| (format!("survival.recipes.{name}.{key}"), list)),
            );
        }
        // Prices mean nothing on a level where parts are not bought.
        let is_shop_open = survival.stations.values().any(|station| station.does == Trade::Workshop);
        let parts = player.parts.iter().filter(|_| is_shop_open);
        lists.extend(parts.map(|(name, part)| (format!("player.parts.{name}.cost"), &part.cost)));
        for (path, list) in lists {
            list.keys().for_each(|name| self.name(format!("{path}.{name}"), "material", name, materials));
        }
    }
}
