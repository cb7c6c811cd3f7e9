//! The questions that the builder asks of a level's collision, movers and triggers.
//!
//! This file describes places and falls. [`walking`] takes one step between cells, [`borders`]
//! one that has to bend, and [`simulation`] runs the real movement code where sweeps cannot tell.

mod borders;
mod gates;
mod mover_shapes;
mod simulation;
mod volumes;
mod walking;

use fragmind_game::{Game, MovementProfile};
use fragmind_movement::{CollisionWorld, Pose, liquid_depth};
use fragmind_world::{Aabb, Contents, Effect, Hit, Level, MoverId, Trigger, TriggerId, Vec3, flat};

use self::mover_shapes::CrushZone;
pub(super) use self::mover_shapes::train_segments;
use crate::grid::{CELL_SIZE, Cell, CellFlags};
use crate::hull_tracer::HullTracer;

/// No fall is followed further than this.
pub(super) const MAX_FALL_HEIGHT: f32 = 4096.0;
/// The liquid depths at which a player is in to the waist, and has the head under.
pub(super) const WAIST_DEEP: u8 = 2;
const HEAD_UNDER: u8 = 3;

/// What ends the floor on one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Boundary {
    Wall,
    /// A drop, a steep slope or something deadly.
    Ledge,
    /// A jump pad or a teleporter.
    Launcher(TriggerId),
}

/// How a straight fall ends.
pub(super) enum FallEnd {
    /// The player stands or floats here.
    Landing(Vec3),
    /// The player hits a slope here that is too steep to stand on.
    SteepSlope(Vec3),
    /// The fall starts in a wall, has no end, or passes a trigger that hurts or launches.
    Unusable,
}

impl FallEnd {
    pub fn landing(self) -> Option<Vec3> {
        match self {
            Self::Landing(position) => Some(position),
            Self::SteepSlope(_) | Self::Unusable => None,
        }
    }
}

/// A level and a game, with what the builder precomputes about the level's movers and triggers.
pub(super) struct LevelQuery<'a> {
    pub level: &'a Level,
    pub game: &'a Game,
    pub profile: &'a MovementProfile,
    /// Each mover where it rests. One that never rests is absent.
    resting_poses: Vec<Pose>,
    /// For each mover that can be opened, the gate that it is a part of.
    gates: Vec<Option<MoverId>>,
    /// For each gate, the poses of all movers with it open.
    open_poses: Vec<Option<Vec<Pose>>>,
    /// The triggers that hurt or launch.
    hazard_triggers: Vec<TriggerId>,
    /// Within each of these triggers, players move by this profile.
    gravity_zones: Vec<(&'a Trigger, MovementProfile)>,
    crush_zones: Vec<CrushZone>,
    /// Places that can be walked through but are better avoided: ladders, the shafts of raised
    /// lifts, and the swing of doors.
    avoid_zones: Vec<Aabb>,
}

impl<'a> LevelQuery<'a> {
    pub fn new(level: &'a Level, game: &'a Game) -> Self {
        let profile = &game.movement;
        let resting_poses: Vec<Pose> = level
            .movers
            .iter()
            .map(|mover| mover_shapes::resting_pose(level, mover, profile))
            .collect();
        let gates = gates::find(level, profile);
        let poses_with_open = |id: MoverId| {
            let is_gate = gates[usize::from(id)] == Some(id);
            is_gate.then(|| mover_shapes::poses_with_gate_open(level, &resting_poses, &gates, id))
        };
        let open_poses = (0..level.movers.len() as MoverId)
            .map(poses_with_open)
            .collect();
        let hazard_triggers = (0..)
            .zip(&level.triggers)
            .filter(|(_, trigger)| !trigger.starts_off() && (trigger.hurts() || trigger.launches()))
            .map(|(id, _)| id)
            .collect();
        let crush_zones = mover_shapes::crush_zones(level, &resting_poses);
        let ladder_zones = level.ladders.iter().map(|ladder| ladder.0);
        let avoid_zones = ladder_zones
            .chain(level.movers.iter().flat_map(mover_shapes::avoid_zones))
            .collect();
        Self {
            level,
            game,
            profile,
            resting_poses,
            gates,
            open_poses,
            hazard_triggers,
            gravity_zones: level
                .triggers
                .iter()
                .filter_map(|trigger| Some((trigger, profile_within(trigger, profile)?)))
                .collect(),
            crush_zones,
            avoid_zones,
        }
    }

    /// Returns how a player at `origin` moves, with the gravity that a trigger there gives.
    pub fn profile_at(&self, origin: Vec3) -> &MovementProfile {
        let mut zones = self.gravity_zones.iter();
        let zone =
            zones.rfind(|(trigger, _)| trigger.volume.touches(origin, &self.profile.standing));
        zone.map_or(self.profile, |(_, profile)| profile)
    }

    /// Returns the level with every mover at rest, except for `open_door`.
    pub fn scene(&self, open_door: Option<MoverId>) -> CollisionWorld<'_> {
        let open_poses = open_door.and_then(|door| self.open_poses[usize::from(door)].as_ref());
        CollisionWorld::new(self.level, open_poses.unwrap_or(&self.resting_poses))
    }

    pub fn tracer(&self, open_door: Option<MoverId>, crouched: bool) -> HullTracer<'_> {
        HullTracer::new(self.scene(open_door), self.profile, crouched)
    }

    pub fn standing_tracer(&self, open_door: Option<MoverId>) -> HullTracer<'_> {
        self.tracer(open_door, false)
    }

    pub fn crouched_tracer(&self, open_door: Option<MoverId>) -> HullTracer<'_> {
        self.tracer(open_door, true)
    }

    /// Returns the gate whose opening takes a mover away.
    pub fn gate_of(&self, mover: MoverId) -> Option<MoverId> {
        self.gates[usize::from(mover)]
    }

    /// Lists the movers that open as one gate.
    pub fn parts_of(&self, gate: MoverId) -> impl Iterator<Item = MoverId> {
        (0..self.gates.len() as MoverId).filter(move |&id| self.gate_of(id) == Some(gate))
    }

    pub fn resting_bounds(&self, mover: MoverId) -> Aabb {
        self.resting_poses[usize::from(mover)].bounds
    }

    pub fn never_rests(&self, mover: MoverId) -> bool {
        self.resting_poses[usize::from(mover)] == Pose::ABSENT
    }

    /// Returns the origins at which a standing player touches `bounds`.
    pub fn touching_origins(&self, bounds: Aabb) -> Aabb {
        bounds.touched_by(&self.profile.standing)
    }

    /// Returns the longest cycle, in seconds, of the crushers that a player can meet while the
    /// origin stays within `region`.
    pub fn longest_crusher_cycle_in(&self, region: Aabb) -> f32 {
        self.crush_zones
            .iter()
            .filter(|zone| self.touching_origins(zone.bounds).overlaps(&region))
            .map(|zone| zone.cycle_seconds)
            .fold(0.0, f32::max)
    }

    /// Describes the place at `origin`, where a player stands on `ground` or else floats.
    pub fn make_cell(&self, origin: Vec3, ground: Option<Hit>, open_door: Option<MoverId>) -> Cell {
        let must_crouch = !self.standing_tracer(open_door).fits(origin);
        let (depth, liquid) =
            liquid_depth(origin, must_crouch, self.profile, &self.scene(open_door));
        let is_in_doorway = open_door.is_some() && !self.tracer(None, must_crouch).fits(origin);
        let mover_underfoot = match ground {
            Some(Hit::Mover(id)) if self.level.movers[usize::from(id)].slide().is_some() => {
                Some(id)
            }
            _ => None,
        };
        let bounds = self.profile.standing.at(origin);
        let is_in_crusher_path = self
            .crush_zones
            .iter()
            .any(|zone| zone.bounds.overlaps(&bounds));
        let column_centre = (flat(origin) / CELL_SIZE).round() * CELL_SIZE;

        let mut flags = CellFlags::empty();
        flags.set(CellFlags::CROUCH, must_crouch);
        flags.set(CellFlags::AFLOAT, ground.is_none());
        flags.set(
            CellFlags::SUBMERGED,
            ground.is_some() && depth >= WAIST_DEEP,
        );
        flags.set(CellFlags::DOORWAY, is_in_doorway);
        flags.set(
            CellFlags::ON_MOVER,
            !is_in_doorway && mover_underfoot.is_some(),
        );
        flags.set(CellFlags::TIGHT, flat(origin) != column_centre);
        flags.set(
            CellFlags::AVOID,
            self.avoid_zones.iter().any(|zone| zone.overlaps(&bounds)),
        );
        flags.set(CellFlags::CRUSHER_PATH, is_in_crusher_path);
        flags.set(
            CellFlags::HARMFUL,
            is_in_crusher_path || liquid.intersects(Contents::HARMFUL),
        );
        let mover = if is_in_doorway {
            open_door
        } else {
            mover_underfoot
        };
        self.with_volume_rules(Cell::new(origin, flags, mover.unwrap_or(0)))
    }

    /// Returns how long a player can be expected to stay in the liquid at a cell.
    pub fn tolerable_seconds_in(&self, cell: &Cell) -> f32 {
        const MAX_TOLERABLE_DAMAGE: f32 = 45.0;

        let (depth, liquid) = liquid_depth(cell.origin, false, self.profile, &self.scene(None));
        match self.game.hazards.liquid_damage(liquid, depth) {
            Some(burn) => MAX_TOLERABLE_DAMAGE * burn.interval / burn.damage as f32,
            None => f32::INFINITY,
        }
    }

    /// Returns how deep a standing player is in liquid, from 0 for dry to [`HEAD_UNDER`].
    pub fn depth_at(&self, origin: Vec3) -> u8 {
        let (depth, _) = liquid_depth(origin, false, self.profile, &self.scene(None));
        depth
    }

    /// Returns where a player floats, if the head is out at `top` and under at `bottom`.
    pub fn surface_between(&self, top: Vec3, bottom: Vec3) -> Option<Vec3> {
        const PRECISION: f32 = 1.0;

        if self.depth_at(bottom) < HEAD_UNDER || self.depth_at(top) == HEAD_UNDER {
            return None;
        }
        let mut head_out = top;
        let mut head_under = bottom;
        while head_out.z - head_under.z > PRECISION {
            let middle = head_out.midpoint(head_under);
            if self.depth_at(middle) == HEAD_UNDER {
                head_under = middle;
            } else {
                head_out = middle;
            }
        }
        let floating_height = head_out.z + 0.5 * self.profile.eye_standing;
        Some(head_out.with_z(floating_height.min(top.z)))
    }

    /// Returns the first trigger on a line that would hurt or launch a player.
    pub fn hazard_trigger_on(&self, from: Vec3, to: Vec3) -> Option<Boundary> {
        /// This room is left around triggers, so that a bot which strays does not set one off.
        const MARGIN: Vec3 = Vec3::new(3.0, 3.0, 0.0);

        let hull = self.profile.standing.grown(MARGIN);
        let region = hull.at(from).union(hull.at(to));
        let with_entry_fraction = |&id: &TriggerId| {
            let trigger = &self.level.triggers[usize::from(id)];
            if !trigger.volume.bounds.overlaps(&region) {
                return None;
            }
            let fraction = entry_fraction(trigger, &hull, from, to)?;
            let boundary = if trigger.hurts() {
                Boundary::Ledge
            } else {
                Boundary::Launcher(id)
            };
            Some((boundary, fraction))
        };
        let (first, _) = self
            .hazard_triggers
            .iter()
            .filter_map(with_entry_fraction)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))?;
        Some(first)
    }

    /// Follows a straight fall from `from`.
    pub fn fall(&self, tracer: &HullTracer<'_>, from: Vec3) -> FallEnd {
        let down = tracer.sweep(from, from - Vec3::Z * MAX_FALL_HEIGHT);
        if down.hit.is_none() || down.starts_solid {
            return FallEnd::Unusable;
        }
        let surface = self.surface_between(from, down.end);
        let end = surface.unwrap_or(down.end);
        if self.hazard_trigger_on(from, end).is_some() {
            FallEnd::Unusable
        } else if surface.is_none() && down.normal.z < self.profile.min_ground_normal {
            FallEnd::SteepSlope(end)
        } else {
            FallEnd::Landing(end)
        }
    }
}

/// Returns `None` unless the trigger changes gravity.
fn profile_within(trigger: &Trigger, usual: &MovementProfile) -> Option<MovementProfile> {
    let Some(&Effect::Gravity(scale)) = trigger.immediate_effects().next() else {
        return None;
    };
    let gravity = usual.gravity * scale;
    (!trigger.starts_off()).then(|| MovementProfile {
        gravity,
        ..usual.clone()
    })
}

/// Returns the fraction of a line at which `hull` first touches a trigger, if it does.
fn entry_fraction(trigger: &Trigger, hull: &Aabb, from: Vec3, to: Vec3) -> Option<f32> {
    let Some(shape) = &trigger.volume.shape else {
        let (fraction, _) = trigger.volume.bounds.touched_by(hull).entry(from, to)?;
        return Some(fraction);
    };
    let sweep = shape.sweep(from, to, hull, Contents::all());
    if sweep.starts_solid {
        Some(0.0)
    } else {
        sweep.hit.is_some().then_some(sweep.fraction)
    }
}
