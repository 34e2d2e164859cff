//! All that touches OpenXR. It decides nothing.

use super::Tracked;
use super::bindings::{self, Action, HANDS};
use crate::Phase;
use crate::live::{Live, Player};
use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy_mod_openxr::action_binding::{OxrSendActionBindings, OxrSuggestActionBinding};
use bevy_mod_openxr::action_set_attaching::OxrAttachActionSet;
use bevy_mod_openxr::features::handtracking::HandTrackingPlugin;
use bevy_mod_openxr::helper_traits::ToTransform;
use bevy_mod_openxr::init::OxrInitPlugin;
use bevy_mod_openxr::poll_events::{OxrEventHandlerExt, OxrEventIn};
use bevy_mod_openxr::resources::{OxrFrameState, OxrInstance};
use bevy_mod_openxr::session::OxrSession;
use bevy_mod_openxr::types::AppInfo;
use bevy_mod_xr::session::XrSessionCreated;
use bevy_mod_xr::spaces::{XrPrimaryReferenceSpace, XrSpace};
use openxr::{Haptic, Path, Posef, SpaceLocationFlags, Vector2f};
use rookery_front::headset::Tracking;
use rookery_sim::Limb;

/// Without pipelining, a pose is drawn in the frame that it was read for.
pub fn with_openxr(plugins: PluginGroupBuilder) -> PluginGroupBuilder {
    bevy_mod_openxr::add_xr_plugins(plugins)
        .set(OxrInitPlugin { app_info: AppInfo { name: "Rookery".into(), ..default() }, ..default() })
        .disable::<PipelinedRenderingPlugin>()
        .disable::<HandTrackingPlugin>()
}

#[derive(Resource)]
struct Actions {
    set: openxr::ActionSet,
    hands: [Path; 2],
    pose: openxr::Action<Posef>,
    squeeze: openxr::Action<f32>,
    stick: openxr::Action<Vector2f>,
    power: openxr::Action<bool>,
    next_power: openxr::Action<bool>,
    menu: openxr::Action<bool>,
    buzz: openxr::Action<Haptic>,
}

/// What the runtime has said of the session.
#[derive(Resource, Default)]
struct News {
    is_focused: bool,
    /// From this time on, poses are in a recentred room.
    recentres_at: Option<openxr::Time>,
}

/// The head, and then the hands.
#[derive(Resource)]
struct Spaces([XrSpace; 3]);

impl Actions {
    fn new(instance: &OxrInstance) -> openxr::Result<Self> {
        let set = instance.create_action_set("invader", "Invader", 0)?;
        let hands = [instance.string_to_path(HANDS[0])?, instance.string_to_path(HANDS[1])?];
        Ok(Self {
            pose: set.create_action("hand", "Hand", &hands)?,
            squeeze: set.create_action("grab", "Grab", &hands)?,
            stick: set.create_action("move", "Walk (left) and turn (right)", &hands)?,
            power: set.create_action("power", "Use the power", &hands)?,
            next_power: set.create_action("next_power", "Next power", &hands)?,
            menu: set.create_action("menu", "Menu", &hands)?,
            buzz: set.create_action("buzz", "Buzz", &hands)?,
            set,
            hands,
        })
    }

    fn raw(&self, action: Action) -> openxr::sys::Action {
        match action {
            Action::Pose => self.pose.as_raw(),
            Action::Squeeze => self.squeeze.as_raw(),
            Action::Stick => self.stick.as_raw(),
            Action::Power => self.power.as_raw(),
            Action::NextPower => self.next_power.as_raw(),
            Action::Menu => self.menu.as_raw(),
            Action::Buzz => self.buzz.as_raw(),
        }
    }
}

/// An error is why there is no headset.
pub fn install(app: &mut App) -> Result<(), &'static str> {
    let instance = app.world().get_resource().ok_or("No OpenXR runtime with a headset was found")?;
    let actions = Actions::new(instance).map_err(|_| "The OpenXR runtime refuses the game's controls")?;
    let is_running = bevy_mod_openxr::openxr_session_running;
    app.insert_resource(actions)
        .init_resource::<News>()
        .add_oxr_event_handler(hear)
        .add_systems(OxrSendActionBindings, suggest)
        .add_systems(XrSessionCreated, attach)
        .add_systems(
            Update,
            (
                |mut tracked: ResMut<Tracked>| tracked.0 = Tracking { is_away: true, ..default() },
                read.run_if(is_running),
            )
                .chain()
                .in_set(Phase::Receive),
        )
        .add_systems(Update, buzz.run_if(is_running).in_set(Phase::Draw));
    Ok(())
}

fn hear(event: OxrEventIn, mut news: ResMut<News>) {
    match *event {
        openxr::Event::SessionStateChanged(change) => {
            news.is_focused = change.state() == openxr::SessionState::FOCUSED
        }
        openxr::Event::ReferenceSpaceChangePending(change) => news.recentres_at = Some(change.change_time()),
        _ => {}
    }
}

fn suggest(actions: Res<Actions>, mut suggestions: MessageWriter<OxrSuggestActionBinding>) {
    suggestions.write_batch(bindings::all().map(|(profile, action, hand, path)| OxrSuggestActionBinding {
        action: actions.raw(action),
        interaction_profile: profile.into(),
        bindings: vec![format!("{hand}{path}").into()],
    }));
}

/// It also runs when the runtime has refused a session.
fn attach(mut commands: Commands, actions: Res<Actions>, session: If<Res<OxrSession>>) {
    commands.write_message(OxrAttachActionSet(actions.set.clone()));
    let hand =
        |side: usize| session.create_action_space(&actions.pose, actions.hands[side], Isometry3d::IDENTITY);
    let head = session.create_reference_space(openxr::ReferenceSpaceType::VIEW, Isometry3d::IDENTITY);
    match head.and_then(|head| Ok(Spaces([*head, hand(0)?, hand(1)?]))) {
        Ok(spaces) => commands.insert_resource(spaces),
        Err(error) => error!("the headset cannot be tracked: {error}"),
    }
}

fn read(
    (session, actions): (Res<OxrSession>, Res<Actions>),
    spaces: If<Res<Spaces>>,
    floor: If<Res<XrPrimaryReferenceSpace>>,
    frame: If<Res<OxrFrameState>>,
    mut news: ResMut<News>,
    mut tracked: ResMut<Tracked>,
) {
    // It fails while another program has the controllers, and they then read as lost.
    session.sync_actions(&[(&actions.set).into()]).ok();
    let [head, left, right] = spaces.0.0.map(|space| {
        let location = session.locate_space(&space, &floor, frame.predicted_display_time).ok()?;
        let pose = location.pose.to_transform();
        let needed = SpaceLocationFlags::POSITION_TRACKED | SpaceLocationFlags::ORIENTATION_VALID;
        location
            .location_flags
            .contains(needed)
            .then_some(Limb { position: pose.translation, rotation: pose.rotation })
    });
    let is_down =
        |action: &openxr::Action<bool>| action.state(&session, Path::NULL).is_ok_and(|it| it.current_state);
    let squeezes =
        actions.hands.map(|hand| actions.squeeze.state(&session, hand).ok().filter(|it| it.is_active));
    let stick =
        |hand| actions.stick.state(&session, hand).map(|it| vec2(it.current_state.x, it.current_state.y));
    tracked.0 = Tracking {
        head,
        hands: [left.filter(|_| squeezes[0].is_some()), right.filter(|_| squeezes[1].is_some())],
        squeezes: squeezes.map(|state| state.map_or(0.0, |it| it.current_state)),
        sticks: actions.hands.map(|hand| stick(hand).unwrap_or_default()),
        uses_power: is_down(&actions.power),
        next_power: is_down(&actions.next_power),
        menu: is_down(&actions.menu),
        is_away: !news.is_focused,
        recentres: news
            .recentres_at
            .take_if(|time| time.as_nanos() <= frame.predicted_display_time.as_nanos())
            .is_some(),
    };
}

fn buzz((session, actions): (Res<OxrSession>, Res<Actions>), live: Res<Live>, mut player: ResMut<Player>) {
    for (hand, pulse) in actions.hands.into_iter().zip(player.pulses(&live)) {
        let Some(pulse) = pulse else { continue };
        let length = openxr::Duration::from_nanos((pulse.seconds * 1e9) as i64);
        let vibration = openxr::HapticVibration::new().amplitude(pulse.strength).duration(length);
        actions.buzz.apply_feedback(&session, hand, &vibration).ok();
    }
}
