//! What Team Fortress 2's classes do besides shooting: cloaks, disguises, taunts and healing.

use fragmind::native::{Guise, Special, Vec3};
use fragmind_game::{Playfield, Stealth};
use fragmind_world::{Collision, PlayerId};

use super::{Event, Match};

/// A taunt holds a player still for this long.
const TAUNT_SECONDS: f64 = 3.0;
/// Healing stops at this multiple of the patient's full health.
const MAX_OVERHEAL_SCALE: f32 = 1.5;
/// This is the cosine of the widest angle between a medic's aim and the patient.
const MIN_HEALING_COSINE: f32 = 0.85;

impl Match {
    /// Carries out the special action in a player's command, and runs their cloak and disguise.
    pub(super) fn update_class_abilities(&mut self, playfield: &Playfield, id: PlayerId, dt: f32) {
        let player = self.player_mut(id);
        let stealth = playfield
            .game
            .class(player.inventory.class)
            .and_then(|class| class.stealth);
        let request = player.command.special.take();
        if let Some(special) = request {
            self.start_special(playfield, id, special, stealth);
        }
        if let Some(stealth) = stealth {
            update_stealth(&mut self.player_mut(id).life.guise, &stealth, dt);
        }
    }

    fn start_special(
        &mut self,
        playfield: &Playfield,
        id: PlayerId,
        special: Special,
        stealth: Option<Stealth>,
    ) {
        let life = &mut self.players[usize::from(id)].life;
        match special {
            Special::Cloak | Special::Uncloak => {
                let wants_cloak = special == Special::Cloak;
                if stealth.is_none() || life.guise.is_cloaking == wants_cloak {
                    return;
                }
                life.guise.is_cloaking = wants_cloak;
            }
            Special::Disguise(class) => {
                let Some(stealth) = stealth else { return };
                life.guise.disguise = Some(class);
                life.guise.disguising = stealth.disguise_seconds;
            }
            Special::Taunt => life.taunt_ends_at = self.time + TAUNT_SECONDS,
            // Building logs an event of its own.
            Special::Build(kind) => return self.build(playfield, id, kind),
            // The enum is non-exhaustive.
            _ => return,
        }
        self.log(Event::Special(id, special));
    }

    /// Gives up to `amount` of health to the teammate who is nearest to a medic's aim.
    pub(super) fn heal(&mut self, playfield: &Playfield, medic: PlayerId, amount: i32, range: f32) {
        let Some(patient) = self.find_patient(playfield, medic, range) else {
            return;
        };
        let inventory = &mut self.player_mut(patient).inventory;
        let max_health =
            (MAX_OVERHEAL_SCALE * inventory.full_health(&playfield.game) as f32) as i32;
        let given = amount.min(max_health - inventory.health).max(0);
        inventory.health += given;
        self.player_mut(medic).stats.healing += given as u32;
    }

    fn find_patient(&self, playfield: &Playfield, medic: PlayerId, range: f32) -> Option<PlayerId> {
        let eye = self.body(medic).eye(&playfield.game.movement);
        let forward = self.body(medic).view.forward();
        let aim_cosine = |other: PlayerId| {
            (self.body(other).origin - eye)
                .normalize_or(Vec3::X)
                .dot(forward)
        };
        let can_be_healed = |&other: &PlayerId| {
            let origin = self.body(other).origin;
            self.is_alive(other)
                && self.are_teammates(medic, other)
                && aim_cosine(other) > MIN_HEALING_COSINE
                && origin.distance(eye) < range
                && self.scene_without_players().line_of_sight(eye, origin)
        };
        self.player_ids()
            .filter(can_be_healed)
            .max_by(|&a, &b| aim_cosine(a).total_cmp(&aim_cosine(b)))
    }
}

/// Fades a cloak in or out, drains or recharges it, and goes on with putting on a disguise.
fn update_stealth(guise: &mut Guise, stealth: &Stealth, dt: f32) {
    let fraction_of = |seconds: f32| dt / seconds.max(dt);
    if guise.is_cloaking {
        guise.cloak += fraction_of(stealth.fade.vanish_seconds);
        guise.charge -= fraction_of(stealth.charge.drain_seconds);
    } else {
        guise.cloak -= fraction_of(stealth.fade.appear_seconds);
        guise.charge += fraction_of(stealth.charge.refill_seconds);
    }
    guise.cloak = guise.cloak.clamp(0.0, 1.0);
    guise.charge = guise.charge.clamp(0.0, 1.0);
    guise.is_cloaking = guise.is_cloaking && guise.charge > 0.0;
    guise.disguising = (guise.disguising - dt).max(0.0);
}
