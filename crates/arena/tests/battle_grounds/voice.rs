//! Voice commands: what bots say, how they answer, and which orders they obey.

use fragmind::native::{Team, Vec3};
use fragmind_arena::Event;
use fragmind_game::Skill;
use fragmind_world::PlayerId;

use crate::fixtures::{BOT, MEADOW, Spot, assert_rate_near, rate, skirmish};
use crate::support::{Server, TICK_SECONDS, built_in_venue};

#[derive(Debug)]
struct VoiceLine<'a> {
    time: f64,
    speaker: PlayerId,
    text: &'a str,
    context: &'a str,
}

fn voice_lines(server: &Server) -> Vec<VoiceLine<'_>> {
    let mut lines = Vec::new();
    for (time, event) in &server.events {
        if let Event::Say {
            bot,
            text,
            context: Some(context),
        } = event
        {
            lines.push(VoiceLine {
                time: *time,
                speaker: *bot,
                text,
                context,
            });
        }
    }
    lines
}

#[test]
fn a_team_says_a_line_every_15_to_20_seconds_and_three_in_ten_are_answered_3_to_5_seconds_later() {
    let mut server = Server::new(
        &built_in_venue("village"),
        1,
        "bot_brain musketeer; bot_count 24",
    );
    server.run(3600.0);
    let mut answer_count = 0.0;
    let mut line_count = 0.0;
    for team in Team::RED_AND_BLUE {
        let mut team_lines = voice_lines(&server);
        team_lines.retain(|line| server.player(line.speaker).team == Some(team));
        for [previous, line] in team_lines.array_windows() {
            let gap = line.time - previous.time;
            let is_answer =
                (3.0..=5.0 + TICK_SECONDS).contains(&gap) && line.speaker != previous.speaker;
            let is_new_subject = (15.0..=20.0 + TICK_SECONDS).contains(&gap);
            assert!(is_answer || is_new_subject, "{previous:?} {line:?}");
            answer_count += f32::from(is_answer);
            line_count += 1.0;
        }
    }
    assert_rate_near(answer_count / line_count, 0.3);
}

#[test]
fn the_line_is_about_what_its_speaker_has_last_changed_to() {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[], &[]);
    server.run(21.0);
    let lines = voice_lines(&server);
    assert_eq!(lines.len(), 1);
    assert_eq!(lines[0].speaker, BOT);
    assert!(matches!(lines[0].text, "Area secure." | "All quiet here."));
    assert_eq!(lines[0].context, "clear");
}

/// Has a teammate at `speaker_x` ask for wine, and tells whether the bot answers.
fn is_question_answered(seed: u64, speaker_x: f32) -> bool {
    const WINE_COMMAND: &str = r#"
        [commands]
        wine = { says = ["Wine?"], heard = ["wine"], answers = ["negate"] }
    "#;

    let mut server = skirmish(&MEADOW, seed, Skill::HARD, &[], &[[speaker_x, 0.0]]);
    server.arena.bots.add_voice_lines(WINE_COMMAND).unwrap();
    let is_understood = server.arena.bots.hear_from(1, "Any wine, lads?");
    assert!(is_understood);
    server.run_pinned(6.0);

    let lines = voice_lines(&server);
    let Some(answer) = lines.first() else {
        return false;
    };
    assert!((3.0..5.1).contains(&answer.time), "{answer:?}");
    assert_eq!(answer.context, "negate");
    true
}

#[test]
fn a_persons_voice_command_is_answered_by_a_bot_nearby_and_to_the_point() {
    assert_rate_near(rate(|seed| is_question_answered(seed, -300.0)), 0.3);
    assert_eq!(rate(|seed| is_question_answered(seed, -1900.0)), 0.0);
}

#[test]
fn wrong_voice_lines_are_refused_with_the_name_that_was_meant() {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[], &[]);
    let error = server
        .arena
        .bots
        .add_voice_lines("[contexts]\nclear = [\"batle cry\"]")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "there is no command `batle cry`; did you mean battle cry?"
    );
}

/// Has a teammate at -600, 300 give an order, and gives the bot time to act on it.
fn give_order(words: &str, enemies: &[Spot]) -> Server {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, enemies, &[[-600.0, 300.0]]);
    let leader = enemies.len() as PlayerId + 1;
    server.run_pinned(0.5);
    let is_understood = server.arena.bots.hear_from(leader, words);
    assert!(is_understood);
    server.run(2.5);
    server
}

#[test]
fn each_order_changes_what_a_bot_does_and_is_acknowledged() {
    // When the leader moves away, a follower goes with them, and a rallying bot stays behind.
    let mut following = give_order("Follow me!", &[]);
    let mut rallying = give_order("rally round", &[]);
    for (server, expected_y) in [(&mut following, -500.0), (&mut rallying, 300.0)] {
        server.move_to(1, -600.0, -500.0);
        server.run(7.0);
        assert!(
            server
                .origin(BOT)
                .distance(Vec3::new(-600.0, expected_y, 24.0))
                < 210.0
        );
    }

    let enemies = [[1300.0, 0.0]];
    let halting = give_order("Halt", &enemies);
    assert!(halting.origin(BOT).length() < 60.0);
    let advancing = give_order("Advance!", &enemies);
    assert!(advancing.origin(BOT).x > 300.0);
    let retreating = give_order("RETREAT", &enemies);
    assert!(retreating.origin(BOT).x < -100.0);
    let firing = give_order("Fire!", &enemies);
    assert!(firing.player(BOT).inventory.spent.contains(&1));

    for server in [following, rallying, halting, advancing, retreating, firing] {
        assert_eq!(voice_lines(&server)[0].context, "affirm");
    }
}

#[test]
fn a_bot_with_an_enemy_upon_it_refuses_an_order() {
    let server = give_order("Follow me!", &[[90.0, 0.0]]);
    assert_eq!(server.changes_to("follow leader"), 0);
    assert_eq!(voice_lines(&server)[0].context, "negate");
}

#[test]
fn an_enemys_order_or_a_far_one_is_not_heard() {
    const NEAR_ENEMY: PlayerId = 1;
    const FAR_FRIEND: PlayerId = 2;

    for speaker in [NEAR_ENEMY, FAR_FRIEND] {
        let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[[-300.0, 0.0]], &[[-1900.0, 0.0]]);
        server.arena.bots.hear_from(speaker, "Halt");
        server.run(2.0);
        assert_eq!(server.changes_to("halt"), 0);
        assert!(voice_lines(&server).is_empty());
    }
}

#[test]
fn the_console_gives_orders_to_any_brain_and_any_brain_can_have_a_voice() {
    let mut server = Server::new(
        &built_in_venue("village"),
        0,
        "bot_brain omicron; bot_vcomms 1; bot_count 8",
    );
    server.run(1.0);
    assert_eq!(server.execute("bot_order halt").trim(), "");
    server.run(0.1);
    assert!(server.changes_to("halt") > 0);
    assert!(server.execute("bot_order dance").contains("no order"));
    server.run(60.0);
    assert!(
        voice_lines(&server)
            .iter()
            .any(|line| line.context == "objective")
    );
}
