//! Where the flags of a map are, and the rules that each has.

use fragmind::Venue;
use fragmind::native::{Team, Vec3};
use fragmind_world::{Entity, EntityKeys, Hold, Level, PlacedEntity, standing_at};

/// A map without flags gets this many, if they can be this far apart.
const GENERATED_COUNT: usize = 3;
const GENERATED_MIN_GAP: f32 = 384.0;

const DEFAULT_RADIUS: f32 = 160.0;
const MIN_RADIUS: f32 = 32.0;
const DEFAULT_NOTICE_RANGE: f32 = 900.0;
const MIN_BONUS_INTERVAL_SECONDS: f32 = 0.1;
const SPAWNFLAG_START_DISABLED: u32 = 1;

#[derive(Clone, Debug)]
pub(super) struct ControlPoint {
    pub name: String,
    pub origin: Vec3,
    /// The map's script addresses it by this site. A generated flag has none.
    pub site: Option<usize>,
    pub starting_owner: Option<Team>,
    pub starts_disabled: bool,
    pub hold: Hold,
    /// It is taken by this many players, who stand at it for `capture_seconds` with no enemy there.
    pub players_needed: usize,
    pub capture_seconds: f32,
    /// It turns neutral when an enemy has it to themselves.
    pub can_be_lost: bool,
    /// It also turns neutral once all who took it are dead.
    pub is_lost_on_death: bool,
    /// Its owner gets these points in each interval.
    pub team_bonus: i32,
    pub bonus_interval_seconds: f32,
    /// Each player who takes it gets these points.
    pub player_bonus: i32,
    /// A team wins a full capture once it holds every flag that lists it here.
    pub needed_by: Vec<Team>,
    /// A team can take it only while it holds the points with these names.
    pub prerequisites: Vec<(Team, String)>,
}

impl ControlPoint {
    /// Returns the map's own flags, or else some that are spread over it.
    pub fn all_of(level: &Level, venue: &Venue) -> Vec<Self> {
        let entities = level
            .entities
            .iter()
            .filter(|entity| entity.is_control_point());
        // A map may have several layouts of flags. The first is played.
        let layout = entities.clone().filter_map(layout_of).min();
        let in_layout =
            entities.filter(|entity| layout_of(entity).is_none_or(|own| Some(own) == layout));
        let own = Vec::from_iter(in_layout.map(|entity| Self::read(entity, level)));
        if !own.is_empty() {
            return own;
        }
        let lettered = ('A'..='Z').zip(spread_places(level, venue));
        lettered
            .map(|(letter, origin)| Self::new(format!("flag {letter}"), origin))
            .collect()
    }

    fn new(name: String, origin: Vec3) -> Self {
        let mut hold = Hold::new(DEFAULT_RADIUS);
        hold.notice_range = DEFAULT_NOTICE_RANGE;
        Self {
            name,
            origin,
            site: None,
            starting_owner: None,
            starts_disabled: false,
            hold,
            players_needed: 1,
            capture_seconds: 4.0,
            can_be_lost: true,
            is_lost_on_death: false,
            team_bonus: 1,
            bonus_interval_seconds: 10.0,
            player_bonus: 2,
            needed_by: Team::RED_AND_BLUE.into(),
            prerequisites: Vec::new(),
        }
    }

    fn read(entity: &PlacedEntity, level: &Level) -> Self {
        let keys = &entity.keys;
        let usual = Self::new(
            entity.control_point_name().to_owned(),
            standing_at(keys.origin(), &*level.collision),
        );
        let mut hold = Hold::new(
            keys.non_zero("CaptureRadius")
                .unwrap_or(DEFAULT_RADIUS)
                .max(MIN_RADIUS),
        );
        hold.notice_range = keys
            .non_zero("BotNoticeRange")
            .unwrap_or(DEFAULT_NOTICE_RANGE);
        hold.only_for = keys.number("ForTeam").and_then(numbered_team);
        let bonus_interval = keys
            .non_zero("TeamBonusInterval")
            .unwrap_or(usual.bonus_interval_seconds);
        let point = Self {
            site: entity.site,
            needed_by: teams_that_need(keys, hold),
            starting_owner: keys.number("StartingTeam").and_then(numbered_team),
            starts_disabled: entity.class == "flag" && keys.has_flag(SPAWNFLAG_START_DISABLED),
            hold,
            players_needed: keys
                .non_zero("CapturePlayers")
                .map_or(usual.players_needed, |players| players as usize),
            capture_seconds: keys.number("CaptureTime").unwrap_or(usual.capture_seconds),
            can_be_lost: keys.non_zero("NotUncappable").is_none(),
            is_lost_on_death: keys.non_zero("UncapOnDeath").is_some(),
            team_bonus: keys
                .number("TeamBonus")
                .map_or(usual.team_bonus, |points| points as i32),
            bonus_interval_seconds: bonus_interval.max(MIN_BONUS_INTERVAL_SECONDS),
            player_bonus: keys
                .number("PlayerBonus")
                .map_or(usual.player_bonus, |points| points as i32),
            ..usual
        };
        if entity.class == "team_control_point" {
            point.with_fortress_rules(entity, level)
        } else {
            point
        }
    }
}

/// Returns a flag's `FlagMode`, or `None` for one that is in every layout.
fn layout_of(flag: &PlacedEntity) -> Option<u32> {
    let number = flag.keys.number("FlagMode").unwrap_or(0.0);
    (number >= 0.0).then_some(number as u32)
}

/// `FullCap` is 0 for both teams, the number of the one team that needs the flag, or 3 for neither.
fn teams_that_need(keys: &Entity, hold: Hold) -> Vec<Team> {
    let full_cap = keys.non_zero("FullCap");
    let needs = |&team: &Team| {
        hold.is_open_to(team) && full_cap.is_none_or(|number| numbered_team(number) == Some(team))
    };
    Team::RED_AND_BLUE.into_iter().filter(needs).collect()
}

/// Battle Grounds numbers the Americans, who are blue, 1 and the British 2.
pub(super) fn numbered_team(number: f32) -> Option<Team> {
    match number {
        1.0 => Some(Team::Blue),
        2.0 => Some(Team::Red),
        _ => None,
    }
}

/// Starts from the teams' bases, and adds the pickups and spawn points that are furthest from the
/// flags so far.
fn spread_places(level: &Level, venue: &Venue) -> Vec<Vec3> {
    let stands = level.flag_stands.iter().map(|stand| stand.origin);
    let administrators = level
        .entities
        .iter()
        .filter(|entity| entity.class == "info_administrator");
    let bases = stands
        .chain(administrators.map(|entity| standing_at(entity.keys.origin(), &*level.collision)));
    let mut places = Vec::from_iter(bases.filter_map(|base| venue.safe_floor_near(base)));

    let candidates = Vec::from_iter(
        level
            .landmarks()
            .filter_map(|landmark| venue.safe_floor_near(landmark)),
    );
    while places.len() < GENERATED_COUNT {
        let gap = |candidate: Vec3| {
            places
                .iter()
                .map(|flag| flag.distance(candidate) as u32)
                .min()
        };
        let Some(furthest) = candidates
            .iter()
            .copied()
            .max_by_key(|&candidate| gap(candidate))
        else {
            break;
        };
        if gap(furthest).is_some_and(|gap| gap as f32 <= GENERATED_MIN_GAP) {
            break;
        }
        places.push(furthest);
    }
    places
}
