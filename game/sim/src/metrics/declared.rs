//! What each metric is: how it is counted, and whom more of it favours.

#[derive(Clone, Debug)]
pub struct Metric {
    /// A last part in capitals, such as `KIND`, stands for a name.
    pub name: String,
    pub scale: Scale,
    pub favours: Side,
    pub meaning: &'static str,
    /// The mode that it belongs to.
    pub mode: Option<&'static str>,
    /// With one, a player is shown it at the end of a game.
    pub label: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scale {
    /// 0 or 1 in each fight.
    Rate,
    /// A whole number.
    Count,
    Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Player,
    /// Whatever stands against the player. Costs and faults count as that.
    Opposition,
    /// The kind that the metric's name ends in.
    ItsKind,
    ItsKindsFoes,
    /// Where there is an invader, the player can be on either side.
    Defenders,
    Invader,
}

/// Every metric that a fight can have.
#[derive(Default)]
pub struct Catalog(pub Vec<Metric>);

pub const NODE_STEM: &str = "node";

/// There are hundreds of these, so lists leave them out unless they are asked for.
pub fn is_of_a_node(metric: &str) -> bool {
    rookery_content::overlay::is_within(metric, NODE_STEM)
}

impl Metric {
    pub fn new(name: impl Into<String>, scale: Scale, favours: Side, meaning: &'static str) -> Self {
        Self { name: name.into(), scale, favours, meaning, mode: None, label: None }
    }

    /// What comes before the name that it stands for, if it is one of a family.
    pub fn stem(&self) -> Option<&str> {
        self.name.find(char::is_uppercase).map(|first| &self.name[..first - 1])
    }
}

impl Side {
    fn words(self) -> &'static str {
        match self {
            Self::Player => "The player",
            Self::Opposition => "The opposition",
            Self::ItsKind => "The kind",
            Self::ItsKindsFoes => "Its foes",
            Self::Defenders => "The defenders",
            Self::Invader => "The invader",
        }
    }
}

impl Catalog {
    /// A whole name comes before a family's.
    pub fn named(&self, name: &str) -> Option<&Metric> {
        let of_a_family = || {
            let stem = if is_of_a_node(name) { NODE_STEM } else { name.rsplit_once('.')?.0 };
            self.0.iter().find(|metric| metric.stem() == Some(stem))
        };
        self.0.iter().find(|metric| metric.name == name).or_else(of_a_family)
    }

    pub fn scale_of(&self, name: &str) -> Scale {
        self.named(name).map_or(Scale::Amount, |metric| metric.scale)
    }

    /// The manual's tables.
    pub fn in_markdown(&self) -> String {
        let mut page = String::new();
        for metrics in self.0.chunk_by(|a, b| a.mode == b.mode) {
            let title = rookery_content::text::spaced(metrics[0].mode.unwrap_or("any level"));
            page += &format!("## {title}\n\n| Metric | More favours | Meaning |\n|---|---|---|\n");
            for Metric { name, favours, meaning, .. } in metrics {
                page += &format!("| `{name}` | {} | {meaning} |\n", favours.words());
            }
            page += "\n";
        }
        page
    }
}
