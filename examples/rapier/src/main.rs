//! A whole small game on Rapier's character controller, in metres, on a glTF level.
//!
//! To watch it: `cargo run --release -p rapier-example -- --stream | fragmind view -`

mod level;

use std::error::Error;
use std::io::Write;

use fragmind::{
    Bots, Command, Game, Item, ItemId, ItemKind, Level, Movement, PlayerId, PlayerState, Skill,
    Space, Venue, Weapon, WeaponId,
};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::*;

use crate::level::Scene;

const TICK_SECONDS: f32 = 1.0 / 30.0;
const MATCH_SECONDS: f32 = 90.0;
const FULL_HEALTH: i32 = 100;
/// These two lead up from the feet, in the default body of a [`Game`].
const TO_CENTRE: Vector = Vector::new(0.0, 0.9, 0.0);
const TO_EYES: Vector = Vector::new(0.0, 1.65, 0.0);
/// A player spawns just clear of the floor.
const SPAWN_LIFT: Vector = Vector::new(0.0, 0.05, 0.0);
const MIN_STEP_WIDTH: f32 = 0.1;
const PICKUP_RADIUS: f32 = 0.8;
const RESPAWN_SECONDS: f32 = 10.0;
const MAX_SHOT_RANGE: f32 = 100.0;
/// Weapons are numbered in the order in which they are added.
const RAILGUN: WeaponId = 1;

struct Player {
    id: PlayerId,
    state: PlayerState,
    kills: u32,
}

struct Pickup {
    id: ItemId,
    item: Item,
    respawns_at: f32,
    times_taken: u32,
}

struct Yard {
    physics: PhysicsWorld,
    controller: KinematicCharacterController,
    body: Capsule,
    movement: Movement,
    weapons: [Weapon; 2],
    spawns: Vec<Vector>,
    next_spawn: usize,
    bots: Bots,
    players: Vec<Player>,
    pickups: Vec<Pickup>,
    time: f32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut yard = Yard::new(&Scene::load()?)?;
    if std::env::args().any(|argument| argument == "--stream") {
        yard.bots.start_stream();
    }
    while yard.time < MATCH_SECONDS {
        yard.tick()?;
        for line in yard.bots.stream() {
            writeln!(std::io::stdout(), "{line}")?;
        }
    }

    for player in &yard.players {
        eprintln!(
            "{:<10} {:>3} kills",
            yard.bots.name(player.id)?,
            player.kills
        );
    }
    for pickup in &yard.pickups {
        eprintln!(
            "{:?} was taken {} times",
            pickup.item.kind, pickup.times_taken
        );
    }
    assert!(yard.players.iter().map(|player| player.kills).sum::<u32>() >= 10);
    assert!(yard.pickups.iter().all(|pickup| pickup.times_taken > 0));
    Ok(())
}

#[test]
fn bots_find_their_way_pick_things_up_and_kill_each_other() {
    main().unwrap();
}

fn weapons() -> [Weapon; 2] {
    let rifle = Weapon::new("rifle", 9, 0.2);
    let mut railgun = Weapon::new("railgun", 80, 1.0);
    railgun.rounds = 10;
    railgun.held_at_spawn = false;
    [rifle, railgun]
}

fn describe_game(weapons: &[Weapon]) -> fragmind::Result<Game> {
    let mut game = Game::new(Space::METRES_Y_UP);
    for weapon in weapons {
        game.add_weapon(weapon)?;
    }
    // Players cannot crouch in this game.
    let mut movement = game.movement();
    movement.crouch_height = movement.height;
    game.set_movement(movement)?;
    Ok(game)
}

fn physics_world(scene: &Scene) -> Result<PhysicsWorld, Box<dyn Error>> {
    let corners = scene.triangles.concat();
    let indices = (0..corners.len() as u32)
        .step_by(3)
        .map(|first| [first, first + 1, first + 2])
        .collect();
    let mut physics = PhysicsWorld::new();
    physics.insert_collider(ColliderBuilder::trimesh(corners, indices)?, None);
    physics.step();
    Ok(physics)
}

fn character_controller(movement: &Movement) -> KinematicCharacterController {
    let autostep = CharacterAutostep {
        max_height: CharacterLength::Absolute(movement.step_height),
        min_width: CharacterLength::Absolute(MIN_STEP_WIDTH),
        include_dynamic_bodies: false,
    };
    KinematicCharacterController {
        autostep: Some(autostep),
        ..Default::default()
    }
}

fn add_pickups(bots: &mut Bots, scene: &Scene) -> fragmind::Result<Vec<Pickup>> {
    let mut pickups = Vec::new();
    for (name, kind) in [
        ("railgun", ItemKind::Weapon(RAILGUN)),
        ("health", ItemKind::Health(50)),
    ] {
        for position in scene.markers(name) {
            let item = Item::new(kind, position.into(), Some(RESPAWN_SECONDS));
            let id = bots.add_item(&item)?;
            pickups.push(Pickup {
                id,
                item,
                respawns_at: 0.0,
                times_taken: 0,
            });
        }
    }
    Ok(pickups)
}

impl Yard {
    fn new(scene: &Scene) -> Result<Self, Box<dyn Error>> {
        let weapons = weapons();
        let game = describe_game(&weapons)?;
        let spawns = scene.markers("spawn");
        let triangles = scene
            .triangles
            .iter()
            .map(|triangle| triangle.map(Into::into));
        let level =
            Level::from_triangles(triangles).with_spawns(spawns.iter().map(|&spawn| spawn.into()));

        let mut bots = Bots::new(&Venue::build(&game, &level)?, 1);
        let mut players = Vec::new();
        for skill in [Skill::Normal, Skill::Hard, Skill::Expert] {
            let id = bots.add_bot(skill)?;
            players.push(Player {
                id,
                state: PlayerState::default(),
                kills: 0,
            });
        }
        let pickups = add_pickups(&mut bots, scene)?;

        let movement = game.movement();
        Ok(Self {
            physics: physics_world(scene)?,
            controller: character_controller(&movement),
            body: Capsule::new_y(TO_CENTRE.y - movement.radius, movement.radius),
            movement,
            weapons,
            spawns,
            next_spawn: 0,
            bots,
            players,
            pickups,
            time: 0.0,
        })
    }

    fn tick(&mut self) -> fragmind::Result<()> {
        self.time += TICK_SECONDS;
        for pickup in &mut self.pickups {
            pickup.item.present = self.time >= pickup.respawns_at;
            self.bots.set_item(pickup.id, &pickup.item)?;
        }
        for player in &self.players {
            self.bots.update(player.id, &player.state)?;
        }
        self.bots.think(TICK_SECONDS)?;

        for index in 0..self.players.len() {
            let player = &mut self.players[index];
            let command = self.bots.command(player.id)?;
            player.state.cooldown -= TICK_SECONDS;
            if player.state.health > 0 {
                self.walk(index, &command);
                self.pick_up(index)?;
                self.shoot(index, &command)?;
            } else if command.fire {
                self.respawn(index);
            }
        }
        Ok(())
    }

    fn respawn(&mut self, index: usize) {
        let position = self.spawns[self.next_spawn] + SPAWN_LIFT;
        self.next_spawn = (self.next_spawn + 1) % self.spawns.len();
        self.players[index].state = PlayerState::new(position.into(), FULL_HEALTH);
    }

    /// The bot says how fast it wants to go and when to jump. The rest is the controller's.
    fn walk(&mut self, index: usize, command: &Command) {
        let state = &mut self.players[index].state;
        let gravity = self.movement.gravity;
        let jump_speed = (2.0 * gravity * self.movement.jump_height).sqrt();
        let rise_speed = if command.jump && state.on_ground {
            jump_speed
        } else {
            state.velocity[1]
        };
        let mean_velocity =
            Vector::from(command.velocity).with_y(rise_speed - 0.5 * gravity * TICK_SECONDS);

        let feet = Vector::from(state.position);
        let pose = Pose::from_translation(feet + TO_CENTRE);
        let queries = self.physics.query_pipeline();
        let step = mean_velocity * TICK_SECONDS;
        let moved =
            self.controller
                .move_shape(TICK_SECONDS, &queries, &self.body, &pose, step, |_| {});

        state.position = (feet + moved.translation).into();
        state.on_ground = moved.grounded && mean_velocity.y <= 0.0;
        let next_rise_speed = if state.on_ground {
            0.0
        } else {
            rise_speed - gravity * TICK_SECONDS
        };
        state.velocity = (moved.translation / TICK_SECONDS)
            .with_y(next_rise_speed)
            .into();
    }

    fn pick_up(&mut self, index: usize) -> fragmind::Result<()> {
        let Player { id, state, .. } = &mut self.players[index];
        for pickup in &mut self.pickups {
            let distance = Vector::from(pickup.item.position).distance(state.position.into());
            if self.time < pickup.respawns_at || distance >= PICKUP_RADIUS {
                continue;
            }
            if let ItemKind::Health(points) = pickup.item.kind {
                state.health = (state.health + points).min(FULL_HEALTH);
            }
            pickup.respawns_at = self.time + RESPAWN_SECONDS;
            pickup.times_taken += 1;
            self.bots.report_pickup(*id, pickup.id)?;
        }
        Ok(())
    }

    fn shoot(&mut self, index: usize, command: &Command) -> fragmind::Result<()> {
        let weapon = &self.weapons[command.weapon];
        let shooter = &mut self.players[index];
        if !command.fire || shooter.state.cooldown > 0.0 {
            return Ok(());
        }
        shooter.state.cooldown = weapon.interval;
        let shooter_id = shooter.id;
        let ray = Ray::new(
            Vector::from(shooter.state.position) + TO_EYES,
            command.aim.into(),
        );
        self.bots.report_shot(shooter_id, command.weapon)?;

        let Some(victim_index) = self.first_player_hit(&ray, shooter_id) else {
            return Ok(());
        };
        let victim = &mut self.players[victim_index];
        victim.state.health -= weapon.damage;
        self.bots
            .report_damage(victim.id, Some(shooter_id), weapon.damage)?;
        if victim.state.health <= 0 {
            self.players[index].kills += 1;
        }
        Ok(())
    }

    fn first_player_hit(&self, ray: &Ray, shooter: PlayerId) -> Option<usize> {
        let wall = self
            .physics
            .query_pipeline()
            .cast_ray(ray, MAX_SHOT_RANGE, true);
        let mut range = wall.map_or(MAX_SHOT_RANGE, |(_, distance)| distance);
        let mut nearest = None;
        for (index, player) in self.players.iter().enumerate() {
            if player.id == shooter || player.state.health <= 0 {
                continue;
            }
            let pose = Pose::from_translation(Vector::from(player.state.position) + TO_CENTRE);
            if let Some(distance) = self.body.cast_ray(&pose, ray, range, true) {
                range = distance;
                nearest = Some(index);
            }
        }
        nearest
    }
}
