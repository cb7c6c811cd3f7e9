//! The maps that the live QuakeWorld tests play on.

use fragmind_world::{Aabb, Vec3};

use crate::quake_bsp::BoxMap;

/// Entities are placed this far above the floor, and fall onto it.
const DROP_HEIGHT: f32 = 32.0;

/// Returns the compiled map `cage`, `terrace`, `bases` or `outpost`.
pub fn quake_map(name: &str) -> Vec<u8> {
    match name {
        "cage" => cage().compile(),
        "terrace" => terrace().compile(),
        "bases" => bases().compile(),
        "outpost" => outpost().compile(),
        _ => panic!("there is no test map {name}"),
    }
}

/// A small room that needs the protocol's extensions, for its coordinates and its entities' numbers.
fn outpost() -> BoxMap {
    const MIDDLE: f32 = 6000.0;
    const FILLER_ENTITIES: usize = 560;

    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(MIDDLE - 448.0, -448.0, 0.0),
        Vec3::new(MIDDLE + 448.0, 448.0, 256.0),
    ));
    map.add_solid([MIDDLE - 96.0, -96.0, 0.0], [MIDDLE + 96.0, 96.0, 256.0]);
    for _ in 0..FILLER_ENTITIES {
        map.add_entity("info_notnull", [MIDDLE, 200.0, DROP_HEIGHT]);
    }
    for [x, y] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        map.add_entity(
            "info_player_deathmatch",
            [MIDDLE + 384.0 * x, 384.0 * y, DROP_HEIGHT],
        );
        map.add_entity(
            "weapon_lightning",
            [MIDDLE + 288.0 * x, 288.0 * y, DROP_HEIGHT],
        );
    }
    map
}

/// A small room for capture the flag, with no weapons to hold a carrier up.
fn bases() -> BoxMap {
    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(-448.0, -448.0, 0.0),
        Vec3::new(448.0, 448.0, 256.0),
    ));
    for (team, side) in [(1, -1.0), (2, 1.0)] {
        map.add_entity(
            &format!("item_flag_team{team}"),
            [320.0 * side, 0.0, DROP_HEIGHT],
        );
        for y in [-384.0, 384.0] {
            map.add_entity(
                &format!("info_player_team{team}"),
                [384.0 * side, y, DROP_HEIGHT],
            );
            map.add_entity("info_player_deathmatch", [128.0 * side, y, DROP_HEIGHT]);
        }
    }
    map
}

/// A small room with one pillar and strong weapons, where frags come quickly.
fn cage() -> BoxMap {
    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(-448.0, -448.0, 0.0),
        Vec3::new(448.0, 448.0, 256.0),
    ));
    map.add_solid([-96.0, -96.0, 0.0], [96.0, 96.0, 256.0]);
    for [x, y] in [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]] {
        map.add_entity(
            "info_player_deathmatch",
            [384.0 * x, 384.0 * y, DROP_HEIGHT],
        );
        map.add_entity("weapon_supernailgun", [288.0 * x, 288.0 * y, DROP_HEIGHT]);
    }
    for [x, y] in [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]] {
        map.add_entity(
            "info_player_deathmatch",
            [384.0 * x, 384.0 * y, DROP_HEIGHT],
        );
        map.add_entity("weapon_lightning", [256.0 * x, 256.0 * y, DROP_HEIGHT]);
    }
    map
}

/// A yard for testing movement, with low blocks, a wall, and stairs up to a terrace along its east
/// side.
fn terrace() -> BoxMap {
    const STEP_HEIGHT: f32 = 16.0;
    const STEP_DEPTH: f32 = 32.0;
    const STEP_COUNT: u8 = 6;
    const TERRACE_EDGE: f32 = 256.0;
    const TERRACE_HEIGHT: f32 = STEP_HEIGHT * STEP_COUNT as f32;

    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(-512.0, -384.0, 0.0),
        Vec3::new(512.0, 384.0, 320.0),
    ));
    map.add_solid([TERRACE_EDGE, -384.0, 0.0], [512.0, 384.0, TERRACE_HEIGHT]);
    for step in (1..STEP_COUNT).map(f32::from) {
        let height = TERRACE_HEIGHT - step * STEP_HEIGHT;
        map.add_solid(
            [TERRACE_EDGE - step * STEP_DEPTH, -192.0, 0.0],
            [TERRACE_EDGE, 192.0, height],
        );
    }
    map.add_solid([-160.0, -128.0, 0.0], [-128.0, 128.0, 320.0]);
    map.add_solid([-384.0, -96.0, 0.0], [-256.0, 96.0, STEP_HEIGHT]);
    map.add_solid([-64.0, 224.0, 0.0], [32.0, 320.0, 2.0 * STEP_HEIGHT]);
    for y in [-304.0, 304.0] {
        map.add_entity("info_player_deathmatch", [-448.0, y, DROP_HEIGHT]);
        map.add_entity("info_player_deathmatch", [-160.0, y, DROP_HEIGHT]);
        map.add_entity(
            "info_player_deathmatch",
            [448.0, y, TERRACE_HEIGHT + DROP_HEIGHT],
        );
        map.add_entity("weapon_supershotgun", [-304.0, y, DROP_HEIGHT]);
    }
    map.add_entity(
        "weapon_rocketlauncher",
        [384.0, 0.0, TERRACE_HEIGHT + DROP_HEIGHT],
    );
    map.add_entity("item_armor1", [-32.0, 0.0, DROP_HEIGHT]);
    map
}
