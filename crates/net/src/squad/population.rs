//! Counts who is on the server, and shares the bots out over the teams.

use std::time::Duration;

use fragmind::native::{Other, Team};
use fragmind_control::BotTag;

use super::Squad;
use super::map_loading::MapState;
use super::squad_bot::SquadBot;
use crate::client::connection::{MatchPhase, ServerConnection};

impl<C: ServerConnection> Squad<C> {
    /// Returns the connection through which the squad sees the server.
    pub(super) fn observer(&self) -> Option<&C> {
        let bot = self.bots.iter().find(|bot| bot.is_in_world())?;
        Some(&bot.connection)
    }

    pub(super) fn match_phase(&self) -> MatchPhase {
        self.observer().map_or(MatchPhase::Open, C::match_phase)
    }

    pub(super) fn has_teams(&self) -> bool {
        matches!(&self.map_state, MapState::Ready { map, .. } if map.playfield.mode.has_teams())
    }

    pub(super) fn manage_population(&mut self, now: Duration) {
        self.check_for_silence(now);
        let lacks_census = !self.has_fixed_count() && self.census.room.is_none();
        self.take_census(now);
        self.watch_locked_match(now);
        let is_map_unplayable = matches!(self.map_state, MapState::Unplayable { .. });
        if lacks_census || is_map_unplayable || self.outcome.is_some() {
            return;
        }
        self.keep_population(now);
        self.can_match_start = self.are_players_settled(now);
        if self.has_no_connections() && !self.has_fixed_count() && !self.is_established {
            self.is_established = true;
            self.operator
                .inform("no bot is needed yet; watching the server");
        }
    }

    fn take_census(&mut self, now: Duration) {
        self.count_own_bots();
        if now < self.roster_settles_at {
            return;
        }
        let Some(observer) = self.bots.iter().find(|bot| bot.is_in_world()) else {
            return;
        };
        let earlier_others = self.census.others.clone();
        // A bot that has timed out is still listed by a server that has gone silent, so its name counts too.
        let tag = self.operator.console.tag().to_string();
        let is_squad_bot = |slot| {
            let name = observer.connection.player_name(slot).strip_prefix(&tag);
            let is_in_slot = |bot: &SquadBot<C>| match bot.connection.slot() {
                Some(own_slot) => own_slot == slot,
                None => bot.last_disconnect.is_some() && name == Some(&bot.name),
            };
            self.bots.iter().any(is_in_slot)
        };
        observer
            .connection
            .fill_census(is_squad_bot, &mut self.census);
        self.connected_census_at = Some(now);

        let is_person = |other: &&Other| !BotTag::marks(observer.connection.player_name(other.id));
        self.people = self.census.others.iter().filter(is_person).count();
        if self.census.others != earlier_others {
            self.operator.console.hurry();
            self.expected
                .note_changes(&earlier_others, &self.census.others, now);
        }
        self.assign_teams();
    }

    pub(super) fn count_own_bots(&mut self) {
        self.census.bots.clear();
        self.census
            .bots
            .extend(self.bots.iter().map(SquadBot::census_entry));
    }

    /// Gives a team to each bot that has joined a team game without one.
    fn assign_teams(&mut self) {
        if !self.has_teams() {
            return;
        }
        let can_change_teams = self.match_phase() == MatchPhase::Open;
        for (index, bot) in self.bots.iter_mut().enumerate() {
            let Some(state) = bot.slot_state else {
                continue;
            };
            if !can_change_teams && state.team.is_some() {
                bot.team = state.team;
            }
            bot.team.get_or_insert_with(|| self.census.weaker_team());
            self.census.bots[index].team = bot.team;
        }
    }

    /// Returns the team that needs a bot most, once the squad has seen the teams.
    pub(super) fn team_for_new_bot(&self) -> Option<Team> {
        let knows_teams = self.has_teams() && self.connected_census_at.is_some();
        knows_teams.then(|| self.census.weaker_team())
    }

    /// Moves a bot, or has another take its place where the server allows no change of teams.
    pub(super) fn move_bot(&mut self, index: usize, team: Team, now: Duration) {
        if self.match_phase() == MatchPhase::Open {
            self.bots[index].team = Some(team);
            return;
        }
        // A team that is short of a person who is expected is left so.
        if !self.expected.holds_a_place() {
            self.remove_bot(index, now);
            self.add_bot(Some(team), now);
        }
    }

    /// Returns whether no player is still to come, to go or to change sides.
    fn are_players_settled(&self, now: Duration) -> bool {
        let keeps_teams_even = self.operator.console.team().is_none();
        let must_even_teams = keeps_teams_even && self.census.bot_to_even_teams().is_some();
        let mut bots_in_world = self.bots.iter().filter(|bot| bot.is_in_world());
        now >= self.roster_settles_at
            && self.expected.allows_start(now)
            && !must_even_teams
            && bots_in_world.all(SquadBot::is_on_wanted_team)
    }
}
