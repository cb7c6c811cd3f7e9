//! A match: who is in it, what they are told to do, and the console.

use std::ffi::c_char;

use fragmind::{BotOptions, Bots, Brain, Notice, Order, PlayerId, Skill, Team, Venue};

use crate::FmStatus;
use crate::boundary::{FmVec3, Result, choose, lend, out, text};
use crate::level::fill;
use crate::objects::{FmBots, FmVenue, create, on_bots, with};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// A bot or a person. Where one is optional, 0 stands for none.
pub type FmPlayer = u64;

pub const FM_NO_TEAM: u32 = 0;
pub const FM_RED: u32 = 1;
pub const FM_BLUE: u32 = 2;
pub const FM_GREEN: u32 = 3;
pub const FM_YELLOW: u32 = 4;
pub const FM_ORANGE: u32 = 5;
pub const FM_PURPLE: u32 = 6;
pub const FM_WHITE: u32 = 7;
pub const FM_BLACK: u32 = 8;

pub const FM_BRAIN_TACTICIAN: u32 = 0;
pub const FM_BRAIN_OMICRON: u32 = 1;
pub const FM_BRAIN_ELIMINATOR: u32 = 2;
pub const FM_BRAIN_GRAVE: u32 = 3;
pub const FM_BRAIN_MUSKETEER: u32 = 4;
pub const FM_BRAIN_FORTRESS: u32 = 5;

pub const FM_NOTICE_NONE: u32 = 0;
/// The console has added a bot. It is dead until you spawn it.
pub const FM_NOTICE_JOINED: u32 = 1;
/// The console has removed one.
pub const FM_NOTICE_LEFT: u32 = 2;
pub const FM_NOTICE_SAID: u32 = 3;
/// The console's answer to a script that has waited.
pub const FM_NOTICE_PRINTED: u32 = 4;

const TEAMS: &[Option<Team>] = &[
    None,
    Some(Team::Red),
    Some(Team::Blue),
    Some(Team::Green),
    Some(Team::Yellow),
    Some(Team::Orange),
    Some(Team::Purple),
    Some(Team::White),
    Some(Team::Black),
];

/// These options say who a new bot is.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmBotOptions {
    pub size: u32,
    /// With NULL it chooses its own.
    pub name: *const c_char,
    pub team: u32,
    pub brain: u32,
    /// Skill runs from 0, easy, to 3, expert.
    pub skill: f32,
    /// Its skill follows each opponent's instead.
    pub adapts: bool,
}

impl_tagged!(FmBotOptions: name, team, brain, skill, adapts);

/// A notice tells the game what the console or a bot has done.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmNotice {
    pub size: u32,
    pub kind: u32,
    pub player: FmPlayer,
    pub text: *const c_char,
}

impl_tagged!(FmNotice: kind, player, text);

pub(crate) fn team(number: u32) -> Result<Option<Team>> {
    choose("team", number, TEAMS)
}

pub(crate) fn id(player: FmPlayer) -> PlayerId {
    PlayerId::from_bits(player)
}

pub(crate) fn optional(player: FmPlayer) -> Option<PlayerId> {
    (player != 0).then(|| id(player))
}

fn venue_of(venue: FmVenue) -> Result<Venue> {
    with(venue, |venue: &mut Venue| Ok(venue.clone()))
}

/// The same seed and the same calls give the same commands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bots_new(venue: FmVenue, seed: u64, bots: *mut FmBots) -> FmStatus {
    unsafe { create(bots, || Ok(Bots::new(&venue_of(venue)?, seed))) }
}

/// Players keep their handles, and are dead until you spawn them. Items, barriers, objectives and behaviours are gone.
#[unsafe(no_mangle)]
pub extern "C" fn fm_change_level(bots: FmBots, venue: FmVenue) -> FmStatus {
    on_bots(bots, |bots| venue_of(venue).map(|venue| bots.change_level(&venue)))
}

/// It is dead until you `fm_update` it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_bot(bots: FmBots, options: *const FmBotOptions, bot: *mut FmPlayer) -> FmStatus {
    const BRAINS: [Brain; 6] =
        [Brain::Tactician, Brain::Omicron, Brain::Eliminator, Brain::Grave, Brain::Musketeer, Brain::Fortress];
    on_bots(bots, |bots| {
        let given = unsafe { tagged::read(options) }?;
        let bot = unsafe { out(bot) }?;
        let skill = if given.adapts { Skill::Auto } else { Skill::Level(given.skill) };
        let mut options = BotOptions::from(skill);
        options.name = unsafe { text("the bot's name", given.name) }.ok();
        options.team = team(given.team)?;
        options.brain = choose("brain", given.brain, &BRAINS)?;
        let added = bots.add_bot(options)?;
        bot.write(added.to_bits());
        Ok(())
    })
}

/// Someone whom bots are to see and fight, but not to play.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_person(
    bots: FmBots,
    name: *const c_char,
    side: u32,
    person: *mut FmPlayer,
) -> FmStatus {
    on_bots(bots, |bots| unsafe {
        Ok(_ = out(person)?.write(bots.add_person(&text("name", name)?, team(side)?)?.to_bits()))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_remove(bots: FmBots, player: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.remove(id(player))?))
}

/// Writes up to `capacity` of the bots, and how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_list_bots(
    bots: FmBots,
    list: *mut FmPlayer,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    on_bots(bots, |bots| unsafe { fill(bots.bots().map(PlayerId::to_bits), list, capacity, count) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_name(bots: FmBots, player: FmPlayer, name: *mut *const c_char) -> FmStatus {
    on_bots(bots, |bots| Ok(_ = unsafe { out(name) }?.write(lend(bots.name(id(player))?))))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_team(bots: FmBots, player: FmPlayer, side: *mut u32) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(_ = unsafe { out(side) }?.write(bots.team(id(player))?.map_or(FM_NO_TEAM, |team| team as u32 + 1)))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn fm_set_team(bots: FmBots, player: FmPlayer, side: u32) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.set_team(id(player), team(side)?)?))
}

/// The bot goes there, firing on its way, and is then left to itself. Any order ends when the bot dies.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_go_to(bots: FmBots, bot: FmPlayer, place: FmVec3) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.order(id(bot), Order::GoTo(place.into()))?))
}

/// It goes there, and stays.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_guard(bots: FmBots, bot: FmPlayer, place: FmVec3) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.order(id(bot), Order::Guard(place.into()))?))
}

/// It keeps near a player, for as long as it knows where they are.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_follow(bots: FmBots, bot: FmPlayer, leader: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.order(id(bot), Order::Follow(id(leader)))?))
}

/// Ends an order, or a behaviour that has interrupted the bot.
#[unsafe(no_mangle)]
pub extern "C" fn fm_resume(bots: FmBots, bot: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.resume(id(bot))?))
}

/// A player has said something to their team, such as "Follow me!", which bots near them may answer and obey.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_hear(bots: FmBots, speaker: FmPlayer, words: *const c_char) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.hear(id(speaker), &unsafe { text("words", words) }?).map(drop)?))
}

/// Runs console commands, such as "bot_quota 8" or "help". They can name files. `printed` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_console(bots: FmBots, commands: *const c_char, printed: *mut *const c_char) -> FmStatus {
    on_bots(bots, |bots| {
        let answer = bots.console(&unsafe { text("commands", commands) }?)?;
        unsafe { out(printed) }.into_iter().for_each(|printed| _ = printed.write(lend(&answer)));
        Ok(())
    })
}

/// Takes the oldest. Its kind is `FM_NOTICE_NONE` once there are no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_next_notice(bots: FmBots, notice: *mut FmNotice) -> FmStatus {
    on_bots(bots, |bots| {
        // The struct is checked first, so that a call that fails leaves the notice in the queue.
        let output = unsafe { Output::new(notice) }?;
        let (kind, player, text) = match bots.next_notice() {
            Some(Notice::Joined(bot)) => (FM_NOTICE_JOINED, bot.to_bits(), lend("")),
            Some(Notice::Left(bot)) => (FM_NOTICE_LEFT, bot.to_bits(), lend("")),
            Some(Notice::Said(bot, text)) => (FM_NOTICE_SAID, bot.to_bits(), lend(&text)),
            Some(Notice::Printed(text)) => (FM_NOTICE_PRINTED, 0, lend(&text)),
            // The enum is non-exhaustive, so the compiler asks for `Some(_)`.
            Some(_) | None => (FM_NOTICE_NONE, 0, lend("")),
        };
        output.write(FmNotice { size: FmNotice::SIZE, kind, player, text });
        Ok(())
    })
}
