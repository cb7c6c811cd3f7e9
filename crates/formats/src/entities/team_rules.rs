//! The triggers, doors, buttons and barriers that treat the teams differently.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Audience, EntityKeys, Level, Team, TeamPart, TeamRule, TriggerId};

use super::reader::{EntityReader, MapEntity};
use crate::map_data::Dialect;

// These are spawn flags of Quake III's `trigger_multiple`.
const RED_ONLY: u32 = 1;
const BLUE_ONLY: u32 = 2;

const MAX_SUBFILTERS: usize = 10;

impl EntityReader<'_> {
    /// Returns whom an entity acts on or answers to, unless that is everyone.
    pub(super) fn audience(&self, entity: &MapEntity<'_>) -> Option<Audience> {
        if !self.mode.has_teams() {
            return None;
        }
        match self.dialect {
            Dialect::Source => self.filter_audience(entity),
            Dialect::Quake3 => quake3_team(entity).map(Audience::Only),
            Dialect::Quake | Dialect::Quake2 | Dialect::HalfLife => {
                let named_team = self.master_team(entity).or(fortress_team(entity));
                named_team
                    .map(Audience::Only)
                    .or(self.company_audience(entity))
            }
        }
    }

    /// `mover_triggers` has the id of the trigger that each such door brings with it.
    pub(super) fn add_team_rules(
        &self,
        level: &mut Level,
        mover_triggers: &[(&MapEntity<'_>, TriggerId)],
    ) {
        let map_triggers = self
            .entities
            .iter()
            .filter_map(|entity| Some((entity, entity.trigger?)));
        for (entity, id) in map_triggers.chain(mover_triggers.iter().copied()) {
            let Some(audience) = self.audience(entity) else {
                continue;
            };
            let trigger = &mut level.triggers[usize::from(id)];
            let bounds = trigger.volume.bounds;
            if trigger.hurts() {
                trigger.volume.bounds = Aabb::EMPTY;
            }
            level.team_rules.push(TeamRule {
                audience,
                part: TeamPart::Trigger { id, bounds },
            });
        }
        for entity in self.entities_in_play() {
            if let Some(id) = entity.mover
                && let Some(audience) = self.audience(entity)
            {
                let mover = &level.movers[usize::from(id)];
                if mover.usable || mover.pressed_by_touch {
                    level.team_rules.push(TeamRule {
                        audience,
                        part: TeamPart::Mover(id),
                    });
                }
            }
            level.team_rules.extend(self.spawn_room_barrier(entity));
        }
    }

    /// Science and Industry's hurting triggers spare their company. All else works for it alone.
    fn company_audience(&self, entity: &MapEntity<'_>) -> Option<Audience> {
        let has_company = ["trigger_", "func_door", "func_button", "func_rot_button"]
            .iter()
            .any(|prefix| entity.class.starts_with(prefix));
        if self.mode != Mode::Industry || !has_company {
            return None;
        }
        let team = self.company_of_part(entity)?;
        Some(if entity.class == "trigger_hurt" {
            Audience::AllBut(team)
        } else {
            Audience::Only(team)
        })
    }

    fn master_team(&self, entity: &MapEntity<'_>) -> Option<Team> {
        // The game's hurting triggers do not ask their master.
        let name = entity
            .keys
            .get("master")
            .filter(|_| entity.class != "trigger_hurt")?;
        let master = self
            .named(name)
            .find(|master| master.class == "game_team_master")?;
        Team::of_company(master.keys.number("teamindex"))
    }

    fn filter_audience(&self, entity: &MapEntity<'_>) -> Option<Audience> {
        let filter = self.filter_of(entity)?;
        if filter.class != "filter_multi" {
            return team_filter_audience(filter);
        }
        let names = (1..=MAX_SUBFILTERS)
            .filter_map(|number| filter.keys.get(&format!("Filter{number:02}")));
        let subfilters: Vec<&MapEntity<'_>> =
            names.filter_map(|name| self.named(name).next()).collect();
        // Where any one of several filters will do, a team's filter shuts nobody out.
        let needs_all = filter.keys.non_zero("FilterType").is_none();
        if !needs_all && subfilters.len() > 1 {
            return None;
        }
        let audience = subfilters.into_iter().find_map(team_filter_audience)?;
        Some(negated_as_stated(filter, audience))
    }

    fn filter_of(&self, entity: &MapEntity<'_>) -> Option<&MapEntity<'_>> {
        self.named(entity.keys.get("filtername")?).next()
    }

    /// Returns whether an entity's filter lets through only some named or other thing, and no player.
    pub(super) fn is_filtered_against_players(&self, entity: &MapEntity<'_>) -> bool {
        let Some(filter) = self.filter_of(entity) else {
            return false;
        };
        let matches_players = match filter.class.as_str() {
            "filter_activator_name" => false,
            "filter_activator_class" => filter.keys.get("filterclass") == Some("player"),
            _ => return false,
        };
        matches_players == is_negated(filter)
    }

    /// Team Fortress 2 keeps each team out of the other's spawn rooms with these.
    fn spawn_room_barrier(&self, entity: &MapEntity<'_>) -> Option<TeamRule> {
        let is_solid =
            entity.keys.number("solid_to_enemies") != Some(0.0) && !entity.starts_disabled();
        if entity.class != "func_respawnroomvisualizer" || !is_solid || !self.mode.has_teams() {
            return None;
        }
        let room = self.named(entity.keys.get("respawnroomname")?).next()?;
        let model = entity.model?;
        Some(TeamRule {
            audience: Audience::AllBut(Team::numbered(room.keys.number("TeamNum")?)?),
            part: TeamPart::Wall {
                shape: model.collision(),
                origin: model.origin,
            },
        })
    }
}

fn team_filter_audience(filter: &MapEntity<'_>) -> Option<Audience> {
    let number = match filter.class.as_str() {
        "filter_activator_team" => filter.keys.number("filterteam"),
        "filter_activator_tfteam" => filter.keys.number("TeamNum"),
        _ => None,
    };
    Some(negated_as_stated(
        filter,
        Audience::Only(Team::numbered(number?)?),
    ))
}

fn is_negated(filter: &MapEntity<'_>) -> bool {
    filter.keys.non_zero("Negated").is_some()
}

fn negated_as_stated(filter: &MapEntity<'_>, audience: Audience) -> Audience {
    if is_negated(filter) {
        audience.negated()
    } else {
        audience
    }
}

/// Reads the key by which Team Fortress numbers blue 1 and red 2, in Quake and in Half-Life.
pub(super) fn fortress_team(entity: &MapEntity<'_>) -> Option<Team> {
    match entity.keys.number("team_no")? {
        1.0 => Some(Team::Blue),
        2.0 => Some(Team::Red),
        _ => None,
    }
}

fn quake3_team(entity: &MapEntity<'_>) -> Option<Team> {
    if entity.class != "trigger_multiple" {
        return None;
    }
    match (
        entity.keys.has_flag(RED_ONLY),
        entity.keys.has_flag(BLUE_ONLY),
    ) {
        (true, false) => Some(Team::Red),
        (false, true) => Some(Team::Blue),
        (true, true) | (false, false) => None,
    }
}
