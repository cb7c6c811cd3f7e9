//! A grenade that a host's behaviour throws.

use fragmind::{
    Behaviour, Bot, Bots, Game, Level, PlayerState, Skill, Space, Transition, Vec3, Venue, Weapon,
    WeaponId,
};

const SPAWN: Vec3 = [0.0, 0.0, 0.0];
const TARGET: Vec3 = [12.0, 0.0, 0.0];
const REFUGE: Vec3 = [-10.0, 0.0, 0.0];
const TICK_RATE: u16 = 60;

struct ThrowAndRun {
    grenade: WeaponId,
    has_started_throw: bool,
}

impl Behaviour for ThrowAndRun {
    fn name(&self) -> &'static str {
        "throw and run"
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        if !self.has_started_throw {
            self.has_started_throw = bot.throw(self.grenade, TARGET);
        } else if !bot.is_throwing() {
            bot.go_to(REFUGE);
        }
        Transition::Continue
    }
}

#[test]
fn a_bot_goes_on_after_a_throw_that_its_host_has_asked_for() {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    let mut smoke = Weapon::grenade("smoke", 15.0, 9.8);
    smoke.smoke_radius = 8.0;
    smoke.smoke_time = 10.0;
    let grenade = game.add_weapon(&smoke).unwrap();
    let floor = [[-60.0, 0.0, -20.0], [60.0, 0.0, -20.0], [0.0, 0.0, 40.0]];
    let level = Level::from_triangles([floor]).with_spawns([SPAWN]);
    let mut bots = Bots::new(&Venue::build(&game, &level).unwrap(), 1);
    let bot = bots.add_bot(Skill::Hard).unwrap();
    let behaviour = ThrowAndRun {
        grenade,
        has_started_throw: false,
    };
    bots.set_brain(bot, behaviour).unwrap();

    let mut state = PlayerState::new(SPAWN, 100);
    for _ in 0..15 * TICK_RATE {
        bots.update(bot, &state).unwrap();
        bots.think(1.0 / f32::from(TICK_RATE)).unwrap();
        bots.move_bot(bot, &mut state).unwrap();
    }
    assert!((state.position[0] - REFUGE[0]).abs() < 1.0);
}
