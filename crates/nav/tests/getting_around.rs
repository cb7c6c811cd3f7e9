//! Each level here can be crossed in one way only, and a follower has to cross it at any tick rate.

use fragmind_game::{Game, Mode, Random};
use fragmind_movement::{Body, Command, Happening, Machinery, advance};
use fragmind_nav::{Cache, Drive, Follower, Goal, LinkKind, Nav, Obstacle, Progress, Surroundings};
use fragmind_testkit::{Point, Sketch};
use fragmind_world::{Angles, Contents, Effect, Level, Vec3};

const TICK_RATES: [u16; 4] = [20, 40, 125, 1000];

/// Players who walk a level, one from each spawn point.
struct Walk {
    level: Level,
    game: Game,
    nav: Nav,
    machinery: Machinery,
    bodies: Vec<Body>,
    legs: Vec<Follower>,
    time: f64,
    dt: f32,
}

impl Walk {
    fn new(sketch: &Sketch, tick_rate: u16) -> Self {
        let (level, game) = (sketch.level(Mode::Deathmatch), Game::openarena());
        Self {
            nav: Nav::build(&level, &game, &|_| {}),
            machinery: Machinery::new(&level, 0.0),
            bodies: level.spawns.iter().map(|spawn| Body::at(spawn.origin)).collect(),
            legs: level.spawns.iter().map(|_| Follower::default()).collect(),
            time: 0.0,
            dt: 1.0 / f32::from(tick_rate),
            level,
            game,
        }
    }

    /// Fails the test if anyone comes to harm.
    fn tick(&mut self, mut steer: impl FnMut(usize, &mut Follower, &Surroundings<'_>) -> Drive) {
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
            let around = Surroundings { nav, level, game, machinery, body: &body, others: &others, time, dt };
            let drive = steer(id, &mut self.legs[id], &around);
            // The view spins, which must make no difference.
            let spinning = Angles { pitch: 20.0, yaw: time as f32 * 100.0 };
            let view = drive.face.map_or(spinning, |point| Angles::towards(point - body.eye(profile)));
            let command = Command { view, keys: drive.keys(&body, view, profile, dt), ..Command::default() };
            let scene = machinery.scene(level).with_players(&self.bodies, profile, Some(id as u16));
            let outcome = advance(&mut body, &command, dt, profile, &scene);
            self.machinery.touch(level, profile, (id as u16, &mut body), &outcome, unharmed);
            assert!(!body.liquid.intersects(Contents::HARMFUL) && !level.is_below_world(body.origin), "{body:?}");
            self.bodies[id] = body;
        }
        self.machinery.advance(level, &game.movement, dt, &mut self.bodies, unharmed);
        self.time += f64::from(dt);
    }

    /// Sends each player to the pickup of their own number, and returns the seconds that it took.
    fn fetch(&mut self) -> f64 {
        let mut is_fetched = vec![false; self.bodies.len()];
        while is_fetched.contains(&false) {
            self.tick(|id, legs, around| legs.travel(around, Goal::Pickup(id)));
            for (id, is_fetched) in is_fetched.iter_mut().enumerate() {
                *is_fetched |= self.game.pickups.touches(self.bodies[id].origin, self.level.pickups[id].origin);
            }
            assert!(self.time < 30.0, "stuck at {} with ticks of {}", self.bodies[0].origin, self.dt);
        }
        self.time
    }
}

#[track_caller]
fn is_crossed_by(kind: LinkKind, sketch: &Sketch) {
    for tick_rate in TICK_RATES {
        let mut walk = Walk::new(sketch, tick_rate);
        assert!(walk.nav.links().iter().any(|link| link.kind == kind), "no {kind:?} link");
        walk.fetch();
    }
}

/// 1024 long and 256 wide, with a spawn point at its west end, at height `start`, and a pickup at its east end.
fn corridor(start: i32, end: i32) -> Sketch {
    let room = Sketch::room([-512, -128, -256], [512, 128, 640]);
    room.spawn([-448, 0, start]).on_floor("item_health", [448, 0, end])
}

/// The corners of a box across the corridor, from its bottom up to `top`.
fn across(west: i32, east: i32, top: i32) -> (Point, Point) {
    ([west, -128, -256], [east, 128, top])
}

/// Floors from west to east, each as its west end, east end and height.
fn floors(heights: &[(i32, i32, i32)]) -> Sketch {
    let sketch = corridor(heights[0].2, heights[heights.len() - 1].2);
    heights
        .iter()
        .map(|&(west, east, top)| across(west, east, top))
        .fold(sketch, |sketch, (min, max)| sketch.solid(min, max))
}

fn flat_floor() -> Sketch {
    floors(&[(-512, 512, 0)])
}

fn with_lava(sketch: Sketch) -> Sketch {
    sketch.fill("liquids/lava", [-512, -128, -256], [512, 128, -200])
}

/// Walls off the corridor at its middle, but for a doorway.
fn with_doorway(sketch: Sketch, width: i32, depth: i32) -> Sketch {
    (sketch.solid([-depth / 2, -128, 0], [depth / 2, -width / 2, 640]))
        .solid([-depth / 2, width / 2, 0], [depth / 2, 128, 640])
        .solid([-depth / 2, -128, 112], [depth / 2, 128, 640])
}

#[test]
fn a_walk_round_a_pillar_is_nearly_straight() {
    let sketch = flat_floor().solid([-32, -48, 0], [32, 48, 640]);
    is_crossed_by(LinkKind::Walk, &sketch);
    let straight = (896.0 - 50.0) / 320.0;
    assert!(Walk::new(&sketch, 40).fetch() < 1.12 * straight);
}

#[test]
fn stairs_are_climbed() {
    let steps: Vec<_> = (0..8).map(|step| (step * 24 - 96, 512, step * 16 + 16)).collect();
    is_crossed_by(LinkKind::Step, &floors(&[&[(-512, 512, 0)], &steps[..]].concat()));
}

#[test]
fn a_ledge_is_dropped_from() {
    is_crossed_by(LinkKind::Drop, &floors(&[(-512, 0, 160), (0, 512, 0)]));
}

#[test]
fn a_gap_over_lava_is_jumped() {
    is_crossed_by(LinkKind::Jump, &with_lava(floors(&[(-512, -100, 0), (100, 512, 0)])));
}

#[test]
fn a_gap_that_is_too_wide_is_not_tried() {
    let mut walk = Walk::new(&with_lava(floors(&[(-512, -200, 0), (200, 512, 0)])), 40);
    assert_eq!(walk.nav.obstacle(0), Some(Obstacle::NoFloorNear));
    (0..80).for_each(|_| walk.tick(|_, legs, around| legs.travel(around, Goal::Pickup(0))));
    assert_eq!(walk.legs[0].progress(), Progress::NoRoute);
}

#[test]
fn a_crate_is_jumped_onto() {
    is_crossed_by(LinkKind::Jump, &floors(&[(-512, 0, 0), (0, 512, 44)]));
}

#[test]
fn a_low_tunnel_is_crouched_through() {
    is_crossed_by(LinkKind::Crouch, &flat_floor().solid([-64, -128, 44], [64, 128, 640]));
}

#[test]
fn a_wall_that_hangs_into_a_pool_is_swum_under_and_the_far_bank_is_climbed() {
    let pool = floors(&[(-512, -256, 0), (256, 512, 0)]).fill("liquids/water", [-256, -128, -256], [256, 128, -4]);
    let sketch = pool.solid([-16, -128, -160], [16, 128, 640]);
    is_crossed_by(LinkKind::Swim, &sketch);
    is_crossed_by(LinkKind::WaterJump, &sketch);
}

fn with_pad(sketch: Sketch) -> Sketch {
    (sketch.volume("trigger_push", [-256, -32, 0], [-192, 32, 8], &[("target", "apex")])).point(
        "target_position",
        [64, 0, 400],
        &[("targetname", "apex")],
    )
}

#[test]
fn a_jump_pad_leads_up_to_a_ledge() {
    is_crossed_by(LinkKind::JumpPad, &with_pad(floors(&[(-512, 128, 0), (128, 512, 256)])));
}

#[test]
fn an_item_on_the_arc_of_a_jump_pad_is_fetched() {
    let room = Sketch::room([-512, -128, 0], [512, 128, 640]).spawn([-448, 0, 0]);

    is_crossed_by(LinkKind::JumpPad, &with_pad(room).point("item_quad", [64, 0, 420], &[("spawnflags", "1")]));
}

#[test]
fn a_teleporter_leads_one_way() {
    let sketch = (flat_floor().solid([-16, -128, 0], [16, 128, 640]))
        .volume("trigger_teleport", [-64, -32, 0], [-32, 32, 96], &[("target", "exit")])
        .point("misc_teleporter_dest", [128, 0, 32], &[("targetname", "exit")]);
    is_crossed_by(LinkKind::Teleporter, &sketch);
    let mut walk = Walk::new(&sketch, 40);
    let home = walk.bodies[0].origin;
    walk.fetch();
    (0..200).for_each(|_| walk.tick(|_, legs, around| legs.travel(around, Goal::Place(home))));
    assert!(walk.legs[0].progress().has_failed() && walk.bodies[0].origin.x > 0.0);
}

#[test]
fn a_lift_is_ridden() {
    let cliff = floors(&[(-512, 128, 0), (128, 512, 256)]);
    is_crossed_by(LinkKind::Lift, &cliff.volume("func_plat", [0, -64, 0], [128, 64, 256], &[]));
}

fn with_door(sketch: Sketch, keys: &[(&str, &str)]) -> Sketch {
    let keys = [&[("angle", "-1"), ("speed", "100")], keys].concat();
    with_doorway(sketch, 96, 32).volume("func_door", [-8, -48, 0], [8, 48, 112], &keys)
}

#[test]
fn a_slow_door_is_waited_for() {
    is_crossed_by(LinkKind::Door, &with_door(flat_floor(), &[]));
}

#[test]
fn a_door_is_opened_by_its_button() {
    let locked = with_door(flat_floor(), &[("targetname", "gate")]);
    assert!(Walk::new(&locked, 40).nav.obstacle(0).is_some());
    let keys = [("target", "gate"), ("angle", "90")];
    is_crossed_by(LinkKind::Button, &locked.volume("func_button", [-256, 120, 24], [-224, 128, 56], &keys));
}

#[test]
fn a_bobbing_platform_ferries_over_lava() {
    let banks = with_lava(floors(&[(-512, -320, 0), (320, 512, 0)]));
    let keys = [("spawnflags", "1"), ("height", "240"), ("speed", "8")];
    is_crossed_by(LinkKind::Platform, &banks.volume("func_bobbing", [-64, -64, -16], [64, 64, 0], &keys));
}

#[test]
fn dodging_never_leaves_a_catwalk_over_lava_or_the_void() {
    let catwalk = |sketch: Sketch| sketch.solid([-256, -40, -16], [256, 40, 0]).spawn([0, 0, 0]);
    let over_lava = with_lava(Sketch::room([-512, -128, -256], [512, 128, 640]));
    for (sketch, tick_rate) in
        [over_lava, Sketch::default()].map(catwalk).iter().flat_map(|s| TICK_RATES.map(|r| (s, r)))
    {
        let (mut walk, mut random, mut covered) = (Walk::new(sketch, tick_rate), Random::new(1, 1), 0.0);
        while walk.time < 60.0 {
            let (velocity, jump, from) = (random.heading() * 320.0, random.chance(0.3), walk.bodies[0].origin);
            (0..tick_rate / 2).for_each(|_| walk.tick(|_, legs, around| legs.roam(around, velocity, jump)));
            covered += walk.bodies[0].origin.distance(from);
        }
        assert!(covered > 5000.0, "it only covered {covered}");
    }
}

#[test]
fn two_who_meet_in_a_narrow_doorway_get_past_each_other() {
    for (width, depth) in [(48, 16), (48, 128), (64, 256), (96, 32)] {
        let both_ways = flat_floor().spawn([448, 0, 0]).on_floor("item_health", [-448, 0, 0]);
        for tick_rate in TICK_RATES {
            let seconds = Walk::new(&with_doorway(both_ways.clone(), width, depth), tick_rate).fetch();
            assert!(seconds < 8.0, "{seconds} s through {width} by {depth} at {tick_rate} ticks");
        }
    }
}

#[test]
fn the_cache_returns_what_was_stored_and_only_for_that_level_and_movement() {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().to_owned());
    let Walk { level, mut game, nav, .. } = Walk::new(&floors(&[(-512, 0, 160), (0, 512, 0)]), 40);
    cache.store(&level, &game, &nav).unwrap();
    assert_eq!(format!("{:?}", cache.load(&level, &game).unwrap().links()), format!("{:?}", nav.links()));
    assert!(cache.load(&flat_floor().level(Mode::Deathmatch), &game).is_none());

    let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let mut bytes = std::fs::read(&file).unwrap();
    game.movement.jump_speed += 1.0;
    assert!(cache.load(&level, &game).is_none());
    bytes[100] ^= 1;
    std::fs::write(&file, bytes).unwrap();
    assert!(cache.load(&level, &Game::openarena()).is_none());
}
