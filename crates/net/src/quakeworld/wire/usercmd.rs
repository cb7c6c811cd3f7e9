//! The commands that move a player.

use fragmind::native::{Angles, Command, Keys};

const MOVE: u8 = 3;
/// A move's checksum covers no more bytes than this.
const CHECKED: usize = 60;
/// The mask of a command that has every field but the roll.
const FIELDS: u8 = 0xFD;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UserCommand {
    pub milliseconds: u8,
    /// Pitch and yaw, with 65,536 to a turn.
    pub angles: [i16; 2],
    /// The wished speeds forward, right and up.
    pub moves: [i16; 3],
    pub attack: bool,
    pub jump: bool,
    /// The number of a weapon to change to, or 0.
    pub impulse: u8,
}

impl UserCommand {
    /// Returns it together with the command as the server will understand it.
    pub fn of(command: &Command, milliseconds: u8, speed: f32, is_swimming: bool) -> (Self, Command) {
        let angles =
            [command.view.pitch, command.view.yaw].map(|degrees| (degrees * 65_536.0 / 360.0).round() as i32 as i16);
        let [pitch, yaw] = angles.map(|turn| f32::from(turn) * 360.0 / 65_536.0);
        // In water the jump button would set a speed of its own, which is slower than swimming up.
        let jump = command.keys.jumps() && !is_swimming;
        let up = if is_swimming { command.keys.up } else { i8::from(jump) * Keys::LEAST_JUMP };
        let keys = Keys { up, duck: false, ..command.keys };
        let moves = (keys.wish() * speed).round().to_array().map(|speed| speed as i16);
        let sent = Self { milliseconds, angles, moves, attack: command.attack, jump, impulse: 0 };
        (sent, Command { view: Angles { pitch, yaw }, keys, ..Command::default() })
    }
}

/// Adds a move to the datagram that has this `sequence`. The older two commands stand in for datagrams that were lost.
pub(crate) fn write_move(datagram: &mut Vec<u8>, sequence: u32, commands: &[UserCommand; 3]) {
    datagram.extend([MOVE, 0]);
    let start = datagram.len();
    // The share of loss, which is only for show.
    datagram.push(0);
    for command in commands {
        datagram.push(FIELDS);
        datagram.extend(command.angles.iter().chain(&command.moves).flat_map(|field| field.to_le_bytes()));
        datagram.extend([
            u8::from(command.attack) | u8::from(command.jump) << 1,
            command.impulse,
            command.milliseconds,
        ]);
    }
    let [low, high, ..] = sequence.to_le_bytes();
    datagram[start - 1] = crc(datagram[start..].iter().take(CHECKED).chain(&[low, 0, high, 0])) as u8;
}

/// CRC-16/CCITT-FALSE.
fn crc<'a>(bytes: impl Iterator<Item = &'a u8>) -> u16 {
    let shift = |crc: u16, _| if crc & 0x8000 == 0 { crc << 1 } else { crc << 1 ^ 0x1021 };
    bytes.fold(0xFFFF, |crc, &byte| (0..8).fold(crc ^ u16::from(byte) << 8, shift))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_has_its_published_check_value() {
        assert_eq!(super::crc(b"123456789".iter()), 0x29B1);
    }
}
