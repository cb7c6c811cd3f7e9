//! The TOML file that goes with a mesh.

use std::collections::BTreeMap;

use fragmind_support::text;
use fragmind_world::{Aabb, Vec3};
use serde::Deserialize;

use super::{MeshAxes, Object};
use crate::error::Parsed;

#[derive(Default)]
pub(super) struct SideFile {
    pub axes: MeshAxes,
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(rename = "version")]
    _version: u32,
    unit: Option<toml::Value>,
    up: Option<String>,
    #[serde(default)]
    entities: Vec<toml::Spanned<StoredEntity>>,
}

#[derive(Deserialize)]
struct StoredEntity {
    class: String,
    position: Option<Vec3>,
    /// Two opposite corners.
    bounds: Option<[Vec3; 2]>,
    #[serde(flatten)]
    keys: BTreeMap<String, toml::Value>,
}

fn plain(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl SideFile {
    pub fn parse(source: &str) -> Parsed<Self> {
        fragmind_support::settings_file::check_version(source, "side files", 1)?;
        let Stored { unit, up, entities, .. } = fragmind_support::settings_file::from_toml(source)?;
        let axes = MeshAxes {
            unit: unit.map(|unit| plain(&unit).parse()).transpose().map_err(|problem| format!("`unit`: {problem}"))?,
            up: up.map(|up| up.parse()).transpose()?,
        };
        let object = |StoredEntity { class, position, bounds, keys }| {
            if class.trim().is_empty() {
                return Err("an entity's `class` is empty".to_owned());
            }
            check_spelling("class", &super::class_of(&class), &["spawn", "water", "slime", "lava", "clip", "ladder"])?;
            keys.keys().try_for_each(|key| {
                check_spelling("key", key, &["position", "bounds", "angle", "angles", "target", "targetname"])
            })?;
            if position.is_none() && bounds.is_none() {
                return Err(format!("{class} has neither a `position` nor `bounds`"));
            }
            let triangles = bounds.map(|corners| box_triangles(Aabb::around(corners))).unwrap_or_default();
            Ok(Object {
                name: class,
                triangles,
                position,
                keys: keys.iter().map(|(key, value)| (key.clone(), plain(value))).collect(),
            })
        };
        let object = |stored: toml::Spanned<StoredEntity>| {
            let line = text::line_at(source, stored.span().start);
            object(stored.into_inner()).map_err(|problem| format!("line {line}: {problem}"))
        };
        Ok(Self { axes, objects: entities.into_iter().map(object).collect::<Parsed<_>>()? })
    }
}

fn check_spelling(kind: &str, word: &str, known: &[&str]) -> Parsed<()> {
    text::typo_of(word, known.iter().copied())
        .map_or(Ok(()), |meant| Err(format!("no such {kind} as {word}; did you mean {meant}?")))
}

fn box_triangles(bounds: Aabb) -> Vec<[Vec3; 3]> {
    let (corners, sides) =
        (bounds.corners(), [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]);
    sides
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .map(|triangle| triangle.map(|at| corners[at]))
        .collect()
}
