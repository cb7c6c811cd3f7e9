//! Smoke, rounds, sounds and saving, through components and messages.

use std::path::Path;

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use fragmind_bevy::fragmind::{
    self, Game, Level, PlayerState, Restored, Skill, Space, Vec3, Venue, Weapon,
};
use fragmind_bevy::{
    Bot, BuiltInMovement, Command, Concealment, Fragmind, FragmindPlugin, Person, Report, State,
};

const WEST: Vec3 = [-8.0, 0.0, 0.0];
const EAST: Vec3 = [8.0, 0.0, 0.0];

fn empty_match() -> App {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    let floor = [[-40.0, 0.0, -20.0], [40.0, 0.0, -20.0], [0.0, 0.0, 30.0]];
    let level = Level::from_triangles([floor]).with_spawns([WEST]);
    let mut app = App::new();
    app.add_plugins(FragmindPlugin::in_schedule(Update));
    app.insert_resource(Fragmind::new(&Venue::build(&game, &level).unwrap(), 1));
    app
}

fn spawn_bot(app: &mut App, state: PlayerState) -> Entity {
    app.world_mut()
        .spawn((Bot(Skill::Hard.into()), State(state)))
        .id()
}

fn commands(app: &mut App, bot: Entity, ticks: usize) -> Vec<fragmind::Command> {
    let tick = |_| {
        app.update();
        app.world().get::<Command>(bot).unwrap().0
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn a_bot_holds_its_fire_until_the_smoke_is_despawned() {
    let mut app = empty_match();
    let bot = spawn_bot(&mut app, PlayerState::new(WEST, 100));
    app.world_mut()
        .spawn((Person::default(), State(PlayerState::new(EAST, 100))));
    let smoke = fragmind::Concealment::smoke([0.0, 1.0, 0.0], 4.0);
    let smoke = app.world_mut().spawn(Concealment(smoke)).id();
    assert!(
        !commands(&mut app, bot, 200)
            .iter()
            .any(|command| command.fire)
    );

    app.world_mut().despawn(smoke);
    app.world_mut().write_message(Report::Sound {
        position: EAST,
        range: 50.0,
        source: None,
    });
    assert!(
        commands(&mut app, bot, 200)
            .iter()
            .any(|command| command.fire)
    );
}

#[test]
fn a_bot_stays_the_same_when_another_component_is_taken_off_its_entity() {
    let mut app = empty_match();
    let bot = spawn_bot(&mut app, PlayerState::new(WEST, 100));
    let smoke = fragmind::Concealment::smoke(WEST, 1.0);
    app.world_mut().entity_mut(bot).insert(Concealment(smoke));
    app.update();
    let id = app.world().resource::<Fragmind>().player(bot).unwrap();

    app.world_mut().entity_mut(bot).remove::<Concealment>();
    app.update();
    assert_eq!(app.world().resource::<Fragmind>().player(bot), Some(id));
}

#[test]
fn a_bot_stands_still_until_a_round_begins() {
    let mut app = empty_match();
    let bot = spawn_bot(&mut app, PlayerState::new(WEST, 100));
    app.world_mut().write_message(Report::RoundStarted(1.0));
    let moves = |command: &fragmind::Command| command.velocity != [0.0; 3];
    assert!(!commands(&mut app, bot, 60).iter().any(moves));
    assert!(commands(&mut app, bot, 60).iter().any(moves));
}

#[test]
fn a_match_goes_on_identically_in_another_world() {
    let mut app = empty_match();
    let bot = spawn_bot(&mut app, PlayerState::new(WEST, 100));
    app.world_mut().entity_mut(bot).insert(BuiltInMovement);
    commands(&mut app, bot, 100);
    let saved = app.world_mut().resource_mut::<Fragmind>().save();

    let mut loaded = empty_match();
    loaded.world_mut().spawn_empty();
    let twin = spawn_bot(&mut loaded, app.world().get::<State>(bot).unwrap().0);
    loaded.world_mut().entity_mut(twin).insert(BuiltInMovement);
    let mut fragmind = loaded.world_mut().resource_mut::<Fragmind>();
    assert_eq!(
        fragmind.restore(&saved, |_| twin, |_, _| None),
        Ok(Restored::Exactly)
    );
    assert_eq!(
        commands(&mut loaded, twin, 200),
        commands(&mut app, bot, 200)
    );
}

/// If this fails, the layout has changed: see `VERSION` in `src/saving.rs`.
#[test]
fn a_save_of_version_1_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1.bots");
    let mut app = empty_match();
    if std::env::var_os("WRITE_SAMPLE").is_some() {
        let mut saved_app = empty_match();
        let bot = spawn_bot(&mut saved_app, PlayerState::new(WEST, 100));
        commands(&mut saved_app, bot, 10);
        let saved = saved_app.world_mut().resource_mut::<Fragmind>().save();
        std::fs::write(&path, saved).unwrap();
    }
    let bot = spawn_bot(&mut app, PlayerState::new(WEST, 100));
    let mut saved_entities = 0;
    let map_entity = |_| {
        saved_entities += 1;
        bot
    };
    let saved = std::fs::read(path).unwrap();
    let mut fragmind = app.world_mut().resource_mut::<Fragmind>();
    fragmind.restore(&saved, map_entity, |_, _| None).unwrap();
    assert_eq!(saved_entities, 1);
    let moves = |command: &fragmind::Command| command.velocity != [0.0; 3];
    assert!(commands(&mut app, bot, 120).iter().any(moves));
}
