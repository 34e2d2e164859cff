//! How a match is asked for: to host one, or to join one.

use super::{DEFAULT_PORT, MOST_NAME_LETTERS, MOST_SEATS};
use rookery_content::text::{is_unprintable, shorten};
use rookery_content::tuning::PlayerSide;
use rookery_content::{Problem, Source};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

/// With none that is easily taken for another.
const CODE_LETTERS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 10;
const CODE_LENGTHS: std::ops::RangeInclusive<usize> = 6..=64;
const LOOPBACK: &str = "127.0.0.1";

#[derive(clap::Args, Clone, Debug, Default)]
pub struct NetArgs {
    /// Let others join, at an address of this machine, such as --host=0.0.0.0:7447 [default: 127.0.0.1:7447]
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = LOOPBACK)]
    pub host: Option<String>,
    /// The code that lets a player in; a host that names none makes one up
    #[arg(long, value_name = "CODE")]
    pub code: Option<String>,
    /// With --host, the seats in the match; bots fill the empty ones [default: 5]
    #[arg(long, value_name = "N", requires = "host", value_parser = clap::value_parser!(u8).range(2..=MOST_SEATS as i64))]
    pub seats: Option<u8>,
}

impl NetArgs {
    pub fn invitation(&self) -> Option<Invitation> {
        let seats = self.seats.map_or(MOST_SEATS, usize::from);
        Some(Invitation { address: self.host.clone()?, code: self.code.clone(), seats })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Meeting {
    Host(Invitation),
    Join(Ticket),
    Leave,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    pub address: String,
    pub code: Option<String>,
    pub seats: usize,
}

impl Default for Invitation {
    fn default() -> Self {
        Self { address: LOOPBACK.into(), code: None, seats: MOST_SEATS }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ticket {
    pub address: String,
    pub code: String,
    pub name: String,
    pub side: Option<PlayerSide>,
    /// With one, a host that plays any other refuses.
    pub level: Option<Source>,
}

/// The port may be left out.
pub(super) fn resolve(text: &str) -> Result<SocketAddr, Problem> {
    let text = text.trim();
    let found = match text.parse::<IpAddr>() {
        Ok(ip) => Ok(vec![(ip, DEFAULT_PORT).into()].into_iter()),
        Err(_) if text.contains(':') => text.to_socket_addrs(),
        Err(_) => (text, DEFAULT_PORT).to_socket_addrs(),
    };
    found.ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6)).ok_or_else(|| {
        let fix = format!("write a name or a number, and any port, such as {LOOPBACK}:{DEFAULT_PORT}");
        Problem::new(format!("`{}` is no address that can be found", shorten(text, 60)), fix)
    })
}

/// `0.0.0.0` stands for every address of this machine, and nobody can join it. This gives one of them.
pub(super) fn joinable(bound: SocketAddr) -> SocketAddr {
    if !bound.ip().is_unspecified() {
        return bound;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|it| it.ip().is_ipv4() == bound.is_ipv4() && !it.is_link_local());
    let loopback = if bound.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() };
    SocketAddr::new(usable.min_by_key(|it| it.is_loopback()).map_or(loopback, |it| it.ip()), bound.port())
}

pub(super) fn new_code() -> String {
    let letters = renet_netcode::generate_random_bytes::<CODE_LENGTH>()
        .map(|byte| char::from(CODE_LETTERS[usize::from(byte) % CODE_LETTERS.len()]));
    let (first, second) = letters.split_at(CODE_LENGTH / 2);
    String::from_iter(first.iter().chain(&['-']).chain(second))
}

/// Case, spaces and dashes do not count, and nor does taking a 0 for an O or a 1 for an I.
pub(super) fn key_of(code: &str) -> Result<[u8; 32], Problem> {
    let plain = String::from_iter(code.to_uppercase().chars().filter(|letter| letter.is_alphanumeric()));
    if !CODE_LENGTHS.contains(&plain.chars().count()) {
        let cause =
            format!("a code has {} to {} letters and digits", CODE_LENGTHS.start(), CODE_LENGTHS.end());
        return Err(Problem::new(cause, "use the one that the host is shown"));
    }
    Ok(blake3::derive_key("Rookery match code", plain.replace('O', "0").replace(['I', 'L'], "1").as_bytes()))
}

pub(super) fn plain_name(name: &str) -> String {
    let letters = name.trim().chars().filter(|letter| !is_unprintable(*letter)).take(MOST_NAME_LETTERS);
    Some(String::from_iter(letters)).filter(|name| !name.is_empty()).unwrap_or("player".into())
}
