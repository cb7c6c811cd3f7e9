//! The inputs to path following.

use fragmind_game::Game;
use fragmind_movement::{Body, Machinery};
use fragmind_world::{Level, Team, Vec3};

use crate::graph::{Nav, Trick};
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
    pub traveller: Traveller,
    /// Whether the navigation lags behind a change to the level.
    pub is_nav_outdated: bool,
    /// Where the bot believes the players near it to be.
    pub nearby_players: &'a [Vec3],
    /// The level's time, in seconds.
    pub time: f64,
    /// The length of the tick, in seconds.
    pub dt: f32,
}

/// What decides which routes are open to one bot, and how it behaves among others.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traveller {
    /// This is any number in which the bot differs from those around it. It breaks ties.
    pub rank: u16,
    pub team: Option<Team>,
    pub can_strafe_jump: bool,
    pub can_rocket_jump: bool,
    /// The rocket launcher is in hand, and could fire now.
    pub is_rocket_ready: bool,
    /// The bot has been sent to its goal, and so goes there even if there is no way back.
    pub may_enter_traps: bool,
    /// If somebody stands at the goal already, the bot settles for a spot beside it.
    pub spreads_out: bool,
    /// Routes keep out of the sight of an enemy who stands here, where a detour allows that.
    pub shunned_watcher: Option<Vec3>,
}

impl Traveller {
    #[inline]
    pub fn can_make(&self, trick: Trick) -> bool {
        match trick {
            Trick::StrafeJump => self.can_strafe_jump,
            Trick::RocketJump => self.can_rocket_jump,
        }
    }
}

impl<'a> MoveContext<'a> {
    pub(super) fn run_speed(&self) -> f32 {
        self.game.movement.speed * self.body.haste
    }

    pub(super) fn body_width(&self) -> f32 {
        self.game.movement.standing.size().x
    }

    /// Starts a simulation at the host's tick rate, unless that is finer than predictions need.
    pub(super) fn simulate(&self, machinery: Machinery, body: Body) -> Simulation<'a> {
        const MIN_TICK_SECONDS: f32 = FINE_TICK_SECONDS / 2.0;

        Simulation::new(
            self.level,
            self.game,
            machinery,
            body,
            self.dt.max(MIN_TICK_SECONDS),
        )
    }
}
