//! The action point that a map's script has sent a bot to.

use fragmind_world::{SiteKind, Vec3};

use crate::context::BotContext;

pub(super) const NO_ACTION_POINT: &str = "there is no action point";

#[derive(Clone, Copy)]
pub(super) struct ActionPoint {
    /// This and `next_site` are indices into the level's sites.
    pub site: usize,
    pub next_site: Option<usize>,
    pub place: Vec3,
    /// The distance from the bot to the nearest part of the point, which has a height.
    pub distance: f32,
    /// A bot within this distance is at the point.
    pub range: f32,
    pub stay_seconds: f32,
}

impl ActionPoint {
    pub fn current(bot: &BotContext<'_>) -> Option<Self> {
        let site_index = bot.directives.action_point?;
        let site = bot.venue.level.sites.get(site_index)?;
        let SiteKind::ActionPoint {
            height,
            range,
            stay,
            next,
        } = site.kind
        else {
            return None;
        };
        let place = site.origin;
        let nearest_height = bot.origin().z.clamp(place.z, place.z + height);
        let distance = bot.origin().distance(place.with_z(nearest_height));
        Some(Self {
            site: site_index,
            next_site: next,
            place,
            distance,
            range,
            stay_seconds: stay,
        })
    }
}
