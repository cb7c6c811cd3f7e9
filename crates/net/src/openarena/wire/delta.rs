//! Delta compression: a state is a table of fields, and only those that have changed are sent.
//!
//! Every field is stored as an `i32`. A float is stored as its bits.

use super::{BitReader, DecodeResult, Malformed};

/// No coordinate or speed comes near this.
const MAX_FLOAT: f32 = 1e7;
/// A float that is a small whole number is sent in this many bits, with a bias added.
const INTEGRAL_FLOAT_BITS: u32 = 13;
const INTEGRAL_FLOAT_BIAS: f32 = 4096.0;

/// How a field is sent. The numbers are widths in bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Unsigned(u32),
    Signed(u32),
    Float,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    /// The name that the field has in the game's source code.
    pub name: &'static str,
    pub encoding: Encoding,
}

pub(super) const fn unsigned(name: &'static str, width: u32) -> Field {
    Field {
        name,
        encoding: Encoding::Unsigned(width),
    }
}

pub(super) const fn signed(name: &'static str, width: u32) -> Field {
    Field {
        name,
        encoding: Encoding::Signed(width),
    }
}

pub(super) const fn float(name: &'static str) -> Field {
    Field {
        name,
        encoding: Encoding::Float,
    }
}

/// Returns a field's index in its table. In a constant, a wrong name stops the build.
pub(super) const fn field_index(table: &[Field], name: &str) -> usize {
    let mut index = 0;
    while !table[index]
        .name
        .as_bytes()
        .eq_ignore_ascii_case(name.as_bytes())
    {
        index += 1;
    }
    index
}

/// Defines a method for each `method = "field"`, which returns that whole-number field.
macro_rules! integer_getters {
    ($table:ident; $($(#[$doc:meta])* $method:ident = $name:literal,)*) => {$(
        $(#[$doc])*
        pub fn $method(&self) -> i32 {
            self.fields[const { super::delta::field_index(&$table, $name) }]
        }
    )*};
}

/// Defines a method for each `method = "field"`, which returns `field[0]` to `field[2]` as a
/// vector.
macro_rules! vector_getters {
    ($table:ident; $($(#[$doc:meta])* $method:ident = $name:literal,)*) => {$(
        $(#[$doc])*
        pub fn $method(&self) -> fragmind::native::Vec3 {
            let indices = const {[
                super::delta::field_index(&$table, concat!($name, "[0]")),
                super::delta::field_index(&$table, concat!($name, "[1]")),
                super::delta::field_index(&$table, concat!($name, "[2]")),
            ]};
            indices.map(|index| f32::from_bits(self.fields[index].cast_unsigned())).into()
        }
    )*};
}

pub(super) use {integer_getters, vector_getters};

/// Reads the fields that have changed into `values`, each of them with `read_changed_value`.
pub(super) fn read_changed_fields(
    reader: &mut BitReader<'_>,
    values: &mut [i32],
    table: &[Field],
    read_changed_value: impl Fn(&mut BitReader<'_>, Encoding) -> DecodeResult<i32>,
) -> DecodeResult<()> {
    let sent_count = usize::from(reader.byte()?);
    let sent_values = values.get_mut(..sent_count).ok_or(Malformed)?;
    for (value, field) in sent_values.iter_mut().zip(table) {
        let has_changed = reader.flag()?;
        if has_changed {
            *value = read_changed_value(reader, field.encoding)?;
        }
    }
    Ok(())
}

pub(super) fn read_value(reader: &mut BitReader<'_>, encoding: Encoding) -> DecodeResult<i32> {
    match encoding {
        Encoding::Unsigned(width) => Ok(reader.unsigned(width)?.cast_signed()),
        Encoding::Signed(width) => reader.signed(width),
        Encoding::Float => Ok(read_float(reader)?.to_bits().cast_signed()),
    }
}

fn read_float(reader: &mut BitReader<'_>) -> DecodeResult<f32> {
    let is_full_width = reader.flag()?;
    let value = if is_full_width {
        f32::from_bits(reader.unsigned(32)?)
    } else {
        reader.unsigned(INTEGRAL_FLOAT_BITS)? as f32 - INTEGRAL_FLOAT_BIAS
    };
    // Servers do send nonsense in fields that nothing reads, so it becomes 0 and is not an error.
    Ok(if value.abs() <= MAX_FLOAT { value } else { 0.0 })
}
