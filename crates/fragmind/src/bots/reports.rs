//! What a host tells of its players.

use fragmind_movement::liquid_depth;
use fragmind_world::{Contents, Hit, Sweep};

use super::Bots;
use crate::engine::{self, Angles, Hurt, Inventory, Kill, Missile, Sound, SoundKind};
use crate::error::within;
use crate::handle::Handle;
use crate::{ItemId, PlayerId, PlayerState, Result, Vec3, WeaponId};

/// Sounds and missiles beyond this in one tick are left out.
const MOST_REPORTS: usize = 16_384;

impl Bots {
    /// Tells how a bot or a person is now. Call it for each before each [`think`](Self::think). Deaths, respawns, footsteps
    /// and landings are told from this.
    pub fn update(&mut self, player: PlayerId, state: &PlayerState) -> Result<()> {
        let (space, game) = (self.venue.space, &self.venue.built.game);
        let origin = self.fitted(self.venue.origin("position", state.position)?, state.crouched);
        let (velocity, aim) = (space.checked("velocity", state.velocity)?, space.checked("aim", state.aim)?);
        let (weapon, reload) = (
            state.weapon.map(|weapon| self.weapon(weapon)).transpose()?,
            within("cooldown", state.cooldown, -1e9..=1e9)?,
        );
        let member = self.members.get_mut(player)?;
        let (status, is_alive) = (&mut member.status, state.health > 0);
        let (was_alive, has_landed) = (status.inventory.is_alive(), state.on_ground && status.body.velocity.z < -260.0);
        if is_alive && !was_alive {
            (status.inventory, member.attacker) = (Inventory::at_spawn(game, engine::Mode::Deathmatch), None);
            status.weapon =
                status.inventory.usable(game).filter(|&weapon| game.holder(weapon) == weapon).last().unwrap_or(0);
        } else if was_alive && !is_alive {
            self.scratch.kills.push(Kill { killer: member.attacker, victim: player.slot() as u16 });
        }
        (status.inventory.health, status.inventory.armour) =
            (state.health.clamp(0, 1_000_000), state.armour.clamp(0, 1_000_000));
        (status.weapon, status.reload) = (weapon.unwrap_or(status.weapon), reload.max(0.0));
        let scene = self.machinery.scene(&self.venue.built.level);
        let (depth, liquid) = liquid_depth(origin, state.crouched, &game.movement, &scene);
        status.body = engine::Body {
            origin,
            velocity: velocity.clamp_length_max(20_000.0),
            view: if aim == engine::Vec3::ZERO { status.body.view } else { Angles::towards(aim) },
            ground: state.on_ground.then(|| status.body.ground.unwrap_or(Hit::World)),
            crouched: state.crouched,
            solid: is_alive,
            depth,
            liquid,
            ..status.body
        };
        let is_running =
            state.on_ground && velocity.length() > 0.55 * game.movement.speed && self.time >= member.next_footstep;
        if is_alive && (is_running || has_landed) {
            member.next_footstep = self.time + 0.3;
            self.sound(player, SoundKind::Movement)?;
        }
        Ok(())
    }

    /// A capsule gets nearer to corners and further into slopes than the box that bots plan with.
    fn fitted(&self, origin: engine::Vec3, is_crouched: bool) -> engine::Vec3 {
        let (level, game, nav) = (&self.venue.built.level, &self.venue.built.game, &self.venue.built.nav);
        let fits = |place: &engine::Vec3| {
            !level.collision.overlaps(*place, game.movement.hull(is_crouched), Contents::STOPS_PLAYERS)
        };
        let lifted = [0.0, 3.0 * Sweep::SKIN].map(|lift| origin + engine::Vec3::Z * lift).into_iter().find(fits);
        lifted.unwrap_or_else(|| {
            let floor = nav.floor_near(origin).filter(|floor| floor.distance(origin) < 48.0).unwrap_or(origin);
            let nudged = [0.25, 0.5, 1.0].map(|share| origin.lerp(floor, share).with_z(origin.z.max(floor.z)));
            nudged.into_iter().find(fits).unwrap_or(origin)
        })
    }

    /// A player has fired, which is heard, and takes one of their rounds.
    pub fn report_shot(&mut self, shooter: PlayerId, weapon: WeaponId) -> Result<()> {
        let (weapon, game) = (self.weapon(weapon)?, &self.venue.built.game);
        let held = &mut self.members.get_mut(shooter)?.status.inventory;
        if held.shots(game, weapon) > 0 {
            held.spend(game, weapon, game.weapons[weapon].ammo_per_shot);
            held.spent.fill(0);
        }
        self.sound(shooter, SoundKind::Shot(weapon))
    }

    /// A player has been hurt, by another or by the world. Their health still comes from [`update`](Self::update).
    pub fn report_damage(&mut self, victim: PlayerId, attacker: Option<PlayerId>, damage: i32) -> Result<()> {
        let (damage, place) = (within("damage", damage, 0..=1_000_000)?, self.members.get(victim)?.status.body.origin);
        let mut direction = None;
        if let Some(attacker) = attacker.filter(|&attacker| attacker != victim) {
            let status = &mut self.members.get_mut(attacker)?.status;
            status.damage_dealt = status.damage_dealt.saturating_add(damage);
            direction = (status.body.origin - place).try_normalize();
        }
        let member = self.members.get_mut(victim)?;
        let damage = member.status.hurt.map_or(0, |hurt| hurt.damage).saturating_add(damage);
        (member.status.hurt, member.attacker) =
            (Some(Hurt { damage, direction }), attacker.map(|attacker| attacker.slot() as u16));
        self.sound(victim, SoundKind::Pain)
    }

    /// A player has taken an item, which is heard, and gives them its weapon or rounds. It is away until you
    /// [`set`](Self::set_item) it present again.
    pub fn report_pickup(&mut self, player: PlayerId, item: ItemId) -> Result<()> {
        let kind = self.furniture.take(item, &mut self.members.get_mut(player)?.status.inventory)?;
        self.sound(player, SoundKind::Pickup(kind))
    }

    /// A projectile is in flight, for bots to dodge. Call it in each tick, with the same `id`.
    pub fn report_projectile(
        &mut self,
        id: u32,
        owner: Option<PlayerId>,
        weapon: WeaponId,
        position: Vec3,
        velocity: Vec3,
    ) -> Result<()> {
        let (space, weapon) = (self.venue.space, self.weapon(weapon)?);
        let owner = owner.filter(|&owner| self.members.get(owner).is_ok()).map(|owner| owner.slot() as u16);
        let missile = Missile {
            id,
            owner,
            weapon,
            origin: space.checked("position", position)?,
            velocity: space.checked("velocity", velocity)?,
        };
        self.scratch.missiles.extend((self.scratch.missiles.len() < MOST_REPORTS).then_some(missile));
        Ok(())
    }

    /// A player has made some other noise.
    pub fn report_noise(&mut self, player: PlayerId) -> Result<()> {
        self.sound(player, SoundKind::Movement)
    }

    /// Tells red's and blue's scores. Teams that are behind attack more.
    pub fn report_scores(&mut self, red: i32, blue: i32) {
        self.report_score(crate::Team::Red, red);
        self.report_score(crate::Team::Blue, blue);
    }

    /// Tells any one team's score.
    pub fn report_score(&mut self, team: crate::Team, score: i32) {
        const LARGEST_SCORE: i32 = 1_000_000;
        let index = team.native().index();
        let scores = &mut self.scratch.scores;
        scores.resize(scores.len().max(index + 1), 0);
        scores[index] = score.clamp(-LARGEST_SCORE, LARGEST_SCORE);
    }

    /// Sets the rounds that a living player has for a weapon, or with `None` takes it away. A respawn undoes it.
    pub fn set_rounds(&mut self, player: PlayerId, weapon: WeaponId, rounds: Option<i32>) -> Result<()> {
        let own = &self.venue.built.game.weapons[self.weapon(weapon)?];
        let (count, bits) =
            (within("rounds", rounds.unwrap_or(0), 0..=1_000_000)?, 1 << weapon | 1 << own.secondary.unwrap_or(weapon));
        let held = &mut self.members.get_mut(player)?.status.inventory;
        held.weapons = if rounds.is_some() { held.weapons | bits } else { held.weapons & !bits };
        own.ammo.filter(|_| rounds.is_some()).into_iter().for_each(|ammo| held.ammo[ammo] = count);
        Ok(())
    }

    fn weapon(&self, weapon: WeaponId) -> Result<WeaponId> {
        within("the weapon's number", weapon, 0..=self.venue.built.game.weapons.len() - 1)
    }

    fn sound(&mut self, player: PlayerId, kind: SoundKind) -> Result<()> {
        let status = &self.members.get(player)?.status;
        let sound = Sound { player: player.slot() as u16, team: status.team, origin: status.body.origin, kind };
        self.scratch.sounds.extend((self.scratch.sounds.len() < MOST_REPORTS).then_some(sound));
        Ok(())
    }
}
