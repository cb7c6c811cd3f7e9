//! Asks a QuakeWorld server for a team until the bot has it.

use fragmind::native::{Mode, Team};

use super::session::Session;
use crate::client::bot_controller::BotController;
use crate::client::flood_limit::COMMAND_INTERVAL_SECONDS;

const REQUEST_INTERVAL_SECONDS: f64 = 2.0;
/// A bot that has made more requests than this in vain stays on the team that it has.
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
        let Some(team) = wanted.filter(|&team| state.team != Some(team)) else {
            state.failed_team_requests = 0;
            return wanted;
        };
        if time < self.next_request_time {
            return wanted;
        }

        let request = format!("setinfo team \"{}\"", session.roster.team_names.name(team));
        let was_sent = controller.flood_limiter.try_send(session, request, time);
        if !was_sent {
            return wanted;
        }
        self.next_request_time = time + REQUEST_INTERVAL_SECONDS;
        state.failed_team_requests += 1;
        if state.failed_team_requests > MAX_FAILED_REQUESTS {
            state.team.or(wanted)
        } else {
            wanted
        }
    }
}
