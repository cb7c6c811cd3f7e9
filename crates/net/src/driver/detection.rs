//! Finds out which protocol a server speaks, and serves the operator in the meantime.

use std::net::SocketAddr;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use fragmind::Bots;
use fragmind::native::{Census, Console, Host, Reply, Team};
use fragmind_support::Random;
use mio::Poll;
use mio::net::UdpSocket;

use super::sockets::{MAX_DATAGRAM_BYTES, open_socket, send};
use crate::client::connection::ServerConnection;
use crate::error::{DisconnectReason, JoinError, SquadError};
use crate::operator::{Notice, OperatedHost, OperatorCommand, OperatorState};
use crate::options::Protocol;
use crate::status_query::StatusQuery;
use crate::{openarena, quakeworld};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// A server that has not answered yet, as the console sees it.
pub(super) struct UnknownServer<'a> {
    operator: &'a mut OperatorState,
    keeps_trying: bool,
    has_quit: bool,
}

impl<'a> UnknownServer<'a> {
    pub fn new(operator: &'a mut OperatorState, keeps_trying: bool) -> Self {
        Self {
            operator,
            keeps_trying,
            has_quit: false,
        }
    }

    /// Queries the server in both protocols and returns the one in which it replies, or `None` if
    /// the operator quits first.
    pub fn detect_protocol(
        mut self,
        server: SocketAddr,
        mut random: Random,
        commands: &Receiver<OperatorCommand>,
        notify: &mut impl FnMut(Notice),
    ) -> Result<Option<Protocol>, JoinError> {
        tracing::debug!("asking {server} for its status in both protocols");
        let poll = Poll::new()?;
        let start = Instant::now();
        let socket = open_socket(server, &poll)?;
        let mut openarena_query = StatusQuery::new(&mut random);
        let mut quakeworld_query = StatusQuery::new(&mut random);
        let mut buffer = vec![0; MAX_DATAGRAM_BYTES];
        let mut has_warned = false;
        loop {
            send_query::<openarena::Connection>(&mut openarena_query, &socket, start.elapsed());
            send_query::<quakeworld::Connection>(&mut quakeworld_query, &socket, start.elapsed());
            std::thread::sleep(POLL_INTERVAL);
            for command in commands.try_iter() {
                self.obey(command);
            }
            self.operator.notices.drain(..).for_each(&mut *notify);
            if self.has_quit {
                return Ok(None);
            }

            let length = socket.recv(&mut buffer).unwrap_or(0);
            let reply = &buffer[..length];
            let openarena_status = openarena_query.receive::<openarena::Connection>(reply);
            if openarena_status.is_some() {
                return Ok(Some(Protocol::OpenArena));
            }
            let quakeworld_status = quakeworld_query.receive::<quakeworld::Connection>(reply);
            if quakeworld_status.is_some() {
                return Ok(Some(Protocol::QuakeWorld));
            }

            if openarena_query.has_timed_out(start.elapsed()) && !has_warned {
                let error = SquadError::CannotConnect(DisconnectReason::NoAnswer);
                if !self.keeps_trying {
                    return Err(error.into());
                }
                self.operator.warn(format!("{error}; the bots keep trying"));
                has_warned = true;
            }
        }
    }
}

fn send_query<C: ServerConnection>(query: &mut StatusQuery, socket: &UdpSocket, now: Duration) {
    let mut datagram = Vec::new();
    let is_due = query.transmit::<C>(now, &mut datagram);
    if is_due {
        send(socket, &datagram);
    }
}

impl OperatedHost for UnknownServer<'_> {
    fn operator(&mut self) -> &mut OperatorState {
        self.operator
    }
}

/// The population manager does not run yet, so no bot is ever added, removed or moved.
impl Host for UnknownServer<'_> {
    type Bots = Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Bots>) {
        (&mut self.operator.console, None)
    }

    fn bot_names(&self) -> Vec<String> {
        Vec::new()
    }

    fn count_players(&self, _census: &mut Census) {}

    fn add_bot(&mut self) {}

    fn remove_bot(&mut self, _index: usize) {}

    fn move_bot(&mut self, _index: usize, _team: Team) {}

    fn handle_reply(&mut self, reply: Reply) {
        match reply {
            Reply::NewLineup => {}
            Reply::Quit => self.has_quit = true,
            Reply::Status => {
                let rule = self.operator.console.rule();
                self.operator.show(Reply::Text(format!(
                    "the server has not answered yet; rule: {rule}"
                )));
            }
            other => self.operator.show(other),
        }
    }
}
