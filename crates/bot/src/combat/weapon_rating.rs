//! What each weapon is good for, worked out from the game's data alone, so that any game's weapons can be judged.

use fragmind_game::{Abilities, Game, Inventory, Mode, Skill, Weapon, WeaponAction, WeaponId};

use crate::combat::weapon_preferences::{Fire, Tweak, WeaponPreference};
use crate::settings::personality::{CombatParams, Personality};
use crate::{Status, Venue};

/// The distance that a weapon is chosen for while no enemy is known.
pub(crate) const USUAL_RANGE: f32 = 420.0;
/// A table of habits is for the game in play if it has this many of its weapons.
const LEAST_MATCHES: usize = 6;

/// Weapons are compared by what they do in this many seconds, which gives the first shot its due.
const HORIZON: f32 = 2.0;
/// Times what a favourite weapon is really good for.
const FAVOUR: f32 = 1.6;
/// Where the fights are by which weapons are rated.
const RANGES: [f32; 5] = [150.0, 280.0, 420.0, 650.0, 1000.0];

/// One bot's opinion of a game's weapons, which depends on how well it aims.
#[derive(Debug)]
pub(crate) struct WeaponRatings {
    abilities: Abilities,
    mode: Mode,
    figures: CombatParams,
    /// A bit for each weapon.
    favourites: u32,
    /// By weapon: the damage expected over all ranges.
    ratings: Vec<f32>,
    botskill: f32,
    /// By weapon.
    habits: Vec<WeaponPreference>,
    /// It goes by its habits' priorities, and not by the damage that it expects.
    keeps_priorities: bool,
}

impl WeaponRatings {
    pub fn new(
        venue: &Venue,
        (skill, abilities): (Skill, Abilities),
        personality: Option<&Personality>,
        table: Option<&[Tweak]>,
        tweaks: &[Tweak],
    ) -> Self {
        let (game, botskill, keeps_priorities) = (&venue.game, skill.botskill() as f32, table.is_some());
        let habits = vec![WeaponPreference::UNRESTRICTED; game.weapons.len()];
        let figures = personality.map_or(CombatParams::CLASSIC, |personality| personality.figures_in(game));
        let favoured = personality
            .into_iter()
            .flat_map(|personality| &personality.favourite_weapons)
            .filter_map(|name| game.weapon_of_class(name));
        let favourites = favoured.fold(0, |bits, weapon| bits | 1 << weapon);
        let mut weapon_ratings = Self {
            abilities,
            figures,
            favourites,
            mode: venue.mode,
            ratings: Vec::new(),
            botskill,
            habits,
            keeps_priorities,
        };
        let mean = |weapon: &Weapon| {
            RANGES.iter().map(|&range| weapon_ratings.damage(game, weapon, range, i32::MAX)).sum::<f32>()
                / RANGES.len() as f32
        };
        let rating = |weapon: &Weapon| weapon.secondary.map_or(0.0, |mode| mean(&game.weapons[mode])).max(mean(weapon));
        weapon_ratings.ratings = game.weapons.iter().map(rating).collect();
        if let Some(table) = table {
            weapon_ratings.learn(game, table);
        }
        weapon_ratings.apply(game, tweaks);
        weapon_ratings
    }

    fn apply(&mut self, game: &Game, tweaks: &[Tweak]) {
        for (weapon, tweak) in tweaks.iter().filter_map(|tweak| Some((game.weapon_of_class(&tweak.class)?, tweak))) {
            self.habits[weapon].apply(tweak);
        }
    }

    /// A weapon that the table lacks goes just before the best of those in it that do less damage.
    fn learn(&mut self, game: &Game, table: &[Tweak]) {
        let mut listed: Vec<WeaponId> = table.iter().filter_map(|tweak| game.weapon_of_class(&tweak.class)).collect();
        listed.dedup();
        if listed.len() < LEAST_MATCHES {
            listed.clear();
        } else {
            self.apply(game, table);
        }
        for (id, weapon) in game.weapons.iter().enumerate().filter(|(id, _)| !listed.contains(id)) {
            let is_weaker = |other: &&WeaponId| {
                self.ratings[**other] < self.ratings[id] && !game.weapons[**other].is_hand_to_hand()
            };
            let below =
                listed.iter().filter(is_weaker).map(|&other| self.habits[other].priority - 0.5).reduce(f32::min);
            let by_damage = self.ratings.iter().filter(|&&other| other > self.ratings[id]).count() as f32;
            let habit = &mut self.habits[id];
            habit.priority = below.unwrap_or(by_damage);
            for (fire, mode) in habit.fires.iter_mut().zip([Some(id), weapon.secondary].into_iter().flatten()) {
                (fire.min_distance, fire.max_distance) =
                    (game.weapons[mode].splash_radius(), game.weapons[mode].range + 32.0);
            }
        }
    }

    /// For a weapon or its secondary fire.
    pub fn habit(&self, game: &Game, mode: WeaponId) -> (&WeaponPreference, &Fire) {
        let habit = &self.habits[game.holder(mode)];
        (habit, &habit.fires[usize::from(game.holder(mode) != mode)])
    }

    /// Whether `mode` may be fired at something at `distance`.
    pub fn permits(&self, game: &Game, me: &Status, mode: WeaponId, distance: f32) -> bool {
        let ((habit, fire), weapon) = (self.habit(game, mode), &game.weapons[mode]);
        let minds_water = weapon.dry_only || habit.can_use_underwater == 0.0;
        habit.priority >= 0.0
            && self.botskill <= habit.skill
            && (fire.min_distance..=fire.max_distance).contains(&distance)
            && weapon.ammo.is_none_or(|ammo| me.inventory.ammo[ammo] as f32 >= fire.min_ammo)
            && !(minds_water && me.body.depth == 3)
            && !(weapon.discharge.is_some() && me.body.is_swimming())
            && !weapon.has_action(WeaponAction::Detonate)
    }

    pub fn rating(&self, weapon: WeaponId) -> f32 {
        self.ratings[weapon]
    }

    /// Of the best weapon that has enough ammunition for a fight.
    pub fn firepower(&self, game: &Game, inventory: &Inventory) -> f32 {
        let is_stocked =
            |&weapon: &WeaponId| inventory.shots(game, weapon) as f32 * game.weapons[weapon].refire >= HORIZON;
        inventory.usable(game).filter(is_stocked).map(|weapon| self.rating(weapon)).fold(0.0, f32::max)
    }

    /// The weapon or secondary fire for a target at `distance`, or for no target. `held` is the last choice, and a
    /// weapon's secondary fire is the habit's choice if `dice` is above its share of primary fire.
    pub fn choose(&self, game: &Game, me: &Status, distance: Option<f32>, (held, dice): (WeaponId, f32)) -> WeaponId {
        let (inventory, range) = (&me.inventory, distance.unwrap_or(USUAL_RANGE));
        // With time in hand, an empty clip is no drawback.
        let shots = |mode: WeaponId| {
            if distance.is_some() { inventory.loaded(game, mode) } else { inventory.shots(game, mode) }
        };
        let by_priority = |mode: WeaponId| {
            let habit = self.habit(game, mode).0;
            let is_habit = (game.holder(mode) != mode) == (dice >= habit.primary_fire_percent);
            let is_held_up = shots(mode) == 0 && game.weapons[game.holder(mode)].reload > HORIZON;
            -habit.priority + 0.01 * f32::from(is_habit) - 100.0 * f32::from(is_held_up)
        };
        let by_damage = |mode: WeaponId| {
            let damage = self.damage(game, &game.weapons[mode], range, shots(mode)) + 1e-3 * self.rating(mode);
            let damage = if self.favourites >> game.holder(mode) & 1 != 0 { damage * FAVOUR } else { damage };
            // Another weapon must be better by enough to be worth the time that changing takes.
            if game.holder(mode) == me.weapon { damage * self.figures.loyalty } else { damage }
        };
        let score = |&mode: &WeaponId| if self.keeps_priorities { by_priority(mode) } else { by_damage(mode) };
        let permitted = inventory.usable(game).filter(|&mode| self.permits(game, me, mode, range));
        let last_resort = || inventory.usable(game).find(|&mode| self.habit(game, mode).0.priority >= 0.0);
        permitted.max_by(|a, b| score(a).total_cmp(&score(b))).or_else(last_resort).unwrap_or(held)
    }

    /// The furthest from an enemy at which `weapon` still does most of what it can.
    pub fn preferred_range(&self, game: &Game, weapon: WeaponId) -> f32 {
        let weapon = &game.weapons[weapon];
        let damage = |range: f32| self.damage(game, weapon, range, i32::MAX);
        let best = RANGES.into_iter().map(damage).fold(0.0, f32::max);
        RANGES.into_iter().rfind(|&range| damage(range) > 0.85 * best).unwrap_or(0.0)
    }

    /// The damage expected within the horizon, against a dodging enemy, less the damage to oneself.
    fn damage(&self, game: &Game, weapon: &Weapon, distance: f32, shots: i32) -> f32 {
        let size = game.movement.standing.size() / 2.0;
        if distance > weapon.range + size.x {
            return 0.0;
        }
        let flight = weapon.projectile.as_ref().map_or(0.0, |projectile| distance / projectile.speed);
        let scatter = distance * (2.0 * self.abilities.aim_error).hypot(0.5 * weapon.spread).to_radians();
        let sideways =
            scatter.hypot(self.figures.evasion * game.movement.speed * (self.abilities.tracking_lag + flight));
        let within = |radius: f32, deviation: f32| radius / radius.hypot(1.25 * deviation);
        let direct = within(1.15 * size.x, sideways) * within(size.z, scatter);
        let charging = weapon
            .charge
            .map_or(0.0, |charge| charge.seconds.min(WeaponPreference::UNRESTRICTED.fires[0].charge_delay));
        let mut damage = direct
            * weapon.charged(self.mode, charging, i32::MAX).damage as f32
            * weapon.pellets as f32
            * weapon.power_at(distance);
        if let Some(projectile) = &weapon.projectile {
            let near = (within(0.6 * projectile.radius + size.x, sideways)
                * within(size.z + 0.3 * projectile.radius, scatter)
                - direct)
                .max(0.0);
            let backlash = (1.0 - (distance - 2.0 * size.x) / (projectile.radius + size.x)).max(0.0);
            damage += projectile.splash as f32 * (0.5 * near - 2.0 * backlash * game.player.self_damage);
            // What falls is hard to land, and what waits is no use in a fight.
            let farthest = projectile.speed * projectile.speed / projectile.gravity.max(1.0);
            damage *= if projectile.gravity > 0.0 { 0.6 * (1.0 - distance / farthest).max(0.0) } else { 1.0 };
            damage *= if projectile.mine.is_some() { 0.1 } else { 1.0 };
        }
        damage.max(0.0) * (1.0 + (HORIZON - charging) / (weapon.refire + charging)).min(shots as f32)
    }
}
