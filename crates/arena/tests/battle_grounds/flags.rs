//! How flags are taken and lost, and how bots play for them.

use std::sync::Arc;

use fragmind::native::{Mode, Team};
use fragmind_arena::{Event, ObjectiveAction};
use fragmind_bot::{BrainKind, Venue};
use fragmind_game::{Game, Skill};

use crate::fixtures::{BOT, Spot, meadow, skirmish};
use crate::support::{Keys, Server, build_venue, built_in_venue, venue};

/// Starts a match with a flag that has these keys at 600, 0, and another that nobody goes to.
fn server_with_flag(keys: Keys<'_>) -> Server {
    let sketch = meadow()
        .point_entity("flag", [600, 0, 8], keys)
        .point_entity("flag", [-1900, 900, 8], &[]);
    Server::new(&venue(&sketch, Mode::Flags), 0, "")
}

fn owner_after(server: &mut Server, seconds: f64) -> Option<Team> {
    server.run(seconds);
    server.arena.state.objectives()[0].owner
}

fn count_captures(server: &Server, is_by: impl Fn(Option<Team>) -> bool) -> usize {
    server.count_events(|event| {
        let Event::Objective(event) = event else {
            return false;
        };
        event.action == ObjectiveAction::Capture && is_by(event.owner)
    })
}

#[test]
fn a_flag_takes_enough_players_for_long_enough_and_an_enemy_resets_the_clock() {
    let mut server = server_with_flag(&[
        ("CapturePlayers", "2"),
        ("CaptureTime", "3"),
        ("CaptureRadius", "100"),
        ("TeamBonus", "5"),
        ("TeamBonusInterval", "2"),
    ]);
    server.add_idle_player(Team::Red, 650.0, 0.0);
    let second = server.add_idle_player(Team::Red, 480.0, 0.0);
    let enemy = server.add_idle_player(Team::Blue, 300.0, 0.0);
    assert_eq!(owner_after(&mut server, 5.0), None);

    server.move_to(second, 550.0, 0.0);
    server.run(2.5);
    server.move_to(enemy, 600.0, 60.0);
    assert_eq!(owner_after(&mut server, 2.0), None);

    server.move_to(enemy, 300.0, 0.0);
    assert_eq!(owner_after(&mut server, 2.8), None);
    assert_eq!(owner_after(&mut server, 0.3), Some(Team::Red));
    server.run(4.0);
    assert_eq!(server.arena.state.team_score(Team::Red), 10);
}

#[test]
fn an_enemy_alone_at_a_flag_makes_it_neutral_unless_it_is_not_uncappable_or_not_for_them() {
    for (rule, owner_at_once, owner_later) in [
        (("HUDSlot", "0"), None, Some(Team::Blue)),
        (("NotUncappable", "1"), Some(Team::Red), Some(Team::Blue)),
        (("ForTeam", "2"), Some(Team::Red), Some(Team::Red)),
    ] {
        let mut server = server_with_flag(&[("StartingTeam", "2"), ("CaptureTime", "2"), rule]);
        server.add_idle_player(Team::Blue, 600.0, 0.0);
        assert_eq!(owner_after(&mut server, 0.1), owner_at_once, "{rule:?}");
        assert_eq!(owner_after(&mut server, 2.5), owner_later, "{rule:?}");
    }
}

#[test]
fn a_flag_can_be_lost_with_those_who_took_it() {
    for (uncap_on_death, owner) in [("1", None), ("0", Some(Team::Red))] {
        let mut server = server_with_flag(&[("UncapOnDeath", uncap_on_death)]);
        let taker = server.add_idle_player(Team::Red, 600.0, 0.0);
        assert_eq!(owner_after(&mut server, 5.0), Some(Team::Red));
        server.arena.state.leave(taker);
        assert_eq!(owner_after(&mut server, 0.1), owner);
    }
}

#[test]
fn a_musketeer_goes_for_a_flag_within_its_notice_range_if_no_enemy_is_nearer() {
    let first_thinker = |notice_range: &str, enemies: &[Spot]| {
        let sketch =
            meadow().point_entity("flag", [600, 0, 8], &[("BotNoticeRange", notice_range)]);
        let mut server = skirmish(&venue(&sketch, Mode::Flags), 0, Skill::HARD, enemies, &[]);
        server.take_ammo_away();
        server.run_pinned(1.5);
        server.behaviour(BOT).to_owned()
    };
    assert_eq!(first_thinker("700", &[]), "flag");
    assert_eq!(first_thinker("500", &[]), "waypoint");
    assert_eq!(first_thinker("700", &[[300.0, 0.0]]), "medium range");
}

#[test]
fn a_musketeer_keeps_to_its_flag_when_the_way_there_leads_nearer_to_another() {
    // Each flag is behind a wall, whose gap is on the other flag's side.
    let sketch = meadow()
        .solid([-2048, 300, 0], [1500, 332, 256])
        .solid([-1500, -332, 0], [2048, -300, 256])
        .point_entity("flag", [-600, 500, 8], &[])
        .point_entity("flag", [600, -500, 8], &[]);
    let mut server = skirmish(&venue(&sketch, Mode::Flags), 0, Skill::HARD, &[], &[]);
    server.run_until(90.0, |server| count_captures(server, |_| true) > 0);
}

#[test]
fn a_map_without_flags_gets_some_and_every_brain_takes_them() {
    let level = fragmind_testkit::installed_map("cistern")
        .level(Mode::Flags)
        .unwrap();
    let cistern = build_venue(level, Game::openarena(), Mode::Flags);
    for brain in BrainKind::ALL {
        let mut server = Server::new(&cistern, 0, &format!("bot_brain {brain}; bot_count 4"));
        assert_eq!(server.arena.state.objectives().len(), 3);
        server.run_until(180.0, |server| count_captures(server, |_| true) >= 3);
    }
}

#[test]
fn in_the_village_every_thinker_and_every_navpoint_is_used_and_shots_and_bayonets_kill() {
    let mut server = Server::new(
        &built_in_venue("village"),
        0,
        "bot_brain musketeer; bot_count 24",
    );
    // Few bots live through the square to take the lane beyond it.
    server.run(1800.0);
    for thinker in [
        "waypoint",
        "flag",
        "long range",
        "medium range",
        "melee",
        "retreat",
        "point blank",
        "reload",
    ] {
        assert!(server.changes_to(thinker) > 24, "{thinker}");
    }
    for weapon in ["brown bess", "charleville", "bayonet"] {
        assert!(server.kills_with(weapon) >= 50, "{weapon}");
    }
    for team in Team::RED_AND_BLUE {
        assert!(count_captures(&server, |owner| owner == Some(team)) > 5);
    }
    for (id, point) in server.arena.state.playfield().level.waypoints.live() {
        let visits = server
            .count_events(|event| matches!(event, Event::Waypoint(_, reached) if *reached == id));
        assert!(visits > 0, "{}", point.name);
    }
}

/// Plays a match between two skills, which change sides with each seed.
fn better_skill_wins(venue: &Arc<Venue>, seed: u64, better: &str, worse: &str) -> bool {
    let is_better_red = seed.is_multiple_of(2);
    let skills = if is_better_red {
        format!("{better},{worse}")
    } else {
        format!("{worse},{better}")
    };
    let mut server = Server::new(
        venue,
        seed,
        &format!("bot_brain musketeer; bot_skill {skills}; bot_count 16"),
    );
    server.run(300.0);
    let red_lead =
        server.arena.state.team_score(Team::Red) - server.arena.state.team_score(Team::Blue);
    if is_better_red {
        red_lead > 0
    } else {
        red_lead < 0
    }
}

#[test]
fn hard_beats_normal_and_normal_beats_easy() {
    let village = built_in_venue("village");
    for (better, worse) in [("hard", "normal"), ("normal", "easy")] {
        let wins = (0..20)
            .filter(|&seed| better_skill_wins(&village, seed, better, worse))
            .count();
        println!("{better} beats {worse} in {wins} of 20");
        assert!(wins >= 15);
    }
}

#[test]
fn a_full_capture_needs_only_the_flags_that_count_for_the_team() {
    // The flags start over after a full capture.
    for (full_cap, owner) in [
        ("0", Some(Team::Red)),
        ("2", Some(Team::Red)),
        ("1", None),
        ("3", None),
    ] {
        let sketch = meadow()
            .point_entity("flag", [600, 0, 8], &[])
            .point_entity("flag", [-1900, 900, 8], &[("FullCap", full_cap)]);
        let mut server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
        server.add_idle_player(Team::Red, 600.0, 0.0);
        assert_eq!(owner_after(&mut server, 5.0), owner, "FullCap {full_cap}");
    }
}

#[test]
fn the_flag_that_completes_a_full_capture_is_not_taken_again_at_once() {
    let sketch = meadow()
        .point_entity("flag", [600, 0, 8], &[])
        .point_entity("flag", [-1900, 900, 8], &[("FullCap", "3")]);
    let mut server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
    server.add_idle_player(Team::Red, 600.0, 0.0);

    server.run(20.0);

    assert_eq!(count_captures(&server, |_| true), 1);
}

#[test]
fn flags_of_another_layout_are_left_out() {
    for (flag_mode, count) in [("0", 2), ("-1", 2), ("2", 1)] {
        let mut server = server_with_flag(&[("FlagMode", flag_mode)]);
        server.run(0.1);
        assert_eq!(
            server.arena.state.objectives().len(),
            count,
            "FlagMode {flag_mode}"
        );
    }
}

#[test]
fn a_fortress_point_is_captured_in_its_area_once_the_one_before_it_is_held() {
    let mut sketch = meadow();
    for (name, x, previous) in [
        ("first", -600, "first"),
        ("second", 600, "first"),
        ("last", 1600, "second"),
    ] {
        let point = [
            ("targetname", name),
            ("point_default_owner", "2"),
            ("team_previouspoint_3_0", previous),
        ];
        let area = [
            ("area_cap_point", name),
            ("area_time_to_cap", "1"),
            ("team_cancap_2", "0"),
        ];
        sketch = sketch
            .point_entity("team_control_point", [x, 0, 8], &point)
            .brush_entity(
                "trigger_capture_area",
                [x - 100, 200, 0],
                [x + 100, 400, 128],
                &area,
            );
    }
    let mut server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
    let owners_after = |server: &mut Server, seconds: f64| {
        server.run(seconds);
        [0, 1].map(|point| server.arena.state.objectives()[point].owner.unwrap())
    };
    server.add_idle_player(Team::Blue, 600.0, 300.0);
    assert_eq!(owners_after(&mut server, 5.0), [Team::Red, Team::Red]);
    server.add_idle_player(Team::Blue, -600.0, 300.0);
    assert_eq!(owners_after(&mut server, 2.5), [Team::Blue, Team::Red]);
    assert_eq!(owners_after(&mut server, 2.5), [Team::Blue, Team::Blue]);
}

#[test]
fn faults_in_the_wiring_of_fortress_points_are_found() {
    for (key, value, expected) in [
        ("team_previouspoint_3_0", "first", None),
        (
            "team_previouspoint_3_0",
            "second",
            Some((true, "can never take")),
        ),
        (
            "team_previouspoint_3_0",
            "secnod",
            Some((false, "is named secnod")),
        ),
        (
            "point_start_locked",
            "1",
            Some((false, "point_start_locked")),
        ),
    ] {
        let first = [("targetname", "first"), (key, value)];
        let second = [
            ("targetname", "second"),
            ("team_previouspoint_3_0", "first"),
        ];
        let sketch = meadow()
            .point_entity("team_control_point", [-600, 0, 8], &first)
            .point_entity("team_control_point", [600, 0, 8], &second);
        let server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
        let faults = server.arena.state.mode_faults();
        assert_eq!(faults.is_empty(), expected.is_none(), "{faults:?}");
        if let Some((is_fatal, words)) = expected {
            assert_eq!(faults[0].is_fatal, is_fatal, "{faults:?}");
            assert!(faults[0].message.contains(words), "{faults:?}");
        }
    }
}

#[test]
fn fortress_points_open_in_the_order_of_their_indices() {
    let mut sketch = meadow();
    for (index, owner, x) in [
        ("0", "3", -1200),
        ("1", "3", -600),
        ("2", "0", 0),
        ("3", "2", 600),
        ("4", "2", 1200),
    ] {
        let keys = [
            ("targetname", index),
            ("point_index", index),
            ("point_default_owner", owner),
        ];
        sketch = sketch.point_entity("team_control_point", [x, 0, 8], &keys);
    }
    let mut server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
    server.run(0.1);
    let is_open = |point: usize, team: Team| {
        server.arena.state.objectives()[point]
            .hold()
            .unwrap()
            .is_open_to(team)
    };
    assert_eq!(
        [2, 3, 4].map(|point| is_open(point, Team::Blue)),
        [true, false, false]
    );
    assert_eq!(
        [2, 1, 0].map(|point| is_open(point, Team::Red)),
        [true, false, false]
    );
    assert!(server.arena.state.mode_faults().is_empty());
}
