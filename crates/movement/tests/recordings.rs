//! Holds the movement function to recordings of a real OpenArena server.

use fragmind_game::{Game, Mode, MovementProfile};
use fragmind_movement::{Body, Command, Keys, Machinery, Timers, advance};
use fragmind_testkit::{installed_map, shared};
use fragmind_world::{Angles, Hit, Level, Vec3};
use serde::Deserialize;

#[derive(Deserialize)]
struct Header {
    map: String,
    pmove_float: u8,
    pmove_fixed: u8,
    pmove_msec: i32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct State {
    cmds: Vec<[i32; 9]>,
    command_time: i32,
    origin: Vec3,
    velocity: Vec3,
    ground_entity_num: u16,
    #[serde(rename = "pm_flags")]
    flags: u16,
    #[serde(rename = "pm_time")]
    timer: i32,
    #[serde(rename = "delta_angles")]
    delta_angles: [i32; 3],
    tags: Vec<String>,
}

impl State {
    fn body(&self) -> Body {
        let timers = [(32, Timers::LANDING), (64, Timers::KNOCKBACK), (256, Timers::WATER_JUMP)];
        Body {
            velocity: self.velocity,
            ground: (self.ground_entity_num != 1023).then_some(Hit::World),
            crouched: self.flags & 1 != 0,
            jump_held: self.flags & 2 != 0,
            timer: self.timer as f32 / 1000.0,
            timers: timers.into_iter().filter(|(bit, _)| self.flags & bit != 0).map(|(_, timer)| timer).collect(),
            ..Body::at(self.origin)
        }
    }

    fn has(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }
}

fn predict(level: &Level, profile: &MovementProfile, grid: i32, from: &State, commands: &[[i32; 9]]) -> Body {
    let (mut body, mut time) = (from.body(), from.command_time);
    let mut machinery = Machinery::new(level, 0.0);
    let degrees = |raw: i32, axis: usize| f32::from((raw + from.delta_angles[axis]) as i16) * 360.0 / 65536.0;
    for &[stamp, pitch, yaw, _, forward, right, up, ..] in commands {
        let stamp = (stamp + grid - 1) / grid * grid;
        let command = Command {
            view: Angles { pitch: degrees(pitch, 0), yaw: degrees(yaw, 1) },
            keys: Keys { forward: forward as i8, right: right as i8, up: up as i8, duck: false },
            ..Command::default()
        };
        if stamp > time {
            let outcome =
                advance(&mut body, &command, (stamp - time) as f32 / 1000.0, profile, &machinery.scene(level));
            machinery.touch(level, profile, (0, &mut body), &outcome, |_| {});
            time = stamp;
        }
    }
    body
}

fn agrees(ours: &Body, theirs: &Body) -> bool {
    ours.origin.abs_diff_eq(theirs.origin, 0.02)
        && ours.velocity.abs_diff_eq(theirs.velocity, 0.1)
        && (ours.timer - theirs.timer).abs() < 0.0005
        && ours.ground.is_some() == theirs.ground.is_some()
        && (ours.crouched, ours.jump_held, ours.timers) == (theirs.crouched, theirs.jump_held, theirs.timers)
}

#[test]
#[ignore = "needs OpenArena's maps and the recordings in ../shared"]
fn shared_recordings_of_the_real_server_are_reproduced() {
    let folder = shared("data/openarena");
    let (mut plain, mut near_patch) = ([0_u32; 2], [0_u32; 2]);
    for name in ["oa_dm1", "aggressor", "wrackdm17", "oa_rpg3dm2", "aggressor-snapped", "aggressor-fixed"] {
        let text = std::fs::read_to_string(folder.join(format!("move-{name}.jsonl"))).unwrap();
        let header: Header = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        let states: Vec<State> = text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect();
        let level = installed_map(&header.map).level(Mode::Deathmatch).unwrap();
        let mut profile = Game::openarena().movement;
        profile.snap_velocity = header.pmove_float == 0;
        let grid = if header.pmove_fixed == 1 { header.pmove_msec } else { 1 };
        if header.pmove_fixed == 1 {
            profile.longest_step = grid as f32 / 1000.0;
        }
        for (line, (before, after)) in (3..).zip(states.iter().zip(&states[1..])) {
            if ["start", "placed", "respawn", "dead", "teleport"].iter().any(|tag| after.has(tag)) {
                continue;
            }
            let ours = predict(&level, &profile, grid, before, &after.cmds);
            let is_match = agrees(&ours, &after.body());
            if !is_match {
                println!("{name}:{line}: off by {} and {}", ours.origin - after.origin, ours.velocity - after.velocity);
            }
            let tally = if after.has("near_patch") { &mut near_patch } else { &mut plain };
            *tally = [tally[0] + u32::from(is_match), tally[1] + 1];
        }
    }
    println!("plain: {} of {}; near a patch: {} of {}", plain[0], plain[1], near_patch[0], near_patch[1]);
    assert_eq!((plain[1], near_patch[1]), (7246, 303));
    assert!(plain[0] * 1000 >= plain[1] * 998);
    assert!(near_patch[0] * 100 >= near_patch[1] * 95);
}
