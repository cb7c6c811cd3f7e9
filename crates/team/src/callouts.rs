//! Teammates tell each other where they have seen an enemy, which takes as long as saying it.

use fragmind_bot::{Frame, Venue};
use fragmind_world::{PlayerId, Team, Vec3};
use serde::{Deserialize, Serialize};

use crate::roster::Member;

/// The team knows of an enemy this long after a bot has seen them. A team has one speaker at a
/// time.
const SPEAKING_SECONDS: f64 = 1.2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Callout {
    team: Team,
    enemy: PlayerId,
    pub position: Vec3,
    pub seen_at: f64,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Callouts {
    /// What is being said in each team.
    in_progress: [Option<Callout>; Team::ALL.len()],
    /// This has the last thing that each team has heard of each living enemy.
    delivered: Vec<Callout>,
    /// The search for the next speaker starts here, so that everyone has a turn.
    next_speaker: usize,
}

impl Callouts {
    pub fn heard_by(&self, team: Team) -> impl Iterator<Item = &Callout> {
        self.delivered
            .iter()
            .filter(move |callout| callout.team == team)
    }

    /// Delivers the callouts that have been said in full, and starts new ones.
    pub fn update(
        &mut self,
        members: &mut [Option<Member>],
        frame: &Frame<'_>,
        venue: &Venue,
        team_count: usize,
    ) {
        if !venue.mode.has_teams() {
            return;
        }
        self.delivered.retain(|callout| {
            !frame.is_intermission && frame.kills.iter().all(|kill| kill.victim != callout.enemy)
        });
        for team in Team::first(team_count) {
            if let Some(callout) = self.in_progress[team.index()] {
                let has_enemy_died = frame.kills.iter().any(|kill| kill.victim == callout.enemy);
                let is_being_said =
                    (callout.seen_at..callout.seen_at + SPEAKING_SECONDS).contains(&frame.time);
                if !has_enemy_died && is_being_said {
                    continue;
                }
                if !has_enemy_died {
                    deliver(callout, team, members, venue);
                    self.delivered
                        .retain(|old| old.team != team || old.enemy != callout.enemy);
                    self.delivered.push(callout);
                }
            }
            self.in_progress[team.index()] = self.start_callout(team, members, frame.time);
        }
    }

    fn start_callout(
        &mut self,
        team: Team,
        members: &[Option<Member>],
        time: f64,
    ) -> Option<Callout> {
        for offset in 0..members.len() {
            let slot = (self.next_speaker + offset) % members.len();
            if let Some(member) = &members[slot]
                && member.team == Some(team)
                && member.is_alive
                && let Some((enemy, position)) = member.controller.visible_target()
            {
                self.next_speaker = slot + 1;
                return Some(Callout {
                    team,
                    enemy,
                    position,
                    seen_at: time,
                });
            }
        }
        None
    }
}

fn deliver(callout: Callout, team: Team, members: &mut [Option<Member>], venue: &Venue) {
    for member in members.iter_mut().flatten() {
        if member.team == Some(team) {
            member.controller.hear_enemy_callout(
                callout.enemy,
                callout.position,
                callout.seen_at,
                venue,
            );
        }
    }
}
