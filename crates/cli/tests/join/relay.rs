//! A bad network between clients and a server, on loopback.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

use fragmind_support::Random;

/// What becomes of datagrams, in either direction.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub loss: f32,
    pub duplicates: f32,
    /// Seconds. Where they differ by more than the time between datagrams, those overtake each
    /// other.
    pub delay: [f32; 2],
    /// The share of the server's datagrams that are followed by a damaged copy, ahead of the
    /// original.
    pub damage: f32,
}

/// Runs until it is dropped.
pub struct Relay {
    pub address: SocketAddr,
    _running: Arc<()>,
}

fn open() -> Arc<UdpSocket> {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    Arc::new(socket)
}

impl Relay {
    pub fn new(server: SocketAddr, faults: Faults) -> Self {
        let front = open();
        let running = Arc::new(());
        let address = front.local_addr().unwrap();
        let is_wanted = Arc::downgrade(&running);
        std::thread::spawn(move || {
            let mut random = Random::new(1, 1);
            let mut buffer = [0; 2048];
            let mut clients: Vec<(SocketAddr, Arc<UdpSocket>)> = Vec::new();
            let mut under_way: Vec<(Instant, Arc<UdpSocket>, SocketAddr, Vec<u8>)> = Vec::new();
            while is_wanted.strong_count() > 0 {
                let mut arrived = Vec::new();
                while let Ok((length, client)) = front.recv_from(&mut buffer) {
                    let known = clients.iter().find(|(known, _)| *known == client).cloned();
                    let (_, back) =
                        known.unwrap_or_else(|| clients.push_mut((client, open())).clone());
                    arrived.push((back, server, buffer[..length].to_vec()));
                }
                for (client, back) in &clients {
                    while let Ok(length) = back.recv(&mut buffer) {
                        if buffer[..4] != [0xFF; 4] && random.chance(faults.damage) {
                            let mut damaged = buffer[..length].to_vec();
                            damaged[random.below(length)] ^= 1 << random.below(8);
                            arrived.push((front.clone(), *client, damaged));
                        }
                        arrived.push((front.clone(), *client, buffer[..length].to_vec()));
                    }
                }
                for (socket, to, bytes) in arrived {
                    for _ in 0..usize::from(!random.chance(faults.loss))
                        << usize::from(random.chance(faults.duplicates))
                    {
                        let delay = Duration::from_secs_f32(
                            random.between(faults.delay[0], faults.delay[1]),
                        );
                        under_way.push((Instant::now() + delay, socket.clone(), to, bytes.clone()));
                    }
                }
                for (_, socket, to, bytes) in
                    under_way.extract_if(.., |(due, ..)| *due <= Instant::now())
                {
                    let _ = socket.send_to(&bytes, to);
                }
                std::thread::sleep(Duration::from_micros(500));
            }
        });
        Self {
            address,
            _running: running,
        }
    }
}
