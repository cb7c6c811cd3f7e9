//! What a format's reader produces.

use std::sync::Arc;

use fragmind_support::text;
use fragmind_world::{Aabb, Brush, Brushes, ClipHulls, Collision, Contents, Entity, Vec3, Visibility};

use crate::error::Parsed;
use crate::interpret::{Dialect, Keys};
use crate::limits::Tally;
use crate::{Format, quake_map};

#[derive(Clone)]
pub(crate) enum Shape {
    Brushes(Arc<[Brush]>),
    Hulls(Arc<ClipHulls>),
}

/// The geometry of the world or of one entity.
#[derive(Clone)]
pub(crate) struct Model {
    pub number: usize,
    /// The shape and the bounds are relative to this.
    pub origin: Vec3,
    pub shape: Shape,
    pub bounds: Aabb,
}

impl Model {
    /// Of brushes that are given where they stand. `None` if there are none.
    pub fn of_source(number: usize, origin: Vec3, brushes: Vec<Brush>) -> Option<Self> {
        let brushes: Arc<[Brush]> = brushes.into_iter().map(|brush| brush.translated(-origin)).collect();
        let bounds = brushes.iter().map(Brush::bounds).reduce(Aabb::union)?;
        Some(Self { number, origin, shape: Shape::Brushes(brushes), bounds })
    }

    pub fn placed_bounds(&self) -> Aabb {
        self.bounds.at(self.origin)
    }

    pub fn collision(&self) -> Arc<dyn Collision> {
        match &self.shape {
            Shape::Brushes(brushes) => Arc::new(Brushes::new(brushes)),
            Shape::Hulls(hulls) => hulls.clone(),
        }
    }
}

/// What `inspect` tells of a file's geometry.
#[derive(Clone, Copy, Debug, Default)]
pub struct Geometry {
    pub brushes: usize,
    pub displacements: usize,
    pub triangles: usize,
    pub compressed_lumps: usize,
    /// Models that players collide with in the game, but that the file only names.
    pub props: usize,
    pub liquids: Contents,
}

pub(crate) struct Drawing {
    pub format: Format,
    pub dialect: Dialect,
    /// The world comes first.
    pub entities: Vec<Entity>,
    /// For each entity, its geometry if it has any.
    pub models: Vec<Option<Model>>,
    /// Of a compiled map, by number, for other entities to be laid over.
    pub submodels: Vec<Model>,
    /// Those that are not entities.
    pub ladders: Vec<Aabb>,
    pub geometry: Geometry,
    pub visibility: Arc<Visibility>,
    /// The entities were not stored as UTF-8.
    pub is_latin1: bool,
    /// What the reader passed over.
    pub faults: Vec<String>,
    pub tally: Tally,
}

impl Drawing {
    pub fn new(format: Format, dialect: Dialect) -> Self {
        let (entities, models, submodels, ladders, geometry, faults) = Default::default();
        Self {
            format,
            dialect,
            entities,
            models,
            submodels,
            ladders,
            geometry,
            visibility: Arc::default(),
            is_latin1: false,
            tally: Tally::default(),
            faults,
        }
    }

    pub fn compiled(format: Format, dialect: Dialect, submodels: Vec<Model>, entity_lump: &[u8]) -> Parsed<Self> {
        let source = text::decode(entity_lump.split(|&byte| byte == 0).next().unwrap_or_default());
        let entities = quake_map::read(&source).map_err(|problem| format!("entities lump, {problem}"))?.entities;
        let mut drawing =
            Self { submodels, is_latin1: str::from_utf8(entity_lump).is_err(), ..Self::new(format, dialect) };
        drawing.set_entities(entities).map(|()| drawing)
    }

    /// Gives each entity the submodel that it names. The first is the world.
    pub fn set_entities(&mut self, entities: Vec<Entity>) -> Parsed<()> {
        let model = |(index, entity): (usize, &Entity)| {
            let named = entity.get("model").and_then(|model| model.strip_prefix('*')?.parse().ok());
            let Some((number, origin)) =
                (index == 0).then_some((0, Vec3::ZERO)).or(named.map(|number| (number, entity.origin())))
            else {
                return Ok(None);
            };
            let missing = || {
                format!(
                    "line {}: the entity needs model {number}, but the map has {}",
                    entity.line,
                    self.submodels.len()
                )
            };
            self.submodels.get(number).map(|model: &Model| Some(Model { origin, ..model.clone() })).ok_or_else(missing)
        };
        self.models = entities.iter().enumerate().map(model).collect::<Parsed<_>>()?;
        self.entities = entities;
        Ok(())
    }

    /// Adds an entity of a source format, whose brushes turn about `origin`.
    pub fn add(&mut self, entity: Entity, origin: Vec3, brushes: Vec<Brush>) {
        self.geometry.liquids |= liquids_in(&brushes);
        let number = self.models.iter().rev().flatten().next().map_or(0, |last| last.number + 1);
        self.models.push(Model::of_source(number, origin, brushes));
        self.entities.push(entity);
    }
}

pub(crate) fn liquids_in(brushes: &[Brush]) -> Contents {
    brushes.iter().map(|brush| brush.contents() & Contents::LIQUID).collect()
}
