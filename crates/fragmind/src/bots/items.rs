//! The match's table of items.
//!
//! An item that respawns is a pickup, which bots time and have routes to. Any other item is shown
//! to them in each frame, like one that a player has dropped.

use std::sync::Once;

use fragmind_game::{ItemEffect, Powerup};
use fragmind_world::Pickup;
use serde::{Deserialize, Serialize};

use super::Bots;
use crate::error::within;
use crate::handle::{Handle, Slots};
use crate::internal::{self, Dropped, Frame};
use crate::{Error, Item, ItemId, ItemKind, Result, Venue};

/// This leads from a player's origin to the middle of an item at their feet.
const ITEM_OFFSET: internal::Vec3 = internal::Vec3::new(0.0, 0.0, -9.0);
const MAX_RESPAWN_SECONDS: f32 = 1e9;
/// An item of a map file that never comes back is listed with this respawn time.
const NEVER_SECONDS: f32 = 1e6;
const MAX_AMOUNT: i32 = 1_000_000;
const POWERUP_SECONDS: i32 = 30;
/// An unused pickup lies this far outside the level, where no search finds it.
const PARKING_DISTANCE: f32 = 2048.0;

#[derive(Clone, Serialize, Deserialize)]
struct PlacedItem {
    item: Item,
    /// This is an index into [`ItemTable::game`]'s items.
    definition: usize,
    origin: internal::Vec3,
}

impl PlacedItem {
    fn respawns(&self) -> bool {
        self.item.respawn.is_some()
    }
}

pub(super) struct ItemTable {
    /// This is the venue's game, with a definition for each kind of item that has been added.
    game: internal::Game,
    slots: Slots<ItemId, PlacedItem>,
    pickups_have_changed: bool,
    /// The bots know this many of the slots as pickups.
    pickup_count: usize,
    /// These two are refilled for each frame, so that a tick allocates nothing.
    pickup_presence: Vec<bool>,
    dropped: Vec<Dropped>,
}

/// What the table has worked out from the items, which depends on the order in which they came.
#[derive(Serialize, Deserialize)]
pub(super) struct ItemState {
    /// These follow the definitions of the venue's game.
    added_definitions: Vec<fragmind_game::Item>,
    slots: Slots<ItemId, PlacedItem>,
    pickups_have_changed: bool,
    pickup_count: usize,
}

impl ItemTable {
    pub fn save(&self) -> Slots<ItemId, Item> {
        self.slots.map(|_, placed| placed.item)
    }

    pub fn restore(&mut self, saved: &Slots<ItemId, Item>, venue: &Venue) -> Result<()> {
        self.slots = saved.try_map(|_, item| self.place(item, venue))?;
        Ok(())
    }

    pub fn state(&self, venue: &Venue) -> ItemState {
        ItemState {
            added_definitions: self.game.items[venue.built.game.items.len()..].to_vec(),
            slots: self.slots.clone(),
            pickups_have_changed: self.pickups_have_changed,
            pickup_count: self.pickup_count,
        }
    }

    pub fn restore_state(&mut self, state: ItemState) -> Result<()> {
        self.game.items.extend(state.added_definitions);
        let is_undefined =
            |(_, placed): (_, &PlacedItem)| placed.definition >= self.game.items.len();
        if state.slots.iter().any(is_undefined) {
            return Err(Error::file("a saved item has no definition"));
        }
        self.slots = state.slots;
        self.pickups_have_changed = state.pickups_have_changed;
        self.pickup_count = state.pickup_count;
        Ok(())
    }

    /// Starts with the items of the venue's map file, if it has one.
    pub fn of(venue: &Venue) -> Self {
        let built = &venue.built;
        let mut slots = Slots::default();
        for (index, pickup) in built.level.pickups.iter().enumerate() {
            let Some(definition) = built.item_id(index) else {
                continue;
            };
            let Some((item, amount)) = built.item(index) else {
                continue;
            };
            let kind = public_kind(&built.game, item.gives, amount);
            let respawn = built.respawn_time(index).min(NEVER_SECONDS);
            let item = Item::new(kind, venue.feet(pickup.origin - ITEM_OFFSET), Some(respawn));
            if let Err(error) = slots.insert(PlacedItem {
                item,
                definition,
                origin: pickup.origin,
            }) {
                static WARNING: Once = Once::new();
                WARNING.call_once(|| {
                    tracing::warn!("`Bots::items` leaves some of the map's items out: {error}")
                });
                break;
            }
        }
        Self {
            game: built.game.clone(),
            slots,
            pickups_have_changed: true,
            pickup_count: 0,
            pickup_presence: Vec::new(),
            dropped: Vec::new(),
        }
    }

    pub fn definitions(&self) -> &[fragmind_game::Item] {
        &self.game.items
    }

    pub fn have_pickups_changed(&self) -> bool {
        self.pickups_have_changed
    }

    /// Returns a pickup for each slot, if any has changed since the last call.
    pub fn take_changed_pickups(&mut self, venue: &Venue) -> Option<Vec<Pickup>> {
        if !std::mem::take(&mut self.pickups_have_changed) {
            return None;
        }
        self.pickup_count = self.slots.slots().count();
        Some(self.pickups(venue))
    }

    /// Returns the pickups as the bots know them.
    pub fn pickups(&self, venue: &Venue) -> Vec<Pickup> {
        let parking_place = venue.built.level.collision.bounds().min - PARKING_DISTANCE;
        self.slots
            .slots()
            .take(self.pickup_count)
            .map(|slot| match slot {
                Some(placed) if placed.respawns() => self.pickup_for(placed),
                _ => Pickup {
                    origin: parking_place,
                    ..Pickup::default()
                },
            })
            .collect()
    }

    fn pickup_for(&self, placed: &PlacedItem) -> Pickup {
        let classname = &self.game.items[placed.definition].classname;
        Pickup {
            kind: classname.clone(),
            classname: classname.clone(),
            map_origin: placed.origin,
            origin: placed.origin,
            in_play: true,
            respawn_seconds: placed.item.respawn,
            ..Pickup::default()
        }
    }

    /// Returns `frame` with the items that are there to be taken.
    pub fn add_to_frame<'a>(&'a mut self, frame: Frame<'a>) -> Frame<'a> {
        self.pickup_presence.clear();
        for slot in self.slots.slots().take(self.pickup_count) {
            self.pickup_presence
                .push(slot.is_some_and(|placed| placed.item.present && placed.respawns()));
        }
        self.dropped.clear();
        for (id, placed) in self.slots.iter() {
            if placed.item.present && !placed.respawns() {
                self.dropped.push(Dropped {
                    id: id.generation() as u32,
                    item: placed.definition,
                    origin: placed.origin,
                });
            }
        }
        Frame {
            pickups: &self.pickup_presence,
            dropped: &self.dropped,
            ..frame
        }
    }

    /// Marks an item as taken, and returns the index of its definition. A weapon or rounds go into
    /// `inventory`. Health and armour do not, since the host tells those in each tick.
    pub fn hand_over(&mut self, id: ItemId, inventory: &mut internal::Inventory) -> Result<usize> {
        let placed = self.slots.get_mut(id)?;
        placed.item.present = false;
        let definition = &self.game.items[placed.definition];
        let rounds = match placed.item.kind {
            ItemKind::Ammo(_, rounds) => rounds,
            ItemKind::Weapon(_) => definition.amount,
            ItemKind::Health(_) | ItemKind::Armour(_) | ItemKind::Powerup => {
                return Ok(placed.definition);
            }
        };
        inventory.pick_up(&self.game, definition.gives, rounds, true);
        Ok(placed.definition)
    }

    /// Checks an item, and converts it to fragmind's internal terms.
    fn place(&mut self, item: &Item, venue: &Venue) -> Result<PlacedItem> {
        let origin = venue.origin("the item's position", item.position)? + ITEM_OFFSET;
        if let Some(seconds) = item.respawn {
            within("respawn", seconds, 0.0..=MAX_RESPAWN_SECONDS)?;
        }
        let wanted = define(&self.game, item.kind)?;
        within("the item's amount", wanted.amount, 0..=MAX_AMOUNT)?;

        // Dropped items may come in any amount, so those of about one size share a definition.
        let is_close_enough = |known: &fragmind_game::Item| {
            let is_about_as_much = (known.amount / 2..=known.amount * 2).contains(&wanted.amount);
            known.gives == wanted.gives
                && (known.amount == wanted.amount || (item.respawn.is_none() && is_about_as_much))
        };
        let known = self.game.items.iter().position(is_close_enough);
        let definition = known.unwrap_or(self.game.items.len());
        if known.is_none() {
            self.game.items.push(wanted);
        }
        Ok(PlacedItem {
            item: *item,
            definition,
            origin,
        })
    }
}

fn public_kind(game: &internal::Game, gives: ItemEffect, amount: i32) -> ItemKind {
    match gives {
        ItemEffect::Health { .. } => ItemKind::Health(amount),
        ItemEffect::Armour { .. } | ItemEffect::ReplacementArmour { .. } => {
            ItemKind::Armour(amount)
        }
        ItemEffect::Weapon(weapon) => ItemKind::Weapon(weapon),
        ItemEffect::Ammo(ammo) => {
            let weapon = game
                .weapons
                .iter()
                .position(|weapon| weapon.ammo == Some(ammo));
            ItemKind::Ammo(weapon.unwrap_or(0), amount)
        }
        ItemEffect::Crate(_)
        | ItemEffect::LongJump
        | ItemEffect::Powerup(_)
        | ItemEffect::Holdable(_)
        | ItemEffect::Nothing => ItemKind::Powerup,
    }
}

/// Returns the definition that the game would gain for an item of this kind.
fn define(game: &internal::Game, kind: ItemKind) -> Result<fragmind_game::Item> {
    let weapon = |id| {
        within("the weapon's number", id, 0..=game.weapons.len() - 1).map(|id| &game.weapons[id])
    };
    let definition = |name: &str, gives, amount| {
        let unique_name = format!("{name} #{}", game.items.len());
        fragmind_game::Item::new(unique_name, gives, amount, 0.0)
    };
    let full_health = game.player.full_health;
    Ok(match kind {
        ItemKind::Health(points) => {
            definition("health", ItemEffect::Health { limit: full_health }, points)
        }
        ItemKind::Armour(points) => definition(
            "armour",
            ItemEffect::Armour {
                limit: 2 * full_health,
            },
            points,
        ),
        ItemKind::Weapon(id) => {
            let usual_item = game
                .items
                .iter()
                .find(|item| item.gives == ItemEffect::Weapon(id));
            definition(
                &weapon(id)?.name,
                ItemEffect::Weapon(id),
                usual_item.map_or(0, |item| item.amount),
            )
        }
        ItemKind::Ammo(id, rounds) => definition(
            "ammo",
            weapon(id)?
                .ammo
                .map_or(ItemEffect::Nothing, ItemEffect::Ammo),
            rounds,
        ),
        // Bots value every power-up alike, and haste changes nothing else about how they play.
        ItemKind::Powerup => definition(
            "powerup",
            ItemEffect::Powerup(Powerup::Haste),
            POWERUP_SECONDS,
        ),
    })
}

impl Bots {
    /// Puts an item into play. The bots carry on with what they are doing.
    ///
    /// When an item that respawns is added or moved, the travel times are
    /// [rebuilt](Self::is_rebuilding). Any other item costs nothing.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a value of the item is out of range, its weapon
    /// is not the game's, or there are 4,096 items already.
    pub fn add_item(&mut self, item: &Item) -> Result<ItemId> {
        let table = &mut self.items;
        let placed = table.place(item, &self.venue)?;
        let id = table.slots.insert(placed)?;
        table.pickups_have_changed |= item.respawn.is_some();
        Ok(id)
    }

    /// Reports the current state of an item. You may call it in each tick.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the item has been removed, and otherwise as for
    /// [`add_item`](Self::add_item).
    pub fn set_item(&mut self, id: ItemId, item: &Item) -> Result<()> {
        let table = &mut self.items;
        let current = &mut table.slots.get_mut(id)?.item;
        let differs_in_presence_at_most = Item {
            present: item.present,
            ..*current
        } == *item;
        if differs_in_presence_at_most {
            current.present = item.present;
            return Ok(());
        }
        let placed = table.place(item, &self.venue)?;
        let previous = std::mem::replace(table.slots.get_mut(id)?, placed);
        table.pickups_have_changed |= previous.respawns() || item.respawn.is_some();
        Ok(())
    }

    /// Takes an item out of play for good. For one that will come back, [set](Self::set_item) it
    /// not to be present.
    ///
    /// # Errors
    /// [`Error::Stale`](crate::Error::Stale) if the item has already been removed.
    pub fn remove_item(&mut self, id: ItemId) -> Result<()> {
        let removed = self.items.slots.remove(id)?;
        self.items.pickups_have_changed |= removed.respawns();
        Ok(())
    }

    /// Lists the items that you have added, and those of a map file that the game knows.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, Item)> {
        self.items
            .slots
            .iter()
            .map(|(id, placed)| (id, placed.item))
    }
}
