//! What a server sends. Messages have no length, so even those that mean nothing to a bot are read.

use fragmind::native::{Angles, Vec3};
use fragmind_world::PlayerId;

use super::reader::Reader;

pub(crate) const SLOTS: PlayerId = 32;
const PROTOCOL: i32 = 28;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message<'a> {
    Disconnect,
    Stat {
        index: u8,
        value: i32,
    },
    Event(Event),
    Print {
        level: u8,
        text: String,
    },
    Stuffing(String),
    SetView(Angles),
    ServerData {
        spawn_count: i32,
        slot: PlayerId,
        physics: Physics,
    },
    Frags {
        slot: PlayerId,
        frags: i16,
    },
    Baseline {
        number: u16,
        entity: Entity,
    },
    Intermission,
    UserInfo {
        slot: PlayerId,
        info: String,
    },
    UserKey {
        slot: PlayerId,
        key: String,
        value: String,
    },
    ServerKey {
        key: String,
        value: String,
    },
    /// `None` if the file is refused.
    Download {
        data: Option<&'a [u8]>,
        percent: u8,
    },
    Player(PlayerState),
    /// `next` is the index to ask for, or 0 at the end.
    Names {
        of_models: bool,
        names: Vec<String>,
        next: u8,
    },
    Entities(Vec<Change>),
    Other,
}

/// Something that is over at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Sound { entity: u16, sound: u8, origin: Vec3 },
    Damage { points: u16, source: Vec3 },
    Blood { drops: u8, origin: Vec3 },
    Explosion(Vec3),
}

/// The server's movement settings.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Physics {
    pub gravity: f32,
    pub stop_speed: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub water_acceleration: f32,
    pub friction: f32,
    pub water_friction: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Entity {
    pub model: u8,
    pub origin: Vec3,
    /// Pitch, which is up here, yaw and roll.
    pub angles: Vec3,
}

/// How an entity differs from its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Change {
    pub number: u16,
    model: Option<u8>,
    /// For each axis, the coordinate and the angle.
    axes: [[Option<f32>; 2]; 3],
}

impl Change {
    pub fn of(&self, baseline: &Entity) -> Entity {
        let merge = |field: usize, base: Vec3| {
            Vec3::from_array([0, 1, 2].map(|axis| self.axes[axis][field].unwrap_or(base[axis])))
        };
        Entity {
            model: self.model.unwrap_or(baseline.model),
            origin: merge(0, baseline.origin),
            angles: merge(1, baseline.angles),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PlayerState {
    pub slot: PlayerId,
    pub origin: Vec3,
    pub velocity: Vec3,
    /// Unless it is the usual one.
    pub model: Option<u8>,
    pub has_quad: bool,
    pub is_dead: bool,
    pub is_jump_held: bool,
    /// By the game, as during a countdown.
    pub is_frozen: bool,
}

/// `None` if any of it breaks the protocol.
pub(crate) fn read_all(payload: &[u8]) -> Option<Vec<Message<'_>>> {
    let (mut reader, mut messages) = (Reader(payload), Vec::new());
    // A server that is shutting down puts words after its disconnect.
    while !reader.0.is_empty() && messages.last() != Some(&Message::Disconnect) {
        messages.push(read(&mut reader)?);
    }
    Some(messages)
}

fn read<'a>(from: &mut Reader<'a>) -> Option<Message<'a>> {
    let skip = |from: &mut Reader<'_>, count: usize| from.bytes(count).map(|_| Message::Other);
    Some(match from.u8()? {
        1 | 27 | 28 | 33..=35 => Message::Other,
        24 | 32 | 44 => skip(from, 1)?,
        16 | 39 | 53 => skip(from, 2)?,
        36 => skip(from, 3)?,
        49 | 50 => skip(from, 4)?,
        37 => skip(from, 5)?,
        29 => skip(from, 9)?,
        20 => skip(from, 13)?,
        43 => from.u8().and_then(|nails| skip(from, 6 * usize::from(nails)))?,
        12 => from.u8().and(from.string()).and(Some(Message::Other))?,
        26 | 31 => from.string().and(Some(Message::Other))?,
        2 => Message::Disconnect,
        3 => Message::Stat { index: from.u8()?, value: from.u8()?.into() },
        38 => Message::Stat { index: from.u8()?, value: from.i32()? },
        6 => sound(from)?,
        8 => Message::Print { level: from.u8()?, text: from.string()? },
        9 => Message::Stuffing(from.string()?),
        10 => {
            let [pitch, yaw, _] = [from.angle()?, from.angle()?, from.angle()?];
            Message::SetView(Angles { pitch, yaw })
        }
        11 => server_data(from)?,
        14 => Message::Frags { slot: slot(from)?, frags: from.i16()? },
        19 => Message::Event(Event::Damage {
            points: from.array::<2>()?.map(u16::from).iter().sum(),
            source: from.point()?,
        }),
        22 => baseline(from)?,
        23 => effect(from)?,
        30 => from.bytes(9).and(Some(Message::Intermission))?,
        40 => Message::UserInfo { slot: slot(from)?, info: from.i32().and(from.string())? },
        41 => {
            let (size, percent) = (usize::try_from(from.i16()?).ok(), from.u8()?);
            Message::Download { data: from.when(size.is_some(), |from| from.bytes(size?))?, percent }
        }
        42 => Message::Player(player(from)?),
        id @ (45 | 46) => {
            let (_first, mut names) = (from.u8()?, Vec::new());
            while let Some(name) = Some(from.string()?).filter(|name| !name.is_empty()) {
                names.push(name);
            }
            Message::Names { of_models: id == 45, names, next: from.u8()? }
        }
        // A client that never asks for a delta is always sent all the entities.
        47 => {
            let mut changes = Vec::new();
            while let Some(word) = Some(from.u16()?).filter(|&word| word != 0) {
                changes.push(change(from, word)?);
            }
            Message::Entities(changes)
        }
        51 => Message::UserKey { slot: slot(from)?, key: from.string()?, value: from.string()? },
        52 => Message::ServerKey { key: from.string()?, value: from.string()? },
        _ => return None,
    })
}

fn has(flags: impl Into<u16>, bit: u8) -> bool {
    flags.into() >> bit & 1 != 0
}

fn slot(from: &mut Reader<'_>) -> Option<PlayerId> {
    from.u8().map(PlayerId::from).filter(|&slot| slot < SLOTS)
}

fn sound(from: &mut Reader<'_>) -> Option<Message<'static>> {
    let word = from.u16()?;
    from.bytes((word >> 14).count_ones() as usize)?;
    Some(Message::Event(Event::Sound { entity: word >> 3 & 0x3FF, sound: from.u8()?, origin: from.point()? }))
}

fn server_data(from: &mut Reader<'_>) -> Option<Message<'static>> {
    from.i32().filter(|&protocol| protocol == PROTOCOL)?;
    let (spawn_count, _folder, slot, _title) = (from.i32()?, from.string()?, slot(from)?, from.string()?);
    let mut figures = [0.0; 10];
    for figure in &mut figures {
        *figure = from.f32().filter(|figure| (0.0..100_000.0).contains(figure))?;
    }
    let [gravity, stop_speed, speed, _, acceleration, _, water_acceleration, friction, water_friction, _] = figures;
    let physics = Physics { gravity, stop_speed, speed, acceleration, water_acceleration, friction, water_friction };
    Some(Message::ServerData { spawn_count, slot, physics })
}

fn baseline(from: &mut Reader<'_>) -> Option<Message<'static>> {
    let (number, [model, ..]) = (from.u16()?, from.array::<4>()?);
    let mut entity = Entity { model, ..Entity::default() };
    for axis in 0..3 {
        (entity.origin[axis], entity.angles[axis]) = (from.coordinate()?, from.angle()?);
    }
    Some(Message::Baseline { number, entity })
}

fn effect(from: &mut Reader<'_>) -> Option<Message<'static>> {
    Some(match from.u8()? {
        3 => Message::Event(Event::Explosion(from.point()?)),
        12 => Message::Event(Event::Blood { drops: from.u8()?, origin: from.point()? }),
        13 => Message::Event(Event::Blood { drops: 1, origin: from.point()? }),
        2 => from.bytes(7).and(Some(Message::Other))?,
        5 | 6 | 9 => from.bytes(14).and(Some(Message::Other))?,
        _ => from.point().and(Some(Message::Other))?,
    })
}

fn player(from: &mut Reader<'_>) -> Option<PlayerState> {
    const BLUE_GLOW: u8 = 6;
    let (slot, flags, origin, _frame) = (slot(from)?, from.u16()?, from.point()?, from.u8()?);
    from.when(has(flags, 0), Reader::u8)?;
    // Which keys another player presses is more than anyone can see.
    if let Some(fields) = from.when(has(flags, 1), Reader::u8)? {
        from.bytes((fields.count_ones() + (fields & 0x9F).count_ones() + 1) as usize)?;
    }
    let mut velocity = Vec3::ZERO;
    for (axis, bit) in (2..=4).enumerate() {
        velocity[axis] = from.when(has(flags, bit), Reader::i16)?.unwrap_or(0).into();
    }
    let mut byte = |bit: u8| from.when(has(flags, bit), Reader::u8);
    let [model, _skin, effects, _weapon_frame] = [byte(5)?, byte(6)?, byte(7)?, byte(8)?];
    let (has_quad, movement) = (has(effects.unwrap_or(0), BLUE_GLOW), flags >> 11 & 7);
    Some(PlayerState {
        slot,
        origin,
        velocity,
        model,
        has_quad,
        is_dead: has(flags, 9),
        is_jump_held: movement == 1,
        is_frozen: movement >= 5,
    })
}

fn change(from: &mut Reader<'_>, word: u16) -> Option<Change> {
    let more = from.when(has(word, 15), Reader::u8)?.unwrap_or(0);
    let model = from.when(has(more, 2), Reader::u8)?;
    // The frame, colour, skin and effects.
    from.bytes(usize::from(has(word, 13)) + (more & 0x38).count_ones() as usize)?;
    let mut axis = |bit: u8, has_angle: bool| {
        Some([from.when(has(word, bit), Reader::coordinate)?, from.when(has_angle, Reader::angle)?])
    };
    Some(Change {
        number: word & 0x1FF,
        model,
        axes: [axis(9, has(more, 0))?, axis(10, has(word, 12))?, axis(11, has(more, 1))?],
    })
}
