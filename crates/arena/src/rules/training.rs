//! Rounds, which the map's script wins.

use fragmind::native::Team;
use fragmind_game::Playfield;
use fragmind_world::{Level, Spawn};

use super::Rules;
use crate::{Event, Match};

pub(super) struct Training;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoundState {
    /// For players, before the first round.
    Waiting,
    /// Everyone is held still.
    Preround,
    #[default]
    Running,
    Over,
}

impl RoundState {
    pub fn name(self) -> &'static str {
        ["waiting", "preround", "running", "over"][self as usize]
    }
}

#[derive(Debug, Default)]
pub(crate) struct Round {
    pub state: RoundState,
    since: f64,
    /// How many have been begun afresh.
    pub restarts: u32,
    wins: [i32; 2],
}

impl Rules for Training {
    fn team_score(&self, state: &Match, team: Team) -> i32 {
        state.round.wins[team as usize]
    }

    fn unfitness(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        super::ctf::CaptureTheFlag.unfitness(level, spawn, team)
    }

    fn start(&self, state: &mut Match, playfield: &Playfield) {
        state.round.wins = [0; 2];
        state.enter_round_state(RoundState::Waiting, None);
        self.step(state, playfield, 0.0);
    }

    fn step(&self, state: &mut Match, playfield: &Playfield, _: f32) {
        let rounds = playfield.game.rounds;
        let (seconds, next) = match state.round.state {
            RoundState::Waiting => (rounds.waiting, RoundState::Preround),
            RoundState::Preround => (rounds.preround, RoundState::Running),
            RoundState::Running => return,
            RoundState::Over => (rounds.over, RoundState::Preround),
        };
        if state.time + 1e-6 >= state.round.since + f64::from(seconds) {
            if state.round.state == RoundState::Over {
                state.reset_level();
            }
            state.enter_round_state(next, None);
        }
    }
}

impl Match {
    pub fn round_state(&self) -> RoundState {
        self.round.state
    }

    /// Only training has rounds.
    pub(crate) fn end_round(&mut self, winner: Option<Team>) {
        if self.playfield.mode == fragmind::native::Mode::Training && self.round.state != RoundState::Over {
            winner.into_iter().for_each(|team| self.round.wins[team as usize] += 1);
            self.enter_round_state(RoundState::Over, winner);
        }
    }

    fn enter_round_state(&mut self, state: RoundState, winner: Option<Team>) {
        (self.round.state, self.round.since) = (state, self.time);
        self.note(Event::Round(state, winner));
    }
}
