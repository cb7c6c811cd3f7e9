//! What a person does who keeps getting nowhere, whatever the brain thinks: walks off, and in the end jumps off.

use fragmind_support::Random;
use fragmind_world::Vec3;

const RADIUS: f32 = 40.0;
/// Seconds of getting nowhere before it walks off, and before it no longer minds where to.
const PATIENCE: f32 = 3.5;
const DESPAIR: f32 = 6.5;
/// Seconds for which it keeps to one way.
const DASH: f32 = 0.7;

#[derive(Debug, Default)]
pub(crate) struct Unstuck {
    anchor: Vec3,
    seconds: f32,
    dash: Option<(Dash, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dash {
    pub heading: Vec3,
    pub is_reckless: bool,
}

impl Unstuck {
    pub fn update(&mut self, origin: Vec3, is_travelling: bool, dt: f32, random: &mut Random) -> Option<Dash> {
        if origin.distance(self.anchor) > RADIUS {
            (self.anchor, self.seconds) = (origin, 0.0);
        }
        self.seconds += if is_travelling { dt } else { 0.0 };
        self.dash = self.dash.map(|(dash, left)| (dash, left - dt)).filter(|&(_, left)| left > 0.0);
        if self.dash.is_none() && is_travelling && self.seconds > PATIENCE {
            self.dash = Some((Dash { heading: random.heading(), is_reckless: self.seconds > DESPAIR }, DASH));
        }
        self.dash.map(|(dash, _)| dash)
    }
}
