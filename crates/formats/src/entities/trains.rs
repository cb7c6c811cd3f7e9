//! Reads a `func_train` or a `func_tracktrain`, and the corners of its track.

use fragmind_world::{Action, EntityKeys, Motion, TrainStop, Vec3};

use super::mover_motion::travel_seconds;
use super::reader::{EntityReader, MapEntity};
use crate::map_data::{Dialect, Model};

const TRACK_TRAIN: &str = "func_tracktrain";
const MAX_CORNERS: usize = 1024;
const DEFAULT_SPEED: f32 = 100.0;
/// A train without a track has one stop, and takes this long from there to the same stop.
const PARKED_CYCLE_SECONDS: f32 = 1.0;

struct Track<'a> {
    corners: Vec<&'a MapEntity<'a>>,
    is_loop: bool,
}

impl EntityReader<'_> {
    pub(super) fn train(&self, train: &MapEntity<'_>, model: &Model) -> Motion {
        let Track {
            mut corners,
            is_loop,
        } = self.track(train);
        // A train whose track ends stays at its end.
        if !self.runs(train) {
            corners.truncate(1);
        } else if !is_loop {
            corners.drain(..corners.len().saturating_sub(1));
        }
        if corners.is_empty() {
            return Motion::Train(vec![TrainStop {
                position: model.origin,
                wait_seconds: 0.0,
                seconds_to_next: PARKED_CYCLE_SECONDS,
            }]);
        }

        // This point of the model is put on each corner.
        let anchor = match self.dialect {
            _ if train.class == TRACK_TRAIN => {
                Vec3::NEG_Z * train.keys.number("height").unwrap_or(0.0)
            }
            Dialect::Quake | Dialect::Quake2 => model.bounds.min,
            Dialect::Quake3 => Vec3::ZERO,
            Dialect::HalfLife | Dialect::Source => model.bounds.centre(),
        };
        let mut stops = Vec::new();
        for (index, corner) in corners.iter().enumerate() {
            let next_corner = corners[(index + 1) % corners.len()];
            let distance = corner.keys.origin().distance(next_corner.keys.origin());
            let speed = corner
                .keys
                .non_zero("speed")
                .or(train.keys.non_zero("speed"))
                .or(train.keys.non_zero("startspeed"))
                .unwrap_or(DEFAULT_SPEED);
            stops.push(TrainStop {
                position: corner.keys.origin() - anchor,
                wait_seconds: corner.keys.number("wait").unwrap_or(0.0).max(0.0),
                seconds_to_next: travel_seconds(distance, speed),
            });
        }
        Motion::Train(stops)
    }

    /// Returns whether a train moves. One that waits to be started is taken to run if it is started
    /// with the match, or can be again and again.
    fn runs(&self, train: &MapEntity<'_>) -> bool {
        let starts_by_itself = if train.class == TRACK_TRAIN {
            // The two games have swapped the keys of the first speed and the top speed.
            let first_speed_key = if self.dialect == Dialect::Source {
                "speed"
            } else {
                "startspeed"
            };
            train.keys.non_zero(first_speed_key).is_some()
        } else {
            self.dialect == Dialect::Quake3 || train.name().is_none()
        };
        let starts_train = |action: &Action| action.effect.activated_mover() == train.mover;
        starts_by_itself
            || self.has_reusable_switch(train)
            || self.start_up_actions().iter().any(starts_train)
    }

    /// Follows the targets from corner to corner, until they end or come back to a corner.
    fn track(&self, train: &MapEntity<'_>) -> Track<'_> {
        let corner_after = |entity: &MapEntity<'_>| {
            self.targets(entity)
                .find(|target| ["path_corner", "path_track"].contains(&target.class.as_str()))
        };
        let mut corners: Vec<&MapEntity<'_>> = Vec::new();
        let mut next = corner_after(train);
        while let Some(corner) = next {
            let is_loop = corners.iter().any(|&visited| std::ptr::eq(visited, corner));
            if is_loop || corners.len() == MAX_CORNERS {
                return Track { corners, is_loop };
            }
            corners.push(corner);
            next = corner_after(corner);
        }
        Track {
            corners,
            is_loop: false,
        }
    }
}
