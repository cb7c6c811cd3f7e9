//! A player as a server sends it in each update.

use fragmind::native::Vec3;
use fragmind_world::{PlayerId, Team};

use super::reader::ByteReader;

const HAS_AGE: u16 = 1 << 0;
const HAS_COMMAND: u16 = 1 << 1;
const HAS_VELOCITY_BY_AXIS: [u16; 3] = [1 << 2, 1 << 3, 1 << 4];
const HAS_MODEL: u16 = 1 << 5;
const HAS_SKIN: u16 = 1 << 6;
const HAS_EFFECTS: u16 = 1 << 7;
const HAS_WEAPON_FRAME: u16 = 1 << 8;
const IS_DEAD: u16 = 1 << 9;

/// Three bits of the flags hold the kind of movement.
const MOVEMENT_SHIFT: u16 = 11;
const MOVEMENT_MASK: u16 = 7;
const MOVEMENT_JUMP_HELD: u16 = 1;
/// The kinds of movement from this one up do not let a player move.
const MOVEMENT_FIRST_FROZEN: u16 = 5;

/// Quad damage makes a player glow blue.
const EFFECT_BLUE_GLOW: u8 = 1 << 6;
const EFFECTS_OF_FLAGS: [(u8, Team); 2] = [(1 << 4, Team::Red), (1 << 5, Team::Blue)];
/// In a user command's mask, these bits stand for fields of two bytes and the others for one.
const COMMAND_TWO_BYTE_FIELDS: u8 = 0x9F;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlayerState {
    pub slot: PlayerId,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// This is `None` for the ordinary player model.
    pub model: Option<u16>,
    pub has_quad: bool,
    /// The player carries this team's flag.
    pub carried_flag: Option<Team>,
    pub is_dead: bool,
    pub is_jump_held: bool,
    /// Whether the game holds the player in place, as it does during a countdown.
    pub is_frozen: bool,
}

impl PlayerState {
    pub(super) fn read(reader: &mut ByteReader<'_>) -> Option<Self> {
        let slot = reader.slot()?;
        let flags = reader.u16()?;
        let has = |flag: u16| flags & flag != 0;
        let origin = Vec3::new(
            reader.origin_coordinate()?,
            reader.origin_coordinate()?,
            reader.origin_coordinate()?,
        );
        let _frame = reader.u8()?;
        let _age_ms = reader.optional(has(HAS_AGE), ByteReader::u8)?;
        if has(HAS_COMMAND) {
            // No person could see which keys another player presses, so the bots are not told.
            skip_user_command(reader)?;
        }
        let mut velocity = Vec3::ZERO;
        for (axis, flag) in HAS_VELOCITY_BY_AXIS.into_iter().enumerate() {
            velocity[axis] = reader
                .optional(has(flag), ByteReader::i16)?
                .unwrap_or(0)
                .into();
        }
        let model = reader.optional(has(HAS_MODEL), ByteReader::u8)?;
        let _skin = reader.optional(has(HAS_SKIN), ByteReader::u8)?;
        let effects = reader
            .optional(has(HAS_EFFECTS), ByteReader::u8)?
            .unwrap_or(0);
        let _weapon_frame = reader.optional(has(HAS_WEAPON_FRAME), ByteReader::u8)?;

        let movement = (flags >> MOVEMENT_SHIFT) & MOVEMENT_MASK;
        Some(Self {
            slot,
            origin,
            velocity,
            model: model.map(u16::from),
            has_quad: effects & EFFECT_BLUE_GLOW != 0,
            carried_flag: EFFECTS_OF_FLAGS
                .into_iter()
                .find(|(effect, _)| effects & effect != 0)
                .map(|(_, team)| team),
            is_dead: has(IS_DEAD),
            is_jump_held: movement == MOVEMENT_JUMP_HELD,
            is_frozen: movement >= MOVEMENT_FIRST_FROZEN,
        })
    }
}

fn skip_user_command(reader: &mut ByteReader<'_>) -> Option<()> {
    let field_mask = reader.u8()?;
    let field_bytes = field_mask.count_ones() + (field_mask & COMMAND_TWO_BYTE_FIELDS).count_ones();
    reader.skip(field_bytes as usize)?;
    let _duration_ms = reader.u8()?;
    Some(())
}
