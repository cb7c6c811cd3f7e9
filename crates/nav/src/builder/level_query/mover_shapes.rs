//! Where the builder takes each mover to be: at rest, open, or anywhere along its path.

use fragmind_game::MovementProfile;
use fragmind_movement::Pose;
use fragmind_world::{Aabb, Level, Motion, Mover, MoverId, MoverKind, Slide, Vec3};

/// A box that a mover which never rests sweeps through.
pub(super) struct CrushZone {
    pub bounds: Aabb,
    pub cycle_seconds: f32,
}

/// Returns the start and end of each stretch of a train's closed track.
pub(crate) fn train_segments<Stop>(stops: &[Stop]) -> impl Iterator<Item = (&Stop, &Stop)> {
    stops.iter().zip(stops.iter().cycle().skip(1))
}

/// Returns a mover's pose at rest, which is absent if it never rests. A platform that bobs by less
/// than a step counts as floor, and a trapdoor as a hole.
pub(super) fn resting_pose(level: &Level, mover: &Mover, profile: &MovementProfile) -> Pose {
    match mover.motion {
        Motion::Slide(slide) if is_trapdoor(level, mover, &slide, profile) => {
            Pose::of_mover(mover, 0.0, 1.0)
        }
        Motion::Slide(_) => Pose::of_mover(mover, 0.0, 0.0),
        Motion::Train(ref stops) if stops.len() == 1 => Pose::at(mover, stops[0].position),
        Motion::Bob { centre, swing, .. } if 2.0 * swing.length() <= profile.step_height => {
            Pose::at(mover, centre)
        }
        Motion::Train(_) | Motion::Bob { .. } | Motion::Spin { .. } => Pose::ABSENT,
    }
}

/// Returns whether a mover is a flat door that slides away under whoever steps onto it.
fn is_trapdoor(level: &Level, mover: &Mover, slide: &Slide, profile: &MovementProfile) -> bool {
    const Z_AXIS: usize = 2;
    const TRIGGER_SEARCH_DEPTH: f32 = 256.0;

    let bounds = mover.shape.bounds().at(slide.rest);
    let is_flat = bounds.size().min_position() == Z_AXIS;
    let slides_sideways = (slide.far.z - slide.rest.z).abs() < profile.step_height;
    if !(mover.kind == MoverKind::Door && is_flat && slides_sideways) {
        return false;
    }
    let player_height = profile.standing.size().z;
    let region = Aabb::new(
        bounds.min - Vec3::Z * TRIGGER_SEARCH_DEPTH,
        bounds.max + Vec3::Z * player_height,
    );
    level.triggers.iter().any(|trigger| {
        let reaches_above =
            trigger.volume.bounds.overlaps(&region) && trigger.volume.bounds.max.z > bounds.max.z;
        reaches_above
            && trigger
                .immediate_effects()
                .any(|effect| level.activates_group(effect, mover.leader))
    })
}

/// Returns the poses of all movers while one gate is open. `gates` has the gate of each mover.
pub(super) fn poses_with_gate_open(
    level: &Level,
    resting_poses: &[Pose],
    gates: &[Option<MoverId>],
    gate: MoverId,
) -> Vec<Pose> {
    let pose_of = |(index, mover): (usize, &Mover)| {
        if gates[index] != Some(gate) {
            resting_poses[index]
        } else if swings_both_ways(mover) {
            Pose::ABSENT
        } else {
            Pose::of_mover(mover, 0.0, 1.0)
        }
    };
    level.movers.iter().enumerate().map(pose_of).collect()
}

fn swings_both_ways(mover: &Mover) -> bool {
    mover
        .slide()
        .and_then(|slide| slide.hinge)
        .is_some_and(|turn| turn.is_two_way)
}

pub(super) fn crush_zones(level: &Level, resting_poses: &[Pose]) -> Vec<CrushZone> {
    let mut zones = Vec::new();
    for (mover, &resting_pose) in level.movers.iter().zip(resting_poses) {
        if resting_pose == Pose::ABSENT
            && let Some(cycle_seconds) = mover.cycle_seconds()
        {
            zones.extend(swept_bounds(mover).into_iter().map(|bounds| CrushZone {
                bounds,
                cycle_seconds,
            }));
        }
    }
    zones
}

fn swept_bounds(mover: &Mover) -> Vec<Aabb> {
    let bounds_at = |position: Vec3| mover.shape.bounds().at(position);
    match mover.motion {
        Motion::Bob { centre, swing, .. } => vec![bounds_at(centre).grown(swing.abs())],
        Motion::Spin { .. } => vec![Pose::of_mover(mover, 0.0, 0.0).bounds],
        Motion::Train(ref stops) => train_segments(stops)
            .map(|(from, to)| bounds_at(from.position).union(bounds_at(to.position)))
            .collect(),
        Motion::Slide(_) => Vec::new(),
    }
}

/// Returns the boxes in which a player would be in the way of a door or a lift.
pub(super) fn avoid_zones(mover: &Mover) -> Vec<Aabb> {
    /// The zone under a raised lift ends this far below it.
    const LIFT_GAP: f32 = 1.0;

    let Some(slide) = mover.slide() else {
        return Vec::new();
    };
    if mover.kind == MoverKind::Button {
        return Vec::new();
    }
    let bounds_at = |progress: f32| Pose::of_mover(mover, 0.0, progress).bounds;
    let at_rest = bounds_at(0.0);
    let at_far_end = bounds_at(1.0);
    // A door that moves out of its own plane sweeps the floor in front of it.
    let leaves_own_plane = slide.far.z == slide.rest.z
        && slide.far != slide.rest
        && (slide.far - slide.rest).abs().max_position() == at_rest.size().min_position();
    if swings_both_ways(mover) {
        vec![at_far_end, bounds_at(-1.0)]
    } else if slide.hinge.is_some() {
        vec![at_far_end]
    } else if leaves_own_plane {
        vec![at_rest.union(at_far_end)]
    } else if slide.far.z < slide.rest.z {
        vec![Aabb::new(
            at_far_end.min,
            at_far_end.max.with_z(at_rest.min.z - LIFT_GAP),
        )]
    } else {
        Vec::new()
    }
}
