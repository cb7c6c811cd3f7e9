//! Where a bot looks while it has nothing to fire at: at a danger, where its brain wants, at an
//! item in passing, or along its route.

use fragmind_game::{Abilities, ItemEffect};
use fragmind_movement::Body;
use fragmind_nav::PathFollower;
use fragmind_world::{Angles, Vec2, Vec3, flat};
use serde::{Deserialize, Serialize};

use crate::Venue;
use crate::clock::TIME_TOLERANCE_SECONDS;
use crate::context::{Intent, Movement};
use crate::hand::{self, Care, ViewGoal};
use crate::memory::{Memory, Noise};

/// A noise, and the place where the target was last seen, hold the bot's attention for this long.
const NOISE_ATTENTION_SECONDS: f64 = 1.0;
const LOST_TARGET_ATTENTION_SECONDS: f64 = 2.0;
/// A noise behind a wall turns a travelling bot's head only from within this range.
const PRESSING_NOISE_RANGE: f32 = 200.0;
/// A guess at where an enemy will show is watched for this long.
const WATCH_SECONDS: f64 = 0.4;
/// The bot stops watching a place that is nearer than this.
const MIN_WATCH_DISTANCE: f32 = 100.0;

/// The bot looks at where a run of this long will take it.
const LOOK_AHEAD_SECONDS: f32 = 0.6;
/// A point on the route that is nearer than this is not worth turning to.
const MIN_LOOK_AHEAD_DISTANCE: f32 = 24.0;
/// The view pitches by this share of the slope of the route.
const ROUTE_PITCH_SHARE: f32 = 0.4;
/// The view pitches by this share of the slope to a place that is watched.
const PLACE_PITCH_SHARE: f32 = 0.6;
/// A steeper slope counts as this steep.
const MAX_SLOPE_DEGREES: f32 = 50.0;
/// A route whose direction changes faster than this many degrees a second is another route.
const MAX_ROUTE_SWEEP: f32 = 400.0;

/// A glance at an item lasts this long. A bot that finds no item searches again after this long.
const GLANCE_SECONDS: f64 = 0.5;
const SECONDS_BETWEEN_GLANCES: f64 = 6.0;
const GLANCE_RANGE: f32 = 700.0;
/// Health or armour is worth a glance if it gives at least this share of full health.
const MIN_MAJOR_ITEM_SHARE: f32 = 0.5;
/// An item is glanced at if it is between these angles from the view. A nearer one is seen anyway.
const MIN_GLANCE_DEGREES: f32 = 40.0;
const MAX_GLANCE_DEGREES: f32 = 80.0;

/// What the gaze depends on in one tick.
pub(super) struct Scene<'a> {
    pub venue: &'a Venue,
    pub body: &'a Body,
    pub time: f64,
    pub dt: f32,
    pub memory: &'a Memory,
    pub intent: &'a Intent,
    pub abilities: &'a Abilities,
    pub path_follower: &'a PathFollower,
    pub resting_pitch: f32,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Gaze {
    last_noise: Option<JudgedNoise>,
    watched: Option<Watched>,
    /// The item that the bot thought of glancing at, at `glance_started_at`.
    glanced_item: Option<Vec3>,
    glance_started_at: f64,
    /// The direction of the route in the last tick, if the bot looked along it.
    last_route_view: Option<Angles>,
}

/// A place that the bot has decided to watch.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Watched {
    position: Vec3,
    since: f64,
}

/// A noise is tested for a clear line only once.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct JudgedNoise {
    time: f64,
    is_in_the_open: bool,
}

impl Gaze {
    pub fn choose(&mut self, scene: &Scene<'_>) -> ViewGoal {
        let last_route_view = self.last_route_view.take();
        let noise = scene.recent_noise();
        if let Some(noise) = noise
            && (noise.is_hit || self.is_in_the_open(noise, scene))
        {
            return scene.look_at(noise.position, Care::Aiming);
        }
        if let Some(danger) = self.watch(scene, noise) {
            return scene.look_at(danger, Care::Alert);
        }
        if let Some(facing) = scene.intent.facing {
            return ViewGoal::fixed(facing, Care::Aiming);
        }
        if let Some(enemy) = scene.enemy_in_sight() {
            return scene.look_at(enemy, Care::Alert);
        }
        if let Some(item) = self.glance(scene) {
            return scene.look_at(item, Care::Casual);
        }
        let Some(angles) = scene.view_along_route() else {
            let rest = Angles {
                pitch: scene.resting_pitch,
                yaw: scene.body.view.yaw,
            };
            return ViewGoal::fixed(rest, Care::Casual);
        };
        self.last_route_view = Some(angles);
        let own_sweep = last_route_view
            .map(|last| last.turn_to(angles))
            .map(|turn| Vec2::new(turn.yaw, turn.pitch) / scene.dt)
            .filter(|sweep| sweep.length() < MAX_ROUTE_SWEEP)
            .unwrap_or_default();
        ViewGoal {
            own_sweep,
            ..ViewGoal::fixed(angles, Care::Casual)
        }
    }

    /// Returns where an enemy is most likely to show, if that is worth looking away from the route. A
    /// mere guess is kept for a moment, so that the view does not swing between guesses.
    fn watch(&mut self, scene: &Scene<'_>, muffled_noise: Option<Noise>) -> Option<Vec3> {
        let origin = scene.body.origin;
        let watch_from_now = |position: Vec3| Watched {
            position,
            since: scene.time,
        };
        if let Some(position) = scene.lost_target() {
            self.watched = Some(watch_from_now(position));
        }
        self.watched.take_if(|watched| {
            let is_being_passed = flat(watched.position - origin).length() < MIN_WATCH_DISTANCE;
            is_being_passed || scene.time - watched.since > WATCH_SECONDS
        });
        if self.watched.is_none() {
            let is_pressing = |position: &Vec3| {
                !scene.is_travelling() || position.distance(origin) < PRESSING_NOISE_RANGE
            };
            let heard = muffled_noise
                .map(|noise| noise.position)
                .filter(is_pressing);
            self.watched = scene
                .intent
                .expected_enemy_position
                .or(heard)
                .map(watch_from_now);
        }
        self.watched.map(|watched| watched.position)
    }

    fn is_in_the_open(&mut self, noise: Noise, scene: &Scene<'_>) -> bool {
        self.last_noise.take_if(|judged| judged.time != noise.time);
        let judged = self.last_noise.get_or_insert_with(|| JudgedNoise {
            time: noise.time,
            is_in_the_open: scene.has_clear_line_to(noise.position),
        });
        judged.is_in_the_open
    }

    /// Returns the item that the bot is glancing at, to learn whether it is there.
    fn glance(&mut self, scene: &Scene<'_>) -> Option<Vec3> {
        let wait_seconds = if self.glanced_item.is_some() {
            SECONDS_BETWEEN_GLANCES
        } else {
            GLANCE_SECONDS
        };
        if scene.time >= self.glance_started_at + wait_seconds {
            self.glance_started_at = scene.time;
            self.glanced_item = scene.item_worth_a_glance();
        }
        self.glanced_item
            .filter(|_| scene.time < self.glance_started_at + GLANCE_SECONDS)
    }
}

impl Scene<'_> {
    fn is_travelling(&self) -> bool {
        matches!(self.intent.movement, Movement::Travel(_))
    }

    fn recent_noise(&self) -> Option<Noise> {
        let lag_seconds = f64::from(self.abilities.tracking_lag) - TIME_TOLERANCE_SECONDS;
        self.memory
            .last_noise(self.time - lag_seconds)
            .filter(|noise| self.time - noise.time < NOISE_ATTENTION_SECONDS)
    }

    /// Returns the goal for a place that holds no target yet. People turn to those fully, but look
    /// up and down only in part.
    fn look_at(&self, position: Vec3, care: Care) -> ViewGoal {
        let offset = position - self.body.origin;
        // The view does not bob with each jump.
        let own_sweep = hand::sweep(offset, -flat(self.body.velocity));
        ViewGoal {
            own_sweep: own_sweep * Vec2::new(1.0, PLACE_PITCH_SHARE),
            ..ViewGoal::fixed(self.view_towards(offset, PLACE_PITCH_SHARE), care)
        }
    }

    fn view_towards(&self, offset: Vec3, pitch_share: f32) -> Angles {
        let direct = Angles::towards(offset);
        let slope = direct.pitch.clamp(-MAX_SLOPE_DEGREES, MAX_SLOPE_DEGREES);
        Angles {
            pitch: self.resting_pitch + pitch_share * slope,
            ..direct
        }
    }

    /// Returns where an enemy is whom the bot has noticed, although its brain has not taken them on.
    fn enemy_in_sight(&self) -> Option<Vec3> {
        let mut contacts = self.memory.contacts.iter();
        let enemy = contacts
            .find(|contact| contact.is_enemy && contact.is_noticed(self.time, self.abilities))?;
        let sighting = enemy.lagged_sighting(self.time, self.abilities.tracking_lag)?;
        Some(sighting.player.origin)
    }

    /// Returns where the target was last seen, for a moment after they have gone.
    fn lost_target(&self) -> Option<Vec3> {
        let target = self.memory.contact(self.intent.target?)?;
        let sighting = target.lagged_sighting(self.time, self.abilities.tracking_lag)?;
        let is_recent = self.time - sighting.time < LOST_TARGET_ATTENTION_SECONDS;
        is_recent.then_some(sighting.player.origin)
    }

    /// Looks so far along the route that the view goes round a corner before the body does. In a
    /// hop it swings with the flight, as it must for a person who steers with the mouse.
    fn view_along_route(&self) -> Option<Angles> {
        let origin = self.body.origin;
        let distance = LOOK_AHEAD_SECONDS * self.venue.game.movement.speed;
        let point = self
            .path_follower
            .look_ahead_point(&self.venue.nav, origin, distance)?;
        if flat(point - origin).length() <= MIN_LOOK_AHEAD_DISTANCE {
            return None;
        }
        let mut view = self.view_towards(point - origin, ROUTE_PITCH_SHARE);
        if let Some(heading) = self.path_follower.hop_heading(self.time) {
            view.yaw = Angles::towards(heading).yaw;
        }
        Some(view)
    }

    /// Returns an armour, a large health or a power-up beside the way that should be there by now.
    fn item_worth_a_glance(&self) -> Option<Vec3> {
        let venue = self.venue;
        let origin = self.body.origin;
        let is_major = |pickup: usize| {
            venue.item(pickup).is_some_and(|(item, amount)| {
                let share_of_full_health = amount as f32 / venue.game.player.full_health as f32;
                let is_large = share_of_full_health >= MIN_MAJOR_ITEM_SHARE;
                matches!(item.gives, ItemEffect::Powerup(_))
                    || (item.gives.adds_toughness() && is_large)
            })
        };
        let is_beside_view = |position: &Vec3| {
            let turn = self.body.view.turn_to(Angles::towards(*position - origin));
            (MIN_GLANCE_DEGREES..MAX_GLANCE_DEGREES).contains(&turn.length())
        };
        if !self.is_travelling() {
            return None;
        }
        venue
            .pickup_grid
            .around(origin, GLANCE_RANGE)
            .filter(|&pickup| self.memory.pickup_expected_at[pickup] <= self.time)
            .filter(|&pickup| is_major(pickup))
            .map(|pickup| venue.level.pickups[pickup].origin)
            .filter(|position| position.distance(origin) < GLANCE_RANGE)
            .filter(is_beside_view)
            .find(|&position| self.has_clear_line_to(position))
    }

    fn has_clear_line_to(&self, position: Vec3) -> bool {
        let eye = self.body.eye(&self.venue.game.movement);
        self.venue.level.collision.line_of_sight(eye, position)
    }
}
