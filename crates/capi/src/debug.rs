//! Finding out why bots do what they do.

use std::ffi::{c_char, c_void};

use fragmind::{Line, PlayerId};

use crate::FmStatus;
use crate::bots::{FmPlayer, id, optional};
use crate::boundary::{FmVec3, c_string, lend, null, out};
use crate::objects::{FmBots, on_bots};

/// The line is an edge of a rectangle of floor that bots can get to.
pub const FM_LINE_AREA: u32 = 0;
/// The line is a jump that bots can make.
pub const FM_LINE_JUMP: u32 = 1;
/// The line is a drop that bots can take.
pub const FM_LINE_DROP: u32 = 2;
/// The line leads by a ladder, lift, door, pad or the like.
pub const FM_LINE_PASSAGE: u32 = 3;
/// The line is an edge of a barrier that is shut or blocked.
pub const FM_LINE_BARRIER: u32 = 4;
/// The line marks an item to which there is no route.
pub const FM_LINE_UNREACHABLE_ITEM: u32 = 5;
/// The line is a part of a bot's route.
pub const FM_LINE_ROUTE: u32 = 6;
/// The line is an edge of a bot's view cone.
pub const FM_LINE_VIEW_CONE: u32 = 7;
/// The line leads from a bot's eyes to where it believes an enemy to be.
pub const FM_LINE_BELIEF: u32 = 8;
/// The line marks a place where a bot guesses that an unseen enemy may be.
pub const FM_LINE_GUESS: u32 = 9;
/// The line leads from a place behind low cover towards that cover.
pub const FM_LINE_LOW_COVER: u32 = 10;
/// The line leads from a place behind high cover towards that cover.
pub const FM_LINE_HIGH_COVER: u32 = 11;
/// The line is the step aside from high cover to the place from which a player fires.
pub const FM_LINE_PEEK: u32 = 12;
/// The line is the longest view from a place with cover.
pub const FM_LINE_SIGHT_LINE: u32 = 13;
/// The line lies across a doorway or another narrow place.
pub const FM_LINE_CHOKEPOINT: u32 = 14;
/// The line marks the place that a bot has last chosen by weighted tests.
pub const FM_LINE_CHOSEN_PLACE: u32 = 15;
/// The line marks a place that has done less well in those tests.
pub const FM_LINE_REJECTED_PLACE: u32 = 16;

/// Gives the name of what a bot is doing, such as "fight".
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_behaviour(
    bots: FmBots,
    bot: FmPlayer,
    name: *mut *const c_char,
) -> FmStatus {
    on_bots(bots, |bots| {
        let name = unsafe { out(name) }?;
        name.write(lend(bots.behaviour(id(bot))?));
        Ok(())
    })
}

/// Gives the player whom a bot is fighting, or 0.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_target(bots: FmBots, bot: FmPlayer, target: *mut FmPlayer) -> FmStatus {
    on_bots(bots, |bots| {
        let target = unsafe { out(target) }?;
        let player = bots.target(id(bot))?;
        target.write(player.map_or(0, PlayerId::to_bits));
        Ok(())
    })
}

/// Calls `tell` for each of a bot's last 16 changes of behaviour, oldest first.
///
/// Fails with FM_ERROR_STALE if the bot has been removed, and FM_ERROR_INVALID if it is a person.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_reasons(
    bots: FmBots,
    bot: FmPlayer,
    tell: Option<
        unsafe extern "C" fn(
            user: *mut c_void,
            time: f64,
            from: *const c_char,
            to: *const c_char,
            why: *const c_char,
        ),
    >,
    user: *mut c_void,
) -> FmStatus {
    on_bots(bots, |bots| {
        let tell = tell.ok_or_else(|| null("tell"))?;
        for reason in bots.reasons(id(bot))? {
            let [from, to, why] = [reason.from, reason.to, reason.why].map(c_string);
            // SAFETY: the host has given this function, and the strings outlast the call.
            unsafe { tell(user, reason.time, from.as_ptr(), to.as_ptr(), why.as_ptr()) };
        }
        Ok(())
    })
}

/// Calls `draw` for each line of what one bot plans and believes. With `bot` 0 it draws what they
/// all know of the level. `meaning` is one of the FM_LINE constants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_draw(
    bots: FmBots,
    bot: FmPlayer,
    draw: Option<unsafe extern "C" fn(user: *mut c_void, meaning: u32, from: FmVec3, to: FmVec3)>,
    user: *mut c_void,
) -> FmStatus {
    on_bots(bots, |bots| {
        let draw = draw.ok_or_else(|| null("draw"))?;
        // SAFETY: the host has given this function.
        let draw = |line: Line| unsafe {
            draw(user, line.meaning as u32, line.from.into(), line.to.into())
        };
        match optional(bot) {
            Some(bot) => bots.draw_bot(bot, draw)?,
            None => bots.draw_level(draw),
        }
        Ok(())
    })
}

/// Calls `draw` for each line of the level's cover, sight lines and chokepoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_draw_cover(
    bots: FmBots,
    draw: Option<unsafe extern "C" fn(user: *mut c_void, meaning: u32, from: FmVec3, to: FmVec3)>,
    user: *mut c_void,
) -> FmStatus {
    on_bots(bots, |bots| {
        let draw = draw.ok_or_else(|| null("draw"))?;
        // SAFETY: the host has given this function.
        bots.draw_cover(|line| unsafe {
            draw(user, line.meaning as u32, line.from.into(), line.to.into())
        });
        Ok(())
    })
}

/// Starts the debug stream, which `fm_stream` then hands out.
#[unsafe(no_mangle)]
pub extern "C" fn fm_start_stream(bots: FmBots) -> FmStatus {
    on_bots(bots, |bots| {
        bots.start_stream();
        Ok(())
    })
}

/// Takes the lines of the debug stream since the last call. Write them to a file for `fragmind view
/// FILE`, or into `fragmind view -`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_stream(bots: FmBots, lines: *mut *const c_char) -> FmStatus {
    on_bots(bots, |bots| {
        let lines = unsafe { out(lines) }?;
        let text: String = bots.stream().map(|line| line + "\n").collect();
        lines.write(lend(&text));
        Ok(())
    })
}
