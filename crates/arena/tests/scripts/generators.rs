//! The entities that add bots: `bot_generator` and `bot_proxy`.

use fragmind::native::Team;
use fragmind_arena::Event;
use fragmind_game::Skill;
use fragmind_world::PlayerId;

use crate::fixtures::{ScriptedSketch, enabled_generator, start_round, yard};
use crate::support::{Keys, Server};

fn first_living_player(server: &Server) -> Option<PlayerId> {
    let state = &server.arena.state;
    (0..state.players.len() as PlayerId).find(|&id| state.is_alive(id))
}

fn is_at_generator(server: &Server, bot: PlayerId) -> bool {
    server.origin(bot).truncate().length() < 16.0
}

#[test]
fn five_bots_come_two_at_most_at_once_three_seconds_apart_and_then_it_is_expended() {
    let mut server = enabled_generator(&[("count", "5"), ("maxActive", "2"), ("interval", "3")]);
    let mut max_players = 0;
    for second in 1..=90 {
        server.run(1.0);
        max_players = max_players.max(server.player_count());
        if second % 8 == 0
            && let Some(bot) = first_living_player(&server)
        {
            server.kill(bot);
        }
    }
    let spawn_times = server.fire_times("gen", "OnSpawned");
    assert_eq!(spawn_times.len(), 5, "{spawn_times:?}");
    assert!(
        spawn_times
            .windows(2)
            .all(|pair| pair[1] - pair[0] > 3.0 - 1e-5),
        "{spawn_times:?}"
    );
    assert_eq!(max_players, 2);
    assert_eq!(server.fire_times("gen", "OnExpended"), [spawn_times[4]]);
    assert_eq!(server.fire_count("gen", "OnBotKilled"), 5);
    server.execute("ent_fire gen Enable");
    assert_eq!(server.player_count(), 0);
}

#[test]
fn disable_pauses_enable_resumes_and_remove_bots_removes_them_all() {
    let mut server = enabled_generator(&[("count", "5"), ("maxActive", "9"), ("interval", "1")]);
    server.run(1.5);
    server.execute("ent_fire gen Disable; ent_fire gen SpawnBot");
    server.run(5.0);
    assert_eq!(server.player_count(), 2);
    server.execute("ent_fire gen Enable");
    server.run(9.0);
    assert_eq!(server.player_count(), 5);
    assert_eq!(
        server.count_events(|event| matches!(event, Event::Kill { .. })),
        0
    );
    server.execute("ent_fire gen RemoveBots");
    assert_eq!(server.player_count(), 0);
}

#[test]
fn it_brings_nothing_until_it_is_enabled_or_triggered_nor_ever_without_max_active() {
    let mut not_enabled = start_round(&yard().generator(&[]), "");
    let mut trigger_only = enabled_generator(&[("spawnOnlyWhenTriggered", "1")]);
    let mut none_active = enabled_generator(&[("maxActive", "0")]);
    for (server, bots) in [
        (&mut not_enabled, 1),
        (&mut trigger_only, 1),
        (&mut none_active, 0),
    ] {
        server.run(2.0);
        assert_eq!(server.player_count(), 0);
        server.execute("ent_fire gen SpawnBot; ent_fire gen SpawnBot");
        assert_eq!(server.player_count(), bots);
    }
    assert_eq!(not_enabled.fire_count("gen", "OnExpended"), 0);
    assert_eq!(trigger_only.fire_count("gen", "OnExpended"), 1);
}

#[test]
fn a_bot_appears_at_the_generator_facing_its_way_or_else_with_its_team() {
    let server = enabled_generator(&[("angle", "90")]);
    assert!(is_at_generator(&server, 0));
    assert!((server.body(0).view.yaw - 90.0).abs() < 12.0);

    let server = enabled_generator(&[("useTeamSpawnPoint", "1")]);
    assert!(server.origin(0).x < -1300.0);
}

#[test]
fn a_dead_bot_respawns_leaves_or_spectates() {
    for (action, spawns, leaves, spectates) in [("0", 2, 0, 0), ("1", 1, 1, 0), ("2", 1, 0, 1)] {
        let mut server = enabled_generator(&[("actionOnDeath", action)]);
        server.kill(0);
        server.run(4.5);
        assert_eq!(server.player_count(), 1);
        server.run(3.0);
        assert_eq!(
            server.count_events(|event| *event == Event::Spawn(0)),
            spawns
        );
        assert_eq!(
            server.count_events(|event| *event == Event::Leave(0)),
            leaves
        );
        assert_eq!(
            server.count_events(|event| *event == Event::Spectate(0)),
            spectates
        );
    }
}

#[test]
fn it_takes_a_spectating_bot_out_of_the_quota_before_it_adds_one_and_gives_up_at_the_limit() {
    let mut server = start_round(
        &yard().generator(&[("maxActive", "9"), ("count", "0")]),
        "bot_quota 1",
    );
    let name = server.arena.state.name(0).to_owned();
    server.execute(&format!("bot_spectate {name}; ent_fire gen SpawnBot"));
    assert!(is_at_generator(&server, 0));
    assert_eq!(server.arena.state.players.len(), 1);
    server.run(11.0);
    assert_eq!(server.player_count(), 2, "the quota has made up for it");

    server.execute("bot_count 1; bot_maxplayers 4; ent_fire gen Enable");
    server.run(2.0);
    assert_eq!(server.player_count(), 4);
    assert!(server.output.contains("bot_generator gen: it gives up"));
}

#[test]
fn teams_go_by_name_and_auto_fills_the_smaller_team() {
    for (name, expected_team) in [
        ("BLUE", Some(Team::Blue)),
        ("red", Some(Team::Red)),
        ("auto", Some(Team::Blue)),
        ("unassigned", None),
        ("green", Some(Team::Blue)),
        ("spectate", None),
        ("spectator", None),
    ] {
        let mut server = start_round(&yard().generator(&[("team", name)]), "");
        server.add_idle_player(Team::Red, 900.0, 0.0);
        server.execute("ent_fire gen Enable");
        let bot = server.player(1);
        let playing_team = if bot.has_left { None } else { bot.team };
        assert_eq!(playing_team, expected_team, "{name}");
        assert_eq!(server.fire_count("gen", "OnSpawned"), 1, "{name}");
    }
}

#[test]
fn classes_go_by_name_and_auto_fills_the_teams_line_up() {
    assert_eq!(
        enabled_generator(&[("class", "Heavy")]).class_of(0),
        "heavyweapons"
    );
    assert_eq!(
        enabled_generator(&[("class", "Demo")]).class_of(0),
        "demoman"
    );
    let mut server = enabled_generator(&[("class", "auto"), ("count", "3"), ("maxActive", "3")]);
    server.run(0.5);
    assert_eq!(
        [0, 1, 2].map(|id| server.class_of(id)),
        ["medic", "engineer", "soldier"]
    );
}

#[test]
fn difficulty_is_clamped_and_below_zero_is_the_servers() {
    let skill_of_bot = |server: Server| server.arena.specs[0].unwrap().skill;
    assert_eq!(
        skill_of_bot(enabled_generator(&[("difficulty", "0")])),
        Skill::EASY
    );
    for (difficulty, expected) in [
        ("2", Skill::HARD),
        ("7", Skill::EXPERT),
        ("-5", Skill::NORMAL),
    ] {
        let commands = format!("ent_fire gen SetDifficulty {difficulty}; ent_fire gen SpawnBot");
        assert_eq!(
            skill_of_bot(start_round(&yard().generator(&[]), &commands)),
            expected
        );
    }
}

/// Spawns a guard after `commands`, and tells whether it shoots a heavy who stands before it.
fn guard_shoots(keys: Keys<'_>, commands: &str) -> bool {
    let mut server = start_round(
        &yard().guard_generator(keys),
        &format!("{commands} ent_fire gen SpawnBot"),
    );
    let target = server.add_target("heavy", 500.0, 0.0);
    server.gets_hurt(target)
}

#[test]
fn suppressed_fire_and_the_ignore_mask_keep_a_bot_from_shooting() {
    const IGNORE_HEAVIES: &str = "16";
    const IGNORE_ALL_BUT_HEAVIES: &str = "495";

    assert!(guard_shoots(&[], ""));
    assert!(!guard_shoots(&[("suppressFire", "1")], ""));
    assert!(!guard_shoots(&[], "ent_fire gen SetSuppressFire 1;"));
    assert!(guard_shoots(
        &[("suppressFire", "1")],
        "ent_fire gen SetSuppressFire 0;"
    ));
    assert!(!guard_shoots(&[("spawnflags", IGNORE_HEAVIES)], ""));
    assert!(guard_shoots(&[("spawnflags", IGNORE_ALL_BUT_HEAVIES)], ""));
}

/// Spawns a sniper after `commands`, and tells whether it moves during a second of a fight.
fn sniper_dodges(keys: Keys<'_>, commands: &str) -> bool {
    let sketch = yard().generator(&[&[("class", "sniper")], keys].concat());
    let mut server = start_round(&sketch, &format!("{commands} ent_fire gen SpawnBot"));
    server.add_target("heavy", 400.0, 0.0);
    server.run_until(20.0, |server| server.behaviour(0) == "attack");
    server.run(0.6);
    for _ in 0..20 {
        server.run(0.05);
        if server.body(0).velocity.length() > 100.0 {
            return true;
        }
    }
    false
}

#[test]
fn a_bot_that_may_not_dodge_fights_without_sidestepping() {
    assert!(sniper_dodges(&[], ""));
    assert!(!sniper_dodges(&[("disableDodge", "1")], ""));
    assert!(!sniper_dodges(&[], "ent_fire gen SetDisableDodge 1;"));
}

#[test]
fn a_focus_hides_everything_else_until_it_is_cleared() {
    let sketch = yard().guard_generator(&[("class", "sniper")]).action_point(
        "there",
        600,
        200,
        &[("desired_distance", "100")],
    );
    let mut server = start_round(
        &sketch,
        "ent_fire gen SpawnBot; ent_fire gen SetAttentionFocus there",
    );
    let outside = server.add_target("heavy", 400.0, -100.0);
    let inside = server.add_target("heavy", 600.0, 200.0);
    assert!(!server.gets_hurt(outside));
    assert!(server.health(inside) < 4950);

    server.arena.state.leave(inside);
    server.execute("ent_fire gen ClearAttentionFocus");
    assert!(server.gets_hurt(outside));
}

#[test]
fn a_wrong_class_point_or_command_gives_one_warning_that_names_the_entity_and_the_bots_still_come()
{
    for (key, value, warning) in [
        (
            "class",
            "solider",
            "fortress has no class `solider`; did you mean soldier",
        ),
        (
            "action_point",
            "nowhere",
            "no action point is named `nowhere`",
        ),
        (
            "initial_command",
            "tuant",
            "there is no command `tuant`; did you mean taunt?",
        ),
    ] {
        let mut server = enabled_generator(&[(key, value), ("count", "3"), ("maxActive", "3")]);
        server.run(2.0);
        assert!(
            server
                .output
                .starts_with(&format!("bot_generator gen: {warning}")),
            "{}",
            server.output
        );
        assert_eq!(server.output.lines().count(), 1);
        assert_eq!(server.player_count(), 3);
    }
}

#[test]
fn a_proxy_keeps_one_named_bot_and_tells_what_happens_to_it() {
    let proxy = [
        ("targetname", "proxy"),
        ("bot_name", "Hal"),
        ("team", "red"),
        ("class", "scout"),
        ("spawn_on_start", "1"),
        ("respawn_interval", "2"),
        ("action_point", "a"),
    ];
    let sketch = yard()
        .point_entity("bot_proxy", [0, 0, 8], &proxy)
        .action_point("a", 0, 0, &[("stay_time", "99")])
        .action_point("b", 0, 600, &[("stay_time", "99")]);
    let mut server = start_round(&sketch, "ent_fire proxy Spawn");
    assert_eq!(server.arena.state.name(0), "Hal");
    assert_eq!(server.class_of(0), "scout");
    assert_eq!(server.player_count(), 1);

    let victim = server.add_idle_player(Team::Blue, 200.0, 0.0);
    server.run_until(10.0, |server| !server.arena.state.is_alive(victim));
    server.arena.state.leave(victim);
    server.execute("ent_fire proxy SetClass pyro; ent_fire proxy SetTeam blue; ent_fire proxy SetMovementGoal b");
    server.run_until(5.0, |server| server.fire_count("b", "OnBotReached") == 1);
    server.kill(0);
    server.run(2.1);
    assert_eq!(server.fire_count("proxy", "OnSpawned"), 2);
    for output in ["OnAttackingEnemy", "OnKilledEnemy", "OnInjured", "OnKilled"] {
        assert_eq!(server.fire_count("proxy", output), 1, "{output}");
    }
    assert_eq!(server.class_of(2), "pyro");
    assert_eq!(server.player(2).team, Some(Team::Blue));

    server.execute("ent_fire proxy Delete");
    assert_eq!(server.player_count(), 0);
}
