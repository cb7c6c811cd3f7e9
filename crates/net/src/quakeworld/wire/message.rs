//! Parses a server's messages. They carry no length, so even those that a bot ignores are parsed.

use fragmind::native::{Angles, Vec3};
use fragmind_world::PlayerId;

use super::PROTOCOL_VERSION;
use super::entity_state::{EntityDelta, EntityState};
use super::extensions::{Extensions, FTE_FAMILY, MVDSV_FAMILY, SECOND_FTE_FAMILY};
use super::opcodes::ServerOpcode;
use super::player_state::PlayerState;
use super::reader::ByteReader;

/// A sound starts with a word that holds these flags, the entity's number and the channel.
const SOUND_HAS_VOLUME: u16 = 1 << 15;
const SOUND_HAS_ATTENUATION: u16 = 1 << 14;
const SOUND_ENTITY_SHIFT: u16 = 3;
const SOUND_ENTITY_MASK: u16 = 0x3FF;

const TEMP_ENTITY_GUNSHOT: u8 = 2;
const TEMP_ENTITY_EXPLOSION: u8 = 3;
const TEMP_ENTITY_LIGHTNING_1: u8 = 5;
const TEMP_ENTITY_LIGHTNING_2: u8 = 6;
const TEMP_ENTITY_LIGHTNING_3: u8 = 9;
const TEMP_ENTITY_BLOOD: u8 = 12;
const TEMP_ENTITY_LIGHTNING_BLOOD: u8 = 13;

const NAIL_BYTES: usize = 6;
/// A movement setting from this value up can only come from a damaged message.
const MAX_MOVEMENT_SETTING: f32 = 100_000.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Message<'a> {
    Disconnect,
    Stat {
        index: u8,
        value: i32,
    },
    Event(Event),
    /// The client's own player may now run this fast.
    MaxSpeed(f32),
    /// Gravity is now this many times as strong for the client's own player.
    GravityFactor(f32),
    Print {
        level: u8,
        /// The text is raw, as is that of the players' info.
        text: String,
    },
    /// Text that the server wants the client's console to run.
    StuffText(String),
    SetView(Angles),
    ServerData {
        spawn_count: i32,
        slot: PlayerId,
        movement: MovementSettings,
        extensions: Extensions,
    },
    Frags {
        slot: PlayerId,
        frags: i16,
    },
    Baseline(EntityState),
    Intermission,
    UserInfo {
        slot: PlayerId,
        info: String,
    },
    UserInfoKey {
        slot: PlayerId,
        key: String,
        value: String,
    },
    ServerInfoKey {
        key: String,
        value: String,
    },
    Download {
        /// This is `None` if the server refuses the file.
        data: Option<&'a [u8]>,
        percent: u8,
    },
    Player(PlayerState),
    SoundList(ListPage),
    ModelList(ListPage),
    /// All the entities in view, since this client never asks for a delta from an earlier update.
    Entities(Vec<EntityDelta>),
    Ignored,
}

/// Something that happens in an instant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Sound {
        entity: u16,
        sound: u8,
        origin: Vec3,
    },
    Damage {
        points: u16,
        source: Vec3,
    },
    Blood {
        hit_count: u8,
        origin: Vec3,
    },
    Explosion {
        origin: Vec3,
    },
}

/// A part of the list of sounds or models.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ListPage {
    pub names: Vec<String>,
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MovementSettings {
    pub gravity: f32,
    pub stop_speed: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub water_acceleration: f32,
    pub friction: f32,
    pub water_friction: f32,
}

/// Parses all the messages of a datagram. Returns `None` if any of them breaks the protocol.
pub(crate) fn parse_all(payload: &[u8], extensions: Extensions) -> Option<Vec<Message<'_>>> {
    let mut reader = ByteReader::new(payload, extensions);
    let mut messages = Vec::new();
    // A server that is shutting down puts text after its disconnect, which is not a message.
    while !reader.is_empty() && messages.last() != Some(&Message::Disconnect) {
        messages.push(read_message(&mut reader)?);
    }
    Some(messages)
}

fn read_message<'a>(reader: &mut ByteReader<'a>) -> Option<Message<'a>> {
    use ServerOpcode as Op;
    let message = match Op::from_repr(reader.u8()?)? {
        Op::Disconnect => Message::Disconnect,
        Op::UpdateStat => Message::Stat {
            index: reader.u8()?,
            value: reader.u8()?.into(),
        },
        Op::UpdateStatLong => Message::Stat {
            index: reader.u8()?,
            value: reader.i32()?,
        },
        Op::Sound => Message::Event(read_sound(reader)?),
        Op::Damage => Message::Event(read_damage(reader)?),
        Op::TempEntity => read_temp_entity(reader)?,
        Op::Print => Message::Print {
            level: reader.u8()?,
            text: reader.raw_string()?,
        },
        Op::StuffText => Message::StuffText(reader.string()?),
        Op::SetAngle => Message::SetView(read_view(reader)?),
        Op::ServerData => read_server_data(reader)?,
        Op::UpdateFrags => Message::Frags {
            slot: reader.slot()?,
            frags: reader.i16()?,
        },
        Op::SpawnBaseline => Message::Baseline(EntityState::read_baseline(reader)?),
        Op::SpawnBaselineDelta => Message::Baseline(EntityState::read_as_delta(reader)?),
        Op::Intermission => {
            let _camera_origin = reader.point()?;
            let _camera_view = read_view(reader)?;
            Message::Intermission
        }
        Op::UpdateUserInfo => {
            let slot = reader.slot()?;
            let _user_id = reader.i32()?;
            Message::UserInfo {
                slot,
                info: reader.raw_string()?,
            }
        }
        Op::SetInfo => Message::UserInfoKey {
            slot: reader.slot()?,
            key: reader.string()?,
            value: reader.raw_string()?,
        },
        Op::ServerInfo => Message::ServerInfoKey {
            key: reader.string()?,
            value: reader.string()?,
        },
        Op::Download => read_download(reader)?,
        Op::PlayerInfo => Message::Player(PlayerState::read(reader)?),
        Op::SoundList => Message::SoundList(read_list_page(reader)?),
        Op::ModelList => Message::ModelList(read_list_page(reader)?),
        Op::LongModelList => {
            // The page's first index has two bytes here, and one in any other list.
            reader.skip(1)?;
            Message::ModelList(read_list_page(reader)?)
        }
        Op::PacketEntities => Message::Entities(EntityDelta::read_list(reader)?),

        Op::Nop
        | Op::KilledMonster
        | Op::FoundSecret
        | Op::SellScreen
        | Op::SmallKick
        | Op::BigKick => Message::Ignored,
        Op::SetPause | Op::CdTrack | Op::ChokeCount => ignore_bytes(reader, 1)?,
        Op::StopSound | Op::MuzzleFlash | Op::UpdatePacketLoss => ignore_bytes(reader, 2)?,
        Op::UpdatePing => ignore_bytes(reader, 3)?,
        Op::MaxSpeed => Message::MaxSpeed(reader.f32()?),
        Op::EntityGravity => Message::GravityFactor(reader.f32()?),
        Op::UpdateEnterTime => ignore_bytes(reader, 5)?,
        Op::SpawnStaticSound => {
            let _origin = reader.point()?;
            ignore_bytes(reader, 3)?
        }
        Op::SpawnStatic => EntityState::read_static(reader).and(Some(Message::Ignored))?,
        Op::SpawnStaticDelta => EntityState::read_as_delta(reader).and(Some(Message::Ignored))?,
        Op::Nails => {
            let nail_count = usize::from(reader.u8()?);
            ignore_bytes(reader, nail_count * NAIL_BYTES)?
        }
        Op::LightStyle => {
            let _style = reader.u8()?;
            let _pattern = reader.string()?;
            Message::Ignored
        }
        Op::CentrePrint | Op::Finale => {
            let _text = reader.string()?;
            Message::Ignored
        }
    };
    Some(message)
}

fn ignore_bytes(reader: &mut ByteReader<'_>, count: usize) -> Option<Message<'static>> {
    reader.skip(count)?;
    Some(Message::Ignored)
}

fn read_view(reader: &mut ByteReader<'_>) -> Option<Angles> {
    let pitch = reader.angle()?;
    let yaw = reader.angle()?;
    let _roll = reader.angle()?;
    Some(Angles { pitch, yaw })
}

fn read_sound(reader: &mut ByteReader<'_>) -> Option<Event> {
    let header = reader.u16()?;
    let _volume = reader.optional(header & SOUND_HAS_VOLUME != 0, ByteReader::u8)?;
    let _attenuation = reader.optional(header & SOUND_HAS_ATTENUATION != 0, ByteReader::u8)?;
    let entity = (header >> SOUND_ENTITY_SHIFT) & SOUND_ENTITY_MASK;
    Some(Event::Sound {
        entity,
        sound: reader.u8()?,
        origin: reader.point()?,
    })
}

fn read_damage(reader: &mut ByteReader<'_>) -> Option<Event> {
    let armour_lost = u16::from(reader.u8()?);
    let health_lost = u16::from(reader.u8()?);
    Some(Event::Damage {
        points: armour_lost + health_lost,
        source: reader.point()?,
    })
}

fn read_temp_entity(reader: &mut ByteReader<'_>) -> Option<Message<'static>> {
    let event = match reader.u8()? {
        TEMP_ENTITY_EXPLOSION => Event::Explosion {
            origin: reader.point()?,
        },
        TEMP_ENTITY_BLOOD => Event::Blood {
            hit_count: reader.u8()?,
            origin: reader.point()?,
        },
        TEMP_ENTITY_LIGHTNING_BLOOD => Event::Blood {
            hit_count: 1,
            origin: reader.point()?,
        },
        TEMP_ENTITY_GUNSHOT => {
            let _pellet_count = reader.u8()?;
            let _origin = reader.point()?;
            return Some(Message::Ignored);
        }
        TEMP_ENTITY_LIGHTNING_1 | TEMP_ENTITY_LIGHTNING_2 | TEMP_ENTITY_LIGHTNING_3 => {
            let _entity = reader.u16()?;
            let _start = reader.point()?;
            let _end = reader.point()?;
            return Some(Message::Ignored);
        }
        _ => {
            let _origin = reader.point()?;
            return Some(Message::Ignored);
        }
    };
    Some(Message::Event(event))
}

fn read_server_data(reader: &mut ByteReader<'_>) -> Option<Message<'static>> {
    // The extensions come ahead of the protocol's version, and apply to the rest of the datagram.
    reader.extensions = Extensions::default();
    loop {
        let number = reader.i32()?;
        if number == PROTOCOL_VERSION {
            break;
        }
        let family = number.cast_unsigned();
        if ![FTE_FAMILY, SECOND_FTE_FAMILY, MVDSV_FAMILY].contains(&family) {
            return None;
        }
        let mask = reader.i32()?.cast_unsigned();
        reader.extensions.enable(family, mask);
    }
    let spawn_count = reader.i32()?;
    let _game_folder = reader.string()?;
    let slot = reader.slot()?;
    let _map_title = reader.string()?;
    Some(Message::ServerData {
        spawn_count,
        slot,
        movement: read_movement_settings(reader)?,
        extensions: reader.extensions,
    })
}

fn read_movement_settings(reader: &mut ByteReader<'_>) -> Option<MovementSettings> {
    let mut read_setting = || {
        reader
            .f32()
            .filter(|value| (0.0..MAX_MOVEMENT_SETTING).contains(value))
    };
    let gravity = read_setting()?;
    let stop_speed = read_setting()?;
    let speed = read_setting()?;
    let _spectator_speed = read_setting()?;
    let acceleration = read_setting()?;
    let _air_acceleration = read_setting()?;
    let water_acceleration = read_setting()?;
    let friction = read_setting()?;
    let water_friction = read_setting()?;
    let _entity_gravity = read_setting()?;
    Some(MovementSettings {
        gravity,
        stop_speed,
        speed,
        acceleration,
        water_acceleration,
        friction,
        water_friction,
    })
}

fn read_download<'a>(reader: &mut ByteReader<'a>) -> Option<Message<'a>> {
    let size = reader.i16()?;
    let percent = reader.u8()?;
    let is_refused = size < 0;
    let data = if is_refused {
        None
    } else {
        Some(reader.bytes(size as usize)?)
    };
    Some(Message::Download { data, percent })
}

fn read_list_page(reader: &mut ByteReader<'_>) -> Option<ListPage> {
    let _first_index = reader.u8()?;
    let mut names = Vec::new();
    loop {
        let name = reader.string()?;
        if name.is_empty() {
            return Some(ListPage {
                names,
                is_last: reader.u8()? == 0,
            });
        }
        names.push(name);
    }
}
