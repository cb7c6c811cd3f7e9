//! The weapons and power-ups that the dead leave behind, and where a dropped thing comes to lie.

use fragmind::native::{Dropped, Machinery, Mode, Vec3};
use fragmind_game::{Item, ItemEffect, ItemId, Playfield};
use fragmind_world::{Aabb, Collision, Contents, PlayerId, PointGrid};

use crate::simulation::{Match, MatchPlayer};

const DROP_HULL: Aabb = Aabb::new(Vec3::splat(-14.0), Vec3::splat(14.0));
/// What would fall further than this is lost.
const MAX_FALL_DISTANCE: f32 = 512.0;

/// The dropped items that lie in the level.
#[derive(Debug, Default)]
pub(crate) struct Drops {
    /// The bots' frame borrows this list, so what only the game knows is in a parallel one.
    pub items: Vec<Dropped>,
    states: Vec<DropState>,
    last_id: u32,
    /// The index holds the items that there were before this tick's pickups began.
    index: PointGrid,
    /// Each search refills this list, which saves an allocation.
    nearby: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct DropState {
    amount: i32,
    expires_at: f64,
}

impl Drops {
    pub fn rebuild_index(&mut self) {
        self.index
            .refill(self.items.iter().map(|dropped| dropped.origin));
    }

    pub fn remove_expired(&mut self, time: f64) {
        let mut states = self.states.iter();
        self.items
            .retain(|_| states.next().is_some_and(|state| state.expires_at > time));
        self.states.retain(|state| state.expires_at > time);
    }

    fn add(&mut self, item: ItemId, origin: Vec3, state: DropState) {
        self.last_id += 1;
        self.items.push(Dropped {
            id: self.last_id,
            item,
            origin,
        });
        self.states.push(state);
    }
}

impl Match {
    pub(super) fn touch_drops(&mut self, playfield: &Playfield, id: PlayerId, search_area: Aabb) {
        let origin = self.body(id).origin;
        let mut nearby = std::mem::take(&mut self.drops.nearby);
        nearby.extend(self.drops.index.within(search_area));
        for index in nearby.drain(..) {
            let dropped = self.drops.items[index];
            let state = self.drops.states[index];
            if state.expires_at <= self.time
                || !playfield.game.pickups.touches(origin, dropped.origin)
            {
                continue;
            }
            let is_taken = self.take_item(playfield, id, dropped.item, None, state.amount);
            if is_taken {
                // Removing it now would spoil the index, so it expires instead.
                self.drops.states[index].expires_at = self.time;
            }
        }
        self.drops.nearby = nearby;
    }

    /// Leaves a dead player's weapon and power-ups on the floor below them.
    pub(crate) fn drop_items_of(&mut self, id: PlayerId) {
        let game = &self.playfield.game;
        let Some(floor) = floor_for_drop(&self.playfield, &self.machinery, self.body(id).origin)
        else {
            return;
        };
        let expires_at = self.time + f64::from(game.pickups.dropped_lifetime);
        for (item_id, item) in game.items.iter().enumerate() {
            let amount = amount_to_drop(&self.playfield, self.player(id), item);
            if amount <= 0 {
                continue;
            }
            // Two kinds of item may give the same thing, which is dropped once.
            let is_first_to_give_it = game
                .items
                .iter()
                .position(|other| other.gives == item.gives)
                == Some(item_id);
            if is_first_to_give_it {
                self.drops
                    .add(item_id, floor, DropState { amount, expires_at });
            }
        }
    }
}

/// Returns how much of an item a dead player leaves. They drop the weapon in hand, unless everyone
/// has it or it is empty, and outside team deathmatch what is left of their power-ups.
fn amount_to_drop(playfield: &Playfield, player: &MatchPlayer, item: &Item) -> i32 {
    let game = &playfield.game;
    if let ItemEffect::Weapon(weapon) = item.gives
        && weapon == player.life.weapon
        && !game.weapons[weapon].is_starting_weapon
        && player.inventory.shots_left(game, weapon) > 0
    {
        return item.amount;
    }
    if let ItemEffect::Powerup(powerup) = item.gives
        && playfield.mode != Mode::Team
    {
        let seconds_left = player.inventory.powerups[powerup as usize];
        return seconds_left.ceil() as i32;
    }
    0
}

/// Returns where something that is let go at `origin` comes to lie, unless it falls out of reach.
fn floor_for_drop(playfield: &Playfield, machinery: &Machinery, origin: Vec3) -> Option<Vec3> {
    let lowest = origin - Vec3::Z * MAX_FALL_DISTANCE;
    let fall = machinery
        .scene(&playfield.level)
        .sweep(origin, lowest, &DROP_HULL, Contents::SOLID);
    fall.hit.is_some().then_some(fall.end)
}

/// Returns the same as [`floor_for_drop`], unless it would be harmful to fetch a thing from there.
pub(crate) fn safe_floor_for_drop(
    playfield: &Playfield,
    machinery: &Machinery,
    origin: Vec3,
) -> Option<Vec3> {
    let floor = floor_for_drop(playfield, machinery, origin)?;
    let level = &playfield.level;
    let hull = &playfield.game.movement.standing;
    let is_in_harmful_liquid = !level
        .collision
        .contents(floor, Contents::HARMFUL)
        .is_empty();
    let is_in_trap = level
        .triggers
        .iter()
        .any(|trigger| trigger.hurts() && trigger.volume.touches(floor, hull));
    if is_in_harmful_liquid || is_in_trap {
        None
    } else {
        Some(floor)
    }
}
