//! What a squad's plan is made from in one frame: the state of the round, and the team's bots.

use std::collections::VecDeque;

use fragmind_bot::{Frame, SquadOrder, Venue};
use fragmind_support::Random;
use fragmind_world::{Objective, ObjectiveState, Team, Vec3};

use super::site_routes::SiteRoutes;
use crate::callouts::Callouts;
use crate::roster::Member;

/// The objectives of a round of bomb defusal.
pub(super) struct Round<'a> {
    pub attackers: Team,
    pub defenders: Team,
    /// These are the sites at which the bomb may be planted now.
    pub sites: Vec<&'a Objective>,
    /// This is the bomb before it is planted. A game may have none, and let anybody plant.
    pub loose_bomb: Option<&'a Objective>,
    pub planted_bomb: Option<&'a Objective>,
    pub seconds_left: f32,
}

impl<'a> Round<'a> {
    pub fn of(frame: &Frame<'a>) -> Option<Self> {
        // This runs in every tick of every mode, so it looks no further in one without a bomb.
        frame
            .objectives
            .iter()
            .find(|objective| objective.work_seconds.is_some())?;
        let in_play = || {
            frame
                .objectives
                .iter()
                .filter(|objective| objective.state != ObjectiveState::Inactive)
        };
        let planted_bomb = in_play().find(|objective| objective.is_planted_bomb());
        let is_site = |objective: &&Objective| {
            objective.work_seconds.is_some() && !objective.is_planted_bomb()
        };
        let sites: Vec<&Objective> = in_play().filter(is_site).collect();
        let enemies_of = |team: Team| {
            let mut teams = frame.players.iter().filter_map(|player| player.team);
            teams
                .find(|&other| other != team)
                .unwrap_or(Team::RED_AND_BLUE[1 - team.side()])
        };
        let (attackers, defenders) = if let Some(bomb) = planted_bomb {
            (bomb.owner?, enemies_of(bomb.owner?))
        } else {
            let defenders = sites.first()?.owner?;
            (enemies_of(defenders), defenders)
        };
        Some(Self {
            attackers,
            defenders,
            sites,
            loose_bomb: frame
                .objectives
                .iter()
                .find(|objective| objective.is_unplanted_bomb()),
            planted_bomb,
            seconds_left: frame.seconds_left.unwrap_or(f32::INFINITY),
        })
    }

    pub fn nearest_site(&self, place: Vec3) -> Option<&'a Objective> {
        self.sites
            .iter()
            .copied()
            .min_by_key(|site| site.home.distance(place) as u32)
    }
}

/// One living bot of a squad.
#[derive(Clone, Copy)]
pub(super) struct Soldier {
    pub slot: usize,
    pub origin: Vec3,
    pub is_in_contact: bool,
    pub has_found_no_way: bool,
    /// The bot is carrying out its order, and has not left it for a fight.
    pub is_on_task: bool,
}

pub(super) struct Squad<'a> {
    pub team: Team,
    /// These are the bots of all teams, by slot.
    pub members: &'a mut [Option<Member>],
    pub frame: &'a Frame<'a>,
    pub venue: &'a Venue,
    pub callouts: &'a Callouts,
    /// The last bombs were planted at these sites, the latest first.
    pub planted_sites: &'a mut VecDeque<Vec3>,
    pub ways: &'a mut SiteRoutes,
    pub random: &'a mut Random,
}

impl Squad<'_> {
    pub fn soldiers(&self) -> Vec<Soldier> {
        let soldier_in = |(slot, member): (usize, &Option<Member>)| {
            let member = member
                .as_ref()
                .filter(|member| member.team == Some(self.team) && member.is_alive)?;
            // A bot that has orders from elsewhere would never do its part.
            if member.controller.is_under_orders() {
                return None;
            }
            let task_name = member
                .controller
                .team_orders
                .squad
                .map(|order| order.task.name());
            Some(Soldier {
                slot,
                origin: member.status?.body.origin,
                is_in_contact: member.controller.visible_target().is_some(),
                has_found_no_way: member.controller.has_found_no_way(),
                is_on_task: task_name == Some(member.controller.behaviour_name()),
            })
        };
        self.members
            .iter()
            .enumerate()
            .filter_map(soldier_in)
            .collect()
    }

    pub fn nearest_soldier(&self, place: Vec3) -> Option<Soldier> {
        self.soldiers()
            .into_iter()
            .min_by_key(|soldier| soldier.origin.distance(place) as u32)
    }

    pub fn note_plant(&mut self, site: Vec3) {
        const REMEMBERED_PLANTS: usize = 6;

        self.planted_sites.push_front(site);
        self.planted_sites.truncate(REMEMBERED_PLANTS);
    }

    pub fn order(&mut self, slot: usize, order: SquadOrder) {
        if let Some(member) = &mut self.members[slot] {
            member.controller.team_orders.squad = Some(order);
        }
    }

    /// Returns the time that a straight run takes.
    pub fn seconds_to_run(&self, distance: f32) -> f32 {
        distance / self.venue.game.movement.speed
    }
}
