//! Reads where the flags of capture the flag stand.

use fragmind_game::Mode;
use fragmind_world::{Collision, EntityKeys, FlagStand, Mover, Team};

use super::reader::{EntityReader, MapEntity, is_in_play};

impl EntityReader<'_> {
    /// Returns the same stands in every mode, so that the modes can share their navigation.
    pub(super) fn flag_stands(&self, world: &dyn Collision, movers: &[Mover]) -> Vec<FlagStand> {
        let mut stands = Vec::new();
        for team in Team::RED_AND_BLUE {
            let is_flag = |entity: &&MapEntity<'_>| {
                flag_team(entity) == Some(team) && is_in_play(entity.keys, Mode::Ctf, self.dialect)
            };
            if let Some(flag) = self.entities.iter().find(is_flag) {
                let origin = self
                    .drop_to_floor(flag, world, movers)
                    .unwrap_or(flag.keys.origin());
                stands.push(FlagStand { team, origin });
            }
        }
        stands
    }
}

/// Returns whose flag an entity is, in the classes of Quake III, Quake and Team Fortress 2.
fn flag_team(entity: &MapEntity<'_>) -> Option<Team> {
    match entity.class.as_str() {
        "team_ctf_redflag" | "item_flag_team1" => Some(Team::Red),
        "team_ctf_blueflag" | "item_flag_team2" => Some(Team::Blue),
        "item_teamflag" => entity.keys.number("teamnum").and_then(Team::numbered),
        _ => None,
    }
}
