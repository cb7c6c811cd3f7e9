//! Team Fortress 2's capture the flag. The enemy's flag is brought to a capture zone, even while the
//! team's own is away, and a touch does not return a dropped one.

use std::sync::Arc;

use fragmind::native::{Team, Vec3};
use fragmind_game::Playfield;
use fragmind_world::{
    Aabb, Carry, Delivery, EntityKeys, Level, Objective, ObjectiveKind, PlayerId, Spawn,
    standing_at,
};

use super::carried_flag::CarriedFlag;
use super::context::ModeContext;
use super::game_mode::{GameMode, captures_of, penalty_by_side};
use super::mode_fault::{ModeFault, switched_off};
use crate::MatchPlayer;

const DEFAULT_RETURN_SECONDS: f32 = 60.0;

pub(super) struct Intelligence {
    /// There is one for each of the level's flag stands.
    flags: Vec<CarriedFlag>,
    drop_offs: Arc<[(Team, Vec3)]>,
}

impl Intelligence {
    /// Returns `None` for a map without capture zones.
    pub fn of(playfield: &Playfield) -> Option<Self> {
        let level = &playfield.level;
        let zones = capture_zones(level);
        if zones.is_empty() {
            return None;
        }
        let hull = playfield.game.movement.standing;
        let goals: Vec<(Team, Aabb)> = zones
            .iter()
            .map(|&(team, zone)| (team, zone.touched_by(&hull)))
            .collect();
        let stands = level.flag_stands.iter().enumerate();
        Some(Self {
            flags: stands
                .map(|(index, stand)| {
                    CarriedFlag::new(
                        index,
                        Some(stand.team),
                        goals.clone(),
                        return_seconds(level, stand.team),
                    )
                })
                .collect(),
            drop_offs: zones
                .iter()
                .map(|&(team, zone)| (team, standing_at(zone.centre(), &*level.collision)))
                .collect(),
        })
    }
}

impl GameMode for Intelligence {
    fn team_score(&self, players: &[MatchPlayer], team: Team) -> i32 {
        captures_of(players, team)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn faults(&self, level: &Level) -> Vec<ModeFault> {
        let switchable = level.entities.iter().filter(|entity| {
            ["func_capturezone", "item_teamflag"].contains(&entity.class.as_str())
        });
        switchable
            .filter_map(|entity| switched_off(entity, "StartDisabled"))
            .collect()
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        for (id, stand) in (0..).zip(&context.playfield.level.flag_stands) {
            let carry = Carry::new(Delivery::DropOffs(Arc::clone(&self.drop_offs)));
            context.objectives.push(Objective::new(
                id,
                "flag",
                ObjectiveKind::Carry(carry),
                Some(stand.team),
                stand.origin,
            ));
        }
    }

    fn step(&mut self, context: &mut ModeContext<'_>, _: f32) {
        for flag in &self.flags {
            flag.step(context);
        }
    }

    fn on_player_out(&mut self, context: &mut ModeContext<'_>, player: PlayerId) {
        for flag in &mut self.flags {
            flag.drop_if_carried_by(context, player);
        }
    }
}

/// A zone without a team serves both.
fn capture_zones(level: &Level) -> Vec<(Team, Aabb)> {
    let mut zones = Vec::new();
    for entity in level
        .entities
        .iter()
        .filter(|entity| entity.class == "func_capturezone")
    {
        let owner = entity.keys.number("TeamNum").and_then(Team::numbered);
        let teams = Team::RED_AND_BLUE
            .into_iter()
            .filter(|&team| owner.is_none_or(|owner| owner == team));
        zones.extend(teams.filter_map(|team| Some((team, entity.bounds?))));
    }
    zones
}

fn return_seconds(level: &Level, team: Team) -> f32 {
    let mut flags = level
        .entities
        .iter()
        .filter(|entity| entity.class == "item_teamflag");
    let flag =
        flags.find(|flag| flag.keys.number("TeamNum").and_then(Team::numbered) == Some(team));
    flag.and_then(|flag| flag.keys.non_zero("ReturnTime"))
        .unwrap_or(DEFAULT_RETURN_SECONDS)
}
