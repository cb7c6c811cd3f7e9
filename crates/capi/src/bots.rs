//! A match: who is in it, what they are told to do, and the console.

use std::ffi::c_char;

use fragmind::{BotOptions, Bots, Brain, Notice, Order, PlayerId, Skill, Team, Venue};

use crate::FmStatus;
use crate::boundary::{FmVec3, Result, choose, fill, lend, out, text};
use crate::objects::{FmBots, FmVenue, create, on_bots, with};
use crate::tagged::{self, Output, Tagged, impl_tagged};

/// A handle to a bot or a person. Where a player is optional, 0 stands for none.
pub type FmPlayer = u64;

/// A player without a team fights everyone. The eight teams follow.
pub const FM_NO_TEAM: u32 = 0;
pub const FM_RED: u32 = 1;
pub const FM_BLUE: u32 = 2;
pub const FM_GREEN: u32 = 3;
pub const FM_YELLOW: u32 = 4;
pub const FM_ORANGE: u32 = 5;
pub const FM_PURPLE: u32 = 6;
pub const FM_WHITE: u32 = 7;
pub const FM_BLACK: u32 = 8;

/// This is fragmind's own brain, and the strongest. The five classic bots' brains follow.
pub const FM_BRAIN_TACTICIAN: u32 = 0;
pub const FM_BRAIN_OMICRON: u32 = 1;
pub const FM_BRAIN_ELIMINATOR: u32 = 2;
pub const FM_BRAIN_GRAVE: u32 = 3;
pub const FM_BRAIN_MUSKETEER: u32 = 4;
pub const FM_BRAIN_FORTRESS: u32 = 5;

/// There are no more notices.
pub const FM_NOTICE_NONE: u32 = 0;
/// The console has added a bot. It is dead until you spawn it.
pub const FM_NOTICE_JOINED: u32 = 1;
/// The console has removed a bot.
pub const FM_NOTICE_LEFT: u32 = 2;
/// A bot has chatted, or has called out to its team.
pub const FM_NOTICE_SAID: u32 = 3;
/// The console has answered a script that had to wait.
pub const FM_NOTICE_PRINTED: u32 = 4;
/// The navigation could not take in a change, and stays as it was. The text says why.
pub const FM_NOTICE_REBUILD_FAILED: u32 = 5;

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
    /// With NULL the bot chooses its own name.
    pub name: *const c_char,
    pub team: u32,
    pub brain: u32,
    /// Skill runs from 0, easy, to 3, expert.
    pub skill: f32,
    /// If this is set, the bot's skill follows each opponent's, and `skill` is not read.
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

/// Starts a match with no players. The same seed and the same calls give the same commands.
///
/// Fails with FM_ERROR_STALE if the venue has been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bots_new(venue: FmVenue, seed: u64, bots: *mut FmBots) -> FmStatus {
    unsafe { create(bots, || Ok(Bots::new(&venue_of(venue)?, seed))) }
}

/// Takes everyone to another level. Players keep their handles, and are dead until you spawn them.
/// Items, barriers, links, volumes, geometry, objectives and behaviours are gone.
#[unsafe(no_mangle)]
pub extern "C" fn fm_change_level(bots: FmBots, venue: FmVenue) -> FmStatus {
    on_bots(bots, |bots| {
        bots.change_level(&venue_of(venue)?);
        Ok(())
    })
}

/// Adds a bot, which is dead until `fm_update` gives it health.
///
/// ```c
/// FmBotOptions options = FM_NEW(FmBotOptions);
/// options.skill = 2;
/// FmPlayer bot;
/// fm_add_bot(bots, &options, &bot);
/// ```
///
/// Fails with FM_ERROR_INVALID if the skill, the team or the brain is out of range, or the match
/// has 4,096 players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_bot(
    bots: FmBots,
    options: *const FmBotOptions,
    bot: *mut FmPlayer,
) -> FmStatus {
    const BRAINS: [Brain; 6] = [
        Brain::Tactician,
        Brain::Omicron,
        Brain::Eliminator,
        Brain::Grave,
        Brain::Musketeer,
        Brain::Fortress,
    ];
    on_bots(bots, |bots| {
        let given = unsafe { tagged::read(options) }?;
        let bot = unsafe { out(bot) }?;
        let skill = if given.adapts {
            Skill::Auto
        } else {
            Skill::Level(given.skill)
        };
        let mut options = BotOptions::from(skill);
        options.name = unsafe { text("the bot's name", given.name) }.ok();
        options.team = team(given.team)?;
        options.brain = choose("brain", given.brain, &BRAINS)?;
        let added = bots.add_bot(options)?;
        bot.write(added.to_bits());
        Ok(())
    })
}

/// Adds a player whom the bots see and fight, but do not play.
///
/// Fails with FM_ERROR_INVALID if the team is out of range, or the match has 4,096 players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_add_person(
    bots: FmBots,
    name: *const c_char,
    side: u32,
    person: *mut FmPlayer,
) -> FmStatus {
    on_bots(bots, |bots| {
        let person = unsafe { out(person) }?;
        let name = unsafe { text("name", name) }?;
        let added = bots.add_person(&name, team(side)?)?;
        person.write(added.to_bits());
        Ok(())
    })
}

/// Removes a bot or a person from the match.
///
/// Fails with FM_ERROR_STALE if the player has already been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_remove(bots: FmBots, player: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.remove(id(player))?))
}

/// Writes up to `capacity` of the bots into `list`, and how many there are into `count`. With a
/// capacity of 0, `list` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_list_bots(
    bots: FmBots,
    list: *mut FmPlayer,
    capacity: usize,
    count: *mut usize,
) -> FmStatus {
    on_bots(bots, |bots| unsafe {
        fill(bots.bots().map(PlayerId::to_bits), list, capacity, count)
    })
}

/// Gives a player's name.
///
/// Fails with FM_ERROR_STALE if the player has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_name(
    bots: FmBots,
    player: FmPlayer,
    name: *mut *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let name = unsafe { out(name) }?;
        name.write(lend(bots.name(id(player))?));
        Ok(())
    })
}

/// Gives a player's team, or FM_NO_TEAM.
///
/// Fails with FM_ERROR_STALE if the player has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_team(bots: FmBots, player: FmPlayer, side: *mut u32) -> FmStatus {
    on_bots(bots, |bots| {
        let side = unsafe { out(side) }?;
        let team = bots.team(id(player))?;
        let number = TEAMS.iter().position(|&listed| listed == team);
        side.write(number.map_or(FM_NO_TEAM, |number| number as u32));
        Ok(())
    })
}

/// Moves a player to a team, or with FM_NO_TEAM takes them off theirs.
///
/// Fails with FM_ERROR_STALE if the player has been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_set_team(bots: FmBots, player: FmPlayer, side: u32) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.set_team(id(player), team(side)?)?))
}

/// Sends a bot to a place, firing on its way. It is then left to itself. Any order ends when the
/// bot dies.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_go_to(bots: FmBots, bot: FmPlayer, place: FmVec3) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.order(id(bot), Order::GoTo(place.into()))?)
    })
}

/// Sends a bot to a place, where it stays and fights.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_guard(bots: FmBots, bot: FmPlayer, place: FmVec3) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.order(id(bot), Order::Guard(place.into()))?)
    })
}

/// Has a bot keep near a player, for as long as it knows where they are.
///
/// Fails with FM_ERROR_STALE if either has been removed.
#[unsafe(no_mangle)]
pub extern "C" fn fm_order_follow(bots: FmBots, bot: FmPlayer, leader: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| {
        Ok(bots.order(id(bot), Order::Follow(id(leader)))?)
    })
}

/// Ends a bot's order, or a behaviour that has interrupted it.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub extern "C" fn fm_resume(bots: FmBots, bot: FmPlayer) -> FmStatus {
    on_bots(bots, |bots| Ok(bots.resume(id(bot))?))
}

/// Passes on what a player has said to their team, such as "Follow me!". Bots near them may answer
/// and obey.
///
/// Fails with FM_ERROR_STALE if the player has been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_hear(
    bots: FmBots,
    speaker: FmPlayer,
    words: *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let words = unsafe { text("words", words) }?;
        bots.hear(id(speaker), &words)?;
        Ok(())
    })
}

/// Runs console commands, such as "bot_quota 8" or "help", and gives what they print. `printed` may
/// be NULL. Commands can read and write files, so pass on only what a trusted person has typed.
///
/// Fails with FM_ERROR_INVALID if the text has a mistake. None of it is run then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_console(
    bots: FmBots,
    commands: *const c_char,
    printed: *mut *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let commands = unsafe { text("commands", commands) }?;
        let answer = bots.console(&commands)?;
        if let Ok(printed) = unsafe { out(printed) } {
            printed.write(lend(&answer));
        }
        Ok(())
    })
}

/// Takes the oldest notice. Call it after each `fm_think`, until the kind is FM_NOTICE_NONE.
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
            Some(Notice::RebuildFailed(error)) => {
                (FM_NOTICE_REBUILD_FAILED, 0, lend(&error.to_string()))
            }
            // The enum is non-exhaustive, so the compiler asks for `Some(_)`.
            Some(_) | None => (FM_NOTICE_NONE, 0, lend("")),
        };
        output.write(FmNotice {
            size: FmNotice::SIZE,
            kind,
            player,
            text,
        });
        Ok(())
    })
}
