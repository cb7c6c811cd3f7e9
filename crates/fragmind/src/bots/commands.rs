//! What comes of a tick: the bots' commands in the host's terms, and physics for hosts without any.

use fragmind_game::MovementProfile;
use fragmind_movement::{advance, climbing_velocity};
use fragmind_world::Collision;

use super::{Bots, Notice};
use crate::handle::Handle;
use crate::internal::{self, Decision, Keys};
use crate::{Command, LinkKind, OnLink, PlayerId, PlayerState, Result, Vec3};

impl Bots {
    /// Returns what a bot decided in the last [`think`](Self::think).
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the bot has been removed, and
    /// [`Error::Invalid`](crate::Error::Invalid) if it is a person.
    pub fn command(&self, bot: PlayerId) -> Result<Command> {
        Ok(self.bot_record(bot)?.command)
    }

    /// Moves `state` by the bot's command through the last time step, for a game with no character
    /// controller. It uses the physics that the navigation was proven with. Players pass through
    /// each other, and are carried along links.
    ///
    /// # Errors
    /// These are the same as [`Self::command`]'s.
    pub fn move_bot(&self, bot: PlayerId, state: &mut PlayerState) -> Result<()> {
        let record = self.bot_record(bot)?;
        let mut body = record.status.body;
        let seconds = self.tick.last_step_seconds;
        let Some(decision) = self.engine.decision(bot.slot()) else {
            return Ok(());
        };
        if !body.solid || seconds == 0.0 {
            return Ok(());
        }
        if let Some(link) = record.command.link {
            carry_along_link(state, link, record.command.velocity, seconds);
            return Ok(());
        }
        let level = &self.solid_level;
        let movement = &self.venue.built.game.movement;
        body.jump_held = false;
        let outcome = advance(
            &mut body,
            &decision.command,
            seconds,
            movement,
            &self.machinery.scene(level),
        );
        if !level.triggers.is_empty() {
            self.machinery
                .clone()
                .touch(level, movement, bot.slot(), &mut body, &outcome, |_| {});
        }
        state.position = self.venue.feet(body.origin);
        state.velocity = self.venue.space.to_host(body.velocity);
        state.on_ground = body.ground.is_some();
        state.crouched = body.crouched;
        Ok(())
    }

    /// Tells whether the line between two places is free of the level's geometry and of shut or
    /// blocked barriers.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a place is not a number.
    pub fn is_clear(&self, from: Vec3, to: Vec3) -> Result<bool> {
        let from = self.venue.space.checked_vector("from", from)?;
        let to = self.venue.space.checked_vector("to", to)?;
        Ok(self
            .machinery
            .scene(&self.solid_level)
            .line_of_sight(from, to))
    }

    /// Turns each bot's decision into its command, and passes on what the bots have said.
    pub(super) fn take_decisions(&mut self) {
        let space = self.venue.space;
        let movement = &self.venue.built.game.movement;
        let mut speakers = Vec::new();
        for (id, record) in self.players.iter_mut() {
            let Some(decision) = self.engine.decision(id.slot()) else {
                continue;
            };
            let internal::Command { view, keys, .. } = decision.command;
            let status = &mut record.status;
            status.body.view = view;
            status.body.jump_held = keys.jumps();
            status.weapon = decision.command.weapon.unwrap_or(status.weapon);

            status.body.haste = decision.command.speed_factor(&self.venue.built.game);

            let velocity = wanted_velocity(decision, &status.body, movement);
            let link = decision
                .declared_link
                .and_then(|link| self.links.describe(&link));
            let is_on_declared_ladder = link.is_some_and(|link| link.kind == LinkKind::Ladder);
            let is_at_door = self
                .barriers
                .is_at_door(status.body.bounds(movement), velocity);
            record.command = Command {
                aim: space.direction_to_host(view.forward()),
                velocity: space.to_host(velocity),
                climbing: status.body.ladder.is_some() || is_on_declared_ladder,
                link,
                forward: f32::from(keys.forward) / f32::from(Keys::FULL),
                right: f32::from(keys.right) / f32::from(Keys::FULL),
                jump: keys.jumps(),
                crouch: keys.up < 0 || keys.duck,
                fire: decision.command.attack,
                secondary_fire: decision.command.secondary,
                reload: decision.command.reload,
                sights: decision.command.sights,
                sprint: status.body.haste > 1.0,
                operate: decision.command.operate || is_at_door,
                weapon: status.weapon,
            };
            if !decision.speech.is_empty() {
                speakers.push(id);
            }
        }
        for speaker in speakers {
            self.pass_on_speech(speaker);
        }
    }

    fn pass_on_speech(&mut self, speaker: PlayerId) {
        let Some(decision) = self.engine.decision(speaker.slot()) else {
            return;
        };
        let text = decision.speech.clone();
        let is_voice_command = !decision.speech_context.is_empty();
        if let Some(commentary) = self.commentary() {
            commentary.say(speaker.slot(), &text, is_voice_command);
        }
        self.notify(Notice::Said(speaker, text));
    }
}

fn wanted_velocity(
    decision: &Decision,
    body: &internal::Body,
    movement: &MovementProfile,
) -> internal::Vec3 {
    let velocity = decision.velocity.unwrap_or(body.velocity);
    if decision.declared_link.is_some() {
        return velocity;
    }
    let is_crouch_walking = body.crouched && !body.is_falling();
    let speed_share = if is_crouch_walking {
        movement.crouch_speed
    } else {
        1.0
    };
    let velocity = match body.ladder {
        // In the games that have such ladders, pushing into one climbs it.
        Some(normal) if body.ground.is_none() || velocity.dot(normal) <= 0.0 => {
            climbing_velocity(velocity, normal)
        }
        None if body.is_swimming() => velocity,
        Some(_) | None => velocity.with_z(0.0),
    };
    velocity.clamp_length_max(speed_share * body.haste * movement.speed)
}

fn carry_along_link(state: &mut PlayerState, link: OnLink, velocity: Vec3, seconds: f32) {
    let step = internal::Vec3::from(velocity) * seconds;
    state.position = if link.kind == LinkKind::Teleporter {
        link.destination
    } else {
        (internal::Vec3::from(state.position) + step).into()
    };
    state.velocity = [0.0; 3];
    state.on_ground = link.kind == LinkKind::Teleporter;
}
