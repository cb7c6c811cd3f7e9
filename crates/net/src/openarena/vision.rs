//! Turns a snapshot's entities into the players, items, missiles and movers of a frame.

use fragmind::native::{Dropped, Missile, Player, Vec3};
use fragmind_game::{ItemId, Playfield};
use fragmind_world::flat;

use super::config::OpenArenaConfig;
use super::entities::{self, EntityType, Motion, POWERUP_INVISIBILITY, POWERUP_QUAD};
use super::roster;
use super::session::Session;
use super::wire::NO_ENTITY;
use super::wire::entity_state::EntityState;
use crate::client::senses::VisibleEntities;
use crate::client::server_config::LoadedMap;
use crate::client::weapon_by_number;

const ENTITY_FLAG_NO_DRAW: i32 = 0x80;
const ENTITY_FLAG_FIRING: i32 = 0x100;
const CROUCHED_PACKED_BOUNDS: i32 = 0x30_180F;

/// An item is one of the level's pickups if it is within this horizontal distance of it.
const MAX_PICKUP_OFFSET: f32 = 8.0;

/// Reads the newest snapshot, which comes `seconds` after the last.
pub(super) fn read_snapshot(
    session: &Session,
    map: &LoadedMap<OpenArenaConfig>,
    seconds: f32,
    visible: &mut VisibleEntities,
) {
    visible.begin_update(&map.venue, seconds);
    let snapshot = session.snapshot();
    let mut reader = SnapshotReader {
        session,
        playfield: &map.playfield,
        visible,
    };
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
}

impl SnapshotReader<'_> {
    fn add_player(&mut self, entity: &EntityState, Motion { origin, velocity }: Motion) {
        let slot = entity.number;
        if !entities::is_living_player(entity) {
            return;
        }
        let has_powerup = |number: usize| entity.powerup_mask() & (1 << number) != 0;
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
