//! A player's health, armour, weapons and ammunition, and how damage and pickups change them.

use serde::{Deserialize, Serialize};

use crate::{ClassId, Game, Holdable, ItemEffect, MAX_WEAPONS, Mode, Powerup, Research, WeaponId};

/// A share that is used as a divisor is at least this.
const MIN_DIVISOR_SHARE: f32 = 0.01;
/// This keeps a product that should be a whole number from being rounded up to the next one.
const ROUNDING_TOLERANCE: f32 = 1e-3;
const RUNE_FACTOR: f32 = 2.0;

/// Everything that a player has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    /// The player's class, in a game that has classes.
    pub class: Option<ClassId>,
    /// The player's points of health. At 0 or less the player is dead.
    pub health: i32,
    /// The player's points of armour.
    pub armour: i32,
    /// The share of damage that the armour absorbs, if that is not the game's usual share.
    pub armour_share: Option<f32>,
    /// The player has Half-Life's long jump module.
    pub has_long_jump: bool,
    /// The team's research, which limits what the player can pick up in a mode that has it.
    pub research: Option<Research>,
    /// Bit `n` is set if the player holds weapon `n`.
    pub weapons: u32,
    /// The rounds of each kind of ammunition, in the order of the game's file.
    pub ammo: [i32; MAX_WEAPONS],
    /// The rounds that are missing from each weapon's clip. Those in a clip count towards `ammo`.
    pub spent: [u8; MAX_WEAPONS],
    /// The seconds that are left of each [`Powerup`].
    #[doc(hidden)]
    pub powerups: [f32; Powerup::ALL.len()],
    /// The item that the player carries until they use it.
    pub holdable: Option<Holdable>,
    /// This makes a struct literal end in `..`, which leaves room for more fields.
    #[doc(hidden)]
    pub _more: (),
}

impl Inventory {
    /// Returns this inventory with `seconds` of a power-up left.
    #[must_use]
    pub fn with_powerup(mut self, powerup: Powerup, seconds: f32) -> Self {
        self.powerups[powerup as usize] = seconds;
        self
    }
}

#[doc(hidden)]
impl Inventory {
    pub fn at_spawn(game: &Game, mode: Mode) -> Self {
        let mut inventory = Self {
            health: game.player.spawn_health,
            ..Self::default()
        };
        for fire_mode in 0..game.weapons.len() {
            if game.weapons[game.primary_weapon(fire_mode)].is_starting_weapon {
                inventory.weapons |= 1 << fire_mode;
            }
        }
        for (rounds, ammo) in inventory.ammo.iter_mut().zip(&game.ammo) {
            *rounds = ammo.start_in(mode);
        }
        inventory
    }

    /// Returns this inventory with the health and weapons of a class.
    pub fn with_class(mut self, game: &Game, id: Option<ClassId>) -> Self {
        if let Some(class) = game.class(id) {
            self.class = id;
            self.health = class.health;
            for &weapon in &class.weapons {
                self.take_weapon(game, weapon, 0, true);
            }
        }
        self
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    #[inline]
    pub fn has_weapon(&self, weapon: WeaponId) -> bool {
        weapon < MAX_WEAPONS && self.weapons >> weapon & 1 != 0
    }

    #[inline]
    pub fn has_powerup(&self, powerup: Powerup) -> bool {
        self.powerups[powerup as usize] > 0.0
    }

    /// Returns the weapon that a player spawns with in hand: the last that is not thrown.
    pub fn first_weapon_in_hand(&self, game: &Game) -> WeaponId {
        let weapons = self
            .usable_weapons(game)
            .filter(|&fire_mode| game.primary_weapon(fire_mode) == fire_mode);
        weapons
            .max_by_key(|&weapon| !game.weapons[weapon].is_thrown())
            .unwrap_or(0)
    }

    /// Returns how many shots `weapon` has left, or `i32::MAX` if it needs no ammunition.
    #[inline]
    pub fn shots_left(&self, game: &Game, weapon: WeaponId) -> i32 {
        let weapon = &game.weapons[weapon];
        weapon
            .ammo
            .map_or(i32::MAX, |ammo| self.ammo[ammo] / weapon.ammo_per_shot)
    }

    /// Returns whether `weapon` is held and has a shot left. It spares the division of
    /// [`Self::shots_left`].
    #[inline]
    pub fn can_use(&self, game: &Game, weapon: WeaponId) -> bool {
        if !self.has_weapon(weapon) {
            return false;
        }
        let weapon = &game.weapons[weapon];
        weapon
            .ammo
            .is_none_or(|ammo| self.ammo[ammo] >= weapon.ammo_per_shot)
    }

    /// Returns how many shots can be fired without reloading.
    pub fn shots_loaded(&self, game: &Game, fire_mode: WeaponId) -> i32 {
        let shots_left = self.shots_left(game, fire_mode);
        let Some(clip) = Clip::of(game, fire_mode) else {
            return shots_left;
        };
        let rounds_in_clip = i32::from(clip.size - self.spent[clip.weapon]);
        shots_left.min(rounds_in_clip / game.weapons[fire_mode].ammo_per_shot)
    }

    pub fn can_reload(&self, game: &Game, weapon: WeaponId) -> bool {
        self.spent[weapon] > 0 && self.shots_left(game, weapon) > self.shots_loaded(game, weapon)
    }

    /// Takes fired rounds out of the ammunition and the clip.
    pub fn spend_rounds(&mut self, game: &Game, fire_mode: WeaponId, rounds: i32) {
        if let Some(ammo) = game.weapons[fire_mode].ammo {
            self.ammo[ammo] -= rounds;
        }
        if let Some(clip) = Clip::of(game, fire_mode) {
            let spent = i32::from(self.spent[clip.weapon]) + rounds;
            self.spent[clip.weapon] = spent.min(clip.size.into()) as u8;
        }
    }

    /// Returns the health above which this player's health decays.
    pub fn full_health(&self, game: &Game) -> i32 {
        let base = game
            .class(self.class)
            .map_or(game.player.full_health, |class| class.health);
        base + self.research.map_or(0, |research| research.extra_health)
    }

    /// Lists the weapons that a crate of this rank holds for this player, each with its rounds.
    pub fn crate_contents(self, game: &Game, rank: u8) -> impl Iterator<Item = (WeaponId, i32)> {
        let weapons = game
            .items
            .iter()
            .filter_map(|item| Some((item.gives.weapon()?, item.amount)));
        weapons.filter(move |&(weapon, _)| {
            self.research
                .is_none_or(|research| research.is_in_crate(game, rank, weapon))
        })
    }

    /// Lists the weapons and secondary fires that are held and have ammunition.
    pub fn usable_weapons(&self, game: &Game) -> impl Iterator<Item = WeaponId> {
        (0..game.weapons.len()).filter(move |&weapon| self.can_use(game, weapon))
    }

    fn absorbed_share(&self, game: &Game) -> f32 {
        self.armour_share.unwrap_or(game.player.armour_share)
    }

    /// Returns what the armour is worth in points of the game's usual armour.
    pub fn armour_worth(&self, game: &Game) -> f32 {
        self.armour as f32 * self.absorbed_share(game)
            / game.player.armour_share.max(MIN_DIVISOR_SHARE)
    }

    /// Returns the damage that it takes to kill this player.
    pub fn effective_health(&self, game: &Game) -> f32 {
        let health = self.health.max(0) as f32;
        let armour_capacity = self.armour as f32 / game.player.armour_wear;
        let unabsorbed_share = (1.0 - self.absorbed_share(game)).max(MIN_DIVISOR_SHARE);
        (health + armour_capacity).min(health / unabsorbed_share) / self.damage_taken_scale()
    }

    /// Returns the factor by which power-ups multiply the damage that this player deals.
    pub fn damage_dealt_scale(&self, game: &Game) -> f32 {
        let quad = if self.has_powerup(Powerup::Quad) {
            game.powerups.quad
        } else {
            1.0
        };
        let strength = if self.has_powerup(Powerup::Strength) {
            RUNE_FACTOR
        } else {
            1.0
        };
        quad * strength
    }

    /// Returns the share of all damage that resistance lets through.
    pub fn damage_taken_scale(&self) -> f32 {
        if self.has_powerup(Powerup::Resistance) {
            RUNE_FACTOR.recip()
        } else {
            1.0
        }
    }

    /// Shares `damage` between the armour and the health.
    pub fn take_damage(&mut self, game: &Game, damage: i32) {
        let wear = game.player.armour_wear;
        let armour_capacity = (self.armour as f32 / wear).floor();
        let armour_part = (damage as f32 * self.absorbed_share(game) - ROUNDING_TOLERANCE).ceil();
        let absorbed = armour_part.min(armour_capacity);
        self.armour -= ((absorbed * wear).ceil() as i32).min(self.armour);
        self.health = self.health.saturating_sub(damage - absorbed as i32);
    }

    /// Picks something up, and returns whether the player had room for it. Unless
    /// `gives_full_amount` is set, a weapon may only top its ammunition up to `amount`.
    pub fn pick_up(
        &mut self,
        game: &Game,
        gives: ItemEffect,
        amount: i32,
        gives_full_amount: bool,
    ) -> bool {
        match gives {
            ItemEffect::Health { limit } => {
                let limit = limit + self.full_health(game) - game.player.full_health;
                add_up_to(&mut self.health, amount, limit)
            }
            ItemEffect::Armour { limit } => {
                let limit = self.research.map_or(limit, |research| research.most_armour);
                add_up_to(&mut self.armour, amount, limit)
            }
            ItemEffect::ReplacementArmour { share } => self.replace_armour(game, amount, share),
            ItemEffect::Weapon(weapon) => self.take_weapon(game, weapon, amount, gives_full_amount),
            ItemEffect::Crate(rank) => self.take_crate(game, rank),
            ItemEffect::Ammo(ammo) => {
                add_up_to(&mut self.ammo[ammo], amount, game.ammo[ammo].limit)
            }
            ItemEffect::LongJump => {
                let is_new = !self.has_long_jump;
                self.has_long_jump = true;
                is_new
            }
            ItemEffect::Powerup(powerup) => {
                self.powerups[powerup as usize] += amount as f32;
                true
            }
            ItemEffect::Holdable(holdable) => {
                let has_room = self.holdable.is_none();
                if has_room {
                    self.holdable = Some(holdable);
                }
                has_room
            }
            ItemEffect::Nothing => false,
        }
    }

    fn replace_armour(&mut self, game: &Game, points: i32, share: f32) -> bool {
        let is_better = points as f32 * share > self.armour as f32 * self.absorbed_share(game);
        if is_better {
            self.armour = points;
            self.armour_share = Some(share);
        }
        is_better
    }

    fn take_weapon(
        &mut self,
        game: &Game,
        id: WeaponId,
        rounds: i32,
        gives_full_amount: bool,
    ) -> bool {
        let needs_research = self
            .research
            .is_some_and(|research| !research.allows(game, id));
        if needs_research || (game.pickups.weapons_stay && self.has_weapon(id)) {
            return false;
        }
        let weapon = &game.weapons[id];
        self.weapons |= 1 << id;
        if let Some(secondary) = weapon.secondary {
            self.weapons |= 1 << secondary;
        }
        if let Some(ammo) = weapon.ammo {
            let only_tops_up = game.pickups.weapons_only_top_up && !gives_full_amount;
            let gained = if only_tops_up {
                (rounds - self.ammo[ammo]).max(1)
            } else {
                rounds
            };
            add_up_to(&mut self.ammo[ammo], gained, game.ammo[ammo].limit);
        }
        true
    }

    fn take_crate(&mut self, game: &Game, rank: u8) -> bool {
        let before = *self;
        for (weapon, rounds) in before.crate_contents(game, rank) {
            self.take_weapon(game, weapon, rounds, true);
        }
        *self != before
    }
}

/// Adds `amount` without passing `limit`, and returns whether there was any room.
fn add_up_to(count: &mut i32, amount: i32, limit: i32) -> bool {
    let has_room = *count < limit;
    if has_room {
        *count = count.saturating_add(amount).min(limit);
    }
    has_room
}

struct Clip {
    weapon: WeaponId,
    size: u8,
}

impl Clip {
    /// Returns the clip that `fire_mode` draws on. A secondary fire shares its weapon's clip if
    /// both use the same ammunition.
    fn of(game: &Game, fire_mode: WeaponId) -> Option<Self> {
        let weapon = game.primary_weapon(fire_mode);
        if game.weapons[weapon].ammo != game.weapons[fire_mode].ammo {
            return None;
        }
        Some(Self {
            weapon,
            size: game.weapons[weapon].clip_size?,
        })
    }
}
