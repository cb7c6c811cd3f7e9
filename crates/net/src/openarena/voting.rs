//! Casts a bot's vote once the people have decided, so that the result is theirs.

use fragmind::native::Team;

use super::roster;
use super::session::Session;
use crate::client::bot_controller::BotController;
use crate::client::voting::is_majority;

/// Where the config strings tell of a vote, and how it is answered.
struct Poll {
    command: &'static str,
    /// Only this team votes, if it is not everyone.
    team: Option<Team>,
    start_time_index: usize,
    yes_count_index: usize,
    no_count_index: usize,
}

const POLLS: [Poll; 3] = [
    Poll {
        command: "vote",
        team: None,
        start_time_index: 8,
        yes_count_index: 10,
        no_count_index: 11,
    },
    Poll {
        command: "teamvote",
        team: Some(Team::Red),
        start_time_index: 12,
        yes_count_index: 16,
        no_count_index: 18,
    },
    Poll {
        command: "teamvote",
        team: Some(Team::Blue),
        start_time_index: 13,
        yes_count_index: 17,
        no_count_index: 19,
    },
];

#[derive(Default)]
pub(super) struct Voter {
    /// For each poll, this has the start time of the last vote that the bot has answered.
    answered: [String; POLLS.len()],
}

impl Voter {
    pub fn update(&mut self, controller: &mut BotController, session: &mut Session, time: f64) {
        let state = controller.state;
        for (poll, answered) in POLLS.iter().zip(&mut self.answered) {
            let start_time = session.config_string(poll.start_time_index);
            let is_open = !start_time.is_empty() && start_time != answered;
            let may_vote = !state.is_spectating && (poll.team.is_none() || poll.team == state.team);
            if !is_open || !may_vote {
                continue;
            }
            let Some(answer) = poll.peoples_answer(session) else {
                continue;
            };
            let start_time = start_time.to_owned();
            let command = format!("{} {answer}", poll.command);
            let was_sent = controller.flood_limiter.try_send(session, command, time);
            if was_sent {
                *answered = start_time;
            }
        }
    }
}

impl Poll {
    /// No bot votes before the people have decided, so until then the counts are theirs alone.
    fn peoples_answer(&self, session: &Session) -> Option<&'static str> {
        let count_at = |index| session.config_string(index).parse().unwrap_or(0);
        let people = roster::people(session)
            .filter(|&slot| self.team.is_none() || roster::team_of(session, slot) == self.team)
            .count();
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
