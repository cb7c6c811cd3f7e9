//! The compiled maps of Quake (BSP29 and BSP2) and Half-Life (BSP30).

use std::sync::Arc;

use fragmind_world::{
    Aabb, BoxHull, Branch, Brush, ClipHulls, Contents, Face, HullNode, HullTree, Side, Surface, Vec3, Visibility,
    VisibilityNode,
};

use crate::Format;
use crate::error::Parsed;
use crate::interpret::Dialect;
use crate::lump::{self, Lump, Record};
use crate::model::{Drawing, Model, Shape};

const LUMPS: [&str; 15] = [
    "entities",
    "planes",
    "textures",
    "vertices",
    "visibility",
    "nodes",
    "texture info",
    "faces",
    "lighting",
    "clip nodes",
    "leaves",
    "leaf faces",
    "edges",
    "face edges",
    "models",
];

/// The boxes that the compilers push the hulls out by, each with the number of its hull: standing, and crouching.
const QUAKE_BOXES: [(Aabb, usize); 2] =
    [(Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0)), 1); 2];
const HALF_LIFE_BOXES: [(Aabb, usize); 2] = [
    (Aabb::new(Vec3::new(-16.0, -16.0, -36.0), Vec3::new(16.0, 16.0, 36.0)), 1),
    (Aabb::new(Vec3::new(-16.0, -16.0, -18.0), Vec3::new(16.0, 16.0, 18.0)), 3),
];

pub(crate) fn read(file: &[u8]) -> Parsed<Drawing> {
    let (format, node_size, clip_node_size, leaf_size) = match &file[..4] {
        b"BSP2" => (Format::Bsp2, 44, 12, 44),
        b"2PSB" => (Format::Bsp2, 32, 12, 32),
        [30, ..] => (Format::Bsp30, 24, 8, 28),
        _ => (Format::Bsp29, 24, 8, 28),
    };
    let mut lumps = lumps(file)?;
    let (entity_field, end) = entity_field_and_end(file)?;
    lumps.swap(0, entity_field / 2);
    let table = |at: usize, record_size: usize| Lump { name: LUMPS[at], bytes: lumps[at], record_size };
    let bsp = Bsp {
        is_wide: format == Format::Bsp2,
        planes: table(1, 20),
        nodes: table(5, node_size),
        clip_nodes: table(9, clip_node_size),
        leaves: table(10, leaf_size),
        models: table(14, 64),
    };
    crate::limits::check_entity_count(bsp.models.len())?;
    let (dialect, boxes, margin) = match format {
        Format::Bsp30 => (Dialect::HalfLife, HALF_LIFE_BOXES, 0.0),
        // Quake's compilers store a model's bounds a unit too small.
        _ => (Dialect::Quake, QUAKE_BOXES, 1.0),
    };
    let shapes =
        if bsp.clip_nodes.len() == 0 { brush_list(file, end, bsp.models.len())? } else { bsp.hulls(boxes, margin)? };
    let model = |(number, (record, shape))| Model {
        number,
        origin: Vec3::ZERO,
        shape,
        bounds: bsp.models.bounds(record).grown(Vec3::splat(margin)),
    };
    let mut drawing = Drawing::compiled(
        format,
        dialect,
        bsp.models.records().zip(shapes).enumerate().map(model).collect(),
        lumps[0],
    )?;
    drawing.geometry.liquids = bsp.leaves.records().map(|leaf| contents(leaf.int(0)) & Contents::LIQUID).collect();
    drawing.visibility = bsp.visibility(lumps[4]).unwrap_or_default().into();
    Ok(drawing)
}

fn lumps(file: &[u8]) -> Parsed<Vec<&[u8]>> {
    let header = lump::header(file, 4 + 8 * LUMPS.len())?;
    let slice = |(at, name): (usize, &&str)| lump::slice(file, header.int(1 + 2 * at), header.int(2 + 2 * at), name);
    LUMPS.iter().enumerate().map(slice).collect()
}

/// Of all but the entities, and the lumps that working out the visibility changes.
pub(crate) fn checksum(file: &[u8]) -> Parsed<i32> {
    let counted = lumps(file)?.into_iter().enumerate().filter(|(at, _)| ![0, 4, 5, 10].contains(at));
    Ok(counted.fold(0, |sum, (_, lump)| sum ^ crate::archive::folded_md4(&[], lump)))
}

/// The field of the header that says where the entities start, and where the lumps end.
pub(crate) fn entity_field_and_end(file: &[u8]) -> Parsed<(usize, usize)> {
    let lumps = lumps(file)?;
    // Blue Shift has its first two the other way round.
    let is_swapped = lumps[1].starts_with(b"{") && !lumps[0].trim_ascii_start().starts_with(b"{");
    let filled = (0..LUMPS.len()).filter(|&at| !lumps[at].is_empty());
    let end = filled.map(|at| Record(file).int(1 + 2 * at) as usize + lumps[at].len()).max().unwrap_or(0);
    Ok((if is_swapped { 3 } else { 1 }, end.next_multiple_of(4)))
}

fn contents(number: i32) -> Contents {
    match number {
        -2 | -6 => Contents::SOLID,
        // The later ones are currents.
        -3 | -14..=-9 => Contents::WATER,
        -4 => Contents::SLIME,
        -5 => Contents::LAVA,
        -8 => Contents::PLAYER_CLIP,
        _ => Contents::empty(),
    }
}

struct Bsp<'a> {
    /// Children are 32 bits, not 16.
    is_wide: bool,
    planes: Lump<'a>,
    nodes: Lump<'a>,
    clip_nodes: Lump<'a>,
    leaves: Lump<'a>,
    models: Lump<'a>,
}

impl Bsp<'_> {
    /// Large maps use the 16 bits without a sign, for as far as there are nodes.
    fn children(&self, node: Record<'_>, count: usize) -> [i32; 2] {
        let narrow = |child: i32| if child as usize >= count && child >= 1 << 15 { child - (1 << 16) } else { child };
        if self.is_wide { [node.int(1), node.int(2)] } else { [node.short(2), node.short(3)].map(narrow) }
    }

    fn visible_branch(&self, child: i32) -> Parsed<Branch> {
        if child >= 0 {
            return self.nodes.get(child).map(|_| Branch::Node(child as u32));
        }
        self.leaves
            .get(!child)
            .map(|leaf| if leaf.int(0) == -6 { Branch::Sky } else { Branch::Leaf(contents(leaf.int(0))) })
    }

    /// Each leaf after the first is a cluster, whose row has its runs of zeros counted. It only saves time, so a map
    /// whose own is damaged or huge plays without.
    fn visibility(&self, packed: &[u8]) -> Option<Visibility> {
        const MOST_CLUSTERS: i32 = 8192;
        let count = Some(self.models.get(0).ok()?.int(13))
            .filter(|count| (1..=MOST_CLUSTERS).contains(count) && !packed.is_empty())?;
        let (row_size, mut rows) = ((count as usize).div_ceil(8), Vec::new());
        for leaf in 1..=count {
            let (end, start) = (rows.len() + row_size, self.leaves.get(leaf).ok()?.int(1));
            let mut bytes =
                usize::try_from(start).ok().and_then(|start| packed.get(start..)).unwrap_or_default().iter();
            while let Some(&byte) = bytes.next().filter(|_| rows.len() < end) {
                rows.extend(std::iter::repeat_n(byte, if byte == 0 { (*bytes.next()?).into() } else { 1 }));
            }
            rows.resize(end, u8::MAX);
        }
        let side = |child: i32| {
            if child >= 0 { Side::Node(child as u32) } else { Side::Cluster((!child as u32).wrapping_sub(1)) }
        };
        let node = |node: Record<'_>| {
            Some(VisibilityNode {
                plane: self.planes.plane(node.int(0)).ok()?,
                children: self.children(node, self.nodes.len()).map(side),
            })
        };
        Some(Visibility { nodes: self.nodes.records().map(node).collect::<Option<_>>()?, rows, row_size })
    }

    /// The clip nodes follow the others in the one tree.
    fn clip_branch(&self, child: i32) -> Parsed<Branch> {
        if child < 0 {
            return Ok(Branch::Leaf(contents(child)));
        }
        self.clip_nodes.get(child).map(|_| Branch::Node(self.nodes.len() as u32 + child as u32))
    }

    fn hulls(&self, boxes: [(Aabb, usize); 2], margin: f32) -> Parsed<Vec<Shape>> {
        let read = |nodes: Lump<'_>, branch: fn(&Self, i32) -> Parsed<Branch>| -> Parsed<Vec<HullNode>> {
            let node = |record: Record<'_>| {
                let [front, back] = self.children(record, nodes.len());
                Ok(HullNode {
                    plane: self.planes.plane(record.int(0))?,
                    children: [branch(self, front)?, branch(self, back)?],
                })
            };
            nodes.records().map(node).collect()
        };
        let nodes = [read(self.nodes, Self::visible_branch)?, read(self.clip_nodes, Self::clip_branch)?].concat();
        let tree = HullTree::new(nodes).map_err(|problem| {
            format!("the nodes or clip nodes are damaged: {problem}; copy or compile the map again")
        })?;
        let shape = |model: Record<'_>| {
            // A model that blocks nothing may point just past the end.
            let root = |hull: usize| {
                self.clip_branch(
                    Some(model.int(9 + hull)).filter(|&root| root as usize != self.clip_nodes.len()).unwrap_or(-1),
                )
            };
            let [standing, crouching] =
                boxes.map(|(size, hull)| root(hull).map(|root| BoxHull { compiled_box: size, root }));
            let (bounds, point) =
                (self.models.bounds(model).grown(Vec3::splat(margin)), self.visible_branch(model.int(9))?);
            Ok(Shape::Hulls(Arc::new(ClipHulls {
                tree: tree.clone(),
                bounds,
                point,
                standing: standing?,
                crouching: crouching?,
            })))
        };
        self.models.records().map(shape).collect()
    }
}

/// The brushes of each model, from the BSPX lumps that start at `start`.
fn brush_list(file: &[u8], start: usize, models: usize) -> Parsed<Vec<Shape>> {
    let directory = file.get(start..).and_then(|rest| rest.strip_prefix(b"BSPX")?.split_first_chunk());
    let entries = directory
        .into_iter()
        .flat_map(|(count, entries)| entries.chunks_exact(32).take(u32::from_le_bytes(*count) as usize));
    let entry = entries.map(Record).find(|entry| entry.0.starts_with(b"BRUSHLIST\0"));
    let entry = entry
        .ok_or("the map has neither clip hulls nor a BSPX brush list, so nothing is solid; compile it with either")?;
    let mut rest = Lump {
        name: "brush list",
        bytes: lump::slice(file, entry.int(6), entry.int(7), "brush list")?,
        record_size: 1,
    };
    let mut take = |record_size: usize, count: usize| {
        let bytes = rest
            .bytes
            .split_off(..record_size * count)
            .ok_or_else(|| rest.damaged("it ends in the middle of a brush"))?;
        Ok::<_, String>((Lump { bytes, record_size, ..rest }, rest.bytes.is_empty()))
    };
    let (mut brushes, mut is_done) = (vec![Vec::new(); models], entry.int(7) == 0);
    while !is_done {
        let header;
        (header, is_done) = take(16, 1)?;
        let (number, count) = (Record(header.bytes).int(1) as usize, Record(header.bytes).int(2));
        let model =
            brushes.get_mut(number).ok_or_else(|| header.damaged(format!("it names model {number} of {models}")))?;
        for _ in 0..count {
            let (head, planes);
            (head, _) = take(28, 1)?;
            (planes, is_done) = take(16, Record(head.bytes).short(13).min(256) as usize)?;
            // The planes of its bounds are left out of the list.
            let bounds = head.bounds(Record(head.bytes)).planes().map(Ok);
            let planes = bounds.chain((0..planes.len() as i32).map(|at| planes.plane(at)));
            let faces: Vec<Face> = planes
                .map(|plane| plane.map(|plane| Face { plane, surface: Surface::empty() }))
                .collect::<Parsed<_>>()?;
            model.extend(Brush::new(&faces, contents((Record(head.bytes).short(12) as i16).into())));
        }
    }
    Ok(brushes.into_iter().map(|brushes| Shape::Brushes(brushes.into())).collect())
}
