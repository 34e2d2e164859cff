//! Sums on amounts of materials.

use rookery_content::tuning::{Amounts, MOST_OF_A_MATERIAL};

pub fn count(hold: &Amounts, material: &str) -> u32 {
    hold.get(material).copied().unwrap_or(0)
}

pub fn add(hold: &mut Amounts, material: &str, pieces: u32) {
    hold.insert(material.to_owned(), (count(hold, material) + pieces).min(MOST_OF_A_MATERIAL));
}

pub fn times_affordable(hold: &Amounts, cost: &Amounts) -> u32 {
    cost.iter()
        .filter_map(|(material, each)| count(hold, material).checked_div(*each))
        .min()
        .unwrap_or(u32::MAX)
}

/// A zero stays listed, so that a saved hold wholly covers the one that the level starts with.
pub fn pay(hold: &mut Amounts, cost: &Amounts, times: u32) {
    for (material, each) in cost {
        hold.insert(material.clone(), count(hold, material).saturating_sub(each * times));
    }
}

/// `2 ore, 1 coal`.
pub fn words(amounts: &Amounts, times: u32) -> String {
    let some = amounts.iter().filter(|(_, pieces)| **pieces > 0);
    Vec::from_iter(some.map(|(material, pieces)| format!("{} {material}", pieces * times))).join(", ")
}

/// Why `cost` cannot be paid, if it cannot.
pub fn shortfall(hold: &Amounts, cost: &Amounts) -> Option<String> {
    (times_affordable(hold, cost) == 0).then(|| format!("needs {}", words(cost, 1)))
}
