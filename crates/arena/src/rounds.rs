//! Rounds, in the modes that have them. Any other mode is one round that runs from the start.

use fragmind::native::Team;

use crate::{Event, Match};

/// Adding up ticks is not exact, so a time that is this near counts as reached.
const TIME_TOLERANCE: f64 = 1e-6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub fn name(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Preround => "preround",
            Self::Running => "running",
            Self::Over => "over",
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub state: RoundState,
    state_entered_at: f64,
    /// The level has been reset this often.
    pub restarts: u32,
}

impl Match {
    pub fn round_state(&self) -> RoundState {
        self.round.state
    }

    pub(crate) fn start_rounds(&mut self) {
        if self.mode.has_rounds() {
            self.enter_round_state(RoundState::Waiting, None);
            self.advance_round();
        }
    }

    pub(crate) fn advance_round(&mut self) {
        let durations = self.playfield.game.rounds;
        let (seconds, next_state) = match self.round.state {
            RoundState::Waiting => (durations.waiting, RoundState::Preround),
            RoundState::Preround => (durations.preround, RoundState::Running),
            RoundState::Running => return,
            RoundState::Over => (durations.over, RoundState::Preround),
        };
        if self.time + TIME_TOLERANCE >= self.round.state_entered_at + f64::from(seconds) {
            if self.round.state == RoundState::Over {
                self.reset_level();
            }
            self.enter_round_state(next_state, None);
        }
    }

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
        self.note(Event::Round(state, winner));
    }
}
