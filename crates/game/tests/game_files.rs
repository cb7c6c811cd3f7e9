use fragmind_game::{Game, Gives, Inventory, Mode, Skill, limits};

const OPENARENA: &str = include_str!("../games/openarena.toml");

fn load(source: &str) -> Result<Game, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    std::fs::write(&path, source).unwrap();
    Game::load(path.to_str().unwrap()).map_err(|error| error.to_string())
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let saved = format!("\u{FEFF}{}", OPENARENA.replace('\n', "\r\n"));
    assert_eq!(format!("{:?}", load(&saved).unwrap()), format!("{:?}", Game::openarena()));
}

#[test]
fn a_wrong_file_is_refused_with_the_cause() {
    for (right, wrong, cause) in [
        ("version = 1", "version = 2", "version 2"),
        ("jump_speed = 270", "jump_sped = 270", "unknown field `jump_sped`"),
        ("gravity = 800\n", "gravity = 0\n", "`movement.gravity` is 0"),
        ("refire = 1.5", "refire = nan", "`weapons.railgun.refire` is NaN"),
        ("ammo = \"slugs\"\n", "ammo = \"slug\"\n", "did you mean slugs"),
        ("start = true", "start = false", "no weapon"),
    ] {
        let error = load(&OPENARENA.replace(right, wrong)).unwrap_err();
        assert!(error.contains("game.toml") && error.contains(cause), "{error}");
    }
}

#[test]
fn no_file_takes_a_bot_past_a_persons_limits() {
    let inhuman = "{ view_cone = 360, reaction = 0, tracking_lag = 0, turn_rate = 9000, aim_error = 0, hearing = 9000, finesse = 1 },";
    let game = load(&format!("skills = [{}]\n{OPENARENA}", inhuman.repeat(4))).unwrap();
    let able = game.abilities(Skill::EXPERT);
    assert_eq!(
        [able.view_cone, able.reaction, able.tracking_lag, able.turn_rate, able.hearing],
        [limits::VIEW_CONE, limits::REACTION, limits::TRACKING_LAG, limits::TURN_RATE, limits::HEARING]
    );
}

#[test]
fn a_skill_between_two_rows_blends_them() {
    let reaction = Game::openarena().abilities("0.5".parse().unwrap()).reaction;
    assert!((reaction - 0.51).abs() < 1e-6);
    assert!("3.1".parse::<Skill>().is_err());
}

#[test]
fn a_weapon_tops_its_ammunition_up_and_then_gives_one_round() {
    let game = Game::openarena();
    let rocket = game.weapon_id("rocket").unwrap();
    let mut held = Inventory::at_spawn(&game, Mode::Deathmatch);
    let mut take = |in_full| held.take(&game, Gives::Weapon(rocket), 10, in_full).then(|| held.shots(&game, rocket));
    assert_eq!([take(false), take(false), take(true)], [Some(10), Some(11), Some(21)]);
}

#[test]
fn every_game_has_something_for_the_common_items_of_the_others() {
    let classes = "weapon_rocketlauncher weapon_railgun weapon_supernailgun weapon_9mmAR weapon_ar2 ammo_shells \
                   item_spikes ammo_gaussclip item_ammo_smg1 item_armorInv item_battery item_healthvial item_health_mega";
    for game in ["openarena", "quake", "halflife", "source"].map(|name| Game::load(name).unwrap()) {
        assert!(classes.split(' ').all(|class| game.item_id(class).is_some()), "{}", game.name);
        assert_eq!(game.item_id("weapon_banana"), None);
    }
    let quake = Game::load("quake").unwrap();
    assert_eq!(quake.item_id("weapon_rpg"), quake.item_id("weapon_rocketlauncher"));
}

#[test]
fn quakes_armour_absorbs_by_its_colour_and_is_replaced_only_by_better() {
    let game = Game::load("quake").unwrap();
    let mut held = Inventory::at_spawn(&game, Mode::Deathmatch);
    let take = |held: &mut Inventory, class: &str| {
        let item = &game.items[game.item_id(class).unwrap()];
        held.take(&game, item.gives, item.amount, true)
    };
    assert!(take(&mut held, "item_armorInv") && !take(&mut held, "item_armor2"));
    held.suffer(&game, 120);
    assert_eq!((held.health, held.armour), (76, 104));
    assert!(!take(&mut held, "item_armor1") && take(&mut held, "item_armor2"));
    held.suffer(&game, 50);
    assert_eq!((held.health, held.armour), (56, 120));
}
