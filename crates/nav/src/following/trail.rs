//! The way that a bot has come, which is its way back out of a passage.

use std::collections::VecDeque;

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

/// The distance between two points of the trail.
const SPACING: f32 = 24.0;
const MAX_POINTS: usize = 128;
/// A longer step than this was a fall or a teleport, and cannot be walked back.
const MAX_STEP: f32 = 3.0 * SPACING;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Trail {
    /// The newest point is at the back.
    points: VecDeque<Vec3>,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            points: VecDeque::with_capacity(MAX_POINTS),
        }
    }
}

impl Trail {
    pub fn extend_to(&mut self, origin: Vec3) {
        let step = self.points.back().map(|last| last.distance(origin));
        if step.is_some_and(|step| step < SPACING) {
            return;
        }
        if step.is_some_and(|step| step > MAX_STEP) {
            self.points.clear();
        }
        if self.points.len() == MAX_POINTS {
            self.points.pop_front();
        }
        self.points.push_back(origin);
    }

    /// Returns the next point on the way back, and forgets those that the bot has got back to.
    pub fn step_back(&mut self, origin: Vec3) -> Option<Vec3> {
        while let Some(&last) = self.points.back() {
            if flat(last - origin).length() > SPACING / 2.0 {
                return Some(last);
            }
            self.points.pop_back();
        }
        None
    }

    /// Forgets the points beyond the bot, which it has left there if it was pushed back.
    pub fn drop_points_ahead(&mut self, origin: Vec3, heading: Vec3) {
        let is_ahead = |point: &Vec3| (*point - origin).dot(heading) > 0.0;
        while self.points.back().is_some_and(is_ahead) {
            self.points.pop_back();
        }
    }

    pub fn passes_within(&self, distance: f32, place: Vec3) -> bool {
        self.points
            .iter()
            .any(|point| point.distance(place) < distance)
    }
}
