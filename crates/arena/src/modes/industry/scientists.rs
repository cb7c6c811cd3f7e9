//! Scientists at work: they move about their lab, can be killed, and are then replaced at a cost.

use fragmind::native::Vec3;
use fragmind_world::{Aabb, Objective, ObjectiveState, PlayerId};

use super::{SCIENTIST, ScienceAndIndustry};
use crate::ObjectiveAction;
use crate::modes::ModeContext;
use crate::modes::stroll::Gait;
use crate::simulation::Blast;

pub(super) const GAIT: Gait = Gait {
    range: 96.0,
    speed: 50.0,
    rest_seconds: 4.0..12.0,
};
const HEALTH: f32 = 100.0;
const BODY: Aabb = Aabb::new(Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 48.0));

pub(super) fn hitbox(objective: &Objective) -> Option<Aabb> {
    let is_at_work = objective.label == SCIENTIST && objective.state == ObjectiveState::Home;
    is_at_work.then(|| BODY.at(objective.place()))
}

impl ScienceAndIndustry {
    pub(super) fn update_scientist(
        &mut self,
        context: &mut ModeContext<'_>,
        index: usize,
        dt: f32,
    ) {
        let objective = &mut context.objectives[index];
        if objective.label != SCIENTIST {
            return;
        }
        let asset = &mut self.assets[index];
        match objective.state {
            ObjectiveState::Home => {
                let stroll = asset
                    .stroll
                    .get_or_insert_with(|| self.strolls[asset.station].clone());
                objective.position = Some(stroll.step(&GAIT, dt, context.random));
            }
            ObjectiveState::Inactive if context.time >= asset.returns_at => {
                self.hire_replacement(context, index)
            }
            ObjectiveState::Inactive | ObjectiveState::Carried(_) | ObjectiveState::Dropped => {
                asset.stroll = None
            }
        }
    }

    pub(super) fn hurt_scientist(
        &mut self,
        context: &mut ModeContext<'_>,
        index: usize,
        blast: &Blast,
        attacker: PlayerId,
    ) {
        let objective = &context.objectives[index];
        let Some(body) = hitbox(objective) else {
            return;
        };
        if objective.owner == context.team_of(attacker) {
            return;
        }
        let asset = &mut self.assets[index];
        asset.damage += context.damage_in_the_open(blast, &body);
        if asset.damage >= HEALTH {
            asset.damage = 0.0;
            asset.returns_at = context.time + f64::from(self.rules.hiring_time);
            self.set_state(
                context,
                index,
                ObjectiveState::Inactive,
                ObjectiveAction::Kill,
                Some(attacker),
            );
        }
    }

    fn hire_replacement(&mut self, context: &mut ModeContext<'_>, index: usize) {
        let cost = self.rules.scientist_cost;
        if let Some(company) = self.company_of(context.objectives[index].owner) {
            company.cash -= cost;
        }
        self.set_state(
            context,
            index,
            ObjectiveState::Home,
            ObjectiveAction::Hire,
            None,
        );
    }
}
