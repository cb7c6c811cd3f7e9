//! The `surfaceparm` lines of Quake III's shader scripts.

use std::collections::HashMap;

use fragmind_world::{Contents, Surface};

use super::{Material, Role};
use crate::maps::tokens::{Token, Tokens};

/// Returns the materials by their names in lower case, without the folder `textures`.
pub(super) fn read_all(scripts: &[String]) -> HashMap<String, Material> {
    let mut materials = HashMap::new();
    for script in scripts {
        let mut tokens = Tokens::new(script);
        while let Some(Token::Bare(name) | Token::Quoted(name)) = tokens.next() {
            if tokens.next_is("{") {
                let material = read_body(&mut tokens, &materials);
                if let Some(name) = name.to_ascii_lowercase().strip_prefix("textures/") {
                    materials.entry(name.to_owned()).or_insert(material);
                }
            }
        }
    }
    materials
}

/// Reads from a shader's opening brace to its closing one.
fn read_body(tokens: &mut Tokens<'_>, earlier: &HashMap<String, Material>) -> Material {
    let mut material = Material::of_contents(Contents::SOLID);
    let mut depth = 0;
    while let Some(Token::Bare(word) | Token::Quoted(word)) = tokens.next() {
        match word {
            "{" => depth += 1,
            "}" if depth == 1 => break,
            "}" => depth -= 1,
            _ if word.eq_ignore_ascii_case("surfaceparm") => {
                if let Some(Token::Bare(parameter)) = tokens.peek() {
                    apply(&mut material, &parameter.to_ascii_lowercase());
                }
            }
            _ if word.eq_ignore_ascii_case("q3map_baseShader") => {
                if let Some(Token::Bare(name)) = tokens.peek()
                    && let Some(base) =
                        earlier.get(name.to_ascii_lowercase().trim_start_matches("textures/"))
                {
                    material = *base;
                }
            }
            _ => {}
        }
    }
    material
}

fn apply(material: &mut Material, parameter: &str) {
    let filling = match parameter {
        "water" => Some(Contents::WATER),
        "slime" => Some(Contents::SLIME),
        "lava" => Some(Contents::LAVA),
        "playerclip" => Some(Contents::PLAYER_CLIP),
        "botclip" => Some(Contents::BOT_CLIP),
        "donotenter" => Some(Contents::DO_NOT_ENTER),
        "nonsolid" | "fog" | "monsterclip" | "nodrop" | "areaportal" | "clusterportal"
        | "origin" => Some(Contents::empty()),
        _ => None,
    };
    if let Some(filling) = filling {
        material.contents = (material.contents - Contents::SOLID) | filling;
    }
    match parameter {
        "origin" => material.roles |= Role::ORIGIN,
        "ladder" => material.roles |= Role::LADDER,
        "detail" => material.roles |= Role::DETAIL,
        "slick" => material.surface |= Surface::SLICK,
        "nodamage" => material.surface |= Surface::NO_FALL_DAMAGE,
        "nosteps" => material.surface |= Surface::SILENT,
        "sky" | "noimpact" => material.surface |= Surface::SWALLOWS_SHOTS,
        _ => {}
    }
}
