//! An update's events, as sounds, kills and what the bot has felt.

use fragmind::native::{Hurt, Player, Sound, SoundKind, Vec3};
use fragmind_game::{Gives, Playfield, WeaponId, limits};
use fragmind_world::PlayerId;

use super::session::Session;
use super::sight::Sight;
use super::wire::message::{Event, PlayerState, SLOTS};
use crate::hosting::{Sensations, weapon_numbered};

/// In the order of the weapons' numbers, from 1.
const SHOTS: [&str; 8] = ["ax1", "guncock", "shotgn2", "rocket1i", "spike2", "grenade", "sgun1", "lstart"];
/// Seconds for which blood is put down to the bot's last shot, and a burst whose missile has not been seen.
const OWN_BULLET: f64 = 1.0;
const OWN_BURST: f64 = 0.15;
/// Seconds for which a teleporter's sound may be the bot's own, and the leap that shows that it has taken one.
const OWN_TELEPORT: f64 = 0.6;
const LEAP: f32 = 96.0;

#[derive(Default)]
pub(super) struct Hearing {
    /// The game has no hit sound, so the damage dealt is judged by blood and by where bursts are.
    pub sensed: Sensations,
    pub last_shot: Option<(WeaponId, f64)>,
    /// What each player was last heard to fire, since nobody can see what they hold.
    pub weapons: [Option<WeaponId>; SLOTS as usize],
    origin: Vec3,
    leapt_at: f64,
}

impl Hearing {
    /// `before` is what was in the update before this one.
    pub fn update(&mut self, session: &mut Session, playfield: &Playfield, before: &Sight, time: f64) {
        self.sensed.clear();
        self.sensed.kills.append(&mut session.world.kills);
        self.sensed.kills.iter().for_each(|kill| self.weapons[usize::from(kill.victim)] = None);

        let me = session.world.own_state().copied().unwrap_or_default();
        if std::mem::replace(&mut self.origin, me.origin).distance(me.origin) > LEAP {
            self.leapt_at = time;
        }
        for &event in &session.world.events {
            match event {
                Event::Sound { sound, origin, .. } if session.world.sound(sound).starts_with("misc/r_tele") => {
                    let is_enemy = time - self.leapt_at > OWN_TELEPORT && !playfield.mode.has_teams();
                    self.sensed.sounds.extend(is_enemy.then_some(Sound {
                        player: SLOTS,
                        team: None,
                        origin,
                        kind: SoundKind::Movement,
                    }));
                }
                Event::Sound { entity, sound, origin } => {
                    self.sensed.sounds.extend(hear(entity, session.world.sound(sound), origin, session, playfield))
                }
                Event::Damage { points, source } => {
                    let direction = (source - me.origin)
                        .try_normalize()
                        .filter(|_| source != Vec3::ZERO && source.distance(me.origin) > 24.0);
                    self.sensed.hurt = Some(Hurt {
                        damage: i32::from(points) + self.sensed.hurt.map_or(0, |hurt| hurt.damage),
                        direction,
                    });
                }
                Event::Blood { .. } | Event::Explosion(_) => {
                    self.sensed.damage_dealt += self.judge(event, &me, before, playfield, time).unwrap_or(0)
                }
            }
        }
        for sound in self.sensed.sounds.iter().filter(|sound| sound.origin.distance(me.origin) < limits::HEARING) {
            if let SoundKind::Shot(weapon) = sound.kind {
                self.weapons[usize::from(sound.player)] = Some(weapon);
            }
        }
        session.world.events.clear();
    }

    /// The damage that the bot has done to someone in plain view, as far as an effect tells.
    fn judge(&self, effect: Event, me: &PlayerState, before: &Sight, playfield: &Playfield, time: f64) -> Option<i32> {
        let (Event::Blood { origin: place, .. } | Event::Explosion(place)) = effect else { return None };
        let is_seen = |player: &&Player| {
            playfield.level.collision.line_of_sight(playfield.game.movement.eye(me.origin, false), player.origin)
        };
        let others = before.players.iter().filter(|player| player.id != me.slot).filter(is_seen);
        let miss = others.map(|player| player.origin.distance(place)).reduce(f32::min)?;
        let last_within =
            |seconds: f64| self.last_shot.filter(|&(_, when)| time - when < seconds).map(|(weapon, _)| weapon);
        if let Event::Blood { drops, .. } = effect {
            let weapon = &playfield.game.weapons
                [last_within(OWN_BULLET).filter(|_| miss < place.distance(me.origin).min(64.0))?];
            return (weapon.splash_radius() == 0.0).then(|| weapon.damage_in(playfield.mode) * i32::from(drops));
        }
        let own = before
            .missiles
            .iter()
            .find(|missile| missile.owner == Some(me.slot) && missile.origin.distance(place) < LEAP);
        let burst = playfield.game.weapons[own.map(|missile| missile.weapon).or(last_within(OWN_BURST))?]
            .projectile
            .as_ref()?;
        (miss < burst.radius).then(|| (burst.splash - (0.5 * miss) as i32).max(0))
    }
}

fn hear(entity: u16, file: &str, origin: Vec3, session: &Session, playfield: &Playfield) -> Option<Sound> {
    let player: PlayerId = entity.checked_sub(1).filter(|&slot| slot < SLOTS)?;
    let (folder, name) = file.strip_suffix(".wav")?.split_once('/')?;
    let pickup = |is_alike: fn(Gives) -> bool| {
        let distance = |at: &usize| playfield.level.pickups[*at].origin.distance(origin);
        let alike = playfield
            .pickup_places
            .around(origin, 96.0)
            .filter(|&at| playfield.item(at).is_some_and(|(item, _)| is_alike(item.gives)));
        let nearest = alike.filter(|at| distance(at) < 96.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.and_then(|at| playfield.item_id(at)).map_or(SoundKind::Movement, SoundKind::Pickup)
    };
    let kind = match (folder, name) {
        ("weapons", "pkup") => pickup(|gives| gives.weapon().is_some()),
        ("weapons", "lock4") => pickup(|gives| matches!(gives, Gives::Ammo(_))),
        ("weapons", _) => {
            let number = (1..).zip(SHOTS).find(|&(_, shot)| shot == name.replace("lhit", "lstart"))?.0;
            SoundKind::Shot(weapon_numbered(&playfield.game, number)?)
        }
        ("items", "armor1") => pickup(|gives| matches!(gives, Gives::Plate { .. } | Gives::Armour { .. })),
        ("items", "r_item1" | "health1") => pickup(|gives| matches!(gives, Gives::Health { limit: ..=100 })),
        ("items", "r_item2") => pickup(|gives| matches!(gives, Gives::Health { limit: 101.. })),
        ("items", "damage" | "protect" | "inv1" | "suit") => pickup(|gives| matches!(gives, Gives::Powerup(_))),
        ("player", _) if name.starts_with("pain") => SoundKind::Pain,
        ("player", "plyrjmp8" | "land" | "land2" | "h2ojump" | "inh2o") => SoundKind::Movement,
        _ => return None,
    };
    Some(Sound { player, team: session.roster.entry(player).team.filter(|_| playfield.mode.has_teams()), origin, kind })
}
