//! Turns a snapshot's entities into the players, items, missiles, movers and flags of a frame.

use fragmind::native::{Dropped, Missile, Mode, Objective, ObjectiveState, Player, Team, Vec3};
use fragmind_game::{ItemId, Playfield};
use fragmind_world::flat;

use super::config::OpenArenaConfig;
use super::entities::{
    self, EntityType, FLAG_POWERUPS, Motion, POWERUP_INVISIBILITY, POWERUP_QUAD,
};
use super::roster;
use super::session::Session;
use super::wire::entity_state::EntityState;
use super::wire::{MAX_CLIENTS, NO_ENTITY};
use crate::client::senses::VisibleEntities;
use crate::client::server_config::LoadedMap;
use crate::client::weapon_by_number;

const ENTITY_FLAG_DEAD: i32 = 0x1;
const ENTITY_FLAG_NO_DRAW: i32 = 0x80;
const ENTITY_FLAG_FIRING: i32 = 0x100;
const CROUCHED_PACKED_BOUNDS: i32 = 0x30_180F;

/// The item numbers of the red flag and the blue one.
const FLAG_ITEM_NUMBERS: [i32; 2] = [34, 35];
/// This config string has one character for each team's flag.
const CONFIG_STRING_FLAG_STATUS: usize = 23;
const FLAG_STATUS_CARRIED: u8 = b'1';
const FLAG_STATUS_DROPPED: u8 = b'2';

/// An item is one of the level's pickups if it is within this horizontal distance of it.
const MAX_PICKUP_OFFSET: f32 = 8.0;

/// Reads the newest snapshot, which comes `seconds` after the last. In capture the flag, `flags`
/// gets the red flag and the blue one.
pub(super) fn read_snapshot(
    session: &Session,
    map: &LoadedMap<OpenArenaConfig>,
    seconds: f32,
    visible: &mut VisibleEntities,
    flags: &mut Vec<Objective>,
) {
    visible.begin_update(&map.venue, seconds);
    flags.clear();
    let snapshot = session.snapshot();
    let mut reader = SnapshotReader {
        session,
        playfield: &map.playfield,
        visible,
        flags,
    };
    reader.add_flags();
    for entity in snapshot
        .entities
        .iter()
        .filter(|entity| entity.flags() & ENTITY_FLAG_NO_DRAW == 0)
    {
        let motion = entities::motion_at(entity, snapshot.time_ms);
        match EntityType::of(entity) {
            Some(EntityType::Player) => reader.add_player(entity, motion),
            Some(EntityType::Item) => reader.add_item(entity, motion.origin),
            Some(EntityType::Missile) => reader.add_missile(entity, motion),
            Some(EntityType::Mover) => {
                let model = entity.model_index() as usize;
                let seconds_moving = entities::seconds_on_trajectory(entity, snapshot.time_ms);
                let machinery = &mut reader.visible.machinery;
                map.venue.place_mover(
                    machinery,
                    model,
                    [motion.origin, motion.velocity],
                    seconds_moving,
                );
            }
            None => {}
        }
    }
}

struct SnapshotReader<'a> {
    session: &'a Session,
    playfield: &'a Playfield,
    visible: &'a mut VisibleEntities,
    flags: &'a mut Vec<Objective>,
}

impl SnapshotReader<'_> {
    /// Adds the flags with their states. Their positions come from the entities, if those show
    /// them.
    fn add_flags(&mut self) {
        let stands = &self.playfield.level.flag_stands;
        if self.playfield.mode != Mode::Ctf || stands.len() != Team::RED_AND_BLUE.len() {
            return;
        }
        let statuses = self
            .session
            .config_string(CONFIG_STRING_FLAG_STATUS)
            .as_bytes();
        for stand in stands {
            let mut flag =
                Objective::team_flag(stand.team.index() as u32, stand.team, stand.origin);
            flag.state = match statuses.get(stand.team.index()) {
                Some(&FLAG_STATUS_CARRIED) => ObjectiveState::Carried(None),
                Some(&FLAG_STATUS_DROPPED) => ObjectiveState::Dropped,
                _ => ObjectiveState::Home,
            };
            self.flags.push(flag);
        }
    }

    fn add_player(&mut self, entity: &EntityState, Motion { origin, velocity }: Motion) {
        let slot = entity.number;
        // Corpses have the type of a player too, with higher numbers.
        if slot >= MAX_CLIENTS || entity.flags() & ENTITY_FLAG_DEAD != 0 {
            return;
        }
        let has_powerup = |number: usize| entity.powerup_mask() & (1 << number) != 0;
        for (flag, powerup) in self.flags.iter_mut().zip(FLAG_POWERUPS) {
            if has_powerup(powerup) {
                flag.position = Some(origin);
            }
        }
        let is_firing = entity.flags() & ENTITY_FLAG_FIRING != 0;
        self.visible.players.push(Player {
            id: slot,
            team: roster::team_of(self.session, slot),
            origin,
            velocity,
            crouched: entity.packed_bounds() == CROUCHED_PACKED_BOUNDS,
            on_ground: entity.ground_entity() != i32::from(NO_ENTITY),
            weapon: weapon_by_number(&self.playfield.game, entity.weapon()),
            has_quad: has_powerup(POWERUP_QUAD),
            is_bot: roster::is_bot(self.session, slot),
            is_invisible: has_powerup(POWERUP_INVISIBILITY) && !is_firing,
            ..Player::default()
        });
    }

    fn add_missile(&mut self, entity: &EntityState, Motion { origin, velocity }: Motion) {
        let Some(weapon) = weapon_by_number(&self.playfield.game, entity.weapon()) else {
            return;
        };
        let owner = entities::player_by_number(entity.other_entity());
        self.visible.missiles.push(Missile {
            id: entity.number.into(),
            owner,
            weapon,
            origin,
            velocity,
        });
    }

    /// Adds an item. One that matches no pickup of the level counts as dropped, so that a bot that
    /// passes by still takes it.
    fn add_item(&mut self, entity: &EntityState, origin: Vec3) {
        let item_number = entity.model_index();
        let was_dropped = entity.second_model_index() != 0;
        if was_dropped
            && let Some(team_index) = FLAG_ITEM_NUMBERS
                .iter()
                .position(|&number| number == item_number)
            && let Some(flag) = self.flags.get_mut(team_index)
        {
            flag.position = Some(origin);
        }
        let Some(item) = entities::item_by_number(&self.playfield.game, item_number) else {
            return;
        };
        let pickup = if was_dropped {
            None
        } else {
            self.pickup_at(item, origin)
        };
        match pickup {
            Some(pickup) => self.visible.pickups[pickup] = true,
            None => self.visible.dropped.push(Dropped {
                id: entity.number.into(),
                item,
                origin,
            }),
        }
    }

    /// Returns the nearest pickup of this item that is straight above or below `origin`.
    fn pickup_at(&self, item: ItemId, origin: Vec3) -> Option<usize> {
        let offset = |pickup: usize| self.playfield.level.pickups[pickup].origin - origin;
        (0..self.visible.pickups.len())
            .filter(|&pickup| self.playfield.item_id(pickup) == Some(item))
            .filter(|&pickup| {
                flat(offset(pickup)).length_squared() < MAX_PICKUP_OFFSET * MAX_PICKUP_OFFSET
            })
            .min_by(|&a, &b| offset(a).z.abs().total_cmp(&offset(b).z.abs()))
    }
}
