use fragmind_game::{Game, Mode};
use fragmind_movement::{Body, Command, Happening, Machinery, advance};
use fragmind_nav::{Drive, Follower, Goal, LinkKind, Nav, Surroundings};
use fragmind_testkit::Sketch;
use fragmind_world::{Aabb, Angles, Collision, Contents, Effect, Level, Vec3};

pub const GAMES: [&str; 4] = ["openarena", "quake", "halflife", "source"];
pub const TICK_RATES: [u16; 4] = [20, 40, 125, 1000];

/// Players who walk a level, one from each spawn point.
pub struct Walk {
    pub level: Level,
    pub game: Game,
    pub nav: Nav,
    pub machinery: Machinery,
    pub bodies: Vec<Body>,
    pub legs: Vec<Follower>,
    pub health: i32,
    pub time: f64,
    pub dt: f32,
}

impl Walk {
    pub fn new(sketch: &Sketch, tick_rate: u16) -> Self {
        let (level, game) = (sketch.level(Mode::Deathmatch), sketch.game());
        Self {
            nav: Nav::build(&level, &game, &|_| {}).unwrap(),
            machinery: Machinery::new(&level, 0.0),
            bodies: level.spawns.iter().map(|spawn| Body::at(spawn.origin)).collect(),
            legs: level.spawns.iter().map(|_| Follower::default()).collect(),
            health: 100,
            time: 0.0,
            dt: 1.0 / f32::from(tick_rate),
            level,
            game,
        }
    }

    /// Fails the test if anyone comes to harm.
    pub fn tick(&mut self, mut steer: impl FnMut(usize, &mut Follower, &Surroundings<'_>) -> Drive) {
        let Self { ref level, ref game, ref nav, time, dt, .. } = *self;
        let unharmed = |happening: Happening<'_>| {
            let is_harm =
                matches!(happening, Happening::Crushed { .. } | Happening::Effect { effect: Effect::Hurt { .. }, .. });
            assert!(!is_harm, "{happening:?} at {time:.2} s");
        };
        for id in 0..self.bodies.len() {
            let (mut body, machinery, profile) = (self.bodies[id], &self.machinery, &game.movement);
            let others: Vec<Vec3> =
                self.bodies.iter().map(|other| other.origin).filter(|&at| at != body.origin).collect();
            let around = Surroundings {
                nav,
                level,
                game,
                machinery,
                body: &body,
                health: self.health,
                others: &others,
                time,
                dt,
            };
            let drive = steer(id, &mut self.legs[id], &around);
            // The view spins, which must make no difference.
            let spinning = Angles { pitch: 20.0, yaw: time as f32 * 100.0 };
            let view = drive.face.map_or(spinning, |point| Angles::towards(point - body.eye(profile)));
            let keys = drive.keys(&body, view, profile, dt);
            let command = Command { view, keys, operate: drive.operate, ..Command::default() };
            let scene = machinery.scene(level).with_players(&self.bodies, profile, Some(id as u16));
            let outcome = advance(&mut body, &command, dt, profile, &scene);
            let eye = body.eye(profile);
            let shot = scene.sweep(eye, eye + view.forward() * 4096.0, &Aabb::POINT, Contents::SOLID);
            self.machinery.strike(level, shot.hit.filter(|_| drive.shoot), 40.0 * dt, Some(id as u16));
            self.machinery.touch(level, profile, id as u16, &mut body, &outcome, unharmed);
            assert!(!body.liquid.intersects(Contents::HARMFUL) && !level.is_below_world(body.origin), "{body:?}");
            self.bodies[id] = body;
        }
        self.machinery.advance(level, &game.movement, dt, &mut self.bodies, unharmed);
        self.time += f64::from(dt);
    }

    /// Sends each player to the pickup of their own number, and returns the seconds that it took.
    pub fn fetch(&mut self) -> f64 {
        let mut is_fetched = vec![false; self.bodies.len()];
        while is_fetched.contains(&false) {
            self.tick(|id, legs, around| legs.travel(around, Goal::Pickup(id)));
            for (id, is_fetched) in is_fetched.iter_mut().enumerate() {
                *is_fetched |= self.game.pickups.touches(self.bodies[id].origin, self.level.pickups[id].origin);
            }
            assert!(
                self.time < 30.0,
                "{}: {is_fetched:?}, at {} with ticks of {}",
                self.game.name,
                self.bodies[0].origin,
                self.dt
            );
        }
        self.time
    }
}

#[track_caller]
pub fn is_crossed_by(kind: LinkKind, sketch: &Sketch) {
    for tick_rate in TICK_RATES {
        let mut walk = Walk::new(sketch, tick_rate);
        assert!(walk.nav.links().iter().any(|link| link.kind == kind), "{}: no {kind:?} link", walk.game.name);
        walk.fetch();
    }
}

#[track_caller]
pub fn in_every_game_is_crossed_by(kind: LinkKind, sketch: &Sketch) {
    for game in GAMES {
        is_crossed_by(kind, &sketch.clone().of(game));
    }
}
