//! Saving and restoring a match.

mod harness;

use std::path::Path;

use fragmind::*;

use self::harness::{ALL_BRAINS, Host, venue};

/// Saves again and again, and checks each time that another `Bots` and a rollback go on as the match does.
fn assert_goes_on_identically(venue: &Venue, host: &mut Host, bots: &mut Bots, saves: usize) {
    const TICKS: usize = 131;

    for save in 0..saves {
        let saved = bots.save();
        let host_then = host.clone();
        let expected = host.play(bots, TICKS);

        let mut loaded = Bots::new(venue, 99);
        assert_eq!(loaded.restore(&saved), Ok(Restored::Exactly));
        assert!(
            host_then.clone().play(&mut loaded, TICKS) == expected,
            "loading save {save}"
        );
        assert_eq!(bots.restore(&saved), Ok(Restored::Exactly));
        assert!(
            host_then.clone().play(bots, TICKS) == expected,
            "rolling back to save {save}"
        );
    }
}

fn bomb_match(venue: &Venue) -> (Host, Bots) {
    let (host, mut bots) = Host::start(venue, &[Brain::Tactician; 8]);
    let kind = ObjectiveKind::BombSite {
        radius: 150.0,
        seconds: 3.0,
    };
    for site in [[-1230.0, 620.0, 0.0], [1150.0, 800.0, 0.0]] {
        bots.add_objective(&Objective::new(kind, site, Some(Team::Blue)))
            .unwrap();
    }
    bots.add_concealment(&Concealment::smoke([0.0, 0.0, 60.0], 150.0))
        .unwrap();
    bots.start_round(1.0).unwrap();
    bots.report_time_left(Some(100.0)).unwrap();
    (host, bots)
}

#[test]
fn every_brain_goes_on_identically() {
    let venue = venue("openarena", "cistern");
    let (mut host, mut bots) = Host::start(&venue, &ALL_BRAINS);
    bots.order(host.players[0].0, Order::Guard(host.players[1].1.position))
        .unwrap();
    assert_goes_on_identically(&venue, &mut host, &mut bots, 20);
    assert!(host.kills > 5, "{}", host.kills);
}

#[test]
fn squads_go_on_identically_in_a_bomb_round() {
    let venue = venue("infantry", "depot");
    let (mut host, mut bots) = bomb_match(&venue);
    assert_goes_on_identically(&venue, &mut host, &mut bots, 15);
    assert!(host.kills > 0);
}

#[test]
fn a_match_goes_on_identically_while_its_level_changes() {
    let venue = venue("openarena", "cistern");
    let (mut host, mut bots) = Host::start(&venue, &ALL_BRAINS);
    for [x, y, z] in venue.spawns().take(3) {
        host.play(&mut bots, 20);
        let corners = [[x + 30.0, y, z], [x + 70.0, y + 60.0, z + 40.0]];
        bots.add_barrier(&Barrier::new(corners, BarrierState::Blocked))
            .unwrap();
        bots.add_volume(&Volume::new(
            [[x - 90.0, y, z], [x, y + 90.0, z + 9.0]],
            VolumeRule::Cost(5.0),
        ))
        .unwrap();
        bots.add_item(&Item::new(ItemKind::Health(33), [x, y, z], Some(10.0)))
            .unwrap();
        let ramp = [
            [x, y - 30.0, z],
            [x + 60.0, y - 30.0, z],
            [x, y - 80.0, z + 20.0],
        ];
        bots.add_geometry(&Geometry::from_triangles(Space::QUAKE, &[ramp]).unwrap())
            .unwrap();
        host.play(&mut bots, 1);
        assert_goes_on_identically(&venue, &mut host, &mut bots, 2);
    }
}

#[test]
fn a_restore_brings_back_old_handles_and_makes_newer_ones_stale() {
    let mut bots = Bots::new(&venue("openarena", "range"), 1);
    let earlier = bots.add_person("Ann", None).unwrap();
    let saved = bots.save();
    bots.remove(earlier).unwrap();
    let later = bots.add_bot(Skill::Easy).unwrap();

    bots.restore(&saved).unwrap();
    assert_eq!(bots.name(earlier), Ok("Ann"));
    assert_eq!(bots.name(later), Err(Error::Stale("player")));
}

/// Counts its updates, and says the count.
struct Count(u8);

impl Behaviour for Count {
    fn name(&self) -> &'static str {
        "count"
    }

    fn update(&mut self, bot: &mut Bot<'_, '_>) -> Transition {
        self.0 += 1;
        bot.say(&self.0.to_string());
        Transition::Continue
    }

    fn save(&self) -> Vec<u8> {
        vec![self.0]
    }
}

#[test]
fn a_hosts_behaviour_goes_on_if_the_host_makes_it_again_and_otherwise_ends() {
    let (mut host, mut bots) = Host::start(&venue("openarena", "range"), &[Brain::Tactician]);
    let bot = host.players[0].0;
    host.play(&mut bots, 1);
    bots.interrupt(bot, Count(40), "is under test").unwrap();
    host.play(&mut bots, 1);
    let saved = bots.save();

    bots.restore_with(&saved, |name, bytes| {
        (name == "count").then(|| Box::new(Count(bytes[0])) as _)
    })
    .unwrap();
    host.play(&mut bots, 4);
    assert_eq!(bots.next_notice(), Some(Notice::Said(bot, "42".to_owned())));

    bots.restore(&saved).unwrap();
    host.play(&mut bots, 4);
    assert_ne!(bots.behaviour(bot), Ok("count"));
}

#[test]
fn bad_bytes_are_refused_with_their_cause_and_change_nothing() {
    let (host, mut bots) = Host::start(&venue("openarena", "range"), &[Brain::Tactician]);
    let saved = bots.save();
    let with_byte = |index: usize, value: u8| {
        let mut bytes = saved.clone();
        bytes[index] ^= value;
        bytes
    };
    let of_other_level = Bots::new(&venue("openarena", "cistern"), 1).save();
    for (bytes, cause) in [
        (Vec::new(), "not saved bots"),
        (saved[..saved.len() / 2].to_vec(), "damaged or cut short"),
        (with_byte(saved.len() / 2, 1), "damaged or cut short"),
        (with_byte(8, 8), "have version 9"),
        (of_other_level, "other geometry"),
    ] {
        let error = bots.restore(&bytes).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(bots.name(host.players[0].0).is_ok());
    }
}

#[test]
fn after_the_game_has_been_tuned_the_players_and_things_are_back_with_fresh_minds() {
    let (mut host, mut bots) = bomb_match(&venue("infantry", "depot"));
    host.play(&mut bots, 200);
    let saved = bots.save();

    let mut tuned = Game::load("infantry", Space::QUAKE).unwrap();
    tuned.set_health(120).unwrap();
    let mut loaded = Bots::new(
        &Venue::build(&tuned, &Level::from_file("depot")).unwrap(),
        1,
    );
    assert_eq!(loaded.restore(&saved), Ok(Restored::Afresh));
    host.play(&mut loaded, 40);
    for &(bot, _) in &host.players {
        assert_eq!(loaded.name(bot), bots.name(bot));
        assert_eq!(loaded.team(bot), bots.team(bot));
    }
    let mut reasons = loaded.reasons(host.players[0].0).unwrap();
    assert!(reasons.any(|reason| reason.to == "advance"));
}

fn sample_game() -> Game {
    let mut game = Game::new(Space::QUAKE);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    game
}

/// The level is made here, so that the samples outlast changes to the built-in maps.
fn sample_level() -> Level {
    let floor = [
        [-600.0, -400.0, 0.0],
        [600.0, -400.0, 0.0],
        [0.0, 600.0, 0.0],
    ];
    Level::from_triangles([floor]).with_spawns([[-200.0, 0.0, 0.0], [200.0, 0.0, 0.0]])
}

fn sample_venue() -> Venue {
    Venue::build(&sample_game(), &sample_level()).unwrap()
}

fn write_sample(path: &Path) {
    let (mut host, mut bots) = Host::start(&sample_venue(), &ALL_BRAINS);
    let corners = [[-30.0, -30.0, 0.0], [30.0, 30.0, 30.0]];
    bots.add_barrier(&Barrier::new(corners, BarrierState::Shut))
        .unwrap();
    bots.add_volume(&Volume::new(corners, VolumeRule::Cost(2.0)))
        .unwrap();
    bots.add_item(&Item::new(ItemKind::Armour(77), [0.0, 500.0, 0.0], None))
        .unwrap();
    bots.add_link(&Link::new(
        LinkKind::ZipLine,
        [-200.0, 0.0, 0.0],
        [200.0, 0.0, 0.0],
        1.0,
    ))
    .unwrap();
    bots.add_concealment(&Concealment::smoke([0.0; 3], 20.0))
        .unwrap();
    bots.add_objective(&Objective::new(
        ObjectiveKind::Zone(100.0),
        [0.0, -200.0, 0.0],
        None,
    ))
    .unwrap();
    let wall = [[0.0, 100.0, 0.0], [0.0, 200.0, 0.0], [0.0, 150.0, 90.0]];
    bots.add_geometry(&Geometry::from_triangles(Space::QUAKE, &[wall]).unwrap())
        .unwrap();
    host.play(&mut bots, 100);
    std::fs::write(path, bots.save()).unwrap();
}

/// If this fails, the description's layout has changed: see `VERSION` in `src/bots/saving/mod.rs`.
#[test]
fn a_save_of_version_1_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saving/version-1.bots");
    if std::env::var_os("WRITE_SAMPLE").is_some() {
        write_sample(&path);
    }
    let mut bots = Bots::new(&sample_venue(), 1);
    bots.restore(&std::fs::read(path).unwrap()).unwrap();
    assert!(
        bots.items()
            .any(|(_, item)| item.kind == ItemKind::Armour(77))
    );
    assert!(
        !bots
            .is_clear([-50.0, 0.0, 10.0], [50.0, 0.0, 10.0])
            .unwrap()
    );
    assert!(
        !bots
            .is_clear([-50.0, 150.0, 40.0], [50.0, 150.0, 40.0])
            .unwrap()
    );

    let players: Vec<PlayerId> = bots.bots().collect();
    assert_eq!(players.len(), ALL_BRAINS.len());
    assert_eq!(bots.team(players[1]), Ok(Some(Team::Blue)));
    bots.update(players[0], &PlayerState::new([-200.0, 0.0, 0.0], 100))
        .unwrap();
    bots.think(0.025).unwrap();
}

/// A game ships its baked navigation, so a change to the layout must raise its version.
#[test]
fn baked_navigation_of_version_2_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saving/version-2.nav");
    if std::env::var_os("WRITE_SAMPLE").is_some() {
        std::fs::write(&path, sample_venue().bake()).unwrap();
    }
    let baked = std::fs::read(path).unwrap();

    let venue = Venue::build(&sample_game(), &sample_level().with_baked(baked.clone())).unwrap();

    assert_eq!(venue.warnings(), sample_venue().warnings());
    assert_eq!(venue.bake(), baked);
    let end = venue
        .walk_towards([-200.0, 0.0, 0.0], [200.0, 0.0, 0.0])
        .unwrap();
    assert!((end[0] - 200.0).abs() < 16.0, "{end:?}");
}
