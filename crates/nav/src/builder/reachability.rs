//! Which areas can be reached from the spawn points, and which have no way back.

use fragmind_world::Level;

use super::extension::Builder;
use crate::graph::{Area, Nav, Trick};
use crate::ids::{AreaId, CellId, NO_AREA};
use crate::routing::{Backward, Forward, Search, WithTricks, ordinary_links_only};

/// The main part of a level is the one with the most floor, pickups and spawn points. All the
/// pickups, or all the spawn points, count this much against all the floor.
const LANDMARK_WEIGHT: f32 = 0.5;
/// Following the links of one area counts as this much work.
const WORK_PER_AREA: usize = 4;

impl Builder<'_> {
    /// Finds the area of each spawn point, and marks the areas that a route leads to from one.
    pub async fn mark_reachable_areas(&mut self) {
        let spawn_cells = self.spawn_cells().await;
        let grid = &self.nav.grid;
        self.nav.spawn_areas = spawn_cells
            .iter()
            .map(|cell| cell.map(|cell| grid[cell].area))
            .collect();

        let has_tricks = self.nav.links().any(|link| link.kind.trick().is_some());
        let ordinary = self.reached_from_spawns(None).await;
        let mut trick_needed = vec![None; ordinary.len()];
        if has_tricks {
            // The easiest trick comes last, and so has the last word.
            for trick in Trick::ALL.into_iter().rev() {
                let reached = self.reached_from_spawns(Some(trick)).await;
                for (index, needed) in trick_needed.iter_mut().enumerate() {
                    if reached[index] && !ordinary[index] {
                        *needed = Some(trick);
                    }
                }
            }
        }
        for index in 0..ordinary.len() {
            // An area that stays as it is keeps sharing its page with the navigation in use.
            let area = &self.nav.areas[index];
            if area.is_reachable != ordinary[index] || area.trick_needed != trick_needed[index] {
                self.nav.areas[index].is_reachable = ordinary[index];
                self.nav.areas[index].trick_needed = trick_needed[index];
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    async fn spawn_cells(&self) -> Vec<Option<CellId>> {
        let level = self.query.level;
        let landing_cell = |index: usize| {
            let landing = self.query.spawn_landing(level.spawns[index].origin)?;
            self.nav.grid.locate(landing, 0.0)
        };
        self.pace
            .map(level, level.spawns.len(), 1, landing_cell)
            .await
    }

    async fn reached_from_spawns(&self, hardest: Option<Trick>) -> Vec<bool> {
        let nav = &self.nav;
        let mut search = Search::borrow(nav);
        for &area in nav.spawn_areas.iter().flatten() {
            search.add_start(area, nav.area(area).centre, 0.0);
        }
        let policy = WithTricks::new(Forward, hardest);
        self.pace
            .search(&mut search, nav, &policy, f32::INFINITY)
            .await;
        nav.area_ids()
            .map(|area| search.has_reached(area))
            .collect()
    }

    /// Returns, for each spawn point, an area of the main part that it leads to. A level in separate
    /// pieces has a main part for each piece.
    async fn main_areas(&self) -> Vec<AreaId> {
        let finish_order = self.areas_in_finish_order().await;
        let parts = self.strongly_connected_parts(&finish_order).await;
        let scores = part_scores(&self.nav, self.query.level, &parts);

        // For each part, this finds the best part that can be reached from it. The parts are in
        // topological order, so going backwards finishes each before any that leads to it.
        let part_index = |area: AreaId| parts.part_of[area as usize] as usize;
        let mut best_part_ahead: Vec<AreaId> = self.nav.area_ids().collect();
        for &area in parts.areas_by_part.iter().rev() {
            let part = part_index(area);
            for next in ordinary_exits(&self.nav, area) {
                let best_so_far = best_part_ahead[part];
                let candidate = best_part_ahead[part_index(next)];
                if scores[candidate as usize] > scores[best_so_far as usize] {
                    best_part_ahead[part] = candidate;
                }
            }
            self.pace.spend_and_yield(WORK_PER_AREA).await;
        }

        let spawn_areas = self.nav.spawn_areas.iter().flatten();
        spawn_areas
            .map(|&area| best_part_ahead[part_index(area)])
            .collect()
    }

    /// Tells for each area whether an ordinary route leads to it from the main part of the level.
    pub async fn reached_from_main_part(&self) -> Vec<bool> {
        self.nav.areas_reached_from(self.main_areas().await)
    }

    /// Marks the areas from which no route leads to the main part of the level.
    pub async fn mark_traps(&mut self) {
        let main_areas = self.main_areas().await;
        let mut search = Search::borrow(&self.nav);
        for main in main_areas {
            search.add_start(main, self.nav.area(main).centre, 0.0);
        }
        self.pace
            .search(&mut search, &self.nav, &Backward, f32::INFINITY)
            .await;
        for id in self.nav.area_ids() {
            let is_trap = !search.has_reached(id);
            if self.nav.area(id).is_trap != is_trap {
                self.nav.areas[id as usize].is_trap = is_trap;
            }
            self.pace.spend_and_yield(1).await;
        }
    }

    /// Returns the areas in the order in which a depth-first search is done with them. This is the
    /// first pass of Kosaraju's algorithm.
    async fn areas_in_finish_order(&self) -> Vec<AreaId> {
        enum Task {
            Enter(AreaId),
            Finish(AreaId),
        }

        let mut is_entered = vec![false; self.nav.areas.len()];
        let mut finished = Vec::with_capacity(is_entered.len());
        let mut tasks: Vec<Task> = self.nav.area_ids().map(Task::Enter).collect();
        while let Some(task) = tasks.pop() {
            match task {
                Task::Finish(area) => finished.push(area),
                Task::Enter(area) if is_entered[area as usize] => {}
                Task::Enter(area) => {
                    is_entered[area as usize] = true;
                    tasks.push(Task::Finish(area));
                    tasks.extend(ordinary_exits(&self.nav, area).map(Task::Enter));
                    self.pace.spend_and_yield(WORK_PER_AREA).await;
                }
            }
        }
        finished
    }

    async fn strongly_connected_parts(&self, finish_order: &[AreaId]) -> Parts {
        let nav = &self.nav;
        let mut parts = Parts {
            part_of: vec![NO_AREA; finish_order.len()],
            areas_by_part: Vec::with_capacity(finish_order.len()),
        };
        for &first in finish_order.iter().rev() {
            let mut unvisited = vec![first];
            while let Some(area) = unvisited.pop() {
                if parts.part_of[area as usize] != NO_AREA {
                    continue;
                }
                parts.part_of[area as usize] = first;
                parts.areas_by_part.push(area);
                for &id in &nav.area(area).entrances {
                    if ordinary_links_only(id, nav.link(id)).is_some() {
                        unvisited.push(nav.link(id).from);
                    }
                }
                self.pace.spend_and_yield(WORK_PER_AREA).await;
            }
        }
        parts
    }
}

/// The parts of a level within which every area can be reached from every other.
struct Parts {
    /// For each area, the area that stands for its part.
    part_of: Vec<AreaId>,
    /// All the areas, part by part. No link leads to an earlier part.
    areas_by_part: Vec<AreaId>,
}

fn ordinary_exits(nav: &Nav, area: AreaId) -> impl Iterator<Item = AreaId> {
    let exits = nav.area(area).exits.iter();
    exits
        .filter(|&&id| ordinary_links_only(id, nav.link(id)).is_some())
        .map(|&id| nav.link(id).to)
}

/// Returns how much of the level is in each part, by the area that stands for it.
fn part_scores(nav: &Nav, level: &Level, parts: &Parts) -> Vec<f32> {
    let floor_of = |area: &Area| {
        let is_in_play = area.is_reachable && !area.is_harmful();
        let size = area.floor().size();
        if is_in_play { size.x * size.y } else { 0.0 }
    };
    let total_floor = nav.areas().map(floor_of).sum::<f32>().max(1.0);
    let mut scores = vec![0.0; parts.part_of.len()];
    let mut add = |area: AreaId, score: f32| scores[parts.part_of[area as usize] as usize] += score;
    for id in nav.area_ids() {
        add(id, floor_of(nav.area(id)) / total_floor);
    }
    for &area in nav.spawn_areas.iter().flatten() {
        add(area, LANDMARK_WEIGHT / nav.spawn_areas.len() as f32);
    }
    for area in level
        .pickups
        .iter()
        .filter_map(|pickup| nav.area_near(pickup.origin))
    {
        add(area, LANDMARK_WEIGHT / level.pickups.len() as f32);
    }
    scores
}
