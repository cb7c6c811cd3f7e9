//! What health, armour, weapons, ammunition and powerups are worth to a bot as it is now.

use fragmind_game::{Inventory, ItemEffect, Powerup, WeaponId};

use crate::context::BotContext;

/// In a fight, health and armour are worth this many times as much.
const FIGHT_URGENCY: f32 = 1.25;
/// A point of health is worth 1 at full health, and this much more at the point of death.
const MAX_HEALTH_BONUS: f32 = 3.0;
const VALUE_PER_ARMOUR_POINT: f32 = 1.1;

/// A new weapon's value grows from the point where its rating is this fraction of the bot's
/// firepower. The value has a maximum, and is never less than a small fraction of that.
const BREAK_EVEN_RATING_RATIO: f32 = 0.9;
const MAX_NEW_WEAPON_VALUE: f32 = 280.0;
const MIN_NEW_WEAPON_FRACTION: f32 = 0.005;
const THROWN_WEAPON_FRACTION: f32 = 0.22;

/// Endless ammunition for the bot's best weapon is worth this much more than none.
const FULL_STOCK_VALUE: f32 = 70.0;
/// Each second of fire is worth less than the one before. This many are worth half of a full stock.
const HALF_STOCK_SECONDS: f32 = 4.0;
/// Ammunition for a weapon that would be better than the bot's best counts up to this many times.
const MAX_AMMO_RATING_RATIO: f32 = 2.0;
/// Any ammunition or crate that the bot has room for is worth this much.
const MIN_SUPPLY_VALUE: f32 = 1.0;

const MAJOR_POWERUP_VALUE: f32 = 250.0;
const POWERUP_VALUE: f32 = 150.0;
/// This is for a suit that protects only from the level's hazards, and not from weapons.
const HAZARD_SUIT_VALUE: f32 = 10.0;
const LONG_JUMP_VALUE: f32 = 15.0;
const HOLDABLE_VALUE: f32 = 40.0;

impl BotContext<'_> {
    /// Returns the value of picking up `amount` of something, which is 0 if the bot has no room.
    pub(super) fn value_of_taking(&self, gives: ItemEffect, amount: i32) -> f32 {
        let game = &self.venue.game;
        let before = &self.status.inventory;
        let mut after = *before;
        let has_room = after.pick_up(game, gives, amount, false);
        if !has_room {
            return 0.0;
        }
        match gives {
            ItemEffect::Health { .. } => {
                let missing_fraction =
                    (1.0 - before.health as f32 / before.full_health(game) as f32).max(0.0);
                let value_per_point = 1.0 + MAX_HEALTH_BONUS * missing_fraction;
                (after.health - before.health) as f32 * value_per_point * self.survival_urgency()
            }
            ItemEffect::Armour { .. } | ItemEffect::ReplacementArmour { .. } => {
                let points_gained = (after.armour_worth(game) - before.armour_worth(game))
                    / game.player.armour_wear;
                points_gained * VALUE_PER_ARMOUR_POINT * self.survival_urgency()
            }
            ItemEffect::Weapon(weapon) => self.weapon_value(weapon, &after),
            ItemEffect::Ammo(ammo) => self
                .ammo_value(ammo, &after, self.baseline_firepower())
                .max(MIN_SUPPLY_VALUE),
            ItemEffect::Crate(rank) => {
                let contents = before.crate_contents(game, rank);
                let values = contents.map(|(weapon, amount)| {
                    self.value_of_taking(ItemEffect::Weapon(weapon), amount)
                });
                values.sum::<f32>().max(MIN_SUPPLY_VALUE)
            }
            ItemEffect::Powerup(powerup) => self.powerup_value(powerup),
            ItemEffect::LongJump => LONG_JUMP_VALUE,
            ItemEffect::Holdable(_) => HOLDABLE_VALUE,
            ItemEffect::Nothing => 0.0,
        }
    }

    fn survival_urgency(&self) -> f32 {
        if self.intent.target.is_some() {
            FIGHT_URGENCY
        } else {
            1.0
        }
    }

    /// Returns the firepower that weapons are compared with. It is never 0.
    fn baseline_firepower(&self) -> f32 {
        self.firepower().max(1.0)
    }

    /// Returns the value of a weapon, and of the ammunition that comes with it.
    fn weapon_value(&self, weapon: WeaponId, after: &Inventory) -> f32 {
        let firepower = self.baseline_firepower();
        let novelty_value = if self.status.inventory.has_weapon(weapon) {
            0.0
        } else if self.venue.game.weapons[weapon].is_thrown() {
            // It is used besides the bot's gun, and so need not be better than that.
            MAX_NEW_WEAPON_VALUE * THROWN_WEAPON_FRACTION
        } else {
            let improvement =
                self.weapon_ratings.rating(weapon) / firepower - BREAK_EVEN_RATING_RATIO;
            MAX_NEW_WEAPON_VALUE * improvement.clamp(MIN_NEW_WEAPON_FRACTION, 1.0)
        };
        let ammo = self.venue.game.weapons[weapon].ammo;
        novelty_value + ammo.map_or(0.0, |ammo| self.ammo_value(ammo, after, firepower))
    }

    /// Returns the value of the ammunition that `after` has gained, to the weapon that gains most.
    fn ammo_value(&self, ammo: usize, after: &Inventory, firepower: f32) -> f32 {
        let weapons = &self.venue.game.weapons;
        let value_to = |weapon: WeaponId| {
            let stock = |rounds: i32| {
                let seconds_of_fire = rounds as f32 * weapons[weapon].refire_seconds;
                1.0 - 1.0 / (1.0 + seconds_of_fire / HALF_STOCK_SECONDS)
            };
            let stock_gained = stock(after.ammo[ammo]) - stock(self.status.inventory.ammo[ammo]);
            let rating_ratio =
                (self.weapon_ratings.rating(weapon) / firepower).min(MAX_AMMO_RATING_RATIO);
            FULL_STOCK_VALUE * self.params.hoarding * stock_gained * rating_ratio
        };
        (0..weapons.len())
            .filter(|&weapon| weapons[weapon].ammo == Some(ammo) && after.has_weapon(weapon))
            .map(value_to)
            .fold(0.0, f32::max)
    }

    fn powerup_value(&self, powerup: Powerup) -> f32 {
        match powerup {
            Powerup::Quad | Powerup::Invulnerability | Powerup::Strength | Powerup::Resistance => {
                MAJOR_POWERUP_VALUE
            }
            Powerup::Flight => 0.0,
            Powerup::Suit if self.venue.game.powerups.suit >= 1.0 => HAZARD_SUIT_VALUE,
            _ => POWERUP_VALUE,
        }
    }
}
