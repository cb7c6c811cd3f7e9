//! The nodes that a user puts into a scene.
//!
//! They act on notifications, since a user's script would replace a virtual method such as `_ready`.

mod bot;
mod door;
mod item;
mod level;
mod link;
mod objective;
mod person;
mod player;
mod smoke;
mod spawn;

use godot::prelude::*;

pub use self::bot::{FragmindBot, Request};
pub use self::door::FragmindDoor;
pub use self::item::FragmindItem;
pub use self::level::FragmindLevel;
pub use self::link::describe_link;
pub use self::objective::FragmindObjective;
pub use self::person::FragmindPerson;
pub use self::player::{PlayerUpdate, Report, body_of, feet_of};
pub use self::smoke::FragmindSmoke;
pub use self::spawn::FragmindSpawn;

/// A level finds the other nodes, and they find it, through these groups.
const MEMBER_GROUP: &str = "_fragmind_members";
const LEVEL_GROUP: &str = "_fragmind_levels";

fn join_level(mut node: Gd<Node>) {
    node.add_to_group(MEMBER_GROUP);
}

fn is_player(node: &Gd<Node3D>) -> bool {
    node.is_class("FragmindBot") || node.is_class("FragmindPerson")
}

/// Lists the nodes that play in a level, in the order of the tree.
pub fn members_of(level: &Gd<Node3D>) -> Vec<Gd<Node3D>> {
    in_same_world(level, MEMBER_GROUP)
}

/// Returns the level that a node plays in.
pub fn level_of(node: &Gd<Node3D>) -> Option<Gd<FragmindLevel>> {
    in_same_world(node, LEVEL_GROUP)
        .into_iter()
        .next()?
        .try_cast()
        .ok()
}

fn in_same_world(node: &Gd<Node3D>, group: &str) -> Vec<Gd<Node3D>> {
    if !node.is_inside_tree() {
        return Vec::new();
    }
    let world = node.get_world_3d();
    let nodes = node.get_tree().get_nodes_in_group(group);
    let spatial_nodes = nodes
        .iter_shared()
        .filter_map(|other| other.try_cast::<Node3D>().ok());
    spatial_nodes
        .filter(|other| other.get_world_3d() == world)
        .collect()
}
