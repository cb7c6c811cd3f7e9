//! The binary trees of planes in which Quake and Half-Life store their collision.

use std::sync::Arc;

use super::Contents;
use crate::Plane;

/// Real trees are a few hundred nodes deep at most. This limit bounds the recursion of a sweep.
const MAX_DEPTH: u32 = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HullBranch {
    Node(u32),
    Leaf(Contents),
    /// This leaf is solid, and shots vanish at it.
    Sky,
}

impl HullBranch {
    /// Returns what fills a leaf.
    #[inline]
    pub(super) fn contents(self) -> Contents {
        match self {
            Self::Leaf(contents) => contents,
            Self::Sky | Self::Node(_) => Contents::SOLID,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct HullNode {
    pub plane: Plane,
    /// The first child is in front of the plane, and the second is behind it.
    pub children: [HullBranch; 2],
}

impl HullNode {
    /// Returns the child that holds a point at this height above the plane.
    #[inline]
    pub(super) fn child_at(&self, height: f32) -> HullBranch {
        self.children[usize::from(height < 0.0)]
    }
}

/// Nodes whose every branch has been checked to end in a leaf.
#[derive(Clone, Debug)]
pub struct HullTree(Arc<[HullNode]>);

/// Why a list of nodes is no [`HullTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HullTreeError {
    #[error("node {parent} leads to node {child} of {node_count}")]
    MissingChild {
        parent: usize,
        child: usize,
        node_count: usize,
    },
    #[error("node {node} lies below itself")]
    Cycle { node: usize },
    #[error("the tree is more than {MAX_DEPTH} nodes deep")]
    TooDeep,
}

impl HullTree {
    pub fn new(nodes: Vec<HullNode>) -> Result<Self, HullTreeError> {
        check_nodes(&nodes)?;
        Ok(Self(nodes.into()))
    }

    #[inline]
    pub(super) fn nodes(&self) -> &[HullNode] {
        &self.0
    }
}

#[derive(Clone, Copy)]
enum Visit {
    NotStarted,
    /// The node is an ancestor of the one that is being checked.
    InProgress,
    Done {
        height: u32,
    },
}

/// Searches depth first from every node, without recursion since the depth is not yet known.
fn check_nodes(nodes: &[HullNode]) -> Result<(), HullTreeError> {
    let mut visits = vec![Visit::NotStarted; nodes.len()];
    let mut stack: Vec<usize> = (0..nodes.len()).rev().collect();
    while let Some(&parent) = stack.last() {
        let mut height = 1;
        let mut has_unchecked_child = false;
        for branch in nodes[parent].children {
            let HullBranch::Node(child) = branch else {
                continue;
            };
            let child = child as usize;
            if child == parent {
                return Err(HullTreeError::Cycle { node: child });
            }
            match visits.get(child) {
                None => {
                    return Err(HullTreeError::MissingChild {
                        parent,
                        child,
                        node_count: nodes.len(),
                    });
                }
                Some(Visit::InProgress) => return Err(HullTreeError::Cycle { node: child }),
                Some(Visit::NotStarted) => {
                    stack.push(child);
                    has_unchecked_child = true;
                }
                Some(Visit::Done {
                    height: child_height,
                }) => height = height.max(child_height + 1),
            }
        }
        if height > MAX_DEPTH {
            return Err(HullTreeError::TooDeep);
        }
        if has_unchecked_child {
            visits[parent] = Visit::InProgress;
        } else {
            visits[parent] = Visit::Done { height };
            stack.pop();
        }
    }
    Ok(())
}
