//! What a team match shows about each side: where it goes, how soon it gets to the objectives, and
//! what it wins.

use std::collections::{BTreeMap, BTreeSet};

use fragmind_arena::{Event, Match, ObjectiveAction, RoundState};
use fragmind_world::{PlayerId, Team, Vec3};

use crate::density_grid::DensityGrid;

/// A player within these distances of an objective has got to it.
const ARRIVAL_RADIUS: f32 = 160.0;
const ARRIVAL_HEIGHT: f32 = 96.0;
const MAX_OBJECTIVES: usize = 24;

/// Where the teams swap ends, a map's balance is between the ends and not between the teams.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MapSide {
    Attackers,
    Defenders,
    Team(Team),
}

impl MapSide {
    fn of(team: Team, state: &Match) -> Self {
        match state.attackers() {
            Some(attackers) if attackers == team => Self::Attackers,
            Some(_) => Self::Defenders,
            None => Self::Team(team),
        }
    }

    fn of_player(player: PlayerId, state: &Match) -> Option<Self> {
        Some(Self::of(state.player(player).team?, state))
    }
}

#[derive(Default)]
pub(crate) struct SideTotals {
    pub traffic: DensityGrid,
    pub kills: u32,
    pub rounds_won: u32,
    /// How often the side has captured, delivered, planted, defused or destroyed an objective.
    pub objectives_done: u32,
    /// For each of the sites, these are the times from a spawn to the first arrival in that life.
    pub arrival_seconds: BTreeMap<usize, Vec<f64>>,
}

/// The place where an objective starts.
pub(crate) struct ObjectiveSite {
    pub label: &'static str,
    pub position: Vec3,
}

/// The objectives that a player has reached since spawning.
struct LifeProgress {
    start_time: f64,
    reached_sites: BTreeSet<usize>,
}

#[derive(Default)]
pub(crate) struct SideStatistics {
    pub sides: BTreeMap<MapSide, SideTotals>,
    pub sites: Vec<ObjectiveSite>,
    lives: BTreeMap<PlayerId, LifeProgress>,
}

impl SideStatistics {
    pub fn record_event(&mut self, state: &Match, event: &Event) {
        if let Event::Spawn(player) = *event {
            self.lives.remove(&player);
        } else if let Event::Round(RoundState::Over, Some(winner)) = *event {
            self.sides
                .entry(MapSide::of(winner, state))
                .or_default()
                .rounds_won += 1;
        } else if let Event::Kill {
            killer: Some(killer),
            victim,
            ..
        } = *event
            && state.player(killer).team != state.player(victim).team
            && let Some(side) = MapSide::of_player(killer, state)
        {
            self.sides.entry(side).or_default().kills += 1;
        } else if let Event::Objective(event) = event
            && is_achievement(event.action)
            && let Some(side) = event
                .player
                .and_then(|player| MapSide::of_player(player, state))
        {
            self.sides.entry(side).or_default().objectives_done += 1;
        }
    }

    /// Call it only while the round runs, so that the wait before it is no part of any journey.
    pub fn sample_positions(&mut self, state: &Match) {
        if self.sites.is_empty() {
            self.sites = objective_sites(state);
        }
        for player in state.player_ids().filter(|&id| state.is_alive(id)) {
            let Some(side) = MapSide::of_player(player, state) else {
                continue;
            };
            let position = state.body(player).origin;
            let totals = self.sides.entry(side).or_default();
            totals.traffic.add(position);
            let life = self.lives.entry(player).or_insert_with(|| LifeProgress {
                start_time: state.time(),
                reached_sites: BTreeSet::new(),
            });
            for (index, site) in self.sites.iter().enumerate() {
                let offset = site.position - position;
                let is_there =
                    offset.truncate().length() < ARRIVAL_RADIUS && offset.z.abs() < ARRIVAL_HEIGHT;
                if is_there && !life.reached_sites.contains(&index) {
                    life.reached_sites.insert(index);
                    let times = totals.arrival_seconds.entry(index).or_default();
                    times.push(state.time() - life.start_time);
                }
            }
        }
    }
}

/// Of several objectives in one place, such as a bomb and its site, the last stands for all.
fn objective_sites(state: &Match) -> Vec<ObjectiveSite> {
    let mut sites: Vec<ObjectiveSite> = Vec::new();
    for objective in state.objectives().iter().take(MAX_OBJECTIVES) {
        sites.retain(|site| site.position != objective.home);
        sites.push(ObjectiveSite {
            label: objective.label,
            position: objective.home,
        });
    }
    sites
}

fn is_achievement(action: ObjectiveAction) -> bool {
    matches!(
        action,
        ObjectiveAction::Capture
            | ObjectiveAction::Deliver
            | ObjectiveAction::Plant
            | ObjectiveAction::Defuse
            | ObjectiveAction::Destroy
    )
}
