//! Quake III's compiled maps (IBSP 46, and Quake Live's 47).

use std::ops::Range;

use fragmind_world::{Aabb, Brush, Contents, Face, Plane, Surface, Vec3, text};

use crate::error::Parsed;
use crate::interpret::{Dialect, Keys};
use crate::map::{self, Format, Model};
use crate::{LARGEST_COORDINATE, patch, quake_map};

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

pub(crate) fn read(file: &[u8]) -> Parsed<map::Contents> {
    if file.len() < HEADER_SIZE {
        return Err(format!("the file is cut short: its {} bytes do not hold a header; copy it again", file.len()));
    }
    let version = Record(file).int(1);
    if !matches!(version, 46 | 47) {
        return Err(format!("IBSP version {version} is not supported; Quake III's is 46"));
    }
    let bsp = Bsp {
        shaders: Lump::new(file, 1, "shaders", 72)?,
        planes: Lump::new(file, 2, "planes", 16)?,
        models: Lump::new(file, 7, "models", 40)?,
        brushes: Lump::new(file, 8, "brushes", 12)?,
        sides: Lump::new(file, 9, "brush sides", 8)?,
        vertices: Lump::new(file, 10, "vertices", 44)?,
        surfaces: Lump::new(file, 13, "surfaces", 104)?,
    };
    // Collision needs none of the other lumps, but the game refuses a file that lacks them.
    for (index, name) in [(14, "lightmaps"), (15, "light grid"), (16, "visibility")] {
        Lump::new(file, index, name, 1)?;
    }
    let source = Lump::new(file, 0, "entities", 1)?.bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let entities =
        quake_map::read(&text::decode(source)).map_err(|problem| format!("entities lump, {problem}"))?.entities;
    let models = entities.iter().enumerate().map(|(index, entity)| {
        let number = entity.get("model").and_then(|model| model.strip_prefix('*')?.parse().ok());
        if index == 0 { Some(bsp.model(0, Vec3::ZERO)) } else { number.map(|n| bsp.model(n, entity.origin())) }
            .transpose()
    });
    Ok(map::Contents {
        format: Format::Quake3Bsp,
        dialect: Dialect::Quake3,
        faults: Vec::new(),
        models: models.collect::<Parsed<_>>()?,
        entities,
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
    fn model(&self, number: i32, origin: Vec3) -> Parsed<Model> {
        let model = self.models.get(number)?;
        let mut brushes = Vec::new();
        for index in self.brushes.span(model.int(8), model.int(9))? {
            brushes.extend(self.brush(index)?);
        }
        for index in self.surfaces.span(model.int(6), model.int(7))? {
            brushes.extend(self.patch(index).map_err(|problem| format!("surface {index}: {problem}"))?);
        }
        // The game widens a model's bounds by a unit, and measures a door's travel on the result.
        let bounds = match (self.models.point(model, 0), self.models.point(model, 3)) {
            (Ok(min), Ok(max)) => Aabb::new(min, max).grown(Vec3::ONE),
            // Compilers leave nonsense in the bounds of a model that has no brushes.
            _ => Aabb::POINT,
        };
        Ok(Model { number: number as usize, origin, brushes, bounds })
    }

    fn brush(&self, index: i32) -> Parsed<Option<Brush>> {
        let brush = self.brushes.get(index)?;
        let sides = self.sides.span(brush.int(0), brush.int(1))?;
        if sides.len() > MOST_SIDES {
            return Err(self.brushes.damaged(format!("brush {index} has {} sides", sides.len())));
        }
        let face = |side: i32| {
            let side = self.sides.get(side)?;
            let plane = self.planes.get(side.int(0))?;
            let plane = Plane { normal: plane.vector(0), distance: plane.float(3) };
            if !plane.normal.is_normalized() || !(0.0..=2.0 * LARGEST_COORDINATE).contains(&plane.distance.abs()) {
                return Err(self.planes.damaged(format!("plane {} is not a plane", side.int(0))));
            }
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
        fn flags<T: Copy + FromIterator<T>>(bits: i32, meanings: &[(i32, T)]) -> T {
            meanings.iter().filter(|(bit, _)| bits & bit != 0).map(|&(_, flag)| flag).collect()
        }
        let shader = self.shaders.get(shader)?;
        Ok((flags(shader.int(17), &CONTENTS), flags(shader.int(16), &SURFACES)))
    }
}

/// A table of records of one size.
struct Lump<'a> {
    name: &'static str,
    bytes: &'a [u8],
    record_size: usize,
}

impl<'a> Lump<'a> {
    fn new(file: &'a [u8], index: usize, name: &'static str, record_size: usize) -> Parsed<Self> {
        let [start, length] = [2, 3].map(|field| Record(file).int(field + 2 * index) as u32 as usize);
        let end = start.saturating_add(length);
        let Some(bytes) = file.get(start..end).or((length == 0).then_some(&[])) else {
            let size = file.len();
            return Err(format!("the file is cut short: the {name} lump ends at byte {end} of {size}; copy it again"));
        };
        Ok(Self { name, bytes, record_size })
    }

    fn damaged(&self, problem: String) -> String {
        format!("the {} lump is damaged: {problem}; copy or compile the map again", self.name)
    }

    fn span(&self, first: i32, count: i32) -> Parsed<Range<i32>> {
        let records = self.bytes.len() / self.record_size;
        match first.checked_add(count) {
            _ if count == 0 => Ok(0..0),
            Some(end) if first >= 0 && count > 0 && end as usize <= records => Ok(first..end),
            _ => Err(self.damaged(format!("it has {records} records, but {count} from number {first} are asked for"))),
        }
    }

    fn get(&self, index: i32) -> Parsed<Record<'a>> {
        self.span(index, 1).map(|_| Record(&self.bytes[index as usize * self.record_size..]))
    }

    fn point(&self, record: Record<'_>, field: usize) -> Parsed<Vec3> {
        let point = record.vector(field);
        let is_sane = point.is_finite() && point.abs().max_element() <= LARGEST_COORDINATE;
        if is_sane { Ok(point) } else { Err(self.damaged(format!("{point} is not a place in a map"))) }
    }
}

/// Little-endian fields of four bytes, by their index.
#[derive(Clone, Copy)]
struct Record<'a>(&'a [u8]);

impl Record<'_> {
    fn int(self, field: usize) -> i32 {
        i32::from_le_bytes(self.0.as_chunks().0[field])
    }

    fn float(self, field: usize) -> f32 {
        f32::from_bits(self.int(field) as u32)
    }

    fn vector(self, field: usize) -> Vec3 {
        Vec3::new(self.float(field), self.float(field + 1), self.float(field + 2))
    }
}
