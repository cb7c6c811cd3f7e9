//! Measures the velocities of entities and guesses their owners, since the protocol sends neither.

use fragmind::native::{Player, Vec3};
use fragmind_world::PlayerId;

use super::wire::entity_state::EntityState;

/// An entity that first appears within this distance of a player belongs to that player.
const MAX_MUZZLE_DISTANCE: f32 = 128.0;
/// A velocity is measured over this long, since a server moves entities by a clock of its own.
const MIN_SAMPLE_SECONDS: f64 = 0.05;

#[derive(Default)]
pub(super) struct EntityTracker {
    tracks: Vec<Track>,
}

#[derive(Clone, Copy)]
pub(super) struct Track {
    number: u16,
    model: u16,
    /// Where and when the current measurement began.
    sample_origin: Vec3,
    sample_time: f64,
    pub velocity: Option<Vec3>,
    /// When the entity last started or stopped moving.
    pub state_since: f64,
    pub owner: Option<PlayerId>,
}

impl EntityTracker {
    /// Forgets the entities that are not among `entities`, or whose number has been reused.
    pub fn forget_absent(&mut self, entities: &[EntityState]) {
        self.tracks.retain(|track| {
            entities
                .iter()
                .any(|entity| entity.number == track.number && entity.model == track.model)
        });
    }

    /// Updates an entity's track, or starts one, and returns it.
    pub fn observe(&mut self, entity: &EntityState, players: &[Player], time: f64) -> Track {
        if let Some(track) = self
            .tracks
            .iter_mut()
            .find(|track| track.number == entity.number)
        {
            track.update(entity.origin, time);
            return *track;
        }
        let track = Track {
            number: entity.number,
            model: entity.model,
            sample_origin: entity.origin,
            sample_time: time,
            velocity: None,
            state_since: time,
            owner: guess_owner(entity.origin, players),
        };
        self.tracks.push(track);
        track
    }
}

impl Track {
    fn update(&mut self, origin: Vec3, time: f64) {
        let sample_seconds = time - self.sample_time;
        if sample_seconds >= MIN_SAMPLE_SECONDS {
            let velocity = (origin - self.sample_origin) / sample_seconds as f32;
            let is_at_rest = velocity == Vec3::ZERO;
            let has_started_or_stopped = self
                .velocity
                .is_some_and(|old| (old == Vec3::ZERO) != is_at_rest);
            if has_started_or_stopped {
                self.state_since = self.sample_time;
            }
            self.velocity = Some(velocity);
            self.start_sample(origin, time);
        } else if self.velocity == Some(Vec3::ZERO) && origin != self.sample_origin {
            // The entity has just started to move. A mover runs by itself until its speed is known.
            self.state_since = time;
            self.velocity = None;
            self.start_sample(origin, time);
        }
    }

    fn start_sample(&mut self, origin: Vec3, time: f64) {
        self.sample_origin = origin;
        self.sample_time = time;
    }
}

fn guess_owner(origin: Vec3, players: &[Player]) -> Option<PlayerId> {
    let distance = |player: &Player| player.origin.distance(origin);
    let nearest = players
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(nearest) < MAX_MUZZLE_DISTANCE).then_some(nearest.id)
}
