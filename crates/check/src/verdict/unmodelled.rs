//! What affects collision in the real game and is not modelled, in groups of like things.

use fragmind_world::{Provenance, Unmodelled};

use super::{Problem, ProblemKind};

/// A group names this many of its members.
const MAX_NAMED: usize = 3;

pub(super) fn unmodelled(provenance: &Provenance) -> Vec<Problem> {
    let mut things: Vec<&Unmodelled> = provenance.unmodelled.iter().collect();
    things.sort_by_key(|thing| thing.consequence);
    let describe =
        |thing: &&Unmodelled| format!("{} at {}", thing.what, provenance.coordinates(thing.origin));
    let problem_of = |group: &[&Unmodelled]| {
        let named: Vec<String> = group.iter().take(MAX_NAMED).map(describe).collect();
        let mut message = named.join(", ");
        if group.len() > MAX_NAMED {
            message += &format!(" and {} more", group.len() - MAX_NAMED);
        }
        let verb = if group.len() == 1 { "is" } else { "are each" };
        Problem::new(
            ProblemKind::Unmodelled,
            group[0].origin,
            &format!("{message} {verb} {}", group[0].consequence),
        )
    };
    things
        .chunk_by(|a, b| a.consequence == b.consequence)
        .map(problem_of)
        .collect()
}
