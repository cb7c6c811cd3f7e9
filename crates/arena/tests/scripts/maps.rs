//! The scripts of whole maps.

use fragmind::native::{Mode, Team};

use crate::support::{Server, built_in_venue, shared_venue};

#[test]
fn the_range_plays_rounds_with_every_command_and_no_warning() {
    let mut server = Server::new(&built_in_venue("range"), 0, "bot_brain fortress");
    server.run(600.0);
    assert_eq!(server.output, "");
    let rounds_won =
        server.arena.state.team_score(Team::Red) + server.arena.state.team_score(Team::Blue);
    assert!(rounds_won >= 2);
    for behaviour in [
        "goto action point",
        "build sentry",
        "attack sentry",
        "taunt",
        "use teleporter",
        "heal",
    ] {
        assert!(server.changes_to(behaviour) > 0, "{behaviour}");
    }
    assert!(
        server.arena.state.players.len() < 20,
        "new waves reuse the slots of the dead"
    );
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_tr_complex_spawns_and_removes_its_bot_and_its_proxies_walk_their_action_points() {
    let venue = shared_venue("data/source/tr_complex.vmf", Mode::Training);
    let mut server = Server::new(&venue, 0, "ent_fire mge_bot_spawner SpawnBot");
    server.run(1.0);
    assert_eq!(server.player_count(), 1);
    server
        .execute("ent_fire mge_bot_spawner RemoveBots; ent_fire bot_walk_test_seq Trigger \"\" 3");
    assert_eq!(server.player_count(), 0);
    server.run(150.0);
    for (point, bots) in [
        ("nest_spot", 1),
        ("hill_objective", 1),
        ("jump_objective", 3),
        ("objective", 7),
    ] {
        assert_eq!(
            server.fire_count(&format!("walk_bot_{point}"), "OnBotReached"),
            bots,
            "{point}"
        );
    }
}
