//! Keeps the level's doors, lifts, trains and breakables where the server has them.

use fragmind::Venue;
use fragmind::native::{Machinery, Vec3};
use fragmind_world::MoverKind;

use crate::engine::Entity;

pub(super) struct Movers {
    /// These are in the order of the level's movers.
    tracks: Vec<MoverTrack>,
}

/// A mover has had these velocities for this many seconds.
#[derive(Clone, Copy, Default)]
struct MoverTrack {
    velocities: [Vec3; 2],
    seconds: f32,
}

/// The map's own models are named `*1`, `*2` and so on.
pub(super) fn model_number(entity: &Entity<'_>) -> Option<usize> {
    entity.model.strip_prefix('*')?.parse().ok()
}

impl Movers {
    pub fn new(venue: &Venue) -> Self {
        let count = venue.playfield().level.movers.len();
        Self {
            tracks: vec![MoverTrack::default(); count],
        }
    }

    pub fn observe(
        &mut self,
        entities: &[Entity<'_>],
        venue: &Venue,
        machinery: &mut Machinery,
        seconds: f32,
    ) {
        let level = &venue.playfield().level;
        let mut entity_by_mover = vec![None; level.movers.len()];
        for entity in entities {
            if let Some(mover) = model_number(entity).and_then(|model| level.mover_of_model(model))
            {
                entity_by_mover[usize::from(mover)] = Some(entity);
            }
        }

        for ((mover, entity), track) in level
            .movers
            .iter()
            .zip(entity_by_mover)
            .zip(&mut self.tracks)
        {
            if matches!(mover.kind, MoverKind::Breakable | MoverKind::HiddenWall) {
                let is_there = entity.is_some_and(|entity| entity.is_solid);
                venue.show_wall(machinery, mover.model, is_there);
            } else if let Some(entity) = entity {
                track.follow(entity, seconds);
                if mover.slide().is_some_and(|slide| slide.hinge.is_some()) {
                    let turn = [entity.angles, entity.angular_velocity];
                    venue.turn_mover(machinery, mover.model, turn, track.seconds);
                } else {
                    let motion = [entity.origin, entity.velocity];
                    venue.place_mover(machinery, mover.model, motion, track.seconds);
                }
            }
        }
    }
}

impl MoverTrack {
    fn follow(&mut self, entity: &Entity<'_>, seconds: f32) {
        let velocities = [entity.velocity, entity.angular_velocity];
        if velocities == self.velocities {
            self.seconds += seconds;
        } else {
            *self = Self {
                velocities,
                seconds: 0.0,
            };
        }
    }
}
