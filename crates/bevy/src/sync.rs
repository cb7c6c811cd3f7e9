//! Keeping the bots in step with the entities.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use bevy_ecs::prelude::*;
use fragmind::{
    BarrierId, BotOptions, Bots, ConcealmentId, GeometryId, ItemId, LinkId, ObjectiveId, PlayerId,
    VolumeId,
};

use crate::{
    Barrier, Bot, BuiltInMovement, Command, Concealment, Fragmind, Geometry, Item, Link, Notice,
    Objective, Person, Report, State, Volume,
};

#[derive(Default)]
pub(crate) struct Handles {
    pub players: BTreeMap<Entity, PlayerId>,
    pub items: BTreeMap<Entity, ItemId>,
    pub barriers: BTreeMap<Entity, BarrierId>,
    pub objectives: BTreeMap<Entity, ObjectiveId>,
    pub links: BTreeMap<Entity, LinkId>,
    pub volumes: BTreeMap<Entity, VolumeId>,
    pub concealments: BTreeMap<Entity, ConcealmentId>,
    pub geometry: BTreeMap<Entity, GeometryId>,
    /// This is each entity's geometry as it was added, kept to notice a change. A restore empties
    /// it, and the entity's present geometry is then taken as unchanged.
    pub added_geometry: BTreeMap<Entity, Geometry>,
    pub has_spawned_map_items: bool,
    /// These entities are gone or have lost a component, but the handle lasts until this tick's
    /// reports have been read.
    pub despawned: Vec<(Entity, RemoveHandle)>,
}

/// Removes an entity from one of the tables, and from the match what it stood for there.
pub(crate) type RemoveHandle = fn(&mut Bots, &mut Handles, Entity) -> fragmind::Result<()>;

impl Fragmind {
    fn parts(&mut self) -> (&mut Bots, &mut Handles) {
        (
            self.bots
                .get_mut()
                .unwrap_or_else(std::sync::PoisonError::into_inner),
            &mut self.handles,
        )
    }
}

/// Turns an error into a notice.
fn notify_if_refused(
    notices: &mut MessageWriter<'_, Notice>,
    entity: Option<Entity>,
    result: fragmind::Result<()>,
) {
    if let Err(error) = result {
        notices.write(Notice::Refused(entity, error));
    }
}

type Player<'a> = (Entity, &'a State, AnyOf<(&'a Bot, &'a Person)>);

pub(crate) fn update_players(
    mut commands: Commands,
    mut fragmind: ResMut<Fragmind>,
    players: Query<Player<'_>>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    if !handles.has_spawned_map_items {
        handles.has_spawned_map_items = true;
        for (id, item) in bots.items() {
            let entity = commands.spawn(Item(item)).id();
            handles.items.insert(entity, id);
        }
    }
    for &entity in handles.players.keys() {
        if !players.contains(entity) {
            handles.despawned.push((entity, remove_player));
        }
    }
    for (entity, state, (bot, person)) in &players {
        let mut update = || {
            let team = bot.map_or(person.and_then(|person| person.team), |bot| bot.0.team);
            let id = match (handles.players.get(&entity), bot) {
                (Some(&id), _) => id,
                (None, Some(bot)) => bots.add_bot(bot.0.clone())?,
                (None, None) => bots.add_person(person.map_or("", |person| &person.name), team)?,
            };
            handles.players.insert(entity, id);
            bots.set_team(id, team)?;
            bots.update(id, state)
        };
        notify_if_refused(&mut notices, Some(entity), update());
    }
}

fn remove_player(bots: &mut Bots, handles: &mut Handles, entity: Entity) -> fragmind::Result<()> {
    remove_handle(&mut handles.players, entity, |id| bots.remove(id))
}

/// Takes an entity out of a table, and calls `remove_from_match` if it was in it.
fn remove_handle<Id>(
    table: &mut BTreeMap<Entity, Id>,
    entity: Entity,
    remove_from_match: impl FnOnce(Id) -> fragmind::Result<()>,
) -> fragmind::Result<()> {
    table.remove(&entity).map_or(Ok(()), remove_from_match)
}

/// A component that stands for a row in one of the match's tables.
pub(crate) trait TableRow: Component {
    type Id: Copy;
    fn handles(handles: &mut Handles) -> &mut BTreeMap<Entity, Self::Id>;
    /// Updates the row, or without an id adds it.
    fn put(&self, bots: &mut Bots, id: Option<Self::Id>) -> fragmind::Result<Self::Id>;
    fn remove(bots: &mut Bots, handles: &mut Handles, entity: Entity) -> fragmind::Result<()>;
}

macro_rules! table_rows {
    ($($component:ident: $id:ty, $handles:ident, $add:ident, $set:ident, $remove:ident;)*) => {$(
        impl TableRow for $component {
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

            fn remove(bots: &mut Bots, handles: &mut Handles, entity: Entity) -> fragmind::Result<()> {
                remove_handle(&mut handles.$handles, entity, |id| bots.$remove(id))
            }
        }
    )*};
}

table_rows! {
    Item: ItemId, items, add_item, set_item, remove_item;
    Barrier: BarrierId, barriers, add_barrier, set_barrier, remove_barrier;
    Objective: ObjectiveId, objectives, add_objective, set_objective, remove_objective;
    Link: LinkId, links, add_link, set_link, remove_link;
    Volume: VolumeId, volumes, add_volume, set_volume, remove_volume;
    Concealment: ConcealmentId, concealments, add_concealment, set_concealment, remove_concealment;
}

pub(crate) fn update_table<T: TableRow>(
    mut fragmind: ResMut<Fragmind>,
    rows: Query<(Entity, &T)>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    let gone = Vec::from_iter(
        T::handles(handles)
            .keys()
            .copied()
            .filter(|&entity| !rows.contains(entity)),
    );
    for entity in gone {
        handles.despawned.push((entity, T::remove));
    }
    let known = T::handles(handles);
    for (entity, row) in &rows {
        match row.put(bots, known.get(&entity).copied()) {
            Ok(id) => {
                known.insert(entity, id);
            }
            Err(error) => {
                notices.write(Notice::Refused(Some(entity), error));
            }
        }
    }
}

/// Geometry cannot be changed in place, so a piece that differs is removed and added again.
pub(crate) fn update_geometry(
    mut fragmind: ResMut<Fragmind>,
    pieces: Query<(Entity, &Geometry)>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    let is_outdated = |entity: &Entity, _: &mut GeometryId| {
        let added = handles.added_geometry.get(entity);
        !pieces
            .get(*entity)
            .is_ok_and(|(_, piece)| added.is_none_or(|added| added == piece))
    };
    for (entity, id) in handles.geometry.extract_if(.., is_outdated) {
        notify_if_refused(&mut notices, Some(entity), bots.remove_geometry(id));
    }
    handles
        .added_geometry
        .retain(|entity, _| handles.geometry.contains_key(entity));
    for (entity, piece) in &pieces {
        if let Entry::Vacant(entry) = handles.geometry.entry(entity) {
            let added = bots.add_geometry(&piece.0).map(|id| {
                entry.insert(id);
            });
            notify_if_refused(&mut notices, Some(entity), added);
        }
        handles
            .added_geometry
            .entry(entity)
            .or_insert_with(|| piece.clone());
    }
}

pub(crate) fn pass_on_reports(
    mut fragmind: ResMut<Fragmind>,
    mut reports: MessageReader<Report>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    let player = |entity: Entity| {
        handles
            .players
            .get(&entity)
            .copied()
            .ok_or(fragmind::Error::Stale("player"))
    };
    let optional = |entity: Option<Entity>| player(entity?).ok();
    for &report in reports.read() {
        let mut pass_on = || match report {
            Report::Shot(shooter, weapon) => bots.report_shot(player(shooter)?, weapon),
            Report::Damage {
                victim,
                attacker,
                damage,
            } => bots.report_damage(player(victim)?, optional(attacker), damage),
            Report::Sound {
                position,
                range,
                source,
            } => bots.report_sound(position, range, optional(source)),
            Report::RoundStarted(freeze_seconds) => bots.start_round(freeze_seconds),
            Report::TimeLeft(seconds) => bots.report_time_left(seconds),
            Report::Pickup(taker, item) => bots.report_pickup(
                player(taker)?,
                *handles
                    .items
                    .get(&item)
                    .ok_or(fragmind::Error::Stale("item"))?,
            ),
            Report::Projectile {
                entity,
                owner,
                weapon,
                position,
                velocity,
            } => bots.report_projectile(
                entity.to_bits() as u32,
                optional(owner),
                weapon,
                position,
                velocity,
            ),
        };
        notify_if_refused(&mut notices, None, pass_on());
    }
}

/// A removal fails only for what the console or the game has removed already, which is gone either
/// way.
pub(crate) fn remove_despawned(mut fragmind: ResMut<Fragmind>) {
    let (bots, handles) = fragmind.parts();
    for (entity, remove) in std::mem::take(&mut handles.despawned) {
        let _ = remove(bots, handles, entity);
    }
}

pub(crate) fn think(
    mut commands: Commands,
    mut fragmind: ResMut<Fragmind>,
    mut notices: MessageWriter<Notice>,
) {
    let time_step = fragmind.time_step;
    notify_if_refused(&mut notices, None, fragmind.bots().think(time_step));
    while let Some(notice) = fragmind.bots().next_notice() {
        match notice {
            fragmind::Notice::Joined(id) => spawn_bot(&mut commands, &mut fragmind, id),
            fragmind::Notice::Left(id) => {
                if let Some(entity) = fragmind.entity(id) {
                    commands.entity(entity).try_despawn();
                }
            }
            fragmind::Notice::Said(id, text) => {
                if let Some(entity) = fragmind.entity(id) {
                    notices.write(Notice::Said(entity, text));
                }
            }
            fragmind::Notice::Printed(text) => {
                notices.write(Notice::Printed(text));
            }
            fragmind::Notice::RebuildFailed(error) => {
                notices.write(Notice::Refused(None, error));
            }
            // The enum is non-exhaustive.
            _ => {}
        }
    }
}

/// Gives an entity to a bot that the console has added.
fn spawn_bot(commands: &mut Commands, fragmind: &mut Fragmind, id: PlayerId) {
    let (bots, handles) = fragmind.parts();
    let mut options = BotOptions::default();
    options.name = bots.name(id).ok().map(str::to_owned);
    options.team = bots.team(id).ok().flatten();
    let entity = commands.spawn(Bot(options)).id();
    handles.players.insert(entity, id);
}

pub(crate) fn write_commands(
    mut fragmind: ResMut<Fragmind>,
    mut players: Query<(Entity, &mut Command, &mut State, Has<BuiltInMovement>)>,
    mut notices: MessageWriter<Notice>,
) {
    let (bots, handles) = fragmind.parts();
    for (entity, mut command, mut state, has_built_in_movement) in &mut players {
        let Some(&id) = handles.players.get(&entity) else {
            continue;
        };
        let Ok(decided) = bots.command(id) else {
            continue;
        };
        command.0 = decided;
        if has_built_in_movement {
            notify_if_refused(&mut notices, Some(entity), bots.move_bot(id, &mut state));
        }
    }
}
