//! Counting how the bots play, from what the game itself sees. A game needs none of this.

use std::fmt;

use rapier3d::prelude::{Ray, Vector};

use crate::game::{Game, TEAM_SIZE};
use crate::player::Player;
use crate::rules::{RIFLE, TICK_SECONDS};

const LONG_RANGE: f32 = 15.0;
/// A player is on the move above this many metres a second.
const MOVING_SPEED: f32 = 0.5;
/// A shot counts as aimed at a place if it points within this many degrees of it.
const AIMED_DEGREES: f32 = 5.0;
const LEG_HEIGHT: f32 = 0.6;
/// A bot may fire at an enemy for this long after smoke has hidden them.
const SMOKE_GRACE_SECONDS: f32 = 1.0;
/// Suppressing fire at an enemy's last place is over this long after they were there.
const SUPPRESSION_SECONDS: f32 = 3.5;

#[derive(Default)]
pub struct Tally {
    pub attackers_wins: u32,
    pub defenders_wins: u32,
    pub plants: u32,
    pub defusals: u32,
    pub gun_kills: u32,
    pub frag_kills: u32,
    pub throws: u32,
    pub long_shots_on_the_move: Ratio,
    pub reloads_out_of_sight: Ratio,
    /// This is the total time for which smoke alone has hidden an enemy from a bot.
    pub seconds_hidden_by_smoke: f32,
    /// These shots were at an enemy in smoke, and not at where anybody was last seen.
    pub shots_through_smoke: u32,
    /// These shots were towards an enemy in smoke, and at where somebody had just been seen.
    pub suppressing_shots: u32,
    /// The first index is the watcher's, and the second is the watched player's.
    sight_lines: [[SightLine; 2 * TEAM_SIZE]; 2 * TEAM_SIZE],
}

#[derive(Default)]
pub struct Ratio {
    count: u32,
    total: u32,
}

#[derive(Clone, Copy, Default)]
struct SightLine {
    /// The player was last in the clear here, within the time that suppressing fire may take.
    last_seen_at: Option<Vector>,
    seconds_unseen: f32,
    /// Smoke alone has blocked this line for this long. Otherwise this is 0.
    seconds_in_smoke: f32,
}

impl Tally {
    pub fn rounds(&self) -> u32 {
        self.attackers_wins + self.defenders_wins
    }
}

impl Ratio {
    fn add(&mut self, counts: bool) {
        self.count += u32::from(counts);
        self.total += 1;
    }

    pub fn share(&self) -> f32 {
        self.count as f32 / self.total as f32
    }
}

impl Game {
    pub fn watch_sight_lines(&mut self) {
        let movement = &self.physics.movement;
        for (watcher_index, watcher) in self.players.iter().enumerate() {
            for (index, player) in self.players.iter().enumerate() {
                let line = &mut self.tally.sight_lines[watcher_index][index];
                line.seconds_unseen += TICK_SECONDS;
                if line.seconds_unseen > SUPPRESSION_SECONDS {
                    line.last_seen_at = None;
                }
                if !watcher.is_alive() || !player.is_living_enemy_of(watcher) {
                    continue;
                }
                let eyes = watcher.eyes(movement);
                let is_in_the_open = self.has_line_to(watcher, player);
                let is_smoked = |point: Vector| {
                    self.clouds
                        .iter()
                        .any(|cloud| cloud.lies_between(eyes, point))
                };
                // A cloud is round, so legs may show below its rim.
                let legs = player.feet + Vector::Y * LEG_HEIGHT;
                let is_in_smoke = is_smoked(player.eyes(movement)) && is_smoked(legs);

                let line = &mut self.tally.sight_lines[watcher_index][index];
                if is_in_the_open && is_in_smoke {
                    line.seconds_in_smoke += TICK_SECONDS;
                    self.tally.seconds_hidden_by_smoke += TICK_SECONDS;
                    continue;
                }
                line.seconds_in_smoke = 0.0;
                if is_in_the_open {
                    line.last_seen_at = Some(player.centre(movement));
                    line.seconds_unseen = 0.0;
                }
            }
        }
    }

    pub fn count_reload(&mut self, index: usize) {
        let player = &self.players[index];
        let mut enemies = self
            .players
            .iter()
            .filter(|other| other.is_living_enemy_of(player));
        let is_seen = enemies.any(|enemy| self.has_line_to(enemy, player));
        self.tally.reloads_out_of_sight.add(!is_seen);
    }

    pub fn count_shot(&mut self, index: usize, aim: &Ray) {
        let movement = &self.physics.movement;
        let shooter = &self.players[index];
        let degrees_off = |place: Vector| aim.dir.angle_between(place - aim.origin).to_degrees();
        let degrees_off_player = |player: &Player| degrees_off(player.centre(movement));
        let enemies = self
            .players
            .iter()
            .enumerate()
            .filter(|(_, player)| player.is_living_enemy_of(shooter));
        let Some((target_index, target)) = enemies
            .min_by(|(_, a), (_, b)| degrees_off_player(a).total_cmp(&degrees_off_player(b)))
        else {
            return;
        };
        if shooter.weapon == RIFLE && target.feet.distance(shooter.feet) > LONG_RANGE {
            self.tally
                .long_shots_on_the_move
                .add(shooter.ground_speed() > MOVING_SPEED);
        }

        let lines = &self.tally.sight_lines[index];
        let is_at_hidden_enemy = lines[target_index].seconds_in_smoke > SMOKE_GRACE_SECONDS
            && degrees_off_player(target) < AIMED_DEGREES;
        let mut last_seen_places = lines.iter().filter_map(|line| line.last_seen_at);
        let is_at_seen_place = last_seen_places.any(|place| {
            // Close by, a player's head is more than a few degrees from their middle.
            let body_radians = (0.5 * movement.height).atan2(place.distance(aim.origin));
            degrees_off(place) < AIMED_DEGREES + body_radians.to_degrees()
        });
        self.tally.suppressing_shots += u32::from(is_at_hidden_enemy && is_at_seen_place);
        self.tally.shots_through_smoke += u32::from(is_at_hidden_enemy && !is_at_seen_place);
    }

    /// Tells whether the level leaves a line from a watcher's eyes to a player's head or chest.
    fn has_line_to(&self, watcher: &Player, player: &Player) -> bool {
        let movement = &self.physics.movement;
        let eyes = watcher.eyes(movement);
        self.physics.is_clear(eyes, player.eyes(movement))
            || self.physics.is_clear(eyes, player.centre(movement))
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0}% of {}", 100.0 * self.share(), self.total)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "Rounds won: {} by attackers, {} by defenders",
            self.attackers_wins, self.defenders_wins
        )?;
        writeln!(
            f,
            "Bombs: {} planted, {} defused",
            self.plants, self.defusals
        )?;
        writeln!(
            f,
            "Kills: {} by guns, {} by frags",
            self.gun_kills, self.frag_kills
        )?;
        writeln!(
            f,
            "Rifle shots beyond {LONG_RANGE} m that were fired on the move: {}",
            self.long_shots_on_the_move
        )?;
        writeln!(
            f,
            "Reloads out of every enemy's sight: {}",
            self.reloads_out_of_sight
        )?;
        write!(
            f,
            "Shots at an enemy in smoke: {} in {:.0} s, besides {} at where somebody had just been seen",
            self.shots_through_smoke, self.seconds_hidden_by_smoke, self.suppressing_shots
        )
    }
}
