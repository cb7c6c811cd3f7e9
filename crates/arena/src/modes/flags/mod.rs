//! Battle Grounds' flags: a team takes one by standing at it unopposed, and scores for as long as
//! it holds it.

mod control_point;
mod fortress_point;
mod wiring;

use std::collections::BTreeMap;

use fragmind::native::{Mode, Team};
use fragmind_world::{Level, Objective, ObjectiveKind, ObjectiveState, PlayerId, Spawn};

use self::control_point::{ControlPoint, numbered_team};
use super::ModeFault;
use super::context::ModeContext;
use super::game_mode::{GameMode, ModeEntry, any_level, on_team, penalty_by_side};
use crate::{EventFormat, MatchPlayer, ObjectiveAction, ObjectiveEvent};

/// A team gets these points for taking every flag, after which they all start over.
const FULL_CAP_POINTS: i32 = 20;
/// Adding up ticks is not exact, so a capture that lacks only this much is complete.
const CAPTURE_TOLERANCE_SECONDS: f32 = 1e-4;

/// The names of one of a flag's outputs in a map's script.
struct Output {
    any_team: &'static str,
    british: &'static str,
    american: &'static str,
}

const START: Output = Output {
    any_team: "OnStartCapture",
    british: "OnBritishStartCapture",
    american: "OnAmericanStartCapture",
};
const STOP: Output = Output {
    any_team: "OnStopCapture",
    british: "OnBritishStopCapture",
    american: "OnAmericanStopCapture",
};
const CAPTURE: Output = Output {
    any_team: "OnCapture",
    british: "OnBritishCapture",
    american: "OnAmericanCapture",
};
const LOSE: Output = Output {
    any_team: "OnLosePoint",
    british: "OnBritishLosePoint",
    american: "OnAmericanLosePoint",
};

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Flags,
    usual_score_limit: None,
    allows_more_teams: false,
    check_level: any_level,
    create: |playfield, venue| {
        let points = ControlPoint::all_of(&playfield.level, venue)
            .into_iter()
            .enumerate();
        let flags = points
            .map(|(index, point)| Flag {
                index,
                point,
                progress: Progress::default(),
            })
            .collect();
        Box::new(Flags {
            flags,
            team_points: BTreeMap::new(),
            full_capture_by: None,
        })
    },
};

struct Flags {
    full_capture_by: Option<Team>,
    flags: Vec<Flag>,
    team_points: BTreeMap<Team, i32>,
}

struct Flag {
    /// This is its place among the match's objectives, where its owner is kept.
    index: usize,
    point: ControlPoint,
    progress: Progress,
}

#[derive(Default)]
struct Progress {
    taker: Option<Team>,
    seconds_taking: f32,
    /// These players took it and have not died since. A flag that nobody took has no such list.
    holders: Option<Vec<PlayerId>>,
    seconds_held: f32,
}

impl GameMode for Flags {
    fn team_score(&self, players: &[MatchPlayer], team: Team) -> i32 {
        let kills: i32 = on_team(players, team)
            .map(|player| player.stats.kills as i32)
            .sum();
        kills + self.team_points.get(&team).unwrap_or(&0)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn faults(&self, level: &Level) -> Vec<ModeFault> {
        let points: Vec<&ControlPoint> = self.flags.iter().map(|flag| &flag.point).collect();
        wiring::faults(&points, level)
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        self.team_points.clear();
        for Flag {
            index,
            point,
            progress,
        } in &mut self.flags
        {
            *progress = Progress::default();
            let kind = ObjectiveKind::Hold(point.hold);
            let mut objective = Objective::new(
                *index as u32,
                "flag",
                kind,
                point.starting_owner,
                point.origin,
            );
            if point.starts_disabled {
                objective.state = ObjectiveState::Inactive;
            }
            context.objectives.push(objective);
        }
    }

    fn step(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        self.lock_points(context.objectives);
        let mut was_any_captured = false;
        for flag in &mut self.flags {
            if context.objectives[flag.index].state != ObjectiveState::Home {
                continue;
            }
            was_any_captured |= flag.contest(context, dt);
            if let Some(owner) = context.objectives[flag.index].owner {
                *self.team_points.entry(owner).or_default() += flag.earn_bonus(dt);
            }
        }
        if was_any_captured && let Some(team) = self.team_with_full_capture(context.objectives) {
            *self.team_points.entry(team).or_default() += FULL_CAP_POINTS;
            self.full_capture_by = Some(team);
        }
    }

    fn round_winner(&self) -> Option<Team> {
        self.full_capture_by
    }

    fn start_next_round(&mut self, context: &mut ModeContext<'_>) {
        self.full_capture_by = None;
        for flag in &mut self.flags {
            flag.start_over(context);
        }
    }

    fn on_player_out(&mut self, _: &mut ModeContext<'_>, player: PlayerId) {
        for holders in self
            .flags
            .iter_mut()
            .flat_map(|flag| &mut flag.progress.holders)
        {
            holders.retain(|&holder| holder != player);
        }
    }

    fn on_script_input(
        &mut self,
        context: &mut ModeContext<'_>,
        site: usize,
        input: &str,
        value: f32,
    ) {
        let Some(flag) = self
            .flags
            .iter_mut()
            .find(|flag| flag.point.site == Some(site))
        else {
            return;
        };
        match input {
            "enable" => context.objectives[flag.index].state = ObjectiveState::Home,
            "disable" | "kill" => context.objectives[flag.index].state = ObjectiveState::Inactive,
            "forcecap" => flag.change_owner(
                context,
                numbered_team(value.trunc().min(2.0)),
                ObjectiveAction::Capture,
                None,
            ),
            _ => {}
        }
    }
}

impl Flags {
    /// Closes each point to the teams that lack the points before it.
    fn lock_points(&self, objectives: &mut [Objective]) {
        for flag in self
            .flags
            .iter()
            .filter(|flag| !flag.point.prerequisites.is_empty())
        {
            let holds = |team: Team, name: &str| {
                self.flags.iter().any(|other| {
                    other.point.name == name && objectives[other.index].owner == Some(team)
                })
            };
            let is_open_to = |&team: &Team| {
                let holds_prerequisites = flag
                    .point
                    .prerequisites
                    .iter()
                    .filter(|(for_team, _)| *for_team == team)
                    .all(|(_, name)| holds(team, name));
                flag.point.hold.is_open_to(team) && holds_prerequisites
            };
            let open_teams: Vec<Team> = Team::RED_AND_BLUE.into_iter().filter(is_open_to).collect();
            let mut hold = flag.point.hold;
            hold.is_locked = open_teams.is_empty();
            if let [only_team] = open_teams[..] {
                hold.only_for = Some(only_team);
            }
            objectives[flag.index].kind = ObjectiveKind::Hold(hold);
        }
    }

    /// Returns the team that holds every flag that it needs, if at least two are in play.
    fn team_with_full_capture(&self, objectives: &[Objective]) -> Option<Team> {
        const MIN_FLAGS_FOR_FULL_CAPTURE: usize = 2;

        let in_play = self
            .flags
            .iter()
            .filter(|flag| objectives[flag.index].state == ObjectiveState::Home);
        if in_play.clone().count() < MIN_FLAGS_FOR_FULL_CAPTURE {
            return None;
        }
        let has_all = |&team: &Team| {
            let mut needed = in_play
                .clone()
                .filter(|flag| flag.point.needed_by.contains(&team));
            let has_taken_any = needed
                .clone()
                .any(|flag| flag.point.starting_owner != Some(team));
            has_taken_any && needed.all(|flag| objectives[flag.index].owner == Some(team))
        };
        Team::RED_AND_BLUE.into_iter().find(has_all)
    }
}

impl Flag {
    /// Plays one tick of the fight for this flag. Returns whether it has been captured.
    fn contest(&mut self, context: &mut ModeContext<'_>, dt: f32) -> bool {
        let owner = context.objectives[self.index].owner;
        let sole_team = context.sole_team_at(self.point.origin, self.point.hold.radius);
        let is_open_to = |team: Team| {
            context.objectives[self.index]
                .hold()
                .is_some_and(|hold| hold.is_open_to(team))
        };
        let intruder = sole_team.filter(|&team| Some(team) != owner && is_open_to(team));
        let has_lapsed = self.point.is_lost_on_death
            && self.progress.holders.as_ref().is_some_and(Vec::is_empty);
        if owner.is_some() && self.point.can_be_lost && (intruder.is_some() || has_lapsed) {
            self.change_owner(context, None, ObjectiveAction::Lose, None);
        }

        let taker = intruder.filter(|&team| self.has_enough_players(context, team));
        if taker != self.progress.taker {
            if let Some(former_taker) = self.progress.taker {
                self.fire(context, &STOP, former_taker, None);
            }
            if let Some(taker) = taker {
                self.fire(context, &START, taker, None);
            }
            self.progress.taker = taker;
            self.progress.seconds_taking = 0.0;
        }

        let Some(taker) = taker else { return false };
        self.progress.seconds_taking += dt;
        let is_captured =
            self.progress.seconds_taking + CAPTURE_TOLERANCE_SECONDS >= self.point.capture_seconds;
        if is_captured {
            self.capture(context, taker);
        }
        is_captured
    }

    /// A team that is too small for the flag needs all of its players there.
    fn has_enough_players(&self, context: &ModeContext<'_>, team: Team) -> bool {
        let team_size = on_team(context.players, team)
            .filter(|player| !player.has_left)
            .count();
        let present = context
            .players_at(self.point.origin, self.point.hold.radius, team)
            .count();
        present >= self.point.players_needed.min(team_size)
    }

    fn capture(&mut self, context: &mut ModeContext<'_>, team: Team) {
        let holders =
            Vec::from_iter(context.players_at(self.point.origin, self.point.hold.radius, team));
        for &player in &holders {
            context.award_capture(player, self.point.player_bonus);
        }
        self.change_owner(
            context,
            Some(team),
            ObjectiveAction::Capture,
            holders.first().copied(),
        );
        self.progress.taker = None;
        self.progress.holders = Some(holders);
    }

    /// Returns the points that holding it for another `dt` brings.
    fn earn_bonus(&mut self, dt: f32) -> i32 {
        let payments_in = |seconds: f32| (seconds / self.point.bonus_interval_seconds) as i32;
        let payments =
            payments_in(self.progress.seconds_held + dt) - payments_in(self.progress.seconds_held);
        self.progress.seconds_held += dt;
        payments * self.point.team_bonus
    }

    fn start_over(&mut self, context: &mut ModeContext<'_>) {
        self.progress = Progress::default();
        if context.objectives[self.index].owner != self.point.starting_owner {
            self.change_owner(
                context,
                self.point.starting_owner,
                ObjectiveAction::Return,
                None,
            );
        }
    }

    fn change_owner(
        &mut self,
        context: &mut ModeContext<'_>,
        owner: Option<Team>,
        action: ObjectiveAction,
        player: Option<PlayerId>,
    ) {
        let former_owner = std::mem::replace(&mut context.objectives[self.index].owner, owner);
        if action != ObjectiveAction::Return {
            if let Some(taker) = owner {
                self.fire(context, &CAPTURE, taker, player);
            } else if let Some(loser) = former_owner {
                self.fire(context, &LOSE, loser, player);
            }
        }
        self.progress.seconds_held = 0.0;
        self.progress.holders = None;
        let event = ObjectiveEvent::new(
            &context.objectives[self.index],
            &self.point.name,
            action,
            player,
        );
        context.announce(event.in_format(EventFormat::ByLabel));
    }

    /// Fires an output in the map's script, under its general name and under the team's.
    fn fire(
        &self,
        context: &mut ModeContext<'_>,
        output: &Output,
        team: Team,
        activator: Option<PlayerId>,
    ) {
        let Some(site) = self.point.site else { return };
        let team_output = if team == Team::Red {
            output.british
        } else {
            output.american
        };
        context.signals.push((site, output.any_team, activator));
        context.signals.push((site, team_output, activator));
    }
}
