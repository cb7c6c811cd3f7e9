use fragmind::native::{Mode, Team};
use fragmind_arena::{Deed, Event};
use fragmind_game::Skill;

use crate::support::{Server, built_in, venue};
use crate::{BOT, meadow, skirmish};

/// A flag with these keys at 600, 0, and another that nobody goes to.
fn flag(keys: &[(&str, &str)]) -> Server {
    let sketch = meadow().point("flag", [600, 0, 8], keys).point("flag", [-1900, 900, 8], &[]);
    Server::new(venue(&sketch, Mode::Flags), 0, "")
}

fn owner_after(server: &mut Server, seconds: f64) -> Option<Team> {
    server.run(seconds);
    server.arena.state.objectives()[0].owner
}

#[test]
fn a_flag_takes_enough_players_for_long_enough_and_an_enemy_resets_the_clock() {
    let mut server = flag(&[
        ("CapturePlayers", "2"),
        ("CaptureTime", "3"),
        ("CaptureRadius", "100"),
        ("TeamBonus", "5"),
        ("TeamBonusInterval", "2"),
    ]);
    let [_, second, enemy] =
        [(Team::Red, 650.0), (Team::Red, 480.0), (Team::Blue, 300.0)].map(|(team, x)| server.puppet(team, x, 0.0));
    assert_eq!(owner_after(&mut server, 5.0), None);
    server.put(second, 550.0, 0.0);
    server.run(2.5);
    server.put(enemy, 600.0, 60.0);
    assert_eq!(owner_after(&mut server, 2.0), None);
    server.put(enemy, 300.0, 0.0);
    assert_eq!([2.8, 0.3].map(|seconds| owner_after(&mut server, seconds)), [None, Some(Team::Red)]);
    server.run(4.0);
    assert_eq!(server.arena.state.team_score(Team::Red), 10);
}

#[test]
fn an_enemy_alone_at_a_flag_makes_it_neutral_unless_it_is_not_uncappable_or_not_for_them() {
    let (held, slow) = (("StartingTeam", "2"), ("CaptureTime", "2"));
    for (rule, owners) in [
        (("HUDSlot", "0"), [None, Some(Team::Blue)]),
        (("NotUncappable", "1"), [Some(Team::Red), Some(Team::Blue)]),
        (("ForTeam", "2"), [Some(Team::Red); 2]),
    ] {
        let mut server = flag(&[held, slow, rule]);
        server.puppet(Team::Blue, 600.0, 0.0);
        assert_eq!([0.1, 2.5].map(|seconds| owner_after(&mut server, seconds)), owners, "{rule:?}");
    }
}

#[test]
fn a_flag_can_be_lost_with_those_who_took_it() {
    for (is_lost, owner) in [("1", None), ("0", Some(Team::Red))] {
        let mut server = flag(&[("UncapOnDeath", is_lost)]);
        let taker = server.puppet(Team::Red, 600.0, 0.0);
        assert_eq!(owner_after(&mut server, 5.0), Some(Team::Red));
        server.arena.state.leave(taker);
        assert_eq!(owner_after(&mut server, 0.1), owner);
    }
}

#[test]
fn a_musketeer_goes_for_a_flag_within_its_notice_range_if_no_enemy_is_nearer() {
    let first_thinker = |range: &str, enemies: &[[f32; 2]]| {
        let sketch = meadow().point("flag", [600, 0, 8], &[("BotNoticeRange", range)]);
        let mut server = skirmish(&venue(&sketch, Mode::Flags), 0, Skill::HARD, enemies, &[]);

        server.arena.state.players[0].inventory.ammo.fill(0);
        server.pinned(1.5);
        server.behaviour(BOT).to_owned()
    };
    assert_eq!(
        [first_thinker("700", &[]), first_thinker("500", &[]), first_thinker("700", &[[300.0, 0.0]])],
        ["flag", "waypoint", "medium range"]
    );
}

#[test]
fn a_map_without_flags_gets_some_and_every_brain_takes_them() {
    let map = fragmind_testkit::installed_map("cistern");
    let (level, game) = (map.level(Mode::Flags).unwrap(), fragmind_game::Game::openarena());
    let nav = fragmind_nav::Nav::build(&level, &game, &|_| {}).unwrap();
    let cistern = std::sync::Arc::new(fragmind_bot::Venue::new(level, game, Mode::Flags, nav));
    for brain in fragmind_bot::BrainKind::ALL {
        let mut server = Server::new(cistern.clone(), 0, &format!("bot_brain {brain}; bot_count 4"));
        assert_eq!(server.arena.state.objectives().len(), 3);
        server.until(180.0, |server| {
            server.count(|event| matches!(event, Event::Objective(event) if event.action == Deed::Capture)) >= 3
        });
    }
}

#[test]
fn in_the_village_every_thinker_and_every_navpoint_is_used_and_shots_and_bayonets_kill() {
    let mut server = Server::new(built_in("village"), 0, "bot_brain musketeer; bot_count 24");
    server.run(900.0);
    for thinker in ["waypoint", "flag", "long range", "medium range", "melee", "retreat", "point blank", "reload"] {
        assert!(server.entries(thinker).len() > 24, "{thinker}");
    }
    assert!(["brown bess", "charleville", "bayonet"].iter().all(|weapon| server.kills_with(weapon) >= 50));
    for team in Team::RED_AND_BLUE {
        assert!(
            server.count(
                |event| matches!(event, Event::Objective(event) if event.action == Deed::Capture && event.owner == Some(team))
            ) > 5
        );
    }
    for (id, point) in server.arena.state.playfield().level.waypoints.live() {
        assert!(
            server.count(|event| matches!(event, Event::Waypoint(_, reached) if *reached == id)) > 0,
            "{}",
            point.name
        );
    }
}

#[test]
fn hard_beats_normal_and_normal_beats_easy() {
    let village = built_in("village");
    for (better, worse) in [("hard", "normal"), ("normal", "easy")] {
        let wins = (0..20).filter(|&seed| {
            let (skills, team) =
                if seed % 2 == 0 { ([better, worse], Team::Red) } else { ([worse, better], Team::Blue) };
            let mut server = Server::new(
                village.clone(),
                seed,
                &format!("bot_brain musketeer; bot_skill {}; bot_count 16", skills.join(",")),
            );
            server.run(300.0);
            server.arena.state.team_score(team)
                > server.arena.state.team_score(if team == Team::Red { Team::Blue } else { Team::Red })
        });
        let wins = wins.count();
        println!("{better} beats {worse} in {wins} of 20");
        assert!(wins >= 15);
    }
}
