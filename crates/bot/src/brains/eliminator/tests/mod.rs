//! Each rule of the waypoint guide, on a level drawn for it.

mod items;
mod modifiers;
mod pathways;

use fragmind_testkit::Sketch;

use super::Eliminator;
use crate::tests::harness::Harness;

fn room() -> Sketch {
    Sketch::room([-1024, -512, 0], [1024, 512, 512]).of("quake").spawn([0, 0, 0])
}

fn start(sketch: &Sketch) -> Harness {
    Harness::new(sketch, Box::new(Eliminator::default()))
}

/// The first `count` points that the bot comes to.
#[track_caller]
fn visits(stage: &mut Harness, count: usize) -> String {
    stage.until(10.0 * count as f64, |stage| stage.reached.len() >= count);
    stage.reached[..count].join(" ")
}

/// The share of 400 seeded trials in which `trial` holds.
fn odds(sketch: &Sketch, trial: impl Fn(&mut Harness) -> bool) -> f32 {
    let (mut stage, mut hits) = (start(sketch), 0.0);
    for seed in 0..400 {
        stage = stage.again(Box::new(Eliminator::default()), seed);
        hits += f32::from(trial(&mut stage));
    }
    hits / 400.0
}
