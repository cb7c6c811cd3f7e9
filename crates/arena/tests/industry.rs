//! Science and Industry, mostly on the built-in map.

mod support;

use std::collections::BTreeSet;

use fragmind::native::{Angles, Command, Mode, Objective, ObjectiveState, Team, Vec3};
use fragmind_arena::{Event, ObjectiveAction};
use fragmind_world::PlayerId;
use support::{Server, built_in_venue, shared_venue};

fn labs(commands: &str) -> Server {
    Server::new(
        &built_in_venue("labs"),
        0,
        &format!("bot_brain grave; {commands}"),
    )
}

fn count_actions(server: &Server, label: &str, action: ObjectiveAction) -> usize {
    server.count_events(
        |event| matches!(event, Event::Objective(event) if event.label == label && event.action == action),
    )
}

fn scientists(server: &Server, team: Team) -> impl Iterator<Item = &Objective> {
    let objectives = server.arena.state.objectives().iter();
    objectives
        .filter(move |objective| objective.label == "scientist" && objective.owner == Some(team))
}

fn count_defenders(server: &mut Server) -> usize {
    server.execute("botrole").matches("defends").count()
}

/// Removes a bot, and checks that it has dropped what it carried where it stood.
fn remove_carrier(server: &mut Server, bot: PlayerId) {
    let origin = server.origin(bot);
    server.arena.remove_bot(bot);
    let is_dropped_there = |objective: &Objective| {
        objective.state == ObjectiveState::Dropped && objective.place().distance(origin) < 32.0
    };
    assert!(server.arena.state.objectives().iter().any(is_dropped_there));
}

#[test]
fn cash_grows_with_the_scientists_and_research_unlocks_weapons_health_and_armour() {
    let mut server = labs("botdontshoot 1; bot_si_defend 1 100; addbot 1 1");
    server.run(100.0);
    let starting_cash = 25_000;
    let income_per_second = 60 + 3 * 15;
    let earned = server.arena.state.team_score(Team::Red) - starting_cash;
    assert!((earned - 100 * income_per_second).abs() < 20);
    let inventory = server.player(0).inventory;
    assert_eq!(inventory.weapons.count_ones(), 2);
    assert_eq!(inventory.armour, 0);
    assert_eq!(inventory.health, 100);
    let pickup_times = server.event_times(|event| matches!(event, Event::Pickup(..)));
    assert!(
        pickup_times.iter().all(|&time| time < 15.0),
        "nothing is of use yet"
    );

    server.run(1650.0);
    assert_eq!(
        server.count_events(|event| matches!(event, Event::Research(Team::Red, _))),
        13
    );
    let inventory = server.player(0).inventory;
    assert!(inventory.weapons.count_ones() > 5, "{inventory:?}");
    assert_eq!(inventory.armour, 100);
    assert_eq!(inventory.health, 150);
}

#[test]
fn attackers_go_for_different_scientists_and_deliver_them_at_a_carriers_pace() {
    // Without `bot_team`, two of them would be moved to even the teams.
    let mut server =
        labs("bot_team red; bot_si_defend 1 0; addbot 1 1; addbot 1 1; addbot 1 1; addbot 1 1");
    server.run(1.0);
    let roles = server.execute("botrole").to_owned();
    let targets: BTreeSet<&str> = roles
        .lines()
        .filter_map(|line| line.split("target ").nth(1)?.split(':').next())
        .collect();
    assert_eq!(targets.len(), 4, "{roles}");

    let find_carrier = |server: &Server| (0..4).find(|&bot| server.behaviour(bot) == "deliver");
    server.run_until(40.0, |server| find_carrier(server).is_some());
    let carrier = find_carrier(&server).unwrap();
    server.run(2.0);
    let mut top_speed = 0.0_f32;
    for _ in 0..20 {
        server.run(0.1);
        top_speed = top_speed.max(server.body(carrier).velocity.truncate().length());
    }
    assert!((200.0..230.0).contains(&top_speed), "{top_speed}");

    server.run_until(150.0, |server| {
        scientists(server, Team::Red).count() >= 6
            && count_actions(server, "scientist", ObjectiveAction::Hire) == 1
    });
    server.run_until(60.0, |server| {
        count_actions(server, "resource", ObjectiveAction::Deliver) > 0
    });
    assert!(count_actions(&server, "equipment", ObjectiveAction::Break) > 0);
}

/// Has a red bot steal a scientist and drop them on its way home. Then adds a bot to `team`.
fn drop_scientist_and_add_bot(team: Team) -> (Server, PlayerId) {
    let mut server = labs("botdontshoot 1; bot_si_defend 1 0; bot_si_defend 2 100; addbot 1 1");
    server.run_until(40.0, |server| server.behaviour(0) == "deliver");
    server.run(4.0);
    remove_carrier(&mut server, 0);
    let spec = server.arena.specs[0].unwrap();
    let bot = server.arena.add_bot(spec, Some(team), None);
    (server, bot)
}

#[test]
fn what_is_dropped_is_picked_up_by_an_ally() {
    let (mut server, ally) = drop_scientist_and_add_bot(Team::Red);
    server.run_until(1.0, |server| server.behaviour(ally) == "pick up");
    server.run_until(20.0, |server| server.behaviour(ally) == "deliver");
}

#[test]
fn what_is_dropped_is_guarded_by_its_owners_until_it_goes_back() {
    let (mut server, guard) = drop_scientist_and_add_bot(Team::Blue);
    server.run_until(1.0, |server| server.behaviour(guard) == "guard dropped");
    server.run(20.0);
    let dropped = scientists(&server, Team::Blue)
        .find(|scientist| scientist.state == ObjectiveState::Dropped)
        .unwrap();
    assert!(server.origin(guard).distance(dropped.place()) < 220.0);
    server.run_until(6.0, |server| {
        server.behaviour(guard) == "patrol"
            && count_actions(server, "scientist", ObjectiveAction::Return) == 1
    });
}

#[test]
fn defenders_patrol_near_different_scientists_and_keep_apart() {
    const SAMPLES: u32 = 600;

    let mut server = labs("bot_team blue; bot_si_defend 2 100; addbot 1 2; addbot 1 2");
    server.run(20.0);
    let mut mean_gap = 0.0;
    let mut distance_walked = 0.0;
    for _ in 0..SAMPLES {
        let previous_origin = server.origin(0);
        server.run(0.1);
        let origin = server.origin(0);
        mean_gap += origin.distance(server.origin(1)) / SAMPLES as f32;
        distance_walked += previous_origin.distance(origin);
        assert!(
            scientists(&server, Team::Blue)
                .any(|scientist| scientist.place().distance(origin) < 700.0)
        );
    }
    assert!(mean_gap > 330.0, "{mean_gap}");
    // For half of the time a defender keeps watch.
    assert!(distance_walked > 5_000.0, "{distance_walked}");
}

#[test]
fn a_company_that_falls_behind_in_cash_turns_defenders_into_attackers() {
    let mut server = labs("botdontshoot 1; bot_si_defend 2 100; bot_team red; bot_count 6");
    server.run(0.5);
    assert_eq!(count_defenders(&mut server), 3);

    // Each death costs the company $800.
    let person = server.arena.state.join("person", Some(Team::Red), None);
    while server.player(person).stats.deaths < 20 {
        server.body_mut(person).origin.z = -1000.0;
        server.player_mut(person).command.attack = true;
        server.run(0.1);
    }
    server.run(5.0);
    assert!(count_defenders(&mut server) <= 2);
    server.execute("bot_si_defend 1 100");
    assert!(count_defenders(&mut server) >= 4);
}

#[test]
fn a_scientist_walks_about_and_is_replaced_after_the_enemy_has_killed_him() {
    let mut server = labs("");
    let first_scientist = |server: &Server| scientists(server, Team::Red).next().unwrap().clone();
    server.run_until(20.0, |server| {
        first_scientist(server)
            .place()
            .distance(first_scientist(server).home)
            > 32.0
    });

    let killer = server.add_idle_player(Team::Blue, 0.0, 0.0);
    let game = server.game().clone();
    let pistol = server
        .player(killer)
        .inventory
        .usable_weapons(&game)
        .find(|&weapon| !game.weapons[weapon].is_melee_range());
    for _ in 0..100 {
        let place = first_scientist(&server).place();
        server.body_mut(killer).origin = place + Vec3::Z * 80.0;
        server.player_mut(killer).command = Command {
            view: Angles {
                pitch: 89.0,
                yaw: 0.0,
            },
            weapon: pistol,
            attack: true,
            ..Command::default()
        };
        server.run(0.05);
    }
    server.arena.state.leave(killer);
    assert_eq!(
        count_actions(&server, "scientist", ObjectiveAction::Kill),
        1
    );
    assert_eq!(first_scientist(&server).state, ObjectiveState::Inactive);
    server.run(31.0);
    assert_eq!(
        count_actions(&server, "scientist", ObjectiveAction::Hire),
        1
    );
    assert_eq!(first_scientist(&server).state, ObjectiveState::Home);
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_scientists_are_taken_from_beside_a_spawn_point_where_the_fighting_never_ends() {
    let venue = shared_venue("data/industry/si_havoc.bsp", Mode::Industry);
    let commands = "bot_brain musketeer; ".to_owned() + &"addbot; ".repeat(6);
    let mut server = Server::new(&venue, 0, &commands);
    server.run(180.0);
    assert!(count_actions(&server, "scientist", ObjectiveAction::Take) >= 15);
}
