//! The byte that starts each part of a message, the game's `svc_*` and `clc_*`.

use crate::openarena::wire::{BitReader, BitWriter, DecodeResult, Malformed};

#[derive(Clone, Copy, strum::FromRepr)]
#[repr(u8)]
pub(super) enum ServerOpcode {
    Nop = 1,
    Gamestate = 2,
    /// This appears only inside a gamestate.
    ConfigString = 3,
    /// This appears only inside a gamestate.
    Baseline = 4,
    Command = 5,
    Snapshot = 7,
    End = 8,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum ClientOpcode {
    Move = 2,
    /// A move that also asks for a snapshot that builds on no earlier one.
    MoveNoDelta = 3,
    Command = 4,
    End = 5,
}

impl ServerOpcode {
    pub fn read(reader: &mut BitReader<'_>) -> DecodeResult<Self> {
        Self::from_repr(reader.byte()?).ok_or(Malformed)
    }
}

impl ClientOpcode {
    pub fn write(self, writer: &mut BitWriter<'_>) {
        writer.byte(self as u8);
    }
}
