//! Joining and leaving a match, and who is on which team.

use fragmind::native::{Body, Team};
use fragmind_world::PlayerId;

use super::{Event, Match, MatchPlayer};

impl Match {
    /// Adds a player, who spawns as soon as there is room. The rules choose the team and the spawn
    /// point unless they are given.
    pub fn join(&mut self, name: &str, team: Option<Team>, spawn: Option<usize>) -> PlayerId {
        let id = self.add_slot(name);
        let team = self.choose_team(team);
        let player = self.player_mut(id);
        player.team = team;
        player.has_left = false;
        self.log(Event::Join(id));
        match spawn {
            Some(spawn) => self.spawn_at(id, spawn, self.playfield.level.spawns[spawn].origin),
            None => self.respawn(id),
        }
        id
    }

    /// Adds a slot for a player who is not in the game yet.
    pub(crate) fn add_slot(&mut self, name: &str) -> PlayerId {
        let id = self.next_id();
        self.players.push(MatchPlayer {
            has_left: true,
            ..MatchPlayer::default()
        });
        self.bodies.push(Body {
            solid: false,
            ..Body::at(self.playfield.level.spawns[0].origin)
        });
        self.names.push(name.to_owned());
        id
    }

    /// Returns the requested team, or else the smallest. A mode without teams gives `None`.
    pub(crate) fn choose_team(&self, requested: Option<Team>) -> Option<Team> {
        if !self.playfield.mode.has_teams() {
            return None;
        }
        requested.or_else(|| {
            self.playfield
                .teams()
                .min_by_key(|&team| self.team_size(team))
        })
    }

    fn team_size(&self, team: Team) -> usize {
        self.players
            .iter()
            .filter(|player| player.team == Some(team) && !player.has_left)
            .count()
    }

    /// Tells whether two different players are on the same team.
    pub(super) fn are_teammates(&self, first: PlayerId, second: PlayerId) -> bool {
        let team = self.player(first).team;
        first != second && team.is_some() && team == self.player(second).team
    }

    /// Takes a player out of the match. Their id and their statistics stay.
    pub fn leave(&mut self, id: PlayerId) {
        self.remove_from_play(id);
        self.log(Event::Leave(id));
    }

    pub(crate) fn spectate(&mut self, id: PlayerId) {
        self.remove_from_play(id);
        self.log(Event::Spectate(id));
    }

    fn remove_from_play(&mut self, id: PlayerId) {
        let player = self.player_mut(id);
        player.has_left = true;
        player.inventory.health = 0;
        self.body_mut(id).solid = false;
        self.abandon_buildings(id);
        self.with_mode(|mode, context| mode.on_player_out(context, id));
    }
}
