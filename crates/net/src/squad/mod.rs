//! All the bots on one server. A squad has no socket and no clock: datagrams and the time go in,
//! and datagrams come out.

mod console;
mod locked_match;
mod map_loading;
mod membership;
mod population;
mod server_monitor;
mod squad_bot;
mod status;

use std::time::Duration;

use fragmind::Bots;
use fragmind::native::Census;
use fragmind_support::Random;

use self::locked_match::ExpectedPeople;
use self::map_loading::MapState;
pub(crate) use self::map_loading::{LoadOutcome, LoadRequest};
use self::squad_bot::SquadBot;
use crate::client::bot_controller::ReadyPolicy;
use crate::client::connection::{ConnectionEvent, ServerConnection};
use crate::error::SquadError;
use crate::operator::{Notice, OperatorState};
use crate::status_query::StatusQuery;

/// Names one of the event loop's sockets.
pub(crate) type SocketId = usize;

const STATUS_SOCKET: SocketId = 0;
/// It takes this long for the other bots to hear that one has joined or left.
const ROSTER_SETTLE_TIME: Duration = Duration::from_secs(1);
/// The operator is warned when a bot has asked for its team this often in vain.
const TEAM_REQUESTS_BEFORE_WARNING: u32 = 3;

pub(crate) struct SquadOptions {
    pub operator: OperatorState,
    pub seed: u64,
    pub streams_debug: bool,
    pub keeps_trying: bool,
}

pub(crate) struct Squad<C: ServerConnection> {
    operator: OperatorState,
    streams_debug: bool,
    /// Whether the squad stays whatever goes wrong, as a service does.
    keeps_trying: bool,
    random: Random,
    /// The bots that are on the server or trying to get on, oldest first.
    bots: Vec<SquadBot<C>>,
    /// The bots that have been removed and are still disconnecting.
    leaving_bots: Vec<SquadBot<C>>,
    last_socket_id: SocketId,
    status_query: StatusQuery,
    census: Census,
    /// The server's list of players is not relied on before this time.
    roster_settles_at: Duration,
    /// When the census was last taken by a connected bot, as opposed to a status query.
    connected_census_at: Option<Duration>,
    /// Other bots had these names when one of the squad's found its own taken. They serve until a bot is in the world.
    names_in_use: Vec<String>,
    /// This many people are on the server, spectators included.
    people: usize,
    expected: ExpectedPeople,
    can_match_start: bool,
    /// The server has named this map last.
    map_name: String,
    last_status_at: Option<Duration>,
    has_warned_of_silence: bool,
    disconnect_count: u64,
    last_update: Duration,
    map_state: MapState<C::Config>,
    /// The map that the event loop has yet to start loading.
    load_request: Option<LoadRequest<C::Config>>,
    /// Whether the server has proved usable.
    is_established: bool,
    /// This is set once the squad has decided to quit.
    outcome: Option<Result<(), SquadError>>,
}

impl<C: ServerConnection> Squad<C> {
    pub fn new(options: SquadOptions) -> Self {
        let mut random = Random::new(options.seed, 0);
        let status_query = StatusQuery::new(&mut random);
        Self {
            operator: options.operator,
            streams_debug: options.streams_debug,
            keeps_trying: options.keeps_trying,
            random,
            bots: Vec::new(),
            leaving_bots: Vec::new(),
            last_socket_id: STATUS_SOCKET,
            status_query,
            census: Census::default(),
            roster_settles_at: Duration::ZERO,
            connected_census_at: None,
            names_in_use: Vec::new(),
            people: 0,
            expected: ExpectedPeople::default(),
            can_match_start: false,
            map_name: String::new(),
            last_status_at: None,
            has_warned_of_silence: false,
            disconnect_count: 0,
            last_update: Duration::ZERO,
            map_state: MapState::None,
            load_request: None,
            is_established: false,
            outcome: None,
        }
    }

    /// Returns whether a failure ends the run. Once the bots have got in, each is retried.
    fn gives_up_on_failure(&self) -> bool {
        !self.is_established && !self.keeps_trying
    }

    pub fn uses_socket(&self, socket: SocketId) -> bool {
        socket == STATUS_SOCKET
            || self
                .bots
                .iter()
                .chain(&self.leaving_bots)
                .any(|bot| bot.socket == socket)
    }

    pub fn drain_notices(&mut self) -> impl Iterator<Item = Notice> {
        let stream_lines = self
            .map_state
            .brains_mut()
            .into_iter()
            .flat_map(Bots::stream);
        self.operator
            .notices
            .drain(..)
            .chain(stream_lines.map(Notice::StreamLine))
    }

    /// Returns the squad's result, once it has quit and every bot has disconnected.
    pub fn take_outcome(&mut self) -> Option<Result<(), SquadError>> {
        if self.leaving_bots.is_empty() {
            self.outcome.take()
        } else {
            None
        }
    }

    /// Disconnects every bot. If this is called twice, the first outcome stands.
    pub fn quit(&mut self, outcome: Result<(), SquadError>, now: Duration) {
        self.outcome.get_or_insert(outcome);
        self.remove_all_bots(now);
    }

    pub fn receive(&mut self, socket: SocketId, datagram: &[u8], now: Duration) {
        if socket == STATUS_SOCKET {
            self.receive_status(datagram, now);
        } else if let Some(bot) = self
            .leaving_bots
            .iter_mut()
            .find(|bot| bot.socket == socket)
        {
            bot.connection.receive(datagram, now);
        } else if let Some(index) = self.bots.iter().position(|bot| bot.socket == socket) {
            match self.bots[index].connection.receive(datagram, now) {
                Some(ConnectionEvent::NewMap) => self.on_new_map(index, now),
                Some(ConnectionEvent::Snapshot) => self.play(index, now),
                Some(ConnectionEvent::DownloadEnded(result)) => {
                    self.on_download_ended(index, result, now)
                }
                None => {}
            }
        }
    }

    /// Runs the timers, the console and the population manager.
    pub fn update(&mut self, now: Duration) {
        let elapsed = now - self.last_update;
        self.last_update = now;
        if !self.bots.iter().any(SquadBot::is_in_world) {
            self.operator.clock_seconds += elapsed.as_secs_f64();
        }
        for index in 0..self.bots.len() {
            if self.bots[index].connection.is_command_due(now) {
                self.play(index, now);
            }
        }
        self.handle_disconnects(now);
        self.restart_abandoned_download();

        let is_roster_changing = !self.leaving_bots.is_empty()
            || self
                .bots
                .iter()
                .any(|bot| bot.connection.is_awaiting_slot());
        if is_roster_changing {
            self.roster_settles_at = now + ROSTER_SETTLE_TIME;
        }
        self.leaving_bots
            .retain(|bot| bot.connection.disconnect_reason(now).is_none());

        if self.outcome.is_none() {
            self.run_console(now);
        }
        // A console command may just have quit.
        if self.outcome.is_none() {
            self.manage_population(now);
        }
    }

    /// Writes the next datagram that is due into `datagram`, and returns the socket to send it on.
    pub fn transmit(&mut self, now: Duration, datagram: &mut Vec<u8>) -> Option<SocketId> {
        if self.needs_status_queries() {
            let has_written = self.status_query.transmit::<C>(now, datagram);
            if has_written {
                return Some(STATUS_SOCKET);
            }
        }
        for bot in self.bots.iter_mut().chain(&mut self.leaving_bots) {
            let has_written = bot.connection.transmit(now, datagram);
            if has_written {
                return Some(bot.socket);
            }
        }
        None
    }

    /// Lets one bot think, if the map that it is on has been loaded.
    fn play(&mut self, index: usize, now: Duration) {
        self.follow_config_change(index);
        let drives_clock = self.bots.iter().position(SquadBot::is_in_world) == Some(index);
        let MapState::Ready { map, brains } = &mut self.map_state else {
            return;
        };
        let bot = &mut self.bots[index];
        if !bot.can_play_on(&map.config) {
            return;
        }

        let earlier_failed_requests = bot.slot_state.map_or(0, |state| state.failed_team_requests);
        let console = &self.operator.console;
        let ready_policy = ReadyPolicy {
            readies_alone: console.readies_alone(),
            can_match_start: self.can_match_start,
            is_anyone_loading: self.expected.is_anyone_loading,
            is_anyone_locked_out: self.expected.is_anyone_locked_out,
        };
        let corrected_config = bot.play(map, brains, console, ready_policy, now);
        let Some(state) = bot.slot_state else { return };
        if state.failed_team_requests == TEAM_REQUESTS_BEFORE_WARNING
            && earlier_failed_requests == TEAM_REQUESTS_BEFORE_WARNING - 1
        {
            let hint = "the team may be full, or the match under way";
            let warning = format!(
                "{} is not let onto its team, and keeps asking; {hint}",
                bot.name
            );
            self.operator.warn(warning);
        }
        if drives_clock {
            self.operator.clock_seconds += f64::from(state.seconds_since_last_update);
        }
        if bot.joined_at.is_none() {
            bot.joined_at = Some(now);
            bot.last_disconnect = None;
            self.is_established = true;
            self.names_in_use.clear();
            let message = format!(
                "{} joined ({}, {})",
                bot.name,
                bot.spec.brain_name(),
                bot.spec.skill_name()
            );
            self.operator.inform(message);
        }
        if let Some(config) = corrected_config {
            tracing::info!("the server plays otherwise than the map says, so it is loaded again");
            self.start_loading(config, None);
        }
    }
}
