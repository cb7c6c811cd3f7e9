//! Levels made of boxes, and a host that sends bots through them.

use std::sync::{Arc, Mutex};

use fragmind::*;

pub const TICK_SECONDS: f32 = 1.0 / 60.0;
const FALL_DEPTH: f32 = -20.0;
const MAX_JOURNEY_SECONDS: f32 = 30.0;

pub type Triangle = [Vec3; 3];

pub fn cuboid([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3) -> Vec<Triangle> {
    let level = |y| [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]];
    let facing_x = |x| [[x, y0, z0], [x, y1, z0], [x, y1, z1], [x, y0, z1]];
    let facing_z = |z| [[x0, y0, z], [x1, y0, z], [x1, y1, z], [x0, y1, z]];
    let faces = [
        level(y0),
        level(y1),
        facing_x(x0),
        facing_x(x1),
        facing_z(z0),
        facing_z(z1),
    ];
    faces
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
        .collect()
}

/// Returns a floor that is 20 m long in x and 12 m wide.
pub fn floor() -> Vec<Triangle> {
    cuboid([-10.0, -1.0, -6.0], [10.0, 0.0, 6.0])
}

/// Returns the floor with a tower on its east end, which is 4 m high.
pub fn floor_and_tower() -> Vec<Triangle> {
    [floor(), cuboid([4.0, 0.0, -6.0], [10.0, 4.0, 6.0])].concat()
}

pub const WEST: Vec3 = [-8.0, 0.0, 0.0];
pub const EAST: Vec3 = [8.0, 0.0, 0.0];
pub const ON_TOWER: Vec3 = [8.0, 4.0, 0.0];

pub fn game() -> Game {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    game
}

pub fn level(triangles: Vec<Triangle>, spawn: Vec3) -> Level {
    Level::from_triangles(triangles).with_spawns([spawn])
}

pub fn distance(a: Vec3, b: Vec3) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}

/// This behaviour goes to a place, and keeps the latest answer where the test can read it.
struct Journey {
    place: Vec3,
    progress: Arc<Mutex<Progress>>,
}

impl Behaviour for Journey {
    fn name(&self) -> &'static str {
        "journey"
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        *self.progress.lock().unwrap() = bot.go_to(self.place);
        Transition::Continue
    }
}

/// A match with one bot.
pub struct Host {
    pub bots: Bots,
    pub bot: PlayerId,
    pub state: PlayerState,
    /// These are the bot's positions and commands on its latest journey.
    pub track: Vec<(Vec3, Command)>,
    progress: Arc<Mutex<Progress>>,
}

impl Host {
    pub fn new(triangles: Vec<Triangle>, spawn: Vec3) -> Self {
        Self::in_venue(&Venue::build(&game(), &level(triangles, spawn)).unwrap())
    }

    pub fn in_venue(venue: &Venue) -> Self {
        let mut bots = Bots::new(venue, 1);
        let bot = bots.add_bot(Skill::Expert).unwrap();
        Self {
            bots,
            bot,
            state: PlayerState::new(venue.spawns().next().unwrap(), 100),
            track: Vec::new(),
            progress: Arc::new(Mutex::new(Progress::Underway)),
        }
    }

    pub fn tick(&mut self) {
        self.bots.update(self.bot, &self.state).unwrap();
        self.bots.think(TICK_SECONDS).unwrap();
        let command = self.bots.command(self.bot).unwrap();
        self.track.push((self.state.position, command));
        self.bots.move_bot(self.bot, &mut self.state).unwrap();
        let on_ground = self.track.iter().rfind(|(position, _)| position[1] > -0.1);
        assert!(
            self.state.position[1] > FALL_DEPTH,
            "it has fallen from {on_ground:?}"
        );
    }

    pub fn set_off_for(&mut self, place: Vec3) {
        self.track.clear();
        self.progress = Arc::new(Mutex::new(Progress::Underway));
        let progress = Arc::clone(&self.progress);
        self.bots
            .set_brain(self.bot, Journey { place, progress })
            .unwrap();
    }

    /// Plays until the journey has ended or has taken too long, and returns the last answer.
    pub fn finish_journey(&mut self) -> Progress {
        loop {
            self.tick();
            let progress = *self.progress.lock().unwrap();
            if progress != Progress::Underway || self.journey_seconds() > MAX_JOURNEY_SECONDS {
                return progress;
            }
        }
    }

    /// Sends the bot to a place, and returns whether it says that it is there, and is.
    pub fn reaches(&mut self, place: Vec3) -> bool {
        self.set_off_for(place);
        let has_arrived = self.finish_journey() == Progress::Arrived;
        let is_there = distance(self.state.position, place) < 0.8;
        assert!(
            is_there || !has_arrived,
            "arrived at {:?}",
            self.state.position
        );
        has_arrived
    }

    pub fn journey_seconds(&self) -> f32 {
        self.track.len() as f32 * TICK_SECONDS
    }

    pub fn has_been(&self, is_there: impl Fn(Vec3) -> bool) -> bool {
        self.track.iter().any(|&(position, _)| is_there(position))
    }
}
