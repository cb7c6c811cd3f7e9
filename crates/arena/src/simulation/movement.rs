//! Moves a player by their command, with the triggers that they touch and the sounds that they
//! make.

use fragmind::native::{Command, SoundKind};
use fragmind_game::{Game, Playfield, Powerup};
use fragmind_movement::{MoveOutcome, advance_near};
use fragmind_world::{PlayerId, flat};

use super::{Match, RoundState};

const FOOTSTEP_INTERVAL_SECONDS: f64 = 0.3;
/// A landing makes no sound up to this speed of impact.
const MAX_SILENT_LANDING_SPEED: f32 = 260.0;

impl Match {
    pub(super) fn move_player(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let game = &playfield.game;
        if self.is_held_still(id) {
            let command = &mut self.player_mut(id).command;
            *command = Command {
                view: command.view,
                special: command.special,
                ..Command::default()
            };
        }

        let player = self.player(id);
        let mut body = *self.body(id);
        body.haste = self.speed_scale(game, id);
        body.flying = player.inventory.has_powerup(Powerup::Flight);
        body.can_long_jump = player.inventory.has_long_jump;
        let level = playfield.level_for(player.team);
        let buildings = self.solid_buildings(id);
        let scene = self.scene_in(level, Some(id)).with_boxes(&buildings);
        let mut probe = player.life.ground_probe;
        let outcome = advance_near(
            &mut body,
            &player.command,
            dt,
            &game.movement,
            scene,
            &mut probe,
        );
        self.player_mut(id).life.ground_probe = probe;

        let launches_before = body.launches;
        self.machinery.touch(
            level,
            &game.movement,
            id,
            &mut body,
            &outcome,
            |happening| {
                self.pending_effects.add_touch(happening);
            },
        );
        let was_launched = body.launches != launches_before;
        *self.body_mut(id) = body;

        let bumped_player_origin = outcome.bumped_player.map(|other| self.body(other).origin);
        self.player_mut(id).feedback.bumped_player_origin = bumped_player_origin;
        self.emit_movement_sound(id, &outcome, was_launched);
        self.apply_fall_damage(playfield, id, outcome.impact_speed);
        self.apply_pending_effects(playfield);
    }

    fn is_held_still(&self, id: PlayerId) -> bool {
        self.round.state == RoundState::Preround || self.time < self.player(id).life.taunt_ends_at
    }

    /// Returns a player's running speed as a multiple of the game's usual one.
    fn speed_scale(&self, game: &Game, id: PlayerId) -> f32 {
        let inventory = &self.player(id).inventory;
        let haste_scale = if inventory.has_powerup(Powerup::Haste) {
            game.powerups.haste
        } else {
            1.0
        };
        let carry_scale = self
            .objective_carried_by(id)
            .map_or(1.0, |objective| self.mode.carry_speed(objective));
        let class_scale = game
            .class(inventory.class)
            .map_or(1.0, |class| class.speed / game.movement.speed);
        haste_scale * carry_scale * class_scale * self.player(id).command.speed_factor(game)
    }

    fn emit_movement_sound(&mut self, id: PlayerId, outcome: &MoveOutcome, was_launched: bool) {
        let body = self.body(id);
        let is_running_audibly = body.ground.is_some()
            && flat(body.velocity).length() > self.playfield.game.player.quiet_speed
            && !outcome.silent_ground;
        let takes_step = is_running_audibly && self.time >= self.player(id).life.next_footstep_at;
        let has_landed_hard = outcome.impact_speed > MAX_SILENT_LANDING_SPEED;
        if outcome.jumped || was_launched || has_landed_hard || takes_step {
            self.player_mut(id).life.next_footstep_at = self.time + FOOTSTEP_INTERVAL_SECONDS;
            self.emit_sound(id, SoundKind::Movement);
        }
    }
}
