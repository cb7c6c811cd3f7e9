//! Turns waypoints into the bytes of any format, with their map's entities where it holds those.

use fragmind_support::text;
use fragmind_world::Waypoints;

use crate::entities::is_waypoint;
use crate::error::WaypointWriteError;
use crate::map::Map;
use crate::maps::entity_writer;
use crate::waypoints::{WaypointFormat, entity_list, hpb, native};

impl WaypointFormat {
    /// Returns the bytes of a file in this format. Waypoint entities are added to those of `map`.
    /// A format that must name its map uses `map_name`, unless the waypoints name one.
    ///
    /// # Errors
    /// Fails if the format cannot hold so many points, or needs a compiled map and has none.
    pub fn write(
        self,
        waypoints: &Waypoints,
        map: Option<&Map>,
        map_name: &str,
    ) -> Result<Vec<u8>, WaypointWriteError> {
        match self {
            Self::Native => Ok(native::write(waypoints).into()),
            Self::Hpb(kind) => hpb::write(
                kind,
                waypoints,
                waypoints.map.as_deref().unwrap_or(map_name),
            ),
            Self::Fragment => Ok(waypoint_entities(waypoints)),
            Self::Entities => match map {
                Some(map) if !map.has_brushes_in_entities() => Ok(all_entities(map, waypoints)),
                Some(_) | None => Ok(waypoint_entities(waypoints)),
            },
            Self::Compiled => match map {
                Some(map) if map.format().is_compiled() => Ok(entity_writer::copy_with_entities(
                    &map.compiled_bytes,
                    &all_entities(map, waypoints),
                )?),
                Some(_) | None => Err(WaypointWriteError::NeedsCompiledMap),
            },
        }
    }
}

fn waypoint_entities(waypoints: &Waypoints) -> Vec<u8> {
    entity_writer::to_text(entity_list::write(waypoints)).into()
}

/// Returns the map's entities in their own encoding, with these waypoints in place of the map's.
fn all_entities(map: &Map, waypoints: &Waypoints) -> Vec<u8> {
    let other_entities = map
        .entities()
        .iter()
        .filter(|entity| !is_waypoint(entity))
        .cloned();
    let entity_text = entity_writer::to_text(other_entities.chain(entity_list::write(waypoints)));
    text::encode(&entity_text, map.data.is_latin1)
}
