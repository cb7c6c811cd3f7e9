//! The part of a save that every later version reads: who plays, and what the host has put in the level.

use std::sync::Arc;

use fragmind_bot::Personality;
use fragmind_world::TriangleMesh;
use serde::{Deserialize, Serialize};

use crate::bots::Bots;
use crate::bots::barriers::{BarrierTable, SavedBarriers};
use crate::bots::links::LinkTable;
use crate::bots::objectives::SavedObjectives;
use crate::bots::roster::PlayerRecord;
use crate::bots::rounds::RoundClock;
use crate::handle::{Handle, Slots};
use crate::internal::{self, Aabb, BotSpec, Recruit};
use crate::{
    ConcealmentId, Error, Geometry, GeometryId, Item, ItemId, PlayerId, Result, Volume, VolumeId,
};

#[derive(Serialize, Deserialize)]
pub(super) struct Description {
    seed: u64,
    time: f64,
    round_clock: RoundClock,
    players: Slots<PlayerId, SavedPlayer>,
    items: Slots<ItemId, Item>,
    barriers: SavedBarriers,
    geometry: Slots<GeometryId, Vec<[internal::Vec3; 3]>>,
    links: LinkTable,
    volumes: Slots<VolumeId, Volume>,
    concealments: Slots<ConcealmentId, internal::Concealment>,
    objectives: SavedObjectives,
    /// This box holds the level and all that has ever been added to it.
    bounds: Aabb,
}

#[derive(Serialize, Deserialize)]
struct SavedPlayer {
    name: String,
    team: Option<internal::Team>,
    bot: Option<SavedBot>,
}

#[derive(Serialize, Deserialize)]
struct SavedBot {
    brain: String,
    skill: f32,
    adapts: bool,
    personality: String,
}

impl Description {
    pub fn of(bots: &Bots) -> Self {
        Self {
            seed: bots.seed,
            time: bots.time,
            round_clock: bots.round_clock.clone(),
            players: bots.players.map(|_, record| SavedPlayer::of(record)),
            items: bots.items.save(),
            barriers: bots.barriers.save(),
            geometry: bots
                .geometry
                .map(|_, piece| piece.mesh.triangles().to_vec()),
            links: bots.links.clone(),
            volumes: bots.volumes.map(|_, placed| placed.volume),
            concealments: bots.concealments.clone(),
            objectives: bots.objectives.save(),
            bounds: bots.obstacles.bounds(),
        }
    }

    /// Returns a match with the level's things and the settings of `current`, but no items or players yet.
    pub fn to_bots(&self, current: &Bots) -> Result<Bots> {
        let mut bots = Bots::new(&current.venue, self.seed);
        bots.engine.copy_settings_of(&current.engine);
        bots.rebuilding.sweeps_per_tick = current.rebuilding.sweeps_per_tick;
        bots.time = self.time;
        bots.machinery = bots.venue.machinery(self.time);
        bots.round_clock = self.round_clock.clone();
        bots.barriers = BarrierTable::restore(&self.barriers);
        bots.geometry = self.geometry.map(|id, triangles| {
            // Preparing a mesh is slow, and in a rollback the match still has it.
            let kept = current
                .geometry
                .get(id)
                .ok()
                .filter(|piece| piece.mesh.triangles() == triangles);
            kept.cloned().unwrap_or_else(|| Geometry {
                mesh: Arc::new(TriangleMesh::new(triangles.clone())),
            })
        });
        bots.links = self.links.clone();
        bots.links.mark_changed();
        bots.volumes = self
            .volumes
            .try_map(|_, volume| bots.place_volume(volume))?;
        bots.concealments = self.concealments.clone();
        bots.restore_objectives(&self.objectives)?;
        bots.obstacles.cover(self.bounds);
        bots.refresh_obstacles();
        Ok(bots)
    }

    /// Adds the items and the players to what [`Self::to_bots`] has made, as if they were new.
    pub fn start_afresh(&self, bots: &mut Bots) -> Result<()> {
        bots.items.restore(&self.items, &bots.venue)?;
        bots.players = self.players.try_map(|_, player| player.to_record(bots))?;
        for (id, record) in bots.players.iter() {
            if let Some(recruit) = &record.recruit {
                bots.engine.add(id.slot(), recruit.clone());
            }
        }
        bots.rebuilding.request_in(self.bounds);
        Ok(())
    }
}

impl SavedPlayer {
    fn of(record: &PlayerRecord) -> Self {
        let bot = record.recruit.as_ref().map(|recruit| SavedBot {
            brain: recruit.spec.brain_name().to_owned(),
            skill: recruit.spec.skill.level(),
            adapts: recruit.spec.adapts,
            personality: recruit.spec.personality.to_string(),
        });
        Self {
            name: record.name.clone(),
            team: record.status.team,
            bot,
        }
    }

    fn to_record(&self, bots: &Bots) -> Result<PlayerRecord> {
        let spec = self.bot.as_ref().map(SavedBot::to_spec).transpose()?;
        let recruit = spec.map(|spec| Recruit {
            name: Some(self.name.clone()),
            team: self.team,
            ..spec.into()
        });
        Ok(PlayerRecord::new(
            self.name.clone(),
            self.team,
            recruit,
            &bots.venue,
        ))
    }
}

impl SavedBot {
    fn to_spec(&self) -> Result<BotSpec> {
        let brain = self.brain.parse().map_err(Error::file)?;
        let skill = internal::Skill::new(self.skill).ok_or_else(super::damaged)?;
        let mut spec = BotSpec::new(brain, skill);
        spec.adapts = self.adapts;
        // A personality from a file is known here only by its name, and becomes the usual one.
        if let Some(personality) = Personality::built_in_named(&self.personality) {
            spec.personality = personality;
        }
        Ok(spec)
    }
}
