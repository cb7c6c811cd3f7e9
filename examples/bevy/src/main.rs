//! A whole small game in headless Bevy: two teams with plasma guns fight over a hill, and pick up health.

use bevy_app::{App, Startup, Update};
use bevy_ecs::prelude::*;
use fragmind_bevy::fragmind::{self, BotOptions, ItemKind, ObjectiveKind, PlayerState, Skill, Team};
use fragmind_bevy::{
    Bot, BuiltInMovement, Command, Fragmind, FragmindPlugin, Item, Notice, Objective, Report, State, Think,
};
use glam::Vec3;

const DT: f32 = 1.0 / 64.0;
const BASES: [(Team, [f32; 3]); 2] = [(Team::Red, [-16.0, 0.0, -8.0]), (Team::Blue, [16.0, 0.0, 8.0])];
const BOLT_SPEED: f32 = 40.0;
const DAMAGE: i32 = 20;
const INTERVAL: f32 = 0.25;
const HILL_RADIUS: f32 = 3.0;

#[derive(Component)]
struct Bolt {
    owner: Entity,
    position: Vec3,
    velocity: Vec3,
    seconds_left: f32,
}

/// Seconds until an item is back.
#[derive(Component, Default)]
struct Away(f32);

#[derive(Resource, Debug, Default)]
struct Tally {
    kills: u32,
    pickups: u32,
    captures: u32,
}

fn main() -> fragmind::Result<()> {
    let mut app = App::new();
    app.add_plugins(FragmindPlugin::in_schedule(Update))
        .insert_resource(Fragmind::new(&venue()?, 1))
        .init_resource::<Tally>();
    app.add_systems(Startup, populate)
        .add_systems(Update, (act, fly, pick_up, hold_hill, complain).chain().after(Think));
    (0..120 * 64).for_each(|_| app.update());
    let tally = app.world().resource::<Tally>();
    println!("{tally:?}");
    assert!(tally.kills >= 10 && tally.pickups >= 3 && tally.captures >= 2);
    Ok(())
}

#[test]
fn bots_find_their_way_pick_things_up_and_kill_each_other() {
    main().unwrap();
}

/// A floor, with a wall in front of each base.
fn venue() -> fragmind::Result<fragmind::Venue> {
    let floor = [[-20.0, 0.0, -12.0], [20.0, 0.0, -12.0], [20.0, 0.0, 12.0], [-20.0, 0.0, 12.0]];
    let wall = |x: f32, z: f32| [[x, 0.0, z], [x, 3.0, z], [x, 3.0, -z / 3.0], [x, 0.0, -z / 3.0]];
    let triangles =
        [floor, wall(-9.0, -12.0), wall(9.0, 12.0)].into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let (mut game, mut gun) =
        (fragmind::Game::new(fragmind::Space::METRES_Y_UP), fragmind::Weapon::new("plasma", DAMAGE, INTERVAL));
    gun.projectile_speed = BOLT_SPEED;
    game.add_weapon(&gun)?;
    fragmind::Venue::build(&game, &fragmind::Level::from_triangles(triangles).with_spawns(BASES.map(|(_, base)| base)))
}

fn populate(mut commands: Commands) {
    for (team, [x, y, z]) in BASES {
        let mut options = BotOptions::from(Skill::Hard);
        options.team = Some(team);
        commands.spawn_batch([(); 2].map(|()| (Bot(options.clone()), BuiltInMovement)));
        commands.spawn((
            Item(fragmind::Item::new(ItemKind::Health(50), [x / 5.0, y, z / 2.0], Some(10.0))),
            Away::default(),
        ));
    }
    commands.spawn(Objective(fragmind::Objective::new(ObjectiveKind::Zone(HILL_RADIUS), [0.0; 3], None)));
}

fn act(
    mut commands: Commands,
    mut bots: Query<(Entity, &Bot, &Command, &mut State)>,
    mut reports: MessageWriter<Report>,
) {
    for (entity, bot, command, mut state) in &mut bots {
        state.cooldown -= DT;
        if command.fire && state.health <= 0 {
            state.0 = PlayerState::new(BASES[usize::from(bot.0.team == Some(Team::Blue))].1, 100);
        } else if command.fire && state.cooldown <= 0.0 {
            let (position, velocity) =
                (Vec3::from(state.position) + Vec3::Y * 1.65, Vec3::from(command.aim) * BOLT_SPEED);
            commands.spawn(Bolt { owner: entity, position, velocity, seconds_left: 2.0 });
            reports.write(Report::Shot(entity, command.weapon));
            state.cooldown = INTERVAL;
        }
    }
}

fn fly(
    mut commands: Commands,
    mut bolts: Query<(Entity, &mut Bolt)>,
    mut players: Query<(Entity, &mut State)>,
    mut fragmind: ResMut<Fragmind>,
    mut tally: ResMut<Tally>,
    mut reports: MessageWriter<Report>,
) -> Result {
    for (entity, mut bolt) in &mut bolts {
        let (owner, from, to) = (bolt.owner, bolt.position, bolt.position + bolt.velocity * DT);
        (bolt.position, bolt.seconds_left) = (to, bolt.seconds_left - DT);
        let touches = |state: &State| {
            ((to - Vec3::from(state.position) - Vec3::Y * 0.9).abs() - Vec3::new(0.5, 0.9, 0.5)).max_element() < 0.0
        };
        if let Some((victim, mut state)) =
            players.iter_mut().find(|(other, state)| *other != owner && state.health > 0 && touches(state))
        {
            state.health -= DAMAGE;
            tally.kills += u32::from(state.health <= 0);
            reports.write(Report::Damage { victim, attacker: Some(owner), damage: DAMAGE });
        } else if bolt.seconds_left > 0.0 && fragmind.bots().is_clear(from.into(), to.into())? {
            reports.write(Report::Projectile {
                entity,
                owner: Some(owner),
                weapon: 0,
                position: to.into(),
                velocity: bolt.velocity.into(),
            });
            continue;
        }
        commands.entity(entity).despawn();
    }
    Ok(())
}

fn pick_up(
    mut items: Query<(Entity, &mut Item, &mut Away)>,
    mut players: Query<(Entity, &mut State)>,
    mut tally: ResMut<Tally>,
    mut reports: MessageWriter<Report>,
) {
    for (entity, mut item, mut away) in &mut items {
        away.0 -= DT;
        let can_take = |state: &State| {
            (1..100).contains(&state.health) && Vec3::from(state.position).distance(item.position.into()) < 0.8
        };
        if let Some((taker, mut state)) = players.iter_mut().find(|(_, state)| away.0 <= 0.0 && can_take(state)) {
            (state.health, away.0, tally.pickups) =
                ((state.health + 50).min(100), item.respawn.unwrap_or(f32::MAX), tally.pickups + 1);
            reports.write(Report::Pickup(taker, entity));
        }
        item.present = away.0 <= 0.0;
    }
}

fn hold_hill(mut hill: Single<&mut Objective>, players: Query<(&Bot, &State)>, mut tally: ResMut<Tally>) {
    let is_there =
        |state: &State| state.health > 0 && Vec3::from(state.position).distance(hill.position.into()) < HILL_RADIUS;
    let teams = Vec::from_iter(players.iter().filter(|(_, state)| is_there(state)).map(|(bot, _)| bot.0.team));
    if let Some(&team) = teams.first().filter(|&first| teams.iter().all(|team| team == first) && *first != hill.team) {
        (hill.team, tally.captures) = (team, tally.captures + 1);
    }
}

fn complain(mut notices: MessageReader<Notice>) -> Result {
    notices
        .read()
        .try_for_each(|notice| if let Notice::Refused(_, error) = notice { Err(error.clone().into()) } else { Ok(()) })
}
