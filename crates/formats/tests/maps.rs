//! Tests the readers of map source, and the levels that are built from it.

use fragmind_formats::{DEFAULT_MAP, Map, MapFormat, SearchPath};
use fragmind_game::Mode;
use fragmind_support::Random;
use fragmind_testkit::{MapBuilder, shared_file};
use fragmind_world::{Aabb, Contents, Effect, Level, MoverKind, Vec3};

fn hall() -> MapBuilder {
    MapBuilder::room([-256, -256, 0], [256, 256, 256]).spawn_point([0, 0, 0])
}

fn load_level(path_or_name: &str) -> Level {
    SearchPath::default()
        .load(path_or_name)
        .unwrap()
        .level(Mode::Deathmatch)
        .unwrap()
}

fn error_message(bytes: &[u8]) -> String {
    Map::parse("bad.bsp", bytes)
        .and_then(|map| map.level(Mode::Deathmatch))
        .err()
        .unwrap()
        .to_string()
}

fn floor_height(level: &Level, x: f32, y: f32) -> f32 {
    let start = Vec3::new(x, y, 200.0);
    level
        .collision
        .sweep(start, start.with_z(-200.0), &Aabb::POINT, Contents::SOLID)
        .end
        .z
        .round()
}

#[test]
fn a_file_that_is_no_map_says_what_it_is() {
    assert!(error_message(b"").contains("empty"));
    assert!(error_message(b"\x89PNG\r\n\x1a\n").contains("not a map"));
    assert!(error_message(b"{\"json\": 1}").contains("not a map"));
    assert!(error_message(b"IBSP\x26\0\0\0").contains("Quake II"));
}

#[test]
fn a_map_without_a_spawn_point_names_the_entity_to_add() {
    let source = MapBuilder::room([0; 3], [256; 3]).to_string();
    assert!(
        error_message(source.as_bytes()).contains("no spawn point; add an info_player_deathmatch")
    );
}

#[test]
fn a_mistake_in_map_source_is_given_with_its_line() {
    let source = hall().to_string();
    let with_stray_word = source.replacen("( ", "( x ", 1);
    assert!(
        error_message(with_stray_word.as_bytes()).contains("line 4: expected a number, found `x`")
    );
    let without_last_brace = &source.as_bytes()[..source.len() - 2];
    assert!(error_message(without_last_brace).contains("cut short"));
}

#[test]
fn standard_and_valve_source_give_the_same_level() {
    let standard = hall().solid([64, 64, 0], [128, 128, 40]).to_string();
    let valve = standard.replace(
        " 0 0 0 1 1\n",
        " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 // face\r\n",
    );
    for (source, format) in [
        (standard, MapFormat::StandardMap),
        (valve, MapFormat::Valve220Map),
    ] {
        let map = Map::parse("hall.map", source.as_bytes()).unwrap();
        let level = map.level(Mode::Deathmatch).unwrap();
        assert_eq!(map.format(), format);
        assert_eq!(floor_height(&level, 0.0, 0.0), 0.0);
        assert_eq!(floor_height(&level, 99.0, 99.0), 40.0);
    }
}

#[test]
fn a_curved_patch_is_solid_along_its_curve() {
    let column =
        |x: i32, z: i32| format!("( ( {x} -64 {z} 0 0 ) ( {x} 0 {z} 0 0 ) ( {x} 64 {z} 0 0 ) )");
    let arch = [column(-128, 0), column(0, 200), column(128, 0)].join("\n");
    let patch = format!(
        "\"worldspawn\"\n{{\npatchDef2\n{{\nbase/stone\n( 3 3 0 0 0 )\n(\n{arch}\n)\n}}\n}}"
    );
    let source = hall().to_string().replace("\"worldspawn\"", &patch);
    let level = Map::parse("arch.map", source.as_bytes())
        .unwrap()
        .level(Mode::Deathmatch)
        .unwrap();
    assert_eq!(
        [0.0, 64.0, 200.0].map(|x| floor_height(&level, x, 0.0)),
        [100.0, 75.0, 0.0]
    );
}

#[test]
fn items_drop_to_the_floor_unless_suspended_and_keep_to_their_modes() {
    let not_in_team_modes = [("notteam", "1")];
    let suspended = [("spawnflags", "1")];
    let sketch = hall()
        .point_entity("item_health", [64, 0, 128], &not_in_team_modes)
        .point_entity("item_quad", [-64, 0, 128], &suspended);
    for (mode, expected_in_play) in [
        (Mode::Deathmatch, [true, true]),
        (Mode::Team, [false, true]),
    ] {
        let pickups = sketch.level(mode).pickups;
        assert_eq!(
            Vec::from_iter(pickups.iter().map(|pickup| pickup.origin.z)),
            [15.125, 128.0]
        );
        assert_eq!(
            Vec::from_iter(pickups.iter().map(|pickup| pickup.in_play)),
            expected_in_play
        );
    }
}

#[test]
fn the_built_in_map_has_a_jump_pad_a_teleporter_a_lift_and_items() {
    let level = load_level(DEFAULT_MAP);
    let effects: Vec<&Effect> = level
        .triggers
        .iter()
        .flat_map(|trigger| trigger.immediate_effects())
        .collect();
    assert!(
        effects
            .iter()
            .any(|effect| matches!(effect, Effect::Push(_)))
    );
    assert!(
        effects
            .iter()
            .any(|effect| matches!(effect, Effect::Teleport { .. }))
    );
    assert!(
        level
            .movers
            .iter()
            .any(|mover| mover.kind == MoverKind::Lift)
    );
    assert!(level.pickups.len() >= 30);
    assert!(level.pickups.iter().all(|pickup| pickup.in_play));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_source_map_has_the_same_floors_and_terrain_as_its_vmf() {
    let compiled = load_level(shared_file("data/source/test2.bsp").to_str().unwrap());
    let source = load_level(shared_file("data/source/test2.vmf").to_str().unwrap());
    let bounds = compiled.collision.bounds();
    let start = compiled.spawns[0].origin;

    let mut random = Random::new(0, 0);
    let mut matching_traces = 0;
    for _ in 0..2000 {
        let end = bounds.min
            + bounds.size() * Vec3::new(random.fraction(), random.fraction(), random.fraction());
        let hit = |level: &Level| {
            level
                .collision
                .sweep(start, end, &Aabb::POINT, Contents::SOLID)
                .end
        };
        if hit(&compiled).distance(hit(&source)) < 1.0 {
            matching_traces += 1;
        }
    }
    assert!(matching_traces > 1980);
}
