//! Debian's mvdsv with KTX on loopback, read through its own console and status.

use std::io::Write;
use std::net::{SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::{eventually, quake_map};

pub struct QuakeServer {
    pub address: SocketAddr,
    home: TempDir,
    process: Child,
}

impl QuakeServer {
    pub const FREE_FOR_ALL: &str = "set k_matchless 1; set k_mode 3; set k_defmode ffa";

    /// Starts on the first of `maps`, which are names for [`quake_map`], after running `script`.
    pub fn started(maps: &[&str], script: &str) -> Self {
        let (home, address) =
            (tempfile::tempdir().unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
        let game = home.path().join("ktx");
        std::fs::create_dir_all(game.join("maps")).unwrap();
        std::fs::copy("/usr/lib/quakeworld/ktx/qwprogs.so", game.join("qwprogs.so")).unwrap();
        for map in maps {
            std::fs::write(game.join(format!("maps/{map}.bsp")), quake_map(map)).unwrap();
        }
        let usual = format!(
            "sv_progtype 1; set k_free_mode 5; set k_allowed_free_modes 4095; set k_count 3; set k_defmap {}",
            maps[0]
        );
        // It takes only one command on a line.
        std::fs::write(game.join("server.cfg"), format!("{usual}; {script}\n").replace("; ", "\n")).unwrap();
        let mut command = Command::new("/usr/games/mvdsv");
        command.arg("-basedir").arg(home.path()).current_dir(home.path());
        command.args(format!("-game ktx -ip 127.0.0.1 -port {} +map {}", address.port(), maps[0]).split(' '));
        let log = std::fs::File::create(home.path().join("log")).unwrap();
        let server = Self { address, process: command.stdin(Stdio::piped()).stdout(log).spawn().unwrap(), home };
        eventually("the server to answer", || !server.status().is_empty());
        server
    }

    pub fn folder(&self) -> PathBuf {
        self.home.path().to_owned()
    }

    pub fn command(&mut self, line: &str) {
        // In one piece, since it takes whatever one read gives for a whole line.
        self.process.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.home.path().join("log")).unwrap()).into_owned()
    }

    /// Its settings, and a line for each player.
    pub fn status(&self) -> String {
        let (socket, mut answer) = (UdpSocket::bind("127.0.0.1:0").unwrap(), [0; 8192]);
        socket.set_read_timeout(Some(Duration::from_millis(500))).unwrap();
        socket.send_to(b"\xFF\xFF\xFF\xFFstatus\n", self.address).unwrap();
        let length = socket.recv(&mut answer).unwrap_or(0);
        String::from_utf8_lossy(&answer[..length]).into_owned()
    }

    /// The user id and frags of each of our bots.
    pub fn bots(&self) -> Vec<(i32, i32)> {
        let player = |line: &str| {
            let mut numbers = line.split(' ').map(|word| word.parse().ok());
            numbers.next()?.zip(numbers.next()?).filter(|_| line.contains("\"[bot]"))
        };
        self.status().lines().filter_map(player).collect()
    }
}

impl Drop for QuakeServer {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
        if std::thread::panicking() {
            println!("{}", self.log());
        }
    }
}
