//! The roster file, read through the console as an operator would have it.

use fragmind_control::{BotRoster, Console, Reply, Script};
use fragmind_team::Bots;

/// This is the first roster of version 1, which every later release must read.
const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/roster-1.toml");

fn console_after(commands: &str) -> Console {
    let mut console = Console::new(0);
    console.submit(Script::typed(&format!(
        "bot_roster \"{SAMPLE}\"; {commands}"
    )));
    while let Some(reply) = console.step(0.0, [].into_iter(), None::<&mut Bots>) {
        assert_eq!(reply, Reply::NewLineup);
    }
    console
}

#[test]
fn listed_bots_join_in_order_and_the_settings_give_what_they_leave_out() {
    let mut console = console_after("bot_skill hard");
    let [bob, ann, third] = [0, 1, 2].map(|turn| console.recruit(turn));
    assert_eq!(bob.name.as_deref(), Some("Bob"));
    assert_eq!(bob.looks.to_string(), ", skin sarge, top 0, bottom 170");
    assert_eq!(bob.spec.skill_name(), "2.5");
    assert!(bob.spec.personality.to_toml().contains("gg {victim}"));
    assert_eq!(
        (ann.spec.brain_name(), ann.spec.skill_name().as_str()),
        ("omicron", "hard")
    );
    assert_eq!(third.name, None);
    assert_eq!(
        ["Bob", "Old Ann"].map(|name| console.allows_chat_by(name)),
        [true, false]
    );
    assert_eq!(console.tag().to_string(), "(bot) ");
}

#[test]
fn a_bot_that_is_asked_for_by_name_joins_once() {
    let mut console = console_after("bot_add; bot_add bob; bot_add Carl");
    let mut names: Vec<String> = Vec::new();
    for turn in 0..console.count().unwrap() {
        names.extend(console.recruit_beside(turn, &names).name);
    }
    assert_eq!(names, ["Old Ann", "Bob", "Carl"]);
}

#[test]
fn each_fault_is_named_with_its_file_and_its_bot() {
    let sample = std::fs::read_to_string(SAMPLE).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bots.toml");
    for (right, wrong, words) in [
        ("(bot) ", "[pro]", "does not mark a bot"),
        ("Old Ann", "bob", "two bots are named bob"),
        ("Old Ann", "a;b", "the bot a;b: its name must"),
        ("Old Ann", "7", "would not take that for a name"),
        ("blue", "bleu", "did you mean blue"),
        ("2.5", "4", "the bot Bob"),
        ("{victim}", "{enemy}", "placeholder"),
        ("chat = false", "chat = [\"hi\"]", "only a tactician"),
        ("model", "modle", "line 6"),
    ] {
        std::fs::write(&path, sample.replace(right, wrong)).unwrap();
        let error = BotRoster::load(&path).unwrap_err().to_string();
        assert!(
            error.contains("bots.toml") && error.contains(words),
            "{error}"
        );
    }
}

#[test]
fn under_a_quota_a_named_bot_replaces_one_that_is_not_listed() {
    let mut console = console_after("bot_quota 2");
    console.submit(Script::typed("bot_add Carl"));
    let reply = console.step(0.0, ["Bob", "Zinc"].into_iter(), None::<&mut Bots>);
    assert_eq!((reply, console.count()), (Some(Reply::Kick(1)), None));
    assert_eq!(console.recruit(1).name.as_deref(), Some("Carl"));
}
