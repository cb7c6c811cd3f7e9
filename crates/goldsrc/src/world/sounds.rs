//! The sounds that tell of a player.

use fragmind::native::{Player, Sound, SoundKind, Vec3};

use super::slot_of;
use crate::engine::{Event, Server};

/// The sounds of pickups and chargers are in this folder.
const ITEM_SAMPLES: &str = "items/";
/// An item that comes back plays this by itself.
const RESPAWN_SAMPLE: &str = "items/suitchargeok1.wav";
/// An item's sound is the doing of a player who is this near.
const ITEM_REACH: f32 = 128.0;

#[derive(Default)]
pub(super) struct Sounds {
    pub list: Vec<Sound>,
}

impl Sounds {
    pub fn add(&mut self, player: &Player, origin: Vec3, kind: SoundKind) {
        self.list.push(Sound {
            player: player.id,
            team: player.team,
            origin,
            kind,
        });
    }

    pub fn add_event(&mut self, event: &Event, living_players: &[Player], server: &Server) {
        let player_of = |entity: usize| {
            let slot = slot_of(entity, server)?;
            living_players.iter().find(|player| player.id == slot)
        };
        match event {
            Event::Sound {
                entity,
                origin,
                sample,
                range,
            } => {
                let player =
                    player_of(*entity).or_else(|| item_user(sample, *origin, living_players));
                if let Some(player) = player {
                    self.add(player, *origin, SoundKind::Other(*range as u32));
                }
            }
            Event::Effect { entity } => {
                if let Some(player) = player_of(*entity)
                    && let Some(weapon) = player.weapon
                {
                    self.add(player, player.origin, SoundKind::Shot(weapon));
                }
            }
            Event::Message(_) | Event::Intermission | Event::TeamChat { .. } => {}
        }
    }
}

fn item_user<'a>(sample: &str, origin: Vec3, players: &'a [Player]) -> Option<&'a Player> {
    if !sample.starts_with(ITEM_SAMPLES) || sample == RESPAWN_SAMPLE {
        return None;
    }
    let distance = |player: &Player| player.origin.distance(origin);
    let nearest = players
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(nearest) < ITEM_REACH).then_some(nearest)
}
