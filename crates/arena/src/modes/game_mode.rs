//! What a game mode decides, and what the simulation tells it.

use fragmind::Venue;
use fragmind::native::{Inventory, Mode, Team};
use fragmind_game::{Game, Playfield};
use fragmind_world::{Aabb, FlagStand, Level, Objective, PlayerId, Spawn};

use super::ModeFault;
use super::context::ModeContext;
use crate::MatchPlayer;
use crate::simulation::Blast;

/// One row of the table of modes.
pub struct ModeEntry {
    pub mode: Mode,
    /// A match ends at this score, unless another limit is asked for.
    pub usual_score_limit: Option<i32>,
    /// The mode can be played by more teams than red and blue.
    pub allows_more_teams: bool,
    /// Finds out whether a level has the entities that the mode cannot do without.
    pub check_level: fn(&Level) -> Result<(), MissingEntities>,
    pub(crate) create: fn(&Playfield, &Venue) -> Box<dyn GameMode>,
}

/// A map cannot be played in a mode. The text says what to add to it.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("{0}")]
pub struct MissingEntities(pub &'static str);

/// This is the [`ModeEntry::check_level`] of a mode that plays on any map.
pub(super) fn any_level(_: &Level) -> Result<(), MissingEntities> {
    Ok(())
}

/// The rules and the state of one mode. By default a team scores what its players do, and there are
/// no rounds or objectives.
pub(crate) trait GameMode: Send {
    fn team_score(&self, players: &[MatchPlayer], team: Team) -> i32 {
        on_team(players, team)
            .map(|player| player.stats.score)
            .sum()
    }

    /// Returns the score of whoever is winning, which the score limit applies to.
    fn leading_score(&self, players: &[MatchPlayer]) -> i32 {
        Team::ALL
            .iter()
            .map(|&team| self.team_score(players, team))
            .max()
            .unwrap_or(0)
    }

    /// A player of `team` appears at one of the spawn points with the lowest penalty.
    fn spawn_penalty(&self, _level: &Level, spawn: &Spawn, _team: Option<Team>) -> u8 {
        spawn.team.is_some().into()
    }

    /// Lists what is wrong with the way in which the map sets up the mode's objectives.
    fn faults(&self, _level: &Level) -> Vec<ModeFault> {
        Vec::new()
    }

    /// Tells whether play is divided into rounds, which the mode or the map's script ends.
    fn has_rounds(&self) -> bool {
        false
    }

    /// Tells whether the dead wait for the next round.
    fn gives_one_life_a_round(&self) -> bool {
        false
    }

    /// Returns the team whose spawn points `team` uses in this round.
    fn spawn_side(&self, team: Team) -> Team {
        team
    }

    fn attackers(&self) -> Option<Team> {
        None
    }

    fn round_seconds_left(&self) -> Option<f32> {
        None
    }

    /// Returns the team that has won the running round, once one has.
    fn round_winner(&self) -> Option<Team> {
        None
    }

    /// Runs between two rounds, before the players are spawned again.
    fn start_next_round(&mut self, _context: &mut ModeContext<'_>) {}

    /// Resets the mode's state and publishes its objectives, of which the context has none yet.
    fn start_match(&mut self, _context: &mut ModeContext<'_>) {}

    /// Runs at the end of each tick.
    fn step(&mut self, _context: &mut ModeContext<'_>, _dt: f32) {}

    /// Changes what a player spawns with.
    fn equip(&self, _game: &Game, _team: Option<Team>, _inventory: &mut Inventory) {}

    /// Returns the share of their speed that the carrier of an objective keeps.
    fn carry_speed(&self, _objective: &Objective) -> f32 {
        1.0
    }

    /// A player has died or left.
    fn on_player_out(&mut self, _context: &mut ModeContext<'_>, _player: PlayerId) {}

    /// A player has swung a weapon that captures. Returns whether it has caught something, and so
    /// hurts nobody.
    fn on_capture_swing(&mut self, _context: &mut ModeContext<'_>, _player: PlayerId) -> bool {
        false
    }

    /// Returns the box in which an objective stops shots, if it is no part of the level's own geometry.
    fn hitbox(&self, _objective: &Objective) -> Option<Aabb> {
        None
    }

    /// A player's shot has hit the level, or has burst.
    fn on_blast(&mut self, _context: &mut ModeContext<'_>, _blast: &Blast, _attacker: PlayerId) {}

    /// The map's script has sent an input, in lower case, to the entity at a site.
    fn on_script_input(
        &mut self,
        _context: &mut ModeContext<'_>,
        _site: usize,
        _input: &str,
        _value: f32,
    ) {
    }

    fn on_round_won(&mut self, _winner: Team) {}
}

/// Lists a team's players, with those who have left, since their points still count.
pub(super) fn on_team(players: &[MatchPlayer], team: Team) -> impl Iterator<Item = &MatchPlayer> {
    players
        .iter()
        .filter(move |player| player.team == Some(team))
}

pub(super) fn captures_of(players: &[MatchPlayer], team: Team) -> i32 {
    on_team(players, team)
        .map(|player| player.stats.captures as i32)
        .sum()
}

/// This is the spawn penalty of modes with sides. A team's own spawn points come first, and then
/// those nearest to its flag.
pub(super) fn penalty_by_side(level: &Level, spawn: &Spawn, team: Option<Team>) -> u8 {
    const OWN: u8 = 0;
    const NEAR_OWN_FLAG: u8 = 1;
    const OTHER: u8 = 2;

    if spawn.team.is_some() {
        return if spawn.team == team { OWN } else { OTHER };
    }
    let distance = |stand: &FlagStand| stand.origin.distance(spawn.origin);
    let nearest_stand = level
        .flag_stands
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    if nearest_stand.map(|stand| stand.team) == team {
        NEAR_OWN_FLAG
    } else {
        OTHER
    }
}
