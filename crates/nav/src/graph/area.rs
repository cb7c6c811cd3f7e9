//! Areas, the nodes of the graph.

use fragmind_world::{Aabb, MoverId, Vec3};
use serde::{Deserialize, Serialize};

use super::Trick;
use crate::grid::{CELL_SIZE, CellFlags};
use crate::ids::LinkId;

/// A rectangle of cells. A player can walk straight between any two points in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Area {
    /// The bounds of the origins of its cells.
    pub bounds: Aabb,
    /// The origin of the cell in its middle.
    pub centre: Vec3,
    /// Whether a route without tricks leads here from some spawn point.
    pub is_reachable: bool,
    /// The trick that gets a player here, if nothing else does.
    pub trick_needed: Option<Trick>,
    /// Whether no route leads back from here to the main part of the level.
    pub is_trap: bool,
    /// A removed area has no cells and no links, and its id is free to be used again.
    pub(crate) is_removed: bool,
    pub(crate) flags: CellFlags,
    /// The door that fills the area when it is shut.
    pub(crate) door: Option<MoverId>,
    /// What a unit of distance costs here.
    pub(crate) seconds_per_unit: f32,
    /// How many of the landmark pickups can be reached from here.
    pub(crate) reachable_landmarks: u32,
    pub(crate) exits: Vec<LinkId>,
    pub(crate) entrances: Vec<LinkId>,
}

impl Area {
    /// Returns whether this is dry floor that stays put and does no harm.
    pub fn is_plain(&self) -> bool {
        self.flags.is_plain()
    }

    /// Returns whether the floor is a lift or another mover.
    pub fn is_on_mover(&self) -> bool {
        self.flags.contains(CellFlags::ON_MOVER)
    }

    /// Returns whether this is in lava, slime or a forbidden volume, or where a mover may crush.
    pub fn is_harmful(&self) -> bool {
        self.flags.contains(CellFlags::HARMFUL)
    }

    /// Returns whether bots are forbidden to go here.
    pub fn is_forbidden(&self) -> bool {
        self.flags.contains(CellFlags::FORBIDDEN)
    }

    /// Returns whether some route leads here, with or without a trick.
    pub(crate) fn is_reachable_somehow(&self) -> bool {
        self.is_reachable || self.trick_needed.is_some()
    }

    /// Returns whether a player has to swim here.
    pub fn is_water(&self) -> bool {
        self.flags.intersects(CellFlags::WATER)
    }

    /// Returns the floor that the area stands for, which reaches half a cell past the origins.
    pub fn floor(&self) -> Aabb {
        self.bounds
            .grown(Vec3::new(CELL_SIZE, CELL_SIZE, 0.0) / 2.0)
    }

    /// Returns about how long a route spends in the area.
    pub(crate) fn typical_seconds_across(&self) -> f32 {
        let size = self.floor().size();
        (size.x * size.y).sqrt() * self.seconds_per_unit
    }

    /// Returns the most by which a travel time from the centre can exceed the time from any other
    /// point in the area.
    pub(crate) fn max_centre_error_seconds(&self) -> f32 {
        let size = self.bounds.size();
        (size.x + size.y) * 0.5 * self.seconds_per_unit
    }
}
