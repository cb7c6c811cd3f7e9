//! The one way from the host's facts into a bot's memory, and so the place where fair play is kept.

use fragmind_game::{Abilities, Gives, ItemId, limits};
use fragmind_movement::Scene;
use fragmind_support::Random;
use fragmind_world::{Collision, PlayerId, Team, Vec3, Visibility};

use crate::memory::{Contact, Incoming, Memory, Noise};
use crate::{Directions, Frame, FrameIndex, Player, Sound, SoundKind, Status, Tuning, Venue};

/// Seconds between looks, whatever the tick rate.
const GLANCE_INTERVAL: f64 = 0.05;
const INVISIBLE_SIGHT_RANGE: f32 = 160.0;
const ITEM_SIGHT_RANGE: f32 = 1500.0;
const MISSILE_SIGHT_RANGE: f32 = 1200.0;
/// Seconds after which an unsensed player is forgotten.
const CONTACT_LIFETIME: f64 = 30.0;
/// A spy who is this far cloaked cannot be seen.
const UNSEEN_CLOAK: f32 = 0.75;
/// Among more players than this, a look takes in those within the range, those already in sight, and a few others in turn.
const CROWD: usize = 64;
const ATTENTION_RANGE: f32 = 1400.0;
const FAR_LOOKS: usize = 3;
/// Seconds for pain to fade.
const PAIN_TIME: f32 = 0.5;

#[derive(Debug, Default)]
pub(crate) struct Perception {
    next_glance: f64,
    /// How many looks there have been, by which far things are looked at in turn.
    turn: usize,
}

/// One bot in one frame.
pub(crate) struct Sensing<'a> {
    pub venue: &'a Venue,
    pub frame: &'a Frame<'a>,
    pub survey: &'a FrameIndex,
    pub id: PlayerId,
    pub me: &'a Status,
    pub abilities: &'a Abilities,
    pub tuning: &'a Tuning,
    pub directions: &'a Directions,
    pub memory: &'a mut Memory,
    pub random: &'a mut Random,
}

struct Eyes<'a> {
    scene: Scene<'a>,
    position: Vec3,
    forward: Vec3,
    /// Of half the view cone.
    cosine: f32,
}

impl Eyes<'_> {
    fn faces(&self, point: Vec3) -> bool {
        let offset = point - self.position;
        offset.dot(self.forward) >= self.cosine * offset.length()
    }

    fn see(&self, point: Vec3, range: f32) -> bool {
        point.distance_squared(self.position) < range * range
            && self.faces(point)
            && self.scene.line_of_sight(self.position, point)
    }
}

impl Perception {
    /// `target` is whom the bot is firing at, and so whom its hits are put down to. It hears in any case.
    pub fn update(&mut self, mut sensing: Sensing<'_>, target: Option<PlayerId>, may_look: bool) {
        sensing.feel(target);
        for sound in sensing.survey.sounds.around(sensing.me.body.origin, sensing.abilities.hearing) {
            sensing.hear(&sensing.frame.sounds[sound]);
        }
        sensing.read_obituaries();
        sensing.learn_of_objectives();
        let (time, body) = (sensing.frame.time, &sensing.me.body);
        let listener = (sensing.id, body.origin);
        sensing.memory.machinery.perceive(
            sensing.frame.machinery,
            &sensing.venue.level,
            listener,
            sensing.abilities.hearing,
        );
        if time + 1e-4 < self.next_glance || !sensing.me.inventory.is_alive() || !may_look {
            return;
        }
        // Bots look at different moments, which spreads their work over the ticks.
        let phase = GLANCE_INTERVAL * f64::from(sensing.id % 6) / 6.0;
        self.next_glance =
            ((time + 1e-4 + phase) / GLANCE_INTERVAL).floor() * GLANCE_INTERVAL + GLANCE_INTERVAL - phase;
        let eyes = Eyes {
            scene: sensing.frame.machinery.scene(&sensing.venue.level),
            position: body.eye(&sensing.venue.game.movement),
            forward: body.view.forward(),
            cosine: libm::cosf((0.5 * sensing.abilities.view_cone).to_radians()),
        };
        sensing.look_for_players(&eyes, self.turn);
        sensing.look_for_missiles(&eyes);
        sensing.look_for_objectives(&eyes);
        sensing.look_for_buildings(&eyes);
        sensing.look_at_items(&eyes, self.turn);
        self.turn += 1;
    }
}

impl Sensing<'_> {
    fn is_enemy(&self, team: Option<Team>) -> bool {
        team.is_none() || team != self.me.team
    }

    fn feel(&mut self, target: Option<PlayerId>) {
        let (memory, time) = (&mut *self.memory, self.frame.time);
        memory.pain = (memory.pain - self.frame.dt / PAIN_TIME).max(0.0);
        memory.bumped = self.me.bumped.map(|position| (position, time)).or(memory.bumped);
        if let Some(hurt) = self.me.hurt {
            memory.pain = (memory.pain + hurt.damage as f32 / 100.0).min(1.0);
            if let Some(direction) = hurt.direction {
                let origin = self.me.body.origin;
                memory.heard(Noise { position: origin + direction * 400.0, time, did_hurt: true }, origin);
            }
        }
        if let Some(contact) = memory.contacts.iter_mut().find(|contact| Some(contact.id) == target) {
            // Whoever still stands has something left.
            contact.toughness = (contact.toughness - self.me.damage_dealt as f32).max(10.0);
        }
    }

    fn hear(&mut self, sound: &Sound) {
        let (distance, time) = (sound.origin.distance(self.me.body.origin), self.frame.time);
        if sound.player == self.id {
            if let SoundKind::Pickup(item) = sound.kind {
                self.note_taken(item, self.me.body.origin, 96.0);
                self.memory.last_pickup = Some(time);
            }
            return;
        }
        if self.directions.focus.is_some() || distance > self.abilities.hearing || !self.me.inventory.is_alive() {
            return;
        }
        let error = distance * limits::HEARING_ERROR;
        let position = sound.origin + self.random.heading() * error * self.random.between(0.5, 1.5);
        let is_enemy = self.is_enemy(sound.team);
        // A sound does not say who made it, so it is put down to the nearest of those who could have got there.
        let (game, away) = (&self.venue.game, |contact: &Contact| contact.position.distance(position));
        let could_be_there = |contact: &&mut Contact| {
            let run = 1.3 * game.movement.speed * (time - contact.sensed_at) as f32;
            contact.is_enemy == is_enemy && away(contact) < run + 2.5 * error + 48.0
        };
        let suspect = self.memory.contacts.iter_mut().filter(could_be_there).min_by(|a, b| away(a).total_cmp(&away(b)));
        let is_unseen = suspect.as_ref().is_none_or(|contact| contact.in_sight_since.is_none());
        if let Some(contact) = suspect {
            if is_unseen {
                (contact.position, contact.sensed_at) = (position, time);
            }
            contact.note_weapon(match sound.kind {
                SoundKind::Shot(weapon) => Some(weapon),
                SoundKind::Pickup(item) => game.items[item].gives.weapon(),
                _ => None,
            });
            if let SoundKind::Pickup(item) = sound.kind
                && let Gives::Health { .. } | Gives::Armour { .. } | Gives::Plate { .. } = game.items[item].gives
            {
                let most = 4.0 * game.player.full_health as f32;
                contact.toughness = (contact.toughness + game.items[item].amount as f32).min(most);
            }
        }
        if let SoundKind::Pickup(item) = sound.kind {
            self.note_taken(item, position, 96.0 + 2.0 * error);
        }
        if is_enemy && is_unseen {
            self.memory.heard(Noise { position, time, did_hurt: false }, self.me.body.origin);
        }
    }

    /// Starts the clock on the pickup of this kind that is nearest to where one was heard to go.
    fn note_taken(&mut self, item: ItemId, position: Vec3, within: f32) {
        let distance = |pickup: &usize| self.venue.level.pickups[*pickup].origin.distance(position);
        let of_kind = self
            .venue
            .pickup_places
            .around(position, within)
            .filter(|&pickup| self.venue.item_id(pickup) == Some(item));
        let nearest =
            of_kind.filter(|pickup| distance(pickup) < within).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(pickup) = nearest {
            self.memory.absences[pickup] = None;
            self.memory.pickups[pickup] = self.frame.time + f64::from(self.venue.respawn_time(pickup));
        }
        if position == self.me.body.origin {
            self.memory.dropped.retain(|dropped| dropped.item != item || dropped.origin.distance(position) > within);
        }
    }

    fn learn_of_objectives(&mut self) {
        let own_team = self.me.team;
        let is_enemy = |id: PlayerId| {
            self.survey.player(self.frame, id).is_some_and(|player| own_team.is_none() || player.team != own_team)
        };
        self.memory.objectives.hear(self.frame.objectives, is_enemy);
    }

    fn read_obituaries(&mut self) {
        if !self.frame.kills.is_empty() {
            self.memory.forget(|contact| self.frame.kills.iter().any(|kill| kill.victim == contact.id));
        }
        for kill in self.frame.kills {
            if kill.killer == Some(self.id) && kill.victim != self.id {
                let obituary = &mut self.memory.last_kill;
                (obituary.victim, obituary.is_own_kill, obituary.time) = (kill.victim, true, self.frame.time);
                obituary.name.clear();
                obituary.name.extend(self.frame.names.get(usize::from(kill.victim)).map(String::as_str));
            }
        }
    }

    fn look_for_players(&mut self, eyes: &Eyes<'_>, turn: usize) {
        let (players, survey, origin, visibility) =
            (self.frame.players, self.survey, self.me.body.origin, &self.venue.level.visibility);
        let here = survey.place_of(self.id).map_or(Visibility::ANYWHERE, |own| survey.clusters[own][0]);
        let mut noticed = std::mem::take(&mut self.memory.noticed);
        if players.len() > CROWD {
            let watched = self
                .memory
                .contacts
                .iter()
                .filter(|contact| contact.in_sight_since.is_some())
                .filter_map(|contact| survey.place_of(contact.id));
            noticed.extend(survey.players.around(origin, ATTENTION_RANGE));
            for at in watched.chain((0..FAR_LOOKS).map(|nth| (turn * FAR_LOOKS + nth) % players.len())) {
                if !noticed.contains(&at) {
                    noticed.push(at);
                }
            }
        } else {
            noticed.extend(0..players.len());
        }
        let (profile, time) = (&self.venue.game.movement, self.frame.time);
        let is_heeded = |player: &Player| {
            let flag = self.venue.game.class(player.class).map_or(0, |class| class.ignore_flag);
            (player.team.is_some() && player.team == self.me.team)
                || self.directions.heeds(Some(player.id), flag, player.origin)
        };
        let is_visible = |&at: &usize| {
            let player = &players[at];
            let range = if player.is_invisible { INVISIBLE_SIGHT_RANGE } else { f32::INFINITY };
            player.id != self.id
                && player.guise.cloak < UNSEEN_CLOAK
                && is_heeded(player)
                && (player.is_bot || !self.tuning.ignores_people)
                && [profile.eye(player.origin, player.crouched), player.origin]
                    .into_iter()
                    .zip(survey.clusters[at])
                    .any(|(point, cluster)| visibility.may_see(here, cluster) && eyes.see(point, range))
        };
        for player in noticed.drain(..).filter(is_visible).map(|at| &players[at]) {
            let (is_enemy, guise) = (self.is_enemy(player.team), player.guise);
            let is_bumped = self
                .memory
                .bumped
                .is_some_and(|(place, when)| time - when < 0.2 && place.distance(player.origin) < 48.0);
            let contact = self.memory.meet(player.id, is_enemy, self.venue);
            contact.is_exposed = guise.is_undercover()
                && (contact.is_exposed || is_bumped || guise.cloak > 0.0 || guise.disguising > 0.0);
            contact.is_enemy &= contact.is_exposed || !guise.is_disguised();
            contact.saw(time, Player { wounds: 0.0, ..*player });
        }
        self.memory.noticed = noticed;
        // Whoever has watched a spy vanish does not know them again.
        for contact in self.memory.contacts.iter_mut().filter(|contact| contact.is_exposed) {
            contact.is_exposed = survey.player(self.frame, contact.id).is_some_and(|spy| spy.guise.cloak < 1.0);
        }
        let is_with_it = |player: &&Player| {
            player.id != self.id
                && player.team.is_some()
                && player.team == self.me.team
                && player.origin.distance(self.me.body.origin) < limits::HEARING
        };
        self.memory.teammates.clear();
        if self.me.team.is_some() {
            self.memory
                .teammates
                .extend(survey.players.around(origin, limits::HEARING).map(|at| &players[at]).filter(is_with_it));
        }
        for contact in &mut self.memory.contacts {
            contact.in_sight_since = contact.in_sight_since.filter(|_| contact.seconds_unseen(time) == 0.0);
        }
        self.memory.forget(|contact| time - contact.sensed_at >= CONTACT_LIFETIME);
    }

    fn look_for_missiles(&mut self, eyes: &Eyes<'_>) {
        let (time, incoming) = (self.frame.time, &mut self.memory.incoming);
        self.memory.planted.clear();
        // Its own mines may be anywhere, but are not worth going through a crowd's missiles for.
        let range = if self.frame.missiles.len() > CROWD { MISSILE_SIGHT_RANGE } else { 1e9 };
        for missile in self.survey.missiles.around(self.me.body.origin, range).map(|at| self.frame.missiles[at]) {
            let (weapon, is_own) = (&self.venue.game.weapons[missile.weapon], missile.owner == Some(self.id));
            self.memory.planted.extend(Some(missile).filter(|_| is_own && weapon.mine().is_some()));
            // Only those that burst widely are worth stepping away from one by one.
            let is_threat = !is_own && (weapon.splash_radius() > 64.0 || weapon.can_be_shot());
            if is_threat && eyes.see(missile.origin, MISSILE_SIGHT_RANGE) {
                match incoming.iter_mut().find(|known| known.missile.id == missile.id) {
                    Some(known) => (known.missile, known.last_seen) = (missile, time),
                    None => incoming.push(Incoming { missile, first_seen: time, last_seen: time }),
                }
            }
        }
        incoming.retain(|known| time - known.last_seen < 0.2);
    }

    /// A sentry that locks on gives itself away. One that is gone is missed when its place is seen.
    fn look_for_buildings(&mut self, eyes: &Eyes<'_>) {
        let (known, standing, team) = (&mut self.memory.buildings, self.frame.buildings, self.me.team);
        let is_heeded = |place: Vec3| self.directions.heeds(None, Directions::IGNORE_SENTRIES, place);
        known.retain(|old| {
            old.team != team
                && is_heeded(old.origin)
                && (standing.iter().any(|building| building.id == old.id) || !eyes.see(old.origin, f32::INFINITY))
        });
        for &building in standing {
            let is_attacking_sentry = building.target == Some(self.id);
            if building.team == team
                || (is_heeded(building.origin) && (is_attacking_sentry || eyes.see(building.origin, f32::INFINITY)))
            {
                known.retain(|old| old.id != building.id);
                known.push(building);
                self.memory.attacking_sentry =
                    Some(building.id).filter(|_| is_attacking_sentry).or(self.memory.attacking_sentry);
            }
        }
    }

    fn look_for_objectives(&mut self, eyes: &Eyes<'_>) {
        /// A bot notices what is this near without looking.
        const TOUCH_RANGE: f32 = 48.0;
        let origin = self.me.body.origin;
        let can_sense = |place: Vec3| place.distance(origin) < TOUCH_RANGE || eyes.see(place, f32::INFINITY);
        self.memory.objectives.look(self.frame.objectives, origin, self.frame.time, can_sense);
    }

    /// Looks at those within arm's reach, and one time in eight at the rest.
    fn look_at_items(&mut self, eyes: &Eyes<'_>, turn: usize) {
        let (venue, time, origin) = (self.venue, self.frame.time, self.me.body.origin);
        let range = if turn.is_multiple_of(8) { ITEM_SIGHT_RANGE } else { 96.0 };
        for index in venue.pickup_places.around(origin, range) {
            let (pickup, expected) = (&venue.level.pickups[index], &mut self.memory.pickups[index]);
            let is_there = self.frame.pickups.get(index) == Some(&true);
            let is_news = is_there != (*expected <= time) && expected.is_finite();
            let is_sensed = || venue.game.pickups.touches(origin, pickup.origin) || eyes.see(pickup.origin, range);
            let absences = &mut self.memory.absences[index];
            if (is_news || is_there && absences.is_some_and(|count| count > 0)) && is_sensed() {
                // One that is missing was taken at some moment of its cycle, unless it is never there at all.
                let doubt = 1.0 + absences.map_or(0.0, |count| 0.5 * f64::from(count).powi(2));
                *absences = absences.filter(|_| !is_there).map(|count| count.saturating_add(1));
                *expected = if is_there {
                    expected.min(time)
                } else {
                    time + f64::from(0.5 * venue.respawn_time(index)).clamp(1.0, 20.0) * doubt
                };
            }
        }
        let lying = self.survey.dropped.around(origin, 512.0).map(|at| &self.frame.dropped[at]);
        self.memory.dropped.retain(|known| {
            let is_near = known.origin.distance(origin) < 512.0;
            is_near
                && (lying.clone().any(|dropped| dropped.id == known.id)
                    || !eyes.see(known.origin, 512.0) && known.origin.distance(origin) > 36.0)
        });
        for dropped in lying.filter(|dropped| (dropped.id as usize + turn).is_multiple_of(2)) {
            if self.memory.dropped.iter().all(|known| known.id != dropped.id) && eyes.see(dropped.origin, 512.0) {
                self.memory.dropped.push(*dropped);
            }
        }
    }
}
