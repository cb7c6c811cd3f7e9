//! Reads and writes values of any width. The bits that do not fill a byte come first and are sent
//! raw, and each whole byte after them is sent as its Huffman code.

use super::{DecodeResult, Malformed, huffman};

const MAX_STRING_BYTES: usize = 8192;
/// This many bytes hold the longest Huffman code, wherever in a byte it starts.
const PEEK_BYTES: usize = 3;

pub(crate) struct BitReader<'a> {
    bytes: &'a [u8],
    bit_position: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            bit_position: 0,
        }
    }

    /// Returns at least [`huffman::MAX_CODE_BITS`] bits, with zeros past the end.
    fn peek(&self) -> u32 {
        let window = self
            .bytes
            .iter()
            .skip(self.bit_position / 8)
            .take(PEEK_BYTES);
        let bits = window
            .rev()
            .fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        bits >> (self.bit_position % 8)
    }

    fn skip(&mut self, bit_count: u32) -> DecodeResult<()> {
        self.bit_position += bit_count as usize;
        if self.bit_position <= 8 * self.bytes.len() {
            Ok(())
        } else {
            Err(Malformed)
        }
    }

    pub fn unsigned(&mut self, width: u32) -> DecodeResult<u32> {
        let raw_width = width % 8;
        let mut value = self.peek() & ((1 << raw_width) - 1);
        self.skip(raw_width)?;
        for shift in (raw_width..width).step_by(8) {
            let symbol = huffman::decode(self.peek()).ok_or(Malformed)?;
            self.skip(symbol.code_length.into())?;
            value |= u32::from(symbol.byte) << shift;
        }
        Ok(value)
    }

    pub fn signed(&mut self, width: u32) -> DecodeResult<i32> {
        let unused_bits = u32::BITS - width;
        let value = self.unsigned(width)?;
        Ok((value << unused_bits).cast_signed() >> unused_bits)
    }

    pub fn flag(&mut self) -> DecodeResult<bool> {
        Ok(self.unsigned(1)? == 1)
    }

    pub fn byte(&mut self) -> DecodeResult<u8> {
        Ok(self.unsigned(u8::BITS)? as u8)
    }

    /// Reads a string. As on the server, `%` and any byte that is not ASCII become a full stop.
    pub fn string(&mut self) -> DecodeResult<String> {
        let mut string = String::new();
        while string.len() <= MAX_STRING_BYTES {
            match self.byte()? {
                0 => return Ok(string),
                b'%' | 0x80.. => string.push('.'),
                byte => string.push(byte.into()),
            }
        }
        Err(Malformed)
    }
}

/// Appends bits to a datagram.
pub(crate) struct BitWriter<'a> {
    bytes: &'a mut Vec<u8>,
    /// The last byte is there even when none of its bits are in use.
    bits_in_last_byte: u32,
}

impl<'a> BitWriter<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        bytes.push(0);
        Self {
            bytes,
            bits_in_last_byte: 0,
        }
    }

    /// Writes the low `count` bits of `bits` without Huffman coding.
    pub fn raw_bits(&mut self, bits: u32, count: u32) {
        for index in 0..count {
            let bit = (bits >> index & 1) as u8;
            let last = self.bytes.len() - 1;
            self.bytes[last] |= bit << self.bits_in_last_byte;
            self.bits_in_last_byte = (self.bits_in_last_byte + 1) % 8;
            if self.bits_in_last_byte == 0 {
                self.bytes.push(0);
            }
        }
    }

    pub fn unsigned(&mut self, value: u32, width: u32) {
        let raw_width = width % 8;
        self.raw_bits(value, raw_width);
        for shift in (raw_width..width).step_by(8) {
            let code = huffman::encode((value >> shift) as u8);
            self.raw_bits(code.bits, code.length);
        }
    }

    pub fn flag(&mut self, flag: bool) {
        self.raw_bits(flag.into(), 1);
    }

    pub fn byte(&mut self, byte: u8) {
        self.unsigned(byte.into(), u8::BITS);
    }

    pub fn string(&mut self, string: &str) {
        for byte in string.bytes() {
            self.byte(byte);
        }
        self.byte(0);
    }
}
