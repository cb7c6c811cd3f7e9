//! The grammar of `.map` source, in the standard and Valve 220 styles, with Quake III's brush
//! primitives and patches. What a texture means depends on the game, and is worked out later.

use fragmind_world::{Entity, MAX_COORDINATE, Plane, Vec3};

use crate::error::{Expected, MapSourceError};
use crate::limits::{self, LimitCounter};
use crate::maps::brush_rules::check_face_count;
use crate::maps::tokens::{Token, Tokens};

// Each kind of bracketed group holds this many numbers.
const POINT_NUMBERS: usize = 3;
const TEXTURE_MATRIX_ROW_NUMBERS: usize = 3;
const TEXTURE_AXIS_NUMBERS: usize = 4;
const PATCH_HEADER_NUMBERS: usize = 5;
const PATCH_POINT_NUMBERS: usize = 5;

/// The three numbers that end a face in Quake II and Quake III.
const FLAG_NUMBERS: usize = 3;
/// Before them come an offset, a rotation and a scale, of which Valve 220 brackets the offset.
const STANDARD_PLACEMENT_NUMBERS: usize = 5;
const VALVE_PLACEMENT_NUMBERS: usize = 3;

/// A file as it is written.
#[derive(Default)]
pub(super) struct Source<'a> {
    pub entities: Vec<SourceEntity<'a>>,
    pub has_valve_axes: bool,
    /// Only Quake III has brush primitives and patches.
    pub has_quake3_solids: bool,
}

pub(super) struct SourceEntity<'a> {
    pub keys: Entity,
    pub brushes: Vec<SourceBrush<'a>>,
    pub patches: Vec<SourcePatch<'a>>,
}

pub(super) struct SourceBrush<'a> {
    pub line: usize,
    pub faces: Vec<SourceFace<'a>>,
}

pub(super) struct SourceFace<'a> {
    /// There is none if the face's points lie on one line.
    pub plane: Option<Plane>,
    pub texture: &'a str,
    pub flags: Option<FaceFlags>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct FaceFlags {
    pub contents: u32,
    pub surface: u32,
}

pub(super) struct SourcePatch<'a> {
    pub line: usize,
    pub texture: &'a str,
    pub columns: Vec<Vec<Vec3>>,
}

pub(super) fn parse<'a>(
    text: &'a str,
    counter: &mut LimitCounter,
) -> Result<Source<'a>, MapSourceError> {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        source: Source::default(),
        counter,
    };
    while parser.tokens.peek().is_some() {
        let entity = parser.read_entity()?;
        parser.source.entities.push(entity);
        limits::check_entity_count(parser.source.entities.len())?;
    }
    Ok(parser.source)
}

struct Parser<'a, 'counter> {
    tokens: Tokens<'a>,
    source: Source<'a>,
    counter: &'counter mut LimitCounter,
}

impl<'a> Parser<'a, '_> {
    fn read_entity(&mut self) -> Result<SourceEntity<'a>, MapSourceError> {
        self.tokens.expect("{")?;
        let mut entity = SourceEntity {
            keys: Entity {
                line: self.tokens.line(),
                ..Entity::default()
            },
            brushes: Vec::new(),
            patches: Vec::new(),
        };
        loop {
            self.counter.add_key()?;
            match self.tokens.next() {
                Some(Token::Bare("}")) => return Ok(entity),
                Some(Token::Bare("{")) => self.read_solid(&mut entity)?,
                Some(Token::Quoted(key)) => {
                    let value = self.tokens.value()?;
                    entity.keys.push(key, value, self.tokens.line());
                }
                found => return Err(self.tokens.unexpected(Expected::KeyOrBrush, found)),
            }
        }
    }

    /// Reads a plain brush, a brush primitive or a patch, after its opening brace.
    fn read_solid(&mut self, entity: &mut SourceEntity<'a>) -> Result<(), MapSourceError> {
        let is_patch = self.tokens.next_is("patchDef2");
        if !is_patch && !self.tokens.next_is("brushDef") {
            entity.brushes.push(self.read_brush()?);
            return Ok(());
        }
        self.tokens.advance();
        self.source.has_quake3_solids = true;
        self.tokens.expect("{")?;
        if is_patch {
            entity.patches.push(self.read_patch()?);
        } else {
            entity.brushes.push(self.read_brush()?);
        }
        self.tokens.expect("}")
    }

    fn read_brush(&mut self) -> Result<SourceBrush<'a>, MapSourceError> {
        let line = self.tokens.line();
        let mut faces = Vec::new();
        while !self.tokens.next_is("}") {
            let plane =
                Plane::through([self.read_point()?, self.read_point()?, self.read_point()?]);
            let has_matrix = self.skip_texture_matrix()?;
            let texture = self.tokens.texture_name()?;
            let flags = self.read_face_flags(has_matrix)?;
            faces.push(SourceFace {
                plane,
                texture,
                flags,
            });
            check_face_count(faces.len()).map_err(|cause| MapSourceError::Shape {
                line: self.tokens.line(),
                cause,
            })?;
        }
        self.tokens.advance();
        Ok(SourceBrush { line, faces })
    }

    fn read_patch(&mut self) -> Result<SourcePatch<'a>, MapSourceError> {
        let texture = self.tokens.texture_name()?;
        self.skip_group("(", ")", PATCH_HEADER_NUMBERS)?;
        self.tokens.expect("(")?;
        let mut columns = Vec::new();
        while self.tokens.next_is("(") {
            columns.push(self.read_patch_column()?);
        }
        self.tokens.expect(")")?;
        let line = self.tokens.line();
        self.tokens.expect("}")?;
        Ok(SourcePatch {
            line,
            texture,
            columns,
        })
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

    /// Skips the matrix that a brush primitive has before a face's texture name. Returns whether
    /// there was one.
    fn skip_texture_matrix(&mut self) -> Result<bool, MapSourceError> {
        if !self.tokens.next_is("(") {
            return Ok(false);
        }
        self.tokens.advance();
        self.skip_group("(", ")", TEXTURE_MATRIX_ROW_NUMBERS)?;
        self.skip_group("(", ")", TEXTURE_MATRIX_ROW_NUMBERS)?;
        self.tokens.expect(")")?;
        Ok(true)
    }

    /// Skips how a face's texture is placed, which collision does not need, and reads its flags.
    fn read_face_flags(&mut self, has_matrix: bool) -> Result<Option<FaceFlags>, MapSourceError> {
        let mut placement_count = if has_matrix {
            0
        } else {
            STANDARD_PLACEMENT_NUMBERS
        };
        while self.tokens.next_is("[") {
            self.source.has_valve_axes = true;
            placement_count = VALVE_PLACEMENT_NUMBERS;
            self.skip_group("[", "]", TEXTURE_AXIS_NUMBERS)?;
        }
        let mut numbers = Vec::new();
        while matches!(self.tokens.peek(), Some(Token::Bare(word)) if word != "(" && word != "}") {
            numbers.push(self.tokens.any_number()?);
        }
        let flag_numbers = numbers.get(placement_count..placement_count + FLAG_NUMBERS);
        Ok(flag_numbers.map(|numbers| FaceFlags {
            contents: numbers[0] as i64 as u32,
            surface: numbers[1] as i64 as u32,
        }))
    }

    fn skip_group(
        &mut self,
        open: &'static str,
        close: &'static str,
        count: usize,
    ) -> Result<(), MapSourceError> {
        self.tokens.expect(open)?;
        for _ in 0..count {
            self.tokens.any_number()?;
        }
        self.tokens.expect(close)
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
            self.tokens.any_number()?;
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
}
