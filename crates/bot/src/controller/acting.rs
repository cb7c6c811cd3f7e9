//! Turning the brain's intent into a command: choose a weapon, aim, and press the buttons.

use fragmind_game::{Game, Holdable, WeaponAction};
use fragmind_movement::{Command, Keys};
use fragmind_nav::{Goal, MoveRequest, Progress, RocketUse};
use fragmind_world::{Angles, Vec3};

use super::BotController;
use crate::clock::Clock;
use crate::combat::weapon_choice::WeaponContext;
use crate::combat::weapon_control::AimStatus;
use crate::context::{FirePolicy, Intent, Movement, Pace};
use crate::{Status, Venue};

/// A long jump starts once the cosine between the view and its heading is above this.
const LONG_JUMP_MIN_COSINE: f32 = 0.995;
/// A bot uses a holdable item once its health is below full health divided by these.
const MEDKIT_HEALTH_DIVISOR: i32 = 2;
const TELEPORTER_HEALTH_DIVISOR: i32 = 3;

impl BotController {
    /// Fills in the decision's command from the intent, and from how the body is to move.
    pub(super) fn act(
        &mut self,
        venue: &Venue,
        clock: Clock,
        status: &Status,
        mut drive: MoveRequest,
    ) {
        let game = &venue.game;
        self.choose_weapon(venue, clock.time, status, &drive);
        // Half-Life's chargers work only for a player who faces them.
        let charger = self.charger_in_reach(venue, status);
        if self.intent.target.is_none() {
            drive.look_at = drive.look_at.or(charger);
        }
        let aiming = self.turn_view(venue, clock, status, &drive);

        let keys = self.movement_keys(game, clock.dt, status, &mut drive, aiming.view);
        let mut command = Command {
            view: aiming.view,
            keys,
            use_item: self.should_use_holdable(game, status),
            operate: drive.operate || charger.is_some() || self.intent.holds_use_key,
            special: self.decision.special,
            ..Command::default()
        };
        self.work_weapon(
            &mut command,
            game,
            clock.time,
            status,
            &drive,
            aiming.status,
        );

        let is_on_journey = matches!(self.intent.movement, Movement::Travel(_));
        self.set_speed_keys(&mut command, game, is_on_journey);
        if let Some(throw) = &mut self.memory.throw
            && command.attack
        {
            throw.note_trigger_pulled(game, status, clock.time);
        }
        let has_stopped = matches!(
            self.path_follower.progress(),
            Progress::Waiting | Progress::Arrived
        ) && !self.path_follower.is_waiting_in_vain();
        self.decision.command = command;
        self.decision.velocity = drive.velocity;
        self.decision.declared_link = self.path_follower.declared_link();
        self.decision.is_travelling = is_on_journey && !has_stopped;
    }

    /// Sprints on a journey. A link must be taken at the speed that it was proven with, so there the
    /// bot neither sprints nor lets its sights slow it down.
    fn set_speed_keys(&self, command: &mut Command, game: &Game, is_on_journey: bool) {
        let may_change_speed = self.path_follower.is_clear_of_traversals();
        let wants_to_sprint =
            is_on_journey && self.intent.pace == Pace::Fast && self.intent.target.is_none();
        command.sprint = wants_to_sprint && may_change_speed && game.player.sprint_factor > 1.0;
        let would_be_slowed = is_on_journey && game.player.aiming_speed_factor < 1.0;
        command.sights &= may_change_speed || !would_be_slowed;
    }

    /// Chooses a weapon for what the route needs shot, or else for what the brain wants shot.
    fn choose_weapon(&mut self, venue: &Venue, time: f64, status: &Status, drive: &MoveRequest) {
        let launcher = drive
            .rocket
            .and(venue.rocket_blast)
            .map(|blast| blast.launcher);
        let route_target = if drive.shoot { drive.look_at } else { None };
        let enemy_position = self.target_contact().map(|enemy| enemy.position);
        let context = WeaponContext {
            game: &venue.game,
            ratings: &self.weapon_ratings,
            status,
            intent: &Intent {
                weapon: launcher.or(self.intent.weapon),
                ..self.intent
            },
            memory: &self.memory,
            time,
            max_hesitation_seconds: self.params.hesitation,
        };
        self.weapon_control.choice.update(
            context,
            route_target.or(self.intent.shoot_at).or(enemy_position),
        );
    }

    /// Returns the keys for `drive`. A long jump takes off once `view` has turned to its heading.
    fn movement_keys(
        &self,
        game: &Game,
        dt: f32,
        status: &Status,
        drive: &mut MoveRequest,
        view: Angles,
    ) -> Keys {
        let mut starts_long_jump = false;
        if let Movement::LongJump(heading) = self.intent.movement
            && drive.look_at.is_some()
        {
            starts_long_jump = view.forward().dot(heading) > LONG_JUMP_MIN_COSINE;
            drive.jump = starts_long_jump;
        }
        Keys {
            duck: starts_long_jump,
            ..drive.keys(&status.body, view, &game.movement, dt)
        }
    }

    fn should_use_holdable(&self, game: &Game, status: &Status) -> bool {
        let health = status.inventory.health;
        let full_health = game.player.full_health;
        match status.inventory.holdable {
            Some(Holdable::Medkit) => MEDKIT_HEALTH_DIVISOR * health < full_health,
            Some(Holdable::Teleporter) => {
                TELEPORTER_HEALTH_DIVISOR * health < full_health && self.intent.target.is_some()
            }
            Some(_) | None => false,
        }
    }

    /// Returns the place of the charger that the bot has come for, once it is there.
    fn charger_in_reach(&self, venue: &Venue, status: &Status) -> Option<Vec3> {
        let Movement::Travel(Goal::Pickup(id)) = self.intent.movement else {
            return None;
        };
        let is_charger = venue.item(id)?.0.charge_rate.is_some();
        let pickup = &venue.level.pickups[id];
        let is_in_reach = venue
            .game
            .pickups
            .touches(status.body.origin, pickup.origin);
        (is_charger && is_in_reach).then_some(pickup.map_origin)
    }

    /// Sets the command's weapon and its buttons. What the route needs shot is shot even by a bot
    /// that must otherwise hold its fire.
    fn work_weapon(
        &mut self,
        command: &mut Command,
        game: &Game,
        time: f64,
        status: &Status,
        drive: &MoveRequest,
        aim: AimStatus,
    ) {
        let must_hold_fire = self.must_hold_fire(game);
        let trigger = if drive.shoot {
            FirePolicy::WhenOnTarget
        } else if must_hold_fire {
            FirePolicy::Hold
        } else {
            self.intent.fire_policy
        };
        let context = WeaponContext {
            game,
            ratings: &self.weapon_ratings,
            status,
            intent: &Intent {
                fire_policy: trigger,
                ..self.intent
            },
            memory: &self.memory,
            time,
            max_hesitation_seconds: self.params.hesitation,
        };
        self.weapon_control
            .press_buttons(command, context, aim, &mut self.random);
        if let Movement::RocketJump { fires, .. } = self.intent.movement {
            command.attack = fires && !must_hold_fire;
        }
        if let Some(rocket) = drive.rocket {
            command.attack = rocket == RocketUse::Fire;
        }
    }

    /// Returns whether the console or the map's script forbids firing. That does not cover
    /// capturing, repairing or healing.
    fn must_hold_fire(&self, game: &Game) -> bool {
        let weapon = &game.weapons[self.weapon_control.choice.fire_mode];
        let can_mend = weapon.has_action(WeaponAction::Repair) || weapon.healing().is_some();
        let is_mending = can_mend && self.intent.fire_policy == FirePolicy::WhenFacing;
        let is_peaceful_use = weapon.has_action(WeaponAction::Capture) || is_mending;
        (self.tuning.holds_fire || self.directives.holds_fire) && !is_peaceful_use
    }
}
