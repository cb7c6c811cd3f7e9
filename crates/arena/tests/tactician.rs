//! The tactician's habits that need a whole game.

mod support;

use fragmind::native::{Mode, Team};
use fragmind_team::HasEngine;
use fragmind_testkit::Sketch;
use support::{Server, venue};

#[test]
fn it_rocket_jumps_to_an_armour_that_is_a_long_way_round_if_it_has_the_health() {
    for game in ["openarena", "quake"] {
        let room = Sketch::room([-512, -256, 0], [4096, 256, 768])
            .of(game)
            .solid([300, 0, 0], [3600, 256, 128])
            .spawn([0, 128, 0]);
        let stairs = (0..8).fold(room, |room, step| room.solid([3600, 0, 0], [3632 + 32 * step, 256, 128 - 16 * step]));
        let sketch = stairs
            .on_floor("weapon_rocketlauncher", [-100, 128, 0])
            .on_floor(if game == "quake" { "item_armor2" } else { "item_armor_body" }, [380, 128, 128]);
        for (health, is_quick) in [(200, true), (60, false)] {
            let mut server = Server::new(venue(&sketch, Mode::Deathmatch), 0, "bot_skill expert; bot_count 1");
            server.arena.state.players[0].inventory.health = health;
            server.run(9.0);
            assert_eq!(server.arena.state.players[0].inventory.armour > 0, is_quick, "{game} with {health}");
        }
    }
}

#[test]
fn a_teammates_sighting_is_known_after_the_time_that_it_takes_to_say() {
    let sketch = Sketch::room([-3000, -256, 0], [1024, 256, 256])
        .solid([-1000, -256, 0], [-968, 256, 256])
        .spawn([0, 0, 0])
        .spawn([-2900, 0, 0]);
    let mut server = Server::new(venue(&sketch, Mode::Team), 0, "botdontshoot 1");
    let spec = fragmind::native::BotSpec::new(fragmind_bot::BrainKind::Tactician, fragmind_game::Skill::EXPERT);
    let [scout, far] = [0, 1].map(|spawn| server.arena.add_bot(spec, Some(Team::Red), Some(spawn)));
    server.put(scout, 0.0, 100.0);
    server.puppet(Team::Blue, 500.0, 0.0);
    let knows = |server: &Server| {
        server.arena.bots.engine().debug_state(far).unwrap().contacts.iter().any(|contact| contact.is_enemy)
    };
    server.run(1.2);
    assert!(!knows(&server));
    server.until(1.0, knows);
}
