//! One player's body, health and weapons.

use fragmind::{Movement, PlayerId, PlayerState, Team, Weapon, WeaponId};
use rapier3d::prelude::Vector;

use crate::rules::{
    FULL_HEALTH, HEALING_DELAY_SECONDS, HEALING_PER_SECOND, RIFLE, TICK_SECONDS, WEAPON_COUNT,
};

pub struct Player {
    pub id: PlayerId,
    pub team: Team,
    pub feet: Vector,
    pub velocity: Vector,
    pub is_on_ground: bool,
    pub is_crouched: bool,
    pub health: f32,
    pub seconds_unhurt: f32,
    pub weapon: WeaponId,
    /// Each weapon has this many rounds left, with those in its magazine.
    pub rounds: [i32; WEAPON_COUNT],
    pub magazines: [i32; WEAPON_COUNT],
    /// The weapon can fire again after this many seconds.
    pub cooldown: f32,
    /// The player is reloading until `cooldown` runs out.
    pub is_reloading: bool,
    /// These degrees are added to the spread.
    pub recoil: f32,
}

impl Player {
    pub fn spawn(id: PlayerId, team: Team, feet: Vector, weapons: &[Weapon; WEAPON_COUNT]) -> Self {
        Self {
            id,
            team,
            feet,
            velocity: Vector::ZERO,
            is_on_ground: true,
            is_crouched: false,
            health: FULL_HEALTH as f32,
            seconds_unhurt: 0.0,
            weapon: RIFLE,
            rounds: weapons.each_ref().map(|weapon| weapon.rounds),
            magazines: weapons.each_ref().map(|weapon| weapon.magazine as i32),
            cooldown: 0.0,
            is_reloading: false,
            recoil: 0.0,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn is_living_enemy_of(&self, other: &Self) -> bool {
        self.is_alive() && self.team != other.team
    }

    pub fn height(&self, movement: &Movement) -> f32 {
        if self.is_crouched {
            movement.crouch_height
        } else {
            movement.height
        }
    }

    pub fn centre(&self, movement: &Movement) -> Vector {
        self.feet + Vector::Y * self.height(movement) / 2.0
    }

    pub fn eyes(&self, movement: &Movement) -> Vector {
        self.feet + Vector::Y * movement.eye_height * self.height(movement) / movement.height
    }

    pub fn ground_speed(&self) -> f32 {
        self.velocity.with_y(0.0).length()
    }

    pub fn heal(&mut self) {
        self.seconds_unhurt += TICK_SECONDS;
        if self.seconds_unhurt > HEALING_DELAY_SECONDS {
            self.health = (self.health + HEALING_PER_SECOND * TICK_SECONDS).min(FULL_HEALTH as f32);
        }
    }

    /// Returns what the bots are told of this player.
    pub fn state(&self) -> PlayerState {
        let mut state = PlayerState::new(self.feet.into(), self.health.ceil() as i32);
        state.velocity = self.velocity.into();
        state.on_ground = self.is_on_ground;
        state.crouched = self.is_crouched;
        state.weapon = Some(self.weapon);
        state.magazine = Some(self.magazines[self.weapon]);
        state.cooldown = self.cooldown;
        state.reloading = self.is_reloading;
        state
    }
}
