//! A client that tests use in place of a person. It has no tag, stands still, and types what it is given.

use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use fragmind_support::Random;

use crate::client::appearance::Appearance;
use crate::client::connection::{ConnectRequest, ConnectionEvent, ServerConnection};
use crate::client::flood_limit::COMMAND_INTERVAL_SECONDS;
use crate::error::DisconnectReason;
use crate::options::{MapSources, Protocol};
use crate::{openarena, quakeworld};

const RECEIVE_TIMEOUT: Duration = Duration::from_millis(5);
const MAX_DATAGRAM_BYTES: usize = 16_384;

/// A person on a server on this machine, who leaves when this is dropped.
pub struct ScriptedPerson {
    commands: Option<Sender<String>>,
    thread: Option<JoinHandle<DisconnectReason>>,
}

struct Visit {
    server: SocketAddr,
    appearance: Appearance,
    team_name: String,
    sources: MapSources,
    commands: Receiver<String>,
}

impl ScriptedPerson {
    /// Starts to connect. Only a QuakeWorld server is told `team_name`, which may be empty.
    pub fn join(
        server: SocketAddr,
        protocol: Protocol,
        name: &str,
        team_name: &str,
        sources: MapSources,
    ) -> Self {
        let (sender, commands) = mpsc::channel();
        let visit = Visit {
            server,
            appearance: Appearance::named(name),
            team_name: team_name.to_owned(),
            sources,
            commands,
        };
        let thread = std::thread::spawn(move || match protocol {
            Protocol::OpenArena => visit.run::<openarena::Connection>(),
            Protocol::QuakeWorld => visit.run_on_quakeworld(),
        });
        Self {
            commands: Some(sender),
            thread: Some(thread),
        }
    }

    /// Types a command as soon as the person is in the world and flood protection allows it.
    ///
    /// # Panics
    /// Panics if the person is no longer on the server.
    pub fn type_command(&self, command: &str) {
        let sender = self
            .commands
            .as_ref()
            .expect("it is taken only when this is dropped");
        sender
            .send(command.to_owned())
            .expect("the person has been disconnected");
    }

    pub fn is_disconnected(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }
}

impl Drop for ScriptedPerson {
    fn drop(&mut self) {
        self.commands = None;
        if let Some(Ok(reason)) = self.thread.take().map(JoinHandle::join) {
            println!("a person's connection has ended: {reason}");
        }
    }
}

impl Visit {
    /// Connects once more after a timeout, as a person would. mvdsv may garble a datagram to a client
    /// that is loading the map while a match's statistics are printed.
    fn run_on_quakeworld(&self) -> DisconnectReason {
        let reason = self.run::<quakeworld::Connection>();
        if matches!(reason, DisconnectReason::TimedOut) {
            return self.run::<quakeworld::Connection>();
        }
        reason
    }

    fn run<C: ServerConnection>(&self) -> DisconnectReason {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        socket.connect(self.server).unwrap();
        socket.set_read_timeout(Some(RECEIVE_TIMEOUT)).unwrap();
        let request = ConnectRequest {
            appearance: &self.appearance,
            password: None,
            team_name: &self.team_name,
        };
        let mut random = Random::new(socket.local_addr().unwrap().port().into(), 0);
        let mut connection = C::connect(&request, &mut random, Duration::ZERO);

        let start = Instant::now();
        let command_interval = Duration::from_secs_f64(COMMAND_INTERVAL_SECONDS);
        // Nothing is typed before the first map.
        let mut next_command_at = Duration::MAX;
        let mut is_leaving = false;
        let mut incoming = vec![0; MAX_DATAGRAM_BYTES];
        let mut outgoing = Vec::new();
        loop {
            let now = start.elapsed();
            let event = match socket.recv(&mut incoming) {
                Ok(length) => connection.receive(&incoming[..length], now),
                Err(_) => None,
            };
            if event == Some(ConnectionEvent::NewMap) {
                let config = connection.server_config().unwrap();
                let map = C::load_map(&config, &self.sources, None).unwrap();
                connection.enter_world(&map, now);
                next_command_at = start.elapsed() + command_interval;
            }
            if now >= next_command_at && !is_leaving {
                match self.commands.try_recv() {
                    Ok(command) => {
                        connection.send_command(command);
                        next_command_at = now + command_interval;
                    }
                    Err(TryRecvError::Disconnected) => {
                        connection.disconnect(now);
                        is_leaving = true;
                    }
                    Err(TryRecvError::Empty) => {}
                }
            }
            while connection.transmit(now, &mut outgoing) {
                // A datagram that cannot be sent counts as lost.
                let _ = socket.send(&outgoing);
            }
            if let Some(reason) = connection.disconnect_reason(now) {
                return reason;
            }
        }
    }
}
