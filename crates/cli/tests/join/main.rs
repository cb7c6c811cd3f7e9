//! `join` against the real server. What the bots did is read from the server's log.
#![cfg(unix)]

mod people;
mod quakeworld;
mod relay;
mod server;
mod service;
#[path = "../support/mod.rs"]
mod support;

use std::fs::File;
use std::io::{Read, Write};
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use fragmind_testkit::eventually;
use people::person_on_openarena;
use relay::{Faults, Relay};
use server::{FAST, Server};
use tempfile::NamedTempFile;

/// A running `fragmind join`.
struct Client {
    process: Child,
    output: NamedTempFile,
}

impl Client {
    fn new(address: SocketAddr, options: &str) -> Self {
        Self::of(&mut support::command(&format!("join {address} {options}")))
    }

    fn of(command: &mut Command) -> Self {
        let output = NamedTempFile::new().unwrap();
        let [stdout, stderr] = [(); 2].map(|()| output.as_file().try_clone().unwrap());

        Self {
            process: command
                .stdin(Stdio::piped())
                .stdout(stdout)
                .stderr(stderr)
                .spawn()
                .unwrap(),
            output,
        }
    }

    fn said(&self) -> String {
        std::fs::read_to_string(&self.output).unwrap()
    }

    #[track_caller]
    fn await_words(&self, words: &str) {
        eventually(words, || self.said().contains(words));
    }

    fn enter(&mut self, line: &str) {
        writeln!(self.process.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    fn signal(&self, name: &str) {
        assert!(
            Command::new("kill")
                .args(["-s", name, &self.process.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    #[track_caller]
    fn exits(&mut self, status: i32, words: &str) {
        eventually("the client to exit", || {
            self.process.try_wait().unwrap().is_some()
        });
        assert_eq!(
            self.process.wait().unwrap().code(),
            Some(status),
            "{}",
            self.said()
        );
        assert!(self.said().contains(words), "{}", self.said());
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
        println!("{}", self.said());
    }
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_join_pick_up_score_survive_every_change_of_match_and_leave_on_a_signal() {
    let mut server = Server::started(&format!("{FAST}; map oa_dm1"));
    let mut client = Client::new(server.address, "--bots 3 --skill hard");
    server.await_bots(3);
    server.await_line("Item:");
    server.await_frag();
    for change in ["map_restart 0", "map aggressor", "fraglimit 1"] {
        server.command(change);
        server.await_line("InitGame:");
        server.await_line("Item:");
        server.await_frag();
    }
    assert_eq!(server.count("ClientDisconnect:"), 0);
    client.signal("TERM");
    client.exits(0, "playing deathmatch on aggressor");
    assert_eq!(server.bots().len(), 0);
}

#[test]
#[ignore = "needs OpenArena's server"]
fn many_bots_join_a_server_with_a_password_and_the_newer_wire_format() {
    let mut server = Server::new(
        "+set com_legacyprotocol 68",
        "set sv_maxclients 16; set g_password s3cret; map oa_dm4",
    );
    server.start();
    let mut client = Client::new(server.address, "--bots 14 --password s3cret");
    server.await_bots(14);
    server.await_frag();
    client.signal("INT");
    client.exits(0, "left");
    assert_eq!(server.bots().len(), 0);
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_leave_the_right_team_as_others_fill_the_server_and_come_back_when_those_go() {
    let mut server = Server::started(&format!("{FAST}; set g_gametype 3; map aggressor"));
    let _client = Client::new(server.address, "--fill 4");
    let await_teams = |server: &Server, red: usize, blue: usize| {
        let on = |team: u8| server.bots().iter().filter(|&&own| own == team).count();
        eventually(&format!("{red} red and {blue} blue bots"), || {
            [on(1), on(2), server.bots().len()] == [red, blue, red + blue]
        });
    };
    await_teams(&server, 2, 2);
    let mut people = Vec::new();
    for (team, red, blue) in [("blue", 2, 1), ("blue", 2, 0), ("red", 1, 0), ("red", 0, 0)] {
        let person = person_on_openarena(&server, &format!("Guest{}", people.len()));
        person.type_command(&format!("team {team}"));
        people.push(person);
        await_teams(&server, red, blue);
    }
    assert_eq!(server.count("ClientDisconnect:"), 4);
    drop(people);
    await_teams(&server, 2, 2);

    // The server's own bots are no people, but they weigh on their side.
    server.command("addbot sarge 1 blue; addbot major 1 blue");
    await_teams(&server, 3, 1);
}

#[test]
#[ignore = "needs OpenArena's server"]
fn one_slot_is_kept_free_and_two_squads_share_no_name() {
    let mut server = Server::started(&format!("{FAST}; set sv_maxclients 24; map oa_dm4"));
    let _filling = Client::new(server.address, "--fill 30");
    server.await_bots(23);
    let mut visitors = Client::new(server.address, "--bots 1");
    for count in 1..=4 {
        eventually("a visitor to join", || {
            visitors.said().matches("joined").count() == count
        });
        server.await_bots(23);
        visitors.enter("bot_add");
    }
    server.await_frag();
    assert!(
        !server
            .log()
            .iter()
            .any(|line| line.starts_with("Kill:") && line.contains("Nameless"))
    );
}

#[test]
#[ignore = "needs OpenArena's server"]
fn the_console_is_reached_from_a_file_from_a_maps_file_and_from_standard_input() {
    let mut server = Server::started(&format!("{FAST}; map oa_dm1"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("bots.cfg"),
        "bot_minplayers_mode 3\nbot_difficulty 2",
    )
    .unwrap();
    std::fs::write(folder.path().join("oa_dm1.cfg"), "bot_minplayers_map 2").unwrap();
    std::fs::write(folder.path().join("aggressor.cfg"), "bot_minplayers_map 5").unwrap();
    let mut client = Client::new(
        server.address,
        &format!("--exec {}/bots.cfg", folder.path().display()),
    );
    client.await_words("(tactician, hard)");
    server.await_bots(2);
    server.command("map aggressor");
    server.await_bots(5);
    client.enter("bot_kick_all; bot_minplayers_mode");
    server.await_bots(0);
    client.enter("bot_add");
    server.await_bots(1);
    client.enter("quit");
    client.exits(0, "bot_minplayers_mode 0");
}

#[test]
#[ignore = "needs OpenArena's server"]
fn voice_lines_go_out_as_team_chat_and_an_order_in_team_chat_is_answered() {
    let mut server = Server::started(&format!(
        "{FAST}; set g_gametype 3; set sv_floodprotect 0; map oa_dm1"
    ));
    let folder = tempfile::tempdir().unwrap();
    let lines =
        ["clear", "default", "advance", "fire"].map(|context| format!("{context} = [\"halt\"]\n"));
    std::fs::write(
        folder.path().join("lines.toml"),
        format!("[contexts]\n{}", lines.concat()),
    )
    .unwrap();
    let mut caller = Client::new(server.address, "--brain musketeer --team red");
    server.await_one("a voice line", |line| line.starts_with("sayteam: [bot]"));
    caller.enter(&format!(
        "bot_voice_lines {}/lines.toml",
        folder.path().display()
    ));
    // Without its tag it passes for a person.
    server.command("!rename 0 Caller");
    let _squad = Client::new(server.address, "--bots 3 --brain omicron --team red");
    server.await_line("sayteam: Caller: Halt!");
    server.await_one("an answer", |line| {
        line.starts_with("sayteam: [bot]") && line.ends_with("Aye, sir!")
    });
}

#[test]
#[ignore = "needs OpenArena's server"]
fn in_a_duel_two_play_and_the_third_waits_its_turn() {
    let mut server = Server::started(&format!(
        "{FAST}; set g_gametype 1; set fraglimit 2; map oa_dm1"
    ));
    let _client = Client::new(server.address, "--bots 3 --skill expert");
    for slot in 0..3 {
        eventually("each to pick something up", || {
            server.count(&format!("Item: {slot} ")) > 0
        });
    }
    server.await_frag();
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_capture_the_flag_of_stock_bots() {
    let mut server = Server::started(&format!(
        "{FAST}; set g_gametype 4; map oa_ctf4ish; addbot sarge 3 blue"
    ));
    let _client = Client::new(server.address, "--bots 3 --team red --skill expert");
    server.await_one("a capture", |line| {
        line.starts_with("CTF:") && line.contains("[bot]") && line.contains("captured")
    });
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_score_in_each_of_the_other_game_types() {
    for (game_type, mode, start, words) in [
        (5, "one-flag", "1FCTF:", "captured"),
        (6, "overload", "OBELISK:", "destroyed"),
        (7, "harvester", "HARVESTER:", "brought in"),
        (8, "elimination", "ELIMINATION:", "RED wins"),
        (11, "double-domination", "DD:", "RED scores"),
        (12, "domination", "DOM:", "RED holds"),
    ] {
        let mut server = Server::started(&format!(
            "{FAST}; set g_gametype {game_type}; map oa_thor; addbot sarge 1 blue"
        ));
        let client = Client::new(server.address, "--bots 3 --team red --skill expert");
        client.await_words(&format!("playing {mode}"));
        server.await_one(mode, |line| {
            line.starts_with(start) && line.contains(words) && !line.contains("Sarge")
        });
    }
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_keep_playing_through_loss_delay_reordering_and_duplicates() {
    let mut server = Server::started("map oa_dm1");
    let relay = Relay::new(
        server.address,
        Faults {
            loss: 0.1,
            duplicates: 0.05,
            delay: [0.06, 0.14],
            damage: 0.0,
        },
    );
    let _client = Client::new(relay.address, "--bots 6 --skill expert");
    for _ in 0..5 {
        server.await_frag();
    }
    server.command("map oa_dm4");
    server.await_line("InitGame:");
    for _ in 0..5 {
        server.await_frag();
    }
    assert_eq!(
        (server.bots().len(), server.count("ClientDisconnect:")),
        (6, 0)
    );
}

#[test]
#[ignore = "needs OpenArena's server"]
fn damaged_datagrams_do_not_bring_the_bots_down() {
    let mut server = Server::started(&format!("{FAST}; map oa_dm1"));
    let relay = Relay::new(
        server.address,
        Faults {
            damage: 0.02,
            ..Faults::default()
        },
    );
    let mut client = Client::new(relay.address, "--bots 6 --skill expert");
    for _ in 0..30 {
        server.await_line("Item:");
    }
    for slot in 0..6 {
        server.await_line(&format!("Item: {slot} "));
    }
    client.signal("TERM");
    client.exits(0, "left");
}

#[test]
#[ignore = "needs OpenArena's server"]
fn bots_come_back_by_themselves_after_the_server_restarts() {
    let mut server = Server::started(&format!("{FAST}; map oa_dm1"));
    let client = Client::new(server.address, "--bots 2 --skill expert");
    server.await_frag();
    server.crash();
    client.await_words("stopped answering; trying again in 1 s");
    client.await_words("trying again in 2 s");
    server.start();
    server.await_frag();
}

#[test]
#[ignore = "needs OpenArena's server"]
fn a_wrong_password_a_full_server_and_a_kick_are_each_named() {
    let mut server = Server::started("set sv_maxclients 1; set g_password s3cret; map oa_dm1");
    Client::new(server.address, "--password guess").exits(1, "password");
    let mut first = Client::new(server.address, "--password s3cret");
    first.await_words("joined");
    Client::new(server.address, "--password s3cret").exits(1, "the server is full");
    server.command("clientkick 0");
    first.exits(1, "kicked");
}

#[test]
fn a_silent_address_is_named_and_answers_from_any_other_are_ignored() {
    let [silent, stranger] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let mut clients = [
        "--game openarena",
        "--game openarena --fill 4",
        "--game quakeworld",
        "",
    ]
    .map(|options| Client::new(silent.local_addr().unwrap(), options));
    for _ in 0..4 {
        let (_, client) = silent.recv_from(&mut [0; 2048]).unwrap();
        stranger
            .send_to(b"\xFF\xFF\xFF\xFFprint\nServer is full.\n", client)
            .unwrap();
    }
    for client in &mut clients {
        client.exits(1, "no answer");
    }
}

/// Packs one of the game's own maps under the name `custom`.
fn pack_as_custom(map: &str, folder: &Path) {
    let mut game = zip::ZipArchive::new(
        File::open("/usr/share/games/openarena/baseoa/pak1-maps.pk3").unwrap(),
    )
    .unwrap();
    let mut bytes = Vec::new();
    let mut pak = zip::ZipWriter::new(File::create(folder.join("z-custom.pk3")).unwrap());
    game.by_name(&format!("maps/{map}.bsp"))
        .unwrap()
        .read_to_end(&mut bytes)
        .unwrap();
    pak.start_file("maps/custom.bsp", zip::write::SimpleFileOptions::default())
        .unwrap();
    pak.write_all(&bytes).unwrap();
    pak.finish().unwrap();
}

#[test]
#[ignore = "needs OpenArena's server"]
fn a_missing_or_different_map_names_its_archive_and_is_sat_out() {
    let mut server = Server::new("", &format!("{FAST}; map custom"));
    let other = tempfile::tempdir().unwrap();
    pack_as_custom("oa_dm1", &server.folder());
    pack_as_custom("oa_dm4", other.path());
    server.start();
    let with_data =
        |folder: &Path| Client::new(server.address, &format!("--data {}", folder.display()));
    Client::new(server.address, "").exits(1, "the map custom is missing; copy z-custom.pk3 from");
    with_data(other.path()).exits(1, "z-custom.pk3 (the one here is another version)");
    let mut client = with_data(&server.folder());
    server.await_line("Item:");
    client.enter("quit");
    client.exits(0, "playing deathmatch on custom");

    server.command("map oa_dm1");
    server.await_line("InitGame:");
    let client = Client::new(server.address, "");
    client.await_words("joined");
    server.command("map custom");
    client.await_words("stay out until the map changes");
    server.await_bots(0);
    server.command("map aggressor");
    client.await_words("playing deathmatch on aggressor");
}
