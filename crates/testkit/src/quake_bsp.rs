//! A tiny map compiler for the tests. It turns boxes into a BSP29 file that a real
//! server loads.
//!
//! A server needs only collision and entities, so there are no faces, textures, light or visibility
//! data.

use std::fmt::Write;

use fragmind_formats::Map;
use fragmind_game::Mode;
use fragmind_world::{Aabb, Level, Vec3};

const VERSION: i32 = 29;
const LUMP_COUNT: usize = 15;
const ENTITIES_LUMP: usize = 0;
const PLANES_LUMP: usize = 1;
const NODES_LUMP: usize = 5;
const CLIP_NODES_LUMP: usize = 9;
const LEAVES_LUMP: usize = 10;
const MODELS_LUMP: usize = 14;

const CONTENTS_EMPTY: i32 = -1;
const CONTENTS_SOLID: i32 = -2;
/// Leaf 0 must be solid. A node names leaf N as the child `!N`.
const SOLID_LEAF: i16 = !0;
const EMPTY_LEAF: i16 = !1;
const NO_VISIBILITY_DATA: i32 = -1;

/// Each clip hull has the solids grown by one of these boxes, so a body is traced as a point.
const PLAYER_BOX: Aabb = Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0));
const MONSTER_BOX: Aabb = Aabb::new(Vec3::new(-32.0, -32.0, -24.0), Vec3::new(32.0, 32.0, 64.0));
/// Every test map lies within this box. All of it that is outside the room is solid.
const UNIVERSE: Aabb = Aabb::new(Vec3::splat(-8192.0), Vec3::splat(8192.0));

/// One closed room, with solid boxes and point entities in it.
pub struct BoxMap {
    room: Aabb,
    solids: Vec<Aabb>,
    entities: String,
}

impl BoxMap {
    pub fn new(room: Aabb) -> Self {
        let mut solids = Vec::new();
        for axis in 0..3 {
            solids.push(split(UNIVERSE, axis, room.min[axis]).back);
            solids.push(split(UNIVERSE, axis, room.max[axis]).front);
        }
        Self {
            room,
            solids,
            entities: "{\n\"classname\" \"worldspawn\"\n}\n".to_owned(),
        }
    }

    pub fn add_solid(&mut self, min: [f32; 3], max: [f32; 3]) {
        self.solids.push(Aabb::new(min.into(), max.into()));
    }

    pub fn add_entity(&mut self, classname: &str, origin: [f32; 3]) {
        self.add_entity_with(classname, origin, &[]);
    }

    pub fn add_entity_with(&mut self, classname: &str, [x, y, z]: [f32; 3], keys: &[(&str, &str)]) {
        let origin = format!("{x} {y} {z}");
        self.entities += "{\n";
        for (key, value) in [("classname", classname), ("origin", &origin)]
            .iter()
            .chain(keys)
        {
            writeln!(self.entities, "\"{key}\" \"{value}\"").unwrap();
        }
        self.entities += "}\n";
    }

    /// Compiles the map, and loads it for a deathmatch.
    pub fn level(&self) -> Level {
        let map = Map::parse("boxes.bsp", &self.compile()).unwrap();
        map.level(Mode::Deathmatch).unwrap()
    }

    pub fn compile(&self) -> Vec<u8> {
        let mut planes = Vec::new();
        let mut nodes = Tree::new(EMPTY_LEAF, SOLID_LEAF);
        let mut clip_nodes = Tree::new(CONTENTS_EMPTY as i16, CONTENTS_SOLID as i16);
        let point_root = nodes.build(UNIVERSE, &self.solids, &mut planes);
        let [player_root, monster_root] = [PLAYER_BOX, MONSTER_BOX].map(|body| {
            let grown = self
                .solids
                .iter()
                .map(|solid| Aabb::new(solid.min - body.max, solid.max - body.min));
            clip_nodes.build(UNIVERSE, &Vec::from_iter(grown), &mut planes)
        });

        let mut lumps: [Vec<u8>; LUMP_COUNT] = Default::default();
        lumps[ENTITIES_LUMP] = format!("{}\0", self.entities).into_bytes();
        lumps[PLANES_LUMP] = planes.iter().flat_map(Plane::record).collect();
        lumps[NODES_LUMP] = nodes.nodes.iter().flat_map(Node::drawn_record).collect();
        lumps[CLIP_NODES_LUMP] = clip_nodes
            .nodes
            .iter()
            .flat_map(Node::clip_record)
            .collect();
        lumps[LEAVES_LUMP] = [CONTENTS_SOLID, CONTENTS_EMPTY]
            .into_iter()
            .flat_map(leaf_record)
            .collect();
        lumps[MODELS_LUMP] = self.model_record([point_root, player_root, monster_root]);
        pack(&lumps)
    }

    fn model_record(&self, roots: [i16; 3]) -> Vec<u8> {
        const UNUSED_HULL: i32 = 0;
        const VISIBLE_LEAVES: i32 = 1;
        const FACE_RANGE: [i32; 2] = [0, 0];
        let bounds_and_origin = [self.room.min, self.room.max, Vec3::ZERO];
        let mut record = Vec::from_iter(
            bounds_and_origin
                .iter()
                .flat_map(Vec3::to_array)
                .flat_map(f32::to_le_bytes),
        );
        let numbers = roots
            .into_iter()
            .map(i32::from)
            .chain([UNUSED_HULL, VISIBLE_LEAVES])
            .chain(FACE_RANGE);
        record.extend(numbers.flat_map(i32::to_le_bytes));
        record
    }
}

struct Plane {
    axis: usize,
    distance: f32,
}

impl Plane {
    fn record(&self) -> Vec<u8> {
        let mut record = Vec::from_iter(
            Vec3::AXES[self.axis]
                .extend(self.distance)
                .to_array()
                .map(f32::to_le_bytes)
                .concat(),
        );
        // The plane's type is the number of its axis.
        record.extend((self.axis as i32).to_le_bytes());
        record
    }
}

#[derive(Default)]
struct Node {
    plane: i32,
    front: i16,
    back: i16,
}

impl Node {
    fn clip_record(&self) -> Vec<u8> {
        [
            &self.plane.to_le_bytes()[..],
            &self.front.to_le_bytes(),
            &self.back.to_le_bytes(),
        ]
        .concat()
    }

    /// The rest of a drawn node is its bounds and faces, which only a renderer reads.
    fn drawn_record(&self) -> Vec<u8> {
        const SIZE: usize = 24;
        let mut record = self.clip_record();
        record.resize(SIZE, 0);
        record
    }
}

fn leaf_record(contents: i32) -> Vec<u8> {
    const SIZE: usize = 28;
    let mut record = [contents, NO_VISIBILITY_DATA]
        .map(i32::to_le_bytes)
        .concat();
    record.resize(SIZE, 0);
    record
}

/// A list of nodes, with the child numbers that stand for empty and for solid space in it.
struct Tree {
    nodes: Vec<Node>,
    empty: i16,
    solid: i16,
}

impl Tree {
    fn new(empty: i16, solid: i16) -> Self {
        Self {
            nodes: Vec::new(),
            empty,
            solid,
        }
    }

    /// Splits `region` along the solids' faces until each part is all solid or all empty. Returns
    /// it as a child number.
    fn build(&mut self, region: Aabb, solids: &[Aabb], planes: &mut Vec<Plane>) -> i16 {
        let reaches_in =
            |solid: &&Aabb| solid.min.cmplt(region.max).all() && solid.max.cmpgt(region.min).all();
        let Some(solid) = solids.iter().find(reaches_in) else {
            return self.empty;
        };
        let mut faces = (0..3).flat_map(|axis| {
            [solid.min[axis], solid.max[axis]].map(|distance| Plane { axis, distance })
        });
        let cuts_region = |face: &Plane| {
            region.min[face.axis] < face.distance && face.distance < region.max[face.axis]
        };
        let Some(plane) = faces.find(cuts_region) else {
            return self.solid;
        };

        let halves = split(region, plane.axis, plane.distance);
        let plane_index = planes.len() as i32;
        planes.push(plane);
        // A node must come before its children.
        let index = self.nodes.len();
        self.nodes.push(Node::default());
        let front = self.build(halves.front, solids, planes);
        let back = self.build(halves.back, solids, planes);
        self.nodes[index] = Node {
            plane: plane_index,
            front,
            back,
        };
        index as i16
    }
}

struct Halves {
    front: Aabb,
    back: Aabb,
}

fn split(region: Aabb, axis: usize, distance: f32) -> Halves {
    let mut halves = Halves {
        front: region,
        back: region,
    };
    halves.front.min[axis] = distance;
    halves.back.max[axis] = distance;
    halves
}

/// Puts the header, which gives each lump's offset and length, in front of the lumps.
fn pack(lumps: &[Vec<u8>; LUMP_COUNT]) -> Vec<u8> {
    let header_size = size_of::<i32>() * (1 + 2 * LUMP_COUNT);
    let mut header = vec![VERSION];
    let mut body = Vec::new();
    for lump in lumps {
        header.extend([(header_size + body.len()) as i32, lump.len() as i32]);
        body.extend(lump);
        body.resize(body.len().next_multiple_of(size_of::<i32>()), 0);
    }
    header
        .into_iter()
        .flat_map(i32::to_le_bytes)
        .chain(body)
        .collect()
}
