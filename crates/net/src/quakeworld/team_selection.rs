//! Asks a QuakeWorld server for a team until the bot has it, and then for the match to start.

use fragmind::native::{Mode, Team};

use super::session::Session;
use crate::client::bot_controller::BotController;
use crate::client::flood_limit::COMMAND_INTERVAL_SECONDS;
use crate::info_string;

const REQUEST_INTERVAL_SECONDS: f64 = 4.0;
/// A team cannot be changed once a match is on, so after this many requests in vain the bot stays.
const MAX_FAILED_REQUESTS: u32 = 3;

pub(super) struct TeamSelection {
    next_request_time: f64,
}

impl TeamSelection {
    pub fn new(time: f64) -> Self {
        Self {
            next_request_time: time + COMMAND_INTERVAL_SECONDS,
        }
    }

    /// Sends a request if one is needed and due. Returns the team that the bot should go on
    /// wanting.
    pub fn update(
        &mut self,
        wanted: Option<Team>,
        controller: &mut BotController,
        session: &mut Session,
        mode: Mode,
        time: f64,
    ) -> Option<Team> {
        let state = &mut controller.state;
        let wanted = if mode.has_teams() { wanted } else { None };
        let is_undecided = mode.has_teams() && wanted.is_none();
        let is_on_wanted_team = wanted == state.team && !is_undecided;
        if is_on_wanted_team {
            state.failed_team_requests = 0;
        }
        if time < self.next_request_time {
            return wanted;
        }

        let request = match wanted {
            Some(team) if !is_on_wanted_team => format!("setinfo team {}", team.name()),
            _ if is_on_wanted_team && is_waiting_for_players(session) => "ready".to_owned(),
            _ => return wanted,
        };
        let was_sent = controller.flood_limiter.try_send(session, request, time);
        if !was_sent {
            return wanted;
        }
        self.next_request_time = time + REQUEST_INTERVAL_SECONDS;
        if !is_on_wanted_team {
            state.failed_team_requests += 1;
        }
        if state.failed_team_requests > MAX_FAILED_REQUESTS {
            state.team.or(wanted)
        } else {
            wanted
        }
    }
}

/// Returns whether the match will start once every player has said `ready`.
fn is_waiting_for_players(session: &Session) -> bool {
    info_string::value(&session.server_info, "status") == "Standby"
}
