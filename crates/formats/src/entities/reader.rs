//! The state that reading a map's entities for one game mode needs: which of them are in play, and
//! an index of their names.

use std::collections::HashMap;

use fragmind_game::Mode;
use fragmind_world::{Entity, EntityKeys, MoverId};

use crate::map_data::{Dialect, MapData, Model};

/// Quake and Half-Life leave an entity with this spawn flag out of every multiplayer mode.
const NOT_IN_DEATHMATCH: u32 = 2048;

/// One entity, with what is worked out about it in advance.
pub(super) struct MapEntity<'a> {
    pub keys: &'a Entity,
    /// The class name is in lower case.
    pub class: String,
    pub model: Option<&'a Model>,
    pub in_play: bool,
    /// [`EntityReader::assign_mover_ids`] sets this for a solid that moves.
    pub mover: Option<MoverId>,
}

impl MapEntity<'_> {
    pub fn name(&self) -> Option<&str> {
        self.keys.get("targetname").filter(|name| !name.is_empty())
    }

    pub fn starts_disabled(&self) -> bool {
        self.keys.non_zero("startdisabled").is_some()
    }
}

pub(super) struct EntityReader<'a> {
    pub mode: Mode,
    pub dialect: Dialect,
    /// The entities are in the map's order.
    pub entities: Vec<MapEntity<'a>>,
    /// This lists the entities that are in play, by their `targetname` in lower case.
    indices_by_name: HashMap<String, Vec<usize>>,
}

impl<'a> EntityReader<'a> {
    pub fn new(data: &'a MapData, mode: Mode) -> Self {
        let mut entities = Vec::new();
        let mut indices_by_name = HashMap::<String, Vec<usize>>::new();
        for (keys, model) in data.entities.iter().zip(&data.models) {
            let in_play = is_in_play(keys, mode, data.dialect);
            let entity = MapEntity {
                keys,
                class: keys.classname(),
                model: model.as_ref(),
                in_play,
                mover: None,
            };
            if in_play && let Some(name) = entity.name() {
                indices_by_name
                    .entry(name.to_ascii_lowercase())
                    .or_default()
                    .push(entities.len());
            }
            entities.push(entity);
        }
        Self {
            mode,
            dialect: data.dialect,
            entities,
            indices_by_name,
        }
    }

    pub fn entities_in_play(&self) -> impl Iterator<Item = &MapEntity<'a>> {
        self.entities.iter().filter(|entity| entity.in_play)
    }

    /// Lists the entities in play that have this name, in any case. None has the empty name.
    pub fn named<'s>(
        &'s self,
        name: &str,
    ) -> impl Iterator<Item = &'s MapEntity<'a>> + use<'a, 's> {
        let indices = self.indices_by_name.get(&name.to_ascii_lowercase());
        indices
            .into_iter()
            .flatten()
            .map(|&index| &self.entities[index])
    }

    /// Lists the entities that an entity's `target` key names.
    pub fn targets<'s>(
        &'s self,
        entity: &MapEntity<'_>,
    ) -> impl Iterator<Item = &'s MapEntity<'a>> + use<'a, 's> {
        self.named(entity.keys.get("target").unwrap_or_default())
    }
}

/// Returns whether an entity's keys and spawn flags let it take part in a mode.
pub(super) fn is_in_play(keys: &Entity, mode: Mode, dialect: Dialect) -> bool {
    if matches!(dialect, Dialect::Quake | Dialect::HalfLife) && keys.has_flag(NOT_IN_DEATHMATCH) {
        return false;
    }
    let exclusion_key = if mode.has_teams() {
        "notteam"
    } else {
        "notfree"
    };
    if keys.non_zero(exclusion_key).is_some() {
        return false;
    }
    let gametype = gametype_name(mode);
    let is_forbidden = keys
        .get("!gametype")
        .is_some_and(|listed| listed.contains(gametype));
    let is_allowed = keys
        .get("gametype")
        .is_none_or(|listed| listed.contains(gametype));
    is_allowed && !is_forbidden
}

/// Returns the word by which the `gametype` keys refer to a mode.
fn gametype_name(mode: Mode) -> &'static str {
    match mode {
        Mode::Deathmatch
        | Mode::Custom {
            has_teams: false, ..
        } => "ffa",
        Mode::Custom {
            has_teams: true, ..
        } => "team",
        built_in => built_in.name(),
    }
}
