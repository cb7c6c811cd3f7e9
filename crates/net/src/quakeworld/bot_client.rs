//! One bot in a QuakeWorld server's world. It makes a frame of the newest update, and a user
//! command of what the bot decides.

use fragmind::Venue;
use fragmind::native::{Command, Frame, Inventory, Mode, Status};
use fragmind_game::{Game, ItemEffect, ItemId, Playfield, WeaponId};
use fragmind_world::PlayerId;

use super::config::QuakeWorldConfig;
use super::flags::Flags;
use super::hearing::Hearing;
use super::inventory::{active_weapons, read_inventory};
use super::ktx::Voter;
use super::prediction::{Predictor, SentCommand};
use super::runes::holds_rune;
use super::session::{Session, WorldState};
use super::team_selection::TeamSelection;
use super::vision::Vision;
use super::weapon_timing::WeaponTiming;
use super::wire::user_command::{EncodedCommand, UserCommand};
use crate::client::bot_controller::{BotController, BotOutput, SlotState, ThinkContext};
use crate::client::chat::relay_team_chat;
use crate::client::flood_limit::FloodLimiter;
use crate::client::senses::Senses;
use crate::client::server_config::LoadedMap;
use crate::client::units::seconds_from_ms;

/// A bot that is dead or in the intermission presses the attack button this often.
const CONTINUE_PRESSES_PER_SECOND: f64 = 5.0;

pub(crate) struct BotClient {
    controller: BotController,
    senses: Senses,
    vision: Vision,
    flags: Flags,
    hearing: Hearing,
    predictor: Predictor,
    team_selection: TeamSelection,
    voter: Voter,
    weapon_timing: WeaponTiming,
    inventory: Inventory,
    requested_weapon: Option<WeaponId>,
    /// The time of the current frame, in seconds on the client's own clock.
    time: f64,
}

impl BotClient {
    pub(super) fn new(slot: PlayerId, venue: &Venue, time: f64) -> Self {
        Self {
            controller: BotController::new(slot, FloodLimiter::starting_at(time)),
            senses: Senses::new(venue, time),
            vision: Vision::default(),
            flags: Flags::default(),
            hearing: Hearing::default(),
            predictor: Predictor::new(slot),
            team_selection: TeamSelection::new(time),
            voter: Voter::default(),
            weapon_timing: WeaponTiming::new(time),
            inventory: Inventory::default(),
            requested_weapon: None,
            time,
        }
    }

    pub(super) fn slot_state(&self) -> SlotState {
        self.controller.state
    }

    /// Lets the bot think, and returns what it does for the next `duration_ms`.
    pub(super) fn play(
        &mut self,
        session: &mut Session,
        context: &mut ThinkContext<'_, QuakeWorldConfig>,
        duration_ms: u8,
    ) -> UserCommand {
        let playfield = &*context.map.playfield;
        self.controller.ensure_seated(context);
        self.read_update(session, context.map, context.now.as_secs_f64());
        let chat_lines = session.world.chat.drain(..);
        relay_team_chat(
            context.bots,
            chat_lines.filter_map(|line| session.roster.parse_team_chat(&line)),
        );
        *context.wanted_team = self.team_selection.update(
            *context.wanted_team,
            &mut self.controller,
            session,
            playfield.mode,
            self.time,
        );
        let slot = self.controller.state.slot;
        self.voter
            .update(session, slot, context.ready_policy, self.time);
        if !session.world.is_compared_with_map {
            session.world.is_compared_with_map = true;
            *context.corrected_config = context.map.config.corrected(&session.world, playfield);
        }

        let Some(BotOutput { command, chat }) = self.think(&session.world, duration_ms, context)
        else {
            return UserCommand::idle(duration_ms);
        };
        let user_command = self.encode_and_predict(&command, duration_ms, session, playfield);
        if let Some(chat) = chat {
            self.controller.say(&chat, session, context.bots, self.time);
        }
        user_command
    }

    fn read_update(&mut self, session: &mut Session, map: &LoadedMap<QuakeWorldConfig>, time: f64) {
        let playfield = &*map.playfield;
        let previous_time = self.time;
        self.time = time;
        let interval_seconds = (time - previous_time) as f32;

        let state = &mut self.controller.state;
        let info = session.roster.player(state.slot);
        state.team = info.team_in(playfield.mode);
        state.score = info.frags.into();
        state.seconds_since_last_update = interval_seconds;

        self.hearing.update(
            session,
            playfield,
            self.weapon_timing.last_shot,
            time,
            &mut self.senses,
        );
        self.vision.update(
            session,
            map,
            time,
            interval_seconds,
            &mut self.senses.visible,
        );
        for player in &mut self.senses.visible.players {
            player.weapon = self.hearing.last_heard_weapon(player.id);
        }

        let world = &mut session.world;
        if let Some(view) = world.forced_view.take() {
            self.predictor.set_view(view);
        }
        if let Some(player) = world.local_player() {
            self.predictor.reconcile(
                player,
                world.haste(playfield.game.movement.speed),
                world.acknowledged_sequence,
                &mut self.senses.visible.machinery,
                playfield,
            );
        }
        self.inventory = read_inventory(world, &playfield.game, &self.inventory, interval_seconds);
        if holds_rune(&self.inventory) {
            let is_rune =
                |item: ItemId| matches!(playfield.game.items[item].gives, ItemEffect::Powerup(_));
            self.senses
                .visible
                .dropped
                .retain(|dropped| !is_rune(dropped.item));
        }
        if playfield.mode == Mode::Ctf {
            self.flags.update(world, &playfield.level, time);
        }
        world.announcements.clear();
        self.controller.state.has_flag = world
            .local_player()
            .is_some_and(|player| player.carried_flag.is_some());

        let is_new_second = time.floor() != previous_time.floor();
        if is_new_second || self.senses.names.is_empty() {
            self.senses.names = session.roster.names();
        }
    }

    fn think(
        &mut self,
        world: &WorldState,
        duration_ms: u8,
        context: &mut ThinkContext<'_, QuakeWorldConfig>,
    ) -> Option<BotOutput> {
        let dt = seconds_from_ms(duration_ms.into());
        // An update is as old as the command that it answers.
        let latency = dt + self.predictor.unconfirmed_seconds();
        let frame = Frame {
            shot_delay: latency,
            launch_delay: latency,
            is_intermission: world.is_intermission,
            objectives: self.flags.all(),
            ..self.senses.frame(self.time, dt, self.predictor.machinery())
        };
        let status = self.status(world, &context.map.playfield.game);
        self.controller.think(context, &frame, &status)
    }

    fn status(&self, world: &WorldState, game: &Game) -> Status {
        // A change of weapon takes no time, and comes with the next shot at the latest.
        let requested_weapon = self
            .requested_weapon
            .filter(|&weapon| self.inventory.can_use(game, weapon));
        let weapon = requested_weapon
            .or(active_weapons(world, game).next())
            .unwrap_or(0);
        Status {
            has_flag: self.controller.state.has_flag,
            reload: (self.weapon_timing.ready_time(weapon) - self.time).max(0.0) as f32,
            ..self.senses.status(
                &self.controller.state,
                *self.predictor.body(),
                self.inventory,
                weapon,
                game,
            )
        }
    }

    fn encode_and_predict(
        &mut self,
        command: &Command,
        duration_ms: u8,
        session: &Session,
        playfield: &Playfield,
    ) -> UserCommand {
        let game = &playfield.game;
        let world = &session.world;
        let EncodedCommand {
            mut user_command,
            as_understood,
        } = UserCommand::encode(
            command,
            duration_ms,
            game.movement.speed * world.haste(game.movement.speed),
            self.predictor.body().is_swimming(),
        );
        let sent = SentCommand {
            sequence: session.channel.next_sequence,
            command: as_understood,
            seconds: seconds_from_ms(duration_ms.into()),
        };
        self.predictor.push_command(sent, playfield);
        self.requested_weapon = command
            .weapon
            .filter(|&weapon| self.inventory.can_use(game, weapon));

        if world.is_intermission || !self.inventory.is_alive() {
            // To a server the attack button also means "continue", and all buttons must be released
            // between presses.
            let is_in_pressed_half = (self.time * CONTINUE_PRESSES_PER_SECOND).fract() < 0.5;
            user_command.attack = (command.attack || world.is_intermission) && is_in_pressed_half;
            user_command.jump = false;
        } else if let Some(weapon) = self.requested_weapon {
            let is_in_hand = active_weapons(world, game).any(|active| active == weapon);
            if !is_in_hand {
                user_command.impulse = game.weapons[weapon].number.unwrap_or(0);
            }
            let refire_seconds = f64::from(game.weapons[weapon].refire_seconds);
            user_command.attack = self.weapon_timing.update_trigger(
                command.attack,
                weapon,
                refire_seconds,
                self.time,
            );
        }
        user_command
    }
}
