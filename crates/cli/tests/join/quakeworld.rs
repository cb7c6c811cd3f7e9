//! `join` against mvdsv with KTX. What the bots did is read from the server's status and log.

use fragmind_testkit::{QuakeServer, eventually, quake_map};

use crate::relay::{Faults, Relay};
use crate::{Client, support};

#[track_caller]
fn await_frag(server: &QuakeServer, map: &str) {
    let is_on = || {
        server.status().contains(&format!("\\map\\{map}")) && server.status().contains(" min left")
    };
    eventually(&format!("a frag on {map}"), || {
        is_on() && server.bots().iter().any(|bot| bot.frags > 0)
    });
}

fn users(server: &QuakeServer) -> Vec<i32> {
    server.bots().into_iter().map(|bot| bot.user_id).collect()
}

fn data(server: &QuakeServer) -> String {
    format!("--data {}", server.folder().display())
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn every_brain_joins_scores_survives_a_change_of_map_through_loss_and_leaves() {
    let mut server = QuakeServer::start(
        &["cage", "terrace"],
        &format!("{}; sv_getrealip 2", QuakeServer::FREE_FOR_ALL),
    );
    let relay = Relay::new(
        server.address,
        Faults {
            loss: 0.1,
            duplicates: 0.05,
            delay: [0.02, 0.04],
            damage: 0.0,
        },
    );
    let brains = "tactician,omicron,grave,eliminator,musketeer,fortress";
    let mut client = Client::new(
        relay.address,
        &format!("--bots 6 --skill expert --brain {brains} {}", data(&server)),
    );
    eventually("six bots", || client.said().matches("joined").count() == 6);
    let mut scorers = std::collections::BTreeSet::new();
    eventually("each to score", || {
        scorers.extend(
            server
                .bots()
                .into_iter()
                .filter(|bot| bot.frags > 0)
                .map(|bot| bot.user_id),
        );
        scorers.len() == 6
    });
    let before = users(&server);
    server.send_command("map terrace");
    await_frag(&server, "terrace");
    assert_eq!((before.len(), users(&server)), (6, before));
    client.signal("TERM");
    client.exits(0, "playing deathmatch on terrace");
    assert!(users(&server).is_empty());
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn bots_ready_up_for_a_duel_and_go_on_after_its_intermission() {
    let mut server = QuakeServer::start(&["cage"], "set k_mode 1; set k_defmode 1on1");

    let client = Client::new(
        server.address,
        &format!(
            "--game quakeworld --bots 2 --skill expert {}",
            data(&server)
        ),
    );
    eventually("a match", || server.log().contains("The match has begun"));
    server.send_command("fraglimit 1");
    eventually("a second match", || {
        server.log().matches("The match has begun").count() > 1
    });
    assert_eq!(client.said().matches("joined").count(), 2);
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn bots_take_sides_in_a_team_game() {
    let server = QuakeServer::start(&["terrace"], "set k_mode 2; set k_defmode 2on2");
    let mut client = Client::new(
        server.address,
        &format!("--bots 4 --skill expert {}", data(&server)),
    );
    await_frag(&server, "terrace");
    client.enter("status; quit");
    client.exits(0, "playing team on terrace");
    assert_eq!(
        [" red ", " blue "].map(|team| client.said().matches(team).count()),
        [2, 2]
    );
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn a_missing_or_different_map_is_downloaded_once() {
    let mut server = QuakeServer::start(&["cage"], QuakeServer::FREE_FOR_ALL);
    let [cache, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(other.path().join("cage.bsp"), quake_map("terrace")).unwrap();
    let address = server.address;
    let kept = cache.path().join("downloads/cage.bsp");
    let join = |options: &str| {
        Client::of(
            support::command(&format!("join {address} {options}"))
                .env("FRAGMIND_CACHE", cache.path()),
        )
    };

    for (options, is_sent) in [
        ("", true),
        ("", false),
        (&format!("--data {}", other.path().display()), true),
    ] {
        if is_sent {
            let _ = std::fs::remove_file(&kept);
        }
        let mut client = join(options);
        client.await_words("joined");
        client.enter("quit");
        client.exits(0, "playing deathmatch on cage");
        assert_eq!(client.said().contains("downloading"), is_sent);
        assert!(std::fs::read(&kept).unwrap() == quake_map("cage"));
    }
    std::fs::remove_file(&kept).unwrap();
    server.send_command("allow_download 0");
    join("").exits(
        1,
        "the map cage is missing, and the server does not give it out",
    );
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn a_wrong_password_and_a_kick_are_named_and_a_quota_is_filled() {
    let mut server = QuakeServer::start(
        &["cage"],
        &format!("{}; password s3cret", QuakeServer::FREE_FOR_ALL),
    );
    Client::new(server.address, "--password guess").exits(1, "password");
    let _filling = Client::new(
        server.address,
        &format!("--fill 3 --password s3cret {}", data(&server)),
    );
    eventually("three bots", || users(&server).len() == 3);
    let mut visitor = Client::new(
        server.address,
        &format!("--password s3cret {}", data(&server)),
    );
    visitor.await_words("joined");
    eventually("one to make room", || users(&server).len() == 3);
    server.send_command(&format!(
        "kick {}",
        users(&server).into_iter().max().unwrap()
    ));
    visitor.exits(1, "kicked");
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn bots_capture_a_flag() {
    let server = QuakeServer::start(&["bases"], "set k_mode 4; set k_defmode ctf");
    let client = Client::new(
        server.address,
        &format!("--bots 3 --skill easy {}", data(&server)),
    );
    client.await_words("playing ctf on bases");
    eventually("a capture", || server.log().contains("captured the"));
}
