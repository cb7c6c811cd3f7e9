//! Loading game files, and the rules that the built-in games state.

use fragmind_game::{Game, GameError, Inventory, ItemEffect, Mode, Skill, WeaponAction, limits};

const OPENARENA: &str = include_str!("../games/openarena.toml");

fn load(source: &str) -> Result<Game, GameError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.toml");
    std::fs::write(&path, source).unwrap();
    Game::load(path.to_str().unwrap())
}

#[test]
fn a_file_with_a_byte_order_mark_and_crlf_reads_like_a_clean_one() {
    let source = format!("\u{FEFF}{}", OPENARENA.replace('\n', "\r\n"));
    assert_eq!(
        format!("{:?}", load(&source).unwrap()),
        format!("{:?}", Game::openarena())
    );
}

#[test]
fn a_wrong_file_is_refused_with_the_cause() {
    let assert_refused = |right: &str, wrong: &str, cause: &str| {
        let error = load(&OPENARENA.replace(right, wrong))
            .unwrap_err()
            .to_string();
        assert!(
            error.contains("game.toml") && error.contains(cause),
            "{error}"
        );
    };
    assert_refused("version = 1", "version = 2", "version 2");
    assert_refused(
        "jump_speed = 270",
        "jump_sped = 270",
        "unknown field `jump_sped`",
    );
    assert_refused(
        "gravity = 800\n",
        "gravity = 0\n",
        "`movement.gravity` is 0",
    );
    assert_refused(
        "refire = 1.5",
        "refire = nan",
        "`weapons.railgun.refire` is NaN",
    );
    assert_refused(
        "ammo = \"slugs\"\n",
        "ammo = \"slug\"\n",
        "did you mean slugs",
    );
    assert_refused("start = true", "start = false", "no weapon");
}

#[test]
fn a_weapon_can_combine_several_actions() {
    let source = r#"
        version = 1
        based_on = "openarena"

        [[weapons]]
        name = "multitool"
        damage = 10
        refire = 1
        captures = true
        repairs = true
        backstabs = true
        secondary = { damage = 0, refire = 1, heals = 3, detonates = true }
    "#;
    let game = load(source).unwrap();
    let tool = &game.weapons[game.weapon_id("multitool").unwrap()];
    assert_eq!(
        tool.actions,
        [
            WeaponAction::Capture,
            WeaponAction::Repair,
            WeaponAction::Backstab
        ]
    );
    assert_eq!(tool.healing(), None);

    let secondary = &game.weapons[tool.secondary.unwrap()];
    assert!(secondary.has_action(WeaponAction::Detonate));
    assert_eq!(secondary.healing(), Some(3));
}

#[test]
fn no_file_takes_a_bot_past_a_persons_limits() {
    let inhuman_row = "{ view_cone = 360, reaction = 0, tracking_lag = 0, turn_rate = 9000, \
                       aim_error = 0, hearing = 9000, finesse = 1 },";
    let game = load(&format!(
        "skills = [{}]\n{OPENARENA}",
        inhuman_row.repeat(4)
    ))
    .unwrap();
    let abilities = game.abilities(Skill::EXPERT);
    assert_eq!(abilities.view_cone, limits::MAX_VIEW_CONE_DEGREES);
    assert_eq!(abilities.reaction, limits::MIN_REACTION_SECONDS);
    assert_eq!(abilities.tracking_lag, limits::MIN_TRACKING_LAG_SECONDS);
    assert_eq!(abilities.turn_rate, limits::MAX_TURN_DEGREES_PER_SECOND);
    assert_eq!(abilities.hearing, limits::MAX_HEARING_DISTANCE);
}

#[test]
fn a_skill_between_two_rows_blends_them() {
    let reaction = Game::openarena().abilities("0.5".parse().unwrap()).reaction;
    assert!((reaction - 0.6).abs() < 1e-6);
    assert!("3.1".parse::<Skill>().is_err());
}

#[test]
fn a_weapon_tops_its_ammunition_up_and_then_gives_one_round() {
    let game = Game::openarena();
    let rocket = game.weapon_id("rocket").unwrap();
    let mut inventory = Inventory::at_spawn(&game, Mode::Deathmatch);
    let mut shots_after_taking = |gives_full_amount| {
        let was_taken = inventory.pick_up(&game, ItemEffect::Weapon(rocket), 10, gives_full_amount);
        assert!(was_taken);
        inventory.shots_left(&game, rocket)
    };
    assert_eq!(shots_after_taking(false), 10);
    assert_eq!(shots_after_taking(false), 11);
    assert_eq!(shots_after_taking(true), 21);
}

#[test]
fn every_game_has_something_for_the_common_items_of_the_others() {
    let classnames = "weapon_rocketlauncher weapon_railgun weapon_supernailgun weapon_9mmAR \
                      weapon_ar2 ammo_shells item_spikes ammo_gaussclip item_ammo_smg1 \
                      item_armorInv item_battery item_healthvial item_health_mega";
    for name in ["openarena", "quake", "halflife", "source"] {
        let game = Game::load(name).unwrap();
        for classname in classnames.split(' ') {
            assert!(
                game.item_id(classname).is_some(),
                "{name} has nothing for {classname}"
            );
        }
        assert_eq!(game.item_id("weapon_banana"), None);
    }
    let quake = Game::load("quake").unwrap();
    assert_eq!(
        quake.item_id("weapon_rpg"),
        quake.item_id("weapon_rocketlauncher")
    );
}

#[test]
fn quakes_armour_absorbs_by_its_colour_and_is_replaced_only_by_better() {
    let game = Game::load("quake").unwrap();
    let mut inventory = Inventory::at_spawn(&game, Mode::Deathmatch);
    let take = |inventory: &mut Inventory, classname: &str| {
        let item = &game.items[game.item_id(classname).unwrap()];
        inventory.pick_up(&game, item.gives, item.amount, true)
    };

    assert!(take(&mut inventory, "item_armorInv"));
    assert!(!take(&mut inventory, "item_armor2"));
    inventory.take_damage(&game, 120);
    assert_eq!(inventory.health, 76);
    assert_eq!(inventory.armour, 104);

    assert!(!take(&mut inventory, "item_armor1"));
    assert!(take(&mut inventory, "item_armor2"));
    inventory.take_damage(&game, 50);
    assert_eq!(inventory.health, 56);
    assert_eq!(inventory.armour, 120);
}

#[test]
fn an_empty_list_replaces_an_inherited_one_whose_entries_have_no_names() {
    let source = "version = 1\nbased_on = \"openarena\"\n[hazards]\nfalls = []";
    assert!(!Game::openarena().hazards.falls.is_empty());
    assert!(load(source).unwrap().hazards.falls.is_empty());
}
