//! What a new user meets: help, files as people save them, files of other versions, and files that
//! are too much.

mod support;

use std::fs;
use std::path::Path;
use std::process::Output;

use support::command;

const FLOOR: &str = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 1 2 3 4\n";

/// The first version of each stored text format, with the command that uses it.
const SAMPLES: [(&str, &str, &str); 5] = [
    (
        "a.waypoints",
        include_str!("samples/version-1.waypoints"),
        "play --brain eliminator --minutes 1 --json --waypoints",
    ),
    (
        "game.toml",
        include_str!("samples/version-1-game.toml"),
        "play --minutes 1 --json --game",
    ),
    (
        "mind.toml",
        include_str!("samples/version-1-personality.toml"),
        "play --minutes 1 --json --personality",
    ),
    (
        "floor.toml",
        include_str!("samples/version-1-mesh.toml"),
        "play --minutes 1 --json floor.obj",
    ),
    (
        "bots.cfg",
        "bot_count 3\n// café\nbot_skill hard\n",
        "play --minutes 1 --json --exec",
    ),
];

/// Runs in `folder`, after saving a file there, which is the last argument if the command ends in
/// an option.
fn run_on(folder: &Path, (name, bytes): (&str, &[u8]), arguments: &str) -> Output {
    fs::write(folder.join("floor.obj"), FLOOR).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    let mut command = command(arguments);
    if !arguments.ends_with(".obj") {
        command.arg(name);
    }
    command.current_dir(folder).output().unwrap()
}

fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn digest(output: &Output) -> String {
    assert!(output.status.success(), "{}", stderr(output));
    serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()["digest"].to_string()
}

fn with_upper_case_keys(text: &str) -> String {
    let words = Vec::from_iter(text.split_inclusive([' ', '\n']));
    let is_key =
        |index: usize| words.get(index + 1) == Some(&"= ") || words[index].starts_with("bot_");
    (0..words.len())
        .map(|index| {
            if is_key(index) {
                words[index].to_uppercase()
            } else {
                words[index].to_owned()
            }
        })
        .collect()
}

#[test]
fn the_first_version_of_each_format_plays_alike_however_it_is_saved() {
    let folder = tempfile::Builder::new()
        .prefix("mes cartes à moi ")
        .tempdir()
        .unwrap();
    for (name, text, arguments) in SAMPLES {
        let clean = digest(&run_on(folder.path(), (name, text.as_bytes()), arguments));
        let windows = format!(
            "\u{FEFF}# saved elsewhere\n\n{}",
            with_upper_case_keys(text.trim_end())
        )
        .replace('\n', "\r\n");
        let saved = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.chars().map(|c| c as u8).collect(),
            windows.into_bytes(),
        ];
        for bytes in saved {
            let elsewhere = tempfile::tempdir_in(&folder).unwrap();
            let name = name
                .split_once('.')
                .map(|(stem, ending)| format!("{stem}.{}", ending.to_uppercase()))
                .unwrap();
            assert_eq!(
                digest(&run_on(elsewhere.path(), (&name, &bytes), arguments)),
                clean,
                "{name}"
            );
        }
    }
}

#[test]
fn a_mistyped_key_gets_its_line_and_spelling_and_a_newer_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let typos = [
        ("height", "hieght", 6),
        ("spawn_health", "spawn_helth", 10),
        ("aggression", "agression", 5),
        ("unit", "unti", 2),
        ("bot_skill", "bot_skil", 3),
    ];
    for ((name, text, arguments), (right, wrong, line)) in SAMPLES.into_iter().zip(typos) {
        let refusal = |from: &str, to: &str| {
            stderr(&run_on(
                folder.path(),
                (name, text.replace(from, to).as_bytes()),
                arguments,
            ))
        };
        let message = refusal(right, wrong);
        assert!(
            [
                name,
                &format!("line {line}"),
                &format!("did you mean {right}")
            ]
            .iter()
            .all(|part| message.contains(part)),
            "{message}"
        );
        if text.starts_with("version") {
            let newer = refusal("version = 1", "version = 2\nnovelty = true");
            assert!(newer.contains(name), "{newer}");
            assert!(newer.contains("version 2 need another fragmind"), "{newer}");
        }
    }
}

#[test]
fn a_mistyped_value_is_not_passed_over_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let range = (
        "a.map",
        include_str!("../../formats/maps/range.map"),
        "play --minutes 0.1",
    );
    let [_, _, personality, mesh, _] = SAMPLES;
    let game = (
        "a.toml",
        "version = 1\nbased_on = \"quake\"\n\n[[weapons]]\nname = \"harpoon\"\ndamage = 9\nrefire = 1\n",
        "play --game",
    );
    let voice = (
        "a.cfg",
        "bot_voice_lines right.toml",
        "play --minutes 0.1 --exec",
    );
    fs::write(
        folder.path().join("wrong.toml"),
        "[contexts]\nretraet = [\"aye\"]",
    )
    .unwrap();
    let typos = [
        (game, ("refire = 1", ""), "line 4: missing field `refire`"),
        (voice, ("right", "wrong"), "did you mean retreat"),
        (personality, ("harpoon", "shotgnu"), "did you mean shotgun"),
        (personality, ("{victim}", "{victm}"), "is not {victim}"),
        (
            personality,
            ("aggression", "[games.quak]\naggression"),
            "did you mean quake",
        ),
        (
            mesh,
            ("water", "watr"),
            "line 10: no such class as watr; did you mean water",
        ),
        (
            mesh,
            ("angle", "angel"),
            "line 5: no such key as angel; did you mean angle",
        ),
        (
            range,
            ("\"training\"", "\"trainig\""),
            "did you mean training",
        ),
        (
            range,
            (
                "\"bot_generator\"",
                "\"bot_generator\" \"actionOnDeath\" \"7\"",
            ),
            "should be from 0 to 2",
        ),
        (
            range,
            ("\"bot_generator\"", "\"bot_generator\" \"wibble\" \"7\""),
            "it has no key wibble",
        ),
    ];
    for ((name, text, arguments), (right, wrong), words) in typos {
        let told = stderr(&run_on(
            folder.path(),
            (name, text.replace(right, wrong).as_bytes()),
            arguments,
        ));
        assert!(told.contains(words), "{wrong}: {told}");
    }
}

#[test]
fn each_command_has_an_example_a_part_of_the_man_page_and_completions_and_a_pipe_gets_plain_text() {
    let text = |arguments: &str| String::from_utf8(support::run(arguments).stdout).unwrap();
    let help = text("--help");
    let page = text("man");
    let completions = text("completions fish");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .take_while(|line| !line.is_empty());
    let names = Vec::from_iter(
        listed
            .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
            .filter(|name| !["", "help"].contains(name)),
    );
    assert!(names.len() > 10);
    for name in names {
        assert!(
            text(&format!("{name} --help")).contains(&format!("\n  fragmind {name} ")),
            "{name}"
        );
        assert!(
            page.contains(&format!(".SH {}", name.to_uppercase())),
            "{name}"
        );
        assert!(completions.contains(name), "{name}");
    }
    assert!(completions.contains("eliminator\\t"));
    assert!(page.contains("fragmind audit [OPTIONS] <MAP>"));
    let piped = support::run("play --minutes 1 --no-cache");
    assert!(piped.stderr.is_empty());
    assert!(!piped.stdout.contains(&0x1B));
}

#[test]
fn a_damaged_cache_is_rebuilt_without_a_word() {
    let cache = tempfile::tempdir().unwrap();
    let play = || {
        command("play --minutes 1 --json")
            .env("FRAGMIND_CACHE", cache.path())
            .output()
            .unwrap()
    };
    let first = digest(&play());
    let file = cache
        .path()
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    let again = play();
    assert_eq!((digest(&again), stderr(&again)), (first, String::new()));
    assert!(fs::read(&file).unwrap() == whole);
}

/// Runs fragmind under one of the shell's limits.
#[cfg(target_os = "linux")]
fn limited(limit: &str, folder: &Path, arguments: &str) -> Output {
    let line = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
    std::process::Command::new("bash")
        .args(["-c", &line, env!("CARGO_BIN_EXE_fragmind")])
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_halfway_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let writers = [
        (
            "old.waypoints",
            SAMPLES[0].1.as_bytes(),
            "convert cistern old.waypoints --force --no-cache",
        ),
        (
            "old.rec",
            include_bytes!("samples/version-1.rec"),
            "play --minutes 1 --no-cache --record old.rec",
        ),
    ];
    for (name, old, arguments) in writers {
        fs::write(folder.path().join(name), old).unwrap();
        let failure = stderr(&limited("-f 1", folder.path(), arguments));
        assert!(failure.contains("cannot write"), "{failure}");
        assert!(failure.contains(name), "{failure}");
        assert!(fs::read(folder.path().join(name)).unwrap() == old);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn files_past_the_limits_are_refused_within_a_gigabyte() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let bomb = |megabytes: usize| {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        archive
            .start_file("maps/bomb.bsp", zip::write::SimpleFileOptions::default())
            .unwrap();
        for _ in 0..megabytes {
            archive.write_all(&[0xE9; 1 << 20]).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let files: [(Vec<u8>, &str); 7] = [
        (bomb(300), "the limit is 256"),
        (bomb(255), "the limit is 64"),
        ("{}".repeat(40_000).into(), "more than 32768 entities"),
        (
            format!("{{ {}", "\"\" \"\" ".repeat(2_100_000)).into(),
            "more than 2000000 keys",
        ),
        (
            "world { ".repeat(100_000).into(),
            "nested more than 32 deep",
        ),
        (FLOOR.replace('9', "9000").into(), "units from the origin"),
        (
            format!(
                "{}o spawn\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 5 6 7\n",
                FLOOR.replace('9', "900")
            )
            .into(),
            "more floor than",
        ),
    ];
    for (bytes, refusal) in files {
        fs::write(folder.path().join("much"), bytes).unwrap();
        let output = limited(
            "-v 1000000",
            folder.path(),
            "play much --no-cache --threads 2",
        );
        assert!(
            output.status.code() == Some(1),
            "{refusal}: {}",
            stderr(&output)
        );
        assert!(
            stderr(&output).contains(refusal),
            "{refusal}: {}",
            stderr(&output)
        );
    }
}
