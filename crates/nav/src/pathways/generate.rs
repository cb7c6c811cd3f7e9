//! Pathways for a level that has none: a round of all the pickups, side paths to the weapons and armour, and ways
//! onto the round from wherever it is out of sight.

use fragmind_game::Game;
use fragmind_world::{Angles, Contents, ITEM_CODES, Layout, Level, Marks, Vec3, Waypoint, WaypointId, Waypoints, flat};

use crate::course::Action;
use crate::graph::Access;
use crate::route::{Leg, Reach};
use crate::threads::gather;
use crate::{Goal, Link, LinkKind, Nav};

/// Points are lifted this far above a player's origin, to be seen over low things.
const LIFT: Vec3 = Vec3::new(0.0, 0.0, 8.0);
const LONGEST_LINK: f32 = 512.0;
/// A point this near serves in place of a new one.
const SAME_PLACE: f32 = 72.0;
/// Points in an item pathway.
const ITEM_PATH: usize = 3;
/// A bot jumps into a teleporter from this far off, at these speeds.
const TELEPORTER_GAP: f32 = 56.0;
const TELEPORTER_JUMP: [f32; 2] = [220.0, 200.0];
const MOST_LEGS: usize = 32;
const COVERING_ROUNDS: usize = 4;

/// A place on a route, and the course that is taken from it.
type Bend<'a> = (Vec3, Option<&'a Link>);

struct Surveyor<'a> {
    nav: &'a Nav,
    level: &'a Level,
    game: &'a Game,
    points: Vec<Waypoint>,
}

impl Nav {
    pub fn pathways(&self, level: &Level, game: &Game) -> Waypoints {
        let mut surveyor = Surveyor { nav: self, level, game, points: Vec::new() };
        let spawns =
            || (0..level.spawns.len()).filter_map(|spawn| Some((self.spawn_area(spawn)?, level.spawns[spawn].origin)));
        // A spawn point may be on a perch that no way leads back to, so a pickup is the safer start for a round.
        let by_pickup = (0..level.pickups.len()).filter_map(|pickup| {
            let Ok(Access::Standing(cell)) = self.targets[pickup].access else { return None };
            let from_spawns =
                spawns().filter(|&(area, origin)| self.seconds_to(pickup, area, origin).is_some()).count();
            Some((from_spawns, self.grid[cell].area, self.grid[cell].origin))
                .filter(|home| self.area(home.1).is_plain())
        });
        let homes = by_pickup.chain(spawns().map(|(area, origin)| (0, area, origin)));
        let Some((.., home)) = homes.max_by_key(|&(from_spawns, area, _)| (from_spawns, self.area(area).prospects))
        else {
            return Waypoints::default();
        };
        surveyor.lay_round(home);
        for (_, spawn) in spawns() {
            let is_near = |point: &Waypoint| {
                point.origin.distance(spawn) < LONGEST_LINK && point.is_seen_from(spawn, &*level.collision)
            };
            if !surveyor.points.iter().any(|point| !point.targets.is_empty() && is_near(point)) {
                surveyor.lay_feeder(spawn, home);
            }
        }
        for _ in 0..COVERING_ROUNDS {
            let spots = self.blind_spots(level, &Waypoints::new(Layout::Pathways, None, surveyor.points.clone()));
            spots.iter().for_each(|spot| surveyor.lay_feeder(spot.middle, home));
        }
        let mut pathways = Waypoints::new(Layout::Pathways, None, surveyor.points);
        // A bot is better off looking round afresh than on a link that does not work as it is drawn.
        let is_unsound = |&(from, to): &(WaypointId, WaypointId)| {
            let walked = self.walk_link(level, game, &pathways[from], Some(&pathways[to]));
            !walked.is_ok_and(|walked| !walked.is_detour(level, [&pathways[from], &pathways[to]], Layout::Pathways))
        };
        let unsound: Vec<_> = gather(level, Vec::from_iter(pathways.links()), 1, |link| Some(link).filter(is_unsound));
        pathways.edit(|points| {
            for (from, to) in unsound {
                let name = points[to].name.clone();
                points[from].targets.retain(|target| *target != name);
            }
        });
        pathways
    }
}

impl<'a> Surveyor<'a> {
    /// Always on to the nearest stop that is left, and then home.
    fn lay_round(&mut self, home: Vec3) {
        let (nav, Some(home_area)) = (self.nav, self.nav.area_near(home)) else { return };
        let mut teleporters: Vec<(Goal, Vec3)> = Vec::new();
        for (id, link) in (0..).zip(nav.links()).filter(|(_, link)| link.kind == LinkKind::Teleporter) {
            if teleporters.iter().all(|(_, other)| other.distance(link.start) > 3.0 * SAME_PLACE) {
                teleporters.push((Goal::Link(id), link.start));
            }
        }
        let pickups = (0..).zip(&self.level.pickups).filter(|(_, pickup)| pickup.in_play);
        let spawns = self
            .level
            .spawns
            .iter()
            .filter(|spawn| spawn.in_play)
            .map(|spawn| (Goal::Place(spawn.origin), spawn.origin));
        let mut stops: Vec<_> =
            pickups.map(|(id, pickup)| (Goal::Pickup(id), pickup.origin)).chain(teleporters).chain(spawns).collect();
        stops.retain(|(goal, _)| {
            let after = goal.access(nav).map(|access| nav.approach(access).2);
            after.is_some_and(|area| !nav.area(area).is_harmful() && !nav.is_dead_end(home_area, area))
        });
        let first = self.add(self.settle(home), 0);
        let mut here = first;
        while let Some(nearest) = self.nearest(&stops, self.points[here].origin) {
            let (goal, place) = stops.swap_remove(nearest);
            let item_code = if let Goal::Pickup(pickup) = goal { self.item_code(pickup) } else { None };
            let is_passed = || {
                self.points.iter().any(|point| {
                    point.origin.distance(place) < 2.0 * SAME_PLACE && self.is_direct(point.origin, place + LIFT)
                })
            };
            if item_code.is_none() && !matches!(goal, Goal::Link(_)) && is_passed() {
                continue;
            }
            let Some(route) = self.route(self.points[here].origin, goal) else { continue };
            if self.route(route[route.len() - 1].0, Goal::Place(home)).is_none() {
                continue;
            }
            let trail = self.lay(here, &route, false);
            here = trail[trail.len() - 1];
            if let (Some(code), Some(Access::Standing(_))) = (item_code, goal.access(nav)) {
                self.lay_item_path(&trail, code);
            }
        }
        let way_home = self.route(self.points[here].origin, Goal::Place(self.points[first].origin));
        let last = way_home.and_then(|route| self.lay(here, &route, false).pop());
        self.link(last.unwrap_or(first), first);
    }

    /// Height counts for more, since it takes a stair or a lift.
    fn nearest(&self, stops: &[(Goal, Vec3)], from: Vec3) -> Option<usize> {
        let area = self.nav.area_near(from)?;
        let seconds = |&(goal, place): &(Goal, Vec3)| match goal {
            Goal::Pickup(pickup) => self.nav.seconds_to(pickup, area, from).unwrap_or(f32::MAX),
            _ => 1.5 * ((place - from) * Vec3::new(1.0, 1.0, 4.0)).length() / self.game.movement.speed,
        };
        (0..stops.len()).min_by_key(|&stop| seconds(&stops[stop]).to_bits())
    }

    fn item_code(&self, pickup: usize) -> Option<i32> {
        let item = self.game.item_id(&self.level.pickups[pickup].kind)?;
        ITEM_CODES.iter().rfind(|(_, class)| self.game.item_id(class) == Some(item)).map(|&(code, _)| code)
    }

    /// Over the last points of a trail, to an Endpoint at its end.
    fn lay_item_path(&mut self, trail: &[WaypointId], code: i32) {
        let mut next: Option<WaypointId> = None;
        for (at, &general) in trail.iter().enumerate().rev().take(ITEM_PATH) {
            let model = self.points[general].clone();
            if trail.get(at + 1).is_some_and(|&after| !model.targets.contains(&self.points[after].name))
                || trail.len() < 2
            {
                return;
            }
            let id = self.add(model.origin, code);
            if let Some(next) = next.replace(id) {
                self.points[id] =
                    Waypoint { name: self.points[id].name.clone(), targets: Vec::new(), item_code: code, ..model };
                self.link(id, next);
            }
        }
    }

    fn lay_feeder(&mut self, from: Vec3, home: Vec3) {
        if let Some(route) = self.route(from, Goal::Place(home)) {
            let first = self.add(self.settle(from), 0);
            self.lay(first, &route, true);
        }
    }

    /// Where a route bends or takes a course.
    fn route(&self, mut from: Vec3, goal: Goal) -> Option<Vec<Bend<'a>>> {
        let (nav, mut leg, mut bends) = (self.nav, Leg::default(), Vec::new());
        for _ in 0..MOST_LEGS {
            let reach =
                leg.plan(nav, (nav.cell_near(from)?, from), goal, |_, link| link.locked_by().is_none().then_some(0.0));
            (reach == Reach::Whole).then_some(())?;
            bends.extend(leg.waypoints.iter().map(|waypoint| (self.settle(waypoint.position), None)));
            let Some(id) = leg.then else { return Some(bends) };
            from = nav.link(id).end;
            bends.pop();
            bends.extend([(self.take_off(nav.link(id)), Some(nav.link(id))), (self.settle(from), None)]);
            if matches!(goal.access(nav), Some(Access::Passing(last)) if last == id) {
                return Some(bends);
            }
        }
        None
    }

    /// The place for a point near `place`: back from walls and ledges.
    fn settle(&self, place: Vec3) -> Vec3 {
        let grid = &self.nav.grid;
        self.nav
            .cell_near(place)
            .map_or(place, |cell| grid[grid.inland(grid.inland(self.nav.clear_of_doors(cell)))].origin)
            + LIFT
    }

    fn take_off(&self, link: &Link) -> Vec3 {
        let stages = link.course().map_or(&[][..], |course| &course.stages);
        match (link.kind, stages.first()) {
            (LinkKind::Jump, Some(jump)) if matches!(jump.action, Action::Jump { .. }) => {
                self.nav.floor_near(jump.aim).unwrap_or(jump.aim) + LIFT
            }
            (LinkKind::Teleporter, _) if let Some(gate) = self.teleporter_near(link.start) => {
                let away = flat(link.start - gate).normalize_or_zero();
                self.settle(self.nav.walk_towards(link.start, gate + away * TELEPORTER_GAP))
            }
            _ => self.settle(link.start),
        }
    }

    /// The nearest place in a teleporter.
    fn teleporter_near(&self, place: Vec3) -> Option<Vec3> {
        let teleporters = self.level.triggers.iter().filter(|trigger| trigger.teleports());
        teleporters
            .map(|trigger| trigger.volume.bounds.nearest(place))
            .min_by_key(|gate| gate.distance(place).to_bits())
    }

    fn is_direct(&self, from: Vec3, to: Vec3) -> bool {
        let grid = &self.nav.grid;
        let can_walk = self.nav.cell_near(from).is_some_and(|cell| grid.can_walk(cell, from, to));
        from.distance(to) < LONGEST_LINK && can_walk && self.level.collision.line_of_sight(from, to)
    }

    /// Lays points along a route and returns those that it passes. One that `merges` ends at the first known point.
    fn lay(&mut self, start: WaypointId, route: &[Bend<'_>], merges: bool) -> Vec<WaypointId> {
        let (mut trail, known, mut course) = (vec![start], self.points.len(), None::<&Link>);
        for (at, &(place, next_course)) in route.iter().enumerate() {
            let here = trail[trail.len() - 1];
            let from = self.points[here].origin;
            let can_skip = route.get(at + 1).is_some_and(|&(after, _)| self.is_direct(from, after));
            if course.is_none() && next_course.is_none() && (can_skip || from.distance(place) < 16.0) {
                continue;
            }
            let serves = |id: &WaypointId| {
                let point = &self.points[*id];
                let has_room = point.targets.len() < 2 || (merges && *id < known);
                (has_room && *id != here && point.item_code == 0 && point.jump().is_none() && next_course.is_none())
                    && point.origin.distance(place) < SAME_PLACE
                    && self.is_direct(if course.is_some() { place } else { from }, point.origin)
                    && route.get(at + 1).is_none_or(|&(after, _)| self.is_direct(point.origin, after))
            };
            let next = (0..self.points.len()).find(serves).unwrap_or_else(|| self.add(place, 0));
            match std::mem::replace(&mut course, next_course) {
                Some(link) => self.link_by_course(here, next, link),
                None => self.link(here, next),
            }
            trail.push(next);
            if merges && next < known && next != start {
                break;
            }
        }
        trail
    }

    /// With a jump, if the course is one or leads through a teleporter, and if the jump works as it is written.
    fn link_by_course(&mut self, from: WaypointId, to: WaypointId, link: &Link) {
        let (profile, origin) = (&self.game.movement, self.points[from].origin);
        let jump = |aim: Vec3, [speed, height]: [f32; 2]| Waypoint {
            jump_speed: Some(speed.round().max(1.0)),
            jump_height: Some(height.round()),
            angle: Some(Angles::towards(aim - origin).yaw.round()),
            ..self.points[from].clone()
        };
        let walk = |point: &Waypoint, to: Option<&Waypoint>| self.nav.walk_link(self.level, self.game, point, to).ok();
        if link.kind == LinkKind::Teleporter {
            let endpoint = self.teleporter_near(origin).map(|gate| jump(gate, TELEPORTER_JUMP));
            if let Some(endpoint) =
                endpoint.filter(|point| walk(point, None).is_some_and(|walked| walked.was_teleported))
            {
                return self.points[from] = endpoint;
            }
        } else if let (LinkKind::Jump, Some(seconds)) =
            (link.kind, profile.flight_time(profile.jump_speed, link.end.z - link.start.z))
        {
            let (leaping, to) =
                (jump(link.end, [flat(link.end - origin).length() / seconds, profile.jump_speed]), &self.points[to]);
            if walk(&leaping, Some(to)).is_some_and(|walked| walked.distance < origin.distance(to.origin) + 256.0) {
                self.points[from] = leaping;
            } else {
                self.points[from].origin = self.settle(origin).round();
            }
        }
        self.link(from, to);
    }

    fn add(&mut self, origin: Vec3, item_code: i32) -> WaypointId {
        let letter = ["g", "w", "a"][(item_code / 10) as usize];
        let is_wet = !self.level.collision.contents(origin - LIFT, Contents::LIQUID).is_empty();
        self.points.push(Waypoint {
            name: format!("{letter}{}", self.points.len() + 1),
            origin: origin.round(),
            marks: if is_wet { Marks::SWIM } else { Marks::empty() },
            item_code,
            ..Waypoint::default()
        });
        self.points.len() - 1
    }

    fn link(&mut self, from: WaypointId, to: WaypointId) {
        let name = self.points[to].name.clone();
        if from != to && !self.points[from].targets.contains(&name) {
            self.points[from].targets.push(name);
        }
    }
}
