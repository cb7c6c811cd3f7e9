//! OpenArena's part of prediction: user commands are confirmed by their time, and their angles are
//! relative to an offset that the server controls.

use fragmind::native::{Angles, Body, Command, Keys, Machinery};
use fragmind_game::Playfield;
use fragmind_world::PlayerId;

use super::player_status;
use super::session::Snapshot;
use super::wire::user_command::UserCommand;
use crate::client::prediction::{PredictedPlayer, Prediction};
use crate::client::units::{degrees_from_short, seconds_from_ms, short_from_degrees};

/// One message can carry this many user commands.
const MAX_UNCONFIRMED_COMMANDS: usize = 32;
/// A server runs no more than this of one user command.
const MAX_COMMAND_MS: i32 = 1000;

pub(super) struct Predictor {
    prediction: Prediction<UserCommand>,
    runner: CommandRunner,
}

/// Runs user commands as the server does.
#[derive(Default)]
struct CommandRunner {
    /// The end of the last command, on the server's clock.
    time_ms: i32,
    /// The server adds these to a command's angles.
    delta_pitch: u16,
    delta_yaw: u16,
}

impl Predictor {
    pub fn new(slot: PlayerId) -> Self {
        Self {
            prediction: Prediction::new(slot, MAX_UNCONFIRMED_COMMANDS),
            runner: CommandRunner::default(),
        }
    }

    pub fn body(&self) -> &Body {
        &self.prediction.player.body
    }

    pub fn machinery(&self) -> &Machinery {
        &self.prediction.player.machinery
    }

    /// Returns the end of the last command, on the server's clock.
    pub fn time_ms(&self) -> i32 {
        self.runner.time_ms
    }

    /// Returns the commands that are in flight, oldest first.
    pub fn unconfirmed(&self) -> impl ExactSizeIterator<Item = &UserCommand> {
        self.prediction.unconfirmed()
    }

    /// Resets the body to a snapshot, and replays the commands that the server has not
    /// acknowledged. The replay may set off triggers in `machinery`, which holds the snapshot's
    /// movers.
    pub fn reconcile(
        &mut self,
        snapshot: &Snapshot,
        machinery: &mut Machinery,
        playfield: &Playfield,
    ) {
        let state = &snapshot.player;
        self.runner = CommandRunner {
            time_ms: state.command_time_ms(),
            delta_pitch: state.delta_pitch() as u16,
            delta_yaw: state.delta_yaw() as u16,
        };
        self.prediction
            .confirm(|command| command.time_ms <= state.command_time_ms());
        let body = player_status::body(
            snapshot,
            self.prediction.confirmed_body(),
            machinery,
            playfield,
        );
        self.prediction
            .replay(body, machinery, playfield, |player, command| {
                self.runner.run(player, command, playfield)
            });
    }

    /// Encodes and predicts a command that lasts until `end_ms`, and adds it to those in flight.
    pub fn push_command(&mut self, command: &Command, end_ms: i32, playfield: &Playfield) {
        let mut buttons = 0;
        if command.attack {
            buttons |= UserCommand::BUTTON_ATTACK;
        }
        if command.use_item {
            buttons |= UserCommand::BUTTON_USE_ITEM;
        }
        let Keys { forward, right, .. } = command.keys;
        let strongest_key = forward.unsigned_abs().max(right.unsigned_abs());
        if (1..=UserCommand::MAX_WALKING_KEY).contains(&strongest_key) {
            buttons |= UserCommand::BUTTON_WALKING;
        }
        let user_command = UserCommand {
            time_ms: end_ms,
            pitch: short_from_degrees(command.view.pitch).wrapping_sub(self.runner.delta_pitch),
            yaw: short_from_degrees(command.view.yaw).wrapping_sub(self.runner.delta_yaw),
            forward: command.keys.forward,
            right: command.keys.right,
            up: command.keys.up,
            buttons,
            weapon: command
                .weapon
                .and_then(|weapon| playfield.game.weapons[weapon].number)
                .unwrap_or(0),
        };
        self.runner
            .run(&mut self.prediction.player, &user_command, playfield);
        self.prediction.record(user_command);
    }
}

impl CommandRunner {
    fn run(
        &mut self,
        player: &mut PredictedPlayer,
        user_command: &UserCommand,
        playfield: &Playfield,
    ) {
        let duration_ms = user_command
            .time_ms
            .saturating_sub(self.time_ms)
            .clamp(0, MAX_COMMAND_MS);
        self.time_ms = user_command.time_ms;
        let view = Angles {
            pitch: degrees_from_short(user_command.pitch.wrapping_add(self.delta_pitch)),
            yaw: degrees_from_short(user_command.yaw.wrapping_add(self.delta_yaw)),
        };
        let keys = Keys {
            forward: user_command.forward,
            right: user_command.right,
            up: user_command.up,
            duck: false,
        };
        let command = Command {
            view,
            keys,
            ..Command::default()
        };
        let forced_view = player.simulate(&command, seconds_from_ms(duration_ms), playfield);
        // A teleporter turns the view by changing the offsets.
        if let Some(view) = forced_view {
            self.delta_pitch = short_from_degrees(view.pitch).wrapping_sub(user_command.pitch);
            self.delta_yaw = short_from_degrees(view.yaw).wrapping_sub(user_command.yaw);
        }
    }
}
