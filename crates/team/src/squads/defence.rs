//! Sharing the defenders out over the sites, and moving them when enemies are called out at one.

use fragmind_world::Objective;
use serde::{Deserialize, Serialize};

use super::squad::{Round, Soldier, Squad};

/// A callout counts for this long.
const CALLOUT_SECONDS: f64 = 10.0;
/// An enemy within this distance of a site is taken to be attacking it.
const ATTACK_DISTANCE: f32 = 900.0;
/// With this many enemies at one site, all but one defender of each other site go there.
const ENEMIES_TO_ROTATE: usize = 2;
/// With this many enemies at one site, all the defenders go there.
const ENEMIES_TO_ABANDON: usize = 3;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Defence(Vec<SiteAssignment>);

/// Which site one bot defends.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct SiteAssignment {
    slot: usize,
    pub site: u32,
    /// The bot has been moved there by a callout.
    pub has_rotated: bool,
}

impl Defence {
    pub fn update(&mut self, squad: &mut Squad<'_>, round: &Round<'_>, soldiers: &[Soldier]) {
        self.0.retain(|assignment| {
            soldiers
                .iter()
                .any(|soldier| soldier.slot == assignment.slot)
                && round.sites.iter().any(|site| site.id == assignment.site)
        });
        for soldier in soldiers {
            if self.assignment_of(soldier.slot).is_none() {
                self.assign(squad, round, soldier.slot);
            }
        }
        let enemy_counts = round
            .sites
            .iter()
            .map(|site| (enemies_at(squad, round, site), site.id));
        if let Some((enemy_count, site)) = enemy_counts.max()
            && enemy_count >= ENEMIES_TO_ROTATE
        {
            self.rotate_to(site, enemy_count >= ENEMIES_TO_ABANDON);
        }
    }

    pub fn assignment_of(&self, slot: usize) -> Option<SiteAssignment> {
        self.0
            .iter()
            .copied()
            .find(|assignment| assignment.slot == slot)
    }

    /// Sends a bot to one of the sites that have the fewest defenders.
    fn assign(&mut self, squad: &mut Squad<'_>, round: &Round<'_>, slot: usize) {
        let first = squad.random.below(round.sites.len());
        let sites = round
            .sites
            .iter()
            .cycle()
            .skip(first)
            .take(round.sites.len());
        if let Some(site) = sites.min_by_key(|site| self.defender_count(site.id)) {
            self.0.push(SiteAssignment {
                slot,
                site: site.id,
                has_rotated: false,
            });
        }
    }

    fn defender_count(&self, site: u32) -> usize {
        self.0
            .iter()
            .filter(|assignment| assignment.site == site)
            .count()
    }

    fn rotate_to(&mut self, site: u32, abandons_others: bool) {
        for index in 0..self.0.len() {
            let assignment = self.0[index];
            let can_be_spared = abandons_others || self.defender_count(assignment.site) > 1;
            if assignment.site != site && can_be_spared {
                self.0[index] = SiteAssignment {
                    site,
                    has_rotated: true,
                    ..assignment
                };
            }
        }
    }
}

/// Counts the enemies who have lately been called out near a site.
fn enemies_at(squad: &Squad<'_>, round: &Round<'_>, site: &Objective) -> usize {
    let callouts = squad.callouts.heard_by(squad.team);
    callouts
        .filter(|callout| squad.frame.time - callout.seen_at < CALLOUT_SECONDS)
        .filter(|callout| callout.position.distance(site.home) < ATTACK_DISTANCE)
        .filter(|callout| {
            round
                .nearest_site(callout.position)
                .is_some_and(|nearest| nearest.id == site.id)
        })
        .count()
}
