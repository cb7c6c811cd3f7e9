//! Reads and writes a whole set of waypoints as entities.

use fragmind_world::{Entity, Waypoint, WaypointLayout, Waypoints};

use super::pathways::GRAPH_KEY;
use super::{navpoints, pathways};
use crate::entities::{NAVPOINT_CLASS, is_waypoint};

/// Reads the waypoints among a map's entities. They get line numbers only if those are the lines of
/// a text file.
pub(crate) fn read(entities: &[Entity], is_text_file: bool) -> Waypoints {
    let waypoint_entities: Vec<&Entity> = entities
        .iter()
        .filter(|entity| is_waypoint(entity))
        .collect();
    let graph_map_name = waypoint_entities
        .iter()
        .find_map(|entity| entity.get(GRAPH_KEY));
    let layout = if graph_map_name.is_some() {
        WaypointLayout::Graph
    } else if waypoint_entities.iter().any(|entity| is_navpoint(entity)) {
        WaypointLayout::Navpoints
    } else {
        WaypointLayout::Pathways
    };

    let mut points = Vec::new();
    for entity in waypoint_entities {
        let point = if is_navpoint(entity) {
            navpoints::read(entity)
        } else {
            pathways::read(entity)
        };
        points.push(Waypoint {
            line: is_text_file.then_some(entity.line),
            ..point
        });
    }
    let map_name = graph_map_name
        .filter(|name| !name.is_empty())
        .map(str::to_owned);
    Waypoints::new(layout, map_name, points)
}

pub(crate) fn write(waypoints: &Waypoints) -> Vec<Entity> {
    let to_entity = |point: &Waypoint| match &point.navpoint {
        Some(navpoint) => navpoints::write(point, navpoint),
        None => pathways::write(point),
    };
    let mut entities: Vec<Entity> = waypoints.points().iter().map(to_entity).collect();
    if waypoints.layout == WaypointLayout::Graph
        && let Some(first) = entities.first_mut()
    {
        first.pairs.push((
            GRAPH_KEY.to_owned(),
            waypoints.map.clone().unwrap_or_default(),
        ));
    }
    entities
}

fn is_navpoint(entity: &Entity) -> bool {
    entity.classname() == NAVPOINT_CLASS
}
