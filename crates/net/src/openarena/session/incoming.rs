//! Reading a server's message, against what the session holds and without changing it.

use super::{CONFIG_STRINGS, SNAPSHOTS_KEPT, Session, Snapshot, find};
use crate::openarena::wire::delta::{Entity, PlayerState};
use crate::openarena::wire::{Decoded, Malformed, Reader};

const PADDING: u32 = 1;
const GAMESTATE: u32 = 2;
const CONFIG_STRING: u32 = 3;
const BASELINE: u32 = 4;
const COMMAND: u32 = 5;
const SNAPSHOT: u32 = 7;
const END: u32 = 8;

/// Closes a list of entities.
const NO_ENTITY: u16 = 1023;
const CLIENTS: u32 = 64;

#[derive(Debug)]
pub(super) struct Gamestate {
    pub command_number: u32,
    pub config: Vec<String>,
    /// In the order of their numbers.
    pub baselines: Vec<Entity>,
    pub client: u16,
    pub checksum_feed: i32,
}

#[derive(Default)]
pub(super) struct Message {
    /// Those that are new, with their numbers.
    pub commands: Vec<(u32, String)>,
    pub gamestate: Option<Gamestate>,
    /// It held one whose base is known.
    pub has_snapshot: bool,
}

impl Session {
    /// Reads the payload, which has been unscrambled. A snapshot goes into `snapshot`.
    pub(super) fn read(&self, sequence: u32, snapshot: &mut Snapshot) -> Decoded<Message> {
        let (mut reader, mut message) = (Reader::new(&self.payload), Message::default());
        reader.bits(32)?;
        loop {
            match reader.bits(8)? {
                PADDING => {}
                COMMAND => {
                    let (number, command) = (reader.bits(32)?, reader.string()?);
                    let latest = message.commands.last().map_or(self.received.latest, |last| last.0);
                    // A server that is more than this far ahead has dropped the client.
                    match number.checked_sub(latest) {
                        None | Some(0) => {}
                        Some(1..=64) => message.commands.push((number, command)),
                        Some(_) => return Err(Malformed),
                    }
                }
                GAMESTATE => message.gamestate = Some(read_gamestate(&mut reader)?),
                SNAPSHOT => message.has_snapshot = self.read_snapshot(&mut reader, sequence, snapshot)?,
                END => return Ok(message),
                _ => return Err(Malformed),
            }
        }
    }

    /// False if it builds on one that is not known.
    fn read_snapshot(&self, reader: &mut Reader<'_>, sequence: u32, snapshot: &mut Snapshot) -> Decoded<bool> {
        let (time, distance, flags) = (reader.signed(32)?, reader.bits(8)?, reader.bits(8)? as u8);
        for _area_mask in 0..reader.bits(8)? {
            reader.bits(8)?;
        }
        let base = sequence.checked_sub(distance).filter(|&base| distance > 0 && base > 0).and_then(|base| {
            Some(&self.snapshots[base as usize % SNAPSHOTS_KEPT]).filter(|known| known.sequence == base)
        });
        (snapshot.sequence, snapshot.time, snapshot.flags) = (sequence, time, flags);
        snapshot.player = base.map_or(PlayerState::default(), |base| base.player).changed(reader)?;

        snapshot.entities.clear();
        let mut carried = base.iter().flat_map(|base| &base.entities).peekable();
        let mut least = 0;
        loop {
            let number = Some(reader.bits(10)? as u16).filter(|&number| number >= least).ok_or(Malformed)?;
            snapshot.entities.extend(std::iter::from_fn(|| carried.next_if(|entity| entity.number < number)));
            if number == NO_ENTITY {
                return Ok(self.has_gamestate() && time >= 0 && (distance == 0 || base.is_some()));
            }
            let before = carried.next_if(|entity| entity.number == number).or_else(|| find(self.baselines(), number));
            snapshot.entities.extend(before.copied().unwrap_or(Entity::blank(number)).changed(reader)?);
            least = number + 1;
        }
    }
}

fn read_gamestate(reader: &mut Reader<'_>) -> Decoded<Gamestate> {
    let command_number = reader.bits(32)?;
    let (mut config, mut baselines) = (vec![String::new(); CONFIG_STRINGS], Vec::new());
    loop {
        match reader.bits(8)? {
            CONFIG_STRING => {
                let index = reader.bits(16)? as usize;
                *config.get_mut(index).ok_or(Malformed)? = reader.string()?;
            }
            BASELINE => baselines.extend(Entity::blank(reader.bits(10)? as u16).changed(reader)?),
            END => break,
            _ => return Err(Malformed),
        }
    }
    baselines.sort_by_key(|baseline| baseline.number);
    let client = Some(reader.bits(32)?).filter(|&client| client < CLIENTS).ok_or(Malformed)? as u16;
    Ok(Gamestate { command_number, config, baselines, client, checksum_feed: reader.signed(32)? })
}
