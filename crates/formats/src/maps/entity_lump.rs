//! Reads the entities of a compiled map, which are `.map` source without brushes.

use fragmind_support::text;

use super::quake_map;
use crate::binary::until_nul;
use crate::error::BspError;
use crate::map_data::MapData;

/// Adds the entities to a map whose submodels have been read.
pub(super) fn read_into(data: &mut MapData, lump: &[u8]) -> Result<(), BspError> {
    let bytes = until_nul(lump);
    let entity_text = text::decode(bytes);
    let entities = quake_map::read_entities(&entity_text).map_err(BspError::InEntities)?;
    data.is_latin1 = str::from_utf8(bytes).is_err();
    Ok(data.set_entities(entities)?)
}
