//! The tactical tools of a host's behaviour: asking about sight, routes and places, and handling weapons.

use std::ops::RangeInclusive;

use fragmind_nav::PlaceTest as EngineTest;

use crate::error::within;
use crate::{Bot, Result, Vec3, Venue, WeaponId};

const SEARCH_SECONDS: RangeInclusive<f32> = 0.01..=600.0;
const WEIGHTS: RangeInclusive<f32> = -1e6..=1e6;
const DISTANCE_METRES: RangeInclusive<f32> = 0.0..=1e4;

/// How a bot weighs speed against noise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// The bot walks without footsteps.
    Quiet,
    /// The bot runs.
    #[default]
    Run,
    /// The bot sprints or hops, if the game has either, while it has no target.
    Sprint,
}

/// One thing that may be wanted of a place. Each gives a score from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PlaceTest {
    /// An enemy who stands at the given position cannot see a player who crouches at the place. Smoke is
    /// no cover.
    CoverFrom(Vec3),
    /// Nothing solid lies between a player who stands at the place and one at the given position.
    SightOf(Vec3),
    /// The given position is in sight from the place, or from a step aside. [`Bot::firing_position`]
    /// tells from where.
    PeekAt(Vec3),
    /// The place is about this far from the given position. With 0, the nearer the better.
    DistanceFrom(Vec3, f32),
    /// The place is at least this far from the given position. It scores 0 within half of that distance.
    AwayFrom(Vec3, f32),
    /// The place is to the side of an enemy, or behind them.
    Flank {
        /// The enemy stands here.
        enemy: Vec3,
        /// They face this place.
        front: Vec3,
    },
    /// The place is soon reached from the start of the search.
    Nearness,
}

/// A search for the place with the highest weighted sum of scores. Run it with [`Bot::best_place`].
///
/// ```
/// # use fragmind::{PlaceQuery, PlaceTest};
/// # let (here, enemy) = ([0.0; 3], [20.0, 0.0, 0.0]);
/// let cover_to_fire_from = PlaceQuery::new(here, 2.0)
///     .require(PlaceTest::CoverFrom(enemy))
///     .prefer(PlaceTest::PeekAt(enemy), 2.0)
///     .prefer(PlaceTest::Nearness, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct PlaceQuery {
    start: Vec3,
    max_seconds: f32,
    /// A test without a weight is required.
    tests: Vec<(PlaceTest, Option<f32>)>,
}

/// The place that a [`PlaceQuery`] has found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// A player's feet would be here.
    pub position: Vec3,
    /// It takes this many seconds to get there from the start of the search.
    pub travel_time: f32,
    /// This is the weighted sum of its scores.
    pub score: f32,
}

impl PlaceQuery {
    /// Starts a query over the places that can be reached from `start` within `max_seconds`.
    pub fn new(start: Vec3, max_seconds: f32) -> Self {
        Self {
            start,
            max_seconds,
            tests: Vec::new(),
        }
    }

    /// Adds a test whose score counts `weight` times. A negative weight asks for the opposite.
    #[must_use]
    pub fn prefer(mut self, test: PlaceTest, weight: f32) -> Self {
        self.tests.push((test, Some(weight)));
        self
    }

    /// Rules out the places that score 0 in a test.
    #[must_use]
    pub fn require(mut self, test: PlaceTest) -> Self {
        self.tests.push((test, None));
        self
    }

    fn to_engine(&self, venue: &Venue) -> Result<fragmind_nav::PlaceQuery> {
        let start = venue.origin("the query's start", self.start)?;
        let max_seconds = within("the query's seconds", self.max_seconds, SEARCH_SECONDS)?;
        let mut query = fragmind_nav::PlaceQuery::new(start, max_seconds);
        for &(test, weight) in &self.tests {
            let test = test.to_engine(venue)?;
            query = match weight {
                Some(weight) => query.prefer(test, within("a test's weight", weight, WEIGHTS)?),
                None => query.require(test),
            };
        }
        Ok(query)
    }
}

impl PlaceTest {
    fn to_engine(self, venue: &Venue) -> Result<EngineTest> {
        let origin = |position: Vec3| venue.origin("a test's position", position);
        let length = |length: f32| {
            venue
                .space
                .checked_length("a test's distance", length, DISTANCE_METRES)
        };
        Ok(match self {
            Self::CoverFrom(enemy) => EngineTest::CoverFrom(origin(enemy)?),
            Self::SightOf(target) => EngineTest::SightOf(origin(target)?),
            Self::PeekAt(target) => EngineTest::PeekAt(origin(target)?),
            Self::DistanceFrom(from, wanted) => EngineTest::Distance {
                from: origin(from)?,
                wanted: length(wanted)?,
            },
            Self::AwayFrom(from, distance) => EngineTest::AwayFrom {
                from: origin(from)?,
                distance: length(distance)?,
            },
            Self::Flank { enemy, front } => EngineTest::Flank {
                enemy: origin(enemy)?,
                front: origin(front)?,
            },
            Self::Nearness => EngineTest::Nearness,
        })
    }
}

impl Bot<'_, '_> {
    /// Tells whether players who stood at two places could see each other, smoke and foliage included.
    pub fn has_sight(&self, from: Vec3, to: Vec3) -> bool {
        let ends = self.origin_of(from).zip(self.origin_of(to));
        ends.is_some_and(|(from, to)| self.controls.has_sight(from, to))
    }

    /// Returns the seconds that the best route between two places takes at a run, or `None` if there is none.
    pub fn travel_time(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let terrain = self.controls.venue().terrain();
        let from = self.origin_of(from)?;
        let to = self.origin_of(to)?;
        let route = terrain.route(from, to)?;
        Some(route.seconds)
    }

    /// Returns the place that does best in a query's tests, or `None` if none meets its requirements.
    /// The viewer shows the scores.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) if a position is not a number, or a figure is out of range.
    pub fn best_place(&mut self, query: &PlaceQuery) -> Result<Option<Place>> {
        let query = query.to_engine(self.venue())?;
        let best = self.controls.best_place(&query);
        Ok(best.map(|place| Place {
            position: self.venue().feet(place.origin),
            travel_time: place.seconds,
            score: place.score,
        }))
    }

    /// Returns `place` if a player there can fire at one at `target`, or else a place a step aside that can.
    pub fn firing_position(&self, place: Vec3, target: Vec3) -> Option<Vec3> {
        let origin = self
            .controls
            .firing_position(self.origin_of(place)?, self.origin_of(target)?)?;
        Some(self.venue().feet(origin))
    }

    /// Makes the routes that the bot plans from now on keep out of the sight of an enemy who stands at
    /// `position`, where a detour allows that. `None` ends that.
    pub fn avoid_sight_of(&mut self, position: Option<Vec3>) {
        let watcher = position.and_then(|position| self.origin_of(position));
        self.controls.shun_sight_of(watcher);
    }

    /// Sets how fast and how loudly the bot travels.
    pub fn set_pace(&mut self, pace: Pace) {
        self.controls.set_pace(match pace {
            Pace::Quiet => fragmind_bot::Pace::Quiet,
            Pace::Run => fragmind_bot::Pace::Run,
            Pace::Sprint => fragmind_bot::Pace::Fast,
        });
    }

    /// Makes the bot look down its sights, or lower them again.
    pub fn use_sights(&mut self, uses_sights: bool) {
        self.controls.use_sights(uses_sights);
    }

    /// Returns the weapon in the bot's hand.
    pub fn weapon(&self) -> WeaponId {
        self.controls.status().weapon
    }

    /// Returns how many shots a weapon has left, with those in its magazine. That is 0 for one that the
    /// bot does not have, and `i32::MAX` for one that needs no rounds.
    pub fn shots_left(&self, weapon: WeaponId) -> i32 {
        let inventory = &self.controls.status().inventory;
        if inventory.has_weapon(weapon) {
            inventory.shots_left(&self.controls.venue().game, weapon)
        } else {
            0
        }
    }

    /// Returns how many shots the weapon in hand can fire before it has to be reloaded.
    pub fn magazine(&self) -> i32 {
        self.controls
            .status()
            .inventory
            .shots_loaded(&self.controls.venue().game, self.weapon())
    }

    /// Makes the bot hold a weapon. With `None`, or one that it does not have, it chooses for itself.
    pub fn choose_weapon(&mut self, weapon: Option<WeaponId>) {
        let held = weapon.filter(|&weapon| self.controls.status().inventory.has_weapon(weapon));
        self.controls.choose_weapon(held);
    }

    /// Sets when the bot reloads: with `Some(true)` whenever its magazine is not full, with `Some(false)`
    /// never, and with `None` when the magazine is empty or it has no target.
    pub fn reload(&mut self, reloads: Option<bool>) {
        self.controls.reload(reloads);
    }

    /// Makes the bot fire at the chest of a player who would stand at `position`, whether or not anyone
    /// is there. `None` stops that.
    pub fn suppress(&mut self, position: Option<Vec3>) {
        let origin = position.and_then(|position| self.origin_of(position));
        let movement = &self.controls.venue().game.movement;
        let point = origin.map(|origin| movement.eye(origin, true));
        self.controls.shoot_at_point(point);
    }

    /// Makes the bot stop and throw a grenade to a place on the floor, over or off walls if need be.
    /// Returns `false` if it has none, is throwing already, or finds no arc that spares its own team.
    pub fn throw(&mut self, grenade: WeaponId, position: Vec3) -> bool {
        let Some(target) = self.origin_of(position) else {
            return false;
        };
        if self.shots_left(grenade) <= 0 {
            return false;
        }
        self.controls.throw_at(grenade, target)
    }

    /// Tells whether a [`throw`](Self::throw) has yet to leave the bot's hand.
    pub fn is_throwing(&self) -> bool {
        self.controls.is_throwing()
    }

    /// Makes the bot hold the use key, or let it go.
    pub fn operate(&mut self, holds_use_key: bool) {
        self.controls.operate(holds_use_key);
    }

    fn origin_of(&self, position: Vec3) -> Option<crate::internal::Vec3> {
        self.venue().origin("position", position).ok()
    }
}
