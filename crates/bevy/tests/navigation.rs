//! Links, volumes and geometry as components.

use bevy_app::{App, Update};
use bevy_ecs::prelude::*;
use fragmind_bevy::fragmind::{
    self, Game, Level, LinkKind, Order, PlayerState, Skill, Space, Vec3, Venue, VolumeRule, Weapon,
};
use fragmind_bevy::{
    Bot, BuiltInMovement, Command, Fragmind, FragmindPlugin, Geometry, Link, State, Volume,
};

const START: Vec3 = [-6.0, 0.0, 0.0];
const GOAL: Vec3 = [6.0, 0.0, 0.0];
const JOURNEY_TICKS: u32 = 640;

fn floor(west: f32, east: f32) -> [[Vec3; 3]; 2] {
    [
        [[west, 0.0, -5.0], [east, 0.0, -5.0], [east, 0.0, 5.0]],
        [[west, 0.0, -5.0], [east, 0.0, 5.0], [west, 0.0, 5.0]],
    ]
}

/// A bot that is sent to the goal, across a gap that is too wide to jump.
struct Crossing {
    app: App,
    bot: Entity,
}

impl Crossing {
    fn new() -> Self {
        let mut game = Game::new(Space::METRES_Y_UP);
        game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
        let banks = [floor(-9.0, -5.0), floor(5.0, 9.0)].concat();
        let level = Level::from_triangles(banks).with_spawns([START]);
        let mut app = App::new();
        app.add_plugins(FragmindPlugin::in_schedule(Update));
        app.insert_resource(Fragmind::new(&Venue::build(&game, &level).unwrap(), 1));
        let state = State(PlayerState::new(START, 100));
        let bot = (Bot(Skill::Normal.into()), BuiltInMovement, state);
        let bot = app.world_mut().spawn(bot).id();
        app.update();
        Self { app, bot }
    }

    fn spawn(&mut self, component: impl Bundle) -> Entity {
        self.app.world_mut().spawn(component).id()
    }

    fn spawn_bridge(&mut self) {
        let bridge = fragmind::Geometry::from_triangles(Space::METRES_Y_UP, &floor(-5.0, 5.0));
        self.spawn(Geometry(bridge.unwrap()));
    }

    /// Returns whether the bot gets there, and the entity of the link that it took.
    fn send(&mut self) -> (bool, Option<Entity>) {
        self.app.update();
        let mut fragmind = self.app.world_mut().resource_mut::<Fragmind>();
        let player = fragmind.player(self.bot).unwrap();
        fragmind.bots().finish_rebuilding();
        fragmind.bots().order(player, Order::GoTo(GOAL)).unwrap();
        let mut link_taken = None;
        for _ in 0..JOURNEY_TICKS {
            self.app.update();
            let world = self.app.world();
            if let Some(link) = world.get::<Command>(self.bot).unwrap().link {
                link_taken = world.resource::<Fragmind>().link_entity(link.id);
            }
            if world.get::<State>(self.bot).unwrap().position[0] > 5.5 {
                return (true, link_taken);
            }
        }
        (false, link_taken)
    }
}

#[test]
fn a_link_entity_is_taken_and_named_by_the_command() {
    let mut crossing = Crossing::new();
    assert_eq!(crossing.send(), (false, None));
    let zip_line = fragmind::Link::new(LinkKind::ZipLine, START, GOAL, 2.0);
    let zip_line = crossing.spawn(Link(zip_line));
    assert_eq!(crossing.send(), (true, Some(zip_line)));
}

#[test]
fn a_bridge_is_crossed_once_the_volume_on_it_is_despawned() {
    let mut crossing = Crossing::new();
    crossing.spawn_bridge();
    let corners = [[-4.9, -1.0, -6.0], [4.9, 9.0, 6.0]];
    let fire = crossing.spawn(Volume(fragmind::Volume::new(
        corners,
        VolumeRule::Forbidden,
    )));
    assert_eq!(crossing.send(), (false, None));
    crossing.app.world_mut().despawn(fire);
    assert_eq!(crossing.send(), (true, None));
}
