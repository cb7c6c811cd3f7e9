//! Casts a bot's vote once the people have decided, so that the result is theirs.

use fragmind::native::Team;

use super::roster;
use super::session::Session;
use crate::client::bot_controller::BotController;
use crate::client::voting::is_majority;

/// Where the config strings tell of a vote, and how it is answered.
struct VoteKind {
    command: &'static str,
    /// Only this team votes, if it is not everyone.
    team: Option<Team>,
    start_time_index: usize,
    yes_count_index: usize,
    no_count_index: usize,
}

const VOTE_KINDS: [VoteKind; 3] = [
    VoteKind {
        command: "vote",
        team: None,
        start_time_index: 8,
        yes_count_index: 10,
        no_count_index: 11,
    },
    VoteKind {
        command: "teamvote",
        team: Some(Team::Red),
        start_time_index: 12,
        yes_count_index: 16,
        no_count_index: 18,
    },
    VoteKind {
        command: "teamvote",
        team: Some(Team::Blue),
        start_time_index: 13,
        yes_count_index: 17,
        no_count_index: 19,
    },
];

#[derive(Default)]
pub(super) struct Voter {
    /// This has the latest vote of each kind.
    votes: [Vote; VOTE_KINDS.len()],
}

#[derive(Default)]
struct Vote {
    start_time: String,
    /// This is the most people that have played during the vote. The server goes on counting the vote
    /// of one who starts to spectate.
    people: usize,
    is_answered: bool,
}

impl Voter {
    pub fn update(&mut self, controller: &mut BotController, session: &mut Session, time: f64) {
        let state = controller.state;
        for (kind, vote) in VOTE_KINDS.iter().zip(&mut self.votes) {
            let start_time = session.config_string(kind.start_time_index);
            if start_time != vote.start_time {
                *vote = Vote {
                    start_time: start_time.to_owned(),
                    ..Vote::default()
                };
            }
            if start_time.is_empty() || vote.is_answered {
                continue;
            }
            vote.people = vote.people.max(kind.count_people(session));
            let may_vote = !state.is_spectating && (kind.team.is_none() || kind.team == state.team);
            if may_vote && let Some(answer) = kind.peoples_answer(session, vote.people) {
                let command = format!("{} {answer}", kind.command);
                vote.is_answered = controller.flood_limiter.try_send(session, command, time);
            }
        }
    }
}

impl VoteKind {
    fn count_people(&self, session: &Session) -> usize {
        roster::people(session)
            .filter(|&slot| self.team.is_none() || roster::team_of(session, slot) == self.team)
            .count()
    }

    /// No bot votes before the people have decided, so until then the counts are theirs alone.
    fn peoples_answer(&self, session: &Session, people: usize) -> Option<&'static str> {
        let count_at = |index| session.config_string(index).parse().unwrap_or(0);
        let possible_yes_count = people.saturating_sub(count_at(self.no_count_index));
        if is_majority(count_at(self.yes_count_index), people) {
            Some("yes")
        } else if is_majority(possible_yes_count, people) {
            None
        } else {
            Some("no")
        }
    }
}
