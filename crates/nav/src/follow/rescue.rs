//! Getting back onto the grid: after being blasted into the air, or off a perch that it does not know.

use fragmind_world::{Aabb, Angles, Collision, Vec3, flat};

use super::Surroundings;
use crate::grid::{CellId, Footing, SPACING};
use crate::{Area, Drive};

/// Seconds for which a choice is kept.
const INTERVAL: f64 = 0.2;
/// Landing places that get a sight test before the best is taken unseen.
const MOST_SIGHT_TESTS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Rescue {
    haven: Option<Vec3>,
    until: f64,
    /// Since when the bot has stood off the grid.
    lost_since: Option<f64>,
}

impl Rescue {
    /// The bot's cell if all is well, or else what it must do.
    pub fn check(&mut self, around: &Surroundings<'_>, cell: Option<CellId>) -> Result<CellId, Drive> {
        let (body, profile) = (around.body, &around.game.movement);
        if let Some(cell) = cell.filter(|&cell| !body.is_falling() || !is_adrift(around, cell)) {
            (self.until, self.lost_since) = (0.0, None);
            return Ok(cell);
        }
        if body.ladder.is_some_and(|normal| normal != Vec3::Z) && body.ground.is_none() {
            return Err(Drive::at(Vec3::NEG_Z * profile.ladder_speed));
        }
        if around.time >= self.until {
            self.until = around.time + INTERVAL;
            self.haven = if body.is_falling() { landing_place(around) } else { self.way_off(around) };
        }
        Err(match self.haven {
            Some(haven) if body.is_falling() => Drive::flying_to(haven, false, body, profile, around.dt),
            Some(haven) => {
                let jump =
                    self.lost_since.is_some_and(|since| around.time - since > 0.5) && haven.z > body.origin.z - SPACING;
                Drive { jump, ..Drive::through(haven, around.speed(), body) }
            }
            None => Drive::default(),
        })
    }

    /// The nearest safe cell, or, if that has not helped, another direction every moment.
    fn way_off(&mut self, around: &Surroundings<'_>) -> Option<Vec3> {
        let (grid, origin) = (&around.nav.grid, around.body.origin);
        let lost_for = around.time - *self.lost_since.get_or_insert(around.time);
        let region = Aabb::new(origin - Vec3::splat(12.0 * SPACING), origin + Vec3::new(12.0, 12.0, 3.0) * SPACING);
        let scene = around.machinery.scene(around.level);
        // A cell right below is under whatever the bot stands on.
        let is_fit = |&cell: &CellId| {
            let place = grid[cell].origin;
            !grid[cell].footing.contains(Footing::HARMFUL)
                && grid[cell].perils == 0
                && flat(place - origin).length() > 2.0 * SPACING
        };
        let nearest = grid.nearest_of(origin, grid.within(region).filter(is_fit)).map(|cell| grid[cell].origin);
        let is_promising =
            |place: &Vec3| lost_for < 1.2 && scene.line_of_sight(origin, place.with_z(place.z.max(origin.z) + 24.0));
        nearest
            .filter(is_promising)
            .or_else(|| Some(origin + Angles::level((around.time / 0.6).floor() as f32 * 137.5).heading() * 256.0))
    }
}

/// Whether a body in the air will come down anywhere but on the floor that it is over.
fn is_adrift(around: &Surroundings<'_>, cell: CellId) -> bool {
    let (grid, body) = (&around.nav.grid, around.body);
    let seconds = around.game.movement.flight_time(body.velocity.z, grid[cell].origin.z - body.origin.z).unwrap_or(0.0);
    let walk = grid.walk(cell, body.origin, body.origin + body.velocity * seconds);
    walk.stopped.is_some_and(|(side, _)| grid[walk.last].has_peril(side))
}

/// The safe floor that takes the least steering to come down on.
fn landing_place(around: &Surroundings<'_>) -> Option<Vec3> {
    let (nav, body, profile) = (around.nav, around.body, &around.game.movement);
    let rate = |area: &Area| {
        let seconds =
            profile.flight_time(body.velocity.z, area.centre.z - body.origin.z).filter(|&seconds| seconds > 0.05)?;
        let unsteered = body.origin + body.velocity * seconds;
        let core = area.bounds.grown(-(flat(area.bounds.size()) * 0.5).min(Vec3::splat(2.0 * SPACING)));
        let place = core.nearest(unsteered).with_z(area.centre.z);
        let leeway = 0.5 * profile.air_control() * seconds * seconds + SPACING;
        let cramped = if flat(area.bounds.size()).truncate().min_element() < SPACING { 0.4 } else { 0.0 };
        let effort = flat(place - unsteered).length() / leeway
            + cramped
            + 0.2 * seconds
            + if area.prospects == 0 { 1.0 } else { 0.0 };
        (!area.is_harmful()).then_some((effort, place))
    };
    let mut best = [(f32::INFINITY, Vec3::ZERO); MOST_SIGHT_TESTS];
    for rated in nav.areas().iter().filter_map(rate) {
        if let Some(at) =
            best.iter().position(|known| rated.0 < known.0).filter(|_| rated.0 < best[MOST_SIGHT_TESTS - 1].0)
        {
            best[at..].rotate_right(1);
            best[at] = rated;
        }
    }
    let scene = around.machinery.scene(around.level);
    let mut places = best.into_iter().filter(|(effort, _)| effort.is_finite()).map(|(_, place)| place);
    places.clone().find(|&place| scene.line_of_sight(body.origin, place)).or_else(|| places.next())
}
