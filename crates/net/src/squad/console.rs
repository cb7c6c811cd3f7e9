//! A squad as the host of a console and a population manager.

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::{Census, Console, Host, Reply, Team};

use super::Squad;
use crate::client::connection::ServerConnection;
use crate::operator::{OperatedHost, OperatorCommand, OperatorState};

/// No server has more slots than this.
const MAX_BOTS: usize = 64;

impl<C: ServerConnection> Squad<C> {
    pub fn obey(&mut self, command: OperatorCommand, now: Duration) {
        ServerHost { squad: self, now }.obey(command);
    }

    pub(super) fn run_console(&mut self, now: Duration) {
        ServerHost { squad: self, now }.run_due_commands();
    }

    pub(super) fn keep_population(&mut self, now: Duration) {
        let time = self.operator.clock_seconds;
        ServerHost { squad: self, now }.keep_population(time);
    }
}

/// A server as the console sees it, at one moment.
struct ServerHost<'a, C: ServerConnection> {
    squad: &'a mut Squad<C>,
    now: Duration,
}

impl<C: ServerConnection> OperatedHost for ServerHost<'_, C> {
    fn operator(&mut self) -> &mut OperatorState {
        &mut self.squad.operator
    }
}

impl<C: ServerConnection> Host for ServerHost<'_, C> {
    type Bots = Bots;

    fn console_and_bots(&mut self) -> (&mut Console, Option<&mut Bots>) {
        (
            &mut self.squad.operator.console,
            self.squad.map_state.brains_mut(),
        )
    }

    fn bot_names(&self) -> Vec<String> {
        self.squad.bots.iter().map(|bot| bot.name.clone()).collect()
    }

    fn count_players(&self, census: &mut Census) {
        census.clone_from(&self.squad.census);
    }

    fn add_bot(&mut self) {
        if self.squad.bots.len() < MAX_BOTS && !self.squad.expected.holds_a_place() {
            self.squad.add_bot(None, self.now);
        }
    }

    fn remove_bot(&mut self, index: usize) {
        self.squad.remove_bot(index, self.now);
    }

    fn move_bot(&mut self, index: usize, team: Team) {
        self.squad.move_bot(index, team, self.now);
    }

    fn handle_reply(&mut self, reply: Reply) {
        let squad = &mut *self.squad;
        match reply {
            Reply::NewLineup => squad.apply_lineup(),
            Reply::Status => {
                let status = squad.status_text(self.now);
                squad.operator.show(Reply::Text(status));
            }
            Reply::Quit => squad.quit(Ok(()), self.now),
            other => squad.operator.show(other),
        }
    }
}
