use fragmind_nav::Goal;
use fragmind_world::Vec3;

use super::*;
use crate::Order;
use crate::tests::harness::hall;

fn always_chat(line: &'static str) -> impl FnOnce(&mut Settings) {
    move |settings| (settings.chat.idle_per_minute, settings.chat.idle) = (1e6, vec![line.into()])
}

fn typing(line: &'static str) -> Harness {
    let mut play = seeking(&hall(), always_chat(line));
    play.goes(SEEK, STAND, "wants to chat");
    play
}

fn detouring(sketch: Sketch) -> Harness {
    let mut play = seeking(&sketch.on_floor("item_armor_shard", [200, 0, 0]), |_| {});
    play.goes(SEEK, SEEK_ITEM, "a useful item is near");
    play
}

#[test]
fn a_bot_stands_for_a_moment_on_entering_and_on_respawning() {
    let mut play = standing(&hall(), |_| {});
    assert!((0.1..0.3).contains(&play.goes(STAND, SEEK, "has found its feet")));
    play.me.inventory.health = 0;
    assert!((1.0..2.1).contains(&play.until(3.0, |play| play.mind.decision().command.attack)));
    play.me.inventory.health = STRONG;
    play.goes(SEEK, STAND, "respawned");
    play.goes(STAND, SEEK, "has found its feet");
}

#[test]
fn a_message_is_typed_standing_still_for_a_time_that_grows_with_its_length() {
    for (line, seconds) in [("8 letter", 1.15), ("this has 24 letters, too", 3.15)] {
        let mut play = typing(line);
        let start = play.me.body.origin;
        assert!((play.goes(STAND, SEEK, "has typed its message") - seconds).abs() < 0.1);
        assert_eq!(play.said.iter().map(|(_, text)| text).collect::<Vec<_>>(), [line]);
        assert!(play.me.body.origin.truncate().distance(start.truncate()) < 40.0);
    }
}

#[test]
fn an_enemy_interrupts_the_typing_and_the_message_is_lost() {
    let mut play = typing("a long line that will never be sent");
    play.run(1.0);
    play.show(FOE);
    play.goes(STAND, FIGHT, "found an enemy");
    play.is_intermission = true;
    play.run(0.1);
    play.is_intermission = false;
    play.hide(FOE);
    play.run(0.5);
    assert!(play.changes.iter().any(|change| change.why == "has found its feet") && play.said.is_empty());
}

#[test]
fn a_traveller_who_meets_an_enemy_fights() {
    let mut play = seeking(&hall(), |_| {});
    play.show(FOE);
    play.goes(SEEK, FIGHT, "found an enemy");
}

#[test]
fn the_long_term_goal_is_the_item_that_weighs_most_for_the_bot_as_it_is() {
    let sketch = hall().on_floor("item_health_large", [900, 0, 0]).on_floor("item_armor_combat", [-900, 0, 0]);
    for (health, first) in [(WEAK, 0), (STRONG, 1)] {
        let mut play = standing(&sketch, |_| {});
        play.me.inventory.health = health;
        play.until(4.0, |play| play.pickups.contains(&false));
        assert!(!play.pickups[first]);
    }
}

#[test]
fn a_goal_that_has_been_reached_is_followed_by_the_next() {
    let mut play =
        seeking(&hall().on_floor("weapon_railgun", [900, 0, 0]).on_floor("item_armor_body", [900, 800, 0]), |_| {});
    play.until(7.0, |play| play.pickups == [false, false]);
}

#[test]
fn a_battle_makes_the_bot_choose_its_long_term_goal_afresh() {
    let sketch = hall().on_floor("item_health_large", [-900, 0, 0]).on_floor("item_armor_combat", [1500, 0, 0]);
    let mut play = seeking(&sketch, |_| {});
    play.show(FOE);
    play.goes(SEEK, FIGHT, "found an enemy");
    play.me.inventory.health = WEAK;
    play.kill(FOE, None);
    play.goes(FIGHT, SEEK, "the enemy died");
    play.until(4.5, |play| !play.pickups[0]);
}

#[test]
fn with_no_item_to_go_for_a_bot_walks_about() {
    let sketch = hall().solid([-600, -600, 0], [-500, 600, 512]).solid([500, -600, 0], [600, 600, 512]);
    let mut play = seeking(&sketch, |_| {});
    let mut step = || {
        let from = play.me.body.origin;
        play.run(1.0);
        play.me.body.origin.distance(from)
    };
    assert!((0..30).map(|_| step()).sum::<f32>() > 30.0 * 220.0);
}

#[test]
fn a_bot_on_a_walkabout_goes_to_a_sound_and_one_with_a_goal_does_not() {
    let place = Vec3::new(-500.0, 500.0, 24.0);
    for (sketch, goes_there) in [(hall(), true), (hall().on_floor("item_armor_body", [2000, 0, 0]), false)] {
        let mut play = seeking(&sketch, |_| {});
        play.make_noise(FOE, place.x, place.y);
        play.run(2.4);
        assert_eq!(play.me.body.origin.distance(place) < 200.0, goes_there);
    }
}

#[test]
fn with_no_way_to_its_goal_a_bot_roams_and_after_too_many_roams_takes_another() {
    let sketch = hall().on_floor("item_armor_body", [400, 0, 0]).on_floor("item_armor_combat", [-1900, 0, 0]);
    let mut play = seeking(&sketch, |settings| settings.long_term_time = 60.0);
    // Legs that get nowhere make every route fail.
    play.is_pinned = true;
    let mut goals = Vec::new();
    play.until(40.0, |play| {
        goals.extend(play.mind.goal().filter(|goal| goals.last() != Some(goal)));
        goals.last() == Some(&Goal::Pickup(1))
    });
    let roams = goals.iter().filter(|goal| matches!(goal, Goal::Place(_))).count();
    assert_eq!((goals[0], roams), (Goal::Pickup(0), BUILT_IN.most_roams as usize), "{goals:?}");
}

#[test]
fn a_nearby_item_is_picked_up_and_the_journey_goes_on() {
    let mut play = detouring(hall());
    play.goes(SEEK_ITEM, SEEK, "the item has been picked up");
    assert_eq!(play.me.inventory.armour, 5);
}

#[test]
fn an_item_behind_a_wall_is_not_nearby() {
    let sketch = hall().solid([80, -600, 0], [96, 600, 512]).on_floor("item_armor_shard", [200, 0, 0]);
    let mut play = seeking(&sketch, |_| {}).pinned();
    play.run(2.0);
    assert!(play.changes.is_empty());
}

#[test]
fn a_more_interesting_item_that_comes_into_reach_is_taken_instead() {
    let mut play = detouring(hall().on_floor("item_armor_body", [160, 170, 0]));
    play.goes(SEEK_ITEM, SEEK_ITEM, "something more interesting is in reach");
    play.goes(SEEK_ITEM, SEEK, "the item has been picked up");
    assert_eq!(play.pickups, [false, true]);
}

#[test]
fn an_enemy_on_the_way_to_a_nearby_item_makes_it_a_battle_item() {
    let mut play = detouring(hall());
    play.show(FOE);
    play.goes(SEEK_ITEM, BATTLE_ITEM, "found an enemy");
    play.goes(BATTLE_ITEM, FIGHT, "the item has been picked up");
}

#[test]
fn a_nearby_item_that_cannot_be_got_to_is_given_up_also_in_battle() {
    detouring(hall()).pinned().goes(SEEK_ITEM, SEEK, "cannot get there");
    let mut play = detouring(hall()).pinned();
    play.show(FOE);
    play.goes(SEEK_ITEM, BATTLE_ITEM, "found an enemy");
    play.goes(BATTLE_ITEM, FIGHT, "cannot get there");
}

#[test]
fn a_detour_ends_when_the_item_goes_or_the_match_does() {
    let mut play = detouring(hall()).pinned();
    play.pickups[0] = false;
    play.goes(SEEK_ITEM, SEEK, "the item is gone, or of no more use");
    let mut play = detouring(hall());
    play.is_intermission = true;
    play.goes(SEEK_ITEM, INTERMISSION, "the match is over");
}

/// Its way in is at `x` along the X axis.
fn with_teleporter(x: i32) -> Sketch {
    (hall().volume("trigger_teleport", [x, -32, 0], [x + 32, 32, 96], &[("target", "exit")])).point(
        "misc_teleporter_dest",
        [-1500, 0, 32],
        &[("targetname", "exit")],
    )
}

#[test]
fn a_structural_system_that_comes_into_reach_and_leads_to_the_goal_replaces_a_trifle() {
    let sketch = with_teleporter(420).on_floor("item_armor_body", [-1900, 0, 0]);
    let mut play = seeking(&sketch.on_floor("item_armor_shard", [280, 100, 0]), |_| {});
    play.goes(SEEK, SEEK_ITEM, "a useful item is near");
    play.goes(SEEK_ITEM, SEEK_ITEM, "something more interesting is in reach");
    play.goes(SEEK_ITEM, SEEK, "the mechanism has been used");
}

#[test]
fn on_a_walkabout_any_structural_system_in_reach_is_used() {
    let mut play = seeking(&with_teleporter(160), |_| {});
    play.goes(SEEK, SEEK_ITEM, "wants to use a mechanism");
    play.goes(SEEK_ITEM, SEEK, "the mechanism has been used");
    assert!(play.me.body.origin.x < -1200.0);
}

#[test]
fn an_order_suspends_the_tree_until_it_is_carried_out() {
    let mut play = seeking(&hall(), |_| {});
    play.mind.order(Order::GoTo(Vec3::new(0.0, 600.0, 24.0)));
    play.goes(SEEK, "go to place", "ordered");
    play.goes("go to place", SEEK, "arrived");
    assert!((play.me.body.origin.y - 600.0).abs() < 32.0);
}
