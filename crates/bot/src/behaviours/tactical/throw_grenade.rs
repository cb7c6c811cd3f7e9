//! Throwing a frag at an enemy in cover, and smoke across a sight line.

use fragmind_game::{Weapon, WeaponId};
use fragmind_support::label::{self, Label};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::stance::{health_share, look_for_enemy};
use super::threat::Threat;
use super::{THINK_DELAY_SECONDS, choice};
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// An enemy who was sensed longer ago than this may have moved on.
const MAX_AGE_SECONDS: f32 = 4.0;
/// Finding an arc takes time, so a bot that has found none waits for this long.
const RETRY_SECONDS: f32 = 1.5;
/// A bot throws no frag at an enemy who is nearer than this, since they could step out and fire first.
const MIN_FRAG_RANGE: f32 = 800.0;
/// A hurt bot throws smoke to block the sight of an enemy who is at least this far away.
const MIN_SMOKE_RANGE: f32 = 600.0;
/// The smoke lands this share of the way to the enemy.
const SMOKE_DISTANCE_SHARE: f32 = 0.5;
/// The smoke lands at most this far from the bot.
const MAX_SMOKE_DISTANCE: f32 = 550.0;

#[derive(Serialize, Deserialize)]
pub(super) struct ThrowGrenade {
    #[serde(with = "label")]
    name: Label,
}

impl ThrowGrenade {
    /// Starts a throw if one is worth making, and returns the change to this behaviour.
    pub fn consider<State>(bot: &mut BotContext<'_>, threat: Threat) -> Option<Transition<State>> {
        if threat.age > MAX_AGE_SECONDS || bot.time < bot.memory.firefight.next_throw_at {
            return None;
        }
        let throws_frag = Self::start_frag(bot, threat);
        if throws_frag {
            return Some(Transition::change_to(
                Self { name: "throw frag" },
                "the enemy is in cover",
            ));
        }
        let enemy = threat.seen_at?;
        let distance = enemy.distance(bot.origin());
        if distance < MIN_SMOKE_RANGE
            || health_share(bot) >= 1.0
            || bot.is_concealed(bot.origin(), enemy)
        {
            return None;
        }
        let smoke_distance = (SMOKE_DISTANCE_SHARE * distance).min(MAX_SMOKE_DISTANCE);
        let between = bot.origin().move_towards(enemy, smoke_distance);
        let floor = bot.venue.nav.floor_near(between)?;
        let throws_smoke = start_throw(bot, is_smoke_grenade, floor);
        throws_smoke.then(|| {
            Transition::change_to(
                Self {
                    name: "throw smoke",
                },
                "the enemy commands a long sight line",
            )
        })
    }

    /// Tries to start throwing a frag at the enemy. Returns whether the throw has started.
    pub fn start_frag(bot: &mut BotContext<'_>, threat: Threat) -> bool {
        let is_too_near = threat.position.distance(bot.origin()) < MIN_FRAG_RANGE;
        if is_too_near || bot.time < bot.memory.firefight.next_throw_at {
            return false;
        }
        bot.memory.firefight.next_throw_at = bot.time_after(RETRY_SECONDS);
        let Some(floor) = bot.venue.nav.floor_near(threat.position) else {
            return false;
        };
        start_throw(bot, Weapon::is_frag_grenade, floor)
    }
}

/// Throws smoke onto a place that has none yet, as soon as there is an arc that leads there.
pub(crate) fn throw_smoke_at(bot: &mut BotContext<'_>, place: Vec3) {
    let mut clouds = bot.memory.concealments.iter();
    let has_smoke = clouds.any(|cloud| cloud.centre.distance(place) < cloud.radius);
    if !has_smoke && bot.time >= bot.memory.firefight.next_throw_at {
        bot.memory.firefight.next_throw_at = bot.time_after(RETRY_SECONDS);
        start_throw(bot, is_smoke_grenade, place);
    }
}

fn is_smoke_grenade(weapon: &Weapon) -> bool {
    weapon.smoke().is_some()
}

fn start_throw(bot: &mut BotContext<'_>, is_wanted: fn(&Weapon) -> bool, place: Vec3) -> bool {
    let game = &bot.venue.game;
    let is_usable = |&weapon: &WeaponId| {
        is_wanted(&game.weapons[weapon]) && bot.weapon_ratings.preference(game, weapon).is_enabled()
    };
    let grenade = bot.status.inventory.usable_weapons(game).find(is_usable);
    let Some(grenade) = grenade else {
        return false;
    };
    bot.throw_at(grenade, place)
}

impl<State> Behaviour<State> for ThrowGrenade {
    fn name(&self) -> &'static str {
        self.name
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn can_linger(&self) -> bool {
        false
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        let enemy = look_for_enemy(bot);
        if enemy.is_none() && bot.memory.throw.is_some() {
            return Transition::Continue;
        }
        choice::next(bot)
    }
}
