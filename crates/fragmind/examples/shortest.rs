use fragmind::{Bots, Game, Level, PlayerState, Skill, Space, Venue, Weapon};

fn main() -> fragmind::Result<()> {
    // A floor 40 m square with a wall on it, in metres with Y up.
    let floor = [[-20., 0., -20.], [20., 0., -20.], [20., 0., 20.], [-20., 0., 20.]];
    let wall = [[0., 0., -12.], [0., 3., -12.], [0., 3., 12.], [0., 0., 12.]];
    let triangles = [floor, wall].into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let spawns = [[-15., 0., 0.], [15., 0., 0.]];
    let mut game = Game::new(Space::METRES_Y_UP);
    let rifle = game.add_weapon(&Weapon::new("rifle", 25, 0.5))?;
    let venue = Venue::build(&game, &Level::from_triangles(triangles).with_spawns(spawns))?;

    let mut bots = Bots::new(&venue, 1);
    let ids = [bots.add_bot(Skill::Expert)?, bots.add_bot(Skill::Normal)?];
    let mut states = spawns.map(|spawn| PlayerState::new(spawn, 100));
    let (dt, mut kills) = (1. / 60., [0, 0]);
    for _ in 0..60 * 120 {
        for me in 0..2 {
            bots.update(ids[me], &states[me])?;
        }
        bots.think(dt)?;
        for (me, foe) in [(0, 1), (1, 0)] {
            let command = bots.command(ids[me])?;
            bots.move_bot(ids[me], &mut states[me])?; // Or give command.velocity to your controller.
            states[me].cooldown -= dt;
            if command.fire && states[me].health <= 0 {
                states[me] = PlayerState::new(spawns[me], 100);
            } else if command.fire && states[me].cooldown <= 0. {
                states[me].cooldown = 0.5;
                bots.report_shot(ids[me], rifle)?;
                // Your own hit test goes here. This one asks whether the shot passes near the chest.
                let above = |[x, y, z]: [f32; 3], height| [x, y + height, z];
                let (eye, chest) = (above(states[me].position, 1.65), above(states[foe].position, 1.));
                let along: f32 = (0..3).map(|i| (chest[i] - eye[i]) * command.aim[i]).sum();
                let miss: f32 = (0..3).map(|i| (eye[i] + along.abs() * command.aim[i] - chest[i]).powi(2)).sum();
                if miss < 0.4 && states[foe].health > 0 && bots.is_clear(eye, chest)? {
                    states[foe].health -= 25;
                    bots.report_damage(ids[foe], Some(ids[me]), 25)?;
                    kills[me] += u32::from(states[foe].health <= 0);
                }
            }
        }
    }
    println!("{} {}, {} {}", bots.name(ids[0])?, kills[0], bots.name(ids[1])?, kills[1]);
    assert!(kills[0] > kills[1]);
    Ok(())
}
