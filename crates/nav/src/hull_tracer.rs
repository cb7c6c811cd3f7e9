//! Sweeping a player's hull, in one stance, through one arrangement of the movers.

use fragmind_game::MovementProfile;
use fragmind_movement::{CollisionWorld, sweep_to_floor};
use fragmind_world::{Collider, Collision, Contents, Hit, Sweep, Vec3};

#[derive(Clone, Copy)]
pub(crate) struct HullTracer<'a> {
    scene: CollisionWorld<'a>,
    collider: Collider,
    profile: &'a MovementProfile,
}

/// A horizontal move that got through.
pub(crate) struct StepMove {
    /// The end of the move, which may be above the floor.
    pub end: Vec3,
    /// Whether it met something steep or overhanging, which sweeps cannot judge as movement does.
    pub needs_simulation: bool,
}

/// A horizontal move that did not get through.
pub(crate) struct Blocked {
    /// What stands in the way, if that is known.
    pub by: Option<Hit>,
}

impl<'a> HullTracer<'a> {
    pub fn new(scene: CollisionWorld<'a>, profile: &'a MovementProfile, crouched: bool) -> Self {
        Self {
            scene,
            collider: profile.collider(crouched),
            profile,
        }
    }

    /// A sweep straight down meets the floor as movement does.
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Sweep {
        let is_straight_down = to.z < from.z && to.truncate() == from.truncate();
        if is_straight_down {
            return sweep_to_floor(&self.scene, from, to, &self.collider, self.profile).sweep;
        }
        self.scene
            .sweep_collider(from, to, &self.collider, Contents::STOPS_PLAYERS)
    }

    pub fn sweep_by(&self, from: Vec3, offset: Vec3) -> Sweep {
        self.sweep(from, from + offset)
    }

    pub fn fits(&self, origin: Vec3) -> bool {
        self.scene.has_room_for(origin, &self.collider)
    }

    /// Moves horizontally to above or below `to`, up any stairs on the way.
    pub fn step_move(&self, mut from: Vec3, to: Vec3) -> Result<StepMove, Blocked> {
        /// Steep stairs have more than one step between two cells.
        const MAX_STAIRS: usize = 4;
        const MIN_TREAD_DEPTH: f32 = 1.0;

        let step_up = Vec3::Z * self.profile.step_height;
        let min_ground_normal = self.profile.min_ground_normal;
        let mut needs_simulation = false;
        for _ in 0..MAX_STAIRS {
            let low = self.sweep(from, to.with_z(from.z));
            if low.starts_solid {
                return Err(Blocked { by: low.hit });
            }
            if low.hit.is_none() {
                return Ok(StepMove {
                    end: low.end,
                    needs_simulation,
                });
            }
            needs_simulation |= low.normal.z != 0.0 && low.normal.z < min_ground_normal;

            let raised = self.sweep_by(low.end, step_up).end;
            let high = self.sweep(raised, to.with_z(raised.z));
            if high.hit.is_none() {
                return Ok(StepMove {
                    end: high.end,
                    needs_simulation,
                });
            }
            if high.end.distance(raised) >= MIN_TREAD_DEPTH {
                let down = self.sweep(high.end, high.end - step_up);
                if down.normal.z >= min_ground_normal {
                    from = down.end;
                    continue;
                }
            }
            // A mover is reported first, since it may be a door that opens.
            let is_mover = matches!(low.hit, Some(Hit::Mover(_)));
            return Err(Blocked {
                by: if is_mover { low.hit } else { high.hit },
            });
        }
        Err(Blocked { by: None })
    }
}
