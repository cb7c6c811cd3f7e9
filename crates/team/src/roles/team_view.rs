//! One team's bots in one frame.

use fragmind_bot::{Frame, Mission, Player, Role, TeamOrders, Venue};
use fragmind_nav::Approach;
use fragmind_world::{Objective, Team, Vec3};

use super::surveys::Surveys;
use crate::roster::Member;

/// A person this near to an objective counts as attacking or defending it.
const PERSON_COVER_RANGE: f32 = 512.0;

pub(super) struct TeamView<'a> {
    pub team: Team,
    /// These are the bots of all teams, by slot.
    pub members: &'a mut [Option<Member>],
    pub frame: &'a Frame<'a>,
    pub venue: &'a Venue,
    pub surveys: &'a Surveys,
}

impl TeamView<'_> {
    /// Returns the bot in a slot, if it is on this team.
    pub fn bot(&self, slot: usize) -> Option<&Member> {
        self.members[slot]
            .as_ref()
            .filter(|member| member.team == Some(self.team))
    }

    /// Lists the team's bots with their slots.
    pub fn bots(&self) -> impl Iterator<Item = (usize, &Member)> + Clone {
        (0..self.members.len()).filter_map(|slot| Some((slot, self.bot(slot)?)))
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &Member)> + Clone {
        self.bots()
            .filter(move |(_, member)| member.controller.role == role)
    }

    pub fn with_mission(&self, mission: Mission) -> impl Iterator<Item = &Member> {
        self.bots()
            .map(|(_, member)| member)
            .filter(move |member| member.controller.mission == Some(mission))
    }

    /// Lists the team's living people.
    pub fn people(&self) -> impl Iterator<Item = &Player> {
        self.frame.players.iter().filter(|player| {
            let is_on_roster = self
                .members
                .get(usize::from(player.id))
                .is_some_and(Option::is_some);
            !is_on_roster && player.team == Some(self.team)
        })
    }

    pub fn is_covering(person: &Player, place: Vec3) -> bool {
        person.origin.distance(place) < PERSON_COVER_RANGE
    }

    pub fn people_near(&self, place: Vec3) -> usize {
        self.people()
            .filter(|person| Self::is_covering(person, place))
            .count()
    }

    /// Returns a bot's travel time to an objective's home, or `None` if it has no route.
    pub fn seconds_to(&self, objective: &Objective, member: &Member) -> Option<f32> {
        let origin = member.last_foothold?;
        self.surveys
            .seconds_to(objective, origin, self.team, self.venue)
    }

    pub fn approaches(&self, objective: &Objective) -> &[Approach] {
        self.surveys.approaches(objective, self.team, self.venue)
    }

    pub fn change_orders(&mut self, slot: usize, change: impl FnOnce(&mut TeamOrders)) {
        if let Some(member) = &mut self.members[slot] {
            change(&mut member.controller.team_orders);
        }
    }

    /// A new role ends the bot's mission.
    pub fn set_role(&mut self, slot: usize, role: Role) {
        if let Some(member) = &mut self.members[slot] {
            member.controller.role = role;
            member.controller.mission = None;
        }
    }

    pub fn set_mission(&mut self, slot: usize, mission: Option<Mission>) {
        if let Some(member) = &mut self.members[slot] {
            member.controller.mission = mission;
        }
    }
}
