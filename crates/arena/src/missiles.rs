//! Rockets, grenades, plasma and mines: their flight and their burst.

use fragmind::native::{Missile, Vec3};
use fragmind_game::{Mine, Playfield, Projectile, Trip, WeaponId};
use fragmind_world::{Aabb, Collision, Contents, Hit, PlayerId, Surface};

use crate::Match;
use crate::damage::Blow;

/// A burst pushes towards a point this far above its victim's origin, which lifts them.
const LIFT: f32 = 24.0;
/// A bouncing missile slower than this comes to rest on a floor.
const RESTING_SPEED: f32 = 40.0;
/// The box of a missile that can be shot.
const TARGET: Aabb = Aabb::new(Vec3::splat(-8.0), Vec3::splat(8.0));

#[derive(Debug, Default)]
pub(crate) struct Missiles {
    flying: Vec<Flying>,
    launched: u32,
    /// Those of this tick, which have yet to be felt by the missiles that can be shot.
    blasts: Vec<Blast>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Flying {
    pub missile: Missile,
    /// Of a direct hit.
    pub blow: Blow,
    /// Times the splash damage.
    pub strength: f32,
    bursts_at: f64,
    resting_since: Option<f64>,
    /// Away from what it rests on.
    pub facing: Vec3,
    /// What shots have done to it.
    damage: i32,
    pub next_hop: f64,
    pub next_bite: f64,
}

impl Flying {
    fn suffer(&mut self, playfield: &Playfield, damage: i32, time: f64) {
        self.damage += damage;
        if self.health(playfield).is_some_and(|health| self.damage >= health) {
            self.bursts_at = time;
        }
    }

    fn health(&self, playfield: &Playfield) -> Option<i32> {
        playfield.game.weapons[self.missile.weapon].projectile.as_ref()?.health
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    pub centre: Vec3,
    /// At the centre and at the radius.
    pub damage: [f32; 2],
    pub radius: f32,
    pub spared: Option<PlayerId>,
}

impl Blast {
    /// What a bullet does to the thing that it ends in.
    pub fn of_hit(centre: Vec3, damage: i32) -> Self {
        Self { centre, damage: [damage as f32; 2], radius: 4.0, spared: None }
    }

    /// Measured to the nearest point of `bounds`.
    pub fn damage_to(&self, bounds: &Aabb) -> f32 {
        let (share, [most, least]) = (bounds.nearest(self.centre).distance(self.centre) / self.radius, self.damage);
        if share < 1.0 { most + (least - most) * share } else { 0.0 }
    }
}

impl Missiles {
    pub fn iter(&self) -> impl Iterator<Item = Missile> {
        self.flying.iter().map(|flying| flying.missile)
    }

    /// True if one that can be shot lies on the line, and has taken the shot.
    pub fn shoot_along(&mut self, playfield: &Playfield, [from, to]: [Vec3; 2], damage: i32, time: f64) -> bool {
        let is_hit = |flying: &&mut Flying| {
            flying.health(playfield).is_some() && TARGET.at(flying.missile.origin).entry(from, to).is_some()
        };
        self.flying.iter_mut().find(is_hit).map(|flying| flying.suffer(playfield, damage, time)).is_some()
    }

    pub fn set_off_remote(&mut self, playfield: &Playfield, owner: PlayerId, time: f64) {
        for flying in self.flying.iter_mut().filter(|flying| flying.missile.owner == Some(owner)) {
            if playfield.game.weapons[flying.missile.weapon].mine().is_some_and(|mine| mine.trip == Trip::Remote) {
                flying.bursts_at = time;
            }
        }
    }
}

impl Match {
    pub(crate) fn launch_missile(
        &mut self,
        playfield: &Playfield,
        (weapon, projectile): (WeaponId, &Projectile),
        blow: Blow,
        strength: f32,
        origin: Vec3,
        direction: Vec3,
    ) {
        let speed = projectile.speed + self.random.either_way(projectile.speed_spread);
        let velocity = (direction + Vec3::Z * projectile.loft).normalize_or(direction) * speed;
        self.missiles.launched += 1;
        let missile = Missile { id: self.missiles.launched, owner: blow.attacker, weapon, origin, velocity };
        let flying = Flying {
            missile,
            blow,
            strength,
            bursts_at: self.time + f64::from(projectile.fuse),
            resting_since: None,
            facing: Vec3::Z,
            damage: 0,
            next_hop: self.time + projectile.hunter.map_or(f64::INFINITY, |hunter| hunter.interval.into()),
            next_bite: self.time,
        };
        let survivor = self.fly(playfield, flying, projectile.head_start);
        self.missiles.flying.extend(survivor);
    }

    pub(crate) fn fly_missiles(&mut self, playfield: &Playfield, dt: f32) {
        let mut flying = std::mem::take(&mut self.missiles.flying);
        for blast in self.missiles.blasts.drain(..) {
            for flying in &mut flying {
                flying.suffer(playfield, blast.damage_to(&TARGET.at(flying.missile.origin)) as i32, self.time);
            }
        }
        flying.retain_mut(|missile| self.fly(playfield, *missile, dt).map(|moved| *missile = moved).is_some());
        self.missiles.flying = flying;
    }

    /// The missile after `dt`, unless that was the end of it.
    fn fly(&mut self, playfield: &Playfield, mut flying: Flying, dt: f32) -> Option<Flying> {
        let projectile = playfield.game.weapons[flying.missile.weapon].projectile.as_ref()?;
        if let Some(hunter) = projectile.hunter.filter(|_| self.time >= flying.next_hop) {
            self.hop(&mut flying, hunter);
        }
        let Missile { origin, velocity, owner, .. } = flying.missile;
        if self.time >= flying.bursts_at {
            self.burst(playfield, &flying, projectile, None);
            return None;
        }
        if let Some(since) = flying.resting_since {
            let is_armed = |mine: &Mine| self.time - since >= f64::from(mine.arming);
            if let Some(mine) =
                projectile.mine.filter(is_armed).filter(|&mine| self.is_tripped(&flying, projectile, mine))
            {
                flying.bursts_at = flying.bursts_at.min(self.time + f64::from(mine.delay));
            }
            return Some(flying);
        }
        let pull = Vec3::NEG_Z * projectile.gravity * dt;
        let sweep =
            self.scene(owner).sweep(origin, origin + (velocity + 0.5 * pull) * dt, &Aabb::POINT, Contents::STOPS_SHOTS);
        let velocity = velocity + pull * sweep.fraction;
        (flying.missile.origin, flying.missile.velocity) = (sweep.end, velocity);
        if let Some(point) = self.building_in_line([origin, sweep.end], owner) {
            flying.missile.origin = point;
            self.damage_buildings(&Blast::of_hit(point, (flying.blow.damage - projectile.splash).max(0)), owner);
            self.burst(playfield, &flying, projectile, None);
            return None;
        }
        match (sweep.hit, projectile.bounce) {
            (None, _) => return Some(flying),
            _ if sweep.surface.contains(Surface::SWALLOWS_SHOTS) => {}
            (Some(hit), _) if projectile.hunter.is_some() => {
                if let Hit::Player(victim) = hit {
                    self.bite(playfield, &mut flying, victim);
                }
                flying.missile.velocity = velocity.reflect(sweep.normal) * 0.6;
                flying.next_hop = if sweep.normal.z > 0.7 { self.time } else { flying.next_hop };
                return Some(flying);
            }
            (Some(Hit::Player(victim)), _) if projectile.mine.is_none() => {
                self.hurt(victim, Blow { direction: velocity.try_normalize(), ..flying.blow });
                self.burst(playfield, &flying, projectile, Some(victim));
            }
            (Some(Hit::Player(_)), None) => self.burst(playfield, &flying, projectile, None),
            (_, None) if projectile.mine.is_none() => {
                self.machinery.strike(&playfield.level, sweep.hit, flying.blow.damage as f32, owner);
                self.blast_objectives(&Blast::of_hit(sweep.end, flying.blow.damage), owner);
                self.burst(playfield, &flying, projectile, None);
            }
            (_, bounce) => {
                flying.missile.velocity =
                    (velocity - 2.0 * sweep.normal * velocity.dot(sweep.normal)) * bounce.unwrap_or(0.0);
                if bounce.is_none() || (sweep.normal.z > 0.2 && flying.missile.velocity.length() < RESTING_SPEED) {
                    (flying.missile.velocity, flying.resting_since) = (Vec3::ZERO, Some(self.time));
                    flying.facing = sweep.normal;
                }
                return Some(flying);
            }
        }
        None
    }

    /// Whoever was `struck` is spared the splash.
    fn burst(&mut self, playfield: &Playfield, flying: &Flying, projectile: &Projectile, struck: Option<PlayerId>) {
        let damage = [projectile.splash, projectile.edge_splash].map(|damage| damage as f32 * flying.strength);
        self.blast(
            playfield,
            &Blast { centre: flying.missile.origin, damage, radius: projectile.radius, spared: struck },
            flying.blow,
        );
    }

    pub(crate) fn blast(&mut self, playfield: &Playfield, blast: &Blast, blow: Blow) {
        let centre = blast.centre;
        self.missiles.blasts.push(*blast);
        self.blast_objectives(blast, blow.attacker);
        self.damage_buildings(blast, blow.attacker);
        for id in self.ids().filter(|&id| Some(id) != blast.spared) {
            if self.bodies[usize::from(id)].origin.distance_squared(centre) > (blast.radius + 128.0).powi(2) {
                continue;
            }
            let body = self.bodies[usize::from(id)];
            let bounds = body.bounds(&playfield.game.movement);
            let damage = blast.damage_to(&bounds) as i32;
            let corners = [(0.0, 0.0), (1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)];
            let mut exposed =
                corners.into_iter().map(|(x, y)| bounds.centre() + bounds.size() * Vec3::new(x, y, 0.0) / 2.0);
            if body.solid && damage > 0 && exposed.any(|point| self.scene(None).line_of_sight(centre, point)) {
                let direction = (body.origin + Vec3::Z * LIFT - centre).try_normalize();
                self.hurt(id, Blow { damage, direction, is_splash: true, ..blow });
            }
        }
        for mover in 0..playfield.level.movers.len() {
            let damage = blast.damage_to(&self.machinery.poses()[mover].bounds);
            if damage > 0.0 {
                self.machinery.strike(&playfield.level, Some(Hit::Mover(mover as u16)), damage, blow.attacker);
            }
        }
    }
}
