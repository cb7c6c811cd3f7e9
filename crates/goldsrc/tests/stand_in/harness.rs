//! Builds the stand-in engine and game, and runs the plug-in between them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use fragmind_testkit::BoxMap;
use fragmind_world::{Aabb, Vec3};
use tempfile::TempDir;

/// The plug-in seeds itself from the clock, so no test may depend on a seed.
pub struct Server {
    home: TempDir,
    game: &'static str,
}

/// What the server has printed.
pub struct Output(pub String);

#[derive(Debug)]
pub struct ListedPlayer {
    pub distance: f32,
    pub model: String,
    pub name: String,
}

impl Server {
    /// Sets up a game's folder with the maps `one` and `two`, and with `settings` in `fragmind.cfg`.
    pub fn new(game: &'static str, settings: &str) -> Self {
        let server = Self {
            home: tempfile::tempdir().unwrap(),
            game,
        };
        fs::create_dir_all(server.path("maps")).unwrap();
        compile("engine.c", &server.home.path().join("engine"), &[]);
        compile("game.c", &server.path("game.so"), &["-shared", "-fPIC"]);
        for map in ["maps/one.bsp", "maps/two.bsp"] {
            fs::write(server.path(map), room().compile()).unwrap();
        }
        server.write("fragmind.cfg", &format!("game_library game.so\n{settings}"));
        server
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.home.path().join(self.game).join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::write(self.path(file), text).unwrap();
    }

    /// Runs the engine's commands, which `|` separates.
    pub fn run(&self, commands: &str) -> Output {
        self.run_with(commands, |_| {})
    }

    pub fn run_with(&self, commands: &str, adjust: impl FnOnce(&mut Command)) -> Output {
        let lines: Vec<&str> = commands.split('|').map(str::trim).collect();
        self.write("input", &(lines.join("\n") + "\n"));
        let mut engine = Command::new(self.home.path().join("engine"));
        engine
            .arg(plugin())
            .arg(self.game)
            .current_dir(self.home.path());
        engine.stdin(File::open(self.path("input")).unwrap());
        adjust(engine.env_remove("FRAGMIND_GAME_LIBRARY"));

        let output = engine.output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success(),
            "{}\n{text}\n{errors}",
            output.status
        );
        assert!(!text.contains("fault: "), "{text}");
        Output(text)
    }
}

impl Output {
    pub fn count(&self, text: &str) -> usize {
        self.0.matches(text).count()
    }

    #[track_caller]
    pub fn assert_has(&self, text: &str) {
        assert!(self.0.contains(text), "no {text:?} in:\n{}", self.0);
    }

    /// Returns the answer to each `players` command.
    pub fn player_lists(&self) -> Vec<Vec<ListedPlayer>> {
        let mut lists: Vec<Vec<ListedPlayer>> =
            self.0.split("end of players").map(players_in).collect();
        lists.pop();
        lists
    }

    pub fn player_counts(&self) -> Vec<usize> {
        self.player_lists().iter().map(Vec::len).collect()
    }
}

fn players_in(text: &str) -> Vec<ListedPlayer> {
    let rows = text
        .lines()
        .filter_map(|line| line.strip_prefix("player: "));
    rows.map(|row| {
        let words: Vec<&str> = row.splitn(3, ' ').collect();
        ListedPlayer {
            distance: words[0].parse().unwrap(),
            model: words[1].to_owned(),
            name: words[2].to_owned(),
        }
    })
    .collect()
}

/// Cargo puts the library beside the test.
pub fn plugin() -> PathBuf {
    std::env::current_exe()
        .unwrap()
        .with_file_name("libfragmind_goldsrc.so")
}

fn compile(source: &str, output: &Path, options: &[&str]) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stand_in")
        .join(source);
    let mut compiler = Command::new("cc");
    compiler.args(["-Wall", "-Wextra", "-Werror"]).args(options);
    compiler
        .arg(source)
        .arg("-o")
        .arg(output)
        .args(["-ldl", "-lm"]);
    if cfg!(target_arch = "x86") {
        // Valve's engine aligns its stack no further than this.
        compiler.args(["-m32", "-mpreferred-stack-boundary=2"]);
    }
    assert!(compiler.status().unwrap().success());
}

fn room() -> BoxMap {
    let mut map = BoxMap::new(Aabb::new(
        Vec3::new(-512.0, -512.0, 0.0),
        Vec3::new(512.0, 512.0, 256.0),
    ));
    for (x, team) in [(-400.0, "0"), (400.0, "1")] {
        map.add_entity_with("info_player_deathmatch", [x, 0.0, 40.0], &[("team", team)]);
        map.add_entity_with("info_administrator", [x, 400.0, 40.0], &[("team", team)]);
    }
    map
}
