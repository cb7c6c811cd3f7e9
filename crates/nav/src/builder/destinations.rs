//! How each pickup and flag stand is got to, and how long that takes from everywhere.

use std::sync::Arc;

use fragmind_world::{Aabb, Pickup, Vec3};

use super::extension::Builder;
use super::{carried_pickups, island_links, pickup_access};
use crate::graph::{
    Access, Centiseconds, Destination, Link, Nav, SparseTimeField, Trick, UnreachableReason,
};
use crate::ids::{AreaId, LinkId};
use crate::routing::{Backward, BorrowedSearch, Search, WithTricks};

/// Time fields for every pickup grow with the square of a level's size. Beyond this many entries
/// only the landmarks get a full field, and the other pickups a sparse one of limited range.
const MAX_FIELD_ENTRIES: usize = 2_000_000;
const MAX_LANDMARKS: usize = 48;
const SPARSE_FIELD_SECONDS: f32 = 6.0;
/// A pickup may lie beyond this many floors that no edge probe gets onto.
const MAX_ISLANDS_IN_A_ROW: usize = 3;
/// A change this near to a pickup that nothing leads to may have opened a jump to it.
const JUMP_RANGE: Vec3 = Vec3::splat(384.0);

/// The search for access to one pickup or flag stand.
struct Target {
    touch_box: Aabb,
    access: Result<Access, UnreachableReason>,
    /// Whether jumps through it are worth trying, which takes long.
    tries_jumps: bool,
    /// Whether those may be tricks. A plain way onto its floor is looked for first.
    tries_tricks: bool,
}

/// The result of looking for access to a target.
enum AccessSearch {
    Found(Access),
    /// It is passed on this link, which the graph does not have yet.
    NeedsLink(Link),
    NotFound(UnreachableReason),
}

impl Builder<'_> {
    /// Fills in the destinations of a new graph, and adds the links that it takes to get to them.
    pub async fn find_destinations(&mut self) {
        let new_target = |touch_box: Aabb| Target {
            touch_box,
            access: Err(UnreachableReason::Pending),
            tries_jumps: true,
            tries_tricks: false,
        };
        let mut targets: Vec<Target> = self.touch_boxes().into_iter().map(new_target).collect();
        self.mark_reachable_areas().await;
        self.find_accesses(&mut targets).await;
        for _ in 0..MAX_ISLANDS_IN_A_ROW {
            if !self.add_island_links(&targets) {
                break;
            }
            self.mark_reachable_areas().await;
            self.find_accesses(&mut targets).await;
        }
        for target in &mut targets {
            target.tries_tricks = true;
        }
        self.find_accesses(&mut targets).await;
        self.add_links_back_to_spawn_ledges(&targets).await;
        self.measure_travel_times(&targets).await;
    }

    /// Looks for jumps to the pickups that only a player who spawns beside them can walk to.
    async fn add_links_back_to_spawn_ledges(&mut self, targets: &[Target]) {
        let nav = &self.nav;
        let is_reached = self.reached_from_main_part().await;
        let is_on_spawn_ledge = |target: &&Target| {
            target.access.is_ok_and(|access| {
                let area = nav.approach(access).area;
                nav.area(area).is_reachable && !is_reached[area as usize]
            })
        };
        let touch_boxes: Vec<Aabb> = targets
            .iter()
            .filter(is_on_spawn_ledge)
            .map(|target| target.touch_box)
            .collect();
        for link in island_links::find_links(nav, self.query, &touch_boxes, &is_reached) {
            self.nav.add_link_if_new(link);
        }
    }

    /// Returns whether any link was found.
    fn add_island_links(&mut self, targets: &[Target]) -> bool {
        let stranded = targets.iter().filter(|target| target.access.is_err());
        let touch_boxes: Vec<Aabb> = stranded.map(|target| target.touch_box).collect();
        let nav = &self.nav;
        let is_reached: Vec<bool> = nav
            .area_ids()
            .map(|area| nav.area(area).is_reachable_somehow())
            .collect();
        let links = island_links::find_links(nav, self.query, &touch_boxes, &is_reached);
        let has_found_any = !links.is_empty();
        for link in links {
            self.nav.add_link_if_new(link);
        }
        has_found_any
    }

    /// Fills in the destinations again after a rebuild.
    pub async fn update_destinations(&mut self, changed_regions: &[Aabb]) {
        self.nav.match_pickups(self.query.level, self.query.game);
        self.mark_reachable_areas().await;
        let mut targets = Vec::new();
        for old in self.nav.pickups.iter().chain(&self.nav.flag_stands) {
            targets.push(renewed_target(&self.nav, old, changed_regions));
        }
        self.remove_unused_passing_links(&targets).await;
        self.find_accesses(&mut targets).await;
        self.measure_travel_times(&targets).await;
    }

    async fn remove_unused_passing_links(&mut self, targets: &[Target]) {
        for id in 0..self.nav.links.len() as LinkId {
            let is_used = |target: &Target| target.access == Ok(Access::Passing(id));
            if pickup_passed_on(self.nav.link(id)).is_some() && !targets.iter().any(is_used) {
                self.nav.remove_link(id);
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    /// Returns the boxes of the pickups, and then of the flag stands.
    fn touch_boxes(&self) -> Vec<Aabb> {
        let level = self.query.level;
        let pickups = level.pickups.iter().map(|pickup| pickup.origin);
        let flag_stands = level.flag_stands.iter().map(|stand| stand.origin);
        let touch = self.query.game.pickups.touch;
        pickups
            .chain(flag_stands)
            .map(|origin| touch.at(origin))
            .collect()
    }

    /// Looks for access to the targets that have none, and adds the links that they need.
    async fn find_accesses(&mut self, targets: &mut [Target]) {
        let search = |index: usize| {
            self.search_for_access(&targets[index], self.query.level.pickups.get(index))
        };
        let searches = self
            .pace
            .map_long(self.query.level, targets.len(), search)
            .await;
        let mut has_added_link = false;
        for (target, search) in targets.iter_mut().zip(searches) {
            target.access = match search {
                AccessSearch::Found(access) => Ok(access),
                AccessSearch::NeedsLink(link) => {
                    has_added_link = true;
                    Ok(Access::Passing(self.nav.add_link(link)))
                }
                AccessSearch::NotFound(reason) => Err(reason),
            };
        }
        if has_added_link {
            // A link that passes through a pickup may lead somewhere new.
            self.mark_reachable_areas().await;
        }
    }

    /// A flag stand has no `pickup`.
    async fn search_for_access(&self, target: &Target, pickup: Option<&Pickup>) -> AccessSearch {
        /// Looking at the cells around a pickup counts as this much work.
        const WORK_PER_TARGET: usize = 64;

        let nav = &self.nav;
        let touch_box = target.touch_box;
        self.pace.spend_and_yield(WORK_PER_TARGET).await;
        let known_reason = match target.access {
            Ok(access) => return AccessSearch::Found(access),
            Err(reason) => reason,
        };
        if pickup_access::is_forbidden(self.query, touch_box) {
            return AccessSearch::NotFound(UnreachableReason::Forbidden);
        }
        if let Some(pickup) = pickup.filter(|pickup| pickup.ride.is_some())
            && (carried_pickups::leaves_for_good(self.query, pickup)
                || pickup_access::standing_cell(nav, touch_box, false).is_none())
            && let Some(link) = carried_pickups::link_to(nav, self.query, pickup)
        {
            return AccessSearch::NeedsLink(link);
        }
        for allows_tricks in [false, true] {
            if let Some(cell) = pickup_access::standing_cell(nav, touch_box, allows_tricks) {
                return AccessSearch::Found(Access::Standing(cell));
            }
            if target.tries_jumps
                && (target.tries_tricks || !allows_tricks)
                && let Some(link) = self.passing_link(touch_box, allows_tricks).await
            {
                return AccessSearch::NeedsLink(link);
            }
        }
        if target.tries_jumps || known_reason == UnreachableReason::Pending {
            return AccessSearch::NotFound(self.diagnose(touch_box).await);
        }
        AccessSearch::NotFound(known_reason)
    }

    async fn measure_travel_times(&mut self, targets: &[Target]) {
        self.unlock_ways_back().await;
        self.mark_traps().await;
        let pickup_count = self.query.level.pickups.len();
        let is_huge = pickup_count * self.nav.areas.len() > MAX_FIELD_ENTRIES;
        let landmark_interval = if is_huge {
            pickup_count.div_ceil(MAX_LANDMARKS)
        } else {
            1
        };
        let make = |index: usize| {
            let is_flag_stand = index >= pickup_count;
            let has_full_field = is_flag_stand || index.is_multiple_of(landmark_interval);
            self.make_destination(&targets[index], has_full_field)
        };
        let mut destinations = self
            .pace
            .map_long(self.query.level, targets.len(), make)
            .await;
        self.nav.flag_stands = destinations.split_off(pickup_count);
        self.nav.pickups = destinations;
        self.nav.index_landmarks();

        for id in self.nav.area_ids() {
            let nav = &mut self.nav;
            let is_reachable = |&&pickup: &&usize| nav.pickups[pickup].seconds_from(id).is_some();
            let count = nav.landmarks.iter().filter(is_reachable).count() as u32;
            if nav.area(id).reachable_landmarks != count {
                nav.areas[id as usize].reachable_landmarks = count;
            }
            self.pace
                .spend_and_yield(1 + self.nav.landmarks.len() / 8)
                .await;
        }
    }

    async fn make_destination(&self, target: &Target, has_full_field: bool) -> Destination {
        let nav = &self.nav;
        let mut destination = Destination::new(target.touch_box, target.access);
        let Ok(access) = target.access else {
            return destination;
        };
        let approach = nav.approach(access);
        destination.position = approach.position;
        destination.area_after = approach.area_after;
        let trick_of_last_link = match access {
            Access::Passing(link) => nav.link(link).kind.trick(),
            Access::Standing(_) => None,
        };
        destination.trick_needed = nav.area(approach.area).trick_needed.max(trick_of_last_link);

        if destination.trick_needed.is_some() {
            let search = self
                .search_back_from(access, destination.trick_needed, f32::INFINITY)
                .await;
            destination.trick_time_field = self.time_field(&search).await;
        }
        if trick_of_last_link.is_some() {
            return destination;
        }
        if has_full_field {
            let search = self.search_back_from(access, None, f32::INFINITY).await;
            destination.time_field = self.time_field(&search).await;
            if destination.trick_needed.is_none() {
                destination.helpful_trick = easiest_trick_into(nav, &search);
            }
            if destination.helpful_trick.is_some() {
                let search = self
                    .search_back_from(access, destination.helpful_trick, f32::INFINITY)
                    .await;
                destination.trick_time_field = self.time_field(&search).await;
            }
        } else {
            let search = self
                .search_back_from(access, None, SPARSE_FIELD_SECONDS)
                .await;
            let time_from = |area: AreaId| time_from(nav, &search, area);
            destination.sparse_time_field = SparseTimeField::new(&search.reached_areas, time_from);
        }
        destination
    }

    async fn search_back_from(
        &self,
        access: Access,
        hardest: Option<Trick>,
        max_seconds: f32,
    ) -> BorrowedSearch {
        let nav = &self.nav;
        let approach = nav.approach(access);
        let last_link_seconds = match access {
            Access::Passing(link) => nav.link(link).cost_seconds,
            Access::Standing(_) => 0.0,
        };
        let mut search = Search::borrow(nav);
        search.add_start(approach.area, approach.position, last_link_seconds);
        let policy = WithTricks::new(Backward, hardest);
        self.pace
            .search(&mut search, nav, &policy, max_seconds)
            .await;
        search
    }

    async fn time_field(&self, search: &Search) -> Arc<[Centiseconds]> {
        let nav = &self.nav;
        let field = nav
            .area_ids()
            .map(|area| time_from(nav, search, area))
            .collect();
        self.pace.spend_and_yield(nav.areas.len()).await;
        field
    }
}

/// Returns the easiest trick that leads into what a search has reached, from a place that it has not.
fn easiest_trick_into(nav: &Nav, search: &Search) -> Option<Trick> {
    let entrances = search
        .reached_areas
        .iter()
        .flat_map(|&area| &nav.area(area).entrances);
    entrances
        .map(|&id| nav.link(id))
        .filter(|link| !search.has_reached(link.from))
        .filter_map(|link| link.kind.trick())
        .min()
}

fn time_from(nav: &Nav, search: &Search, area: AreaId) -> Centiseconds {
    let seconds = search.seconds_to_point(nav, area, nav.area(area).centre);
    seconds.map_or(Centiseconds::NO_ROUTE, Centiseconds::from_seconds)
}

fn pickup_passed_on(link: &Link) -> Option<Aabb> {
    link.traversal()?.pickup_bounds
}

/// Keeps the link through a pickup if that still serves, since only a whole build finds some.
fn renewed_target(nav: &Nav, old: &Destination, changed_regions: &[Aabb]) -> Target {
    let touch_box = old.touch_box;
    let still_serves = |id: LinkId| {
        let link = nav.link(id);
        pickup_passed_on(link) == Some(touch_box) && nav.area(link.from).is_reachable_somehow()
    };
    let access = match old.access {
        Ok(Access::Passing(link)) if still_serves(link) => old.access,
        Ok(Access::Passing(_) | Access::Standing(_)) => Err(UnreachableReason::Pending),
        Err(reason) => Err(reason),
    };
    let is_near_change = changed_regions
        .iter()
        .any(|region| region.grown(JUMP_RANGE).overlaps(&touch_box));
    Target {
        touch_box,
        access,
        tries_jumps: is_near_change || old.access == Err(UnreachableReason::Pending),
        tries_tricks: true,
    }
}
