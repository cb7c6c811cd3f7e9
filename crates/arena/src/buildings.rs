//! Sentries and teleporters, and the engineers' work on them.

use fragmind::native::{Building, Vec3};
use fragmind_game::{Buildings, Playfield, WeaponAction};
use fragmind_world::{Aabb, Angles, BuildingKind, Collision, PlayerId, SiteKind, Team};

use crate::damage::Blow;
use crate::missiles::Blast;
use crate::shots::Shot;
use crate::{Cause, Deed, Event, Match};

/// A passenger stands within this distance of an entrance, at no more than this speed.
const BOARDING: [f32; 2] = [32.0, 60.0];
/// Seconds of building that a blow of the wrench saves.
const BLOW_SECONDS: f32 = 1.0;

/// A building, with what only the game knows of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Works {
    pub shown: Building,
    pub site: Option<usize>,
    pub is_enabled: bool,
    is_invulnerable: bool,
    aim: Angles,
    /// When its gun or its teleporter can next be used, and its rockets.
    ready_at: [f64; 2],
}

impl Works {
    fn bounds(&self) -> Aabb {
        Buildings::bounds(self.shown.kind).at(self.shown.origin)
    }

    fn is_working(&self) -> bool {
        self.is_enabled && self.shown.progress >= 1.0
    }
}

impl Match {
    pub fn buildings(&self) -> impl Iterator<Item = &Building> {
        self.buildings.iter().map(|works| &works.shown)
    }

    /// Those that the map has from the start.
    pub(crate) fn place_buildings(&mut self, playfield: &Playfield) {
        self.buildings.clear();
        for (at, site) in playfield.level.sites.iter().enumerate() {
            if let (SiteKind::Building { kind, level, is_invulnerable, .. }, Some(rules)) =
                (&site.kind, &playfield.game.buildings)
            {
                let works = self.erect(rules, *kind, site.team, site.origin);
                (works.site, works.is_invulnerable, works.shown.progress) = (Some(at), *is_invulnerable, 1.0);
                works.shown.level = (*level).min(Buildings::LAST_LEVEL);
                works.shown.health = rules.blueprint(*kind).health[works.shown.level];
            }
        }
    }

    fn erect(&mut self, rules: &Buildings, kind: BuildingKind, team: Option<Team>, origin: Vec3) -> &mut Works {
        self.buildings_made += 1;
        let shown = Building::new(self.buildings_made, kind, team, origin, rules.blueprint(kind).health[0]);
        self.buildings.push_mut(Works {
            shown,
            site: None,
            is_enabled: true,
            is_invulnerable: false,
            aim: Angles::default(),
            ready_at: [0.0; 2],
        })
    }

    pub(crate) fn build(&mut self, playfield: &Playfield, id: PlayerId, kind: BuildingKind) {
        let (game, player, body) = (&playfield.game, &mut self.players[usize::from(id)], self.bodies[usize::from(id)]);
        let Some(rules) = game.buildings.as_ref().filter(|_| {
            player.inventory.usable(game).any(|weapon| game.weapons[weapon].has_action(WeaponAction::Repair))
        }) else {
            return;
        };
        let (metal, team) = (&mut player.inventory.ammo[rules.metal], player.team);
        if *metal < rules.blueprint(kind).cost || body.ground.is_none() {
            return;
        }
        *metal -= rules.blueprint(kind).cost;
        self.demolish(None, |works| works.shown.owner == Some(id) && works.shown.kind == kind);
        let works = self.erect(rules, kind, team, body.origin);
        (works.shown.owner, works.aim) = (Some(id), Angles::level(body.view.yaw));
        let building = works.shown;
        self.note(Event::Building { building, deed: Deed::Build, by: Some(id) });
    }

    pub(crate) fn demolish(&mut self, by: Option<PlayerId>, is_doomed: impl Fn(&Works) -> bool) {
        while let Some(at) = self.buildings.iter().position(&is_doomed) {
            let Works { shown: building, site, .. } = self.buildings.remove(at);
            self.note(Event::Building { building, deed: Deed::Break, by });
            let is_its_hint = |site: &fragmind_world::Site| {
                matches!(site.kind, SiteKind::SentryHint { .. }) && site.origin.distance(building.origin) < 64.0
            };
            let hint = self
                .playfield
                .level
                .sites
                .iter()
                .position(is_its_hint)
                .filter(|_| building.kind == BuildingKind::Sentry);
            self.signals.extend(
                site.map(|site| (site, "OnDestroyed", by))
                    .into_iter()
                    .chain(hint.map(|hint| (hint, "OnSentryGunDestroyed", by))),
            );
        }
    }

    /// A blow of the wrench, which speeds the building up, mends it, or goes towards its next level.
    pub(crate) fn tinker(&mut self, playfield: &Playfield, id: PlayerId, reach: f32) -> Option<()> {
        let (rules, player, origin) = (
            playfield.game.buildings.as_ref()?,
            &mut self.players[usize::from(id)],
            self.bodies[usize::from(id)].origin,
        );
        let at_hand = self
            .buildings
            .iter_mut()
            .filter(|works| works.shown.team == player.team && works.bounds().nearest(origin).distance(origin) < reach);
        let building = &mut at_hand.min_by_key(|works| works.shown.origin.distance(origin) as u32)?.shown;
        let (blueprint, metal) = (rules.blueprint(building.kind), &mut player.inventory.ammo[rules.metal]);
        let (missing, at_most) = (blueprint.health[building.level] - building.health, rules.metal_per_blow.min(*metal));
        building.owner = building.owner.or(Some(id));
        let deed = if building.progress < 1.0 {
            building.progress += BLOW_SECONDS / blueprint.seconds;
            None
        } else if missing > 0 {
            let spent = at_most.min((missing + 2) / 3);
            (*metal, building.health) = (*metal - spent, building.health + missing.min(3 * spent));
            (spent > 0).then_some(Deed::Repair)
        } else if building.level < Buildings::LAST_LEVEL {
            (*metal, building.metal) = (*metal - at_most, building.metal + at_most);
            (building.metal >= rules.upgrade_cost).then(|| {
                (building.level, building.metal, building.health) =
                    (building.level + 1, 0, blueprint.health[building.level + 1]);
                Deed::Upgrade
            })
        } else {
            None
        };
        let building = *building;
        deed.into_iter().for_each(|deed| self.note(Event::Building { building, deed, by: Some(id) }));
        Some(())
    }

    /// Where a shot along the line first meets a building of the shooter's enemies.
    pub(crate) fn building_in_line(&self, [from, to]: [Vec3; 2], shooter: Option<PlayerId>) -> Option<Vec3> {
        let team = self.players[usize::from(shooter?)].team;
        let theirs = self
            .buildings
            .iter()
            .filter(|works| works.shown.team != team || (team.is_none() && works.shown.owner != shooter));
        theirs
            .filter_map(|works| Some(works.bounds().entry(from, to)?.0))
            .reduce(f32::min)
            .map(|share| from.lerp(to, share))
    }

    pub(crate) fn damage_buildings(&mut self, blast: &Blast, attacker: Option<PlayerId>) {
        let Some(team) = attacker.map(|attacker| self.players[usize::from(attacker)].team) else { return };
        for works in self
            .buildings
            .iter_mut()
            .filter(|works| !works.is_invulnerable && (works.shown.team != team || team.is_none()))
        {
            let damage = blast.damage_to(&works.bounds()) as i32;
            works.shown.health -= damage;
            self.signals.extend(works.site.filter(|_| damage > 0).map(|site| (site, "OnDamaged", attacker)));
        }
        self.demolish(attacker, |works| works.shown.health <= 0);
    }

    pub(crate) fn run_buildings(&mut self, playfield: &Playfield, dt: f32) {
        let Some(rules) = &playfield.game.buildings else { return };
        // A sentry's own rocket can change the list.
        let mut at = 0;
        while let Some(&(mut works)) = self.buildings.get(at) {
            works.shown.progress =
                (works.shown.progress + dt / rules.blueprint(works.shown.kind).seconds.max(dt)).min(1.0);
            match works.shown.kind {
                BuildingKind::Sentry => self.stand_guard(playfield, rules, &mut works, dt),
                BuildingKind::Entrance => self.carry_passenger(playfield, rules, &mut works),
                _ => {}
            }
            self.buildings.iter_mut().filter(|own| own.shown.id == works.shown.id).for_each(|own| *own = works);
            at += 1;
        }
    }

    fn stand_guard(&mut self, playfield: &Playfield, rules: &Buildings, works: &mut Works, dt: f32) {
        let (Building { team, owner, level, target, .. }, eye) = (works.shown, works.shown.origin + Vec3::Z * 24.0);
        let (gun, place) =
            (&playfield.game.weapons[rules.sentry_gun], |id: PlayerId| self.bodies[usize::from(id)].origin);
        let is_fair_game = |&id: &PlayerId| {
            let player = &self.players[usize::from(id)];
            let is_hidden = player.life.guise.cloak > 0.5 || (player.life.guise.is_disguised() && target != Some(id));
            let is_foe = (player.team != team || team.is_none()) && owner != Some(id);
            self.is_alive(id)
                && is_foe
                && !is_hidden
                && place(id).distance(eye) < gun.range
                && self.machinery.scene(&playfield.level).line_of_sight(eye, place(id))
        };
        works.shown.target = self
            .ids()
            .filter(|_| works.is_working())
            .filter(is_fair_game)
            .min_by_key(|&id| (Some(id) != target, place(id).distance(eye) as u32));
        let Some((victim, forward)) = works.shown.target.map(|id| (id, (place(id) - eye).normalize_or(Vec3::X))) else {
            return;
        };
        let turn = works.aim.turn_to(Angles::towards(forward));
        let share = (rules.turn_rate * dt / turn.length().max(1e-3)).min(1.0);
        works.aim = Angles { pitch: works.aim.pitch + turn.pitch * share, yaw: works.aim.yaw + turn.yaw * share };
        if share == 1.0 && self.time + 1e-4 >= works.ready_at[0] {
            works.ready_at[0] = self.time + f64::from(rules.sentry.interval[level]);
            self.hurt(
                victim,
                Blow {
                    attacker: owner,
                    direction: Some(forward),
                    ..Blow::of_world(Cause::Weapon(rules.sentry_gun), gun.damage)
                },
            );
        }
        if share == 1.0 && level == Buildings::LAST_LEVEL && self.time >= works.ready_at[1] {
            works.ready_at[1] = self.time + f64::from(playfield.game.weapons[rules.sentry_rockets].refire);
            self.fire(playfield, &Shot::plain(playfield, owner, rules.sentry_rockets, eye, forward));
        }
    }

    fn carry_passenger(&mut self, playfield: &Playfield, rules: &Buildings, works: &mut Works) {
        let Building { team, owner, origin, level, .. } = works.shown;
        let partner = |works: &Works| {
            if let SiteKind::Building { partner, .. } = playfield.level.sites[works.site?].kind {
                partner
            } else {
                None
            }
        };
        let is_match = |exit: &&Works| match (works.site, partner(works).or(partner(exit))) {
            (None, _) => exit.shown.owner == owner && exit.site.is_none(),
            (site, named) => exit.site.is_some() && (named.is_none() || named == exit.site || named == site),
        };
        let exit = self
            .buildings
            .iter()
            .filter(|exit| exit.shown.kind == BuildingKind::Exit && exit.shown.team == team && exit.is_working())
            .find(is_match);
        works.shown.leads_to =
            exit.filter(|_| works.is_working() && self.time >= works.ready_at[0]).map(|exit| exit.shown.origin);
        let is_aboard = |&id: &PlayerId| {
            let body = &self.bodies[usize::from(id)];
            body.solid
                && self.players[usize::from(id)].team == team
                && body.origin.distance(origin) < BOARDING[0]
                && body.velocity.length() < BOARDING[1]
        };
        if let Some((exit, id)) = works
            .shown
            .leads_to
            .and_then(|exit| Some((self.free_spot_near(exit + Vec3::Z)?, self.ids().find(is_aboard)?)))
        {
            let body = &mut self.bodies[usize::from(id)];
            body.teleport(exit, body.view.yaw, &playfield.game.movement);
            (works.ready_at[0], works.shown.leads_to) = (self.time + f64::from(rules.teleporter.interval[level]), None);
            self.note(Event::Building { building: works.shown, deed: Deed::Use, by: Some(id) });
        }
    }
}
