//! Capture the flag: a team scores by bringing the enemy's flag to its own, while that is at home.

use fragmind::native::{Flag, FlagState, Team, Vec3};
use fragmind_game::Playfield;
use fragmind_world::{Level, PlayerId, Spawn};

use super::Rules;
use crate::{Deed, Event, Match};

const CAPTURE_POINTS: i32 = 5;
const RETURN_POINTS: i32 = 1;

pub(super) struct CaptureTheFlag;

impl Rules for CaptureTheFlag {
    fn usual_score_limit(&self) -> Option<i32> {
        Some(8)
    }

    fn team_score(&self, state: &Match, team: Team) -> i32 {
        state.tallies_of(team).map(|tally| tally.captures as i32).sum()
    }

    fn step(&self, state: &mut Match, playfield: &Playfield, _: f32) {
        state.move_flags(playfield);
    }

    fn lose(&self, state: &mut Match, id: PlayerId) {
        state.drop_flag(id);
    }

    /// On a map without spawn points for the teams, each has those that are nearer to its flag.
    fn unfitness(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        let distance = |origin: Vec3| origin.distance(spawn.origin);
        let nearest = level.objectives.iter().min_by(|a, b| distance(a.origin).total_cmp(&distance(b.origin)));
        match spawn.team {
            Some(_) if spawn.team == team => 0,
            None if nearest.map(|stand| stand.team) == team => 1,
            _ => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum FlagPlace {
    #[default]
    Home,
    With(PlayerId),
    Lying {
        origin: Vec3,
        until: f64,
    },
}

impl Match {
    pub(crate) fn describe_flags(&self) -> [Flag; 2] {
        self.flags.map(|place| match place {
            FlagPlace::Home => Flag::default(),
            FlagPlace::With(id) => {
                Flag { state: FlagState::Carried, origin: Some(self.bodies[usize::from(id)].origin) }
            }
            FlagPlace::Lying { origin, .. } => Flag { state: FlagState::Dropped, origin: Some(origin) },
        })
    }

    pub(crate) fn flag_carried_by(&self, id: PlayerId) -> Option<Team> {
        Team::BOTH.into_iter().find(|&team| self.flags[team as usize] == FlagPlace::With(id))
    }

    /// A flag that falls where nobody could fetch it goes home at once.
    fn drop_flag(&mut self, id: PlayerId) {
        let Some(flag) = self.flag_carried_by(id) else { return };
        let (game, origin) = (&self.playfield.game, self.bodies[usize::from(id)].origin);
        let floor = self.safe_floor_for_drop(origin);
        let until = self.time + floor.map_or(0.0, |_| f64::from(game.pickups.dropped_lifetime));
        self.put_flag(flag, FlagPlace::Lying { origin: floor.unwrap_or(origin), until }, Deed::Drop, Some(id));
    }

    fn move_flags(&mut self, playfield: &Playfield) {
        for stand in &playfield.level.objectives {
            let origin = match self.flags[stand.team as usize] {
                FlagPlace::Lying { until, .. } if until <= self.time => {
                    self.put_flag(stand.team, FlagPlace::Home, Deed::Return, None);
                    continue;
                }
                FlagPlace::With(_) => continue,
                FlagPlace::Lying { origin, .. } => origin,
                FlagPlace::Home => stand.origin,
            };
            for id in self.ids() {
                let touches =
                    self.is_alive(id) && playfield.game.pickups.touches(self.bodies[usize::from(id)].origin, origin);
                if touches && self.touch_flag(id, stand.team) {
                    break;
                }
            }
        }
    }

    /// True if that moved the flag.
    fn touch_flag(&mut self, id: PlayerId, flag: Team) -> bool {
        let is_carrier = self.flag_carried_by(id).is_some();
        let player = &mut self.players[usize::from(id)];
        match self.flags[flag as usize] {
            _ if player.team != Some(flag) => self.put_flag(flag, FlagPlace::With(id), Deed::Take, Some(id)),
            FlagPlace::Lying { .. } => {
                player.tally.score += RETURN_POINTS;
                self.put_flag(flag, FlagPlace::Home, Deed::Return, Some(id));
            }
            _ if is_carrier => {
                player.tally.score += CAPTURE_POINTS;
                player.tally.captures += 1;
                self.put_flag(flag.other(), FlagPlace::Home, Deed::Capture, Some(id));
                return false;
            }
            _ => return false,
        }
        true
    }

    fn put_flag(&mut self, flag: Team, place: FlagPlace, action: Deed, by: Option<PlayerId>) {
        self.flags[flag as usize] = place;
        self.note(Event::Flag(flag, action, by));
    }
}
