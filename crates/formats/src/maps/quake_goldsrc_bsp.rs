//! Reads the compiled maps of Quake (BSP29 and BSP2) and Half-Life (BSP30).

use std::sync::Arc;

use fragmind_world::{
    Aabb, BoxHull, ClipHulls, Contents, HullBranch, HullNode, HullTree, Vec3, Visibility,
    VisibilityChild, VisibilityNode,
};

use super::lump::{self, Lump};
use super::quake_directory::{
    CLIP_NODES, CONTENTS_EMPTY, CONTENTS_SKY, ENTITIES, LEAVES, MODELS, NODES, PLANES,
    QuakeDirectory, VISIBILITY, translate_contents,
};
use super::{bspx, entity_lump};
use crate::binary::Record;
use crate::error::BspError;
use crate::limits;
use crate::map_data::{Dialect, MapData, MapFormat, Model, Shape};

const PLANE_BYTES: usize = 20;
const MODEL_BYTES: usize = 64;

const NODE_PLANE: usize = 0;
const NODE_CHILDREN: [usize; 2] = [1, 2];
const NODE_CHILDREN_SHORT: [usize; 2] = [2, 3];
const LEAF_CONTENTS: usize = 0;
const LEAF_VISIBILITY_OFFSET: usize = 1;
/// The root node of hull 0, which is for points, is in this field. Those of hulls 1 to 3 follow.
const MODEL_HULL_ROOTS: usize = 9;
const MODEL_VISIBLE_LEAF_COUNT: usize = 13;

/// A map with more clusters is played without its visibility.
const MAX_CLUSTERS: i32 = 8192;

/// A hull that the compiler has expanded by a player's box.
#[derive(Clone, Copy)]
struct PlayerHull {
    number: usize,
    compiled_box: Aabb,
}

/// What differs between Quake's and Half-Life's maps, apart from the size of their records.
struct Conventions {
    dialect: Dialect,
    standing: PlayerHull,
    crouching: PlayerHull,
    /// The compilers store a model's bounds too small by this much.
    bounds_margin: f32,
}

const QUAKE_HULL: PlayerHull = PlayerHull {
    number: 1,
    compiled_box: Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0)),
};
const QUAKE: Conventions = Conventions {
    dialect: Dialect::Quake,
    standing: QUAKE_HULL,
    crouching: QUAKE_HULL,
    bounds_margin: 1.0,
};
const HALF_LIFE: Conventions = Conventions {
    dialect: Dialect::HalfLife,
    standing: PlayerHull {
        number: 1,
        compiled_box: Aabb::new(Vec3::new(-16.0, -16.0, -36.0), Vec3::new(16.0, 16.0, 36.0)),
    },
    crouching: PlayerHull {
        number: 3,
        compiled_box: Aabb::new(Vec3::new(-16.0, -16.0, -18.0), Vec3::new(16.0, 16.0, 18.0)),
    },
    bounds_margin: 0.0,
};

/// The format that a file's first bytes announce, with the sizes of its records.
struct Variant {
    format: MapFormat,
    node_bytes: usize,
    clip_node_bytes: usize,
    leaf_bytes: usize,
}

impl Variant {
    fn of(file: &[u8]) -> Self {
        match &file[..4] {
            b"BSP2" => Self {
                format: MapFormat::Bsp2,
                node_bytes: 44,
                clip_node_bytes: 12,
                leaf_bytes: 44,
            },
            b"2PSB" => Self {
                format: MapFormat::Bsp2,
                node_bytes: 32,
                clip_node_bytes: 12,
                leaf_bytes: 32,
            },
            [30, ..] => Self {
                format: MapFormat::Bsp30,
                node_bytes: 24,
                clip_node_bytes: 8,
                leaf_bytes: 28,
            },
            _ => Self {
                format: MapFormat::Bsp29,
                node_bytes: 24,
                clip_node_bytes: 8,
                leaf_bytes: 28,
            },
        }
    }
}

pub(crate) fn read(file: &[u8]) -> Result<MapData, BspError> {
    let variant = Variant::of(file);
    let directory = QuakeDirectory::read(file)?;
    let bsp = Bsp {
        conventions: if variant.format == MapFormat::Bsp30 {
            HALF_LIFE
        } else {
            QUAKE
        },
        has_32_bit_children: variant.format == MapFormat::Bsp2,
        planes: directory.table(PLANES, PLANE_BYTES),
        nodes: directory.table(NODES, variant.node_bytes),
        clip_nodes: directory.table(CLIP_NODES, variant.clip_node_bytes),
        leaves: directory.table(LEAVES, variant.leaf_bytes),
        models: directory.table(MODELS, MODEL_BYTES),
    };
    limits::check_entity_count(bsp.models.len())?;
    let shapes = if bsp.clip_nodes.len() == 0 {
        bspx::read_brush_list(file, directory.lumps_end(), bsp.models.len())?
    } else {
        bsp.read_hulls()?
    };

    let mut data = MapData::new(variant.format, bsp.conventions.dialect);
    for (number, (model, shape)) in bsp.models.records().zip(shapes).enumerate() {
        data.submodels.push(Model {
            number,
            origin: Vec3::ZERO,
            shape,
            bounds: bsp.model_bounds(model),
        });
    }
    entity_lump::read_into(&mut data, directory.bytes(ENTITIES))?;
    data.geometry.liquids = bsp.liquids();
    data.visibility = bsp
        .read_visibility(directory.bytes(VISIBILITY))
        .unwrap_or_default()
        .into();
    Ok(data)
}

struct Bsp<'a> {
    conventions: Conventions,
    has_32_bit_children: bool,
    planes: Lump<'a>,
    nodes: Lump<'a>,
    clip_nodes: Lump<'a>,
    leaves: Lump<'a>,
    models: Lump<'a>,
}

impl Bsp<'_> {
    fn model_bounds(&self, model: Record<'_>) -> Aabb {
        lump::read_bounds(model).grown(Vec3::splat(self.conventions.bounds_margin))
    }

    fn liquids(&self) -> Contents {
        self.leaves
            .records()
            .map(|leaf| translate_contents(leaf.int(LEAF_CONTENTS)) & Contents::LIQUID)
            .collect()
    }

    /// Returns the front and the back child of a node. A negative child is a leaf.
    fn children(&self, node: Record<'_>, node_count: usize) -> [i32; 2] {
        if self.has_32_bit_children {
            return NODE_CHILDREN.map(|field| node.int(field));
        }
        // Large maps use the 16 bits without a sign, for as far as there are nodes.
        NODE_CHILDREN_SHORT.map(|field| {
            let unsigned = node.short(field);
            if (unsigned as usize) < node_count {
                unsigned
            } else {
                node.signed_short(field).into()
            }
        })
    }

    /// Reads the hulls of each model. They all share one tree, in which the clip nodes follow the
    /// nodes of the point hull.
    fn read_hulls(&self) -> Result<Vec<Shape>, BspError> {
        let mut nodes = self.read_nodes(self.nodes, Self::point_branch)?;
        nodes.extend(self.read_nodes(self.clip_nodes, Self::clip_branch)?);
        let tree = HullTree::new(nodes).map_err(BspError::DamagedHullTree)?;

        let mut shapes = Vec::new();
        for model in self.models.records() {
            shapes.push(Shape::Hulls(Arc::new(ClipHulls {
                tree: tree.clone(),
                bounds: self.model_bounds(model),
                point: self.point_branch(model.int(MODEL_HULL_ROOTS))?,
                standing: self.box_hull(model, self.conventions.standing)?,
                crouching: self.box_hull(model, self.conventions.crouching)?,
            })));
        }
        Ok(shapes)
    }

    fn read_nodes(
        &self,
        nodes: Lump<'_>,
        branch: fn(&Self, i32) -> Result<HullBranch, BspError>,
    ) -> Result<Vec<HullNode>, BspError> {
        let mut hull_nodes = Vec::new();
        for node in nodes.records() {
            let plane = self.planes.plane(node.int(NODE_PLANE))?;
            let [front, back] = self.children(node, nodes.len());
            hull_nodes.push(HullNode {
                plane,
                children: [branch(self, front)?, branch(self, back)?],
            });
        }
        Ok(hull_nodes)
    }

    /// Resolves a child in the point hull. A negative one is the complement of a leaf's index.
    fn point_branch(&self, child: i32) -> Result<HullBranch, BspError> {
        if child >= 0 {
            self.nodes.get(child)?;
            return Ok(HullBranch::Node(child as u32));
        }
        match self.leaves.get(!child)?.int(LEAF_CONTENTS) {
            CONTENTS_SKY => Ok(HullBranch::Sky),
            contents => Ok(HullBranch::Leaf(translate_contents(contents))),
        }
    }

    /// Resolves a child in a clip hull. A negative one is a leaf's contents.
    fn clip_branch(&self, child: i32) -> Result<HullBranch, BspError> {
        if child < 0 {
            return Ok(HullBranch::Leaf(translate_contents(child)));
        }
        self.clip_nodes.get(child)?;
        Ok(HullBranch::Node(self.nodes.len() as u32 + child as u32))
    }

    fn box_hull(&self, model: Record<'_>, hull: PlayerHull) -> Result<BoxHull, BspError> {
        let stored_root = model.int(MODEL_HULL_ROOTS + hull.number);
        // A model that blocks nothing may point just past the last clip node.
        let blocks_nothing = stored_root as usize == self.clip_nodes.len();
        let root = self.clip_branch(if blocks_nothing {
            CONTENTS_EMPTY
        } else {
            stored_root
        })?;
        Ok(BoxHull {
            compiled_box: hull.compiled_box,
            root,
        })
    }

    /// Reads the potentially visible sets, in which each leaf after the first is a cluster. They
    /// only save time, so a map whose sets are damaged or huge is played without them.
    fn read_visibility(&self, compressed: &[u8]) -> Option<Visibility> {
        let cluster_count = self.models.get(0).ok()?.int(MODEL_VISIBLE_LEAF_COUNT);
        if compressed.is_empty() || !(1..=MAX_CLUSTERS).contains(&cluster_count) {
            return None;
        }
        let row_size = (cluster_count as usize).div_ceil(u8::BITS as usize);
        let mut rows = Vec::new();
        for leaf in 1..=cluster_count {
            let offset = usize::try_from(self.leaves.get(leaf).ok()?.int(LEAF_VISIBILITY_OFFSET));
            let compressed_row = offset
                .ok()
                .and_then(|offset| compressed.get(offset..))
                .unwrap_or_default();
            append_visibility_row(&mut rows, compressed_row, row_size)?;
        }
        let nodes = self
            .nodes
            .records()
            .map(|node| self.visibility_node(node))
            .collect::<Option<_>>()?;
        Some(Visibility {
            nodes,
            rows,
            row_size,
        })
    }

    fn visibility_node(&self, node: Record<'_>) -> Option<VisibilityNode> {
        let plane = self.planes.plane(node.int(NODE_PLANE)).ok()?;
        let children = self.children(node, self.nodes.len()).map(|child| {
            if child >= 0 {
                return VisibilityChild::Node(child as u32);
            }
            let leaf = !child as u32;
            VisibilityChild::Cluster(leaf.wrapping_sub(1))
        });
        Some(VisibilityNode { plane, children })
    }
}

/// Decompresses a row, in which each zero is followed by the length of its run. Whatever is missing
/// counts as visible. Returns `None` if a zero lacks its length.
fn append_visibility_row(rows: &mut Vec<u8>, compressed: &[u8], row_size: usize) -> Option<()> {
    let row_end = rows.len() + row_size;
    let mut bytes = compressed.iter().copied();
    while rows.len() < row_end {
        let Some(byte) = bytes.next() else { break };
        let run_length = if byte == 0 { bytes.next()? } else { 1 };
        rows.extend(std::iter::repeat_n(byte, run_length.into()));
    }
    rows.resize(row_end, u8::MAX);
    Some(())
}
