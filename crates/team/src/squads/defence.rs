//! Sharing the defenders out over the sites, and moving them when enemies are called out at one.

use fragmind_world::Objective;

use super::squad::{Round, Soldier, Squad};

/// A callout counts for this long.
const CALLOUT_SECONDS: f64 = 10.0;
/// An enemy within this distance of a site is taken to be attacking it.
const ATTACK_DISTANCE: f32 = 900.0;
/// With this many enemies at one site, all but one defender of each other site go there.
const ENEMIES_TO_ROTATE: usize = 2;
/// With this many, they all do.
const ENEMIES_TO_ABANDON: usize = 3;

#[derive(Default)]
pub(super) struct Defence(Vec<Duty>);

/// Which site one bot defends.
#[derive(Clone, Copy)]
pub(super) struct Duty {
    slot: usize,
    pub site: u32,
    /// The bot has been moved there by a callout.
    pub has_rotated: bool,
}

impl Defence {
    pub fn update(&mut self, squad: &mut Squad<'_>, round: &Round<'_>, soldiers: &[Soldier]) {
        self.0.retain(|duty| {
            soldiers.iter().any(|soldier| soldier.slot == duty.slot)
                && round.sites.iter().any(|site| site.id == duty.site)
        });
        for soldier in soldiers {
            if self.duty_of(soldier.slot).is_none() {
                self.assign(squad, round, soldier.slot);
            }
        }
        let pressures = round
            .sites
            .iter()
            .map(|site| (enemies_at(squad, round, site), site.id));
        if let Some((enemy_count, site)) = pressures.max()
            && enemy_count >= ENEMIES_TO_ROTATE
        {
            self.rotate_to(site, enemy_count >= ENEMIES_TO_ABANDON);
        }
    }

    pub fn duty_of(&self, slot: usize) -> Option<Duty> {
        self.0.iter().copied().find(|duty| duty.slot == slot)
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
            self.0.push(Duty {
                slot,
                site: site.id,
                has_rotated: false,
            });
        }
    }

    fn defender_count(&self, site: u32) -> usize {
        self.0.iter().filter(|duty| duty.site == site).count()
    }

    fn rotate_to(&mut self, site: u32, abandons_others: bool) {
        for index in 0..self.0.len() {
            let duty = self.0[index];
            let can_be_spared = abandons_others || self.defender_count(duty.site) > 1;
            if duty.site != site && can_be_spared {
                self.0[index] = Duty {
                    site,
                    has_rotated: true,
                    ..duty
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
