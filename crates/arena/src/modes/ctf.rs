//! Capture the flag: a team scores by bringing the enemy's flag to its own, while that is at home.

use fragmind::native::{Mode, Team};
use fragmind_world::{Level, ObjectiveState, PlayerId, Spawn};

use super::context::ModeContext;
use super::game_mode::{GameMode, MissingEntities, ModeEntry, captures_of, penalty_by_side};
use super::intelligence::Intelligence;
use crate::{EventFormat, MatchPlayer, ObjectiveAction, ObjectiveEvent};

const CAPTURE_POINTS: i32 = 5;
const RETURN_POINTS: i32 = 1;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Ctf,
    usual_score_limit: Some(8),
    allows_more_teams: false,
    check_level,
    create: |playfield, _| match Intelligence::of(playfield) {
        Some(intelligence) => Box::new(intelligence),
        None => Box::new(CaptureTheFlag::default()),
    },
};

fn check_level(level: &Level) -> Result<(), MissingEntities> {
    if level.flag_stands.len() >= 2 {
        return Ok(());
    }
    let is_for_fortress = level
        .entities
        .iter()
        .any(|entity| entity.class == "item_teamflag");
    Err(MissingEntities(if is_for_fortress {
        "the map lacks the two flags that ctf needs; it needs an item_teamflag with TeamNum 2, and one with TeamNum 3"
    } else {
        "the map lacks the two flags that ctf needs; add a team_CTF_redflag and a team_CTF_blueflag"
    }))
}

#[derive(Default)]
struct CaptureTheFlag {
    /// For each flag, this is when it goes home by itself if it lies dropped.
    return_times: Vec<f64>,
}

impl GameMode for CaptureTheFlag {
    fn team_score(&self, players: &[MatchPlayer], team: Team) -> i32 {
        captures_of(players, team)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        context
            .objectives
            .extend(context.playfield.level.team_flags());
        self.return_times = vec![0.0; context.objectives.len()];
    }

    fn step(&mut self, context: &mut ModeContext<'_>, _: f32) {
        for (flag, &return_time) in self.return_times.iter().enumerate() {
            match context.objectives[flag].state {
                ObjectiveState::Dropped if return_time <= context.time => {
                    send_home(context, flag, ObjectiveAction::Return, None)
                }
                ObjectiveState::Home | ObjectiveState::Dropped => handle_touches(context, flag),
                ObjectiveState::Carried(_) | ObjectiveState::Inactive => {}
            }
            if let ObjectiveState::Carried(Some(carrier)) = context.objectives[flag].state {
                context.objectives[flag].position = Some(context.origin_of(carrier));
            }
        }
    }

    fn on_player_out(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        let Some(flag) = context.carried_by(player) else {
            return;
        };
        let origin = context.origin_of(player);
        let floor = context.safe_floor_for_drop(origin);
        // A flag that falls where nobody could fetch it goes home at once.
        let lifetime = if floor.is_some() {
            context.playfield.game.pickups.dropped_lifetime
        } else {
            0.0
        };
        self.return_times[flag] = context.time + f64::from(lifetime);
        context.objectives[flag].state = ObjectiveState::Dropped;
        context.objectives[flag].position = Some(floor.unwrap_or(origin));
        announce(context, flag, ObjectiveAction::Drop, Some(player));
    }
}

/// Deals with the players who touch a flag that is not being carried, until one of them moves it.
fn handle_touches(context: &mut ModeContext<'_>, flag: usize) {
    let place = context.objectives[flag].place();
    let pickup_rules = &context.playfield.game.pickups;
    let touching = context
        .living_players()
        .filter(|&player| pickup_rules.touches(context.origin_of(player), place));
    for player in Vec::from_iter(touching) {
        if context.team_of(player) != context.objectives[flag].owner {
            context.objectives[flag].state = ObjectiveState::Carried(Some(player));
            return announce(context, flag, ObjectiveAction::Take, Some(player));
        }
        if context.objectives[flag].state == ObjectiveState::Dropped {
            context.award_points(player, RETURN_POINTS);
            return send_home(context, flag, ObjectiveAction::Return, Some(player));
        }
        if let Some(enemy_flag) = context.carried_by(player) {
            context.award_capture(player, CAPTURE_POINTS);
            send_home(context, enemy_flag, ObjectiveAction::Capture, Some(player));
        }
    }
}

fn send_home(
    context: &mut ModeContext<'_>,
    flag: usize,
    action: ObjectiveAction,
    player: Option<PlayerId>,
) {
    context.objectives[flag].state = ObjectiveState::Home;
    context.objectives[flag].position = None;
    announce(context, flag, action, player);
}

fn announce(
    context: &mut ModeContext<'_>,
    flag: usize,
    action: ObjectiveAction,
    player: Option<PlayerId>,
) {
    let flag = &context.objectives[flag];
    let name = flag.owner.map_or("", Team::name);
    context
        .announce(ObjectiveEvent::new(flag, name, action, player).in_format(EventFormat::TeamFlag));
}
