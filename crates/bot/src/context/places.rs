//! What a brain can ask about places in the level.

use fragmind_movement::CollisionWorld;
use fragmind_nav::{PlaceQuery, RatedPlace};
use fragmind_world::{Concealment, Team, Vec3};

use super::BotContext;
use crate::memory::ChosenPlace;
use crate::objectives::nearest_open_point;

impl BotContext<'_> {
    /// Returns whether there is harmless floor at `position` that the bot could get to and come back from.
    pub fn is_worth_going_to(&self, position: Vec3) -> bool {
        let nav = &self.venue.nav;
        let Some(start) = self.area() else {
            return false;
        };
        let Some(destination) = nav.area_near(position) else {
            return false;
        };
        let area = nav.area(destination);
        let is_out_of_reach = !area.is_reachable || (nav.area(start).is_trap && !area.is_trap);
        !is_out_of_reach && !area.is_harmful() && !nav.is_dead_end(start, destination)
    }

    /// Returns a flag stand of the bot's team, or else one of its spawn points.
    pub fn own_base(&self) -> Option<Vec3> {
        let own_team = self.status.team?;
        self.base_of(|team| team == own_team)
    }

    /// Returns the nearest point that the bot's team could take, or else an enemy flag stand or
    /// spawn point.
    pub fn enemy_front(&self) -> Option<Vec3> {
        let own_team = self.status.team?;
        match nearest_open_point(self) {
            Some(point) => Some(point.origin),
            None => self.base_of(|team| team != own_team),
        }
    }

    fn base_of(&self, is_wanted: impl Fn(Team) -> bool) -> Option<Vec3> {
        let level = &self.venue.level;
        if let Some(stand) = level.flag_stands.iter().find(|stand| is_wanted(stand.team)) {
            return Some(stand.origin);
        }
        let spawn = level
            .spawns
            .iter()
            .find(|spawn| spawn.team.is_some_and(&is_wanted))?;
        Some(spawn.origin)
    }

    /// Returns the level with its doors and lifts, as the bot believes them to be.
    pub fn world(&self) -> CollisionWorld<'_> {
        self.memory.machinery.scene(&self.venue.level)
    }

    /// Returns the best place for a query, and remembers why, for whoever watches the bot.
    pub fn choose_place(
        &mut self,
        purpose: &'static str,
        query: &PlaceQuery,
    ) -> Option<RatedPlace> {
        let choice = self.venue.terrain().best_place(&self.world(), query)?;
        let best = choice.best;
        self.memory.chosen_place = Some(ChosenPlace {
            purpose,
            time: self.time,
            choice,
        });
        Some(best)
    }

    /// Returns whether smoke or foliage lies between the eyes of two standing players.
    pub fn is_concealed(&self, from: Vec3, to: Vec3) -> bool {
        let eye = |origin: Vec3| self.venue.game.movement.eye(origin, false);
        Concealment::hides(&self.memory.concealments, eye(from), eye(to))
    }

    /// Returns whether a standing player at `from` could see one at `to`.
    pub fn has_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.venue.terrain().has_sight(&self.world(), from, to) && !self.is_concealed(from, to)
    }

    /// Returns whether the fixed geometry leaves a clear line from the bot's eye to `position`.
    pub fn has_clear_line_to(&self, position: Vec3) -> bool {
        let eye = self.status.body.eye(&self.venue.game.movement);
        self.venue.level.collision.line_of_sight(eye, position)
    }
}
