//! The level as the builder feels its way through it: single steps, falls, and what lies at their end.

use fragmind_game::{Game, MovementProfile};
use fragmind_movement::{Pose, Scene, liquid_depth};
use fragmind_world::{
    Aabb, Collision, Contents, Effect, Hit, Level, Motion, Mover, MoverId, MoverKind, Slide, Sweep, Trigger, TriggerId,
    Turn, Vec3, flat,
};

use crate::grid::{Cell, Footing, SAME_FLOOR, SPACING};

/// Room left around triggers, so that a bot which strays a little does not set one off.
const TRIGGER_MARGIN: Vec3 = Vec3::new(3.0, 3.0, 0.0);
/// The furthest that one is expected to fall.
pub(super) const DEEPEST_FALL: f32 = 4096.0;

/// What ends the floor on one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Wall,
    /// A drop, a steep slope or something deadly.
    Brink,
    Launcher(TriggerId),
}

pub(super) struct Terrain<'a> {
    pub level: &'a Level,
    pub game: &'a Game,
    pub profile: &'a MovementProfile,
    /// Movers where they rest. Those that never rest are left out.
    at_rest: Vec<Pose>,
    /// For each door that leads others and can be opened, the poses with it open.
    opened: Vec<Option<Vec<Pose>>>,
    /// The triggers that hurt or launch.
    traps: Vec<TriggerId>,
    /// What restless movers sweep through, each with the seconds of its cycle.
    crush_zones: Vec<(Aabb, f32)>,
    /// Places that can be walked through but are better left: ladders, the shafts of raised lifts, and the swing of doors.
    awkward_zones: Vec<Aabb>,
}

/// How a player gets about at one place: with which door open, and how upright.
#[derive(Clone, Copy)]
pub(super) struct Walker<'a> {
    pub scene: Scene<'a>,
    hull: &'a Aabb,
    profile: &'a MovementProfile,
}

struct Stride {
    /// Above the floor at its end.
    over: Vec3,
    /// It went over something steep or overhanging, which sweeps cannot judge as movement does.
    is_doubtful: bool,
}

impl<'a> Terrain<'a> {
    pub fn new(level: &'a Level, game: &'a Game) -> Self {
        let profile = &game.movement;
        let at_rest: Vec<Pose> = level.movers.iter().map(|mover| resting_pose(level, mover, profile)).collect();
        let open = |leader: MoverId| {
            let pose = |(mover, &rest): (&Mover, &Pose)| match mover.slide() {
                _ if mover.leader != leader => rest,
                Some(Slide { turn: Some(Turn { is_two_way: true, .. }), .. }) => Pose::ABSENT,
                _ => Pose::of(mover, 0.0, 1.0),
            };
            level.movers.iter().zip(&at_rest).map(pose).collect()
        };
        let opened = (0..level.movers.len() as MoverId).map(|id| can_be_opened(level, id).then(|| open(id))).collect();
        let traps = (0..).zip(&level.triggers).filter(|(_, trigger)| trigger.hurts() || trigger.launches());
        let restless = level.movers.iter().zip(&at_rest).filter(|(_, pose)| **pose == Pose::ABSENT);
        let crush_zones = restless
            .flat_map(|(mover, _)| swept_bounds(mover).into_iter().zip(mover.cycle().into_iter().cycle()))
            .collect();
        let awkward_zones =
            level.ladders.iter().map(|ladder| ladder.0).chain(level.movers.iter().flat_map(awkward_bounds)).collect();
        Self {
            level,
            game,
            profile,
            opened,
            traps: traps.map(|(id, _)| id).collect(),
            crush_zones,
            awkward_zones,
            at_rest,
        }
    }

    pub fn walker(&self, gate: Option<MoverId>, crouched: bool) -> Walker<'_> {
        let poses = gate.and_then(|gate| self.opened[usize::from(gate)].as_ref()).unwrap_or(&self.at_rest);
        Walker { scene: Scene::new(self.level, poses), hull: self.profile.hull(crouched), profile: self.profile }
    }

    pub fn resting_bounds(&self, mover: MoverId) -> Aabb {
        self.at_rest[usize::from(mover)].bounds
    }

    /// Of the restless movers that a player meets whose origin stays within `region`.
    pub fn longest_cycle_in(&self, region: Aabb) -> f32 {
        let met = self.crush_zones.iter().filter(|(zone, _)| zone.touched_by(&self.profile.standing).overlaps(&region));
        met.map(|&(_, cycle)| cycle).fold(0.0, f32::max)
    }

    pub fn is_restless(&self, mover: MoverId) -> bool {
        self.at_rest[usize::from(mover)] == Pose::ABSENT
    }

    /// Where a player in `cell` gets to by walking straight to above or below `to`.
    pub fn step(&self, cell: &Cell, to: Vec3) -> Result<Cell, Edge> {
        match self.step_at_own_height(cell, to) {
            // A swimmer can duck under a low roof where the bottom is too near to have cells of its own.
            Err(Edge::Wall) if cell.footing.contains(Footing::AFLOAT) => {
                let dive = self.walker(cell.gate(), false).sweep(cell.origin, cell.origin - Vec3::Z * 2.0 * SAME_FLOOR);
                dive.hit.ok_or(Edge::Wall)?;
                self.step_at_own_height(&self.cell(dive.end, dive.hit, cell.gate()), to).map_err(|_| Edge::Wall)
            }
            result => result,
        }
    }

    fn step_at_own_height(&self, cell: &Cell, to: Vec3) -> Result<Cell, Edge> {
        let mut gate = cell.gate();
        let mut crouched = cell.footing.contains(Footing::CROUCH);
        let Stride { over, is_doubtful } = loop {
            match self.walker(gate, crouched).stride(cell.origin, to) {
                Ok(stride) => break stride,
                Err(Some(Hit::Mover(id)))
                    if gate == cell.gate() && self.gate_of(id).is_some_and(|door| Some(door) != gate) =>
                {
                    gate = self.gate_of(id);
                }
                Err(_) if !crouched => crouched = true,
                Err(_) => return Err(self.trap_on(cell.origin, to).unwrap_or(Edge::Wall)),
            }
        };
        let walker = self.walker(gate, crouched);
        let down = walker.sweep(over, over.with_z(cell.origin.z - self.profile.step_height - 1.0));
        let is_floor = down.normal.z >= self.profile.min_ground_normal;
        let surface = if cell.footing.contains(Footing::AFLOAT) {
            Some(to.with_z(cell.origin.z)).filter(|&level| level.z > down.end.z && self.depth(level) == 2)
        } else {
            self.surface_between(over, down.end)
        };
        let origin = surface.unwrap_or(down.end);
        match self.trap_on(origin, origin) {
            Some(edge) => Err(edge),
            None if surface.is_some() || is_floor => {
                let next = self.cell(origin, down.hit.filter(|_| surface.is_none()), gate);
                // Only a low cell tells a bot to crouch, and the corner of a lamp can hang between two that are not.
                let is_snag = crouched && !(cell.footing | next.footing).intersects(Footing::CROUCH | Footing::SWIM);
                if is_snag || (is_doubtful && gate == cell.gate() && !self.can_walk(cell, &next)) {
                    Err(Edge::Wall)
                } else {
                    Ok(next)
                }
            }
            None if down.end.z > cell.origin.z => Err(Edge::Wall),
            None => Err(Edge::Brink),
        }
    }

    /// The door whose opening clears `mover` away.
    fn gate_of(&self, mover: MoverId) -> Option<MoverId> {
        let leader = self.level.movers[usize::from(mover)].leader;
        self.opened[usize::from(leader)].is_some().then_some(leader)
    }

    /// Describes the place at `origin`, which stands on `ground` or else floats.
    pub fn cell(&self, origin: Vec3, ground: Option<Hit>, gate: Option<MoverId>) -> Cell {
        let open = self.walker(gate, false);
        let must_crouch = !open.fits(origin);
        let (depth, liquid) = liquid_depth(origin, must_crouch, self.profile, &open.scene);
        let bounds = self.profile.standing.at(origin);
        let gate = gate.filter(|_| !self.walker(None, must_crouch).fits(origin));
        let deck = match ground {
            Some(Hit::Mover(id)) if self.level.movers[usize::from(id)].slide().is_some() => Some(id),
            _ => None,
        };
        let mut footing = Footing::empty();
        footing.set(Footing::CROUCH, must_crouch);
        footing.set(Footing::AFLOAT, ground.is_none());
        footing.set(Footing::SUBMERGED, ground.is_some() && depth >= 2);
        footing.set(Footing::GATE, gate.is_some());
        footing.set(Footing::DECK, gate.is_none() && deck.is_some());
        footing.set(Footing::SQUEEZED, flat(origin) != (flat(origin) / SPACING).round() * SPACING);
        footing.set(Footing::AWKWARD, self.awkward_zones.iter().any(|zone| zone.overlaps(&bounds)));
        footing.set(Footing::SWEPT, self.crush_zones.iter().any(|(zone, _)| zone.overlaps(&bounds)));
        footing.set(Footing::HARMFUL, liquid.intersects(Contents::HARMFUL) || footing.contains(Footing::SWEPT));
        Cell::new(origin, footing, gate.or(deck).unwrap_or(0))
    }

    /// How long a player can be expected to stay in the liquid at a cell.
    pub fn bearable_seconds(&self, cell: &Cell) -> f32 {
        const BEARABLE_DAMAGE: f32 = 45.0;
        let (depth, liquid) = liquid_depth(cell.origin, false, self.profile, &self.walker(None, false).scene);
        self.game
            .hazards
            .burn(liquid, depth)
            .map_or(f32::INFINITY, |burn| BEARABLE_DAMAGE * burn.interval / burn.damage as f32)
    }

    pub fn depth(&self, origin: Vec3) -> u8 {
        liquid_depth(origin, false, self.profile, &self.walker(None, false).scene).0
    }

    /// Where one floats who sinks from `top`, with the head out, to `bottom`, with the head under.
    pub fn surface_between(&self, top: Vec3, bottom: Vec3) -> Option<Vec3> {
        if self.depth(bottom) < 3 || self.depth(top) == 3 {
            return None;
        }
        let (mut dry, mut wet) = (top, bottom);
        while dry.z - wet.z > 1.0 {
            let middle = dry.midpoint(wet);
            *(if self.depth(middle) == 3 { &mut wet } else { &mut dry }) = middle;
        }
        Some(dry.with_z((dry.z + 0.5 * self.profile.eye_standing).min(top.z)))
    }

    /// The first trigger on a line that would hurt or launch a player.
    pub fn trap_on(&self, from: Vec3, to: Vec3) -> Option<Edge> {
        let hull = self.profile.standing.grown(TRIGGER_MARGIN);
        let region = hull.at(from).union(hull.at(to));
        let met = self.traps.iter().filter_map(|&id| {
            let trigger = &self.level.triggers[usize::from(id)];
            let share = match &trigger.volume.shape {
                _ if !trigger.volume.bounds.overlaps(&region) => None,
                None => trigger.volume.bounds.touched_by(&hull).entry(from, to).map(|(share, _)| share),
                Some(shape) => match shape.sweep(from, to, &hull, Contents::all()) {
                    Sweep { starts_solid: true, .. } => Some(0.0),
                    sweep => sweep.hit.map(|_| sweep.fraction),
                },
            };
            Some((share?, if trigger.hurts() { Edge::Brink } else { Edge::Launcher(id) }))
        });
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, edge)| edge)
    }

    /// Where a straight fall from `from` ends, on the floor or afloat. `Err` holds the end of one onto a steep slope.
    pub fn fall(&self, walker: &Walker<'_>, from: Vec3) -> Result<Vec3, Option<Vec3>> {
        let down = walker.sweep(from, from - Vec3::Z * DEEPEST_FALL);
        if down.hit.is_none() || down.starts_solid {
            return Err(None);
        }
        let surface = self.surface_between(from, down.end);
        let end = surface.unwrap_or(down.end);
        match self.trap_on(from, end) {
            Some(_) => Err(None),
            None if surface.is_none() && down.normal.z < self.profile.min_ground_normal => Err(Some(end)),
            None => Ok(end),
        }
    }
}

impl Walker<'_> {
    pub fn sweep(&self, from: Vec3, to: Vec3) -> Sweep {
        self.scene.sweep(from, to, self.hull, Contents::STOPS_PLAYERS)
    }

    pub fn fits(&self, origin: Vec3) -> bool {
        !self.scene.overlaps(origin, self.hull, Contents::STOPS_PLAYERS)
    }

    /// Moves level to over `to`, up any steps on the way, and ends above the floor. `Err` is what stands in the way.
    fn stride(&self, mut from: Vec3, to: Vec3) -> Result<Stride, Option<Hit>> {
        let (step, walkable) = (Vec3::Z * self.profile.step_height, self.profile.min_ground_normal);
        let mut is_doubtful = false;
        // Steep stairs have more than one step between two cells.
        for _ in 0..4 {
            let level = self.sweep(from, to.with_z(from.z));
            match level.hit {
                _ if level.starts_solid => return Err(level.hit),
                None => return Ok(Stride { over: level.end, is_doubtful }),
                Some(_) => is_doubtful |= level.normal.z != 0.0 && level.normal.z < walkable,
            }
            let raised = self.sweep(level.end, level.end + step).end;
            let ahead = self.sweep(raised, to.with_z(raised.z));
            if ahead.hit.is_none() {
                return Ok(Stride { over: ahead.end, is_doubtful });
            }
            let has_gained = ahead.end.distance(raised) >= 1.0;
            from = match has_gained.then(|| self.sweep(ahead.end, ahead.end - step)) {
                Some(down) if down.normal.z >= walkable => down.end,
                _ if matches!(level.hit, Some(Hit::Mover(_))) => return Err(level.hit),
                _ => return Err(ahead.hit),
            };
        }
        Err(None)
    }
}

/// A platform that bobs by less than a step counts as floor, and a hatch that opens under one's feet as a hole.
fn resting_pose(level: &Level, mover: &Mover, profile: &MovementProfile) -> Pose {
    match mover.motion {
        Motion::Slide(slide) if is_trapdoor(level, mover, &slide, profile) => Pose::of(mover, 0.0, 1.0),
        Motion::Slide(_) => Pose::of(mover, 0.0, 0.0),
        Motion::Train(ref stops) if stops.len() == 1 => Pose::at(mover, stops[0].position),
        Motion::Bob { centre, swing, .. } if 2.0 * swing.length() <= profile.step_height => Pose::at(mover, centre),
        _ => Pose::ABSENT,
    }
}

fn is_trapdoor(level: &Level, mover: &Mover, slide: &Slide, profile: &MovementProfile) -> bool {
    let bounds = mover.shape.bounds().at(slide.rest);
    let is_hatch = bounds.size().min_position() == 2 && (slide.far.z - slide.rest.z).abs() < profile.step_height;
    let near = Aabb::new(bounds.min - Vec3::Z * 256.0, bounds.max + Vec3::Z * profile.standing.size().z);
    let opens =
        |effect: &Effect| matches!(*effect, Effect::Move(id) if level.movers[usize::from(id)].leader == mover.leader);
    let is_above =
        |trigger: &&Trigger| trigger.volume.bounds.overlaps(&near) && trigger.volume.bounds.max.z > bounds.max.z;
    is_hatch
        && mover.kind == MoverKind::Door
        && level.triggers.iter().filter(is_above).any(|trigger| trigger.effects().any(opens))
}

fn swept_bounds(mover: &Mover) -> Vec<Aabb> {
    let at = |position: Vec3| mover.shape.bounds().at(position);
    match mover.motion {
        Motion::Bob { centre, swing, .. } => vec![at(centre).grown(swing.abs())],
        Motion::Spin { .. } => vec![Pose::of(mover, 0.0, 0.0).bounds],
        Motion::Train(ref stops) => {
            let legs = stops.iter().zip(stops.iter().cycle().skip(1));
            legs.map(|(stop, next)| at(stop.position).union(at(next.position))).collect()
        }
        Motion::Slide(_) => Vec::new(),
    }
}

fn awkward_bounds(mover: &Mover) -> Vec<Aabb> {
    let at = |progress: f32| Pose::of(mover, 0.0, progress).bounds;
    match mover.slide().filter(|_| mover.kind != MoverKind::Button) {
        Some(Slide { turn: Some(Turn { is_two_way: true, .. }), .. }) => vec![at(1.0), at(-1.0)],
        Some(Slide { turn: Some(_), .. }) => vec![at(1.0)],
        // A door that moves out of its own plane sweeps the floor in front of it.
        Some(slide)
            if slide.far.z == slide.rest.z
                && (slide.far - slide.rest).abs().max_position() == at(0.0).size().min_position()
                && slide.far != slide.rest =>
        {
            vec![at(0.0).union(at(1.0))]
        }
        Some(slide) if slide.far.z < slide.rest.z => {
            vec![Aabb::new(at(1.0).min, at(1.0).max.with_z(at(0.0).min.z - 1.0))]
        }
        _ => Vec::new(),
    }
}

fn can_be_opened(level: &Level, leader: MoverId) -> bool {
    let is_led = |id: MoverId| level.movers[usize::from(id)].leader == leader;
    let of_triggers = level.triggers.iter().flat_map(|trigger| &trigger.actions);
    let mut actions = of_triggers.chain(level.movers.iter().flat_map(|mover| &mover.actions));
    level.movers[usize::from(leader)].kind.is_gate()
        && (level.movers.iter().any(|mover| mover.leader == leader && (mover.shootable || mover.usable))
            || actions.any(|action| matches!(action.effect, Effect::Move(id) if is_led(id))))
}
