//! What Team Fortress 2's classes do besides shooting: cloaks, disguises, taunts and healing.

use fragmind::native::{Special, Vec3};
use fragmind_game::{Playfield, Weapon};
use fragmind_world::{Collision, PlayerId};

use crate::{Event, Match};

/// Seconds for which a taunt holds a player still.
const TAUNT: f64 = 3.0;
/// Times a player's full health.
const OVERHEAL: f32 = 1.5;
/// Of the widest angle between a medic's sights and the patient.
const HEALING_COSINE: f32 = 0.85;

impl Match {
    pub(crate) fn run_specials(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let player = &mut self.players[usize::from(id)];
        let (stealth, guise) =
            (playfield.game.class(player.inventory.class).and_then(|class| class.stealth), &mut player.life.guise);
        let done = player.command.special.take().filter(|&special| match (special, stealth) {
            (Special::Cloak | Special::Uncloak, Some(_)) => {
                std::mem::replace(&mut guise.is_cloaking, special == Special::Cloak) != guise.is_cloaking
            }
            (Special::Disguise(class), Some(stealth)) => {
                (guise.disguise, guise.disguising) = (Some(class), stealth.disguising);
                true
            }
            (Special::Taunt, _) => {
                player.life.taunts_until = self.time + TAUNT;
                true
            }
            (special, _) => matches!(special, Special::Build(_)),
        });
        if let Some(stealth) = stealth {
            let sign = if guise.is_cloaking { 1.0 } else { -1.0 };
            let fade_seconds =
                if guise.is_cloaking { stealth.fade.vanish_seconds } else { stealth.fade.appear_seconds };
            let charge_seconds =
                if guise.is_cloaking { stealth.charge.drain_seconds } else { stealth.charge.refill_seconds };
            guise.cloak = (guise.cloak + sign * dt / fade_seconds.max(dt)).clamp(0.0, 1.0);
            guise.charge = (guise.charge - sign * dt / charge_seconds.max(dt)).clamp(0.0, 1.0);
            (guise.is_cloaking, guise.disguising) =
                (guise.is_cloaking && guise.charge > 0.0, (guise.disguising - dt).max(0.0));
        }
        match done {
            Some(Special::Build(kind)) => self.build(playfield, id, kind),
            Some(special) => self.note(Event::Special(id, special)),
            None => {}
        }
    }

    /// The teammate in range who is nearest to the medic's sights.
    pub(crate) fn heal(&mut self, playfield: &Playfield, id: PlayerId, weapon: &Weapon) {
        let (medic, game) = (self.bodies[usize::from(id)], &playfield.game);
        let (eye, place) = (medic.eye(&game.movement), |other: PlayerId| self.bodies[usize::from(other)].origin);
        let aim = |other: PlayerId| (place(other) - eye).normalize_or(Vec3::X).dot(medic.view.forward());
        let is_in_reach = |&other: &PlayerId| {
            let is_in_sights = aim(other) > HEALING_COSINE && place(other).distance(eye) < weapon.range;
            self.is_alive(other)
                && self.are_teammates(id, other)
                && is_in_sights
                && self.machinery.scene(&playfield.level).line_of_sight(eye, place(other))
        };
        if let Some(patient) = self.ids().filter(is_in_reach).max_by(|&a, &b| aim(a).total_cmp(&aim(b))) {
            let held = &mut self.players[usize::from(patient)].inventory;
            let given = weapon
                .healing()
                .unwrap_or(0)
                .min((OVERHEAL * held.full_health(game) as f32) as i32 - held.health)
                .max(0);
            held.health += given;
            self.players[usize::from(id)].tally.healing += given as u32;
        }
    }
}
