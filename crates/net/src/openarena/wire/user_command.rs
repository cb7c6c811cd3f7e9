//! A client's input for one span of time, the game's `usercmd_t`.

use super::BitWriter;

const FIELD_COUNT: usize = 8;
/// The width of each of [`UserCommand::fields`].
const FIELD_BITS: [u32; FIELD_COUNT] = [16, 16, 16, 8, 8, 8, 16, 8];
/// The hash of a server command covers this many bytes, whose weights count up from the first.
const HASHED_BYTES: usize = 32;
const FIRST_HASH_WEIGHT: u32 = 119;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct UserCommand {
    /// The end of the command's span, on the server's clock.
    pub time_ms: i32,
    /// The angles are in 65,536ths of a turn.
    pub pitch: u16,
    pub yaw: u16,
    pub forward: i8,
    pub right: i8,
    pub up: i8,
    pub buttons: u16,
    pub weapon: u8,
}

impl UserCommand {
    pub const BUTTON_ATTACK: u16 = 1;
    pub const BUTTON_USE_ITEM: u16 = 4;
    /// This silences footsteps. The server ignores it if a key is above [`Self::MAX_WALKING_KEY`].
    pub const BUTTON_WALKING: u16 = 16;
    pub const MAX_WALKING_KEY: u8 = 64;

    /// Returns the fields in the order in which they are sent.
    fn fields(&self) -> [u32; FIELD_COUNT] {
        let roll = 0;
        [
            self.pitch.into(),
            self.yaw.into(),
            roll,
            self.forward.cast_unsigned().into(),
            self.right.cast_unsigned().into(),
            self.up.cast_unsigned().into(),
            self.buttons.into(),
            self.weapon.into(),
        ]
    }

    /// Writes what differs from `previous`, masked with `key`.
    pub fn write_delta(&self, previous: &Self, key: u32, writer: &mut BitWriter<'_>) {
        let short_time_step = u8::try_from(self.time_ms.wrapping_sub(previous.time_ms)).ok();
        writer.flag(short_time_step.is_some());
        match short_time_step {
            Some(step_ms) => writer.byte(step_ms),
            None => writer.unsigned(self.time_ms.cast_unsigned(), 32),
        }

        let fields = self.fields();
        let previous_fields = previous.fields();
        writer.flag(fields != previous_fields);
        if fields == previous_fields {
            return;
        }
        let mask = key ^ self.time_ms.cast_unsigned();
        for index in 0..FIELD_COUNT {
            let has_changed = fields[index] != previous_fields[index];
            writer.flag(has_changed);
            if has_changed {
                writer.unsigned(fields[index] ^ mask, FIELD_BITS[index]);
            }
        }
    }
}

/// Returns the hash with which the last server command contributes to the key of user commands.
pub(crate) fn hash_server_command(command: &str) -> u32 {
    let weighted_bytes = command.bytes().take(HASHED_BYTES).zip(FIRST_HASH_WEIGHT..);
    let sum: u32 = weighted_bytes
        .map(|(byte, weight)| u32::from(byte) * weight)
        .sum();
    sum ^ (sum >> 10) ^ (sum >> 20)
}
