//! What a team knows of the ground around each objective: how far it is, and its ways in.

use std::collections::BTreeMap;

use fragmind_bot::Venue;
use fragmind_nav::{Approach, RoutesTo};
use fragmind_world::{Objective, Team, Vec3};
use serde::{Deserialize, Serialize};

/// This bounds the time that one tick spends on surveys.
const AREAS_PER_TICK: usize = 1000;
/// Each survey has memory in proportion to the level, so only this many objectives get one.
const MAX_SURVEYED_OBJECTIVES: usize = 32;
/// An objective is surveyed again once its home has moved this far.
const MAX_DRIFT: f32 = 128.0;
/// Without a survey, a route is taken to be this many times the straight line.
const DETOUR_FACTOR: f32 = 1.5;

#[derive(Serialize, Deserialize)]
struct Survey {
    home: Vec3,
    /// This is `None` for an objective that has no floor near it, such as a target on a wall.
    #[serde(skip)]
    routes: Option<RoutesTo>,
    /// A restore does this many slices of the search again.
    slices_done: u32,
    is_complete: bool,
    approaches: Vec<Approach>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Surveys {
    /// The keys are an objective's id and the index of a navigation.
    surveys: BTreeMap<(u32, usize), Survey>,
}

impl Surveys {
    /// Drops the routes to objectives that have gone or moved, and those on a replaced navigation.
    pub fn forget_outdated(&mut self, objectives: &[Objective], venue: &Venue) {
        self.forget_replaced_navs(venue);
        self.surveys.retain(|&(id, _), survey| {
            let is_in_place = |objective: &Objective| {
                objective.id == id && objective.home.distance(survey.home) < MAX_DRIFT
            };
            objectives.iter().any(is_in_place)
        });
    }

    pub fn forget_replaced_navs(&mut self, venue: &Venue) {
        self.surveys.retain(|&(_, side), survey| {
            let nav = venue.nav_for(Some(Team::RED_AND_BLUE[side]));
            survey
                .routes
                .as_ref()
                .is_none_or(|routes| routes.is_for(nav))
        });
    }

    /// Searches for the routes, which are not saved, as far as that had got at the save.
    pub fn restore_routes(&mut self, venue: &Venue) {
        for (&(_, side), survey) in &mut self.surveys {
            survey.routes =
                RoutesTo::new(venue.nav_for(Some(Team::RED_AND_BLUE[side])), survey.home);
            if let Some(routes) = &mut survey.routes {
                for _ in 0..survey.slices_done {
                    routes.advance(AREAS_PER_TICK);
                }
            }
        }
    }

    /// Does one tick's share of the work that is left.
    pub fn advance(&mut self, objectives: &[Objective], venue: &Venue) {
        let planned = objectives
            .iter()
            .filter(|objective| is_planned_for(objective));
        for objective in planned.take(MAX_SURVEYED_OBJECTIVES) {
            for side in 0..venue.team_navs.len().max(1) {
                let survey = self
                    .surveys
                    .entry((objective.id, side))
                    .or_insert_with(|| Survey {
                        home: objective.home,
                        routes: RoutesTo::new(
                            venue.nav_for(Some(Team::RED_AND_BLUE[side])),
                            objective.home,
                        ),
                        slices_done: 0,
                        is_complete: false,
                        approaches: Vec::new(),
                    });
                if !survey.is_complete {
                    return survey.advance(venue);
                }
            }
        }
    }

    fn complete(&self, objective: &Objective, team: Team, venue: &Venue) -> Option<&Survey> {
        let side = if venue.team_navs.is_empty() {
            0
        } else {
            team.side()
        };
        self.surveys
            .get(&(objective.id, side))
            .filter(|survey| survey.is_complete)
    }

    /// Returns a team's travel time to an objective's home, or `None` if it is known to have no route.
    pub fn seconds_to(
        &self,
        objective: &Objective,
        from: Vec3,
        team: Team,
        venue: &Venue,
    ) -> Option<f32> {
        match self.complete(objective, team, venue) {
            Some(survey) => survey.routes.as_ref()?.seconds_from(from),
            None => Some(estimate_seconds(from, objective.home, venue)),
        }
    }

    pub fn approaches(&self, objective: &Objective, team: Team, venue: &Venue) -> &[Approach] {
        self.complete(objective, team, venue)
            .map_or(&[], |survey| &survey.approaches)
    }
}

impl Survey {
    fn advance(&mut self, venue: &Venue) {
        let Some(routes) = &mut self.routes else {
            self.is_complete = true;
            return;
        };
        self.slices_done += 1;
        self.is_complete = routes.advance(AREAS_PER_TICK);
        if self.is_complete {
            self.approaches = routes.approaches(&Vec::from_iter(venue.level.landmarks()));
        }
    }
}

pub(super) fn estimate_seconds(from: Vec3, to: Vec3, venue: &Venue) -> f32 {
    DETOUR_FACTOR * from.distance(to) / venue.game.movement.speed
}

/// Tells whether the team plans for an objective. Each bot goes for any other by itself.
pub(super) fn is_planned_for(objective: &Objective) -> bool {
    objective.staffing.is_some() || objective.hold().is_some() || objective.is_team_flag()
}
