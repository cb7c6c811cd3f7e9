//! One bot's opinion of a game's weapons: how good each is, at what range, and when it may be used.

use fragmind_game::{Abilities, Game, Inventory, Skill, Weapon, WeaponAction, WeaponId};
use serde::{Deserialize, Serialize};

use super::damage_model::{DamageModel, FIGHT_SECONDS, UNLIMITED_SHOTS};
use crate::settings::combat_params::CombatParams;
use crate::settings::weapon_preferences::{FirePreference, WeaponPreference, WeaponTweak};
use crate::{Personality, Status, Venue};

/// A weapon's rating is its mean damage over fights at these distances.
const RATED_RANGES: [f32; 5] = [150.0, 280.0, 420.0, 650.0, 1000.0];
const LAST_RESORT_SHARE: f32 = 0.05;
/// A range suits a weapon if it does more than this fraction of its best damage there.
const MIN_SUITABLE_DAMAGE_FRACTION: f32 = 0.85;

/// A priority table is taken to be for the game in play if it names this many of its weapons.
const MIN_TABLE_MATCHES: usize = 6;
/// A weapon that the table lacks gets a priority this far before one that it has.
const UNLISTED_PRIORITY_STEP: f32 = 0.5;
/// Such a weapon is fired at targets up to this far beyond its range.
const UNLISTED_RANGE_MARGIN: f32 = 32.0;

/// One bot's opinion of a game's weapons, which depends on how well it aims.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct WeaponRatings {
    damage_model: DamageModel,
    /// Each weapon's expected damage, as a mean over the rated ranges.
    ratings: Vec<f32>,
    preferred_ranges: Vec<f32>,
    /// There is one for each weapon.
    preferences: Vec<WeaponPreference>,
    /// The bot's skill on Grave Bot's scale, on which 1 is the best.
    botskill: f32,
    /// Has a bit set for each of the personality's favourite weapons.
    favourites: u32,
    /// Another weapon must be this many times as good as the one in hand to be worth changing to.
    pub(super) loyalty: f32,
    /// The bot chooses by its preferences' priorities, and not by the damage that it expects.
    pub(super) chooses_by_priority: bool,
}

impl WeaponRatings {
    /// Rates the venue's weapons. With a `priority_table` the bot chooses its weapons by priority.
    /// `tweaks` are applied after that table.
    pub fn new(
        venue: &Venue,
        skill: Skill,
        abilities: Abilities,
        personality: Option<&Personality>,
        priority_table: Option<&[WeaponTweak]>,
        tweaks: &[WeaponTweak],
    ) -> Self {
        let game = &venue.game;
        let params = personality.map_or(CombatParams::CLASSIC, |personality| {
            personality.params_in(game)
        });
        let damage_model = DamageModel {
            abilities,
            game_mode: venue.mode,
            target_evasion: params.evasion,
        };
        let mut weapon_ratings = Self {
            ratings: game
                .weapons
                .iter()
                .map(|weapon| rate(&damage_model, game, weapon))
                .collect(),
            preferred_ranges: game
                .weapons
                .iter()
                .map(|weapon| find_preferred_range(&damage_model, game, weapon))
                .collect(),
            damage_model,
            preferences: vec![WeaponPreference::UNRESTRICTED; game.weapons.len()],
            botskill: skill.botskill() as f32,
            favourites: personality.map_or(0, |personality| favourite_bits(personality, game)),
            loyalty: params.loyalty,
            chooses_by_priority: priority_table.is_some(),
        };
        if let Some(table) = priority_table {
            weapon_ratings.apply_priority_table(game, table);
        }
        weapon_ratings.apply_tweaks(game, tweaks);
        weapon_ratings
    }

    fn apply_tweaks(&mut self, game: &Game, tweaks: &[WeaponTweak]) {
        for tweak in tweaks {
            if let Some(weapon) = game.weapon_by_classname(&tweak.classname) {
                self.preferences[weapon].apply(tweak);
            }
        }
    }

    /// Applies the table if it is for this game, and makes up preferences for what it leaves out.
    fn apply_priority_table(&mut self, game: &Game, table: &[WeaponTweak]) {
        let mut listed: Vec<WeaponId> = table
            .iter()
            .filter_map(|tweak| game.weapon_by_classname(&tweak.classname))
            .collect();
        listed.dedup();
        if listed.len() >= MIN_TABLE_MATCHES {
            self.apply_tweaks(game, table);
        } else {
            listed.clear();
        }
        for (id, weapon) in game.weapons.iter().enumerate() {
            if listed.contains(&id) {
                continue;
            }
            let priority = self.priority_of_unlisted(game, id, &listed);
            let preference = &mut self.preferences[id];
            preference.priority = priority;
            limit_to_useful_distances(&mut preference.primary, weapon);
            if let Some(secondary) = weapon.secondary {
                limit_to_useful_distances(&mut preference.secondary, &game.weapons[secondary]);
            }
        }
    }

    /// Places a weapon just before the best of the listed ones that do less damage. If there is
    /// none, its priority is its rank by damage.
    fn priority_of_unlisted(&self, game: &Game, weapon: WeaponId, listed: &[WeaponId]) -> f32 {
        let rating = self.ratings[weapon];
        let before_weaker = listed
            .iter()
            .filter(|&&other| self.ratings[other] < rating && !game.weapons[other].is_melee_range())
            .map(|&other| self.preferences[other].priority - UNLISTED_PRIORITY_STEP)
            .reduce(f32::min);
        let stronger_count = self
            .ratings
            .iter()
            .filter(|&&other_rating| other_rating > rating)
            .count();
        before_weaker.unwrap_or(stronger_count as f32)
    }

    /// Returns the preferences for the weapon that `fire_mode` belongs to.
    pub fn preference(&self, game: &Game, fire_mode: WeaponId) -> &WeaponPreference {
        &self.preferences[game.primary_weapon(fire_mode)]
    }

    pub(super) fn fire_preference(&self, game: &Game, fire_mode: WeaponId) -> &FirePreference {
        let preference = self.preference(game, fire_mode);
        if game.primary_weapon(fire_mode) == fire_mode {
            &preference.primary
        } else {
            &preference.secondary
        }
    }

    pub(super) fn is_favourite(&self, weapon: WeaponId) -> bool {
        (self.favourites >> weapon) & 1 != 0
    }

    /// Returns whether the bot may use `fire_mode` on something at `distance`.
    pub(super) fn permits(
        &self,
        game: &Game,
        status: &Status,
        fire_mode: WeaponId,
        distance: f32,
    ) -> bool {
        let weapon = &game.weapons[fire_mode];
        let preference = self.preference(game, fire_mode);
        let fire = self.fire_preference(game, fire_mode);
        let has_enough_ammo = weapon
            .ammo
            .is_none_or(|ammo| status.inventory.ammo[ammo] as f32 >= fire.min_ammo);
        let needs_air = weapon.fails_under_water || preference.can_use_underwater == 0.0;
        let would_discharge = weapon.discharge_damage.is_some() && status.body.is_swimming();
        let is_hindered_by_water = (needs_air && status.is_submerged()) || would_discharge;
        // With no other weapon, the bot risks its own splash.
        let is_only_weapon = || {
            status
                .inventory
                .usable_weapons(game)
                .all(|other| other == fire_mode)
        };
        let is_far_enough =
            distance >= fire.min_distance || (weapon.splash_radius() > 0.0 && is_only_weapon());

        // A weapon that does no damage by a hit is only ever thrown on purpose.
        let is_only_for_throwing =
            weapon.is_thrown() && weapon.damage == 0 && weapon.mine().is_none();

        preference.is_enabled()
            && !is_only_for_throwing
            && self.botskill <= preference.worst_botskill
            && is_far_enough
            && distance <= fire.max_distance
            && has_enough_ammo
            && !is_hindered_by_water
            && !weapon.has_action(WeaponAction::Detonate)
    }

    /// Returns the damage that a weapon is expected to do in a fight, as a mean over all ranges.
    pub fn rating(&self, weapon: WeaponId) -> f32 {
        self.ratings[weapon]
    }

    /// Returns the rating of the best weapon that has enough ammunition for a fight.
    pub fn firepower(&self, game: &Game, inventory: &Inventory) -> f32 {
        let seconds_of_fire = |weapon: WeaponId| {
            inventory.shots_left(game, weapon) as f32 * game.weapons[weapon].refire_seconds
        };
        inventory
            .usable_weapons(game)
            .filter(|&weapon| seconds_of_fire(weapon) >= FIGHT_SECONDS)
            .map(|weapon| self.rating(weapon))
            .fold(0.0, f32::max)
    }

    /// Returns the furthest distance at which `weapon` still does most of the damage that it can.
    pub fn preferred_range(&self, weapon: WeaponId) -> f32 {
        self.preferred_ranges[weapon]
    }

    pub(super) fn expected_damage(
        &self,
        game: &Game,
        fire_mode: WeaponId,
        distance: f32,
        shots: i32,
    ) -> f32 {
        self.damage_model
            .expected_damage(game, &game.weapons[fire_mode], distance, shots)
    }
}

/// Rates a weapon by the better of its two fire modes.
fn rate(model: &DamageModel, game: &Game, weapon: &Weapon) -> f32 {
    let mean_damage = |fire_mode: &Weapon| {
        let damage_at = |range: f32| model.expected_damage(game, fire_mode, range, UNLIMITED_SHOTS);
        let mean = RATED_RANGES.into_iter().map(damage_at).sum::<f32>() / RATED_RANGES.len() as f32;
        if mean > 0.0 {
            return mean;
        }
        // A weapon that is of no use at the usual ranges is still better than none.
        LAST_RESORT_SHARE * damage_at(fire_mode.range.min(RATED_RANGES[0]))
    };
    let secondary_damage = weapon
        .secondary
        .map_or(0.0, |secondary| mean_damage(&game.weapons[secondary]));
    secondary_damage.max(mean_damage(weapon))
}

fn find_preferred_range(model: &DamageModel, game: &Game, weapon: &Weapon) -> f32 {
    let damage_at = |range: f32| model.expected_damage(game, weapon, range, UNLIMITED_SHOTS);
    let best_damage = RATED_RANGES.into_iter().map(damage_at).fold(0.0, f32::max);
    let is_suitable = |&range: &f32| damage_at(range) > MIN_SUITABLE_DAMAGE_FRACTION * best_damage;
    RATED_RANGES.into_iter().rfind(is_suitable).unwrap_or(0.0)
}

fn favourite_bits(personality: &Personality, game: &Game) -> u32 {
    let favourites = personality
        .favourite_weapons
        .iter()
        .filter_map(|name| game.weapon_by_classname(name));
    favourites.fold(0, |bits, weapon| bits | (1 << weapon))
}

fn limit_to_useful_distances(preference: &mut FirePreference, fire_mode: &Weapon) {
    preference.min_distance = fire_mode.splash_radius();
    preference.max_distance = fire_mode.range + UNLISTED_RANGE_MARGIN;
}
