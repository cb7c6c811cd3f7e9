//! Builds a [`Level`] from a map's entities, for one game mode.

use std::sync::Arc;

use fragmind_game::Mode;
use fragmind_world::{
    EntityKeys, Ladder, Level, Pickup, Provenance, TriggerId, WaypointOrigin, Waypoints,
};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::pickups::key_trigger;
use super::reader::EntityReader;
use crate::map_data::MapData;

/// A lower `gravity` in the worldspawn is ignored.
const MIN_GRAVITY: f32 = 1.0;

pub(crate) struct LevelInput<'a> {
    pub name: String,
    pub data: &'a MapData,
    pub waypoints: Waypoints,
    pub waypoint_origin: WaypointOrigin,
    /// The hash of the files that the map was read from.
    pub map_fingerprint: u64,
}

pub(crate) fn build_level(input: LevelInput<'_>, mode: Mode) -> Level {
    let LevelInput {
        name,
        data,
        waypoints,
        waypoint_origin,
        map_fingerprint,
    } = input;
    let reader = EntityReader::new(data, mode);
    let collision = reader.static_collision(data);
    let movers = reader.movers();
    let mut triggers = reader.triggers();
    let mut mover_triggers = Vec::new();
    for (leader, trigger) in reader.mover_triggers(&movers) {
        mover_triggers.push((leader, triggers.len() as TriggerId));
        triggers.push(trigger);
    }

    let mut pickups = reader.pickups(&data.entities, &*collision, &movers, &triggers);
    triggers.extend(reader.pickup_triggers(&data.entities, &pickups));
    pickups.extend(reader.chargers(&*collision));
    triggers.extend(
        pickups
            .iter()
            .filter(|pickup| pickup.in_play)
            .filter_map(key_trigger),
    );

    let mut ladders: Vec<Ladder> = data.ladders.iter().copied().map(Ladder).collect();
    ladders.extend(reader.ladders(&*collision));
    let mut placed_entities = reader.placed_entities();
    let sites = reader.objective_sites(&mut placed_entities, &*collision);
    let stated_gravity = data
        .entities
        .first()
        .and_then(|world| world.number("gravity"));
    let fingerprint = navigation_fingerprint(&reader, &waypoints, &pickups, map_fingerprint);

    let mut level = Level {
        name,
        logic_entities: Vec::new(),
        visibility: Arc::clone(&data.visibility),
        spawns: reader.spawn_points(data, &*collision),
        pickups,
        flag_stands: reader.flag_stands(&*collision, &movers),
        sites,
        entities: placed_entities.into(),
        ladders,
        floor_seeds: Vec::new(),
        declared_links: Vec::new(),
        nav_volumes: reader.nav_volumes(),
        collision,
        movers,
        triggers,
        counters: reader.counters(),
        team_rules: Vec::new(),
        provenance: Arc::default(),
        waypoints,
        waypoint_origin,
        gravity: stated_gravity.filter(|&gravity| gravity >= MIN_GRAVITY),
        fingerprint,
        is_single_threaded: false,
    };
    reader.add_start_up_logic(&mut level);
    reader.add_team_rules(&mut level, &mover_triggers);
    reader.add_logic_entities(&mut level);
    level.provenance = Arc::new(Provenance {
        mesh_space: data.mesh_space,
        sealing_brushes: data.sealing_brushes.as_slice().into(),
        unmodelled: [data.unmodelled.clone(), reader.unmodelled(&level)].concat(),
    });
    level
}

/// Hashes all that navigation depends on, so that modes that leave out the same solids and triggers
/// share their navigation.
fn navigation_fingerprint(
    reader: &EntityReader<'_>,
    waypoints: &Waypoints,
    pickups: &[Pickup],
    map_fingerprint: u64,
) -> u64 {
    let mut bytes = Vec::new();
    for entity in &reader.entities {
        let can_affect_navigation =
            entity.model.is_some() || entity.keys.get("targetname").is_some();
        if can_affect_navigation {
            bytes.push(u8::from(entity.in_play));
            bytes.extend(
                reader
                    .audience(entity)
                    .map(|audience| format!("{audience:?}"))
                    .unwrap_or_default()
                    .bytes(),
            );
        }
    }
    let link_ends = waypoints
        .links()
        .flat_map(|(from, to)| [waypoints[from].origin, waypoints[to].origin]);
    for position in link_ends.chain(pickups.iter().map(|pickup| pickup.origin)) {
        bytes.extend(position.to_array().map(f32::to_le_bytes).as_flattened());
    }
    xxh3_64_with_seed(&bytes, map_fingerprint)
}
