//! A guest's socket. It stands in for renet's own transport, so that it can look at each packet first:
//! a forged slice makes renet panic.

use octets::Octets;
use renet::RenetClient;
use renet_netcode::NetcodeTransportError;
use renetcode::{
    ClientAuthentication, DisconnectReason, NETCODE_MAX_PACKET_BYTES, NetcodeClient, NetcodeError,
};
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::net::UdpSocket;
use std::time::Duration;

/// The first byte of renet's two kinds of packet that hold a slice of a message.
const RELIABLE_SLICE: u8 = 2;
const UNRELIABLE_SLICE: u8 = 3;
/// Longer than renet keeps the slices of an unreliable message.
const SLICES_KEPT: Duration = Duration::from_secs(4);
/// An honest host has a few dozen messages in slices at once.
const MOST_SLICED: usize = 4096;

pub struct Uplink {
    socket: UdpSocket,
    netcode: NetcodeClient,
    slices: SliceCheck,
}

impl Uplink {
    pub fn new(authentication: ClientAuthentication, socket: UdpSocket) -> Result<Self, NetcodeError> {
        socket.set_nonblocking(true)?;
        Ok(Self {
            socket,
            netcode: NetcodeClient::new(Duration::ZERO, authentication)?,
            slices: SliceCheck::default(),
        })
    }

    pub fn disconnect_reason(&self) -> Option<DisconnectReason> {
        self.netcode.disconnect_reason()
    }

    /// Gives `client` what has come. `notices` is how many reliable messages have been taken from it.
    pub fn update(
        &mut self,
        passed: Duration,
        client: &mut RenetClient,
        notices: u64,
    ) -> Result<(), NetcodeTransportError> {
        if let Some(reason) = self.netcode.disconnect_reason() {
            return Err(NetcodeError::Disconnected(reason).into());
        } else if let Some(reason) = client.disconnect_reason() {
            return Err(reason.into());
        } else if self.netcode.is_connected() {
            client.set_connected();
        }
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        loop {
            let (length, from) = match self.socket.recv_from(&mut buffer) {
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => break,
                received => received?,
            };
            if from == self.netcode.server_addr()
                && let Some(packet) = self.netcode.process_packet(&mut buffer[..length])
            {
                self.slices.check(packet).ok_or(io::Error::other("the host sent a forged packet"))?;
                client.process_packet(packet);
            }
        }
        self.slices.forget_old(passed, notices);
        if let Some((packet, to)) = self.netcode.update(passed) {
            self.socket.send_to(packet, to)?;
        }
        Ok(())
    }

    pub fn send(&mut self, client: &mut RenetClient) -> Result<(), NetcodeTransportError> {
        for packet in client.get_packets_to_send() {
            let (to, sealed) = self.netcode.generate_payload_packet(&packet)?;
            self.socket.send_to(sealed, to)?;
        }
        Ok(())
    }
}

impl Drop for Uplink {
    fn drop(&mut self) {
        if !self.netcode.is_disconnected()
            && let Ok((to, packet)) = self.netcode.disconnect()
        {
            self.socket.send_to(packet, to).ok();
        }
    }
}

/// Holds each slice to the count that its message's first slice gave.
#[derive(Default)]
struct SliceCheck {
    /// By the kind of packet and the message's id: its count of slices, and the time since the last.
    messages: BTreeMap<(u8, u64), (u64, Duration)>,
}

impl SliceCheck {
    /// `None` if the packet is forged.
    fn check(&mut self, packet: &[u8]) -> Option<()> {
        let mut header = Octets::with_slice(packet);
        let Ok(sort @ (RELIABLE_SLICE | UNRELIABLE_SLICE)) = header.get_u8() else { return Some(()) };
        let _sequence = header.get_varint().ok()?;
        let _channel = header.get_u8().ok()?;
        let message = header.get_varint().ok()?;
        let index = header.get_varint().ok()?;
        let count = header.get_varint().ok()?;
        let first = self.messages.insert((sort, message), (count, Duration::ZERO));
        let is_as_before = first.is_none_or(|(first_count, _)| first_count == count);
        (index < count && is_as_before && self.messages.len() <= MOST_SLICED).then_some(())
    }

    fn forget_old(&mut self, passed: Duration, notices: u64) {
        self.messages.retain(|(sort, message), (_, age)| {
            *age += passed;
            if *sort == RELIABLE_SLICE { *message >= notices } else { *age - passed < SLICES_KEPT }
        });
    }
}

#[test]
fn the_slices_that_would_panic_renet_are_stopped_and_its_own_pass() {
    let mut server = renet::RenetServer::new(super::wire::channels());
    server.add_connection(1);
    for channel in [super::wire::PLAY, super::wire::NOTICES] {
        server.send_message(1, channel, vec![7; 3000]);
    }
    let packets = server.get_packets_to_send(1).unwrap();
    let mut slices = SliceCheck::default();
    assert!(packets.len() == 6 && packets.iter().all(|packet| slices.check(packet).is_some()));
    for last_slice in [&packets[2], &packets[5]] {
        assert_eq!(last_slice[4..6], [2, 3]);
        for index_and_count in [[3, 3], [5, 9]] {
            let mut forged = last_slice.clone();
            forged[4..6].copy_from_slice(&index_and_count);
            assert_eq!(slices.check(&forged), None);
        }
    }
}
