//! Items, barriers and objectives that change while bots play.

use fragmind::{
    Barrier, BarrierState, Bots, Game, Item, ItemKind, Level, Objective, ObjectiveKind, PlayerId,
    PlayerState, Space, Vec3, Venue,
};

const TICK_SECONDS: f32 = 0.025;
const BRAINS: [&str; 6] = [
    "tactician",
    "omicron",
    "eliminator",
    "grave",
    "musketeer",
    "fortress",
];

struct Match {
    bots: Bots,
    players: Vec<(PlayerId, PlayerState)>,
    spawns: Vec<Vec3>,
}

impl Match {
    fn with(brains: &[&str]) -> Self {
        let game = Game::load("openarena", Space::QUAKE).unwrap();
        let venue = Venue::build(&game, &Level::from_file("cistern")).unwrap();
        let spawns: Vec<Vec3> = venue.spawns().collect();
        let mut bots = Bots::new(&venue, 1);
        let mut players = Vec::new();
        for (brain, &spawn) in brains.iter().zip(spawns.iter().cycle()) {
            bots.console(&format!("bot_brain {brain}; bot_add"))
                .unwrap();
            let id = bots.bots().last().unwrap();
            players.push((id, PlayerState::new(spawn, 100)));
        }
        Self {
            bots,
            players,
            spawns,
        }
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            for (id, state) in &self.players {
                self.bots.update(*id, state).unwrap();
            }
            self.bots.think(TICK_SECONDS).unwrap();
            for (id, state) in &mut self.players {
                self.bots.move_bot(*id, state).unwrap();
            }
        }
    }

    fn positions(&self) -> Vec<Vec3> {
        self.players
            .iter()
            .map(|(_, state)| state.position)
            .collect()
    }
}

fn crate_at([x, y, z]: Vec3, state: BarrierState) -> Barrier {
    Barrier::new(
        [[x + 20.0, y + 20.0, z], [x + 90.0, y + 90.0, z + 80.0]],
        state,
    )
}

#[test]
fn a_change_that_does_not_concern_a_bot_leaves_its_play_exactly_as_it_was() {
    const OUTSIDE: Vec3 = [9000.0, 9000.0, 0.0];
    for brain in BRAINS {
        let mut undisturbed = Match::with(&[brain]);
        let mut disturbed = Match::with(&[brain]);
        let item_at = |position| Item::new(ItemKind::Health(5), position, Some(20.0));
        undisturbed.bots.add_item(&item_at(OUTSIDE)).unwrap();
        let item = disturbed.bots.add_item(&item_at(OUTSIDE)).unwrap();
        for round in 1..=10 {
            undisturbed.play(40);
            disturbed.play(40);
            disturbed
                .bots
                .set_item(item, &item_at([OUTSIDE[0], OUTSIDE[1], round as f32]))
                .unwrap();
            disturbed
                .bots
                .add_barrier(&crate_at(OUTSIDE, BarrierState::Shut))
                .unwrap();
        }
        assert_ne!(disturbed.positions()[0], disturbed.spawns[0], "{brain}");
        assert_eq!(disturbed.positions(), undisturbed.positions(), "{brain}");
    }
}

#[test]
fn every_brain_plays_on_through_constant_changes_without_being_restarted() {
    let mut game = Match::with(&BRAINS);
    game.play(1);
    let zone_at = |position| Objective::new(ObjectiveKind::Zone(100.0), position, None);
    let zone = game.bots.add_objective(&zone_at(game.spawns[0])).unwrap();
    for round in 0..60 {
        // Things come and go right beside the bots, where they take floor and routes away.
        let position = game.positions()[round % BRAINS.len()];
        let barrier = game
            .bots
            .add_barrier(&crate_at(position, BarrierState::Blocked))
            .unwrap();
        game.bots
            .add_item(&Item::new(ItemKind::Armour(50), position, Some(20.0)))
            .unwrap();
        game.bots.set_objective(zone, &zone_at(position)).unwrap();
        game.play(15);

        let (oldest_item, _) = game.bots.items().nth(round % 7).unwrap();
        game.bots.remove_item(oldest_item).unwrap();
        game.bots.remove_barrier(barrier).unwrap();
        game.play(15);
        for (id, _) in &game.players {
            assert!(
                game.bots
                    .reasons(*id)
                    .unwrap()
                    .all(|reason| reason.why != "the level has changed")
            );
        }
    }
    for (position, spawn) in game.positions().iter().zip(&game.spawns) {
        assert_ne!(position, spawn);
    }
}
