//! What the binary formats share: little-endian fields, fixed-size strings and id's checksum.

use fragmind_world::Vec3;
use md4::{Digest, Md4};

/// A view of little-endian fields. A field's index counts in the size of its own type, so int 1
/// covers the same bytes as shorts 2 and 3. The constants for 16-bit fields end in `_SHORT`.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    pub fn int(self, field: usize) -> i32 {
        i32::from_le_bytes(self.0.as_chunks().0[field])
    }

    pub fn unsigned_int(self, field: usize) -> u32 {
        self.int(field) as u32
    }

    /// Reads 16 bits without a sign.
    pub fn short(self, field: usize) -> i32 {
        u16::from_le_bytes(self.0.as_chunks().0[field]).into()
    }

    pub fn signed_short(self, field: usize) -> i16 {
        self.short(field) as i16
    }

    pub fn float(self, field: usize) -> f32 {
        f32::from_bits(self.unsigned_int(field))
    }

    /// Reads three floats, starting at `field`.
    pub fn vector(self, field: usize) -> Vec3 {
        Vec3::new(
            self.float(field),
            self.float(field + 1),
            self.float(field + 2),
        )
    }

    pub fn starts_with(self, tag: &[u8]) -> bool {
        self.0.starts_with(tag)
    }
}

/// Writes the field that [`Record::unsigned_int`] reads.
pub(crate) fn set_int(bytes: &mut [u8], field: usize, value: usize) {
    bytes.as_chunks_mut().0[field] = (value as u32).to_le_bytes();
}

/// Returns a C string without its terminator. Junk may follow the terminator, and a string that
/// fills its field has none.
pub(crate) fn until_nul(field: &[u8]) -> &[u8] {
    field.split(|&byte| byte == 0).next().unwrap_or_default()
}

/// Returns the checksum of id's engines: the MD4 of `prefix` and `bytes`, folded into one word.
pub(crate) fn block_checksum(prefix: &[u8], bytes: &[u8]) -> i32 {
    let digest = Md4::new()
        .chain_update(prefix)
        .chain_update(bytes)
        .finalize();
    digest
        .as_chunks()
        .0
        .iter()
        .fold(0, |checksum, &word| checksum ^ i32::from_le_bytes(word))
}
