//! Finding the best place for a [`PlaceQuery`].
//!
//! Sight lines are what costs time. So the places are sorted by the score that they would have if
//! all their sight lines turned out well, and tested only until none that is left could win.

use fragmind_world::{Collision, Vec3, flat};

use super::Terrain;
use super::place_query::{PlaceChoice, PlaceQuery, PlaceTest, RatedPlace, TestResult};
use crate::grid::CELL_SIZE;
use crate::routing::{Forward, Search};

/// This bounds the time that one query takes.
const MAX_TESTED_PLACES: usize = 240;
const MAX_RUNNERS_UP: usize = 8;
/// A distance test scores 0 at twice the wanted distance, or this much beyond it if that is more.
const MIN_DISTANCE_TOLERANCE: f32 = 512.0;

impl Terrain<'_> {
    /// Returns `None` if no place within reach meets the query's requirements.
    pub fn best_place(self, world: &dyn Collision, query: &PlaceQuery) -> Option<PlaceChoice> {
        let mut candidates = self.candidates(query);
        // Until a place has been tested, its score is the best that it could get.
        candidates.retain_mut(|place| {
            let best_case = self.total_score(None, query, place);
            place.score = best_case.unwrap_or(0.0);
            best_case.is_some()
        });
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));

        // Among very many places, an even sample is tested, so that a requirement that the first ones
        // all fail does not end the search.
        let stride = candidates.len().div_ceil(MAX_TESTED_PLACES).max(1);
        let mut passed: Vec<RatedPlace> = Vec::new();
        let mut best_score = f32::NEG_INFINITY;
        for place in candidates.iter().step_by(stride) {
            if place.score <= best_score {
                break;
            }
            if let Some(score) = self.total_score(Some(world), query, place) {
                best_score = best_score.max(score);
                passed.push(RatedPlace { score, ..*place });
            }
        }
        passed.sort_by(|a, b| b.score.total_cmp(&a.score));

        let (best, runners_up) = passed.split_first()?;
        let results = query.tests.iter().map(|weighted| TestResult {
            test: weighted.test,
            score: self.score(world, weighted.test, query, best),
            weight: weighted.weight,
            is_required: weighted.is_required,
        });
        Some(PlaceChoice {
            best: *best,
            results: results.collect(),
            runners_up: runners_up.iter().copied().take(MAX_RUNNERS_UP).collect(),
        })
    }

    fn candidates(self, query: &PlaceQuery) -> Vec<RatedPlace> {
        let nav = self.nav;
        let mut candidates = Vec::new();
        let Some(start_area) = nav.area_near(query.start) else {
            return candidates;
        };
        let mut search = Search::borrow(nav);
        search.add_start(start_area, query.start, 0.0);
        search.expand_within(nav, &Forward, query.max_seconds);
        for &area in &search.reached_areas {
            let Some(features) = self.features(area) else {
                continue;
            };
            let cover = features.cover.iter().map(|spot| spot.origin);
            for origin in cover.chain(features.open_spots.iter().copied()) {
                if let Some(seconds) = search.seconds_to_point(nav, area, origin)
                    && seconds <= query.max_seconds
                    && !self.blocks_passage(origin)
                {
                    candidates.push(RatedPlace {
                        origin,
                        seconds,
                        score: 0.0,
                    });
                }
            }
        }
        candidates
    }

    /// Tells whether a player could wait here on open floor, with room for others on every side.
    pub fn has_room_at(self, origin: Vec3) -> bool {
        /// The floor goes on for this many cells all round.
        const MIN_CLEARANCE: u8 = 2;
        /// The nearest cell must be within this distance of the place.
        const MAX_CELL_DISTANCE: f32 = 2.0 * CELL_SIZE;

        self.nav.cell_near(origin).is_some_and(|cell| {
            let cell = &self.nav.grid[cell];
            cell.clearance >= MIN_CLEARANCE && cell.origin.distance(origin) < MAX_CELL_DISTANCE
        })
    }

    /// Tells whether a player who stood here would leave no room for a teammate to pass.
    fn blocks_passage(self, origin: Vec3) -> bool {
        let cell = self.nav.cell_near(origin);
        cell.is_some_and(|cell| self.nav.grid[cell].is_narrow())
    }

    /// Returns `None` for a place that fails a requirement. Without a `world`, every test that needs
    /// sight lines is taken to turn out as wanted.
    fn total_score(
        self,
        world: Option<&dyn Collision>,
        query: &PlaceQuery,
        place: &RatedPlace,
    ) -> Option<f32> {
        let mut total = 0.0;
        for weighted in &query.tests {
            let score = match world {
                Some(world) => self.score(world, weighted.test, query, place),
                None if weighted.test.needs_sight_lines() => f32::from(weighted.weight >= 0.0),
                None => self.score(self.walls(), weighted.test, query, place),
            };
            if weighted.is_required && score == 0.0 {
                return None;
            }
            total += weighted.weight * score;
        }
        Some(total)
    }

    fn score(
        self,
        world: &dyn Collision,
        test: PlaceTest,
        query: &PlaceQuery,
        place: &RatedPlace,
    ) -> f32 {
        let origin = place.origin;
        let score = match test {
            PlaceTest::CoverFrom(enemy) => self.is_hidden(world, origin, true, enemy).into(),
            PlaceTest::SightOf(target) => self.has_sight(world, origin, target).into(),
            PlaceTest::PeekAt(target) => {
                self.firing_position(world, origin, target).is_some().into()
            }
            PlaceTest::Distance { from, wanted } => {
                let error = (origin.distance(from) - wanted).abs();
                let tolerance = wanted.max(MIN_DISTANCE_TOLERANCE);
                1.0 - error / tolerance
            }
            // The score starts at half the distance, so that as a requirement it rules out what is near.
            PlaceTest::AwayFrom { from, distance } => {
                2.0 * origin.distance(from) / distance.max(1.0) - 1.0
            }
            PlaceTest::Flank { enemy, front } => flank_score(enemy, front, origin),
            PlaceTest::Nearness => 1.0 - place.seconds / query.max_seconds,
        };
        score.clamp(0.0, 1.0)
    }
}

/// The score is 0 up to about 30 degrees from the enemy's front, and 1 from a right angle on.
fn flank_score(enemy: Vec3, front: Vec3, place: Vec3) -> f32 {
    const FRONTAL_COSINE: f32 = 0.87;

    let enemy_facing = flat(front - enemy).normalize_or_zero();
    let towards_place = flat(place - enemy).normalize_or_zero();
    let cosine = enemy_facing.dot(towards_place);
    1.0 - cosine / FRONTAL_COSINE
}
