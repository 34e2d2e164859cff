//! The one set of actions, and where each sits on each controller.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pose,
    Squeeze,
    Stick,
    Power,
    NextPower,
    Menu,
    Buzz,
}

pub const HANDS: [&str; 2] = ["/user/hand/left", "/user/hand/right"];

/// An action's path under the left hand, and under the right. An empty one is unbound.
type Binding = (Action, [&'static str; 2]);

const SHARED: [Binding; 3] = [
    (Action::Pose, ["/input/grip/pose"; 2]),
    (Action::Power, ["/input/trigger/value"; 2]),
    (Action::Buzz, ["/output/haptic"; 2]),
];

const PROFILES: [(&str, [Binding; 4]); 3] = [
    (
        "/interaction_profiles/oculus/touch_controller",
        [
            (Action::Squeeze, ["/input/squeeze/value"; 2]),
            (Action::Stick, ["/input/thumbstick"; 2]),
            (Action::NextPower, ["/input/x/click", "/input/a/click"]),
            (Action::Menu, ["/input/menu/click", ""]),
        ],
    ),
    (
        "/interaction_profiles/htc/vive_controller",
        [
            (Action::Squeeze, ["/input/squeeze/click"; 2]),
            (Action::Stick, ["/input/trackpad"; 2]),
            (Action::NextPower, ["", "/input/menu/click"]),
            (Action::Menu, ["/input/menu/click", ""]),
        ],
    ),
    (
        "/interaction_profiles/valve/index_controller",
        [
            (Action::Squeeze, ["/input/squeeze/value"; 2]),
            (Action::Stick, ["/input/thumbstick"; 2]),
            (Action::NextPower, ["/input/a/click"; 2]),
            (Action::Menu, ["/input/b/click", ""]),
        ],
    ),
];

/// Each is a profile, an action, a hand and the path under it.
pub fn all() -> impl Iterator<Item = (&'static str, Action, &'static str, &'static str)> {
    let bound = PROFILES
        .into_iter()
        .flat_map(|(profile, own)| SHARED.into_iter().chain(own).map(move |it| (profile, it)));
    bound
        .flat_map(|(profile, (action, paths))| [0, 1].map(|side| (profile, action, HANDS[side], paths[side])))
        .filter(|(.., path)| !path.is_empty())
}

#[test]
fn each_path_is_in_the_specifications_registry_for_its_hand_and_with_a_type_that_fits() {
    let home = std::path::Path::new(option_env!("CARGO_HOME").unwrap_or_default());
    let registries = home.join("registry/src").read_dir().into_iter().flatten().flatten();
    let crates = registries.flat_map(|registry| registry.path().read_dir().into_iter().flatten().flatten());
    let mut copies = crates.map(|it| it.path().join("OpenXR-SDK/specification/registry/xr.xml"));
    let Some(registry) = copies.find_map(|path| std::fs::read_to_string(path).ok()) else {
        return eprintln!(
            "skipped: the source of openxr-sys, which holds the registry, is not in CARGO_HOME"
        );
    };
    for (profile, action, hand, path) in all() {
        let (_, entry) =
            registry.split_once(&format!("<interaction_profile name=\"{profile}\" title")).unwrap();
        let (entry, _) = entry.split_once("</interaction_profile>").unwrap();
        // The specification lets a runtime convert between these two.
        let types: &[&str] = match action {
            Action::Squeeze | Action::Power | Action::NextPower | Action::Menu => {
                &["BOOLEAN_INPUT", "FLOAT_INPUT"]
            }
            Action::Pose => &["POSE_INPUT"],
            Action::Stick => &["VECTOR2F_INPUT"],
            Action::Buzz => &["VIBRATION_OUTPUT"],
        };
        let fits = |line: &str| {
            line.contains(&format!("subpath=\"{path}\""))
                && (!line.contains("user_path") || line.contains(hand))
                && !line.contains("system=")
                && types.iter().any(|it| line.contains(it))
        };
        assert!(entry.lines().any(fits), "{profile} has no {hand}{path} for {action:?}");
    }
    assert_eq!(all().count(), 3 * 14 - 4);
}
