use fragmind::{Bots, Game, Level, PlayerState, Skill, Space, Venue, Weapon};

fn main() -> fragmind::Result<()> {
    let mut game = Game::new(Space::METRES_Y_UP);
    game.add_weapon(&Weapon::new("rifle", 25, 0.5))?;

    let floor = [[-20.0, 0.0, -20.0], [20.0, 0.0, -20.0], [0.0, 0.0, 20.0]];
    let spawn = [0.0, 0.0, 0.0];
    let level = Level::from_triangles([floor]).with_spawns([spawn]);
    let venue = Venue::build(&game, &level)?;

    let mut bots = Bots::new(&venue, 1);
    let bot = bots.add_bot(Skill::Hard)?;
    let you = bots.add_person("You", None)?;
    let mut bot_state = PlayerState::new(spawn, 100);
    let your_state = PlayerState::new([5.0, 0.0, -12.0], 100);

    // Each tick, tell the bots where everyone is, let them think, and apply their commands.
    while !bots.command(bot)?.fire {
        bots.update(bot, &bot_state)?;
        bots.update(you, &your_state)?;
        bots.think(1.0 / 60.0)?;
        bots.move_bot(bot, &mut bot_state)?;
    }
    println!("{} has found you and opens fire.", bots.name(bot)?);
    Ok(())
}
