//! Run-ups, and ways to get at a spot that cannot be walked to: a pickup or a trigger in the air.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Collision, Vec3, flat};

use super::launches::Flight;
use super::proof::Plan;
use super::terrain::Terrain;
use crate::LinkKind;
use crate::course::{Action, Stage};
use crate::grid::{CellId, Footing, Grid, SPACING};

/// Enough to get up to speed.
const RUN_UP: f32 = 48.0;
/// Take-off points that are tried for one spot lie at least this far apart.
const SPREAD: f32 = 40.0;
const MOST_TAKE_OFFS: usize = 24;

/// Where to start, and the jump, for a leap from `from` towards `aim`. At a brink the jump is from its very lip.
pub(super) fn run_up(terrain: &Terrain<'_>, grid: &Grid, from: CellId, aim: Vec3) -> (CellId, Stage) {
    let origin = grid[from].origin;
    let heading = flat(aim - origin).normalize_or(Vec3::X);
    let start = grid.walk(from, origin, origin - heading * RUN_UP).last;
    let beyond = origin + heading * 1.5 * SPACING - Vec3::Z * 2.0;
    let back = terrain.walker(grid[from].gate(), true).sweep(beyond, beyond - heading * 1.5 * SPACING);
    let is_lip = grid[from].perils != 0 && back.hit.is_some() && !back.starts_solid;
    (start, Action::Jump { heading }.at(if is_lip { (back.end - heading * 2.0).with_z(origin.z) } else { origin }))
}

/// The share of the running speed at which walking off a brink at `from` comes down on `to`, if any does.
pub(super) fn drop_pace(profile: &MovementProfile, from: Vec3, to: Vec3) -> Option<f32> {
    let seconds = profile.flight_time(0.0, to.z - from.z).filter(|&seconds| seconds > 0.0)?;
    let pace = (flat(to - from).length() - SPACING / 2.0) / seconds / profile.speed;
    (pace < 1.1).then(|| (pace + 0.2).clamp(0.3, 1.0))
}

/// Courses that may get a player's origin into `spot`, likeliest first. Each ends on `last`, aimed into the spot.
/// They start in the cells that `may_start` allows, or continue one of `flights`.
pub(super) fn plans(
    terrain: &Terrain<'_>,
    grid: &Grid,
    may_start: impl Fn(CellId) -> bool,
    flights: &[Flight],
    spot: Aabb,
    last: Action,
) -> Vec<Plan> {
    let profile = terrain.profile;
    let core = spot.grown(-(spot.size() * 0.5).min(Vec3::splat(28.0)));
    let mut plans = Vec::new();
    for from in take_offs(terrain, grid, may_start, spot) {
        let origin = grid[from].origin;
        let reach = last.at(core.nearest(origin));
        if grid[from].footing.intersects(Footing::SWIM) {
            plans.push(Plan::new(LinkKind::Swim, from, vec![reach]));
            continue;
        }
        let (start, jump) = run_up(terrain, grid, from, reach.aim);
        if let Some(pace) = drop_pace(profile, origin, reach.aim) {
            plans.push(Plan::new(LinkKind::Drop, start, vec![Stage { pace, ..reach }]));
        }
        let is_near = flat(reach.aim - origin).length() < 4.0 * SPACING;
        plans.push(Plan::new(LinkKind::Jump, if is_near { from } else { start }, vec![jump, reach]));
    }
    for flight in flights {
        let reach = last.at(core.nearest(flight.position_at_height(profile, spot.centre().z)));
        for rising in [true, false].into_iter().filter(|&rising| flight.may_reach(profile, spot, rising)) {
            let steered = flight.steering_delays(profile).map(|delay| Stage { rising, ..reach.steering_after(delay) });
            plans.extend(steered.map(|stage| flight.plan.then(stage)));
        }
    }
    plans
}

/// Cells from which a jump, a drop or a swim may get into `spot`, easiest first.
fn take_offs(terrain: &Terrain<'_>, grid: &Grid, may_start: impl Fn(CellId) -> bool, spot: Aabb) -> Vec<CellId> {
    let profile = terrain.profile;
    let effort = |id: CellId| {
        let cell = &grid[id];
        let offset = spot.nearest(cell.origin) - cell.origin;
        let distance = flat(offset).length();
        if cell.footing.intersects(Footing::SWIM) {
            return (distance < 4.0 * SPACING).then(|| offset.length() / 256.0);
        }
        let range = profile.flight_time(profile.jump_speed, spot.min.z - cell.origin.z)? * profile.speed + SPACING;
        let is_sensible = cell.perils != 0 || (distance < 4.0 * SPACING && offset.z >= 0.0);
        (is_sensible && distance < range).then(|| distance / range + offset.z.abs() / 1024.0)
    };
    let around = Aabb::new(spot.min - Vec3::new(768.0, 768.0, 512.0), spot.max + Vec3::new(768.0, 768.0, 2048.0));
    let mut rated: Vec<(f32, CellId)> =
        grid.within(around).filter(|&id| may_start(id)).filter_map(|id| Some((effort(id)?, id))).collect();
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    let scene = terrain.walker(None, false).scene;
    let mut chosen: Vec<CellId> = Vec::new();
    for (_, id) in rated {
        let origin = grid[id].origin;
        // The way is taken to lead up and out first, and then down or across.
        let corner = origin
            + Vec3::Z * profile.eye_standing
            + flat(spot.nearest(origin) - origin).clamp_length_max(2.0 * SPACING);
        let is_in_view = || {
            let ends = [spot.nearest(corner), spot.centre(), spot.centre().with_z(spot.max.z)];
            scene.line_of_sight(origin, corner) && ends.iter().any(|&end| scene.line_of_sight(corner, end))
        };
        if chosen.iter().all(|&other| grid[other].origin.distance(origin) >= SPREAD) && is_in_view() {
            chosen.push(id);
        }
        if chosen.len() == MOST_TAKE_OFFS {
            break;
        }
    }
    chosen
}
