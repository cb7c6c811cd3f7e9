//! What items are worth to a bot as it is now, and which one to go for.

use fragmind_game::{Gives, ItemId, Powerup};
use fragmind_nav::Goal;
use fragmind_world::Vec3;

use crate::Dropped;
use crate::context::Bot;

/// Seconds for which an item that could not be fetched is left alone.
const SHUN_TIME: f32 = 10.0;

/// An item that the bot knows of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Loot {
    Pickup(usize),
    Dropped { id: u32, origin: Vec3 },
}

impl Loot {
    pub fn goal(self) -> Goal {
        match self {
            Self::Pickup(pickup) => Goal::Pickup(pickup),
            Self::Dropped { origin, .. } => Goal::Place(origin),
        }
    }
}

/// Something of use that is believed to lie near.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Find {
    pub loot: Loot,
    pub place: Vec3,
    pub gives: Gives,
    pub weight: f32,
}

/// Going to one item, for a limited time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    loot: Loot,
    until: f64,
}

impl Errand {
    pub fn new(loot: Loot, until: f64) -> Self {
        Self { loot, until }
    }

    /// Why the errand is over, once it is.
    pub fn run(&self, bot: &mut Bot<'_>) -> Option<&'static str> {
        if bot.weight_of(self.loot, 0.0) == 0.0 {
            let has_picked_up = bot.memory.last_pickup.is_some_and(|time| bot.time - time < 0.2);
            return Some(if has_picked_up {
                "the item has been picked up"
            } else {
                "the item is gone, or of no more use"
            });
        }
        (bot.travel(self.loot.goal()).has_failed() || bot.time > self.until).then(|| {
            bot.give_up_on(self.loot, SHUN_TIME);
            "cannot get there"
        })
    }
}

/// A pickup that can be fetched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PickupOption {
    pub pickup: usize,
    pub weight: f32,
    /// To get there and, if need be, wait for it.
    pub seconds: f32,
}

impl Bot<'_> {
    /// About the points of health that an item is worth. In battle, what keeps the bot alive counts for more.
    pub fn weight(&self, gives: Gives, amount: i32) -> f32 {
        let (game, held) = (&self.venue.game, &self.me.inventory);
        let mut after = *held;
        if !after.take(game, gives, amount, false) {
            return 0.0;
        }
        let firepower = self.weapon_ratings.firepower(game, held).max(1.0);
        let urgency = if self.intent.target.is_some() { 1.25 } else { 1.0 };
        let rounds = |ammo: usize| {
            let weapons = (0..game.weapons.len())
                .filter(|&weapon| game.weapons[weapon].ammo == Some(ammo) && after.holds(weapon));
            let worth = |weapon: usize| {
                // Each second of fire is worth less than the one before.
                let stock = |rounds: i32| 1.0 - 1.0 / (1.0 + rounds as f32 * game.weapons[weapon].refire / 4.0);
                70.0 * (stock(after.ammo[ammo]) - stock(held.ammo[ammo]))
                    * (self.weapon_ratings.rating(weapon) / firepower).min(2.0)
            };
            weapons.map(worth).fold(0.0, f32::max)
        };
        match gives {
            Gives::Health { .. } => {
                let need = (1.0 - held.health as f32 / held.full_health(game) as f32).max(0.0);
                (after.health - held.health) as f32 * (1.0 + 3.0 * need) * urgency
            }
            Gives::Armour { .. } | Gives::Plate { .. } => {
                (after.armour_worth(game) - held.armour_worth(game)) / game.player.armour_wear * 1.1 * urgency
            }
            Gives::Weapon(weapon) => {
                let gain = if held.holds(weapon) {
                    0.0
                } else {
                    150.0 * (self.weapon_ratings.rating(weapon) / firepower - 0.9).clamp(0.01, 1.0)
                };
                gain + game.weapons[weapon].ammo.map_or(0.0, rounds)
            }
            Gives::Ammo(ammo) => rounds(ammo).max(1.0),
            Gives::Crate(rank) => {
                let weight = |(weapon, amount)| self.weight(Gives::Weapon(weapon), amount);
                held.crate_contents(game, rank).map(weight).sum::<f32>().max(1.0)
            }
            Gives::Powerup(Powerup::Quad | Powerup::Invulnerability) => 250.0,
            Gives::Powerup(Powerup::Flight) | Gives::Nothing => 0.0,
            Gives::Powerup(Powerup::Suit) if game.powerups.suit >= 1.0 => 10.0,
            Gives::Powerup(_) => 150.0,
            Gives::LongJump => 15.0,
            Gives::Holdable(_) => 40.0,
        }
    }

    /// The weight of an item that the bot believes to be there, or to be back within `seconds`.
    pub fn weight_of(&self, loot: Loot, seconds: f32) -> f32 {
        match loot {
            Loot::Pickup(pickup) if self.memory.shunned[pickup] > self.time => 0.0,
            Loot::Pickup(pickup)
                if self.venue.level.pickups[pickup].team.is_some_and(|team| self.me.team != Some(team)) =>
            {
                0.0
            }
            Loot::Pickup(pickup) if self.memory.pickups[pickup] <= self.after(seconds) => {
                self.venue.item(pickup).map_or(0.0, |(item, amount)| self.weight(item.gives, amount))
            }
            Loot::Pickup(_) => 0.0,
            Loot::Dropped { id, .. }
                if self.memory.shunned_drop.is_some_and(|(shunned, until)| shunned == id && until > self.time) =>
            {
                0.0
            }
            Loot::Dropped { id, .. } => {
                self.memory.dropped.iter().find(|dropped| dropped.id == id).map_or(0.0, |dropped| {
                    let item = &self.venue.game.items[dropped.item];
                    self.weight(item.gives, item.amount)
                })
            }
        }
    }

    /// If the pickup is of use, will be there within `patience` of the bot's arrival, and is safe to fetch.
    pub fn prospect(&self, pickup: usize, patience: f32) -> Option<PickupOption> {
        let (nav, here) = (&self.venue.nav, self.area()?);
        let (travel, there) = (nav.seconds_to(pickup, here, self.origin())?, nav.area_after(pickup)?);
        let weight = self.weight_of(Loot::Pickup(pickup), travel + patience);
        let is_safe = !nav.is_dead_end(here, there) && !nav.area(there).is_harmful();
        (weight > 0.0 && is_safe).then(|| PickupOption {
            pickup,
            weight,
            seconds: travel.max((self.memory.pickups[pickup] - self.time) as f32),
        })
    }

    pub fn finds_within(&self, range: f32) -> impl Iterator<Item = Find> {
        let (venue, origin) = (self.venue, self.origin());
        let pickups = venue
            .pickup_places
            .around(origin, range)
            .map(|id| (Loot::Pickup(id), venue.level.pickups[id].origin, venue.item_id(id)));
        let dropped = self
            .memory
            .dropped
            .iter()
            .map(|&Dropped { id, item, origin }| (Loot::Dropped { id, origin }, origin, Some(item)));
        let near = pickups.chain(dropped).filter(move |(_, place, _)| place.distance_squared(origin) < range * range);
        let find = |(loot, place, item): (Loot, Vec3, Option<ItemId>)| {
            Some(Find { loot, place, gives: venue.game.items[item?].gives, weight: self.weight_of(loot, 0.0) })
        };
        near.filter_map(find).filter(|find| find.weight > 0.0)
    }

    fn can_walk_straight_to(&self, find: &Find) -> bool {
        self.venue.game.pickups.touches(self.venue.nav.walk_towards(self.origin(), find.place), find.place)
    }

    /// Whether it is a straight walk away, or else in sight and safe to fetch within `seconds`.
    pub fn is_at_hand(&self, find: &Find, seconds: f32) -> bool {
        let is_soon = |pickup: usize| self.prospect(pickup, 0.0).is_some_and(|prospect| prospect.seconds < seconds);
        self.can_walk_straight_to(find)
            || (matches!(find.loot, Loot::Pickup(pickup) if is_soon(pickup)) && self.has_clear_line_to(find.place))
    }

    /// The weightiest item within `range` that the bot can walk straight to, with its weight.
    pub fn nearby_loot(&self, range: f32) -> Option<(Loot, f32)> {
        let direct = self.finds_within(range).filter(|find| self.can_walk_straight_to(find));
        direct.map(|find| (find.loot, find.weight)).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Takes a pickup off the bot's list for a while, as after failing to get there.
    pub fn give_up_on(&mut self, loot: Loot, seconds: f32) {
        match loot {
            Loot::Pickup(pickup) => self.memory.shunned[pickup] = self.after(seconds),
            Loot::Dropped { id, .. } => self.memory.shunned_drop = Some((id, self.after(seconds))),
        }
    }
}
