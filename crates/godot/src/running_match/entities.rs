//! Keeping the match's items, doors, links, objectives and smoke in step with their nodes.

use fragmind::{BarrierId, Bots, ConcealmentId, ItemId, LinkId, ObjectiveId, Result};
use godot::prelude::*;

use super::RunningMatch;
use crate::nodes::{FragmindDoor, FragmindItem, FragmindObjective, FragmindSmoke, describe_link};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EntityHandle {
    Item(ItemId),
    Door(BarrierId),
    Link(LinkId),
    Objective(ObjectiveId),
    Smoke(ConcealmentId),
}

impl EntityHandle {
    pub fn remove_from(self, bots: &mut Bots) {
        // Only the table of entities removes them, so the handle cannot be stale.
        let _ = match self {
            Self::Item(id) => bots.remove_item(id),
            Self::Door(id) => bots.remove_barrier(id),
            Self::Link(id) => bots.remove_link(id),
            Self::Objective(id) => bots.remove_objective(id),
            Self::Smoke(id) => bots.remove_concealment(id),
        };
    }
}

impl RunningMatch {
    /// Adds or updates an item, door, link, objective or smoke. Other nodes are ignored.
    pub(super) fn update_entity(&mut self, member: &Gd<Node3D>) -> Result<()> {
        let known = self.entities.get(&member.instance_id()).copied();
        let bots = &mut self.bots;
        let added = match_class! { member.clone(),
            node @ FragmindItem => {
                let item = node.bind().describe();
                if let Some(EntityHandle::Item(id)) = known {
                    return bots.set_item(id, &item);
                }
                EntityHandle::Item(bots.add_item(&item)?)
            },
            node @ FragmindDoor => {
                let barrier = node.bind().describe();
                if let Some(EntityHandle::Door(id)) = known {
                    return bots.set_barrier(id, &barrier);
                }
                EntityHandle::Door(bots.add_barrier(&barrier)?)
            },
            node @ FragmindObjective => {
                let objective = node.bind().describe(|carrier| self.roster.player_of(carrier));
                if let Some(EntityHandle::Objective(id)) = known {
                    return bots.set_objective(id, &objective);
                }
                EntityHandle::Objective(bots.add_objective(&objective)?)
            },
            node @ FragmindSmoke => {
                let smoke = node.bind().describe();
                if let Some(EntityHandle::Smoke(id)) = known {
                    return bots.set_concealment(id, &smoke);
                }
                EntityHandle::Smoke(bots.add_concealment(&smoke)?)
            },
            _ => {
                let Some(link) = describe_link(member, self.speed) else {
                    return Ok(());
                };
                if let Some(EntityHandle::Link(id)) = known {
                    return bots.set_link(id, &link);
                }
                EntityHandle::Link(bots.add_link(&link)?)
            },
        };
        self.entities.insert(member.instance_id(), added);
        Ok(())
    }

    pub(super) fn node_of_link(&self, link: LinkId) -> Option<InstanceId> {
        let (&node, _) = self
            .entities
            .iter()
            .find(|&(_, &handle)| handle == EntityHandle::Link(link))?;
        Some(node)
    }
}
