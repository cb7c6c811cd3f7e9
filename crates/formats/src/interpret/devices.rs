//! The entities that take inputs and fire outputs, and the places that Team Fortress 2's bots are scripted with.

use fragmind_world::{
    BuildingKind, Collision, Connection, Device, EntityTrigger, Level, Site, SiteKind, Spawn, Team, Trigger, TriggerId,
};

use super::{Interpreter, Keys, Thing};
use fragmind_world::standing_at;

/// A bot cannot be sure to get nearer to a point than this.
const LEAST_RANGE: f32 = 24.0;

impl Interpreter<'_> {
    /// Adds them to `level`, with their sites and spawn points. `own_triggers` are the things that its triggers are.
    pub(super) fn add_devices(&self, level: &mut Level, own_triggers: &[usize]) {
        let in_play = self.things.iter().enumerate().filter(|(_, thing)| thing.in_play);
        for ((at, thing), placed) in in_play.zip(std::sync::Arc::clone(&level.entities).iter()) {
            let connections: Vec<Connection> = Connection::all_of(thing.entity).collect();
            let site = thing.fortress_site(&*level.collision).map(|site| {
                level.sites.push(site);
                level.sites.len() - 1
            });
            let spawn = ["bot_generator", "bot_proxy"].contains(&&*thing.class).then(|| {
                let origin = standing_at(thing.entity.origin(), &*level.collision) + fragmind_world::Vec3::Z;
                level.spawns.push(Spawn {
                    origin,
                    yaw: thing.entity.angles().yaw,
                    team: None,
                    in_play: false,
                    actions: Vec::new(),
                });
                level.spawns.len() - 1
            });
            if thing.name().is_none() && connections.is_empty() && site.or(spawn).is_none() {
                continue;
            }
            let volume = || {
                Some(Trigger::new(self.volume(thing.model?), Vec::new(), thing.entity.number("wait").unwrap_or(0.2)))
            };
            let trigger = thing.class.starts_with("trigger_").then(|| self.trigger(thing).or_else(volume)).flatten();
            level.devices.push(Device {
                class: thing.class.clone(),
                name: thing.name().unwrap_or_default().to_owned(),
                keys: thing.entity.clone(),
                connections,
                mover: thing.mover,
                starts_open: thing.class.starts_with("func_door") && self.starts_open(thing),
                trigger: trigger.map(|trigger| EntityTrigger {
                    trigger,
                    level_id: own_triggers.binary_search(&at).ok().map(|id| id as TriggerId),
                }),
                site: site.or(placed.site),
                spawn,
            });
        }
        link_sites(level);
    }
}

/// Each action point to the next, and each teleporter to its match.
fn link_sites(level: &mut Level) {
    let Level { devices, sites, .. } = level;
    for (device, site) in devices.iter().filter_map(|device| Some((device, device.site?))) {
        let named = |key: &str| {
            let name = device.keys.get(key)?;
            devices.iter().find(|other| other.class == device.class && other.is_named(name))?.site
        };
        match &mut sites[site].kind {
            SiteKind::ActionPoint { next, .. } => *next = named("next_action_point"),
            SiteKind::Building { partner, .. } => *partner = named("matchingTeleporter"),
            _ => {}
        }
    }
}

impl Thing<'_> {
    fn fortress_site(&self, world: &dyn Collision) -> Option<Site> {
        let (entity, origin) = (self.entity, standing_at(self.entity.origin(), world));
        let building = |kind: BuildingKind| SiteKind::Building {
            kind,
            level: entity.number("defaultupgrade").unwrap_or(0.0) as usize,
            is_invulnerable: entity.has_flag(2),
            partner: None,
        };
        let kind = match self.class.as_str() {
            "bot_action_point" => SiteKind::ActionPoint {
                height: (entity.origin().z + 24.0 - origin.z).max(0.0),
                range: entity.number("desired_distance").unwrap_or(0.0).max(LEAST_RANGE),
                stay: entity.number("stay_time").unwrap_or(0.0).max(0.0),
                next: None,
            },
            "bot_hint_sentrygun" => SiteKind::SentryHint { is_sticky: entity.non_zero("sticky").is_some() },
            "obj_sentrygun" => building(BuildingKind::Sentry),
            "obj_teleporter" if entity.number("teleporterType") == Some(2.0) => building(BuildingKind::Exit),
            "obj_teleporter" => building(BuildingKind::Entrance),
            _ => return None,
        };
        Some(Site {
            name: self.name().unwrap_or(&self.class).to_owned(),
            team: entity.number("TeamNum").and_then(Team::numbered),
            origin,
            kind,
        })
    }
}
