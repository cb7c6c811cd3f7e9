//! Grenades in flight, their bursts, and the smoke that they leave.

use fragmind::{Concealment, ConcealmentId, WeaponId};
use rapier3d::prelude::{Ray, Vector};

use crate::game::Game;
use crate::physics::Physics;
use crate::rules::TICK_SECONDS;

/// A grenade keeps this far from what it bounces off.
const RADIUS: f32 = 0.05;

pub struct Grenade {
    number: u32,
    thrower: usize,
    weapon: WeaponId,
    position: Vector,
    velocity: Vector,
    fuse_seconds: f32,
}

pub struct Cloud {
    id: ConcealmentId,
    centre: Vector,
    radius: f32,
    pub seconds_left: f32,
}

impl Grenade {
    fn fly(&mut self, physics: &Physics, gravity: f32, bounce: f32) {
        self.fuse_seconds -= TICK_SECONDS;
        let fall = Vector::NEG_Y * gravity * TICK_SECONDS;
        let step = (self.velocity + 0.5 * fall) * TICK_SECONDS;
        let (direction, distance) = step.normalize_and_length();
        let ray = Ray::new(self.position, direction);
        self.velocity += fall;
        if let Some((distance, normal)) = physics.cast_at_level(&ray, distance) {
            self.position = ray.point_at(distance) + normal * RADIUS;
            self.velocity = self.velocity.reflect(normal) * bounce;
        } else {
            self.position += step;
        }
    }
}

impl Cloud {
    pub fn lies_between(&self, from: Vector, to: Vector) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let along = (self.centre - from).dot(direction).clamp(0.0, length);
        self.centre.distance(from + direction * along) < self.radius
    }
}

impl Game {
    pub fn throw_grenade(&mut self, thrower: usize, aim: Vector) {
        let player = &self.players[thrower];
        let weapon = &self.weapons[player.weapon];
        self.tally.throws += 1;
        self.grenades.push(Grenade {
            number: self.tally.throws,
            thrower,
            weapon: player.weapon,
            position: player.eyes(&self.physics.movement),
            velocity: aim * weapon.projectile_speed,
            fuse_seconds: weapon.fuse,
        });
    }

    pub fn fly_grenades(&mut self) -> fragmind::Result<()> {
        for mut grenade in std::mem::take(&mut self.grenades) {
            let weapon = &self.weapons[grenade.weapon];
            grenade.fly(&self.physics, weapon.projectile_gravity, weapon.bounce);
            if grenade.fuse_seconds > 0.0 {
                self.bots.report_projectile(
                    grenade.number,
                    Some(self.players[grenade.thrower].id),
                    grenade.weapon,
                    grenade.position.into(),
                    grenade.velocity.into(),
                )?;
                self.grenades.push(grenade);
            } else if weapon.smoke_radius > 0.0 {
                self.make_smoke(&grenade)?;
            } else {
                self.burst(&grenade)?;
            }
        }
        Ok(())
    }

    fn burst(&mut self, grenade: &Grenade) -> fragmind::Result<()> {
        for index in 0..self.players.len() {
            let weapon = &self.weapons[grenade.weapon];
            let player = &self.players[index];
            let centre = player.centre(&self.physics.movement);
            let share = 1.0 - centre.distance(grenade.position) / weapon.splash_radius;
            if share > 0.0
                && player.is_living_enemy_of(&self.players[grenade.thrower])
                && self.physics.is_clear(grenade.position, centre)
            {
                let has_killed = self.hurt(index, grenade.thrower, share * weapon.damage as f32)?;
                self.tally.frag_kills += u32::from(has_killed);
            }
        }
        Ok(())
    }

    fn make_smoke(&mut self, grenade: &Grenade) -> fragmind::Result<()> {
        let weapon = &self.weapons[grenade.weapon];
        // The cloud is thickest at the height of the eyes.
        let centre = grenade.position + Vector::Y * self.physics.movement.eye_height;
        let smoke = Concealment::smoke(centre.into(), weapon.smoke_radius);
        let id = self.bots.add_concealment(&smoke)?;
        self.clouds.push(Cloud {
            id,
            centre,
            radius: weapon.smoke_radius,
            seconds_left: weapon.smoke_time,
        });
        Ok(())
    }

    /// Counts down each cloud's time, and removes the clouds that have expired.
    pub fn remove_expired_smoke(&mut self) -> fragmind::Result<()> {
        for cloud in &mut self.clouds {
            cloud.seconds_left -= TICK_SECONDS;
        }
        let expired = self
            .clouds
            .extract_if(.., |cloud| cloud.seconds_left <= 0.0);
        for cloud in expired {
            self.bots.remove_concealment(cloud.id)?;
        }
        Ok(())
    }
}
