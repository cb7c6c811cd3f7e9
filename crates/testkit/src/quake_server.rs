//! A real QuakeWorld server for the live tests: Debian's mvdsv with KTX, on the loopback address.
//! Tests read it through its own console and its status query.

use std::fs::{self, File};
use std::io::Write;
use std::net::{SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::polling::eventually;
use crate::quake_maps::quake_map;

const SERVER_PROGRAM: &str = "/usr/games/mvdsv";
const KTX_LIBRARY: &str = "/usr/lib/quakeworld/ktx/qwprogs.so";
const STOCK_FOLDER: &str = "/usr/share/games/quake/ktx";
/// Debian's settings go to this map whenever the server is empty.
const STOCK_MAP: &str = "dm3";
const GAME_FOLDER: &str = "ktx";
const LOG_FILE: &str = "log";
const BASE_SETTINGS: &str =
    "sv_progtype 1; set k_free_mode 5; set k_allowed_free_modes 4095; set k_count 3";

const ANY_LOOPBACK_PORT: &str = "127.0.0.1:0";
/// The number asks for the settings, the players and their teams.
const STATUS_QUERY: &[u8] = b"\xFF\xFF\xFF\xFFstatus 19\n";
const STATUS_TIMEOUT: Duration = Duration::from_millis(500);
const MAX_STATUS_BYTES: usize = 8192;
const BOT_TAG: &str = "[bot]";

/// What the server's status says of one player.
#[derive(Clone, Debug)]
pub struct PlayerStatus {
    pub user_id: i32,
    pub frags: i32,
    pub name: String,
    pub skin: String,
    /// These are the numbers of the shirt's and the trousers' colours, with a space between them.
    pub colours: String,
    pub team: String,
}

/// A running server, which is stopped when this is dropped.
pub struct QuakeServer {
    pub address: SocketAddr,
    base_folder: TempDir,
    process: Child,
}

impl QuakeServer {
    /// These settings start a free-for-all at once, without waiting for players to be ready.
    pub const FREE_FOR_ALL: &str = "set k_matchless 1; set k_mode 3; set k_defmode ffa";

    /// Starts a server on the first of `maps`, which are names for [`quake_map`], and waits until
    /// it answers. It first runs `script`, whose commands are separated by `"; "`.
    pub fn start(maps: &[&str], script: &str) -> Self {
        let base_folder = tempfile::tempdir().unwrap();
        install_game(&base_folder.path().join(GAME_FOLDER), maps, script);
        Self::run(base_folder, maps[0])
    }

    /// Starts a server with Debian's own settings, which are for matches of four on four. It has
    /// the map `cage` under the name of its default map, and `terrace`.
    pub fn stock() -> Self {
        let base_folder = tempfile::tempdir().unwrap();
        let game_folder = base_folder.path().join(GAME_FOLDER);
        let copy = Command::new("cp")
            .args(["--recursive", "--dereference", STOCK_FOLDER])
            .arg(&game_folder)
            .status();
        assert!(copy.unwrap().success());
        install_map(&game_folder, "cage", STOCK_MAP);
        install_map(&game_folder, "terrace", "terrace");
        Self::run(base_folder, STOCK_MAP)
    }

    fn run(base_folder: TempDir, map: &str) -> Self {
        let address = free_loopback_address();
        let log = File::create(base_folder.path().join(LOG_FILE)).unwrap();
        let process = Command::new(SERVER_PROGRAM)
            .current_dir(base_folder.path())
            .arg("-basedir")
            .arg(base_folder.path())
            .args(["-game", GAME_FOLDER])
            .args(["-ip", &address.ip().to_string()])
            .args(["-port", &address.port().to_string()])
            .args(["+map", map])
            .stdin(Stdio::piped())
            .stdout(log)
            .spawn()
            .unwrap();
        let server = Self {
            address,
            base_folder,
            process,
        };
        eventually("the server to answer", || !server.status().is_empty());
        server
    }

    /// Returns the folder that holds the server's game folder and its log.
    pub fn folder(&self) -> PathBuf {
        self.base_folder.path().to_owned()
    }

    /// Types a line into the server's console.
    pub fn send_command(&mut self, line: &str) {
        let console = self.process.stdin.as_mut().unwrap();
        // The line goes in one write, since the server takes whatever one read gives for a whole
        // line.
        console.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Returns all that the server has printed, without Quake's second colour.
    pub fn log(&self) -> String {
        const COLOUR_BIT: u8 = 0x80;

        let mut bytes = fs::read(self.base_folder.path().join(LOG_FILE)).unwrap();
        for byte in &mut bytes {
            *byte &= !COLOUR_BIT;
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Returns the server's settings and a line for each player, or nothing if it does not answer.
    pub fn status(&self) -> String {
        let socket = UdpSocket::bind(ANY_LOOPBACK_PORT).unwrap();
        socket.set_read_timeout(Some(STATUS_TIMEOUT)).unwrap();
        socket.send_to(STATUS_QUERY, self.address).unwrap();
        let mut answer = [0; MAX_STATUS_BYTES];
        let length = socket.recv(&mut answer).unwrap_or(0);
        String::from_utf8_lossy(&answer[..length]).into_owned()
    }

    pub fn players(&self) -> Vec<PlayerStatus> {
        self.status()
            .lines()
            .filter_map(parse_player_line)
            .collect()
    }

    /// Lists the fragmind bots that are on the server.
    pub fn bots(&self) -> Vec<PlayerStatus> {
        let mut players = self.players();
        players.retain(|player| player.name.starts_with(BOT_TAG));
        players
    }
}

impl Drop for QuakeServer {
    fn drop(&mut self) {
        // Either call can fail only if the server has already ended.
        let _ = self.process.kill();
        let _ = self.process.wait();
        if std::thread::panicking() {
            println!("{}", self.log());
        }
    }
}

fn install_game(game_folder: &Path, maps: &[&str], script: &str) {
    for map in maps {
        install_map(game_folder, map, map);
    }
    fs::copy(KTX_LIBRARY, game_folder.join("qwprogs.so")).unwrap();
    let commands = format!("{BASE_SETTINGS}; set k_defmap {}; {script}\n", maps[0]);
    // The server takes only one command on a line.
    fs::write(game_folder.join("server.cfg"), commands.replace("; ", "\n")).unwrap();
}

fn install_map(game_folder: &Path, map: &str, name: &str) {
    let maps_folder = game_folder.join("maps");
    fs::create_dir_all(&maps_folder).unwrap();
    fs::write(maps_folder.join(format!("{name}.bsp")), quake_map(map)).unwrap();
}

fn free_loopback_address() -> SocketAddr {
    UdpSocket::bind(ANY_LOOPBACK_PORT)
        .unwrap()
        .local_addr()
        .unwrap()
}

fn parse_player_line(line: &str) -> Option<PlayerStatus> {
    let parts: Vec<&str> = line.split('"').collect();
    let [numbers, name, _, skin, colours, team, _] = parts[..] else {
        return None;
    };
    let mut numbers = numbers.split(' ');
    Some(PlayerStatus {
        user_id: numbers.next()?.parse().ok()?,
        frags: numbers.next()?.parse().ok()?,
        name: name.to_owned(),
        skin: skin.to_owned(),
        colours: colours.trim().to_owned(),
        team: team.to_owned(),
    })
}
