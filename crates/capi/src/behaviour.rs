//! Behaviours that are written in C.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use fragmind::{Behaviour, Bot, PlayerId, Progress, Transition};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, optional};
use crate::boundary::{Failure, FmVec3, Result, User, guard, null, out, text};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// A behaviour's view of its bot. It lasts for one callback.
pub type FmBot = u64;

pub const FM_UNDERWAY: u32 = 0;
pub const FM_ARRIVED: u32 = 1;
pub const FM_AS_NEAR_AS_POSSIBLE: u32 = 2;
pub const FM_NO_ROUTE: u32 = 3;

/// Something that a bot does. It says where to go and whom to fight; the way, dodging and aim are seen to for it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmBehaviour {
    pub size: u32,
    pub name: *const c_char,
    pub user: *mut c_void,
    /// This many seconds pass between updates.
    pub think_delay: f32,
    /// What it asks of the bot holds until it asks for something else. Only this callback is needed.
    pub update: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    pub enter: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    pub exit: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    /// Called once when a behaviour that has been accepted is needed no more.
    pub destroy: Option<unsafe extern "C" fn(user: *mut c_void)>,
}

impl_tagged!(FmBehaviour: name, user, think_delay, update, enter, exit, destroy);

/// What a bot knows of itself.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmSelf {
    pub size: u32,
    pub id: FmPlayer,
    /// The enemy in sight who is the most worth fighting, if any.
    pub enemy: FmPlayer,
    pub time: f64,
    pub position: FmVec3,
    pub health: i32,
    /// How many living players it has seen or heard.
    pub contacts: u32,
    /// The bot's own generator draws this number, from 0 to 1.
    pub random: f32,
}

impl_tagged!(FmSelf: id, enemy, time, position, health, contacts, random);

/// Another player, as a bot believes them to be.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmContact {
    pub size: u32,
    pub player: FmPlayer,
    pub position: FmVec3,
    /// The player was at that position this many seconds ago.
    pub age: f32,
    pub is_enemy: bool,
}

impl_tagged!(FmContact: player, position, age, is_enemy);

type Callback = Option<unsafe extern "C" fn(*mut c_void, FmBot)>;

struct Foreign {
    name: &'static str,
    user: User,
    think_delay: f32,
    callbacks: [Callback; 3],
    destroy: Option<unsafe extern "C" fn(*mut c_void)>,
}

struct Turn<'a, 'b, 'c> {
    bot: &'a mut Bot<'b, 'c>,
    transition: Transition,
}

thread_local! {
    /// The handle of the callback that is running, and its [`Turn`].
    static RUNNING: Cell<(FmBot, *mut c_void)> = const { Cell::new((0, std::ptr::null_mut())) };
}

/// Names and reasons are kept for good, so there is a limit to how many.
unsafe fn intern(name: &str, pointer: *const c_char) -> Result<&'static str> {
    static KNOWN: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let (text, mut known) = (unsafe { text(name, pointer) }?, KNOWN.lock().unwrap_or_else(PoisonError::into_inner));
    if !known.contains(&*text) && known.len() < 4096 {
        known.insert(Box::leak(text.clone().into()));
    }
    Ok(known.get(&*text).copied().unwrap_or("…"))
}

impl Foreign {
    unsafe fn new(behaviour: *const FmBehaviour) -> Result<Self> {
        let given = unsafe { tagged::read(behaviour) }?;
        let name = unsafe { intern("the behaviour's name", given.name) }?;
        let update = given.update.ok_or_else(|| null("update"))?;
        Ok(Self {
            name,
            user: User(given.user),
            think_delay: given.think_delay,
            callbacks: [given.enter, Some(update), given.exit],
            destroy: given.destroy,
        })
    }

    fn call(&self, callback: usize, bot: &mut Bot<'_, '_>) -> Transition {
        static NEXT: AtomicU64 = AtomicU64::new(1 << 62);
        let (mut turn, handle) = (Turn { bot, transition: Transition::Continue }, NEXT.fetch_add(1, Ordering::Relaxed));
        let outer = RUNNING.replace((handle, (&raw mut turn).cast()));
        // SAFETY: the host has given this function, and the pointer that goes with it.
        self.callbacks[callback].into_iter().for_each(|callback| unsafe { callback(self.user.0, handle) });
        RUNNING.set(outer);
        turn.transition
    }
}

impl Behaviour for Foreign {
    fn name(&self) -> &'static str {
        self.name
    }

    fn think_delay(&self) -> f32 {
        self.think_delay
    }

    fn enter(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(0, bot);
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        self.call(1, bot)
    }

    fn exit(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(2, bot);
    }
}

impl Drop for Foreign {
    fn drop(&mut self) {
        // SAFETY: as for the other callbacks.
        self.destroy.into_iter().for_each(|destroy| unsafe { destroy(self.user.0) });
    }
}

fn on_turn(bot: FmBot, call: impl FnOnce(&mut Turn<'_, '_, '_>) -> Result) -> FmStatus {
    guard(|| {
        let (handle, turn) = RUNNING.get();
        if handle != bot || turn.is_null() {
            return Err(Failure(
                FmStatus::FmErrorStale,
                "an FmBot lasts only for the callback that it was given to".to_owned(),
            ));
        }
        // The turn is lent to one call at a time, even if that calls back into the host.
        RUNNING.set((0, std::ptr::null_mut()));
        // SAFETY: `Foreign::call` keeps the turn alive, and leaves it alone, for as long as it is in `RUNNING`.
        let result = call(unsafe { &mut *turn.cast() });
        RUNNING.set((handle, turn));
        result
    })
}

/// Runs a behaviour in place of any earlier one or any order, until it is done or the bot dies. Keep names and reasons to
/// a fixed set: only 4,096 are told apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_interrupt(
    bots: FmBots,
    bot: FmPlayer,
    behaviour: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let (why, _) = (unsafe { intern("why", why) }?, bots.behaviour(id(bot))?);
        Ok(bots.interrupt(id(bot), unsafe { Foreign::new(behaviour) }?, why)?)
    })
}

/// Makes a behaviour the bot's brain. It is entered afresh after each death.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_brain(bots: FmBots, bot: FmPlayer, behaviour: *const FmBehaviour) -> FmStatus {
    on_bots(bots, |bots| {
        bots.behaviour(id(bot))?;
        Ok(bots.set_brain(id(bot), unsafe { Foreign::new(behaviour) }?)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_self(bot: FmBot, own: *mut FmSelf) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| {
        // The struct is checked first, so that a call that fails draws no random number.
        let output = unsafe { Output::new(own) }?;
        let random = bot.random();
        output.write(FmSelf {
            size: FmSelf::SIZE,
            id: bot.id().to_bits(),
            enemy: bot.enemy().map_or(0, PlayerId::to_bits),
            time: bot.time(),
            position: bot.position().into(),
            health: bot.health(),
            contacts: bot.contacts().count() as u32,
            random,
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_contact(bot: FmBot, index: u32, contact: *mut FmContact) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| {
        let known = bot.contacts().nth(index as usize).ok_or(fragmind::Error::Stale("contact"))?;
        let output = unsafe { Output::new(contact) }?;
        output.write(FmContact {
            size: FmContact::SIZE,
            player: known.player.to_bits(),
            position: known.position.into(),
            age: known.age,
            is_enemy: known.is_enemy,
        });
        Ok(())
    })
}

/// A place some way off that it can get to and back from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_somewhere(bot: FmBot, place: *mut FmVec3) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(_ = unsafe { out(place) }?.write(bot.somewhere().into())))
}

/// Sets off for a place, or keeps going. `progress` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_go_to(bot: FmBot, place: FmVec3, progress: *mut u32) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| {
        let number = match bot.go_to(place.into()) {
            Progress::Arrived => FM_ARRIVED,
            Progress::AsNearAsPossible => FM_AS_NEAR_AS_POSSIBLE,
            Progress::NoRoute => FM_NO_ROUTE,
            _ => FM_UNDERWAY,
        };
        Ok(unsafe { out(progress) }.into_iter().for_each(|progress| _ = progress.write(number)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_stand(bot: FmBot) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(bot.stand()))
}

/// Fires at an enemy whenever a shot would hit, however the bot is moving. 0 stops that.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_shoot_at(bot: FmBot, enemy: FmPlayer) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(bot.shoot_at(optional(enemy))))
}

/// Shoots at an enemy, and dodges about at the range that suits its weapon.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_fight(bot: FmBot, enemy: FmPlayer) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(bot.fight(id(enemy))))
}

/// Where to look while nothing else draws its eye. With NULL it looks where it goes.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_watch(bot: FmBot, place: Option<&FmVec3>) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(bot.watch(place.map(|&place| place.into()))))
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_crouch(bot: FmBot, crouches: bool) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| Ok(bot.crouch(crouches)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_say(bot: FmBot, words: *const c_char) -> FmStatus {
    on_turn(bot, |Turn { bot, .. }| unsafe { text("words", words) }.map(|words| bot.say(&words)))
}

/// After this update the behaviour ends, and the one below resumes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_done(bot: FmBot, why: *const c_char) -> FmStatus {
    on_turn(bot, |turn| unsafe { intern("why", why) }.map(|why| turn.transition = Transition::Done(why)))
}

/// After this update the behaviour ends, and another takes its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_change_to(bot: FmBot, next: *const FmBehaviour, why: *const c_char) -> FmStatus {
    unsafe { hand_over(bot, Transition::ChangeTo, next, why) }
}

/// After this update another behaviour runs on top of this one, until it is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_suspend_for(bot: FmBot, next: *const FmBehaviour, why: *const c_char) -> FmStatus {
    unsafe { hand_over(bot, Transition::SuspendFor, next, why) }
}

unsafe fn hand_over(
    bot: FmBot,
    how: fn(Box<dyn Behaviour>, &'static str) -> Transition,
    next: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    on_turn(bot, |turn| {
        let why = unsafe { intern("why", why) }?;
        unsafe { Foreign::new(next) }.map(|next| turn.transition = how(Box::new(next), why))
    })
}
