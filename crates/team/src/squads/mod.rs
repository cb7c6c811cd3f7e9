//! A team's plan for a round of bomb defusal.
//!
//! The attackers take different ways to one site, go in together, plant, and guard the bomb. The
//! defenders hold posts at all the sites, rotate on callouts, and retake a site together.

mod assault;
mod defence;
mod plan;
mod posts;
mod site_routes;
mod squad;

use std::collections::VecDeque;

use fragmind_bot::{Frame, Venue};
use fragmind_support::Random;
use fragmind_world::{Team, Vec3};
use serde::{Deserialize, Serialize};

use self::plan::Plan;
use self::site_routes::SiteRoutes;
use self::squad::{Round, Squad};
use crate::callouts::Callouts;
use crate::roster::Member;

/// One of the two sides reviews its plan this often.
const REVIEW_INTERVAL_SECONDS: f64 = 0.1;
/// A review that seems further off than this means that the clock has been set back.
const MAX_WAIT_SECONDS: f64 = 0.4;

#[derive(Serialize, Deserialize)]
pub(crate) struct Squads {
    random: Random,
    next_review: f64,
    /// The plans are of the attackers and of the defenders, while a round is being played.
    plans: Option<[Plan; 2]>,
    /// The sides are planned for in turn, which spreads the work over ticks.
    next_side: usize,
    planted_sites: VecDeque<Vec3>,
    ways: SiteRoutes,
}

impl Squads {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed, Random::SQUADS_STREAM),
            next_review: f64::MIN,
            plans: None,
            next_side: 0,
            planted_sites: VecDeque::new(),
            ways: SiteRoutes::default(),
        }
    }

    pub fn on_nav_rebuilt(&mut self, venue: &Venue) {
        for plan in self.plans.iter_mut().flatten() {
            plan.posts.forget_spoilt(venue.terrain());
        }
        self.ways = SiteRoutes::default();
    }

    /// Gives each bot its order. Returns whether the frame has a round of bomb defusal.
    pub fn review(
        &mut self,
        members: &mut [Option<Member>],
        frame: &Frame<'_>,
        venue: &Venue,
        callouts: &Callouts,
    ) -> bool {
        let round = Round::of(frame);
        let Some(round) = round.filter(|_| !frame.is_intermission) else {
            if self.plans.is_some() {
                self.end_round(members);
            }
            return false;
        };
        if self
            .plans
            .as_ref()
            .is_some_and(|[attackers, _]| !attackers.is_for(&round))
        {
            self.end_round(members);
        }
        let has_clock_gone_back = frame.time < self.next_review - MAX_WAIT_SECONDS;
        if frame.time < self.next_review && !has_clock_gone_back {
            return true;
        }
        self.next_review = frame.time + REVIEW_INTERVAL_SECONDS;
        if self.plans.is_none() {
            self.plans = start_plans(&round, frame);
        }
        if let Some(plans) = &mut self.plans {
            let plan = &mut plans[self.next_side];
            self.next_side = 1 - self.next_side;
            let mut squad = Squad {
                team: plan.team,
                members,
                frame,
                venue,
                callouts,
                planted_sites: &mut self.planted_sites,
                ways: &mut self.ways,
                random: &mut self.random,
            };
            plan.review(&mut squad, &round);
        }
        true
    }

    fn end_round(&mut self, members: &mut [Option<Member>]) {
        self.plans = None;
        for member in members.iter_mut().flatten() {
            member.controller.team_orders.squad = None;
        }
    }
}

/// Returns `None` until somebody is alive. Reading the enemy's start is fair, since it is the
/// same in every round.
fn start_plans(round: &Round<'_>, frame: &Frame<'_>) -> Option<[Plan; 2]> {
    let start_of = |team: Team| {
        let player = frame
            .players
            .iter()
            .find(|player| player.team == Some(team));
        player.map(|player| player.origin)
    };
    let attackers_start = start_of(round.attackers);
    let defenders_start = start_of(round.defenders);
    let attackers_start = attackers_start.or(defenders_start)?;
    let defenders_start = defenders_start.unwrap_or(attackers_start);
    Some([
        Plan::new(round.attackers, attackers_start, defenders_start),
        Plan::new(round.defenders, defenders_start, attackers_start),
    ])
}
