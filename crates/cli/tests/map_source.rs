//! Map source and meshes are read as their compilers and engines would.

mod support;

use std::fs;

use fragmind_testkit::MapBuilder;
use serde_json::json;
use support::{MapFile, case, failure, json, run};

/// Without OpenArena's shader scripts, only the name of this case's texture is known.
const NEEDS_OPENARENA: &str = "reading/nonsolid-shader.map";
const FLOOR_OBJ: &str = "o floor\nv -10 0 -10\nv 10 0 -10\nv 10 0 10\nv -10 0 10\nf 4 3 2 1\n";

fn hall() -> MapBuilder {
    MapBuilder::room([-512, -128, 0], [512, 128, 192])
        .spawn_point([-400, 0, 0])
        .on_floor("item_armor1", [400, 0, 0])
}

fn including(name: &str) -> MapBuilder {
    let keys = [
        ("_external_map", name),
        ("_external_map_classname", "func_wall"),
    ];
    hall()
        .for_game("quake")
        .point_entity("misc_external_map", [0, 0, 0], &keys)
}

#[test]
fn each_small_case_reaches_what_its_game_would() {
    let table = fs::read_to_string(case("audits.tsv")).unwrap();
    let rows = table
        .lines()
        .skip(1)
        .map(|line| Vec::from_iter(line.split('\t')));
    for row in rows.filter(|row| row[0] != NEEDS_OPENARENA) {
        let audit = json(&format!("audit {}", case(row[0])));
        let reached = format!("{}/{}", audit["reached"], audit["pickups"]);
        assert!(row[1] == "loads" || row[1] == reached, "{row:?}: {reached}");
    }
}

#[test]
fn a_shader_script_of_the_maps_game_decides_what_is_solid() {
    let map = hall().textured_box("mine/curtain", [-8, -128, 0], [8, 128, 192]);
    let file = MapFile::new("mod/maps/hall.map", &map);
    assert_eq!(file.audit("")["reached"], 0);

    let scripts = file.folder.path().join("mod/scripts");
    fs::create_dir(&scripts).unwrap();
    fs::write(
        scripts.join("mine.shader"),
        "textures/mine/curtain\n{\n surfaceparm nonsolid\n {\n map a.tga\n }\n}\n",
    )
    .unwrap();
    assert_eq!(file.audit("")["reached"], 1);
}

#[test]
fn a_map_is_included_only_from_its_own_tree_or_a_data_folder() {
    let file = MapFile::new("own/hall.map", &including("../other/wall.map"));
    let other = file.folder.path().join("other");
    fs::create_dir(&other).unwrap();
    let wall = MapBuilder::default().solid([-8, -128, 0], [8, 128, 192]);
    fs::write(other.join("wall.map"), wall.to_string()).unwrap();

    let without = file.audit("");
    assert_eq!(without["reached"], 1);
    assert!(
        without["problems"][0]["message"]
            .as_str()
            .unwrap()
            .contains("wall.map")
    );
    assert_eq!(
        file.audit(&format!("--data {}", other.display()))["reached"],
        0
    );
}

#[test]
fn a_map_that_includes_itself_is_refused() {
    let file = MapFile::new("hall.map", &including("hall.map"));
    assert!(failure(&format!("audit {}", file.path)).contains("does one include itself?"));
}

#[test]
fn only_a_whole_known_name_takes_a_bridge_away() {
    let islands = "o west\nv -20 0 -2\nv -9 0 -2\nv -9 0 2\nv -20 0 2\nf 4 3 2 1\n\
                   o east\nv 9 0 -2\nv 20 0 -2\nv 20 0 2\nv 9 0 2\nf 8 7 6 5\n\
                   o spawn\nv -15 0 0\nv -15 1 0\nv -15 1 0.1\nf 9 10 11\n\
                   o Weapon_Railgun.001\nv 15 0 0\nv 15 1 0\nv 15 1 0.1\nf 12 13 14\n";
    let solid_names = [
        "lava-bridge",
        "Spawn Room",
        "weapon_rack",
        "Clip Art",
        "water-col",
        "func_bridge",
        "Info_Desk",
    ];
    let other_names = [
        "Lava",
        "lava.002",
        "lava (1)",
        "bridge-noimp",
        "bridge_navmesh",
    ];
    for (names, reached) in [(&solid_names[..], 1), (&other_names[..], 0)] {
        for name in names {
            let mesh = format!(
                "{islands}o {name}\nv -9 0 -2\nv 9 0 -2\nv 9 0 2\nv -9 0 2\nf 18 17 16 15\n"
            );
            assert_eq!(
                MapFile::new("bridge.obj", &mesh).audit("")["reached"],
                reached,
                "{name}"
            );
        }
    }
}

#[test]
fn a_required_extension_that_is_not_understood_is_refused_by_name() {
    let mesh = json!({ "asset": { "version": "2.0" }, "extensionsRequired": ["KHR_materials_unlit", "ACME_voxels"] });
    let file = MapFile::new("level.gltf", &mesh);
    assert!(failure(&format!("audit {}", file.path)).contains("ACME_voxels"));
}

#[test]
fn a_mesh_without_spawn_points_gets_some_under_its_roof() {
    let roof = "o roof\nv -11 4 -11\nv 11 4 -11\nv 11 4 11\nv -11 4 11\nf 8 7 6 5\n";
    let file = MapFile::new("house.obj", &format!("{FLOOR_OBJ}{roof}"));
    let report = file.folder.path().join("report.html");
    let output = run(&format!(
        "play {} --minutes 1 --no-cache --report {}",
        file.path,
        report.display()
    ));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("no spawn point, so some were placed")
    );
    assert!(!String::from_utf8_lossy(&output.stdout).contains("never met"));
    assert!(!fs::read_to_string(report).unwrap().contains(" 4.00 "));
}

#[test]
fn a_message_about_a_mesh_is_in_its_own_units_and_axes() {
    let marker = "o weapon_railgun\nv 3 9 -5\nv 3 9.5 -5\nv 3 9.25 -5\nf 5 6 7\n";
    let shelf = "o shelf\nv 2 9 -6\nv 4 9 -6\nv 4 9 -4\nv 2 9 -4\nf 11 10 9 8\n";
    let spawn = "o spawn\nv 0 0 0\nv 0 1 0\nv 0 1 0.1\nf 12 13 14\n";
    let file = MapFile::new("shelf.obj", &format!("{FLOOR_OBJ}{marker}{shelf}{spawn}"));
    let output = run(&format!("audit {} --no-cache", file.path));
    assert!(String::from_utf8_lossy(&output.stdout).contains("3.00 9.00 -5.00"));
}
