//! Switching weapons, reloading and firing.

use std::f32::consts::TAU;

use fragmind::{Command, Weapon};
use rapier3d::prelude::{Ray, Vector};

use crate::game::Game;
use crate::player::Player;
use crate::rules::TICK_SECONDS;

const SWITCH_SECONDS: f32 = 0.4;
const MAX_SHOT_RANGE: f32 = 200.0;
/// A hit within this many metres of the top of the body is a headshot.
const HEAD_HEIGHT: f32 = 0.3;
/// A sum of ticks is not exact, so a cooldown is over this much early.
const COOLDOWN_TOLERANCE_SECONDS: f32 = 1e-4;

impl Game {
    pub fn handle_weapon(&mut self, index: usize, command: &Command) -> fragmind::Result<()> {
        let player = &mut self.players[index];
        let weapon = &self.weapons[player.weapon];
        player.cooldown -= TICK_SECONDS;
        player.recoil = (player.recoil - weapon.recoil_recovery * TICK_SECONDS).max(0.0);
        if command.weapon != player.weapon {
            player.weapon = command.weapon;
            player.cooldown = SWITCH_SECONDS;
            player.is_reloading = false;
        }
        if player.cooldown > COOLDOWN_TOLERANCE_SECONDS {
            return Ok(());
        }

        let full_magazine = player.rounds[player.weapon].min(weapon.magazine as i32);
        if player.is_reloading {
            player.is_reloading = false;
            player.magazines[player.weapon] = full_magazine;
        } else if command.reload && player.magazines[player.weapon] < full_magazine {
            player.is_reloading = true;
            player.cooldown = weapon.reload_time;
            self.count_reload(index);
        } else if command.fire {
            self.pull_trigger(index, command)?;
        }
        Ok(())
    }

    fn pull_trigger(&mut self, index: usize, command: &Command) -> fragmind::Result<()> {
        let player = &mut self.players[index];
        let weapon = &self.weapons[player.weapon];
        let is_grenade = weapon.fuse > 0.0;
        let is_loaded = is_grenade || player.magazines[player.weapon] > 0;
        if !is_loaded || player.rounds[player.weapon] == 0 {
            return Ok(());
        }
        player.rounds[player.weapon] -= 1;
        player.cooldown = weapon.interval;
        self.bots.report_shot(player.id, player.weapon)?;
        if is_grenade {
            self.throw_grenade(index, command.aim.into());
            return Ok(());
        }

        let spread = spread_degrees(player, weapon, command.sights, self.physics.movement.speed);
        player.magazines[player.weapon] -= 1;
        player.recoil += weapon.recoil;
        let eyes = player.eyes(&self.physics.movement);
        self.count_shot(index, &Ray::new(eyes, command.aim.into()));
        let direction = scatter(command.aim.into(), spread, &mut self.random);
        self.fire_bullet(index, &Ray::new(eyes, direction))
    }

    fn fire_bullet(&mut self, shooter: usize, ray: &Ray) -> fragmind::Result<()> {
        let wall = self.physics.cast_at_level(ray, MAX_SHOT_RANGE);
        let mut range = wall.map_or(MAX_SHOT_RANGE, |(distance, _)| distance);
        let mut victim = None;
        for (index, player) in self.players.iter().enumerate() {
            if player.is_living_enemy_of(&self.players[shooter])
                && let Some(distance) = self.physics.cast_at_player(ray, range, player)
            {
                range = distance;
                victim = Some(index);
            }
        }
        let Some(victim) = victim else {
            return Ok(());
        };
        let body = &self.players[victim];
        let neck = body.feet.y + body.height(&self.physics.movement) - HEAD_HEIGHT;
        let weapon = &self.weapons[self.players[shooter].weapon];
        let factor = if ray.point_at(range).y > neck {
            weapon.headshot_factor
        } else {
            1.0
        };
        let has_killed = self.hurt(victim, shooter, factor * weapon.damage as f32)?;
        self.tally.gun_kills += u32::from(has_killed);
        Ok(())
    }
}

fn spread_degrees(player: &Player, weapon: &Weapon, uses_sights: bool, running_speed: f32) -> f32 {
    let mut still = weapon
        .aimed_spread
        .filter(|_| uses_sights)
        .unwrap_or(weapon.spread);
    if player.is_crouched {
        still *= weapon.crouched_spread_factor;
    }
    let running = weapon.moving_spread.unwrap_or(still);
    let speed_share = (player.ground_speed() / running_speed).min(1.0);
    still + (running - still) * speed_share + player.recoil
}

/// Returns a random direction within a cone.
fn scatter(aim: Vector, degrees: f32, random: &mut fastrand::Rng) -> Vector {
    let (right, up) = aim.any_orthonormal_pair();
    let offset = degrees.to_radians() * random.f32().sqrt();
    let (sine, cosine) = (TAU * random.f32()).sin_cos();
    (aim + (right * cosine + up * sine) * offset).normalize()
}
