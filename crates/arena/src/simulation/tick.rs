//! The order of things within one tick, and the end and restart of a match.

use std::sync::Arc;

use fragmind::native::Machinery;
use fragmind_game::Playfield;

use super::items::{Drops, Pickups};
use super::player::TickFeedback;
use super::weapons::Missiles;
use super::{CLOCK_TOLERANCE_SECONDS, Match, PlayerStats};

const INTERMISSION_SECONDS: f64 = 5.0;

impl Match {
    /// Applies every player's command for `seconds`. All move before any fires, so that no slot
    /// has an advantage.
    pub fn step(&mut self, seconds: f64) {
        self.clear_last_tick();
        self.time += seconds;
        if let Some(since) = self.intermission_since {
            if self.time >= since + INTERMISSION_SECONDS {
                self.restart();
            }
            return;
        }

        let playfield = Arc::clone(&self.playfield);
        self.play_tick(&playfield, seconds as f32);
        if self.has_reached_limit() {
            self.intermission_since = Some(self.time);
        }
    }

    fn clear_last_tick(&mut self) {
        self.sounds.clear();
        self.kills.clear();
        // Without a script, nobody would ever take the signals.
        if !self.machinery.is_scripted {
            self.signals.clear();
        }
        for player in &mut self.players {
            player.feedback = TickFeedback::default();
        }
    }

    fn play_tick(&mut self, playfield: &Playfield, dt: f32) {
        self.index_bodies();
        for id in self.player_ids() {
            self.prefetch_collision_for_batch(id);
            if self.is_alive(id) {
                self.move_player(playfield, id, dt);
            } else {
                self.respawn_if_due(id);
            }
        }
        self.advance_movers(playfield, dt);

        self.index_bodies();
        self.advance_missiles(playfield, dt);
        self.update_weapons(playfield, dt);
        self.update_buildings(playfield, dt);

        self.drops.rebuild_index();
        for id in self.player_ids() {
            if self.is_alive(id) {
                self.update_class_abilities(playfield, id, dt);
                self.use_holdable(playfield, id);
                self.update_inventory(playfield, id, dt);
                self.apply_hazards(playfield, id);
                self.touch_items(playfield, id, dt);
            }
        }
        self.release_spent_pickups(playfield);
        self.pickups.update_presence(self.time);
        self.drops.remove_expired(self.time);

        self.with_mode(|mode, context| mode.step(context, dt));
        self.advance_round();
    }

    fn has_reached_limit(&self) -> bool {
        let is_won = self
            .limits
            .score
            .is_some_and(|limit| self.leading_score() >= limit);
        let is_time_up = self
            .limits
            .seconds
            .is_some_and(|limit| self.seconds_played() + CLOCK_TOLERANCE_SECONDS >= limit);
        is_won || is_time_up
    }

    fn restart(&mut self) {
        self.started_at = self.time;
        self.intermission_since = None;
        for player in &mut self.players {
            player.stats = PlayerStats::default();
            player.weapon_stats.clear();
        }
        self.start_mode();
        self.reset_level();
    }

    pub(super) fn start_mode(&mut self) {
        self.objectives.clear();
        self.with_mode(|mode, context| mode.start_match(context));
        self.start_rounds();
    }

    /// Puts the level back as it was at the start, and spawns everyone afresh.
    pub(super) fn reset_level(&mut self) {
        let playfield = Arc::clone(&self.playfield);
        self.machinery = Machinery::new(&playfield.level, self.time);
        self.pickups = Pickups::new(&playfield, self.time, &mut self.random);
        self.drops = Drops::default();
        self.missiles = Missiles::default();
        self.round.level_resets += 1;
        self.place_map_buildings(&playfield);

        for body in &mut self.bodies {
            body.solid = false;
        }
        for id in self.player_ids() {
            let player = self.player(id);
            if !player.has_left && !player.script.stays_dead {
                self.respawn(id);
            }
        }
    }
}
