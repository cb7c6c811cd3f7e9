use fragmind::native::Team;
use fragmind_arena::Event;
use fragmind_game::Skill;

use crate::support::Server;
use crate::{Keys, play, with_generator, with_point, with_sentinel, yard};

fn enabled(keys: Keys<'_>) -> Server {
    play(&with_generator(yard(), keys), "ent_fire gen Enable")
}

#[test]
fn five_bots_come_two_at_most_at_once_three_seconds_apart_and_then_it_is_expended() {
    let mut server = enabled(&[("count", "5"), ("maxActive", "2"), ("interval", "3")]);
    let mut most = 0;
    for second in 1..=90 {
        server.run(1.0);
        most = most.max(server.present());
        let alive = (0..server.arena.state.players.len() as u16).find(|&id| server.arena.state.is_alive(id));
        alive.filter(|_| second % 8 == 0).into_iter().for_each(|id| server.slay(id));
    }
    let times = server.fired("gen", "OnSpawned");
    assert!(times.len() == 5 && times.windows(2).all(|pair| pair[1] - pair[0] > 3.0 - 1e-5), "{times:?}");
    assert_eq!(
        (most, server.fired("gen", "OnExpended"), server.fired("gen", "OnBotKilled").len()),
        (2, vec![times[4]], 5)
    );
    server.say("ent_fire gen Enable");
    assert_eq!(server.present(), 0);
}

#[test]
fn disable_pauses_enable_resumes_and_remove_bots_removes_them_all() {
    let mut server = enabled(&[("count", "5"), ("maxActive", "9"), ("interval", "1")]);
    server.run(1.5);
    server.say("ent_fire gen Disable; ent_fire gen SpawnBot");
    server.run(5.0);
    assert_eq!(server.present(), 2);
    server.say("ent_fire gen Enable");
    server.run(9.0);
    assert_eq!((server.present(), server.count(|event| matches!(event, Event::Kill { .. }))), (5, 0));
    server.say("ent_fire gen RemoveBots");
    assert_eq!(server.present(), 0);
}

#[test]
fn it_brings_nothing_until_it_is_enabled_or_triggered_nor_ever_without_max_active() {
    let mut untouched = play(&with_generator(yard(), &[]), "");
    let (mut triggered, mut idle) = (enabled(&[("spawnOnlyWhenTriggered", "1")]), enabled(&[("maxActive", "0")]));
    for (server, bots) in [(&mut untouched, 1), (&mut triggered, 1), (&mut idle, 0)] {
        server.run(2.0);
        assert_eq!(server.present(), 0);
        server.say("ent_fire gen SpawnBot; ent_fire gen SpawnBot");
        assert_eq!(server.present(), bots);
    }
    assert_eq!([untouched, triggered].map(|server| server.fired("gen", "OnExpended").len()), [0, 1]);
}

#[test]
fn a_bot_appears_at_the_generator_facing_its_way_or_else_with_its_team() {
    let server = enabled(&[("angle", "90")]);
    assert!(server.place(0).truncate().length() < 16.0 && (server.arena.state.bodies[0].view.yaw - 90.0).abs() < 12.0);
    assert!(enabled(&[("useTeamSpawnPoint", "1")]).place(0).x < -1300.0);
}

#[test]
fn a_dead_bot_respawns_leaves_or_spectates() {
    for (action, outcome) in [("0", [2, 0, 0]), ("1", [1, 1, 0]), ("2", [1, 0, 1])] {
        let mut server = enabled(&[("actionOnDeath", action)]);
        server.slay(0);
        server.run(4.5);
        assert_eq!(server.present(), 1);
        server.run(3.0);
        assert_eq!(
            [Event::Spawn(0), Event::Leave(0), Event::Spectate(0)].map(|wanted| server.count(|event| *event == wanted)),
            outcome
        );
    }
}

#[test]
fn it_takes_a_spectating_bot_out_of_the_quota_before_it_adds_one_and_gives_up_at_the_limit() {
    let mut server = play(&with_generator(yard(), &[("maxActive", "9"), ("count", "0")]), "bot_quota 1");
    let name = server.arena.state.name(0).to_owned();
    server.say(&format!("bot_spectate {name}; ent_fire gen SpawnBot"));
    assert!(server.place(0).truncate().length() < 16.0 && server.arena.state.players.len() == 1);
    server.run(11.0);
    assert_eq!(server.present(), 2, "the quota has made up for it");
    server.say("bot_count 1; bot_maxplayers 4; ent_fire gen Enable");
    server.run(2.0);
    assert!(server.present() == 4 && server.said.contains("bot_generator gen: it gives up"));
}

#[test]
fn teams_and_classes_go_by_name_and_auto_fills_the_smaller_team_and_its_line_up() {
    for (name, team) in [
        ("BLUE", Some(Team::Blue)),
        ("red", Some(Team::Red)),
        ("auto", Some(Team::Blue)),
        ("unassigned", Some(Team::Blue)),
        ("green", Some(Team::Blue)),
        ("spectate", None),
        ("spectator", None),
    ] {
        let mut server = play(&with_generator(yard(), &[("team", name)]), "");
        server.puppet(Team::Red, 900.0, 0.0);
        server.say("ent_fire gen Enable");
        let bot = &server.arena.state.players[1];
        assert_eq!((bot.team.filter(|_| !bot.has_left), server.fired("gen", "OnSpawned").len()), (team, 1), "{name}");
    }
    assert_eq!(
        [enabled(&[("class", "Heavy")]), enabled(&[("class", "Demo")])].each_ref().map(|server| server.class_of(0)),
        ["heavyweapons", "demoman"]
    );
    let mut server = enabled(&[("class", "auto"), ("count", "3"), ("maxActive", "3")]);
    server.run(0.5);
    assert_eq!([0, 1, 2].map(|id| server.class_of(id)), ["medic", "engineer", "soldier"]);
}

#[test]
fn difficulty_is_clamped_and_below_zero_is_the_servers() {
    let skill = |server: Server| server.arena.specs[0].unwrap().skill;
    assert_eq!(skill(enabled(&[("difficulty", "0")])), Skill::EASY);
    for (value, expected) in [("2", Skill::HARD), ("7", Skill::EXPERT), ("-5", Skill::NORMAL)] {
        assert_eq!(
            skill(play(
                &with_generator(yard(), &[]),
                &format!("ent_fire gen SetDifficulty {value}; ent_fire gen SpawnBot")
            )),
            expected
        );
    }
}

#[test]
fn suppressed_fire_and_the_ignore_mask_keep_a_bot_from_shooting() {
    let cases: [(Keys<'_>, &str, bool); 6] = [
        (&[], "", true),
        (&[("suppressFire", "1")], "", false),
        (&[], "ent_fire gen SetSuppressFire 1;", false),
        (&[("suppressFire", "1")], "ent_fire gen SetSuppressFire 0;", true),
        (&[("spawnflags", "16")], "", false),
        (&[("spawnflags", "495")], "", true),
    ];
    for (keys, script, attacks) in cases {
        let mut server = play(&with_sentinel(yard(), keys), &format!("{script} ent_fire gen SpawnBot"));
        let dummy = server.dummy("heavy", 500.0, 0.0);
        assert_eq!(server.is_attacked(dummy), attacks, "{keys:?} {script}");
    }
}

#[test]
fn a_bot_that_may_not_dodge_fights_without_sidestepping() {
    for (keys, script, dodges) in
        [(&[][..], "", true), (&[("disableDodge", "1")], "", false), (&[], "ent_fire gen SetDisableDodge 1;", false)]
    {
        let mut server = play(
            &with_generator(yard(), &[&[("class", "sniper")], keys].concat()),
            &format!("{script} ent_fire gen SpawnBot"),
        );
        server.dummy("heavy", 400.0, 0.0);
        server.until(20.0, |server| server.behaviour(0) == "attack");
        server.run(0.6);
        let moves = (0..20).any(|_| {
            server.run(0.05);
            server.arena.state.bodies[0].velocity.length() > 100.0
        });
        assert_eq!(moves, dodges, "{keys:?} {script}");
    }
}

#[test]
fn a_focus_hides_everything_else_until_it_is_cleared() {
    let sketch =
        with_point(with_sentinel(yard(), &[("class", "sniper")]), "there", [600, 200], &[("desired_distance", "100")]);
    let mut server = play(&sketch, "ent_fire gen SpawnBot; ent_fire gen SetAttentionFocus there");
    let [outside, inside] = [(400.0, -100.0), (600.0, 200.0)].map(|(x, y)| server.dummy("heavy", x, y));
    assert!(!server.is_attacked(outside) && server.health(inside) < 4950);
    server.arena.state.leave(inside);
    server.say("ent_fire gen ClearAttentionFocus");
    assert!(server.is_attacked(outside));
}

#[test]
fn a_wrong_class_point_or_command_gives_one_warning_that_names_the_entity_and_the_bots_still_come() {
    let cases = [
        (("class", "solider"), "fortress has no class `solider`; did you mean soldier"),
        (("action_point", "nowhere"), "no action point is named `nowhere`"),
        (("initial_command", "tuant"), "there is no command `tuant`; did you mean taunt?"),
    ];
    for (key, warning) in cases {
        let mut server = enabled(&[key, ("count", "3"), ("maxActive", "3")]);
        server.run(2.0);
        assert!(server.said.starts_with(&format!("bot_generator gen: {warning}")), "{}", server.said);
        assert_eq!((server.said.lines().count(), server.present()), (1, 3));
    }
}

#[test]
fn a_proxy_keeps_one_named_bot_and_tells_what_happens_to_it() {
    let keys = [
        ("targetname", "proxy"),
        ("bot_name", "Hal"),
        ("team", "red"),
        ("class", "scout"),
        ("spawn_on_start", "1"),
        ("respawn_interval", "2"),
        ("action_point", "a"),
    ];
    let sketch =
        [("a", 0), ("b", 600)].iter().fold(yard().point("bot_proxy", [0, 0, 8], &keys), |sketch, &(name, y)| {
            with_point(sketch, name, [0, y], &[("stay_time", "99")])
        });
    let mut server = play(&sketch, "ent_fire proxy Spawn");
    assert_eq!((server.arena.state.name(0), server.class_of(0), server.present()), ("Hal", "scout", 1));
    let victim = server.puppet(Team::Blue, 200.0, 0.0);
    server.until(10.0, |server| !server.arena.state.is_alive(victim));
    server.arena.state.leave(victim);
    server.say("ent_fire proxy SetClass pyro; ent_fire proxy SetTeam blue; ent_fire proxy SetMovementGoal b");
    server.until(5.0, |server| server.fired("b", "OnBotReached").len() == 1);
    server.slay(0);
    server.run(2.1);
    assert_eq!(
        ["OnSpawned", "OnAttackingEnemy", "OnKilledEnemy", "OnInjured", "OnKilled"]
            .map(|output| server.fired("proxy", output).len()),
        [2, 1, 1, 1, 1]
    );
    assert_eq!((server.class_of(2), server.arena.state.players[2].team), ("pyro", Some(Team::Blue)));
    server.say("ent_fire proxy Delete");
    assert_eq!(server.present(), 0);
}
