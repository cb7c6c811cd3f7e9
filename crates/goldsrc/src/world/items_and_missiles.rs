//! Finds the items, chargers, missiles and mines among the server's entities.

use std::collections::{BTreeMap, HashMap};

use fragmind::native::{Dropped, Machinery, Missile, Slot, Vec3};
use fragmind_game::{Game, ItemId, Playfield, WeaponId};
use fragmind_world::flat;

use super::slot_of;
use crate::engine::{Entity, Server};

/// A missile of each class comes from the first of these weapons that the game has.
const MISSILE_CLASSES: &[(&str, &[&str])] = &[
    ("rpg_rocket", &["rpg", "rocketpistol"]),
    ("bolt", &["crossbow"]),
    ("crossbow_bolt", &["crossbow"]),
    ("hornet", &["hornetgun"]),
    ("grenade", &["handgrenade"]),
    ("monster_satchel", &["satchel"]),
    ("monster_tripmine", &["tripmine"]),
    ("monster_snark", &["snark"]),
];
/// A grenade with this model comes from the secondary fire of this weapon.
const RIFLE_GRENADE_MODEL: &str = "models/grenade.mdl";
const GRENADE_RIFLE: &str = "9mmAR";

/// Nobody can see what a dead player's box holds, so it is taken for this item.
const ASSUMED_BOX_ITEM: &str = "weapon_9mmAR";
/// GoldSrc puts an item's origin on the floor, and fragmind puts it this far above.
const ITEM_HEIGHT: f32 = 15.0;
/// An item is one of the level's pickups if it lies this near to it, sideways and in height.
const MAX_SIDEWAYS_OFFSET: f32 = 24.0;
const MAX_HEIGHT_OFFSET: f32 = 64.0;
const PICKUP_SEARCH_RADIUS: f32 = 64.0;
const MAX_CHARGER_DISTANCE: f32 = 64.0;

#[derive(Clone, Copy)]
enum Kind {
    Item(ItemId),
    Charger(ItemId),
    WeaponBox(ItemId),
    Missile(WeaponId),
    Other,
}

#[derive(Default)]
pub(super) struct ItemsAndMissiles {
    pub pickups: Vec<bool>,
    pub dropped: Vec<Dropped>,
    pub missiles: Vec<Missile>,
    /// These items have gone since the last frame, from these places.
    pub taken: Vec<(ItemId, Vec3)>,
    kind_by_class: HashMap<String, Kind>,
    /// Mines and snarks forget their owners after a moment, so that they can hurt them.
    owner_by_missile: BTreeMap<u32, Option<Slot>>,
}

/// Returns a number that no other entity has had lately.
pub(super) fn lasting_id(entity: &Entity<'_>) -> u32 {
    (entity.serial_number as u32) << u16::BITS | entity.index as u32
}

impl ItemsAndMissiles {
    pub fn observe(
        &mut self,
        entities: &[Entity<'_>],
        playfield: &Playfield,
        machinery: &Machinery,
        server: &Server,
    ) {
        let pickups_before = std::mem::replace(
            &mut self.pickups,
            vec![false; playfield.level.pickups.len()],
        );
        let dropped_before = std::mem::take(&mut self.dropped);
        self.missiles.clear();
        let known_owners = std::mem::take(&mut self.owner_by_missile);

        // An item that is waiting to respawn is hidden, and so is a weapon that is being carried.
        let visible = entities
            .iter()
            .filter(|entity| entity.is_drawn && entity.follows.is_none());
        for entity in visible {
            match self.kind_of(entity.class, &playfield.game) {
                Kind::Item(item) => match pickup_at(item, entity, playfield, machinery) {
                    Some(pickup) => self.pickups[pickup] = true,
                    None => self.add_dropped(item, entity),
                },
                Kind::Charger(item) => {
                    // An empty charger shows its second texture.
                    if let Some(pickup) = charger_at(item, entity, playfield) {
                        self.pickups[pickup] = entity.animation_frame == 0.0;
                    }
                }
                Kind::WeaponBox(item) => self.add_dropped(item, entity),
                Kind::Missile(weapon) => {
                    let id = lasting_id(entity);
                    let present_owner = entity.owner.and_then(|owner| slot_of(owner, server));
                    let owner = known_owners.get(&id).copied().unwrap_or(present_owner);
                    self.owner_by_missile.insert(id, owner);
                    self.missiles.push(Missile {
                        id,
                        owner,
                        weapon: rifle_grenade(entity, &playfield.game).unwrap_or(weapon),
                        origin: entity.origin,
                        velocity: entity.velocity,
                    });
                }
                Kind::Other => {}
            }
        }
        self.list_taken(&pickups_before, &dropped_before, playfield);
    }

    fn list_taken(
        &mut self,
        pickups_before: &[bool],
        dropped_before: &[Dropped],
        playfield: &Playfield,
    ) {
        self.taken.clear();
        for (pickup, &was_there) in pickups_before.iter().enumerate() {
            if was_there
                && !self.pickups[pickup]
                && let Some(item) = playfield.item_id(pickup)
            {
                self.taken
                    .push((item, playfield.level.pickups[pickup].origin));
            }
        }
        for before in dropped_before {
            if !self.dropped.iter().any(|dropped| dropped.id == before.id) {
                self.taken.push((before.item, before.origin));
            }
        }
    }

    fn add_dropped(&mut self, item: ItemId, entity: &Entity<'_>) {
        if entity.is_solid {
            self.dropped.push(Dropped {
                id: lasting_id(entity),
                item,
                origin: item_origin(entity),
            });
        }
    }

    fn kind_of(&mut self, class: &str, game: &Game) -> Kind {
        if let Some(&kind) = self.kind_by_class.get(class) {
            return kind;
        }
        let kind = classify(class, game).unwrap_or(Kind::Other);
        self.kind_by_class.insert(class.to_owned(), kind);
        kind
    }
}

fn item_origin(entity: &Entity<'_>) -> Vec3 {
    entity.origin + Vec3::Z * ITEM_HEIGHT
}

fn classify(class: &str, game: &Game) -> Option<Kind> {
    if let Some((_, weapons)) = MISSILE_CLASSES.iter().find(|&&(name, _)| name == class) {
        return weapons
            .iter()
            .find_map(|name| game.weapon_id(name))
            .map(Kind::Missile);
    }
    match class {
        "weaponbox" => game.item_id(ASSUMED_BOX_ITEM).map(Kind::WeaponBox),
        "func_healthcharger" | "func_recharge" => game.item_id(class).map(Kind::Charger),
        _ => game.item_id(class).map(Kind::Item),
    }
}

fn rifle_grenade(entity: &Entity<'_>, game: &Game) -> Option<WeaponId> {
    if entity.model != RIFLE_GRENADE_MODEL {
        return None;
    }
    game.weapons[game.weapon_id(GRENADE_RIFLE)?].secondary
}

/// Returns the pickup of the level that an item's entity stands for.
fn pickup_at(
    item: ItemId,
    entity: &Entity<'_>,
    playfield: &Playfield,
    machinery: &Machinery,
) -> Option<usize> {
    let origin = item_origin(entity);
    let offset = |pickup: usize| machinery.pickup_origin(&playfield.level.pickups[pickup]) - origin;
    let is_near = |offset: Vec3| {
        flat(offset).length() < MAX_SIDEWAYS_OFFSET && offset.z.abs() < MAX_HEIGHT_OFFSET
    };
    let nearby = playfield.pickup_grid.around(origin, PICKUP_SEARCH_RADIUS);
    nearby
        .chain(playfield.riding_pickups.iter().copied())
        .filter(|&pickup| playfield.item_id(pickup) == Some(item) && is_near(offset(pickup)))
        .min_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()))
}

fn charger_at(item: ItemId, entity: &Entity<'_>, playfield: &Playfield) -> Option<usize> {
    let pickups = &playfield.level.pickups;
    let distance = |pickup: usize| pickups[pickup].map_origin.distance(entity.bounds.centre());
    (0..pickups.len())
        .filter(|&pickup| playfield.item_id(pickup) == Some(item))
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        .filter(|&pickup| distance(pickup) < MAX_CHARGER_DISTANCE)
}
