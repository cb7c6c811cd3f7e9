//! Client-side prediction of a bot's own body.
//!
//! A server's update shows the body as it was before the commands that are still in flight. Those
//! commands are replayed on top of it, so that the bot steers from where it will be.

use std::collections::VecDeque;

use fragmind::native::{Angles, Body, Command, Machinery, Vec3};
use fragmind_game::Playfield;
use fragmind_movement::{MoveOutcome, advance};
use fragmind_world::PlayerId;

/// The prediction for a protocol whose movement commands are of type `C`.
pub(crate) struct Prediction<C> {
    pub player: PredictedPlayer,
    unconfirmed: VecDeque<UnconfirmedCommand<C>>,
    max_unconfirmed: usize,
    confirmed_body: Body,
}

/// The bot's body and the level's movers, after every command that has been sent.
pub(crate) struct PredictedPlayer {
    slot: PlayerId,
    pub body: Body,
    pub machinery: Machinery,
}

struct UnconfirmedCommand<C> {
    command: C,
    body_after: Body,
}

impl<C> Prediction<C> {
    pub fn new(slot: PlayerId, max_unconfirmed: usize) -> Self {
        let body = Body::at(Vec3::ZERO);
        Self {
            player: PredictedPlayer {
                slot,
                body,
                machinery: Machinery::default(),
            },
            unconfirmed: VecDeque::new(),
            max_unconfirmed,
            confirmed_body: body,
        }
    }

    /// Returns the commands that are in flight, oldest first.
    pub fn unconfirmed(&self) -> impl ExactSizeIterator<Item = &C> {
        self.unconfirmed.iter().map(|entry| &entry.command)
    }

    /// Returns the body that was predicted for the last confirmed command. It holds the state that
    /// servers do not send, such as launches and timers.
    pub fn confirmed_body(&self) -> &Body {
        &self.confirmed_body
    }

    /// Remembers a command that has just been simulated and sent.
    pub fn record(&mut self, command: C) {
        self.unconfirmed.push_back(UnconfirmedCommand {
            command,
            body_after: self.player.body,
        });
        if self.unconfirmed.len() > self.max_unconfirmed {
            self.unconfirmed.pop_front();
        }
    }

    /// Forgets the commands that the server has run.
    pub fn confirm(&mut self, is_confirmed: impl Fn(&C) -> bool) {
        while let Some(entry) = self
            .unconfirmed
            .pop_front_if(|entry| is_confirmed(&entry.command))
        {
            self.confirmed_body = entry.body_after;
        }
    }

    /// Starts again from the server's body and movers, and passes each unconfirmed command to
    /// `simulate`.
    pub fn replay(
        &mut self,
        server_body: Body,
        server_machinery: &mut Machinery,
        playfield: &Playfield,
        mut simulate: impl FnMut(&mut PredictedPlayer, &C),
    ) {
        if server_body.solid {
            // A trigger may open a door that is too far away to be in the update.
            let mut scratch_body = server_body;
            let level = &playfield.level;
            let profile = &playfield.game.movement;
            server_machinery.touch(
                level,
                profile,
                self.player.slot,
                &mut scratch_body,
                &MoveOutcome::default(),
                |_| {},
            );
        }
        self.player.body = server_body;
        self.player.machinery.copy_from(server_machinery);
        for entry in &mut self.unconfirmed {
            simulate(&mut self.player, &entry.command);
            entry.body_after = self.player.body;
        }
    }
}

impl PredictedPlayer {
    /// Runs one command. Returns the new view if a teleporter has turned it.
    pub fn simulate(
        &mut self,
        command: &Command,
        seconds: f32,
        playfield: &Playfield,
    ) -> Option<Angles> {
        if !self.body.solid {
            return None;
        }
        let level = &playfield.level;
        let profile = &playfield.game.movement;
        let outcome = advance(
            &mut self.body,
            command,
            seconds,
            profile,
            &self.machinery.scene(level),
        );
        let commanded_view = self.body.view;
        self.machinery
            .touch(level, profile, self.slot, &mut self.body, &outcome, |_| {});
        let forced_view = (self.body.view != commanded_view).then_some(self.body.view);
        self.machinery.advance_with_players_from(
            self.slot,
            level,
            profile,
            seconds,
            std::slice::from_mut(&mut self.body),
            |_| {},
        );
        forced_view
    }
}

#[cfg(test)]
mod tests {
    use fragmind::native::Mode;
    use fragmind_testkit::MapBuilder;

    use super::*;

    #[test]
    fn a_delayed_teleport_is_predicted_in_any_slot() {
        let delay_keys = [("targetname", "delay"), ("target", "jump"), ("wait", "0.2")];
        let teleporter_keys = [("targetname", "jump"), ("target", "exit")];
        let sketch = MapBuilder::room([0, 0, 0], [1024, 256, 256])
            .spawn_point([64, 64, 0])
            .brush_entity(
                "trigger_multiple",
                [0, 0, 0],
                [128, 128, 128],
                &[("target", "delay")],
            )
            .point_entity("target_delay", [64, 64, 64], &delay_keys)
            .point_entity("target_teleporter", [64, 64, 64], &teleporter_keys)
            .point_entity(
                "misc_teleporter_dest",
                [900, 64, 32],
                &[("targetname", "exit")],
            );
        let level = sketch.level(Mode::Deathmatch);
        let playfield = Playfield::new(level, sketch.game(), Mode::Deathmatch);
        let mut player = PredictedPlayer {
            slot: 3,
            body: Body::at(playfield.level.spawns[0].origin),
            machinery: Machinery::new(&playfield.level, 0.0),
        };
        let mut play_for_ticks = |count: usize| {
            for _ in 0..count {
                player.simulate(&Command::default(), 0.05, &playfield);
            }
            player.body.origin.x
        };
        assert!(play_for_ticks(2) < 128.0);
        assert!(play_for_ticks(4) > 800.0);
    }
}
