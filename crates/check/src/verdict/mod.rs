//! The verdict on a map: whether a match on it can work, and what is wrong. The audit, the scoreboard,
//! the report and the viewer all show this one.

mod objectives;
mod side;
mod spawns;
mod traps;
mod unmodelled;

use std::sync::Arc;

use fragmind_arena::{Limits, Match};
use fragmind_bot::Venue;
use fragmind_game::Mode;
use fragmind_support::text::printable;
use fragmind_world::{EntityKeys, Level, Vec3, find_leak};
use serde::Serialize;

pub(crate) use self::side::Side;

/// A shorter match may well end before anyone has met.
const MIN_SECONDS_FOR_CONTACT: f64 = 55.0;
const INCLUDING_CLASSES: [&str; 3] = ["func_instance", "misc_external_map", "prop_static"];
/// Each check lists at most this many problems.
const MAX_PROBLEMS_OF_A_KIND: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum ProblemKind {
    CutOffSpawn,
    TeamsApart,
    UnreachableObjective,
    Trap,
    Leak,
    Unmodelled,
    NoContact,
}

impl ProblemKind {
    /// Returns whether a map with such a problem cannot be played.
    pub fn is_fatal(self) -> bool {
        match self {
            Self::CutOffSpawn | Self::TeamsApart | Self::UnreachableObjective => true,
            Self::Trap | Self::Leak | Self::Unmodelled | Self::NoContact => false,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Problem {
    pub kind: ProblemKind,
    /// This is in game units. The message has the mapper's own.
    pub origin: Vec3,
    pub message: String,
}

impl Problem {
    fn new(kind: ProblemKind, origin: Vec3, message: &str) -> Self {
        Self {
            kind,
            origin,
            message: printable(message),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    pub playable: bool,
    /// What a match has shown comes first, and then the worst kinds.
    pub problems: Vec<Problem>,
}

impl Verdict {
    /// Judges a map in its venue's mode, without playing it.
    pub fn of(venue: &Arc<Venue>) -> Self {
        let state = unplayed_match(venue);
        let sides = Side::all_of(venue, &state);
        let lists = [
            spawns::cut_off_spawns(&sides),
            spawns::teams_apart(&sides),
            objectives::unreachable_objectives(&sides, state.objectives()),
            objectives::mode_faults(&state),
            traps::traps(&sides),
            spawns::one_way_drops(&sides),
            Vec::from_iter(leak(&venue.level)),
            unmodelled::unmodelled(&venue.level.provenance),
        ];
        let problems: Vec<Problem> = lists
            .into_iter()
            .flat_map(|list| list.into_iter().take(MAX_PROBLEMS_OF_A_KIND))
            .collect();
        Self {
            playable: !problems.iter().any(|problem| problem.kind.is_fatal()),
            problems,
        }
    }

    /// Adds what a match on the map has shown.
    pub fn after_match(&self, state: &Match) -> Self {
        let mut verdict = self.clone();
        let is_long_enough = state.seconds_played() >= MIN_SECONDS_FOR_CONTACT || !self.playable;
        let has_contact = state
            .players
            .iter()
            .any(|player| player.stats.hits > 0 || player.stats.kills > 0);
        if is_long_enough && has_opponents(state) && !has_contact {
            let message = format!(
                "the sides never met: nobody hurt an enemy in {:.0} seconds",
                state.seconds_played()
            );
            verdict.problems.insert(
                0,
                Problem::new(ProblemKind::NoContact, state.bodies[0].origin, &message),
            );
        }
        verdict
    }

    pub fn has(&self, kind: ProblemKind) -> bool {
        self.problems.iter().any(|problem| problem.kind == kind)
    }

    /// Sums the verdict up in a sentence.
    pub fn headline(&self) -> &'static str {
        if !self.playable {
            "The map is not playable."
        } else if self.problems.is_empty() {
            "The map is playable."
        } else {
            "The map is playable, but has problems."
        }
    }
}

/// Returns a match that knows its mode's spawn points and objectives.
pub(crate) fn unplayed_match(venue: &Arc<Venue>) -> Match {
    Match::new(
        Arc::clone(&venue.playfield),
        &venue.into(),
        Limits::default(),
        0,
    )
}

/// In training, the script may bring bots that are not there to fight.
fn has_opponents(state: &Match) -> bool {
    let mut teams = state
        .players
        .iter()
        .filter(|player| !player.has_left)
        .map(|player| player.team);
    let Some(first_team) = teams.next() else {
        return false;
    };
    state.playfield().mode != Mode::Training
        && teams.any(|team| team.is_none() || team != first_team)
}

fn leak(level: &Level) -> Option<Problem> {
    let provenance = &level.provenance;
    // A compiler floods from every point entity, other than those that it replaces by their contents.
    let entities: Vec<(&str, Vec3)> = level
        .entities
        .iter()
        .filter(|entity| {
            entity.bounds.is_none() && !INCLUDING_CLASSES.contains(&entity.class.as_str())
        })
        .map(|entity| (entity.class.as_str(), entity.keys.origin()))
        .filter(|&(_, origin)| origin != Vec3::ZERO)
        .collect();
    // An entity may stand exactly on the floor, and is then not inside it.
    let origins: Vec<Vec3> = entities
        .iter()
        .map(|&(_, origin)| origin + Vec3::Z)
        .collect();
    let Ok(leak) = find_leak(&provenance.sealing_brushes, &origins) else {
        let message = "the map is too intricate to be searched for leaks";
        return Some(Problem::new(ProblemKind::Unmodelled, origins[0], message));
    };
    let leak = leak?;
    let (name, origin) = entities[origins.iter().position(|&origin| origin == leak.start)?];
    let entity = format!("the {name} at {}", provenance.coordinates(origin));
    let message = if leak.hole == leak.start {
        format!("the map leaks: {entity} is in sight of the void")
    } else {
        format!(
            "the map leaks: from {entity} the void can be reached, by way of {}",
            provenance.coordinates(leak.hole)
        )
    };
    Some(Problem::new(ProblemKind::Leak, leak.hole, &message))
}
