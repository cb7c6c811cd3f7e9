//! Saving the bots together with the tables that map entities to handles.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use fragmind::{
    BarrierId, Behaviour, ConcealmentId, Error, GeometryId, ItemId, LinkId, ObjectiveId, PlayerId,
    Restored, VolumeId,
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::Fragmind;
use crate::sync::Handles;

const MAGIC: [u8; 8] = *b"FRAGBEVY";
const VERSION: u32 = 1;

/// Each table pairs the bits of an entity with its handle. A checksum and the library's own bytes follow this.
#[derive(Serialize, Deserialize)]
struct SavedEntities {
    magic: [u8; 8],
    version: u32,
    players: Vec<(u64, PlayerId)>,
    items: Vec<(u64, ItemId)>,
    barriers: Vec<(u64, BarrierId)>,
    objectives: Vec<(u64, ObjectiveId)>,
    links: Vec<(u64, LinkId)>,
    volumes: Vec<(u64, VolumeId)>,
    concealments: Vec<(u64, ConcealmentId)>,
    geometry: Vec<(u64, GeometryId)>,
    has_spawned_map_items: bool,
}

impl Fragmind {
    /// Returns the bots as bytes, as [`Bots::save`](fragmind::Bots::save) does. Save the entities and their
    /// components yourself, at the same moment.
    pub fn save(&mut self) -> Vec<u8> {
        let handles = &self.handles;
        let entities = SavedEntities {
            magic: MAGIC,
            version: VERSION,
            players: save_table(&handles.players),
            items: save_table(&handles.items),
            barriers: save_table(&handles.barriers),
            objectives: save_table(&handles.objectives),
            links: save_table(&handles.links),
            volumes: save_table(&handles.volumes),
            concealments: save_table(&handles.concealments),
            geometry: save_table(&handles.geometry),
            has_spawned_map_items: handles.has_spawned_map_items,
        };
        let mut bytes = postcard::to_stdvec(&entities).expect("plain data always serialises");
        let checksum = xxh3_64(&bytes);
        bytes.extend(checksum.to_le_bytes());
        bytes.append(&mut self.bots().save());
        bytes
    }

    /// Replaces the match by a saved one, as [`Bots::restore_with`](fragmind::Bots::restore_with) does.
    /// `map_entity` gives the entity that now stands for each saved one; in a rollback it returns its argument.
    ///
    /// # Errors
    /// [`Error::File`] if the bytes are damaged, for another level, or from a later version.
    pub fn restore(
        &mut self,
        bytes: &[u8],
        mut map_entity: impl FnMut(Entity) -> Entity,
        make_behaviour: impl FnMut(&str, &[u8]) -> Option<Box<dyn Behaviour>>,
    ) -> fragmind::Result<Restored> {
        let (saved, bots) = split(bytes).ok_or_else(|| {
            Error::File(
                "these bytes are damaged, or are not from this version's `Fragmind::save`"
                    .to_owned(),
            )
        })?;
        let restored = self.bots().restore_with(bots, make_behaviour)?;
        self.handles = Handles {
            players: restore_table(saved.players, &mut map_entity),
            items: restore_table(saved.items, &mut map_entity),
            barriers: restore_table(saved.barriers, &mut map_entity),
            objectives: restore_table(saved.objectives, &mut map_entity),
            links: restore_table(saved.links, &mut map_entity),
            volumes: restore_table(saved.volumes, &mut map_entity),
            concealments: restore_table(saved.concealments, &mut map_entity),
            geometry: restore_table(saved.geometry, &mut map_entity),
            has_spawned_map_items: saved.has_spawned_map_items,
            ..Handles::default()
        };
        Ok(restored)
    }
}

/// Returns the entities and the library's bytes, unless the entities are damaged or of another version.
fn split(bytes: &[u8]) -> Option<(SavedEntities, &[u8])> {
    let (entities, rest) = postcard::take_from_bytes::<SavedEntities>(bytes).ok()?;
    let (checksum, bots) = rest.split_first_chunk()?;
    let is_whole = u64::from_le_bytes(*checksum) == xxh3_64(&bytes[..bytes.len() - rest.len()]);
    (is_whole && entities.magic == MAGIC && entities.version == VERSION).then_some((entities, bots))
}

fn save_table<Id: Copy>(table: &BTreeMap<Entity, Id>) -> Vec<(u64, Id)> {
    table
        .iter()
        .map(|(entity, &id)| (entity.to_bits(), id))
        .collect()
}

fn restore_table<Id>(
    saved: Vec<(u64, Id)>,
    mut map_entity: impl FnMut(Entity) -> Entity,
) -> BTreeMap<Entity, Id> {
    let mut table = BTreeMap::new();
    for (bits, id) in saved {
        if let Some(saved_entity) = Entity::try_from_bits(bits) {
            let entity = map_entity(saved_entity);
            table.insert(entity, id);
        }
    }
    table
}
