//! One bot in an OpenArena server's world. It makes a frame of each snapshot, and user commands of
//! what the bot decides.

use fragmind::Venue;
use fragmind::native::{Command, Frame, Status};
use fragmind_game::{Game, WeaponId};

use super::config::OpenArenaConfig;
use super::hearing::Hearing;
use super::movement_watch::MovementWatch;
use super::objectives::Objectives;
use super::prediction::Predictor;
use super::session::Session;
use super::team_selection::TeamSelection;
use super::voting::Voter;
use super::wire::player_state::PlayerState;
use super::{player_status, roster, vision};
use crate::client::bot_controller::{BotController, BotOutput, SlotState, ThinkContext};
use crate::client::chat::relay_team_chat;
use crate::client::flood_limit::{COMMAND_INTERVAL_SECONDS, FloodLimiter};
use crate::client::senses::Senses;
use crate::client::server_config::LoadedMap;
use crate::client::units::{seconds_from_ms, time_from_ms};
use crate::client::weapon_by_number;
use crate::text;

/// After lost snapshots the bot catches up in a limited number of steps of limited length.
const MAX_STEP_MS: i32 = 55;
const MAX_CATCH_UP_STEPS: i32 = 8;
/// The time that a bot is told has passed since its last command is capped at this.
const MAX_THINK_INTERVAL_MS: i32 = 2 * MAX_STEP_MS;
/// If the server's clock jumps by this much, or goes back, the bot starts afresh.
const MAX_CLOCK_STEP_MS: i32 = 2000;
/// Each message repeats this many user commands, which makes up for a few lost messages.
const COMMANDS_PER_MESSAGE: usize = 8;
const NAME_REFRESH_INTERVAL_MS: i32 = 1000;
/// In the intermission, the attack button is pressed and released for this long in turn.
const INTERMISSION_PRESS_MS: i32 = 500;

const DEFAULT_SERVER_FRAME_MS: i32 = 50;
const MAX_LATENCY_MS: i32 = 1000;
/// The estimate of latency moves by these shares towards each measurement.
const LATENCY_FALL_RATE: f32 = 0.3;
const LATENCY_RISE_RATE: f32 = 0.05;

pub(crate) struct BotClient {
    controller: BotController,
    senses: Senses,
    /// This is `None` until the map's first snapshot has been read.
    objectives: Option<Objectives>,
    was_in_warm_up: bool,
    scores: [i32; 2],
    seconds_left: Option<f32>,
    hearing: Hearing,
    predictor: Predictor,
    latency: LatencyEstimate,
    team_selection: TeamSelection,
    voter: Voter,
    movement_watch: MovementWatch,
    /// The server's time in the last snapshot that was played.
    time_ms: i32,
    /// The time in a snapshot that was skipped because the clock had jumped.
    unconfirmed_time_ms: Option<i32>,
    restart_toggle: Option<bool>,
    requested_weapon: Option<WeaponId>,
}

/// The measured timing of the connection. Lost datagrams only ever make both values seem longer,
/// so they fall quickly and rise slowly.
struct LatencyEstimate {
    server_frame_ms: i32,
    /// The time that a command takes to be seen by the server.
    command_seconds: f32,
}

impl BotClient {
    pub(super) fn new(session: &Session, venue: &Venue) -> Self {
        let slot = session.client_slot();
        let time_ms = session.snapshot().time_ms;
        let flood_limiter =
            FloodLimiter::starting_at(time_from_ms(time_ms) + COMMAND_INTERVAL_SECONDS);
        Self {
            controller: BotController::new(slot, flood_limiter),
            senses: Senses::new(venue, time_from_ms(time_ms)),
            objectives: None,
            was_in_warm_up: false,
            scores: [0; 2],
            seconds_left: None,
            hearing: Hearing::default(),
            predictor: Predictor::new(slot),
            latency: LatencyEstimate {
                server_frame_ms: DEFAULT_SERVER_FRAME_MS,
                command_seconds: 0.0,
            },
            team_selection: TeamSelection::new(time_ms),
            voter: Voter::default(),
            movement_watch: MovementWatch::default(),
            time_ms,
            unconfirmed_time_ms: None,
            restart_toggle: None,
            requested_weapon: None,
        }
    }

    /// Answers the newest snapshot, and leaves the answer in the session to be sent.
    pub(super) fn play(
        &mut self,
        session: &mut Session,
        context: &mut ThinkContext<'_, OpenArenaConfig>,
    ) -> SlotState {
        let is_time_trusted = self.check_clock(session, &context.map.venue);
        if is_time_trusted {
            self.answer_snapshot(session, context);
        }
        *context.wanted_team = self.team_selection.update(
            *context.wanted_team,
            &mut self.controller,
            session,
            context.map,
            self.time_ms,
        );
        self.controller.state
    }

    /// Returns whether the newest snapshot's time can be trusted.
    ///
    /// A command that is stamped with a damaged time would shut out all later ones. A jump of the
    /// clock is therefore believed only when the next snapshot confirms it, and restarts the
    /// client.
    fn check_clock(&mut self, session: &Session, venue: &Venue) -> bool {
        let snapshot_ms = session.snapshot().time_ms;
        let follows =
            |earlier_ms: i32| (0..MAX_CLOCK_STEP_MS).contains(&(snapshot_ms - earlier_ms));
        let unconfirmed_time_ms = self.unconfirmed_time_ms.take();
        if follows(self.time_ms) {
            return true;
        }
        if unconfirmed_time_ms.is_some_and(follows) {
            tracing::debug!(
                "the server's clock has jumped from {} ms to {snapshot_ms} ms",
                self.time_ms
            );
            *self = Self::new(session, venue);
            return true;
        }
        self.unconfirmed_time_ms = Some(snapshot_ms);
        false
    }

    fn answer_snapshot(
        &mut self,
        session: &mut Session,
        context: &mut ThinkContext<'_, OpenArenaConfig>,
    ) {
        let restart_toggle = Some(session.snapshot().restart_toggle());
        if self.restart_toggle != restart_toggle {
            self.restart_toggle = restart_toggle;
            self.controller.reset_brain();
        }
        // Everyone is put back on a spawn point for a new round, so nothing that the bot knew still holds.
        let is_in_warm_up = player_status::is_in_round_warm_up(&session.snapshot().player);
        if is_in_warm_up && !self.was_in_warm_up {
            self.controller.reset_brain();
        }
        self.was_in_warm_up = is_in_warm_up;
        self.controller.ensure_seated(context);
        self.read_snapshot(session, context.map);
        let LoadedMap {
            config, playfield, ..
        } = context.map;
        *context.corrected_config = self.movement_watch.corrected_config(
            session.snapshot(),
            config,
            &playfield.game.movement,
        );
        // A vote goes ahead of anything that the bot wants to say.
        self.voter
            .update(&mut self.controller, session, time_from_ms(self.time_ms));
        let chat_lines = std::mem::take(&mut session.unread_team_chat);
        relay_team_chat(
            context.bots,
            chat_lines
                .iter()
                .filter_map(|line| roster::parse_team_chat(session, line)),
        );
        self.think_up_to_snapshot(session, context);

        let unconfirmed_count = self.predictor.unconfirmed().len();
        if unconfirmed_count > 0 {
            let older_count = unconfirmed_count.saturating_sub(COMMANDS_PER_MESSAGE);
            session.user_commands.clear();
            session
                .user_commands
                .extend(self.predictor.unconfirmed().skip(older_count));
        }
    }

    fn read_snapshot(&mut self, session: &Session, map: &LoadedMap<OpenArenaConfig>) {
        let snapshot = session.snapshot();
        let player = &snapshot.player;
        let previous_time_ms = self.time_ms;
        self.time_ms = snapshot.time_ms;
        let interval_ms = self.time_ms - previous_time_ms;
        let interval_seconds = seconds_from_ms(interval_ms);
        self.latency.update(
            interval_ms,
            self.time_ms.saturating_sub(player.command_time_ms()),
        );

        let state = &mut self.controller.state;
        state.team = roster::team_of(session, state.slot);
        state.is_spectating = roster::is_spectator(session, state.slot);
        state.has_flag = player_status::has_flag(player);
        state.score = player_status::score(player);
        state.seconds_since_last_update = interval_seconds;

        vision::read_snapshot(session, map, interval_seconds, &mut self.senses.visible);
        let objectives = self
            .objectives
            .get_or_insert_with(|| Objectives::new(map.config.game_type, &map.playfield.level));
        objectives.update(session);
        self.scores = session.team_scores();
        self.seconds_left = session.seconds_left();
        let weapon = self.current_weapon(player, &map.playfield.game);
        self.hearing
            .update(session, &map.playfield, weapon, &mut self.senses.events);
        self.predictor
            .reconcile(snapshot, &mut self.senses.visible.machinery, &map.playfield);

        let is_refresh_due =
            self.time_ms / NAME_REFRESH_INTERVAL_MS != previous_time_ms / NAME_REFRESH_INTERVAL_MS;
        if is_refresh_due || !self.senses.events.kills.is_empty() || self.senses.names.is_empty() {
            self.senses.names = roster::player_names(session)
                .map(text::for_display)
                .collect();
        }
    }

    /// Makes the user commands for the time from the last one to the newest snapshot.
    fn think_up_to_snapshot(
        &mut self,
        session: &mut Session,
        context: &mut ThinkContext<'_, OpenArenaConfig>,
    ) {
        let player = session.snapshot().player;
        let granularity_ms = context.map.config.rules.fixed_step_ms.unwrap_or(1);
        let round_down = |time_ms: i32| time_ms - time_ms % granularity_ms;
        let end_ms = round_down(self.time_ms);
        let start_ms = self
            .predictor
            .time_ms()
            .clamp(end_ms - MAX_CATCH_UP_STEPS * MAX_STEP_MS, end_ms);
        let span_ms = end_ms - start_ms;
        let step_count = (span_ms + MAX_STEP_MS - 1) / MAX_STEP_MS;
        for steps_left in (0..step_count).rev() {
            let step_end_ms = round_down(end_ms - span_ms * steps_left / step_count);
            let Some(BotOutput { command, chat }) = self.think(&player, step_end_ms, context)
            else {
                break;
            };
            let command = Command {
                attack: self.attack_button(command.attack, &player),
                ..command
            };
            self.requested_weapon = command.weapon;
            self.predictor
                .push_command(&command, step_end_ms, &context.map.playfield);
            // The bot senses each event only in the first step.
            self.senses.events.clear();
            if let Some(chat) = chat {
                self.controller
                    .say(&chat, session, context.bots, time_from_ms(self.time_ms));
            }
        }
    }

    fn think(
        &mut self,
        player: &PlayerState,
        step_end_ms: i32,
        context: &mut ThinkContext<'_, OpenArenaConfig>,
    ) -> Option<BotOutput> {
        let step_ms = step_end_ms
            .saturating_sub(self.predictor.time_ms())
            .clamp(1, MAX_THINK_INTERVAL_MS);
        let compensates_lag = context.map.config.rules.compensates_lag;
        let frame = Frame {
            shot_delay: if compensates_lag {
                0.0
            } else {
                self.latency.uncompensated_shot_seconds()
            },
            launch_delay: self.latency.command_seconds,
            is_intermission: player_status::is_intermission(player),
            objectives: self.objectives.as_ref().map_or(&[], Objectives::all),
            scores: &self.scores,
            seconds_left: self.seconds_left,
            ..self.senses.frame(
                time_from_ms(self.time_ms),
                seconds_from_ms(step_ms),
                self.predictor.machinery(),
            )
        };
        let status = self.status(player, &context.map.playfield.game);
        self.controller.think(context, &frame, &status)
    }

    fn status(&self, player: &PlayerState, game: &Game) -> Status {
        let state = &self.controller.state;
        let inventory = player_status::inventory(player, self.time_ms, game);
        let weapon = self.current_weapon(player, game);
        Status {
            has_flag: state.has_flag,
            reload: seconds_from_ms(player.weapon_time_ms().max(0)),
            ..self
                .senses
                .status(state, *self.predictor.body(), inventory, weapon, game)
        }
    }

    /// Returns the weapon in hand, or the one that is coming if that is being put away.
    fn current_weapon(&self, player: &PlayerState, game: &Game) -> WeaponId {
        match self.requested_weapon {
            Some(weapon) if player_status::is_lowering_weapon(player) => weapon,
            _ => weapon_by_number(game, player.weapon()).unwrap_or(0),
        }
    }

    /// Returns whether to press attack. To a server the button also means "continue", and it must
    /// be released between presses.
    fn attack_button(&self, wants_to_attack: bool, player: &PlayerState) -> bool {
        if player_status::is_intermission(player) {
            return self.time_ms / INTERMISSION_PRESS_MS % 2 == 0;
        }
        wants_to_attack
            && !self.controller.state.is_spectating
            && !player_status::is_in_round_warm_up(player)
            && !player_status::has_just_respawned(player)
    }
}

impl LatencyEstimate {
    /// Takes the time since the last snapshot, and the age of the last command that the server ran.
    fn update(&mut self, snapshot_interval_ms: i32, command_age_ms: i32) {
        if snapshot_interval_ms > 0 {
            self.server_frame_ms = snapshot_interval_ms.min(self.server_frame_ms + 1);
        }
        let measured = seconds_from_ms(
            command_age_ms
                .saturating_sub(self.server_frame_ms)
                .clamp(0, MAX_LATENCY_MS),
        );
        let rate = if measured < self.command_seconds {
            LATENCY_FALL_RATE
        } else {
            LATENCY_RISE_RATE
        };
        self.command_seconds += (measured - self.command_seconds) * rate;
    }

    /// Returns how far a hitscan shot must lead its target. Without lag compensation, a server
    /// tests a shot against where the target was one frame before the command arrives.
    fn uncompensated_shot_seconds(&self) -> f32 {
        self.command_seconds - seconds_from_ms(self.server_frame_ms)
    }
}
