//! Snapshots of the world, and the recent ones against which new ones are delta-compressed.

use crate::openarena::wire::entity_state::{EntityState, find_entity};
use crate::openarena::wire::player_state::PlayerState;
use crate::openarena::wire::{BitReader, DecodeResult, ENTITY_NUMBER_BITS, Malformed, NO_ENTITY};

const HISTORY_LENGTH: usize = 32;
const FLAG_NOT_IN_WORLD: u8 = 2;
const FLAG_RESTART_TOGGLE: u8 = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    /// The sequence number of the message that brought this snapshot, or 0 if it is not valid.
    pub sequence: u32,
    pub time_ms: i32,
    pub flags: u8,
    pub player: PlayerState,
    /// The entities, sorted by number.
    pub entities: Vec<EntityState>,
}

#[derive(Debug, Default)]
pub(super) struct SnapshotHistory {
    /// This is a ring, indexed by sequence number.
    snapshots: [Snapshot; HISTORY_LENGTH],
    newest_sequence: u32,
}

impl Snapshot {
    pub fn entity(&self, number: u16) -> Option<&EntityState> {
        find_entity(&self.entities, number)
    }

    pub fn is_in_world(&self) -> bool {
        self.flags & FLAG_NOT_IN_WORLD == 0
    }

    /// Returns a bit that flips with each new match.
    pub fn restart_toggle(&self) -> bool {
        self.flags & FLAG_RESTART_TOGGLE != 0
    }

    /// Overwrites this snapshot with the one in a message. Returns false if the result is unusable,
    /// as it is when it builds on a snapshot that is not in `history`.
    pub(super) fn read(
        &mut self,
        reader: &mut BitReader<'_>,
        sequence: u32,
        history: &SnapshotHistory,
        baselines: &[EntityState],
    ) -> DecodeResult<bool> {
        self.sequence = sequence;
        self.time_ms = reader.signed(32)?;
        let messages_since_base = u32::from(reader.byte()?);
        self.flags = reader.byte()?;
        let area_mask_bytes = reader.byte()?;
        for _ in 0..area_mask_bytes {
            reader.byte()?;
        }

        let is_delta = messages_since_base > 0;
        let base = if is_delta {
            history.get(sequence.saturating_sub(messages_since_base))
        } else {
            None
        };
        self.player = base
            .map_or(PlayerState::default(), |base| base.player)
            .read_delta(reader)?;
        let base_entities = base
            .map(|base| base.entities.as_slice())
            .unwrap_or_default();
        self.read_entities(reader, base_entities, baselines)?;
        Ok(self.time_ms >= 0 && (!is_delta || base.is_some()))
    }

    /// Merges the changed entities, which come sorted by number, with those of the base snapshot.
    fn read_entities(
        &mut self,
        reader: &mut BitReader<'_>,
        base_entities: &[EntityState],
        baselines: &[EntityState],
    ) -> DecodeResult<()> {
        self.entities.clear();
        let mut base_entities = base_entities.iter().peekable();
        let mut min_number = 0;
        loop {
            let number = reader.unsigned(ENTITY_NUMBER_BITS)? as u16;
            if number < min_number {
                return Err(Malformed);
            }
            while let Some(unchanged) = base_entities.next_if(|entity| entity.number < number) {
                self.entities.push(*unchanged);
            }
            if number == NO_ENTITY {
                return Ok(());
            }
            let in_base = base_entities.next_if(|entity| entity.number == number);
            let previous = in_base.or_else(|| find_entity(baselines, number)).copied();
            if let Some(entity) = previous
                .unwrap_or(EntityState::zeroed(number))
                .read_delta(reader)?
            {
                self.entities.push(entity);
            }
            min_number = number + 1;
        }
    }
}

impl SnapshotHistory {
    pub fn newest(&self) -> &Snapshot {
        &self.snapshots[self.newest_sequence as usize % HISTORY_LENGTH]
    }

    fn get(&self, sequence: u32) -> Option<&Snapshot> {
        let snapshot = &self.snapshots[sequence as usize % HISTORY_LENGTH];
        (sequence > 0 && snapshot.sequence == sequence).then_some(snapshot)
    }

    /// Adds the newest snapshot, and returns the one that it displaces so that its memory is
    /// reused.
    pub fn push(&mut self, snapshot: Snapshot) -> Snapshot {
        self.newest_sequence = snapshot.sequence;
        std::mem::replace(
            &mut self.snapshots[snapshot.sequence as usize % HISTORY_LENGTH],
            snapshot,
        )
    }

    /// Keeps any of the snapshots so far from being used as a base.
    pub fn invalidate(&mut self) {
        for snapshot in &mut self.snapshots {
            snapshot.sequence = 0;
        }
    }
}
