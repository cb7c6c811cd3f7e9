//! Keeping the bots in step with the entities.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use fragmind::{BarrierId, BotOptions, Bots, ItemId, ObjectiveId, PlayerId};

use crate::{Barrier, Bot, BuiltInMovement, Command, Fragmind, Item, Notice, Objective, Person, Report, State};

#[derive(Default)]
pub(crate) struct Handles {
    pub players: BTreeMap<Entity, PlayerId>,
    items: BTreeMap<Entity, ItemId>,
    barriers: BTreeMap<Entity, BarrierId>,
    objectives: BTreeMap<Entity, ObjectiveId>,
    /// Those of a map file have been spawned.
    has_own_items: bool,
    /// Entities that are gone, whose handles last until this tick's reports have been read.
    leavers: Vec<Entity>,
}

impl Fragmind {
    fn parts(&mut self) -> (&mut Bots, &mut Handles) {
        (self.bots.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner), &mut self.handles)
    }
}

fn tell(notices: &mut MessageWriter<'_, Notice>, entity: Option<Entity>, result: fragmind::Result<()>) {
    if let Err(error) = result {
        notices.write(Notice::Refused(entity, error));
    }
}

type Player<'a> = (Entity, &'a State, AnyOf<(&'a Bot, &'a Person)>);

pub(crate) fn players(
    mut commands: Commands,
    mut fragmind: ResMut<Fragmind>,
    players: Query<Player<'_>>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    if !std::mem::replace(&mut handles.has_own_items, true) {
        handles.items.extend(bots.items().map(|(id, item)| (commands.spawn(Item(item)).id(), id)));
    }
    handles.leavers.extend(handles.players.keys().filter(|&&entity| !players.contains(entity)));
    for (entity, state, (bot, person)) in &players {
        let mut follow = || {
            let team = bot.map_or(person.and_then(|person| person.team), |bot| bot.0.team);
            let id = match (handles.players.get(&entity), bot) {
                (Some(&id), _) => id,
                (None, Some(bot)) => bots.add_bot(bot.0.clone())?,
                (None, None) => bots.add_person(person.map_or("", |person| &person.name), team)?,
            };
            handles.players.insert(entity, id);
            bots.set_team(id, team).and_then(|()| bots.update(id, state))
        };
        tell(&mut notices, Some(entity), follow());
    }
}

pub(crate) trait Thing: Component {
    type Id: Copy;
    fn handles(handles: &mut Handles) -> &mut BTreeMap<Entity, Self::Id>;
    fn put(&self, bots: &mut Bots, id: Option<Self::Id>) -> fragmind::Result<Self::Id>;
}

macro_rules! things {
    ($($thing:ident: $id:ty, $handles:ident, $add:ident, $set:ident;)*) => {$(
        impl Thing for $thing {
            type Id = $id;

            fn handles(handles: &mut Handles) -> &mut BTreeMap<Entity, $id> {
                &mut handles.$handles
            }

            fn put(&self, bots: &mut Bots, id: Option<$id>) -> fragmind::Result<$id> {
                match id {
                    Some(id) => bots.$set(id, self).map(|()| id),
                    None => bots.$add(self),
                }
            }
        }
    )*};
}

things! {
    Item: ItemId, items, add_item, set_item;
    Barrier: BarrierId, barriers, add_barrier, set_barrier;
    Objective: ObjectiveId, objectives, add_objective, set_objective;
}

pub(crate) fn things<T: Thing>(
    mut fragmind: ResMut<Fragmind>,
    things: Query<(Entity, &T)>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    let gone = Vec::from_iter(T::handles(handles).keys().copied().filter(|&entity| !things.contains(entity)));
    handles.leavers.extend(gone);
    let known = T::handles(handles);
    for (entity, thing) in &things {
        let put = thing.put(bots, known.get(&entity).copied());
        tell(&mut notices, Some(entity), put.map(|id| _ = known.insert(entity, id)));
    }
}

pub(crate) fn reports(
    mut fragmind: ResMut<Fragmind>,
    mut reports: MessageReader<Report>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    let player = |entity: Entity| handles.players.get(&entity).copied().ok_or(fragmind::Error::Stale("player"));
    let optional = |entity: Option<Entity>| player(entity?).ok();
    for &report in reports.read() {
        let mut pass_on = || match report {
            Report::Shot(shooter, weapon) => bots.report_shot(player(shooter)?, weapon),
            Report::Damage { victim, attacker, damage } => {
                bots.report_damage(player(victim)?, optional(attacker), damage)
            }
            Report::Pickup(taker, item) => {
                bots.report_pickup(player(taker)?, *handles.items.get(&item).ok_or(fragmind::Error::Stale("item"))?)
            }
            Report::Projectile { entity, owner, weapon, position, velocity } => {
                bots.report_projectile(entity.to_bits() as u32, optional(owner), weapon, position, velocity)
            }
        };
        tell(&mut notices, None, pass_on());
    }
    // Whatever the console or the game has removed already is gone either way.
    for entity in handles.leavers.drain(..) {
        let _ = handles.players.remove(&entity).map(|id| bots.remove(id));
        let _ = handles.items.remove(&entity).map(|id| bots.remove_item(id));
        let _ = handles.barriers.remove(&entity).map(|id| bots.remove_barrier(id));
        let _ = handles.objectives.remove(&entity).map(|id| bots.remove_objective(id));
    }
}

pub(crate) fn think(
    mut commands: Commands,
    mut fragmind: ResMut<Fragmind>,
    mut players: Query<(Entity, &mut Command, &mut State, Has<BuiltInMovement>)>,
    mut notices: MessageWriter<Notice>,
) {
    let time_step = fragmind.time_step;
    tell(&mut notices, None, fragmind.bots().think(time_step));
    while let Some(notice) = fragmind.bots().next_notice() {
        match notice {
            fragmind::Notice::Joined(id) => {
                let (bots, handles) = fragmind.parts();
                let mut options = BotOptions::default();
                (options.name, options.team) = (bots.name(id).ok().map(str::to_owned), bots.team(id).ok().flatten());
                handles.players.insert(commands.spawn(Bot(options)).id(), id);
            }
            fragmind::Notice::Left(id) => {
                fragmind.entity(id).into_iter().for_each(|entity| commands.entity(entity).try_despawn())
            }
            fragmind::Notice::Said(id, text) => {
                _ = fragmind.entity(id).map(|entity| notices.write(Notice::Said(entity, text)))
            }
            fragmind::Notice::Printed(text) => _ = notices.write(Notice::Printed(text)),
            _ => {}
        }
    }
    let (bots, handles) = fragmind.parts();
    for (entity, mut command, mut state, is_moved) in &mut players {
        let Some((id, Ok(decided))) = handles.players.get(&entity).map(|&id| (id, bots.command(id))) else { continue };
        command.0 = decided;
        if is_moved {
            tell(&mut notices, Some(entity), bots.move_bot(id, &mut state));
        }
    }
}
