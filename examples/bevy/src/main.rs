//! A whole small game in headless Bevy: two teams with plasma guns fight over a hill, and pick up
//! health.

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use fragmind_bevy::fragmind::{
    self, BotOptions, Game, ItemKind, Level, ObjectiveKind, PlayerState, Skill, Space, Team, Venue,
    Weapon, WeaponId,
};
use fragmind_bevy::{
    Bot, BuiltInMovement, Command, Fragmind, FragmindPlugin, Item, Notice, Objective, Report,
    State, Think,
};
use glam::Vec3;

const TICK_SECONDS: f32 = 1.0 / 64.0;
const MATCH_TICKS: u32 = 120 * 64;
const RED_BASE: [f32; 3] = [-16.0, 0.0, -8.0];
const BLUE_BASE: [f32; 3] = [16.0, 0.0, 8.0];
const MEDKIT_POSITIONS: [[f32; 3]; 2] = [[-3.2, 0.0, -4.0], [3.2, 0.0, 4.0]];
const BOTS_PER_TEAM: u32 = 2;
const HILL_RADIUS: f32 = 3.0;

const FULL_HEALTH: i32 = 100;
const EYE_HEIGHT: f32 = 1.65;
const BODY_HALF_SIZE: Vec3 = Vec3::new(0.5, 0.9, 0.5);
const MEDKIT_HEALTH: i32 = 50;
const MEDKIT_RESPAWN_SECONDS: f32 = 10.0;
const PICKUP_RADIUS: f32 = 0.8;

/// The game's only weapon is its first.
const PLASMA_GUN: WeaponId = 0;
const REFIRE_SECONDS: f32 = 0.25;
const BOLT_DAMAGE: i32 = 20;
const BOLT_SPEED: f32 = 40.0;
const BOLT_LIFE_SECONDS: f32 = 2.0;

#[derive(Component)]
struct Bolt {
    owner: Entity,
    position: Vec3,
    velocity: Vec3,
    seconds_left: f32,
}

#[derive(Component, Default)]
struct RespawnTimer {
    seconds_left: f32,
}

#[derive(Resource, Debug, Default)]
struct Tally {
    kills: u32,
    pickups: u32,
    captures: u32,
}

fn main() -> fragmind::Result<()> {
    let mut app = App::new();
    app.add_plugins(FragmindPlugin::in_schedule(Update));
    app.insert_resource(Fragmind::new(&venue()?, 1));
    app.init_resource::<Tally>();
    app.add_systems(Startup, populate);
    let rules = (
        respawn_or_shoot,
        move_bolts,
        pick_up_medkits,
        capture_hill,
        fail_on_refusal,
    );
    app.add_systems(Update, rules.chain().after(Think));
    for _ in 0..MATCH_TICKS {
        app.update();
    }

    let tally = app.world().resource::<Tally>();
    println!("{tally:?}");
    assert!(tally.kills >= 10 && tally.pickups >= 3 && tally.captures >= 2);
    Ok(())
}

#[test]
fn bots_find_their_way_pick_things_up_and_kill_each_other() {
    main().unwrap();
}

/// Builds a floor, with a wall in front of each base.
fn venue() -> fragmind::Result<Venue> {
    let floor = [
        [-20.0, 0.0, -12.0],
        [20.0, 0.0, -12.0],
        [20.0, 0.0, 12.0],
        [-20.0, 0.0, 12.0],
    ];
    let wall = |x: f32, from_z: f32, to_z: f32| {
        [
            [x, 0.0, from_z],
            [x, 3.0, from_z],
            [x, 3.0, to_z],
            [x, 0.0, to_z],
        ]
    };
    let quads = [floor, wall(-9.0, -12.0, 4.0), wall(9.0, 12.0, -4.0)];
    let triangles = quads
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let level = Level::from_triangles(triangles).with_spawns([RED_BASE, BLUE_BASE]);

    let mut gun = Weapon::new("plasma", BOLT_DAMAGE, REFIRE_SECONDS);
    gun.projectile_speed = BOLT_SPEED;
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&gun)?;
    Venue::build(&game, &level)
}

fn populate(mut commands: Commands) {
    for team in [Team::Red, Team::Blue] {
        let mut options = BotOptions::from(Skill::Hard);
        options.team = Some(team);
        for _ in 0..BOTS_PER_TEAM {
            commands.spawn((Bot(options.clone()), BuiltInMovement));
        }
    }
    for position in MEDKIT_POSITIONS {
        let medkit = fragmind::Item::new(
            ItemKind::Health(MEDKIT_HEALTH),
            position,
            Some(MEDKIT_RESPAWN_SECONDS),
        );
        commands.spawn((Item(medkit), RespawnTimer::default()));
    }
    let hill = fragmind::Objective::new(ObjectiveKind::Zone(HILL_RADIUS), [0.0; 3], None);
    commands.spawn(Objective(hill));
}

/// A dead bot holds the fire key to respawn.
fn respawn_or_shoot(
    mut commands: Commands,
    mut bots: Query<(Entity, &Bot, &Command, &mut State)>,
    mut reports: MessageWriter<Report>,
) {
    for (entity, bot, command, mut state) in &mut bots {
        state.cooldown -= TICK_SECONDS;
        if command.fire && state.health <= 0 {
            let base = if bot.0.team == Some(Team::Red) {
                RED_BASE
            } else {
                BLUE_BASE
            };
            state.0 = PlayerState::new(base, FULL_HEALTH);
        } else if command.fire && state.cooldown <= 0.0 {
            commands.spawn(Bolt {
                owner: entity,
                position: Vec3::from(state.position) + Vec3::Y * EYE_HEIGHT,
                velocity: Vec3::from(command.aim) * BOLT_SPEED,
                seconds_left: BOLT_LIFE_SECONDS,
            });
            reports.write(Report::Shot(entity, command.weapon));
            state.cooldown = REFIRE_SECONDS;
        }
    }
}

fn move_bolts(
    mut commands: Commands,
    mut bolts: Query<(Entity, &mut Bolt)>,
    mut players: Query<(Entity, &mut State)>,
    mut fragmind: ResMut<Fragmind>,
    mut tally: ResMut<Tally>,
    mut reports: MessageWriter<Report>,
) -> Result {
    for (entity, mut bolt) in &mut bolts {
        let from = bolt.position;
        let to = from + bolt.velocity * TICK_SECONDS;
        bolt.position = to;
        bolt.seconds_left -= TICK_SECONDS;

        let hit = players
            .iter_mut()
            .find(|(player, state)| *player != bolt.owner && is_in_body(to, state));
        if let Some((victim, mut state)) = hit {
            state.health -= BOLT_DAMAGE;
            if state.health <= 0 {
                tally.kills += 1;
            }
            reports.write(Report::Damage {
                victim,
                attacker: Some(bolt.owner),
                damage: BOLT_DAMAGE,
            });
            commands.entity(entity).despawn();
        } else if bolt.seconds_left > 0.0 && fragmind.bots().is_clear(from.into(), to.into())? {
            // Bots dodge only the projectiles that they are told of.
            reports.write(Report::Projectile {
                entity,
                owner: Some(bolt.owner),
                weapon: PLASMA_GUN,
                position: to.into(),
                velocity: bolt.velocity.into(),
            });
        } else {
            commands.entity(entity).despawn();
        }
    }
    Ok(())
}

fn is_in_body(point: Vec3, player: &State) -> bool {
    let centre = Vec3::from(player.position) + Vec3::Y * BODY_HALF_SIZE.y;
    player.health > 0 && (point - centre).abs().cmplt(BODY_HALF_SIZE).all()
}

fn is_within(radius: f32, position: [f32; 3], player: &State) -> bool {
    player.health > 0 && Vec3::from(player.position).distance(position.into()) < radius
}

fn pick_up_medkits(
    mut medkits: Query<(Entity, &mut Item, &mut RespawnTimer)>,
    mut players: Query<(Entity, &mut State)>,
    mut tally: ResMut<Tally>,
    mut reports: MessageWriter<Report>,
) {
    for (entity, mut medkit, mut timer) in &mut medkits {
        timer.seconds_left -= TICK_SECONDS;
        let can_take = |state: &State| {
            state.health < FULL_HEALTH && is_within(PICKUP_RADIUS, medkit.position, state)
        };
        if timer.seconds_left <= 0.0
            && let Some((taker, mut state)) = players.iter_mut().find(|(_, state)| can_take(state))
        {
            state.health = (state.health + MEDKIT_HEALTH).min(FULL_HEALTH);
            timer.seconds_left = MEDKIT_RESPAWN_SECONDS;
            tally.pickups += 1;
            reports.write(Report::Pickup(taker, entity));
        }
        medkit.present = timer.seconds_left <= 0.0;
    }
}

/// A team takes the hill by having it to itself.
fn capture_hill(
    mut hill: Single<&mut Objective>,
    players: Query<(&Bot, &State)>,
    mut tally: ResMut<Tally>,
) {
    let on_hill = players
        .iter()
        .filter(|(_, state)| is_within(HILL_RADIUS, hill.position, state));
    let teams: Vec<Option<Team>> = on_hill.map(|(bot, _)| bot.0.team).collect();
    if let Some(&team) = teams.first()
        && team != hill.team
        && teams.iter().all(|&other| other == team)
    {
        hill.team = team;
        tally.captures += 1;
    }
}

fn fail_on_refusal(mut notices: MessageReader<Notice>) -> Result {
    for notice in notices.read() {
        if let Notice::Refused(_, error) = notice {
            return Err(error.clone().into());
        }
    }
    Ok(())
}
