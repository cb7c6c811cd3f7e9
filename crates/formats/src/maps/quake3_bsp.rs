//! Reads Quake III's compiled maps (IBSP 46, and Quake Live's 47).

use fragmind_world::{
    Brush, Contents, Face, Surface, Vec3, Visibility, VisibilityChild, VisibilityNode,
};

use super::lump::{self, Lump, LumpLayout, translate_flags};
use super::materials::Material;
use super::{entity_lump, patch};
use crate::binary::Record;
use crate::error::{BspError, LumpDamage};
use crate::limits::{self, LimitCounter};
use crate::map_data::{Dialect, MapData, MapFormat, Model, Shape, liquids_in};

const SUPPORTED_VERSIONS: [i32; 2] = [46, 47];
const LUMP_COUNT: usize = 17;
/// The header is a tag, a version, and then a start and a length for each lump.
const HEADER_BYTES: usize = 8 + 8 * LUMP_COUNT;
const VERSION_FIELD: usize = 1;
pub(super) const FIRST_START_FIELD: usize = 2;

const ENTITIES: LumpLayout = LumpLayout::new(0, "entities", 1);
const SHADERS: LumpLayout = LumpLayout::new(1, "shaders", 72);
const PLANES: LumpLayout = LumpLayout::new(2, "planes", 16);
const NODES: LumpLayout = LumpLayout::new(3, "nodes", 36);
const LEAVES: LumpLayout = LumpLayout::new(4, "leaves", 48);
const MODELS: LumpLayout = LumpLayout::new(7, "models", 40);
const BRUSHES: LumpLayout = LumpLayout::new(8, "brushes", 12);
const BRUSH_SIDES: LumpLayout = LumpLayout::new(9, "brush sides", 8);
const VERTICES: LumpLayout = LumpLayout::new(10, "vertices", 44);
const SURFACES: LumpLayout = LumpLayout::new(13, "surfaces", 104);
const LIGHTMAPS: LumpLayout = LumpLayout::new(14, "lightmaps", 1);
const LIGHT_GRID: LumpLayout = LumpLayout::new(15, "light grid", 1);
const VISIBILITY: LumpLayout = LumpLayout::new(16, "visibility", 1);

const SHADER_SURFACE_FLAGS: usize = 16;
const SHADER_CONTENT_FLAGS: usize = 17;
const NODE_PLANE: usize = 0;
const NODE_FRONT: usize = 1;
const NODE_BACK: usize = 2;
const LEAF_CLUSTER: usize = 0;
const MODEL_FIRST_SURFACE: usize = 6;
const MODEL_SURFACE_COUNT: usize = 7;
const MODEL_FIRST_BRUSH: usize = 8;
const MODEL_BRUSH_COUNT: usize = 9;
const BRUSH_FIRST_SIDE: usize = 0;
const BRUSH_SIDE_COUNT: usize = 1;
const BRUSH_SHADER: usize = 2;
const SIDE_PLANE: usize = 0;
const SIDE_SHADER: usize = 1;
const SURFACE_SHADER: usize = 0;
const SURFACE_TYPE: usize = 2;
const SURFACE_FIRST_VERTEX: usize = 3;
const SURFACE_PATCH_WIDTH: usize = 24;
const SURFACE_PATCH_HEIGHT: usize = 25;
const VISIBILITY_HEADER_BYTES: usize = 8;
const VISIBILITY_ROW_SIZE: usize = 1;

const PATCH_SURFACE_TYPE: i32 = 2;
/// This is the game's limit.
const MAX_BRUSH_SIDES: usize = 1024;

const CONTENT_FLAGS: [(i32, Contents); 7] = [
    (0x1, Contents::SOLID),
    (0x8, Contents::LAVA),
    (0x10, Contents::SLIME),
    (0x20, Contents::WATER),
    (0x1_0000, Contents::PLAYER_CLIP),
    (0x20_0000, Contents::DO_NOT_ENTER),
    (0x40_0000, Contents::BOT_CLIP),
];
const SURFACE_FLAGS: [(i32, Surface); 4] = [
    (0x1, Surface::NO_FALL_DAMAGE),
    (0x2, Surface::SLICK),
    (0x10, Surface::SWALLOWS_SHOTS),
    (0x2000, Surface::SILENT),
];

pub(crate) fn read(file: &[u8]) -> Result<MapData, BspError> {
    let header = lump::header(file, HEADER_BYTES)?;
    let version = header.int(VERSION_FIELD);
    if !SUPPORTED_VERSIONS.contains(&version) {
        return Err(BspError::UnsupportedQuake3Version { version });
    }
    let table = |layout: LumpLayout| {
        let start_field = FIRST_START_FIELD + 2 * layout.number;
        lump::locate(file, header, start_field, layout.name).map(|bytes| layout.view(bytes))
    };
    let bsp = Bsp {
        shaders: table(SHADERS)?,
        planes: table(PLANES)?,
        models: table(MODELS)?,
        brushes: table(BRUSHES)?,
        brush_sides: table(BRUSH_SIDES)?,
        vertices: table(VERTICES)?,
        surfaces: table(SURFACES)?,
    };
    // Collision needs no lighting, but the game refuses a file that lacks it.
    table(LIGHTMAPS)?;
    table(LIGHT_GRID)?;
    let visibility_lump = table(VISIBILITY)?;

    let mut data = MapData::new(MapFormat::Quake3Bsp, Dialect::Quake3);
    bsp.read_models(&mut data)?;
    entity_lump::read_into(&mut data, table(ENTITIES)?.bytes)?;
    data.geometry.brushes = bsp.brushes.len();
    let visibility = bsp.read_visibility(table(NODES)?, table(LEAVES)?, visibility_lump.bytes);
    data.visibility = visibility.unwrap_or_default().into();
    Ok(data)
}

struct Bsp<'a> {
    shaders: Lump<'a>,
    planes: Lump<'a>,
    models: Lump<'a>,
    brushes: Lump<'a>,
    brush_sides: Lump<'a>,
    vertices: Lump<'a>,
    surfaces: Lump<'a>,
}

impl Bsp<'_> {
    fn read_models(&self, data: &mut MapData) -> Result<(), BspError> {
        limits::check_entity_count(self.models.len())?;
        self.check_models_do_not_overlap()?;
        let mut counter = LimitCounter::default();
        for (number, model) in self.models.records().enumerate() {
            let brushes = self.read_solids(model, &mut counter)?;
            data.geometry.liquids |= liquids_in(&brushes);
            // The game widens a model's bounds by a unit, and measures a door's travel on the
            // result.
            let bounds = lump::read_bounds(model).grown(Vec3::ONE);
            data.submodels.push(Model {
                number,
                origin: Vec3::ZERO,
                shape: Shape::Brushes(brushes.into()),
                bounds,
            });
        }
        Ok(())
    }

    fn check_models_do_not_overlap(&self) -> Result<(), BspError> {
        let total = |field: usize| {
            self.models
                .records()
                .map(|model| model.int(field).unsigned_abs() as usize)
                .sum::<usize>()
        };
        if total(MODEL_BRUSH_COUNT) > self.brushes.len()
            || total(MODEL_SURFACE_COUNT) > self.surfaces.len()
        {
            return Err(self.models.damaged(LumpDamage::OverlappingModels));
        }
        Ok(())
    }

    /// Reads a model's brushes, and the facets of its patches.
    fn read_solids(
        &self,
        model: Record<'_>,
        counter: &mut LimitCounter,
    ) -> Result<Vec<Brush>, BspError> {
        let mut solids = Vec::new();
        for index in self
            .brushes
            .range(model.int(MODEL_FIRST_BRUSH), model.int(MODEL_BRUSH_COUNT))?
        {
            let brush = self.read_brush(index)?;
            counter.add_brushes(brush.as_slice())?;
            solids.extend(brush);
        }
        for index in self.surfaces.range(
            model.int(MODEL_FIRST_SURFACE),
            model.int(MODEL_SURFACE_COUNT),
        )? {
            let facets = self
                .read_patch(index)
                .map_err(|cause| BspError::InSurface {
                    index,
                    cause: cause.into(),
                })?;
            counter.add_brushes(&facets)?;
            solids.extend(facets);
        }
        Ok(solids)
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
        let material = self.read_material(brush.int(BRUSH_SHADER))?;
        Ok(Brush::compiled(faces, material.contents))
    }

    fn read_face(&self, side_index: i32) -> Result<Face, BspError> {
        let side = self.brush_sides.get(side_index)?;
        let plane = self.planes.plane(side.int(SIDE_PLANE))?;
        // Some compilers give bevel sides no shader.
        let surface = self
            .read_material(side.int(SIDE_SHADER))
            .map_or(Surface::empty(), |material| material.surface);
        Ok(Face { plane, surface })
    }

    /// Returns the facets of a surface, or none unless it is a patch that stops players.
    fn read_patch(&self, index: i32) -> Result<Vec<Brush>, BspError> {
        let surface = self.surfaces.get(index)?;
        if surface.int(SURFACE_TYPE) != PATCH_SURFACE_TYPE {
            return Ok(Vec::new());
        }
        let material = self.read_material(surface.int(SURFACE_SHADER))?;
        if !material.contents.intersects(Contents::STOPS_PLAYERS) {
            return Ok(Vec::new());
        }
        let width = surface.int(SURFACE_PATCH_WIDTH).max(1);
        let height = surface.int(SURFACE_PATCH_HEIGHT).max(1);
        let vertex_indices = self.vertices.range(
            surface.int(SURFACE_FIRST_VERTEX),
            width.saturating_mul(height),
        )?;

        let mut columns = Vec::new();
        for column in 0..width as usize {
            let column_indices = vertex_indices.clone().skip(column).step_by(width as usize);
            columns.push(
                column_indices
                    .map(|vertex| self.vertices.vertex(vertex))
                    .collect::<Result<_, _>>()?,
            );
        }
        Ok(patch::facets(columns, material)?)
    }

    fn read_material(&self, shader_index: i32) -> Result<Material, BspError> {
        let shader = self.shaders.get(shader_index)?;
        Ok(Material {
            contents: translate_flags(shader.int(SHADER_CONTENT_FLAGS), &CONTENT_FLAGS),
            surface: translate_flags(shader.int(SHADER_SURFACE_FLAGS), &SURFACE_FLAGS),
            ..Material::default()
        })
    }

    /// Reads the potentially visible sets. They only save time, so a map whose sets are damaged is
    /// played without them.
    fn read_visibility(
        &self,
        nodes: Lump<'_>,
        leaves: Lump<'_>,
        bytes: &[u8],
    ) -> Option<Visibility> {
        let (header, rows) = bytes.split_at_checked(VISIBILITY_HEADER_BYTES)?;
        let resolve_child = |child: i32| {
            if child >= 0 {
                return Some(VisibilityChild::Node(child as u32));
            }
            let leaf = leaves.get(!child).ok()?;
            Some(VisibilityChild::Cluster(leaf.unsigned_int(LEAF_CLUSTER)))
        };
        let mut visibility_nodes = Vec::new();
        for node in nodes.records() {
            visibility_nodes.push(VisibilityNode {
                plane: self.planes.plane(node.int(NODE_PLANE)).ok()?,
                children: [
                    resolve_child(node.int(NODE_FRONT))?,
                    resolve_child(node.int(NODE_BACK))?,
                ],
            });
        }
        let row_size = Record(header).int(VISIBILITY_ROW_SIZE).try_into().ok()?;
        Some(Visibility {
            nodes: visibility_nodes,
            rows: rows.to_vec(),
            row_size,
        })
    }
}
