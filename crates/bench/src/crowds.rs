//! Many bots, on one core.

use std::sync::Arc;

use anyhow::Result;
use fragmind::native::Mode;
use fragmind_arena::Arena;

use crate::support::{arena, generated, real_level, timed, venue};

const TICK_RATE: u32 = 60;

pub fn ticks() -> Result<()> {
    for (name, level) in [
        ("aggressor", real_level("aggressor")?),
        ("oa_minia", real_level("oa_minia")?),
        ("ps37ctf2", real_level("ps37ctf2")?),
        ("generated", generated([6, 6]).level(Mode::Deathmatch)),
    ] {
        let mut arena = arena(venue(level), 64, TICK_RATE);
        let mut tick = || {
            let ((), seconds) = timed(|| arena.think());
            arena.step();
            arena.state.drain_events().for_each(drop);
            1000.0 * seconds
        };
        let mut times: Vec<f64> = (0..300 * TICK_RATE).map(|_| tick()).collect();
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        println!(
            "  {name:<10} 64 bots think for {mean:.3} ms a tick, and {:.3} ms at the 99.9th percentile",
            times[times.len() * 999 / 1000]
        );
    }
    Ok(())
}

pub fn thousand() -> Result<()> {
    const SECONDS: u32 = 30;
    // Two bots for each room.
    let [small, large] = [[7, 7], [22, 23]].map(|rooms| venue(generated(rooms).level(Mode::Deathmatch)));
    let play = |arena: &mut Arena, seconds: u32| timed(|| (0..seconds * TICK_RATE).for_each(|_| arena.tick())).1;
    // The large match and ten small ones take turns, so that a busy moment does not fall on one size alone.
    let (mut crowd, mut seconds) = (arena(large, 1000, TICK_RATE), [0.0; 2]);
    for _ in 0..10 {
        seconds[0] += play(&mut arena(Arc::clone(&small), 100, TICK_RATE), SECONDS) / 10.0;
        seconds[1] += play(&mut crowd, SECONDS / 10);
    }
    let [hundred, thousand] = [(100, seconds[0]), (1000, seconds[1])].map(|(bots, seconds)| {
        let (speed, each) = (f64::from(SECONDS) / seconds, 1e6 * seconds / f64::from(SECONDS * TICK_RATE * bots));
        println!("  {bots:>4} bots and their game: {speed:.1} times real time, {each:.2} microseconds a bot and tick");
        each
    });
    println!("  a bot among 1,000 costs {:.2} times one among 100", thousand / hundred);
    Ok(())
}
