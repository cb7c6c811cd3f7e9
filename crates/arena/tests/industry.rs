//! Science and Industry on the built-in map.

mod support;

use std::collections::BTreeSet;

use fragmind::native::{Objective, ObjectiveState, Team, Vec3};
use fragmind_arena::{Deed, Event};
use support::*;

fn labs(script: &str) -> Server {
    Server::new(built_in("labs"), 0, &format!("bot_brain grave; {script}"))
}

fn deeds(server: &Server, wanted: (&str, Deed)) -> usize {
    server.count(|event| matches!(event, Event::Objective(event) if (event.label, event.action) == wanted))
}

fn scientists(server: &Server, team: Team) -> Vec<Objective> {
    let assets = server.arena.state.objectives().iter().cloned();
    assets.filter(|asset| asset.label == "scientist" && asset.owner == Some(team)).collect()
}

fn kill(server: &mut Server, bot: usize) {
    let floor = server.arena.state.bodies[bot].origin;
    server.arena.remove_bot(bot as u16);
    assert!(
        server
            .arena
            .state
            .objectives()
            .iter()
            .any(|asset| asset.state == ObjectiveState::Dropped && asset.place().distance(floor) < 32.0)
    );
}

#[test]
fn cash_grows_with_the_scientists_and_research_unlocks_weapons_health_and_armour() {
    let mut server = labs("botdontshoot 1; bot_si_defend 1 100; addbot 1 1");
    server.run(100.0);
    assert!((server.arena.state.team_score(Team::Red) - 25_000 - 100 * (60 + 3 * 15)).abs() < 20);
    let held = server.arena.state.players[0].inventory;
    assert_eq!((held.weapons.count_ones(), held.armour, held.health), (2, 0, 100));
    assert!(
        server.events.iter().all(|(time, event)| !matches!(event, Event::Pickup(..)) || *time < 15.0),
        "nothing is of use yet"
    );
    server.run(1650.0);
    let held = server.arena.state.players[0].inventory;
    assert_eq!(server.count(|event| matches!(event, Event::Research(Team::Red, _))), 13);
    assert!(held.weapons.count_ones() > 5 && (held.armour, held.health) == (100, 150), "{held:?}");
}

#[test]
fn attackers_go_for_different_scientists_and_deliver_them_at_a_carriers_pace() {
    let mut server = labs("bot_si_defend 1 0; addbot 1 1; addbot 1 1; addbot 1 1; addbot 1 1");
    server.run(1.0);
    let roles = server.say("botrole").to_owned();
    let targets: BTreeSet<&str> =
        roles.lines().filter_map(|line| line.split("target ").nth(1)?.split(':').next()).collect();
    assert_eq!(targets.len(), 4, "{roles}");
    server.until(40.0, |server| (0..4).any(|bot| server.behaviour(bot) == "deliver"));
    let carrier = (0..4).find(|&bot| server.behaviour(bot) == "deliver").unwrap();
    server.run(2.0);
    let speeds = [(); 20].map(|()| {
        server.run(0.1);
        server.arena.state.bodies[usize::from(carrier)].velocity.truncate().length()
    });
    assert!((200.0..230.0).contains(&speeds.into_iter().fold(0.0, f32::max)), "{speeds:?}");
    server.until(150.0, |server| {
        scientists(server, Team::Red).len() >= 6 && deeds(server, ("scientist", Deed::Hire)) == 1
    });
    server.until(60.0, |server| deeds(server, ("resource", Deed::Deliver)) > 0);
    assert!(deeds(&server, ("equipment", Deed::Break)) > 0);
}

#[test]
fn what_is_dropped_is_picked_up_by_an_ally_and_guarded_by_its_owners_until_it_goes_back() {
    for has_ally in [true, false] {
        let mut server = labs("botdontshoot 1; bot_si_defend 1 0; bot_si_defend 2 100; addbot 1 1");
        server.until(40.0, |server| server.behaviour(0) == "deliver");
        server.run(4.0);
        kill(&mut server, 0);
        let spec = server.arena.specs[0].unwrap();
        let bot = server.arena.add_bot(spec, Some(if has_ally { Team::Red } else { Team::Blue }), None);
        server.until(1.0, |server| server.behaviour(bot) == if has_ally { "pick up" } else { "guard dropped" });
        if has_ally {
            server.until(20.0, |server| server.behaviour(bot) == "deliver");
        } else {
            server.run(20.0);
            let dropped = scientists(&server, Team::Blue)
                .into_iter()
                .find(|asset| asset.state == ObjectiveState::Dropped)
                .unwrap();
            assert!(server.arena.state.bodies[usize::from(bot)].origin.distance(dropped.place()) < 220.0);
            server.until(6.0, |server| {
                server.behaviour(bot) == "patrol" && deeds(server, ("scientist", Deed::Return)) == 1
            });
        }
    }
}

#[test]
fn defenders_patrol_near_different_scientists_and_keep_apart() {
    let mut server = labs("bot_si_defend 2 100; addbot 1 2; addbot 1 2");
    server.run(20.0);
    let (mut gaps, mut walked) = (0.0, 0.0);
    for _ in 0..600 {
        let before: Vec3 = server.arena.state.bodies[0].origin;
        server.run(0.1);
        let [first, second] = [0, 1].map(|bot| server.arena.state.bodies[bot].origin);
        (gaps, walked) = (gaps + first.distance(second) / 600.0, walked + before.distance(first));
        assert!(scientists(&server, Team::Blue).iter().any(|scientist| scientist.place().distance(first) < 700.0));
    }
    assert!(gaps > 330.0 && walked > 10_000.0, "{gaps} {walked}");
}

#[test]
fn a_company_that_falls_behind_in_cash_turns_defenders_into_attackers() {
    let mut server = labs("botdontshoot 1; bot_si_defend 2 100; bot_team red; bot_count 6");
    server.run(0.5);
    let defenders = |server: &mut Server| server.say("botrole").matches("defends").count();
    assert_eq!(defenders(&mut server), 3);
    // Each death costs $800.
    let person = usize::from(server.arena.state.join("person", Some(Team::Red), None));
    while server.arena.state.players[person].tally.deaths < 20 {
        server.arena.state.bodies[person].origin.z = -1000.0;
        server.arena.state.players[person].command.attack = true;
        server.run(0.1);
    }
    server.run(5.0);
    assert!(defenders(&mut server) <= 2);
    server.say("bot_si_defend 1 100");
    assert!(defenders(&mut server) >= 4);
}
