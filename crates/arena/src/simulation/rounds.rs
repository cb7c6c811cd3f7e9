//! Rounds, in the modes that have them. Any other mode is one round that runs from the start.

use fragmind::native::Team;
use strum::IntoStaticStr;

use super::{CLOCK_TOLERANCE_SECONDS, Event, Match};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RoundState {
    /// The match waits for players, before the first round.
    Waiting,
    /// Everyone is held still.
    Preround,
    #[default]
    Running,
    Over,
}

impl RoundState {
    /// Returns the state's name in the event log.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub state: RoundState,
    state_entered_at: f64,
    /// The map's script starts afresh whenever this count changes.
    pub level_resets: u32,
}

impl Match {
    pub fn round_state(&self) -> RoundState {
        self.round.state
    }

    /// Returns the team that attacks in this round, in a mode with sides.
    pub fn attackers(&self) -> Option<Team> {
        self.mode.attackers()
    }

    /// Tells whether players wait for a round in which each has one life.
    pub(crate) fn is_between_lives(&self) -> bool {
        let is_waiting = matches!(self.round.state, RoundState::Waiting | RoundState::Preround);
        is_waiting && self.mode.gives_one_life_a_round()
    }

    /// Tells whether a dead player has to wait for the next round.
    pub(super) fn is_out_for_round(&self) -> bool {
        self.mode.gives_one_life_a_round() && !self.is_between_lives()
    }

    pub(super) fn start_rounds(&mut self) {
        if self.mode.has_rounds() {
            self.enter_round_state(RoundState::Waiting, None);
            self.advance_round();
        }
    }

    /// Moves on to the next state if this one's time is up. The mode or the script ends a running round.
    pub(super) fn advance_round(&mut self) {
        let durations = self.playfield.game.rounds;
        let (seconds, next_state) = match self.round.state {
            RoundState::Waiting => (durations.waiting, RoundState::Preround),
            RoundState::Preround => (durations.preround, RoundState::Running),
            RoundState::Running => {
                match self.mode.round_winner() {
                    Some(winner) if self.mode.has_rounds() => self.end_round(Some(winner)),
                    Some(winner) => self.start_over_at_once(winner),
                    None => {}
                }
                return;
            }
            RoundState::Over => (durations.over, RoundState::Preround),
        };
        let ends_at = self.round.state_entered_at + f64::from(seconds);
        if self.time + CLOCK_TOLERANCE_SECONDS >= ends_at {
            if self.round.state == RoundState::Over {
                self.with_mode(|mode, context| mode.start_next_round(context));
                self.reset_level();
            }
            self.enter_round_state(next_state, None);
        }
    }

    /// A mode without rounds has no pause after a win. Everyone goes back to their spawn points, or
    /// the winners would take at once what they are standing on.
    fn start_over_at_once(&mut self, winner: Team) {
        self.enter_round_state(RoundState::Over, Some(winner));
        self.with_mode(|mode, context| mode.start_next_round(context));
        for id in self.player_ids() {
            if self.is_alive(id) {
                self.respawn(id);
            }
        }
        self.enter_round_state(RoundState::Running, None);
    }

    /// Ends the round, with a draw if there is no winner.
    pub(crate) fn end_round(&mut self, winner: Option<Team>) {
        if !self.mode.has_rounds() || self.round.state == RoundState::Over {
            return;
        }
        if let Some(winner) = winner {
            self.mode.on_round_won(winner);
        }
        self.enter_round_state(RoundState::Over, winner);
    }

    fn enter_round_state(&mut self, state: RoundState, winner: Option<Team>) {
        self.round.state = state;
        self.round.state_entered_at = self.time;
        self.log(Event::Round(state, winner));
    }
}
