use fragmind::native::{Mode, Team};
use fragmind_arena::{Event, RoundState};
use fragmind_testkit::Sketch;

use crate::support::{Server, venue};
use crate::{Keys, play, with_generator, yard};

fn with(sketch: Sketch, class: &str, name: &str, keys: Keys<'_>) -> Sketch {
    sketch.point(class, [0, 0, 128], &[&[("targetname", name)], keys].concat())
}

fn with_lamps(names: &[&str]) -> Sketch {
    names.iter().fold(yard(), |sketch, name| with(sketch, "logic_relay", name, &[]))
}

fn lit(server: &Server, name: &str) -> usize {
    server.fired(name, "OnTrigger").len()
}

#[test]
fn connections_have_either_separator_a_delay_a_number_of_times_wildcards_and_special_names() {
    let outputs = [
        "late\u{1B}Trigger\u{1B}a,b\u{1B}2\u{1B}-1",
        "ONCE,trigger,,0,1",
        "lamp_*,Trigger,,0,-1",
        "!self,FireUser1,,0,-1",
        "!caller,FireUser1,,0,0",
    ];
    let keys =
        [&outputs.map(|value| ("OnTrigger", value))[..], &[("OnUser1", "own,,,,"), ("spawnflags", "2")]].concat();
    let sketch = with(with_lamps(&["late", "once", "lamp_a", "lamp_b", "lamp", "own"]), "logic_relay", "go", &keys);
    let mut server = play(&sketch, "ent_fire go Trigger; ent_fire go Trigger \"\" 0.5");
    server.run(3.0);
    assert_eq!(["late", "once", "lamp_a", "lamp_b", "lamp", "own"].map(|name| lit(&server, name)), [2, 1, 2, 2, 0, 4]);
    assert!((server.fired("late", "OnTrigger")[0] - server.fired("go", "OnTrigger")[0] - 2.0).abs() < 0.01);
    server.say("ent_fire go AddOutput \"OnTrigger lamp:Trigger::0:-1\"; ent_fire go Trigger; ent_fire go Kill; ent_fire go Trigger");
    assert_eq!((lit(&server, "lamp"), lit(&server, "go")), (1, 3));
}

#[test]
fn a_relay_can_be_switched_off_cancelled_and_used_up() {
    let sketch = with(
        with_lamps(&["lamp"]),
        "logic_relay",
        "go",
        &[("OnTrigger", "lamp,Trigger,,1,-1"), ("StartDisabled", "1")],
    );
    let sketch = with(sketch, "logic_relay", "single", &[("spawnflags", "1")]);
    let mut server = play(
        &sketch,
        "ent_fire go Trigger; ent_fire go Enable; ent_fire go Trigger; ent_fire go Trigger; ent_fire go CancelPending; ent_fire single Trigger; ent_fire single Trigger",
    );
    server.run(2.0);
    assert_eq!(["go", "lamp", "single"].map(|name| lit(&server, name)), [1, 0, 1]);
}

#[test]
fn an_auto_starts_a_timer_that_a_counter_stops_and_a_case_sorts_the_values() {
    let sketch = with(with_lamps(&["two"]), "logic_auto", "", &[("OnMapSpawn", "clock,Enable,,0,-1")]);
    let sketch = with(
        sketch,
        "logic_timer",
        "clock",
        &[("StartDisabled", "1"), ("RefireTime", "2"), ("OnTimer", "tally,Add,1,0,-1")],
    );
    let sketch = with(
        sketch,
        "math_counter",
        "tally",
        &[("max", "3"), ("OnHitMax", "clock,Disable,,0,-1"), ("OutValue", "sorter,InValue,,0,-1")],
    );
    let mut server =
        play(&with(sketch, "logic_case", "sorter", &[("Case01", "2"), ("OnCase01", "two,Trigger,,0,-1")]), "");
    server.run(10.0);
    assert_eq!(server.fired("clock", "OnTimer").into_iter().map(f64::round).collect::<Vec<_>>(), [2.0, 4.0, 6.0]);
    assert_eq!((lit(&server, "two"), server.fired("tally", "OnHitMax").len()), (1, 1));
    server.say("ent_fire tally Subtract 9; ent_fire tally SetValueNoFire 1; ent_fire tally Multiply 2; ent_fire sorter PickRandom");
    assert_eq!((lit(&server, "two"), server.fired("tally", "OnHitMin").len()), (3, 1));
}

#[test]
fn a_trigger_tells_who_comes_and_goes_lets_one_team_through_and_passes_on_its_activator() {
    let keys = [
        ("targetname", "mat"),
        ("filtername", "blues"),
        ("OnStartTouch", "door,Open,,0,-1"),
        ("OnEndTouchAll", "door,Close,,0,-1"),
        ("OnEndTouch", "!activator,SetHealth,0,0,-1"),
    ];
    let sketch = with(yard(), "filter_activator_tfteam", "blues", &[("TeamNum", "3")]).volume(
        "trigger_multiple",
        [-64, -64, 0],
        [64, 64, 64],
        &keys,
    );
    let door = [
        ("targetname", "door"),
        ("angle", "-1"),
        ("wait", "-1"),
        ("OnFullyOpen", "blues,Use,,0,-1"),
        ("OnFullyClosed", "blues,Use,,0,-1"),
    ];
    let mut server = play(&sketch.volume("func_door", [300, -64, 0], [316, 64, 128], &door), "");
    let [_, blue] = [(Team::Red, 40.0), (Team::Blue, 200.0)].map(|(team, y)| server.puppet(team, 0.0, y));
    let after_a_while = |server: &mut Server| {
        server.run(1.5);
        ["OnFullyOpen", "OnFullyClosed"].map(|output| server.fired("door", output).len())
    };
    assert_eq!(after_a_while(&mut server), [0, 0]);
    server.put(blue, 0.0, -40.0);
    assert_eq!(after_a_while(&mut server), [1, 0]);
    server.put(blue, 0.0, 200.0);
    assert_eq!((after_a_while(&mut server), server.arena.state.is_alive(blue)), ([1, 1], false));
}

#[test]
fn a_button_fires_unless_it_is_locked_and_a_trap_hurts_only_while_it_is_on() {
    let sketch = yard().volume(
        "func_button",
        [300, 0, 0],
        [316, 32, 64],
        &[("targetname", "button"), ("OnPressed", "trap,Enable,,0,-1")],
    );
    let mut server = play(
        &sketch.volume("trigger_hurt", [-64, -64, 0], [64, 64, 64], &[("targetname", "trap"), ("StartDisabled", "1")]),
        "ent_fire button Lock; ent_fire button Press",
    );
    let victim = server.dummy("scout", 0.0, 0.0);
    assert!(!server.is_attacked(victim));
    server.say("ent_fire button Unlock; ent_fire button Press");
    assert!(server.is_attacked(victim));
    server.say("ent_fire trap Disable");
    assert!(!server.is_attacked(victim));
}

#[test]
fn a_loop_without_delay_is_cut_off_and_named_and_the_rest_goes_on() {
    let sketch = with(
        with_lamps(&["lamp"]),
        "logic_relay",
        "ping",
        &[("OnTrigger", "pong,Trigger,,0,-1"), ("OnTrigger", "pong,Trigger,,0,-1")],
    );
    let mut server = play(
        &with(sketch, "logic_relay", "pong", &[("OnTrigger", "ping,Trigger,,0,-1")]),
        "ent_fire ping Trigger; ent_fire lamp Trigger \"\" 1",
    );
    let pings = lit(&server, "ping");
    server.run(2.0);
    assert_eq!(
        server.said,
        "a loop without delay was cut off: logic_relay ping, logic_relay pong; give one of its connections a delay\n"
    );
    assert_eq!((lit(&server, "ping"), lit(&server, "lamp")), (pings, 1));
}

#[test]
fn the_console_names_what_was_meant() {
    let mut server = play(&with_generator(yard(), &[]), "");
    assert_eq!(server.say("ent_fire gne Enable"), "ent_fire: nothing is named `gne`; did you mean gen?\n");
    assert!(
        server
            .say("ent_fire gen SpawnBots")
            .starts_with("ent_fire: bot_generator gen has no input SpawnBots; did you mean SpawnBot")
    );
}

#[test]
fn a_generator_waits_for_the_round_and_a_won_round_starts_the_script_afresh() {
    let sketch = with(with_generator(yard(), &[]), "logic_auto", "", &[("OnMapSpawn", "gen,Enable,,0,-1")]);
    let mut server =
        Server::new(venue(&with(sketch, "game_round_win", "win", &[("TeamNum", "3")]), Mode::Training), 0, "");
    server.run(0.9);
    assert_eq!((server.arena.state.round_state(), server.present()), (RoundState::Waiting, 0));
    server.run(2.0);
    assert!(server.present() == 1 && server.place(0).truncate().length() < 1.0, "held still before the round");
    server.say("ent_fire win RoundWin \"\" 1");
    server.run(10.0);
    assert_eq!(server.count(|event| matches!(event, Event::Round(..))), 6);
    assert_eq!(
        (server.arena.state.team_score(Team::Blue), server.fired("gen", "OnExpended").len(), server.present()),
        (1, 2, 1)
    );
}

#[test]
fn a_flag_is_switched_on_forced_and_tells_of_its_capture() {
    let keys = [
        ("targetname", "hill"),
        ("spawnflags", "1"),
        ("OnAmericanCapture", "lamp,Trigger,,0,-1"),
        ("OnStartCapture", "lamp,Trigger,,0,-1"),
    ];
    let sketch = with_lamps(&["lamp"]).point("flag", [0, 0, 8], &keys).point("flag", [900, 0, 8], &[]);
    let mut server = Server::new(venue(&sketch, Mode::Flags), 0, "");
    server.puppet(Team::Blue, 0.0, 0.0);
    server.run(5.0);
    server.say("ent_fire hill Enable");
    assert_eq!(lit(&server, "lamp"), 0);
    server.run(5.0);
    assert_eq!(lit(&server, "lamp"), 2);
    server.put(0, 400.0, 0.0);
    server.say("ent_fire hill ForceCap 2");
    assert_eq!(server.arena.state.objectives()[0].owner, Some(Team::Red));
}

#[test]
fn each_further_input_has_its_effect() {
    let sketch = with(
        with_lamps(&["lamp", "a", "b"]),
        "logic_timer",
        "clock",
        &[("RefireTime", "10"), ("OnTimer", "lamp,Trigger,,0,-1")],
    );
    let sketch = with(
        sketch,
        "math_counter",
        "tally",
        &[("startvalue", "8"), ("OnGetValue", "four,InValue,,0,-1"), ("OnHitMax", "lamp,Trigger,,0,-1")],
    );
    let sketch = with(sketch, "logic_case", "four", &[("Case01", "4"), ("OnCase01", "lamp,Trigger,,0,-1")]);
    let sketch =
        with(sketch, "logic_case", "deck", &[("OnCase01", "a,Trigger,,0,-1"), ("OnCase02", "b,Trigger,,0,-1")]);
    let sketch = with(sketch, "game_round_win", "win", &[("OnRoundWin", "lamp,Trigger,,0,-1")]);
    let sketch =
        sketch.point("obj_sentrygun", [0, 0, 8], &[("targetname", "gun"), ("OnDestroyed", "lamp,Trigger,,0,-1")]);
    // Each script has 4 seconds, which end 3 before the clock would fire by itself.
    let cases = [
        ("clock FireTimer", 1),
        ("clock Toggle; clock FireTimer", 0),
        ("clock SubtractFromTimer 4", 1),
        ("clock SubtractFromTimer 4; clock AddToTimer 2", 0),
        ("clock SubtractFromTimer 4; clock ResetTimer", 0),
        ("clock RefireTime 1.5", 2),
        ("tally GetValue", 0),
        ("tally Divide 2; tally GetValue", 1),
        ("tally SetHitMax 5", 1),
        ("win RoundWin", 1),
        ("gun RemoveHealth 150", 1),
        ("gun AddHealth 1; gun RemoveHealth 150", 0),
        ("gun SetHealth 0", 1),
    ];
    for (script, lamps) in cases {
        let mut server = play(&sketch, &format!("ent_fire {}", script.replace(';', "; ent_fire")));
        server.run(3.9);
        assert_eq!(lit(&server, "lamp"), lamps, "{script}");
    }
    let server = play(&sketch, &"ent_fire deck PickRandomShuffle;".repeat(40));
    assert_eq!([lit(&server, "a"), lit(&server, "b")], [20, 20]);
}
