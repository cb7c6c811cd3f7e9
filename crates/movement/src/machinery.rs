//! The state of a level's movers and triggers.

use fragmind_game::MovementProfile;
use fragmind_world::{Action, Effect, Hit, Level, Motion, Mover, MoverId, MoverKind, PlayerId, TriggerId, Vec3};

use crate::shove::Shove;
use crate::{Body, Outcome, Pose, Scene};

/// A lift stays up for this many seconds after its rider last touched it.
const RIDER_HOLD: f64 = 1.0;
const USE_RANGE: f32 = 64.0;

/// Something that the level did, which the host may have to act on.
#[derive(Clone, Copy, Debug)]
pub enum Happening<'a> {
    /// Moves, pushes and teleports are carried out already; the other effects are the host's.
    Effect {
        player: Option<PlayerId>,
        effect: &'a Effect,
    },
    Crushed {
        player: PlayerId,
        damage: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Resting,
    Leaving,
    Waiting { until: f64 },
    Returning,
}

#[derive(Clone, Copy, Debug)]
struct Travel {
    phase: Phase,
    /// From 0 at rest to 1 at the far end.
    progress: f32,
    activator: Option<PlayerId>,
    /// Seconds by which a mover that never rests is ahead of the clock.
    lead: f64,
    /// 1, or -1 for a two-way door that turns its other way.
    swing: f32,
    /// What a shootable mover has taken so far.
    damage: f32,
    is_locked: bool,
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Trigger(TriggerId),
    Mover(MoverId),
    Spawn(usize),
}

impl Source {
    fn actions(self, level: &Level) -> &[Action] {
        match self {
            Self::Trigger(id) => &level.triggers[usize::from(id)].actions,
            Self::Mover(id) => &level.movers[usize::from(id)].actions,
            Self::Spawn(id) => &level.spawns[id].actions,
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Pending {
    due: f64,
    source: Source,
    action: usize,
    player: Option<PlayerId>,
}

/// Where a level's movers are and what its triggers are about to do.
#[derive(Clone, Debug, Default)]
pub struct Machinery {
    time: f64,
    poses: Vec<Pose>,
    travels: Vec<Travel>,
    /// When each trigger can fire again.
    ready_at: Vec<f64>,
    pending: Vec<Pending>,
    /// The host runs the map's script, and so the actions that only stand in for that are left out. No copy has this.
    #[doc(hidden)]
    pub is_scripted: bool,
}

#[doc(hidden)]
impl Machinery {
    /// Everything at rest, with the clock at `time`.
    pub fn new(level: &Level, time: f64) -> Self {
        let at_rest = |mover: &Mover| Travel {
            phase: Phase::Resting,
            progress: 0.0,
            activator: None,
            lead: 0.0,
            swing: 1.0,
            damage: 0.0,
            is_locked: mover.starts_locked,
        };
        Self {
            time,
            poses: level.movers.iter().map(|mover| Pose::of(mover, time, 0.0)).collect(),
            travels: level.movers.iter().map(at_rest).collect(),
            ready_at: level.triggers.iter().map(|trigger| time + f64::from(trigger.starts_after)).collect(),
            pending: Vec::new(),
            is_scripted: false,
        }
    }

    /// Like `clone_from`, without allocating once it has been done before.
    pub fn copy_from(&mut self, other: &Self) {
        self.time = other.time;
        self.poses.clone_from(&other.poses);
        self.travels.clone_from(&other.travels);
        self.ready_at.clone_from(&other.ready_at);
        self.pending.clone_from(&other.pending);
    }

    /// Becomes what `player` knows of `real`: the doors and lifts that someone else has set off are at rest, unless
    /// they are within `range` of `origin` or have changed the level for good.
    pub fn perceive(&mut self, real: &Self, level: &Level, (player, origin): (PlayerId, Vec3), range: f32) {
        self.copy_from(real);
        self.pending.retain(|pending| pending.player == Some(player));
        for (id, mover) in (0..).zip(&level.movers) {
            let travel = real.travels[usize::from(id)];
            let is_far = || {
                let way = Pose::of(mover, 0.0, 0.0).bounds.union(Pose::of(mover, 0.0, 1.0).bounds);
                way.nearest(origin).distance(origin) > range
            };
            let is_for_good = travel.phase == Phase::Waiting { until: f64::INFINITY };
            if travel.phase != Phase::Resting && travel.activator != Some(player) && !is_for_good && is_far() {
                self.place(level, id, 0.0, false);
            }
        }
    }

    pub fn poses(&self) -> &[Pose] {
        &self.poses
    }

    pub fn position(&self, mover: MoverId) -> Vec3 {
        self.poses[usize::from(mover)].position
    }

    pub fn scene<'a>(&'a self, level: &'a Level) -> Scene<'a> {
        Scene::new(level, &self.poses)
    }

    /// Whether a sliding mover is on its way to the far end, or there.
    pub fn is_set_off(&self, mover: MoverId) -> bool {
        matches!(self.travels[usize::from(mover)].phase, Phase::Leaving | Phase::Waiting { .. })
    }

    pub fn is_at_far_end(&self, mover: MoverId) -> bool {
        matches!(self.travels[usize::from(mover)].phase, Phase::Waiting { .. })
    }

    /// Whether a trigger will be able to fire within `seconds`.
    pub fn is_ready_within(&self, trigger: TriggerId, seconds: f32) -> bool {
        self.time + f64::from(seconds) + 1e-6 >= self.ready_at[usize::from(trigger)]
    }

    /// Until it is armed again.
    pub fn disarm(&mut self, trigger: TriggerId) {
        self.ready_at[usize::from(trigger)] = f64::INFINITY;
    }

    /// Who last set a mover off.
    pub fn activator(&self, mover: MoverId) -> Option<PlayerId> {
        self.travels[usize::from(mover)].activator
    }

    /// Sends a mover, and those that move with it, back to rest.
    pub fn send_back(&mut self, level: &Level, id: MoverId) {
        let leader = level.movers[usize::from(id)].leader;
        let team = level
            .movers
            .iter()
            .zip(&mut self.travels)
            .filter(|(mover, travel)| mover.leader == leader && travel.phase != Phase::Resting);
        team.for_each(|(_, travel)| travel.phase = Phase::Returning);
    }

    /// Lets a trigger fire now, whenever it was due.
    pub fn arm(&mut self, trigger: TriggerId) {
        self.ready_at[usize::from(trigger)] = self.time;
    }

    pub fn is_resting(&self, mover: MoverId) -> bool {
        self.travels[usize::from(mover)].phase == Phase::Resting
    }

    /// Whether a door or lift within a step of a player at `origin` is moving.
    pub fn is_in_motion_near(&self, origin: Vec3) -> bool {
        let is_moving = |travel: &Travel| matches!(travel.phase, Phase::Leaving | Phase::Returning);
        let is_near = |pose: &Pose| pose.bounds.grown(Vec3::splat(48.0)).contains(origin);
        self.travels.iter().zip(&self.poses).any(|(travel, pose)| is_moving(travel) && is_near(pose))
    }

    /// Puts a sliding mover `progress` of the way to its far end. There it waits; elsewhere it heads for the far
    /// end if `leaving`, and else for its rest.
    pub fn place(&mut self, level: &Level, id: MoverId, progress: f32, leaving: bool) {
        let mover = &level.movers[usize::from(id)];
        let Some(slide) = mover.slide() else { return };
        let phase = match progress {
            1.0.. => Phase::Waiting { until: self.time + f64::from(slide.wait) },
            _ if leaving => Phase::Leaving,
            ..=0.0 => Phase::Resting,
            _ => Phase::Returning,
        };
        self.travels[usize::from(id)] = Travel { phase, progress, ..self.travels[usize::from(id)] };
        self.poses[usize::from(id)] = Pose::of(mover, self.time, progress);
    }

    /// Puts a mover where a server shows it. It has been moving at `velocity`, or standing, for `seconds`.
    pub fn observe(&mut self, level: &Level, id: MoverId, position: Vec3, velocity: Vec3, seconds: f32) {
        let (index, mover) = (usize::from(id), &level.movers[usize::from(id)]);
        match mover.motion {
            Motion::Slide(slide) => {
                let way = slide.far - slide.rest;
                let progress = (position - slide.rest).dot(way) / way.length_squared().max(1e-6);
                let progress = if velocity == Vec3::ZERO { progress.round() } else { progress };
                self.place(level, id, progress.clamp(0.0, 1.0), velocity.dot(way) > 0.0);
                if let Phase::Waiting { until } = &mut self.travels[index].phase {
                    // One that is still there when its wait is over is being held.
                    *until = (*until - f64::from(seconds)).max(self.time + RIDER_HOLD);
                }
            }
            Motion::Train(ref stops) => {
                let left = position - velocity * seconds;
                let distance = |at: &usize| stops[*at].position.distance(left);
                let at = (0..stops.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
                let before: f32 = stops[..at].iter().map(|stop| stop.wait + stop.seconds_to_next).sum();
                let waited = if velocity == Vec3::ZERO { 0.0 } else { stops[at].wait };
                self.travels[index].lead = f64::from(before + waited + seconds) - self.time;
                self.poses[index] = Pose::at(mover, position);
            }
            // These follow the clock.
            Motion::Bob { .. } | Motion::Spin { .. } => {}
        }
    }

    /// Sends a mover, and those that move with it, to the far end, or keeps them there.
    pub fn set_off(&mut self, level: &Level, id: MoverId, activator: Option<PlayerId>) {
        let leader = level.movers[usize::from(id)].leader;
        for (mover, travel) in level.movers.iter().zip(&mut self.travels).filter(|(mover, _)| mover.leader == leader) {
            let Some(slide) = mover.slide().filter(|_| !travel.is_locked) else { continue };
            travel.phase = match (travel.phase, mover.kind) {
                (Phase::Resting, _) | (Phase::Returning, MoverKind::Door) => Phase::Leaving,
                (Phase::Waiting { .. }, MoverKind::Door) => Phase::Waiting { until: self.time + f64::from(slide.wait) },
                _ => continue,
            };
            travel.activator = activator;
        }
    }

    /// Like [`Self::set_off`], for a player at `origin`, from whom a two-way door swings away.
    fn open_from(&mut self, level: &Level, id: MoverId, player: PlayerId, origin: Vec3) {
        let (mover, travel) = (&level.movers[usize::from(id)], &mut self.travels[usize::from(id)]);
        if travel.phase == Phase::Resting
            && mover.slide().and_then(|slide| slide.turn).is_some_and(|turn| turn.is_two_way)
        {
            let distance = |progress: f32| Pose::of(mover, 0.0, progress).bounds.centre().distance(origin);
            travel.swing = if distance(-0.2) > distance(0.2) { -1.0 } else { 1.0 };
        }
        self.set_off(level, id, Some(player));
    }

    /// A locked mover finishes what it is doing, but is not set off again.
    pub fn lock(&mut self, level: &Level, id: MoverId, is_locked: bool) {
        let leader = level.movers[usize::from(id)].leader;
        let team = level.movers.iter().zip(&mut self.travels).filter(|(mover, _)| mover.leader == leader);
        team.for_each(|(_, travel)| travel.is_locked = is_locked);
    }

    /// A shot or a blast has hit `hit`.
    pub fn strike(&mut self, level: &Level, hit: Option<Hit>, damage: f32, shooter: Option<PlayerId>) {
        let Some(Hit::Mover(id)) = hit else { return };
        let (mover, travel) = (&level.movers[usize::from(id)], &mut self.travels[usize::from(id)]);
        if mover.shootable && travel.phase == Phase::Resting {
            travel.damage += damage;
            if travel.damage >= mover.health {
                travel.damage = 0.0;
                self.set_off(level, id, shooter);
            }
        }
    }

    /// Books what a spawn point does for the player who appears on it.
    pub fn spawned(&mut self, level: &Level, spawn: usize, player: PlayerId) {
        self.book(level, Source::Spawn(spawn), Some(player), |_| true);
    }

    /// Lets `body` set off what it has bumped into and the triggers that it is in. Called after each command.
    pub fn touch<'a>(
        &mut self,
        level: &'a Level,
        profile: &MovementProfile,
        (player, body): (PlayerId, &mut Body),
        outcome: &Outcome,
        mut tell: impl FnMut(Happening<'a>),
    ) {
        if let Some(id) = outcome.bumped_mover {
            self.bumped(level, id, player);
        }
        let (origin, hull) = (body.origin, *body.hull(profile));
        if outcome.operated
            && let Some(id) = self.within_reach(level, profile, body)
        {
            self.open_from(level, id, player, origin);
        }
        let (mut is_in_launcher, wind) = (false, std::mem::take(&mut body.wind));
        for (id, trigger) in (0..).zip(&level.triggers).filter(|(_, trigger)| trigger.volume.touches(origin, &hull)) {
            is_in_launcher |= body.launcher == Some(id);
            let is_unfit = body.keys & trigger.key != trigger.key || body.keys & trigger.gives_key() != 0;
            if !self.is_ready_within(id, 0.0) || is_unfit {
                continue;
            }
            body.keys &= !trigger.key;
            self.ready_at[usize::from(id)] = self.time + f64::from(trigger.cooldown);
            self.book(level, Source::Trigger(id), Some(player), |action| action.delay > 0.0);
            let is_scripted = self.is_scripted;
            let at_once =
                trigger.actions.iter().filter(|action| action.delay == 0.0 && !(is_scripted && action.is_scripted));
            for Action { effect, .. } in at_once {
                if let Effect::Move(mover) = *effect {
                    self.open_from(level, mover, player, origin);
                } else if let Effect::Lock { mover, is_locked } = *effect {
                    self.lock(level, mover, is_locked);
                } else if !(body.flying && matches!(effect, Effect::Push(_))) && body.launch(effect, profile) {
                    body.launches = body.launches.wrapping_add(u8::from(body.launcher.replace(id) != Some(id)));
                    is_in_launcher = true;
                }
                tell(Happening::Effect { player: Some(player), effect });
            }
            if body.origin != origin {
                break;
            }
        }
        if body.wind == Vec3::ZERO {
            // Whoever leaves a wind keeps its speed.
            body.velocity += wind.with_z(0.0);
        }
        if !is_in_launcher && !body.is_falling() {
            body.launcher = None;
        }
    }

    /// The nearest usable mover that `body` is close to and roughly faces.
    fn within_reach(&self, level: &Level, profile: &MovementProfile, body: &Body) -> Option<MoverId> {
        let (eye, centre) = (body.eye(profile), body.bounds(profile).centre());
        let distance = |id: &MoverId| self.poses[usize::from(*id)].bounds.nearest(centre).distance(centre);
        let is_faced = |id: &MoverId| {
            let bounds = self.poses[usize::from(*id)].bounds;
            [bounds.nearest(eye), bounds.centre()]
                .iter()
                .any(|&point| (point - eye).normalize_or_zero().dot(body.view.forward()) > 0.7)
        };
        let usable = (0..).zip(&level.movers).filter(|(_, mover)| mover.usable).map(|(id, _)| id);
        usable.filter(|id| distance(id) < USE_RANGE && is_faced(id)).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn bumped(&mut self, level: &Level, id: MoverId, player: PlayerId) {
        let mover = &level.movers[usize::from(id)];
        match (mover.kind, &mut self.travels[usize::from(id)].phase) {
            (MoverKind::Button, _) if !mover.shootable && !mover.usable => self.set_off(level, id, Some(player)),
            (MoverKind::Lift, Phase::Waiting { until }) => *until = until.max(self.time + RIDER_HOLD),
            _ => {}
        }
    }

    fn book(&mut self, level: &Level, source: Source, player: Option<PlayerId>, wanted: impl Fn(&Action) -> bool) {
        let actions = source
            .actions(level)
            .iter()
            .enumerate()
            .filter(|(_, action)| wanted(action) && !(self.is_scripted && action.is_scripted));
        let due = |action: &Action| self.time + f64::from(action.delay);
        self.pending.extend(actions.map(|(index, action)| Pending { due: due(action), source, action: index, player }));
    }

    /// Runs the movers for `seconds`, with the players whom they carry or push. `bodies` is indexed by player.
    pub fn advance<'a>(
        &mut self,
        level: &'a Level,
        profile: &MovementProfile,
        seconds: f32,
        bodies: &mut [Body],
        mut tell: impl FnMut(Happening<'a>),
    ) {
        self.time += f64::from(seconds);
        for (id, mover) in (0..).zip(&level.movers) {
            let (index, mut travel) = (usize::from(id), self.travels[usize::from(id)]);
            if let Motion::Slide(slide) = mover.motion {
                travel.progress += match travel.phase {
                    Phase::Leaving => seconds / slide.seconds,
                    Phase::Returning => -seconds / slide.seconds,
                    Phase::Waiting { until } if until <= self.time => {
                        self.travels[index].phase = Phase::Returning;
                        continue;
                    }
                    Phase::Resting | Phase::Waiting { .. } => continue,
                };
                travel.progress = travel.progress.clamp(0.0, 1.0);
            }
            let before = std::mem::replace(
                &mut self.poses[index],
                Pose::of(mover, self.time + travel.lead, travel.progress * travel.swing),
            );
            let shove = Shove { level, profile, poses: &self.poses, mover: id, before };
            let caught = bodies.iter().position(|body| shove.result(body).is_none()).map(|index| index as PlayerId);
            if let Some(player) = caught {
                tell(Happening::Crushed { player, damage: mover.crush.damage_per_second * seconds });
            }
            if caught.is_some() && mover.slide().is_some() {
                self.poses[index] = before;
                if mover.crush.reverses {
                    self.reverse(level, mover.leader);
                }
                continue;
            }
            for body in bodies.iter_mut() {
                *body = shove.result(body).unwrap_or(*body);
            }
            self.arrive(level, id, travel);
        }
        while let Some(at) = self.pending.iter().position(|pending| pending.due <= self.time) {
            let Pending { source, action, player, .. } = self.pending.remove(at);
            let effect = &source.actions(level)[action].effect;
            if let Effect::Move(mover) = *effect {
                self.set_off(level, mover, player);
            } else if let Effect::Lock { mover, is_locked } = *effect {
                self.lock(level, mover, is_locked);
            } else if let Some(body) = player.and_then(|player| bodies.get_mut(usize::from(player))) {
                body.launch(effect, profile);
            }
            tell(Happening::Effect { player, effect });
        }
    }

    /// Stores a mover's progress, and starts its wait or its rest if that is the end of its way.
    fn arrive(&mut self, level: &Level, id: MoverId, mut travel: Travel) {
        match (travel.phase, level.movers[usize::from(id)].slide()) {
            (Phase::Leaving, Some(slide)) if travel.progress >= 1.0 => {
                travel.phase = Phase::Waiting { until: self.time + f64::from(slide.wait) };
                self.book(level, Source::Mover(id), travel.activator, |_| true);
            }
            (Phase::Returning, _) if travel.progress <= 0.0 => travel.phase = Phase::Resting,
            _ => {}
        }
        self.travels[usize::from(id)] = travel;
    }

    fn reverse(&mut self, level: &Level, leader: MoverId) {
        for (_, travel) in level.movers.iter().zip(&mut self.travels).filter(|(mover, _)| mover.leader == leader) {
            travel.phase = match travel.phase {
                Phase::Leaving => Phase::Returning,
                Phase::Returning => Phase::Leaving,
                still => still,
            };
        }
    }
}
