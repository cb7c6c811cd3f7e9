//! Describes a match to the bots, in the frame and the statuses that every host gives them.

use fragmind::native::{BotSpec, Building, Frame, Missile, Player, Status};
use fragmind_game::Powerup;
use fragmind_world::PlayerId;

use crate::simulation::Match;

/// The lists that a frame borrows. They are refilled in each tick, so that none allocates.
#[derive(Default)]
pub(crate) struct FrameBuffers {
    statuses: Vec<Status>,
    living_players: Vec<Player>,
    missiles: Vec<Missile>,
    buildings: Vec<Building>,
    team_scores: Vec<i32>,
}

impl FrameBuffers {
    /// Copies the match's present state. The players who have a spec are bots.
    pub fn refill(&mut self, state: &Match, specs: &[Option<BotSpec>]) {
        self.statuses.clear();
        self.living_players.clear();
        for id in state.player_ids() {
            self.statuses.push(own_status(state, id));
            if state.is_alive(id) {
                let is_bot = specs.get(usize::from(id)).is_some_and(Option::is_some);
                self.living_players.push(visible_player(state, id, is_bot));
            }
        }
        self.team_scores.clear();
        self.team_scores.extend(state.team_scores());
        self.buildings.clear();
        self.buildings.extend(state.buildings());
        self.missiles.clear();
        self.missiles.extend(state.missiles.iter());
    }

    /// Returns each player's status, indexed by id.
    pub fn statuses(&self) -> &[Status] {
        &self.statuses
    }

    pub fn frame<'a>(&'a self, state: &'a Match, dt: f32) -> Frame<'a> {
        Frame {
            is_intermission: state.is_intermission() || state.is_between_lives(),
            players: &self.living_players,
            names: &state.names,
            missiles: &self.missiles,
            concealments: &state.missiles.smoke.clouds,
            pickups: &state.pickups.is_present,
            dropped: &state.drops.items,
            objectives: &state.objectives,
            buildings: &self.buildings,
            scores: &self.team_scores,
            seconds_left: state.seconds_left(),
            sounds: &state.sounds,
            kills: &state.kills,
            ..Frame::empty(state.time, dt, &state.machinery)
        }
    }
}

/// Returns what a player knows of themselves.
fn own_status(state: &Match, id: PlayerId) -> Status {
    let player = state.player(id);
    Status {
        team: player.team,
        has_flag: state.is_carrier(id),
        is_reloading: player.life.seconds_reloading.is_some(),
        charge: player.life.charge.map(|charge| charge.seconds),
        reload: player.life.cooldown_seconds.max(0.0),
        hurt: player.feedback.hurt,
        damage_dealt: player.feedback.damage_dealt,
        bumped: player.feedback.bumped_player_origin,
        guise: player.life.guise,
        ..Status::new(*state.body(id), player.inventory, player.life.weapon)
    }
}

/// Returns what others can see of a player.
fn visible_player(state: &Match, id: PlayerId, is_bot: bool) -> Player {
    let player = state.player(id);
    let body = state.body(id);
    let inventory = &player.inventory;
    let health_fraction =
        inventory.health as f32 / inventory.full_health(&state.playfield.game) as f32;
    Player {
        id,
        team: player.team,
        origin: body.origin,
        velocity: body.velocity,
        crouched: body.crouched,
        on_ground: !body.is_falling(),
        weapon: Some(player.life.weapon),
        is_bot,
        class: inventory.class,
        guise: player.life.guise,
        wounds: (1.0 - health_fraction).max(0.0),
        has_quad: inventory.has_powerup(Powerup::Quad),
        is_invisible: inventory.has_powerup(Powerup::Invisibility) && !player.command.attack,
        ..Player::default()
    }
}
