//! A search for a place, as a script puts it together.

use fragmind::{PlaceQuery, PlaceTest};
use godot::prelude::*;

use crate::convert::to_array;

/// The tests by which the `find_place` of a `FragmindMind` rates places.
///
/// Each method adds a test that scores from 0 to 1, and returns the query. The place with the highest sum
/// of scores times weights wins. A test without a weight is required: it rules out the places that score 0.
/// A negative weight asks for the opposite. All positions are global, and are those of a player's feet.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct FragmindPlaceQuery {
    tests: Vec<(PlaceTest, f32)>,
    base: Base<RefCounted>,
}

#[godot_api]
impl FragmindPlaceQuery {
    /// An enemy there cannot see a player who crouches at the place.
    #[func]
    fn cover_from(&mut self, enemy: Vector3, #[opt(default = 0.0)] weight: f32) -> Gd<Self> {
        self.add(PlaceTest::CoverFrom(to_array(enemy)), weight)
    }

    /// Nothing solid lies between a player at the place and one at `target`.
    #[func]
    fn sight_of(&mut self, target: Vector3, #[opt(default = 0.0)] weight: f32) -> Gd<Self> {
        self.add(PlaceTest::SightOf(to_array(target)), weight)
    }

    /// A player at the place, or a step aside, can fire at `target`.
    #[func]
    fn peek_at(&mut self, target: Vector3, #[opt(default = 0.0)] weight: f32) -> Gd<Self> {
        self.add(PlaceTest::PeekAt(to_array(target)), weight)
    }

    /// The place is about this far from `position`. With 0, the nearer the better.
    #[func]
    fn distance_from(
        &mut self,
        position: Vector3,
        distance: f32,
        #[opt(default = 0.0)] weight: f32,
    ) -> Gd<Self> {
        self.add(
            PlaceTest::DistanceFrom(to_array(position), distance),
            weight,
        )
    }

    /// The place is at least this far from `position`. It scores 0 within half of that.
    #[func]
    fn away_from(
        &mut self,
        position: Vector3,
        distance: f32,
        #[opt(default = 0.0)] weight: f32,
    ) -> Gd<Self> {
        self.add(PlaceTest::AwayFrom(to_array(position), distance), weight)
    }

    /// The place is to the side of an enemy who faces `front`, or behind them.
    #[func]
    fn flank(
        &mut self,
        enemy: Vector3,
        front: Vector3,
        #[opt(default = 0.0)] weight: f32,
    ) -> Gd<Self> {
        self.add(
            PlaceTest::Flank {
                enemy: to_array(enemy),
                front: to_array(front),
            },
            weight,
        )
    }

    /// The place is soon reached from the start of the search.
    #[func]
    fn nearness(&mut self, #[opt(default = 0.0)] weight: f32) -> Gd<Self> {
        self.add(PlaceTest::Nearness, weight)
    }
}

impl FragmindPlaceQuery {
    fn add(&mut self, test: PlaceTest, weight: f32) -> Gd<Self> {
        self.tests.push((test, weight));
        self.to_gd()
    }

    pub fn describe(&self, start: Vector3, max_seconds: f32) -> PlaceQuery {
        let mut query = PlaceQuery::new(to_array(start), max_seconds);
        for &(test, weight) in &self.tests {
            query = if weight == 0.0 {
                query.require(test)
            } else {
                query.prefer(test, weight)
            };
        }
        query
    }
}
