//! `join` as a service: several servers, the roster, the control socket, reloads and metrics.

use std::io::{Read, Write};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Output;

use fragmind_testkit::{QuakeServer, eventually};
use serde_json::Value;
use tempfile::TempDir;

use crate::server::Server;
use crate::{Client, support};

const ROSTER: &str = r#"
version = 1
[[bots]]
name = "Ann"
skill = "easy"
model = "major"
[[bots]]
name = "Bob"
brain = "omicron"
skill = 3
colours = ["red", "blue"]
"#;

/// The folder of a service's files, and its control socket.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn write(&self, file: &str, text: &str) {
        std::fs::write(self.path(file), text).unwrap();
    }

    fn start(&self, options: &str) -> Client {
        let mut command = support::command(&format!("join --control socket {options}"));
        let client = Client::of(command.current_dir(&self.0));
        eventually("the control socket", || {
            self.control("status").status.success()
        });
        client
    }

    fn control(&self, arguments: &str) -> Output {
        let mut command = support::command(&format!("control socket {arguments}"));
        command.current_dir(&self.0).output().unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, words: &str) {
        let output = self.control(arguments);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1) && error.contains(words),
            "{error}"
        );
    }

    fn servers(&self) -> Vec<Value> {
        let status: Value = serde_json::from_slice(&self.control("status --json").stdout).unwrap();
        status["servers"].as_array().unwrap().clone()
    }

    #[track_caller]
    fn await_bots(&self, counts: &[u64]) {
        eventually(&format!("{counts:?} bots"), || {
            self.servers()
                .iter()
                .map(|server| server["bots"].as_u64().unwrap())
                .eq(counts.iter().copied())
        });
    }
}

fn fetch_metrics(client: &Client) -> String {
    let said = client.said();
    let (_, url) = said.split_once("http://").unwrap();
    let (address, _) = url.split_once('/').unwrap();
    assert!(address.starts_with("127.0.0.1:"));
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").unwrap();
    let mut page = String::new();
    stream.read_to_string(&mut page).unwrap();
    page
}

#[cfg(target_os = "linux")]
fn peak_megabytes(client: &Client) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.process.id())).unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmHWM:"))
        .unwrap();
    line.split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<u64>()
        .unwrap()
        * 1024
        / 1_000_000
}

#[test]
#[ignore = "needs OpenArena's server, mvdsv and KTX"]
fn one_process_keeps_four_servers_filled_through_a_restart_and_a_reload() {
    let mut arenas = [Server::stock(""), Server::stock("")];
    let quakes = [QuakeServer::stock(), QuakeServer::stock()];
    let home = Home::new();
    let write_settings = |last_fill: u32| {
        let addresses = [
            arenas[0].address,
            arenas[1].address,
            quakes[0].address,
            quakes[1].address,
        ];
        let entries = addresses.map(|address| format!("[[servers]]\naddress = \"{address}\"\n"));
        home.write(
            "servers.toml",
            &format!("version = 1\n{}fill = {last_fill}\n", entries.concat()),
        );
    };
    write_settings(6);
    let data = quakes[0].folder();
    let mut client = home.start(&format!(
        "--config servers.toml --fill 6 --metrics 0 -v --data {}",
        data.display()
    ));
    home.await_bots(&[6; 4]);
    assert_eq!(
        client.said().matches("shared with another server").count(),
        2
    );

    write_settings(7);
    client.signal("HUP");
    home.await_bots(&[6, 6, 6, 7]);

    arenas[0].crash();
    home.await_bots(&[0, 6, 6, 7]);
    let down = format!("fragmind_server_up{{server=\"{}\"}} 0", arenas[0].address);
    assert!(fetch_metrics(&client).contains(&down));
    arenas[0].start();
    home.await_bots(&[6, 6, 6, 7]);

    let servers = home.servers();
    assert!(servers[1..].iter().all(|server| server["disconnects"] == 0));
    assert_eq!(
        (&servers[1]["map"], &servers[1]["people"]),
        (&"oa_dm1".into(), &0.into())
    );
    assert!(!client.said().contains(" left"));
    assert_eq!(quakes.each_ref().map(|server| server.bots().len()), [6, 7]);
    #[cfg(target_os = "linux")]
    {
        println!("{} MB at the peak", peak_megabytes(&client));
        assert!(peak_megabytes(&client) < 100);
    }
    client.signal("TERM");
    client.exits(0, "left");
    assert_eq!(arenas[1].bots().len(), 0);
}

#[test]
#[ignore = "needs OpenArena's server, mvdsv and KTX"]
fn a_roster_names_and_dresses_the_bots_and_is_read_again_without_dropping_one() {
    let mut arena = Server::stock("");
    let quake = QuakeServer::start(&["cage"], QuakeServer::FREE_FOR_ALL);
    let home = Home::new();
    home.write("bots.toml", ROSTER);
    let addresses = format!("{} {}", arena.address, quake.address);
    let client = home.start(&format!(
        "{addresses} --roster bots.toml --data {}",
        quake.folder().display()
    ));
    home.await_bots(&[1, 1]);
    arena.await_one("Ann's model", |line| {
        line.contains("[bot]Ann") && line.contains("model\\major")
    });

    assert!(home.control("bot_add bob").status.success());
    home.await_bots(&[2, 2]);
    home.assert_refused("bot_add Bob", "Bob is in the game already");
    client.await_words("Bob joined (omicron, expert)");
    let bob_on_quake = || {
        quake
            .players()
            .into_iter()
            .find(|player| player.name.ends_with("Bob"))
    };
    assert_eq!(bob_on_quake().unwrap().colours, "4 13");

    home.write("bots.toml", &ROSTER.replace("omicron", "omikron"));
    home.assert_refused("reload", "bots.toml: the bot Bob");
    let edited = ROSTER
        .replace("omicron", "grave")
        .replace("\"red\"", "\"yellow\"");
    home.write(
        "bots.toml",
        &edited.replace("version = 1", "version = 1\ntag = \"(bot) \""),
    );
    client.signal("HUP");
    eventually("the new tag and colour", || {
        let is_renamed = arena.players().iter().any(|(name, _)| name == "(bot) Bob");
        is_renamed
            && bob_on_quake().is_some_and(|bob| bob.name == "(bot) Bob" && bob.colours == "12 13")
    });
    eventually("the new brain", || {
        home.servers()
            .iter()
            .all(|server| server["players"][1]["brain"] == "grave")
    });
    for server in home.servers() {
        assert_eq!(
            (&server["bots"], &server["disconnects"]),
            (&2.into(), &0.into())
        );
    }
    assert_eq!(arena.count("ClientDisconnect:"), 0);
}

#[test]
fn the_control_socket_is_private_and_answers_while_no_server_does() {
    let silent = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let [first, second] = silent.each_ref().map(|socket| socket.local_addr().unwrap());
    let home = Home::new();
    home.write("bots.cfg", "bot_quota 3; bot_chat 0");
    let mut client = home.start(&format!("{first} {second} --exec bots.cfg"));
    let mode = home.path("socket").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
    let answer = |arguments: &str| String::from_utf8(home.control(arguments).stdout).unwrap();
    let quotas = |a: u32, b: u32| format!("{first}: bot_quota {a}\n{second}: bot_quota {b}\n");

    home.control(&format!("--server {second} bot_quota 5"));
    assert_eq!(answer("bot_quota"), quotas(3, 5));
    home.assert_refused("bot_qota 1", "did you mean bot_quota");
    home.assert_refused("--server localhost:9 status", "not on localhost:9");

    home.write("bots.cfg", "bot_quota 4; bot_chat maybe");
    home.assert_refused("reload", "bots.cfg, line 1");
    home.write("bots.cfg", "bot_quota 3");
    assert!(home.control("reload").status.success());
    assert_eq!(answer("bot_quota"), quotas(3, 5));
    assert_eq!(answer("bot_chat").matches("bot_chat 1").count(), 2);
    home.write("bots.cfg", "bot_quota 4");
    client.signal("HUP");
    eventually("the new quota", || answer("bot_quota") == quotas(4, 4));

    let mut rival = support::command(&format!("join {first} --control socket"));
    Client::of(rival.current_dir(&home.0)).exits(1, "another process is listening");
    client.await_words("the bots keep trying");
    assert!(home.control("quit").status.success());
    client.exits(0, "read again");
    home.assert_refused("status", "is running");
}

#[test]
fn a_faulty_list_of_servers_is_named_and_no_file_is_replaced_by_the_socket() {
    let home = Home::new();
    let entry = "version = 1\n[[servers]]\naddress = \"127.0.0.1:9\"\n";
    for (text, words) in [
        ("version = 1".to_owned(), "lists no server"),
        (
            format!("{entry}fil = 3"),
            "line 4: unknown field `fil`; did you mean fill",
        ),
        (format!("{entry}fill = 3\nbots = 2"), "not both"),
        (format!("{entry}roster = \"none.toml\""), "none.toml"),
        (entry.replace(":9", ":port"), "is not a server's address"),
        (
            format!("{entry}{}", entry.replace("version = 1", "")),
            "given twice",
        ),
    ] {
        home.write("servers.toml", &text);
        let mut command = support::command("join --config servers.toml");
        Client::of(command.current_dir(&home.0)).exits(1, words);
    }
    let mut command = support::command("join 127.0.0.1:9 --control servers.toml");
    Client::of(command.current_dir(&home.0)).exits(1, "something else is there");
    assert!(home.path("servers.toml").is_file());
}

#[test]
fn a_list_of_servers_of_version_1_opens() {
    let home = Home::new();
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    let sample = include_str!("../samples/version-1-servers.toml");
    home.write("servers.toml", &sample.replace("127.0.0.1:27960", &address));
    home.write("roster.toml", ROSTER);
    home.write("bots.cfg", "");
    let mut command = support::command("join --config servers.toml");
    let _client = Client::of(command.current_dir(&home.0));

    silent.set_nonblocking(true).unwrap();
    eventually("a packet for the listed server", || {
        silent.recv(&mut [0; 64]).is_ok()
    });
}

#[test]
fn the_package_has_a_unit_and_settings_that_fragmind_accepts() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let unit = std::fs::read_to_string(root.join("packaging/fragmind.service")).unwrap();
    let home = Home::new();
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    for file in ["servers.toml", "roster.toml", "bots.cfg"] {
        let text = std::fs::read_to_string(root.join("packaging/etc").join(file)).unwrap();
        home.write(
            file,
            &text.replace("127.0.0.1:27960", &silent.local_addr().unwrap().to_string()),
        );
    }
    let command_of = |key: &str| {
        let line = unit
            .lines()
            .find_map(|line| line.strip_prefix(key))
            .unwrap();
        let arguments = line.strip_prefix("=/usr/bin/fragmind").unwrap();
        let mut command = support::command(
            &arguments
                .replace("/etc/fragmind/", "")
                .replace("/run/fragmind/", ""),
        );
        command.current_dir(&home.0);
        command
    };
    let client = Client::of(&mut command_of("ExecStart"));
    eventually("a reload", || {
        command_of("ExecReload").output().unwrap().status.success()
    });
    client.await_words("read again");
}
