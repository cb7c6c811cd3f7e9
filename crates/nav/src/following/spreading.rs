//! Finding a spot beside a place that somebody has got to first.

use fragmind_world::{Vec3, flat};
use serde::{Deserialize, Serialize};

use super::context::MoveContext;
use super::recovery::escape_heading;
use crate::routing::PathPoint;

/// The spots lie on a golden-angle spiral. Spot `n` is `SPIRAL_SCALE * sqrt(n)` body widths from
/// the centre, which leaves room to walk between them.
const SPIRAL_SCALE: f32 = 1.1;
const MAX_SPOTS: u16 = 256;
/// A spot is taken if somebody is within this many body widths of it.
const TAKEN_RADIUS_WIDTHS: f32 = 1.15;
/// A bot looks at a spot once it is within this many body widths of it.
const NOTICE_RADIUS_WIDTHS: f32 = 6.0;

/// The spot that a bot has settled on. Number 0 is the place itself.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Spreading {
    number: u16,
    spot: Option<Vec3>,
}

impl Spreading {
    /// Returns where to stand for the end of a path.
    pub fn spot_for(&mut self, context: &MoveContext<'_>, place: PathPoint) -> Vec3 {
        /// Bots that are equally near to a spot skip up to this many, each by its own rank.
        const MAX_TIE_BREAK: u16 = 7;
        const TIE_TOLERANCE: f32 = 1.0;

        let spot = self.spot.unwrap_or(place.position);
        let own_distance = flat(spot - context.body.origin).length();
        if own_distance > NOTICE_RADIUS_WIDTHS * context.body_width() {
            return spot;
        }
        let Some(rival_distance) = nearest_occupant(context, spot) else {
            return spot;
        };
        let is_tie = (rival_distance - own_distance).abs() < TIE_TOLERANCE;
        if rival_distance > own_distance && !is_tie {
            return spot;
        }
        let skipped = if is_tie {
            context.traveller.rank % MAX_TIE_BREAK
        } else {
            0
        };
        let first = self.number + 1 + skipped;
        let free = (first..MAX_SPOTS)
            .find_map(|number| Some((number, free_spot(context, place, number)?)));
        match free {
            Some((number, spot)) => {
                self.number = number;
                self.spot = Some(spot);
            }
            None => self.spot = Some(context.body.origin),
        }
        self.spot.unwrap_or(spot)
    }

    pub fn has_moved_aside(&self) -> bool {
        self.spot.is_some()
    }

    /// Takes the bot's own position as its spot, as when a crowd keeps it from getting any nearer.
    /// In a game that lets bodies overlap, it does not settle inside another.
    pub fn settle(&mut self, context: &MoveContext<'_>) {
        let origin = context.body.origin;
        let has_room =
            nearest_occupant(context, origin).is_none_or(|gap| gap >= context.body_width());
        if has_room {
            self.spot = Some(origin);
        }
    }
}

/// Returns how far from a spot the nearest other player is, if anyone is in it.
fn nearest_occupant(context: &MoveContext<'_>, spot: Vec3) -> Option<f32> {
    let height = context.game.movement.standing.size().z;
    context
        .nearby_players
        .iter()
        .filter(|other| (other.z - spot.z).abs() < height)
        .map(|&other| flat(other - spot).length())
        .filter(|&distance| distance < TAKEN_RADIUS_WIDTHS * context.body_width())
        .min_by(f32::total_cmp)
}

/// Returns a spot, if it is a straight walk from the place and from the bot, and nobody is in it.
fn free_spot(context: &MoveContext<'_>, place: PathPoint, number: u16) -> Option<Vec3> {
    let grid = &context.nav.grid;
    let radius = SPIRAL_SCALE * context.body_width() * f32::from(number).sqrt();
    let wanted = place.position + escape_heading(number.into()) * radius;
    let walk = grid.raycast(place.cell, place.position, wanted);
    let cell = &grid[walk.last_cell];
    if walk.blocked_edge.is_some() || !cell.is_safe_to_wait_in() || cell.is_beside_hazard() {
        return None;
    }
    let is_free = nearest_occupant(context, cell.origin).is_none();
    let is_in_reach = context.nav.walk_towards(context.body.origin, cell.origin) == cell.origin;
    (is_free && is_in_reach).then_some(cell.origin)
}
