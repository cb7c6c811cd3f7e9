//! What a bot believes. It holds copies of what was sensed, and nothing of the host's.

mod contact;
mod known_missiles;
pub(crate) mod known_objectives;
mod known_pickups;
mod known_players;
mod noises;
mod recent_behaviours;
mod respawn_window;

use std::collections::BTreeMap;

use fragmind_movement::Machinery;
use fragmind_nav::PlaceChoice;
use fragmind_support::label::{self, Label};
use fragmind_world::{Concealment, PlayerId, Vec3};
use serde::{Deserialize, Serialize};

use self::contact::SightingHistory;
pub(crate) use self::contact::{Contact, Equipment, Sighting};
pub(crate) use self::known_missiles::KnownMissile;
use self::known_objectives::KnownObjectives;
pub(crate) use self::known_pickups::IgnoredDrop;
pub(crate) use self::noises::Noise;
pub(crate) use self::recent_behaviours::RecentBehaviours;
use self::respawn_window::RespawnWindow;
use crate::behaviours::item_value::ItemFetch;
use crate::behaviours::item_value::futility::Headway;
use crate::behaviours::tactical::Firefight;
use crate::combat::throwing::Throw;
use crate::{Building, Dropped, Missile, Player, Venue};

/// A few noises are kept, because the bot has not always had time to react to the newest.
const MAX_NOISES: usize = 4;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// The living players whom the bot has seen or heard. A death removes one.
    pub contacts: Vec<Contact>,
    /// The histories of forgotten contacts, which are reused so that a new one allocates nothing.
    #[serde(skip)]
    #[expect(clippy::vec_box, reason = "it is the boxes that are kept")]
    spare_histories: Vec<Box<SightingHistory>>,
    brawl_ends_at: Option<f64>,
    /// The teammates within earshot, whom a game shows its players.
    pub teammates: Vec<Player>,
    /// The buildings of the bot's team, and those of the enemy as they were last seen.
    pub buildings: Vec<Building>,
    /// The id of the last sentry that locked on to the bot.
    pub attacking_sentry: Option<u32>,
    /// The bot does not consider another rocket jump before this time.
    pub next_rocket_jump_at: f64,
    /// For each of the level's pickups, the time from which the bot expects it to be there.
    pub pickup_expected_at: Vec<f64>,
    /// The limits of that time, for the pickups that the bot has sensed. On a huge level those are few.
    pickup_windows: BTreeMap<usize, RespawnWindow>,
    /// A pickup's first window is counted from this time.
    match_start: f64,
    /// For each pickup, the time until which it is not worth another try.
    pub pickup_ignored_until: Vec<f64>,
    /// For each pickup, how often it has been found missing, or `None` once it is known to exist. A
    /// server may have left it out.
    pub pickup_absences: Vec<Option<u8>>,
    /// The dropped items that the bot has seen nearby.
    pub dropped: Vec<Dropped>,
    pub ignored_drops: Vec<IgnoredDrop>,
    /// The time at which the bot last picked something up.
    pub last_pickup_at: Option<f64>,
    pub headway: Option<Headway>,
    /// The level's movers, as far as the bot has sensed them or has set them off itself.
    pub machinery: Machinery,
    /// The missiles of other players that have a wide splash or can be shot, and the bot's own grenades.
    pub missiles: Vec<KnownMissile>,
    pub own_mines: Vec<Missile>,
    pub concealments: Vec<Concealment>,
    /// The flanking point from the team's orders that the bot has passed, or has failed to reach.
    pub passed_flank: Option<Vec3>,
    /// The bot hunts the objective with this id until this time, even if it no longer senses it.
    pub pursued_prey: Option<(u32, f64)>,
    pub objectives: KnownObjectives,
    /// The newest noise comes first.
    noises: [Option<Noise>; MAX_NOISES],
    /// The last of the bot's own kills.
    pub last_kill: KillRecord,
    /// How shaken the bot is by damage, from 0 to 1. It fades with time.
    pub pain: f32,
    pub last_bump: Option<Bump>,
    pub recent_behaviours: RecentBehaviours,
    /// The bot steps aside for this item, and goes on with its behaviour meanwhile.
    pub passing_fetch: Option<ItemFetch>,
    /// What enemies who have not been seen yet have been heard to pick up.
    pub stranger: Equipment,
    pub firefight: Firefight,
    pub throw: Option<Throw>,
    pub chosen_place: Option<ChosenPlace>,
}

/// A place that has been chosen by weighted tests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChosenPlace {
    /// This says what the place is for, such as "cover".
    #[serde(with = "label")]
    pub purpose: Label,
    pub time: f64,
    pub choice: PlaceChoice,
}

/// A kill that the bot has made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct KillRecord {
    pub victim: PlayerId,
    pub victim_name: String,
    /// This is false until the bot has killed someone.
    pub is_own_kill: bool,
    pub time: f64,
}

/// A collision with another player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bump {
    /// Where the other player was.
    pub position: Vec3,
    pub time: f64,
}

impl Memory {
    /// Creates the memory of a bot that starts a match at `time`.
    pub fn new(venue: &Venue, time: f64) -> Self {
        let mut memory = Self::default();
        memory.reset_pickups(venue, time);
        memory
    }

    /// Forgets what was going on around the bot, because it is now somewhere else.
    pub fn forget_surroundings(&mut self) {
        for contact in &mut self.contacts {
            contact.in_sight_since = None;
        }
        self.missiles.clear();
        self.noises.fill(None);
        self.pain = 0.0;
        self.last_bump = None;
        self.passing_fetch = None;
        self.headway = None;
        self.firefight = Firefight::default();
        self.throw = None;
        self.chosen_place = None;
    }
}
