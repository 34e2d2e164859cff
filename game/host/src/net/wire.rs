//! What crosses the network, and the limits on it.

use super::sight::Delta;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use glam::Vec3;
use renet::{ChannelConfig, ConnectionConfig, SendType};
use renet_netcode::NETCODE_USER_DATA_BYTES;
use rookery_content::Bundle;
use rookery_content::assets::Assets;
use rookery_content::tuning::PlayerSide;
use rookery_sim::interact::Way;
use rookery_sim::math::Heading;
use rookery_sim::{Input, Limbs, RULES_VERSION};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::Read;
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

/// It never changes, so that any two releases get far enough to name their versions.
pub const PROTOCOL: u64 = u64::from_be_bytes(*b"rookery ");
const WIRE_VERSION: u32 = 3;
/// A token must name an address that its host knows itself by. Routers change the real one, so both
/// ends use this, to which nothing is ever sent.
pub const HOST_IN_TOKENS: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 1));
pub const TIMEOUT: Duration = Duration::from_secs(10);

/// Down, and up.
pub const PLAY: u8 = 0;
/// Down only, and sure to arrive.
pub const NOTICES: u8 = 1;

pub const MOST_INPUTS: usize = 8;
const MOST_CONTROLS_BYTES: usize = 1000;
/// Just under one of renet's slices, so that it never puts a peer's together: forged ones make it panic.
const PEER_CHANNEL_BYTES: usize = 1199;
/// A longer sight goes as a notice. Sent unreliably, one lost packet would cost all of it, and renet drops
/// what is past its budget for a tick.
pub const MOST_UNSURE_BYTES: usize = 24_000;
pub const MOST_DELTA_BYTES: usize = 8 << 20;
pub const MOST_NOTICE_BYTES: usize = 48 << 20;

pub fn channels() -> ConnectionConfig {
    let channel = |channel_id, max_memory_usage_bytes, send_type| ChannelConfig {
        channel_id,
        max_memory_usage_bytes,
        send_type,
    };
    let sure = SendType::ReliableOrdered { resend_time: Duration::from_millis(400) };
    ConnectionConfig {
        available_bytes_per_tick: 100_000,
        server_channels_config: vec![
            channel(PLAY, MOST_DELTA_BYTES, SendType::Unreliable),
            channel(NOTICES, MOST_NOTICE_BYTES * 2, sure),
        ],
        client_channels_config: vec![channel(PLAY, PEER_CHANNEL_BYTES, SendType::Unreliable)],
    }
}

pub fn version() -> String {
    format!("Rookery {} (rules {RULES_VERSION}, network {WIRE_VERSION})", env!("CARGO_PKG_VERSION"))
}

/// It comes with the request to connect, after the version.
#[derive(Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    pub side: Option<PlayerSide>,
    /// Its title, and the hash of its text.
    pub level: Option<(String, [u8; 32])>,
}

impl Hello {
    pub fn packed(&self, version: &str) -> postcard::Result<[u8; NETCODE_USER_DATA_BYTES]> {
        let mut bytes = [0; NETCODE_USER_DATA_BYTES];
        postcard::to_slice(&(version, self), &mut bytes)?;
        Ok(bytes)
    }

    /// Or why it is refused.
    pub fn unpacked(bytes: &[u8]) -> Result<Self, String> {
        let malformed = |_| "its greeting is malformed".to_owned();
        let (theirs, rest): (&str, _) = postcard::take_from_bytes(bytes).map_err(malformed)?;
        if theirs != version() {
            return Err(format!("the host has {}, and the player has {theirs}", version()));
        }
        postcard::from_bytes(rest).map_err(malformed)
    }
}

/// All that a peer can say. It names no seat, since the connection decides that.
#[derive(Default, Serialize, Deserialize)]
pub struct Controls {
    /// The numbers of the latest terms and sight that it has.
    pub terms: u32,
    pub sight: u32,
    pub is_away: bool,
    /// The host's clock after the tick that the last input is for. Each before it is a tick earlier.
    pub clock: u64,
    pub inputs: Vec<Packed>,
}

/// An input with no field left out, as postcard needs.
#[derive(Serialize, Deserialize)]
pub struct Packed(Vec3, Heading, [bool; 4], u8, Option<Way>, Option<Limbs>, u8);

impl From<Input> for Packed {
    fn from(
        Input { thrust, aim, fire, dash, dodge, weapon, scan, choose, limbs, leeway: _, lag }: Input,
    ) -> Self {
        Self(thrust, aim, [fire, dash, dodge, scan], weapon, choose, limbs, lag)
    }
}

impl From<Packed> for Input {
    fn from(Packed(thrust, aim, [fire, dash, dodge, scan], weapon, choose, limbs, lag): Packed) -> Self {
        Self { thrust, aim, fire, dash, dodge, weapon, scan, choose, limbs, leeway: 0.0, lag }
    }
}

impl Controls {
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MOST_CONTROLS_BYTES {
            return Err(format!(
                "it sent {} bytes at once, and the limit is {MOST_CONTROLS_BYTES}",
                bytes.len()
            ));
        }
        match postcard::take_from_bytes::<Self>(bytes) {
            Ok((controls, [])) if controls.inputs.len() <= MOST_INPUTS => Ok(controls),
            _ => Err("it sent a malformed message".into()),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// Why a peer is refused or dropped. Every release reads this one.
    Farewell(String),
    /// The level and the tuning. Its assets come only when they have changed.
    Terms { number: u32, bundle: Box<Bundle>, assets: Option<Assets> },
    /// One that is too long for the other channel.
    Sight(Box<Delta>),
}

/// As deflated JSON.
pub fn pack(message: &impl Serialize) -> Vec<u8> {
    let text = serde_json::to_vec(message).expect("messages have only text for keys");
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::default());
    std::io::Write::write_all(&mut packer, &text)
        .and_then(|()| packer.finish())
        .expect("memory takes any bytes")
}

pub fn unpack<T: DeserializeOwned>(bytes: &[u8], most_bytes: usize) -> Option<T> {
    let mut text = Vec::new();
    DeflateDecoder::new(bytes).take(most_bytes as u64).read_to_end(&mut text).ok()?;
    serde_json::from_slice(&text).ok()
}

/// Reads bytes as each kind of message in turn, for a fuzzer. True if they are any.
pub fn read_any(bytes: &[u8]) -> bool {
    let delta = serde_json::from_slice::<Delta>(bytes).ok().or_else(|| unpack(bytes, MOST_DELTA_BYTES));
    Hello::unpacked(bytes).is_ok()
        | Controls::read(bytes).is_ok()
        | unpack::<Notice>(bytes, MOST_DELTA_BYTES).is_some()
        | delta.and_then(|delta| delta.applied_to(&Default::default())).map(|it| it.bodies()).is_some()
}
