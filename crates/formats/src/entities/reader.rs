//! The state that reading a map's entities for one game mode needs: which of them are in play, and
//! an index of their names.

use std::collections::HashMap;

use fragmind_game::Mode;
use fragmind_support::text;
use fragmind_world::{CounterId, Entity, EntityKeys, MoverId, TriggerId, name_matches};

use super::signals::Input;
use crate::map_data::{Dialect, MapData, Model};

/// Quake, Quake II and Half-Life leave an entity with this spawn flag out of every multiplayer mode.
const NOT_IN_DEATHMATCH: u32 = 2048;

/// One entity, with what is worked out about it in advance.
pub(super) struct MapEntity<'a> {
    pub index: usize,
    pub keys: &'a Entity,
    /// The class name is in lower case.
    pub class: String,
    pub model: Option<&'a Model>,
    pub in_play: bool,
    /// Other entities can send these to this one.
    pub inputs: Vec<Input>,
    pub mover: Option<MoverId>,
    /// A `logic_branch` has two triggers: this one for true, and the next for false.
    pub trigger: Option<TriggerId>,
    pub counter: Option<CounterId>,
}

impl MapEntity<'_> {
    pub fn name(&self) -> Option<&str> {
        self.keys.get("targetname").filter(|name| !name.is_empty())
    }

    pub fn receives(&self, inputs: &[Input]) -> bool {
        inputs.iter().any(|input| self.inputs.contains(input))
    }

    /// Names the entity in a message, by its class and its name.
    pub fn description(&self) -> String {
        match self.name() {
            Some(name) => text::printable(&format!("{} `{name}`", self.class)),
            None => text::printable(&self.class),
        }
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
                index: entities.len(),
                keys,
                class: keys.classname(),
                model: model.as_ref(),
                in_play,
                inputs: Vec::new(),
                mover: None,
                trigger: None,
                counter: None,
            };
            if in_play && let Some(name) = entity.name() {
                indices_by_name
                    .entry(name.to_ascii_lowercase())
                    .or_default()
                    .push(entities.len());
            }
            entities.push(entity);
        }
        let mut reader = Self {
            mode,
            dialect: data.dialect,
            entities,
            indices_by_name,
        };
        // Actions refer to the parts of a level by id, so all ids are settled first.
        reader.note_inputs();
        reader.assign_mover_ids();
        reader.assign_counter_ids();
        reader.assign_trigger_ids();
        reader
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

    /// Lists the entities that match a name of Source's, which may end in `*`.
    pub fn matching(&self, pattern: &str) -> Vec<&MapEntity<'a>> {
        if !pattern.ends_with('*') {
            return self.named(pattern).collect();
        }
        let is_match = |entity: &&MapEntity<'_>| {
            entity
                .name()
                .is_some_and(|name| name_matches(pattern, name))
        };
        self.entities_in_play().filter(is_match).collect()
    }

    /// Lists the entities that an entity's `target` key names.
    pub fn targets<'s>(
        &'s self,
        entity: &MapEntity<'_>,
    ) -> impl Iterator<Item = &'s MapEntity<'a>> + use<'a, 's> {
        self.named(entity.keys.get("target").unwrap_or_default())
    }
}

pub(super) fn is_single_player_only(keys: &Entity, dialect: Dialect) -> bool {
    matches!(
        dialect,
        Dialect::Quake | Dialect::Quake2 | Dialect::HalfLife
    ) && keys.has_flag(NOT_IN_DEATHMATCH)
}

/// Returns whether an entity's keys and spawn flags let it take part in a mode.
pub(super) fn is_in_play(keys: &Entity, mode: Mode, dialect: Dialect) -> bool {
    if is_single_player_only(keys, dialect) {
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
    match mode.name() {
        "one-flag" => "oneflag",
        "overload" => "obelisk",
        "double-domination" => "dd",
        "domination" => "dom",
        "last-man-standing" => "lms",
        name @ ("harvester" | "elimination") => name,
        _ if !mode.has_teams() => "ffa",
        _ if matches!(mode, Mode::Custom { .. }) => "team",
        name => name,
    }
}
