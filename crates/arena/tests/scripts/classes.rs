use fragmind::native::{Special, Team};
use fragmind_arena::{Deed, Event};
use fragmind_world::BuildingKind;

use crate::support::Server;
use crate::{play, with_generator, yard};

fn one(class: &str) -> Server {
    play(&with_generator(yard(), &[("class", class)]), "ent_fire gen Enable")
}

#[test]
fn each_class_has_its_health_its_speed_and_kills_with_its_own_weapon() {
    let classes = [
        ("scout", 125, 400.0, "scattergun"),
        ("soldier", 200, 240.0, "rocket launcher"),
        ("pyro", 175, 300.0, "flamethrower"),
        ("demoman", 175, 280.0, "grenade launcher"),
        ("heavy", 300, 230.0, "minigun"),
        ("engineer", 125, 300.0, "sentry gun"),
        ("medic", 150, 320.0, "syringe gun"),
        ("sniper", 125, 300.0, "sniper rifle"),
        ("spy", 125, 320.0, "knife"),
    ];
    for (class, health, speed, weapon) in classes {
        let mut server = one(class);
        assert_eq!(server.health(0), health);
        server.until(9.0, |server| (server.arena.state.bodies[0].velocity.length() - speed).abs() < 2.0);
        server.run(15.0);
        server.puppet(Team::Blue, 0.0, 0.0);
        for _ in 0..30 {
            server.run(6.0);
            server.arena.state.players[1].command.attack = !server.arena.state.is_alive(1);
            server.put(1, 0.0, 0.0);
        }
        assert!(server.kills_with(weapon) > 0, "{class}");
    }
}

#[test]
fn a_medic_heals_a_teammate_to_half_again_their_health() {
    let mut server = one("medic");
    let patient = server.puppet(Team::Red, 700.0, 0.0);
    server.arena.state.players[1].inventory.health = 20;
    let full = server.arena.state.players[1].inventory.full_health(&server.arena.state.playfield().game);
    server.until(15.0, |server| server.health(patient) == full * 3 / 2);
}

#[test]
fn an_engineer_builds_a_sentry_and_a_teleporter_upgrades_the_sentry_and_repairs_it() {
    let mut server = play(
        &with_generator(yard(), &[("class", "engineer"), ("useTeamSpawnPoint", "1")]).point(
            "bot_hint_sentrygun",
            [600, 0, 8],
            &[("TeamNum", "2")],
        ),
        "ent_fire gen Enable",
    );
    let deeds = |server: &Server, wanted: Deed| {
        server.count(|event| matches!(event, Event::Building { deed, .. } if *deed == wanted))
    };
    server.until(110.0, |server| {
        deeds(server, Deed::Upgrade) == 1 && server.arena.state.buildings().any(|building| building.leads_to.is_some())
    });
    let sentry = *server.arena.state.buildings().find(|building| building.kind == BuildingKind::Sentry).unwrap();
    server.dummy("heavy", sentry.origin.x + 300.0, sentry.origin.y);
    let gun = server.arena.state.playfield().game.weapon_id("revolver");
    server.arena.state.players[1].inventory.weapons |= 1 << gun.unwrap();
    server.arena.state.players[1].command = fragmind::native::Command {
        view: fragmind::native::Angles::level(180.0),
        weapon: gun,
        attack: true,
        ..Default::default()
    };
    server.until(5.0, |server| deeds(server, Deed::Repair) > 0);
}

#[test]
fn a_sentry_shoots_enemies_in_range_but_not_friends_spies_or_while_it_is_off() {
    let sketch = yard().point("obj_sentrygun", [0, 0, 8], &[("TeamNum", "2"), ("targetname", "gun")]);
    let mut server = play(&sketch, "");
    let [far, spy] = [("heavy", 1200.0), ("spy", -1200.0)].map(|(class, x)| server.dummy(class, x, 0.0));
    let friend = server.puppet(Team::Red, 0.0, 200.0);
    server.arena.state.players[usize::from(spy)].command.special = Some(Special::Disguise(0));
    assert!(!server.is_attacked(far));
    server.put(spy, -300.0, 0.0);
    assert!(!server.is_attacked(spy) && server.arena.state.is_alive(friend));
    server.put(far, 900.0, 0.0);
    assert!(server.is_attacked(far));
    server.say("ent_fire gun Disable");
    assert!(!server.is_attacked(far));
}
