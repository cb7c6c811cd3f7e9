//! Grouping the movers that shut one opening together, such as the bars of a portcullis.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Level, MoverId};

use super::mover_shapes::moves_group;

/// What opens a door or breaks a breakable. Neighbours that are opened alike form one gate.
#[derive(PartialEq)]
enum Opener {
    /// These triggers and movers do, and each is given by its index in one list of both.
    Switches(Vec<usize>),
    /// Whoever walks up to it does.
    Approach,
    /// It is a plank that has to be shot, and is too thin to leave a hole that a player fits.
    ShotAtPlank,
    /// It is shot or used, and is a whole gate by itself.
    OwnHandling,
}

struct Leaf {
    leader: MoverId,
    bounds: Aabb,
    opener: Opener,
}

/// Returns for each mover the gate that it is a part of, if it can be opened. A gate has the id of
/// its first leader.
pub(super) fn find(level: &Level, profile: &MovementProfile) -> Vec<Option<MoverId>> {
    let leaves: Vec<Leaf> = (0..level.movers.len() as MoverId)
        .filter_map(|id| leaf_led_by(level, profile, id))
        .collect();
    let mut gate_by_leader = vec![None; level.movers.len()];
    for first in &leaves {
        let mut unvisited = vec![first];
        while let Some(leaf) = unvisited.pop() {
            let gate = &mut gate_by_leader[usize::from(leaf.leader)];
            if gate.is_none() {
                *gate = Some(first.leader);
                unvisited.extend(
                    leaves
                        .iter()
                        .filter(|other| belong_together(leaf, other, profile)),
                );
            }
        }
    }
    let gates = level.movers.iter();
    gates
        .map(|mover| gate_by_leader[usize::from(mover.leader)])
        .collect()
}

/// Two leaves belong together if they open alike, and a player can touch both at once.
fn belong_together(a: &Leaf, b: &Leaf, profile: &MovementProfile) -> bool {
    a.opener != Opener::OwnHandling
        && a.opener == b.opener
        && a.bounds.grown(profile.standing.size()).overlaps(&b.bounds)
}

/// Returns `None` unless the mover leads a door or a breakable that can be opened.
fn leaf_led_by(level: &Level, profile: &MovementProfile, leader: MoverId) -> Option<Leaf> {
    let mover = &level.movers[usize::from(leader)];
    if mover.leader != leader || !mover.kind.is_gate() {
        return None;
    }
    let members = level.movers.iter().filter(|mover| mover.leader == leader);
    let bounds = members
        .clone()
        .filter_map(|mover| Some(mover.shape.bounds().at(mover.slide()?.rest)))
        .fold(Aabb::EMPTY, Aabb::union);

    let trigger_actions = level.triggers.iter().map(|trigger| &trigger.actions);
    let mover_actions = level.movers.iter().map(|mover| &mover.actions);
    let mut switches = Vec::new();
    for (index, actions) in trigger_actions.chain(mover_actions).enumerate() {
        if actions
            .iter()
            .any(|action| moves_group(level, &action.effect, leader))
        {
            switches.push(index);
        }
    }
    let surrounds_leaf = |&index: &usize| {
        let trigger = level.triggers.get(index);
        trigger.is_some_and(|trigger| trigger.volume.bounds.contains(bounds.centre()))
    };

    let opener = if mover.shootable && is_plank(bounds, profile) {
        Opener::ShotAtPlank
    } else if members.clone().any(|mover| mover.shootable || mover.usable) {
        Opener::OwnHandling
    } else if switches.is_empty() {
        return None;
    } else if switches.iter().all(surrounds_leaf) {
        Opener::Approach
    } else {
        Opener::Switches(switches)
    };
    Some(Leaf {
        leader,
        bounds,
        opener,
    })
}

fn is_plank(bounds: Aabb, profile: &MovementProfile) -> bool {
    let size = bounds.size();
    let second_longest_side = size.element_sum() - size.max_element() - size.min_element();
    second_longest_side < profile.standing.size().x
}
