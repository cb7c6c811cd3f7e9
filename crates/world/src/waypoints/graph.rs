//! A level's waypoints, with the names in their links resolved.

use std::collections::HashMap;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{Marks, Waypoint};
use crate::Team;

/// An aim marker belongs to a point that is within this distance.
const MAX_AIM_MARKER_DISTANCE: f32 = 50.0;

/// An index into [`Waypoints::points`].
pub type WaypointId = usize;

/// How bots use the links between waypoints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WaypointLayout {
    /// A bot follows the links from point to point.
    #[default]
    Pathways,
    /// A bot searches the links for routes.
    Graph,
    /// A bot follows the links that are meant for its team.
    Navpoints,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Waypoints {
    pub layout: WaypointLayout,
    /// The points were made for the map of this name, if their file says so.
    pub map: Option<String>,
    points: Vec<Waypoint>,
    /// Each point leads to these live points.
    links: Vec<Vec<WaypointId>>,
}

impl Waypoints {
    /// Links the points by name. As in Quake, a name that is used twice means the first point.
    pub fn new(layout: WaypointLayout, map: Option<String>, points: Vec<Waypoint>) -> Self {
        let mut ids_by_name: HashMap<&str, WaypointId> = HashMap::with_capacity(points.len());
        for (id, point) in points.iter().enumerate() {
            ids_by_name.entry(&point.name).or_insert(id);
        }
        let resolve_links = |point: &Waypoint| {
            if !point.is_live() {
                return Vec::new();
            }
            let targets = point
                .targets
                .iter()
                .filter_map(|name| ids_by_name.get(name.as_str()).copied());
            targets.filter(|&target| points[target].is_live()).collect()
        };
        let links = points.iter().map(resolve_links).collect();
        Self {
            layout,
            map,
            points,
            links,
        }
    }

    /// Returns all points, deleted ones and aim markers included.
    pub fn points(&self) -> &[Waypoint] {
        &self.points
    }

    /// Lists the points that are [live](Waypoint::is_live).
    pub fn live(&self) -> impl Iterator<Item = (WaypointId, &Waypoint)> + Clone {
        self.points
            .iter()
            .enumerate()
            .filter(|(_, point)| point.is_live())
    }

    /// Returns whether there is no live point.
    pub fn is_empty(&self) -> bool {
        !self.points.iter().any(Waypoint::is_live)
    }

    /// Returns the live points that a point leads to.
    pub fn successors(&self, id: WaypointId) -> &[WaypointId] {
        &self.links[id]
    }

    /// Returns where a navpoint sends a member of `team`. `roll` is a random number from 0 to 1,
    /// which decides about the branch. If the chosen link leads nowhere, any other is taken.
    pub fn next_for_team(&self, id: WaypointId, team: Team, roll: f32) -> Option<WaypointId> {
        let navpoint = self[id].navpoint.as_ref()?;
        let [british, american] = &navpoint.onwards;
        let team_link = if navpoint.is_one_way {
            british
        } else {
            &navpoint.onwards[team.side()]
        };
        let takes_branch = roll < navpoint.branch_chances[team.side()];
        let chosen = if takes_branch {
            &navpoint.branch
        } else {
            team_link
        };
        let by_preference = [chosen, team_link, british, american, &navpoint.branch];
        by_preference
            .into_iter()
            .flatten()
            .find_map(|name| self.next_named(id, name))
    }

    fn next_named(&self, id: WaypointId, name: &str) -> Option<WaypointId> {
        self.links[id]
            .iter()
            .copied()
            .find(|&next| self[next].name == name)
    }

    /// Returns whether a pathway can end at a point, because it has no link or is marked so.
    pub fn may_end_at(&self, id: WaypointId) -> bool {
        self.links[id].is_empty() || self[id].marks.contains(Marks::MAY_END)
    }

    /// Lists the start and the end of every link between live points.
    pub fn links(&self) -> impl Iterator<Item = (WaypointId, WaypointId)> + Clone {
        self.links
            .iter()
            .enumerate()
            .flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)))
    }

    /// Returns the marker just beside a sniper's point, which shows where to aim.
    pub fn aim_marker(&self, id: WaypointId) -> Option<WaypointId> {
        self.points.iter().position(|point| {
            let is_marker =
                point.marks.contains(Marks::AIM) && !point.marks.contains(Marks::DELETED);
            is_marker && point.origin.distance(self[id].origin) < MAX_AIM_MARKER_DISTANCE
        })
    }

    /// Counts the links as the file has them, with those that repeat or lead nowhere.
    pub fn stored_link_count(&self) -> usize {
        self.points.iter().map(|point| point.targets.len()).sum()
    }

    /// Changes the points, and then resolves their links again.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Vec<Waypoint>) -> T) -> T {
        let result = change(&mut self.points);
        *self = Self::new(
            self.layout,
            self.map.take(),
            std::mem::take(&mut self.points),
        );
        result
    }
}

impl Index<WaypointId> for Waypoints {
    type Output = Waypoint;

    fn index(&self, id: WaypointId) -> &Waypoint {
        &self.points[id]
    }
}
