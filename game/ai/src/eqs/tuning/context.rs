//! What a query measures from.

use serde::{Deserialize, Serialize};

/// Places and facings that a query refers to. `Target` is always the belief, never the truth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Context {
    #[serde(rename = "self")]
    Myself,
    Target,
    Allies,
    Centre,
    Home,
    #[serde(untagged)]
    Point(String),
}

impl Context {
    pub const WORDS: [&str; 5] = ["self", "target", "allies", "centre", "home"];
}
