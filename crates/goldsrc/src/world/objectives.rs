//! Finds what Science and Industry and Crabbed are played for among the server's entities.

use std::collections::BTreeMap;

use fragmind::native::{Mode, Objective, ObjectiveState, Slot, Vec3};
use fragmind_game::Playfield;
use fragmind_world::IndustryObjectives;

use super::items_and_missiles::lasting_id;
use super::players::industry_team_of;
use super::slot_of;
use crate::engine::{Entity, Server};
use crate::rules::CRABBED;

/// fragmind's origin of anything that stands on the floor is this far above it.
const ORIGIN_HEIGHT: f32 = 24.0;

enum Goal {
    Frags,
    Crabs,
    Industry(IndustryObjectives),
}

pub(super) struct Objectives {
    pub list: Vec<Objective>,
    goal: Goal,
}

impl Objectives {
    pub fn new(playfield: &Playfield) -> Self {
        let goal = if playfield.mode == Mode::Industry {
            Goal::Industry(IndustryObjectives::new(&playfield.level))
        } else if playfield.mode == CRABBED {
            Goal::Crabs
        } else {
            Goal::Frags
        };
        Self {
            list: Vec::new(),
            goal,
        }
    }

    pub fn is_carrier(&self, player: Slot) -> bool {
        self.list
            .iter()
            .any(|objective| objective.is_carried_by(player))
    }

    pub fn observe(&mut self, entities: &[Entity<'_>], server: &Server) {
        let homes: BTreeMap<u32, Vec3> = self
            .list
            .drain(..)
            .map(|known| (known.id, known.home))
            .collect();
        for entity in entities {
            let objective = match &self.goal {
                Goal::Frags => return,
                Goal::Crabs => headcrab(entity),
                Goal::Industry(rules) => {
                    // An asset belongs where it was first seen, however it walks about.
                    let home = homes.get(&lasting_id(entity)).copied();
                    asset(
                        entity,
                        home.unwrap_or(standing_origin(entity)),
                        rules,
                        server,
                    )
                }
            };
            self.list.extend(objective);
        }
    }
}

fn standing_origin(entity: &Entity<'_>) -> Vec3 {
    entity.origin.with_z(entity.feet_height + ORIGIN_HEIGHT)
}

fn headcrab(entity: &Entity<'_>) -> Option<Objective> {
    let is_live_crab = entity.class == "monster_headcrab" && entity.health > 0.0;
    let id = lasting_id(entity);
    is_live_crab.then(|| Objective::prey(id, "headcrab", standing_origin(entity), entity.bounds))
}

/// A scientist or a resource that has been taken is replaced by an entity of a `carry_` class,
/// which follows its carrier until it is dropped.
fn asset(
    entity: &Entity<'_>,
    home: Vec3,
    rules: &IndustryObjectives,
    server: &Server,
) -> Option<Objective> {
    let id = lasting_id(entity);
    let owner = industry_team_of(entity);
    let is_intact = entity.is_drawn && entity.health > 0.0;
    let carrier = entity.follows.and_then(|carrier| slot_of(carrier, server));
    let taken = carrier.map_or(ObjectiveState::Dropped, |carrier| {
        ObjectiveState::Carried(Some(carrier))
    });
    let (mut objective, state) = match entity.class {
        "monster_scientist" if is_intact => {
            (rules.scientist(id, owner, home), ObjectiveState::Home)
        }
        "item_resource" if entity.is_drawn => {
            (rules.resource(id, owner, home), ObjectiveState::Home)
        }
        "carry_scientist" => (rules.scientist(id, owner, home), taken),
        "carry_resource" => (rules.resource(id, owner, home), taken),
        "func_tech_breakable" if is_intact => {
            return Some(IndustryObjectives::equipment(id, owner, entity.bounds));
        }
        _ => return None,
    };
    objective.state = state;
    objective.position = Some(standing_origin(entity));
    Some(objective)
}
