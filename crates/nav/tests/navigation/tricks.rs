//! Places that only a trick move reaches, and places that bots keep out of.

use fragmind_nav::{Goal, Progress, Trick};

use crate::harness::*;
use crate::levels::*;

fn progress_after_a_while(harness: &mut Harness) -> Progress {
    while harness.time < 5.0 {
        harness.tick_towards(Goal::Pickup(0));
    }
    harness.followers[0].progress()
}

#[test]
fn a_high_ledge_needs_a_rocket_jump_and_is_not_tried_without_one() {
    let sketch = corridor(&[floor(-512, 128, 0), floor(128, 512, 160)])
        .on_floor("weapon_rocketlauncher", [-300, 0, 0]);
    let mut harness = Harness::new(&sketch, 40);
    assert_eq!(harness.nav.trick_needed(0), Some(Trick::RocketJump));
    assert_eq!(harness.nav.trick_needed(1), None);
    assert_eq!(progress_after_a_while(&mut harness), Progress::NoRoute);
}

#[test]
fn a_pit_with_no_way_out_is_entered_only_under_orders() {
    let sketch = corridor(&[floor(-512, 320, 200), floor(320, 512, -200)]);
    let mut harness = Harness::new(&sketch, 40);
    harness.traveller.may_enter_traps = false;
    assert_eq!(progress_after_a_while(&mut harness), Progress::NoRoute);
    assert!(harness.origin().z > 0.0);

    harness.followers[0].reset();
    harness.traveller.may_enter_traps = true;
    harness.fetch_pickups();
}

#[test]
fn a_maps_botclip_is_kept_out_of_and_its_do_not_enter_is_a_last_resort() {
    let across = |texture: &str, north: i32| {
        flat_corridor().textured_box(texture, [-200, -128, 0], [200, north, 640])
    };
    let mut closed = Harness::new(&across("common/botclip", 128), 40);
    assert_eq!(progress_after_a_while(&mut closed), Progress::NoRoute);
    Harness::new(&across("common/donotenter", 128), 40).fetch_pickups();

    for texture in ["common/botclip", "common/donotenter"] {
        let mut harness = Harness::new(&across(texture, 32), 40);
        while !harness.is_at_pickup(0) {
            harness.tick_towards(Goal::Pickup(0));
            let origin = harness.origin();
            assert!(
                origin.x.abs() > 180.0 || origin.y > 24.0,
                "{texture}: {origin}"
            );
            assert!(harness.time < 10.0);
        }
    }
}

#[test]
fn a_ledge_with_a_spawn_point_on_it_gets_a_way_back_up() {
    let sketch = corridor(&[floor(-512, 256, 0), floor(256, 512, 160)])
        .spawn_point([320, 0, 160])
        .spawn_point([-200, 0, 0]);
    let harness = Harness::new(&sketch, 40);
    let nav = &harness.nav;
    let below = nav.spawn_area(0).unwrap();
    assert_eq!(nav.trick_needed(0), None);
    assert_eq!(nav.seconds_to_pickup(0, below, harness.origin()), None);
    assert_eq!(nav.trick_to(0), Some(Trick::RocketJump));
    assert!(nav.seconds_to_pickup_by_trick(0, below).is_some());
}
