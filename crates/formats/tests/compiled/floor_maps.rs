//! Writes the smallest compiled map of each format: a floor, 128 wide, with its top at height 0.

use fragmind_world::Vec3;

pub const ENTITIES: &str = "{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"info_player_deathmatch\" \"origin\" \"0 0 40\" }\n";

pub const QUAKE_VERSION: i32 = 29;
pub const HALF_LIFE_VERSION: i32 = 30;
/// These are the contents of a leaf in Quake and Half-Life.
pub const AIR: i16 = -1;
const SOLID: i16 = -2;
/// A node's child has this value to mean the first leaf.
pub const FIRST_LEAF: i32 = -1;

/// Turns a lump into the bytes that are stored.
pub type Compression = fn(Vec<u8>) -> Vec<u8>;

pub fn ints(values: &[i32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn shorts(values: &[i16]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn floats(values: &[f32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

/// Joins the fields, and pads them with zeros to `size` bytes.
pub fn record(fields: &[Vec<u8>], size: usize) -> Vec<u8> {
    let mut bytes = fields.concat();
    bytes.resize(size, 0);
    bytes
}

/// Writes a header and the lumps. Each entry of the directory is a start, a length and
/// `extra_fields`.
fn bsp_file(tag: Vec<u8>, lumps: &[Vec<u8>], extra_fields: &[i32]) -> Vec<u8> {
    let entry_size = size_of::<i32>() * (2 + extra_fields.len());
    let mut start = tag.len() + lumps.len() * entry_size;
    let mut file = tag;
    for lump in lumps {
        file.extend(ints(&[start as i32, lump.len() as i32]));
        file.extend(ints(extra_fields));
        start += lump.len();
    }
    file.extend(lumps.concat());
    file
}

/// Returns the normal and the distance of each side of the floor's brush.
fn floor_planes() -> Vec<Vec<u8>> {
    let mut planes = Vec::new();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [-axis, axis]) {
        let distance = if normal == Vec3::Z { 0.0 } else { 64.0 };
        planes.push(floats(&normal.extend(distance).to_array()));
    }
    planes
}

/// Writes a map of Quake or Half-Life. `above_floor` is the front child of the standing hull's only
/// node, which is [`AIR`] in a sound map.
pub fn quake(version: i32, above_floor: i16) -> Vec<u8> {
    const ENTITY_LUMP: usize = 0;
    const PLANES: usize = 1;
    const NODES: usize = 5;
    const CLIP_NODES: usize = 9;
    const LEAVES: usize = 10;
    const MODELS: usize = 14;

    let standing_height = if version == HALF_LIFE_VERSION {
        36.0
    } else {
        24.0
    };
    let crouching_height = 18.0;
    let horizontal_plane = |height: f32| record(&[floats(&[0.0, 0.0, 1.0, height])], 20);
    let leaf = |contents: i16| record(&[ints(&[contents.into()])], 28);
    let bounds_and_origin = floats(&[-64.0, -64.0, -64.0, 64.0, 64.0, 128.0, 0.0, 0.0, 0.0]);
    let hull_roots = ints(&[0, 0, 0, 1]);

    let mut lumps = vec![Vec::new(); 15];
    lumps[ENTITY_LUMP] = ENTITIES.into();
    lumps[PLANES] = [0.0, standing_height, crouching_height]
        .map(horizontal_plane)
        .concat();
    lumps[NODES] = record(&[ints(&[0]), shorts(&[!1, !0])], 24);
    lumps[CLIP_NODES] = [
        ints(&[1]),
        shorts(&[above_floor, SOLID]),
        ints(&[2]),
        shorts(&[AIR, SOLID]),
    ]
    .concat();
    lumps[LEAVES] = [SOLID, AIR].map(leaf).concat();
    lumps[MODELS] = record(&[bounds_and_origin, hull_roots], 64);
    bsp_file(ints(&[version]), &lumps, &[])
}

pub fn quake3() -> Vec<u8> {
    const ENTITY_LUMP: usize = 0;
    const SHADERS: usize = 1;
    const PLANES: usize = 2;
    const MODELS: usize = 7;
    const BRUSHES: usize = 8;
    const BRUSH_SIDES: usize = 9;

    let mut lumps = vec![Vec::new(); 17];
    lumps[ENTITY_LUMP] =
        b"{ \"classname\" \"worldspawn\" }\n{ \"classname\" \"info_player_deathmatch\" }\n\0"
            .to_vec();
    lumps[SHADERS] = [vec![0; 64], ints(&[0, 1])].concat();
    for (index, plane) in (0..).zip(floor_planes()) {
        lumps[PLANES].extend(plane);
        lumps[BRUSH_SIDES].extend(ints(&[index, 0]));
    }
    lumps[MODELS] = [
        floats(&[-64.0, -64.0, -64.0, 64.0, 64.0, 0.0]),
        ints(&[0, 0, 0, 1]),
    ]
    .concat();
    lumps[BRUSHES] = ints(&[0, 6, 0]);
    bsp_file([b"IBSP".to_vec(), ints(&[46])].concat(), &lumps, &[])
}

/// Writes a Source map. `front_child` belongs to the only node, and is [`FIRST_LEAF`] in a sound
/// map.
pub fn source(version: i32, front_child: i32, compress: Compression) -> Vec<u8> {
    const ENTITY_LUMP: usize = 0;
    const PLANES: usize = 1;
    const NODES: usize = 5;
    const LEAVES: usize = 10;
    const MODELS: usize = 14;
    const LEAF_BRUSHES: usize = 17;
    const BRUSHES: usize = 18;
    const BRUSH_SIDES: usize = 19;
    const LUMP_VERSION: i32 = 1;

    let mut lumps = vec![Vec::new(); 64];
    lumps[ENTITY_LUMP] = ENTITIES.into();
    for (index, plane) in (0..).zip(floor_planes()) {
        lumps[PLANES].extend(record(&[plane], 20));
        lumps[BRUSH_SIDES].extend(shorts(&[index, 0, 0, 0]));
    }
    lumps[NODES] = record(&[ints(&[0, front_child, FIRST_LEAF])], 32);
    lumps[LEAVES] = record(&[vec![0; 24], shorts(&[0, 1])], 32);
    lumps[MODELS] = vec![0; 48];
    lumps[LEAF_BRUSHES] = shorts(&[0]);
    lumps[BRUSHES] = ints(&[0, 6, 1]);
    let stored: Vec<Vec<u8>> = lumps
        .into_iter()
        .map(|lump| {
            if lump.is_empty() {
                lump
            } else {
                compress(lump)
            }
        })
        .collect();
    bsp_file(
        [b"VBSP".to_vec(), ints(&[version])].concat(),
        &stored,
        &[LUMP_VERSION, 0],
    )
}

pub fn uncompressed(lump: Vec<u8>) -> Vec<u8> {
    lump
}

/// Compresses a lump, and gives it Valve's header in place of the standard one.
pub fn lzma(lump: Vec<u8>) -> Vec<u8> {
    const PROPERTY_BYTES: usize = 5;
    const STANDARD_HEADER_BYTES: usize = 13;
    let mut stream = Vec::new();
    lzma_rs::lzma_compress(&mut &lump[..], &mut stream).unwrap();
    let (header, packed) = stream.split_at(STANDARD_HEADER_BYTES);
    let sizes = ints(&[lump.len() as i32, packed.len() as i32]);
    [&b"LZMA"[..], &sizes, &header[..PROPERTY_BYTES], packed].concat()
}

/// Compresses a lump, with a header that claims an absurd unpacked size.
pub fn lzma_with_absurd_size(lump: Vec<u8>) -> Vec<u8> {
    let mut stored = lzma(lump);
    stored[4..8].copy_from_slice(&i32::MAX.to_le_bytes());
    stored
}
