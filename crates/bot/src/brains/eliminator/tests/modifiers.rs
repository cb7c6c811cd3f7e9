use fragmind_world::{Angles, Vec3};

use super::*;
use crate::tests::harness::FOE;

#[test]
fn a_jump_lands_where_its_speed_angle_and_height_say() {
    for (speed, angle, height) in [(205_i16, 90_i16, 220_i16), (300, 180, 270), (120, 45, 200)] {
        let keys = [speed, angle, height].map(|number| number.to_string());
        let jump = [("speed", &*keys[0]), ("angle", &keys[1]), ("height", &keys[2])];
        let mut stage = start(&room().waypoint("a", [100, 0, 0], "b", &[]).waypoint("b", [400, 0, 0], "-", &jump));
        stage.until(5.0, |stage| stage.mind.behaviour() == "jump" && stage.me.body.velocity.z > 200.0);
        stage.until(2.0, |stage| stage.me.body.ground.is_some());
        let flight = Angles::level(angle.into()).heading() * f32::from(speed) * 2.0 * f32::from(height) / 800.0;
        let miss = stage.me.body.origin.distance(Vec3::new(400.0, 0.0, 24.0) + flight);
        assert!(miss < 40.0, "{keys:?} misses by {miss}");
    }
}

#[test]
fn a_jump_into_a_teleporter_is_followed_by_a_fresh_start_beyond_it() {
    let sketch = room()
        .solid([500, -512, 0], [516, 512, 512])
        .volume("trigger_teleport", [-40, 350, 40], [40, 366, 120], &[("target", "exit")])
        .point("info_teleport_destination", [700, 0, 0], &[("targetname", "exit")])
        .waypoint("a", [0, 100, 0], "b", &[])
        .waypoint("b", [0, 300, 0], "-", &[("speed", "205"), ("angle", "90"), ("height", "220")])
        .waypoint("x", [900, 100, 0], "y", &[])
        .waypoint("y", [900, 400, 0], "x", &[]);
    assert_eq!(visits(&mut start(&sketch), 4), "a b x y");
}

#[test]
fn a_jump_flag_is_a_hop_that_presses_the_button_under_the_point() {
    let sketch = room()
        .volume("func_button", [176, -24, 0], [224, 24, 6], &[("angle", "-2"), ("lip", "2"), ("target", "gate")])
        .volume("func_door", [600, -64, 0], [616, 64, 128], &[("angle", "-1"), ("targetname", "gate")])
        .waypoint("a", [200, 0, 6], "b", &[("jump_flag", "1")])
        .waypoint("b", [200, 300, 0], "-", &[]);
    let mut stage = start(&sketch);
    stage.until(3.0, |stage| stage.mind.behaviour() == "press floor button" && stage.me.body.is_falling());
    stage.until(2.0, |stage| stage.mind.behaviour() == "follow pathway");
    assert!(stage.me.body.origin.truncate().distance([200.0, 0.0].into()) < 40.0);
    assert!(visits(&mut stage, 2) == "a b" && stage.machinery.is_set_off(1));
}

fn camp() -> Sketch {
    let keys = [("button0", "1"), ("view_ofs", "100 200 24"), ("angle", "200")];
    room().waypoint("a", [30, 0, 0], "b", &[]).waypoint("b", [90, 0, 0], "-", &keys)
}

fn camps_with(stage: &mut Harness, weapon: &str, armour: i32, health: i32) -> bool {
    stage.give(weapon);
    (stage.me.inventory.armour, stage.me.inventory.health) = (armour, health);
    visits(stage, 2);
    stage.run(0.2);
    stage.has_been_in("camp")
}

#[test]
fn three_in_five_camp_of_those_with_a_heavy_weapon_armour_over_40_and_health_over_70() {
    for weapon in ["weapon_rocketlauncher", "weapon_lightning", "weapon_grenadelauncher", "weapon_supernailgun"] {
        let share = odds(&camp(), |stage| camps_with(stage, weapon, 41, 71));
        assert!((0.54..0.66).contains(&share), "{weapon}: {share}");
    }
    let unfit = [
        ("weapon_nailgun", 100, 100),
        ("weapon_supershotgun", 100, 100),
        ("weapon_lightning", 40, 100),
        ("weapon_lightning", 100, 70),
    ];
    for (weapon, armour, health) in unfit {
        assert_eq!(odds(&camp(), |stage| camps_with(stage, weapon, armour, health)), 0.0);
    }
}

#[test]
fn a_camper_stands_at_view_ofs_facing_angle_until_an_enemy_shows_or_minutes_pass() {
    for sees_enemy in [true, false] {
        let mut stage = start(&camp());
        for seed in 0.. {
            stage = stage.again(Box::new(Eliminator::default()), seed);
            if camps_with(&mut stage, "weapon_rocketlauncher", 100, 100) {
                break;
            }
        }
        stage.run(100.0);
        let body = stage.me.body;
        assert!(body.origin.distance(Vec3::new(100.0, 200.0, 24.0)) < 24.0 && body.velocity == Vec3::ZERO);
        assert!((body.view.yaw - 200.0).abs() < 1.0 && !stage.mind.decision().is_travelling);
        if sees_enemy {
            stage.show(FOE);
        }
        let seconds = stage.until(112.0, |stage| stage.mind.behaviour() != "camp");
        assert!(if sees_enemy { seconds < 0.5 } else { seconds > 19.0 });
    }
}

/// The bot's height half way across a pool 300 deep, between two points near its bottom.
fn height_in_pool(first: &[(&str, &str)], second: &[(&str, &str)]) -> f32 {
    let pool =
        Sketch::room([-200, -200, 0], [900, 200, 512]).of("quake").fill("*water", [-200, -200, 0], [900, 200, 300]);
    let ridge = pool.spawn([0, 0, 0]).waypoint("a", [60, 0, 0], "b", first).waypoint("b", [800, 0, 58], "-", second);
    let mut stage = start(&ridge);
    stage.until(8.0, |stage| stage.me.body.origin.x > 600.0);
    stage.me.body.origin.z
}

#[test]
fn a_swim_flag_acts_on_the_way_to_its_point_and_without_one_the_bot_wades() {
    let swim = [("swim_flag", "1")];
    assert!(height_in_pool(&[], &[]) < 30.0 && height_in_pool(&swim, &[]) < 40.0);
    assert!(height_in_pool(&[], &swim) > 60.0);
}
