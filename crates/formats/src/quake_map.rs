//! Quake `.map` source, in the standard and Valve 220 styles, with Quake III's brush primitives and patches.
//! An entity lump is the same text without brushes.

use fragmind_world::{Brush, Contents, Entity, Face, Plane, Surface, Vec3};

use crate::error::Parsed;
use crate::interpret::{Dialect, Keys};
use crate::model::Drawing;
use crate::tokens::{Token, Tokens};
use crate::{Format, LARGEST_COORDINATE, limits, patch};

pub(crate) const OPEN_BRUSH: &str = "this brush is open or encloses nothing, so it is left out";
/// Building a brush takes time that grows with the cube of this.
const MOST_FACES: usize = 256;

pub(crate) fn is_map_source(source: &str) -> bool {
    let mut tokens = Tokens::new(source);
    tokens.accept("{") && !(matches!(tokens.next(), Some(Token::Quoted(_))) && tokens.texture().is_ok_and(is_json))
}

fn is_json(after_key: &str) -> bool {
    after_key.starts_with(':')
}

pub(crate) fn read(source: &str) -> Parsed<Drawing> {
    let mut reader = Reader { tokens: Tokens::new(source), drawing: Drawing::new(Format::StandardMap, Dialect::Quake) };
    while reader.tokens.peek().is_some() {
        let (entity, Solids { brushes, pivot }) = reader.entity()?;
        let origin = pivot.unwrap_or(entity.origin());
        reader.drawing.add(entity, origin, brushes);
        limits::check_entity_count(reader.drawing.entities.len())?;
    }
    let mut drawing = reader.drawing;
    let by_brushes = Some(drawing.dialect).filter(|&dialect| dialect != Dialect::Quake);
    drawing.dialect = Dialect::stated_in(source)
        .or(by_brushes)
        .or(Dialect::suggested_by(&drawing.entities))
        .unwrap_or(Dialect::Quake);
    if drawing.models.iter().all(Option::is_none) && drawing.geometry.brushes == 0 {
        drawing.format = Format::Entities;
    }
    Ok(drawing)
}

pub(crate) fn check_face_count(count: usize) -> Parsed<()> {
    if count > MOST_FACES { Err(format!("a brush has more than {MOST_FACES} faces; split it")) } else { Ok(()) }
}

/// One face of water or clip decides what a brush is: the others are usually just hidden.
pub(crate) fn mixed(of_faces: Contents) -> Contents {
    if of_faces == Contents::SOLID { of_faces } else { of_faces - Contents::SOLID }
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    drawing: Drawing,
}

/// The brushes of one entity, in world coordinates.
#[derive(Default)]
struct Solids {
    brushes: Vec<Brush>,
    /// The centre of its origin brush.
    pivot: Option<Vec3>,
}

impl Reader<'_> {
    fn entity(&mut self) -> Parsed<(Entity, Solids)> {
        self.tokens.expect("{")?;
        let mut entity = Entity { line: self.tokens.line(), ..Entity::default() };
        let mut solids = Solids::default();
        loop {
            self.drawing.tally.add_key()?;
            match self.tokens.next() {
                Some(Token::Bare("}")) => return Ok((entity, solids)),
                Some(Token::Bare("{")) => {
                    let before = solids.brushes.len();
                    self.solid(&mut solids)?;
                    self.drawing.tally.add_brushes(&solids.brushes[before..])?;
                }
                Some(Token::Quoted(key)) => match self.tokens.next() {
                    Some(Token::Quoted(value)) => entity.push(key, value, self.tokens.line()),
                    found => return Err(self.tokens.unexpected("a value in quotes", found)),
                },
                found => return Err(self.tokens.unexpected("a key in quotes, a brush or `}`", found)),
            }
        }
    }

    fn solid(&mut self, solids: &mut Solids) -> Parsed<()> {
        let is_patch = self.tokens.accept("patchDef2");
        if !is_patch && !self.tokens.accept("brushDef") {
            return self.brush(solids);
        }
        self.drawing.dialect = Dialect::Quake3;
        self.tokens.expect("{")?;
        if is_patch { self.patch(solids) } else { self.brush(solids) }?;
        self.tokens.expect("}")
    }

    fn brush(&mut self, solids: &mut Solids) -> Parsed<()> {
        let (mut faces, mut contents, mut is_pivot) = (Vec::new(), Contents::empty(), false);
        let (line, mut sounds_wet) = (self.tokens.line(), self.drawing.dialect == Dialect::Quake3);
        while !self.tokens.accept("}") {
            let plane = Plane::through([self.point()?, self.point()?, self.point()?]);
            if self.tokens.accept("(") {
                self.numbers_in("(", ")", 3)?;
                self.numbers_in("(", ")", 3)?;
                self.tokens.expect(")")?;
            }
            let texture = self.texture()?;
            self.texture_placement()?;
            is_pivot |= texture.rsplit('/').next() == Some("origin");
            let (fills, surface) = material(&texture);
            contents |= fills;
            sounds_wet &= texture.contains("water") && fills == Contents::SOLID;
            faces.extend(plane.map(|plane| Face { plane, surface }));
            check_face_count(faces.len()).map_err(|problem| self.tokens.error(problem))?;
        }
        self.drawing.geometry.brushes += 1;
        if sounds_wet {
            self.drawing
                .faults
                .push(format!("line {line}: this brush counts as solid; for water, use a texture from `liquids`"));
        }
        match Brush::new(&faces, mixed(contents)) {
            Some(brush) if is_pivot => solids.pivot = Some(brush.bounds().centre()),
            Some(brush) => solids.brushes.push(brush),
            None => self.drawing.faults.push(format!("line {line}: {OPEN_BRUSH}")),
        }
        Ok(())
    }

    fn patch(&mut self, solids: &mut Solids) -> Parsed<()> {
        let (contents, surface) = material(&self.texture()?);
        self.numbers_in("(", ")", 5)?;
        self.tokens.expect("(")?;
        let mut columns = Vec::new();
        while self.tokens.accept("(") {
            let mut column = Vec::new();
            while !self.tokens.accept(")") {
                let point = self.numbers_in("(", ")", 5)?;
                column.push(self.within_reach(point)?);
            }
            columns.push(column);
        }
        self.tokens.expect(")")?;
        solids.brushes.extend(patch::facets(columns, contents, surface).map_err(|problem| self.tokens.error(problem))?);
        self.tokens.expect("}")
    }

    fn texture(&mut self) -> Parsed<String> {
        let name = self.tokens.texture()?.to_ascii_lowercase();
        if name.contains('/') {
            self.drawing.dialect = Dialect::Quake3;
        } else if name == "aaatrigger" {
            self.drawing.dialect = Dialect::HalfLife;
        }
        Ok(name)
    }

    /// Skips a face's texture axes, offsets, scales and flags, which collision does not need.
    fn texture_placement(&mut self) -> Parsed<()> {
        while let Some(Token::Bare(word)) = self.tokens.peek() {
            match word {
                "(" | "}" => break,
                "[" => {
                    self.drawing.format = Format::Valve220Map;
                    self.numbers_in("[", "]", 4)?;
                }
                _ => drop(self.tokens.number()?),
            }
        }
        Ok(())
    }

    fn point(&mut self) -> Parsed<Vec3> {
        let point = self.numbers_in("(", ")", 3)?;
        self.within_reach(point)
    }

    fn within_reach(&self, point: Vec3) -> Parsed<Vec3> {
        if point.abs().max_element() > LARGEST_COORDINATE {
            return Err(self
                .tokens
                .error(format!("a point lies more than {LARGEST_COORDINATE} units from the origin")));
        }
        Ok(point)
    }

    /// Reads `count` numbers between two brackets and returns the first three.
    fn numbers_in(&mut self, open: &str, close: &str, count: usize) -> Parsed<Vec3> {
        self.tokens.expect(open)?;
        let first = Vec3::new(self.tokens.number()?, self.tokens.number()?, self.tokens.number()?);
        for _ in 3..count {
            self.tokens.number()?;
        }
        self.tokens.expect(close).map(|()| first)
    }
}

/// What a texture's name says about its brush and face, by the conventions of Quake, Half-Life and Quake III.
fn material(texture: &str) -> (Contents, Surface) {
    let (folder, name) = texture.rsplit_once('/').unwrap_or(("", texture));
    let is_liquid = name.starts_with(['*', '!', '#']) || folder.ends_with("liquids");
    let contents = match name {
        _ if is_liquid && name.contains("lava") => Contents::LAVA,
        _ if is_liquid && name.contains("slime") => Contents::SLIME,
        _ if is_liquid => Contents::WATER,
        "clip" | "playerclip" | "full_clip" | "fullclip" => Contents::PLAYER_CLIP,
        "hint" | "hintskip" | "areaportal" | "clusterportal" | "antiportal" | "donotenter" | "botclip" | "nodrop"
        | "nodrawnonsolid" | "lightgrid" => Contents::empty(),
        "skip" | "trigger" if !folder.is_empty() => Contents::empty(),
        _ if folder.ends_with("sfx") && name.contains("fog") => Contents::empty(),
        _ => Contents::SOLID,
    };
    let surface = match name {
        _ if name.starts_with("sky") || folder.ends_with("skies") => Surface::SWALLOWS_SHOTS,
        "slick" => Surface::SLICK,
        "cushion" => Surface::NO_FALL_DAMAGE,
        _ => Surface::empty(),
    };
    (contents, surface)
}
