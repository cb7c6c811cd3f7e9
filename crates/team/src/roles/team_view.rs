//! One team's bots in one frame.

use fragmind_bot::{Frame, Mission, Role, Venue};
use fragmind_world::Team;

use crate::roster::Member;

pub(super) struct TeamView<'a> {
    pub team: Team,
    /// These are the bots of all teams, by slot.
    pub members: &'a mut [Option<Member>],
    pub frame: &'a Frame<'a>,
    pub venue: &'a Venue,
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
