//! Science and Industry's entities, Battle Grounds' flags, and Half-Life's chargers.

use fragmind_game::Mode;
use fragmind_world::{Aabb, Collision, Contents, Entity, Pickup, Post, Prize, Site, SiteKind, Team, Vec3};

use super::{Interpreter, Keys, Thing};

/// A player's origin is this far above the floor.
const STANDING: f32 = 24.0;

/// 0 or nothing is the first company, 1 the second, and -1 neither.
pub(super) fn company(entity: &Entity) -> Option<Team> {
    Some(entity.number("team").unwrap_or(0.0))
        .filter(|&team| team >= 0.0)
        .map(|team| Team::BOTH[usize::from(team >= 1.0)])
}

/// The origin of a player on the floor under `place`.
pub(super) fn standing_at(place: Vec3, world: &dyn Collision) -> Vec3 {
    let start = place + Vec3::Z * 8.0;
    let fall = world.sweep(start, start - Vec3::Z * 512.0, &Aabb::POINT, Contents::SOLID);
    if fall.hit.is_some() && !fall.starts_solid { fall.end + Vec3::Z * STANDING } else { place }
}

impl Thing<'_> {
    /// One of Battle Grounds' flags, or another game's point to be held.
    pub(super) fn is_post(&self) -> bool {
        ["flag", "team_control_point", "domination_point", "dod_control_point"].contains(&&*self.class)
    }

    fn post(&self, world: &dyn Collision) -> Option<Site> {
        self.is_post().then_some(())?;
        let (entity, usual) = (self.entity, Post::USUAL);
        let team = |key: &str| {
            [(1.0, Team::Blue), (2.0, Team::Red)]
                .into_iter()
                .find(|named| entity.number(key) == Some(named.0))
                .map(|named| named.1)
        };
        let post = Post {
            players: entity.non_zero("CapturePlayers").map_or(usual.players, |players| players as usize),
            radius: entity.non_zero("CaptureRadius").unwrap_or(usual.radius).max(32.0),
            seconds: entity.number("CaptureTime").unwrap_or(usual.seconds),
            for_team: team("ForTeam"),
            can_be_lost: entity.non_zero("NotUncappable").is_none(),
            is_lost_on_death: entity.non_zero("UncapOnDeath").is_some(),
            notice_range: entity.non_zero("BotNoticeRange").unwrap_or(usual.notice_range),
            team_bonus: entity.number("TeamBonus").map_or(usual.team_bonus, |points| points as i32),
            bonus_interval: entity.non_zero("TeamBonusInterval").unwrap_or(usual.bonus_interval).max(0.1),
            player_bonus: entity.number("PlayerBonus").map_or(usual.player_bonus, |points| points as i32),
            starts_disabled: self.class == "flag" && entity.has_flag(1),
        };
        let name = entity.get("FlagName").or(self.name()).or(entity.get("message")).unwrap_or("flag").to_owned();
        Some(Site {
            name,
            team: team("StartingTeam"),
            origin: standing_at(entity.origin(), world),
            kind: SiteKind::Post(post),
        })
    }
}

impl Interpreter<'_> {
    pub(super) fn sites(&self, world: &dyn Collision) -> Vec<Site> {
        let posts = self.things.iter().filter(|thing| thing.in_play).filter_map(|thing| thing.post(world));
        match self.mode {
            Mode::Industry => self.industry_sites(world),
            // Administrators are where flags go on a map without any.
            Mode::Flags => posts.chain(self.industry_sites(world)).collect(),
            _ => Vec::new(),
        }
    }

    fn industry_sites(&self, world: &dyn Collision) -> Vec<Site> {
        let settings = self.things.iter().find(|thing| thing.class == "info_sidetect");
        let mut staff =
            ["mclscis", "afdscis"].map(|key| settings.and_then(|thing| thing.entity.non_zero(key)).unwrap_or(3.0));
        let site = |thing: &Thing<'_>| {
            let (entity, team) = (thing.entity, company(thing.entity));
            let number = |key: &str, usual: f32| entity.number(key).unwrap_or(usual).max(0.0);
            // 100 of research is a minute's worth.
            let prize = |cash: &str, research: &str| Prize {
                cash: number(cash, 0.0),
                research_seconds: 0.6 * number(research, 0.0),
                returns_after: entity.non_zero("replacetime").unwrap_or(60.0).max(1.0),
            };
            let kind = match thing.class.as_str() {
                "info_scientist_start" => {
                    staff[team? as usize] -= 1.0;
                    SiteKind::Workplace { starts_manned: staff[team? as usize] >= 0.0 }
                }
                "info_administrator" => SiteKind::Administrator {
                    takes_scientists: !entity.has_flag(64),
                    takes_resources: !entity.has_flag(128),
                },
                "item_resource" => SiteKind::Resource {
                    prize: prize("cash", "research"),
                    carry_speed: (entity.non_zero("carryspeed").unwrap_or(100.0) / 100.0).clamp(0.2, 1.0),
                    appears_after: number("spawndelay", 0.0),
                },
                "func_tech_breakable" => SiteKind::Equipment {
                    prize: prize("addcash", "addresearch"),
                    bounds: thing.model?.placed_bounds(),
                    health: number("health", 100.0).max(1.0),
                    cost: number("cost", 0.0),
                    lost_research: (number("lostresearch", 0.0) / 100.0).min(1.0),
                },
                _ => return None,
            };
            let origin = if let SiteKind::Equipment { bounds, .. } = kind {
                bounds.centre()
            } else {
                standing_at(entity.origin(), world)
            };
            Some(Site { name: thing.name().unwrap_or(&thing.class).to_owned(), team, origin, kind })
        };
        self.things.iter().filter(|thing| thing.in_play).filter_map(site).collect()
    }

    /// Each as a pickup that lies just in front of it.
    pub(super) fn chargers(&self, world: &dyn Collision) -> impl Iterator<Item = Pickup> {
        let is_charger =
            |thing: &&Thing<'_>| thing.in_play && ["func_healthcharger", "func_recharge"].contains(&&*thing.class);
        self.things.iter().filter(is_charger).filter_map(move |thing| {
            let bounds = thing.model?.placed_bounds();
            let thin = if bounds.size().x < bounds.size().y { Vec3::X } else { Vec3::Y };
            let fronts =
                [thin, -thin].map(|side| (bounds.centre() + side * (bounds.size().dot(thin) / 2.0 + 16.0), side));
            let room = |&(front, side): &(Vec3, Vec3)| {
                let sweep = world.sweep(front - side * 15.0, front + side * 64.0, &Aabb::POINT, Contents::SOLID);
                if sweep.starts_solid { 0 } else { (100.0 * sweep.fraction) as u32 }
            };
            Some(Pickup {
                classname: thing.class.clone(),
                kind: thing.class.clone(),
                placed: bounds.centre(),
                origin: fronts.into_iter().max_by_key(room)?.0,
                in_play: true,
                is_fixture: true,
                team: company(thing.entity).filter(|_| self.mode == Mode::Industry),
                ..Pickup::default()
            })
        })
    }
}
