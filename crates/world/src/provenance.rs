//! What a level remembers of its file, for messages to the mapper.

use std::sync::Arc;

use crate::{Brush, Vec3};

#[derive(Clone, Default)]
pub struct Provenance {
    /// A mesh has its own unit and up axis. A map is in the game's.
    pub mesh_space: Option<MeshSpace>,
    /// In a map's source, these are the brushes that have to enclose its entities.
    pub sealing_brushes: Arc<[Brush]>,
    /// These affect where players can go in the real game, and not here.
    pub unmodelled: Vec<Unmodelled>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MeshSpace {
    /// One unit of the mesh is this many game units.
    pub scale: f32,
    pub is_y_up: bool,
}

#[derive(Clone, Debug)]
pub struct Unmodelled {
    pub origin: Vec3,
    /// This says what it is, as a phrase such as `the prop crate.mdl`.
    pub what: String,
    /// Things with the same consequence are reported together.
    pub consequence: &'static str,
}

impl MeshSpace {
    /// A marker in a mesh is on the floor, and its entity's origin is this many game units above it.
    pub const MARKER_HEIGHT: f32 = 24.0;

    pub fn to_game(self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = point * self.scale;
        if self.is_y_up {
            Vec3::new(x, -z, y)
        } else {
            Vec3::new(x, y, z)
        }
    }

    fn to_mesh(self, point: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = point / self.scale;
        if self.is_y_up {
            Vec3::new(x, z, -y)
        } else {
            Vec3::new(x, y, z)
        }
    }
}

impl Provenance {
    /// Formats the origin of an entity or a player as the mapper's editor would show it there.
    pub fn coordinates(&self, origin: Vec3) -> String {
        let Some(space) = self.mesh_space else {
            return format!("{:.0} {:.0} {:.0}", origin.x, origin.y, origin.z);
        };
        let marker = space.to_mesh(origin - Vec3::Z * MeshSpace::MARKER_HEIGHT);
        // The last digit stands for about a game unit.
        let decimals = libm::log10f(space.scale).ceil().max(0.0) as usize;
        // Adding 0 turns a negative zero into a plain one.
        let Vec3 { x, y, z } = marker + 0.0;
        format!("{x:.decimals$} {y:.decimals$} {z:.decimals$}")
    }
}
