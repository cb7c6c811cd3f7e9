//! Reads Hammer's map source, which is made of nested, named blocks of keys and values.

use fragmind_world::{Brush, Entity, EntityKeys, Face, MAX_COORDINATE, Plane, Surface, Vec3};

use super::brush_rules::{add_brush, check_face_count, is_structural, open_brush_fault};
use super::materials::{Material, Materials};
use super::tokens::{Token, Tokens, parse_any_number};
use super::{displacement, instances};
use crate::companions::Companions;
use crate::error::{Expected, MapSourceError, ShapeError};
use crate::limits::{self, LimitCounter};
use crate::map_data::{Dialect, MapData, MapFormat};

const MAX_NESTING: usize = 32;
/// A file starts with one of these blocks.
const FIRST_BLOCKS: [&str; 5] = [
    "versioninfo",
    "visgroups",
    "viewsettings",
    "world",
    "entity",
];
const VECTOR_NUMBERS: usize = 3;
/// A plane is given by three points.
const PLANE_NUMBERS: usize = 3 * VECTOR_NUMBERS;

pub(crate) fn is_vmf(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let has_known_name = FIRST_BLOCKS.iter().any(|name| tokens.next_is(name));
    tokens.advance();
    has_known_name && tokens.next_is("{")
}

pub(crate) fn read(text: &str, companions: &mut Companions<'_>) -> Result<MapData, MapSourceError> {
    let root = Block::parse("", &mut Tokens::new(text), &mut companions.counter, 0)?;
    let mut data = MapData::new(MapFormat::Vmf, Dialect::Source);
    let mut materials = Materials::new(Dialect::Source, companions);
    for block in root
        .children_named("world")
        .chain(root.children_named("entity"))
    {
        let entity = keys_with_connections(block);
        let is_structural = is_structural(&entity.classname());
        let mut brushes = Vec::new();
        for solid in block.children_named("solid") {
            let solid = Solid::read(solid, &mut materials)?;
            let solid_brushes = solid.to_brushes(&mut data, is_structural)?;
            companions.counter.add_brushes(&solid_brushes)?;
            brushes.extend(solid_brushes);
        }
        let origin = entity.origin();
        data.add_entity(entity, origin, brushes);
        limits::check_entity_count(data.entities.len())?;
    }
    companions.add_to_fingerprint(materials.summary().as_bytes());
    instances::include_all(&mut data, companions)?;
    Ok(data)
}

/// Returns an entity's keys followed by its outputs, as a compiled map stores them.
fn keys_with_connections(block: &Block<'_>) -> Entity {
    let mut entity = block.keys.clone();
    for connections in block.children_named("connections") {
        entity.pairs.extend_from_slice(&connections.keys.pairs);
        entity.pair_lines.extend(&connections.keys.pair_lines);
    }
    entity
}

/// A `solid` block, without the sides whose points make no plane.
struct Solid<'a> {
    line: usize,
    faces: Vec<Face>,
    /// Each face was read from the block at the same index.
    sides: Vec<&'a Block<'a>>,
    material: Material,
}

impl<'a> Solid<'a> {
    fn read(block: &'a Block<'a>, materials: &mut Materials) -> Result<Self, MapSourceError> {
        let mut faces = Vec::new();
        let mut sides = Vec::new();
        let mut face_materials = Vec::new();
        for side in block.children_named("side") {
            let points = to_vectors(&side.numbers("plane", PLANE_NUMBERS)?);
            let Some(plane) = Plane::through([points[0], points[1], points[2]]) else {
                continue;
            };
            faces.push(Face {
                plane,
                surface: Surface::empty(),
            });
            sides.push(side);
            let name = side.keys.get("material").unwrap_or_default();
            face_materials.push(materials.get(name, None));
        }
        let solid = Self {
            line: block.keys.line,
            faces,
            sides,
            material: Material::of_brush(&face_materials),
        };
        check_face_count(solid.faces.len()).map_err(|cause| solid.shape_error(cause))?;
        Ok(solid)
    }

    /// Returns the solid's brush. A solid that has displacements consists only of their facets.
    fn to_brushes(
        &self,
        data: &mut MapData,
        is_structural: bool,
    ) -> Result<Vec<Brush>, MapSourceError> {
        data.geometry.brushes += 1;
        let mut facets = Vec::new();
        for (face_index, side) in self.sides.iter().enumerate() {
            if let Some(info) = side.children_named("dispinfo").next() {
                facets.extend(self.read_displacement(face_index, info)?);
                data.geometry.displacements += 1;
            }
        }
        if !facets.is_empty() {
            return Ok(facets);
        }

        let Some(brush) = Brush::new(&self.faces, self.material.contents) else {
            data.faults.push(open_brush_fault(self.line));
            return Ok(Vec::new());
        };
        add_brush(data, &brush, self.material, is_structural);
        Ok(vec![brush])
    }

    fn read_displacement(
        &self,
        face_index: usize,
        info: &Block<'_>,
    ) -> Result<Vec<Brush>, MapSourceError> {
        let power = info.numbers("power", 1)?[0] as i32;
        let points_per_side =
            displacement::points_per_side(power).map_err(|cause| self.shape_error(cause))?;
        let normals = to_vectors(&info.grid("normals", points_per_side, VECTOR_NUMBERS)?);
        let distances = info.grid("distances", points_per_side, 1)?;
        let base_offsets = to_vectors(&info.grid("offsets", points_per_side, VECTOR_NUMBERS)?);
        let elevation =
            self.faces[face_index].plane.normal * info.keys.number("elevation").unwrap_or(0.0);
        let offsets: Vec<Vec3> = (0..normals.len())
            .map(|point| normals[point] * distances[point] + base_offsets[point] + elevation)
            .collect();

        let start = Vec3::from_slice(&info.numbers("startposition", VECTOR_NUMBERS)?);
        let corners = Brush::face_corners(&self.faces, face_index);
        displacement::facets(&corners, start, &offsets, self.material.contents)
            .map_err(|cause| self.shape_error(cause))
    }

    fn shape_error(&self, cause: ShapeError) -> MapSourceError {
        MapSourceError::Shape {
            line: self.line,
            cause,
        }
    }
}

struct Block<'a> {
    name: &'a str,
    keys: Entity,
    children: Vec<Block<'a>>,
}

impl<'a> Block<'a> {
    /// Parses a block's contents and its closing brace. The file itself is a block of depth 0.
    fn parse(
        name: &'a str,
        tokens: &mut Tokens<'a>,
        counter: &mut LimitCounter,
        depth: usize,
    ) -> Result<Self, MapSourceError> {
        let keys = Entity {
            line: tokens.line(),
            ..Entity::default()
        };
        let mut block = Self {
            name,
            keys,
            children: Vec::new(),
        };
        loop {
            counter.add_key()?;
            match tokens.next() {
                None if depth == 0 => return Ok(block),
                Some(Token::Bare("}")) if depth > 0 => return Ok(block),
                _ if depth > MAX_NESTING => {
                    return Err(MapSourceError::NestedTooDeep {
                        line: tokens.line(),
                        limit: MAX_NESTING,
                    });
                }
                Some(Token::Bare(child_name) | Token::Quoted(child_name))
                    if tokens.next_is("{") =>
                {
                    tokens.advance();
                    block
                        .children
                        .push(Self::parse(child_name, tokens, counter, depth + 1)?);
                }
                Some(Token::Quoted(key)) => {
                    let value = tokens.value()?;
                    block.keys.push(key, value, tokens.line());
                }
                found => return Err(tokens.unexpected(Expected::KeyOrBlock, found)),
            }
        }
    }

    /// Lists direct children only, which leaves out whatever is in a `hidden` block. The compiler
    /// does the same.
    fn children_named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children
            .iter()
            .filter(move |child| child.name.eq_ignore_ascii_case(name))
    }

    /// Reads a value that is exactly `count` numbers. Brackets count as spaces.
    fn numbers(&self, key: &str, count: usize) -> Result<Vec<f32>, MapSourceError> {
        let is_separator =
            |character: char| character.is_whitespace() || "()[]".contains(character);
        let parse = |word: &str| {
            let number = parse_any_number(word)? as f32;
            // Hammer writes NaN as the direction of a displacement's point that has not moved.
            if number.is_nan() && self.name == "normals" {
                return Some(0.0);
            }
            (number.abs() <= MAX_COORDINATE).then_some(number)
        };
        let words = self
            .keys
            .get(key)
            .unwrap_or_default()
            .split(is_separator)
            .filter(|word| !word.is_empty());
        match words.map(parse).collect::<Option<Vec<f32>>>() {
            Some(numbers) if numbers.len() == count => Ok(numbers),
            Some(_) | None => Err(MapSourceError::BadNumbers {
                line: self.keys.line,
                key: key.to_owned(),
                count,
            }),
        }
    }

    /// Reads a child that has a `rowN` key for each row of a square grid. If the child is missing,
    /// all numbers are 0.
    fn grid(
        &self,
        name: &'static str,
        points_per_side: usize,
        numbers_per_point: usize,
    ) -> Result<Vec<f32>, MapSourceError> {
        let numbers_per_row = points_per_side * numbers_per_point;
        let Some(child) = self.children_named(name).next() else {
            return Ok(vec![0.0; points_per_side * numbers_per_row]);
        };
        let mut numbers = Vec::new();
        for row in 0..points_per_side {
            numbers.extend(child.numbers(&format!("row{row}"), numbers_per_row)?);
        }
        Ok(numbers)
    }
}

fn to_vectors(numbers: &[f32]) -> Vec<Vec3> {
    numbers
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(Vec3::from_array)
        .collect()
}
