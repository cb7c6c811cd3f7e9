//! A brain's whole view of the world, and what it can ask of the body.

use fragmind_game::{Abilities, Skill, WeaponId};
use fragmind_nav::{AreaId, Follower, Goal, Progress};
use fragmind_support::Random;
use fragmind_world::{Angles, PlayerId, Vec3};

use crate::combat::weapon_rating::WeaponRatings;

use crate::memory::{Contact, Incoming, Memory};
use crate::settings::personality::{CombatParams, Personality};
use crate::{Decision, Directions, Mission, Role, Status, Tuning, Venue};

/// What the brain wants. It holds until the brain changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Intent {
    pub movement: Movement,
    /// Whom to aim and fire at. Without anyone, the bot looks where it goes and at what it hears.
    pub target: Option<PlayerId>,
    /// Where to look in place of where it goes.
    pub facing: Option<Angles>,
    /// Where an enemy is expected, to be looked at unless something else draws the eye.
    pub watch: Option<Vec3>,
    /// It strafe-jumps where it can.
    pub hurries: bool,
    /// A thing to fire at, before any target.
    pub shoot_at: Option<Vec3>,
    /// In place of the bot's own choice.
    pub weapon: Option<WeaponId>,
    /// In place of reloading when the clip is empty or no enemy is about.
    pub reloads: Option<bool>,
    pub trigger: Trigger,
    /// The share by which its aim is worse than it could be.
    pub carelessness: f32,
    pub uses_sights: bool,
    pub crouches: bool,
    /// It holds the use key.
    pub operates: bool,
    /// It neither dodges nor sidesteps.
    pub holds_steady: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// Whenever a shot would hit.
    #[default]
    OnTarget,
    Released,
    /// As soon as it faces its target, in reach or not.
    Pulled,
}

impl Intent {
    pub fn keep_only_target(&mut self) {
        *self = Self { target: self.target, ..Self::default() };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Movement {
    #[default]
    Stand,
    Travel(Goal),
    /// Dodges about at the range that suits the weapon.
    Duel(PlayerId),
    /// At this velocity, as far as that is safe.
    Step(Vec3),
    /// At this velocity and looking at its feet, until it `fires` there and jumps.
    Blast {
        velocity: Vec3,
        fires: bool,
    },
    /// Steers in the air for a landing here.
    Soar(Vec3),
    /// Straight at a place, over any edge.
    Plunge(Vec3),
    /// Turns to this heading, and crouches as it jumps.
    LongJump(Vec3),
}

pub(crate) struct Bot<'a> {
    pub venue: &'a Venue,
    pub time: f64,
    pub is_intermission: bool,
    pub me: &'a Status,
    pub id: PlayerId,
    pub skill: Skill,
    pub role: Role,
    pub mission: Option<Mission>,
    pub directions: &'a mut Directions,
    pub abilities: &'a Abilities,
    pub personality: &'a Personality,
    pub figures: &'a CombatParams,
    pub weapon_ratings: &'a WeaponRatings,
    pub path_follower: &'a Follower,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
    pub intent: &'a mut Intent,
    pub tuning: &'a Tuning,
    /// For what the bot says and tells of itself in this tick.
    pub decision: &'a mut Decision,
}

impl Bot<'_> {
    pub fn origin(&self) -> Vec3 {
        self.me.body.origin
    }

    pub fn area(&self) -> Option<AreaId> {
        self.path_follower.area(&self.venue.nav).or_else(|| self.venue.nav.area_near(self.origin()))
    }

    /// The game time `seconds` from now.
    pub fn after(&self, seconds: f32) -> f64 {
        self.time + f64::from(seconds)
    }

    /// Sets off for `goal`, or keeps going, and tells how that is going.
    pub fn travel(&mut self, goal: Goal) -> Progress {
        self.intent.movement = Movement::Travel(goal);
        self.path_follower.progress_to(goal)
    }

    /// Whether there is floor at `place` that does no harm and that the bot could come back from.
    pub fn is_worth_going_to(&self, place: Vec3) -> bool {
        let nav = &self.venue.nav;
        let is_fit = |(here, there)| {
            nav.area(there).is_reachable && !nav.area(there).is_harmful() && !nav.is_dead_end(here, there)
        };
        self.area().zip(nav.area_near(place)).is_some_and(is_fit)
    }

    /// Where its own side is, or the enemy's: a flag, a stand or a spawn point.
    pub fn front(&self, is_own: bool) -> Option<Vec3> {
        let level = &self.venue.level;
        let own_team = self.me.team?;
        let is_meant = |team: fragmind_world::Team| (team == own_team) == is_own;
        let stand = || level.flag_stands.iter().find(|stand| is_meant(stand.team)).map(|stand| stand.origin);
        let spawn = || level.spawns.iter().find(|spawn| spawn.team.is_some_and(is_meant)).map(|spawn| spawn.origin);
        let point = if is_own { None } else { crate::objectives::nearest_open_point(self) };
        point.map(|point| point.origin).or_else(stand).or_else(spawn)
    }

    pub fn has_clear_line_to(&self, place: Vec3) -> bool {
        self.venue.level.collision.line_of_sight(self.me.body.eye(&self.venue.game.movement), place)
    }

    /// Keeps firing at the target until it has been out of sight for `seconds` or another shows, and returns it.
    pub fn keep_or_find_target(&mut self, seconds: f32) -> Option<PlayerId> {
        let seen_within = |seconds: f32| {
            self.intent
                .target
                .filter(|&id| self.memory.contact(id).is_some_and(|enemy| enemy.seconds_unseen(self.time) < seconds))
        };
        self.intent.target =
            seen_within(seconds.min(0.5)).or_else(|| self.best_enemy()).or_else(|| seen_within(seconds));
        self.intent.target
    }

    /// Makes the nearest snark or mine that can be shot the quarry, within the first distance. Within the second a snark
    /// goes before any enemy, and a mine is too near to set off.
    pub fn aim_at_vermin(&mut self, [far, near]: [f32; 2]) {
        let is_worth_a_shot = |incoming: &&Incoming| {
            let (weapon, distance) =
                (&self.venue.game.weapons[incoming.missile.weapon], incoming.missile.origin.distance(self.origin()));
            let is_timely = match weapon.mine() {
                Some(_) => distance > near.max(weapon.splash_radius()) && self.intent.target.is_none(),
                None => distance < near || self.intent.target.is_none(),
            };
            weapon.can_be_shot()
                && distance < far
                && is_timely
                && self.time - incoming.first_seen >= self.abilities.reaction.into()
        };
        let places =
            self.memory.incoming.iter().filter(is_worth_a_shot).map(|incoming| incoming.position_at(self.time));
        self.intent.shoot_at = places.min_by_key(|place| place.distance(self.origin()) as u32);
    }

    pub fn enemies_in_sight(&self) -> impl Iterator<Item = &Contact> {
        self.memory.contacts.iter().filter(|contact| contact.is_enemy && contact.is_noticed(self.time, self.abilities))
    }

    /// The enemy in sight who is the most worth fighting: near, weak, and already in the sights.
    pub fn best_enemy(&self) -> Option<PlayerId> {
        let forward = self.me.body.view.forward();
        let effort = |contact: &Contact| {
            let (direction, distance) = (contact.position - self.origin()).normalize_and_length();
            (distance + 200.0) * (contact.toughness + 50.0) * (2.0 - direction.dot(forward))
        };
        self.enemies_in_sight().min_by(|a, b| effort(a).total_cmp(&effort(b))).map(|contact| contact.id)
    }
}
