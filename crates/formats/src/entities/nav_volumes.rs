//! The brushes with which a mapper keeps bots away: `botclip` and `donotenter`.

use std::sync::Arc;

use fragmind_world::{Brush, Brushes, Contents, NavVolume, VolumeRule};

use super::reader::EntityReader;
use crate::map_data::Shape;

/// These contents steer bots, and stop nothing.
pub(super) const NAV_CONTENTS: Contents = Contents::BOT_CLIP.union(Contents::DO_NOT_ENTER);
/// Quake III's bots enter `donotenter` only for something that is in it. This cost has that effect.
const DO_NOT_ENTER_COST: f32 = 30.0;

impl EntityReader<'_> {
    pub(super) fn nav_volumes(&self) -> Vec<NavVolume> {
        let rules = [
            (Contents::BOT_CLIP, VolumeRule::Forbidden),
            (Contents::DO_NOT_ENTER, VolumeRule::Cost(DO_NOT_ENTER_COST)),
        ];
        let mut volumes = Vec::new();
        for (contents, rule) in rules {
            let brushes = self.wall_brushes_of(contents);
            if !brushes.is_empty() {
                let shape = Arc::new(Brushes::new(&brushes));
                volumes.push(NavVolume { shape, rule });
            }
        }
        volumes
    }

    fn wall_brushes_of(&self, contents: Contents) -> Vec<Brush> {
        let walls = self
            .entities_in_play()
            .filter(|entity| entity.mover.is_none() && self.is_wall(entity));
        let mut found = Vec::new();
        for model in walls.filter_map(|entity| entity.model) {
            let Shape::Brushes(brushes) = &model.shape else {
                continue;
            };
            let wanted = brushes.iter().filter(|brush| {
                brush.contents().contains(contents)
                    && !brush.contents().intersects(Contents::STOPS_PLAYERS)
            });
            found.extend(wanted.map(|brush| brush.clone().translated(model.origin)));
        }
        found
    }
}
