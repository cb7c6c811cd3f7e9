//! A game that tells whole frames, with nothing but the library's documented items.

use fragmind::native::{
    self, Body, Console, Frame, Inventory, Machinery, Player, Reply, Script, Status, Vec3,
};
use fragmind::{BotOptions, Bots, Error, Game, Level, Order, Skill, Space, Team, Venue, Weapon};

const DT: f32 = 0.025;

/// A bot in slot 2, and a person in slot 5 who stands still.
struct Floor {
    bots: Bots,
    machinery: Machinery,
    status: Status,
    time: f64,
}

impl Floor {
    fn new() -> Self {
        let mut game = Game::new(Space::QUAKE);
        game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
        let floor = [
            [-1500.0, -900.0, 0.0],
            [1500.0, -900.0, 0.0],
            [0.0, 1500.0, 0.0],
        ];
        let venue = Venue::build(
            &game,
            &Level::from_triangles([floor]).with_spawns([[0.0; 3]]),
        )
        .unwrap();
        let mut bots = Bots::new(&venue, 1);
        bots.seat(2, BotOptions::from(Skill::Expert).try_into().unwrap());
        let body = Body {
            ground: Some(native::Hit::World),
            ..Body::at(Vec3::Z * 24.5)
        };
        let status = Status::new(
            body,
            Inventory {
                health: 100,
                weapons: 1,
                ..Inventory::default()
            },
            0,
        );
        Self {
            bots,
            machinery: venue.machinery(0.0),
            status,
            time: 0.0,
        }
    }

    fn tick(&mut self) -> fragmind::Result<native::Command> {
        let person = Player {
            id: 5,
            origin: Vec3::new(400.0, 100.0, 24.5),
            on_ground: true,
            ..Player::default()
        };
        let frame = Frame {
            players: &[person],
            ..Frame::empty(self.time, DT, &self.machinery)
        };
        let decision = self.bots.think_alone(2, &frame, &self.status)?;
        self.status.body.origin += decision.velocity.unwrap_or_default().with_z(0.0) * DT;
        self.status.body.view = decision.command.view;
        self.time += f64::from(DT);
        Ok(decision.command)
    }
}

#[test]
fn a_seated_bot_fights_whom_a_frame_shows_and_takes_orders_like_any_other() {
    let mut floor = Floor::new();
    assert!((0..80).any(|_| floor.tick().unwrap().attack));
    let bot = floor.bots.player_in(2).unwrap();
    assert!(floor.bots.player_in(5).is_some());
    assert!(floor.bots.target(bot).unwrap() == floor.bots.player_in(5));

    floor
        .bots
        .order(bot, Order::Guard([-400.0, -300.0, 0.0]))
        .unwrap();
    for _ in 0..200 {
        floor.tick().unwrap();
    }
    assert!(
        floor
            .status
            .body
            .origin
            .distance(Vec3::new(-400.0, -300.0, 24.0))
            < 32.0
    );
    assert!(
        floor
            .bots
            .reasons(bot)
            .unwrap()
            .any(|reason| reason.why == "ordered")
    );
}

#[test]
fn a_frame_that_names_what_the_game_lacks_is_refused_and_the_bot_plays_on() {
    let mut floor = Floor::new();
    let valid = floor.status;
    let on_no_mover = Body {
        ground: Some(native::Hit::Mover(0)),
        ..valid.body
    };
    let view = native::Angles {
        pitch: 0.0,
        yaw: f32::NAN,
    };
    let bodies = [
        Body::at(Vec3::NAN),
        on_no_mover,
        Body { view, ..valid.body },
    ];
    for wrong in bodies
        .map(|body| Status { body, ..valid })
        .into_iter()
        .chain([Status { weapon: 7, ..valid }])
    {
        floor.status = wrong;
        assert!(matches!(floor.tick(), Err(Error::Invalid(_))));
    }
    floor.status = valid;
    assert!((0..80).any(|_| floor.tick().unwrap().attack));
}

#[test]
fn a_console_of_the_games_own_tunes_the_bots_and_leaves_the_rest_to_it() {
    let mut floor = Floor::new();
    let mut console = Console::new(0);
    console.submit(Script::typed("botdontshoot 1; status"));
    assert_eq!(
        console.step(0.0, [].into_iter(), Some(&mut floor.bots)),
        Some(Reply::Status)
    );
    assert!((0..80).all(|_| !floor.tick().unwrap().attack));
}

#[test]
fn a_persons_name_and_team_follow_the_frames() {
    let Floor {
        mut bots,
        machinery,
        status,
        ..
    } = Floor::new();
    for (name, team, told) in [
        ("Ann", Team::Red, native::Team::Red),
        ("Anne", Team::Blue, native::Team::Blue),
    ] {
        let players = &[Player {
            team: Some(told),
            ..Player::default()
        }];
        let names = &[name.to_owned()];
        bots.think_alone(
            2,
            &Frame {
                players,
                names,
                ..Frame::empty(0.0, DT, &machinery)
            },
            &status,
        )
        .unwrap();
        let person = bots.player_in(0).unwrap();
        assert_eq!(
            (bots.name(person), bots.team(person)),
            (Ok(name), Ok(Some(team)))
        );
    }
}

fn venue_of(map: &str, game: &str, mode: native::Mode) -> Venue {
    let level = Level::from_file(format!(
        "{}/../formats/maps/{map}.map",
        env!("CARGO_MANIFEST_DIR")
    ))
    .in_mode(mode);
    Venue::build(&Game::load(game, Space::QUAKE).unwrap(), &level).unwrap()
}

#[test]
fn a_mover_goes_when_it_is_set_off_and_stands_where_it_is_placed() {
    let venue = venue_of("cistern", "openarena", native::Mode::Deathmatch);
    let mut machinery = venue.machinery(0.0);
    let lift = |machinery: &Machinery| venue.movers(machinery).next().unwrap();
    let (model, at_rest) = lift(&machinery);
    for mover in [0, u16::MAX] {
        venue.set_off(&mut machinery, mover, None);
    }
    venue.run_movers(&mut machinery, 0.2);
    assert!(lift(&machinery).1.z > at_rest.z + 10.0);
    venue.place_mover(&mut machinery, model, [at_rest, Vec3::ZERO], 0.0);
    assert_eq!(lift(&machinery).1, at_rest);
}

#[test]
fn a_venue_tells_what_the_numbers_stand_for() {
    let venue = venue_of("labs", "industry", native::Mode::Industry);
    assert!(venue.spawn(0).is_some());
    assert!(venue.spawn(9999).is_none());
    assert!(venue.pickups().any(|(_, item)| item.is_some()));
    assert!(venue.sites().count() > 2);
}

#[test]
fn voice_lines_outlast_a_level() {
    let mut bots = Floor::new().bots;
    let wine =
        "[commands]\nwine = { says = [\"Wine?\"], heard = [\"wine\"], answers = [\"fired\"] }";
    bots.add_voice_lines(&format!(
        "{wine}\n[contexts]\nfired = [\"wine\"]\ntoast1 = [\"wine\"]"
    ))
    .unwrap();
    bots.add_voice_lines("[contexts]\ntoast2 = [\"wine\"]")
        .unwrap();
    bots.change_level(&venue_of("labs", "industry", native::Mode::Deathmatch));
    assert_eq!(bots.hear(bots.player_in(2).unwrap(), "Any wine?"), Ok(true));
}

#[test]
fn a_bot_walks_to_an_objective_that_is_used_and_holds_the_key_only_there() {
    const RADIUS: f32 = 64.0;
    let Floor {
        mut bots,
        machinery,
        mut status,
        ..
    } = Floor::new();
    status.team = Some(native::Team::Red);
    let site = Vec3::new(500.0, 200.0, 24.5);
    let kind = native::ObjectiveKind::Use { radius: RADIUS };
    let objectives = &[native::Objective::new(
        7,
        "site",
        kind,
        Some(native::Team::Blue),
        site,
    )];
    let mut ticks_in_use = 0;
    for tick in 0..200 {
        let frame = Frame {
            objectives,
            ..Frame::empty(f64::from(tick) * f64::from(DT), DT, &machinery)
        };
        let decision = bots.think_alone(2, &frame, &status).unwrap();
        assert!(!decision.command.operate || status.body.origin.distance(site) < RADIUS);
        ticks_in_use += usize::from(decision.command.operate);
        status.body.origin += decision.velocity.unwrap_or_default().with_z(0.0) * DT;
    }
    assert!(ticks_in_use > 100, "{ticks_in_use}");
}

#[test]
fn more_rounds_spent_than_a_clip_holds_are_refused() {
    let venue = venue_of("cistern", "halflife", native::Mode::Deathmatch);
    let mut bots = Bots::new(&venue, 1);
    bots.seat(0, BotOptions::from(Skill::Expert).try_into().unwrap());
    let mut inventory = Inventory {
        health: 100,
        weapons: 0b111,
        ..Inventory::default()
    };
    inventory.spent.fill(u8::MAX);
    let status = Status::new(Body::at(venue.spawn(0).unwrap()), inventory, 0);
    let refusal = bots
        .think_frame(&Frame::empty(0.0, DT, &venue.machinery(0.0)), &[status])
        .unwrap_err();
    assert!(
        refusal.to_string().starts_with("spent is 255 for "),
        "{refusal}"
    );
}
