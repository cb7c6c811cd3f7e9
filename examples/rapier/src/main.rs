//! A whole small game on Rapier's character controller, in metres, on a glTF level.
//!
//! To watch it: `cargo run --release -p rapier-example -- --stream | fragmind view -`

mod level;

use std::io::Write;

use fragmind::{
    Bots, Command, Game, Item, ItemId, ItemKind, Level, PlayerId, PlayerState, Skill, Space, Venue, Weapon,
};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::*;

const DT: f32 = 1.0 / 30.0;
/// The default body of a `fragmind::Game`.
const CENTRE: Vector = Vector::new(0.0, 0.9, 0.0);
const EYES: Vector = Vector::new(0.0, 1.65, 0.0);

struct Player {
    id: PlayerId,
    state: PlayerState,
    kills: u32,
}

struct Pickup {
    id: ItemId,
    item: Item,
    back_at: f32,
    taken: u32,
}

struct Yard {
    physics: PhysicsWorld,
    controller: KinematicCharacterController,
    body: Capsule,
    movement: fragmind::Movement,
    weapons: [Weapon; 2],
    spawns: std::iter::Cycle<std::vec::IntoIter<Vector>>,
    bots: Bots,
    players: Vec<Player>,
    pickups: Vec<Pickup>,
    time: f32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut yard = Yard::new(&level::Scene::load()?)?;
    if std::env::args().any(|argument| argument == "--stream") {
        yard.bots.start_stream();
    }
    while yard.time < 90.0 {
        yard.tick()?;
        yard.bots.stream().try_for_each(|line| writeln!(std::io::stdout(), "{line}"))?;
    }
    for player in &yard.players {
        eprintln!("{:<10} {:>3} kills", yard.bots.name(player.id)?, player.kills);
    }
    yard.pickups.iter().for_each(|pickup| eprintln!("{:?} was taken {} times", pickup.item.kind, pickup.taken));
    assert!(
        yard.players.iter().map(|player| player.kills).sum::<u32>() >= 10
            && yard.pickups.iter().all(|pickup| pickup.taken > 0)
    );
    Ok(())
}

#[test]
fn bots_find_their_way_pick_things_up_and_kill_each_other() {
    main().unwrap();
}

impl Yard {
    fn new(scene: &level::Scene) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut physics, corners) = (PhysicsWorld::new(), scene.triangles.concat());
        let indices = (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
        physics.insert_collider(ColliderBuilder::trimesh(corners, indices)?, None);
        physics.step();

        let (mut game, mut railgun) = (Game::new(Space::METRES_Y_UP), Weapon::new("railgun", 80, 1.0));
        (railgun.rounds, railgun.held_at_spawn) = (10, false);
        let weapons = [Weapon::new("rifle", 9, 0.2), railgun];
        weapons.iter().try_for_each(|weapon| game.add_weapon(weapon).map(drop))?;
        let mut movement = game.movement();
        movement.crouch_height = movement.height;
        game.set_movement(movement)?;
        let (spawns, triangles) =
            (scene.places("spawn"), scene.triangles.iter().map(|triangle| triangle.map(Into::into)));
        let level = Level::from_triangles(triangles).with_spawns(spawns.iter().map(|&spawn| spawn.into()));
        let (mut bots, mut players, mut pickups) =
            (Bots::new(&Venue::build(&game, &level)?, 1), Vec::new(), Vec::new());
        for skill in [Skill::Normal, Skill::Hard, Skill::Expert] {
            players.push(Player { id: bots.add_bot(skill)?, state: PlayerState::default(), kills: 0 });
        }
        for (name, kind) in [("railgun", ItemKind::Weapon(1)), ("health", ItemKind::Health(50))] {
            for item in scene.places(name).into_iter().map(|place| Item::new(kind, place.into(), Some(10.0))) {
                pickups.push(Pickup { id: bots.add_item(&item)?, item, back_at: 0.0, taken: 0 });
            }
        }
        let [max_height, min_width] = [movement.step_height, 0.1].map(CharacterLength::Absolute);
        let autostep = Some(CharacterAutostep { max_height, min_width, include_dynamic_bodies: false });
        let controller = KinematicCharacterController { autostep, ..Default::default() };
        let body = Capsule::new_y(CENTRE.y - movement.radius, movement.radius);
        Ok(Self {
            physics,
            controller,
            body,
            movement,
            weapons,
            spawns: spawns.into_iter().cycle(),
            bots,
            players,
            pickups,
            time: 0.0,
        })
    }

    fn tick(&mut self) -> fragmind::Result<()> {
        self.time += DT;
        for pickup in &mut self.pickups {
            pickup.item.present = self.time >= pickup.back_at;
            self.bots.set_item(pickup.id, &pickup.item)?;
        }
        self.players.iter().try_for_each(|player| self.bots.update(player.id, &player.state))?;
        self.bots.think(DT)?;
        for me in 0..self.players.len() {
            let (command, state) = (self.bots.command(self.players[me].id)?, &mut self.players[me].state);
            state.cooldown -= DT;
            if state.health > 0 {
                self.walk(me, &command);
                self.pick_up(me)?;
                self.shoot(me, &command)?;
            } else if let Some(spawn) = command.fire.then(|| self.spawns.next()).flatten() {
                *state = PlayerState::new((spawn + Vector::Y * 0.05).into(), 100);
            }
        }
        Ok(())
    }

    /// The bot says how fast it wants to go and when to jump. The rest is the controller's.
    fn walk(&mut self, me: usize, command: &Command) {
        let (state, gravity) = (&mut self.players[me].state, self.movement.gravity);
        let jumps = command.jump && state.on_ground;
        let rise = if jumps { (2.0 * gravity * self.movement.jump_height).sqrt() } else { state.velocity[1] };
        let (feet, velocity) =
            (Vector::from(state.position), Vector::from(command.velocity).with_y(rise - 0.5 * gravity * DT));
        let (queries, pose) = (self.physics.query_pipeline(), Pose::from_translation(feet + CENTRE));
        let moved = self.controller.move_shape(DT, &queries, &self.body, &pose, velocity * DT, |_| {});
        (state.position, state.on_ground) = ((feet + moved.translation).into(), moved.grounded && velocity.y <= 0.0);
        state.velocity =
            (moved.translation / DT).with_y(if state.on_ground { 0.0 } else { rise - gravity * DT }).into();
    }

    fn pick_up(&mut self, me: usize) -> fragmind::Result<()> {
        let Player { id, state, .. } = &mut self.players[me];
        for pickup in &mut self.pickups {
            if self.time >= pickup.back_at && Vector::from(pickup.item.position).distance(state.position.into()) < 0.8 {
                state.health = if let ItemKind::Health(points) = pickup.item.kind {
                    (state.health + points).min(100)
                } else {
                    state.health
                };
                (pickup.back_at, pickup.taken) =
                    (self.time + pickup.item.respawn.unwrap_or(f32::MAX), pickup.taken + 1);
                self.bots.report_pickup(*id, pickup.id)?;
            }
        }
        Ok(())
    }

    fn shoot(&mut self, me: usize, command: &Command) -> fragmind::Result<()> {
        let (weapon, Player { id, state, .. }) = (&self.weapons[command.weapon], &mut self.players[me]);
        if !command.fire || state.cooldown > 0.0 {
            return Ok(());
        }
        state.cooldown = weapon.interval;
        let (shooter, ray) = (*id, Ray::new(Vector::from(state.position) + EYES, command.aim.into()));
        self.bots.report_shot(shooter, command.weapon)?;
        let reach = self.physics.query_pipeline().cast_ray(&ray, 100.0, true).map_or(100.0, |(_, distance)| distance);
        let hit = |other: &Player| {
            self.body.cast_ray(&Pose::from_translation(Vector::from(other.state.position) + CENTRE), &ray, reach, true)
        };
        let hits = self
            .players
            .iter_mut()
            .filter(|other| other.id != shooter && other.state.health > 0)
            .filter_map(|other| Some((hit(other)?, other)));
        let Some((_, victim)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(()) };
        victim.state.health -= weapon.damage;
        self.bots.report_damage(victim.id, Some(shooter), weapon.damage)?;
        self.players[me].kills += u32::from(victim.state.health <= 0);
        Ok(())
    }
}
