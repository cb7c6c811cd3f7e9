//! The sounds that tell of a player.

use fragmind::native::{Player, Sound, SoundKind, Vec3};
use fragmind_game::ItemId;

use super::slot_of;
use crate::engine::{Event, Server};

/// Chargers hum with these while they are used.
const CHARGER_SAMPLES: [&str; 2] = ["items/medcharge4.wav", "items/suitcharge1.wav"];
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

    /// The game plays one sample for many items, so a pickup is detected when the item disappears.
    pub fn add_pickup(&mut self, item: ItemId, origin: Vec3, living_players: &[Player]) {
        if let Some(player) = item_user(origin, living_players) {
            self.add(player, player.origin, SoundKind::Pickup(item));
        }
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
                let player = if CHARGER_SAMPLES.contains(&sample.as_str()) {
                    item_user(*origin, living_players)
                } else {
                    player_of(*entity)
                };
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

fn item_user(origin: Vec3, players: &[Player]) -> Option<&Player> {
    let distance = |player: &Player| player.origin.distance(origin);
    let nearest = players
        .iter()
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    (distance(nearest) < ITEM_REACH).then_some(nearest)
}
