//! Connections between entities, and the logic entities: relays, timers, counters, cases and more.

use fragmind::native::{Mode, Team};
use fragmind_arena::{Event, RoundState};
use fragmind_testkit::MapBuilder;

use crate::fixtures::{ScriptedSketch, start_round, yard};
use crate::support::{Server, venue};

/// Returns the yard with relays that do nothing, so that a test can count how often each is hit.
fn yard_with_relays(names: &[&str]) -> MapBuilder {
    let mut sketch = yard();
    for name in names {
        sketch = sketch.logic("logic_relay", name, &[]);
    }
    sketch
}

fn trigger_count(server: &Server, relay: &str) -> usize {
    server.fire_count(relay, "OnTrigger")
}

#[test]
fn connections_have_either_separator_a_delay_a_number_of_times_wildcards_and_special_names() {
    let keys = [
        ("OnTrigger", "late\u{1B}Trigger\u{1B}a,b\u{1B}2\u{1B}-1"),
        ("OnTrigger", "ONCE,trigger,,0,1"),
        ("OnTrigger", "lamp_*,Trigger,,0,-1"),
        ("OnTrigger", "!self,FireUser1,,0,-1"),
        ("OnTrigger", "!caller,FireUser1,,0,0"),
        ("OnUser1", "user,,,,"),
        ("spawnflags", "2"),
    ];
    let sketch = yard_with_relays(&["late", "once", "lamp_a", "lamp_b", "lamp", "user"]).logic(
        "logic_relay",
        "go",
        &keys,
    );
    let mut server = start_round(&sketch, "ent_fire go Trigger; ent_fire go Trigger \"\" 0.5");
    server.run(3.0);
    for (relay, count) in [
        ("late", 2),
        ("once", 1),
        ("lamp_a", 2),
        ("lamp_b", 2),
        ("lamp", 0),
        ("user", 4),
    ] {
        assert_eq!(trigger_count(&server, relay), count, "{relay}");
    }
    let delay = server.fire_times("late", "OnTrigger")[0] - server.fire_times("go", "OnTrigger")[0];
    assert!((delay - 2.0).abs() < 0.01);

    server.execute(
        "ent_fire go AddOutput \"OnTrigger lamp:Trigger::0:-1\"; ent_fire go Trigger; \
         ent_fire go Kill; ent_fire go Trigger",
    );
    assert_eq!(trigger_count(&server, "lamp"), 1);
    assert_eq!(trigger_count(&server, "go"), 3);
}

#[test]
fn a_relay_can_be_switched_off_cancelled_and_used_up() {
    let sketch = yard_with_relays(&["lamp"])
        .logic(
            "logic_relay",
            "go",
            &[("OnTrigger", "lamp,Trigger,,1,-1"), ("StartDisabled", "1")],
        )
        .logic("logic_relay", "single", &[("spawnflags", "1")]);
    let commands = "ent_fire go Trigger; ent_fire go Enable; ent_fire go Trigger; \
                    ent_fire go Trigger; ent_fire go CancelPending; \
                    ent_fire single Trigger; ent_fire single Trigger";
    let mut server = start_round(&sketch, commands);
    server.run(2.0);
    assert_eq!(trigger_count(&server, "go"), 1);
    assert_eq!(trigger_count(&server, "lamp"), 0);
    assert_eq!(trigger_count(&server, "single"), 1);
}

#[test]
fn an_auto_starts_a_timer_that_a_counter_stops_and_a_case_sorts_the_values() {
    let timer = [
        ("StartDisabled", "1"),
        ("RefireTime", "2"),
        ("OnTimer", "counter,Add,1,0,-1"),
    ];
    let counter = [
        ("max", "3"),
        ("OnHitMax", "clock,Disable,,0,-1"),
        ("OutValue", "sorter,InValue,,0,-1"),
    ];
    let sketch = yard_with_relays(&["two"])
        .logic("logic_auto", "", &[("OnMapSpawn", "clock,Enable,,0,-1")])
        .logic("logic_timer", "clock", &timer)
        .logic("math_counter", "counter", &counter)
        .logic(
            "logic_case",
            "sorter",
            &[("Case01", "2"), ("OnCase01", "two,Trigger,,0,-1")],
        );
    let mut server = start_round(&sketch, "");
    server.run(10.0);
    let whole_seconds: Vec<f64> = server
        .fire_times("clock", "OnTimer")
        .into_iter()
        .map(f64::round)
        .collect();
    assert_eq!(whole_seconds, [2.0, 4.0, 6.0]);
    assert_eq!(trigger_count(&server, "two"), 1);
    assert_eq!(server.fire_count("counter", "OnHitMax"), 1);

    server.execute(
        "ent_fire counter Subtract 9; ent_fire counter SetValueNoFire 1; \
         ent_fire counter Multiply 2; ent_fire sorter PickRandom",
    );
    assert_eq!(trigger_count(&server, "two"), 3);
    assert_eq!(server.fire_count("counter", "OnHitMin"), 1);
}

#[test]
fn a_trigger_tells_who_comes_and_goes_lets_one_team_through_and_passes_on_its_activator() {
    let trigger = [
        ("targetname", "mat"),
        ("filtername", "blues"),
        ("OnStartTouch", "door,Open,,0,-1"),
        ("OnEndTouchAll", "door,Close,,0,-1"),
        ("OnEndTouch", "!activator,SetHealth,0,0,-1"),
    ];
    let door = [
        ("targetname", "door"),
        ("angle", "-1"),
        ("wait", "-1"),
        ("OnFullyOpen", "blues,Use,,0,-1"),
        ("OnFullyClosed", "blues,Use,,0,-1"),
    ];
    let sketch = yard()
        .logic("filter_activator_tfteam", "blues", &[("TeamNum", "3")])
        .brush_entity("trigger_multiple", [-64, -64, 0], [64, 64, 64], &trigger)
        .brush_entity("func_door", [300, -64, 0], [316, 64, 128], &door);
    let mut server = start_round(&sketch, "");
    server.add_idle_player(Team::Red, 0.0, 40.0);
    let blue = server.add_idle_player(Team::Blue, 0.0, 200.0);
    server.run(1.5);
    assert_eq!(server.fire_count("door", "OnFullyOpen"), 0);
    assert_eq!(server.fire_count("door", "OnFullyClosed"), 0);

    server.move_to(blue, 0.0, -40.0);
    server.run(1.5);
    assert_eq!(server.fire_count("door", "OnFullyOpen"), 1);
    assert_eq!(server.fire_count("door", "OnFullyClosed"), 0);

    server.move_to(blue, 0.0, 200.0);
    server.run(1.5);
    assert_eq!(server.fire_count("door", "OnFullyOpen"), 1);
    assert_eq!(server.fire_count("door", "OnFullyClosed"), 1);
    assert!(!server.arena.state.is_alive(blue));
}

#[test]
fn a_button_fires_unless_it_is_locked_and_a_trap_hurts_only_while_it_is_on() {
    let button = [("targetname", "button"), ("OnPressed", "trap,Enable,,0,-1")];
    let trap = [("targetname", "trap"), ("StartDisabled", "1")];
    let sketch = yard()
        .brush_entity("func_button", [300, 0, 0], [316, 32, 64], &button)
        .brush_entity("trigger_hurt", [-64, -64, 0], [64, 64, 64], &trap);
    let mut server = start_round(&sketch, "ent_fire button Lock; ent_fire button Press");
    let victim = server.add_target("scout", 0.0, 0.0);
    assert!(!server.gets_hurt(victim));
    server.execute("ent_fire button Unlock; ent_fire button Press");
    assert!(server.gets_hurt(victim));
    server.execute("ent_fire trap Disable");
    assert!(!server.gets_hurt(victim));
}

#[test]
fn a_loop_without_delay_is_cut_off_and_named_and_the_rest_goes_on() {
    let sketch = yard_with_relays(&["lamp"])
        .logic(
            "logic_relay",
            "ping",
            &[
                ("OnTrigger", "pong,Trigger,,0,-1"),
                ("OnTrigger", "pong,Trigger,,0,-1"),
            ],
        )
        .logic(
            "logic_relay",
            "pong",
            &[("OnTrigger", "ping,Trigger,,0,-1")],
        );
    let mut server = start_round(
        &sketch,
        "ent_fire ping Trigger; ent_fire lamp Trigger \"\" 1",
    );
    let pings_when_cut_off = trigger_count(&server, "ping");
    server.run(2.0);
    assert_eq!(
        server.output,
        "a loop without delay was cut off: logic_relay ping, logic_relay pong; \
         give one of its connections a delay\n"
    );
    assert_eq!(trigger_count(&server, "ping"), pings_when_cut_off);
    assert_eq!(trigger_count(&server, "lamp"), 1);
}

#[test]
fn the_console_names_what_was_meant() {
    let mut server = start_round(&yard().generator(&[]), "");
    let answer = server.execute("ent_fire gne Enable");
    assert_eq!(
        answer,
        "ent_fire: nothing is named `gne`; did you mean gen?\n"
    );
    let answer = server.execute("ent_fire gen SpawnBots");
    assert!(
        answer.starts_with(
            "ent_fire: bot_generator gen has no input SpawnBots; did you mean SpawnBot"
        )
    );
}

#[test]
fn a_generator_waits_for_the_round_and_a_won_round_starts_the_script_afresh() {
    let sketch = yard()
        .generator(&[])
        .logic("logic_auto", "", &[("OnMapSpawn", "gen,Enable,,0,-1")])
        .logic("game_round_win", "win", &[("TeamNum", "3")]);
    let mut server = Server::new(&venue(&sketch, Mode::Training), 0, "");
    server.run(0.9);
    assert_eq!(server.arena.state.round_state(), RoundState::Waiting);
    assert_eq!(server.player_count(), 0);

    server.run(2.0);
    assert_eq!(server.player_count(), 1);
    assert!(
        server.origin(0).truncate().length() < 1.0,
        "the bot is held still before the round"
    );

    server.execute("ent_fire win RoundWin \"\" 1");
    server.run(10.0);
    assert_eq!(
        server.count_events(|event| matches!(event, Event::Round(..))),
        6
    );
    assert_eq!(server.arena.state.team_score(Team::Blue), 1);
    assert_eq!(server.fire_count("gen", "OnExpended"), 2);
    assert_eq!(server.player_count(), 1);
}

#[test]
fn a_flag_is_switched_on_forced_and_tells_of_its_capture() {
    let keys = [
        ("targetname", "hill"),
        ("spawnflags", "1"),
        ("OnAmericanCapture", "lamp,Trigger,,0,-1"),
        ("OnStartCapture", "lamp,Trigger,,0,-1"),
    ];
    let sketch = yard_with_relays(&["lamp"])
        .point_entity("flag", [0, 0, 8], &keys)
        .point_entity("flag", [900, 0, 8], &[]);
    let mut server = Server::new(&venue(&sketch, Mode::Flags), 0, "");
    let taker = server.add_idle_player(Team::Blue, 0.0, 0.0);
    server.run(5.0);
    server.execute("ent_fire hill Enable");
    assert_eq!(trigger_count(&server, "lamp"), 0);
    server.run(5.0);
    assert_eq!(trigger_count(&server, "lamp"), 2);

    server.move_to(taker, 400.0, 0.0);
    server.execute("ent_fire hill ForceCap 2");
    assert_eq!(server.arena.state.objectives()[0].owner, Some(Team::Red));
}

#[test]
fn each_further_input_has_its_effect() {
    let counter = [
        ("startvalue", "8"),
        ("OnGetValue", "four,InValue,,0,-1"),
        ("OnHitMax", "lamp,Trigger,,0,-1"),
    ];
    let sketch = yard_with_relays(&["lamp", "a", "b"])
        .logic(
            "logic_timer",
            "clock",
            &[("RefireTime", "10"), ("OnTimer", "lamp,Trigger,,0,-1")],
        )
        .logic("math_counter", "counter", &counter)
        .logic(
            "logic_case",
            "four",
            &[("Case01", "4"), ("OnCase01", "lamp,Trigger,,0,-1")],
        )
        .logic(
            "logic_case",
            "deck",
            &[
                ("OnCase01", "a,Trigger,,0,-1"),
                ("OnCase02", "b,Trigger,,0,-1"),
            ],
        )
        .logic(
            "game_round_win",
            "win",
            &[("OnRoundWin", "lamp,Trigger,,0,-1")],
        )
        .point_entity(
            "obj_sentrygun",
            [0, 0, 8],
            &[("targetname", "gun"), ("OnDestroyed", "lamp,Trigger,,0,-1")],
        );
    // Each case has 4 seconds, which end 3 before the clock would fire by itself.
    for (inputs, lamp_triggers) in [
        ("clock FireTimer", 1),
        ("clock Toggle; clock FireTimer", 0),
        ("clock SubtractFromTimer 4", 1),
        ("clock SubtractFromTimer 4; clock AddToTimer 2", 0),
        ("clock SubtractFromTimer 4; clock ResetTimer", 0),
        ("clock RefireTime 1.5", 2),
        ("counter GetValue", 0),
        ("counter Divide 2; counter GetValue", 1),
        ("counter SetHitMax 5", 1),
        ("win RoundWin", 1),
        ("gun RemoveHealth 150", 1),
        ("gun AddHealth 1; gun RemoveHealth 150", 0),
        ("gun SetHealth 0", 1),
    ] {
        let commands = format!("ent_fire {}", inputs.replace(';', "; ent_fire"));
        let mut server = start_round(&sketch, &commands);
        server.run(3.9);
        assert_eq!(trigger_count(&server, "lamp"), lamp_triggers, "{inputs}");
    }

    let server = start_round(&sketch, &"ent_fire deck PickRandomShuffle;".repeat(40));
    assert_eq!(trigger_count(&server, "a"), 20);
    assert_eq!(trigger_count(&server, "b"), 20);
}
