//! Bots beside scripted people, on both real servers with Debian's own settings.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fragmind_bot::Venue;
use fragmind_formats::SearchPath;
use fragmind_nav::Nav;
use fragmind_net::{MapSources, Protocol, ScriptedPerson};
use fragmind_testkit::{QuakeServer, eventually};

use crate::Client;
use crate::server::Server;

const MAX_TIME_TO_EVEN_TEAMS: Duration = Duration::from_secs(15);
/// Bots that were going to vote or to start a match would have done so within this time.
const QUIET_TIME: Duration = Duration::from_secs(5);
/// A real client takes at least this long over a map.
const MAP_LOAD_TIME: Duration = Duration::from_millis(400);
/// KTX takes no vote for a map in the first seconds of one.
const KTX_VOTE_DELAY: Duration = Duration::from_secs(8);

fn map_sources(folders: &[PathBuf]) -> MapSources {
    MapSources {
        search: SearchPath::new(folders).unwrap().with_installed_games(),
        game: None,
        cache: None,
        make_venue: Arc::new(|level, game, mode| {
            std::thread::sleep(MAP_LOAD_TIME);
            let nav = Nav::build(&level, &game, &|_| {})?;
            let venue = Arc::new(Venue::new(level, game, mode, nav));
            Ok((Arc::clone(&venue.playfield), (&venue).into()))
        }),
    }
}

pub fn person_on_openarena(server: &Server, name: &str) -> ScriptedPerson {
    let earlier_entries = server.count("ClientBegin:");
    let person = ScriptedPerson::join(
        server.address,
        Protocol::OpenArena,
        name,
        "",
        map_sources(&[]),
    );
    eventually(&format!("{name} to get in"), || {
        assert!(!person.is_disconnected(), "{name} is turned away");
        server.players().iter().any(|(player, _)| player == name)
            && server.count("ClientBegin:") > earlier_entries
    });
    person
}

fn person_on_ktx(server: &QuakeServer, name: &str, team: &str) -> ScriptedPerson {
    let sources = map_sources(&[server.folder()]);
    let person = ScriptedPerson::join(server.address, Protocol::QuakeWorld, name, team, sources);
    eventually(&format!("{name} to get in"), || {
        assert!(!person.is_disconnected(), "{name} is turned away");
        server.log().lines().any(|line| {
            line.contains(name)
                && (line.contains("entered the game") || line.contains("arrives late"))
        })
    });
    person
}

fn fill_ktx(server: &QuakeServer) -> Client {
    let client = Client::new(
        server.address,
        &format!("--fill 6 --data {}", server.folder().display()),
    );
    eventually("six bots", || client.said().matches("joined").count() == 6);
    client
}

/// Waits until somebody has picked a side, and then for three players on each.
#[track_caller]
fn assert_teams_become_even(has_picked: impl FnMut() -> bool, sizes: impl Fn() -> [usize; 2]) {
    eventually("the person to pick a side", has_picked);
    let start = Instant::now();
    eventually("even teams", || sizes() == [3, 3]);
    assert!(
        start.elapsed() < MAX_TIME_TO_EVEN_TEAMS,
        "{:?}",
        start.elapsed()
    );
}

#[test]
#[ignore = "needs OpenArena's server"]
fn on_openarena_the_people_decide_every_vote() {
    let server = Server::stock("");
    let client = Client::new(server.address, "--fill 6");
    server.await_bots(6);
    let ann = person_on_openarena(&server, "Ann");
    server.await_bots(5);

    ann.type_command("callvote map oa_dm4");
    client.await_words("playing deathmatch on oa_dm4");

    let bea = person_on_openarena(&server, "Bea");
    server.await_bots(4);
    ann.type_command("callvote map aggressor");
    std::thread::sleep(QUIET_TIME);
    bea.type_command("vote no");
    std::thread::sleep(QUIET_TIME);
    assert!(!client.said().contains("aggressor"));

    // A new vote can be called only because that one has ended.
    ann.type_command("callvote clientkick 0");
    std::thread::sleep(QUIET_TIME);
    assert!(!client.said().contains("kicked"));
    bea.type_command("vote yes");
    client.await_words("kicked from the server");
    assert!(!client.said().contains("aggressor"));
}

#[test]
#[ignore = "needs OpenArena's server"]
fn on_openarena_the_teams_are_evened_round_a_person() {
    const TEAM_CHANGE_DELAY: Duration = Duration::from_secs(6);

    let server = Server::stock("set g_gametype 3; map oa_dm1");
    let _client = Client::new(server.address, "--fill 6");
    let sizes = || {
        [1, 2].map(|side| {
            server
                .players()
                .iter()
                .filter(|(_, team)| *team == side)
                .count()
        })
    };
    eventually("three on three", || sizes() == [3, 3]);
    let ann = person_on_openarena(&server, "Ann");
    for (name, number) in [("red", 1), ("blue", 2)] {
        std::thread::sleep(TEAM_CHANGE_DELAY);
        ann.type_command(&format!("team {name}"));
        assert_teams_become_even(
            || server.players().contains(&("Ann".to_owned(), number)),
            sizes,
        );
        assert_eq!(server.bots().len(), 5);
    }
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn on_ktx_the_people_decide_every_vote() {
    let server = QuakeServer::stock();
    let client = fill_ktx(&server);
    let ann = person_on_ktx(&server, "Ann", "red");
    let bea = person_on_ktx(&server, "Bea", "blue");
    eventually("two bots to leave", || server.bots().len() == 4);

    std::thread::sleep(KTX_VOTE_DELAY);
    ann.type_command("votemap terrace");
    ann.type_command("elect");
    eventually("the votes", || server.log().contains("requested admin"));
    std::thread::sleep(QUIET_TIME);
    let log = server.log();
    assert!(
        log.contains("suggests map terrace") && !log.contains("agrees") && !log.contains("gives")
    );

    bea.type_command("yes");
    eventually("the election", || {
        server.log().contains("Ann gains admins status")
    });
    drop(bea);
    client.await_words("playing team on terrace");
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn on_ktx_a_match_is_the_peoples_to_start_and_a_newcomer_always_gets_in() {
    let server = QuakeServer::stock();
    let _client = fill_ktx(&server);
    let is_running = || server.status().contains(" min left");
    let on_team = |name: &str| {
        let mut players = server.players();
        players.retain(|player| player.team == name);
        players
    };
    std::thread::sleep(QUIET_TIME);
    assert!(!server.log().contains("is ready"));

    let ann = person_on_ktx(&server, "Ann", "");
    eventually("a bot to leave", || server.bots().len() == 5);
    for [own, other] in [["red", "blue"], ["blue", "red"], ["owls", "blue"]] {
        ann.type_command(&format!("setinfo team {own}"));
        assert_teams_become_even(
            || on_team(own).iter().any(|player| player.name == "Ann"),
            || [own, other].map(|team| on_team(team).len()),
        );
    }
    ann.type_command("setinfo topcolor 8");
    for (team, colours) in [("owls", "8 "), ("blue", "13 13")] {
        eventually("teammates to dress alike", || {
            let team = on_team(team);
            let first = &team[0].colours;
            team.iter().all(|player| player.colours == *first)
                && (first.starts_with(colours) || first == "4 4")
        });
    }
    assert!(!server.log().contains("is ready"));

    ann.type_command("ready");
    eventually("the countdown", || server.status().contains("Countdown"));
    let bea = person_on_ktx(&server, "Bea", "blue");
    bea.type_command("ready");
    eventually("the match", is_running);
    let cat = person_on_ktx(&server, "Cat", "owls");
    assert_eq!([on_team("owls").len(), on_team("blue").len()], [3, 3]);

    drop((ann, bea, cat));
    eventually("the match to end", || !is_running());
    let _dot = person_on_ktx(&server, "Dot", "");
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn on_ktx_one_persons_match_against_bots_keeps_no_other_person_out() {
    let server = QuakeServer::stock();
    let _client = fill_ktx(&server);
    let ann = person_on_ktx(&server, "Ann", "red");
    ann.type_command("ready");
    eventually("the match", || server.status().contains(" min left"));
    let _bea = person_on_ktx(&server, "Bea", "");
}
