//! A box gets through whatever it fits, wherever that lies on the grid.

use fragmind_game::Game;
use fragmind_nav::Goal;
use fragmind_testkit::{BoxMap, MapBuilder};
use fragmind_world::{Aabb, Vec3};

use crate::harness::*;
use crate::levels::*;

/// The bodies of all the built-in games are this wide at most.
const BODY_WIDTH: i32 = 32;
const GRID_OFFSETS: std::ops::Range<i32> = 0..16;

fn body_width(game: &'static str) -> i32 {
    let hull = flat_corridor().for_game(game).game().movement.standing;
    hull.size().x as i32
}

#[test]
fn an_opening_2_units_wider_than_the_box_is_passed_at_every_offset() {
    for game in GAMES {
        for (depth, offset) in [8, 200]
            .into_iter()
            .flat_map(|depth| GRID_OFFSETS.map(move |offset| (depth, offset)))
        {
            let south = 20 + offset;
            let north = south + body_width(game) + 2;
            let sketch = flat_corridor()
                .for_game(game)
                .solid([offset, -128, 0], [offset + depth, south, 640])
                .solid([offset, north, 0], [offset + depth, 128, 640]);
            let tick_rate = TICK_RATES[offset as usize % 3];
            println!("{game}, {depth} deep, at {offset}");
            let seconds = Harness::new(&sketch, tick_rate).fetch_pickups();
            assert!(seconds < 8.0, "{seconds} s");
        }
    }
}

/// The map is compiled, since a body then fits where it touches a wall, and the grid has cells there.
#[test]
fn a_winding_passage_whose_walls_lie_on_the_grid_is_passed_without_a_snag() {
    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(-512.0, -128.0, 0.0),
        Vec3::new(512.0, 128.0, 256.0),
    ));
    map.add_entity("info_player_deathmatch", [-448.0, 0.0, 32.0]);
    map.add_entity("item_health", [448.0, 0.0, 8.0]);
    for west in [-288.0, -96.0, 96.0] {
        map.add_solid([west, -128.0, 0.0], [west + 48.0, 80.0, 256.0]);
        map.add_solid([west + 96.0, -80.0, 0.0], [west + 144.0, 128.0, 256.0]);
    }
    for tick_rate in TICK_RATES {
        let game = Game::load("quake").unwrap();
        let seconds = Harness::in_level(map.level(), game, tick_rate).fetch_pickups();
        assert!(seconds < 10.0, "{seconds} s at {tick_rate} ticks a second");
    }
}

#[test]
fn a_ledge_8_units_wide_is_walked_at_every_offset() {
    for game in GAMES {
        for offset in GRID_OFFSETS {
            let wall = -64 + offset;
            let sketch = lava_pit(320)
                .for_game(game)
                .solid([-512, -128, 0], [512, wall, 640])
                .solid([-320, wall, -16], [320, wall + 8, 0]);
            println!("{game} at {offset}");
            Harness::new(&sketch, TICK_RATES[offset as usize % 3]).fetch_pickups();
        }
    }
}

#[test]
fn a_gate_of_several_bars_is_passed_wherever_they_meet() {
    let keys = [("angle", "-1"), ("targetname", "gate"), ("wait", "-1")];
    for offset in GRID_OFFSETS {
        let mut sketch = with_doorway(flat_corridor(), 96, 32)
            .for_game("quake")
            .brush_entity(
                "trigger_multiple",
                [-400, -128, 0],
                [-300, 128, 64],
                &[("target", "gate")],
            );
        for south in [-40 + offset, -16 + offset, 8 + offset] {
            sketch = sketch.brush_entity("func_door", [-4, south, 0], [4, south + 8, 112], &keys);
        }
        println!("at {offset}");
        Harness::new(&sketch, 40).fetch_pickups();
    }
}

#[test]
fn a_swimmer_gets_over_a_bank_16_units_high() {
    let sketch = corridor(&[floor(0, 512, 16)])
        .for_game("quake")
        .textured_box("*water1", [-512, -128, -256], [0, 128, 0]);
    for tick_rate in TICK_RATES {
        Harness::new(&sketch, tick_rate).fetch_pickups();
    }
}

/// Returns rooms that are joined by tight places of several kinds, with a pickup beyond each. The
/// last two pickups are behind a slit and on a pillar, and are out of a walker's reach.
fn tight_rooms(shift: [i32; 2], mirror: [i32; 2]) -> MapBuilder {
    let place = |[x, y, z]: [i32; 3]| [x * mirror[0] + shift[0], y * mirror[1] + shift[1], z];
    let corners = |a: [i32; 3], b: [i32; 3]| {
        let [a, b] = [place(a), place(b)];
        [i32::min, i32::max].map(|pick| [0, 1, 2].map(|axis| pick(a[axis], b[axis])))
    };
    let gap = BODY_WIDTH + 2;
    let solids = [
        ([200, 0, 0], [216, 50, 400]),
        ([200, 50 + gap, 0], [216, 256, 400]),
        ([400, 0, 0], [520, 140, 400]),
        ([400, 140 + gap, 0], [520, 256, 400]),
        ([600, 0, 0], [640, 40, 40]),
        ([700, 0, 0], [716, 100, 400]),
        ([700, 100 + BODY_WIDTH - 2, 0], [716, 256, 400]),
        ([20, 200, 0], [60, 240, 340]),
    ];
    let pickups = [
        [300, 200, 0],
        [560, 220, 0],
        [620, 20, 40],
        [850, 128, 0],
        [40, 220, 340],
    ];

    let [min, max] = corners([0, 0, 0], [900, 256, 400]);
    let mut sketch = MapBuilder::room(min, max)
        .for_game("quake")
        .spawn_point(place([100, 128, 0]));
    for (a, b) in solids {
        let [min, max] = corners(a, b);
        sketch = sketch.solid(min, max);
    }
    for pickup in pickups {
        sketch = sketch.on_floor("item_health", place(pickup));
    }
    sketch
}

#[test]
fn a_level_that_is_shifted_or_mirrored_reaches_the_same_pickups() {
    const MIRRORS: [[i32; 2]; 4] = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

    for offset in GRID_OFFSETS {
        let shift = [offset, offset * 7 % 16];
        for mirror in MIRRORS {
            let mut harness = Harness::new(&tight_rooms(shift, mirror), 40);
            let is_reachable = [0, 1, 2, 3, 4].map(|pickup| {
                harness.nav.unreachable_reason(pickup).is_none()
                    && harness.nav.trick_needed(pickup).is_none()
            });
            assert_eq!(
                is_reachable,
                [true, true, true, false, false],
                "{shift:?} {mirror:?}"
            );
            for pickup in 0..3 {
                let position = harness.level.pickups[pickup].origin;
                while !harness.game.pickups.touches(harness.origin(), position) {
                    harness.tick_towards(Goal::Pickup(pickup));
                    assert!(harness.time < 20.0, "{shift:?} {mirror:?} {pickup}");
                }
            }
        }
    }
}

/// Returns levels whose only way to the pickup is an opening from `near` to `far` along Y.
fn levels_with_narrow_opening(near: i32, far: i32) -> [(&'static str, MapBuilder); 4] {
    let divided = |floor: i32, depth: i32| {
        MapBuilder::room([-300, -128, floor], [300, 128, 200])
            .solid([0, -128, floor], [depth, near, 200])
            .solid([0, far, floor], [depth, 128, 200])
    };
    let window = divided(0, 16)
        .solid([0, near, 0], [16, far, 32])
        .spawn_point([-200, 60, 0])
        .on_floor("item_health", [200, -60, 0]);
    let hatch = MapBuilder::room([-200, -128, 0], [200, 128, 300])
        .solid([-200, -128, 120], [near, 128, 136])
        .solid([far, -128, 120], [200, 128, 136])
        .solid([near, -128, 120], [far, near, 136])
        .solid([near, far, 120], [far, 128, 136])
        .spawn_point([-150, 60, 136])
        .on_floor("item_health", [150, -60, 0]);
    let pipe = divided(-200, 16)
        .solid([0, near, -200], [16, far, -140])
        .solid([0, near, -60], [16, far, 200])
        .textured_box("liquids/water", [-300, -128, -200], [300, 128, 0])
        .spawn_point([-200, 60, -60])
        .on_floor("item_health", [200, -60, -200]);
    let bank = divided(-200, 64)
        .solid([0, -128, -200], [300, 128, 8])
        .textured_box("liquids/water", [-300, -128, -200], [0, 128, 0])
        .spawn_point([-200, 60, -60])
        .on_floor("item_health", [200, -60, 8]);
    [
        ("window", window),
        ("hatch", hatch),
        ("pipe", pipe),
        ("bank", bank),
    ]
}

#[test]
fn an_opening_2_units_wider_than_the_box_is_jumped_dropped_and_swum_through() {
    for offset in GRID_OFFSETS {
        for (name, sketch) in levels_with_narrow_opening(offset, offset + 32) {
            println!("{name} at {offset}");
            Harness::new(&sketch, TICK_RATES[offset as usize % 3]).fetch_pickups();
        }
    }
}
