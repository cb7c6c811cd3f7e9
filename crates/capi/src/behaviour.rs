//! Behaviours that are written in C.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::sync::atomic::{AtomicU64, Ordering};

use fragmind::{Behaviour, Bot, PlayerId, Progress, Transition};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, optional};
use crate::boundary::{Failure, FmVec3, Result, User, guard, null, out, text};
use crate::objects::{FmBots, on_bots};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// A handle to the bot that a behaviour is running. It lasts for one callback, and gives
/// FM_ERROR_STALE after that.
pub type FmBot = u64;

/// The bot is on its way.
pub const FM_UNDERWAY: u32 = 0;
/// The bot is at the place.
pub const FM_ARRIVED: u32 = 1;
/// The bot cannot get to the place, and has come as near as it can.
pub const FM_AS_NEAR_AS_POSSIBLE: u32 = 2;
/// The bot has no route that leads towards the place.
pub const FM_NO_ROUTE: u32 = 3;

/// A behaviour is something that a bot does. It says where to go and whom to fight, and fragmind
/// sees to the route, the dodging and the aim.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmBehaviour {
    pub size: u32,
    pub name: *const c_char,
    pub user: *mut c_void,
    /// This many seconds pass between updates.
    pub think_delay: f32,
    /// Only this callback is needed. What it asks of the bot holds until it asks for something
    /// else.
    pub update: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    pub enter: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    pub exit: Option<unsafe extern "C" fn(user: *mut c_void, bot: FmBot)>,
    /// This is called once, when a behaviour that has been accepted is needed no more.
    pub destroy: Option<unsafe extern "C" fn(user: *mut c_void)>,
    /// This writes up to `capacity` bytes of the behaviour's state for `fm_save`, and returns how many
    /// there are. It is first called with a capacity of 0.
    pub save:
        Option<unsafe extern "C" fn(user: *mut c_void, bytes: *mut u8, capacity: usize) -> usize>,
}

impl_tagged!(FmBehaviour: name, user, think_delay, update, enter, exit, destroy, save);

/// This is what a bot knows of itself.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmSelf {
    pub size: u32,
    pub id: FmPlayer,
    /// This enemy in sight is the most worth fighting. It is 0 if there is none.
    pub enemy: FmPlayer,
    pub time: f64,
    pub position: FmVec3,
    pub health: i32,
    /// The bot has seen or heard this many living players.
    pub contacts: u32,
    /// The bot's own generator draws this number, from 0 to 1.
    pub random: f32,
    /// The bot holds this weapon.
    pub weapon: u32,
    /// That weapon can fire this many shots before it has to be reloaded.
    pub magazine: i32,
    /// A grenade from `fm_bot_throw` has yet to leave the bot's hand.
    pub is_throwing: bool,
}

impl_tagged!(FmSelf: id, enemy, time, position, health, contacts, random, weapon, magazine, is_throwing);

/// A contact is another player, as a bot believes them to be.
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

/// These handles are kept apart from those of players and objects, so that a mix-up is refused.
const FIRST_BOT_HANDLE: u64 = 1 << 62;

type Callback = Option<unsafe extern "C" fn(*mut c_void, FmBot)>;

/// A behaviour whose callbacks are the host's.
pub(crate) struct CBehaviour {
    name: &'static str,
    user: User,
    think_delay: f32,
    enter: Callback,
    update: Callback,
    exit: Callback,
    destroy: Option<unsafe extern "C" fn(*mut c_void)>,
    save: Option<unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> usize>,
}

/// What one callback may act on, and what it has decided.
struct CallbackState<'a, 'b, 'c> {
    bot: &'a mut Bot<'b, 'c>,
    transition: Transition,
}

thread_local! {
    /// The handle of the callback that is running, and its [`CallbackState`].
    static RUNNING: Cell<(FmBot, *mut c_void)> = const { Cell::new((0, std::ptr::null_mut())) };
}

/// Names and reasons are kept for good, so there is a limit to how many.
unsafe fn intern(name: &str, pointer: *const c_char) -> Result<&'static str> {
    let text = unsafe { text(name, pointer) }?;
    Ok(fragmind_support::label::intern(&text))
}

impl CBehaviour {
    pub(crate) unsafe fn new(behaviour: *const FmBehaviour) -> Result<Self> {
        let given = unsafe { tagged::read(behaviour) }?;
        let name = unsafe { intern("the behaviour's name", given.name) }?;
        let update = given.update.ok_or_else(|| null("update"))?;
        Ok(Self {
            name,
            user: User(given.user),
            think_delay: given.think_delay,
            enter: given.enter,
            update: Some(update),
            exit: given.exit,
            destroy: given.destroy,
            save: given.save,
        })
    }

    fn call(&self, callback: Callback, bot: &mut Bot<'_, '_>) -> Transition {
        static NEXT_HANDLE: AtomicU64 = AtomicU64::new(FIRST_BOT_HANDLE);
        let Some(callback) = callback else {
            return Transition::Continue;
        };
        let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
        let mut state = CallbackState {
            bot,
            transition: Transition::Continue,
        };
        let outer = RUNNING.replace((handle, (&raw mut state).cast()));
        // SAFETY: the host has given this function, and the pointer that goes with it.
        unsafe { callback(self.user.0, handle) };
        RUNNING.set(outer);
        state.transition
    }
}

impl Behaviour for CBehaviour {
    fn save(&self) -> Vec<u8> {
        let Some(save) = self.save else {
            return Vec::new();
        };
        let mut bytes = Vec::new();
        // SAFETY: the host has given this function, and there is room for as many bytes as it is told.
        unsafe {
            let count = save(self.user.0, bytes.as_mut_ptr(), 0);
            bytes.resize(count, 0);
            save(self.user.0, bytes.as_mut_ptr(), bytes.len());
        }
        bytes
    }

    fn name(&self) -> &'static str {
        self.name
    }

    fn think_delay(&self) -> f32 {
        self.think_delay
    }

    fn enter(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(self.enter, bot);
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        self.call(self.update, bot)
    }

    fn exit(&mut self, bot: &mut Bot<'_, '_>) {
        self.call(self.exit, bot);
    }
}

impl Drop for CBehaviour {
    fn drop(&mut self) {
        if let Some(destroy) = self.destroy {
            // SAFETY: the host has given this function, and the pointer that goes with it.
            unsafe { destroy(self.user.0) };
        }
    }
}

fn in_callback(
    bot: FmBot,
    call: impl FnOnce(&mut CallbackState<'_, '_, '_>) -> Result,
) -> FmStatus {
    guard(|| {
        let (handle, state) = RUNNING.get();
        if handle != bot || state.is_null() {
            return Err(Failure(
                FmStatus::FmErrorStale,
                "an FmBot lasts only for the callback that it was given to".to_owned(),
            ));
        }
        // The state is lent to one call at a time, even if that calls back into the host.
        RUNNING.set((0, std::ptr::null_mut()));
        // SAFETY: `CBehaviour::call` keeps the state alive, and leaves it alone, for as long as it
        // is in `RUNNING`.
        let result = call(unsafe { &mut *state.cast() });
        RUNNING.set((handle, state));
        result
    })
}

/// Runs the body of a call that acts on the bot of a callback.
pub(crate) fn on_bot(bot: FmBot, call: impl FnOnce(&mut Bot<'_, '_>) -> Result) -> FmStatus {
    in_callback(bot, |state| call(state.bot))
}

/// Runs a behaviour in place of any earlier one or any order, until it is done or the bot dies.
/// Keep names and reasons to a fixed set, since only 4,096 are told apart.
///
/// Fails with FM_ERROR_NULL if the behaviour has no name or no `update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_interrupt(
    bots: FmBots,
    bot: FmPlayer,
    behaviour: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let why = unsafe { intern("why", why) }?;
        // The bot is checked first, so that a behaviour that is refused is not destroyed.
        bots.behaviour(id(bot))?;
        let behaviour = unsafe { CBehaviour::new(behaviour) }?;
        bots.interrupt(id(bot), behaviour, why)?;
        Ok(())
    })
}

/// Makes a behaviour the bot's brain. It is entered afresh after each death.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_set_brain(
    bots: FmBots,
    bot: FmPlayer,
    behaviour: *const FmBehaviour,
) -> FmStatus {
    on_bots(bots, |bots| {
        // The bot is checked first, so that a behaviour that is refused is not destroyed.
        bots.behaviour(id(bot))?;
        let behaviour = unsafe { CBehaviour::new(behaviour) }?;
        bots.set_brain(id(bot), behaviour)?;
        Ok(())
    })
}

/// Gives what the bot knows of itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_self(bot: FmBot, own: *mut FmSelf) -> FmStatus {
    on_bot(bot, |bot| {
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
            weapon: bot.weapon() as u32,
            magazine: bot.magazine(),
            is_throwing: bot.is_throwing(),
        });
        Ok(())
    })
}

/// Gives one of the players whom the bot has seen or heard.
///
/// Fails with FM_ERROR_STALE unless `index` is below the `contacts` of `fm_bot_self`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_contact(
    bot: FmBot,
    index: u32,
    contact: *mut FmContact,
) -> FmStatus {
    on_bot(bot, |bot| {
        let known = bot
            .contacts()
            .nth(index as usize)
            .ok_or(fragmind::Error::Stale("contact"))?;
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

/// Gives a place some way off that the bot can get to and back from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_somewhere(bot: FmBot, place: *mut FmVec3) -> FmStatus {
    on_bot(bot, |bot| {
        let place = unsafe { out(place) }?;
        place.write(bot.somewhere().into());
        Ok(())
    })
}

/// Sends the bot towards a place, or keeps it going. `progress` gets FM_UNDERWAY, FM_ARRIVED,
/// FM_AS_NEAR_AS_POSSIBLE or FM_NO_ROUTE, and may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_go_to(bot: FmBot, place: FmVec3, progress: *mut u32) -> FmStatus {
    on_bot(bot, |bot| {
        let number = match bot.go_to(place.into()) {
            Progress::Arrived => FM_ARRIVED,
            Progress::AsNearAsPossible => FM_AS_NEAR_AS_POSSIBLE,
            Progress::NoRoute => FM_NO_ROUTE,
            _ => FM_UNDERWAY,
        };
        if let Ok(progress) = unsafe { out(progress) } {
            progress.write(number);
        }
        Ok(())
    })
}

/// Stops the bot where it is.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_stand(bot: FmBot) -> FmStatus {
    on_bot(bot, |bot| {
        bot.stand();
        Ok(())
    })
}

/// Has the bot fire at an enemy whenever a shot would hit, however it is moving. 0 stops that.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_shoot_at(bot: FmBot, enemy: FmPlayer) -> FmStatus {
    on_bot(bot, |bot| {
        bot.shoot_at(optional(enemy));
        Ok(())
    })
}

/// Has the bot shoot at an enemy, and dodge about at the range that suits its weapon. In a game
/// that is won from cover, it stops and aims instead.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_fight(bot: FmBot, enemy: FmPlayer) -> FmStatus {
    on_bot(bot, |bot| {
        bot.fight(id(enemy));
        Ok(())
    })
}

/// Has the bot look at a place while nothing else draws its eye. With NULL it looks where it goes.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_watch(bot: FmBot, place: Option<&FmVec3>) -> FmStatus {
    on_bot(bot, |bot| {
        bot.watch(place.map(|&place| place.into()));
        Ok(())
    })
}

/// Has the bot crouch, or stand up again.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_crouch(bot: FmBot, crouches: bool) -> FmStatus {
    on_bot(bot, |bot| {
        bot.crouch(crouches);
        Ok(())
    })
}

/// Has the bot chat. The game gets the words as a notice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_say(bot: FmBot, words: *const c_char) -> FmStatus {
    on_bot(bot, |bot| {
        let words = unsafe { text("words", words) }?;
        bot.say(&words);
        Ok(())
    })
}

/// Ends the behaviour after this update. The one below it resumes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_done(bot: FmBot, why: *const c_char) -> FmStatus {
    in_callback(bot, |state| {
        let why = unsafe { intern("why", why) }?;
        state.transition = Transition::Done(why);
        Ok(())
    })
}

/// Ends the behaviour after this update, and runs another in its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_change_to(
    bot: FmBot,
    next: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    unsafe { hand_over(bot, Transition::ChangeTo, next, why) }
}

/// Runs another behaviour on top of this one after this update, until that is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_suspend_for(
    bot: FmBot,
    next: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    unsafe { hand_over(bot, Transition::SuspendFor, next, why) }
}

unsafe fn hand_over(
    bot: FmBot,
    transition: fn(Box<dyn Behaviour>, &'static str) -> Transition,
    next: *const FmBehaviour,
    why: *const c_char,
) -> FmStatus {
    in_callback(bot, |state| {
        let why = unsafe { intern("why", why) }?;
        let next = unsafe { CBehaviour::new(next) }?;
        state.transition = transition(Box::new(next), why);
        Ok(())
    })
}
