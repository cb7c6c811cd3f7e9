//! Everything that moves, gathered from one frame or from those of several bots.

use std::collections::BTreeMap;

use fragmind_bot::{Dropped, Frame, Missile, Player, SoundKind, Status, Venue};
use fragmind_movement::Pose;
use fragmind_world::{Aabb, Angles, Collision, Contents, ObjectiveState, PlayerId, Team, Vec3, flat};
use serde_json::{Value, json};

use super::place;
use crate::BotSpec;

/// Seconds for which a player whom no frame shows is still drawn.
const LINGERING: f64 = 0.06;

#[derive(Default)]
pub(super) struct Figure {
    pub name: String,
    pub spec: Option<BotSpec>,
    pub seen: Player,
    seen_at: f64,
    view: Angles,
    /// Health and armour, if the host tells them.
    vitals: Option<[i32; 2]>,
    pub score: Option<i32>,
    pub kills: u32,
    pub deaths: u32,
    pub died_at: Option<f64>,
}

#[derive(Default)]
pub(super) struct Snapshot {
    pub time: f64,
    pub players: BTreeMap<PlayerId, Figure>,
    /// These three are of all the frames since the last flush.
    missiles: BTreeMap<u32, Missile>,
    dropped: BTreeMap<u32, Dropped>,
    pickups: Vec<bool>,
    /// Where each player's last instant shot went.
    shots: BTreeMap<PlayerId, Value>,
}

impl Snapshot {
    pub fn take_in<'a>(
        &mut self,
        venue: &Venue,
        frame: &Frame<'_>,
        statuses: impl Iterator<Item = (PlayerId, &'a Status)>,
    ) {
        self.time = frame.time;
        for player in frame.players {
            let figure = self.players.entry(player.id).or_default();
            (figure.seen, figure.seen_at) = (*player, frame.time);
            if figure.vitals.is_none() && flat(player.velocity).length() > 1.0 {
                figure.view = Angles::towards(flat(player.velocity));
            }
        }
        for (id, Status { team, body, inventory, weapon, .. }) in
            statuses.filter(|(_, status)| status.inventory.is_alive())
        {
            let figure = self.players.entry(id).or_default();
            figure.seen = Player {
                team: *team,
                origin: body.origin,
                crouched: body.crouched,
                weapon: Some(*weapon),
                ..figure.seen
            };
            (figure.seen_at, figure.view, figure.vitals) =
                (frame.time, body.view, Some([inventory.health, inventory.armour]));
        }
        self.players.retain(|&id, figure| {
            let name = frame.names.get(usize::from(id));
            name.into_iter().for_each(|name| figure.name.clone_from(name));
            name.is_none_or(|name| !name.is_empty())
        });
        self.missiles.extend(frame.missiles.iter().map(|missile| (missile.id, *missile)));
        self.dropped.extend(frame.dropped.iter().map(|dropped| (dropped.id, *dropped)));
        self.pickups.resize(frame.pickups.len(), false);
        self.pickups.iter_mut().zip(frame.pickups).for_each(|(known, is_there)| *known |= is_there);
        self.trace_shots(venue, frame);
    }

    fn trace_shots(&mut self, venue: &Venue, frame: &Frame<'_>) {
        for sound in frame.sounds {
            let SoundKind::Shot(weapon) = sound.kind else { continue };
            let (kind, shooter) = (&venue.game.weapons[weapon], self.players.get(&sound.player));
            let Some(shooter) = shooter.filter(|shooter| shooter.vitals.is_some() && kind.projectile.is_none()) else {
                continue;
            };
            let eye = venue.game.movement.eye(shooter.seen.origin, shooter.seen.crouched);
            let far = eye + shooter.view.forward() * kind.range.min(8192.0);
            let end = frame.machinery.scene(&venue.level).sweep(eye, far, &Aabb::POINT, Contents::SOLID).end;
            let others = frame.players.iter().filter(|player| player.id != sound.player);
            let hits = others.filter_map(|player| venue.game.movement.standing.at(player.origin).entry(eye, end));
            let end = eye.lerp(end, hits.fold(1.0, |nearest: f32, (share, _)| nearest.min(share)));
            self.shots.insert(sound.player, json!({ "weapon": weapon, "from": place(eye), "to": place(end) }));
        }
    }

    pub fn flush(&mut self, venue: &Venue, frame: &Frame<'_>) -> Value {
        let things = self.things(frame);
        let mover = |pose: &Pose| {
            let turn = pose.rotation.map(|turn| turn.to_array().map(|part| (part * 1000.0) as i32));
            (*pose != Pose::ABSENT).then(|| json!([place(pose.position), turn]))
        };
        json!({
            "players": Vec::from_iter(self.players.iter().map(|(&id, figure)| figure.describe(id, frame.time))),
            "things": things,
            "shots": Vec::from_iter(std::mem::take(&mut self.shots).into_values()),
            "pickups": String::from_iter(self.pickups.drain(..).map(|is_there| if is_there { '1' } else { '0' })),
            "movers": Vec::from_iter(frame.machinery.poses().iter().map(mover)),
            "scores": venue.mode.has_teams().then(|| Vec::from_iter(Team::first(frame.scores.len()).map(|team| frame.scores.get(team.index()).unwrap_or(&0)))),
        })
    }

    fn things(&mut self, frame: &Frame<'_>) -> Vec<Value> {
        let thing = |kind: &str, id: u32, at: Vec3, team: Option<Team>| json!({ "kind": kind, "id": id, "at": place(at), "team": team });
        let missiles = std::mem::take(&mut self.missiles)
            .into_values()
            .map(|missile| thing("missile", missile.id, missile.origin, None));
        let dropped =
            std::mem::take(&mut self.dropped).into_values().map(|item| thing("dropped", item.id, item.origin, None));
        let objectives = frame.objectives.iter().filter_map(|objective| {
            let at = match objective.state {
                ObjectiveState::Home => objective.home,
                ObjectiveState::Carried(_) | ObjectiveState::Dropped => objective.position?,
                ObjectiveState::Inactive => return None,
            };
            Some(thing(objective.label, objective.id, at, objective.owner))
        });
        let buildings =
            frame.buildings.iter().map(|built| thing(built.kind.name(), built.id, built.origin, built.team));
        missiles.chain(dropped).chain(objectives).chain(buildings).collect()
    }
}

impl Figure {
    fn describe(&self, id: PlayerId, time: f64) -> Value {
        let is_shown = time - self.seen_at < LINGERING && self.died_at.is_none_or(|died_at| died_at < self.seen_at);
        let view = [self.view.pitch, self.view.yaw].map(|degrees| f64::from((degrees * 5.0).round()) / 5.0);
        json!({
            "id": id,
            "name": self.name,
            "team": self.seen.team,
            "bot": self.spec.map(|spec| format!("{}, {}", spec.brain, spec.skill_name())),
            "at": is_shown.then(|| place(self.seen.origin)),
            "view": view,
            "crouched": self.seen.crouched,
            "weapon": self.seen.weapon,
            "vitals": self.vitals,
            "tally": [self.score.unwrap_or(self.kills as i32), self.kills as i32, self.deaths as i32],
        })
    }
}
