//! Makes a bot ready when the people are, and has it vote for what most of them have voted for.

use fragmind_world::PlayerId;
use strum::VariantArray;

use super::MatchStatus;
use super::lobby::Ballot;
use super::vote_topic::VoteTopic;
use crate::client::bot_controller::ReadyPolicy;
use crate::client::flood_limit::CommandChannel;
use crate::client::voting::is_majority;
use crate::quakeworld::map_loading::is_safe_file_name;
use crate::quakeworld::session::Session;

/// KTX locks out a client that sends over ten commands in four seconds.
const MIN_COMMAND_INTERVAL_SECONDS: f64 = 0.5;
/// A command that has had no effect is repeated after this time.
const RETRY_SECONDS: f64 = 2.0;
/// The list of players tells of those who were ready before the bot came.
const PLAYER_LIST_INTERVAL_SECONDS: f64 = 5.0;

#[derive(Default)]
pub(crate) struct Voter {
    last_command: String,
    last_command_time: f64,
    next_player_list_time: f64,
}

/// The ballots that one bot goes by.
struct Electorate<'a> {
    people: Vec<&'a Ballot>,
    own: &'a Ballot,
    status: MatchStatus,
    is_locked: bool,
    /// A spectator may stand for election, and that counts as a vote.
    is_candidate_spectating: bool,
    policy: ReadyPolicy,
}

impl Voter {
    pub(in crate::quakeworld) fn update(
        &mut self,
        session: &mut Session,
        slot: PlayerId,
        policy: ReadyPolicy,
        time: f64,
    ) {
        let electorate = Electorate::of(session, slot, policy);
        let seconds_since_command = time - self.last_command_time;
        // A newcomer is turned away unless the countdown stops before their map has loaded.
        let is_urgent = electorate.status == MatchStatus::Countdown;
        let is_too_soon =
            seconds_since_command < MIN_COMMAND_INTERVAL_SECONDS || !session.is_acknowledged();
        if (is_too_soon && !is_urgent) || session.world.is_intermission {
            return;
        }
        let is_waiting_for_people =
            electorate.status == MatchStatus::Standby && !electorate.people.is_empty();
        let command = match electorate.next_command() {
            Some(command)
                if command == self.last_command && seconds_since_command < RETRY_SECONDS =>
            {
                return;
            }
            Some(command) => command,
            None if is_waiting_for_people && time >= self.next_player_list_time => {
                // This is a question, so it does not hold up the next command.
                self.next_player_list_time = time + PLAYER_LIST_INTERVAL_SECONDS;
                session.queue_command("who".to_owned());
                return;
            }
            None => return,
        };
        self.last_command.clone_from(&command);
        self.last_command_time = time;
        session.queue_command(command);
    }
}

impl<'a> Electorate<'a> {
    fn of(session: &'a Session, slot: PlayerId, policy: ReadyPolicy) -> Self {
        let lobby = &session.world.lobby;
        let people = session.roster.people();
        Self {
            people: people.map(|(person, _)| lobby.ballot(person)).collect(),
            own: lobby.ballot(slot),
            status: MatchStatus::of_server(&session.server_info),
            is_locked: lobby.is_locked,
            is_candidate_spectating: session.roster.occupied_slots().any(|(slot, player)| {
                !player.is_playing() && lobby.ballot(slot).topics.contains(&VoteTopic::Election)
            }),
            policy,
        }
    }

    fn next_command(&self) -> Option<String> {
        let command = self.readiness_command().or_else(|| self.topic_command());
        command.map(str::to_owned).or_else(|| self.map_command())
    }

    fn readiness_command(&self) -> Option<&'static str> {
        let is_match_wanted = if self.people.is_empty() {
            self.policy.readies_alone
        } else {
            self.people.iter().all(|person| person.is_ready)
        };
        let is_match_wanted = is_match_wanted && !self.policy.is_anyone_loading;
        let should_be_ready = match self.status {
            MatchStatus::Standby => is_match_wanted && self.policy.can_match_start,
            // Stopping the countdown lets in a person who has only just come.
            MatchStatus::Countdown if self.is_locked => is_match_wanted && self.own.is_ready,
            MatchStatus::Unknown
            | MatchStatus::ForcedStart
            | MatchStatus::Countdown
            | MatchStatus::Running => return None,
        };
        match (should_be_ready, self.own.is_ready) {
            (true, false) => Some("ready"),
            (false, true) => Some("break"),
            (true, true) | (false, false) => None,
        }
    }

    fn topic_command(&self) -> Option<&'static str> {
        VoteTopic::VARIANTS.iter().find_map(|&topic| {
            let procedure = topic.procedure();
            match (self.should_support(topic), self.own.topics.contains(&topic)) {
                (true, false) => Some(procedure.vote_command),
                (false, true) => Some(procedure.withdraw_command),
                (true, true) | (false, false) => None,
            }
        })
    }

    fn should_support(&self, topic: VoteTopic) -> bool {
        if topic == VoteTopic::Break && self.is_match_in_the_way() {
            return true;
        }
        let mut votes = self.count(|person| person.topics.contains(&topic));
        if topic == VoteTopic::Election && self.is_candidate_spectating {
            votes += 1;
        }
        votes >= topic.procedure().min_votes && is_majority(votes, self.people.len())
    }

    /// Returns whether a match that only the bots keep going locks people out.
    fn is_match_in_the_way(&self) -> bool {
        let is_abandoned = self.people.is_empty() && !self.policy.readies_alone;
        let parts_people = self.people.len() <= 1 && self.policy.is_anyone_locked_out;
        self.status == MatchStatus::Running && self.is_locked && (is_abandoned || parts_people)
    }

    fn map_command(&self) -> Option<String> {
        let mut suggested = self.people.iter().filter_map(|person| person.map.as_ref());
        let map = suggested.find(|&map| {
            let votes = self.count(|person| person.map.as_ref() == Some(map));
            is_majority(votes, self.people.len())
        })?;
        let should_vote = self.own.map.as_ref() != Some(map) && is_safe_file_name(map);
        should_vote.then(|| format!("votemap {map}"))
    }

    fn count(&self, agrees: impl Fn(&Ballot) -> bool) -> usize {
        self.people.iter().filter(|person| agrees(person)).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns what the bot in slot 0 does on a server with these people, after these notices.
    fn command_after(status: &str, people: &[&str], notices: &str) -> Option<String> {
        let mut session = Session::new(1);
        session.server_info = format!("\\status\\{status}");
        for (slot, name) in (0..).zip(["[bot]Zinc", "(BOT) Tin"].iter().chain(people)) {
            session.roster.player_mut(slot).set_key("name", name);
        }
        session
            .world
            .lobby
            .read_notice(notices, &session.roster, Some(0));
        let policy = ReadyPolicy {
            can_match_start: true,
            ..ReadyPolicy::default()
        };
        Electorate::of(&session, 0, policy).next_command()
    }

    #[test]
    fn a_bot_is_ready_only_while_all_the_people_are() {
        let ready = "Ann is ready [red]\n[bot]Zinc is ready\nTimer started\n";
        let cases: [(_, &[&str], _, _); 8] = [
            ("Standby", &[], "", None),
            ("Standby", &["Ann"], "(BOT) Tin is ready", None),
            ("Standby", &["Ann"], "Ann is ready", Some("ready")),
            ("Standby", &["Ann", "Ann is"], "Ann is ready", None),
            (
                "Standby",
                &["Ann"],
                "Players list:\n\u{86}  Ann\n\n",
                Some("ready"),
            ),
            ("Countdown", &["Ann", "Bea"], ready, Some("break")),
            ("9 min left", &[], ready, Some("break")),
            ("9 min left", &[], "", None),
        ];
        for (status, people, notices, expected) in cases {
            let command = command_after(status, people, notices);
            assert_eq!(
                command.as_deref(),
                expected,
                "{status} {people:?} {notices}"
            );
        }
    }

    #[test]
    fn a_bot_votes_only_for_what_the_people_would_pass_by_themselves() {
        let cases: [(&[&str], _, _); 12] = [
            (&["Ann"], "Ann suggests map dm4", Some("votemap dm4")),
            (&["Ann"], "Ann suggests map x;kill", None),
            (
                &["Ann", "Bea"],
                "Ann suggests map dm4\n(BOT) Tin agrees on map dm4",
                None,
            ),
            (
                &["Ann", "Bea"],
                "Ann suggests map dm4\nBea would rather play on dm6",
                None,
            ),
            (&["Ann"], "Ann has requested admin rights!", None),
            (
                &["Ann", "Bea"],
                "Ann has requested admin rights!\nBea gives her vote",
                Some("yes"),
            ),
            (&["Ann"], "Ann votes for nospecs on! (3)", None),
            (&["Ann"], "Ann votes for nospecs off! (3)", Some("nospecs")),
            (&["Ann"], "Ann says pickup! (2)", Some("pickup")),
            (
                &["Ann"],
                "Ann says pickup! (2)\nAnn says no pickup (3)",
                None,
            ),
            (
                &["Ann"],
                "Ann votes for next map (2)\nAnn withdraws her vote (3)",
                None,
            ),
            (
                &["Ann"],
                "Ann votes for coop on!\nCoop mode on by majority vote",
                None,
            ),
        ];
        for (people, notices, expected) in cases {
            let command = command_after("Standby", people, notices);
            assert_eq!(command.as_deref(), expected, "{notices}");
        }
    }
}
