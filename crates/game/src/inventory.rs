use crate::{ClassId, Game, Gives, Holdable, Mode, Powerup, Research, WeaponId};

/// The most weapons, and kinds of ammunition, that a game can have.
pub const MAX_WEAPONS: usize = 32;

/// What a player has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inventory {
    /// In a game that has them.
    pub class: Option<ClassId>,
    /// At 0 or less the player is dead.
    pub health: i32,
    /// In points.
    pub armour: i32,
    /// The share of damage that the armour absorbs, if that is not the game's usual one.
    pub armour_share: Option<f32>,
    /// Half-Life's module.
    pub has_long_jump: bool,
    /// What limits its pickups, in a mode that has research.
    pub research: Option<Research>,
    /// One bit for each [`WeaponId`].
    pub weapons: u32,
    /// The rounds of each kind, in the order of the game's file.
    pub ammo: [i32; MAX_WEAPONS],
    /// By weapon, the rounds that are missing from its clip. Those in it count as part of `ammo`.
    pub spent: [u8; MAX_WEAPONS],
    /// Seconds left, by [`Powerup`].
    #[doc(hidden)]
    pub powerups: [f32; Powerup::ALL.len()],
    /// Carried until it is used.
    pub holdable: Option<Holdable>,
    /// Leaves room for more fields: a literal ends in `..`.
    #[doc(hidden)]
    pub _more: (),
}

impl Inventory {
    /// With so many seconds of a power-up left.
    #[must_use]
    pub fn with_powerup(mut self, powerup: Powerup, seconds: f32) -> Self {
        self.powerups[powerup as usize] = seconds;
        self
    }
}

#[doc(hidden)]
impl Inventory {
    pub fn at_spawn(game: &Game, mode: Mode) -> Self {
        let mut inventory = Self { health: game.player.spawn_health, ..Self::default() };
        for id in 0..game.weapons.len() {
            inventory.weapons |= u32::from(game.weapons[game.holder(id)].start) << id;
        }
        for (held, ammo) in inventory.ammo.iter_mut().zip(&game.ammo) {
            *held = ammo.team_start.filter(|_| mode == Mode::Team).unwrap_or(ammo.start);
        }
        inventory
    }

    /// With the health and weapons of a class.
    pub fn of_class(mut self, game: &Game, id: Option<ClassId>) -> Self {
        if let Some(class) = game.class(id) {
            (self.class, self.health) = (id, class.health);
            class.weapons.iter().for_each(|&weapon| _ = self.take(game, Gives::Weapon(weapon), 0, true));
        }
        self
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    #[inline]
    pub fn holds(&self, weapon: WeaponId) -> bool {
        weapon < MAX_WEAPONS && self.weapons >> weapon & 1 != 0
    }

    #[inline]
    pub fn has(&self, powerup: Powerup) -> bool {
        self.powerups[powerup as usize] > 0.0
    }

    /// The shots that `weapon` has left; `i32::MAX` if it needs no ammunition.
    #[inline]
    pub fn shots(&self, game: &Game, weapon: WeaponId) -> i32 {
        let weapon = &game.weapons[weapon];
        weapon.ammo.map_or(i32::MAX, |ammo| self.ammo[ammo] / weapon.ammo_per_shot)
    }

    /// Those of them that can be fired without reloading.
    pub fn loaded(&self, game: &Game, mode: WeaponId) -> i32 {
        let in_clip =
            |(holder, clip): (WeaponId, u8)| i32::from(clip - self.spent[holder]) / game.weapons[mode].ammo_per_shot;
        clip_of(game, mode).map_or(i32::MAX, in_clip).min(self.shots(game, mode))
    }

    pub fn can_reload(&self, game: &Game, weapon: WeaponId) -> bool {
        self.spent[weapon] > 0 && self.shots(game, weapon) > self.loaded(game, weapon)
    }

    pub fn spend(&mut self, game: &Game, mode: WeaponId, rounds: i32) {
        if let Some(ammo) = game.weapons[mode].ammo {
            self.ammo[ammo] -= rounds;
        }
        if let Some((holder, clip)) = clip_of(game, mode) {
            self.spent[holder] = (i32::from(self.spent[holder]) + rounds).min(clip.into()) as u8;
        }
    }

    /// Health above this wears off.
    pub fn full_health(&self, game: &Game) -> i32 {
        game.class(self.class).map_or(game.player.full_health, |class| class.health)
            + self.research.map_or(0, |research| research.extra_health)
    }

    /// What the crate with this rank holds for this player, with the rounds for each.
    pub fn crate_contents(self, game: &Game, rank: u8) -> impl Iterator<Item = (WeaponId, i32)> {
        let is_inside = move |&(weapon, _): &(WeaponId, i32)| {
            self.research.is_none_or(|research| research.is_in_crate(game, rank, weapon))
        };
        game.items.iter().filter_map(|item| Some((item.gives.weapon()?, item.amount))).filter(is_inside)
    }

    /// The weapons and secondary fires that are held and have ammunition.
    pub fn usable(&self, game: &Game) -> impl Iterator<Item = WeaponId> {
        (0..game.weapons.len()).filter(move |&weapon| self.holds(weapon) && self.shots(game, weapon) > 0)
    }

    fn absorption(&self, game: &Game) -> f32 {
        self.armour_share.unwrap_or(game.player.armour_share)
    }

    /// In points of the game's usual armour.
    pub fn armour_worth(&self, game: &Game) -> f32 {
        self.armour as f32 * self.absorption(game) / game.player.armour_share.max(0.01)
    }

    /// The damage that it takes to kill this player.
    pub fn toughness(&self, game: &Game) -> f32 {
        let (health, armour) = (self.health.max(0) as f32, self.armour as f32 / game.player.armour_wear);
        (health + armour).min(health / (1.0 - self.absorption(game)).max(0.01))
    }

    /// Takes `damage`, sharing it with the armour.
    pub fn suffer(&mut self, game: &Game, damage: i32) {
        let wear = game.player.armour_wear;
        let absorbed = (damage as f32 * self.absorption(game) - 1e-3).ceil().min((self.armour as f32 / wear).floor());
        self.armour -= ((absorbed * wear).ceil() as i32).min(self.armour);
        self.health = self.health.saturating_sub(damage - absorbed as i32);
    }

    /// Picks something up, unless the player has no room for it. A weapon that is not `in_full` may only top its
    /// ammunition up to `amount`.
    pub fn take(&mut self, game: &Game, gives: Gives, amount: i32, in_full: bool) -> bool {
        let add = |held: &mut i32, amount: i32, limit: i32| {
            let has_room = *held < limit;
            if has_room {
                *held = held.saturating_add(amount).min(limit);
            }
            has_room
        };
        match gives {
            Gives::Health { limit } => {
                let limit = limit + self.full_health(game) - game.player.full_health;
                add(&mut self.health, amount, limit)
            }
            Gives::Armour { limit } => {
                add(&mut self.armour, amount, self.research.map_or(limit, |research| research.most_armour))
            }
            Gives::Crate(rank) => {
                let before = *self;
                before
                    .crate_contents(game, rank)
                    .for_each(|(weapon, rounds)| _ = self.take(game, Gives::Weapon(weapon), rounds, true));
                *self != before
            }
            Gives::Weapon(weapon) if self.research.is_some_and(|research| !research.allows(game, weapon)) => false,
            Gives::Weapon(weapon) if game.pickups.weapons_stay && self.holds(weapon) => false,
            Gives::Plate { share } => {
                let is_better = amount as f32 * share > self.armour as f32 * self.absorption(game);
                if is_better {
                    (self.armour, self.armour_share) = (amount, Some(share));
                }
                is_better
            }
            Gives::LongJump => !std::mem::replace(&mut self.has_long_jump, true),
            Gives::Ammo(ammo) => add(&mut self.ammo[ammo], amount, game.ammo[ammo].limit),
            Gives::Weapon(weapon) => {
                self.weapons |= 1 << weapon | 1 << game.weapons[weapon].secondary.unwrap_or(weapon);
                if let Some(ammo) = game.weapons[weapon].ammo {
                    let rounds = if in_full || !game.pickups.weapons_only_top_up {
                        amount
                    } else {
                        (amount - self.ammo[ammo]).max(1)
                    };
                    add(&mut self.ammo[ammo], rounds, game.ammo[ammo].limit);
                }
                true
            }
            Gives::Powerup(powerup) => {
                self.powerups[powerup as usize] += amount as f32;
                true
            }
            Gives::Holdable(holdable) => self.holdable.is_none() && self.holdable.replace(holdable).is_none(),
            Gives::Nothing => false,
        }
    }
}

/// The weapon whose clip `mode` fires from, and its size.
fn clip_of(game: &Game, mode: WeaponId) -> Option<(WeaponId, u8)> {
    let holder = game.holder(mode);
    let clip = game.weapons[holder].clip.filter(|_| game.weapons[holder].ammo == game.weapons[mode].ammo)?;
    Some((holder, clip))
}
