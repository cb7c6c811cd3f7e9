//! The inputs to path following.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Level, Vec3};

use crate::graph::Nav;
use crate::traversal::{FINE_TICK_SECONDS, Simulation};

/// What a path follower needs to know in one tick.
#[derive(Clone, Copy)]
pub struct MoveContext<'a> {
    pub nav: &'a Nav,
    pub level: &'a Level,
    pub game: &'a Game,
    pub machinery: &'a Machinery,
    pub body: &'a Body,
    pub health: i32,
    /// Where the bot believes the players near it to be.
    pub nearby_players: &'a [Vec3],
    /// The level's time, in seconds.
    pub time: f64,
    /// The length of the tick, in seconds.
    pub dt: f32,
}

impl<'a> MoveContext<'a> {
    pub(super) fn run_speed(&self) -> f32 {
        self.game.movement.speed * self.body.haste
    }

    /// Starts a simulation at the host's tick rate, unless that is finer than predictions need.
    pub(super) fn simulate(&self, machinery: Machinery, body: Body) -> Simulation<'a> {
        Simulation::new(
            self.level,
            self.game,
            machinery,
            body,
            self.dt.max(FINE_TICK_SECONDS),
        )
    }
}
