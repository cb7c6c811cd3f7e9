//! Quake II's content and surface flags, which a face states or takes from its texture's file.

use fragmind_world::{Contents, Surface};

use super::{Material, Role};
use crate::binary::Record;
use crate::companions::GameFiles;
use crate::maps::quake_map::FaceFlags;

const SOLID_OR_WINDOW: u32 = 1 | 2;
const LAVA: u32 = 1 << 3;
const SLIME: u32 = 1 << 4;
const WATER: u32 = 1 << 5;
const MIST: u32 = 1 << 6;
const AREA_PORTAL: u32 = 1 << 15;
const PLAYER_CLIP: u32 = 1 << 16;
const MONSTER_CLIP: u32 = 1 << 17;
const ORIGIN: u32 = 1 << 24;
const DETAIL: u32 = 1 << 27;
const LADDER: u32 = 1 << 29;
/// A face with none of these is solid.
const FILLINGS: u32 = LAVA | SLIME | WATER | MIST | AREA_PORTAL | PLAYER_CLIP | MONSTER_CLIP;

const SURFACE_SLICK: u32 = 1 << 1;
const SURFACE_SKY: u32 = 1 << 2;
const SURFACE_HINT_OR_SKIP: u32 = 1 << 8 | 1 << 9;

/// A `.wal` file starts with a header of this size, in which these are the indices of the flags.
const HEADER_BYTES: usize = 100;
const HEADER_SURFACE: usize = 22;
const HEADER_CONTENTS: usize = 23;

pub(super) fn is_tool(flags: FaceFlags) -> bool {
    flags.surface & SURFACE_HINT_OR_SKIP != 0
}

pub(super) fn from_flags(flags: FaceFlags) -> Material {
    if is_tool(flags) {
        return Material::of_role(Role::HINT);
    }
    let has = |mask: u32| flags.contents & mask != 0;
    let mut material = Material::default();
    material
        .contents
        .set(Contents::SOLID, has(SOLID_OR_WINDOW) || !has(FILLINGS));
    material.contents.set(Contents::LAVA, has(LAVA));
    material.contents.set(Contents::SLIME, has(SLIME));
    material.contents.set(Contents::WATER, has(WATER));
    material
        .contents
        .set(Contents::PLAYER_CLIP, has(PLAYER_CLIP));
    material.roles.set(Role::ORIGIN, has(ORIGIN));
    material.roles.set(Role::DETAIL, has(DETAIL));
    material.roles.set(Role::LADDER, has(LADDER));
    material
        .surface
        .set(Surface::SLICK, flags.surface & SURFACE_SLICK != 0);
    material
        .surface
        .set(Surface::SWALLOWS_SHOTS, flags.surface & SURFACE_SKY != 0);
    material
}

pub(super) fn from_texture_file(files: &mut GameFiles, name: &str) -> Option<Material> {
    let bytes = files.read(&format!("textures/{name}.wal"))?;
    let header = Record(bytes.get(..HEADER_BYTES)?);
    Some(from_flags(FaceFlags {
        contents: header.unsigned_int(HEADER_CONTENTS),
        surface: header.unsigned_int(HEADER_SURFACE),
    }))
}
