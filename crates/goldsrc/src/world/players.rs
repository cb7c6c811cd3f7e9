//! Turns the players' entities into what others can see of them, and what they know of themselves.

use fragmind::native::{
    Body, Hit, Hurt, Inventory, Mode, Player, Slot, SoundKind, Status, Team, Vec3,
};
use fragmind_movement::{MoveOutcome, held_ladder, liquid_depth};
use fragmind_world::{TriggerId, flat};

use super::movers::model_number;
use super::{Hud, Huds, World, entity_index, slot_of};
use crate::engine::{Buttons, Client, Entity, Server, WORLD_ENTITY};

/// In a multiplayer game, footsteps at this speed or less are silent.
const QUIET_SPEED: f32 = 220.0;
/// Nothing but a teleporter moves a living player this far between two frames.
const MIN_TELEPORT_DISTANCE: f32 = 128.0;

/// What is remembered of a player from the last frame.
#[derive(Clone, Copy, Default)]
pub(super) struct PlayerTrack {
    /// This is `None` if they were dead.
    origin: Option<Vec3>,
    stepping_foot: i32,
    launches: u8,
    launcher: Option<TriggerId>,
}

/// Science and Industry keeps a player's team in their entity. Half-Life only announces it.
pub fn team_of(entity: &Entity<'_>, hud: &Hud, mode: Mode) -> Option<Team> {
    if mode == Mode::Industry {
        return industry_team_of(entity);
    }
    if mode.has_teams() { hud.team } else { None }
}

pub(super) fn industry_team_of(entity: &Entity<'_>) -> Option<Team> {
    let number = usize::try_from(entity.team_number).ok()?;
    Team::RED_AND_BLUE.get(number).copied()
}

impl World {
    pub(super) fn observe_players(
        &mut self,
        server: &Server,
        clients: &[Option<Client>],
        huds: &mut Huds,
    ) {
        let nobody = Body {
            solid: false,
            ..Body::at(Vec3::ZERO)
        };
        self.statuses.clear();
        self.statuses
            .resize(clients.len(), Status::new(nobody, Inventory::default(), 0));
        self.tracks.resize(clients.len(), PlayerTrack::default());
        self.names.resize(clients.len(), String::new());
        self.living_players.clear();

        let mut present = Vec::new();
        for (slot, client) in (0..).zip(clients) {
            let name = client.as_ref().map_or("", |client| &client.name);
            name.clone_into(&mut self.names[usize::from(slot)]);
            if client.is_some()
                && let Some(entity) = server.entity(entity_index(slot))
            {
                self.observe_player(slot, &entity, huds, server);
                present.push((slot, entity));
            }
        }
        for (slot, entity) in present {
            self.add_bumps_and_damage(slot, &entity, huds.of_mut(slot), server);
        }
    }

    fn observe_player(&mut self, slot: Slot, entity: &Entity<'_>, huds: &Huds, server: &Server) {
        let fields = &entity.player;
        let is_alive = !fields.is_dead && !fields.is_spectating && entity.is_solid;
        let mut body = self.body_of(entity, server);
        body.solid = is_alive;
        self.follow_launches(slot, &mut body, entity);

        let playfield = self.venue.playfield();
        let game = &playfield.game;
        let health = if is_alive { entity.health.ceil() } else { 0.0 };
        let inventory = Inventory {
            health: health as i32,
            armour: fields.armour as i32,
            has_long_jump: body.can_long_jump,
            ..huds.inventory(slot, fields.weapons, game)
        };
        let weapon = huds.held_weapon(slot, game);
        let team = team_of(entity, huds.of(slot), playfield.mode);
        self.statuses[usize::from(slot)] = Status {
            team,
            has_flag: self.objectives.is_carrier(slot),
            ..Status::new(body, inventory, weapon.unwrap_or_default())
        };
        if !is_alive {
            return;
        }
        let player = Player {
            id: slot,
            team,
            origin: body.origin,
            velocity: body.velocity,
            crouched: body.crouched,
            on_ground: !body.is_falling(),
            weapon,
            is_bot: fields.is_fake_client,
            is_invisible: !entity.is_drawn,
            wounds: (1.0 - health / inventory.full_health(game) as f32).max(0.0),
            ..Player::default()
        };
        self.listen_for_footstep(&player, entity);
        self.living_players.push(player);
    }

    fn body_of(&self, entity: &Entity<'_>, server: &Server) -> Body {
        let playfield = self.venue.playfield();
        let movement = &playfield.game.movement;
        let scene = self.machinery.scene(&playfield.level);
        let fields = &entity.player;

        // Half-Life's origin is in the middle of the box, whose height changes with crouching.
        let origin = entity
            .origin
            .with_z(entity.feet_height - movement.standing.min.z);
        let (depth, liquid) = liquid_depth(origin, fields.is_crouched, movement, &scene);
        let unless_zero = |factor: f32| if factor > 0.0 { factor } else { 1.0 };
        let mut body = Body {
            velocity: entity.velocity,
            view: fields.snapped_view.unwrap_or(fields.view),
            ground: fields.ground.map(|ground| self.ground_at(ground, server)),
            crouched: fields.is_crouched,
            jump_held: fields.last_buttons.contains(Buttons::JUMP),
            depth,
            liquid,
            can_long_jump: server.has_long_jump(entity.index),
            haste: unless_zero(fields.max_speed / movement.speed).min(1.0),
            gravity_scale: unless_zero(fields.gravity_scale),
            ..Body::at(origin)
        };
        body.ladder = held_ladder(&body, movement, &scene);
        body
    }

    fn ground_at(&self, entity: usize, server: &Server) -> Hit {
        let model = server
            .entity(entity)
            .and_then(|ground| model_number(&ground));
        let mover = model.and_then(|model| self.venue.playfield().level.mover_of_model(model));
        mover.map_or(Hit::World, Hit::Mover)
    }

    /// Tells a body of the pushes and teleporters that it has taken, and the machinery of who has
    /// set it off. Bots know of a door that they have opened themselves, even if they cannot see it.
    fn follow_launches(&mut self, slot: Slot, body: &mut Body, entity: &Entity<'_>) {
        let track = &mut self.tracks[usize::from(slot)];
        let previous_origin = track.origin;
        track.origin = body.solid.then_some(body.origin);
        if !body.solid {
            return;
        }
        let playfield = self.venue.playfield();
        let outcome = MoveOutcome {
            pressed_use: entity.player.last_buttons.contains(Buttons::USE),
            ..MoveOutcome::default()
        };
        // It is the server that moves its players, so triggers act on a copy.
        let mut touched = Body {
            launches: track.launches,
            launcher: track.launcher,
            ..*body
        };
        let movement = &playfield.game.movement;
        self.machinery.touch(
            &playfield.level,
            movement,
            slot,
            &mut touched,
            &outcome,
            |_| {},
        );

        let has_teleported =
            previous_origin.is_some_and(|from| from.distance(body.origin) > MIN_TELEPORT_DISTANCE);
        track.launches = touched.launches.wrapping_add(has_teleported.into());
        track.launcher = touched.launcher;
        body.launches = track.launches;
        body.launcher = track.launcher;
        body.wind = touched.wind;
    }

    /// Footsteps are played by the movement code, which no hook sees.
    fn listen_for_footstep(&mut self, player: &Player, entity: &Entity<'_>) {
        let track = &mut self.tracks[usize::from(player.id)];
        let has_stepped = track.stepping_foot != entity.player.stepping_foot;
        track.stepping_foot = entity.player.stepping_foot;
        let is_loud = entity.player.is_on_ladder || flat(entity.velocity).length() > QUIET_SPEED;
        if has_stepped && is_loud && self.plays_footsteps {
            self.sounds.add(player, player.origin, SoundKind::Movement);
        }
    }

    /// Adds the bumps and the damage that a player has felt.
    fn add_bumps_and_damage(
        &mut self,
        slot: Slot,
        entity: &Entity<'_>,
        hud: &mut Hud,
        server: &Server,
    ) {
        let movement = &self.venue.playfield().game.movement;
        let status = &mut self.statuses[usize::from(slot)];
        status.bumped = Player::touching(&self.living_players, slot, &status.body, movement);

        let damage = std::mem::take(&mut hud.damage);
        if damage <= 0 {
            return;
        }
        let inflictor = entity
            .player
            .inflictor
            .filter(|&index| index != WORLD_ENTITY && index != entity.index);
        let direction = inflictor.and_then(|_| (hud.damage_source - entity.origin).try_normalize());
        status.hurt = Some(Hurt { damage, direction });
        if let Some(shooter) = inflictor.and_then(|index| slot_of(index, server)) {
            self.credit_hit(shooter, entity.origin, damage);
        }
    }

    /// Half-Life has no hit sound, but whoever lands a shot sees the blood, unless it is behind a wall.
    fn credit_hit(&mut self, shooter: Slot, victim: Vec3, damage: i32) {
        let playfield = self.venue.playfield();
        let status = &mut self.statuses[usize::from(shooter)];
        let eye = status.body.eye(&playfield.game.movement);
        if playfield.level.collision.line_of_sight(eye, victim) {
            status.damage_dealt = status.damage_dealt.saturating_add(damage);
        }
    }
}
