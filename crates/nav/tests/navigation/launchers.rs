//! Jump pads, pushers and teleporters.

use fragmind_nav::{Goal, LinkKind};
use fragmind_testkit::MapBuilder;

use crate::harness::*;
use crate::levels::*;

fn with_jump_pad(sketch: MapBuilder) -> MapBuilder {
    let with_trigger = sketch.brush_entity(
        "trigger_push",
        [-256, -32, 0],
        [-192, 32, 8],
        &[("target", "apex")],
    );
    with_trigger.point_entity("target_position", [64, 0, 400], &[("targetname", "apex")])
}

#[test]
fn a_jump_pad_leads_up_to_a_ledge() {
    assert_crossed_by(LinkKind::JumpPad, &with_jump_pad(cliff()));
}

#[test]
fn an_item_on_the_arc_of_a_jump_pad_is_fetched() {
    let room = MapBuilder::room([-512, -128, 0], [512, 128, 640]).spawn_point([-448, 0, 0]);
    let sketch =
        with_jump_pad(room).point_entity("item_quad", [64, 0, 420], &[("spawnflags", "1")]);
    assert_crossed_by(LinkKind::JumpPad, &sketch);
}

#[test]
fn a_pusher_blows_a_player_up_a_shaft() {
    for (game, speed) in [("quake", "50"), ("halflife", "1400")] {
        let keys = [("angle", "-1"), ("speed", speed)];
        let sketch = cliff().for_game(game).brush_entity(
            "trigger_push",
            [48, -48, 0],
            [128, 48, 240],
            &keys,
        );
        assert_crossed_by(LinkKind::JumpPad, &sketch);
    }
}

#[test]
fn a_teleporter_leads_one_way() {
    let sketch = flat_corridor()
        .solid([-16, -128, 0], [16, 128, 640])
        .brush_entity(
            "trigger_teleport",
            [-64, -32, 0],
            [-32, 32, 96],
            &[("target", "exit")],
        )
        .point_entity(
            "misc_teleporter_dest",
            [128, 0, 32],
            &[("targetname", "exit")],
        );
    assert_crossed_by(LinkKind::Teleporter, &sketch);

    let mut harness = Harness::new(&sketch, 40);
    let start = harness.origin();
    harness.fetch_pickups();
    for _ in 0..200 {
        harness.tick_towards(Goal::Place(start));
    }
    assert!(harness.followers[0].progress().has_failed());
    assert!(harness.origin().x > 0.0);
}
