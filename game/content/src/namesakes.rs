//! Names that were free when files were first released, and that the defaults now use. A file that defines
//! one in full means its own, and takes nothing from the shipped one.

use crate::overlay;
use serde_json::Value;

/// Each has a tree of the same name.
const KINDS: [&str; 1] = ["rifleman"];
const QUERIES: [&str; 4] = ["firing_cover", "stand_off", "nook", "stroll"];

/// `base`, less the shipped entries that `file` has its own for.
pub(crate) fn make_way(base: &Value, file: &Value) -> Value {
    let mut base = base.clone();
    for name in KINDS {
        let has = |key: &str| !file["enemies"][name][key].is_null();
        let is_the_shipped_one =
            base["enemies"][name]["frame"] == "person" && !base["enemies"][name]["height"].is_null();
        if is_the_shipped_one && (has("extends") || has("tree") && has("frame")) {
            overlay::remove(&mut base, &format!("enemies.{name}"));
            if !file["trees"][name]["type"].is_null() {
                overlay::remove(&mut base, &format!("trees.{name}"));
            }
        }
    }
    for name in QUERIES {
        let own = &file["queries"][name];
        let mut tests = own["tests"].as_object().into_iter().flatten();
        if !own["generator"]["type"].is_null() && tests.any(|(_, test)| !test["type"].is_null()) {
            overlay::remove(&mut base, &format!("queries.{name}"));
        }
    }
    base
}
