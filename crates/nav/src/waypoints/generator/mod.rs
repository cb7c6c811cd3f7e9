//! Generating pathways (Eliminator's waypoints) for a level that has none.
//!
//! They consist of a [`tour`] of all the pickups, item paths to the weapons and armour, and feeder
//! paths onto the tour from wherever it is out of sight. [`corners`] finds where a route bends, and
//! [`placement`] puts linked waypoints there.

mod corners;
mod placement;
mod tour;

use fragmind_game::Game;
use fragmind_world::{Level, Vec3, Waypoint, WaypointId, WaypointLayout, Waypoints};

use self::placement::PathEnd;
use crate::graph::{Access, Nav};
use crate::ids::AreaId;
use crate::parallel::flat_map_in_order;
use crate::routing::Goal;

/// Waypoints are raised this far above a player's origin, to be seen over low things.
const WAYPOINT_OFFSET: Vec3 = Vec3::new(0.0, 0.0, 8.0);
const MAX_LINK_LENGTH: f32 = 512.0;
/// A waypoint this near serves in place of a new one.
const MERGE_DISTANCE: f32 = 72.0;
/// The item code of a waypoint that is on no item path.
const GENERAL_PATH: i32 = 0;

struct Generator<'a> {
    nav: &'a Nav,
    level: &'a Level,
    game: &'a Game,
    points: Vec<Waypoint>,
}

/// A spawn point from which a player comes down on the grid.
struct UsableSpawn {
    area: AreaId,
    origin: Vec3,
}

/// A place at which the tour could start and end.
struct HomeCandidate {
    area: AreaId,
    origin: Vec3,
    /// How many spawn points are known to have a route to it.
    spawns_connected: usize,
}

impl Nav {
    /// Generates pathways that cover the level.
    pub fn generate_pathways(&self, level: &Level, game: &Game) -> Waypoints {
        let mut generator = Generator {
            nav: self,
            level,
            game,
            points: Vec::new(),
        };
        let spawns = generator.usable_spawns();
        let Some(home) = generator.choose_home(&spawns) else {
            return Waypoints::default();
        };
        generator.add_tour(home);
        generator.add_feeders_from_spawns(&spawns, home);
        generator.add_feeders_from_blind_spots(home);
        let mut pathways = Waypoints::new(WaypointLayout::Pathways, None, generator.points);
        self.remove_broken_links(level, game, &mut pathways);
        pathways
    }

    /// A bot is better off looking round afresh than on a link that does not work as it is drawn.
    fn remove_broken_links(&self, level: &Level, game: &Game, pathways: &mut Waypoints) {
        let works = |from: &Waypoint, to: &Waypoint| {
            let result = self.walk_link(level, game, from, Some(to));
            result.is_ok_and(|report| !report.is_detour(level, from, to, WaypointLayout::Pathways))
        };
        let links: Vec<(WaypointId, WaypointId)> = pathways.links().collect();
        let broken_links = flat_map_in_order(level, links, 1, |(from, to)| {
            if works(&pathways[from], &pathways[to]) {
                None
            } else {
                Some((from, to))
            }
        });
        pathways.edit(|points| {
            for (from, to) in broken_links {
                let name = points[to].name.clone();
                points[from].targets.retain(|target| *target != name);
            }
        });
    }
}

impl Generator<'_> {
    fn usable_spawns(&self) -> Vec<UsableSpawn> {
        let spawns = self.level.spawns.iter().enumerate();
        spawns
            .filter_map(|(index, spawn)| {
                Some(UsableSpawn {
                    area: self.nav.spawn_area(index)?,
                    origin: spawn.origin,
                })
            })
            .collect()
    }

    /// Prefers a pickup, since a spawn point may be on a perch that no route leads back to.
    fn choose_home(&self, spawns: &[UsableSpawn]) -> Option<Vec3> {
        let nav = self.nav;
        let at_pickups = (0..self.level.pickups.len()).filter_map(|pickup| {
            let Ok(Access::Standing(cell)) = nav.pickups[pickup].access else {
                return None;
            };
            let has_route = |spawn: &&UsableSpawn| {
                nav.seconds_to_pickup(pickup, spawn.area, spawn.origin)
                    .is_some()
            };
            Some(HomeCandidate {
                area: nav.grid[cell].area,
                origin: nav.grid[cell].origin,
                spawns_connected: spawns.iter().filter(has_route).count(),
            })
        });
        let at_spawns = spawns.iter().map(|spawn| HomeCandidate {
            area: spawn.area,
            origin: spawn.origin,
            spawns_connected: 0,
        });
        at_pickups
            .filter(|home| nav.area(home.area).is_plain())
            .chain(at_spawns)
            .max_by_key(|home| {
                (
                    home.spawns_connected,
                    nav.area(home.area).reachable_landmarks,
                )
            })
            .map(|home| home.origin)
    }

    fn add_feeders_from_spawns(&mut self, spawns: &[UsableSpawn], home: Vec3) {
        for spawn in spawns {
            let is_covered = self.points.iter().any(|point| {
                !point.targets.is_empty()
                    && point.origin.distance(spawn.origin) < MAX_LINK_LENGTH
                    && point.is_seen_from(spawn.origin, &*self.level.collision)
            });
            if !is_covered {
                self.add_feeder(spawn.origin, home);
            }
        }
    }

    fn add_feeders_from_blind_spots(&mut self, home: Vec3) {
        /// One feeder may cover only a part of a large blind spot.
        const PASSES: usize = 4;

        for _ in 0..PASSES {
            let pathways = Waypoints::new(WaypointLayout::Pathways, None, self.points.clone());
            for spot in self.nav.blind_spots(self.level, &pathways) {
                self.add_feeder(spot.middle, home);
            }
        }
    }

    /// Adds a path that heads for `home` until it meets another.
    fn add_feeder(&mut self, from: Vec3, home: Vec3) {
        if let Some(corners) = self.route_corners(from, Goal::Place(home)) {
            let first = self.add_point(self.waypoint_position(from), GENERAL_PATH);
            self.add_path(first, &corners, PathEnd::AtExistingPoint);
        }
    }
}
