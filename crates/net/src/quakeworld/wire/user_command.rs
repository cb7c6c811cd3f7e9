//! The commands that move a player, the game's `usercmd_t`.

use fragmind::native::{Angles, Command, Keys};

use super::opcodes::ClientOpcode;
use crate::client::units::{degrees_from_short, short_from_degrees};

/// A move holds the newest command and the two before it, which stand in for lost datagrams.
pub(crate) const COMMANDS_PER_MOVE: usize = 3;

const MAX_CHECKSUMMED_BYTES: usize = 60;
/// This mask announces a command that has every field but the roll.
const ALL_FIELDS_BUT_ROLL: u8 = 0xFD;
const BUTTON_ATTACK: u8 = 1;
const BUTTON_JUMP: u8 = 2;

const CRC_INITIAL_VALUE: u16 = 0xFFFF;
const CRC_POLYNOMIAL: u16 = 0x1021;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UserCommand {
    pub duration_ms: u8,
    /// The angles are in 65,536ths of a turn.
    pub pitch: u16,
    pub yaw: u16,
    /// The wished speeds are in units per second.
    pub forward: i16,
    pub right: i16,
    pub up: i16,
    pub attack: bool,
    pub jump: bool,
    /// The number of a weapon to change to, or 0.
    pub impulse: u8,
}

/// A bot's command in the protocol's terms.
pub(crate) struct EncodedCommand {
    pub user_command: UserCommand,
    /// The movement that the server will make of the user command.
    pub as_understood: Command,
}

impl UserCommand {
    /// Returns a command that presses nothing.
    pub fn idle(duration_ms: u8) -> Self {
        Self {
            duration_ms,
            ..Self::default()
        }
    }

    pub fn encode(
        command: &Command,
        duration_ms: u8,
        run_speed: f32,
        is_swimming: bool,
    ) -> EncodedCommand {
        // In water the jump button would set a speed of its own, which is slower than swimming up.
        let jump = command.keys.jumps() && !is_swimming;
        let up_key = if is_swimming {
            command.keys.up
        } else {
            i8::from(jump) * Keys::LEAST_JUMP
        };
        let keys = Keys {
            up: up_key,
            duck: false,
            ..command.keys
        };
        let wished_velocity = (keys.wish() * run_speed).round();
        let user_command = Self {
            duration_ms,
            pitch: short_from_degrees(command.view.pitch),
            yaw: short_from_degrees(command.view.yaw),
            forward: wished_velocity.x as i16,
            right: wished_velocity.y as i16,
            up: wished_velocity.z as i16,
            attack: command.attack,
            jump,
            impulse: 0,
        };
        let view = Angles {
            pitch: degrees_from_short(user_command.pitch),
            yaw: degrees_from_short(user_command.yaw),
        };
        EncodedCommand {
            user_command,
            as_understood: Command {
                view,
                keys,
                ..Command::default()
            },
        }
    }

    fn write(&self, datagram: &mut Vec<u8>) {
        datagram.push(ALL_FIELDS_BUT_ROLL);
        datagram.extend(self.pitch.to_le_bytes());
        datagram.extend(self.yaw.to_le_bytes());
        datagram.extend(self.forward.to_le_bytes());
        datagram.extend(self.right.to_le_bytes());
        datagram.extend(self.up.to_le_bytes());
        let attack_bit = if self.attack { BUTTON_ATTACK } else { 0 };
        let jump_bit = if self.jump { BUTTON_JUMP } else { 0 };
        datagram.push(attack_bit | jump_bit);
        datagram.push(self.impulse);
        datagram.push(self.duration_ms);
    }
}

/// Appends a move to the datagram that has this `sequence`. The commands are oldest first.
pub(crate) fn write_move(
    datagram: &mut Vec<u8>,
    sequence: u32,
    commands: &[UserCommand; COMMANDS_PER_MOVE],
) {
    datagram.push(ClientOpcode::Move as u8);
    let checksum_index = datagram.len();
    datagram.push(0);
    // The server only displays this number.
    let packet_loss_percent = 0;
    datagram.push(packet_loss_percent);
    for command in commands {
        command.write(datagram);
    }

    // The channel uses only sequences for which the salt table adds nothing to this.
    let [sequence_low, sequence_high, ..] = sequence.to_le_bytes();
    let salt = [sequence_low, 0, sequence_high, 0];
    let checksummed = datagram[checksum_index + 1..]
        .iter()
        .take(MAX_CHECKSUMMED_BYTES);
    datagram[checksum_index] = crc16(checksummed.chain(&salt)) as u8;
}

/// Returns the CRC-16/CCITT-FALSE of the bytes.
fn crc16<'a>(bytes: impl Iterator<Item = &'a u8>) -> u16 {
    let mut crc = CRC_INITIAL_VALUE;
    for &byte in bytes {
        crc ^= u16::from(byte) << 8;
        for _ in 0..8 {
            let is_top_bit_set = crc & 0x8000 != 0;
            crc <<= 1;
            if is_top_bit_set {
                crc ^= CRC_POLYNOMIAL;
            }
        }
    }
    crc
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_checksum_has_its_published_check_value() {
        assert_eq!(super::crc16(b"123456789".iter()), 0x29B1);
    }
}
