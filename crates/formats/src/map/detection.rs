//! Tells a map's format by its content, and hands it to that format's reader.

use fragmind_support::text;

use crate::companions::Companions;
use crate::error::Cause;
use crate::limits::{BYTES_PER_MIB, MAX_TEXT_BYTES};
use crate::map_data::MapData;
use crate::maps::{quake_goldsrc_bsp, quake_map, quake3_bsp, source_bsp, vmf};
use crate::meshes;
use crate::waypoints::WaypointFile;

/// A waypoint file is recognised by this much of its start.
const WAYPOINT_PROBE_BYTES: usize = 4096;

/// Calls a format's reader, unless its Cargo feature has been left out.
macro_rules! read_with_feature {
    ($feature:literal, $read:expr) => {{
        #[cfg(feature = $feature)]
        let data = $read.map_err(Cause::from);
        #[cfg(not(feature = $feature))]
        let data = Err(Cause::LeftOut { feature: $feature });
        data
    }};
}

pub(super) fn read_any_format(
    bytes: &[u8],
    companions: &mut Companions<'_>,
) -> Result<MapData, Cause> {
    if let Some(description) = unsupported_bsp(bytes) {
        return Err(Cause::UnsupportedFormat { description });
    }
    match bytes {
        [] => Err(Cause::Empty),
        [b'I', b'B', b'S', b'P', ..] => read_with_feature!("quake", quake3_bsp::read(bytes)),
        [29 | 30, 0, 0, 0, ..] | [b'B', b'S', b'P', b'2', ..] | [b'2', b'P', b'S', b'B', ..] => {
            read_with_feature!("quake", quake_goldsrc_bsp::read(bytes))
        }
        [b'V', b'B', b'S', b'P', ..] => read_with_feature!("source", source_bsp::read(bytes)),
        [b'g', b'l', b'T', b'F', ..] => {
            read_with_feature!("gltf", meshes::gltf::read(bytes, companions))
        }
        _ if is_waypoint_file(bytes) => Err(Cause::UnsupportedFormat {
            description: "a waypoint file, for use with --waypoints",
        }),
        [b'P', b'K', 3, 4, ..] | [b'P', b'A', b'C', b'K', ..] => Err(Cause::UnsupportedFormat {
            description: "an archive",
        }),
        _ if bytes.len() > MAX_TEXT_BYTES => Err(Cause::TextTooLarge {
            limit_mib: MAX_TEXT_BYTES / BYTES_PER_MIB,
        }),
        _ => read_text_format(&text::decode(bytes), companions),
    }
}

/// Describes a compiled map of an engine that fragmind does not read.
fn unsupported_bsp(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [b'I', b'B', b'S', b'P', 38, 0, 0, 0, ..] | [b'Q', b'B', b'S', b'P', ..] => {
            Some("a Quake II map")
        }
        [b'I', b'B', b'S', b'P', 4 | 22 | 59, 0, 0, 0, ..] => Some("a Call of Duty map"),
        [23..=28, 0, 0, 0, ..] => Some("a map of a Quake from before its release"),
        [31, 0, 0, 0, ..] => Some("a Xash3D map (BSP31)"),
        [b'R', b'B', b'S', b'P', ..] => Some("a Raven map (Jedi Knight, Soldier of Fortune)"),
        [b'F', b'B', b'S', b'P', ..] => Some("a Qfusion map"),
        [b'r', b'B', b'S', b'P', ..] => Some("a Titanfall map"),
        [b'P', b'S', b'B', b'V', ..] => Some("a Source map for a console"),
        _ => None,
    }
}

fn is_waypoint_file(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(WAYPOINT_PROBE_BYTES)];
    WaypointFile::parse("", start).is_some()
}

fn read_text_format(text: &str, companions: &mut Companions<'_>) -> Result<MapData, Cause> {
    if text.starts_with("Version 2") {
        Err(Cause::UnsupportedFormat {
            description: "Doom 3 map source",
        })
    } else if quake_map::is_map_source(text) {
        read_with_feature!("quake", quake_map::read(text, companions))
    } else if vmf::is_vmf(text) {
        read_with_feature!("source", vmf::read(text, companions))
    } else if is_gltf(text) {
        read_with_feature!("gltf", meshes::gltf::read(text.as_bytes(), companions))
    } else if is_obj(text) {
        read_with_feature!("obj", meshes::obj::read(text, companions))
    } else {
        Err(Cause::UnsupportedFormat {
            description: "not a map",
        })
    }
}

fn is_gltf(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"asset\"")
}

fn is_obj(text: &str) -> bool {
    /// These statements may come before the first vertex.
    const PREAMBLE_KEYWORDS: [&str; 5] = ["mtllib", "usemtl", "o", "g", "s"];

    let mut keywords = text
        .lines()
        .filter_map(|line| line.split_whitespace().next());
    let first_data_keyword =
        keywords.find(|word| !word.starts_with('#') && !PREAMBLE_KEYWORDS.contains(word));
    first_data_keyword == Some("v")
}
