//! The tactical tools of a behaviour: asking about sight, routes and places, and handling weapons.

use fragmind::{Pace, PlaceQuery, PlaceTest};

use crate::FmStatus;
use crate::behaviour::{FmBot, on_bot};
use crate::boundary::{FmVec3, Result, choose, list, out};
use crate::tagged::{Output, Tagged, impl_tagged};

/// The bot runs.
pub const FM_PACE_RUN: u32 = 0;
/// The bot walks without footsteps.
pub const FM_PACE_QUIET: u32 = 1;
/// The bot sprints or hops, if the game has either, while it has no target.
pub const FM_PACE_SPRINT: u32 = 2;

/// The bot reloads when its magazine is empty or it has no target.
pub const FM_RELOAD_AS_NEEDED: u32 = 0;
/// The bot reloads whenever its magazine is not full.
pub const FM_RELOAD_NOW: u32 = 1;
/// The bot does not reload.
pub const FM_RELOAD_NEVER: u32 = 2;

/// An enemy who stands at `position` cannot see a player who crouches at the place.
pub const FM_TEST_COVER_FROM: u32 = 0;
/// Nothing solid lies between a player at the place and one at `position`.
pub const FM_TEST_SIGHT_OF: u32 = 1;
/// A player at the place, or a step aside, can fire at `position`. `fm_bot_firing_position` tells where.
pub const FM_TEST_PEEK_AT: u32 = 2;
/// The place is about `distance` from `position`. With 0, the nearer the better.
pub const FM_TEST_DISTANCE_FROM: u32 = 3;
/// The place is at least `distance` from `position`. It scores 0 within half of that.
pub const FM_TEST_AWAY_FROM: u32 = 4;
/// The place is to the side of an enemy who stands at `position` and faces `front`, or behind them.
pub const FM_TEST_FLANK: u32 = 5;
/// The place is soon reached from the start of the search.
pub const FM_TEST_NEARNESS: u32 = 6;

/// A test is one thing that may be wanted of a place, and gives it a score from 0 to 1. Tests come in
/// arrays, so this struct has no `size` and will not grow.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct FmPlaceTest {
    pub kind: u32,
    /// The score counts this many times. A negative weight asks for the opposite.
    pub weight: f32,
    /// Places that score 0 are ruled out.
    pub is_required: bool,
    pub position: FmVec3,
    pub distance: f32,
    pub front: FmVec3,
}

/// This is the result of a search for a place.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct FmPlace {
    pub size: u32,
    /// If this is false, no place meets the requirements and the other fields are 0.
    pub is_found: bool,
    pub position: FmVec3,
    /// It takes this many seconds to get there from the start of the search.
    pub travel_time: f32,
    pub score: f32,
}

impl_tagged!(FmPlace: is_found, position, travel_time, score);

impl FmPlaceTest {
    fn add_to(&self, query: PlaceQuery) -> Result<PlaceQuery> {
        let position = self.position.into();
        // The order is that of the FM_TEST constants.
        let tests = [
            PlaceTest::CoverFrom(position),
            PlaceTest::SightOf(position),
            PlaceTest::PeekAt(position),
            PlaceTest::DistanceFrom(position, self.distance),
            PlaceTest::AwayFrom(position, self.distance),
            PlaceTest::Flank {
                enemy: position,
                front: self.front.into(),
            },
            PlaceTest::Nearness,
        ];
        let test = choose("the test's kind", self.kind, &tests)?;
        let query = query.prefer(test, self.weight);
        Ok(if self.is_required {
            query.require(test)
        } else {
            query
        })
    }
}

/// Finds the place with the highest weighted sum of scores, among those within `max_seconds` of `start`.
///
/// Fails with FM_ERROR_INVALID if a position is not a number, or a figure or a kind is out of range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_best_place(
    bot: FmBot,
    start: FmVec3,
    max_seconds: f32,
    tests: *const FmPlaceTest,
    count: usize,
    place: *mut FmPlace,
) -> FmStatus {
    on_bot(bot, |bot| {
        let output = unsafe { Output::new(place) }?;
        let mut query = PlaceQuery::new(start.into(), max_seconds);
        for test in unsafe { list("tests", tests, count) }? {
            query = test.add_to(query)?;
        }
        let found = bot.best_place(&query)?.map(|best| FmPlace {
            size: FmPlace::SIZE,
            is_found: true,
            position: best.position.into(),
            travel_time: best.travel_time,
            score: best.score,
        });
        output.write(found.unwrap_or_default());
        Ok(())
    })
}

/// Tells whether players who stood at two places could see each other, smoke and foliage included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_has_sight(
    bot: FmBot,
    from: FmVec3,
    to: FmVec3,
    has_sight: *mut bool,
) -> FmStatus {
    on_bot(bot, |bot| {
        let has_sight = unsafe { out(has_sight) }?;
        has_sight.write(bot.has_sight(from.into(), to.into()));
        Ok(())
    })
}

/// Gives the seconds that the best route between two places takes at a run, or INFINITY if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_travel_time(
    bot: FmBot,
    from: FmVec3,
    to: FmVec3,
    seconds: *mut f32,
) -> FmStatus {
    on_bot(bot, |bot| {
        let seconds = unsafe { out(seconds) }?;
        let time = bot.travel_time(from.into(), to.into());
        seconds.write(time.unwrap_or(f32::INFINITY));
        Ok(())
    })
}

/// Gives `place` if a player there can fire at one at `target`, or else a place a step aside that can.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_firing_position(
    bot: FmBot,
    place: FmVec3,
    target: FmVec3,
    position: *mut FmVec3,
    is_found: *mut bool,
) -> FmStatus {
    on_bot(bot, |bot| {
        let position = unsafe { out(position) }?;
        let is_found = unsafe { out(is_found) }?;
        let found = bot.firing_position(place.into(), target.into());
        position.write(found.map_or(place, Into::into));
        is_found.write(found.is_some());
        Ok(())
    })
}

/// Gives how many shots a weapon has left. That is 0 for one that the bot does not have, and INT32_MAX
/// for one that needs no rounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_shots_left(bot: FmBot, weapon: u32, shots: *mut i32) -> FmStatus {
    on_bot(bot, |bot| {
        let shots = unsafe { out(shots) }?;
        shots.write(bot.shots_left(weapon as usize));
        Ok(())
    })
}

/// Has the bot stop and throw a grenade to a place on the floor. `has_begun` is false if it has none, is
/// throwing already, or finds no arc that spares its own team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn fm_bot_throw(
    bot: FmBot,
    grenade: u32,
    position: FmVec3,
    has_begun: *mut bool,
) -> FmStatus {
    on_bot(bot, |bot| {
        let has_begun = unsafe { out(has_begun) }?;
        let is_throwing = bot.throw(grenade as usize, position.into());
        has_begun.write(is_throwing);
        Ok(())
    })
}

/// Has the bot's routes keep out of the sight of an enemy at `position`. NULL ends that.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_avoid_sight_of(bot: FmBot, position: Option<&FmVec3>) -> FmStatus {
    on_bot(bot, |bot| {
        bot.avoid_sight_of(position.map(|&position| position.into()));
        Ok(())
    })
}

/// Sets how fast and how loudly the bot travels, by one of the FM_PACE constants.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_set_pace(bot: FmBot, pace: u32) -> FmStatus {
    on_bot(bot, |bot| {
        // The order is that of the FM_PACE constants.
        let pace = choose("pace", pace, &[Pace::Run, Pace::Quiet, Pace::Sprint])?;
        bot.set_pace(pace);
        Ok(())
    })
}

/// Has the bot look down its sights, or lower them again.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_use_sights(bot: FmBot, uses_sights: bool) -> FmStatus {
    on_bot(bot, |bot| {
        bot.use_sights(uses_sights);
        Ok(())
    })
}

/// Has the bot hold a weapon. With -1, or one that it does not have, it chooses for itself.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_choose_weapon(bot: FmBot, weapon: i32) -> FmStatus {
    on_bot(bot, |bot| {
        bot.choose_weapon(usize::try_from(weapon).ok());
        Ok(())
    })
}

/// Sets when the bot reloads, by one of the FM_RELOAD constants.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_reload(bot: FmBot, when: u32) -> FmStatus {
    on_bot(bot, |bot| {
        // The order is that of the FM_RELOAD constants.
        let reloads = choose("when", when, &[None, Some(true), Some(false)])?;
        bot.reload(reloads);
        Ok(())
    })
}

/// Has the bot fire at the chest of a player who would stand at `position`. NULL stops that.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_suppress(bot: FmBot, position: Option<&FmVec3>) -> FmStatus {
    on_bot(bot, |bot| {
        bot.suppress(position.map(|&position| position.into()));
        Ok(())
    })
}

/// Has the bot hold the use key, or let it go.
#[unsafe(no_mangle)]
pub extern "C" fn fm_bot_operate(bot: FmBot, holds_use_key: bool) -> FmStatus {
    on_bot(bot, |bot| {
        bot.operate(holds_use_key);
        Ok(())
    })
}
