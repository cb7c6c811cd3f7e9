//! A brain's whole view of the world, and what it can ask of the body.

pub(crate) mod intent;
mod places;
mod target_selection;

use std::cell::OnceCell;

use fragmind_game::{Abilities, Skill};
use fragmind_nav::{AreaId, Goal, PathFollower, Progress};
use fragmind_support::Random;
use fragmind_world::{PlayerId, Vec3};

pub(crate) use self::intent::{FirePolicy, Intent, Movement, Pace};
use crate::combat::weapon_rating::WeaponRatings;
use crate::memory::{Memory, Sighting};
use crate::settings::combat_params::CombatParams;
use crate::{
    Decision, Mission, Personality, Role, ScriptDirectives, Status, TeamOrders, Tuning, Venue,
};

/// Everything that a brain or a behaviour may read and change in one tick. The host's frame is left
/// out, so that they know only what is in the bot's memory.
pub(crate) struct BotContext<'a> {
    pub venue: &'a Venue,
    /// The game's clock, in seconds.
    pub time: f64,
    pub is_intermission: bool,
    /// What the bot knows of itself.
    pub status: &'a Status,
    pub id: PlayerId,
    pub skill: Skill,
    /// The bot's brain fights from cover in this game.
    pub uses_cover: bool,
    pub role: Role,
    pub mission: Option<Mission>,
    pub team_orders: TeamOrders,
    pub directives: &'a mut ScriptDirectives,
    pub abilities: &'a Abilities,
    pub personality: &'a Personality,
    pub params: &'a CombatParams,
    pub weapon_ratings: &'a WeaponRatings,
    /// This holds [`Self::firepower`] once it has been asked for.
    pub known_firepower: OnceCell<f32>,
    pub path_follower: &'a PathFollower,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
    pub intent: &'a mut Intent,
    pub tuning: &'a Tuning,
    /// Collects what the bot says, and what it reports to the host, in this tick.
    pub decision: &'a mut Decision,
}

impl BotContext<'_> {
    pub fn origin(&self) -> Vec3 {
        self.status.body.origin
    }

    /// Returns the navigation area that the bot is in, or else one near it.
    pub fn area(&self) -> Option<AreaId> {
        let nav = &self.venue.nav;
        self.path_follower
            .area(nav)
            .or_else(|| nav.area_near(self.origin()))
    }

    /// Returns the rating of the bot's best weapon that has enough ammunition for a fight.
    pub fn firepower(&self) -> f32 {
        *self.known_firepower.get_or_init(|| {
            self.weapon_ratings
                .firepower(&self.venue.game, &self.status.inventory)
        })
    }

    /// Returns the newest sighting of a player that the bot has had time to take in.
    pub fn lagged_sighting_of(&self, player: PlayerId) -> Option<&Sighting> {
        let contact = self.memory.contact(player)?;
        contact.lagged_sighting(self.time, self.abilities.tracking_lag)
    }

    /// Returns whether the bot knows of so many players that fine planning would come to nothing.
    pub fn is_in_a_brawl(&self) -> bool {
        self.memory.knows_of_a_brawl()
    }

    /// Returns the game time at which to think of something again. In a brawl the wait is longer.
    pub fn next_thought_after(&self, seconds: f32) -> f64 {
        const BRAWL_FACTOR: f32 = 2.0;

        let factor = if self.is_in_a_brawl() {
            BRAWL_FACTOR
        } else {
            1.0
        };
        self.time_after(factor * seconds)
    }

    /// Returns the game time `seconds` from now.
    pub fn time_after(&self, seconds: f32) -> f64 {
        self.time + f64::from(seconds)
    }

    /// Sets off for `goal`, or keeps going, and returns how the journey is going.
    pub fn travel(&mut self, goal: Goal) -> Progress {
        self.intent.movement = Movement::Travel(goal);
        self.path_follower.progress_to(goal)
    }
}
