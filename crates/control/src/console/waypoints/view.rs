//! The waypoints around a person who is editing them, for a host that can draw.

use fragmind_team::Bots;
use fragmind_world::{PlayerId, Vec3};

use super::{MAX_PICK_DISTANCE, WaypointEditor};

const VIEW_DISTANCE: f32 = 500.0;

/// What one person is to be shown.
pub struct WaypointView {
    /// This person is editing.
    pub viewer: PlayerId,
    /// The nearest point is first.
    pub points: Vec<ViewedPoint>,
    /// After `pathwaypoint on`, these are the links from the point at which the person stands.
    pub links: Vec<[Vec3; 2]>,
}

/// A waypoint as it is drawn.
pub struct ViewedPoint {
    /// A player who stood at the point would have this origin.
    pub origin: Vec3,
    /// Whether `waypoint setflag` has marked the point.
    pub has_flags: bool,
}

impl WaypointEditor {
    pub fn view(&self, bots: &Bots) -> Option<WaypointView> {
        let viewer = bots
            .first_player()
            .filter(|player| self.lists_points && !player.is_bot)?;
        let waypoints = &bots.venue().level.waypoints;
        let distance = |origin: Vec3| origin.distance(viewer.origin);
        let mut nearby: Vec<_> = waypoints
            .live()
            .filter(|(_, point)| distance(point.origin) < VIEW_DISTANCE)
            .collect();
        nearby.sort_by(|(_, a), (_, b)| distance(a.origin).total_cmp(&distance(b.origin)));

        let mut links = Vec::new();
        if let Some(&(id, point)) = nearby.first()
            && self.lists_links
            && distance(point.origin) < MAX_PICK_DISTANCE
        {
            let successors = waypoints.successors(id).iter();
            links.extend(successors.map(|&next| [point.origin, waypoints[next].origin]));
        }
        let points = nearby.iter().map(|(_, point)| ViewedPoint {
            origin: point.origin,
            has_flags: !point.marks.is_empty(),
        });
        Some(WaypointView {
            viewer: viewer.id,
            points: points.collect(),
            links,
        })
    }
}
