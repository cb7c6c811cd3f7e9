//! The adapter that runs a host's own behaviour on the stack, and the controls that it is given.

use fragmind_game::WeaponId;
use fragmind_nav::{Goal, PlaceQuery, Progress, RatedPlace};
use fragmind_world::{PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use super::stack::{Behaviour, Transition};
use super::tactical;
use crate::context::{BotContext, FirePolicy, Intent, Movement, Pace};
use crate::{ContactSnapshot, Status, Venue};

/// A behaviour that a host has written. It knows what a built-in brain knows, and so plays as
/// fairly.
pub trait CustomBehaviour: Send {
    fn name(&self) -> &'static str;

    /// Returns the seconds between updates.
    fn think_delay(&self) -> f32;

    fn enter(&mut self, bot: Controls<'_, '_>);

    fn update(&mut self, bot: Controls<'_, '_>) -> HostTransition;

    fn exit(&mut self, bot: Controls<'_, '_>);
    /// Returns what the host needs, besides the name, to make the behaviour again.
    fn save(&self) -> Vec<u8>;
}

/// What a host's behaviour wants to happen after its update. The text is the reason.
pub enum HostTransition {
    Continue,
    /// This behaviour ends and the other takes its place.
    ChangeTo(Box<dyn CustomBehaviour>, &'static str),
    /// The other runs on top of this one until it is done.
    SuspendFor(Box<dyn CustomBehaviour>, &'static str),
    /// This behaviour ends and the one below resumes.
    Done(&'static str),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct HostBehaviour(pub Box<dyn CustomBehaviour>);

impl<State> Behaviour<State> for HostBehaviour {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn think_delay(&self) -> f32 {
        self.0.think_delay()
    }

    fn host_behaviour_mut(&mut self) -> Option<&mut Box<dyn CustomBehaviour>> {
        Some(&mut self.0)
    }

    fn enter(&mut self, bot: &mut BotContext<'_>, _: &mut State) {
        *bot.intent = Intent::default();
        self.0.enter(Controls { bot });
    }

    fn update(&mut self, bot: &mut BotContext<'_>, _: &mut State) -> Transition<State> {
        match self.0.update(Controls { bot }) {
            HostTransition::Continue => Transition::Continue,
            HostTransition::ChangeTo(next, reason) => Transition::change_to(Self(next), reason),
            HostTransition::SuspendFor(next, reason) => Transition::suspend_for(Self(next), reason),
            HostTransition::Done(reason) => Transition::Done(reason),
        }
    }

    fn exit(&mut self, bot: &mut BotContext<'_>, _: &mut State) {
        self.0.exit(Controls { bot });
    }
}

/// What a bot knows, and what it can be made to do. Each command holds until it is replaced.
pub struct Controls<'a, 'b> {
    bot: &'a mut BotContext<'b>,
}

impl Controls<'_, '_> {
    pub fn id(&self) -> PlayerId {
        self.bot.id
    }

    pub fn time(&self) -> f64 {
        self.bot.time
    }

    pub fn venue(&self) -> &Venue {
        self.bot.venue
    }

    pub fn status(&self) -> &Status {
        self.bot.status
    }

    /// Lists the other players that the bot knows of.
    pub fn known_players(&self) -> impl Iterator<Item = ContactSnapshot> {
        self.bot.memory.contacts.iter().map(ContactSnapshot::of)
    }

    /// Returns the position of a teammate who is within earshot.
    pub fn teammate_position(&self, id: PlayerId) -> Option<Vec3> {
        let teammate = self
            .bot
            .memory
            .teammates
            .iter()
            .find(|teammate| teammate.id == id)?;
        Some(teammate.origin)
    }

    /// Returns the enemy in sight who is the most worth fighting.
    pub fn best_enemy(&self) -> Option<PlayerId> {
        self.bot.best_enemy()
    }

    /// Draws a number from 0 up to 1 from the bot's own random stream.
    pub fn random(&mut self) -> f32 {
        self.bot.random.fraction()
    }

    /// Picks some open floor a good way off.
    pub fn wander_destination(&mut self) -> Vec3 {
        self.bot.wander_destination()
    }

    /// Sets off for `goal`, or keeps going, and tells how that is going.
    pub fn travel(&mut self, goal: Goal) -> Progress {
        // A duel from a halt must not leave the bot unable to fire on the way.
        self.bot.intent.fires_when_steady = false;
        self.bot.travel(goal)
    }

    /// Tells whether a bot that has arrived for this place is really there, and not only near it.
    pub fn has_floor_at(&self, place: Vec3) -> bool {
        self.bot.venue.has_floor_at(place)
    }

    /// Fights `enemy` as the game is best played: from a halt, or else dodging about.
    pub fn duel(&mut self, enemy: PlayerId) {
        if self.bot.venue.favours_cover {
            tactical::stand_and_aim(self.bot, enemy);
        } else {
            self.bot.intent.movement = Movement::Duel(enemy);
        }
    }

    pub fn has_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.bot.has_sight(from, to)
    }

    pub fn firing_position(&self, place: Vec3, target: Vec3) -> Option<Vec3> {
        self.bot
            .venue
            .terrain()
            .firing_position(&self.bot.world(), place, target)
    }

    pub fn best_place(&mut self, query: &PlaceQuery) -> Option<RatedPlace> {
        self.bot.choose_place("the host's query", query)
    }

    pub fn shun_sight_of(&mut self, watcher: Option<Vec3>) {
        self.bot.intent.shunned_watcher = watcher;
    }

    pub fn set_pace(&mut self, pace: Pace) {
        self.bot.intent.pace = pace;
    }

    pub fn use_sights(&mut self, uses_sights: bool) {
        self.bot.intent.uses_sights = uses_sights;
    }

    pub fn choose_weapon(&mut self, weapon: Option<WeaponId>) {
        self.bot.intent.weapon = weapon;
    }

    pub fn reload(&mut self, reloads: Option<bool>) {
        self.bot.intent.reloads = reloads;
    }

    pub fn shoot_at_point(&mut self, point: Option<Vec3>) {
        self.bot.intent.shoot_at = point;
    }

    pub fn operate(&mut self, holds_use_key: bool) {
        self.bot.intent.holds_use_key = holds_use_key;
    }

    /// Starts a throw, and returns whether there is an arc that leads to `target`.
    pub fn throw_at(&mut self, weapon: WeaponId, target: Vec3) -> bool {
        self.bot.throw_at(weapon, target)
    }

    pub fn is_throwing(&self) -> bool {
        self.bot.memory.throw.is_some()
    }

    pub fn stand(&mut self) {
        self.bot.intent.movement = Movement::Stand;
    }

    pub fn aim_at(&mut self, target: Option<PlayerId>, fires: bool) {
        self.bot.intent.target = target;
        self.bot.intent.fire_policy = if fires {
            FirePolicy::WhenOnTarget
        } else {
            FirePolicy::Hold
        };
    }

    /// Looks at a place unless something else draws the eye.
    pub fn watch(&mut self, place: Option<Vec3>) {
        self.bot.intent.expected_enemy_position = place;
    }

    pub fn crouch(&mut self, crouches: bool) {
        self.bot.intent.crouches = crouches;
    }

    pub fn say(&mut self, text: &str) {
        text.clone_into(&mut self.bot.decision.speech);
    }
}
