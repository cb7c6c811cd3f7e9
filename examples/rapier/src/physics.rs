//! The level in Rapier, and the character controller that moves players through it.

use std::error::Error;

use fragmind::{Command, Movement};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::*;

use crate::level::Scene;
use crate::player::Player;
use crate::rules::TICK_SECONDS;

const MIN_STEP_WIDTH: f32 = 0.1;
/// A player accelerates by at most this many metres per second squared.
const ACCELERATION: f32 = 45.0;

pub struct Physics {
    world: PhysicsWorld,
    controller: KinematicCharacterController,
    pub movement: Movement,
}

impl Physics {
    pub fn new(scene: &Scene, movement: Movement) -> Result<Self, Box<dyn Error>> {
        let corners = scene.triangles.concat();
        let indices = (0..corners.len() as u32)
            .step_by(3)
            .map(|first| [first, first + 1, first + 2])
            .collect();
        let mut world = PhysicsWorld::new();
        world.insert_collider(ColliderBuilder::trimesh(corners, indices)?, None);
        world.step();

        let autostep = CharacterAutostep {
            max_height: CharacterLength::Absolute(movement.step_height),
            min_width: CharacterLength::Absolute(MIN_STEP_WIDTH),
            include_dynamic_bodies: false,
        };
        let controller = KinematicCharacterController {
            autostep: Some(autostep),
            ..Default::default()
        };
        Ok(Self {
            world,
            controller,
            movement,
        })
    }

    /// Moves a player for one tick. The command gives the wanted velocity, and when to jump or crouch.
    /// Rapier's controller handles collisions and steps.
    pub fn walk(&self, player: &mut Player, command: &Command) {
        let has_headroom = self.is_clear(
            player.eyes(&self.movement),
            player.feet + Vector::Y * self.movement.height,
        );
        player.is_crouched = command.crouch || (player.is_crouched && !has_headroom);

        let gravity = self.movement.gravity;
        let rise_speed = if command.jump && player.is_on_ground {
            (2.0 * gravity * self.movement.jump_height).sqrt()
        } else {
            player.velocity.y
        };
        let wanted = Vector::from(command.velocity).with_y(0.0);
        let ground_velocity = player
            .velocity
            .with_y(0.0)
            .move_towards(wanted, ACCELERATION * TICK_SECONDS);
        let mean_rise_speed = rise_speed - 0.5 * gravity * TICK_SECONDS;
        let step = ground_velocity.with_y(mean_rise_speed) * TICK_SECONDS;

        let (body, pose) = self.body(player);
        let queries = self.world.query_pipeline();
        let moved = self
            .controller
            .move_shape(TICK_SECONDS, &queries, &body, &pose, step, |_| {});

        player.feet += moved.translation;
        player.is_on_ground = moved.grounded && mean_rise_speed <= 0.0;
        let next_rise_speed = if player.is_on_ground {
            0.0
        } else {
            rise_speed - gravity * TICK_SECONDS
        };
        player.velocity = ground_velocity.with_y(next_rise_speed);
    }

    /// Returns the distance along a ray to the level, and the normal there.
    pub fn cast_at_level(&self, ray: &Ray, range: f32) -> Option<(f32, Vector)> {
        let (_, hit) = self
            .world
            .query_pipeline()
            .cast_ray_and_get_normal(ray, range, true)?;
        Some((hit.time_of_impact, hit.normal))
    }

    /// Returns the distance along a ray to a player's body.
    pub fn cast_at_player(&self, ray: &Ray, range: f32, player: &Player) -> Option<f32> {
        let (body, pose) = self.body(player);
        body.cast_ray(&pose, ray, range, true)
    }

    pub fn is_clear(&self, from: Vector, to: Vector) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        self.cast_at_level(&Ray::new(from, direction), distance)
            .is_none()
    }

    fn body(&self, player: &Player) -> (Capsule, Pose) {
        let radius = self.movement.radius;
        let half_height = player.height(&self.movement) / 2.0;
        let pose = Pose::from_translation(player.centre(&self.movement));
        (Capsule::new_y(half_height - radius, radius), pose)
    }
}
