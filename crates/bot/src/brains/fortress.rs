//! Team Fortress 2's bots, each of which plays its class: medics heal, engineers build, and spies go round the back.

use fragmind_game::WeaponAction;
use fragmind_movement::Special;
use fragmind_nav::{Goal, Progress};
use fragmind_world::{PlayerId, SiteKind, Vec3};

use super::{Brain, BrainKind};
use crate::behaviours::engineer::{Nest, Ride};
use crate::behaviours::enum_stack::{Behaviour, Stack, Transition};
use crate::behaviours::item_value::{Errand, Loot};
use crate::behaviours::map_script::Cue;
use crate::context::{Bot, Movement, Trigger};

/// Below this share of its health a bot fetches more, fight or no fight.
const BADLY_HURT: f32 = 0.3;
/// Seconds for which an enemy who has left sight is fought, and then hunted.
const FIGHT_MEMORY: f32 = 1.0;
const HUNT_MEMORY: f64 = 8.0;
/// A medic keeps within this distance of the patient.
const BEDSIDE: f32 = 250.0;

#[derive(Clone, Copy, Debug)]
enum Job {
    Seek { place: Option<Vec3>, next_look: f64 },
    Attack,
    Siege,
    Resupply(Errand),
    Heal(PlayerId),
    Nest(Nest),
    Infiltrate,
    Ride(Ride),
}

impl Job {
    const SEEK: Self = Self::Seek { place: None, next_look: f64::MIN };

    /// The most pressing, and why.
    fn choose(bot: &mut Bot<'_>, kept: &mut Option<Nest>) -> (Self, &'static str) {
        let enemy = bot.keep_or_find_target(FIGHT_MEMORY);
        let (held, game) = (&bot.me.inventory, &bot.venue.game);
        let patience = if (held.health as f32) < BADLY_HURT * held.full_health(game) as f32 {
            8.0
        } else if enemy.is_none() {
            3.0
        } else {
            0.0
        };
        let prospects = (0..bot.venue.level.pickups.len()).filter_map(|pickup| bot.prospect(pickup, 0.0));
        let supply = prospects
            .filter(|prospect| prospect.seconds < patience && bot.weight_of(Loot::Pickup(prospect.pickup), 0.0) > 30.0)
            .min_by(|a, b| a.seconds.total_cmp(&b.seconds));
        match () {
            () if let Some(supply) = supply => (
                Self::Resupply(Errand::new(Loot::Pickup(supply.pickup), bot.after(12.0))),
                "needs health or ammunition",
            ),
            () if let Some(patient) = bot.medigun().and_then(|_| patient(bot)) => {
                (Self::Heal(patient), "a teammate is near")
            }
            () if bot.wrench().is_some() => (Self::Nest(*kept.get_or_insert_with(|| nest(bot))), "is an engineer"),
            () if bot.stealth().is_some() && (bot.me.guise.is_undercover() || enemy.is_none()) => {
                (Self::Infiltrate, "is a spy, and has not been found out")
            }
            () if enemy.is_some() => (Self::Attack, "sees an enemy"),
            () if sentry_in_sight(bot).is_some() => (Self::Siege, "sees a sentry"),
            () => (Self::SEEK, "sees no enemy"),
        }
    }
}

/// The teammate in earshot who is worst hurt, or else nearest.
fn patient(bot: &Bot<'_>) -> Option<PlayerId> {
    let heals = |class| {
        bot.venue.game.class(class).is_some_and(|class| {
            class.stealth.is_some()
                || class.weapons.iter().any(|&weapon| bot.venue.game.weapons[weapon].healing().is_some())
        })
    };
    let patients = bot.memory.teammates.iter().filter(|friend| friend.wounds > 0.0 || !heals(friend.class));
    patients
        .min_by_key(|friend| (friend.origin.distance(bot.origin()) - 1500.0 * friend.wounds) as i32)
        .map(|friend| friend.id)
}

/// At a hint of its team's that has no sentry, or else somewhere out in the level.
fn nest(bot: &mut Bot<'_>) -> Nest {
    let hints = bot
        .venue
        .level
        .sites
        .iter()
        .filter(|site| matches!(site.kind, SiteKind::SentryHint { .. }) && site.team == bot.me.team);
    let is_free = |place: &Vec3| {
        bot.memory
            .buildings
            .iter()
            .all(|building| building.owner == Some(bot.id) || building.origin.distance(*place) > 128.0)
    };
    let hint = hints.map(|hint| hint.origin).filter(is_free).min_by_key(|place| place.distance(bot.origin()) as u32);
    let places = [(); 3].map(|()| bot.walkabout_place());
    Nest::new(
        bot,
        hint.or(places.into_iter().min_by_key(|place| place.distance(bot.origin()) as u32)).unwrap_or(bot.origin()),
    )
}

fn sentry_in_sight(bot: &Bot<'_>) -> Option<Vec3> {
    bot.target_sentry().map(|sentry| sentry.origin).filter(|&place| bot.has_clear_line_to(place))
}

/// Towards the last sign of an enemy, or else on a walkabout. Returns where to.
fn seek(bot: &mut Bot<'_>, place: &mut Option<Vec3>) -> Vec3 {
    let signs =
        bot.memory.contacts.iter().filter(|contact| contact.is_enemy && bot.time - contact.sensed_at < HUNT_MEMORY);
    let sign = signs.max_by(|a, b| a.sensed_at.total_cmp(&b.sensed_at)).map(|enemy| enemy.position);
    let is_news = |sign: &Vec3| {
        place.is_none_or(|place| place.distance(*sign) > 200.0)
            && sign.distance(bot.origin()) > 200.0
            && bot.is_worth_going_to(*sign)
    };
    let goal = sign.filter(is_news).or(*place).unwrap_or_else(|| bot.walkabout_place());
    let progress = bot.travel(Goal::Place(goal));
    *place = Some(goal).filter(|_| progress != Progress::Arrived && !progress.has_failed());
    goal
}

/// In disguise, and cloaked while enemies are looking from afar, up to the nearest one's back.
fn infiltrate(bot: &mut Bot<'_>, place: &mut Option<Vec3>) {
    let (guise, game) = (bot.me.guise, &bot.venue.game);
    let enemy = bot.intent.target.and_then(|id| bot.memory.contact(id)).map(|enemy| enemy.position);
    let distance = enemy.map_or(f32::INFINITY, |enemy| enemy.distance(bot.origin()));
    bot.decision.special = match distance {
        _ if bot.decision.special.is_some() => bot.decision.special,
        _ if guise.disguise.is_none() => Cue::Disguise.special(bot),
        ..500.0 => guise.is_cloaking.then_some(Special::Uncloak),
        ..1200.0 => (!guise.is_cloaking && guise.charge > 0.8).then_some(Special::Cloak),
        _ => None,
    };
    let knife = bot.me.inventory.usable(game).find(|&weapon| game.weapons[weapon].has_action(WeaponAction::Backstab));
    bot.intent.weapon = knife;
    bot.intent.trigger = if distance < 80.0 { Trigger::OnTarget } else { Trigger::Released };
    match enemy.filter(|&enemy| bot.venue.nav.leads_straight(bot.origin(), enemy)) {
        Some(enemy) => {
            bot.intent.movement =
                Movement::Step((enemy - bot.origin()).normalize_or_zero() * game.movement.speed * bot.me.body.haste)
        }
        None => _ = seek(bot, place),
    }
}

fn heal(bot: &mut Bot<'_>, patient: PlayerId, place: &mut Option<Vec3>) {
    let (Some(friend), Some(medigun)) =
        (bot.memory.teammates.iter().find(|friend| friend.id == patient).copied(), bot.medigun())
    else {
        return;
    };
    let (distance, is_in_sight) = (friend.origin.distance(bot.origin()), bot.has_clear_line_to(friend.origin));
    if distance > BEDSIDE || !is_in_sight {
        bot.travel(Goal::Place(
            *place.insert(place.filter(|kept| kept.distance(friend.origin) < 96.0).unwrap_or(friend.origin)),
        ));
    }
    if distance < bot.venue.game.weapons[medigun].range && is_in_sight {
        bot.work_on(friend.origin, medigun);
    }
}

#[derive(Debug, Default)]
struct Plans {
    /// It outlives the engineer.
    nest: Option<Nest>,
    place: Option<Vec3>,
}

impl Behaviour for Job {
    type Shared = Plans;

    fn name(&self) -> &'static str {
        match self {
            Self::Seek { .. } => "seek and destroy",
            Self::Attack => "attack",
            Self::Siege => "destroy sentry",
            Self::Resupply(_) => "resupply",
            Self::Heal(_) => "heal",
            Self::Nest(_) => "build nest",
            Self::Infiltrate => "infiltrate",
            Self::Ride(_) => Ride::NAME,
        }
    }

    fn context(&self) -> Option<&'static str> {
        match self {
            Self::Seek { .. } => Some("clear"),
            Self::Attack | Self::Siege => Some("advance"),
            _ => None,
        }
    }

    fn think_delay(&self) -> f32 {
        0.1
    }

    fn update(&mut self, bot: &mut Bot<'_>, plans: &mut Plans) -> Transition<Self> {
        bot.intent.keep_only_target();
        let (wanted, why) = Self::choose(bot, &mut plans.nest);
        match (&mut *self, wanted) {
            (Self::Ride(_), Self::Seek { .. })
            | (Self::Resupply(_), Self::Seek { .. } | Self::Nest(_) | Self::Heal(_)) => {}
            (Self::Heal(patient), Self::Heal(neediest)) => *patient = neediest,
            (job, _) if job.name() != wanted.name() => return Transition::ChangeTo(wanted, why),
            _ => {}
        }
        bot.intent.holds_steady = bot.skill.level() < 0.5 || bot.wrench().is_some() || bot.me.guise.is_undercover();
        let end = match self {
            Self::Seek { place, next_look } => {
                let goal = seek(bot, place);
                return Ride::look_for(bot, goal, next_look)
                    .map_or(Transition::Continue, |ride| Transition::ChangeTo(Self::Ride(ride), Ride::WHY));
            }
            Self::Resupply(errand) => errand.run(bot),
            Self::Ride(ride) => ride.take(bot),
            Self::Nest(nest) => {
                let end = nest.tend(bot);
                plans.nest = Some(*nest).filter(|_| end.is_none());
                end
            }
            Self::Attack => {
                bot.intent.movement = bot.intent.target.map_or(Movement::Stand, Movement::Duel);
                None
            }
            Self::Siege => {
                bot.intent.shoot_at = sentry_in_sight(bot);
                let is_far = |sentry: &Vec3| {
                    sentry.distance(bot.origin())
                        > bot.weapon_ratings.preferred_range(&bot.venue.game, bot.me.weapon) + 64.0
                };
                bot.intent.movement = bot
                    .intent
                    .shoot_at
                    .filter(is_far)
                    .map_or(Movement::Stand, |sentry| Movement::Travel(Goal::Place(sentry)));
                None
            }
            Self::Heal(patient) => {
                heal(bot, *patient, &mut plans.place);
                None
            }
            Self::Infiltrate => {
                infiltrate(bot, &mut plans.place);
                None
            }
        };
        end.map_or(Transition::Continue, |why| Transition::ChangeTo(Self::SEEK, why))
    }
}

#[derive(Default)]
pub(super) struct Fortress {
    jobs: Stack<Job>,
    plans: Plans,
}

impl Brain for Fortress {
    fn kind(&self) -> BrainKind {
        BrainKind::Fortress
    }

    fn restart(&mut self, bot: &mut Bot<'_>, why: &'static str) {
        self.jobs.restart(Job::SEEK, why, bot, &mut self.plans);
    }

    fn think(&mut self, bot: &mut Bot<'_>) {
        self.jobs.update(bot, &mut self.plans);
    }

    fn behaviour(&self) -> &'static str {
        self.jobs.name()
    }

    fn stack(&self) -> Vec<&'static str> {
        self.jobs.names()
    }
}
