//! Looking past the edges of the floor, with a few sweeps each, for where a jump, a drop or a swim could end.

use std::ops::Range;

use fragmind_world::{Quat, Vec3, flat};

use super::approach::drop_pace;
use super::flood::Flood;
use super::hop::{Hop, Way};
use super::proof::Plan;
use super::terrain::{DEEPEST_FALL, Edge, Terrain, Walker};
use crate::LinkKind;
use crate::course::Action;
use crate::grid::{Cell, CellId, Column, Footing, Grid, SAME_FLOOR, SPACING, Side};
use crate::threads::gather;

/// How far apart the floor under a jump is sampled: less than the width of a player on the thinnest beam.
const STRIDE: f32 = 28.0;
/// Seconds of a jump that are followed.
const LONGEST_FLIGHT: f32 = 2.2;

pub(super) fn hops(terrain: &Terrain<'_>, flood: &Flood, cells: Range<CellId>) -> Vec<Hop> {
    let probe = |from: CellId| {
        let cell = &flood.grid[from];
        let walker = terrain.walker(cell.gate(), true);
        let mut probe = Probe { terrain, grid: &flood.grid, walker, from, cell, hops: Vec::new() };
        probe.look_around(flood.edges[from as usize]);
        probe.hops
    };
    gather(terrain.level, cells, 64, probe)
}

struct Probe<'a> {
    terrain: &'a Terrain<'a>,
    grid: &'a Grid,
    /// Crouched, so that it finds whatever either stance gets through.
    walker: Walker<'a>,
    from: CellId,
    cell: &'a Cell,
    hops: Vec<Hop>,
}

impl Probe<'_> {
    fn look_around(&mut self, edges: [Option<Edge>; 4]) {
        let Column([x, y]) = Column::nearest(self.cell.origin);
        let footing = self.cell.footing;
        // Neighbours along an edge see much the same, so they take turns, except where the edge turns.
        let is_corner = self.cell.next.iter().filter(|&&next| next == crate::grid::NONE).count() > 1;
        if footing.contains(Footing::AFLOAT)
            && (x % 4 == 0 && y % 4 == 0 || is_corner)
            && (!footing.contains(Footing::HARMFUL) || self.terrain.bearable_seconds(self.cell) > 2.0)
        {
            self.dive();
        }
        if footing.contains(Footing::SUBMERGED) && (x % 3 == 0 && y % 3 == 0 || is_corner) {
            self.surface();
        }
        for side in Side::ALL {
            let turn = (if side.index() % 2 == 0 { y } else { x }).rem_euclid(4);
            let is_due = is_corner || turn % 2 == 0;
            let borders_harm = self.cell.towards(side).is_some_and(|next| {
                self.grid[next].footing.contains(Footing::HARMFUL) && !footing.contains(Footing::HARMFUL)
            });
            match edges[side.index()].or(borders_harm.then_some(Edge::Brink)) {
                None => {}
                Some(Edge::Wall) if footing.contains(Footing::SUBMERGED) => self.swim_up_wall(side.heading()),
                Some(Edge::Wall) => self.vault(side.heading()),
                Some(_) if footing.contains(Footing::SUBMERGED) => self.swim_down(side.heading()),
                Some(_) if is_due => {
                    self.drop(side.heading());
                    self.jump(side.heading());
                    if is_corner && (x + y) % 2 == 0 {
                        self.jump(Quat::from_rotation_z(0.7) * side.heading());
                    }
                }
                Some(_) => self.jump(Quat::from_rotation_z(if turn == 1 { 0.7 } else { -0.7 }) * side.heading()),
            }
        }
    }

    fn offer(&mut self, to: Vec3, way: Way) {
        let (profile, origin) = (self.terrain.profile, self.cell.origin);
        let seconds = match way {
            Way::Swim { via } => (origin.distance(via) + via.distance(to)) / (profile.speed * profile.swim_speed),
            Way::Climb => 1.0,
            _ => {
                let is_drop = matches!(way, Way::Leap) && drop_pace(profile, origin, to).is_some();
                let flight = profile.flight_time(if is_drop { 0.0 } else { profile.jump_speed }, to.z - origin.z);
                flight.unwrap_or(0.5).max(flat(to - origin).length() / profile.speed)
            }
        };
        self.hops.push(Hop { from: self.from, to, seconds, way });
    }

    fn drop(&mut self, heading: Vec3) {
        let origin = self.cell.origin;
        let out = self.walker.sweep(origin, origin + heading * 1.5 * SPACING).end;
        match self.terrain.fall(&self.walker, out) {
            Ok(landing) => self.offer(landing, Way::Leap),
            Err(Some(slope)) => self.slide(slope + heading * 4.0 * SPACING),
            Err(None) => {}
        }
    }

    /// Only movement can tell where a steep slope delivers a player.
    fn slide(&mut self, aim: Vec3) {
        let Column([x, y]) = Column::nearest(self.cell.origin);
        let plan = Plan::new(LinkKind::Drop, self.from, vec![Action::Land.at(aim)]);
        if (x + y) % 3 == 0 {
            self.hops.extend(Hop::known(self.terrain, self.grid, plan, false));
        }
    }

    /// Follows a running jump, raised by what one can scramble up at its end, and offers the floors under it.
    fn jump(&mut self, heading: Vec3) {
        let profile = self.terrain.profile;
        let mut at =
            self.walker.sweep(self.cell.origin, self.cell.origin + Vec3::Z * (profile.scramble() - 1.0).max(1.0)).end;
        at = self.walker.sweep(at, at + heading * SPACING).end;
        let (mut rise, mut flown) = (profile.jump_speed, 0.0);
        let mut last_floor = (f32::NAN, 0);
        while flown < LONGEST_FLIGHT {
            let dt = STRIDE / profile.speed * if flown > 1.0 { 1.5 } else { 1.0 };
            let travel = heading * profile.speed * dt + Vec3::Z * (rise - 0.5 * profile.gravity * dt) * dt;
            let sweep = self.walker.sweep(at, at + travel);
            if self.terrain.trap_on(at, sweep.end).is_some() {
                return;
            }
            (at, rise, flown) = (sweep.end, rise - profile.gravity * dt, flown + dt);
            if let Ok(floor) = self.terrain.fall(&self.walker, at) {
                // Every third point is enough on a floor that goes on.
                let run = if (floor.z - last_floor.0).abs() < SAME_FLOOR { last_floor.1 + 1 } else { 0 };
                last_floor = (floor.z, run);
                if run % 3 == 0 {
                    self.offer(floor, Way::Leap);
                }
            } else {
                last_floor.0 = f32::NAN;
            }
            match sweep.hit {
                Some(_) if sweep.normal.z < -0.5 => rise = rise.min(0.0),
                Some(_) => return,
                None => {}
            }
        }
    }

    /// Looks for a ledge, a window or the far side of a railing within a jump's height.
    fn vault(&mut self, heading: Vec3) {
        let (profile, origin) = (self.terrain.profile, self.cell.origin);
        let is_afloat = self.cell.footing.contains(Footing::AFLOAT);
        let leap =
            if is_afloat { profile.water_jump.upward_speed.powi(2) / (2.0 * profile.gravity) - SPACING } else { 0.0 };
        let highest = (profile.jump_height() + profile.scramble() - 1.0).max(leap);
        let ceiling = self.walker.sweep(origin, origin + Vec3::Z * highest).end.z - origin.z;
        let heights = [1.0, 0.75, 0.5].map(|share| (highest * share).min(ceiling));
        let mut sweeps = heights
            .into_iter()
            .map(|up| origin + Vec3::Z * up)
            .map(|at| self.walker.sweep(at, at + heading * 4.0 * SPACING));
        let Some(across) = sweeps.find(|sweep| sweep.fraction > 0.25) else { return };
        let way = if is_afloat { Way::Climb } else { Way::Vault };
        for share in [0.3_f32, 1.0] {
            let over = origin.with_z(across.end.z) + heading * 4.0 * SPACING * share.min(across.fraction);
            if let Ok(landing) = self.terrain.fall(&self.walker, over) {
                self.offer(landing, way.clone());
            }
        }
    }

    fn dive(&mut self) {
        let origin = self.cell.origin;
        if let Some(bottom) = self.bottom_under(origin) {
            self.offer(bottom, Way::Swim { via: origin });
        }
    }

    fn swim_down(&mut self, heading: Vec3) {
        let over = self.walker.sweep(self.cell.origin, self.cell.origin + heading * 1.5 * SPACING).end;
        if let Some(bottom) = self.bottom_under(over) {
            self.offer(bottom, Way::Swim { via: over });
        }
    }

    /// The highest that one can swim from the cell, and whether there is air.
    fn top(&self) -> (Vec3, bool) {
        let origin = self.cell.origin;
        let roof = self.walker.sweep(origin, origin + Vec3::Z * DEEPEST_FALL).end;
        self.terrain.surface_between(roof, origin).map_or((roof, false), |surface| (surface, true))
    }

    fn surface(&mut self) {
        if let (surface, true) = self.top() {
            self.offer(surface, Way::Swim { via: self.cell.origin });
        }
    }

    /// Looks up a wall under water for ledges and the mouths of tunnels.
    fn swim_up_wall(&mut self, heading: Vec3) {
        let (origin, (top, _)) = (self.cell.origin, self.top());
        if self.terrain.depth(origin) == 2 {
            return self.vault(heading);
        }
        let mut at = origin;
        while at.z < top.z {
            at.z = (at.z + SPACING).min(top.z);
            let across = self.walker.sweep(at, at + heading * 1.5 * SPACING);
            if across.hit.is_none()
                && let Some(ledge) = self.bottom_under(across.end).filter(|ledge| ledge.z > at.z - 1.5 * SPACING)
            {
                self.offer(ledge, Way::Swim { via: at });
            }
        }
    }

    fn bottom_under(&self, point: Vec3) -> Option<Vec3> {
        let down = self.walker.sweep(point, point - Vec3::Z * DEEPEST_FALL);
        let is_floor = down.normal.z >= self.terrain.profile.min_ground_normal;
        (is_floor && self.terrain.trap_on(point, down.end).is_none()).then_some(down.end)
    }
}
