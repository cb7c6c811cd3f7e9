//! The gamestate, which a server sends at the start of each map.

use fragmind_world::PlayerId;

use super::opcodes::ServerOpcode;
use crate::openarena::wire::entity_state::EntityState;
use crate::openarena::wire::{BitReader, DecodeResult, ENTITY_NUMBER_BITS, MAX_CLIENTS, Malformed};

pub(crate) const CONFIG_STRING_COUNT: usize = 1024;

#[derive(Debug)]
pub(super) struct Gamestate {
    /// The number of the last server command that came before the gamestate.
    pub last_command_number: u32,
    pub config_strings: Vec<String>,
    /// The entities' initial states, sorted by number.
    pub baselines: Vec<EntityState>,
    pub client_slot: PlayerId,
    /// The salt for the checksums of archives, and part of the key of user commands.
    pub checksum_feed: i32,
}

impl Gamestate {
    pub fn read(reader: &mut BitReader<'_>) -> DecodeResult<Self> {
        let last_command_number = reader.unsigned(32)?;
        let mut config_strings = vec![String::new(); CONFIG_STRING_COUNT];
        let mut baselines = Vec::new();
        loop {
            match ServerOpcode::read(reader)? {
                ServerOpcode::ConfigString => {
                    let index = reader.unsigned(16)? as usize;
                    *config_strings.get_mut(index).ok_or(Malformed)? = reader.string()?;
                }
                ServerOpcode::Baseline => {
                    let number = reader.unsigned(ENTITY_NUMBER_BITS)? as u16;
                    if let Some(baseline) = EntityState::zeroed(number).read_delta(reader)? {
                        baselines.push(baseline);
                    }
                }
                ServerOpcode::End => break,
                ServerOpcode::Nop
                | ServerOpcode::Gamestate
                | ServerOpcode::Command
                | ServerOpcode::Snapshot => {
                    return Err(Malformed);
                }
            }
        }
        baselines.sort_by_key(|baseline| baseline.number);

        let client_slot = reader.unsigned(32)?;
        if client_slot >= u32::from(MAX_CLIENTS) {
            return Err(Malformed);
        }
        let checksum_feed = reader.signed(32)?;
        Ok(Self {
            last_command_number,
            config_strings,
            baselines,
            client_slot: client_slot as PlayerId,
            checksum_feed,
        })
    }
}
