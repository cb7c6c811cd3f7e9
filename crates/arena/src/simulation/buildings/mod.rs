//! Sentries, dispensers and teleporters: their state, and how they appear, run and are removed.

mod damage;
mod dispenser;
mod engineer;
mod sentry;
mod teleporter;

use fragmind::native::{Building, Vec3};
use fragmind_game::{Buildings, Playfield};
use fragmind_world::{Aabb, Angles, BuildingKind, PlayerId, SiteKind, Team};

use super::{BuildingAction, Event, Match};

/// A sentry belongs to a hint that is nearer than this.
const MAX_HINT_DISTANCE: f32 = 64.0;
/// Construction goes from 0 to this.
const COMPLETE: f32 = 1.0;

/// A building, with what only the game knows of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct BuildingState {
    /// This is the part that the bots are told of.
    visible: Building,
    /// A building that the map has from the start stands at the level's site with this index.
    site: Option<usize>,
    is_enabled: bool,
    is_invulnerable: bool,
    aim: Angles,
    /// A sentry's gun, or a teleporter, can next be used at this time.
    ready_at: f64,
    rockets_ready_at: f64,
}

impl BuildingState {
    fn bounds(&self) -> Aabb {
        Buildings::bounds(self.visible.kind).at(self.visible.origin)
    }

    fn is_working(&self) -> bool {
        self.is_enabled && self.visible.progress >= COMPLETE
    }

    fn is_destroyed(&self) -> bool {
        self.visible.health <= 0
    }
}

impl Match {
    pub fn buildings(&self) -> impl Iterator<Item = &Building> {
        self.buildings.iter().map(|building| &building.visible)
    }

    /// Lists the boxes that a player cannot walk through.
    pub(super) fn solid_buildings(&self, id: PlayerId) -> Vec<Aabb> {
        let team = self.player(id).team;
        let solid = self
            .buildings
            .iter()
            .filter(|building| building.visible.blocks(id, team));
        solid.map(BuildingState::bounds).collect()
    }

    /// Replaces all buildings with those that the map has from the start.
    pub(super) fn place_map_buildings(&mut self, playfield: &Playfield) {
        self.buildings.clear();
        let Some(rules) = &playfield.game.buildings else {
            return;
        };
        for (index, site) in playfield.level.sites.iter().enumerate() {
            let SiteKind::Building {
                kind,
                level,
                is_invulnerable,
                ..
            } = site.kind
            else {
                continue;
            };
            let level = level.min(Buildings::MAX_LEVEL);
            let building = self.add_building(rules, kind, site.team, site.origin);
            building.site = Some(index);
            building.is_invulnerable = is_invulnerable;
            building.visible.progress = COMPLETE;
            building.visible.level = level;
            building.visible.health = rules.blueprint(kind).health[level];
        }
    }

    fn add_building(
        &mut self,
        rules: &Buildings,
        kind: BuildingKind,
        team: Option<Team>,
        origin: Vec3,
    ) -> &mut BuildingState {
        self.last_building_id += 1;
        let health = rules.blueprint(kind).health[0];
        self.buildings.push_mut(BuildingState {
            visible: Building::new(self.last_building_id, kind, team, origin, health),
            site: None,
            is_enabled: true,
            is_invulnerable: false,
            aim: Angles::default(),
            ready_at: 0.0,
            rockets_ready_at: 0.0,
        })
    }

    pub(super) fn update_buildings(&mut self, playfield: &Playfield, dt: f32) {
        let Some(rules) = &playfield.game.buildings else {
            return;
        };
        // A sentry's own rocket can change the list, so each building is updated as a copy, and is
        // looked for again afterwards.
        let mut index = 0;
        while index < self.buildings.len() {
            let mut building = self.buildings[index];
            let build_seconds = rules.blueprint(building.visible.kind).build_seconds.max(dt);
            building.visible.progress =
                (building.visible.progress + dt / build_seconds).min(COMPLETE);
            match building.visible.kind {
                BuildingKind::Sentry => self.update_sentry(playfield, rules, &mut building, dt),
                BuildingKind::Entrance => self.update_entrance(playfield, rules, &mut building),
                BuildingKind::Dispenser => self.update_dispenser(playfield, rules, &mut building),
                // An exit does nothing by itself, and the enum is non-exhaustive.
                _ => {}
            }
            if let Some(stored) = self
                .buildings
                .iter_mut()
                .find(|stored| stored.visible.id == building.visible.id)
            {
                *stored = building;
            }
            index += 1;
        }
    }

    /// Returns the index of the building that the map has placed at a site, if it still stands.
    pub(crate) fn building_at_site(&self, site: usize) -> Option<usize> {
        self.buildings
            .iter()
            .position(|building| building.site == Some(site))
    }

    /// Gives an input of the map's script, in lower case, to the building with this index.
    pub(crate) fn send_building_input(&mut self, index: usize, input: &str, value: f32) {
        let building = &mut self.buildings[index];
        match input {
            "enable" => building.is_enabled = true,
            "disable" => building.is_enabled = false,
            "sethealth" => building.visible.health = value as i32,
            "addhealth" => building.visible.health += value as i32,
            "removehealth" => building.visible.health -= value as i32,
            "kill" => building.visible.health = 0,
            _ => {}
        }
        self.destroy_buildings(None, BuildingState::is_destroyed);
    }

    /// Destroys the buildings of a player who leaves, unless the map's script has them stand on.
    pub(super) fn abandon_buildings(&mut self, id: PlayerId) {
        let is_theirs = |building: &BuildingState| building.visible.owner == Some(id);
        if !self.player(id).script.keeps_buildings {
            return self.destroy_buildings(None, is_theirs);
        }
        for building in self
            .buildings
            .iter_mut()
            .filter(|building| is_theirs(building))
        {
            building.visible.owner = None;
        }
    }

    /// Removes the selected buildings, and tells the event log and the map's script.
    fn destroy_buildings(
        &mut self,
        attacker: Option<PlayerId>,
        is_selected: impl Fn(&BuildingState) -> bool,
    ) {
        while let Some(index) = self.buildings.iter().position(&is_selected) {
            let building = self.buildings.remove(index);
            self.log(Event::Building {
                building: building.visible,
                action: BuildingAction::Break,
                player: attacker,
            });
            if let Some(site) = building.site {
                self.signals.push((site, "OnDestroyed", attacker));
            }
            if building.visible.kind == BuildingKind::Sentry
                && let Some(hint) = self.sentry_hint_near(building.visible.origin)
            {
                self.signals.push((hint, "OnSentryGunDestroyed", attacker));
            }
        }
    }

    fn sentry_hint_near(&self, origin: Vec3) -> Option<usize> {
        self.playfield.level.sites.iter().position(|site| {
            matches!(site.kind, SiteKind::SentryHint { .. })
                && site.origin.distance(origin) < MAX_HINT_DISTANCE
        })
    }
}
