//! What a bot believes. It holds copies of what was sensed, and nothing of the host's.

pub(crate) mod known_objectives;

use fragmind_game::{Abilities, Gives, Powerup, WeaponId};
use fragmind_movement::Machinery;
use fragmind_world::{PlayerId, Vec3};

use crate::memory::known_objectives::KnownObjectives;
use crate::{Building, Dropped, Missile, Player, Venue};

/// Enough sightings to reach back past the slowest bot's tracking lag.
const TRAIL: usize = 12;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    pub time: f64,
    pub player: Player,
}

/// A ring of a player's last sightings.
#[derive(Clone, Debug, Default)]
struct Trail {
    sightings: [Option<Sighting>; TRAIL],
    newest: usize,
}

/// Another player, as far as the bot knows.
#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub id: PlayerId,
    pub is_enemy: bool,
    /// Where they were last seen or heard, and when.
    pub position: Vec3,
    pub sensed_at: f64,
    /// Since when they have been in sight without a break.
    pub in_sight_since: Option<f64>,
    /// An estimate of the damage that it takes to kill them.
    pub toughness: f32,
    /// A bit for each weapon that they have been seen or heard with.
    pub arsenal: u32,
    /// When last in sight, they were there for long enough to be fired at.
    pub was_engaged: bool,
    /// They have been found out as a spy.
    pub is_exposed: bool,
    /// Apart from the rest, which is gone through far more often.
    trail: Box<Trail>,
}

impl Contact {
    pub fn saw(&mut self, time: f64, player: Player) {
        self.trail.newest = (self.trail.newest + TRAIL - 1) % TRAIL;
        self.trail.sightings[self.trail.newest] = Some(Sighting { time, player });
        (self.position, self.sensed_at) = (player.origin, time);
        self.was_engaged = time - *self.in_sight_since.get_or_insert(time) > 0.4;
        self.note_weapon(player.weapon);
    }

    pub fn note_weapon(&mut self, weapon: Option<WeaponId>) {
        self.arsenal |= weapon.and_then(|weapon| 1_u32.checked_shl(weapon as u32)).unwrap_or(0);
    }

    pub fn last_sighting(&self) -> Option<&Sighting> {
        self.trail.sightings[self.trail.newest].as_ref()
    }

    pub fn seconds_unseen(&self, time: f64) -> f32 {
        self.last_sighting().map_or(f32::INFINITY, |sighting| (time - sighting.time) as f32)
    }

    /// The newest sighting that has had `lag` seconds to sink in.
    pub fn tracked(&self, time: f64, lag: f32) -> Option<&Sighting> {
        let (older, newer) = self.trail.sightings.split_at(self.trail.newest);
        newer.iter().chain(older).flatten().find(|sighting| time - sighting.time >= f64::from(lag) - 1e-4)
    }

    pub fn has_been_in_sight_for(&self, time: f64, seconds: f32) -> bool {
        self.in_sight_since.is_some_and(|since| time - since >= f64::from(seconds) - 1e-4)
    }

    /// In sight for long enough to start turning to. The other half of the reaction time goes on taking aim.
    pub fn is_noticed(&self, time: f64, abilities: &Abilities) -> bool {
        self.has_been_in_sight_for(time, abilities.tracking_lag.max(0.5 * abilities.reaction))
    }
}

/// Something that gave an unseen enemy away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    pub position: Vec3,
    pub time: f64,
    /// It was a hit on the bot.
    pub did_hurt: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Incoming {
    pub missile: Missile,
    pub first_seen: f64,
    pub last_seen: f64,
}

impl Incoming {
    pub fn position_at(&self, time: f64) -> Vec3 {
        self.missile.origin + self.missile.velocity * (time - self.last_seen) as f32
    }
}

/// A death that the game announced.
#[derive(Clone, Debug, Default)]
pub(crate) struct KillRecord {
    pub victim: PlayerId,
    pub name: String,
    pub is_own_kill: bool,
    pub time: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The living that the bot has sensed. A death removes one.
    pub contacts: Vec<Contact>,
    /// Of forgotten contacts, so that meeting someone allocates nothing.
    #[expect(clippy::vec_box, reason = "it is the boxes that are kept")]
    spare_trails: Vec<Box<Trail>>,
    /// Those within earshot, whom a game shows its players.
    pub teammates: Vec<Player>,
    /// Its team's, and the enemy's as they were last seen.
    pub buildings: Vec<Building>,
    /// The sentry that has last gone for the bot.
    pub attacking_sentry: Option<u32>,
    /// The senses' own, kept for its memory.
    pub noticed: Vec<usize>,
    /// Before then it does not think of another.
    pub next_rocket_jump: f64,
    /// For each of the level's pickups, from when it is believed to be there.
    pub pickups: Vec<f64>,
    /// For each pickup, until when it is not worth another try.
    pub shunned: Vec<f64>,
    /// For each pickup that has never been seen there, how often it has been found missing. A server may have left it out.
    pub absences: Vec<Option<u8>>,
    pub dropped: Vec<Dropped>,
    /// The dropped item that is not worth another try, and until when.
    pub shunned_drop: Option<(u32, f64)>,
    /// When the bot last picked something up.
    pub last_pickup: Option<f64>,
    /// The level's movers, as far as they can be heard or the bot has set them off itself.
    pub machinery: Machinery,
    /// The missiles of others that burst widely, or can be shot.
    pub incoming: Vec<Incoming>,
    /// Its own mines.
    pub planted: Vec<Missile>,
    pub objectives: KnownObjectives,
    /// Newest first. A few are kept, because the newest has not always had time to sink in.
    noises: [Option<Noise>; 4],
    /// The last of the bot's own kills.
    pub last_kill: KillRecord,
    /// From 0 to 1, and fading: how shaken the bot is by damage.
    pub pain: f32,
    /// Where and when it last bumped into someone.
    pub bumped: Option<(Vec3, f64)>,
}

impl Memory {
    /// At the start of a match.
    pub fn new(venue: &Venue, time: f64) -> Self {
        let expected = |pickup: usize| match venue.item(pickup).map(|(item, _)| item.gives) {
            None | Some(Gives::Powerup(Powerup::Flight)) => f64::INFINITY,
            Some(Gives::Powerup(_)) => time + f64::from(venue.game.pickups.first_powerup.earliest),
            Some(_) => time,
        };
        let count = venue.level.pickups.len();
        Self {
            pickups: (0..count).map(expected).collect(),
            shunned: vec![f64::MIN; count],
            absences: vec![Some(0); count],
            ..Self::default()
        }
    }

    /// A pickup that is new is expected to be there.
    pub fn adapt(&mut self, before: &Venue, venue: &Venue) {
        let mut fresh = Self::new(venue, 0.0);
        let what = |venue: &Venue, pickup: usize| (venue.item_id(pickup), venue.level.pickups[pickup].origin);
        for (pickup, (expected, known)) in fresh.pickups.iter_mut().zip(&self.pickups).enumerate() {
            *expected = if what(before, pickup) == what(venue, pickup) { *known } else { *expected };
        }
        (self.pickups, self.shunned, self.absences) = (fresh.pickups, fresh.shunned, fresh.absences);
    }

    /// Drops what was around the bot, which is now somewhere else.
    pub fn lose_sight(&mut self) {
        self.contacts.iter_mut().for_each(|contact| contact.in_sight_since = None);
        self.incoming.clear();
        (self.noises, self.pain, self.bumped) = (Default::default(), 0.0, None);
    }

    /// Notes a noise, unless it comes on the heels of one that is as pressing.
    pub fn heard(&mut self, noise: Noise, listener: Vec3) {
        let urgency =
            |noise: &Noise| if noise.did_hurt { f32::MAX } else { 1.0 / noise.position.distance(listener).max(1.0) };
        let is_drowned_out = self.noises[0].is_some_and(|last| match noise.time - last.time {
            ..0.1 => urgency(&last) >= urgency(&noise),
            ..0.5 => urgency(&last) > 1.25 * urgency(&noise),
            _ => false,
        });
        if !is_drowned_out {
            self.noises.rotate_right(1);
            self.noises[0] = Some(noise);
        }
    }

    /// The last noise up to `time`.
    pub fn alarm(&self, time: f64) -> Option<Noise> {
        self.noises.into_iter().flatten().find(|noise| noise.time <= time)
    }

    pub fn contact(&self, id: PlayerId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    /// The contact for a player, made if this is the first sign of them.
    pub fn meet(&mut self, id: PlayerId, is_enemy: bool, venue: &Venue) -> &mut Contact {
        let known = self.contacts.iter().position(|contact| contact.id == id).unwrap_or_else(|| {
            self.contacts.push(Contact {
                id,
                is_enemy,
                position: Vec3::ZERO,
                sensed_at: f64::MIN,
                in_sight_since: None,
                toughness: venue.game.player.spawn_health as f32,
                is_exposed: false,
                arsenal: 0,
                was_engaged: false,
                trail: self.spare_trails.pop().unwrap_or_default(),
            });
            self.contacts.len() - 1
        });
        let contact = &mut self.contacts[known];
        contact.is_enemy = is_enemy;
        contact
    }

    pub fn forget(&mut self, is_gone: impl Fn(&Contact) -> bool) {
        for Contact { mut trail, .. } in self.contacts.extract_if(.., |contact| is_gone(contact)) {
            trail.sightings.fill(None);
            self.spare_trails.push(trail);
        }
    }

    /// Where the players around `origin` are believed to be, for not walking into them.
    pub fn neighbours(&self, origin: Vec3, time: f64) -> impl Iterator<Item = Vec3> {
        let sensed = self.contacts.iter().filter(move |contact| time - contact.sensed_at < 0.3);
        let seen = sensed.filter_map(Contact::last_sighting).filter(move |sighting| time - sighting.time < 0.3);
        let seen =
            seen.map(move |sighting| sighting.player.origin + sighting.player.velocity * (time - sighting.time) as f32);
        let felt = self.bumped.filter(|(_, when)| time - when < 0.3).map(|(position, _)| position);
        seen.chain(felt).filter(move |position| position.distance_squared(origin) < 256.0 * 256.0)
    }
}
