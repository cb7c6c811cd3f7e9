//! Checks the movement function against recordings of a real OpenArena server.
//!
//! From each recorded state, the commands that followed it are run, and the result is compared with
//! the next recorded state.

use fragmind_game::{Game, Mode, MovementProfile};
use fragmind_movement::{Body, Command, Keys, Machinery, Timers, advance};
use fragmind_testkit::{installed_map, openarena_data};
use fragmind_world::{Angles, Hit, Level, Vec3};
use serde::Deserialize;

const RECORDINGS: [&str; 6] = [
    "oa_dm1",
    "aggressor",
    "wrackdm17",
    "oa_rpg3dm2",
    "aggressor-snapped",
    "aggressor-fixed",
];
/// A state with one of these tags does not follow from the one before it by movement alone.
const DISCONTINUITY_TAGS: [&str; 5] = ["start", "placed", "respawn", "dead", "teleport"];

// These constants have the names that Quake III gives them.
const ENTITYNUM_NONE: u16 = 1023;
const PMF_DUCKED: u16 = 1;
const PMF_JUMP_HELD: u16 = 2;
const PMF_TIME_LAND: u16 = 32;
const PMF_TIME_KNOCKBACK: u16 = 64;
const PMF_TIME_WATERJUMP: u16 = 256;

/// The first line of a recording, with the server's settings.
#[derive(Deserialize)]
struct Header {
    map: String,
    pmove_float: u8,
    pmove_fixed: u8,
    pmove_msec: i32,
}

/// One player state from the server, with the commands that led to it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct State {
    #[serde(rename = "cmds")]
    commands: Vec<RecordedCommand>,
    command_time: i32,
    origin: Vec3,
    velocity: Vec3,
    ground_entity_num: u16,
    #[serde(rename = "pm_flags")]
    flags: u16,
    #[serde(rename = "pm_time")]
    timer_milliseconds: i32,
    #[serde(rename = "delta_angles")]
    delta_angles: [i32; 3],
    tags: Vec<String>,
}

#[derive(Deserialize)]
#[serde(from = "[i32; 9]")]
struct RecordedCommand {
    time: i32,
    raw_pitch: i32,
    raw_yaw: i32,
    keys: Keys,
}

impl From<[i32; 9]> for RecordedCommand {
    fn from([time, raw_pitch, raw_yaw, _, forward, right, up, ..]: [i32; 9]) -> Self {
        let keys = Keys {
            forward: forward as i8,
            right: right as i8,
            up: up as i8,
            duck: false,
        };
        Self {
            time,
            raw_pitch,
            raw_yaw,
            keys,
        }
    }
}

impl State {
    fn body(&self) -> Body {
        let has_flag = |flag: u16| self.flags & flag != 0;
        let mut timers = Timers::empty();
        timers.set(Timers::LANDING, has_flag(PMF_TIME_LAND));
        timers.set(Timers::KNOCKBACK, has_flag(PMF_TIME_KNOCKBACK));
        timers.set(Timers::WATER_JUMP, has_flag(PMF_TIME_WATERJUMP));
        Body {
            velocity: self.velocity,
            ground: (self.ground_entity_num != ENTITYNUM_NONE).then_some(Hit::World),
            crouched: has_flag(PMF_DUCKED),
            jump_held: has_flag(PMF_JUMP_HELD),
            timer: self.timer_milliseconds as f32 / 1000.0,
            timers,
            ..Body::at(self.origin)
        }
    }

    fn view_of(&self, command: &RecordedCommand) -> Angles {
        let [pitch_offset, yaw_offset, _] = self.delta_angles;
        let to_degrees = |raw: i32| f32::from(raw as i16) * 360.0 / 65536.0;
        Angles {
            pitch: to_degrees(command.raw_pitch + pitch_offset),
            yaw: to_degrees(command.raw_yaw + yaw_offset),
        }
    }

    fn has_tag(&self, wanted: &str) -> bool {
        self.tags.iter().any(|tag| tag == wanted)
    }
}

/// The level and the physics of the server that was recorded.
struct Simulation {
    level: Level,
    profile: MovementProfile,
    /// The server rounds the times of commands up to a multiple of this.
    time_step_milliseconds: i32,
}

impl Simulation {
    fn new(header: &Header) -> Self {
        let level = installed_map(&header.map).level(Mode::Deathmatch).unwrap();
        let mut profile = Game::openarena().movement;
        profile.snap_velocity = header.pmove_float == 0;
        let mut time_step_milliseconds = 1;
        if header.pmove_fixed == 1 {
            time_step_milliseconds = header.pmove_msec;
            profile.max_step_seconds = header.pmove_msec as f32 / 1000.0;
        }
        Self {
            level,
            profile,
            time_step_milliseconds,
        }
    }

    fn predict(&self, start: &State, commands: &[RecordedCommand]) -> Body {
        let mut machinery = Machinery::new(&self.level, 0.0);
        let mut body = start.body();
        let mut time = start.command_time;
        for recorded in commands {
            let step = self.time_step_milliseconds;
            let end_time = (recorded.time + step - 1) / step * step;
            if end_time <= time {
                continue;
            }
            let command = Command {
                view: start.view_of(recorded),
                keys: recorded.keys,
                ..Command::default()
            };
            let seconds = (end_time - time) as f32 / 1000.0;
            let outcome = advance(
                &mut body,
                &command,
                seconds,
                &self.profile,
                &machinery.scene(&self.level),
            );
            machinery.touch(&self.level, &self.profile, 0, &mut body, &outcome, |_| {});
            time = end_time;
        }
        body
    }
}

fn agrees(predicted: &Body, recorded: &Body) -> bool {
    predicted.origin.abs_diff_eq(recorded.origin, 0.02)
        && predicted.velocity.abs_diff_eq(recorded.velocity, 0.1)
        && (predicted.timer - recorded.timer).abs() < 0.0005
        && predicted.ground.is_some() == recorded.ground.is_some()
        && predicted.crouched == recorded.crouched
        && predicted.jump_held == recorded.jump_held
        && predicted.timers == recorded.timers
}

#[derive(Default)]
struct Tally {
    matched: u32,
    total: u32,
}

#[test]
#[ignore = "needs OpenArena's maps"]
fn recordings_of_the_real_server_are_reproduced() {
    let mut plain = Tally::default();
    let mut near_patch = Tally::default();
    for name in RECORDINGS {
        let text = std::fs::read_to_string(openarena_data(&format!("move-{name}.jsonl"))).unwrap();
        let mut lines = text.lines();
        let header: Header = serde_json::from_str(lines.next().unwrap()).unwrap();
        let states: Vec<State> = lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        let simulation = Simulation::new(&header);

        // The second state, which is the first to be predicted, is on line 3.
        for (line, [before, after]) in (3..).zip(states.array_windows()) {
            if DISCONTINUITY_TAGS.iter().any(|tag| after.has_tag(tag)) {
                continue;
            }
            let predicted = simulation.predict(before, &after.commands);
            let tally = if after.has_tag("near_patch") {
                &mut near_patch
            } else {
                &mut plain
            };
            tally.total += 1;
            if agrees(&predicted, &after.body()) {
                tally.matched += 1;
            } else {
                let origin_error = predicted.origin - after.origin;
                let velocity_error = predicted.velocity - after.velocity;
                println!("{name}:{line}: off by {origin_error} and {velocity_error}");
            }
        }
    }
    println!(
        "plain: {} of {}; near a patch: {} of {}",
        plain.matched, plain.total, near_patch.matched, near_patch.total
    );
    assert_eq!(plain.total, 7246);
    assert_eq!(near_patch.total, 303);
    assert!(plain.matched * 1000 >= plain.total * 998);
    assert!(near_patch.matched * 100 >= near_patch.total * 95);
}
