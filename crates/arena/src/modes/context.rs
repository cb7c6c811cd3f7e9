//! The part of a match that a mode may read and change.

use fragmind::native::{Body, Machinery, Signal, Team, Vec3};
use fragmind_game::Playfield;
use fragmind_support::Random;
use fragmind_world::{Aabb, Objective, PlayerId};

use crate::simulation::Blast;
use crate::{Event, MatchPlayer, ObjectiveEvent, RoundState, simulation};

pub(crate) struct ModeContext<'a> {
    pub time: f64,
    pub round_state: RoundState,
    pub playfield: &'a Playfield,
    /// The bots are told of these in each frame.
    pub objectives: &'a mut Vec<Objective>,
    pub players: &'a mut [MatchPlayer],
    pub bodies: &'a [Body],
    pub machinery: &'a Machinery,
    pub random: &'a mut Random,
    pub events: &'a mut Vec<(f64, Event)>,
    /// These outputs go to the map's script.
    pub signals: &'a mut Vec<Signal>,
}

impl ModeContext<'_> {
    pub fn living_players(&self) -> impl Iterator<Item = PlayerId> {
        (0..)
            .zip(self.bodies)
            .filter(|(_, body)| body.solid)
            .map(|(player, _)| player)
    }

    /// Lists a team's living players within `radius` of a place.
    pub fn players_at(
        &self,
        place: Vec3,
        radius: f32,
        team: Team,
    ) -> impl Iterator<Item = PlayerId> {
        self.living_players().filter(move |&player| {
            self.team_of(player) == Some(team) && self.origin_of(player).distance(place) < radius
        })
    }

    /// Returns the team that has a place to itself, if just one has players there.
    pub fn sole_team_at(&self, place: Vec3, radius: f32) -> Option<Team> {
        let mut present = self
            .playfield
            .teams()
            .filter(|&team| self.players_at(place, radius, team).next().is_some());
        match (present.next(), present.next()) {
            (Some(team), None) => Some(team),
            _ => None,
        }
    }

    pub fn team_of(&self, player: PlayerId) -> Option<Team> {
        self.players[usize::from(player)].team
    }

    pub fn origin_of(&self, player: PlayerId) -> Vec3 {
        self.bodies[usize::from(player)].origin
    }

    /// Returns the index of the objective that a player carries.
    pub fn carried_by(&self, player: PlayerId) -> Option<usize> {
        self.objectives
            .iter()
            .position(|objective| objective.is_carried_by(player))
    }

    /// Returns where an objective that is let go at `origin` comes to lie, unless nobody could
    /// fetch it from there.
    pub fn safe_floor_for_drop(&self, origin: Vec3) -> Option<Vec3> {
        simulation::safe_floor_for_drop(self.playfield, self.machinery, origin)
    }

    /// Returns a blast's damage to a creature, which walls shield it from.
    pub fn damage_in_the_open(&self, blast: &Blast, bounds: &Aabb) -> f32 {
        let damage = blast.damage_to(bounds);
        let is_exposed = || {
            self.playfield
                .level
                .collision
                .line_of_sight(blast.centre, bounds.centre())
        };
        if damage > 0.0 && is_exposed() {
            damage
        } else {
            0.0
        }
    }

    pub fn award_points(&mut self, player: PlayerId, points: i32) {
        self.players[usize::from(player)].stats.score += points;
    }

    pub fn award_capture(&mut self, player: PlayerId, points: i32) {
        self.players[usize::from(player)].stats.captures += 1;
        self.award_points(player, points);
    }

    pub fn announce(&mut self, event: ObjectiveEvent) {
        self.log(Event::Objective(event));
    }

    pub fn log(&mut self, event: Event) {
        self.events.push((self.time, event));
    }
}
