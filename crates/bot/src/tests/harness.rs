//! For tests: one bot in a level, with a host that shows it whatever the test wants.

use fragmind_game::{Inventory, Mode, Skill};
use fragmind_movement::{Body, Command, Machinery, advance};
use fragmind_nav::Nav;
use fragmind_support::Random;
use fragmind_testkit::Sketch;
use fragmind_world::{PlayerId, Vec3};

use crate::brains::Brain;
use crate::{BotController, Change, Frame, Kill, Missile, Player, Sound, SoundKind, Status, Venue};

pub(crate) const BOT: PlayerId = 0;
pub(crate) const FOE: PlayerId = 1;
pub(crate) const DT: f32 = 0.025;

pub(crate) struct Harness {
    pub venue: Venue,
    pub mind: BotController,
    pub me: Status,
    /// They do nothing unless the test moves them.
    pub others: Vec<Player>,
    pub missiles: Vec<Missile>,
    pub pickups: Vec<bool>,
    pub time: f64,
    pub is_intermission: bool,
    /// The bot can turn, but not walk.
    pub is_pinned: bool,
    pub changes: Vec<Change>,
    /// With the time of each.
    pub said: Vec<(f64, String)>,
    /// The names of the waypoints that the bot has come to.
    pub reached: Vec<String>,
    pub machinery: Machinery,
    pub sounds: Vec<Sound>,
    kills: Vec<Kill>,
}

/// An empty hall with a spawn point in its middle, facing +X.
pub(crate) fn hall() -> Sketch {
    Sketch::room([-2048, -1024, 0], [2048, 1024, 512]).spawn([0, 0, 0])
}

impl Harness {
    /// An expert bot at the first spawn point.
    pub fn new(sketch: &Sketch, brain: Box<dyn Brain>) -> Self {
        let (level, game, mode) = (sketch.level(Mode::Deathmatch), sketch.game(), Mode::Deathmatch);
        let nav = Nav::build(&level, &game, &|_| {}).unwrap();
        Self::in_venue(Venue::new(level, game, mode, nav), brain, 1)
    }

    /// From the start, with other dice.
    pub fn again(self, brain: Box<dyn Brain>, seed: u64) -> Self {
        Self::in_venue(self.venue, brain, seed)
    }

    fn in_venue(venue: Venue, brain: Box<dyn Brain>, seed: u64) -> Self {
        let fragmind_game::Playfield { level, game, mode, .. } = &*venue;
        let me = Status::new(Body::at(level.spawns[0].origin), Inventory::at_spawn(game, *mode), 1);
        let (machinery, pickups) = (Machinery::new(level, 0.0), vec![true; level.pickups.len()]);
        Self {
            mind: BotController::with_brain(BOT, brain, Skill::EXPERT, Random::new(seed, 1), &venue),
            venue,
            me,
            others: Vec::new(),
            missiles: Vec::new(),
            pickups,
            time: 0.0,
            is_intermission: false,
            is_pinned: false,
            changes: Vec::new(),
            said: Vec::new(),
            reached: Vec::new(),
            machinery,
            sounds: Vec::new(),
            kills: Vec::new(),
        }
    }

    /// As if the bot had picked one up.
    pub fn give(&mut self, classname: &str) {
        let (game, held) = (&self.venue.game, &mut self.me.inventory);
        let item = &game.items[game.item_id(classname).unwrap()];
        held.take(game, item.gives, item.amount, true);
    }

    pub fn holds(&self, weapon: &str) -> bool {
        self.me.inventory.holds(self.venue.game.weapon_id(weapon).unwrap())
    }

    pub fn has_been_in(&self, behaviour: &str) -> bool {
        self.changes.iter().any(|change| change.to == behaviour)
    }

    pub fn pinned(self) -> Self {
        Self { is_pinned: true, ..self }
    }

    /// Puts a player with the spawn weapon on the floor at `x`, `y`.
    pub fn show_at(&mut self, id: PlayerId, x: f32, y: f32) {
        self.hide(id);
        let origin = Vec3::new(x, y, 24.125);
        self.others.push(Player { id, origin, on_ground: true, weapon: Some(1), ..Player::default() });
    }

    /// Puts a player right in front of the bot.
    pub fn show(&mut self, id: PlayerId) {
        let place = self.me.body.origin + self.me.body.view.heading() * 400.0;
        self.show_at(id, place.x, place.y);
    }

    pub fn hide(&mut self, id: PlayerId) {
        self.others.retain(|other| other.id != id);
    }

    pub fn kill(&mut self, victim: PlayerId, killer: Option<PlayerId>) {
        self.hide(victim);
        self.kills.push(Kill { killer, victim });
    }

    pub fn make_noise(&mut self, player: PlayerId, x: f32, y: f32) {
        self.sounds.push(Sound { player, team: None, origin: Vec3::new(x, y, 24.125), kind: SoundKind::Movement });
    }

    pub fn tick(&mut self) -> Command {
        let Self { venue, me, .. } = self;
        let frame = Frame {
            is_intermission: self.is_intermission,
            players: &self.others,
            names: &["Bot", "Foe", "Other"].map(String::from),
            missiles: &self.missiles,
            pickups: &self.pickups,
            sounds: &self.sounds,
            kills: &self.kills,
            ..Frame::empty(self.time, DT, &self.machinery)
        };
        let mut survey = crate::FrameIndex::default();
        survey.take(venue, &frame);
        self.mind.think(venue, (&frame, &survey), me, true);
        let (decision, profile) = (self.mind.decision(), &venue.game.movement);
        self.changes.extend(&decision.changes);
        self.said.extend((!decision.speech.is_empty()).then(|| (self.time, decision.speech.clone())));
        self.reached.extend(decision.reached.map(|point| venue.level.waypoints[point].name.clone()));
        (self.sounds, self.kills) = Default::default();

        let keys = if self.is_pinned { Default::default() } else { decision.command.keys };
        let scene = self.machinery.scene(&venue.level);
        let outcome = advance(&mut me.body, &Command { keys, ..decision.command }, DT, profile, &scene);
        self.machinery.touch(&venue.level, profile, (BOT, &mut me.body), &outcome, |_| {});
        self.machinery.advance(&venue.level, profile, DT, std::slice::from_mut(&mut me.body), |_| {});
        me.weapon = decision.command.weapon.unwrap_or(me.weapon);
        for (pickup, is_there) in self.pickups.iter_mut().enumerate().filter(|(_, is_there)| **is_there) {
            let (origin, (item, amount)) = (me.body.origin, venue.item(pickup).unwrap());
            if venue.game.pickups.touches(origin, venue.level.pickups[pickup].origin)
                && me.inventory.take(&venue.game, item.gives, amount, false)
            {
                *is_there = false;
                let kind = SoundKind::Pickup(venue.item_id(pickup).unwrap());
                self.sounds.push(Sound { player: BOT, team: None, origin, kind });
            }
        }
        self.time += f64::from(DT);
        decision.command
    }

    pub fn run(&mut self, seconds: f32) -> Vec<Command> {
        (0..(seconds / DT).round() as usize).map(|_| self.tick()).collect()
    }

    /// Plays until `is_done`, which must be within `seconds`, and returns the time that it took.
    #[track_caller]
    pub fn until(&mut self, seconds: f64, mut is_done: impl FnMut(&mut Self) -> bool) -> f64 {
        let start = self.time;
        while !is_done(self) {
            assert!(self.time < start + seconds, "still in {} at {}", self.mind.behaviour(), self.me.body.origin);
            self.tick();
        }
        self.time - start
    }

    /// The next change of behaviour must be this one. Returns the time until it came.
    #[track_caller]
    pub fn goes(&mut self, from: &'static str, to: &'static str, why: &'static str) -> f64 {
        let seconds = self.until(15.0, |this| !this.changes.is_empty());
        assert_eq!(self.changes.remove(0), Change { from, to, why });
        seconds
    }
}
