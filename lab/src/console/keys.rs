//! The one table of keys. Dispatch, the footer, the help and the manual all come from it.

use super::app::View;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    View(View),
    Curve,
    Spawner,
    Reading,
    Leaving,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Runs this command as it stands.
    Run(&'static str),
    /// Opens the command line on this text.
    Type(&'static str),
    Show(View),
    Move(isize),
    Adjust(i32),
    Zoom(i32),
    Speed(i32),
    NextPane(isize),
    NextWarning(isize),
    Enter,
    Back,
    Remove,
    Insert,
    Wrap,
    /// Moves a node or a test this way.
    Reorder(&'static str),
    Pin,
    TypeValue,
    Filter,
    Enlarge,
    Help,
    Spawner,
    Save,
    Restart,
    TogglePause,
    ToggleLoop,
    ToggleOverlayScope,
    NextBot,
    NextCamera,
    NextKind,
    RadarSide,
    RadarFollow,
    RadarStorey(i32),
    /// By this many snaps along each axis.
    Shift([f32; 3]),
    Turn(f32),
    Grow(f32),
    Altitude(f32),
    NextMap,
    ToggleEditing,
    SaveLevel,
    SaveTexture,
    LoopStart,
    LoopEnd,
    BotFromMisfit,
    LogLevel,
    LogAgent,
    Quit,
    QuitAnyway,
}

pub struct Binding {
    pub scope: Scope,
    /// Key names, separated by spaces, with the action of each. One action serves for them all.
    keys: &'static str,
    actions: &'static [Action],
    /// The footer's word for it, if it is in the footer.
    pub hint: &'static str,
    pub help: &'static str,
}

const fn bind(
    scope: Scope,
    keys: &'static str,
    actions: &'static [Action],
    hint: &'static str,
    help: &'static str,
) -> Binding {
    Binding { scope, keys, actions, hint, help }
}

use Action::*;
const ALL: Scope = Scope::Everywhere;
const FIGHT: Scope = Scope::View(View::Fight);
const TUNE: Scope = Scope::View(View::Tune);
const AGENTS: Scope = Scope::View(View::Agents);
const METRICS: Scope = Scope::View(View::Metrics);
const LOGS: Scope = Scope::View(View::Logs);
const QUERIES: Scope = Scope::View(View::Queries);
const TIMELINE: Scope = Scope::View(View::Timeline);
const LEVEL: Scope = Scope::View(View::Level);
const TEXTURES: Scope = Scope::View(View::Textures);
const STUDY: Scope = Scope::View(View::Study);
const TREES: Scope = Scope::View(View::Trees);
const UP_DOWN: &[Action] = &[Move(-1), Move(1)];
const LESS_MORE: &[Action] = &[Adjust(-1), Adjust(1)];
const MUCH_LESS_MORE: &[Action] = &[Adjust(-5), Adjust(5)];
const VIEWS: &[Action] = &[
    Show(View::Fight),
    Show(View::Tune),
    Show(View::Agents),
    Show(View::Metrics),
    Show(View::Logs),
    Show(View::Queries),
    Show(View::Timeline),
    Show(View::Level),
    Show(View::Textures),
    Show(View::Study),
    Show(View::Profile),
    Show(View::Trees),
];

#[rustfmt::skip]
const BINDINGS: &[Binding] = &[
    bind(FIGHT, "↑ ↓", UP_DOWN, "", "Choose a pinned tunable, or scroll the inspector when it has the focus"),
    bind(FIGHT, "← →", LESS_MORE, "adjust", "Adjust it by a notch"),
    bind(FIGHT, "H L", MUCH_LESS_MORE, "", "Adjust it by five notches"),
    bind(FIGHT, "enter", &[Enter], "", "Type its value, or edit its curve"),
    bind(FIGHT, "x", &[Remove], "", "Reset it"),
    bind(FIGHT, "p", &[Pin], "", "Unpin it"),
    bind(FIGHT, "- +", &[Zoom(-1), Zoom(1)], "", "Zoom the radar"),
    bind(FIGHT, "t", &[RadarSide], "", "Radar from the top or the side"),
    bind(FIGHT, "f", &[RadarFollow], "", "Radar on the level, the player or the selected agent"),
    bind(FIGHT, "_ ^", &[RadarStorey(-1), RadarStorey(1)], "", "Radar a storey down or up"),

    bind(TUNE, "← →", LESS_MORE, "adjust", "Adjust a value by a notch, or fold and unfold a section"),
    bind(TUNE, "H L", MUCH_LESS_MORE, "", "Adjust it by five notches"),
    bind(TUNE, "enter", &[Enter], "open", "Open a section, edit a curve, or type a value"),
    bind(TUNE, "=", &[TypeValue], "", "Type a value"),
    bind(TUNE, "p", &[Pin], "pin", "Pin or unpin"),
    bind(TUNE, "x", &[Remove], "reset", "Reset"),

    bind(AGENTS, "enter", &[Run("camera follow")], "follow", "Follow the agent in the window"),
    bind(AGENTS, "x", &[Remove], "despawn", "Despawn the agent"),

    bind(METRICS, "enter p", &[Pin], "chart", "Keep or stop keeping this chart, here and on the first screen"),
    bind(METRICS, "- +", &[Zoom(-1), Zoom(1)], "time span", "Show more or less time"),

    bind(LOGS, "enter", &[Enter], "go there", "Seek to the line's tick, and select its agent"),
    bind(LOGS, "N n", &[NextWarning(-1), NextWarning(1)], "warnings", "Jump to the last or the next warning"),
    bind(LOGS, "f", &[LogLevel], "level", "Raise the lowest level shown"),
    bind(LOGS, "#", &[LogAgent], "agent", "Show only the selected agent, or all"),
    bind(LOGS, "F", &[Type("log ")], "verbosity", "Change what the game logs"),

    bind(QUERIES, "enter", &[Enter], "probe", "Run the query from the probe, or take the probe away"),
    bind(QUERIES, "← →", LESS_MORE, "tests", "Step through its tests"),
    bind(QUERIES, "H J K L", &[Run("probe move -4,0,0"), Run("probe move 0,0,4"), Run("probe move 0,0,-4"), Run("probe move 4,0,0")], "move", "Move the probe west, south, north or east; a click on the radar also does"),
    bind(QUERIES, "{ }", &[Run("probe move 0,-4,0"), Run("probe move 0,4,0")], "", "Move it down or up"),
    bind(QUERIES, "i", &[NextKind], "kind", "Run it as the next kind"),
    bind(QUERIES, "=", &[TypeValue], "tune", "Find the query's weights"),
    bind(QUERIES, "- +", &[Zoom(-1), Zoom(1)], "", "Zoom the radar"),
    bind(QUERIES, "t", &[RadarSide], "", "Radar from the top or the side"),
    bind(QUERIES, "f", &[RadarFollow], "", "Radar on the level, the player or the selected agent"),
    bind(QUERIES, "_ ^", &[RadarStorey(-1), RadarStorey(1)], "", "Radar a storey down or up"),

    bind(TIMELINE, "← →", LESS_MORE, "scrub", "Go back or on by a second; a click or a drag on the timeline also seeks"),
    bind(TIMELINE, "H L", MUCH_LESS_MORE, "", "By five seconds"),
    bind(TIMELINE, "↑ ↓", UP_DOWN, "marks", "Go to the last or the next mark; filter by a kind of mark to visit only those"),
    bind(TIMELINE, "{ }", &[LoopStart, LoopEnd], "loop", "Start a loop here, or end it here and play it; R stops it"),
    bind(TIMELINE, "F D", &[Run("seek fork"), Run("seek difference")], "", "Go to the fork, or to the first difference"),
    bind(TIMELINE, "S", &[Run("branch swap")], "swap branch", "Change to the other branch"),
    bind(TIMELINE, "x", &[Run("branch drop")], "", "Forget the other branch"),
    bind(TIMELINE, "B", &[BotFromMisfit], "", "Let a bot fly from where the recorded inputs stop fitting"),
    bind(TIMELINE, "T", &[Run("bot off")], "", "Fly from here yourself, after a countdown in the window"),
    bind(TIMELINE, "W", &[Type("record save fight.rook")], "record", "Save this branch as a recording"),
    bind(TIMELINE, "- +", &[Zoom(-1), Zoom(1)], "", "Zoom the radar"),
    bind(TIMELINE, "t", &[RadarSide], "", "Radar from the top or the side"),
    bind(TIMELINE, "f", &[RadarFollow], "", "Radar on the level, the player or the selected agent"),
    bind(TIMELINE, "_ ^", &[RadarStorey(-1), RadarStorey(1)], "", "Radar a storey down or up"),

    bind(LEVEL, "i", &[Type("place ")], "place", "Place a new thing at the spawn point. A click on the radar picks a thing, or sets that point"),
    bind(LEVEL, "H J K L", &[Shift([-1.0, 0.0, 0.0]), Shift([0.0, 0.0, 1.0]), Shift([0.0, 0.0, -1.0]), Shift([1.0, 0.0, 0.0])], "move", "Move the picked thing west, south, north or east"),
    bind(LEVEL, "!", &[Run("lint")], "lint", "Check the level"),
    bind(LEVEL, "X", &[NextMap], "maps", "Show the next map: cover, exposure to each kind, and the player's visits, hits and deaths"),
    bind(LEVEL, "W", &[SaveLevel], "save level", "Save the level"),
    bind(LEVEL, "{ }", &[Shift([0.0, -1.0, 0.0]), Shift([0.0, 1.0, 0.0])], "lift", "Move it down or up"),
    bind(LEVEL, "( )", &[Turn(1.0), Turn(-1.0)], "turn", "Turn it left or right"),
    bind(LEVEL, "S B", &[Grow(-1.0), Grow(1.0)], "size", "Make it smaller or bigger"),
    bind(LEVEL, "C", &[Run("edit copy")], "copy", "Copy it"),
    bind(LEVEL, "x", &[Remove], "delete", "Delete it, or among its values reset one"),
    bind(LEVEL, "← →", LESS_MORE, "", "Adjust one of its values; tab goes to them"),
    bind(LEVEL, "enter", &[Enter], "", "Look at the thing or the finding, or stop looking; on a value, type it"),
    bind(LEVEL, "D E", &[Altitude(-1.0), Altitude(1.0)], "", "Lower or raise the map"),
    bind(LEVEL, "O", &[Run("overlay layout")], "", "Overlay the node map, routes, areas, triggers and spawns"),
    bind(LEVEL, "T", &[ToggleEditing], "", "Edit in the window, or stop"),
    bind(LEVEL, "- +", &[Zoom(-1), Zoom(1)], "", "Zoom the radar"),
    bind(LEVEL, "t", &[RadarSide], "", "Radar from the top or the side"),
    bind(LEVEL, "f", &[RadarFollow], "", "Radar on the level, the player or the selected agent"),
    bind(LEVEL, "_ ^", &[RadarStorey(-1), RadarStorey(1)], "", "Radar a storey down or up"),

    bind(TEXTURES, "tab shift-tab", &[NextPane(1), NextPane(-1)], "values", "Go between the recipes and their values"),
    bind(TEXTURES, "← →", LESS_MORE, "adjust", "Adjust a value by a notch"),
    bind(TEXTURES, "enter", &[Enter], "turntable", "Show it in the window, or stop; on a value, type it"),
    bind(TEXTURES, "i", &[Insert], "add step", "Add a step"),
    bind(TEXTURES, "x", &[Remove], "", "Reset a value"),
    bind(TEXTURES, "W", &[SaveTexture], "export", "Save it as a PNG"),

    bind(STUDY, "S", &[Type("sweep --vary ")], "sweep", "Sweep values over many seeds"),
    bind(STUDY, "B", &[Type("playtest ")], "break", "Search for ways to break the encounter"),
    bind(STUDY, "C", &[Type("compare ")], "compare", "Compare two presets, or the game without and with its edits"),
    bind(STUDY, "← →", LESS_MORE, "metric", "Show the last or the next chart; the filter finds one"),
    bind(STUDY, "enter", &[Run("open worst")], "worst", "Open the row's worst run in the window, with its timeline"),
    bind(STUDY, "i", &[Run("open median")], "median", "Open its median run"),
    bind(STUDY, "B", &[Run("open best")], "", "Open its best run"),
    bind(STUDY, "#", &[Type("open seed=")], "", "Open its run of any seed"),
    bind(STUDY, "X", &[Type("synergy ")], "synergy", "Find the kinds that do more harm together"),
    bind(STUDY, "T", &[Type("tune --target novice:won=50% --move ")], "tune", "Tune values to meet targets"),
    bind(STUDY, "V", &[Type("verify ")], "verify", "Verify claims"),
    bind(STUDY, "E", &[Type("export --units unreal")], "", "Export for another engine"),
    bind(STUDY, "x", &[Remove], "", "Stop the study; the same line goes on from there"),

    bind(TREES, "← →", LESS_MORE, "tree", "Show the last or the next tree or query; among the values, adjust one"),
    bind(TREES, "i", &[Insert], "add", "Add a node or a test here: type its name, and then its type or its YAML"),
    bind(TREES, "H J K L", &[Reorder("out"), Reorder("down"), Reorder("up"), Reorder("in")], "move", "Move it out of its parent, down, up, or into the node above"),
    bind(TREES, "W", &[Wrap], "wrap", "Put it in a new parent, or join a query's generator with another"),
    bind(TREES, "x", &[Remove], "delete", "Delete it, or among its values reset one"),
    bind(TREES, "enter", &[Enter], "values", "Go to its values; on a value, type it"),
    bind(Scope::Curve, "↑ ↓", UP_DOWN, "value", "Raise or lower the point"),
    bind(Scope::View(View::Profile), "x", &[Type("profile save trace.json")], "export", "Save these ticks as a trace for Perfetto"),
    bind(Scope::Curve, "← →", LESS_MORE, "place", "Move it along"),
    bind(Scope::Curve, "tab shift-tab", &[NextPane(1), NextPane(-1)], "point", "Choose a point"),
    bind(Scope::Curve, "i", &[Insert], "insert", "Insert a point"),
    bind(Scope::Curve, "x", &[Remove], "delete", "Delete the point"),
    bind(Scope::Curve, "esc enter", &[Back], "done", "Leave the curve"),

    bind(Scope::Spawner, "↑ ↓", UP_DOWN, "kind", "Choose a kind"),
    bind(Scope::Spawner, "← →", LESS_MORE, "count", "Fewer or more of it"),
    bind(Scope::Spawner, "H L", MUCH_LESS_MORE, "", "Five fewer or more"),
    bind(Scope::Spawner, "enter", &[Enter], "spawn", "Spawn the mix"),
    bind(Scope::Spawner, "x", &[Run("despawn all")], "despawn all", "Empty the encounter first"),
    bind(Scope::Spawner, "z", &[Run("spawnpoint off")], "", "Use the level's spawn zones again"),
    bind(Scope::Spawner, "esc", &[Back], "close", "Close the spawner"),

    bind(Scope::Reading, "↑ ↓", UP_DOWN, "scroll", "Scroll"),
    bind(Scope::Reading, "esc enter q ?", &[Back], "close", "Close the page"),

    bind(Scope::Leaving, "w", &[Save], "save them", "Save the edits first"),
    bind(Scope::Leaving, "y q ctrl-c", &[QuitAnyway], "quit anyway", "Quit and lose them"),
    bind(Scope::Leaving, "esc n", &[Back], "stay", "Stay"),

    bind(ALL, "space", &[TogglePause], "pause", "Pause or resume"),
    bind(ALL, "s", &[Spawner], "spawn", "Open the spawner"),
    bind(ALL, "< ,", &[Run("rewind 1"), Run("back")], "rewind", "Go back a second or a tick"),
    bind(ALL, "y Y", &[Run("why"), Run("trace")], "why", "Ask the selected agent why, or trace its tree"),
    bind(ALL, "/", &[Filter], "filter", "Filter the view; on the first screen, search the tunables"),
    bind(ALL, ":", &[Type("")], "command", "Type a command; tab completes, and ↑ recalls"),
    bind(ALL, "u U", &[Run("undo"), Run("redo")], "undo", "Undo or redo"),
    bind(ALL, "w", &[Save], "save", "Save the preset"),
    bind(ALL, "r", &[Restart], "restart", "Restart the encounter, or a game that has ended"),
    bind(ALL, ". >", &[Run("step"), Run("step 60")], "step", "Step a tick or a second"),
    bind(ALL, "n N", &[Run("select next"), Run("select previous")], "agent", "Select the next or the last agent"),
    bind(ALL, "v e a o m I", &[Run("overlay sight"), Run("overlay query"), Run("overlay paths"), Run("overlay octree"), Run("overlay navmesh"), Run("overlay cover")], "overlays", "Overlay sight, query points, paths, the octree, the navmesh with its links, or cover"),
    bind(ALL, "A", &[ToggleOverlayScope], "", "Overlays for all agents or the selected one"),
    bind(ALL, "M", &[Run("mark")], "", "Bookmark this moment"),
    bind(ALL, "d", &[Run("diff")], "", "List the live edits"),
    bind(ALL, "[ ]", &[Speed(-1), Speed(1)], "", "Slower or faster"),
    bind(ALL, "R", &[ToggleLoop], "", "Loop the encounter, or stop"),
    bind(ALL, "b", &[NextBot], "", "Hand the ship to the next bot, or back"),
    bind(ALL, "c", &[NextCamera], "", "Next camera in the window"),
    bind(ALL, "1 2 3 4 5 6 7 8 9 0 P Z", VIEWS, "", "Fight, Tune, Agents, Metrics, Logs, Queries, Timeline, Level, Textures, Study, Profile or Trees"),
    bind(ALL, "↑ ↓", UP_DOWN, "", "Move; h, j, k and l also work as arrows"),
    bind(ALL, "pgup pgdn", &[Move(-15), Move(15)], "", "Move a page"),
    bind(ALL, "g G home end", &[Move(-1_000_000), Move(1_000_000)], "", "Move to the top or the bottom"),
    bind(ALL, "tab shift-tab", &[NextPane(1), NextPane(-1)], "", "Focus the next or the last pane"),
    bind(ALL, "z", &[Enlarge], "", "Enlarge the focused pane, or shrink it"),
    bind(ALL, "esc", &[Back], "", "Go back, or clear the filter"),
    bind(ALL, "?", &[Help], "help", "Help for this view"),
    bind(ALL, "q ctrl-c", &[Quit], "quit", "Quit"),
];

impl Scope {
    pub fn title(self) -> &'static str {
        match self {
            Self::Everywhere => "Everywhere",
            Self::View(view) => view.title(),
            Self::Curve => "Curve editor",
            Self::Spawner => "Spawner",
            Self::Reading => "Help and replies",
            Self::Leaving => "Quitting with edits",
        }
    }

    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.scope == self)
    }

    /// This scope's keys, then those from everywhere. A question takes only its own answers.
    pub fn live_bindings(self) -> impl Iterator<Item = &'static Binding> {
        self.bindings().chain(Self::Everywhere.bindings().filter(move |_| self != Self::Leaving))
    }

    pub fn action(self, key: KeyEvent) -> Option<Action> {
        let name = name(key)?;
        self.live_bindings().find_map(|binding| {
            let index = binding.keys.split(' ').position(|key| key == name)?;
            Some(binding.actions[index % binding.actions.len()])
        })
    }
}

impl Binding {
    pub fn keys(&self) -> &'static str {
        self.keys
    }

    /// Pairs of arrows and signs go together; of other keys, the first stands for all.
    pub fn short_keys(&self) -> String {
        match self.keys {
            "↑ ↓" | "← →" | "- +" | "{ }" | "( )" | "_ ^" | "S B" | "N n" | "v e a o m I" | "H J K L" => {
                self.keys.replace(' ', "")
            }
            keys => keys.split(' ').next().unwrap_or_default().to_owned(),
        }
    }
}

fn name(key: KeyEvent) -> Option<String> {
    let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
    let name = match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            return Some(format!("ctrl-{letter}"));
        }
        KeyCode::Left if is_shifted => "H",
        KeyCode::Right if is_shifted => "L",
        KeyCode::Down if is_shifted => "J",
        KeyCode::Up if is_shifted => "K",
        KeyCode::Left | KeyCode::Char('h') => "←",
        KeyCode::Down | KeyCode::Char('j') => "↓",
        KeyCode::Up | KeyCode::Char('k') => "↑",
        KeyCode::Right | KeyCode::Char('l') => "→",
        KeyCode::Char(' ') => "space",
        KeyCode::Char(letter) => return Some(letter.to_string()),
        KeyCode::Enter => "enter",
        KeyCode::Esc => "esc",
        KeyCode::Tab => "tab",
        KeyCode::BackTab => "shift-tab",
        KeyCode::PageUp => "pgup",
        KeyCode::PageDown => "pgdn",
        KeyCode::Home => "home",
        KeyCode::End => "end",
        _ => return None,
    };
    Some(name.to_owned())
}
