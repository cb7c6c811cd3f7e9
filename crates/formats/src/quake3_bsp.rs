//! Quake III's compiled maps (IBSP 46, and Quake Live's 47).

use fragmind_world::{Brush, Contents, Face, Side, Surface, Vec3, Visibility, VisibilityNode};

use crate::error::Parsed;
use crate::interpret::Dialect;
use crate::limits::{self, Tally};
use crate::lump::{self, Lump, flags};
use crate::model::{Drawing, Model, Shape, liquids_in};
use crate::{Format, patch};

const HEADER_SIZE: usize = 8 + 17 * 8;
const PATCH_SURFACE: i32 = 2;
/// The game's own limit.
const MOST_SIDES: usize = 1024;

const CONTENTS: [(i32, Contents); 5] = [
    (0x1, Contents::SOLID),
    (0x8, Contents::LAVA),
    (0x10, Contents::SLIME),
    (0x20, Contents::WATER),
    (0x1_0000, Contents::PLAYER_CLIP),
];
const SURFACES: [(i32, Surface); 4] =
    [(0x1, Surface::NO_FALL_DAMAGE), (0x2, Surface::SLICK), (0x10, Surface::SWALLOWS_SHOTS), (0x2000, Surface::SILENT)];

pub(crate) fn read(file: &[u8]) -> Parsed<Drawing> {
    let header = lump::header(file, HEADER_SIZE)?;
    let version = header.int(1);
    if !matches!(version, 46 | 47) {
        return Err(format!("IBSP version {version} is not supported; Quake III's is 46"));
    }
    let table = |at: usize, name: &'static str, record_size: usize| {
        lump::slice(file, header.int(2 + 2 * at), header.int(3 + 2 * at), name).map(|bytes| Lump {
            name,
            bytes,
            record_size,
        })
    };
    let bsp = Bsp {
        shaders: table(1, "shaders", 72)?,
        planes: table(2, "planes", 16)?,
        models: table(7, "models", 40)?,
        brushes: table(8, "brushes", 12)?,
        sides: table(9, "brush sides", 8)?,
        vertices: table(10, "vertices", 44)?,
        surfaces: table(13, "surfaces", 104)?,
    };
    // Collision needs none of the other lumps, but the game refuses a file that lacks them.
    for (index, name) in [(14, "lightmaps"), (15, "light grid"), (16, "visibility")] {
        table(index, name, 1)?;
    }
    limits::check_entity_count(bsp.models.len())?;
    let (mut submodels, mut liquids, mut tally) = (Vec::new(), Contents::empty(), Tally::default());
    let claimed =
        |field: usize| bsp.models.records().map(|model| model.int(field).unsigned_abs() as usize).sum::<usize>();
    if claimed(9) > bsp.brushes.len() || claimed(7) > bsp.surfaces.len() {
        return Err(bsp.models.damaged("its models have more brushes or surfaces than the map"));
    }
    for (number, model) in bsp.models.records().enumerate() {
        let brushes = bsp.solids(model, &mut tally)?;
        liquids |= liquids_in(&brushes);
        // The game widens a model's bounds by a unit, and measures a door's travel on the result.
        let bounds = bsp.models.bounds(model).grown(Vec3::ONE);
        submodels.push(Model { number, origin: Vec3::ZERO, shape: Shape::Brushes(brushes.into()), bounds });
    }
    let mut drawing = Drawing::compiled(Format::Quake3Bsp, Dialect::Quake3, submodels, table(0, "entities", 1)?.bytes)?;
    (drawing.geometry.brushes, drawing.geometry.liquids) = (bsp.brushes.len(), liquids);
    drawing.visibility =
        visibility(bsp.planes, table(3, "nodes", 36)?, table(4, "leaves", 48)?, table(16, "visibility", 1)?.bytes)
            .unwrap_or_default()
            .into();
    Ok(drawing)
}

/// It only saves time, so a map whose own is damaged plays without.
fn visibility(planes: Lump<'_>, nodes: Lump<'_>, leaves: Lump<'_>, bits: &[u8]) -> Option<Visibility> {
    let (header, rows) = bits.split_at_checked(8)?;
    let side = |child: i32| {
        if child >= 0 {
            Some(Side::Node(child as u32))
        } else {
            Some(Side::Cluster(leaves.get(!child).ok()?.int(0) as u32))
        }
    };
    let node = |node: lump::Record<'_>| {
        Some(VisibilityNode {
            plane: planes.plane(node.int(0)).ok()?,
            children: [side(node.int(1))?, side(node.int(2))?],
        })
    };
    Some(Visibility {
        nodes: nodes.records().map(node).collect::<Option<_>>()?,
        rows: rows.to_vec(),
        row_size: lump::Record(header).int(1).try_into().ok()?,
    })
}

struct Bsp<'a> {
    shaders: Lump<'a>,
    planes: Lump<'a>,
    models: Lump<'a>,
    brushes: Lump<'a>,
    sides: Lump<'a>,
    vertices: Lump<'a>,
    surfaces: Lump<'a>,
}

impl Bsp<'_> {
    fn solids(&self, model: lump::Record<'_>, tally: &mut Tally) -> Parsed<Vec<Brush>> {
        let mut brushes = Vec::new();
        for index in self.brushes.span(model.int(8), model.int(9))? {
            let brush = self.brush(index)?;
            tally.add_brushes(brush.as_slice())?;
            brushes.extend(brush);
        }
        for index in self.surfaces.span(model.int(6), model.int(7))? {
            let facets = self.patch(index).map_err(|problem| format!("surface {index}: {problem}"))?;
            tally.add_brushes(&facets)?;
            brushes.extend(facets);
        }
        Ok(brushes)
    }

    fn brush(&self, index: i32) -> Parsed<Option<Brush>> {
        let brush = self.brushes.get(index)?;
        let sides = self.sides.span(brush.int(0), brush.int(1))?;
        if sides.len() > MOST_SIDES {
            return Err(self.brushes.damaged(format!("brush {index} has {} sides", sides.len())));
        }
        let face = |side: i32| {
            let side = self.sides.get(side)?;
            let plane = self.planes.plane(side.int(0))?;
            // Some compilers give bevel sides no shader.
            let surface = self.material(side.int(1)).map_or(Surface::empty(), |(_, surface)| surface);
            Ok(Face { plane, surface })
        };
        Ok(Brush::compiled(sides.map(face).collect::<Parsed<_>>()?, self.material(brush.int(2))?.0))
    }

    fn patch(&self, index: i32) -> Parsed<Vec<Brush>> {
        let record = self.surfaces.get(index)?;
        if record.int(2) != PATCH_SURFACE {
            return Ok(Vec::new());
        }
        let (contents, surface) = self.material(record.int(0))?;
        if !contents.intersects(Contents::STOPS_PLAYERS) {
            return Ok(Vec::new());
        }
        let (width, height) = (record.int(24).max(1), record.int(25).max(1));
        let points = self.vertices.span(record.int(3), width.saturating_mul(height))?;
        let point = |index: i32| self.vertices.point(self.vertices.get(index)?, 0);
        let column = |x: usize| points.clone().skip(x).step_by(width as usize).map(point).collect();
        patch::facets((0..width as usize).map(column).collect::<Parsed<_>>()?, contents, surface)
    }

    fn material(&self, shader: i32) -> Parsed<(Contents, Surface)> {
        let shader = self.shaders.get(shader)?;
        Ok((flags(shader.int(17), &CONTENTS), flags(shader.int(16), &SURFACES)))
    }
}
