//! Source's compiled maps (VBSP 19 to 21).

use std::borrow::Cow;
use std::collections::BTreeSet;

use fragmind_world::{Aabb, Brush, Contents, Face, Surface, Vec3};

use crate::error::Parsed;
use crate::interpret::Dialect;
use crate::limits::{self, Tally};
use crate::lump::{self, Lump, Record};
use crate::model::{Drawing, Model, Shape, liquids_in};
use crate::{Format, displacement};

const LUMP_COUNT: usize = 64;
const HEADER_SIZE: usize = 8 + 16 * LUMP_COUNT;
const MOST_SIDES: usize = 256;
/// No lump of a real map unpacks to more.
const LARGEST_LUMP: usize = 64 << 20;

/// Windows are solid to shots and grates are not.
const CONTENTS: [(i32, Contents); 4] =
    [(0x4003, Contents::SOLID), (0x1_0008, Contents::PLAYER_CLIP), (0x10, Contents::SLIME), (0x20, Contents::WATER)];
const LADDER: i32 = 0x2000_0000;
/// How far out from a climbable brush a player has hold of it.
pub(crate) const LADDER_GRIP: Vec3 = Vec3::new(2.0, 2.0, 0.0);

/// The number, name and record size of the lumps that are read.
const USED: [(usize, &str, usize); 15] = [
    (0, "entities", 1),
    (1, "planes", 20),
    (3, "vertices", 12),
    (5, "nodes", 32),
    (7, "faces", 56),
    (10, "leaves", 32),
    (12, "edges", 4),
    (13, "face edges", 4),
    (14, "models", 48),
    (17, "leaf brushes", 2),
    (18, "brushes", 12),
    (19, "brush sides", 8),
    (26, "displacements", 176),
    (33, "displacement points", 20),
    (35, "game", 1),
];

pub(crate) fn read(file: &[u8]) -> Parsed<Drawing> {
    let header = lump::header(file, HEADER_SIZE)?;
    let version = header.int(1);
    if !(19..=21).contains(&version) {
        return Err(format!("this is a Source map of version {version}; fragmind reads versions 19 to 21"));
    }
    let is_turned = entity_field(header) == 3;
    let place = |at: usize| if is_turned { [3, 4, 2] } else { [2, 3, 4] }.map(|field| header.int(field + 4 * at));
    let stored = |at: usize, name: &str| lump::slice(file, place(at)[0], place(at)[1], name);
    let unpacked: Vec<Cow<'_, [u8]>> =
        USED.iter().map(|&(at, name, _)| unpack(stored(at, name)?, name)).collect::<Parsed<_>>()?;
    let all: Vec<&[u8]> = (0..LUMP_COUNT).map(|at| stored(at, &format!("number {at}"))).collect::<Parsed<_>>()?;

    let [
        entities,
        planes,
        vertices,
        nodes,
        faces,
        leaves,
        edges,
        face_edges,
        models,
        leaf_brushes,
        brushes,
        sides,
        displacements,
        displaced_points,
        game,
    ] = std::array::from_fn(|at| Lump { name: USED[at].1, bytes: &unpacked[at], record_size: USED[at].2 });
    let leaves = Lump { record_size: if place(10)[2] == 0 { 56 } else { 32 }, ..leaves };
    let bsp = Bsp {
        planes,
        vertices,
        nodes,
        faces,
        leaves,
        edges,
        face_edges,
        leaf_brushes,
        brushes,
        sides,
        displaced_points,
    };

    let (mut submodels, mut ladders, mut liquids) = (Vec::new(), Vec::new(), Contents::empty());
    let (mut visited, mut tally) = (vec![false; nodes.len()], Tally::default());
    limits::check_entity_count(models.len())?;
    for (number, model) in models.records().enumerate() {
        let mut solids = Vec::new();
        for index in bsp.brushes_under(model.int(9), &mut visited)? {
            let (brush, is_ladder) = bsp.brush(index)?;
            ladders.extend(
                brush.as_ref().filter(|_| is_ladder && number == 0).map(|brush| brush.bounds().grown(LADDER_GRIP)),
            );
            tally.add_brushes(brush.as_slice())?;
            solids.extend(brush);
        }
        for (index, record) in displacements.records().enumerate().filter(|_| number == 0) {
            let facets = bsp.terrain(record).map_err(|problem| format!("displacement {index}: {problem}"))?;
            tally.add_brushes(&facets)?;
            solids.extend(facets);
        }
        liquids |= liquids_in(&solids);
        let bounds = solids.iter().map(Brush::bounds).reduce(Aabb::union).unwrap_or(models.bounds(model));
        submodels.push(Model { number, origin: Vec3::ZERO, shape: Shape::Brushes(solids.into()), bounds });
    }
    let mut drawing = Drawing {
        ladders,
        ..Drawing::compiled(Format::SourceBsp(version), Dialect::Source, submodels, entities.bytes)?
    };
    let geometry = &mut drawing.geometry;
    (geometry.brushes, geometry.displacements, geometry.liquids) = (brushes.len(), displacements.len(), liquids);
    geometry.compressed_lumps = all.iter().filter(|bytes| bytes.starts_with(b"LZMA")).count();
    geometry.props = solid_props(file, game.bytes).unwrap_or(0);
    Ok(drawing)
}

/// The field of the header that says where the entities start. Left 4 Dead 2 puts each lump's version first, where
/// the others have an offset, which lies past the header.
pub(crate) fn entity_field(header: Record<'_>) -> usize {
    let is_turned = header.int(1) == 21 && (0..LUMP_COUNT).all(|at| (header.int(2 + 4 * at) as usize) < HEADER_SIZE);
    if is_turned { 3 } else { 2 }
}

/// Valve's header is a tag, the two sizes and five bytes of settings.
fn unpack<'a>(bytes: &'a [u8], name: &str) -> Parsed<Cow<'a, [u8]>> {
    let Some((header, packed)) = bytes.split_first_chunk::<17>().filter(|_| bytes.starts_with(b"LZMA")) else {
        return Ok(bytes.into());
    };
    let size = Record(header).int(1) as u32 as usize;
    if size > LARGEST_LUMP {
        return Err(format!("the {name} lump unpacks to {} MiB, which is too large for a map", size >> 20));
    }
    let (usual, mut plain) = ([&header[12..], &(size as u64).to_le_bytes(), packed].concat(), Vec::new());
    let options = lzma_rs::decompress::Options { memlimit: Some(LARGEST_LUMP), ..Default::default() };
    let damaged = |error| format!("the {name} lump cannot be unpacked ({error}); copy the map again");
    lzma_rs::lzma_decompress_with_options(&mut &usual[..], &mut plain, &options).map_err(damaged)?;
    Ok(plain.into())
}

/// The static props are only counted, so a list that cannot be read is no error.
fn solid_props(file: &[u8], game: &[u8]) -> Option<usize> {
    let entry = game.get(4..)?.chunks_exact(16).map(Record).find(|entry| entry.0.starts_with(b"prps"))?;
    let stored = file.get(entry.int(2) as usize..)?;
    let unpacked = unpack(stored, "static props").ok()?;
    let mut rest = unpacked.get(..entry.int(3) as usize)?;
    let mut table = |record_size: usize| {
        let count = Record(rest.split_off(..4)?).int(0) as usize;
        Some((count, rest.split_off(..if record_size > 0 { count.checked_mul(record_size)? } else { rest.len() })?))
    };
    let (_names, _leaves, (count, props)) = (table(128)?, table(2)?, table(0)?);
    let size = props.len().checked_div(count).filter(|&size| size > 30)?;
    Some(props.chunks_exact(size).filter(|prop| prop[30] != 0).count())
}

struct Bsp<'a> {
    planes: Lump<'a>,
    vertices: Lump<'a>,
    nodes: Lump<'a>,
    faces: Lump<'a>,
    leaves: Lump<'a>,
    edges: Lump<'a>,
    face_edges: Lump<'a>,
    leaf_brushes: Lump<'a>,
    brushes: Lump<'a>,
    sides: Lump<'a>,
    displaced_points: Lump<'a>,
}

impl Bsp<'_> {
    /// Only its tree tells which brushes are a model's.
    fn brushes_under(&self, root: i32, visited: &mut [bool]) -> Parsed<BTreeSet<i32>> {
        let (mut found, mut open) = (BTreeSet::new(), vec![root]);
        while let Some(child) = open.pop() {
            if child < 0 {
                let leaf = self.leaves.get(!child)?;
                for at in self.leaf_brushes.span(leaf.short(12), leaf.short(13))? {
                    found.insert(self.leaf_brushes.get(at)?.short(0));
                }
                continue;
            }
            let node = self.nodes.get(child)?;
            if std::mem::replace(&mut visited[child as usize], true) {
                return Err(self.nodes.damaged(format!("node {child} lies below itself, or below two others")));
            }
            open.extend([node.int(1), node.int(2)]);
        }
        Ok(found)
    }

    /// With whether it can be climbed.
    fn brush(&self, index: i32) -> Parsed<(Option<Brush>, bool)> {
        let brush = self.brushes.get(index)?;
        let sides = self.sides.span(brush.int(0), brush.int(1))?;
        if sides.len() > MOST_SIDES {
            return Err(self.brushes.damaged(format!("brush {index} has {} sides", sides.len())));
        }
        let face = |side: i32| {
            Ok(Face { plane: self.planes.plane(self.sides.get(side)?.short(0))?, surface: Surface::empty() })
        };
        let faces = sides.map(face).collect::<Parsed<_>>()?;
        Ok((Brush::compiled(faces, lump::flags(brush.int(2), &CONTENTS)), brush.int(2) & LADDER != 0))
    }

    fn terrain(&self, record: Record<'_>) -> Parsed<Vec<Brush>> {
        /// Both are set in the flags of one that players pass through.
        const NO_HULL: u32 = 0x8000_0004;
        if record.int(6) as u32 & NO_HULL == NO_HULL {
            return Ok(Vec::new());
        }
        let (face, side) = (self.faces.get(record.short(18))?, displacement::side(record.int(5))?);
        let corner = |at: i32| {
            let edge = self.face_edges.get(at)?.int(0);
            let vertex = self.edges.get(edge.saturating_abs())?.short(usize::from(edge < 0));
            self.vertices.point(self.vertices.get(vertex)?, 0)
        };
        let corners: Vec<Vec3> =
            self.face_edges.span(face.int(1), face.short(4))?.map(corner).collect::<Parsed<_>>()?;
        let offset = |at: i32| self.displaced_points.get(at).map(|point| point.vector(0) * point.float(3));
        let offsets: Vec<Vec3> =
            self.displaced_points.span(record.int(3), (side * side) as i32)?.map(offset).collect::<Parsed<_>>()?;
        displacement::facets(&corners, record.vector(0), &offsets, lump::flags(record.int(8), &CONTENTS))
    }
}
