//! Players who move through a level under the real movement code, and checks on how they fare.

use fragmind_game::{Game, Mode};
use fragmind_movement::{Body, Command, LevelEvent, Machinery, advance};
use fragmind_nav::{Goal, LinkKind, MoveContext, MoveRequest, Nav, PathFollower, Traveller};
use fragmind_testkit::MapBuilder;
use fragmind_world::{Aabb, Angles, Collision, Contents, Effect, Level, PlayerId, Vec3};

pub const GAMES: [&str; 4] = ["openarena", "quake", "halflife", "source"];
pub const TICK_RATES: [u16; 4] = [20, 40, 125, 1000];

const MAX_FETCH_SECONDS: f64 = 30.0;
const SHOT_DAMAGE_PER_SECOND: f32 = 40.0;
const SHOT_RANGE: f32 = 4096.0;

/// A level with one player at each spawn point.
pub struct Harness {
    pub level: Level,
    pub game: Game,
    pub nav: Nav,
    pub machinery: Machinery,
    pub bodies: Vec<Body>,
    pub followers: Vec<PathFollower>,
    pub health: i32,
    pub traveller: Traveller,
    pub time: f64,
    pub dt: f32,
}

impl Harness {
    pub fn new(sketch: &MapBuilder, tick_rate: u16) -> Self {
        Self::in_level(sketch.level(Mode::Deathmatch), sketch.game(), tick_rate)
    }

    pub fn in_level(level: Level, game: Game, tick_rate: u16) -> Self {
        Self {
            nav: Nav::build(&level, &game, &|_| {}).unwrap(),
            machinery: Machinery::new(&level, 0.0),
            bodies: level
                .spawns
                .iter()
                .map(|spawn| Body::at(spawn.origin))
                .collect(),
            followers: level
                .spawns
                .iter()
                .map(|_| PathFollower::default())
                .collect(),
            health: 100,
            traveller: Traveller {
                may_enter_traps: true,
                ..Traveller::default()
            },
            time: 0.0,
            dt: 1.0 / f32::from(tick_rate),
            level,
            game,
        }
    }

    /// Returns the origin of the first player.
    pub fn origin(&self) -> Vec3 {
        self.bodies[0].origin
    }

    /// Returns whether a player touches the pickup that has the same index.
    pub fn is_at_pickup(&self, player: usize) -> bool {
        self.game.pickups.touches(
            self.bodies[player].origin,
            self.level.pickups[player].origin,
        )
    }

    /// Moves each player as `steer` asks for one tick. It fails the test if anyone comes to harm.
    pub fn tick(
        &mut self,
        mut steer: impl FnMut(usize, &mut PathFollower, &MoveContext<'_>) -> MoveRequest,
    ) {
        for player in 0..self.bodies.len() {
            let body = self.bodies[player];
            let origins = self.bodies.iter().map(|other| other.origin);
            let others: Vec<Vec3> = origins.filter(|&origin| origin != body.origin).collect();
            let context = MoveContext {
                nav: &self.nav,
                level: &self.level,
                game: &self.game,
                machinery: &self.machinery,
                body: &body,
                health: self.health,
                traveller: Traveller {
                    rank: player as u16,
                    ..self.traveller
                },
                is_nav_outdated: false,
                nearby_players: &others,
                time: self.time,
                dt: self.dt,
            };
            let request = steer(player, &mut self.followers[player], &context);
            self.move_player(player, request);
        }
        let check = |happening: LevelEvent<'_>| assert_harmless(happening, self.time);
        self.machinery.advance(
            &self.level,
            &self.game.movement,
            self.dt,
            &mut self.bodies,
            check,
        );
        self.time += f64::from(self.dt);
    }

    fn move_player(&mut self, player: usize, request: MoveRequest) {
        let level = &self.level;
        let profile = &self.game.movement;
        let id = player as PlayerId;
        let mut body = self.bodies[player];

        // The view spins, which must make no difference.
        let spinning = Angles {
            pitch: 20.0,
            yaw: self.time as f32 * 100.0,
        };
        let view = request
            .look_at
            .map_or(spinning, |point| Angles::towards(point - body.eye(profile)));
        let keys = request.keys(&body, view, profile, self.dt);
        let command = Command {
            view,
            keys,
            operate: request.operate,
            ..Command::default()
        };
        let scene = self
            .machinery
            .scene(level)
            .with_players(&self.bodies, profile, Some(id));
        let outcome = advance(&mut body, &command, self.dt, profile, &scene);
        if request.shoot {
            let eye = body.eye(profile);
            let shot = scene.sweep(
                eye,
                eye + view.forward() * SHOT_RANGE,
                &Aabb::POINT,
                Contents::SOLID,
            );
            self.machinery.damage_mover(
                level,
                shot.hit,
                SHOT_DAMAGE_PER_SECOND * self.dt,
                Some(id),
            );
        }
        let check = |happening: LevelEvent<'_>| assert_harmless(happening, self.time);
        self.machinery
            .touch(level, profile, id, &mut body, &outcome, check);
        assert!(
            !body.liquid.intersects(Contents::HARMFUL) && !level.is_below_world(body.origin),
            "{body:?}"
        );
        self.bodies[player] = body;
    }

    /// Sends every player towards `goal` for one tick.
    pub fn tick_towards(&mut self, goal: Goal) {
        self.tick(|_, follower, context| follower.travel(context, goal));
    }

    /// Sends each player to the pickup that has the same index, and returns the time at the end.
    pub fn fetch_pickups(&mut self) -> f64 {
        let mut is_fetched = vec![false; self.bodies.len()];
        while is_fetched.contains(&false) {
            self.tick(|player, follower, context| follower.travel(context, Goal::Pickup(player)));
            for (player, is_fetched) in is_fetched.iter_mut().enumerate() {
                *is_fetched |= self.is_at_pickup(player);
            }
            assert!(
                self.time < MAX_FETCH_SECONDS,
                "{}: {is_fetched:?}, at {} with ticks of {}",
                self.game.name,
                self.origin(),
                self.dt
            );
        }
        self.time
    }
}

fn assert_harmless(happening: LevelEvent<'_>, time: f64) {
    let is_harm = matches!(
        happening,
        LevelEvent::Crushed { .. }
            | LevelEvent::Effect {
                effect: Effect::Hurt { .. },
                ..
            }
    );
    assert!(!is_harm, "{happening:?} at {time:.2} s");
}

/// Checks that the level has a link of this kind, and is crossed at every tick rate.
#[track_caller]
pub fn assert_crossed_by(kind: LinkKind, sketch: &MapBuilder) {
    for tick_rate in TICK_RATES {
        let mut harness = Harness::new(sketch, tick_rate);
        assert!(
            harness.nav.links().any(|link| link.kind == kind),
            "{}: no {kind:?} link",
            harness.game.name
        );
        harness.fetch_pickups();
    }
}

#[track_caller]
pub fn assert_crossed_in_every_game_by(kind: LinkKind, sketch: &MapBuilder) {
    for game in GAMES {
        assert_crossed_by(kind, &sketch.clone().for_game(game));
    }
}
