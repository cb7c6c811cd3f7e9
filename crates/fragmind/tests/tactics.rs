//! A tactical game on the plain API: cover, magazines, what a bot perceives, and the tools of a behaviour.

use std::sync::mpsc;

use fragmind::*;

const TICK_SECONDS: f32 = 0.025;
const RIFLE: WeaponId = 0;
const ENEMY: Vec3 = [25.0, 0.0, 0.0];
/// This is in the enemy's sight, 3 m from the wall's shadow.
const IN_THE_OPEN: Vec3 = [-1.0, 0.0, 5.0];
const BEHIND_THE_WALL: Vec3 = [-1.0, 0.0, 0.0];

fn game() -> Game {
    let mut game = Game::new(Space::METRES_Y_UP);
    let mut rifle = Weapon::new("rifle", 26, 0.1);
    rifle.magazine = 30;
    rifle.reload_time = 2.0;
    rifle.aimed_spread = Some(0.3);
    rifle.moving_spread = Some(5.0);
    rifle.crouched_spread_factor = 0.7;
    rifle.recoil = 1.5;
    game.add_weapon(&rifle).unwrap();
    game
}

/// Returns a wall in the plane `x`, between two values of Z.
fn wall(x: f32, [from, to]: [f32; 2], height: f32) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = [
        [x, 0.0, from],
        [x, height, from],
        [x, height, to],
        [x, 0.0, to],
    ];
    [[a, b, c], [a, c, d]]
}

/// The level is a field, 100 m by 40, with a high wall in the middle and a low one to the west.
fn field(game: &Game) -> Venue {
    let [a, b, c, d] = [
        [-50.0, 0.0, -20.0],
        [50.0, 0.0, -20.0],
        [50.0, 0.0, 20.0],
        [-50.0, 0.0, 20.0],
    ];
    let triangles = [
        [[a, b, c], [a, c, d]],
        wall(0.0, [-2.0, 2.0], 3.0),
        wall(-30.0, [10.0, 14.0], 1.3),
    ];
    Venue::build(
        game,
        &Level::from_triangles(triangles.concat()).with_spawns([IN_THE_OPEN]),
    )
    .unwrap()
}

/// A bot that looks east, and a person who stands still.
struct Duel {
    bots: Bots,
    bot: PlayerId,
    state: PlayerState,
    enemy: PlayerId,
    enemy_state: PlayerState,
}

impl Duel {
    fn new(game: &Game) -> Self {
        Self::prepared(game, |_| ())
    }

    /// `prepare` runs before the bot has its first look.
    fn prepared(game: &Game, prepare: impl FnOnce(&mut Self)) -> Self {
        let mut bots = Bots::new(&field(game), 1);
        let mut state = PlayerState::new(IN_THE_OPEN, 100);
        state.aim = [1.0, 0.0, 0.0];
        state.weapon = Some(RIFLE);
        state.magazine = Some(30);
        let mut duel = Self {
            bot: bots.add_bot(Skill::Hard).unwrap(),
            enemy: bots.add_person("Enemy", None).unwrap(),
            bots,
            state,
            enemy_state: PlayerState::new(ENEMY, 100),
        };
        prepare(&mut duel);
        duel.tick();
        duel.state.aim = [0.0; 3];
        duel
    }

    fn tick(&mut self) -> Command {
        self.bots.update(self.bot, &self.state).unwrap();
        self.bots.update(self.enemy, &self.enemy_state).unwrap();
        self.bots.think(TICK_SECONDS).unwrap();
        self.bots.move_bot(self.bot, &mut self.state).unwrap();
        self.bots.command(self.bot).unwrap()
    }

    fn seconds_until(
        &mut self,
        max_seconds: f32,
        is_done: impl Fn(&Self, Command) -> bool,
    ) -> Option<f32> {
        let ticks = (0..(max_seconds / TICK_SECONDS) as u32).find(|_| {
            let command = self.tick();
            is_done(self, command)
        });
        ticks.map(|ticks| ticks as f32 * TICK_SECONDS)
    }

    fn is_hidden(&self) -> bool {
        let [x, _, z] = self.state.position;
        !self
            .bots
            .is_clear([x, 1.0, z], [ENEMY[0], 1.6, ENEMY[2]])
            .unwrap()
    }

    /// Runs a function as the bot's brain.
    fn set_brain(&mut self, update: impl FnMut(&mut Bot<'_, '_>) + Send + 'static) {
        self.bots.set_brain(self.bot, Scripted(update)).unwrap();
    }

    fn ask<T: Send + 'static>(&mut self, question: fn(&mut Bot<'_, '_>) -> T) -> T {
        let (sender, answers) = mpsc::channel();
        self.set_brain(move |bot| drop(sender.send(question(bot))));
        self.tick();
        answers.try_recv().unwrap()
    }
}

struct Scripted<F>(F);

impl<F: FnMut(&mut Bot<'_, '_>) + Send> Behaviour for Scripted<F> {
    fn name(&self) -> &'static str {
        "scripted"
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        self.0(bot);
        Transition::Continue
    }
}

#[test]
fn at_long_range_a_bot_crouches_and_fires_in_bursts_down_the_sights() {
    let mut duel = Duel::new(&game());
    duel.seconds_until(3.0, |_, command| command.fire).unwrap();
    let commands: Vec<Command> = (0..100).map(|_| duel.tick()).collect();
    let mut shots = commands.iter().filter(|command| command.fire);
    assert!(shots.all(|shot| shot.sights && shot.crouch && shot.velocity == [0.0; 3]));
    let bursts = commands
        .windows(2)
        .filter(|pair| !pair[0].fire && pair[1].fire)
        .count();
    assert!(bursts >= 2, "{bursts}");
}

#[test]
fn a_badly_hurt_bot_takes_the_cover_that_is_three_metres_away() {
    let mut duel = Duel::new(&game());
    duel.state.health = 20;
    assert!(
        duel.seconds_until(2.5, |duel, _| duel.is_hidden())
            .is_some()
    );
}

#[test]
fn a_bot_that_runs_low_in_a_fight_reloads_out_of_sight() {
    let mut duel = Duel::new(&game());
    duel.seconds_until(3.0, |_, command| command.fire).unwrap();
    duel.state.magazine = Some(0);
    duel.seconds_until(4.0, |_, command| command.reload)
        .unwrap();
    assert!(duel.is_hidden(), "{:?}", duel.state.position);
}

#[test]
fn smoke_thick_foliage_and_camouflage_hide_an_enemy() {
    let seconds_to_notice = |prepare: &dyn Fn(&mut Duel)| {
        let mut duel = Duel::prepared(&game(), prepare);
        duel.set_brain(|bot| {
            bot.watch(Some(ENEMY));
            bot.shoot_at(bot.enemy());
        });
        duel.seconds_until(6.0, |duel, _| duel.bots.target(duel.bot).unwrap().is_some())
    };
    let through_foliage = |sight_depth: f32| {
        let foliage = Concealment::foliage([12.0, 1.5, 2.5], 3.0, sight_depth);
        seconds_to_notice(&|duel| drop(duel.bots.add_concealment(&foliage)))
    };
    let with_camouflage =
        |camouflage: f32| seconds_to_notice(&|duel| duel.enemy_state.camouflage = camouflage);

    assert_eq!(through_foliage(0.0), None);
    assert_eq!(through_foliage(4.0), None);
    assert!(through_foliage(8.0).is_some());
    assert!(with_camouflage(0.8).unwrap() > with_camouflage(0.0).unwrap());
    assert_eq!(with_camouflage(1.0), None);
}

#[test]
fn a_shot_is_heard_as_far_as_the_game_says() {
    let is_heard_at_66_metres = |range: f32| {
        let mut game = game();
        let mut ranges = game.sound_ranges();
        ranges.shot = range;
        game.set_sound_ranges(ranges).unwrap();
        let mut duel = Duel::new(&game);
        duel.seconds_until(3.0, |_, command| command.fire).unwrap();
        duel.set_brain(|bot| bot.stand());
        duel.state.position = [-41.0, 0.0, 0.0];
        duel.enemy_state.camouflage = 1.0;
        duel.seconds_until(2.0, |_, _| false);
        duel.bots.report_shot(duel.enemy, RIFLE).unwrap();
        duel.seconds_until(0.5, |_, _| false);
        duel.ask(|bot| bot.contacts().any(|contact| contact.age < 1.0))
    };
    assert!(!is_heard_at_66_metres(32.0));
    assert!(is_heard_at_66_metres(100.0));
}

#[test]
fn a_behaviour_finds_cover_a_place_to_fire_from_and_a_flank() {
    let mut duel = Duel::new(&game());
    let (cover, peek) = duel.ask(|bot| {
        let query = PlaceQuery::new(bot.position(), 3.0)
            .require(PlaceTest::CoverFrom(ENEMY))
            .prefer(PlaceTest::Nearness, 1.0);
        let cover = bot.best_place(&query).unwrap().unwrap().position;
        let peek = bot.firing_position(cover, ENEMY).unwrap();
        assert!(!bot.has_sight(cover, ENEMY) && bot.has_sight(peek, ENEMY));
        (cover, peek)
    });
    assert!(
        (-3.0..0.0).contains(&cover[0]) && (0.0..2.0).contains(&cover[2]),
        "{cover:?}"
    );
    assert!(peek[2] > cover[2]);

    let flank = duel.ask(|bot| {
        let test = PlaceTest::Flank {
            enemy: ENEMY,
            front: bot.position(),
        };
        let query = PlaceQuery::new(bot.position(), 9.0)
            .prefer(test, 3.0)
            .prefer(PlaceTest::Nearness, 1.0);
        bot.best_place(&query).unwrap().unwrap().position
    });
    assert!(flank[0] > ENEMY[0] - 5.0, "{flank:?}");

    let (round_the_wall, off_the_field) = duel.ask(|bot| {
        (
            bot.travel_time(BEHIND_THE_WALL, [1.0, 0.0, 0.0]),
            bot.travel_time(BEHIND_THE_WALL, [0.0, 0.0, 90.0]),
        )
    });
    assert!(
        (0.55..1.2).contains(&round_the_wall.unwrap()),
        "{round_the_wall:?}"
    );
    assert_eq!(off_the_field, None);
    assert!(duel.ask(|bot| {
        bot.best_place(&PlaceQuery::new([f32::NAN; 3], 1.0))
            .is_err()
    }));
}

#[test]
fn cover_and_chokepoints_follow_the_level_as_it_changes() {
    let count_near = |bots: &Bots, meaning: Meaning, x: f32| {
        let mut count = 0;
        bots.draw_cover(|line| {
            count += usize::from(line.meaning == meaning && (line.from[0] - x).abs() < 2.0)
        });
        count
    };
    let mut bots = Duel::new(&game()).bots;
    assert!(count_near(&bots, Meaning::HighCover, 0.0) > 0);
    assert!(count_near(&bots, Meaning::LowCover, -30.0) > 0);
    assert_eq!(count_near(&bots, Meaning::LowCover, 0.0), 0);
    assert_eq!(count_near(&bots, Meaning::Chokepoint, 15.0), 0);

    let with_doorway = [wall(15.0, [-20.0, -0.8], 3.0), wall(15.0, [0.8, 20.0], 3.0)].concat();
    let added = bots
        .add_geometry(&Geometry::from_triangles(Space::METRES_Y_UP, &with_doorway).unwrap())
        .unwrap();
    bots.finish_rebuilding();
    assert!(count_near(&bots, Meaning::HighCover, 15.0) > 0);
    assert_eq!(count_near(&bots, Meaning::Chokepoint, 15.0), 1);

    bots.remove_geometry(added).unwrap();
    bots.finish_rebuilding();
    assert_eq!(count_near(&bots, Meaning::HighCover, 15.0), 0);
}

#[test]
fn a_route_keeps_behind_a_wall_when_it_is_to_shun_an_enemys_sight() {
    let seconds_in_sight = |shunned: Option<Vec3>| {
        let mut duel = Duel::new(&game());
        let screen =
            Geometry::from_triangles(Space::METRES_Y_UP, &wall(5.0, [-13.0, 13.0], 3.0)).unwrap();
        duel.bots.add_geometry(&screen).unwrap();
        duel.bots.finish_rebuilding();
        duel.state.position = [7.0, 0.0, 15.0];
        duel.set_brain(move |bot| {
            bot.avoid_sight_of(shunned);
            bot.go_to([7.0, 0.0, -15.0]);
        });
        let mut seconds = 0.0;
        while duel.state.position[2] > -14.0 && seconds < 20.0 {
            duel.tick();
            seconds += if duel.is_hidden() {
                0.001
            } else {
                TICK_SECONDS
            };
        }
        seconds
    };
    assert!(seconds_in_sight(Some(ENEMY)) < 0.5 * seconds_in_sight(None));
}

#[test]
fn a_bot_plants_beside_a_crate_that_is_on_the_middle_of_the_site() {
    let mut duel = Duel::new(&game());
    duel.enemy_state.health = 0;
    duel.bots.set_team(duel.bot, Some(Team::Red)).unwrap();
    duel.bots
        .add_barrier(&Barrier::new(
            [[-21.5, 0.0, -1.5], [-18.5, 3.0, 1.5]],
            BarrierState::Blocked,
        ))
        .unwrap();
    duel.bots.finish_rebuilding();
    let site = ObjectiveKind::BombSite {
        radius: 4.0,
        seconds: 3.0,
    };
    duel.bots
        .add_objective(&Objective::new(site, [-20.0, 0.0, 0.0], Some(Team::Blue)))
        .unwrap();

    duel.seconds_until(40.0, |_, command| command.operate)
        .unwrap();
    assert_eq!(duel.seconds_until(3.0, |_, command| !command.operate), None);
    let [x, _, z] = duel.state.position;
    assert!((x + 20.0).hypot(z) < 4.0, "{x} {z}");
}
