//! Reads the TOML file that goes with a mesh, and gives its axes and more entities.

use std::collections::BTreeMap;

use fragmind_support::{settings_file, text};
use fragmind_world::{Aabb, Vec3};
use serde::Deserialize;

use super::axes::MeshAxes;
use super::names::class_of;
use super::object::{MeshObject, Triangle};
use crate::error::SideFileError;

const VERSION: u32 = 1;
// Any class and any key is allowed, but one that is almost among these is taken for a typo.
const COMMON_CLASSES: [&str; 6] = ["spawn", "water", "slime", "lava", "clip", "ladder"];
const COMMON_KEYS: [&str; 6] = [
    "position",
    "bounds",
    "angle",
    "angles",
    "target",
    "targetname",
];
/// Each face of a box is four indices into [`Aabb::corners`].
const BOX_FACES: [[usize; 4]; 6] = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
];

#[derive(Default)]
pub(crate) struct SideFile {
    pub axes: MeshAxes,
    pub objects: Vec<MeshObject>,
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
    /// These are two opposite corners.
    bounds: Option<[Vec3; 2]>,
    #[serde(flatten)]
    keys: BTreeMap<String, toml::Value>,
}

impl SideFile {
    pub fn parse(toml_text: &str) -> Result<Self, SideFileError> {
        settings_file::check_version(toml_text, "side files", VERSION)?;
        let stored: Stored = settings_file::from_toml(toml_text)?;

        let mut axes = MeshAxes::default();
        if let Some(unit) = &stored.unit {
            axes.unit = Some(unquoted(unit).parse().map_err(SideFileError::Unit)?);
        }
        if let Some(up) = &stored.up {
            axes.up = Some(up.parse().map_err(SideFileError::UpAxis)?);
        }

        let mut objects = Vec::new();
        for entity in stored.entities {
            let line = text::line_at(toml_text, entity.span().start);
            let entity = entity.into_inner();
            entity.check(line)?;
            objects.push(entity.into_object());
        }
        Ok(Self { axes, objects })
    }
}

impl StoredEntity {
    fn check(&self, line: usize) -> Result<(), SideFileError> {
        if self.class.trim().is_empty() {
            return Err(SideFileError::EmptyClass { line });
        }
        let class = class_of(&self.class);
        if let Some(meant) = text::typo_of(&class, COMMON_CLASSES) {
            return Err(SideFileError::MisspeltClass {
                line,
                given: class,
                meant,
            });
        }
        for key in self.keys.keys() {
            if let Some(meant) = text::typo_of(key, COMMON_KEYS) {
                return Err(SideFileError::MisspeltKey {
                    line,
                    given: key.clone(),
                    meant,
                });
            }
        }
        if self.position.is_none() && self.bounds.is_none() {
            return Err(SideFileError::NoPosition {
                line,
                class: self.class.clone(),
            });
        }
        Ok(())
    }

    fn into_object(self) -> MeshObject {
        MeshObject {
            name: self.class,
            triangles: self
                .bounds
                .map(|corners| box_triangles(Aabb::around(corners)))
                .unwrap_or_default(),
            position: self.position,
            keys: self
                .keys
                .into_iter()
                .map(|(key, value)| (key, unquoted(&value)))
                .collect(),
            descendants: 0,
            is_from_side_file: true,
        }
    }
}

fn unquoted(value: &toml::Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned)
}

fn box_triangles(bounds: Aabb) -> Vec<Triangle> {
    let corners = bounds.corners();
    let mut triangles = Vec::new();
    for face in BOX_FACES {
        let [a, b, c, d] = face.map(|index| corners[index]);
        triangles.extend([[a, b, c], [a, c, d]]);
    }
    triangles
}
