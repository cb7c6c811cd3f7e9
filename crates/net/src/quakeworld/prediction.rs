//! QuakeWorld's part of prediction: user commands are confirmed by their datagram's sequence, and
//! the client owns its view.

use fragmind::native::{Angles, Body, Command, Machinery};
use fragmind_game::Playfield;
use fragmind_world::PlayerId;

use super::player_body;
use super::wire::player_state::PlayerState;
use crate::client::prediction::Prediction;

/// This is about a second of commands.
const MAX_UNCONFIRMED_COMMANDS: usize = 80;

pub(super) struct Predictor {
    prediction: Prediction<SentCommand>,
}

pub(super) struct SentCommand {
    /// The sequence of the datagram that carries the command.
    pub sequence: u32,
    pub command: Command,
    pub seconds: f32,
}

impl Predictor {
    pub fn new(slot: PlayerId) -> Self {
        Self {
            prediction: Prediction::new(slot, MAX_UNCONFIRMED_COMMANDS),
        }
    }

    pub fn body(&self) -> &Body {
        &self.prediction.player.body
    }

    pub fn machinery(&self) -> &Machinery {
        &self.prediction.player.machinery
    }

    /// Returns the total duration of the commands that are in flight.
    pub fn unconfirmed_seconds(&self) -> f32 {
        self.prediction.unconfirmed().map(|sent| sent.seconds).sum()
    }

    pub fn set_view(&mut self, view: Angles) {
        self.prediction.player.body.view = view;
    }

    /// Starts again from the state after the datagram `acknowledged_sequence`, with the movers as
    /// they are in `machinery`. The view stays as it is.
    pub fn reconcile(
        &mut self,
        state: &PlayerState,
        haste: f32,
        acknowledged_sequence: u32,
        machinery: &mut Machinery,
        playfield: &Playfield,
    ) {
        let view = self.body().view;
        self.prediction
            .confirm(|sent| sent.sequence <= acknowledged_sequence);
        let predicted = self.prediction.confirmed_body();
        let mut body = player_body::body(
            state,
            predicted,
            &playfield.game.movement,
            &machinery.scene(&playfield.level),
        );
        body.haste = haste;
        self.prediction
            .replay(body, machinery, playfield, |player, sent| {
                player.simulate(&sent.command, sent.seconds, playfield);
            });
        self.set_view(view);
    }

    /// Predicts a command, and adds it to those in flight.
    pub fn push_command(&mut self, sent: SentCommand, playfield: &Playfield) {
        self.prediction
            .player
            .simulate(&sent.command, sent.seconds, playfield);
        self.prediction.record(sent);
    }
}
