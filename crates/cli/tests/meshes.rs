//! A mesh of a floor, a wall and a ramp to a ledge, in metres with Y up, is played from each kind
//! of file.

mod support;

use std::fs;

use base64::Engine;
use serde_json::json;
use support::{json, run, total};

const QUADS: [[[f32; 3]; 4]; 4] = [
    [
        [-10.0, 0.0, -6.0],
        [10.0, 0.0, -6.0],
        [10.0, 0.0, 6.0],
        [-10.0, 0.0, 6.0],
    ],
    [
        [0.0, 0.0, -6.0],
        [0.0, 0.0, 2.0],
        [0.0, 4.0, 2.0],
        [0.0, 4.0, -6.0],
    ],
    [
        [2.0, 0.0, -6.0],
        [7.0, 3.0, -6.0],
        [7.0, 3.0, -3.0],
        [2.0, 0.0, -3.0],
    ],
    [
        [7.0, 3.0, -6.0],
        [10.0, 3.0, -6.0],
        [10.0, 3.0, 0.0],
        [7.0, 3.0, 0.0],
    ],
];
const MARKERS: [(&str, [f32; 3]); 3] = [
    ("Spawn.001", [-8.0, 0.0, -4.0]),
    ("spawn2", [8.0, 0.0, 4.0]),
    ("weapon_railgun", [8.5, 3.0, -1.0]),
];

fn corners() -> Vec<u8> {
    let corners = QUADS
        .iter()
        .flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| quad[corner]));
    corners.flatten().flat_map(f32::to_le_bytes).collect()
}

fn gltf(uri: Option<&str>) -> Vec<u8> {
    let markers =
        MARKERS.map(|(name, [x, y, z])| json!({ "name": name, "translation": [x, y - 1.0, z] }));
    let mut buffer = json!({ "byteLength": 288 });
    if let Some(uri) = uri {
        buffer["uri"] = uri.into();
    }
    let file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, 1] }],
        "nodes": [
            { "name": "Level", "mesh": 0 },
            { "name": "Markers", "translation": [0, 1, 0], "children": [2, 3, 4] },
            markers[0], markers[1], markers[2],
        ],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 24, "type": "VEC3", "min": [-10, 0, -6], "max": [10, 4, 6] },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 288 }],
        "buffers": [buffer],
    });
    file.to_string().into()
}

fn glb() -> Vec<u8> {
    let mut text = gltf(None);
    text.resize(text.len().next_multiple_of(4), b' ');
    let chunk =
        |kind: &[u8], data: Vec<u8>| [&(data.len() as u32).to_le_bytes(), kind, &data].concat();
    let chunks = [chunk(b"JSON", text), chunk(b"BIN\0", corners())].concat();
    [
        &b"glTF\x02\0\0\0"[..],
        &(12 + chunks.len() as u32).to_le_bytes(),
        &chunks,
    ]
    .concat()
}

fn in_centimetres_with_z_up([x, y, z]: [f32; 3]) -> [f32; 3] {
    [x, -z, y].map(|metres| metres * 100.0)
}

fn obj() -> String {
    let vertex = |corner| {
        format!(
            "v {}\n",
            in_centimetres_with_z_up(corner)
                .map(|part| part.to_string())
                .join(" ")
        )
    };
    QUADS
        .map(|quad| quad.map(vertex).concat() + "f -4 -3 -2 -1\n")
        .concat()
}

fn side_file() -> String {
    let entity = |(class, position)| {
        format!(
            "[[entities]]\nclass = {class:?}\nposition = {:?}\n",
            in_centimetres_with_z_up(position)
        )
    };
    format!(
        "version = 1\nunit = \"cm\"\nup = \"z\"\n{}",
        MARKERS.map(entity).concat()
    )
}

#[test]
fn every_kind_of_mesh_file_is_walked_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let inline = format!(
        "data:application/gltf-buffer;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(corners())
    );
    let meshes = [
        ("a.gltf", gltf(Some("the%20data.bin"))),
        ("b.gltf", gltf(Some(&inline))),
        ("c.glb", glb()),
        ("d.obj", obj().into()),
    ];
    for (name, bytes) in meshes
        .iter()
        .chain(&[("the data.bin", corners()), ("d.toml", side_file().into())])
    {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    for (name, _) in meshes {
        let path = folder.path().join(name).display().to_string();
        let counts = json(&format!("inspect {path}"));
        assert_eq!(
            [&counts["triangles"], &counts["spawns"], &counts["pickups"]],
            [8, 2, 1],
            "{name}"
        );
        assert_eq!(json(&format!("audit {path}"))["reached"], 1, "{name}");
        assert!(
            total(
                &json(&format!("play {path} --bots 2 --minutes 2 --game quake")),
                "kills"
            ) > 3.0,
            "{name}"
        );
    }
}

#[test]
fn a_mesh_that_cannot_be_played_says_why() {
    let folder = tempfile::tempdir().unwrap();
    for (bytes, options, cause) in [
        (
            b"o wall\nv 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n".to_vec(),
            "",
            "no spawn point, and no floor",
        ),
        (obj().into_bytes(), "--unit 1000", "is the unit right?"),
        (gltf(Some("../elsewhere.bin")), "", "not in its folder"),
        (gltf(Some("missing.bin")), "", "missing.bin"),
        (glb()[..400].to_vec(), "", "cut short"),
    ] {
        let path = folder.path().join("mesh");
        fs::write(&path, bytes).unwrap();
        let error =
            String::from_utf8(run(&format!("play {} {options}", path.display())).stderr).unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
