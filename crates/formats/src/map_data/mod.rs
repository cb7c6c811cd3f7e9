//! What every map and mesh reader produces: entities and their geometry, before any game mode has
//! been applied.

mod dialect;
mod format;
mod model;
mod placement;

use std::sync::Arc;

use fragmind_world::{
    Aabb, Brush, Contents, Entity, EntityKeys, MeshSpace, TriangleMesh, Unmodelled, Vec3,
    Visibility,
};

pub(crate) use self::dialect::Dialect;
pub use self::format::MapFormat;
pub(crate) use self::model::{Model, Shape};
pub(crate) use self::placement::{placement, transformed_brushes};
use crate::error::MissingModel;

/// A player has hold of a climbable brush from this far away.
const LADDER_REACH: Vec3 = Vec3::new(2.0, 2.0, 0.0);

const MISSING_FILE: &str =
    "not found in the map's folders or those of --data, or not readable, so bots pass through";
pub(crate) const UNLOADED_PROP: &str =
    "a model in another file, so bots pass through and cannot stand on it";

/// What `inspect` reports about a file's geometry.
#[derive(Clone, Copy, Debug, Default)]
pub struct GeometryStats {
    pub brushes: usize,
    pub displacements: usize,
    pub triangles: usize,
    pub compressed_lumps: usize,
    /// Players collide with these models in the game, but the file only names them.
    pub props: usize,
    pub liquids: Contents,
}

pub(crate) struct MapData {
    pub format: MapFormat,
    pub dialect: Dialect,
    /// The worldspawn comes first.
    pub entities: Vec<Entity>,
    /// Each entity has its geometry, if any, at the same index here.
    pub models: Vec<Option<Model>>,
    /// A compiled map keeps its models by number, so that an entity file can refer to them.
    pub submodels: Vec<Model>,
    /// The solid triangles of a mesh belong to the world.
    pub mesh: Option<Arc<TriangleMesh>>,
    /// These ladders are part of the geometry, not entities.
    pub ladders: Vec<Aabb>,
    /// In a map's source, these are the brushes that keep its inside from the void.
    pub sealing_brushes: Vec<Brush>,
    pub unmodelled: Vec<Unmodelled>,
    pub mesh_space: Option<MeshSpace>,
    pub geometry: GeometryStats,
    pub visibility: Arc<Visibility>,
    /// The entities were not stored as UTF-8.
    pub is_latin1: bool,
    /// Each sentence names something that the reader has skipped or assumed.
    pub faults: Vec<String>,
}

impl MapData {
    pub fn new(format: MapFormat, dialect: Dialect) -> Self {
        Self {
            format,
            dialect,
            entities: Vec::new(),
            models: Vec::new(),
            submodels: Vec::new(),
            mesh: None,
            ladders: Vec::new(),
            sealing_brushes: Vec::new(),
            unmodelled: Vec::new(),
            mesh_space: None,
            geometry: GeometryStats::default(),
            visibility: Arc::default(),
            is_latin1: false,
            faults: Vec::new(),
        }
    }

    /// Replaces a compiled map's entities, and gives each the submodel that it names.
    pub fn set_entities(&mut self, entities: Vec<Entity>) -> Result<(), MissingModel> {
        let mut models = Vec::with_capacity(entities.len());
        for (index, entity) in entities.iter().enumerate() {
            let is_world = index == 0;
            let model = if is_world {
                Some(self.place_submodel(0, Vec3::ZERO, entity)?)
            } else if let Some(number) = submodel_number(entity) {
                Some(self.place_submodel(number, entity.origin(), entity)?)
            } else {
                None
            };
            models.push(model);
        }
        self.models = models;
        self.entities = entities;
        Ok(())
    }

    fn place_submodel(
        &self,
        number: usize,
        origin: Vec3,
        entity: &Entity,
    ) -> Result<Model, MissingModel> {
        match self.submodels.get(number) {
            Some(model) => Ok(Model {
                origin,
                ..model.clone()
            }),
            None => Err(MissingModel {
                line: entity.line,
                model: number,
                count: self.submodels.len(),
            }),
        }
    }

    /// Notes a file that an entity brings into the map, and that has not been read.
    pub fn note_missing_file(&mut self, entity: &Entity, name: &str) {
        self.unmodelled.push(Unmodelled {
            origin: entity.origin(),
            what: format!("the file {name}"),
            consequence: MISSING_FILE,
        });
    }

    /// Adds an entity of a source format. Its brushes are in world coordinates, and turn about
    /// `origin`.
    pub fn add_entity(&mut self, entity: Entity, origin: Vec3, brushes: Vec<Brush>) {
        self.geometry.liquids |= liquids_in(&brushes);
        let last_model = self.models.iter().rev().flatten().next();
        let number = last_model.map_or(0, |model| model.number + 1);
        self.models
            .push(Model::from_brushes(number, origin, brushes));
        self.entities.push(entity);
    }
}

/// Reads a `model` key such as `*3`.
fn submodel_number(entity: &Entity) -> Option<usize> {
    entity.get("model")?.strip_prefix('*')?.parse().ok()
}

pub(crate) fn liquids_in(brushes: &[Brush]) -> Contents {
    brushes
        .iter()
        .map(|brush| brush.contents() & Contents::LIQUID)
        .collect()
}

/// Returns the volume in which a player has hold of a climbable solid.
pub(crate) fn ladder_volume(solid: Aabb) -> Aabb {
    solid.grown(LADDER_REACH)
}
