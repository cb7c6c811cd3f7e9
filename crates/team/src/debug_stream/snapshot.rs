//! The `snapshot` message: everything that moves, gathered from one frame or from those of several
//! bots.

use std::collections::BTreeMap;

use fragmind_bot::{Dropped, Frame, Missile, Player, SoundKind, Status, Venue};
use fragmind_movement::Pose;
use fragmind_world::{
    Aabb, Angles, Collision, Contents, ObjectiveState, PlayerId, Team, Vec3, flat,
};
use serde_json::{Value, json};

use super::encoding::point;
use crate::recruit::BotSpec;

/// A player whom no frame shows any more is still drawn for this long.
const LINGER_SECONDS: f64 = 0.06;
/// A player whose view is not known is drawn facing their motion, if they are faster than this.
const MIN_FACING_SPEED: f32 = 1.0;
const MAX_TRACER_LENGTH: f32 = 8192.0;
const VIEW_STEPS_PER_DEGREE: f32 = 5.0;
/// The parts of a mover's rotation are sent as whole multiples of one over this.
const ROTATION_SCALE: f32 = 1000.0;

#[derive(Clone, Copy)]
struct Vitals {
    health: i32,
    armour: i32,
}

/// What is known of one player.
#[derive(Default)]
pub(super) struct PlayerEntry {
    pub name: String,
    pub spec: Option<BotSpec>,
    pub last_seen: Player,
    seen_at: f64,
    view: Angles,
    /// These are known only of players whose status the host gives, as is their view.
    vitals: Option<Vitals>,
    pub score: Option<i32>,
    pub kills: u32,
    pub deaths: u32,
    pub died_at: Option<f64>,
}

/// Everything but the players is gathered from all the frames since the last flush.
#[derive(Default)]
pub(super) struct Snapshot {
    pub time: f64,
    pub players: BTreeMap<PlayerId, PlayerEntry>,
    missiles: BTreeMap<u32, Missile>,
    dropped: BTreeMap<u32, Dropped>,
    pickups: Vec<bool>,
    /// Where each player's last hitscan shot went.
    shots: BTreeMap<PlayerId, Value>,
}

impl Snapshot {
    pub fn record<'a>(
        &mut self,
        venue: &Venue,
        frame: &Frame<'_>,
        statuses: impl Iterator<Item = (PlayerId, &'a Status)>,
    ) {
        self.time = frame.time;
        for player in frame.players {
            self.players
                .entry(player.id)
                .or_default()
                .record_sighting(player, frame.time);
        }
        for (id, status) in statuses.filter(|(_, status)| status.inventory.is_alive()) {
            self.players
                .entry(id)
                .or_default()
                .record_status(status, frame.time);
        }
        self.record_names(frame);

        self.missiles
            .extend(frame.missiles.iter().map(|missile| (missile.id, *missile)));
        self.dropped
            .extend(frame.dropped.iter().map(|dropped| (dropped.id, *dropped)));
        self.pickups.resize(frame.pickups.len(), false);
        for (was_present, is_present) in self.pickups.iter_mut().zip(frame.pickups) {
            *was_present |= is_present;
        }
        self.trace_shots(venue, frame);
    }

    /// An empty name means that the player has left.
    fn record_names(&mut self, frame: &Frame<'_>) {
        self.players.retain(|&id, entry| {
            let Some(name) = frame.names.get(usize::from(id)) else {
                return true;
            };
            entry.name.clone_from(name);
            !name.is_empty()
        });
    }

    fn trace_shots(&mut self, venue: &Venue, frame: &Frame<'_>) {
        for sound in frame.sounds {
            let SoundKind::Shot(weapon_id) = sound.kind else {
                continue;
            };
            let weapon = &venue.game.weapons[weapon_id];
            let Some(shooter) = self.players.get(&sound.player) else {
                continue;
            };
            if shooter.vitals.is_none() || weapon.projectile.is_some() {
                continue;
            }
            let eye = venue
                .game
                .movement
                .eye(shooter.last_seen.origin, shooter.last_seen.crouched);
            let limit = eye + shooter.view.forward() * weapon.range.min(MAX_TRACER_LENGTH);
            let end = end_of_shot(venue, frame, sound.player, eye, limit);
            self.shots.insert(
                sound.player,
                json!({ "weapon": weapon_id, "from": point(eye), "to": point(end) }),
            );
        }
    }

    /// Returns the message, and starts to gather the next.
    pub fn flush(&mut self, venue: &Venue, frame: &Frame<'_>) -> Value {
        let things = self.take_things(frame);
        let players = self
            .players
            .iter()
            .map(|(&id, entry)| entry.describe(id, frame.time));
        let shots = std::mem::take(&mut self.shots).into_values();
        let pickups = self
            .pickups
            .drain(..)
            .map(|is_present| if is_present { '1' } else { '0' });
        let scores = Team::first(frame.scores.len())
            .map(|team| frame.scores.get(team.index()).unwrap_or(&0));
        json!({
            "players": Vec::from_iter(players),
            "things": things,
            "shots": Vec::from_iter(shots),
            "pickups": String::from_iter(pickups),
            "movers": Vec::from_iter(frame.machinery.poses().iter().map(describe_pose)),
            "seconds_left": frame.seconds_left.map(|seconds| seconds.ceil() as i32),
            "scores": venue.mode.has_teams().then(|| Vec::from_iter(scores)),
        })
    }

    /// Lists the missiles, dropped items, objectives, smoke and buildings.
    fn take_things(&mut self, frame: &Frame<'_>) -> Vec<Value> {
        let mut things = Vec::new();
        for missile in std::mem::take(&mut self.missiles).into_values() {
            things.push(thing("missile", missile.id, missile.origin, None));
        }
        for item in std::mem::take(&mut self.dropped).into_values() {
            things.push(thing("dropped", item.id, item.origin, None));
        }
        for objective in frame.objectives {
            let position = match objective.state {
                ObjectiveState::Home => Some(objective.home),
                ObjectiveState::Carried(_) | ObjectiveState::Dropped => objective.position,
                ObjectiveState::Inactive => None,
            };
            if let Some(position) = position {
                let mut described = thing(objective.label, objective.id, position, objective.owner);
                if let Some(hold) = objective.hold() {
                    described["radius"] = hold.radius.into();
                }
                things.push(described);
            }
        }
        for (id, concealment) in (0..).zip(frame.concealments) {
            let mut described = thing("smoke", id, concealment.centre, None);
            described["radius"] = concealment.radius.into();
            things.push(described);
        }
        for building in frame.buildings {
            things.push(thing(
                building.kind.name(),
                building.id,
                building.origin,
                building.team,
            ));
        }
        things
    }
}

impl PlayerEntry {
    fn record_sighting(&mut self, player: &Player, time: f64) {
        self.last_seen = *player;
        self.seen_at = time;
        if self.vitals.is_none() && flat(player.velocity).length() > MIN_FACING_SPEED {
            self.view = Angles::towards(flat(player.velocity));
        }
    }

    fn record_status(&mut self, status: &Status, time: f64) {
        self.last_seen.team = status.team;
        self.last_seen.origin = status.body.origin;
        self.last_seen.crouched = status.body.crouched;
        self.last_seen.weapon = Some(status.weapon);
        self.seen_at = time;
        self.view = status.body.view;
        self.vitals = Some(Vitals {
            health: status.inventory.health,
            armour: status.inventory.armour,
        });
    }

    fn describe(&self, id: PlayerId, time: f64) -> Value {
        let is_alive = self.died_at.is_none_or(|died_at| died_at < self.seen_at);
        let is_shown = is_alive && time - self.seen_at < LINGER_SECONDS;
        let score = self.score.unwrap_or(self.kills as i32);
        let mut described = json!({
            "id": id,
            "name": self.name,
            "team": self.last_seen.team,
            "bot": self.spec.map(|spec| format!("{}, {}", spec.brain, spec.skill_name())),
            "at": is_shown.then(|| point(self.last_seen.origin)),
            "view": [round_angle(self.view.pitch), round_angle(self.view.yaw)],
            "crouched": self.last_seen.crouched,
            "weapon": self.last_seen.weapon,
            "vitals": self.vitals.map(|vitals| [vitals.health, vitals.armour]),
            "tally": [score, self.kills as i32, self.deaths as i32],
        });
        if !is_alive {
            described["died_at"] = json!(point(self.last_seen.origin));
        }
        described
    }
}

/// Returns where a shot from `eye` towards `limit` meets the level or another player.
fn end_of_shot(
    venue: &Venue,
    frame: &Frame<'_>,
    shooter: PlayerId,
    eye: Vec3,
    limit: Vec3,
) -> Vec3 {
    let scene = frame.machinery.scene(&venue.level);
    let wall = scene.sweep(eye, limit, &Aabb::POINT, Contents::SOLID).end;
    let others = frame.players.iter().filter(|player| player.id != shooter);
    let hits = others.filter_map(|player| {
        venue
            .game
            .movement
            .standing
            .at(player.origin)
            .entry(eye, wall)
    });
    let nearest_fraction = hits.map(|(fraction, _)| fraction).fold(1.0, f32::min);
    eye.lerp(wall, nearest_fraction)
}

fn describe_pose(pose: &Pose) -> Value {
    if *pose == Pose::ABSENT {
        return Value::Null;
    }
    let rotation = pose.rotation.map(|rotation| {
        rotation
            .to_array()
            .map(|part| (part * ROTATION_SCALE) as i32)
    });
    json!([point(pose.position), rotation])
}

fn thing(kind: &str, id: u32, position: Vec3, team: Option<Team>) -> Value {
    json!({ "kind": kind, "id": id, "at": point(position), "team": team })
}

fn round_angle(degrees: f32) -> f64 {
    f64::from((degrees * VIEW_STEPS_PER_DEGREE).round()) / f64::from(VIEW_STEPS_PER_DEGREE)
}
