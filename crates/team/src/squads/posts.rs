//! Posts around a site: each has cover, watches one way in, and keeps apart from the others.

use fragmind_bot::{ChosenPlace, Post, SquadOrder, SquadTask};
use fragmind_nav::{PlaceQuery, PlaceTest, Terrain};
use fragmind_world::Vec3;
use serde::{Deserialize, Serialize};

use super::site_routes::is_same_place;
use super::squad::{Soldier, Squad};

/// A post is within this travel time of what it guards.
const MAX_SECONDS: f32 = 4.0;
/// A post is best this far from the way in that it watches.
const WANTED_RANGE: f32 = 600.0;
const SPACING: f32 = 200.0;
/// Cover counts this much, where the right range and nearness to the site each count 1.
const COVER_WEIGHT: f32 = 1.5;
/// Room from the other posts counts this much.
const SPACING_WEIGHT: f32 = 1.0;
/// Being near a random point counts this much, so that no two rounds have the same posts.
const VARIETY_WEIGHT: f32 = 0.7;
const VARIETY_DISTANCE: f32 = 400.0;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Posts(Vec<MannedPost>);

#[derive(Serialize, Deserialize)]
struct MannedPost {
    slot: usize,
    guarded: Vec3,
    post: Post,
    /// The bot can duck out of sight here, a step from its post.
    cover: Option<Vec3>,
}

impl Posts {
    /// Frees the posts of the dead.
    pub fn keep_only(&mut self, soldiers: &[Soldier]) {
        self.0
            .retain(|manned| soldiers.iter().any(|soldier| soldier.slot == manned.slot));
    }

    /// Frees the posts that a change of the level has robbed of their cover or their view.
    pub fn forget_spoilt(&mut self, terrain: Terrain<'_>) {
        let world = &*terrain.level.collision;
        self.0.retain(|manned| {
            let Post { place, watched } = manned.post;
            let keeps_cover = manned
                .cover
                .is_none_or(|cover| terrain.is_hidden(world, cover, true, watched));
            keeps_cover && terrain.has_sight(world, place, watched)
        });
    }

    /// Returns the order that has a bot guard a place against those who come from `enemy_start`.
    pub fn order_for(
        &mut self,
        squad: &mut Squad<'_>,
        slot: usize,
        guarded: Vec3,
        enemy_start: Vec3,
    ) -> SquadOrder {
        self.0
            .retain(|manned| manned.slot != slot || is_same_place(manned.guarded, guarded));
        let post = match self.0.iter().find(|manned| manned.slot == slot) {
            Some(manned) => manned.post,
            None => {
                let manned = self.find_post(squad, slot, guarded, enemy_start);
                self.0.push_mut(manned).post
            }
        };
        SquadOrder::new(SquadTask::HoldPost, post.place).watching(post.watched)
    }

    fn find_post(
        &self,
        squad: &mut Squad<'_>,
        slot: usize,
        guarded: Vec3,
        enemy_start: Vec3,
    ) -> MannedPost {
        let ways = squad.ways.between(enemy_start, guarded, squad.venue);
        let watcher_count = |entrance: &Vec3| {
            self.0
                .iter()
                .filter(|manned| manned.post.watched.distance(*entrance) < SPACING)
                .count()
        };
        let least_watched = ways
            .iter()
            .map(|way| way.entrance_point())
            .min_by_key(watcher_count);
        let watched = least_watched.unwrap_or(enemy_start);

        let somewhere = guarded + squad.random.horizontal_direction() * VARIETY_DISTANCE;
        let mut query = PlaceQuery::new(guarded, MAX_SECONDS)
            .require(PlaceTest::PeekAt(watched))
            .prefer(PlaceTest::CoverFrom(watched), COVER_WEIGHT)
            .prefer(
                PlaceTest::Distance {
                    from: watched,
                    wanted: WANTED_RANGE,
                },
                1.0,
            )
            .prefer(PlaceTest::Nearness, 1.0)
            .prefer(
                PlaceTest::Distance {
                    from: somewhere,
                    wanted: 0.0,
                },
                VARIETY_WEIGHT,
            );
        for manned in self
            .0
            .iter()
            .filter(|manned| is_same_place(manned.guarded, guarded))
        {
            let apart = PlaceTest::AwayFrom {
                from: manned.post.place,
                distance: SPACING,
            };
            query = query.require(apart).prefer(apart, SPACING_WEIGHT);
        }
        let terrain = squad.venue.terrain();
        let world = squad.frame.machinery.scene(&squad.venue.level);
        let Some(choice) = terrain.best_place(&world, &query) else {
            let place = terrain.nav.walk_towards(guarded, somewhere);
            return MannedPost {
                slot,
                guarded,
                post: Post { place, watched },
                cover: None,
            };
        };
        let cover = choice.best.origin;
        if let Some(member) = &mut squad.members[slot] {
            member.controller.record_chosen_post(ChosenPlace {
                purpose: "post",
                time: squad.frame.time,
                choice,
            });
        }
        let place = terrain
            .firing_position(&world, cover, watched)
            .unwrap_or(cover);
        MannedPost {
            slot,
            guarded,
            post: Post { place, watched },
            cover: terrain
                .is_hidden(&world, cover, true, watched)
                .then_some(cover),
        }
    }
}
