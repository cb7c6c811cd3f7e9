//! A map's potentially visible sets: which of its parts can see which, as its compiler worked out.
//! They spare most tests for a line of sight.

use glam::Vec3;

use crate::Plane;

/// A search gives up at this depth, because a damaged tree may have a loop.
const MAX_DEPTH: usize = 256;

/// A part of the map. One that is out of range, such as [`Visibility::ANYWHERE`], may see
/// everything.
pub type Cluster = u32;

/// What lies on one side of a node's plane.
#[derive(Clone, Copy, Debug)]
pub enum VisibilityChild {
    Node(u32),
    Cluster(Cluster),
}

#[derive(Clone, Copy, Debug)]
pub struct VisibilityNode {
    pub plane: Plane,
    /// The first child is in front of the plane, and the second is behind it.
    pub children: [VisibilityChild; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Visibility {
    /// This tree finds the cluster of a point. Its root comes first.
    pub nodes: Vec<VisibilityNode>,
    /// Each cluster has a row of `row_size` bytes, with a bit for each cluster that it may see.
    pub rows: Vec<u8>,
    pub row_size: usize,
}

impl Visibility {
    pub const ANYWHERE: Cluster = Cluster::MAX;

    /// Finds the cluster of each point. Every step down the tree waits for the one before, so the
    /// points take theirs in turn, and the waits overlap.
    pub fn clusters_at<const COUNT: usize>(&self, points: [Vec3; COUNT]) -> [Cluster; COUNT] {
        let mut places = [VisibilityChild::Node(0); COUNT];
        for _ in 0..MAX_DEPTH {
            let mut is_done = true;
            for (place, point) in places.iter_mut().zip(points) {
                if let VisibilityChild::Node(index) = *place
                    && let Some(node) = self.nodes.get(index as usize)
                {
                    let is_behind = node.plane.height_of(point) < 0.0;
                    *place = node.children[usize::from(is_behind)];
                    is_done = false;
                }
            }
            if is_done {
                break;
            }
        }
        places.map(|place| match place {
            VisibilityChild::Cluster(cluster) => cluster,
            VisibilityChild::Node(_) => Self::ANYWHERE,
        })
    }

    #[inline]
    pub fn may_see(&self, from: Cluster, to: Cluster) -> bool {
        let byte = self.row(from).and_then(|row| row.get(to as usize / 8));
        byte.is_none_or(|byte| byte >> (to % 8) & 1 != 0)
    }

    #[inline]
    fn row(&self, cluster: Cluster) -> Option<&[u8]> {
        let start = (cluster as usize).saturating_mul(self.row_size);
        self.rows.get(start..)?.get(..self.row_size)
    }
}
