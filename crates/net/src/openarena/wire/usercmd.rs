//! A client's input for one span of time.

use super::Writer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UserCommand {
    /// The end of its span, in the server's milliseconds.
    pub time: i32,
    /// Pitch and yaw, in 65,536ths of a turn.
    pub angles: [u16; 2],
    /// Forward, right and up.
    pub moves: [i8; 3],
    pub buttons: u16,
    pub weapon: u8,
}

impl UserCommand {
    pub const ATTACK: u16 = 1;
    pub const USE_ITEM: u16 = 4;

    /// Each with its width, in wire order. The third is roll.
    fn fields(&self) -> [(u32, u32); 8] {
        let ([pitch, yaw], [forward, right, up]) =
            (self.angles.map(u32::from), self.moves.map(|key| u32::from(key as u8)));
        [
            (pitch, 16),
            (yaw, 16),
            (0, 16),
            (forward, 8),
            (right, 8),
            (up, 8),
            (self.buttons.into(), 16),
            (self.weapon.into(), 8),
        ]
    }

    /// Writes what differs from `before`, masked with `key`.
    pub fn write(&self, before: &Self, key: u32, writer: &mut Writer<'_>) {
        let increase = self.time.wrapping_sub(before.time) as u32;
        if writer.flag(increase < 256) {
            writer.bits(increase, 8)
        } else {
            writer.bits(self.time as u32, 32)
        }
        if writer.flag(self.fields() != before.fields()) {
            for ((value, width), (old, _)) in self.fields().into_iter().zip(before.fields()) {
                if writer.flag(value != old) {
                    writer.bits(value ^ key ^ self.time as u32, width);
                }
            }
        }
    }
}

/// The part that a server command plays in the key.
pub(crate) fn hash(command: &str) -> u32 {
    let sum: u32 = command.bytes().take(32).zip(119..).map(|(byte, weight)| u32::from(byte) * weight).sum();
    sum ^ sum >> 10 ^ sum >> 20
}
