//! Changes to the level in mid-match. Only new waypoints restart the bots' brains.

use std::sync::Arc;

use fragmind_bot::Venue;
use fragmind_game::{Item, Mode};
use fragmind_nav::Nav;
use fragmind_world::{Collision, DeclaredLink, Pickup, Team, Waypoints};

use super::Bots;
use crate::team_venues::TeamVenues;

impl Bots {
    /// Returns the match's own venue. One that is shared is copied first.
    pub fn venue_mut(&mut self) -> &mut Venue {
        self.team_venues = TeamVenues::default();
        Arc::make_mut(&mut self.venue)
    }

    /// Replaces the level's waypoints. The brains restart, since their plans name the old ones.
    pub fn set_waypoints(&mut self, waypoints: Waypoints) {
        self.venue_mut().playfield_mut().level.waypoints = waypoints;
        for member in self.roster.members_mut() {
            member.controller.start_afresh_in(&self.venue);
        }
        self.roles.review_soon();
    }

    /// Replaces the collision by one of the same geometry, such as one that adds barriers.
    pub fn set_collision(&mut self, collision: Arc<dyn Collision>) {
        self.venue_mut().playfield_mut().level.collision = collision;
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if self.venue.mode != mode {
            self.venue_mut().playfield_mut().mode = mode;
            self.roles.review_soon();
        }
    }

    /// `definitions` must start with those that the game has now.
    pub fn set_item_definitions(&mut self, definitions: &[Item]) {
        if self.venue.game.items.len() != definitions.len() {
            self.venue_mut().playfield_mut().game.items = definitions.to_vec();
        }
    }

    /// Replaces the level's pickups. Once the bots have started to play, the list must not shrink.
    pub fn set_pickups(&mut self, pickups: Vec<Pickup>) {
        let has_started = self
            .roster
            .iter()
            .any(|(_, member)| member.status.is_some());
        let venue = self.venue_mut();
        let is_unchanged = venue.set_pickups(pickups);
        // Pathways lead round the pickups, but a bot that is on one must be able to stay on it.
        if !has_started {
            venue.forget_generated_pathways();
        }
        for member in self.roster.members_mut() {
            member
                .controller
                .on_pickups_changed(&self.venue, &is_unchanged);
        }
    }

    /// Replaces the host's links. A switch takes effect at once, and all else after a rebuild.
    pub fn set_declared_links(&mut self, links: Vec<DeclaredLink>) {
        self.venue_mut().playfield_mut().level.declared_links = links;
    }

    pub fn set_nav_outdated(&mut self, is_outdated: bool) {
        if self.venue.is_nav_outdated == is_outdated {
            return;
        }
        self.venue_mut().is_nav_outdated = is_outdated;
        if is_outdated {
            for member in self.roster.members_mut() {
                member.controller.on_level_changed();
            }
        }
    }

    /// Replaces the common navigation, or a team's, by one that has been rebuilt from it. Bots keep
    /// their plans.
    pub fn set_nav(&mut self, team: Option<Team>, nav: Nav, walls: Arc<dyn Collision>) {
        let are_paths_intact = nav.has_graph_of(self.venue.nav_for(team));
        match team {
            Some(team) => self.venue_mut().team_navs[team.side()] = nav,
            None => self.venue_mut().set_nav(nav, walls),
        }
        if are_paths_intact {
            return;
        }
        self.squads.on_nav_rebuilt(&self.venue);
        for member in self.roster.members_mut() {
            member.controller.on_nav_rebuilt();
        }
    }
}
