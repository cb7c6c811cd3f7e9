//! The movement profile against the real server's answers to known commands.

use std::net::UdpSocket;
use std::time::{Duration, Instant};

use fragmind::native::{Angles, Body, Command, Keys, Looks, Mode, Vec3};
use fragmind_formats::SearchPath;
use fragmind_game::Game;
use fragmind_movement::{Machinery, advance};
use fragmind_support::Random;
use fragmind_testkit::{QuakeServer, shared};

use super::connection::Connection;
use super::prediction;
use super::session::Stage;
use super::wire::message::PlayerState;
use super::wire::usercmd::UserCommand;
use crate::client::{Applicant, Client};

const TICK: u8 = 13;

struct Puppet {
    connection: Connection,
    socket: UdpSocket,
    start: Instant,
}

impl Puppet {
    fn enter(server: &QuakeServer, checksum: i32) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.connect(server.address).unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        let applicant = Applicant { name: "puppet", password: None, team: None, looks: &Looks::default() };
        let connection = Connection::connect(&applicant, &mut Random::new(1, 1), Duration::ZERO);
        let mut puppet = Self { connection, socket, start: Instant::now() };
        while puppet.connection.session().is_none_or(|session| session.world.stage != Stage::Playing) {
            puppet.connection.session_mut().into_iter().for_each(|session| session.enter(checksum));
            puppet.exchange();
        }
        puppet
    }

    fn exchange(&mut self) {
        let (mut datagram, now) = (Vec::new(), self.start.elapsed());
        assert_eq!(self.connection.ending(now), None);
        while self.connection.transmit(now, &mut datagram) {
            self.socket.send(&datagram).unwrap();
        }
        datagram.resize(2048, 0);
        if let Ok(length) = self.socket.recv(&mut datagram) {
            self.connection.receive(&datagram[..length], now);
        }
    }

    /// The state after exactly this command, if the server tells it.
    fn obey(&mut self, command: UserCommand) -> Option<PlayerState> {
        std::thread::sleep(Duration::from_millis(TICK.into()));
        let sequence = self.connection.session()?.channel.sequence;
        self.connection.send_move(command, self.start.elapsed());
        self.exchange();
        let world = &self.connection.session()?.world;
        world.own_state().copied().filter(|_| world.acknowledged == sequence)
    }
}

/// Runs, turns, jumps and strafes about, which also takes it into walls, up stairs and off ledges.
fn routine() -> impl Iterator<Item = Command> {
    let (mut random, mut command, mut turn, mut hops) = (Random::new(7, 7), Command::default(), 0.0, false);
    (0..).map(move |tick| {
        if tick % 60 == 0 {
            let [forward, right] = [[127, 0], [127, 0], [127, 127], [0, -127], [-60, 0], [0, 0]][random.below(6)];
            (command.keys, turn, hops) =
                (Keys { forward, right, ..Keys::default() }, random.either_way(3.0), random.chance(0.4));
        }
        command.view = Angles::level((command.view.yaw + turn).rem_euclid(360.0));
        command.keys.up = if hops && tick % 8 < 4 { Keys::FULL } else { 0 };
        command
    })
}

#[test]
#[ignore = "needs mvdsv, KTX and the shared folder"]
fn shared_the_profile_moves_a_player_as_the_real_server_does() {
    const STRETCH: usize = 8;
    let server = QuakeServer::started(&["aerowalk"], QuakeServer::FREE_FOR_ALL);
    let map = SearchPath::new(&[shared("data/quake")]).unwrap().load("aerowalk").unwrap();
    let level = map.level(Mode::Deathmatch).unwrap();
    let (profile, machinery) = (Game::load("quake").unwrap().on(&level).movement, Machinery::new(&level, 0.0));
    let (mut puppet, world) = (Puppet::enter(&server, map.quakeworld_checksum().unwrap()), machinery.scene(&level));

    let mut answer = |command: Command| {
        let (sent, understood) = UserCommand::of(&command, TICK, profile.speed, false);
        (understood, puppet.obey(sent).filter(|state| !state.is_frozen && !state.is_dead))
    };
    let record: Vec<(Command, Option<PlayerState>)> = routine().take(1600).map(&mut answer).collect();

    // Each stretch is played from the server's state before it, and must end where the server's did.
    let error = |stretch: &[(Command, Option<PlayerState>)]| {
        let states: Vec<PlayerState> = stretch.iter().map(|&(_, state)| state).collect::<Option<_>>()?;
        let is_teleport = states.windows(2).any(|pair| pair[0].origin.distance(pair[1].origin) > 24.0);
        let mut body = prediction::body(&states[0], &Body::at(Vec3::ZERO), &profile, &world);
        stretch[1..]
            .iter()
            .for_each(|(command, _)| _ = advance(&mut body, command, f32::from(TICK) / 1000.0, &profile, &world));
        let has_moved = states[0].origin != states[STRETCH].origin;
        (has_moved && !is_teleport).then(|| body.origin.distance(states[STRETCH].origin))
    };
    let mut errors: Vec<f32> = record.windows(STRETCH + 1).filter_map(error).collect();
    errors.sort_by(f32::total_cmp);
    let [median, most] = [50, 95].map(|percent| errors[errors.len() * percent / 100]);
    println!("{} stretches of {STRETCH} commands: half within {median} units, 95% within {most}", errors.len());
    assert!(errors.len() > 600 && median < 0.3 && most < 1.0);
}
