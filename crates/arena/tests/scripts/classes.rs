//! Team Fortress 2's classes, and what engineers build.

use fragmind::native::{Angles, Command, Special, Team};
use fragmind_arena::BuildingAction;
use fragmind_world::BuildingKind;

use crate::fixtures::{ScriptedSketch, enabled_generator, start_round, yard};

#[test]
fn each_class_has_its_health_its_speed_and_kills_with_its_own_weapon() {
    for (class, health, speed, weapon) in [
        ("scout", 125, 400.0, "scattergun"),
        ("soldier", 200, 240.0, "rocket launcher"),
        ("pyro", 175, 300.0, "flamethrower"),
        ("demoman", 175, 280.0, "grenade launcher"),
        ("heavy", 300, 230.0, "minigun"),
        ("engineer", 125, 300.0, "sentry gun"),
        ("medic", 150, 320.0, "syringe gun"),
        ("sniper", 125, 300.0, "sniper rifle"),
        ("spy", 125, 320.0, "knife"),
    ] {
        let mut server = enabled_generator(&[("class", class)]);
        assert_eq!(server.health(0), health);
        server.run_until(9.0, |server| {
            (server.body(0).velocity.length() - speed).abs() < 2.0
        });
        server.run(15.0);

        let victim = server.add_idle_player(Team::Blue, 0.0, 0.0);
        for _ in 0..30 {
            server.run(6.0);
            // The dead respawn by firing.
            server.player_mut(victim).command.attack = !server.arena.state.is_alive(victim);
            server.move_to(victim, 0.0, 0.0);
        }
        assert!(server.kills_with(weapon) > 0, "{class}");
    }
}

#[test]
fn a_medic_heals_a_teammate_to_half_again_their_health() {
    let mut server = enabled_generator(&[("class", "medic")]);
    let patient = server.add_idle_player(Team::Red, 700.0, 0.0);
    server.player_mut(patient).inventory.health = 20;
    let full_health = server.player(patient).inventory.full_health(server.game());
    server.run_until(15.0, |server| server.health(patient) == full_health * 3 / 2);
}

#[test]
fn an_engineer_builds_all_its_buildings_upgrades_the_sentry_and_repairs_it() {
    let engineer = [("class", "engineer"), ("useTeamSpawnPoint", "1")];
    let sketch = yard().generator(&engineer).point_entity(
        "bot_hint_sentrygun",
        [600, 0, 8],
        &[("TeamNum", "2")],
    );
    let mut server = start_round(&sketch, "ent_fire gen Enable");
    server.run_until(150.0, |server| {
        let has_teleporter = server
            .arena
            .state
            .buildings()
            .any(|building| building.leads_to.is_some());
        has_teleporter && server.count_building_actions(BuildingAction::Upgrade) == 1
    });
    assert!(
        server
            .arena
            .state
            .buildings()
            .any(|building| building.kind == BuildingKind::Dispenser)
    );

    let sentry = *server
        .arena
        .state
        .buildings()
        .find(|building| building.kind == BuildingKind::Sentry)
        .unwrap();
    let revolver = server.game().weapon_id("revolver").unwrap();
    let attacker = server.add_target("heavy", sentry.origin.x + 300.0, sentry.origin.y);
    let attacker = server.player_mut(attacker);
    attacker.inventory.weapons |= 1 << revolver;
    attacker.command = Command {
        view: Angles::level(180.0),
        weapon: Some(revolver),
        attack: true,
        ..Command::default()
    };
    server.run_until(5.0, |server| {
        server.count_building_actions(BuildingAction::Repair) > 0
    });
}

#[test]
fn a_sentry_shoots_enemies_in_range_but_not_friends_spies_or_while_it_is_off() {
    let sketch = yard().point_entity(
        "obj_sentrygun",
        [0, 0, 8],
        &[("TeamNum", "2"), ("targetname", "gun")],
    );
    let mut server = start_round(&sketch, "");
    let heavy = server.add_target("heavy", 1200.0, 0.0);
    let spy = server.add_target("spy", -1200.0, 0.0);
    let friend = server.add_idle_player(Team::Red, 0.0, 200.0);
    server.player_mut(spy).command.special = Some(Special::Disguise(0));
    assert!(!server.gets_hurt(heavy));

    server.move_to(spy, -300.0, 0.0);
    assert!(!server.gets_hurt(spy));
    assert!(server.arena.state.is_alive(friend));

    server.move_to(heavy, 900.0, 0.0);
    assert!(server.gets_hurt(heavy));
    server.execute("ent_fire gun Disable");
    assert!(!server.gets_hurt(heavy));
}

#[test]
fn a_dispenser_heals_its_team_and_stops_the_enemy() {
    let sketch = yard().point_entity("obj_dispenser", [0, 0, 8], &[("TeamNum", "2")]);
    let mut server = start_round(&sketch, "");
    let friend = server.add_idle_player(Team::Red, 0.0, 64.0);
    let enemy = server.add_idle_player(Team::Blue, -100.0, 0.0);
    for player in [friend, enemy] {
        server.player_mut(player).inventory.health = 50;
    }
    server.player_mut(enemy).command.keys.forward = i8::MAX;
    server.run(3.0);
    assert!(server.health(friend) >= 70);
    assert_eq!(server.health(enemy), 50);
    assert!(
        (-50.0..-30.0).contains(&server.origin(enemy).x),
        "{}",
        server.origin(enemy)
    );
}

#[test]
fn an_unassigned_generator_makes_a_bot_without_a_team() {
    let mut server = enabled_generator(&[("team", "unassigned")]);
    server.run(1.0);
    assert_eq!(server.player_count(), 1);
    assert_eq!(server.player(0).team, None);
}
