//! King of the hill: a team takes the hill by having it to itself, and scores for each second that
//! it owns it.
//!
//! The hill goes round the map's control points. On a map without any it is in the middle, and
//! stays there.

use std::collections::BTreeMap;

use fragmind::Venue;
use fragmind::native::{Mode, Team, Vec3};
use fragmind_world::{EntityKeys, Hold, Level, Objective, ObjectiveKind, Spawn, standing_at};

use super::context::ModeContext;
use super::game_mode::{GameMode, ModeEntry, any_level, penalty_by_side};
use crate::{MatchPlayer, ObjectiveAction, ObjectiveEvent};

const RADIUS: f32 = 160.0;
const CAPTURE_SECONDS: f32 = 2.0;
const CAPTURE_POINTS: i32 = 2;
const MOVE_INTERVAL_SECONDS: f32 = 60.0;
/// The hill is the match's only objective.
const HILL: usize = 0;

pub(super) const ENTRY: ModeEntry = ModeEntry {
    mode: Mode::Custom {
        name: "hill",
        has_teams: true,
    },
    usual_score_limit: Some(180),
    allows_more_teams: true,
    check_level: any_level,
    create: |playfield, venue| {
        Box::new(KingOfTheHill {
            places: places(&playfield.level, venue),
            state: State::default(),
        })
    },
};

struct KingOfTheHill {
    /// There is always at least one.
    places: Vec<Place>,
    state: State,
}

struct Place {
    name: String,
    origin: Vec3,
}

#[derive(Default)]
struct State {
    place: usize,
    seconds_at_place: f32,
    taker: Option<Team>,
    seconds_taking: f32,
    seconds_owned: BTreeMap<Team, f64>,
}

impl GameMode for KingOfTheHill {
    fn team_score(&self, _: &[MatchPlayer], team: Team) -> i32 {
        self.state
            .seconds_owned
            .get(&team)
            .map_or(0, |&seconds| seconds as i32)
    }

    fn spawn_penalty(&self, level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
        penalty_by_side(level, spawn, team)
    }

    fn start_match(&mut self, context: &mut ModeContext<'_>) {
        self.state = State::default();
        context.objectives.push(self.neutral_hill());
    }

    fn step(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        self.state.seconds_at_place += dt;
        if self.places.len() > 1 && self.state.seconds_at_place >= MOVE_INTERVAL_SECONDS {
            self.move_on(context);
        }
        self.contest(context, dt);
        if let Some(owner) = context.objectives[HILL].owner {
            *self.state.seconds_owned.entry(owner).or_default() += f64::from(dt);
        }
    }
}

impl KingOfTheHill {
    fn neutral_hill(&self) -> Objective {
        let kind = ObjectiveKind::Hold(Hold::new(RADIUS));
        Objective::new(
            HILL as u32,
            "hill",
            kind,
            None,
            self.places[self.state.place].origin,
        )
    }

    fn move_on(&mut self, context: &mut ModeContext<'_>) {
        self.state.place = (self.state.place + 1) % self.places.len();
        self.state.seconds_at_place = 0.0;
        self.state.taker = None;
        context.objectives[HILL] = self.neutral_hill();
        let name = &self.places[self.state.place].name;
        context.announce(ObjectiveEvent::new(
            &context.objectives[HILL],
            name,
            ObjectiveAction::Return,
            None,
        ));
    }

    fn contest(&mut self, context: &mut ModeContext<'_>, dt: f32) {
        let place = &self.places[self.state.place];
        let owner = context.objectives[HILL].owner;
        let taker = context
            .sole_team_at(place.origin, RADIUS)
            .filter(|&team| Some(team) != owner);
        if taker != self.state.taker {
            self.state.taker = taker;
            self.state.seconds_taking = 0.0;
        }
        let Some(team) = taker else { return };
        self.state.seconds_taking += dt;
        if self.state.seconds_taking < CAPTURE_SECONDS {
            return;
        }

        let players = Vec::from_iter(context.players_at(place.origin, RADIUS, team));
        for &player in &players {
            context.award_capture(player, CAPTURE_POINTS);
        }
        context.objectives[HILL].owner = Some(team);
        let first_player = players.first().copied();
        context.announce(ObjectiveEvent::new(
            &context.objectives[HILL],
            &place.name,
            ObjectiveAction::Capture,
            first_player,
        ));
    }
}

/// Returns the control points that players can get to, or else the middle of the map.
fn places(level: &Level, venue: &Venue) -> Vec<Place> {
    let mut places = Vec::new();
    for point in level
        .entities
        .iter()
        .filter(|entity| entity.is_control_point())
    {
        let position = point.keys.origin();
        match venue.safe_floor_near(standing_at(position, &*level.collision)) {
            Some(origin) => places.push(Place {
                name: point.control_point_name().to_owned(),
                origin,
            }),
            None => tracing::warn!(
                "the control point at {position:.0} cannot be reached, so it is no hill"
            ),
        }
    }
    if places.is_empty() {
        places.push(Place {
            name: "hill".to_owned(),
            origin: middle(level, venue),
        });
    }
    for place in &places {
        tracing::info!("a hill is at {:.0}", place.origin);
    }
    places
}

/// Returns the safe floor at a pickup or spawn point from which the furthest spawn point is
/// nearest.
fn middle(level: &Level, venue: &Venue) -> Vec3 {
    let furthest_spawn = |place: &Vec3| {
        level
            .spawns
            .iter()
            .map(|spawn| spawn.origin.distance(*place) as u32)
            .max()
    };
    let candidates = level
        .landmarks()
        .filter_map(|landmark| venue.safe_floor_near(landmark));
    candidates
        .min_by_key(furthest_spawn)
        .unwrap_or(level.spawns[0].origin)
}
