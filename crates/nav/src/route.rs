//! Finding a route, and laying its first leg out as waypoints.

use std::cell::RefCell;

use fragmind_world::{Marks, Vec3, flat};

use crate::graph::{Access, Link, LinkId, Target};
use crate::grid::{CellId, Column, Footing, NONE};
use crate::search::{Guide, Outwards, Search};
use crate::signposts::Signpost;
use crate::{AreaId, LinkKind, Nav};

/// The seconds that are guessed for an area from which no open way leads to the goal.
const BEHIND_A_LOCK: f32 = 30.0;

/// Somewhere to go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// The floor under or beside a point.
    Place(Vec3),
    /// An authored point. In water it is swum straight to, or else walked to along the bottom where that can be done.
    Waypoint { at: Vec3, swims: bool },
    /// Wherever a jump with this velocity ends, from here or from a step away.
    Leap { from: Vec3, velocity: Vec3 },
    /// An index into the level's pickups.
    Pickup(usize),
    /// An index into the level's flag stands.
    FlagStand(usize),
    /// The end of a link that has a course, by way of that link.
    Link(LinkId),
    /// The nearest floor that does no harm.
    Safety,
    /// The nearest place with the head above water.
    Air,
}

impl Goal {
    pub fn waypoint(point: &fragmind_world::Waypoint) -> Self {
        Self::Waypoint { at: point.origin, swims: point.marks.contains(Marks::SWIM) }
    }

    pub fn jump_from(point: &fragmind_world::Waypoint) -> Option<Self> {
        point.jump().map(|velocity| Self::Leap { from: point.origin, velocity })
    }

    pub(crate) fn access(self, nav: &Nav) -> Option<Access> {
        match self {
            Self::Place(point) => nav.cell_near(point).map(Access::Standing),
            Self::Pickup(pickup) => nav.targets[pickup].access.ok(),
            Self::FlagStand(flag_stand) => nav.flag_stands[flag_stand].access.ok(),
            Self::Link(link) => Some(Access::Passing(link)),
            Self::Waypoint { at, .. } => nav.cell_at_waypoint(at).map(Access::Standing),
            Self::Leap { .. } | Self::Safety | Self::Air => None,
        }
    }
}

/// How far a route gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Whole,
    /// The route ends as near to the goal as one can get.
    Partial,
    None,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Waypoint {
    pub position: Vec3,
    pub cell: CellId,
    /// The border that it lies at, if any.
    pub link: LinkId,
}

/// A route as far as its first course. What follows is planned once that has been flown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leg {
    /// One can walk straight from each to the next.
    pub waypoints: Vec<Waypoint>,
    /// The link that starts at the last waypoint.
    pub then: Option<LinkId>,
    /// Each border on the way, with the offset along it at which it is crossed.
    borders: Vec<(LinkId, Vec3)>,
    /// It does not stop at a course, because it is only to be looked at.
    is_whole_route: bool,
}

impl Nav {
    /// Fills `points` with the best route between two places. Between two that are far apart lies a jump, a ride or the like.
    pub fn route(&self, from: Vec3, to: Vec3, points: &mut Vec<Vec3>) -> Reach {
        thread_local!(static LEG: RefCell<Leg> = RefCell::new(Leg { is_whole_route: true, ..Leg::default() }));
        points.clear();
        let Some(cell) = self.cell_near(from) else { return Reach::None };
        LEG.with_borrow_mut(|leg| {
            let reach = leg.plan(self, (cell, from), Goal::Place(to), |id, link| Outwards.surcharge(id, link));
            points.extend(leg.waypoints.iter().filter(|_| reach != Reach::None).map(|waypoint| waypoint.position));
            reach
        })
    }
    /// Whether a locked door leads out of the part of the level that can be reached from an area.
    pub(crate) fn is_behind_lock(&self, area: AreaId) -> bool {
        Search::with(self, |search| {
            search.start(area, self.area(area).centre, 0.0);
            search.run(self, &Outwards, None, f32::INFINITY);
            let mut exits = search.found.iter().flat_map(|&area| &self.area(area).exits).map(|&link| self.link(link));
            exits.any(|link| link.locked_by().is_some() && search.label(link.to).is_none())
        })
    }
}

/// Estimates by the way that is best while no link has a surcharge. It errs a little high, which breaks ties.
struct BySignposts<'a, F> {
    nav: &'a Nav,
    /// To the goal, by area.
    signposts: &'a [Signpost],
    surcharge: F,
}

impl<F: Fn(LinkId, &Link) -> Option<f32>> Guide for BySignposts<'_, F> {
    fn surcharge(&self, id: LinkId, link: &Link) -> Option<f32> {
        (self.surcharge)(id, link)
    }

    #[inline]
    fn estimate(&self, area: AreaId, at: Vec3) -> f32 {
        const HASTE: f32 = 1.2;
        HASTE * self.signposts[area as usize].seconds_from(self.nav, area, at).unwrap_or(BEHIND_A_LOCK)
    }
}

/// For a level without signposts. It estimates by the fields of two pickups, which unlike distance allow for walls and teleporters: the one nearest to
/// the goal, and the one that lies most nearly beyond it. It errs high, which finds a good route far sooner than the best.
struct ByLandmarks<'a, F> {
    nav: &'a Nav,
    /// Each with its seconds from the goal.
    landmarks: Option<[(&'a Target, f32); 2]>,
    goal: Vec3,
    surcharge: F,
}

impl<'a, F> ByLandmarks<'a, F> {
    fn new(nav: &'a Nav, [first, last]: [AreaId; 2], goal: Vec3, surcharge: F) -> Self {
        let (mut nearest, mut beyond) = ((u16::MAX, None), (i32::MIN, None));
        for target in nav.landmarks.iter().map(|&target| &nav.targets[target]) {
            let [from_start, from_goal] = [first, last].map(|area| target.field[area as usize]);
            let lead = 10 * i32::from(from_start % Target::NEVER) - 11 * i32::from(from_goal);
            let landmark = Some((target, f32::from(from_goal) * 0.01));
            nearest = if from_goal < nearest.0 { (from_goal, landmark) } else { nearest };
            beyond = if lead >= beyond.0 && from_goal != Target::NEVER { (lead, landmark) } else { beyond };
        }
        Self { nav, landmarks: nearest.1.zip(beyond.1).map(Into::into), goal, surcharge }
    }
}

impl<F: Fn(LinkId, &Link) -> Option<f32>> Guide for ByLandmarks<'_, F> {
    fn surcharge(&self, id: LinkId, link: &Link) -> Option<f32> {
        (self.surcharge)(id, link)
    }

    #[inline]
    fn estimate(&self, area: AreaId, _: Vec3) -> f32 {
        const HASTE: f32 = 1.35;
        const RUNNING: f32 = 320.0;
        const NEAR_SECONDS: f32 = 3.0;
        let by = |(target, from_goal): (&Target, f32)| {
            target.seconds_from(area).map_or(BEHIND_A_LOCK, |seconds| seconds - from_goal)
        };
        let by_fields = self.landmarks.map_or(0.0, |[nearest, beyond]| by(nearest).max(by(beyond)));
        let area = self.nav.area(area);
        // Near the goal the fields say little, and no pad or teleporter saves much.
        let on_foot = (area.bounds.nearest(self.goal).distance(self.goal) / RUNNING).min(NEAR_SECONDS);
        HASTE * (by_fields - 0.5 * area.slack()).max(on_foot)
    }
}

impl Leg {
    /// Plans from `origin`, which is in `cell`. `surcharge` is as for [`Guide::surcharge`].
    pub fn plan(
        &mut self,
        nav: &Nav,
        (cell, origin): (CellId, Vec3),
        goal: Goal,
        surcharge: impl Fn(LinkId, &Link) -> Option<f32>,
    ) -> Reach {
        self.waypoints.clear();
        self.borders.clear();
        self.then = None;
        let access = match goal {
            Goal::Safety => nearest_without(Footing::HARMFUL, nav, nav.grid[cell].area, origin),
            Goal::Air => nearest_without(Footing::HARMFUL | Footing::SUBMERGED, nav, nav.grid[cell].area, origin),
            _ => goal.access(nav),
        };
        let Some(access) = access else { return Reach::None };
        let ((mut last_area, mut end, _), first_area) = (nav.approach(access), nav.grid[cell].area);
        // A bot needs the borders, to shun those at which it has been held up.
        if self.is_whole_route && nav.grid.is_plain_walk(cell, end, last_area) {
            self.lay_out(nav, cell, last_area, end);
            return Reach::Whole;
        }

        self.borders.extend(nav.signposted([first_area, last_area], origin).map(|link| (link, Vec3::ZERO)));
        // A button may be needless, if its door is open already.
        let is_as_usual = |&(id, _): &(LinkId, Vec3)| {
            nav.link(id).kind != LinkKind::Button && surcharge(id, nav.link(id)) == Some(0.0)
        };
        let is_signposted = !self.borders.is_empty() && self.borders.iter().all(is_as_usual);
        let is_whole = is_signposted
            || Search::with(nav, |search| {
                self.borders.clear();
                search.start(first_area, origin, 0.0);
                let is_whole = match nav.signposts.get(last_area as usize) {
                    Some(signposts) => {
                        search.run(nav, &BySignposts { nav, signposts, surcharge }, Some(last_area), f32::INFINITY)
                    }
                    None => {
                        let guide = ByLandmarks::new(nav, [first_area, last_area], end, surcharge);
                        search.run(nav, &guide, Some(last_area), f32::INFINITY)
                    }
                };
                if !is_whole {
                    last_area = nearest_found(nav, search, first_area, end);
                    end = nav.area(last_area).bounds.nearest(end);
                }
                self.borders.extend(search.links_to(nav, last_area).map(|link| (link, Vec3::ZERO)));
                self.borders.reverse();
                is_whole
            });
        if let (Access::Passing(link), true) = (access, is_whole) {
            self.borders.push((link, Vec3::ZERO));
        }
        if let Some(at) =
            self.borders.iter().position(|&(link, _)| !self.is_whole_route && nav.link(link).course().is_some())
        {
            let link = nav.link(self.borders[at].0);
            (self.then, last_area, end) = (Some(self.borders[at].0), link.from, link.start);
            self.borders.truncate(at);
        }
        self.pull_taut(nav, origin, end);
        self.lay_out(nav, cell, last_area, end);
        match is_whole {
            true => Reach::Whole,
            false if self.borders.is_empty() && self.then.is_none() => Reach::None,
            false => Reach::Partial,
        }
    }

    /// Slides each crossing along its border to where the line between its neighbours passes.
    fn pull_taut(&mut self, nav: &Nav, origin: Vec3, end: Vec3) {
        let place = |(link, shift): (LinkId, Vec3)| nav.link(link).start + shift;
        let mut previous = origin;
        for (link, shift) in &mut self.borders {
            *shift = nav.link(*link).shift_towards(previous);
            previous = place((*link, *shift));
        }
        let count = self.borders.len();
        for at in (0..count).rev().chain(0..count) {
            let before = at.checked_sub(1).map_or(origin, |before| place(self.borders[before]));
            let after = self.borders.get(at + 1).map_or(end, |&after| place(after));
            let link = nav.link(self.borders[at].0);
            let across = flat(link.end - link.start);
            let [near, far] = [before, after].map(|point| (point - link.start).dot(across).abs() + 1.0);
            self.borders[at].1 = link.shift_towards(before.lerp(after, near / (near + far)));
        }
    }

    fn lay_out(&mut self, nav: &Nav, first: CellId, last_area: AreaId, end: Vec3) {
        let waypoint = |area: AreaId, point: Vec3, link: LinkId| {
            let cell = nav.grid.column(Column::nearest(point)).find(|&cell| nav.grid[cell].area == area)?;
            Some(Waypoint { position: point.with_z(nav.grid[cell].origin.z), cell, link })
        };
        // The middle of the bot's own cell comes first, for a bot that is wedged behind a corner.
        self.waypoints.push(Waypoint { position: nav.grid[first].origin, cell: first, link: NONE });
        for &(id, shift) in &self.borders {
            let link = nav.link(id);
            let ends = [(link.from, link.start + shift), (link.to, link.end + shift)];
            if self.is_whole_route {
                self.waypoints.extend(ends.map(|(_, position)| Waypoint { position, cell: NONE, link: id }));
            } else {
                self.waypoints.extend(ends.into_iter().filter_map(|(area, point)| waypoint(area, point, id)));
            }
        }
        self.waypoints.extend(waypoint(last_area, end, NONE));
    }
}

fn nearest_without(unwanted: Footing, nav: &Nav, first: AreaId, origin: Vec3) -> Option<Access> {
    /// As the search counts them, where harm is costly.
    const SECONDS: f32 = 60.0;
    let place = Search::with(nav, |search| {
        search.start(first, origin, 0.0);
        search.run(nav, &Outwards, None, SECONDS);
        let safe = (0..nav.areas.len() as AreaId).filter(|&area| !nav.area(area).footing.intersects(unwanted));
        safe.filter_map(|area| search.label(area)).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).map(|label| label.at)
    });
    nav.cell_near(place?).map(Access::Standing)
}

/// Of the areas that a search has found, the nearest to `point` that is neither harmful nor a dead end.
fn nearest_found(nav: &Nav, search: &Search, first: AreaId, point: Vec3) -> AreaId {
    let is_fit = |&area: &AreaId| !nav.area(area).is_harmful() && !nav.is_dead_end(first, area);
    let distance = |area: &AreaId| nav.area(*area).bounds.nearest(point).distance_squared(point);
    search.found.iter().copied().filter(is_fit).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(first)
}
