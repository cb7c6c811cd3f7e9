//! Names for pickups and places, as a player would say them.

use fragmind_game::{Item, ItemEffect, ItemId};
use fragmind_world::Vec3;

use crate::Venue;

/// Height counts this many times over, so that a place is named after something on its own storey.
const HEIGHT_WEIGHT: f32 = 3.0;
/// A weapon, an armour or a power-up is a better landmark than a lesser item at this share of its distance.
const LESSER_ITEM_DISTANCE_SHARE: f32 = 0.4;
/// A place is "at" a landmark within the first distance, and "near" it within the second.
const AT_DISTANCE: f32 = 96.0;
const NEAR_DISTANCE: f32 = 320.0;
const CLASS_PREFIXES: [&str; 5] = ["item_", "weapon_", "holdable_", "func_", "info_"];
const DIRECTIONS: [&str; 8] = [
    "east",
    "north-east",
    "north",
    "north-west",
    "west",
    "south-west",
    "south",
    "south-east",
];

struct Landmark {
    name: String,
    origin: Vec3,
    is_lesser: bool,
}

impl Venue {
    /// Returns a name such as "the rocket launcher".
    pub fn item_name(&self, item: ItemId) -> String {
        let Item {
            gives,
            classname,
            amount,
            ..
        } = &self.game.items[item];
        if let ItemEffect::Weapon(weapon) = *gives {
            return format!("the {}", self.game.weapons[weapon].name.replace('_', " "));
        }
        if let ItemEffect::Ammo(ammo) = *gives {
            return format!("the ammunition ({})", self.game.ammo[ammo].name);
        }
        // Quake numbers its armours, and the numbers mean nothing to a player.
        if let ItemEffect::ReplacementArmour { .. } = *gives {
            return format!("the armour ({amount} points)");
        }
        let mut without_prefix = CLASS_PREFIXES
            .iter()
            .filter_map(|prefix| classname.strip_prefix(prefix));
        // A class goes from the general to the particular, as in `item_armor_body`.
        let words: Vec<&str> = without_prefix
            .next()
            .unwrap_or(classname)
            .rsplit('_')
            .collect();
        format!("the {}", words.join(" "))
    }

    pub fn pickup_name(&self, pickup: usize) -> String {
        match self.item_id(pickup) {
            Some(item) => self.item_name(item),
            None => self.level.pickups[pickup].classname.clone(),
        }
    }

    /// Returns words such as "near the rocket launcher" or "north of the red flag".
    pub fn place_name(&self, place: Vec3) -> String {
        let distance = |landmark: &Landmark| {
            ((place - landmark.origin) * Vec3::new(1.0, 1.0, HEIGHT_WEIGHT)).length()
        };
        let rank = |landmark: &Landmark| {
            let share = if landmark.is_lesser {
                LESSER_ITEM_DISTANCE_SHARE
            } else {
                1.0
            };
            distance(landmark) / share
        };
        let Some(landmark) = self
            .landmarks_near(place)
            .into_iter()
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
        else {
            let middle = self.level.collision.bounds().centre();
            return format!("{} of the middle", direction_name(place - middle));
        };
        match distance(&landmark) {
            ..AT_DISTANCE => format!("at {}", landmark.name),
            ..NEAR_DISTANCE => format!("near {}", landmark.name),
            _ => format!(
                "{} {}",
                relation_name(place - landmark.origin),
                landmark.name
            ),
        }
    }

    fn landmarks_near(&self, place: Vec3) -> Vec<Landmark> {
        let mut landmarks = Vec::new();
        let mut add = |name, origin, is_lesser| {
            landmarks.push(Landmark {
                name,
                origin,
                is_lesser,
            })
        };
        for stand in &self.level.flag_stands {
            add(format!("the {} flag", stand.team), stand.origin, false);
        }
        for entity in self
            .level
            .entities
            .iter()
            .filter(|entity| entity.is_control_point())
        {
            add(
                entity.control_point_name().to_owned(),
                entity.position(),
                false,
            );
        }
        for entity in self
            .level
            .entities
            .iter()
            .filter(|entity| entity.is_bomb_site())
        {
            let side = direction_name(entity.position() - self.level.collision.bounds().centre());
            add(format!("the {side} bomb site"), entity.position(), false);
        }
        for site in self.level.sites.iter().filter(|site| !site.name.is_empty()) {
            add(site.name.clone(), site.origin, true);
        }
        for pickup in self.pickups_to_consider(place) {
            if let Some((item, _)) = self.item(pickup) {
                let is_lesser =
                    matches!(item.gives, ItemEffect::Ammo(_) | ItemEffect::Health { .. });
                add(
                    self.pickup_name(pickup),
                    self.level.pickups[pickup].origin,
                    is_lesser,
                );
            }
        }
        landmarks
    }
}

fn relation_name(offset: Vec3) -> String {
    if HEIGHT_WEIGHT * offset.z.abs() < offset.truncate().length() {
        format!("{} of", direction_name(offset))
    } else if offset.z > 0.0 {
        "above".to_owned()
    } else {
        "below".to_owned()
    }
}

fn direction_name(offset: Vec3) -> &'static str {
    let turns = libm::atan2f(offset.y, offset.x) / std::f32::consts::TAU;
    let nearest = (turns * DIRECTIONS.len() as f32).round() as i32;
    DIRECTIONS[nearest.rem_euclid(DIRECTIONS.len() as i32) as usize]
}
