//! What a texture's name says, by the conventions of each game's compilers.

use fragmind_world::{Contents, Surface};

use super::{Material, Role};
use crate::map_data::Dialect;

/// Source's water materials are in these folders.
const SOURCE_WATER_FOLDERS: [&str; 4] = ["water", "liquids", "nature", "dev"];

/// `texture` is in lower case.
pub(super) fn guess(texture: &str, dialect: Dialect) -> Material {
    let (folder, name) = texture.rsplit_once('/').unwrap_or(("", texture));
    if dialect == Dialect::Source {
        return source_material(folder, name);
    }
    let is_liquid = name.starts_with(['*', '!', '#'])
        || folder.ends_with("liquids")
        || (dialect == Dialect::Quake2 && is_quake2_liquid(name));
    if is_liquid {
        return Material::of_contents(liquid_contents(name));
    }
    tool_material(folder, name, dialect).unwrap_or(Material {
        surface: surface(folder, name),
        ..Material::of_contents(Contents::SOLID)
    })
}

fn tool_material(folder: &str, name: &str, dialect: Dialect) -> Option<Material> {
    let is_half_life = dialect == Dialect::HalfLife;
    let has_folder = !folder.is_empty();
    let contents = match name {
        "origin" => return Some(Material::of_role(Role::ORIGIN)),
        "hint" | "hintskip" | "subtlehint" => return Some(Material::of_role(Role::HINT)),
        "splitface" | "boundingbox" | "contentempty" if is_half_life => {
            return Some(Material::of_role(Role::HINT));
        }
        "clip" | "playerclip" | "full_clip" | "fullclip" => Contents::PLAYER_CLIP,
        "botclip" => Contents::BOT_CLIP,
        "donotenter" => Contents::DO_NOT_ENTER,
        "areaportal" | "clusterportal" | "antiportal" | "nodrop" | "nodrawnonsolid"
        | "lightgrid" | "monsterclip" | "clip_mon" => Contents::empty(),
        "skip" if has_folder || is_half_life => Contents::empty(),
        "trigger" | "nodraw" if has_folder => Contents::empty(),
        "contentwater" if is_half_life => Contents::WATER,
        // The second hull is that of large monsters.
        "cliphull2" | "translucent" if is_half_life => Contents::empty(),
        _ if is_half_life && name.starts_with('@') => Contents::empty(),
        _ if is_half_life && (name.starts_with("cliphull") || name.starts_with("clipbevel")) => {
            Contents::PLAYER_CLIP
        }
        _ if folder.ends_with("sfx") && name.contains("fog") => Contents::empty(),
        _ => return None,
    };
    Some(Material::of_contents(contents))
}

/// These are the stock liquids, whose flags are in texture files that may not be at hand.
fn is_quake2_liquid(name: &str) -> bool {
    let stem =
        name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '_');
    matches!(
        stem,
        "water" | "bluwter" | "brwater" | "awater" | "brlava" | "tlava"
    )
}

fn liquid_contents(name: &str) -> Contents {
    if name.contains("lava") {
        Contents::LAVA
    } else if name.contains("slime") {
        Contents::SLIME
    } else {
        Contents::WATER
    }
}

fn surface(folder: &str, name: &str) -> Surface {
    if name.starts_with("sky") || folder.ends_with("skies") {
        return Surface::SWALLOWS_SHOTS;
    }
    match name {
        "slick" => Surface::SLICK,
        "cushion" => Surface::NO_FALL_DAMAGE,
        _ => Surface::empty(),
    }
}

fn source_material(folder: &str, name: &str) -> Material {
    let contents = match name.strip_prefix("tools") {
        Some("invisibleladder") => {
            return Material {
                roles: Role::LADDER,
                ..Material::of_contents(Contents::PLAYER_CLIP)
            };
        }
        Some("clip" | "playerclip" | "invisible") => Contents::PLAYER_CLIP,
        Some(
            "npcclip" | "trigger" | "hint" | "skip" | "areaportal" | "occluder" | "fog"
            | "block_los" | "blocklight" | "origin" | "controlclip" | "grenadeclip",
        ) => Contents::empty(),
        _ if name.starts_with("toxicslime") => Contents::SLIME,
        _ if is_source_water(folder, name) => Contents::WATER,
        _ => Contents::SOLID,
    };
    Material::of_contents(contents)
}

fn is_source_water(folder: &str, name: &str) -> bool {
    let mut words = name.split(|character: char| !character.is_ascii_alphabetic());
    let is_in_water_folder = folder
        .split('/')
        .any(|part| SOURCE_WATER_FOLDERS.contains(&part));
    is_in_water_folder && words.any(|word| word.ends_with("water"))
}
