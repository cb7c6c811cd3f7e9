//! The console's syntax, help and errors.

use fragmind_control::{Console, Reply, Script};
use fragmind_team::Bots;

fn replies(console: &mut Console, time: f64) -> Vec<Reply> {
    std::iter::from_fn(|| console.step(time, ["Zinc", "Rivet"].into_iter(), None::<&mut Bots>))
        .filter(|reply| *reply != Reply::NewLineup)
        .collect()
}

fn typed(source: &str) -> Vec<Reply> {
    let mut console = Console::new(0);
    console.submit(Script::typed(source));
    replies(&mut console, 0.0)
}

fn text(text: &str) -> Reply {
    Reply::Text(text.to_owned())
}

#[test]
fn a_setting_is_set_in_any_of_the_usual_spellings_and_shown_by_its_name() {
    for source in [
        "bot_quota 5",
        "SETA Bot_Quota \"5\" // five",
        "tf_bot_quota 1;tf_bot_quota\t5//",
        "# none\nset bot_quota 5 ;",
    ] {
        assert_eq!(
            typed(&format!("{source}\nbot_quota")),
            [text("bot_quota 5")]
        );
    }
}

#[test]
fn difficulty_keeps_its_own_scale() {
    assert_eq!(
        typed("bot_difficulty 2; bot_skill; bot_difficulty 3; bot_skill"),
        ["bot_skill hard", "bot_skill mixed"].map(text)
    );
}

#[test]
fn help_explains_every_name_and_each_can_be_asked_about() {
    let [Reply::Text(help)] = &typed("help")[..] else {
        panic!()
    };
    assert!(help.contains("bot_minplayers_mode 0"));
    assert!(help.contains("bot_kick_all"));
    for line in help.lines() {
        assert_eq!(
            typed(&format!("help {}", line.split(' ').next().unwrap())),
            [text(line)]
        );
    }
}

#[test]
fn a_bot_is_kicked_by_its_name() {
    assert_eq!(
        typed("bot_kick zinc; bot_count"),
        [Reply::Kick(0), text("bot_count 1")]
    );
    assert!(matches!(typed("bot_kick nobody")[..], [Reply::Problem(_)]));
}

#[test]
fn a_script_that_waits_does_not_hold_up_what_is_typed() {
    let mut console = Console::new(0);
    console.submit(Script::typed("wait 5; quit"));
    console.submit(Script::typed("status"));
    assert_eq!(
        [0.0, 4.9, 5.0].map(|time| replies(&mut console, time)),
        [vec![Reply::Status], vec![], vec![Reply::Quit]]
    );
}

#[test]
fn each_mistake_in_a_file_is_given_with_its_line_and_its_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bots.cfg");
    std::fs::write(
        &file,
        "\u{FEFF}bot_chat 0\r\nbot_minplayer 4\r\nbot_minplayers_mode 4\r\nwait\r\nexec gone.cfg\r\n",
    )
    .unwrap();
    let expected = [
        (2, "did you mean bot_minplayers"),
        (3, "from 0 to 3"),
        (4, "wait SECONDS"),
        (5, "gone.cfg"),
    ];
    let problems = Script::from_file(&file).problems;
    assert_eq!(problems.len(), expected.len());
    for (problem, (line, remedy)) in problems.iter().zip(expected) {
        assert!(
            problem.contains(&format!("bots.cfg, line {line}: ")),
            "{problem}"
        );
        assert!(problem.contains(remedy), "{problem}");
    }
    std::fs::write(&file, "exec bots.cfg").unwrap();
    assert!(Script::from_file(&file).problems[0].contains("`exec` itself"));
}
