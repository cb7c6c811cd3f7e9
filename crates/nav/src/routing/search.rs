//! Best-first search over areas: A* for routes, and Dijkstra for travel times and reachability.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Deref, DerefMut};

use fragmind_world::Vec3;

use crate::graph::{Link, Nav, Trick};
use crate::ids::{AreaId, LinkId, NO_LINK};

/// A route into an area replaces the known one only if it saves more than this.
const MIN_IMPROVEMENT_SECONDS: f32 = 0.01;

/// The best route into an area that is known so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    pub seconds: f32,
    /// The point at which the route enters the area.
    pub entry: Vec3,
    /// The link by which it enters, or [`NO_LINK`] if the search started here.
    pub parent_link: LinkId,
    /// This tells the nodes of earlier searches apart, so that they need no clearing.
    generation: u32,
    is_open: bool,
}

/// An estimated total time in the high bits and an area in the low bits, so that entries compare as
/// integers and ties fall the same way on every machine.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry(u64);

impl OpenEntry {
    #[inline]
    fn new(total_seconds: f32, area: AreaId) -> Self {
        Self(u64::from(total_seconds.to_bits()) << 32 | u64::from(area))
    }

    #[inline]
    fn total_seconds(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    #[inline]
    fn area(self) -> AreaId {
        self.0 as AreaId
    }
}

/// The direction, the extra costs and the heuristic of one search (a query filter in Detour).
pub(crate) trait SearchPolicy {
    /// Whether links are followed from their end to their start.
    const IS_BACKWARD: bool = false;

    /// Returns the seconds that a link costs on top of its own, or `None` to exclude it.
    fn extra_cost(&self, id: LinkId, link: &Link) -> Option<f32> {
        ordinary_links_only(id, link)
    }

    /// Estimates the seconds that remain from a point in an area.
    fn heuristic(&self, _area: AreaId, _position: Vec3) -> f32 {
        0.0
    }
}

/// The default extra cost, which excludes locked doors and tricks, and adds nothing to other links.
#[inline]
pub(crate) fn ordinary_links_only(_: LinkId, link: &Link) -> Option<f32> {
    let is_ordinary = !link.is_locked() && link.kind.trick().is_none();
    is_ordinary.then_some(0.0)
}

/// Finds the areas that can be reached from the start.
pub(crate) struct Forward;

impl SearchPolicy for Forward {}

/// Finds the areas from which the start can be reached.
pub(crate) struct Backward;

impl SearchPolicy for Backward {
    const IS_BACKWARD: bool = true;
}

/// Searches as `Direction` does, and also by the tricks up to `hardest`.
pub(crate) struct WithTricks<Direction> {
    pub hardest: Option<Trick>,
    _direction: Direction,
}

impl<Direction> WithTricks<Direction> {
    pub fn new(direction: Direction, hardest: Option<Trick>) -> Self {
        Self {
            hardest,
            _direction: direction,
        }
    }
}

impl<Direction: SearchPolicy> SearchPolicy for WithTricks<Direction> {
    const IS_BACKWARD: bool = Direction::IS_BACKWARD;

    fn extra_cost(&self, _: LinkId, link: &Link) -> Option<f32> {
        let is_allowed = !link.is_locked() && link.kind.trick() <= self.hardest;
        is_allowed.then_some(0.0)
    }
}

thread_local!(static SPARE_SEARCHES: RefCell<Vec<Search>> = RefCell::default());

/// A search that goes back to the thread's spares when it is dropped.
pub(crate) struct BorrowedSearch(Search);

impl Deref for BorrowedSearch {
    type Target = Search;

    fn deref(&self) -> &Search {
        &self.0
    }
}

impl DerefMut for BorrowedSearch {
    fn deref_mut(&mut self) -> &mut Search {
        &mut self.0
    }
}

impl Drop for BorrowedSearch {
    fn drop(&mut self) {
        let search = std::mem::take(&mut self.0);
        // A thread that is ending has no more use for it.
        let _ = SPARE_SEARCHES.try_with(|spares| spares.borrow_mut().push(search));
    }
}

#[derive(Default)]
pub(crate) struct Search {
    /// One node for each area.
    nodes: Vec<Node>,
    open_list: BinaryHeap<Reverse<OpenEntry>>,
    generation: u32,
    /// The areas that this search has got to.
    pub reached_areas: Vec<AreaId>,
}

impl Search {
    /// Lends out an empty search. A thread's bots share its spares, so that none of them holds
    /// memory in proportion to the level.
    pub fn borrow(nav: &Nav) -> BorrowedSearch {
        let mut search = SPARE_SEARCHES.with_borrow_mut(Vec::pop).unwrap_or_default();
        search.reset(nav.areas.len());
        BorrowedSearch(search)
    }

    fn reset(&mut self, area_count: usize) {
        self.generation = self.generation.wrapping_add(1);
        if self.generation == 0 {
            *self = Self {
                generation: 1,
                ..Self::default()
            };
        }
        self.nodes
            .resize(self.nodes.len().max(area_count), Node::default());
        self.open_list.clear();
        self.reached_areas.clear();
    }

    /// Returns an area's node, if the search has got there.
    #[inline]
    pub fn node(&self, area: AreaId) -> Option<&Node> {
        let node = &self.nodes[area as usize];
        (node.generation == self.generation).then_some(node)
    }

    #[inline]
    pub fn has_reached(&self, area: AreaId) -> bool {
        self.node(area).is_some()
    }

    /// Returns the time to a point in an area, if the search has got there.
    pub fn seconds_to_point(&self, nav: &Nav, area: AreaId, point: Vec3) -> Option<f32> {
        let node = self.node(area)?;
        Some(node.seconds + node.entry.distance(point) * nav.area(area).seconds_per_unit)
    }

    /// Returns the links that lead to an area, last first.
    pub fn links_back_from(&self, nav: &Nav, area: AreaId) -> impl Iterator<Item = LinkId> {
        let parent_link = |area: AreaId| {
            self.node(area)
                .map(|node| node.parent_link)
                .filter(|&link| link != NO_LINK)
        };
        std::iter::successors(parent_link(area), move |&link| {
            parent_link(nav.link(link).from)
        })
    }

    /// Adds a starting point that takes `seconds` to get to. The search may be under way already.
    pub fn add_start(&mut self, area: AreaId, position: Vec3, seconds: f32) {
        self.relax(area, position, seconds, NO_LINK, &Forward);
    }

    /// Searches on until every area that can be reached has been.
    pub fn expand_all(&mut self, nav: &Nav, policy: &impl SearchPolicy) {
        self.run(nav, policy, None, f32::INFINITY);
    }

    /// Searches on until nothing that takes at most `max_seconds` is left.
    pub fn expand_within(&mut self, nav: &Nav, policy: &impl SearchPolicy, max_seconds: f32) {
        self.run(nav, policy, None, max_seconds);
    }

    /// Does the same as [`Self::expand_within`] for at most `max_steps` areas. Returns whether that
    /// has finished the search.
    pub fn expand_some(
        &mut self,
        nav: &Nav,
        policy: &impl SearchPolicy,
        max_seconds: f32,
        max_steps: usize,
    ) -> bool {
        for _ in 0..max_steps {
            match self.open_list.peek() {
                Some(&Reverse(entry)) if entry.total_seconds() <= max_seconds => {
                    self.expand_first(nav, policy, entry.area());
                }
                Some(_) | None => return true,
            }
        }
        false
    }

    /// Searches on until the route to `goal` is settled. Returns whether there is one.
    pub fn find_route_to(&mut self, nav: &Nav, policy: &impl SearchPolicy, goal: AreaId) -> bool {
        self.run(nav, policy, Some(goal), f32::INFINITY)
    }

    /// Returns whether the search stopped because it had got to `goal`.
    fn run(
        &mut self,
        nav: &Nav,
        policy: &impl SearchPolicy,
        goal: Option<AreaId>,
        max_seconds: f32,
    ) -> bool {
        while let Some(&Reverse(entry)) = self.open_list.peek() {
            let area = entry.area();
            if Some(area) == goal {
                return true;
            }
            if entry.total_seconds() > max_seconds {
                return false;
            }
            self.expand_first(nav, policy, area);
        }
        false
    }

    /// Takes the first entry, which is for `area`, off the open list.
    #[inline]
    fn expand_first(&mut self, nav: &Nav, policy: &impl SearchPolicy, area: AreaId) {
        self.open_list.pop();
        // An area is queued again whenever its route improves, which leaves stale entries.
        let node = &mut self.nodes[area as usize];
        if node.is_open {
            node.is_open = false;
            self.expand_node(nav, policy, area);
        }
    }

    #[inline]
    fn expand_node<Policy: SearchPolicy>(&mut self, nav: &Nav, policy: &Policy, area_id: AreaId) {
        let node = self.nodes[area_id as usize];
        let area = nav.area(area_id);
        let link_ids = if Policy::IS_BACKWARD {
            &area.entrances
        } else {
            &area.exits
        };
        for &link_id in link_ids {
            let link = nav.link(link_id);
            let next_area = if Policy::IS_BACKWARD {
                link.from
            } else {
                link.to
            };
            if self
                .node(next_area)
                .is_some_and(|known| known.seconds <= node.seconds)
            {
                continue;
            }
            let Some(extra_cost) = policy.extra_cost(link_id, link) else {
                continue;
            };
            let near_end = if Policy::IS_BACKWARD {
                link.end
            } else {
                link.start
            };
            let far_end = if Policy::IS_BACKWARD {
                link.start
            } else {
                link.end
            };
            let offset = link.portal_offset_near(node.entry);
            let seconds_in_area = node.entry.distance(near_end + offset) * area.seconds_per_unit;
            let seconds = node.seconds + seconds_in_area + link.cost_seconds + extra_cost;
            self.relax(next_area, far_end + offset, seconds, link_id, policy);
        }
    }

    /// Records a route into an area, unless a better one is known.
    #[inline]
    fn relax(
        &mut self,
        area: AreaId,
        entry: Vec3,
        seconds: f32,
        parent_link: LinkId,
        policy: &impl SearchPolicy,
    ) {
        if !self.has_reached(area) {
            self.reached_areas.push(area);
        }
        if self
            .node(area)
            .is_none_or(|known| seconds < known.seconds - MIN_IMPROVEMENT_SECONDS)
        {
            self.nodes[area as usize] = Node {
                seconds,
                entry,
                parent_link,
                generation: self.generation,
                is_open: true,
            };
            let total_seconds = seconds + policy.heuristic(area, entry);
            self.open_list
                .push(Reverse(OpenEntry::new(total_seconds, area)));
        }
    }
}
