//! Objectives that change while the game runs.

use fragmind::{
    BotOptions, Bots, Game, Level, Objective, ObjectiveKind, PlayerState, Skill, Space, Team,
    Venue, Weapon,
};

const DT: f32 = 0.025;

#[test]
fn a_bot_follows_a_zone_that_moves_in_every_tick_without_starting_afresh() {
    const ZONE_RADIUS: f32 = 3.0;
    const ZONE_SPEED: f32 = 1.0;
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 10, 0.2)).unwrap();
    let floor = [[-60.0, 0.0, -30.0], [60.0, 0.0, -30.0], [0.0, 0.0, 40.0]];
    let venue = Venue::build(
        &game,
        &Level::from_triangles([floor]).with_spawns([[0.0; 3]]),
    )
    .unwrap();
    let mut bots = Bots::new(&venue, 1);
    let mut options = BotOptions::from(Skill::Hard);
    options.team = Some(Team::Red);
    let bot = bots.add_bot(options).unwrap();
    let mut zone = Objective::new(ObjectiveKind::Zone(ZONE_RADIUS), [-10.0, 0.0, 0.0], None);
    let zone_id = bots.add_objective(&zone).unwrap();

    let mut state = PlayerState::new([0.0; 3], 100);
    for _ in 0..1000 {
        zone.position[0] += ZONE_SPEED * DT;
        bots.set_objective(zone_id, &zone).unwrap();
        bots.update(bot, &state).unwrap();
        bots.think(DT).unwrap();
        bots.move_bot(bot, &mut state).unwrap();
    }
    assert!(
        (state.position[0] - zone.position[0]).abs() < ZONE_RADIUS,
        "{:?}",
        state.position
    );
    let last_change = bots.reasons(bot).unwrap().last().unwrap();
    assert_eq!((last_change.to, last_change.time), ("take flag", 0.0));
}
