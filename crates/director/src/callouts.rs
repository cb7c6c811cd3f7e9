//! Teammates tell each other where they have seen an enemy, which takes as long as saying it.

use fragmind_bot::{Frame, Venue};
use fragmind_world::{PlayerId, Team, Vec3};

use crate::bots::Member;

/// Seconds from seeing an enemy until the team knows. A team has one speaker at a time.
const SPEAKING_TIME: f64 = 1.2;

#[derive(Debug, Default)]
pub(crate) struct Callouts {
    /// What is being said in each team: who, where, and when they were there.
    under_way: [Option<(PlayerId, Vec3, f64)>; Team::ALL.len()],
    /// The slot after the last speaker's, so that everyone has a turn.
    turn: usize,
}

impl Callouts {
    pub fn pass_on(&mut self, members: &mut [Option<Member>], frame: &Frame<'_>, venue: &Venue, team_count: usize) {
        for (team, callout) in Team::first(team_count).zip(&mut self.under_way).filter(|_| venue.mode.has_teams()) {
            callout.take_if(|(enemy, ..)| frame.kills.iter().any(|kill| kill.victim == *enemy));
            if let Some((enemy, place, time)) =
                callout.take_if(|(.., time)| !(*time..*time + SPEAKING_TIME).contains(&frame.time))
            {
                let listeners = members.iter_mut().flatten().filter(|member| member.team == Some(team));
                listeners.for_each(|member| member.mind.tell_of(enemy, place, time, venue));
            }
            let sighting = |slot: usize| {
                Some((
                    slot,
                    members[slot]
                        .as_ref()
                        .filter(|member| member.team == Some(team) && member.is_alive)?
                        .mind
                        .sighting()?,
                ))
            };
            if let Some((slot, (enemy, place))) = (0..members.len())
                .take_while(|_| callout.is_none())
                .find_map(|at| sighting((self.turn + at) % members.len()))
            {
                (*callout, self.turn) = (Some((enemy, place, frame.time)), slot + 1);
            }
        }
    }
}
