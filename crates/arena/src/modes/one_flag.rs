//! One-flag: a team scores by bringing the flag in the middle to the enemy's flag stand.

use fragmind::native::{Mode, Team, Vec3};
use fragmind_world::{Aabb, Level, PlayerId, Spawn};

use super::carried_flag::CarriedFlag;
use super::context::ModeContext;
use super::game_mode::{GameMode, MissingEntities, ModeEntry, captures_of, penalty_by_side};
use crate::MatchPlayer;

/// A player whose origin is in this box around a stand touches it.
const STAND_TOUCH_BOX: Aabb = Aabb::new(Vec3::splat(-44.0), Vec3::splat(44.0));

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Custom {
        name: "one-flag",
        has_teams: true,
    },
    usual_score_limit: Some(8),
    allows_more_teams: false,
    check_level,
    create: |playfield, _| {
        let stands = playfield.level.flag_stands.iter();
        let goals = stands.map(|stand| (stand.team.opponent(), STAND_TOUCH_BOX.at(stand.origin)));
        let flag = CarriedFlag::new(
            0,
            None,
            goals.collect(),
            playfield.game.pickups.dropped_lifetime,
        );
        Box::new(OneFlag { flag })
    },
};

fn check_level(level: &Level) -> Result<(), MissingEntities> {
    if level.flag_stands.len() < 2 || level.neutral_flag().is_none() {
        return Err(MissingEntities(
            "one-flag needs a team_CTF_neutralflag, a team_CTF_redflag and a team_CTF_blueflag",
        ));
    }
    Ok(())
}

struct OneFlag {
    flag: CarriedFlag,
}

impl GameMode for OneFlag {
    fn team_score(&self, players: &[MatchPlayer], team: Team) -> i32 {
        captures_of(players, team)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        context
            .objectives
            .extend(context.playfield.level.neutral_flag());
    }

    fn step(&mut self, context: &mut ModeContext<'_>, _: f32) {
        if !context.objectives.is_empty() {
            self.flag.step(context);
        }
    }

    fn on_player_out(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        if context.carried_by(player).is_some() {
            self.flag.drop_if_carried_by(context, player);
        }
    }
}
