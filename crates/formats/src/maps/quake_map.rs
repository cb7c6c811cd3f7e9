//! Reads Quake `.map` source, in the standard and Valve 220 styles, with Quake III's brush
//! primitives and patches. An entity lump is the same text without brushes.

use fragmind_world::{Brush, Contents, Entity, EntityKeys, Face, MAX_COORDINATE, Plane, Vec3};

use super::brush_rules::{brush_contents, check_face_count, open_brush_fault};
use super::patch;
use super::textures::quake_material;
use super::tokens::{Token, Tokens};
use crate::error::{Expected, MapSourceError, ShapeError};
use crate::limits::{self, LimitCounter};
use crate::map_data::{Dialect, MapData, MapFormat};

// Each kind of bracketed group holds this many numbers.
const POINT_NUMBERS: usize = 3;
const TEXTURE_MATRIX_ROW_NUMBERS: usize = 3;
const TEXTURE_AXIS_NUMBERS: usize = 4;
const PATCH_HEADER_NUMBERS: usize = 5;
const PATCH_POINT_NUMBERS: usize = 5;

/// Returns whether the text opens with a brace and is not JSON.
pub(crate) fn is_map_source(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let first = tokens.next();
    if first != Some(Token::Bare("{")) {
        return false;
    }
    let Some(Token::Quoted(_key)) = tokens.next() else {
        return true;
    };
    let after_key = tokens.texture_name().unwrap_or_default();
    !after_key.starts_with(':')
}

pub(crate) fn read(text: &str) -> Result<MapData, MapSourceError> {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        data: MapData::new(MapFormat::StandardMap, Dialect::Quake),
        counter: LimitCounter::default(),
    };
    while parser.tokens.peek().is_some() {
        parser.read_entity()?;
        limits::check_entity_count(parser.data.entities.len())?;
    }

    let mut data = parser.data;
    data.dialect = choose_dialect(text, &data);
    let has_geometry = data.geometry.brushes > 0 || data.models.iter().any(Option::is_some);
    if !has_geometry {
        data.format = MapFormat::Entities;
    }
    Ok(data)
}

/// Goes by the editor's comment, then by what the brushes have shown, and then by the classes.
fn choose_dialect(text: &str, data: &MapData) -> Dialect {
    if let Some(dialect) = Dialect::from_header_comment(text) {
        return dialect;
    }
    if data.dialect != Dialect::Quake {
        return data.dialect;
    }
    Dialect::guess_from_classes(&data.entities).unwrap_or(Dialect::Quake)
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    data: MapData,
    counter: LimitCounter,
}

/// The brushes of one entity, in world coordinates.
#[derive(Default)]
struct Solids {
    brushes: Vec<Brush>,
    /// The centre of the entity's origin brush.
    pivot: Option<Vec3>,
}

impl Parser<'_> {
    fn read_entity(&mut self) -> Result<(), MapSourceError> {
        self.tokens.expect("{")?;
        let mut entity = Entity {
            line: self.tokens.line(),
            ..Entity::default()
        };
        let mut solids = Solids::default();
        loop {
            self.counter.add_key()?;
            match self.tokens.next() {
                Some(Token::Bare("}")) => break,
                Some(Token::Bare("{")) => {
                    let first_new_brush = solids.brushes.len();
                    self.read_solid(&mut solids)?;
                    self.counter
                        .add_brushes(&solids.brushes[first_new_brush..])?;
                }
                Some(Token::Quoted(key)) => {
                    let value = self.tokens.value()?;
                    entity.push(key, value, self.tokens.line());
                }
                found => return Err(self.tokens.unexpected(Expected::KeyOrBrush, found)),
            }
        }
        let origin = solids.pivot.unwrap_or(entity.origin());
        self.data.add_entity(entity, origin, solids.brushes);
        Ok(())
    }

    /// Reads a plain brush, a brush primitive or a patch, after its opening brace.
    fn read_solid(&mut self, solids: &mut Solids) -> Result<(), MapSourceError> {
        let is_patch = self.tokens.next_is("patchDef2");
        if !is_patch && !self.tokens.next_is("brushDef") {
            return self.read_brush(solids);
        }
        self.tokens.advance();
        self.data.dialect = Dialect::Quake3;
        self.tokens.expect("{")?;
        if is_patch {
            self.read_patch(solids)?;
        } else {
            self.read_brush(solids)?;
        }
        self.tokens.expect("}")
    }

    fn read_brush(&mut self, solids: &mut Solids) -> Result<(), MapSourceError> {
        let line = self.tokens.line();
        let mut faces = Vec::new();
        let mut face_contents = Contents::empty();
        let mut is_origin_brush = false;
        // In Quake III a texture that is merely called water is solid, which is easily overlooked.
        let mut is_solid_water = self.data.dialect == Dialect::Quake3;
        while !self.tokens.next_is("}") {
            let plane =
                Plane::through([self.read_point()?, self.read_point()?, self.read_point()?]);
            self.skip_texture_matrix()?;
            let texture = self.read_texture_name()?;
            self.skip_texture_placement()?;

            let material = quake_material(&texture);
            face_contents |= material.contents;
            is_origin_brush |= texture.rsplit('/').next() == Some("origin");
            is_solid_water &= texture.contains("water") && material.contents == Contents::SOLID;
            if let Some(plane) = plane {
                faces.push(Face {
                    plane,
                    surface: material.surface,
                });
            }
            check_face_count(faces.len()).map_err(|cause| self.shape_error(cause))?;
        }
        self.tokens.advance();

        self.data.geometry.brushes += 1;
        if is_solid_water {
            let fault = format!(
                "line {line}: this brush counts as solid; for water, use a texture from `liquids`"
            );
            self.data.faults.push(fault);
        }
        match Brush::new(&faces, brush_contents(face_contents)) {
            Some(brush) if is_origin_brush => solids.pivot = Some(brush.bounds().centre()),
            Some(brush) => solids.brushes.push(brush),
            None => self.data.faults.push(open_brush_fault(line)),
        }
        Ok(())
    }

    fn read_patch(&mut self, solids: &mut Solids) -> Result<(), MapSourceError> {
        let material = quake_material(&self.read_texture_name()?);
        self.read_group("(", ")", PATCH_HEADER_NUMBERS)?;
        self.tokens.expect("(")?;
        let mut columns = Vec::new();
        while self.tokens.next_is("(") {
            columns.push(self.read_patch_column()?);
        }
        self.tokens.expect(")")?;
        let facets = patch::facets(columns, material).map_err(|cause| self.shape_error(cause))?;
        solids.brushes.extend(facets);
        self.tokens.expect("}")
    }

    fn read_patch_column(&mut self) -> Result<Vec<Vec3>, MapSourceError> {
        self.tokens.expect("(")?;
        let mut column = Vec::new();
        while !self.tokens.next_is(")") {
            let point = self.read_group("(", ")", PATCH_POINT_NUMBERS)?;
            self.check_range(point)?;
            column.push(point);
        }
        self.tokens.advance();
        Ok(column)
    }

    /// Returns the name in lower case, and notes any dialect that it gives away.
    fn read_texture_name(&mut self) -> Result<String, MapSourceError> {
        let name = self.tokens.texture_name()?.to_ascii_lowercase();
        if name.contains('/') {
            self.data.dialect = Dialect::Quake3;
        } else if name == "aaatrigger" {
            self.data.dialect = Dialect::HalfLife;
        }
        Ok(name)
    }

    /// Skips the matrix that a brush primitive has before a face's texture name.
    fn skip_texture_matrix(&mut self) -> Result<(), MapSourceError> {
        if !self.tokens.next_is("(") {
            return Ok(());
        }
        self.tokens.advance();
        self.read_group("(", ")", TEXTURE_MATRIX_ROW_NUMBERS)?;
        self.read_group("(", ")", TEXTURE_MATRIX_ROW_NUMBERS)?;
        self.tokens.expect(")")
    }

    /// Skips a face's texture axes, offsets, scales and flags, which collision does not need.
    fn skip_texture_placement(&mut self) -> Result<(), MapSourceError> {
        while let Some(Token::Bare(word)) = self.tokens.peek() {
            match word {
                "(" | "}" => break,
                "[" => {
                    self.data.format = MapFormat::Valve220Map;
                    self.read_group("[", "]", TEXTURE_AXIS_NUMBERS)?;
                }
                _ => {
                    self.tokens.number()?;
                }
            }
        }
        Ok(())
    }

    fn read_point(&mut self) -> Result<Vec3, MapSourceError> {
        let point = self.read_group("(", ")", POINT_NUMBERS)?;
        self.check_range(point)?;
        Ok(point)
    }

    /// Reads `count` numbers between two brackets, and returns the first three.
    fn read_group(
        &mut self,
        open: &'static str,
        close: &'static str,
        count: usize,
    ) -> Result<Vec3, MapSourceError> {
        self.tokens.expect(open)?;
        let first_three = Vec3::new(
            self.tokens.number()?,
            self.tokens.number()?,
            self.tokens.number()?,
        );
        for _ in POINT_NUMBERS..count {
            self.tokens.number()?;
        }
        self.tokens.expect(close)?;
        Ok(first_three)
    }

    fn check_range(&self, point: Vec3) -> Result<(), MapSourceError> {
        if !limits::is_within_map(point) {
            return Err(MapSourceError::PointOutOfRange {
                line: self.tokens.line(),
                limit: MAX_COORDINATE,
            });
        }
        Ok(())
    }

    fn shape_error(&self, cause: ShapeError) -> MapSourceError {
        MapSourceError::Shape {
            line: self.tokens.line(),
            cause,
        }
    }
}
