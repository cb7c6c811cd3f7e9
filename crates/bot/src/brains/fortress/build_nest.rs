//! An engineer picks a place for its sentry, and keeps to it until it has a reason to give it up.

use fragmind_world::{SiteKind, Vec3};
use serde::{Deserialize, Serialize};

use super::job::{Job, limit_dodging};
use super::seek_and_destroy::SeekAndDestroy;
use super::{Blackboard, THINK_DELAY_SECONDS};
use crate::behaviours::engineer::BuildSentry;
use crate::behaviours::stack::{Behaviour, Transition};
use crate::context::BotContext;

/// A hint is occupied if somebody else's building stands within this distance of it.
const HINT_RADIUS: f32 = 128.0;
/// Without a hint, the engineer builds at the nearest of this many random places.
const RANDOM_PLACE_COUNT: usize = 3;

#[derive(Serialize, Deserialize)]
pub(super) struct BuildNest;

impl Behaviour<Blackboard> for BuildNest {
    fn name(&self) -> &'static str {
        "build nest"
    }

    fn think_delay(&self) -> f32 {
        THINK_DELAY_SECONDS
    }

    fn update(
        &mut self,
        bot: &mut BotContext<'_>,
        blackboard: &mut Blackboard,
    ) -> Transition<Blackboard> {
        let job = Job::begin_update(bot, blackboard);
        let Job::BuildNest(mut nest) = job else {
            return job.start();
        };
        limit_dodging(bot);
        let transition = nest.update(bot, blackboard);
        let is_given_up = matches!(transition, Transition::Done(_));
        blackboard.nest = if is_given_up { None } else { Some(nest) };
        transition.followed_by(SeekAndDestroy::default())
    }
}

/// Plans a sentry at the nearest free hint of the bot's team, or else at its post, or else somewhere out in the level.
pub(super) fn plan_nest(bot: &mut BotContext<'_>) -> BuildSentry {
    let origin = bot.origin();
    let distance = |place: &Vec3| place.distance(origin) as u32;
    let sites = bot.venue.level.sites.iter();
    let nearest_hint = sites
        .filter(|site| {
            matches!(site.kind, SiteKind::SentryHint { .. }) && site.team == bot.status.team
        })
        .map(|hint| hint.origin)
        .filter(|&place| is_free(bot, place))
        .min_by_key(distance);
    let random_places: [Vec3; RANDOM_PLACE_COUNT] =
        std::array::from_fn(|_| bot.wander_destination());
    let nearest_random_place = random_places.into_iter().min_by_key(distance);
    let post = bot.team_orders.post.map(|post| post.place);
    let place = nearest_hint.or(post).or(nearest_random_place);
    BuildSentry::new(bot, place.unwrap_or(origin))
}

fn is_free(bot: &BotContext<'_>, hint: Vec3) -> bool {
    let mut buildings = bot.memory.buildings.iter();
    buildings.all(|building| {
        building.owner == Some(bot.id) || building.origin.distance(hint) > HINT_RADIUS
    })
}
