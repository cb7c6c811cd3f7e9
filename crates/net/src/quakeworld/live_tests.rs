//! Checks the movement profile against a real server's answers to known commands.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use fragmind::native::{Angles, Body, Command, Keys, Mode, Vec3};
use fragmind_formats::Map;
use fragmind_game::{Game, MovementProfile};
use fragmind_movement::{Machinery, advance};
use fragmind_support::Random;
use fragmind_testkit::{QuakeServer, quake_map};
use fragmind_world::Collision;

use super::connection::Connection;
use super::player_body;
use super::session::SignOnState;
use super::wire::player_state::PlayerState;
use super::wire::user_command::UserCommand;
use crate::client::appearance::Appearance;
use crate::client::connection::{ConnectRequest, ServerConnection};
use crate::client::units::seconds_from_ms;

const TICK_MS: u8 = 13;
const TICK_COUNT: usize = 1600;
/// Prediction is compared with the server after this many commands.
const COMMANDS_PER_STRETCH: usize = 8;
/// A player who moves further than this in one tick has teleported.
const MAX_TICK_DISTANCE: f32 = 24.0;

/// A client that sends given commands in place of a bot's.
struct ScriptedClient {
    connection: Connection,
    socket: UdpSocket,
    start: Instant,
}

/// A command, and the state after exactly that command if the server has told it.
struct Sample {
    command: Command,
    state: Option<PlayerState>,
}

impl ScriptedClient {
    fn join(server: &QuakeServer, map_checksum: i32) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(server.address).unwrap();
        socket
            .set_read_timeout(Some(Duration::from_millis(200)))
            .unwrap();
        let request = ConnectRequest {
            appearance: &Appearance::named("scripted"),
            password: None,
            team_name: "",
        };
        let connection = Connection::connect(&request, &mut Random::new(1, 1), Duration::ZERO);
        let mut client = Self {
            connection,
            socket,
            start: Instant::now(),
        };
        while !client.is_playing() {
            if let Some(session) = client.connection.lifecycle.session_mut() {
                session.enter_world(map_checksum);
            }
            client.exchange_datagrams();
        }
        client
    }

    fn is_playing(&self) -> bool {
        self.connection
            .lifecycle
            .session()
            .is_some_and(|session| session.world.sign_on == SignOnState::Playing)
    }

    fn exchange_datagrams(&mut self) {
        let now = self.start.elapsed();
        assert_eq!(self.connection.disconnect_reason(now), None);
        let mut outgoing = Vec::new();
        while self.connection.transmit(now, &mut outgoing) {
            self.socket.send(&outgoing).unwrap();
        }
        let mut incoming = [0; 2048];
        if let Ok(length) = self.socket.recv(&mut incoming) {
            self.connection.receive(&incoming[..length], now);
        }
    }

    /// Sends a command, and returns the state after exactly that command if the server tells it.
    fn run_command(&mut self, command: UserCommand) -> Option<PlayerState> {
        std::thread::sleep(Duration::from_millis(TICK_MS.into()));
        let sequence = self.connection.lifecycle.session()?.channel.next_sequence;
        self.connection
            .send_user_command(command, self.start.elapsed());
        self.exchange_datagrams();
        let world = &self.connection.lifecycle.session()?.world;
        if world.acknowledged_sequence == sequence {
            world.local_player().copied()
        } else {
            None
        }
    }
}

/// Returns commands that run, turn, jump and strafe at random, which also takes the player into
/// walls, up stairs and off ledges.
fn random_commands() -> Vec<Command> {
    const TICKS_PER_MANOEUVRE: usize = 60;
    const TICKS_PER_JUMP: usize = 8;
    const MAX_TURN_DEGREES_PER_TICK: f32 = 3.0;
    const JUMP_CHANCE: f32 = 0.4;

    let keys = |forward, right| Keys {
        forward,
        right,
        ..Keys::default()
    };
    let key_choices = [
        keys(127, 0),
        keys(127, 0),
        keys(127, 127),
        keys(0, -127),
        keys(-60, 0),
        keys(0, 0),
    ];
    let mut random = Random::new(7, 7);
    let mut command = Command::default();
    let mut turn_degrees = 0.0;
    let mut is_jumping = false;
    let mut commands = Vec::new();
    for tick in 0..TICK_COUNT {
        if tick % TICKS_PER_MANOEUVRE == 0 {
            command.keys = key_choices[random.below(key_choices.len())];
            turn_degrees = random.plus_or_minus(MAX_TURN_DEGREES_PER_TICK);
            is_jumping = random.chance(JUMP_CHANCE);
        }
        command.view = Angles::level((command.view.yaw + turn_degrees).rem_euclid(360.0));
        let is_jump_pressed = is_jumping && tick % TICKS_PER_JUMP < TICKS_PER_JUMP / 2;
        command.keys.up = if is_jump_pressed { Keys::FULL } else { 0 };
        commands.push(command);
    }
    commands
}

/// Plays a stretch from the server's first state, and returns how far it ends from the server's
/// last. Returns `None` if a state is missing, or if the player has stood still or teleported.
fn prediction_error(
    stretch: &[Sample],
    profile: &MovementProfile,
    world: &impl Collision,
) -> Option<f32> {
    let states: Vec<PlayerState> = stretch
        .iter()
        .map(|sample| sample.state)
        .collect::<Option<_>>()?;
    let first = states.first()?;
    let last = states.last()?;
    let has_teleported = states
        .windows(2)
        .any(|pair| pair[0].origin.distance(pair[1].origin) > MAX_TICK_DISTANCE);
    if has_teleported || first.origin == last.origin {
        return None;
    }
    let mut body = player_body::body(first, &Body::at(Vec3::ZERO), profile, world);
    for sample in &stretch[1..] {
        advance(
            &mut body,
            &sample.command,
            seconds_from_ms(TICK_MS.into()),
            profile,
            world,
        );
    }
    Some(body.origin.distance(last.origin))
}

#[test]
#[ignore = "needs mvdsv and KTX"]
fn the_profile_moves_a_player_as_the_real_server_does() {
    let server = QuakeServer::start(&["terrace"], QuakeServer::FREE_FOR_ALL);
    let map = Map::parse("terrace.bsp", &quake_map("terrace")).unwrap();
    let level = map.level(Mode::Deathmatch).unwrap();
    let profile = Game::load("quake").unwrap().adapted_to(&level).movement;
    let machinery = Machinery::new(&level, 0.0);
    let world = machinery.scene(&level);

    let mut client = ScriptedClient::join(&server, map.quakeworld_checksums().unwrap().geometry);
    let mut samples = Vec::new();
    for command in random_commands() {
        let encoded = UserCommand::encode(&command, TICK_MS, profile.speed, false);
        let state = client
            .run_command(encoded.user_command)
            .filter(|state| !state.is_frozen && !state.is_dead);
        samples.push(Sample {
            command: encoded.as_understood,
            state,
        });
    }

    let stretches = samples.windows(COMMANDS_PER_STRETCH + 1);
    let mut errors: Vec<f32> = stretches
        .filter_map(|stretch| prediction_error(stretch, &profile, &world))
        .collect();
    errors.sort_by(f32::total_cmp);
    let count = errors.len();
    let median = errors[count / 2];
    let percentile_95 = errors[count * 95 / 100];
    println!(
        "{count} stretches of {COMMANDS_PER_STRETCH} commands: half within {median} units, 95% within {percentile_95}"
    );
    assert!(count > 600);
    assert!(median < 0.3);
    assert!(percentile_95 < 1.0);
}
