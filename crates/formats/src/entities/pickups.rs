//! Reads weapons and items, and drops them to the floor as their games do.

use fragmind_game::Mode;
use fragmind_world::{
    Aabb, Collision, Contents, Effect, Entity, EntityKeys, Mover, Pickup, PickupRide, Sweep,
    Trigger, Vec3, Volume,
};

use super::industry::{company, crate_suffix};
use super::reader::{EntityReader, MapEntity, is_single_player_only};
use super::riding_pickups::{carrying_position, seconds_until_support_leaves};
use crate::map_data::Dialect;

const ITEM_PREFIXES: [&str; 4] = ["weapon_", "ammo_", "item_", "holdable_"];
/// These classes are named like items, but are hints or objectives.
const NOT_ITEMS: [&str; 6] = [
    "item_botroam",
    "item_tfgoal",
    "item_teamflag",
    "item_resource",
    "item_flag_team1",
    "item_flag_team2",
];
/// Counter-Strike lays its weapons out with this class.
const ARMOURY_CLASS: &str = "armoury_entity";
/// These are Half-Life's nearest items to those that an armoury's `item` key numbers:
/// submachine guns and rifles, sniper rifles, shotguns, a machine gun, grenades and armour.
const ARMOURY_ITEMS: [&str; 19] = [
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_9mmar",
    "weapon_crossbow",
    "weapon_crossbow",
    "weapon_crossbow",
    "weapon_shotgun",
    "weapon_shotgun",
    "weapon_9mmar",
    "weapon_handgrenade",
    "weapon_handgrenade",
    "item_battery",
    "item_battery",
    "weapon_handgrenade",
];
/// Each key's bit is that of its index here.
const KEY_CLASSES: [&str; 2] = ["item_key1", "item_key2"];
const KEY_PICKUP_RANGE: f32 = 32.0;

// These are spawn flags. The first is Quake III's, and the others are Quake's.
const SUSPENDED: u32 = 1;
const ROTTEN_HEALTH: u32 = 1;
const MEGA_HEALTH: u32 = 2;
const LARGE_AMMO: u32 = 1;

/// An item's origin is kept this far above what it lies on.
const ITEM_HEIGHT: f32 = 15.0;
// The games raise an item by this much before they drop it.
const QUAKE_DROP_CLEARANCE: f32 = 6.0;
const VALVE_DROP_CLEARANCE: f32 = 1.0;
/// Quake's boxes of health and ammunition have their origin at a corner, this far from the middle.
const QUAKE_BOX_HALF_WIDTH: f32 = 16.0;
const MAX_DROP_DISTANCE: f32 = 4096.0;

/// What supports an item is looked for this far below its underside.
const SUPPORT_PROBE_DEPTH: f32 = 1.0;
/// An item is allowed this long to lose its support and fall.
const FALL_SECONDS: f32 = 1.5;

pub(crate) fn is_item(class: &str) -> bool {
    let has_item_prefix = ITEM_PREFIXES.iter().any(|prefix| class.starts_with(prefix));
    (has_item_prefix && !NOT_ITEMS.contains(&class)) || class == ARMOURY_CLASS
}

/// Lists the indices of the items, except for those that only a `target_give` hands out.
pub(super) fn pickup_indices(entities: &[Entity]) -> Vec<usize> {
    let givers = entities
        .iter()
        .filter(|entity| entity.classname() == "target_give");
    let given_names: Vec<&str> = givers.filter_map(|giver| giver.get("target")).collect();
    let is_given = |item: &Entity| {
        item.get("targetname").is_some_and(|name| {
            given_names
                .iter()
                .any(|given| given.eq_ignore_ascii_case(name))
        })
    };
    (0..entities.len())
        .filter(|&index| is_item(&entities[index].classname()) && !is_given(&entities[index]))
        .collect()
}

/// Returns the amount that an item's `count` key gives in place of the usual one.
pub(super) fn item_count(item: &MapEntity<'_>) -> Option<i32> {
    item.keys
        .non_zero("count")
        .map(|count| count.max(0.0) as i32)
}

/// Returns the trigger that hands out a Quake key, once. Returns `None` for any other pickup.
pub(super) fn key_trigger(pickup: &Pickup) -> Option<Trigger> {
    let key_index = KEY_CLASSES.iter().position(|&class| class == pickup.kind)?;
    let bounds = Aabb::POINT
        .at(pickup.origin)
        .grown(Vec3::splat(KEY_PICKUP_RANGE));
    let actions = vec![Effect::Key(1 << key_index).into()];
    let mut trigger = Trigger::new(
        Volume {
            bounds,
            shape: None,
        },
        actions,
        f32::INFINITY,
    );
    trigger.starts_after = pickup.arrival_seconds;
    Some(trigger)
}

/// Where and when an item comes to rest.
struct Landing {
    /// This is `None` for an item that the game removes.
    origin: Option<Vec3>,
    delay_seconds: f32,
    ride: Option<PickupRide>,
}

impl EntityReader<'_> {
    pub(super) fn pickups(
        &self,
        entities: &[Entity],
        world: &dyn Collision,
        movers: &[Mover],
        triggers: &[Trigger],
    ) -> Vec<Pickup> {
        let items: Vec<&MapEntity<'_>> = pickup_indices(entities)
            .into_iter()
            .map(|index| &self.entities[index])
            .collect();
        let mut pickups = Vec::new();
        for item in &items {
            let landing = self.landing(item, world, movers, triggers);
            let mut pickup = self.pickup(item, landing);
            if self.dialect == Dialect::Quake3 {
                apply_quake3_keys(&mut pickup, item, &items);
            }
            pickups.push(pickup);
        }
        pickups
    }

    /// An item fires its targets when it is taken, which a trigger in its place stands for.
    pub(super) fn pickup_triggers(&self, entities: &[Entity], pickups: &[Pickup]) -> Vec<Trigger> {
        const ITEM_BOX: Aabb = Aabb::new(Vec3::splat(-15.0), Vec3::splat(15.0));
        const USUAL_RESPAWN_SECONDS: f32 = 30.0;

        let mut triggers = Vec::new();
        for (index, pickup) in pickup_indices(entities).into_iter().zip(pickups) {
            let actions = self.actions(&self.entities[index]);
            if pickup.in_play && !actions.is_empty() {
                let volume = Volume {
                    bounds: ITEM_BOX.at(pickup.origin),
                    shape: None,
                };
                triggers.push(Trigger::new(volume, actions, USUAL_RESPAWN_SECONDS));
            }
        }
        triggers
    }

    fn pickup(&self, item: &MapEntity<'_>, landing: Landing) -> Pickup {
        let crate_suffix = if self.mode == Mode::Industry {
            crate_suffix(item)
        } else {
            None
        };
        let size_suffix = if self.dialect == Dialect::Quake {
            quake_size_suffix(item)
        } else {
            None
        };
        Pickup {
            classname: item.keys.get("classname").unwrap_or_default().to_owned(),
            kind: item_class(item).to_owned() + crate_suffix.or(size_suffix).unwrap_or_default(),
            is_charger: false,
            team: if crate_suffix.is_some() {
                company(item.keys)
            } else {
                None
            },
            map_origin: item.keys.origin(),
            origin: landing.origin.unwrap_or(item.keys.origin()),
            in_play: item.in_play && landing.origin.is_some(),
            is_buried: item.in_play && landing.origin.is_none(),
            is_single_player_only: is_single_player_only(item.keys, self.dialect),
            arrival_seconds: landing.delay_seconds,
            ride: landing.ride,
            count: None,
            respawn_seconds: None,
            respawn_spread: 0.0,
            group: None,
        }
    }

    /// Drops an item. If it lands on a door that then slides away for good, it falls on.
    fn landing(
        &self,
        item: &MapEntity<'_>,
        world: &dyn Collision,
        movers: &[Mover],
        triggers: &[Trigger],
    ) -> Landing {
        let (origin, ride) = self.drop_onto(item, world, movers).unzip();
        let below_item =
            origin.map(|origin| origin - Vec3::Z * (ITEM_HEIGHT + SUPPORT_PROBE_DEPTH));
        match below_item.and_then(|point| seconds_until_support_leaves(point, movers, triggers)) {
            Some(seconds) => Landing {
                origin: self.drop_to_floor(item, world, &[]),
                delay_seconds: seconds + FALL_SECONDS,
                ride: None,
            },
            None => Landing {
                origin,
                delay_seconds: 0.0,
                ride: ride.flatten(),
            },
        }
    }

    /// Returns where an item comes to rest, or `None` if the game removes it.
    pub(super) fn drop_to_floor(
        &self,
        item: &MapEntity<'_>,
        world: &dyn Collision,
        movers: &[Mover],
    ) -> Option<Vec3> {
        self.drop_onto(item, world, movers)
            .map(|(origin, _)| origin)
    }

    /// Returns where an item comes to rest, and on which mover. Quake III removes one that is inside a
    /// wall, which gives `None`. In the other games it falls as a point.
    fn drop_onto(
        &self,
        item: &MapEntity<'_>,
        world: &dyn Collision,
        movers: &[Mover],
    ) -> Option<(Vec3, Option<PickupRide>)> {
        let Some(start) = self.drop_start(item) else {
            return Some((item.keys.origin(), None));
        };
        let mut hull = item_box(self.dialect);
        if world.overlaps(start, &hull, Contents::SOLID) {
            if self.dialect == Dialect::Quake3 {
                return None;
            }
            hull = Aabb::POINT.at(Vec3::NEG_Z * ITEM_HEIGHT);
        }

        // Quake's items are stopped by whatever stops a player.
        let mask = if self.dialect == Dialect::Quake {
            Contents::STOPS_PLAYERS
        } else {
            Contents::SOLID
        };
        let landing_height = |solid: &dyn Collision, solid_origin: Vec3| {
            let local_start = start - solid_origin;
            let sweep = solid.sweep(
                local_start,
                local_start - Vec3::Z * MAX_DROP_DISTANCE,
                &hull,
                mask,
            );
            if sweep.starts_solid {
                None
            } else {
                Some(sweep.end.z + solid_origin.z)
            }
        };
        let Some(floor_height) = landing_height(world, Vec3::ZERO) else {
            return Some((start, None));
        };
        let mut height = floor_height;
        let mut ride = None;
        for (id, mover) in (0..).zip(movers) {
            if let Some(position) = carrying_position(mover)
                && let Some(height_on_mover) = landing_height(&*mover.shape, position)
                && height_on_mover > height + Sweep::SKIN
            {
                height = height_on_mover;
                ride = Some(PickupRide {
                    mover: id,
                    position,
                    max_drop: height - floor_height,
                });
            }
        }
        Some((start.with_z(height), ride))
    }

    /// Returns the position that an item falls from, or `None` if it stays where it was placed.
    fn drop_start(&self, item: &MapEntity<'_>) -> Option<Vec3> {
        let origin = item.keys.origin();
        match self.dialect {
            Dialect::Quake3 if item.keys.has_flag(SUSPENDED) => None,
            Dialect::Quake2 | Dialect::Quake3 => Some(origin),
            Dialect::Quake if quake_size_suffix(item).is_some() => Some(
                origin
                    + Vec3::new(
                        QUAKE_BOX_HALF_WIDTH,
                        QUAKE_BOX_HALF_WIDTH,
                        ITEM_HEIGHT + QUAKE_DROP_CLEARANCE,
                    ),
            ),
            Dialect::Quake => Some(origin + Vec3::Z * (ITEM_HEIGHT + QUAKE_DROP_CLEARANCE)),
            // Chargers hang on walls.
            Dialect::Source if item.class.ends_with("charger") => None,
            Dialect::HalfLife | Dialect::Source => {
                Some(origin + Vec3::Z * (ITEM_HEIGHT + VALVE_DROP_CLEARANCE))
            }
        }
    }
}

fn item_class<'a>(item: &'a MapEntity<'_>) -> &'a str {
    if item.class != ARMOURY_CLASS {
        return &item.class;
    }
    let number = item.keys.number("item").unwrap_or(0.0) as usize;
    ARMOURY_ITEMS.get(number).unwrap_or(&ARMOURY_ITEMS[0])
}

/// Reads the keys by which Quake III changes an item's amount and respawning, and groups items.
fn apply_quake3_keys(pickup: &mut Pickup, item: &MapEntity<'_>, all_items: &[&MapEntity<'_>]) {
    pickup.count = item_count(item);
    pickup.respawn_seconds = item.keys.non_zero("wait");
    pickup.respawn_spread = item.keys.number("random").unwrap_or(0.0).abs();
    if let Some(group_name) = item.keys.get("team") {
        pickup.group = all_items
            .iter()
            .position(|other| other.keys.get("team") == Some(group_name));
    }
}

/// Returns what tells the size of one of Quake's boxes of health or ammunition. Returns `None` for
/// any other item.
fn quake_size_suffix(item: &MapEntity<'_>) -> Option<&'static str> {
    match item.class.as_str() {
        "item_health" if item.keys.has_flag(ROTTEN_HEALTH) => Some("_rotten"),
        "item_health" if item.keys.has_flag(MEGA_HEALTH) => Some("_mega"),
        "item_health" => Some(""),
        "item_shells" | "item_spikes" | "item_rockets" | "item_cells" => {
            Some(if item.keys.has_flag(LARGE_AMMO) {
                "_large"
            } else {
                ""
            })
        }
        _ => None,
    }
}

/// Returns the box that a game drops its items with.
fn item_box(dialect: Dialect) -> Aabb {
    let size = match dialect {
        Dialect::Quake => Vec3::new(32.0, 32.0, 56.0),
        Dialect::Quake2 | Dialect::Quake3 => Vec3::new(30.0, 30.0, 30.0),
        Dialect::HalfLife => Vec3::new(32.0, 32.0, 36.0),
        Dialect::Source => Vec3::new(8.0, 8.0, 8.0),
    };
    let min = (-size / 2.0).with_z(-ITEM_HEIGHT);
    Aabb::new(min, min + size)
}
