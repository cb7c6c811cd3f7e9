//! The `%compile` keys of Source's material files.

use fragmind_support::text;
use fragmind_world::Contents;

use super::{Material, Role};
use crate::companions::GameFiles;
use crate::maps::tokens::{Token, Tokens};

/// A patch material includes another, which is followed this many times.
const MAX_INCLUDES: usize = 4;

pub(super) fn from_material_file(files: &mut GameFiles, name: &str) -> Option<Material> {
    let mut material = Material::of_contents(Contents::SOLID);
    let mut path = format!("materials/{name}.vmt");
    for _ in 0..=MAX_INCLUDES {
        let source = text::decode(&files.read(&path)?).to_ascii_lowercase();
        let words: Vec<&str> = Tokens::new(&source)
            .map(|(Token::Bare(word) | Token::Quoted(word))| word)
            .collect();
        for &[key, value] in words.array_windows() {
            if value != "0" {
                apply(&mut material, key);
            }
        }
        match words.array_windows().find(|&&[key, _]| key == "include") {
            Some(&[_, included]) => included.clone_into(&mut path),
            None => break,
        }
    }
    Some(material)
}

fn apply(material: &mut Material, key: &str) {
    if key == "%compileladder" {
        material.roles |= Role::LADDER;
    }
    let filling = match key {
        "%compilewater" => Contents::WATER,
        "%compileslime" => Contents::SLIME,
        "%compileclip" | "%playerclip" | "%compileinvisible" | "%compilepassbullets" => {
            Contents::PLAYER_CLIP
        }
        "%compilenonsolid"
        | "%compilenpcclip"
        | "%compiletrigger"
        | "%compilehint"
        | "%compileskip"
        | "%compileorigin"
        | "%compilefog"
        | "%compileblocklos"
        | "%compileplayercontrolclip" => Contents::empty(),
        _ => return,
    };
    material.contents = (material.contents - Contents::SOLID) | filling;
}
