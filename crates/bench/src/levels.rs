//! The levels and matches that the benchmarks measure on.

use std::sync::Arc;

use anyhow::Result;
use fragmind::native::{BotSpec, Mode};
use fragmind_arena::{Arena, Limits};
use fragmind_bot::{BrainKind, Venue};
use fragmind_formats::Map;
use fragmind_game::{Game, Skill};
use fragmind_nav::Nav;
use fragmind_testkit::{MapBuilder, installed_map};
use fragmind_world::Level;

const WARM_UP_SECONDS: u32 = 10;

const ROOM_SIZE: i32 = 768;
const ROOM_HEIGHT: i32 = 256;
const WALL_THICKNESS: i32 = 32;
const DOORWAY_WIDTH: i32 = 160;
/// Each room's doorways are shifted along their walls by a different amount, so that the rooms do
/// not line up. The shift grows by a step for each room and wraps round within the range.
const MIN_DOORWAY_OFFSET: i32 = 128;
const DOORWAY_OFFSET_RANGE: i32 = 320;
const SOUTH_DOORWAY_STEP: i32 = 97;
const WEST_DOORWAY_STEP: i32 = 61;
const OPEN_FLOOR_SPACING: i32 = 512;
const LEDGE_HEIGHT: i32 = 40;
const ITEMS_PER_ROOM: usize = 3;
const ITEM_CLASSES: [&str; 8] = [
    "weapon_rocketlauncher",
    "item_health_large",
    "weapon_railgun",
    "item_armor_combat",
    "weapon_lightning",
    "ammo_rockets",
    "weapon_shotgun",
    "item_health",
];

/// Loads one of OpenArena's maps for deathmatch.
pub fn installed_level(map: &str) -> Result<Level> {
    Ok(installed_map(map).level(Mode::Deathmatch)?)
}

/// Generates a grid of rooms. Each has two doorways, a pillar, a ledge, two spawn points and three
/// items.
pub fn room_grid(columns: i32, rows: i32) -> MapBuilder {
    let mut map = MapBuilder::room(
        [0, 0, 0],
        [columns * ROOM_SIZE, rows * ROOM_SIZE, ROOM_HEIGHT],
    );
    for room in 0..columns * rows {
        let x = room % columns * ROOM_SIZE;
        let y = room / columns * ROOM_SIZE;
        map = add_walls(map, room, x, y);
        map = add_contents(map, room, x, y);
    }
    map
}

/// Adds the south and the west wall of the room whose south-west corner is at `x`, `y`.
fn add_walls(map: MapBuilder, room: i32, x: i32, y: i32) -> MapBuilder {
    let doorway_x = x + MIN_DOORWAY_OFFSET + room * SOUTH_DOORWAY_STEP % DOORWAY_OFFSET_RANGE;
    let doorway_y = y + MIN_DOORWAY_OFFSET + room * WEST_DOORWAY_STEP % DOORWAY_OFFSET_RANGE;
    map.solid([x, y, 0], [doorway_x, y + WALL_THICKNESS, ROOM_HEIGHT])
        .solid(
            [doorway_x + DOORWAY_WIDTH, y, 0],
            [x + ROOM_SIZE, y + WALL_THICKNESS, ROOM_HEIGHT],
        )
        .solid([x, y, 0], [x + WALL_THICKNESS, doorway_y, ROOM_HEIGHT])
        .solid(
            [x, doorway_y + DOORWAY_WIDTH, 0],
            [x + WALL_THICKNESS, y + ROOM_SIZE, ROOM_HEIGHT],
        )
}

/// Adds a room's pillar, ledge, spawn points and items.
fn add_contents(map: MapBuilder, room: i32, x: i32, y: i32) -> MapBuilder {
    let item =
        |index: usize| ITEM_CLASSES[(ITEMS_PER_ROOM * room as usize + index) % ITEM_CLASSES.len()];
    map.solid([x + 352, y + 352, 0], [x + 448, y + 448, ROOM_HEIGHT])
        .solid([x + 560, y + 560, 0], [x + 688, y + 688, LEDGE_HEIGHT])
        .spawn_point([x + 160, y + 600, 0])
        .spawn_point([x + 600, y + 160, 0])
        .on_floor(item(0), [x + 624, y + 624, LEDGE_HEIGHT])
        .on_floor(item(1), [x + 200, y + 200, 0])
        .on_floor(item(2), [x + 400, y + 560, 0])
}

/// Generates one square floor without walls, with spawn points and items at even spacing.
pub fn open_floor(size: i32) -> MapBuilder {
    let mut map = MapBuilder::room([0, 0, 0], [size, size, ROOM_HEIGHT]);
    let columns = size / OPEN_FLOOR_SPACING;
    for place in 0..columns * columns {
        let x = place % columns * OPEN_FLOOR_SPACING + OPEN_FLOOR_SPACING / 2;
        let y = place / columns * OPEN_FLOOR_SPACING + OPEN_FLOOR_SPACING / 2;
        let item = ITEM_CLASSES[place as usize % ITEM_CLASSES.len()];
        map = map
            .spawn_point([x, y, 0])
            .on_floor(item, [x + OPEN_FLOOR_SPACING / 4, y, 0]);
    }
    map
}

/// Loads a map in a mode, with the game that is usual for the two.
pub fn load_venue(map: &Map, mode: Mode) -> Result<Arc<Venue>> {
    let level = map.level(mode)?;
    let game = Game::load(mode.default_game().unwrap_or(map.game_name()))?.adapted_to(&level);
    let venue = Venue::build(level, game, mode, |level, game| {
        Nav::build(level, game, &|_| {})
    })?;
    Ok(Arc::new(venue))
}

/// Builds a level's navigation for a deathmatch of OpenArena.
pub fn deathmatch_venue(level: Level) -> Arc<Venue> {
    let game = Game::openarena().adapted_to(&level);
    let nav =
        Nav::build(&level, &game, &|_| {}).expect("the benchmarks have no level that is too large");
    Arc::new(Venue::new(level, game, Mode::Deathmatch, nav))
}

/// Returns a match of expert bots with the default brain, some seconds after its start.
pub fn warmed_up_match(venue: &Arc<Venue>, bot_count: u32, tick_rate: u32) -> Arena {
    let mut arena = fragmind_check::empty_arena(venue, Limits::default(), 0, tick_rate);
    for _ in 0..bot_count {
        arena.add_bot(
            BotSpec::new(BrainKind::default(), Skill::EXPERT),
            None,
            None,
        );
    }
    for _ in 0..WARM_UP_SECONDS * tick_rate {
        arena.tick();
    }
    arena
}
