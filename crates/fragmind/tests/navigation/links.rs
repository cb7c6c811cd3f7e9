//! Links and volumes that the host declares.

use fragmind::*;

use crate::harness::*;

const FOOT_OF_TOWER: Vec3 = [3.4, 0.0, 0.0];
const EDGE_OF_TOWER: Vec3 = [4.6, 4.0, 0.0];

fn link_up_the_tower(kind: LinkKind) -> Link {
    Link::new(kind, FOOT_OF_TOWER, EDGE_OF_TOWER, 2.0)
}

fn links_taken(host: &Host) -> Vec<LinkId> {
    let on_links = host.track.iter().filter_map(|(_, command)| command.link);
    let mut ids = Vec::from_iter(on_links.map(|link| link.id));
    ids.dedup();
    ids
}

#[test]
fn each_kind_of_link_is_taken_and_named_in_the_command() {
    use LinkKind::{Ladder, Lift, Teleporter, Vault, ZipLine};
    for kind in [Ladder, Lift, Vault, ZipLine, Teleporter] {
        let mut host = Host::new(floor_and_tower(), WEST);
        assert!(!host.reaches(ON_TOWER));
        let id = host.bots.add_link(&link_up_the_tower(kind)).unwrap();
        assert!(host.reaches(ON_TOWER), "{kind:?}");
        assert_eq!(links_taken(&host), [id], "{kind:?}");
    }
}

#[test]
fn a_host_can_move_a_climber_by_the_velocity_alone() {
    let mut host = Host::new(floor_and_tower(), WEST);
    host.bots
        .add_link(&link_up_the_tower(LinkKind::Ladder))
        .unwrap();
    host.set_off_for(ON_TOWER);
    for _ in 0..600 {
        host.bots.update(host.bot, &host.state).unwrap();
        host.bots.think(TICK_SECONDS).unwrap();
        let command = host.bots.command(host.bot).unwrap();
        assert!(command.velocity[1] == 0.0 || command.link.is_some());
        host.state.velocity = command.velocity;
        host.state.on_ground = !command.climbing;
        for axis in 0..3 {
            host.state.position[axis] += command.velocity[axis] * TICK_SECONDS;
        }
    }
    assert!(
        distance(host.state.position, ON_TOWER) < 0.8,
        "{:?}",
        host.state
    );
}

#[test]
fn a_link_is_only_for_its_team_and_only_while_it_is_on() {
    let mut host = Host::new(floor_and_tower(), WEST);
    host.bots.set_team(host.bot, Some(Team::Red)).unwrap();
    let mut link = link_up_the_tower(LinkKind::Lift);
    link.team = Some(Team::Blue);
    let id = host.bots.add_link(&link).unwrap();
    assert!(!host.reaches(ON_TOWER));

    link.team = Some(Team::Red);
    link.enabled = false;
    host.bots.set_link(id, &link).unwrap();
    assert!(!host.reaches(ON_TOWER));

    link.enabled = true;
    host.bots.set_link(id, &link).unwrap();
    assert!(host.reaches(ON_TOWER));
}

#[test]
fn a_link_is_taken_only_if_it_is_quicker_than_walking() {
    for (seconds, is_taken) in [(0.2, true), (20.0, false)] {
        let mut host = Host::new(floor(), WEST);
        let link = Link::new(
            LinkKind::Teleporter,
            [-7.0, 0.0, 1.0],
            [7.0, 0.0, 1.0],
            seconds,
        );
        host.bots.add_link(&link).unwrap();
        assert!(host.reaches(EAST));
        assert_eq!(!links_taken(&host).is_empty(), is_taken, "{seconds} s");
    }
}

#[test]
fn a_costly_volume_is_gone_round_if_there_is_a_way_and_crossed_if_not() {
    let mut host = Host::new(floor(), WEST);
    let mut lawn = Volume::new([[-2.0, 0.0, -7.0], [2.0, 1.0, 3.0]], VolumeRule::Cost(10.0));
    let id = host.bots.add_volume(&lawn).unwrap();
    assert!(host.reaches(EAST));
    assert!(!host.has_been(|[x, _, z]| x.abs() < 1.5 && z < 2.5));

    lawn.corners[1][2] = 7.0;
    host.bots.set_volume(id, &lawn).unwrap();
    assert!(host.reaches(WEST));
}

#[test]
fn a_forbidden_volume_is_never_entered() {
    let mut host = Host::new(floor(), WEST);
    let mines = Volume::new([[-2.0, 0.0, -7.0], [2.0, 9.0, 7.0]], VolumeRule::Forbidden);
    let id = host.bots.add_volume(&mines).unwrap();
    assert!(!host.reaches(EAST));
    assert!(!host.has_been(|[x, _, _]| x > -2.0));

    host.bots.remove_volume(id).unwrap();
    assert!(host.reaches(EAST));
}
