//! The event loop, which owns the crate's only sockets, threads and clock.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use fragmind::native::Script;
use fragmind_support::Random;
use mio::net::UdpSocket;
use mio::{Events, Interest, Poll, Token};

use crate::client::connection::ServerConnection;
use crate::error::{DisconnectReason, JoinError, SquadError};
use crate::options::{JoinOptions, MapSources, Protocol};
use crate::squad::{LoadOutcome, Notice, SocketId, Squad};
use crate::status_query::StatusQuery;
use crate::{openarena, quakeworld, text};

const MAX_DATAGRAM_BYTES: usize = 65_536;
const MAX_POLL_EVENTS: usize = 256;
/// This limits the reads from one socket in a row, so that a flood cannot shut the others out.
const MAX_READS_PER_SOCKET: usize = 256;
const DETECTION_POLL_INTERVAL: Duration = Duration::from_millis(5);
/// Failing to open the first socket is fatal during this time. Later failures only lose a datagram.
const STARTUP_TIME: Duration = Duration::from_secs(1);

/// What the operator can do while the bots play.
pub enum OperatorCommand {
    Run(Script),
    Quit,
}

/// Plays on `server` until told to quit, and passes everything worth telling to `notify`.
///
/// # Errors
/// Fails if the password cannot be sent, if the network cannot be used, or once playing on the
/// server has proved impossible.
pub fn join(
    server: SocketAddr,
    mut options: JoinOptions,
    sources: &MapSources,
    commands: &Receiver<OperatorCommand>,
    notify: impl FnMut(Notice),
) -> Result<(), JoinError> {
    if options
        .password
        .as_deref()
        .is_some_and(|password| !text::is_valid_password(password))
    {
        return Err(JoinError::InvalidPassword);
    }
    let protocol = match options.protocol {
        Some(protocol) => Some(protocol),
        None => detect_protocol(server, &mut options, commands)?,
    };
    let Some(protocol) = protocol else {
        return Ok(());
    };
    tracing::info!("joining {server} with the {protocol:?} protocol");
    match protocol {
        Protocol::OpenArena => {
            run::<openarena::Connection>(server, options, sources, commands, notify)
        }
        Protocol::QuakeWorld => {
            run::<quakeworld::Connection>(server, options, sources, commands, notify)
        }
    }
}

/// Queries the server in both protocols and returns the one in which it replies, or `None` if the
/// operator quits first.
fn detect_protocol(
    server: SocketAddr,
    options: &mut JoinOptions,
    commands: &Receiver<OperatorCommand>,
) -> Result<Option<Protocol>, JoinError> {
    tracing::debug!("asking {server} for its status in both protocols");
    let poll = Poll::new()?;
    let start = Instant::now();
    let socket = open_socket(server, &poll)?;
    let mut random = Random::new(options.seed, 1);
    let mut openarena_query = StatusQuery::new(&mut random);
    let mut quakeworld_query = StatusQuery::new(&mut random);
    let mut buffer = vec![0; MAX_DATAGRAM_BYTES];
    while !openarena_query.has_timed_out(start.elapsed()) {
        send_query::<openarena::Connection>(&mut openarena_query, &socket, start.elapsed());
        send_query::<quakeworld::Connection>(&mut quakeworld_query, &socket, start.elapsed());
        std::thread::sleep(DETECTION_POLL_INTERVAL);
        let length = socket.recv(&mut buffer).unwrap_or(0);
        match commands.try_recv() {
            Ok(OperatorCommand::Quit) => return Ok(None),
            Ok(OperatorCommand::Run(script)) => {
                options.console.submit(script);
                continue;
            }
            Err(_) => {}
        }
        let openarena_status = openarena_query.receive::<openarena::Connection>(&buffer[..length]);
        if openarena_status.is_some() {
            return Ok(Some(Protocol::OpenArena));
        }
        let quakeworld_status =
            quakeworld_query.receive::<quakeworld::Connection>(&buffer[..length]);
        if quakeworld_status.is_some() {
            return Ok(Some(Protocol::QuakeWorld));
        }
    }
    Err(JoinError::Server {
        server,
        reason: SquadError::CannotConnect(DisconnectReason::NoAnswer),
    })
}

fn send_query<C: ServerConnection>(query: &mut StatusQuery, socket: &UdpSocket, now: Duration) {
    let mut datagram = Vec::new();
    let is_due = query.transmit::<C>(now, &mut datagram);
    if is_due {
        send(socket, &datagram);
    }
}

fn run<C: ServerConnection>(
    server: SocketAddr,
    options: JoinOptions,
    sources: &MapSources,
    commands: &Receiver<OperatorCommand>,
    mut notify: impl FnMut(Notice),
) -> Result<(), JoinError> {
    let mut squad = Squad::<C>::new(options);
    let mut sockets = Sockets::new(server)?;
    let mut loader = BackgroundLoader::new(sources);
    let start = Instant::now();
    loop {
        sockets.wait(C::MAX_SLEEP)?;
        let now = start.elapsed();
        sockets.receive_all(&mut squad, now);
        for command in commands.try_iter() {
            match command {
                OperatorCommand::Run(script) => squad.console.submit(script),
                OperatorCommand::Quit => squad.quit(Ok(()), now),
            }
        }
        loader.deliver_finished_load(&mut squad, now);
        squad.update(now);
        loader.start_requested_load(&mut squad);
        sockets.send_all(&mut squad, now)?;
        for notice in squad.drain_notices() {
            notify(notice);
        }
        if let Some(outcome) = squad.take_outcome() {
            return outcome.map_err(|reason| JoinError::Server { server, reason });
        }
    }
}

/// Loads maps on another thread. It loads one at a time, however often the server changes map.
struct BackgroundLoader<'a, C: ServerConnection> {
    sources: &'a MapSources,
    sender: Sender<LoadOutcome<C::Config>>,
    receiver: Receiver<LoadOutcome<C::Config>>,
    is_busy: bool,
}

impl<'a, C: ServerConnection> BackgroundLoader<'a, C> {
    fn new(sources: &'a MapSources) -> Self {
        let (sender, receiver) = mpsc::channel();
        Self {
            sources,
            sender,
            receiver,
            is_busy: false,
        }
    }

    fn deliver_finished_load(&mut self, squad: &mut Squad<C>, now: Duration) {
        for outcome in self.receiver.try_iter() {
            squad.finish_loading(outcome, now);
            self.is_busy = false;
        }
    }

    fn start_requested_load(&mut self, squad: &mut Squad<C>) {
        if self.is_busy {
            return;
        }
        let Some(request) = squad.take_load_request() else {
            return;
        };
        self.is_busy = true;
        let sources = self.sources.clone();
        let sender = self.sender.clone();
        std::thread::spawn(move || {
            let result = C::load_map(&request.config, &sources, request.download.as_deref());
            // Nobody is listening if the squad has quit in the meantime.
            let _ = sender.send(LoadOutcome {
                config: request.config,
                result,
            });
        });
    }
}

/// The squad's sockets: one for each bot and one for status queries, opened on first use.
struct Sockets {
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
    fn new(server: SocketAddr) -> io::Result<Self> {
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
    fn wait(&mut self, timeout: Duration) -> io::Result<()> {
        match self.poll.poll(&mut self.events, Some(timeout)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            result => result,
        }
    }

    fn receive_all<C: ServerConnection>(&mut self, squad: &mut Squad<C>, now: Duration) {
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
    fn send_all<C: ServerConnection>(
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
fn open_socket(server: SocketAddr, poll: &Poll) -> io::Result<UdpSocket> {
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
fn send(socket: &UdpSocket, datagram: &[u8]) {
    if let Err(error) = socket.send(datagram) {
        tracing::debug!("cannot send a datagram: {error}");
    }
}
