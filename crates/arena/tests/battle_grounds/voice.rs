use fragmind::native::Team;
use fragmind_arena::Event;
use fragmind_game::Skill;

use crate::support::{Server, TICK, built_in};
use crate::{BOT, MEADOW, assert_near, share, skirmish};

/// Each voice command with its time, speaker, words and context.
fn lines(server: &Server) -> Vec<(f64, u16, &str, &str)> {
    let mut lines = Vec::new();
    for (time, event) in &server.events {
        if let Event::Say { bot, text, context: Some(context) } = event {
            lines.push((*time, *bot, text.as_str(), context.as_str()));
        }
    }
    lines
}

#[test]
fn a_team_says_a_line_every_15_to_20_seconds_and_three_in_ten_are_answered_3_to_5_seconds_later() {
    let mut server = Server::new(built_in("village"), 1, "bot_brain musketeer; bot_count 24");
    server.run(3600.0);
    let (mut answers, mut all) = (0.0, 0.0);
    for team in Team::RED_AND_BLUE {
        let mut own = lines(&server);
        own.retain(|line| server.arena.state.players[usize::from(line.1)].team == Some(team));
        for pair in own.windows(2) {
            let gap = pair[1].0 - pair[0].0;
            let is_answer = (3.0..=5.0 + TICK).contains(&gap) && pair[0].1 != pair[1].1;
            assert!(is_answer || (15.0..=20.0 + TICK).contains(&gap), "{pair:?}");
            (answers, all) = (answers + f32::from(is_answer), all + 1.0);
        }
    }
    assert_near(answers / all, 0.3);
}

#[test]
fn the_line_is_about_what_its_speaker_has_last_changed_to() {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[], &[]);
    server.run(21.0);
    assert!(matches!(lines(&server)[..], [(_, BOT, "Area secure." | "All quiet here.", "clear")]));
}

#[test]
fn a_persons_voice_command_is_answered_by_a_bot_nearby_and_to_the_point() {
    let answered = |x: f32| {
        share(|seed| {
            let mut server = skirmish(&MEADOW, seed, Skill::HARD, &[], &[[x, 0.0]]);
            server
                .arena
                .bots
                .add_voice_lines(
                    "[commands]\nwine = { says = [\"Wine?\"], heard = [\"wine\"], answers = [\"negate\"] }",
                )
                .unwrap();
            assert!(server.arena.bots.hear_from(1, "Any wine, lads?"));
            server.pinned(6.0);
            let answer = lines(&server).first().copied();
            Some(
                answer
                    .inspect(|line| assert!((3.0..5.1).contains(&line.0) && line.3 == "negate", "{line:?}"))
                    .is_some(),
            )
        })
    };
    assert_near(answered(-300.0), 0.3);
    assert_eq!(answered(-1900.0), 0.0);
}

#[test]
fn wrong_voice_lines_are_refused_with_the_name_that_was_meant() {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[], &[]);
    let problem = server.arena.bots.add_voice_lines("[contexts]\nclear = [\"batle cry\"]").unwrap_err().to_string();
    assert_eq!(problem, "there is no command `batle cry`; did you mean battle cry?");
}

fn ordered(words: &str, enemies: &[[f32; 2]]) -> Server {
    let mut server = skirmish(&MEADOW, 0, Skill::HARD, enemies, &[[-600.0, 300.0]]);
    server.pinned(0.5);
    assert!(server.arena.bots.hear_from(enemies.len() as u16 + 1, words));
    server.run(2.5);
    server
}

#[test]
fn each_order_changes_what_a_bot_does_and_is_acknowledged() {
    let enemy = [[1300.0, 0.0]];
    let (mut follower, mut rallier) = (ordered("Follow me!", &[]), ordered("rally round", &[]));
    for (server, y) in [(&mut follower, -500.0), (&mut rallier, 300.0)] {
        server.put(1, -600.0, -500.0);
        server.run(7.0);
        assert!(server.place(BOT).distance(fragmind::native::Vec3::new(-600.0, y, 24.0)) < 210.0);
    }
    let [halted, advanced, withdrawn, volley] =
        ["Halt", "Advance!", "RETREAT", "Fire!"].map(|words| ordered(words, &enemy));
    assert!(halted.place(BOT).length() < 60.0 && advanced.place(BOT).x > 300.0 && withdrawn.place(BOT).x < -100.0);
    assert!(volley.arena.state.players[0].inventory.spent.contains(&1));
    for server in [follower, rallier, halted, advanced, withdrawn, volley] {
        assert_eq!(lines(&server)[0].3, "affirm");
    }
}

#[test]
fn a_bot_with_an_enemy_upon_it_refuses_and_an_enemys_order_or_a_far_one_is_not_heard() {
    let server = ordered("Follow me!", &[[90.0, 0.0]]);
    assert_eq!((server.entries("follow leader").len(), lines(&server)[0].3), (0, "negate"));
    for speaker in [1, 2] {
        let mut server = skirmish(&MEADOW, 0, Skill::HARD, &[[-300.0, 0.0]], &[[-1900.0, 0.0]]);
        server.arena.bots.hear_from(speaker, "Halt");
        server.run(2.0);
        assert!(server.entries("halt").is_empty() && lines(&server).is_empty());
    }
}

#[test]
fn the_console_gives_orders_to_any_brain_and_any_brain_can_have_a_voice() {
    let mut server = Server::new(built_in("village"), 0, "bot_brain omicron; bot_vcomms 1; bot_count 8");
    server.run(1.0);
    assert_eq!(server.say("bot_order halt").trim(), "");
    server.run(0.1);
    assert!(!server.entries("halt").is_empty());
    assert!(server.say("bot_order dance").contains("no order"));
    server.run(60.0);
    assert!(lines(&server).iter().any(|line| line.3 == "objective"));
}
