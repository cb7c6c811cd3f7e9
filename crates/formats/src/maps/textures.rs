//! What a texture's name says about its brush and its face. The definitions are in the game's
//! archives, so a map's source can be judged only by the names.

use fragmind_world::{Contents, Surface};

/// The effect of a texture on collision.
#[derive(Clone, Copy)]
pub(super) struct Material {
    pub contents: Contents,
    pub surface: Surface,
}

/// Judges a lower-case name by the conventions of Quake, Half-Life and Quake III.
pub(super) fn quake_material(texture: &str) -> Material {
    let (folder, name) = texture.rsplit_once('/').unwrap_or(("", texture));
    Material {
        contents: quake_contents(folder, name),
        surface: quake_surface(folder, name),
    }
}

fn quake_contents(folder: &str, name: &str) -> Contents {
    let is_liquid = name.starts_with(['*', '!', '#']) || folder.ends_with("liquids");
    if is_liquid {
        return liquid_contents(name);
    }
    match name {
        "clip" | "playerclip" | "full_clip" | "fullclip" => Contents::PLAYER_CLIP,
        "botclip" => Contents::BOT_CLIP,
        "donotenter" => Contents::DO_NOT_ENTER,
        "hint" | "hintskip" | "areaportal" | "clusterportal" | "antiportal" | "nodrop"
        | "nodrawnonsolid" | "lightgrid" => Contents::empty(),
        "skip" | "trigger" if !folder.is_empty() => Contents::empty(),
        _ if folder.ends_with("sfx") && name.contains("fog") => Contents::empty(),
        _ => Contents::SOLID,
    }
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

fn quake_surface(folder: &str, name: &str) -> Surface {
    if name.starts_with("sky") || folder.ends_with("skies") {
        return Surface::SWALLOWS_SHOTS;
    }
    match name {
        "slick" => Surface::SLICK,
        "cushion" => Surface::NO_FALL_DAMAGE,
        _ => Surface::empty(),
    }
}

/// Judges a lower-case material name by Source's conventions.
pub(super) fn source_contents(material: &str) -> Contents {
    let name = material.rsplit('/').next().unwrap_or(material);
    let is_water = name.starts_with("water")
        || name.starts_with("dev_water")
        || material.starts_with("water/");
    match name.strip_prefix("tools") {
        Some("clip" | "playerclip" | "invisible" | "invisibleladder") => Contents::PLAYER_CLIP,
        Some(
            "npcclip" | "trigger" | "hint" | "skip" | "areaportal" | "occluder" | "fog"
            | "block_los" | "blocklight" | "origin" | "controlclip" | "grenadeclip",
        ) => Contents::empty(),
        _ if is_water => Contents::WATER,
        _ if name.starts_with("toxicslime") => Contents::SLIME,
        _ => Contents::SOLID,
    }
}
