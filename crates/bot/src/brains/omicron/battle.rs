//! What the battle leaves have in common: their view of the enemy, the will to fight, and two ways out.

use fragmind_game::Powerup;
use fragmind_world::Vec3;

use super::agenda::{Agenda, Nearby};
use super::battle_get_item::{BattleGetItem, Previous};
use super::stand::Stand;
use super::{Exit, Leaf, chat};
use crate::context::Bot;

/// Seconds behind a pillar that do not count as being out of sight.
const BLINK: f32 = 0.3;
/// A bot retreats below the first of these and chases above the second. The gap keeps it from dithering.
const RETREAT_BELOW: f32 = 45.0;
const CHASE_ABOVE: f32 = 55.0;

/// How things stand with the enemy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battle {
    pub position: Vec3,
    pub seconds_unseen: f32,

    /// From 0 to 100.
    aggression: f32,
}

impl Battle {
    /// Aims the bot at its enemy and sizes them up. `Err` is where to go if they are dead.
    pub fn review(bot: &mut Bot<'_>, agenda: &mut Agenda) -> Result<Self, Exit> {
        let Some(enemy) = bot.memory.contact(agenda.enemy) else { return Err(after_death(bot, agenda)) };
        let (game, inventory) = (&bot.venue.game, &bot.me.inventory);
        let seen = enemy.last_sighting().map(|sighting| sighting.player).unwrap_or_default();
        let boost = |has_quad: bool| if has_quad { game.powerups.quad } else { 1.0 };
        let ours = bot.weapon_ratings.firepower(game, inventory)
            * boost(inventory.has(Powerup::Quad))
            * inventory.toughness(game);
        let theirs = seen.weapon.map_or(1.0, |weapon| bot.weapon_ratings.rating(weapon).max(1.0))
            * boost(seen.has_quad)
            * enemy.toughness;
        let is_far_above = enemy.position.z > bot.origin().z + 200.0;
        let odds = if is_far_above { 0.7 * ours } else { ours } / theirs;
        let battle = Self {
            position: enemy.position,
            seconds_unseen: enemy.seconds_unseen(bot.time),

            // Even odds are worth a fight.
            aggression: 100.0 * odds / (odds + 0.75),
        };
        bot.intent.target = Some(agenda.enemy);
        Ok(battle)
    }

    pub fn is_in_sight(&self) -> bool {
        self.seconds_unseen < BLINK
    }

    pub fn wants_to_retreat(&self) -> bool {
        self.aggression < RETREAT_BELOW
    }

    pub fn wants_to_chase(&self) -> bool {
        self.aggression > CHASE_ABOVE
    }
}

fn after_death(bot: &mut Bot<'_>, agenda: &mut Agenda) -> Exit {
    let kill = &bot.memory.last_kill;
    let is_own_kill = kill.is_own_kill && kill.victim == agenda.enemy && bot.time - kill.time < 1.0;
    Some(match is_own_kill {
        true if chat::after_kill(bot, agenda) => (Leaf::Stand(Stand::NEW), "killed the enemy and wants to chat"),
        true => (Leaf::SEEK, "killed the enemy"),
        false => (Leaf::SEEK, "the enemy died"),
    })
}

/// Off to a nearby item, if there is a useful one.
pub(super) fn for_nearby_item(bot: &Bot<'_>, agenda: &mut Agenda, previous: Previous) -> Exit {
    let found = agenda.looks_around(bot).then(|| bot.nearby_loot(agenda.settings.nearby_range))?;
    let (loot, _) = found.filter(|&(_, weight)| weight >= agenda.settings.least_battle_weight)?;
    Some((Leaf::BattleGetItem(BattleGetItem::new(Nearby::Item(loot), previous)), "a useful item is near"))
}
