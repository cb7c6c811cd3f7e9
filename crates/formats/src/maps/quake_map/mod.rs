//! Reads `.map` source as its game's compiler would. An entity lump is the same text without
//! brushes.

mod external_maps;
mod layers;
mod parser;
mod solids;

use fragmind_world::{Entity, EntityKeys};

pub(super) use self::parser::FaceFlags;
use self::parser::Source;
use self::solids::SolidBuilder;
use super::materials::Materials;
use super::models;
use super::tokens::{Token, Tokens};
use crate::companions::Companions;
use crate::error::MapSourceError;
use crate::limits::LimitCounter;
use crate::map_data::{Dialect, MapData, MapFormat};

/// Only Half-Life's maps have these textures.
const HALF_LIFE_TEXTURES: [&str; 5] = [
    "aaatrigger",
    "null",
    "bevel",
    "contentwater",
    "contentempty",
];

/// Returns whether the text opens with a brace and is not JSON.
pub(crate) fn is_map_source(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let first = tokens.next();
    if first != Some(Token::Bare("{")) {
        return false;
    }
    let Some(Token::Quoted(_key)) = tokens.next() else {
        return true;
    };
    let after_key = tokens.texture_name().unwrap_or_default();
    !after_key.starts_with(':')
}

pub(crate) fn read(text: &str, companions: &mut Companions<'_>) -> Result<MapData, MapSourceError> {
    read_as(text, None, companions)
}

/// Reads only the entities' keys and values, which is all that a compiled map's entity lump holds.
pub(crate) fn read_entities(text: &str) -> Result<Vec<Entity>, MapSourceError> {
    let source = parser::parse(text, &mut LimitCounter::default())?;
    Ok(source
        .entities
        .into_iter()
        .map(|entity| entity.keys)
        .collect())
}

/// An included map is given the `dialect` of the map that includes it.
fn read_as(
    text: &str,
    dialect: Option<Dialect>,
    companions: &mut Companions<'_>,
) -> Result<MapData, MapSourceError> {
    let mut source = parser::parse(text, &mut companions.counter)?;
    let dialect = dialect.unwrap_or_else(|| choose_dialect(text, &source));
    let mut data = MapData::new(format_of(&source), dialect);
    layers::drop_omitted(&mut source.entities);

    let mut materials = Materials::new(dialect, companions);
    for entity in source.entities {
        let mut builder = SolidBuilder::new(&mut data, &mut materials, &entity.keys);
        builder.add_brushes(&entity.brushes, companions)?;
        builder.add_patches(entity.patches, companions)?;
        let (pivot, mut brushes) = builder.finish();

        let mut keys = entity.keys;
        if keys.classname() == "misc_external_map" {
            brushes = external_maps::include(&mut keys, &mut data, companions)?;
        }
        let origin = pivot.unwrap_or(keys.origin());
        data.add_entity(keys, origin, brushes);
    }
    companions.add_to_fingerprint(materials.summary().as_bytes());
    share_models(&mut data);
    models::add_clipped_models(&mut data, companions)?;
    Ok(data)
}

fn format_of(source: &Source<'_>) -> MapFormat {
    let mut entities = source.entities.iter();
    let has_geometry =
        entities.any(|entity| !entity.brushes.is_empty() || !entity.patches.is_empty());
    if !has_geometry {
        MapFormat::Entities
    } else if source.has_valve_axes {
        MapFormat::Valve220Map
    } else {
        MapFormat::StandardMap
    }
}

/// Goes by the editor's comment, then by the brushes, and then by the classes.
fn choose_dialect(text: &str, source: &Source<'_>) -> Dialect {
    if let Some(dialect) = Dialect::from_header_comment(text) {
        return dialect;
    }
    let entities: Vec<Entity> = source
        .entities
        .iter()
        .map(|entity| entity.keys.clone())
        .collect();
    let brushes = source.entities.iter().flat_map(|entity| &entity.brushes);
    let textures = brushes
        .flat_map(|brush| &brush.faces)
        .map(|face| face.texture);
    let has_texture = |is_wanted: fn(&str) -> bool| textures.clone().any(is_wanted);
    let has_valves_wads = entities
        .first()
        .and_then(|world| world.get("wad"))
        .is_some_and(|wads| wads.to_ascii_lowercase().contains("halflife.wad"));

    if source.has_quake3_solids {
        Dialect::Quake3
    } else if has_texture(is_in_quake2_unit) || Dialect::has_quake2_classes(&entities) {
        Dialect::Quake2
    } else if has_texture(|name| name.contains('/')) {
        Dialect::Quake3
    } else if has_valves_wads || has_texture(is_half_life_texture) {
        Dialect::HalfLife
    } else {
        Dialect::guess_from_classes(&entities).unwrap_or(Dialect::Quake)
    }
}

/// Quake II's textures are in folders that are named for an episode and a unit, such as `e1u1`.
fn is_in_quake2_unit(texture: &str) -> bool {
    matches!(
        texture.as_bytes(),
        [b'e', b'1'..=b'3', b'u', b'1'..=b'4', b'/', ..]
    )
}

fn is_half_life_texture(texture: &str) -> bool {
    HALF_LIFE_TEXTURES
        .iter()
        .any(|known| texture.eq_ignore_ascii_case(known))
}

/// Gives each entity with a `zhlt_usemodel` key the brushes of the entity that it names.
fn share_models(data: &mut MapData) {
    for index in 0..data.entities.len() {
        let entity = &data.entities[index];
        let Some(name) = entity.get("zhlt_usemodel") else {
            continue;
        };
        let template = data
            .entities
            .iter()
            .position(|other| other.get("targetname") == Some(name));
        let mut model = template.and_then(|template| data.models[template].clone());
        if let Some(shared) = &mut model {
            shared.origin = data.models[index]
                .as_ref()
                .map_or(entity.origin(), |own| own.origin);
        }
        data.models[index] = model;
    }
}
