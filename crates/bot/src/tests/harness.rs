//! One bot in a level, with a host that shows it whatever a test wants.

use fragmind_game::{Inventory, Mode, Skill, WeaponId};
use fragmind_movement::{Body, Command, Keys, Machinery, advance};
use fragmind_nav::Nav;
use fragmind_support::Random;
use fragmind_testkit::MapBuilder;
use fragmind_world::{PlayerId, Vec3};

use crate::brains::Brain;
use crate::{
    BotController, Change, Dropped, Frame, FrameIndex, Kill, Missile, Player, Sound, SoundKind,
    Status, Venue,
};

pub(crate) const BOT: PlayerId = 0;
pub(crate) const ENEMY: PlayerId = 1;
pub(crate) const TICK_SECONDS: f32 = 0.025;

const PLAYER_NAMES: [&str; 3] = ["Bot", "Foe", "Other"];
const SPAWN_WEAPON: WeaponId = 1;
const DEFAULT_SEED: u64 = 1;
/// This is the height of a player's origin on a floor at 0.
const STANDING_ORIGIN_Z: f32 = 24.125;
/// [`Harness::show`] puts a player this far in front of the bot.
const SHOW_DISTANCE: f32 = 400.0;
const MAX_WAIT_FOR_CHANGE_SECONDS: f64 = 15.0;

pub(crate) struct Harness {
    pub venue: Venue,
    pub controller: BotController,
    pub status: Status,
    /// The other players, who do nothing unless the test moves them.
    pub others: Vec<Player>,
    pub missiles: Vec<Missile>,
    /// Tells for each pickup whether it is there. None of them respawns.
    pub pickups: Vec<bool>,
    /// The bot never picks these up.
    pub dropped: Vec<Dropped>,
    pub time: f64,
    pub is_intermission: bool,
    /// The bot can turn, but not walk.
    pub is_pinned: bool,
    pub changes: Vec<Change>,
    /// What the bot has said, each line after the time at which it did.
    pub said: Vec<(f64, String)>,
    /// The names of the waypoints that the bot has reached.
    pub reached: Vec<String>,
    pub machinery: Machinery,
    pub sounds: Vec<Sound>,
    kills: Vec<Kill>,
}

/// Returns an empty hall with a spawn point in its middle, which faces +X.
pub(crate) fn hall() -> MapBuilder {
    MapBuilder::room([-2048, -1024, 0], [2048, 1024, 512]).spawn_point([0, 0, 0])
}

impl Harness {
    /// Puts an expert bot at the first spawn point.
    pub fn new(sketch: &MapBuilder, brain: Box<dyn Brain>) -> Self {
        let level = sketch.level(Mode::Deathmatch);
        let game = sketch.game();
        let nav = Nav::build(&level, &game, &|_| {}).unwrap();
        Self::in_venue(
            Venue::new(level, game, Mode::Deathmatch, nav),
            brain,
            DEFAULT_SEED,
        )
    }

    /// Starts over in the same venue, with another random seed.
    pub fn restart_with(self, brain: Box<dyn Brain>, seed: u64) -> Self {
        Self::in_venue(self.venue, brain, seed)
    }

    fn in_venue(venue: Venue, brain: Box<dyn Brain>, seed: u64) -> Self {
        let body = Body::at(venue.level.spawns[0].origin);
        let inventory = Inventory::at_spawn(&venue.game, venue.mode);
        Self {
            controller: BotController::with_brain(
                BOT,
                brain,
                Skill::EXPERT,
                Random::new(seed, 1),
                &venue,
            ),
            status: Status::new(body, inventory, SPAWN_WEAPON),
            others: Vec::new(),
            missiles: Vec::new(),
            pickups: vec![true; venue.level.pickups.len()],
            dropped: Vec::new(),
            time: 0.0,
            is_intermission: false,
            is_pinned: false,
            changes: Vec::new(),
            said: Vec::new(),
            reached: Vec::new(),
            machinery: Machinery::new(&venue.level, 0.0),
            sounds: Vec::new(),
            kills: Vec::new(),
            venue,
        }
    }

    /// Starts over with a bot of another skill.
    pub fn with_skill(mut self, brain: Box<dyn Brain>, skill: Skill) -> Self {
        let random = Random::new(DEFAULT_SEED, 1);
        self.controller = BotController::with_brain(BOT, brain, skill, random, &self.venue);
        self
    }

    pub fn pinned(self) -> Self {
        Self {
            is_pinned: true,
            ..self
        }
    }

    /// Gives the bot an item, as if it had picked one up.
    pub fn give(&mut self, classname: &str) {
        let game = &self.venue.game;
        let item = &game.items[game.item_id(classname).unwrap()];
        self.status
            .inventory
            .pick_up(game, item.gives, item.amount, true);
    }

    pub fn holds(&self, weapon: &str) -> bool {
        self.status
            .inventory
            .has_weapon(self.venue.game.weapon_id(weapon).unwrap())
    }

    pub fn has_been_in(&self, behaviour: &str) -> bool {
        self.changes.iter().any(|change| change.to == behaviour)
    }

    /// Puts a player with the spawn weapon on the floor at `x`, `y`.
    pub fn show_at(&mut self, id: PlayerId, x: f32, y: f32) {
        self.hide(id);
        let origin = Vec3::new(x, y, STANDING_ORIGIN_Z);
        self.others.push(Player {
            id,
            origin,
            on_ground: true,
            weapon: Some(SPAWN_WEAPON),
            ..Player::default()
        });
    }

    /// Puts a player right in front of the bot.
    pub fn show(&mut self, id: PlayerId) {
        let position = self.status.body.origin + self.status.body.view.heading() * SHOW_DISTANCE;
        self.show_at(id, position.x, position.y);
    }

    pub fn hide(&mut self, id: PlayerId) {
        self.others.retain(|other| other.id != id);
    }

    pub fn kill(&mut self, victim: PlayerId, killer: Option<PlayerId>) {
        self.hide(victim);
        self.kills.push(Kill { killer, victim });
    }

    pub fn make_noise(&mut self, player: PlayerId, x: f32, y: f32) {
        let origin = Vec3::new(x, y, STANDING_ORIGIN_Z);
        self.sounds.push(Sound {
            player,
            team: None,
            origin,
            kind: SoundKind::Movement,
        });
    }

    /// Plays one tick, and returns the bot's command.
    pub fn tick(&mut self) -> Command {
        self.think();
        self.record_decision();
        let command = self.controller.decision().command;
        self.apply(command);
        self.collect_pickups();
        self.time += f64::from(TICK_SECONDS);
        command
    }

    fn think(&mut self) {
        let frame = Frame {
            is_intermission: self.is_intermission,
            players: &self.others,
            names: &PLAYER_NAMES.map(String::from),
            missiles: &self.missiles,
            pickups: &self.pickups,
            dropped: &self.dropped,
            sounds: &self.sounds,
            kills: &self.kills,
            ..Frame::empty(self.time, TICK_SECONDS, &self.machinery)
        };
        let mut frame_index = FrameIndex::default();
        frame_index.rebuild(&self.venue, &frame);
        self.controller.think(crate::TickInput {
            venue: &self.venue,
            frame: &frame,
            frame_index: &frame_index,
            status: &self.status,
            may_deliberate: true,
        });
        self.sounds.clear();
        self.kills.clear();
    }

    fn record_decision(&mut self) {
        let decision = self.controller.decision();
        self.changes.extend(&decision.changes);
        if !decision.speech.is_empty() {
            self.said.push((self.time, decision.speech.clone()));
        }
        if let Some(waypoint) = decision.reached {
            self.reached
                .push(self.venue.level.waypoints[waypoint].name.clone());
        }
    }

    /// Moves the bot and the level's movers, and changes the bot's weapon at once.
    fn apply(&mut self, command: Command) {
        let level = &self.venue.level;
        let profile = &self.venue.game.movement;
        let body = &mut self.status.body;
        let keys = if self.is_pinned {
            Keys::default()
        } else {
            command.keys
        };
        let outcome = advance(
            body,
            &Command { keys, ..command },
            TICK_SECONDS,
            profile,
            &self.machinery.scene(level),
        );
        self.machinery
            .touch(level, profile, BOT, body, &outcome, |_| {});
        self.machinery.advance(
            level,
            profile,
            TICK_SECONDS,
            std::slice::from_mut(body),
            |_| {},
        );
        if let Some(weapon) = command.weapon {
            self.status.weapon = weapon;
        }
    }

    fn collect_pickups(&mut self) {
        let venue = &self.venue;
        let origin = self.status.body.origin;
        for (pickup, is_there) in self.pickups.iter_mut().enumerate() {
            if !*is_there
                || !venue
                    .game
                    .pickups
                    .touches(origin, venue.level.pickups[pickup].origin)
            {
                continue;
            }
            let (item, amount) = venue.item(pickup).unwrap();
            let is_taken = self
                .status
                .inventory
                .pick_up(&venue.game, item.gives, amount, false);
            if is_taken {
                *is_there = false;
                let kind = SoundKind::Pickup(venue.item_id(pickup).unwrap());
                self.sounds.push(Sound {
                    player: BOT,
                    team: None,
                    origin,
                    kind,
                });
            }
        }
    }

    /// Plays for `seconds`, and returns the bot's commands.
    pub fn run(&mut self, seconds: f32) -> Vec<Command> {
        let tick_count = (seconds / TICK_SECONDS).round() as usize;
        (0..tick_count).map(|_| self.tick()).collect()
    }

    /// Plays until `is_done`, which must be within `max_seconds`. Returns the time that it took.
    #[track_caller]
    pub fn run_until(
        &mut self,
        max_seconds: f64,
        mut is_done: impl FnMut(&mut Self) -> bool,
    ) -> f64 {
        let start = self.time;
        while !is_done(self) {
            assert!(
                self.time < start + max_seconds,
                "still in {} at {}",
                self.controller.behaviour_name(),
                self.status.body.origin
            );
            self.tick();
        }
        self.time - start
    }

    /// Asserts that the next change of behaviour is this one. Returns the time until it came.
    #[track_caller]
    pub fn expect_change(
        &mut self,
        from: &'static str,
        to: &'static str,
        why: &'static str,
    ) -> f64 {
        let seconds = self.run_until(MAX_WAIT_FOR_CHANGE_SECONDS, |harness| {
            !harness.changes.is_empty()
        });
        let change = self.changes.remove(0);
        assert_eq!(change, Change { from, to, why });
        seconds
    }
}
