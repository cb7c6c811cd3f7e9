//! Asks an OpenArena server for a team, or for a place in the game, until the bot has it.

use fragmind::native::Team;

use super::config::OpenArenaConfig;
use super::session::Session;
use crate::client::bot_controller::BotController;
use crate::client::server_config::LoadedMap;
use crate::client::units::time_from_ms;

/// A server allows one change of team in five seconds.
const REQUEST_INTERVAL_MS: i32 = 6000;
/// After this many requests in vain, the squad chooses again. The other team may have room.
const REQUESTS_PER_TEAM: u32 = 3;

pub(super) struct TeamSelection {
    next_request_ms: i32,
    /// The team that the bot last asked for and got.
    granted_team: Option<Team>,
}

impl TeamSelection {
    pub fn new(time_ms: i32) -> Self {
        Self {
            next_request_ms: time_ms,
            granted_team: None,
        }
    }

    /// Sends a request if one is needed and due. Returns the team that the bot should go on
    /// wanting.
    pub fn update(
        &mut self,
        wanted: Option<Team>,
        controller: &mut BotController,
        session: &mut Session,
        map: &LoadedMap<OpenArenaConfig>,
        time_ms: i32,
    ) -> Option<Team> {
        let state = &mut controller.state;
        let has_teams = map.playfield.mode.has_teams();
        let wanted = if has_teams {
            self.respect_forced_move(wanted, state.team)
        } else {
            None
        };
        if wanted == state.team && !state.is_spectating {
            self.granted_team = wanted;
            state.failed_team_requests = 0;
        }

        // In a duel the server calls the spectators up in turn.
        let should_join_game = state.is_spectating && !has_teams && !map.config.game_type.is_duel();
        let team_name = match wanted {
            Some(team) if state.team != wanted => team.name(),
            None if should_join_game => "free",
            Some(_) | None => return wanted,
        };
        if time_ms < self.next_request_ms {
            return wanted;
        }
        let was_sent = controller.flood_limiter.try_send(
            session,
            format!("team {team_name}"),
            time_from_ms(time_ms),
        );
        if !was_sent {
            return wanted;
        }
        self.next_request_ms = time_ms.saturating_add(REQUEST_INTERVAL_MS);
        state.failed_team_requests += 1;
        if state.failed_team_requests.is_multiple_of(REQUESTS_PER_TEAM) {
            None
        } else {
            wanted
        }
    }

    /// Returns the team to want. A bot that an administrator has moved stays where it was put.
    fn respect_forced_move(&self, wanted: Option<Team>, current: Option<Team>) -> Option<Team> {
        let was_granted = wanted.is_some() && wanted == self.granted_team;
        if was_granted {
            current.or(wanted)
        } else {
            wanted
        }
    }
}
