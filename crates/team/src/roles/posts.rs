//! Placing the defenders of one objective, so that each watches a way in from a place of their own.

use fragmind_bot::Post;
use fragmind_nav::Approach;
use fragmind_world::{Angles, Objective, Vec3, flat};

use super::team_view::TeamView;

/// A post is at most this far from the objective that it guards.
const MAX_POST_DISTANCE: f32 = 220.0;
/// A post is at least this far from the objective, if there is room.
const MIN_POST_DISTANCE: f32 = 96.0;
/// The defenders of a zone stand this share of its radius from its middle.
const ZONE_SHARE: f32 = 0.7;
/// Two posts are more than this far apart.
const MIN_POST_SPACING: f32 = 72.0;
/// Places for a post are tried around the objective in steps of this angle.
const TURN_DEGREES: f32 = 50.0;
/// The first place is this share of a step aside, out of the way of those who come and go.
const FIRST_TURN_SHARE: f32 = 0.5;
const MAX_TURNS: usize = 7;
/// Further defenders patrol.
const MAX_POSTS: usize = 8;

/// Gives the defenders their posts. These keep clear of the places in `taken`, and are added to it.
pub(super) fn place_defenders(
    view: &mut TeamView<'_>,
    objective: &Objective,
    defenders: &[usize],
    taken: &mut Vec<Vec3>,
) {
    let entrances = distinct_entrances(view.approaches(objective));
    for (&slot, &entrance) in defenders
        .iter()
        .zip(entrances.iter().cycle())
        .take(MAX_POSTS)
    {
        let post = free_place_towards(view, objective, entrance, taken).map(|place| Post {
            place,
            watched: entrance,
        });
        taken.extend(post.map(|post| post.place));
        view.change_orders(slot, |orders| orders.post = post);
    }
}

fn distinct_entrances(approaches: &[Approach]) -> Vec<Vec3> {
    let mut distinct: Vec<Approach> = Vec::new();
    for &approach in approaches {
        if !distinct.iter().any(|known| known.has_entrance_of(approach)) {
            distinct.push(approach);
        }
    }
    distinct.iter().map(|approach| approach.entrance).collect()
}

/// Returns a place on the entrance's side of the objective. One from which the entrance is in sight comes first.
fn free_place_towards(
    view: &TeamView<'_>,
    objective: &Objective,
    entrance: Vec3,
    taken: &[Vec3],
) -> Option<Vec3> {
    let nav = view.venue.nav_for(Some(view.team));
    let centre = nav.floor_near(objective.home)?;
    let distance = objective.hold().map_or(MAX_POST_DISTANCE, |rules| {
        (ZONE_SHARE * rules.radius).clamp(MIN_POST_DISTANCE, MAX_POST_DISTANCE)
    });
    let yaw = Angles::towards(flat(entrance - centre)).yaw;
    let places = (0..MAX_TURNS).map(|turn| {
        let offset_degrees = (turn as f32 + FIRST_TURN_SHARE) * TURN_DEGREES;
        let heading = Angles::level(yaw + offset_degrees).forward();
        nav.walk_towards(centre, centre + heading * distance)
    });
    let mut free = places.filter(|place| {
        taken
            .iter()
            .all(|other| other.distance(*place) > MIN_POST_SPACING)
    });
    let collision = &view.venue.level.collision;
    free.clone()
        .find(|&place| collision.line_of_sight(place, entrance))
        .or(free.next())
}
