//! Values of any width in a message: the odd bits raw, and then each whole byte as its code.

use super::{Decoded, Malformed, huffman};

const LONGEST_STRING: usize = 8192;

pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    /// In bits.
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least [`huffman::LONGEST`] bits, with zeros past the end.
    fn peek(&self) -> u32 {
        let window = self.bytes.iter().skip(self.position / 8).take(3);
        window.rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte)) >> (self.position % 8)
    }

    fn skip(&mut self, count: u32) -> Decoded<()> {
        self.position += count as usize;
        if self.position <= 8 * self.bytes.len() { Ok(()) } else { Err(Malformed) }
    }

    pub fn bits(&mut self, width: u32) -> Decoded<u32> {
        let raw = width % 8;
        let mut value = self.peek() & ((1 << raw) - 1);
        self.skip(raw)?;
        for shift in (raw..width).step_by(8) {
            let (byte, length) = huffman::decode(self.peek()).ok_or(Malformed)?;
            self.skip(length.into())?;
            value |= u32::from(byte) << shift;
        }
        Ok(value)
    }

    pub fn flag(&mut self) -> Decoded<bool> {
        self.bits(1).map(|bit| bit == 1)
    }

    pub fn signed(&mut self, width: u32) -> Decoded<i32> {
        self.bits(width).map(|value| (value << (32 - width)) as i32 >> (32 - width))
    }

    /// Plain ASCII, as the server makes it.
    pub fn string(&mut self) -> Decoded<String> {
        let mut string = String::new();
        while string.len() <= LONGEST_STRING {
            match self.bits(8)? {
                0 => return Ok(string),
                byte => string.push(super::plain(byte as u8).into()),
            }
        }
        Err(Malformed)
    }
}

/// Appends to a datagram.
pub(crate) struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    /// Bits in use in the last byte, which is there even when none is.
    used: u32,
}

impl<'a> Writer<'a> {
    pub fn new(bytes: &'a mut Vec<u8>) -> Self {
        bytes.push(0);
        Self { bytes, used: 0 }
    }

    pub fn raw(&mut self, bits: u32, count: u32) {
        for bit in (0..count).map(|at| (bits >> at & 1) as u8) {
            let last = self.bytes.len() - 1;
            self.bytes[last] |= bit << self.used;
            self.used = (self.used + 1) % 8;
            self.bytes.extend((self.used == 0).then_some(0));
        }
    }

    pub fn bits(&mut self, value: u32, width: u32) {
        self.raw(value, width % 8);
        for shift in (width % 8..width).step_by(8) {
            let (code, length) = huffman::encode((value >> shift) as u8);
            self.raw(code, length);
        }
    }

    /// Returns `flag`.
    pub fn flag(&mut self, flag: bool) -> bool {
        self.raw(flag.into(), 1);
        flag
    }

    pub fn string(&mut self, string: &str) {
        string.bytes().chain([0]).for_each(|byte| self.bits(byte.into(), 8));
    }
}
