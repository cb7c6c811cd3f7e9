//! A script's view of the bot that its behaviour is running.

use std::ptr::NonNull;

use fragmind::{Bot, Pace, PlayerId, Progress, Transition};
use fragmind_support::label;
use godot::prelude::*;

use super::place_query::FragmindPlaceQuery;
use super::{FragmindBehaviour, ScriptBehaviour};
use crate::convert::{living_node, optional_position, position_or_null, to_array, to_vector};
use crate::running_match::Roster;

/// What a bot has sensed, and what a `FragmindBehaviour` can make it do.
///
/// It knows only what the bot has seen and heard, and lasts only for the call that it is given to. All
/// positions are global, and are those of a player's feet. Players are named by their bodies.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct FragmindMind {
    /// This is `None` once the call is over, since a script may keep the object.
    bot: Option<NonNull<Bot<'static, 'static>>>,
    roster: Roster,
    transition: Transition,
}

/// Takes the bot back from a mind when it is dropped, which also happens in a panic.
struct Loan(Gd<FragmindMind>);

impl Drop for Loan {
    fn drop(&mut self) {
        self.0.bind_mut().bot = None;
    }
}

impl FragmindMind {
    /// Lends a bot to a script for one call, and returns the transition that the script has asked for.
    pub(super) fn lend(
        bot: &mut Bot<'_, '_>,
        roster: &Roster,
        call: impl FnOnce(Gd<Self>),
    ) -> Transition {
        let mut loan = Loan(Gd::from_object(Self {
            bot: Some(NonNull::from(bot).cast()),
            roster: roster.clone(),
            transition: Transition::Continue,
        }));
        call(loan.0.clone());
        std::mem::replace(&mut loan.0.bind_mut().transition, Transition::Continue)
    }

    /// Returns the default, after a Godot error, if the call that the mind was lent for is over.
    #[allow(unsafe_code, reason = "a script cannot be given a borrow")]
    fn with_bot<T: Default>(&mut self, call: impl FnOnce(&mut Bot<'_, '_>) -> T) -> T {
        let Some(mut bot) = self.bot else {
            godot_error!("A FragmindMind lasts only for the call that it is given to.");
            return T::default();
        };
        // SAFETY: `lend` leaves its borrow alone until the loan has cleared the pointer, `&mut self` makes
        // this the only use, and `call` works for any lifetimes, so it cannot keep the bot.
        call(unsafe { bot.as_mut() })
    }

    fn player_of(&self, body: &Gd<Node>) -> Option<PlayerId> {
        let player = self.roster.player_of(body.instance_id());
        if player.is_none() {
            godot_error!("{} has no FragmindBot or FragmindPerson.", body.get_name());
        }
        player
    }

    fn body_of(&self, player: PlayerId) -> Option<Gd<Node3D>> {
        living_node(self.roster.body_of(player)?)
    }
}

#[godot_api]
impl FragmindMind {
    /// No route leads towards the place.
    #[constant]
    const NO_ROUTE: i64 = 0;
    /// The bot is on its way.
    #[constant]
    const UNDERWAY: i64 = 1;
    /// The bot is at the place.
    #[constant]
    const ARRIVED: i64 = 2;
    /// The bot cannot get to the place, and has come as near as it can.
    #[constant]
    const AS_NEAR_AS_POSSIBLE: i64 = 3;
    /// The bot runs.
    #[constant]
    const PACE_RUN: i64 = 0;
    /// The bot walks without footsteps.
    #[constant]
    const PACE_QUIET: i64 = 1;
    /// The bot sprints, if the game has that, while it has no target.
    #[constant]
    const PACE_SPRINT: i64 = 2;

    /// Returns where the bot's feet are.
    #[func]
    fn get_position(&mut self) -> Vector3 {
        self.with_bot(|bot| to_vector(bot.position()))
    }

    /// Returns the bot's health.
    #[func]
    fn get_health(&mut self) -> i32 {
        self.with_bot(|bot| bot.health())
    }

    /// Returns the seconds since the match has started.
    #[func]
    fn get_time(&mut self) -> f64 {
        self.with_bot(|bot| bot.time())
    }

    /// Returns the enemy in sight who is the most worth fighting, or `null`.
    #[func]
    fn get_enemy(&mut self) -> Option<Gd<Node3D>> {
        let enemy = self.with_bot(|bot| bot.enemy())?;
        self.body_of(enemy)
    }

    /// Lists the living players that the bot has seen or heard. Each has the keys `body`, `is_enemy`,
    /// `position` and `age`. The position is where they were last sensed, that many seconds ago.
    #[func]
    fn get_contacts(&mut self) -> Array<VarDictionary> {
        let contacts: Vec<_> = self.with_bot(|bot| bot.contacts().collect());
        let describe = |contact: fragmind::Contact| {
            Some(vdict! {
                "body" => &self.body_of(contact.player)?,
                "is_enemy" => contact.is_enemy,
                "position" => to_vector(contact.position),
                "age" => contact.age,
            })
        };
        contacts.into_iter().filter_map(describe).collect()
    }

    /// Returns a number from 0 to 1, from the bot's own seeded stream.
    #[func]
    fn random(&mut self) -> f32 {
        self.with_bot(|bot| bot.random())
    }

    /// Picks a place some way off that the bot can get to and back from.
    #[func]
    fn pick_somewhere(&mut self) -> Vector3 {
        self.with_bot(|bot| to_vector(bot.somewhere()))
    }

    /// Sets the bot off for a place, or keeps it going there. Returns `UNDERWAY`, `ARRIVED`,
    /// `AS_NEAR_AS_POSSIBLE` or `NO_ROUTE`.
    #[func]
    fn go_to(&mut self, position: Vector3) -> i64 {
        self.with_bot(|bot| match bot.go_to(to_array(position)) {
            Progress::Arrived => Self::ARRIVED,
            Progress::AsNearAsPossible => Self::AS_NEAR_AS_POSSIBLE,
            Progress::NoRoute => Self::NO_ROUTE,
            // The enum is non-exhaustive.
            _ => Self::UNDERWAY,
        })
    }

    /// Makes the bot stay where it is.
    #[func]
    fn stand(&mut self) {
        self.with_bot(|bot| bot.stand());
    }

    /// Makes the bot fire at an enemy whenever a shot would hit, however it is moving. `null` stops that.
    #[func]
    fn shoot_at(&mut self, enemy: Option<Gd<Node>>) {
        let enemy = enemy.and_then(|enemy| self.player_of(&enemy));
        self.with_bot(|bot| bot.shoot_at(enemy));
    }

    /// Makes the bot fight an enemy. It dodges while it fires, or stops to aim if moving widens its spread.
    #[func]
    fn fight(&mut self, enemy: Gd<Node>) {
        if let Some(enemy) = self.player_of(&enemy) {
            self.with_bot(|bot| bot.fight(enemy));
        }
    }

    /// Gives the bot a position to look at while nothing else draws its eye. With `null` it looks where it goes.
    #[func]
    fn watch(&mut self, position: Variant) {
        self.with_bot(|bot| bot.watch(optional_position(&position)));
    }

    /// Makes the bot crouch, or stand up again.
    #[func]
    fn crouch(&mut self, crouches: bool) {
        self.with_bot(|bot| bot.crouch(crouches));
    }

    /// Makes the bot chat, which its `said` signal passes on.
    #[func]
    fn say(&mut self, text: GString) {
        self.with_bot(|bot| bot.say(&text.to_string()));
    }

    /// Tells whether players at two places could see each other, smoke included.
    #[func]
    fn has_sight(&mut self, from: Vector3, to: Vector3) -> bool {
        self.with_bot(|bot| bot.has_sight(to_array(from), to_array(to)))
    }

    /// Returns the seconds that the best route between two places takes, or `INF` if there is none.
    #[func]
    fn get_travel_time(&mut self, from: Vector3, to: Vector3) -> f32 {
        let seconds = self.with_bot(|bot| bot.travel_time(to_array(from), to_array(to)));
        seconds.unwrap_or(f32::INFINITY)
    }

    /// Returns the best place for a query among those within `max_time` seconds of `start`, or `null` if none
    /// meets its requirements.
    #[func]
    fn find_place(
        &mut self,
        query: Gd<FragmindPlaceQuery>,
        start: Vector3,
        max_time: f32,
    ) -> Variant {
        let query = query.bind().describe(start, max_time);
        let place = self.with_bot(|bot| {
            bot.best_place(&query).unwrap_or_else(|error| {
                godot_error!("FragmindMind.find_place: {error}.");
                None
            })
        });
        position_or_null(place.map(|place| place.position))
    }

    /// Returns `place` if a player there can fire at `target`, or else a place a step aside that can, or `null`.
    #[func]
    fn find_firing_position(&mut self, place: Vector3, target: Vector3) -> Variant {
        position_or_null(
            self.with_bot(|bot| bot.firing_position(to_array(place), to_array(target))),
        )
    }

    /// Makes the bot's routes keep out of the sight of an enemy at a position. `null` ends that.
    #[func]
    fn avoid_sight_of(&mut self, position: Variant) {
        self.with_bot(|bot| bot.avoid_sight_of(optional_position(&position)));
    }

    /// Sets how fast and how loudly the bot travels, by one of the `PACE` constants.
    #[func]
    fn set_pace(&mut self, pace: i64) {
        let pace = match pace {
            Self::PACE_RUN => Pace::Run,
            Self::PACE_QUIET => Pace::Quiet,
            Self::PACE_SPRINT => Pace::Sprint,
            _ => {
                return godot_error!(
                    "FragmindMind.set_pace: {pace} is none of the PACE constants."
                );
            }
        };
        self.with_bot(|bot| bot.set_pace(pace));
    }

    /// Makes the bot look down its sights, or lower them again.
    #[func]
    fn use_sights(&mut self, uses_sights: bool) {
        self.with_bot(|bot| bot.use_sights(uses_sights));
    }

    /// Returns the number of the weapon in the bot's hand.
    #[func]
    fn get_weapon(&mut self) -> u32 {
        self.with_bot(|bot| bot.weapon() as u32)
    }

    /// Returns how many shots the weapon in hand can fire before it has to be reloaded.
    #[func]
    fn get_magazine(&mut self) -> i32 {
        self.with_bot(|bot| bot.magazine())
    }

    /// Returns how many shots a weapon has left. That is 0 for one that the bot does not have.
    #[func]
    fn get_shots_left(&mut self, weapon: u32) -> i32 {
        self.with_bot(|bot| bot.shots_left(weapon as usize))
    }

    /// Makes the bot hold a weapon. With -1, or one that it does not have, it chooses for itself.
    #[func]
    fn choose_weapon(&mut self, weapon: i32) {
        self.with_bot(|bot| bot.choose_weapon(usize::try_from(weapon).ok()));
    }

    /// With `true` the bot reloads whenever its magazine is not full, and with `false` never. Until this is
    /// called, it does when the magazine is empty or it has no target.
    #[func]
    fn reload(&mut self, reloads: bool) {
        self.with_bot(|bot| bot.reload(Some(reloads)));
    }

    /// Makes the bot fire at a position, whether or not anyone is there. `null` stops that.
    #[func]
    fn suppress(&mut self, position: Variant) {
        self.with_bot(|bot| bot.suppress(optional_position(&position)));
    }

    /// Makes the bot stop and throw a grenade to a place. Returns `false` if it has none, is throwing already,
    /// or finds no arc that spares its own team.
    #[func]
    fn throw(&mut self, grenade: u32, position: Vector3) -> bool {
        self.with_bot(|bot| bot.throw(grenade as usize, to_array(position)))
    }

    /// Makes the bot hold the use key, or let it go.
    #[func]
    fn hold_use_key(&mut self, holds_use_key: bool) {
        self.with_bot(|bot| bot.operate(holds_use_key));
    }

    /// Ends the behaviour after this update, and the one below it resumes. Use a fixed set of reasons, since
    /// each distinct text is kept for good.
    #[func]
    pub(super) fn done(&mut self, reason: GString) {
        self.transition = Transition::Done(label::intern(&reason.to_string()));
    }

    /// Ends the behaviour after this update, and runs another in its place.
    #[func]
    fn change_to(&mut self, next: Gd<FragmindBehaviour>, reason: GString) {
        let next = Box::new(ScriptBehaviour::new(next, &self.roster));
        self.transition = Transition::ChangeTo(next, label::intern(&reason.to_string()));
    }

    /// Runs another behaviour on top of this one after this update, until that is done.
    #[func]
    fn suspend_for(&mut self, next: Gd<FragmindBehaviour>, reason: GString) {
        let next = Box::new(ScriptBehaviour::new(next, &self.roster));
        self.transition = Transition::SuspendFor(next, label::intern(&reason.to_string()));
    }
}
