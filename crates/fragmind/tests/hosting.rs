//! The library as a game uses it.

use std::sync::{Arc, Mutex};

use fragmind::*;

const DT: f32 = 0.025;
const WEST: Vec3 = [-10.0, 0.0, 0.0];
const EAST: Vec3 = [10.0, 0.0, 0.0];
/// The nearer of the two gaps in the wall.
const DOORWAY: [Vec3; 2] = [[-0.2, 0.0, -2.0], [0.2, 3.0, 2.0]];

/// A floor with a wall across it, which has a gap in the middle and another at one end.
fn triangles() -> impl Iterator<Item = [Vec3; 3]> {
    let floor = [
        [-14.0, 0.0, -14.0],
        [14.0, 0.0, -14.0],
        [14.0, 0.0, 14.0],
        [-14.0, 0.0, 14.0],
    ];
    let wall = |from: f32, to: f32| {
        [
            [0.0, 0.0, from],
            [0.0, 3.0, from],
            [0.0, 3.0, to],
            [0.0, 0.0, to],
        ]
    };
    [floor, wall(-16.0, -2.0), wall(2.0, 10.0)]
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]])
}

fn game(space: Space) -> Game {
    let mut game = Game::new(space);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    game
}

fn venue() -> Venue {
    Venue::build(
        &game(Space::METRES_Y_UP),
        &Level::from_triangles(triangles()).with_spawns([WEST, EAST]),
    )
    .unwrap()
}

fn distance(a: Vec3, b: Vec3) -> f32 {
    (0..3)
        .map(|axis| (a[axis] - b[axis]).powi(2))
        .sum::<f32>()
        .sqrt()
}

struct Host {
    bots: Bots,
    bot: PlayerId,
    state: PlayerState,
    command: Command,
}

impl Host {
    fn new() -> Self {
        Self::at(&venue(), WEST)
    }

    fn at(venue: &Venue, position: Vec3) -> Self {
        let mut bots = Bots::new(venue, 1);
        let bot = bots.add_bot(Skill::Expert).unwrap();
        Self {
            bots,
            bot,
            state: PlayerState::new(position, 100),
            command: Command::default(),
        }
    }

    fn tick(&mut self) {
        self.bots.update(self.bot, &self.state).unwrap();
        self.bots.think(DT).unwrap();
        self.command = self.bots.command(self.bot).unwrap();
        self.bots.move_bot(self.bot, &mut self.state).unwrap();
    }

    /// Plays until `is_done`, and returns the seconds that it took.
    #[track_caller]
    fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> f32 {
        const MAX_TICKS: u32 = 800;
        for tick in 0..MAX_TICKS {
            self.tick();
            if is_done(self) {
                return tick as f32 * DT;
            }
        }
        let reasons = Vec::from_iter(self.bots.reasons(self.bot).unwrap());
        panic!("at {:?} after {reasons:#?}", self.state.position)
    }

    #[track_caller]
    fn reach(&mut self, place: Vec3) -> f32 {
        self.until(|host| distance(host.state.position, place) < 0.8)
    }

    #[track_caller]
    fn go_to(&mut self, place: Vec3) -> f32 {
        self.bots.order(self.bot, Order::Guard(place)).unwrap();
        self.reach(place)
    }

    fn has_had_reason(&self, why: &str) -> bool {
        self.bots
            .reasons(self.bot)
            .unwrap()
            .any(|reason| reason.why == why)
    }
}

#[test]
fn every_space_gives_the_same_walk_and_the_keys_agree_with_the_velocity() {
    type Convert = fn(Vec3) -> Vec3;
    let spaces: [(f32, Axes, Convert); 4] = [
        (1.0, Axes::YUpRightHanded, |same| same),
        (1.0, Axes::YUpLeftHanded, |[x, y, z]| [x, y, -z]),
        (100.0, Axes::ZUpLeftHanded, |[x, y, z]| {
            [x, z, y].map(|part| 100.0 * part)
        }),
        (39.37, Axes::ZUpRightHanded, |[x, y, z]| {
            [x, -z, y].map(|part| 39.37 * part)
        }),
    ];
    let walks = spaces.map(|(scale, axes, convert)| {
        let level = Level::from_triangles(triangles().map(|triangle| triangle.map(convert)))
            .with_spawns([convert(WEST)]);
        let mut host = Host::at(
            &Venue::build(&game(Space::new(scale, axes).unwrap()), &level).unwrap(),
            convert([-10.0, 0.0, 5.0]),
        );
        host.bots
            .order(host.bot, Order::GoTo(convert([10.0, 0.0, -8.0])))
            .unwrap();
        for _ in 0..20 {
            host.tick();
        }
        assert!(distance(host.command.velocity, host.state.velocity) < 0.5 * scale);
        assert!(host.command.forward > 0.5);
        host.until(|host| distance(host.state.position, convert([10.0, 0.0, -8.0])) < 0.6 * scale)
    });
    assert!(
        walks
            .iter()
            .all(|seconds| (seconds - walks[0]).abs() < 0.1 && *seconds < 4.0),
        "{walks:?}"
    );
}

#[test]
fn a_blocker_is_gone_round_until_it_is_removed_and_a_shut_door_is_operated() {
    let mut host = Host::new();
    let straight = host.go_to(EAST);
    let barrier = host
        .bots
        .add_barrier(&Barrier::new(DOORWAY, BarrierState::Blocked))
        .unwrap();
    assert!((1.3 * straight..2.0 * straight).contains(&host.go_to(WEST)));
    host.bots
        .set_barrier(barrier, &Barrier::new(DOORWAY, BarrierState::Shut))
        .unwrap();
    assert!(
        !host
            .bots
            .is_clear([-5.0, 1.0, 0.0], [5.0, 1.0, 0.0])
            .unwrap()
    );
    host.bots.order(host.bot, Order::GoTo(EAST)).unwrap();
    host.until(|host| host.command.operate);
    assert!((-2.5..0.0).contains(&host.state.position[0]));
    host.bots.remove_barrier(barrier).unwrap();
    assert!(host.reach(EAST) < 0.8 * straight);

    host.bots
        .add_barrier(&Barrier::new(
            [[-0.5, 0.0, -15.0], [0.5, 3.0, 15.0]],
            BarrierState::Blocked,
        ))
        .unwrap();
    host.bots.order(host.bot, Order::GoTo(WEST)).unwrap();
    host.until(|host| host.has_had_reason("no way there"));
}

#[test]
fn an_item_is_fetched_where_it_appears_and_where_it_is_moved_to() {
    let mut host = Host::new();
    host.tick();
    let mut item = Item::new(ItemKind::Armour(100), [9.0, 0.0, -9.0], Some(20.0));
    let id = host.bots.add_item(&item).unwrap();
    assert!(host.reach(item.position) < 5.0);
    item.position = [-9.0, 0.0, 7.0];
    host.bots.set_item(id, &item).unwrap();
    assert!(host.reach(item.position) < 5.0);
    host.bots.remove_item(id).unwrap();
    assert_eq!(
        host.bots.report_pickup(host.bot, id),
        Err(Error::Stale("item"))
    );

    let dropped = Item::new(ItemKind::Armour(40), [-6.0, 0.0, 5.0], None);
    host.bots.add_item(&dropped).unwrap();
    host.bots
        .order(host.bot, Order::GoTo([-7.0, 0.0, 5.5]))
        .unwrap();
    host.reach(dropped.position);
}

#[test]
fn a_bot_on_a_team_goes_for_a_zone_and_brings_a_flag_home() {
    let mut host = Host::new();
    host.bots.set_team(host.bot, Some(Team::Red)).unwrap();
    let zone = host
        .bots
        .add_objective(&Objective::new(
            ObjectiveKind::Zone(1.0),
            [9.0, 0.0, -9.0],
            None,
        ))
        .unwrap();
    assert!(host.until(|host| distance(host.state.position, [9.0, 0.0, -9.0]) < 1.0) < 6.0);
    host.bots.remove_objective(zone).unwrap();
    let mut theirs = Objective::new(ObjectiveKind::Flag, [9.0, 0.0, 9.0], Some(Team::Blue));
    host.bots
        .add_objective(&Objective::new(ObjectiveKind::Flag, WEST, Some(Team::Red)))
        .unwrap();
    let flag = host.bots.add_objective(&theirs).unwrap();
    assert!(host.reach(theirs.position) < 6.0);
    theirs.kind = ObjectiveKind::CarriedFlag(host.bot);
    host.bots.set_objective(flag, &theirs).unwrap();
    assert!(host.reach(WEST) < 6.0);
}

#[derive(Clone, Default)]
struct Sentry(Arc<Mutex<Vec<&'static str>>>);

impl Behaviour for Sentry {
    fn name(&self) -> &'static str {
        "sentry"
    }

    fn enter(&mut self, _: &mut Bot) {
        self.0.lock().unwrap().push("enter");
    }

    fn update(&mut self, bot: &mut Bot) -> Transition {
        match (bot.enemy(), bot.health()) {
            (_, ..10) => return Transition::Done("is too weak"),
            (Some(_), _) if bot.position()[0] < 0.0 => {
                return Transition::SuspendFor(Box::new(Order::GoTo(EAST)), "has seen someone");
            }
            (enemy, _) => bot.shoot_at(enemy),
        }
        Transition::Continue
    }

    fn exit(&mut self, bot: &mut Bot) {
        bot.say("off duty");
        self.0.lock().unwrap().push("exit");
    }
}

#[test]
fn a_hosts_brain_suspends_for_others_outlives_a_death_and_hands_back_when_done() {
    let mut host = Host::new();
    let sentry = Sentry::default();
    host.bots.set_brain(host.bot, sentry.clone()).unwrap();
    let person = host.bots.add_person("Visitor", None).unwrap();
    host.bots
        .update(person, &PlayerState::new([-5.0, 0.0, 1.0], 100))
        .unwrap();
    host.until(|host| host.has_had_reason("has seen someone"));
    host.until(|host| host.command.fire && host.bots.target(host.bot) == Ok(Some(person)));
    host.bots.remove(person).unwrap();
    for health in [0, 100] {
        host.state.health = health;
        host.tick();
    }
    assert_eq!(
        (
            host.bots.behaviour(host.bot),
            sentry.0.lock().unwrap().clone()
        ),
        (Ok("sentry"), vec!["enter", "exit", "enter"])
    );
    assert_eq!(
        host.bots.next_notice(),
        Some(Notice::Said(host.bot, "off duty".to_owned()))
    );
    host.state.health = 5;
    host.until(|host| host.bots.behaviour(host.bot) == Ok("patrol"));
}

#[test]
fn a_person_is_followed_until_the_bot_is_told_to_resume() {
    let mut host = Host::new();
    let leader = host.bots.add_person("Leader", Some(Team::Red)).unwrap();
    host.bots.set_team(host.bot, Some(Team::Red)).unwrap();
    host.bots
        .update(leader, &PlayerState::new(EAST, 100))
        .unwrap();
    host.bots.order(host.bot, Order::Follow(leader)).unwrap();
    assert!(host.until(|host| distance(host.state.position, EAST) < 3.5) < 4.0);
    assert_eq!(host.bots.behaviour(host.bot), Ok("follow player"));
    host.bots.resume(host.bot).unwrap();
    host.tick();
    assert_ne!(host.bots.behaviour(host.bot), Ok("follow player"));
    assert!(
        matches!(host.bots.command(leader), Err(Error::Invalid(problem)) if problem.contains("Leader is a person"))
    );
}

#[test]
fn the_console_fills_the_match_and_makes_room_for_a_person() {
    let mut host = Host::new();
    host.bots
        .console("bot_quota_mode fill; bot_quota 3")
        .unwrap();
    assert!(
        [(); 2]
            .map(|()| host.bots.next_notice())
            .iter()
            .all(|notice| matches!(notice, Some(Notice::Joined(_))))
    );
    host.bots.add_person("Visitor", None).unwrap();
    host.tick();
    assert!(matches!(host.bots.next_notice(), Some(Notice::Left(_))));
    assert!(host.bots.bots().count() == 2);
    assert_eq!(host.bots.console("bot_quota").unwrap(), "bot_quota 3");
    assert!(
        host.bots
            .console("bot_qouta 1")
            .unwrap_err()
            .to_string()
            .contains("did you mean bot_quota")
    );
}

#[test]
fn lines_and_the_stream_show_the_level_and_the_route() {
    let mut host = Host::new();
    host.bots.start_stream();
    host.bots
        .add_item(&Item::new(ItemKind::Powerup, [5.0, 9.0, 5.0], Some(60.0)))
        .unwrap();
    host.bots.order(host.bot, Order::GoTo(EAST)).unwrap();
    for _ in 0..2 {
        host.tick();
    }
    let mut lines = Vec::new();
    host.bots.draw_level(|line| lines.push(line));
    host.bots
        .draw_bot(host.bot, |line| lines.push(line))
        .unwrap();
    let last = |meaning| lines.iter().rfind(|line| line.meaning == meaning).unwrap();
    assert!(distance(last(Meaning::Route).to, EAST) < 0.5);
    assert!(last(Meaning::Area).from[1].abs() < 0.05);
    assert!(distance(last(Meaning::UnreachableItem).from, [5.0, 9.0, 5.0]) < 0.5);
    let stream = String::from_iter(host.bots.stream());
    assert!(
        ["fragmind", "scenery", "layout", "snapshot", "minds"]
            .iter()
            .all(|kind| stream.contains(&format!(r#""type":"{kind}""#)))
    );
}

#[test]
fn a_map_file_brings_its_spawns_and_items_and_its_navigation_is_cached() {
    let game = Game::load("openarena", Space::QUAKE).unwrap();
    let cache = tempfile::tempdir().unwrap();
    let venue = Venue::build(
        &game,
        &Level::from_file("cistern").with_cache(cache.path(), 0),
    )
    .unwrap();
    let mut host = Host::at(&venue, venue.spawns().next().unwrap());
    let items = Vec::from_iter(host.bots.items());
    host.until(|host| {
        items.iter().any(|(_, item)| {
            matches!(item.kind, ItemKind::Weapon(_))
                && distance(item.position, host.state.position) < 40.0
        })
    });
    assert_eq!(cache.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_level_that_cannot_be_played_says_why() {
    let problem = |game: &Game, level: Level| Venue::build(game, &level).err().unwrap().to_string();
    let armed = game(Space::METRES_Y_UP);
    let level = || Level::from_triangles(triangles());
    assert!(problem(&armed, level()).contains("no spawn point"));
    assert!(
        problem(&armed, level().with_spawns([[0.0, -50.0, 0.0]])).contains("units and the up axis")
    );
    assert!(problem(&armed, level().with_spawns([[f32::NAN; 3]])).contains("must be a number"));
    assert!(problem(&armed, Level::from_file("nowhere/yard.glb")).contains("no such file"));
    assert!(
        problem(&Game::new(Space::METRES_Y_UP), level().with_spawns([WEST])).contains("no weapon")
    );
}

#[test]
fn the_readme_has_the_shortest_example_in_30_lines() {
    let example = include_str!("../examples/shortest.rs");
    assert!(include_str!("../../../README.md").contains(example));
    assert!(example.lines().count() <= 30);
}

#[test]
fn a_cache_that_cannot_be_written_is_a_warning() {
    let game = Game::load("openarena", Space::QUAKE).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let blocked = folder.path().join("not-a-folder");
    std::fs::write(&blocked, "mine").unwrap();
    let warnings = |level: Level| Venue::build(&game, &level).unwrap().warnings().join("\n");
    let range = || Level::from_file("range");
    assert!(warnings(range().with_cache(&blocked, 0)).contains("not-a-folder"));
    assert!(
        warnings(range().with_cache(folder.path(), 0).with_cache_limit(9)).contains("limit of 9 B")
    );
    assert_eq!(warnings(range().with_cache(folder.path(), 0)), "");
}
