//! The geometry of the world or of one brush entity.

use std::sync::Arc;

use fragmind_world::{Aabb, Brush, Brushes, ClipHulls, Collision, Vec3};

#[derive(Clone)]
pub(crate) enum Shape {
    Brushes(Arc<[Brush]>),
    Hulls(Arc<ClipHulls>),
}

#[derive(Clone)]
pub(crate) struct Model {
    pub number: usize,
    /// The shape and the bounds are relative to this.
    pub origin: Vec3,
    pub shape: Shape,
    pub bounds: Aabb,
}

impl Model {
    /// Makes a model of brushes that are in world coordinates. Returns `None` if there are none.
    pub fn from_brushes(number: usize, origin: Vec3, brushes: Vec<Brush>) -> Option<Self> {
        let brushes: Arc<[Brush]> = brushes
            .into_iter()
            .map(|brush| brush.translated(-origin))
            .collect();
        let bounds = brushes.iter().map(Brush::bounds).reduce(Aabb::union)?;
        Some(Self {
            number,
            origin,
            shape: Shape::Brushes(brushes),
            bounds,
        })
    }

    /// Returns the brushes in world coordinates. A model of clip hulls has none.
    pub fn world_brushes(&self) -> Vec<Brush> {
        match &self.shape {
            Shape::Brushes(brushes) => {
                let brushes = brushes.iter().cloned();
                brushes.map(|brush| brush.translated(self.origin)).collect()
            }
            Shape::Hulls(_) => Vec::new(),
        }
    }

    pub fn world_bounds(&self) -> Aabb {
        self.bounds.at(self.origin)
    }

    pub fn collision(&self) -> Arc<dyn Collision> {
        match &self.shape {
            Shape::Brushes(brushes) => Arc::new(Brushes::new(brushes)),
            Shape::Hulls(hulls) => hulls.clone(),
        }
    }
}
