use fragmind_world::Vec3;

use super::*;
use crate::tests::harness::{BOT, hall};

/// So narrow and short that there is nowhere to run.
fn dead_end() -> Sketch {
    Sketch::room([-32, -48, 0], [1024, 48, 256]).spawn([0, 0, 0])
}

/// Sets a leaf up, with `FOE` as the enemy.
type Setup = fn(&Sketch, fn(&mut Settings)) -> Harness;

fn retreating(sketch: &Sketch, adjust: fn(&mut Settings)) -> Harness {
    let mut play = fighting(sketch, adjust);
    play.me.inventory.health = WEAK;
    play.goes(FIGHT, RETREAT, "wants to retreat");
    play
}

fn cornered(sketch: &Sketch, adjust: fn(&mut Settings)) -> Harness {
    let mut play = retreating(sketch, adjust);
    play.goes(RETREAT, SUICIDAL, "cannot get away");
    play
}

fn chasing(sketch: &Sketch, adjust: fn(&mut Settings)) -> Harness {
    let mut play = fighting(sketch, adjust);
    play.hide(FOE);
    play.goes(FIGHT, CHASE, "the enemy is out of sight, and it wants to chase");
    play
}

fn fetching(sketch: &Sketch, adjust: fn(&mut Settings)) -> Harness {
    let mut play = fighting(&sketch.clone().on_floor("item_armor_body", [150, 0, 0]), adjust);
    play.goes(FIGHT, BATTLE_ITEM, "a useful item is near");
    play
}

/// The leaves that end with the enemy's death.
fn firing_leaves() -> [(&'static str, Setup, Sketch); 4] {
    [
        (FIGHT, |sketch, adjust| fighting(sketch, adjust), hall()),
        (SUICIDAL, cornered, dead_end()),
        (RETREAT, retreating, hall()),
        (BATTLE_ITEM, fetching, hall()),
    ]
}

#[test]
fn fight_suicidal_fight_retreat_and_get_item_all_fire_at_the_enemy() {
    for (leaf, setup, sketch) in firing_leaves() {
        let mut play = setup(&sketch, |_| {});
        play.is_pinned = true;
        play.until(0.5, |play| play.mind.decision().command.attack);
        assert_eq!(play.mind.behaviour(), leaf);
    }
}

#[test]
fn from_each_of_those_a_kill_leads_to_stand_if_the_bot_wants_to_chat() {
    for (leaf, setup, sketch) in firing_leaves() {
        let mut play = setup(&sketch, |settings| {
            (settings.chat.after_kill_chance, settings.chat.after_kill) = (1.0, vec!["bye {victim}".into()]);
        });
        play.is_pinned = true;
        play.until(1.0, |play| play.me.body.ground.is_some());
        play.kill(FOE, Some(BOT));
        play.goes(leaf, STAND, "killed the enemy and wants to chat");
        play.goes(STAND, SEEK, "has typed its message");
        assert_eq!(play.said[0].1, "bye Foe");
    }
}

#[test]
fn from_each_of_those_a_kill_leads_to_seek_if_it_does_not() {
    for (leaf, setup, sketch) in firing_leaves() {
        let mut play = setup(&sketch, |_| {});
        play.kill(FOE, Some(BOT));
        play.goes(leaf, SEEK, "killed the enemy");
    }
}

#[test]
fn from_any_battle_leaf_another_death_of_the_enemy_leads_to_seek() {
    for (leaf, setup, sketch) in firing_leaves().into_iter().chain([(CHASE, chasing as Setup, hall())]) {
        let mut play = setup(&sketch, |settings| settings.chat.after_kill_chance = 1.0);
        play.kill(FOE, Some(OTHER));
        play.goes(leaf, SEEK, "the enemy died");
    }
}

#[test]
fn each_battle_leaf_fetches_a_nearby_item_and_is_returned_to() {
    let leaves = firing_leaves().into_iter().take(3).chain([(CHASE, chasing as Setup, hall())]);
    for (leaf, setup, sketch) in leaves {
        let sketch = sketch.on_floor(LATE_ITEM, [90, 0, 0]);
        let mut play = setup(&sketch, |settings| settings.least_battle_weight = 1.0);
        play.me.inventory.health = play.me.inventory.health.min(MIDDLING);
        (play.pickups[0], play.is_pinned) = (true, true);
        play.goes(leaf, BATTLE_ITEM, "a useful item is near");
        play.is_pinned = false;
        play.goes(BATTLE_ITEM, leaf, "the item has been picked up");
        assert!(!play.pickups[0]);
    }
}

#[test]
fn a_fighter_keeps_changing_direction() {
    let mut play = fighting(&hall(), |_| {});
    let is_going_left: Vec<bool> = play.run(6.0).iter().map(|command| command.keys.right < 0).collect();
    assert!(is_going_left.chunk_by(|a, b| a == b).count() >= 6);
    assert!(play.changes.is_empty());
}

#[test]
fn a_fight_ends_in_seek_when_the_enemy_is_gone_and_the_bot_does_not_want_to_chase() {
    let mut play = fighting(&hall(), |_| {});
    play.me.inventory.health = MIDDLING;
    play.hide(FOE);
    play.goes(FIGHT, SEEK, "the enemy is out of sight, and it does not want to chase");
}

#[test]
fn a_suicidal_fight_becomes_a_fight_when_the_bot_recovers() {
    let mut play = cornered(&dead_end(), |_| {});
    play.run(1.0);
    play.me.inventory.health = STRONG;
    play.goes(SUICIDAL, FIGHT, "no longer wants to retreat");
}

#[test]
fn a_suicidal_fight_ends_in_seek_when_the_enemy_is_gone() {
    let mut play = cornered(&dead_end(), |_| {});
    play.hide(FOE);
    play.goes(SUICIDAL, SEEK, "the enemy is out of sight");
}

#[test]
fn a_chase_becomes_a_fight_when_the_enemy_shows_again() {
    let mut play = chasing(&hall(), |_| {});
    play.show(FOE);
    play.goes(CHASE, FIGHT, "sees the enemy again");
}

#[test]
fn a_chase_becomes_a_fight_with_another_enemy() {
    let mut play = chasing(&hall(), |_| {});
    play.show(OTHER);
    play.goes(CHASE, FIGHT, "found another enemy");
    play.kill(OTHER, Some(BOT));
    play.goes(FIGHT, SEEK, "killed the enemy");
}

#[test]
fn a_chase_is_called_off_when_the_bot_gets_hurt() {
    let mut play = chasing(&hall(), |_| {});
    play.me.inventory.health = WEAK;
    play.goes(CHASE, SEEK, "no longer wants to chase");
}

#[test]
fn a_chase_loses_track_where_the_enemy_was_last_seen() {
    let mut play = chasing(&hall(), |_| {});
    play.goes(CHASE, SEEK, "lost track of the enemy");
    assert!(play.me.body.origin.distance(Vec3::new(400.0, 0.0, 24.0)) < 40.0);
}

#[test]
fn a_retreat_leads_away_and_ends_when_the_enemy_has_been_out_of_sight_for_a_while() {
    let mut play = retreating(&hall(), |_| {});
    play.hide(FOE);
    let seconds = play.goes(RETREAT, SEEK, "the enemy has been out of sight for a while");
    assert!((3.9..4.2).contains(&seconds) && play.me.body.origin.x < -600.0);
}

#[test]
fn a_retreat_takes_a_new_enemy_only_once_the_old_one_is_out_of_sight() {
    let mut play = retreating(&hall(), |_| {});
    play.show_at(OTHER, 400.0, 60.0);
    play.run(0.5);
    assert!(play.changes.is_empty());
    play.hide(FOE);
    play.goes(RETREAT, RETREAT, "retreats from another enemy");
    play.kill(OTHER, None);
    play.goes(RETREAT, SEEK, "the enemy died");
}

#[test]
fn a_retreat_becomes_a_chase_when_the_bot_feels_better() {
    let mut play = retreating(&hall(), |_| {});
    play.me.inventory.health = STRONG;
    play.goes(RETREAT, CHASE, "feels better");
}

#[test]
fn a_retreat_that_takes_too_long_ends_by_whether_the_enemy_is_in_sight() {
    for (is_in_sight, leaf) in [(true, SUICIDAL), (false, SEEK)] {
        let mut play = retreating(&hall(), |settings| settings.retreat_time = 1.0);
        play.others.retain(|_| is_in_sight);
        play.goes(RETREAT, leaf, "the retreat is taking too long");
    }
}

#[test]
fn a_retreat_into_a_dead_end_with_the_enemy_out_of_sight_ends_in_seek() {
    let mut play = retreating(&Sketch::room([-320, -256, 0], [1024, 256, 256]).spawn([0, 0, 0]), |_| {});
    play.hide(FOE);
    play.goes(RETREAT, SEEK, "cannot get further away");
}

#[test]
fn each_chase_and_each_retreat_starts_with_its_full_time() {
    let mut play = chasing(&hall(), |settings| (settings.chase_time, settings.retreat_time) = (0.6, 0.6));
    play.is_pinned = true;
    for _ in 0..2 {
        assert!((0.55..0.75).contains(&play.goes(CHASE, SEEK, "lost track of the enemy")));
        play.show(FOE);
        play.goes(SEEK, FIGHT, "found an enemy");
        play.me.inventory.health = WEAK;
        play.goes(FIGHT, RETREAT, "wants to retreat");
        assert!((0.55..0.75).contains(&play.goes(RETREAT, SUICIDAL, "the retreat is taking too long")));
        play.me.inventory.health = STRONG;
        play.goes(SUICIDAL, FIGHT, "no longer wants to retreat");
        play.hide(FOE);
        play.goes(FIGHT, CHASE, "the enemy is out of sight, and it wants to chase");
    }
}

#[test]
fn any_leaf_gives_way_to_the_intermission_in_which_the_bot_does_nothing() {
    let rest: [(&str, Setup, Sketch); 3] = [
        (CHASE, chasing, hall()),
        (SEEK, |sketch, adjust| seeking(sketch, adjust), hall()),
        (STAND, |sketch, adjust| standing(sketch, adjust), hall()),
    ];
    for (leaf, setup, sketch) in firing_leaves().into_iter().chain(rest) {
        let mut play = setup(&sketch, |_| {});
        play.is_intermission = true;
        play.goes(leaf, INTERMISSION, "the match is over");
        play.show(OTHER);
        let view = play.me.body.view;
        assert!(play.run(2.0).iter().all(|sent| sent.keys == Default::default() && !sent.attack && sent.view == view));
        play.is_intermission = false;
        play.goes(INTERMISSION, STAND, "new match");
    }
}
