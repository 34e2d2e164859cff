//! Every footballer is driven by an input. A tree's wishes are turned into one, and a seat's takes its place.

use super::actions::{KickAt, Tackle};
use super::tuning::{self, Stroke};
use super::{Match, Player, Restart, flat};
use glam::{Quat, Vec3, vec3};
use rand::Rng;
use rookery_sim::agent::Stick;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{Id, Input};

const THERE: f32 = 0.25;
/// A kick that is asked for while the ball is out of reach waits this long.
const BUFFER_SECONDS: f32 = 0.5;
/// A dribbler runs at a point this far behind the ball.
const BEHIND: f32 = 0.35;

/// Up the stick is away from the camera, which stands on the +Z touchline.
fn stick_for(way: Vec3) -> Vec3 {
    vec3(way.x, 0.0, -way.z)
}

/// One button shoots and tackles, so nobody tackles for a ball that is theirs.
fn wish_of(state: &State, env: Env, id: Id, is_theirs: bool) -> Option<Input> {
    let mind = state.minds.get(id)?;
    let body = state.bodies.get(id)?;
    let to = mind.route.goal.map_or(Vec3::ZERO, |goal| flat(goal - body.position));
    let pace = mind.intent.pace.unwrap_or(0.0).min(env.rules.kind(mind.kind).flight.arrival.at(to.length()));
    let run = to.normalize_or_zero() * pace * f32::from(to.length() > THERE);
    let kick = mind.intent.wish_of::<KickAt>();
    let is = |stroke: Stroke| kick.is_some_and(|kick| kick.option == usize::from(stroke));
    let target = kick.and_then(|kick| kick.decision.as_ref()?.winner);
    Some(Input {
        thrust: stick_for(target.map_or(run, |at| flat(at - body.position).normalize_or_zero())),
        dash: true,
        fire: is(Stroke::Shot) || mind.intent.wish_of::<Tackle>().is_some() && !is_theirs,
        dodge: is(Stroke::Pass),
        scan: is(Stroke::Loft),
        ..Input::default()
    })
}

/// The player's input. A bot there follows its player's tree, as well as its style allows.
fn from_the_seat(state: &mut State, env: Env, player: &mut Player, wish: Input) -> Input {
    let seat = state.player_seat_mut();
    if let Some(style) = seat.bot.as_ref().and_then(|bot| env.rules.tuning.bots.get(&bot.name)) {
        let stray =
            Quat::from_rotation_y((style.aim_error * player.random.random_range(-1.0..1.0)).to_radians());
        let acts = style.fires && style.throttle > 0.0;
        let fire = wish.fire && acts;
        let dodge = wish.dodge && acts;
        let scan = wish.scan && acts;
        seat.input = Input { thrust: stray * wish.thrust * style.throttle.sqrt(), fire, dodge, scan, ..wish };
    }
    seat.input
}

pub fn steer(state: &mut State, env: Env, game: &mut Match) {
    let pitch = tuning::of(env);
    let ball = flat(game.ball.flight.position);
    let mut switches = false;
    for player in &mut game.players {
        let has_it = game.ball.handler.is_some_and(|it| it.player == player.id);
        let is_coming = game.ball.pass.is_some_and(|(receiver, _)| receiver.player == player.id);
        let (Some(mut input), team) =
            (wish_of(state, env, player.id, has_it || is_coming), pitch.team(player.side))
        else {
            continue;
        };
        let is_seated = player.id == state.player();
        let is_human = is_seated && state.player_seat().bot.is_none();
        if is_seated {
            input = from_the_seat(state, env, player, input);
        }
        let (Some(body), Some(mind)) = (state.bodies.get(player.id), state.minds.get_mut(player.id)) else {
            continue;
        };
        if let Some(kick) = mind.intent.wish_of::<KickAt>() {
            player.kick_choice = kick.decision.clone();
        }
        let here = flat(body.position);
        player.wish = stick_for(input.thrust).clamp_length_max(1.0) * if input.dash { 1.0 } else { team.jog };
        let buttons = [input.dodge || input.thrust.y > 0.5, input.scan, input.fire];
        // A button that is still down from the last player is not pressed anew.
        let before = if is_human { std::mem::replace(&mut game.buttons, buttons) } else { [false; 3] };
        let pressed = [Stroke::Pass, Stroke::Loft, Stroke::Shot]
            .into_iter()
            .find(|it| buttons[*it as usize] && !before[*it as usize]);
        player.kick.take_if(|(.., tick)| env.has_passed(*tick, BUFFER_SECONDS));
        if let Some(stroke) = pressed.filter(|_| has_it || is_coming) {
            player.kick = Some((stroke, player.wish.normalize_or(body.heading()), env.tick));
        }
        switches |= is_human && !has_it && !is_coming && pressed == Some(Stroke::Pass);
        player.is_tackling = input.fire && !has_it;

        let keeps_off = game
            .stoppage
            .is_some_and(|it| it.side != player.side && here.distance(it.spot) < pitch.restart_room);
        let run = match () {
            () if !env.has_passed(player.stumbled.0, player.stumbled.1)
                || game.stoppage.is_some_and(|it| has_it || it.is_set && it.restart == Restart::KickOff) =>
            {
                Vec3::ZERO
            }
            () if keeps_off => {
                (here - ball).normalize_or(Vec3::Z).lerp(-ball.normalize_or_zero(), 0.3) * team.jog
            }
            // Between touches, a dribbler has first to get to the ball.
            () if has_it && here.distance(ball) > team.control => {
                let behind = flat(game.ball.ahead(env, 0.2)) - player.wish.normalize_or_zero() * BEHIND;
                (behind - here).normalize_or_zero() * player.wish.length().max(team.jog * 0.8) * team.dribble
            }
            () if has_it => player.wish * team.dribble,
            () => player.wish,
        };
        let gaze = if has_it && player.wish != Vec3::ZERO { player.wish } else { ball - here };
        mind.stick = Some(Stick { run, gaze });
    }
    let home = game.players.iter().filter(|it| it.side == 0 && !it.is_keeper && it.id != state.player());
    let closest = home.min_by_key(|it| {
        state.bodies.get(it.id).map(|body| body.position.distance(game.ball.ahead(env, 0.5)).to_bits())
    });
    let next = game
        .ball
        .handler
        .filter(|it| it.side == 0)
        .map(|it| it.player)
        .or(closest.filter(|_| switches).map(|it| it.id));
    state.player_seat_mut().pawn = next.unwrap_or(state.player());
}
