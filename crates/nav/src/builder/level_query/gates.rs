//! Grouping the movers that shut one opening together, such as the bars of a portcullis.

use fragmind_game::MovementProfile;
use fragmind_world::{Aabb, Level, MoverId, Switch, SwitchSequence};

/// What opens a door or breaks a breakable. Neighbours that are opened alike form one gate.
#[derive(PartialEq)]
enum Opener {
    /// Any of these opens it. A door that nothing opens is a gate too, so that it can be blamed.
    Switches(Vec<SwitchSequence>),
    /// It opens when a player walks up to it.
    Approach,
    /// It is a shootable plank. One alone leaves too small a hole, so neighbours form one gate.
    ShootablePlank,
    /// It is shot or used, and is a whole gate by itself.
    ShotOrUsed,
}

struct GatePart {
    leader: MoverId,
    bounds: Aabb,
    opener: Opener,
}

/// Returns for each mover the gate that it is a part of, if it can be opened. A gate has the id of
/// its first leader.
pub(super) fn find(level: &Level, profile: &MovementProfile) -> Vec<Option<MoverId>> {
    let parts: Vec<GatePart> = (0..level.movers.len() as MoverId)
        .filter_map(|id| gate_part_led_by(level, profile, id))
        .collect();
    let mut gate_by_leader = vec![None; level.movers.len()];
    for first in &parts {
        let mut unvisited = vec![first];
        while let Some(part) = unvisited.pop() {
            let gate = &mut gate_by_leader[usize::from(part.leader)];
            if gate.is_none() {
                *gate = Some(first.leader);
                unvisited.extend(
                    parts
                        .iter()
                        .filter(|other| belong_together(part, other, profile)),
                );
            }
        }
    }
    let gates = level.movers.iter();
    gates
        .map(|mover| gate_by_leader[usize::from(mover.leader)])
        .collect()
}

/// Two parts belong together if they open alike, and a player can touch both at once.
fn belong_together(a: &GatePart, b: &GatePart, profile: &MovementProfile) -> bool {
    let mut reach = profile.standing.size();
    if a.opener == Opener::Approach {
        // The door above may be that of the next storey, which does not open with this one.
        reach.z = profile.step_height;
    }
    a.opener != Opener::ShotOrUsed
        && a.opener == b.opener
        && a.bounds.grown(reach).overlaps(&b.bounds)
}

/// Returns `None` unless the mover leads a door or a breakable.
fn gate_part_led_by(level: &Level, profile: &MovementProfile, leader: MoverId) -> Option<GatePart> {
    let mover = &level.movers[usize::from(leader)];
    if mover.leader != leader || !mover.kind.is_gate() {
        return None;
    }
    let members = level.movers.iter().filter(|mover| mover.leader == leader);
    let bounds = members
        .clone()
        .filter_map(|mover| Some(mover.shape.bounds().at(mover.slide()?.rest)))
        .fold(Aabb::EMPTY, Aabb::union);

    let ways = level.ways_to_activate(leader);
    let is_approach = |way: &SwitchSequence| matches!(way[..], [Switch::Trigger(id)] if level.triggers[usize::from(id)].volume.bounds.contains(bounds.centre()));

    let opener = if mover.shootable && is_plank(bounds, profile) {
        Opener::ShootablePlank
    } else if members.clone().any(|mover| mover.shootable || mover.usable) {
        Opener::ShotOrUsed
    } else if !ways.is_empty() && ways.iter().all(is_approach) {
        Opener::Approach
    } else {
        Opener::Switches(ways)
    };
    Some(GatePart {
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
