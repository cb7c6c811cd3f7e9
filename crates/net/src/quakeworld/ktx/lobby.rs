//! Who is ready and who has voted for what, as KTX's notices tell.

use fragmind_world::PlayerId;
use strum::VariantArray;

use super::MatchStatus;
use super::vote_topic::VoteTopic;
use crate::quakeworld::roster::Roster;
use crate::quakeworld::wire::{MAX_CLIENTS, charset};

/// The answer to `who` has this line, then a line for each player, and then an empty one.
const PLAYER_LIST_HEADER: &str = "Players list:";
/// A player's line in that list starts with a green or a red light.
const READY_LIGHT: char = '\u{86}';
const NOT_READY_LIGHT: char = '\u{87}';
/// The list has this after the name of the player who has asked for it.
const OWN_LINE_END: &str = " you";

const MAP_VOTE_PHRASES: [&str; 4] = [
    "suggests map ",
    "agrees to map ",
    "agrees on map ",
    "would rather play on ",
];
const NOT_READY_PHRASES: [&str; 3] = ["is not ready", "stops the countdown", "entered the game"];
/// A notice with one of these tells that a vote has passed.
const RESULT_PHRASES: [&str; 3] = ["majority vote", "admin veto", "game it is then"];
const ELECTION_END_PHRASES: [&str; 5] = [
    "election aborted",
    "aborts election",
    "gains admins status",
    "becomes a captain",
    "becomes a coach",
];
/// Only a server that has matches, and so locks newcomers out, says one of these.
const LOCKED_MATCH_PHRASES: [&str; 4] = [
    "timer started",
    "arrives late",
    "rejoins the game",
    "reenters the game",
];

#[derive(Debug, Default)]
pub(crate) struct Lobby {
    /// Whether a match that players have had to be ready for is starting or under way.
    pub is_locked: bool,
    ballots: [Ballot; MAX_CLIENTS as usize],
    is_reading_player_list: bool,
}

/// All that one player has declared for.
#[derive(Debug, Default)]
pub(super) struct Ballot {
    pub is_ready: bool,
    pub map: Option<String>,
    pub topics: Vec<VoteTopic>,
}

impl Lobby {
    pub(super) fn ballot(&self, slot: PlayerId) -> &Ballot {
        &self.ballots[usize::from(slot % MAX_CLIENTS)]
    }

    fn ballot_mut(&mut self, slot: PlayerId) -> &mut Ballot {
        &mut self.ballots[usize::from(slot % MAX_CLIENTS)]
    }

    /// Forgets a player who has left the game.
    pub(in crate::quakeworld) fn forget(&mut self, slot: PlayerId) {
        *self.ballot_mut(slot) = Ballot::default();
    }

    pub(in crate::quakeworld) fn note_status(&mut self, status: MatchStatus) {
        match status {
            MatchStatus::Unknown | MatchStatus::Standby => self.is_locked = false,
            MatchStatus::ForcedStart => self.is_locked = true,
            MatchStatus::Countdown | MatchStatus::Running => {}
        }
    }

    pub(in crate::quakeworld) fn read_notice(
        &mut self,
        raw_text: &str,
        roster: &Roster,
        own_slot: Option<PlayerId>,
    ) {
        for raw_line in raw_text.lines() {
            let line = charset::to_ascii(raw_line);
            if line == PLAYER_LIST_HEADER {
                self.is_reading_player_list = true;
            } else if line.is_empty() {
                self.is_reading_player_list = false;
            } else if self.is_reading_player_list {
                self.read_listed_player(raw_line, roster, own_slot);
            } else if let Some((slot, words)) = split_name(raw_line, roster) {
                self.read_declaration(slot, &words);
                self.read_event(&words.to_ascii_lowercase());
            } else {
                self.read_event(&line.to_ascii_lowercase());
            }
        }
    }

    fn read_listed_player(&mut self, raw_line: &str, roster: &Roster, own_slot: Option<PlayerId>) {
        if !raw_line.starts_with([READY_LIGHT, NOT_READY_LIGHT]) {
            return;
        }
        let named = roster
            .occupied_slots()
            .filter(|(_, player)| raw_line.ends_with(&format!(" {}", player.raw_name)))
            .max_by_key(|(_, player)| player.raw_name.len())
            .map(|(slot, _)| slot);
        let is_own_line = charset::to_ascii(raw_line).ends_with(OWN_LINE_END);
        let fallback = if is_own_line { own_slot } else { None };
        if let Some(slot) = named.or(fallback) {
            self.ballot_mut(slot).is_ready = raw_line.starts_with(READY_LIGHT);
        }
    }

    /// `words` are what follows the player's name.
    fn read_declaration(&mut self, slot: PlayerId, words: &str) {
        let starts_with_any =
            |phrases: &[&str]| phrases.iter().any(|phrase| words.starts_with(phrase));
        let ballot = self.ballot_mut(slot);
        if words.starts_with("is ready") {
            ballot.is_ready = true;
        } else if starts_with_any(&NOT_READY_PHRASES) {
            ballot.is_ready = false;
        } else if let Some(map) = MAP_VOTE_PHRASES
            .iter()
            .find_map(|phrase| words.strip_prefix(phrase))
        {
            ballot.map = Some(map.to_owned());
        } else if starts_with_any(&["withdraws ", "says no "]) {
            ballot.withdraw(words);
        } else if let Some(topic) = VoteTopic::VARIANTS
            .iter()
            .find(|topic| starts_with_any(topic.procedure().vote_phrases))
            && !ballot.topics.contains(topic)
        {
            ballot.topics.push(*topic);
        }
    }

    /// `words` are in lower case.
    fn read_event(&mut self, words: &str) {
        let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
        if has_any(&LOCKED_MATCH_PHRASES) {
            self.is_locked = true;
        } else if has_any(&ELECTION_END_PHRASES) {
            self.close(VoteTopic::Election);
        } else if has_any(&RESULT_PHRASES) {
            let words = words
                .replace("random pickup", "rpickup")
                .replace("no spectators", "nospecs");
            if let Some(topic) = topic_named_in(&words) {
                self.close(topic);
            }
        }
    }

    fn close(&mut self, topic: VoteTopic) {
        for ballot in &mut self.ballots {
            ballot.remove(topic);
        }
    }
}

impl Ballot {
    /// The notices of a break and of an election name no subject, and differ by a count in brackets.
    fn withdraw(&mut self, words: &str) {
        let is_election = self.topics.contains(&VoteTopic::Election) && !words.contains('(');
        let unnamed = if is_election {
            VoteTopic::Election
        } else {
            VoteTopic::Break
        };
        let topic = topic_named_in(words).unwrap_or(unnamed);
        self.remove(topic);
    }

    /// The server does not tell apart the topics that have one command.
    fn remove(&mut self, topic: VoteTopic) {
        let command = topic.procedure().vote_command;
        self.topics
            .retain(|other| other.procedure().vote_command != command);
    }
}

fn topic_named_in(words: &str) -> Option<VoteTopic> {
    let mut topics = VoteTopic::VARIANTS.iter().copied();
    topics.find(|topic| words.contains(topic.procedure().subject))
}

/// Returns the player whose name starts a line, and the rest as ASCII. The longest name wins, since
/// one may be the start of another.
fn split_name(raw_line: &str, roster: &Roster) -> Option<(PlayerId, String)> {
    let (slot, rest) = roster
        .occupied_slots()
        .filter_map(|(slot, player)| {
            let rest = raw_line.strip_prefix(&player.raw_name)?.strip_prefix(' ')?;
            Some((slot, rest))
        })
        .min_by_key(|(_, rest)| rest.len())?;
    Some((slot, charset::to_ascii(rest)))
}
