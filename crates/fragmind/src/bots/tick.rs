//! One tick: the host's reports become a frame, and the bots think about it.

use fragmind_movement::MoveOutcome;
use fragmind_world::PointGrid;
use serde::{Deserialize, Serialize};

use super::Bots;
use crate::Result;
use crate::error::within;
use crate::handle::Handle;
use crate::internal::{self, Frame, Kill, Missile, Player, Sound, Status};
use crate::limits::TIME_STEP_SECONDS;

/// Bots plan for no longer a step than this, so that a hitch does not make them overshoot.
const MAX_PLANNED_SECONDS: f32 = 0.1;

/// What has been reported since the last tick, and lists that are refilled so as not to allocate.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct TickState {
    pub sounds: Vec<Sound>,
    pub kills: Vec<Kill>,
    pub missiles: Vec<Missile>,
    pub scores: Vec<i32>,
    /// The names are by slot. They are emptied when the roster changes, and then listed again.
    #[serde(skip)]
    pub names: Vec<String>,
    pub last_step_seconds: f32,
    /// Whether the bots have thought on this level.
    pub has_begun: bool,
    #[serde(skip)]
    living_players: Vec<Player>,
    #[serde(skip)]
    concealments: Vec<internal::Concealment>,
    #[serde(skip)]
    statuses: Vec<Status>,
    #[serde(skip)]
    neighbours: PointGrid,
}

impl Bots {
    /// Lets every bot decide what to do for the next `seconds`. Bots play alike from 20 to 1,000
    /// ticks a second. Read the result with [`command`](Self::command).
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) unless `seconds` is from 0.0001 to 1.
    pub fn think(&mut self, seconds: f32) -> Result<()> {
        self.tick.last_step_seconds = within("the time step", seconds, TIME_STEP_SECONDS)?;
        self.run_console_for_tick();
        self.update_navigation();
        self.tick.has_begun = true;
        self.list_names();
        self.list_living_players();
        self.list_statuses();

        self.tick.concealments.clear();
        self.tick.concealments.extend(
            self.concealments
                .iter()
                .map(|(_, &concealment)| concealment),
        );
        let is_frozen = self.round_clock.tick(self.time, seconds);

        let empty_frame =
            Frame::empty(self.time, seconds.min(MAX_PLANNED_SECONDS), &self.machinery);
        let frame = Frame {
            is_intermission: is_frozen,
            seconds_left: self.round_clock.seconds_left,
            concealments: &self.tick.concealments,
            players: &self.tick.living_players,
            names: &self.tick.names,
            missiles: &self.tick.missiles,
            objectives: self.objectives.list(&self.players),
            scores: &self.tick.scores,
            sounds: &self.tick.sounds,
            kills: &self.tick.kills,
            ..self.items.add_to_frame(empty_frame)
        };
        self.engine.think(&frame, &self.tick.statuses);
        self.tick.sounds.clear();
        self.tick.kills.clear();
        self.tick.missiles.clear();

        for slot in 0..self.tick.statuses.len() as internal::Slot {
            self.record_reasons(slot);
        }
        self.take_decisions();
        self.run_machinery(seconds);
        self.time += f64::from(seconds);
        Ok(())
    }

    fn list_names(&mut self) {
        if self.tick.names.is_empty() {
            let names = self
                .players
                .slots()
                .map(|player| player.map_or(String::new(), |player| player.name.clone()));
            self.tick.names.extend(names);
        }
    }

    fn list_living_players(&mut self) {
        let living = &mut self.tick.living_players;
        living.clear();
        for (id, record) in self
            .players
            .iter()
            .filter(|(_, record)| record.status.body.solid)
        {
            let Status {
                team,
                body,
                weapon,
                inventory,
                ..
            } = record.status;
            let health_share =
                inventory.health as f32 / inventory.full_health(&self.venue.built.game) as f32;
            living.push(Player {
                id: id.slot(),
                team,
                origin: body.origin,
                velocity: body.velocity,
                crouched: body.crouched,
                on_ground: !body.is_falling(),
                weapon: Some(weapon),
                is_bot: record.is_bot(),
                camouflage: record.camouflage,
                wounds: (1.0 - health_share).max(0.0),
                ..Player::default()
            });
        }
        self.tick
            .neighbours
            .refill(living.iter().map(|player| player.origin));
    }

    /// Lists each player's status for the frame, and resets the damage taken and dealt.
    fn list_statuses(&mut self) {
        let TickState {
            names,
            living_players,
            statuses,
            neighbours,
            ..
        } = &mut self.tick;
        let movement = &self.venue.built.game.movement;
        let empty_slot = Status::new(
            internal::Body::at(internal::Vec3::ZERO),
            internal::Inventory::default(),
            0,
        );
        statuses.clear();
        statuses.resize(names.len(), empty_slot);
        for (id, record) in self.players.iter_mut() {
            let status = &mut record.status;
            let nearby = neighbours
                .within(Player::touching_origins(&status.body, movement))
                .map(|index| &living_players[index]);
            let bumped = Player::touching(nearby, id.slot(), &status.body, movement);
            statuses[usize::from(id.slot())] = Status {
                bumped,
                has_flag: self.objectives.is_carrier(id),
                ..*status
            };
            status.hurt = None;
            status.damage_dealt = 0;
        }
    }

    /// Runs a map file's doors, lifts and triggers as its own game would, so that bots can time
    /// them.
    fn run_machinery(&mut self, seconds: f32) {
        let venue = &self.venue.built;
        for (id, record) in self
            .players
            .iter_mut()
            .filter(|(_, record)| record.status.body.solid)
        {
            // It is the host that moves its players, so triggers act on a copy.
            let mut body = record.status.body;
            let outcome = MoveOutcome {
                pressed_use: record.command.operate,
                ..MoveOutcome::default()
            };
            self.machinery.touch(
                &venue.level,
                &venue.game.movement,
                id.slot(),
                &mut body,
                &outcome,
                |_| {},
            );
            record.status.body.launches = body.launches;
            record.status.body.launcher = body.launcher;
        }
        self.venue.run_movers(&mut self.machinery, seconds);
    }
}
