//! Science and Industry's objectives, which are the same in the arena and on a server.

use std::sync::Arc;

use glam::Vec3;

use crate::{
    Aabb, Carry, Delivery, EntityKeys, Level, Objective, ObjectiveKind, Staffing, Team, standing_at,
};

const SPAWNFLAG_REFUSES_SCIENTISTS: u32 = 64;
const SPAWNFLAG_REFUSES_RESOURCES: u32 = 128;
const SCIENTIST_STAFFING: Staffing = Staffing {
    attackers: 0.5,
    defenders: 0.25,
};
const RESOURCE_STAFFING: Staffing = Staffing {
    attackers: 0.15,
    defenders: 0.1,
};
const EQUIPMENT_STAFFING: Staffing = Staffing {
    attackers: 0.1,
    defenders: 0.1,
};

/// Makes the objectives of one level, which are brought to its administrators.
pub struct IndustryObjectives {
    scientist_rules: Carry,
    resource_rules: Carry,
}

impl IndustryObjectives {
    /// This is the label of a scientist's objective.
    pub const SCIENTIST: &str = "scientist";

    pub fn new(level: &Level) -> Self {
        let rules =
            |refusal| Carry::new(Delivery::DropOffs(administrators_without(refusal, level)));
        Self {
            scientist_rules: Carry {
                needs_capture_weapon: true,
                changes_owner: true,
                ..rules(SPAWNFLAG_REFUSES_SCIENTISTS)
            },
            resource_rules: rules(SPAWNFLAG_REFUSES_RESOURCES),
        }
    }

    pub fn scientist(&self, id: u32, company: Option<Team>, home: Vec3) -> Objective {
        let kind = ObjectiveKind::Carry(self.scientist_rules.clone());
        Objective {
            staffing: Some(SCIENTIST_STAFFING),
            ..Objective::new(id, Self::SCIENTIST, kind, company, home)
        }
    }

    pub fn resource(&self, id: u32, company: Option<Team>, home: Vec3) -> Objective {
        let kind = ObjectiveKind::Carry(self.resource_rules.clone());
        Objective {
            staffing: Some(RESOURCE_STAFFING),
            ..Objective::new(id, "resource", kind, company, home)
        }
    }

    pub fn equipment(id: u32, company: Option<Team>, bounds: Aabb) -> Objective {
        let kind = ObjectiveKind::Destroy { bounds };
        Objective {
            staffing: Some(EQUIPMENT_STAFFING),
            ..Objective::new(id, "equipment", kind, company, bounds.centre())
        }
    }
}

fn administrators_without(spawnflag: u32, level: &Level) -> Arc<[(Team, Vec3)]> {
    let willing = level
        .entities
        .iter()
        .filter(|entity| entity.class == "info_administrator" && !entity.keys.has_flag(spawnflag));
    willing
        .filter_map(|entity| {
            let company = Team::of_company(entity.keys.number("team"))?;
            Some((
                company,
                standing_at(entity.keys.origin(), &*level.collision),
            ))
        })
        .collect()
}
