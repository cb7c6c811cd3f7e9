//! How a team shares out its bots over the objectives, and how they behave there.

use fragmind::{
    BotOptions, Bots, Game, Level, Objective, ObjectiveKind, Order, PlayerId, PlayerState, Skill,
    Space, Team, Vec3, Venue, Weapon,
};

const TICK_SECONDS: f32 = 0.025;
const ZONE_RADIUS: f32 = 4.0;
const ZONES: [Vec3; 2] = [[-20.0, 0.0, -20.0], [20.0, 0.0, -20.0]];
const SPAWNS: [Vec3; 3] = [[-18.0, 0.0, 50.0], [0.0, 0.0, 50.0], [18.0, 0.0, 50.0]];
const GRENADE: usize = 1;
const BLAST_RADIUS: f32 = 4.0;

/// A yard with a building in its middle, which leaves a lane on either side.
fn yard() -> Venue {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    let mut grenade = Weapon::new("grenade", 100, 2.0);
    grenade.projectile_speed = 15.0;
    grenade.projectile_gravity = 9.8;
    grenade.splash_radius = BLAST_RADIUS;
    game.add_weapon(&grenade).unwrap();

    let floor = [
        [-30.0, 0.0, -30.0],
        [30.0, 0.0, -30.0],
        [30.0, 0.0, 60.0],
        [-30.0, 0.0, 60.0],
    ];
    let corners = [
        [-12.0, -12.0],
        [12.0, -12.0],
        [12.0, 30.0],
        [-12.0, 30.0],
        [-12.0, -12.0],
    ];
    let walls = corners
        .array_windows()
        .map(|&[[x0, z0], [x1, z1]]| [[x0, 0.0, z0], [x0, 4.0, z0], [x1, 4.0, z1], [x1, 0.0, z1]]);
    let triangles = walls
        .chain([floor])
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Venue::build(&game, &Level::from_triangles(triangles).with_spawns(SPAWNS)).unwrap()
}

fn distance(a: Vec3, b: Vec3) -> f32 {
    (a[0] - b[0]).hypot(a[2] - b[2])
}

struct Squad {
    bots: Bots,
    players: Vec<(PlayerId, PlayerState)>,
    people: Vec<(PlayerId, PlayerState)>,
}

impl Squad {
    fn at(venue: &Venue, seed: u64, places: impl IntoIterator<Item = Vec3>) -> Self {
        let mut bots = Bots::new(venue, seed);
        let mut options = BotOptions::from(Skill::Hard);
        options.team = Some(Team::Red);
        let mut add = |place: Vec3| {
            (
                bots.add_bot(options.clone()).unwrap(),
                PlayerState::new(place, 100),
            )
        };
        let players = places.into_iter().map(&mut add).collect();
        Self {
            bots,
            players,
            people: Vec::new(),
        }
    }

    fn add_zone(&mut self, place: Vec3, owner: Team) {
        let zone = Objective::new(ObjectiveKind::Zone(ZONE_RADIUS), place, Some(owner));
        self.bots.add_objective(&zone).unwrap();
    }

    fn tick(&mut self) {
        for (id, state) in self.players.iter().chain(&self.people) {
            self.bots.update(*id, state).unwrap();
        }
        self.bots.think(TICK_SECONDS).unwrap();
        for (id, state) in &mut self.players {
            self.bots.move_bot(*id, state).unwrap();
        }
    }

    fn play(&mut self, seconds: f32) {
        for _ in 0..(seconds / TICK_SECONDS) as u32 {
            self.tick();
        }
    }

    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.players.iter().map(|(_, state)| state.position)
    }

    fn count_in(&self, zone: Vec3) -> usize {
        self.positions()
            .filter(|&position| distance(position, zone) < ZONE_RADIUS)
            .count()
    }
}

fn in_a_row(count: u8) -> impl Iterator<Item = Vec3> {
    (0..count).map(|index| [-25.0 + 1.5 * f32::from(index), 0.0, -10.0])
}

#[test]
fn five_defenders_of_two_zones_split_three_and_two_and_stand_apart() {
    let venue = yard();
    for seed in 0..20 {
        let mut squad = Squad::at(&venue, seed, in_a_row(5));
        for zone in ZONES {
            squad.add_zone(zone, Team::Red);
        }
        squad.play(20.0);
        assert_eq!(
            ZONES.map(|zone| squad.count_in(zone)),
            [3, 2],
            "seed {seed}"
        );
        for (index, position) in squad.positions().enumerate() {
            assert!(
                squad
                    .positions()
                    .skip(index + 1)
                    .all(|other| distance(position, other) > 1.0),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_zone_that_people_hold_gets_fewer_bots() {
    let mut squad = Squad::at(&yard(), 0, in_a_row(2));
    for zone in ZONES {
        squad.add_zone(zone, Team::Red);
    }
    for offset in [-1.0, 1.0] {
        let person = squad.bots.add_person("person", Some(Team::Red)).unwrap();
        squad.people.push((
            person,
            PlayerState::new([ZONES[0][0] + offset, 0.0, ZONES[0][2]], 100),
        ));
    }
    squad.play(20.0);
    assert_eq!(ZONES.map(|zone| squad.count_in(zone)), [0, 2]);
}

#[test]
fn attackers_come_by_both_lanes_and_arrive_together() {
    const SITE: Vec3 = [0.0, 0.0, -20.0];

    let mut squad = Squad::at(&yard(), 0, [[-2.0, 0.0, 35.0], [-2.0, 0.0, 58.0]]);
    squad.add_zone(SITE, Team::Blue);
    let mut lanes = [0.0; 2];
    let mut arrivals = [None; 2];
    for tick in 0..1600 {
        squad.tick();
        for (bot, position) in squad.positions().enumerate() {
            if position[2] > 0.0 {
                lanes[bot] = position[0].signum();
            }
            if distance(position, SITE) < ZONE_RADIUS {
                arrivals[bot].get_or_insert(tick as f32 * TICK_SECONDS);
            }
        }
    }
    assert_ne!(lanes[0], lanes[1]);
    let [first, second] = arrivals.map(Option::unwrap);
    assert!((first - second).abs() < 2.0, "{first} and {second}");
}

#[test]
fn a_guard_gets_clear_of_a_grenade_and_goes_back_afterwards() {
    const POST: Vec3 = [-20.0, 0.0, 40.0];

    let venue = yard();
    for seed in 0..20 {
        let mut squad = Squad::at(&venue, seed, [POST]);
        squad
            .bots
            .order(squad.players[0].0, Order::Guard(POST))
            .unwrap();
        squad.play(1.0);
        let angle = seed as f32;
        let grenade = [POST[0] + angle.cos(), 0.1, POST[2] + angle.sin()];
        for _ in 0..80 {
            squad
                .bots
                .report_projectile(1, None, GRENADE, grenade, [0.0; 3])
                .unwrap();
            squad.tick();
        }
        assert!(
            distance(squad.players[0].1.position, grenade) > BLAST_RADIUS,
            "seed {seed}"
        );
        squad.play(3.0);
        assert!(
            distance(squad.players[0].1.position, POST) < 1.0,
            "seed {seed}"
        );
    }
}
