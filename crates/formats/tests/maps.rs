use fragmind_formats::{DEFAULT_MAP, Format, Map, SearchPath};
use fragmind_game::Mode;
use fragmind_support::Random;
use fragmind_testkit::{Sketch, shared};
use fragmind_world::{Aabb, Contents, Effect, Level, MoverKind, Vec3};

fn hall() -> Sketch {
    Sketch::room([-256, -256, 0], [256, 256, 256]).spawn([0, 0, 0])
}

fn refusal(bytes: &[u8]) -> String {
    Map::parse("bad.bsp", bytes).and_then(|map| map.level(Mode::Deathmatch)).err().unwrap().to_string()
}

fn floor_under(level: &Level, x: f32, y: f32) -> f32 {
    let from = Vec3::new(x, y, 200.0);
    level.collision.sweep(from, from.with_z(-200.0), &Aabb::POINT, Contents::SOLID).end.z.round()
}

/// A compiled map of one slab, 128 wide with its top at 0.
fn slab_bsp() -> Vec<u8> {
    let ints = |ints: &[i32]| ints.iter().flat_map(|int| int.to_le_bytes()).collect::<Vec<u8>>();
    let floats = |floats: &[f32]| floats.iter().flat_map(|float| float.to_le_bytes()).collect::<Vec<u8>>();
    let mut lumps = vec![Vec::new(); 17];
    lumps[0] = b"{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"info_player_deathmatch\" }\n\0".to_vec();
    lumps[1] = [vec![0; 64], ints(&[0, 1])].concat();
    for (side, normal) in (0..).zip(Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis])) {
        lumps[2].extend(floats(&normal.extend(if normal == Vec3::Z { 0.0 } else { 64.0 }).to_array()));
        lumps[9].extend(ints(&[side, 0]));
    }
    lumps[7] = [floats(&[-64.0, -64.0, -64.0, 64.0, 64.0, 0.0]), ints(&[0, 0, 0, 1])].concat();
    lumps[8] = ints(&[0, 6, 0]);
    let (mut file, mut start) = ([b"IBSP".to_vec(), ints(&[46])].concat(), 144);
    for lump in &lumps {
        file.extend(ints(&[start, lump.len() as i32]));
        start += lump.len() as i32;
    }
    [file, lumps.concat()].concat()
}

#[test]
fn a_compiled_map_gives_its_brushes() {
    let level = Map::parse("slab.bsp", &slab_bsp()).unwrap().level(Mode::Deathmatch).unwrap();
    assert_eq!([floor_under(&level, 60.0, 0.0), floor_under(&level, 70.0, 0.0)], [0.0, -200.0]);
}

#[test]
fn a_compiled_map_cut_anywhere_says_so() {
    let whole = slab_bsp();
    for length in 4..whole.len() {
        assert!(refusal(&whole[..length]).starts_with("bad.bsp: the file is cut short"), "{length}");
    }
}

#[test]
fn damage_to_any_byte_of_a_compiled_map_is_refused_or_harmless() {
    let whole = slab_bsp();
    let is_refused = |(at, byte): &(usize, u8)| {
        let mut damaged = whole.clone();
        damaged[*at] = *byte;
        Map::parse("bad.bsp", &damaged).and_then(|map| map.level(Mode::Deathmatch)).is_err()
    };
    let damages = (0..whole.len()).flat_map(|at| [0x00, 0x7F, 0xFF].map(|byte| (at, byte)));
    assert!(damages.filter(is_refused).count() > whole.len() / 2);
}

#[test]
fn a_file_that_is_no_map_says_what_it_is() {
    assert!(refusal(b"").contains("empty"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n").contains("not a map"));
    assert!(refusal(b"{\"json\": 1}").contains("not a map"));
    assert!(refusal(b"IBSP\x26\0\0\0").contains("Quake II"));
}

#[test]
fn a_map_without_a_spawn_point_names_the_entity_to_add() {
    let source = Sketch::room([0; 3], [256; 3]).to_string();
    assert!(refusal(source.as_bytes()).contains("no spawn point; add an info_player_deathmatch"));
}

#[test]
fn a_mistake_in_map_source_is_given_with_its_line() {
    let source = hall().to_string();
    assert!(refusal(source.replacen("( ", "( x ", 1).as_bytes()).contains("line 4: expected a number, found `x`"));
    assert!(refusal(&source.as_bytes()[..source.len() - 2]).contains("cut short"));
}

#[test]
fn standard_and_valve_source_give_the_same_level() {
    let standard = hall().solid([64, 64, 0], [128, 128, 40]).to_string();
    let valve = standard.replace(" 0 0 0 1 1\n", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1 // face\r\n");
    for (source, format) in [(standard, Format::StandardMap), (valve, Format::Valve220Map)] {
        let map = Map::parse("hall.map", source.as_bytes()).unwrap();
        let level = map.level(Mode::Deathmatch).unwrap();
        assert_eq!((map.format(), floor_under(&level, 0.0, 0.0), floor_under(&level, 99.0, 99.0)), (format, 0.0, 40.0));
    }
}

#[test]
fn a_curved_patch_is_solid_along_its_curve() {
    let column = |x: i32, z: i32| format!("( ( {x} -64 {z} 0 0 ) ( {x} 0 {z} 0 0 ) ( {x} 64 {z} 0 0 ) )");
    let arch = [column(-128, 0), column(0, 200), column(128, 0)].join("\n");
    let patch = format!("\"worldspawn\"\n{{\npatchDef2\n{{\nbase/stone\n( 3 3 0 0 0 )\n(\n{arch}\n)\n}}\n}}");
    let source = hall().to_string().replace("\"worldspawn\"", &patch);
    let level = Map::parse("arch.map", source.as_bytes()).unwrap().level(Mode::Deathmatch).unwrap();
    assert_eq!([0.0, 64.0, 200.0].map(|x| floor_under(&level, x, 0.0)), [100.0, 75.0, 0.0]);
}

#[test]
fn items_drop_to_the_floor_unless_suspended_and_keep_to_their_modes() {
    let sketch = hall().point("item_health", [64, 0, 128], &[("notteam", "1")]).point(
        "item_quad",
        [-64, 0, 128],
        &[("spawnflags", "1")],
    );
    let places = |mode| Vec::from_iter(sketch.level(mode).pickups.iter().map(|item| (item.origin.z, item.in_play)));
    assert_eq!(places(Mode::Deathmatch), [(15.125, true), (128.0, true)]);
    assert_eq!(places(Mode::Team), [(15.125, false), (128.0, true)]);
}

#[test]
fn the_built_in_map_has_every_fixture() {
    let level = SearchPath::default().load(DEFAULT_MAP).unwrap().level(Mode::Deathmatch).unwrap();
    let effects: Vec<&Effect> = level.triggers.iter().flat_map(|trigger| trigger.effects()).collect();
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Push(_))));
    assert!(effects.iter().any(|effect| matches!(effect, Effect::Teleport { .. })));
    assert!(level.movers.iter().any(|mover| mover.kind == MoverKind::Lift));
    assert!(level.pickups.len() >= 30 && level.pickups.iter().all(|pickup| pickup.in_play));
}

#[test]
#[ignore = "needs ../shared"]
fn shared_source_map_has_the_same_floors_and_terrain_as_its_vmf() {
    let [compiled, source] = ["bsp", "vmf"].map(|extension| {
        let path = shared(&format!("data/source/test2.{extension}"));
        SearchPath::default().load(path.to_str().unwrap()).unwrap().level(Mode::Deathmatch).unwrap()
    });
    let (mut random, bounds) = (Random::new(0, 0), compiled.collision.bounds());
    let is_alike = |_: &u32| {
        let to = bounds.min + bounds.size() * Vec3::new(random.unit(), random.unit(), random.unit());
        let end =
            |level: &Level| level.collision.sweep(compiled.spawns[0].origin, to, &Aabb::POINT, Contents::SOLID).end;
        end(&compiled).distance(end(&source)) < 1.0
    };
    assert!((0..2000).filter(is_alike).count() > 1980);
}
