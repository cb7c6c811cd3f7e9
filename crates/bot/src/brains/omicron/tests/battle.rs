//! Tests of the battle leaves, and of the change to the intermission.

use fragmind_world::Vec3;

use super::*;
use crate::tests::harness::{BOT, hall};

/// Returns a room so narrow and short that there is nowhere to run.
fn dead_end() -> MapBuilder {
    MapBuilder::room([-32, -48, 0], [1024, 48, 256]).spawn_point([0, 0, 0])
}

fn retreating(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = fighting(level, settings);
    harness.status.inventory.health = HEALTH_TO_RETREAT;
    harness.expect_change(FIGHT, RETREAT, "wants to retreat");
    harness
}

fn cornered(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = retreating(level, settings);
    harness.expect_change(RETREAT, SUICIDAL_FIGHT, "cannot get away");
    harness
}

fn chasing(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = fighting(level, settings);
    harness.hide(ENEMY);
    harness.expect_change(
        FIGHT,
        CHASE,
        "the enemy is out of sight, and it wants to chase",
    );
    harness
}

fn fetching_in_battle(level: &MapBuilder, settings: Settings) -> Harness {
    let mut harness = fighting(
        &level.clone().on_floor("item_armor_body", [150, 0, 0]),
        settings,
    );
    harness.expect_change(FIGHT, BATTLE_GET_ITEM, "a useful item is near");
    harness
}

/// How to bring a bot into one leaf. In a battle leaf its enemy is `FOE`.
struct Scenario {
    leaf: &'static str,
    level: fn() -> MapBuilder,
    set_up: fn(&MapBuilder, Settings) -> Harness,
}

impl Scenario {
    fn start(&self, settings: Settings) -> Harness {
        (self.set_up)(&(self.level)(), settings)
    }
}

const IN_FIGHT: Scenario = Scenario {
    leaf: FIGHT,
    level: hall,
    set_up: fighting,
};
const IN_SUICIDAL_FIGHT: Scenario = Scenario {
    leaf: SUICIDAL_FIGHT,
    level: dead_end,
    set_up: cornered,
};
const IN_RETREAT: Scenario = Scenario {
    leaf: RETREAT,
    level: hall,
    set_up: retreating,
};
const IN_BATTLE_GET_ITEM: Scenario = Scenario {
    leaf: BATTLE_GET_ITEM,
    level: hall,
    set_up: fetching_in_battle,
};
const IN_CHASE: Scenario = Scenario {
    leaf: CHASE,
    level: hall,
    set_up: chasing,
};
const IN_SEEK: Scenario = Scenario {
    leaf: SEEK,
    level: hall,
    set_up: seeking,
};
const IN_STAND: Scenario = Scenario {
    leaf: STAND,
    level: hall,
    set_up: standing,
};

/// In these leaves the bot fires at its enemy, and so can kill them.
const FIRING_SCENARIOS: [Scenario; 4] =
    [IN_FIGHT, IN_SUICIDAL_FIGHT, IN_RETREAT, IN_BATTLE_GET_ITEM];

#[test]
fn fight_suicidal_fight_retreat_and_get_item_all_fire_at_the_enemy() {
    for scenario in FIRING_SCENARIOS {
        let mut harness = scenario.start(silent_settings());
        harness.is_pinned = true;
        harness.run_until(0.5, |harness| harness.controller.decision().command.attack);
        assert_eq!(harness.controller.behaviour_name(), scenario.leaf);
    }
}

#[test]
fn from_any_firing_leaf_a_kill_leads_to_stand_if_the_bot_wants_to_chat() {
    for scenario in FIRING_SCENARIOS {
        let mut settings = silent_settings();
        settings.chat.after_kill_chance = 1.0;
        settings.chat.after_kill = vec!["bye {victim}".into()];
        let mut harness = scenario.start(settings);
        harness.is_pinned = true;
        harness.run_until(1.0, |harness| harness.status.body.ground.is_some());
        harness.kill(ENEMY, Some(BOT));
        harness.expect_change(scenario.leaf, STAND, "killed the enemy and wants to chat");
        harness.expect_change(STAND, SEEK, "has typed its message");
        let (_, message) = &harness.said[0];
        assert_eq!(message, "bye Foe");
    }
}

#[test]
fn from_any_firing_leaf_a_kill_leads_to_seek_if_the_bot_does_not_want_to_chat() {
    for scenario in FIRING_SCENARIOS {
        let mut harness = scenario.start(silent_settings());
        harness.kill(ENEMY, Some(BOT));
        harness.expect_change(scenario.leaf, SEEK, "killed the enemy");
    }
}

#[test]
fn from_any_battle_leaf_another_death_of_the_enemy_leads_to_seek() {
    for scenario in FIRING_SCENARIOS.into_iter().chain([IN_CHASE]) {
        let mut settings = silent_settings();
        settings.chat.after_kill_chance = 1.0;
        let mut harness = scenario.start(settings);
        harness.kill(ENEMY, Some(SECOND_ENEMY));
        harness.expect_change(scenario.leaf, SEEK, "the enemy died");
    }
}

#[test]
fn each_battle_leaf_fetches_a_nearby_item_and_is_returned_to() {
    for Scenario {
        leaf,
        level,
        set_up,
    } in [IN_FIGHT, IN_SUICIDAL_FIGHT, IN_RETREAT, IN_CHASE]
    {
        let level = level().on_floor(MISSING_ITEM, [90, 0, 0]);
        let mut harness = set_up(
            &level,
            Settings {
                min_battle_weight: 1.0,
                ..silent_settings()
            },
        );
        harness.status.inventory.health =
            harness.status.inventory.health.min(HEALTH_TO_HOLD_GROUND);
        harness.pickups[0] = true;
        harness.is_pinned = true;
        harness.expect_change(leaf, BATTLE_GET_ITEM, "a useful item is near");
        harness.is_pinned = false;
        harness.expect_change(BATTLE_GET_ITEM, leaf, "the item has been picked up");
        assert!(!harness.pickups[0]);
    }
}

#[test]
fn a_fighter_keeps_changing_direction() {
    let mut harness = fighting(&hall(), silent_settings());
    let commands = harness.run(6.0);
    let is_going_left: Vec<bool> = commands
        .iter()
        .map(|command| command.keys.right < 0)
        .collect();
    let strafe_count = is_going_left.chunk_by(|a, b| a == b).count();
    assert!(strafe_count >= 6);
    assert!(harness.changes.is_empty());
}

#[test]
fn a_fight_ends_in_seek_when_the_enemy_is_gone_and_the_bot_does_not_want_to_chase() {
    let mut harness = fighting(&hall(), silent_settings());
    harness.status.inventory.health = HEALTH_TO_HOLD_GROUND;
    harness.hide(ENEMY);
    harness.expect_change(
        FIGHT,
        SEEK,
        "the enemy is out of sight, and it does not want to chase",
    );
}

#[test]
fn a_suicidal_fight_becomes_a_fight_when_the_bot_recovers() {
    let mut harness = cornered(&dead_end(), silent_settings());
    harness.run(1.0);
    harness.status.inventory.health = HEALTH_TO_CHASE;
    harness.expect_change(SUICIDAL_FIGHT, FIGHT, "no longer wants to retreat");
}

#[test]
fn a_suicidal_fight_ends_in_seek_when_the_enemy_is_gone() {
    let mut harness = cornered(&dead_end(), silent_settings());
    harness.hide(ENEMY);
    harness.expect_change(SUICIDAL_FIGHT, SEEK, "the enemy is out of sight");
}

#[test]
fn a_chase_becomes_a_fight_when_the_enemy_shows_again() {
    let mut harness = chasing(&hall(), silent_settings());
    harness.show(ENEMY);
    harness.expect_change(CHASE, FIGHT, "sees the enemy again");
}

#[test]
fn a_chase_becomes_a_fight_with_another_enemy() {
    let mut harness = chasing(&hall(), silent_settings());
    harness.is_pinned = true;
    harness.run(0.6);
    harness.show(SECOND_ENEMY);
    harness.expect_change(CHASE, FIGHT, "found another enemy");
    harness.kill(SECOND_ENEMY, Some(BOT));
    harness.expect_change(FIGHT, SEEK, "killed the enemy");
}

#[test]
fn a_chase_is_called_off_when_the_bot_gets_hurt() {
    let mut harness = chasing(&hall(), silent_settings());
    harness.status.inventory.health = HEALTH_TO_RETREAT;
    harness.expect_change(CHASE, SEEK, "no longer wants to chase");
}

#[test]
fn a_chase_loses_track_where_the_enemy_was_last_seen() {
    let mut harness = chasing(&hall(), silent_settings());
    harness.expect_change(CHASE, SEEK, "lost track of the enemy");
    assert!(
        harness
            .status
            .body
            .origin
            .distance(Vec3::new(400.0, 0.0, 24.0))
            < 40.0
    );
}

#[test]
fn a_retreat_leads_away_and_ends_when_the_enemy_has_been_out_of_sight_for_a_while() {
    let mut harness = retreating(&hall(), silent_settings());
    harness.hide(ENEMY);
    let seconds =
        harness.expect_change(RETREAT, SEEK, "the enemy has been out of sight for a while");
    assert!((3.9..4.2).contains(&seconds));
    assert!(harness.status.body.origin.x < -600.0);
}

#[test]
fn a_retreat_takes_a_new_enemy_only_once_the_old_one_is_out_of_sight() {
    let mut harness = retreating(&hall(), silent_settings());
    harness.show_at(SECOND_ENEMY, 400.0, 60.0);
    harness.run(0.5);
    assert!(harness.changes.is_empty());
    harness.hide(ENEMY);
    harness.run_until(1.0, |harness| {
        harness.controller.target() == Some(SECOND_ENEMY)
    });
    harness.kill(SECOND_ENEMY, None);
    harness.expect_change(RETREAT, SEEK, "the enemy died");
}

#[test]
fn a_retreat_becomes_a_chase_when_the_bot_feels_better() {
    let mut harness = retreating(&hall(), silent_settings());
    harness.status.inventory.health = HEALTH_TO_CHASE;
    harness.expect_change(RETREAT, CHASE, "feels better");
}

#[test]
fn a_retreat_that_takes_too_long_ends_by_whether_the_enemy_is_in_sight() {
    for (is_in_sight, leaf) in [(true, SUICIDAL_FIGHT), (false, SEEK)] {
        let mut harness = retreating(
            &hall(),
            Settings {
                retreat_time: 1.0,
                ..silent_settings()
            },
        );
        if !is_in_sight {
            harness.hide(ENEMY);
        }
        harness.expect_change(RETREAT, leaf, "the retreat is taking too long");
    }
}

#[test]
fn a_retreat_into_a_dead_end_with_the_enemy_out_of_sight_ends_in_seek() {
    let level = MapBuilder::room([-320, -256, 0], [1024, 256, 256]).spawn_point([0, 0, 0]);
    let mut harness = retreating(&level, silent_settings());
    harness.hide(ENEMY);
    harness.expect_change(RETREAT, SEEK, "cannot get further away");
}

#[test]
fn each_chase_and_each_retreat_starts_with_its_full_time() {
    let mut harness = chasing(
        &hall(),
        Settings {
            chase_time: 0.6,
            retreat_time: 0.6,
            ..silent_settings()
        },
    );
    harness.is_pinned = true;
    for _ in 0..2 {
        let chase_seconds = harness.expect_change(CHASE, SEEK, "lost track of the enemy");
        assert!((0.55..0.75).contains(&chase_seconds));
        harness.show(ENEMY);
        harness.expect_change(SEEK, FIGHT, "found an enemy");
        harness.status.inventory.health = HEALTH_TO_RETREAT;
        harness.expect_change(FIGHT, RETREAT, "wants to retreat");
        let retreat_seconds =
            harness.expect_change(RETREAT, SUICIDAL_FIGHT, "the retreat is taking too long");
        assert!((0.55..0.75).contains(&retreat_seconds));
        harness.status.inventory.health = HEALTH_TO_CHASE;
        harness.expect_change(SUICIDAL_FIGHT, FIGHT, "no longer wants to retreat");
        harness.hide(ENEMY);
        harness.expect_change(
            FIGHT,
            CHASE,
            "the enemy is out of sight, and it wants to chase",
        );
    }
}

#[test]
fn any_leaf_gives_way_to_the_intermission_in_which_the_bot_does_nothing() {
    for scenario in FIRING_SCENARIOS
        .into_iter()
        .chain([IN_CHASE, IN_SEEK, IN_STAND])
    {
        let mut harness = scenario.start(silent_settings());
        harness.is_intermission = true;
        harness.expect_change(scenario.leaf, INTERMISSION, "the match is over");

        harness.show(SECOND_ENEMY);
        let view = harness.status.body.view;
        for command in harness.run(2.0) {
            assert_eq!(command.keys, Default::default());
            assert!(!command.attack);
            assert_eq!(command.view, view);
        }

        harness.is_intermission = false;
        harness.expect_change(INTERMISSION, STAND, "new match");
    }
}
