//! Debian's OpenArena server on loopback, read through its own log.

use std::io::Write;
use std::net::{SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use fragmind_testkit::eventually;
use tempfile::TempDir;

/// Ten times real time, with frames of the usual length.
pub const FAST: &str = "set timescale 10; set sv_fps 200; set fixedtime 50";

pub struct Server {
    pub address: SocketAddr,
    home: TempDir,
    options: String,
    process: Option<Child>,
    /// How much of the log has been passed over.
    read: usize,
}

impl Server {
    /// `options` are those that must be on the command line, and `script` is run by the console.
    pub fn new(options: &str, script: &str) -> Self {
        let without_limits = "set bot_nochat 1; set fraglimit 0; set capturelimit 0";
        Self::with_script(options, &format!("{without_limits}\n{script}"))
    }

    /// Starts a server with Debian's own settings, and then runs `script`.
    pub fn stock(script: &str) -> Self {
        let stock = std::fs::read_to_string("/etc/openarena-server/server.cfg").unwrap();
        let mut server = Self::with_script("", &format!("{stock}\n{script}"));
        server.start();
        server
    }

    fn with_script(options: &str, script: &str) -> Self {
        let address = UdpSocket::bind("127.0.0.1:0")
            .unwrap()
            .local_addr()
            .unwrap();
        let server = Self {
            address,
            home: tempfile::tempdir().unwrap(),
            options: options.to_owned(),
            process: None,
            read: 0,
        };
        let masters: String = (1..=5)
            .map(|number| format!("set sv_master{number} \"\"\n"))
            .collect();
        std::fs::create_dir(server.folder()).unwrap();
        let script = format!("{masters}set g_logsync 1\n{script}\n");
        std::fs::write(server.folder().join("test.cfg"), script).unwrap();
        server
    }

    pub fn started(script: &str) -> Self {
        let mut server = Self::new("", script);
        server.start();
        server
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path().join("baseoa")
    }

    pub fn start(&mut self) {
        let fixed = format!(
            "+set dedicated 1 +set net_enabled 1 +set net_ip 127.0.0.1 +set net_port {}",
            self.address.port()
        );
        let mut command = Command::new("/usr/games/openarena-server");
        command
            .args(fixed.split(' '))
            .args(self.options.split_whitespace())
            .args(["+set", "fs_homepath"])
            .arg(self.home.path());
        command
            .args(["+exec", "test.cfg"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        self.process = Some(command.spawn().unwrap());
        self.await_line("InitGame:");
    }

    /// Without a word to its clients.
    pub fn crash(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    pub fn command(&mut self, line: &str) {
        writeln!(
            self.process.as_mut().unwrap().stdin.as_mut().unwrap(),
            "{line}"
        )
        .unwrap();
    }

    /// Whole lines, without their times.
    pub fn log(&self) -> Vec<String> {
        let log = String::from_utf8_lossy(
            &std::fs::read(self.folder().join("games.log")).unwrap_or_default(),
        )
        .into_owned();
        let lines = log
            .split_inclusive('\n')
            .filter_map(|line| line.strip_suffix('\n'));
        lines
            .map(|line| {
                line.trim_start()
                    .split_once(' ')
                    .unwrap_or_default()
                    .1
                    .to_owned()
            })
            .collect()
    }

    /// Passes over the log up to the next line that `is_it`.
    #[track_caller]
    pub fn await_one(&mut self, what: &str, is_it: impl Fn(&str) -> bool) {
        eventually(what, || {
            self.log()
                .iter()
                .skip(self.read)
                .position(|line| is_it(line))
                .map(|at| self.read += at + 1)
                .is_some()
        });
    }

    #[track_caller]
    pub fn await_line(&mut self, start: &str) {
        self.await_one(start, |line| line.starts_with(start));
    }

    /// One of our bots kills another player.
    #[track_caller]
    pub fn await_frag(&mut self) {
        self.await_one("a frag", |line| {
            let words: Vec<&str> = line.split(' ').collect();
            matches!(words[..], ["Kill:", killer, victim, _, name, ..] if killer != victim && name.starts_with("[bot]"))
        });
    }

    /// The name and the team number of each player who is connected now.
    pub fn players(&self) -> Vec<(String, u8)> {
        let mut slots = std::collections::BTreeMap::new();
        for line in self.log() {
            match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
                ["ClientUserinfoChanged:", slot, info] => {
                    let values: Vec<&str> = info.split('\\').collect();
                    slots.insert(
                        slot.to_owned(),
                        (values[1].to_owned(), values[3].parse().unwrap()),
                    );
                }
                ["ClientDisconnect:", slot] => drop(slots.remove(slot)),
                _ => {}
            }
        }
        slots.into_values().collect()
    }

    /// The team number of each of our bots that is connected now.
    pub fn bots(&self) -> Vec<u8> {
        let players = self.players().into_iter();
        players
            .filter(|(name, _)| name.starts_with("[bot]"))
            .map(|(_, team)| team)
            .collect()
    }

    #[track_caller]
    pub fn await_bots(&self, count: usize) {
        eventually(&format!("{count} bots"), || self.bots().len() == count);
    }

    pub fn count(&self, start: &str) -> usize {
        self.log()
            .iter()
            .filter(|line| line.starts_with(start))
            .count()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.crash();
    }
}
