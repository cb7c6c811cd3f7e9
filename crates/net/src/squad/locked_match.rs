//! Lets people into a match that the server has locked.
//!
//! KTX turns a newcomer away during the countdown, and in a match that has no free place on their
//! team. It decides that once they have loaded the map, and tells no client of them before. Only the
//! server's status lists them sooner, so that is polled while the lock lasts.

use std::time::Duration;

use fragmind::native::{Other, Team};

use super::Squad;
use crate::client::connection::{ListedPerson, MatchPhase, ServerConnection};

/// This is well under the time that a client takes to load a map.
const NEWCOMER_POLL_INTERVAL: Duration = Duration::from_millis(80);
/// A place is kept this long for a person who has left the match, or is trying to get into it.
const PLACE_HOLD_TIME: Duration = Duration::from_secs(60);
/// No match starts for this long after a person has left or has been seen loading the map.
const START_DELAY: Duration = Duration::from_secs(10);

/// The people whom the bots are waiting for.
#[derive(Default)]
pub(super) struct ExpectedPeople {
    places: Vec<HeldPlace>,
    no_start_before: Duration,
    /// A person has connected, and is not in the game yet.
    pub is_anyone_loading: bool,
    /// No place can be made for one of those.
    pub is_anyone_locked_out: bool,
}

struct HeldPlace {
    team: Option<Team>,
    until: Duration,
}

impl ExpectedPeople {
    pub fn holds_a_place(&self) -> bool {
        !self.places.is_empty()
    }

    pub fn allows_start(&self, now: Duration) -> bool {
        now >= self.no_start_before
    }

    /// Holds a place for each player who has left, and gives one up for each who has entered.
    pub fn note_changes(&mut self, earlier: &[Other], current: &[Other], now: Duration) {
        for player in players_only_in(earlier, current) {
            self.hold_place(player.team, now);
        }
        for player in players_only_in(current, earlier) {
            self.no_start_before = now;
            if let Some(index) = self
                .places
                .iter()
                .position(|place| place.team == player.team)
            {
                self.places.remove(index);
            }
        }
    }

    fn hold_place(&mut self, team: Option<Team>, now: Duration) {
        self.no_start_before = now + START_DELAY;
        self.places.push(HeldPlace {
            team,
            until: now + PLACE_HOLD_TIME,
        });
    }

    fn places_on(&self, team: Team) -> usize {
        self.places
            .iter()
            .filter(|place| place.team == Some(team))
            .count()
    }
}

impl<C: ServerConnection> Squad<C> {
    pub(super) fn watch_locked_match(&mut self, now: Duration) {
        if self.match_phase() == MatchPhase::Locked {
            self.status_query.hurry(NEWCOMER_POLL_INTERVAL, now);
            self.expected.places.retain(|place| now < place.until);
        } else {
            self.expected.places.clear();
            self.expected.is_anyone_loading = false;
            self.expected.is_anyone_locked_out = false;
        }
    }

    /// Makes room for those of the `listed` people who are not in the game yet.
    pub(super) fn expect_newcomers(&mut self, listed: &[ListedPerson], now: Duration) {
        let Some(observer) = self.observer() else {
            return;
        };
        let is_in_game =
            |name: &str| (0..C::SLOT_COUNT).any(|slot| observer.player_name(slot) == name);
        let newcomers: Vec<&ListedPerson> = listed
            .iter()
            .filter(|person| !is_in_game(&person.name))
            .collect();
        let counts_by_team = Team::RED_AND_BLUE.map(|team| {
            let is_on_team = |person: &&&ListedPerson| person.team_name == observer.team_name(team);
            (team, newcomers.iter().filter(is_on_team).count())
        });

        let newcomer_count = newcomers.len();
        self.expected.is_anyone_loading = newcomer_count > 0;
        if self.expected.is_anyone_loading {
            self.expected.no_start_before = now + START_DELAY;
        }
        let can_vacate = self.has_teams() && !self.has_fixed_count();
        let mut admitted_count = 0;
        for (team, count) in counts_by_team {
            if can_vacate && count > self.expected.places_on(team) {
                self.vacate_place(team, now);
            }
            admitted_count += if can_vacate {
                count
            } else {
                self.expected.places_on(team)
            };
        }
        self.expected.is_anyone_locked_out = admitted_count < newcomer_count;
    }

    /// Removes a bot so that a person can join `team`. KTX admits them only if that team is smaller
    /// than the other, and if fewer are playing than started the match.
    fn vacate_place(&mut self, team: Team, now: Duration) {
        let size = |team| self.census.team_size(team) + self.expected.places_on(team);
        let is_smaller = size(team) < size(team.opponent());
        let team_to_leave = if is_smaller { team.opponent() } else { team };
        if let Some(index) = self
            .bots
            .iter()
            .rposition(|bot| bot.team == Some(team_to_leave))
        {
            self.remove_bot(index, now);
            self.expected.hold_place(Some(team), now);
        }
    }
}

/// Lists those who play in `these` and do not play in `those`. A spectator does not play.
fn players_only_in<'a>(these: &'a [Other], those: &'a [Other]) -> impl Iterator<Item = &'a Other> {
    let plays_in_those = |id| {
        those
            .iter()
            .any(|other| other.id == id && !other.is_spectating)
    };
    these
        .iter()
        .filter(move |player| !player.is_spectating && !plays_in_those(player.id))
}
