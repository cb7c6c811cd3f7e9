//! What the battle leaves share: sizing up the enemy, and what to do when the enemy has died.

use fragmind_game::Powerup;
use fragmind_world::Vec3;

use super::chat;
use super::seek_long_term_goal::SeekLongTermGoal;
use super::stand::Stand;
use super::state::OmicronState;
use crate::behaviours::stack::Transition;
use crate::context::BotContext;
use crate::memory::Contact;

/// An enemy who passes behind a pillar for less than this still counts as in sight.
const SIGHT_GRACE_SECONDS: f32 = 0.5;

const MAX_AGGRESSION: f32 = 100.0;
/// A bot retreats below the first aggression and chases above the second. The gap between them
/// keeps it from dithering.
const RETREAT_AGGRESSION: f32 = 45.0;
const CHASE_AGGRESSION: f32 = 55.0;
/// These odds give half of the full aggression. They are below 1, as even odds are worth a fight.
const NEUTRAL_ODDS: f32 = 0.75;

/// Against an enemy who is this much higher, the bot's strength counts for only this share.
const HIGH_GROUND_HEIGHT: f32 = 200.0;
const LOW_GROUND_STRENGTH_SHARE: f32 = 0.7;
/// An enemy is rated at least this high, even one whose weapon is unknown.
const MIN_ENEMY_FIREPOWER: f32 = 1.0;

/// The bot reacts to a kill of its own only within this time.
const RECENT_KILL_SECONDS: f64 = 1.0;

/// How the battle stands at this moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Battle {
    pub enemy_position: Vec3,
    pub seconds_unseen: f32,
    /// The will to fight, from 0 to [`MAX_AGGRESSION`].
    aggression: f32,
}

impl Battle {
    /// Makes the enemy the bot's target and sizes them up. Returns `None` if they are dead.
    pub fn target_enemy(bot: &mut BotContext<'_>, state: &OmicronState) -> Option<Self> {
        let enemy = bot.memory.contact(state.enemy)?;
        let odds = own_strength(bot, enemy) / enemy_strength(bot, enemy);
        let battle = Self {
            enemy_position: enemy.position,
            seconds_unseen: enemy.seconds_unseen(bot.time),
            aggression: MAX_AGGRESSION * odds / (odds + NEUTRAL_ODDS),
        };
        bot.intent.target = Some(state.enemy);
        Some(battle)
    }

    pub fn is_enemy_in_sight(&self) -> bool {
        self.seconds_unseen < SIGHT_GRACE_SECONDS
    }

    pub fn wants_to_retreat(&self) -> bool {
        self.aggression < RETREAT_AGGRESSION
    }

    pub fn wants_to_chase(&self) -> bool {
        self.aggression > CHASE_AGGRESSION
    }
}

fn own_strength(bot: &BotContext<'_>, enemy: &Contact) -> f32 {
    let game = &bot.venue.game;
    let inventory = &bot.status.inventory;
    let firepower = bot.firepower();
    let strength = firepower
        * damage_factor(bot, inventory.has_powerup(Powerup::Quad))
        * inventory.effective_health(game);
    let is_enemy_far_above = enemy.position.z > bot.origin().z + HIGH_GROUND_HEIGHT;
    if is_enemy_far_above {
        LOW_GROUND_STRENGTH_SHARE * strength
    } else {
        strength
    }
}

fn enemy_strength(bot: &BotContext<'_>, enemy: &Contact) -> f32 {
    let last_seen = enemy
        .last_sighting()
        .map(|sighting| sighting.player)
        .unwrap_or_default();
    let firepower = match last_seen.weapon {
        Some(weapon) => bot.weapon_ratings.rating(weapon).max(MIN_ENEMY_FIREPOWER),
        None => MIN_ENEMY_FIREPOWER,
    };
    firepower * damage_factor(bot, last_seen.has_quad) * enemy.toughness
}

fn damage_factor(bot: &BotContext<'_>, has_quad: bool) -> f32 {
    if has_quad {
        bot.venue.game.powerups.quad
    } else {
        1.0
    }
}

fn has_just_killed_enemy(bot: &BotContext<'_>, state: &OmicronState) -> bool {
    let kill = &bot.memory.last_kill;
    kill.is_own_kill && kill.victim == state.enemy && bot.time - kill.time < RECENT_KILL_SECONDS
}

/// Returns the change of leaf that follows the enemy's death.
pub(super) fn after_enemy_death(
    bot: &mut BotContext<'_>,
    state: &mut OmicronState,
) -> Transition<OmicronState> {
    if !has_just_killed_enemy(bot, state) {
        return Transition::change_to(SeekLongTermGoal, "the enemy died");
    }
    match chat::roll_kill_message(bot, &state.settings.chat) {
        Some(message) => {
            state.chat_message = message;
            Transition::change_to(Stand::default(), "killed the enemy and wants to chat")
        }
        None => Transition::change_to(SeekLongTermGoal, "killed the enemy"),
    }
}
