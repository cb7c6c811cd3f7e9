//! A query for the best place to stand, and its result.

use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

/// One thing that may be wanted of a place. Each gives a score from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::IntoStaticStr)]
pub enum PlaceTest {
    /// An enemy at the given position cannot see a player who crouches at the place.
    #[strum(serialize = "cover")]
    CoverFrom(Vec3),
    /// A player who stands at the place sees one who stands at the given position.
    #[strum(serialize = "sight")]
    SightOf(Vec3),
    /// The given position is in sight from the place, or from a step aside.
    #[strum(serialize = "peek")]
    PeekAt(Vec3),
    /// The place is about this far from a point.
    #[strum(serialize = "distance")]
    Distance { from: Vec3, wanted: f32 },
    /// The place is at least this far from a point.
    #[strum(serialize = "spacing")]
    AwayFrom { from: Vec3, distance: f32 },
    /// The place is to the side of an enemy who faces `front`, or behind them.
    #[strum(serialize = "flank")]
    Flank { enemy: Vec3, front: Vec3 },
    /// The place is soon reached from the start of the search.
    #[strum(serialize = "nearness")]
    Nearness,
}

impl PlaceTest {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(super) fn needs_sight_lines(self) -> bool {
        matches!(
            self,
            Self::CoverFrom(_) | Self::SightOf(_) | Self::PeekAt(_)
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WeightedTest {
    pub test: PlaceTest,
    pub weight: f32,
    /// A place that scores 0 is ruled out.
    pub is_required: bool,
}

/// A search for the place with the highest weighted sum of scores.
#[derive(Clone, Debug)]
pub struct PlaceQuery {
    pub(super) start: Vec3,
    pub(super) max_seconds: f32,
    pub(super) tests: Vec<WeightedTest>,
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
        self.tests.push(WeightedTest {
            test,
            weight,
            is_required: false,
        });
        self
    }

    /// Rules out the places that score 0 in a test.
    #[must_use]
    pub fn require(mut self, test: PlaceTest) -> Self {
        self.tests.push(WeightedTest {
            test,
            weight: 0.0,
            is_required: true,
        });
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RatedPlace {
    pub origin: Vec3,
    /// The travel time from the start of the search.
    pub seconds: f32,
    pub score: f32,
}

/// How the best place has done in one test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestResult {
    pub test: PlaceTest,
    pub score: f32,
    pub weight: f32,
    pub is_required: bool,
}

/// The best place, with the reasons for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceChoice {
    pub best: RatedPlace,
    pub results: Vec<TestResult>,
    /// A few of the places that it has beaten, best first.
    pub runners_up: Vec<RatedPlace>,
}
