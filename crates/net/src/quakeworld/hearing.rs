//! An update's events, as sounds, kills and what the bot has felt.

use fragmind::native::{Hurt, Kill, Player, PlayerId, Sound, SoundKind, Vec3, Venue};
use fragmind_game::{Gives, WeaponId};

use super::session::Session;
use super::sight;
use super::wire::message::{Event, SLOTS};

/// In the order of the weapons' numbers, from 1.
const SHOTS: [&str; 8] = ["ax1", "guncock", "shotgn2", "rocket1i", "spike2", "grenade", "sgun1", "lstart"];
/// Seconds for which blood and bursts are put down to the bot's last shot.
const OWN_SHOT: f64 = 1.5;

#[derive(Default)]
pub(super) struct Hearing {
    pub sounds: Vec<Sound>,
    pub kills: Vec<Kill>,
    pub hurt: Option<Hurt>,
    /// The game has no hit sound, so this is judged by blood and by where bursts are.
    pub damage_dealt: i32,
    pub last_shot: Option<(WeaponId, f64)>,
}

impl Hearing {
    /// `players` are those in the update, the bot among them while it lives.
    pub fn update(&mut self, session: &mut Session, venue: &Venue, players: &[Player], time: f64) {
        self.sounds.clear();
        self.kills.clear();
        self.kills.append(&mut session.world.kills);
        (self.hurt, self.damage_dealt) = (None, 0);
        let me = session.world.own_state().copied().unwrap_or_default();
        let weapon =
            self.last_shot.filter(|&(_, when)| time - when < OWN_SHOT).map(|(weapon, _)| &venue.game.weapons[weapon]);
        let nearest_other = |place: Vec3| {
            players
                .iter()
                .filter(|player| player.id != me.slot)
                .map(|player| player.origin.distance(place))
                .fold(f32::MAX, f32::min)
        };
        for &event in &session.world.events {
            match event {
                Event::Sound { entity, sound, origin } => {
                    self.sounds.extend(hear(entity, session.world.sound(sound), origin, session, venue))
                }
                Event::Damage { points, source } => {
                    let direction = (source - me.origin)
                        .try_normalize()
                        .filter(|_| source != Vec3::ZERO && source.distance(me.origin) > 24.0);
                    self.hurt =
                        Some(Hurt { damage: i32::from(points) + self.hurt.map_or(0, |hurt| hurt.damage), direction });
                }
                Event::Blood { drops, origin } if nearest_other(origin) < origin.distance(me.origin).min(64.0) => {
                    let bullet = weapon.filter(|weapon| weapon.splash_radius() == 0.0);
                    self.damage_dealt += bullet.map_or(0, |weapon| weapon.damage_in(venue.mode) * i32::from(drops));
                }
                Event::Explosion(origin) if nearest_other(origin) < origin.distance(me.origin) => {
                    let burst = weapon
                        .and_then(|weapon| weapon.projectile.as_ref())
                        .filter(|burst| nearest_other(origin) < burst.radius);
                    self.damage_dealt +=
                        burst.map_or(0, |burst| (burst.splash - (0.5 * nearest_other(origin)) as i32).max(0));
                }
                Event::Blood { .. } | Event::Explosion(_) => {}
            }
        }
        session.world.events.clear();
    }
}

fn hear(entity: u16, file: &str, origin: Vec3, session: &Session, venue: &Venue) -> Option<Sound> {
    let player: PlayerId = entity.checked_sub(1).filter(|&slot| slot < SLOTS)?;
    let (folder, name) = file.strip_suffix(".wav")?.split_once('/')?;
    let pickup = |is_alike: fn(Gives) -> bool| {
        let distance = |at: &usize| venue.level.pickups[*at].origin.distance(origin);
        let alike = venue
            .pickup_places
            .around(origin, 96.0)
            .filter(|&at| venue.item(at).is_some_and(|(item, _)| is_alike(item.gives)));
        let nearest = alike.filter(|at| distance(at) < 96.0).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.and_then(|at| venue.item_id(at)).map_or(SoundKind::Movement, SoundKind::Pickup)
    };
    let kind = match (folder, name) {
        ("weapons", "pkup") => pickup(|gives| gives.weapon().is_some()),
        ("weapons", "lock4") => pickup(|gives| matches!(gives, Gives::Ammo(_))),
        ("weapons", _) => {
            let number = (1..).zip(SHOTS).find(|&(_, shot)| shot == name.replace("lhit", "lstart"))?.0;
            SoundKind::Shot(sight::weapon_numbered(&venue.game, number)?)
        }
        ("items", "armor1") => pickup(|gives| matches!(gives, Gives::Plate { .. } | Gives::Armour { .. })),
        ("items", "r_item1" | "health1" | "r_item2") => pickup(|gives| matches!(gives, Gives::Health { .. })),
        ("items", "damage" | "protect" | "inv1" | "suit") => pickup(|gives| matches!(gives, Gives::Powerup(_))),
        ("player", _) if name.starts_with("pain") => SoundKind::Pain,
        ("player", "plyrjmp8" | "land" | "land2" | "h2ojump" | "inh2o") => SoundKind::Movement,
        _ => return None,
    };
    Some(Sound { player, team: session.roster.entry(player).team.filter(|_| venue.mode.has_teams()), origin, kind })
}
