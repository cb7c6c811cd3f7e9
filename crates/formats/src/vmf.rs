//! Hammer's map source: named blocks of keys and values.

use fragmind_world::{Brush, Contents, Entity, Face, Plane, Surface, Vec3};

use crate::error::Parsed;
use crate::interpret::{Dialect, Keys};
use crate::limits::{self, Tally};
use crate::model::Drawing;
use crate::source_bsp::LADDER_GRIP;
use crate::tokens::{Token, Tokens};
use crate::{Format, LARGEST_COORDINATE, displacement, quake_map};

const DEEPEST: usize = 32;
const FIRST_BLOCKS: [&str; 5] = ["versioninfo", "visgroups", "viewsettings", "world", "entity"];

struct Block<'a> {
    name: &'a str,
    keys: Entity,
    children: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    fn read(name: &'a str, tokens: &mut Tokens<'a>, tally: &mut Tally, depth: usize) -> Parsed<Self> {
        let mut block = Self { name, keys: Entity { line: tokens.line(), ..Entity::default() }, children: Vec::new() };
        loop {
            tally.add_key()?;
            match tokens.next() {
                None if depth == 0 => return Ok(block),
                Some(Token::Bare("}")) if depth > 0 => return Ok(block),
                _ if depth > DEEPEST => return Err(tokens.error(format!("blocks are nested more than {DEEPEST} deep"))),
                Some(Token::Bare(name) | Token::Quoted(name)) if tokens.accept("{") => {
                    block.children.push(Self::read(name, tokens, tally, depth + 1)?)
                }
                Some(Token::Quoted(key)) => match tokens.next() {
                    Some(Token::Quoted(value)) => block.keys.push(key, value, tokens.line()),
                    found => return Err(tokens.unexpected("a value in quotes", found)),
                },
                found => return Err(tokens.unexpected("a key in quotes, a block or `}`", found)),
            }
        }
    }

    /// What is inside `hidden` is left out, as the compiler leaves it.
    fn all(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name.eq_ignore_ascii_case(name))
    }

    fn numbers(&self, key: &str, count: usize) -> Parsed<Vec<f32>> {
        let words = self.keys.get(key).unwrap_or_default().split(|c: char| c.is_whitespace() || "()[]".contains(c));
        let number = |word: &str| word.parse().ok().filter(|number: &f32| number.abs() <= LARGEST_COORDINATE);
        let numbers: Option<Vec<f32>> = words.filter(|word| !word.is_empty()).map(number).collect();
        numbers
            .filter(|numbers| numbers.len() == count)
            .ok_or_else(|| format!("line {}: `{key}` should be {count} numbers within the map", self.keys.line))
    }

    /// A square table of `width` numbers for each point; zeros if the block is missing.
    fn rows(&self, name: &'static str, side: usize, width: usize) -> Parsed<Vec<f32>> {
        let Some(table) = self.all(name).next() else { return Ok(vec![0.0; side * side * width]) };
        (0..side)
            .map(|row| table.numbers(&format!("row{row}"), side * width))
            .collect::<Parsed<Vec<_>>>()
            .map(|rows| rows.concat())
    }
}

fn vectors(numbers: &[f32]) -> impl Iterator<Item = Vec3> {
    numbers.as_chunks().0.iter().copied().map(Vec3::from_array)
}

pub(crate) fn is_vmf(source: &str) -> bool {
    let mut tokens = Tokens::new(source);
    FIRST_BLOCKS.iter().any(|name| tokens.accept(name)) && tokens.accept("{")
}

pub(crate) fn read(source: &str) -> Parsed<Drawing> {
    let mut drawing = Drawing::new(Format::Vmf, Dialect::Source);
    let file = Block::read("", &mut Tokens::new(source), &mut drawing.tally, 0)?;
    for block in file.all("world").chain(file.all("entity")) {
        let mut entity = block.keys.clone();
        for Block { keys, .. } in block.all("connections") {
            entity.pairs.extend_from_slice(&keys.pairs);
            entity.pair_lines.extend(&keys.pair_lines);
        }
        let mut brushes = Vec::new();
        for solid in block.all("solid") {
            brushes.extend(read_solid(solid, &mut drawing)?);
        }
        if entity.classname() == "func_instance" {
            drawing.faults.push(format!(
                "line {}: an instance is another file, which is not loaded; collapse it first",
                entity.line
            ));
        }
        let origin = entity.origin();
        drawing.add(entity, origin, brushes);
        limits::check_entity_count(drawing.entities.len())?;
    }
    Ok(drawing)
}

/// One that has displacements is nothing but those.
fn read_solid(solid: &Block<'_>, drawing: &mut Drawing) -> Parsed<Vec<Brush>> {
    let at_line = |problem: String| format!("line {}: {problem}", solid.keys.line);
    let (mut faces, mut sides, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    for side in solid.all("side") {
        let points: Vec<Vec3> = vectors(&side.numbers("plane", 9)?).collect();
        if let Some(plane) = Plane::through([points[0], points[1], points[2]]) {
            faces.push(Face { plane, surface: Surface::empty() });
            sides.push(side);
            materials.push(side.keys.get("material").unwrap_or_default().to_ascii_lowercase());
        }
    }
    quake_map::check_face_count(faces.len()).map_err(at_line)?;
    drawing.geometry.brushes += 1;
    let (contents, mut brushes) =
        (quake_map::mixed(materials.iter().map(|material| contents(material)).collect()), Vec::new());
    for (index, terrain) in
        sides.iter().enumerate().filter_map(|(index, side)| Some((index, side.all("dispinfo").next()?)))
    {
        let side = displacement::side(terrain.numbers("power", 1)?[0] as i32).map_err(at_line)?;
        let (normals, distances, offsets) =
            (terrain.rows("normals", side, 3)?, terrain.rows("distances", side, 1)?, terrain.rows("offsets", side, 3)?);
        let raised = faces[index].plane.normal * terrain.keys.number("elevation").unwrap_or(0.0);
        let offsets: Vec<Vec3> = vectors(&normals)
            .zip(distances)
            .zip(vectors(&offsets))
            .map(|((normal, distance), offset)| normal * distance + offset + raised)
            .collect();
        let start = Vec3::from_slice(&terrain.numbers("startposition", 3)?);
        brushes.extend(
            displacement::facets(&Brush::corners_of(&faces, index), start, &offsets, contents).map_err(at_line)?,
        );
        drawing.geometry.displacements += 1;
    }
    if brushes.is_empty() {
        brushes.extend(Brush::new(&faces, contents));
        drawing.faults.extend(brushes.is_empty().then(|| at_line(quake_map::OPEN_BRUSH.to_owned())));
        let is_ladder = materials.iter().any(|material| material.ends_with("toolsinvisibleladder"));
        drawing.ladders.extend(brushes.iter().filter(|_| is_ladder).map(|brush| brush.bounds().grown(LADDER_GRIP)));
    }
    drawing.tally.add_brushes(&brushes).map(|()| brushes)
}

/// The materials themselves are in the game's archives, so their names have to tell.
fn contents(material: &str) -> Contents {
    let name = material.rsplit('/').next().unwrap_or(material);
    match name.strip_prefix("tools") {
        Some("clip" | "playerclip" | "invisible" | "invisibleladder") => Contents::PLAYER_CLIP,
        Some(
            "npcclip" | "trigger" | "hint" | "skip" | "areaportal" | "occluder" | "fog" | "block_los" | "blocklight"
            | "origin" | "controlclip" | "grenadeclip",
        ) => Contents::empty(),
        _ if name.starts_with("water") || name.starts_with("dev_water") || material.starts_with("water/") => {
            Contents::WATER
        }
        _ if name.starts_with("toxicslime") => Contents::SLIME,
        _ => Contents::SOLID,
    }
}
