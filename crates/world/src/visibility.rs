//! Which parts of a map can see which, as its compiler has worked out. It spares most sight lines.

use glam::Vec3;

use crate::Plane;

/// A part of the map. One that is out of range, such as [`Visibility::ANYWHERE`], may see everything.
pub type Cluster = u32;

#[derive(Clone, Copy, Debug)]
pub enum Side {
    Node(u32),
    Cluster(Cluster),
}

#[derive(Clone, Debug, Default)]
pub struct Visibility {
    /// The root comes first. Each has what is in front of its plane, and what is behind.
    pub nodes: Vec<(Plane, [Side; 2])>,
    /// A row of bits for each cluster.
    pub rows: Vec<u8>,
    pub row_size: usize,
}

impl Visibility {
    pub const ANYWHERE: Cluster = Cluster::MAX;
    /// A damaged tree may have a loop.
    const DEEPEST: usize = 256;

    pub fn cluster_at(&self, point: Vec3) -> Cluster {
        let mut at = 0;
        for _ in 0..Self::DEEPEST {
            let Some((plane, sides)) = self.nodes.get(at as usize) else { break };
            match sides[usize::from(plane.height_of(point) < 0.0)] {
                Side::Node(next) => at = next,
                Side::Cluster(cluster) => return cluster,
            }
        }
        Self::ANYWHERE
    }

    #[inline]
    pub fn may_see(&self, from: Cluster, to: Cluster) -> bool {
        let byte = self
            .rows
            .get((from as usize).saturating_mul(self.row_size)..)
            .and_then(|row| row.get(..self.row_size)?.get(to as usize / 8));
        byte.is_none_or(|byte| byte >> (to % 8) & 1 != 0)
    }
}
