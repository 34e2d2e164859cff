//! The one language of keys, the `:` line, `ctl` and scripts.

mod editor;
mod outline;
mod parse;
mod time;

pub use editor::{Change, Editor, EditorCommand, MapRequest, PLAIN_THINGS, Subject};
pub use parse::point;
pub use time::{Breakpoint, TimeCommand, When};

use glam::Vec3;
use rookery_content::outline::{Reshaping, Table};
use rookery_content::templates::Template;
use rookery_content::tuning::Mix;
use rookery_sim::view::Overlay;
use rookery_sim::{Id, TICK_RATE};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::ops::RangeInclusive;

const LOUDNESS: RangeInclusive<f32> = 0.0..=100.0;
pub const SPEEDS: RangeInclusive<f32> = 0.01..=100.0;
/// An hour of play.
pub const MAX_STEP: u64 = TICK_RATE as u64 * 3600;

/// Each command's form and meaning. Help, completion, errors and the manual all read this.
pub const COMMANDS: &[(&str, &str)] = &[
    ("spawn MIX [at X,Y,Z]", "Add enemies, such as `sniper=2,saw=3`, to the encounter"),
    ("despawn ID|KIND|all", "Take enemies out of the encounter"),
    ("spawnpoint X,Y,Z|off", "Set where a `spawn` with no `at` puts them"),
    ("get PATH", "Show a tunable, or a whole section"),
    ("set PATH VALUE", "Change a tunable. VALUE is YAML, and `null` removes an entry"),
    ("nudge PATH NOTCHES", "Move a tunable along its slider"),
    ("reset PATH|all", "Drop live edits. With none at PATH, go back to the level's value"),
    ("tree show TREE", "List a tree's nodes, and how much each runs"),
    (
        "tree add BRANCH LABEL TYPE",
        "Add a last child to a node, such as `guard.duty`. TYPE is a word, or the node in YAML",
    ),
    (
        "tree move BRANCH up|down|in|out",
        "Move a node among its siblings, into the one above, or out of its parent",
    ),
    ("tree move BRANCH to PARENT", "Make it the last child of another"),
    ("tree wrap BRANCH LABEL TYPE", "Put a node in a new parent"),
    ("tree delete BRANCH", "Delete a node and all that it holds"),
    ("query add QUERY LABEL TEST", "Add a test. TEST is a word, or the test in YAML"),
    ("query move STAGE up|down", "Move a test, such as `flank.range`. Tests of equal cost run in this order"),
    ("query wrap QUERY LABEL GENERATOR", "Join its generator with another, in a `union`"),
    ("query delete STAGE", "Delete a test"),
    ("new level|kind|tree LABEL", "Write LABEL.yaml from a commented template"),
    ("undo", "Take back the last edit, spawn or preset load"),
    ("redo", "Make it again"),
    ("diff", "List the live edits, which no file holds"),
    ("pin PATH", "Keep a tunable on the first screen and in the window"),
    ("unpin PATH", "Stop keeping it there"),
    ("preset load P", "Use this preset in place of the current ones"),
    ("preset save FILE", "Save all that differs from the level, and go on from that file"),
    ("level LEVEL", "Start on another level, with the same presets and tuning"),
    ("level save FILE", "Save the level with its edits and its encounter, and go on from that file"),
    ("things", "List what can be picked in the level"),
    ("pick THING|next|previous|off", "Choose the thing to edit, by its name or path"),
    (
        "place block|cylinder|ramp|start|zone [at X,Y,Z]",
        "Add it to the level: there, at the spawn point, or ahead of the ship",
    ),
    (
        "place straight|bend|tee|crossing|dead_end [at X,Y,Z]",
        "Add a piece of road, joined to the closest loose end or in place of a dead end",
    ),
    ("place rendezvous|safe_zone|bunker [at X,Y,Z]", "Add a place for citizens to gather or be safe"),
    ("place tower|wall_trap|lamp|checkpoint|event [at X,Y,Z]", "Add a hazard or a checkpoint, on the ground"),
    (
        "place trigger|cost|nofly [at X,Y,Z]",
        "Add a box that sounds an alarm, that paths avoid, or that flyers may not enter",
    ),
    ("place hill|ridge|crater|canyon|plateau [at X,Y,Z]", "Stamp the terrain"),
    ("place node [at X,Y,Z]", "Add a place to the node map, with a road from the picked node"),
    ("place room|stairs|ladder [at X,Y,Z]", "Add a part of a building, on the floor under that place"),
    ("place door|doorway|window [at X,Y,Z]", "Cut an opening in the closest wall of a room"),
    ("place enemy KIND [at X,Y,Z]", "Post an enemy there"),
    ("place waypoint ROUTE [at X,Y,Z]", "Add a point to a patrol route, new or old"),
    ("place prefab PREFAB [at X,Y,Z]", "Add a copy of one of the level's prefabs"),
    ("place mesh MESH [at X,Y,Z]", "Add a glTF, GLB, OBJ or 3dmap file"),
    ("edit at|size X,Y,Z", "Give the picked thing this place or size"),
    ("edit move|turn|grow X,Y,Z", "Move it, turn it by degrees, or enlarge it"),
    ("edit copy|delete", "Copy it to beside itself, or delete it"),
    ("edit on|off", "Pick and drag things in the window, from a free camera"),
    ("snap METRES|off [DEGREES]", "Set the grid that places and turns keep to"),
    ("lint", "Find what is wrong with the level"),
    ("look X,Y,Z|off", "Send the radar and the window's camera there"),
    ("map exposure KIND [at ALTITUDE]", "Map where a kind can hit the ship"),
    ("map cover|visits|hits|deaths [at ALTITUDE]", "Map cover, or where the player went, was hit or died"),
    ("map save PNG", "Save the map as a picture"),
    ("map off", "Hide the map"),
    ("texture TEXTURE|off", "Show a texture on a turning block in the window"),
    ("texture save PNG", "Save that texture as a picture"),
    ("restart [SEED]", "Play the encounter again from tick 0"),
    ("pause", "Stop time"),
    ("resume", "Start it again"),
    ("step [TICKS]", "Pause, and play one tick or this many"),
    ("speed X", "Play at this multiple of real time, from 0.01 to 100"),
    ("bot NAME|off", "Hand the ship to a bot, or take it back. In the past, this forks"),
    ("loop on|off", "Restart the encounter whenever it ends, or stop any loop"),
    ("loop FROM TO", "Play between two times again and again. An edit then takes effect at FROM"),
    ("rewind [SECONDS]", "Pause, and go back five seconds or this many"),
    ("back [TICKS]", "Pause, and go back one tick or this many"),
    ("seek SECONDS|start|end", "Pause at a time, such as `41.2` or `01:05`, or move by `+2` or `-2`"),
    ("seek tick TICK [agent ID]", "Pause at a tick, and select an agent"),
    ("seek next|previous [MARK]", "Pause at the closest mark, or the closest of one kind"),
    (
        "seek fork|difference|misfit",
        "Pause where the branches part, first differ, or the inputs stop fitting",
    ),
    ("mark [TEXT]", "Bookmark this moment"),
    ("marks [MARK]", "List the timeline's marks, or those of one kind"),
    ("recap", "Tell how the ship was lost, and how the fight was paced"),
    ("branch [swap|drop]", "Compare the two branches, go to the other, or forget the other"),
    ("break state|hit|death|warning [ID|KIND|player|all]", "Pause when this happens to an agent"),
    ("break node NODE [ID|KIND]", "Pause when a tree's node begins"),
    ("break metric METRIC NUMBER", "Pause when a metric reaches this value, from either side"),
    ("break [off]", "List the breakpoints, or clear them"),
    ("move ID|player to X,Y,Z [facing DEGREES]", "Put an agent or the ship there, at rest"),
    ("freeze ID|KIND|player|all [on|off]", "Stop it thinking, moving and attacking, or let it go"),
    (
        "noise X,Y,Z [LOUDNESS]",
        "Make a noise that enemies take for the player; 1 carries to their hearing range",
    ),
    ("door DOOR open|close|lock|unlock", "Work one of the level's doors, as an event of this fight"),
    ("signal SIGNAL", "Send a signal to the whole level, as an event of this fight"),
    ("record save|open FILE", "Save this branch as a recording, or set this fight aside and open one"),
    ("record [close]", "Say where the fight is being recorded, or go back to the one set aside"),
    (
        "camera chase|first|free",
        "Put the window's camera behind the player or in first person, or fly it freely",
    ),
    ("camera follow|eyes [ID]", "Put it behind an agent or in its eyes; by default, the selected one"),
    ("select ID|next|previous", "Choose the agent that the inspector and overlays show"),
    ("overlay sight|query|paths|octree|navmesh|cover|layout|tactics [on|off]", "Show or hide an overlay"),
    ("overlay all|selected|off", "Draw overlays for every agent or for one, or hide them all"),
    (
        "probe QUERY [as KIND] [at X,Y,Z]",
        "Run a query from a probe that sees the player, and show its points",
    ),
    ("probe at|move X,Y,Z", "Put the probe there, or move it by that much"),
    (
        "probe show STEP|next|previous|all",
        "Show the points after one step of the query, from 0, or after all",
    ),
    ("probe [off]", "List the probe's steps, scores and cost, or take it away"),
    ("status", "Show the tick, hash, level and seed"),
    ("agents", "List the living enemies"),
    ("inspect ID", "Show an agent's beliefs, tree and last query"),
    ("why PART", "Explain why a trap, a lamp or a checkpoint did or did not act"),
    (
        "why [ID] [at X,Y,Z]",
        "Explain an agent's state, sight, fire and chosen point, or why another point lost",
    ),
    ("trace [ID]", "Show this tick's run of its tree in order, and its blackboard with changes marked"),
    ("metrics", "Show every metric of this fight"),
    ("peers", "List the seats of a network match, with each player's delay, loss and traffic"),
    ("profile", "Show where the last 600 ticks spent their time"),
    ("profile save JSON", "Write them as a trace, which Perfetto opens"),
    ("log FILTER", "Set what is logged, such as `debug` or `info,rookery_sim::enemy=trace`"),
    ("help", "List the commands"),
    ("quit", "End the game"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Spawn(Mix),
    Despawn(Who),
    SpawnPoint(Option<Vec3>),
    Get(String),
    Set(String, Value),
    Nudge(String, i32),
    /// `None` for all.
    Reset(Option<String>),
    Undo,
    Redo,
    Diff,
    Pin(String, bool),
    LoadPreset(String),
    SavePreset(String),
    Level(String),
    Restart(Option<u64>),
    Pause(bool),
    Step(u64),
    Speed(f32),
    Bot(Option<String>),
    Loop(bool),
    Camera(Camera),
    Select(Id),
    /// Along the list of enemies.
    SelectNext(isize),
    /// `None` toggles it.
    Overlay(Overlay, Option<bool>),
    OverlayAll(bool),
    OverlaysOff,
    Probe(ProbeCommand),
    Status,
    Agents,
    Inspect(Option<Id>),
    Why(Option<Who>, Option<Vec3>),
    Trace(Option<Who>),
    Time(TimeCommand),
    Editor(EditorCommand),
    Move {
        who: Who,
        to: Vec3,
        yaw: Option<f32>,
    },
    Freeze(Who, bool),
    Noise(Vec3, f32),
    Door(String, rookery_sim::DoorOrder),
    Signal(String),
    ShowTree(String),
    /// With the address of a node or a test.
    Reshape(Table, String, Reshaping),
    New(Template, String),
    Metrics,
    /// With a file, it is saved.
    Profile(Option<String>),
    Peers,
    Log(String),
    Help,
    Quit,
}

impl Command {
    pub fn is_an_edit(&self) -> bool {
        use Command::*;
        matches!(self, Spawn(_) | Set(..) | Reshape(..) | Nudge(..) | Reset(_) | Undo | Redo | LoadPreset(_))
            || matches!(
                self,
                Editor(
                    EditorCommand::Place { .. }
                        | EditorCommand::Change(..)
                        | EditorCommand::Copy
                        | EditorCommand::Delete
                )
            )
    }

    /// Whether it may do something to the fight, and so fork it in the past.
    pub fn meddles(&self) -> bool {
        use Command::*;
        self.is_an_edit()
            || matches!(
                self,
                Despawn(_) | Move { .. } | Freeze(..) | Noise(..) | Door(..) | Signal(_) | SavePreset(_)
            )
    }

    /// Whether it neither reads nor changes what an edit does, and so need not wait for one to land.
    pub fn is_aside_from_edits(&self) -> bool {
        use Command::*;
        matches!(
            self,
            Status
                | Agents
                | Metrics
                | Peers
                | Help
                | Quit
                | Inspect(_)
                | Camera(_)
                | Select(_)
                | SelectNext(_)
                | Log(_)
        )
    }

    /// Whether it changes nothing, so that there is nothing to record or to show after it.
    pub fn only_asks(&self) -> bool {
        use Command::*;
        matches!(self, Status | Agents | Metrics | Peers | Help | Inspect(_) | Get(_) | Diff)
    }

    /// Whether it works on stored frames, with no simulation behind them.
    pub fn needs_only_frames(&self) -> bool {
        use Command::*;
        match self {
            Time(command) => !matches!(command, TimeCommand::Break(_) | TimeCommand::SaveRecording(_)),
            Get(_) | Diff | Pin(..) | Restart(None) | Pause(_) | Step(_) | Speed(_) | Loop(false)
            | Camera(_) => true,
            Select(_) | SelectNext(_) | Status | Agents | Metrics | Peers | Log(_) | Help | Quit => true,
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProbeCommand {
    Run {
        query: String,
        kind: Option<String>,
        at: Option<Vec3>,
    },
    At(Vec3),
    Move(Vec3),
    /// `None` for the end.
    Show(Option<usize>),
    ShowNext(isize),
    Report,
    Off,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Who {
    Agent(Id),
    Kind(String),
    Player,
    All,
}

impl fmt::Display for Who {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Agent(id) => write!(out, "#{id}"),
            Self::Kind(kind) => out.write_str(kind),
            Self::Player => out.write_str("player"),
            Self::All => out.write_str("all"),
        }
    }
}

/// An agent of `None` is whichever is selected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Camera {
    #[default]
    Chase,
    First,
    Free,
    Follow(Option<Id>),
    Eyes(Option<Id>),
}

impl Camera {
    /// For a key that goes round them all.
    pub fn next(self) -> Self {
        match self {
            Self::Chase | Self::First => Self::Follow(None),
            Self::Follow(_) => Self::Eyes(None),
            Self::Eyes(_) => Self::Free,
            Self::Free => Self::Chase,
        }
    }
}

impl fmt::Display for Camera {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, agent) = match self {
            Self::Chase => ("chase", &None),
            Self::First => ("first", &None),
            Self::Free => ("free", &None),
            Self::Follow(agent) => ("follow", agent),
            Self::Eyes(agent) => ("eyes", agent),
        };
        write!(out, "{word}{}", agent.map(|id| format!(" {id}")).unwrap_or_default())
    }
}

/// The first word of each command, once.
pub fn verbs() -> Vec<&'static str> {
    let mut verbs: Vec<_> = COMMANDS.iter().map(|(form, _)| parse::first_word(form).0).collect();
    verbs.dedup();
    verbs
}

/// A point as commands write it.
pub fn point_text(point: Vec3) -> String {
    format!("{:.1},{:.1},{:.1}", point.x, point.y, point.z)
}
