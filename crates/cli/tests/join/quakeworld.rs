//! `join` against mvdsv with KTX. What the bots did is read from the server's status and log.

use fragmind_testkit::{QuakeServer, eventually, quake_map, shared_file};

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

    let mut client = Client::new(
        server.address,
        &format!(
            "--game quakeworld --bots 2 --skill expert {}",
            data(&server)
        ),
    );
    client.enter("bot_ready_alone 1");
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
    client.enter("bot_ready_alone 1");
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
    let mut client = Client::new(
        server.address,
        &format!("--bots 3 --skill easy {}", data(&server)),
    );
    client.enter("bot_ready_alone 1");
    client.await_words("playing ctf on bases");
    eventually("a capture", || server.log().contains("captured the"));
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn bots_see_and_use_the_items_of_a_large_map_with_either_kind_of_coordinates() {
    for big_coordinates in [0, 1] {
        let settings = format!("sv_extlimits 1; sv_bigcoords {big_coordinates}");
        let server = QuakeServer::start(
            &["outpost"],
            &format!("{}; {settings}", QuakeServer::FREE_FOR_ALL),
        );
        let client = Client::new(
            server.address,
            &format!("--bots 3 --skill expert -vv {}", data(&server)),
        );
        eventually("a kill by lightning", || server.log().contains("shaft"));
        for sign_of_misreading in ["malformed", "loaded again"] {
            assert!(!client.said().contains(sign_of_misreading), "{settings}");
        }
    }
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn bots_follow_the_servers_entity_file_and_a_change_of_speed() {
    let mut server = QuakeServer::start(
        &["cage"],
        &format!("{}; sv_loadentfiles 1", QuakeServer::FREE_FOR_ALL),
    );
    let entities = [
        ("worldspawn", "0 0 0"),
        ("info_player_deathmatch", "384 384 32"),
        ("info_player_deathmatch", "-384 384 32"),
        ("info_player_deathmatch", "0 384 32"),
        ("weapon_rocketlauncher", "410 -410 32"),
    ]
    .map(|(class, origin)| format!("{{\n\"classname\" \"{class}\"\n\"origin\" \"{origin}\"\n}}\n"));
    std::fs::write(server.folder().join("ktx/maps/cage.ent"), entities.concat()).unwrap();
    server.send_command("map cage");

    // The bots have the map alone, as they would after a download.
    let maps = tempfile::tempdir().unwrap();
    std::fs::write(maps.path().join("cage.bsp"), quake_map("cage")).unwrap();
    let client = Client::new(
        server.address,
        &format!(
            "--bots 3 --skill expert -v --data {}",
            maps.path().display()
        ),
    );
    let reloads = || client.said().matches("loaded again").count();
    eventually("a kill by a rocket", || server.log().contains("'s rocket"));
    assert_eq!(reloads(), 1);
    server.send_command("sv_maxspeed 200");
    eventually("navigation for the new speed", || reloads() == 2);
    let frags = || server.bots().iter().map(|bot| bot.frags).sum::<i32>();
    let earlier_frags = frags();
    eventually("more frags", || frags() > earlier_frags + 1);
    assert_eq!(reloads(), 2);
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn a_full_stock_server_is_named_as_full() {
    let server = QuakeServer::stock();
    let _full = Client::new(server.address, &format!("--bots 8 {}", data(&server)));
    eventually("eight bots", || server.bots().len() == 8);
    Client::new(server.address, &data(&server)).exits(1, "the server is full");
    assert!(!server.log().contains("Spectator"));
}

#[test]
#[ignore = "needs mvdsv, KTX and the shared folder"]
fn shared_bots_get_onto_the_free_rebuild_of_an_original_map_at_the_first_try() {
    let mut server = QuakeServer::start(&["cage"], QuakeServer::FREE_FOR_ALL);
    std::fs::copy(
        shared_file("data/quake/dm4.bsp"),
        server.folder().join("ktx/maps/dm4.bsp"),
    )
    .unwrap();
    server.send_command("map dm4");
    let client = Client::new(
        server.address,
        &format!("--bots 4 --skill expert -v {}", data(&server)),
    );
    await_frag(&server, "dm4");
    for sign_of_trouble in ["disconnected", "loaded again"] {
        assert!(!client.said().contains(sign_of_trouble));
    }
}
