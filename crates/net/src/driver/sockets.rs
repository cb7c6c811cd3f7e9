//! The UDP sockets to one server.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};

use crate::client::connection::ServerConnection;
use crate::squad::{SocketId, Squad};

pub(super) const MAX_DATAGRAM_BYTES: usize = 65_536;
const MAX_POLL_EVENTS: usize = 256;
/// This limits the reads from one socket in a row, so that a flood cannot shut the others out.
const MAX_READS_PER_SOCKET: usize = 256;
/// Failing to open the first socket is fatal during this time. Later failures only lose a datagram.
const STARTUP_TIME: Duration = Duration::from_secs(1);

/// The squad's sockets: one for each bot and one for status queries, opened on first use.
pub(super) struct Sockets {
    server: SocketAddr,
    poll: Poll,
    events: Events,
    open: Vec<OpenSocket>,
    incoming: Vec<u8>,
    outgoing: Vec<u8>,
}

struct OpenSocket {
    id: SocketId,
    socket: UdpSocket,
}

impl Sockets {
    pub fn new(server: SocketAddr) -> io::Result<Self> {
        Ok(Self {
            server,
            poll: Poll::new()?,
            events: Events::with_capacity(MAX_POLL_EVENTS),
            open: Vec::new(),
            incoming: vec![0; MAX_DATAGRAM_BYTES],
            outgoing: Vec::new(),
        })
    }

    /// Sleeps until a datagram or a signal arrives, or until `timeout` has passed.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<()> {
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            result => result,
        }
    }

    pub fn receive_all<C: ServerConnection>(&mut self, squad: &mut Squad<C>, now: Duration) {
        for OpenSocket { id, socket } in &self.open {
            for _ in 0..MAX_READS_PER_SOCKET {
                match socket.recv(&mut self.incoming) {
                    Ok(length) => squad.receive(*id, &self.incoming[..length], now),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    // The server's port is closed, which the timeouts deal with like any silence.
                    Err(error) => tracing::debug!("cannot receive from {}: {error}", self.server),
                }
            }
        }
    }

    /// Closes the sockets that are no longer needed, and sends every datagram that is due.
    pub fn send_all<C: ServerConnection>(
        &mut self,
        squad: &mut Squad<C>,
        now: Duration,
    ) -> io::Result<()> {
        self.open.retain(|open| squad.uses_socket(open.id));
        while let Some(id) = squad.transmit(now, &mut self.outgoing) {
            match self.find_or_open(id) {
                Ok(index) => send(&self.open[index].socket, &self.outgoing),
                Err(error) if self.open.is_empty() && now < STARTUP_TIME => return Err(error),
                Err(error) => tracing::debug!("cannot open a socket: {error}"),
            }
        }
        Ok(())
    }

    /// Returns the socket's index in `open`.
    fn find_or_open(&mut self, id: SocketId) -> io::Result<usize> {
        if let Some(index) = self.open.iter().position(|open| open.id == id) {
            return Ok(index);
        }
        let socket = open_socket(self.server, &self.poll)?;
        self.open.push(OpenSocket { id, socket });
        Ok(self.open.len() - 1)
    }
}

/// Opens a socket that is connected to `server`, so that it receives nothing from other addresses.
pub(super) fn open_socket(server: SocketAddr, poll: &Poll) -> io::Result<UdpSocket> {
    let local_address: IpAddr = match server.ip() {
        IpAddr::V4(address) if address.is_loopback() => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(address) if address.is_loopback() => Ipv6Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let mut socket = UdpSocket::bind(SocketAddr::new(local_address, 0))?;
    socket.connect(server)?;
    poll.registry()
        .register(&mut socket, Token(0), Interest::READABLE)?;
    Ok(socket)
}

/// Sends a datagram. One that cannot be sent counts as lost, which both protocols tolerate.
pub(super) fn send(socket: &UdpSocket, datagram: &[u8]) {
    if let Err(error) = socket.send(datagram) {
        tracing::debug!("cannot send a datagram: {error}");
    }
}
