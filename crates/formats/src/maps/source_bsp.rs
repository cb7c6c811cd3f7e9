//! Reads Source's compiled maps (VBSP 19 to 21).

use std::collections::{BTreeMap, BTreeSet};

use fragmind_world::{Aabb, Brush, Contents, Face, Surface, Vec3};

use super::lump::{self, Lump, LumpLayout, translate_flags};
use super::source_directory::SourceDirectory;
use super::{displacement, entity_lump, static_props};
use crate::binary::Record;
use crate::error::{BspError, LumpDamage};
use crate::limits::{self, LimitCounter};
use crate::map_data::{Dialect, MapData, MapFormat, Model, Shape, ladder_volume, liquids_in};

const ENTITIES: LumpLayout = LumpLayout::new(0, "entities", 1);
const PLANES: LumpLayout = LumpLayout::new(1, "planes", 20);
const VERTICES: LumpLayout = LumpLayout::new(3, "vertices", 12);
const NODES: LumpLayout = LumpLayout::new(5, "nodes", 32);
const FACES: LumpLayout = LumpLayout::new(7, "faces", 56);
const LEAVES: LumpLayout = LumpLayout::new(10, "leaves", 32);
const VERSION_0_LEAVES: LumpLayout = LumpLayout {
    record_size: 56,
    ..LEAVES
};
const EDGES: LumpLayout = LumpLayout::new(12, "edges", 4);
const FACE_EDGES: LumpLayout = LumpLayout::new(13, "face edges", 4);
const MODELS: LumpLayout = LumpLayout::new(14, "models", 48);
const LEAF_BRUSHES: LumpLayout = LumpLayout::new(17, "leaf brushes", 2);
const BRUSHES: LumpLayout = LumpLayout::new(18, "brushes", 12);
const BRUSH_SIDES: LumpLayout = LumpLayout::new(19, "brush sides", 8);
const DISPLACEMENTS: LumpLayout = LumpLayout::new(26, "displacements", 176);
const DISPLACEMENT_POINTS: LumpLayout = LumpLayout::new(33, "displacement points", 20);
const GAME: LumpLayout = LumpLayout::new(35, "game", 1);
const USED_LUMPS: [LumpLayout; 15] = [
    ENTITIES,
    PLANES,
    VERTICES,
    NODES,
    FACES,
    LEAVES,
    EDGES,
    FACE_EDGES,
    MODELS,
    LEAF_BRUSHES,
    BRUSHES,
    BRUSH_SIDES,
    DISPLACEMENTS,
    DISPLACEMENT_POINTS,
    GAME,
];

const MODEL_ROOT_NODE: usize = 9;
const NODE_FRONT: usize = 1;
const NODE_BACK: usize = 2;
const LEAF_FIRST_BRUSH_SHORT: usize = 12;
const LEAF_BRUSH_COUNT_SHORT: usize = 13;
const BRUSH_FIRST_SIDE: usize = 0;
const BRUSH_SIDE_COUNT: usize = 1;
const BRUSH_CONTENTS: usize = 2;
const SIDE_PLANE_SHORT: usize = 0;
const FACE_FIRST_EDGE: usize = 1;
const FACE_EDGE_COUNT_SHORT: usize = 4;
const DISPLACEMENT_START_POSITION: usize = 0;
const DISPLACEMENT_FIRST_POINT: usize = 3;
const DISPLACEMENT_POWER: usize = 5;
const DISPLACEMENT_FLAGS: usize = 6;
const DISPLACEMENT_CONTENTS: usize = 8;
const DISPLACEMENT_FACE_SHORT: usize = 18;
const POINT_DIRECTION: usize = 0;
const POINT_DISTANCE: usize = 3;

const MAX_BRUSH_SIDES: usize = 256;
/// Windows are solid to shots, and grates are not.
const CONTENT_FLAGS: [(i32, Contents); 4] = [
    (0x4003, Contents::SOLID),
    (0x1_0008, Contents::PLAYER_CLIP),
    (0x10, Contents::SLIME),
    (0x20, Contents::WATER),
];
const CONTENTS_LADDER: i32 = 0x2000_0000;
/// Players pass through a displacement that has both of these flags.
const NO_HULL_COLLISION: u32 = 0x8000_0004;

pub(crate) fn read(file: &[u8]) -> Result<MapData, BspError> {
    let directory = SourceDirectory::read(file)?;
    let mut unpacked = BTreeMap::new();
    for layout in USED_LUMPS {
        unpacked.insert(layout.number, directory.unpack(layout)?);
    }
    let compressed_lumps = directory.count_compressed_lumps()?;

    let table = |layout: LumpLayout| layout.view(&unpacked[&layout.number]);
    let bsp = Bsp {
        planes: table(PLANES),
        vertices: table(VERTICES),
        nodes: table(NODES),
        faces: table(FACES),
        leaves: table(if directory.lump_version(LEAVES) == 0 {
            VERSION_0_LEAVES
        } else {
            LEAVES
        }),
        edges: table(EDGES),
        face_edges: table(FACE_EDGES),
        models: table(MODELS),
        leaf_brushes: table(LEAF_BRUSHES),
        brushes: table(BRUSHES),
        brush_sides: table(BRUSH_SIDES),
        displacements: table(DISPLACEMENTS),
        displacement_points: table(DISPLACEMENT_POINTS),
    };

    let mut data = MapData::new(MapFormat::SourceBsp(directory.version), Dialect::Source);
    bsp.read_models(&mut data)?;
    entity_lump::read_into(&mut data, table(ENTITIES).bytes)?;
    data.geometry.brushes = bsp.brushes.len();
    data.geometry.displacements = bsp.displacements.len();
    data.geometry.compressed_lumps = compressed_lumps;
    data.unmodelled = static_props::find_solid(file, table(GAME).bytes).unwrap_or_default();
    data.geometry.props = data.unmodelled.len();
    Ok(data)
}

struct Bsp<'a> {
    planes: Lump<'a>,
    vertices: Lump<'a>,
    nodes: Lump<'a>,
    faces: Lump<'a>,
    leaves: Lump<'a>,
    edges: Lump<'a>,
    face_edges: Lump<'a>,
    models: Lump<'a>,
    leaf_brushes: Lump<'a>,
    brushes: Lump<'a>,
    brush_sides: Lump<'a>,
    displacements: Lump<'a>,
    displacement_points: Lump<'a>,
}

impl Bsp<'_> {
    fn read_models(&self, data: &mut MapData) -> Result<(), BspError> {
        limits::check_entity_count(self.models.len())?;
        let mut visited_nodes = vec![false; self.nodes.len()];
        let mut counter = LimitCounter::default();
        for (number, model) in self.models.records().enumerate() {
            let is_world = number == 0;
            let mut solids = Vec::new();
            for index in self.brushes_under(model.int(MODEL_ROOT_NODE), &mut visited_nodes)? {
                let Some(brush) = self.read_brush(index)? else {
                    continue;
                };
                if is_world && self.is_ladder(index)? {
                    data.ladders.push(ladder_volume(brush.bounds()));
                }
                counter.add_brushes(std::slice::from_ref(&brush))?;
                solids.push(brush);
            }
            if is_world {
                solids.extend(self.read_terrain(&mut counter)?);
            }
            data.geometry.liquids |= liquids_in(&solids);
            let bounds = solids
                .iter()
                .map(Brush::bounds)
                .reduce(Aabb::union)
                .unwrap_or(lump::read_bounds(model));
            data.submodels.push(Model {
                number,
                origin: Vec3::ZERO,
                shape: Shape::Brushes(solids.into()),
                bounds,
            });
        }
        Ok(())
    }

    /// Collects the brushes in the leaves of a tree. Nothing else says which belong to a model.
    fn brushes_under(
        &self,
        root: i32,
        visited_nodes: &mut [bool],
    ) -> Result<BTreeSet<i32>, BspError> {
        let mut brush_indices = BTreeSet::new();
        let mut pending = vec![root];
        while let Some(child) = pending.pop() {
            if child < 0 {
                let leaf = self.leaves.get(!child)?;
                let first = leaf.short(LEAF_FIRST_BRUSH_SHORT);
                let count = leaf.short(LEAF_BRUSH_COUNT_SHORT);
                for index in self.leaf_brushes.range(first, count)? {
                    brush_indices.insert(self.leaf_brushes.get(index)?.short(0));
                }
                continue;
            }
            let node = self.nodes.get(child)?;
            if visited_nodes[child as usize] {
                return Err(self
                    .nodes
                    .damaged(LumpDamage::NodeReachedTwice { node: child }));
            }
            visited_nodes[child as usize] = true;
            pending.extend([node.int(NODE_FRONT), node.int(NODE_BACK)]);
        }
        Ok(brush_indices)
    }

    fn read_brush(&self, index: i32) -> Result<Option<Brush>, BspError> {
        let brush = self.brushes.get(index)?;
        let side_indices = self
            .brush_sides
            .range(brush.int(BRUSH_FIRST_SIDE), brush.int(BRUSH_SIDE_COUNT))?;
        if side_indices.len() > MAX_BRUSH_SIDES {
            return Err(self.brushes.damaged(LumpDamage::TooManySides {
                brush: index,
                count: side_indices.len(),
            }));
        }
        let faces = side_indices
            .map(|side_index| self.read_face(side_index))
            .collect::<Result<_, _>>()?;
        Ok(Brush::compiled(
            faces,
            translate_flags(brush.int(BRUSH_CONTENTS), &CONTENT_FLAGS),
        ))
    }

    fn read_face(&self, side_index: i32) -> Result<Face, BspError> {
        let side = self.brush_sides.get(side_index)?;
        let plane = self.planes.plane(side.short(SIDE_PLANE_SHORT))?;
        Ok(Face {
            plane,
            surface: Surface::empty(),
        })
    }

    fn is_ladder(&self, brush_index: i32) -> Result<bool, BspError> {
        Ok(self.brushes.get(brush_index)?.int(BRUSH_CONTENTS) & CONTENTS_LADDER != 0)
    }

    /// Returns the facets of all displacements.
    fn read_terrain(&self, counter: &mut LimitCounter) -> Result<Vec<Brush>, BspError> {
        let mut terrain = Vec::new();
        for (index, record) in self.displacements.records().enumerate() {
            let facets =
                self.read_displacement(record)
                    .map_err(|cause| BspError::InDisplacement {
                        index,
                        cause: cause.into(),
                    })?;
            counter.add_brushes(&facets)?;
            terrain.extend(facets);
        }
        Ok(terrain)
    }

    fn read_displacement(&self, record: Record<'_>) -> Result<Vec<Brush>, BspError> {
        if record.unsigned_int(DISPLACEMENT_FLAGS) & NO_HULL_COLLISION == NO_HULL_COLLISION {
            return Ok(Vec::new());
        }
        let face = self.faces.get(record.short(DISPLACEMENT_FACE_SHORT))?;
        let points_per_side = displacement::points_per_side(record.int(DISPLACEMENT_POWER))?;
        let corners = self.read_corners(face)?;

        let point_count = (points_per_side * points_per_side) as i32;
        let mut offsets = Vec::new();
        for index in self
            .displacement_points
            .range(record.int(DISPLACEMENT_FIRST_POINT), point_count)?
        {
            let point = self.displacement_points.get(index)?;
            offsets.push(point.vector(POINT_DIRECTION) * point.float(POINT_DISTANCE));
        }
        let start = record.vector(DISPLACEMENT_START_POSITION);
        let contents = translate_flags(record.int(DISPLACEMENT_CONTENTS), &CONTENT_FLAGS);
        Ok(displacement::facets(&corners, start, &offsets, contents)?)
    }

    fn read_corners(&self, face: Record<'_>) -> Result<Vec<Vec3>, BspError> {
        let mut corners = Vec::new();
        for index in self
            .face_edges
            .range(face.int(FACE_FIRST_EDGE), face.short(FACE_EDGE_COUNT_SHORT))?
        {
            // A negative index means that the edge is walked backwards.
            let signed_edge = self.face_edges.get(index)?.int(0);
            let edge = self.edges.get(signed_edge.saturating_abs())?;
            let vertex = edge.short(usize::from(signed_edge < 0));
            corners.push(self.vertices.vertex(vertex)?);
        }
        Ok(corners)
    }
}
