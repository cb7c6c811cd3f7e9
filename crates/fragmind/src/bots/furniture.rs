//! Items and barriers. Changes are gathered, and brought into the bots' knowledge before the next tick.

use std::sync::{Arc, PoisonError};

use fragmind_game::{Gives, Powerup};
use fragmind_world::{Aabb, Pickup};

use super::Bots;
use crate::barrier_collision::{Barred, Barriers};
use crate::engine::{self, Dropped, Frame, Mode};
use crate::error::within;
use crate::handle::Slots;
use crate::{Barrier, BarrierId, BarrierState, Item, ItemId, ItemKind, Result, Venue};

/// From a player's origin to the middle of an item at their feet.
const ITEM_OFFSET: engine::Vec3 = engine::Vec3::new(0.0, 0.0, -9.0);

struct Placed {
    item: Item,
    /// An index into the game's items.
    kind: usize,
    origin: engine::Vec3,
}

pub(super) struct Furniture {
    /// The venue's, with an item for each kind that has been added.
    game: engine::Game,
    /// The level as it stops players.
    pub solid: engine::Level,
    items: Slots<ItemId, Placed>,
    barriers: Slots<BarrierId, (Aabb, BarrierState)>,
    closed: Barriers,
    /// The routes are out of date, and the rest of what bots know is.
    needs_routes: bool,
    needs_telling: bool,
    /// The slots that the bots' level has a pickup for.
    known_items: usize,
    /// For the frame, kept for their memory.
    present: Vec<bool>,
    dropped: Vec<Dropped>,
}

impl Furniture {
    /// With the items of a map file.
    pub fn of(venue: &Venue) -> Self {
        let (built, closed, mut items) = (&venue.built, Barriers::default(), Slots::default());
        for (id, pickup) in built.level.pickups.iter().enumerate() {
            let (Some(kind), Some((own, amount))) = (built.item_id(id), built.item(id)) else { continue };
            let what = match own.gives {
                Gives::Health { .. } => ItemKind::Health(amount),
                Gives::Armour { .. } | Gives::Plate { .. } => ItemKind::Armour(amount),
                Gives::Weapon(weapon) => ItemKind::Weapon(weapon),
                Gives::Ammo(ammo) => ItemKind::Ammo(
                    built.game.weapons.iter().position(|weapon| weapon.ammo == Some(ammo)).unwrap_or(0),
                    amount,
                ),
                _ => ItemKind::Powerup,
            };
            let item = Item::new(what, venue.feet(pickup.origin - ITEM_OFFSET), Some(built.respawn_time(id).min(1e6)));
            let _ = items.insert(Placed { item, kind, origin: pickup.origin });
        }
        let collision = Arc::new(Barred {
            level: Arc::clone(&built.level.collision),
            barriers: Arc::clone(&closed),
            doors_stop_players: true,
        });
        Self {
            game: built.game.clone(),
            solid: engine::Level { collision, ..built.level.clone() },
            needs_routes: true,
            needs_telling: true,
            items,
            barriers: Slots::default(),
            closed,
            known_items: 0,
            present: Vec::new(),
            dropped: Vec::new(),
        }
    }

    pub fn settle(&mut self, venue: &Venue, engine: &mut engine::Bots, has_teams: bool) {
        let now = engine.venue();
        let mode = if has_teams { Mode::Team } else { Mode::Deathmatch };
        if !(self.needs_routes || self.needs_telling) && mode == now.mode {
            return;
        }
        let known_items = if self.needs_routes { self.items.slots().count() } else { self.known_items };
        let (level, barriers) = (Arc::clone(&venue.built.level.collision), Arc::clone(&self.closed));
        let is_first = Arc::ptr_eq(&now.level.collision, &level);
        let level = engine::Level {
            collision: if is_first {
                Arc::new(Barred { level, barriers, doors_stop_players: false })
            } else {
                Arc::clone(&now.level.collision)
            },
            pickups: self.items.slots().take(known_items).map(|placed| self.pickup(placed)).collect(),
            ..now.level.clone()
        };
        let blockers = Vec::from_iter(
            self.barriers
                .iter()
                .filter(|(_, barrier)| barrier.1 == BarrierState::Blocked)
                .map(|(_, barrier)| barrier.0),
        );
        let nav = if self.needs_routes {
            venue.built.nav.revised(&venue.built.level, &level, &self.game, &blockers)
        } else {
            now.nav.clone()
        };
        engine.change_venue(engine::Venue::new(level, self.game.clone(), mode, nav));
        (self.needs_routes, self.needs_telling, self.known_items) = (false, false, known_items);
    }

    /// A slot without an item that respawns holds one that is out of play, at a place from which nothing is searched.
    fn pickup(&self, placed: Option<&Placed>) -> Pickup {
        let Some(&Placed { item, kind, origin }) = placed.filter(|placed| placed.item.respawn.is_some()) else {
            return Pickup { origin: self.solid.collision.bounds().min - 2048.0, ..Pickup::default() };
        };
        let classname = self.game.items[kind].classname.clone();
        Pickup {
            kind: classname.clone(),
            classname,
            placed: origin,
            origin,
            in_play: true,
            respawn: item.respawn,
            ..Pickup::default()
        }
    }

    pub fn describe<'a>(&'a mut self, frame: Frame<'a>) -> Frame<'a> {
        self.present.clear();
        self.present.extend(
            self.items
                .slots()
                .take(self.known_items)
                .map(|placed| placed.is_some_and(|placed| placed.item.present && placed.item.respawn.is_some())),
        );
        let lying = self.items.iter().filter(|(_, placed)| placed.item.present && placed.item.respawn.is_none());
        self.dropped.clear();
        self.dropped.extend(lying.map(|(id, placed)| Dropped {
            id: crate::handle::Handle::generation(id) as u32,
            item: placed.kind,
            origin: placed.origin,
        }));
        Frame { pickups: &self.present, dropped: &self.dropped, ..frame }
    }

    /// Whether a body that wants to move at `velocity` is about to run into a shut door.
    pub fn is_at_door(&self, body: Aabb, velocity: engine::Vec3) -> bool {
        let ahead = body.union(body.at(velocity.normalize_or_zero() * 48.0));
        self.barriers.iter().any(|(_, (bounds, state))| *state == BarrierState::Shut && bounds.overlaps(&ahead))
    }

    /// Marks an item as away, hands its weapon or rounds over, and returns its kind.
    pub fn take(&mut self, item: ItemId, held: &mut engine::Inventory) -> Result<usize> {
        let placed = self.items.get_mut(item)?;
        let own = &self.game.items[placed.kind];
        placed.item.present = false;
        match placed.item.kind {
            ItemKind::Ammo(_, rounds) => _ = held.take(&self.game, own.gives, rounds, true),
            ItemKind::Weapon(_) => _ = held.take(&self.game, own.gives, own.amount, true),
            _ => {}
        }
        Ok(placed.kind)
    }

    pub fn closed_barriers(&self) -> impl Iterator<Item = Aabb> {
        self.barriers.iter().filter(|(_, barrier)| barrier.1 != BarrierState::Open).map(|(_, barrier)| barrier.0)
    }

    fn place(&mut self, item: &Item, venue: &Venue) -> Result<Placed> {
        let origin = venue.origin("the item's position", item.position)? + ITEM_OFFSET;
        item.respawn.map(|seconds| within("respawn", seconds, 0.0..=1e9)).transpose()?;
        let (game, full) = (&mut self.game, venue.built.game.player.full_health);
        let weapon = |id| within("the weapon's number", id, 0..=game.weapons.len() - 1).map(|id| &game.weapons[id]);
        let (name, gives, amount) = match item.kind {
            ItemKind::Health(points) => ("health", Gives::Health { limit: full }, points),
            ItemKind::Armour(points) => ("armour", Gives::Armour { limit: 2 * full }, points),
            ItemKind::Weapon(id) => (
                &*weapon(id)?.name,
                Gives::Weapon(id),
                game.items.iter().find(|own| own.gives == Gives::Weapon(id)).map_or(0, |own| own.amount),
            ),
            ItemKind::Ammo(id, rounds) => ("ammo", weapon(id)?.ammo.map_or(Gives::Nothing, Gives::Ammo), rounds),
            ItemKind::Powerup => ("powerup", Gives::Powerup(Powerup::Haste), 30),
        };
        let amount = within("the item's amount", amount, 0..=1_000_000)?;
        // Amounts are rounded coarsely where there could be no end of them.
        let is_alike = |own: &fragmind_game::Item| {
            own.gives == gives
                && (own.amount == amount
                    || (item.respawn.is_none() && (own.amount / 2..=own.amount * 2).contains(&amount)))
        };
        let known = game.items.iter().position(is_alike);
        let new = known
            .is_none()
            .then(|| fragmind_game::Item::plain(format!("{name} #{}", game.items.len()), gives, amount, 0.0));
        self.needs_telling |= new.is_some();
        game.items.extend(new);
        Ok(Placed { item: *item, kind: known.unwrap_or(game.items.len() - 1), origin })
    }

    fn on_barrier_change(&mut self, before: Option<(Aabb, BarrierState)>, after: Option<(Aabb, BarrierState)>) {
        let blocking =
            |barrier: Option<(Aabb, BarrierState)>| barrier.filter(|barrier| barrier.1 == BarrierState::Blocked);
        self.needs_routes |= blocking(before) != blocking(after);
        let mut closed = self.closed.write().unwrap_or_else(PoisonError::into_inner);
        closed.clear();
        closed.extend(
            self.barriers.iter().map(|(_, barrier)| *barrier).filter(|barrier| barrier.1 != BarrierState::Open),
        );
    }
}

impl Bots {
    /// Adding, moving or removing an item that respawns has the routes worked out again in the next tick, which takes some
    /// milliseconds. Any other item costs nothing.
    pub fn add_item(&mut self, item: &Item) -> Result<ItemId> {
        let placed = self.furniture.place(item, &self.venue)?;
        let id = self.furniture.items.insert(placed)?;
        self.furniture.needs_routes |= item.respawn.is_some();
        Ok(id)
    }

    /// Tells how an item is now. It may be called in each tick.
    pub fn set_item(&mut self, id: ItemId, item: &Item) -> Result<()> {
        let before = self.furniture.items.get(id)?.item;
        if before != (Item { present: before.present, ..*item }) {
            *self.furniture.items.get_mut(id)? = self.furniture.place(item, &self.venue)?;
            self.furniture.needs_routes |= before.respawn.or(item.respawn).is_some();
        }
        self.furniture.items.get_mut(id).map(|placed| placed.item.present = item.present)
    }

    /// For good. One that will come back is only [set](Self::set_item) not to be present.
    pub fn remove_item(&mut self, id: ItemId) -> Result<()> {
        self.furniture.needs_routes |= self.furniture.items.remove(id)?.item.respawn.is_some();
        Ok(())
    }

    /// Those that you have added, and those of a map file that the game knows.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, Item)> {
        self.furniture.items.iter().map(|(id, placed)| (id, placed.item))
    }

    /// Whenever the set of blocked barriers has changed, the routes are worked out again in the next tick, which takes some
    /// milliseconds. Opening and shutting a door costs nothing.
    pub fn add_barrier(&mut self, barrier: &Barrier) -> Result<BarrierId> {
        let barrier = (self.venue.space.checked_bounds("the barrier's corner", barrier.corners)?, barrier.state);
        let id = self.furniture.barriers.insert(barrier)?;
        self.furniture.on_barrier_change(None, Some(barrier));
        Ok(id)
    }

    /// Tells how a barrier is now. It may be called in each tick.
    pub fn set_barrier(&mut self, id: BarrierId, barrier: &Barrier) -> Result<()> {
        let barrier = (self.venue.space.checked_bounds("the barrier's corner", barrier.corners)?, barrier.state);
        let before = std::mem::replace(self.furniture.barriers.get_mut(id)?, barrier);
        self.furniture.on_barrier_change(Some(before), Some(barrier));
        Ok(())
    }

    /// The way is then as it was before.
    pub fn remove_barrier(&mut self, id: BarrierId) -> Result<()> {
        let before = self.furniture.barriers.remove(id)?;
        self.furniture.on_barrier_change(Some(before), None);
        Ok(())
    }
}
