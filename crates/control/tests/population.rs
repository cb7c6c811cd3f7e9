//! The population manager, set up through the console as an operator would.

use fragmind_control::{
    Adjustment, Census, Configuration, Console, Other, OwnBot, Reply, Script, Settings,
};
use fragmind_team::Bots;
use fragmind_world::Team::{self, Blue, Red};

/// A server of 8 slots that does whatever the manager says.
struct Server {
    console: Console,
    census: Census,
    time: f64,
    adjustments: Vec<Adjustment>,
}

impl Server {
    fn new(script: &str) -> Self {
        let mut server = Self {
            console: Console::new(0),
            census: Census::default(),
            time: 0.0,
            adjustments: Vec::new(),
        };
        server.run(script);
        server
    }

    /// Runs the commands, and returns the number of bots a second later.
    fn run(&mut self, script: &str) -> usize {
        self.console.submit(Script::typed(script));
        self.console.hurry();
        self.after(1)
    }

    fn join(&mut self, team: Option<Team>) {
        self.census.others.push(Other {
            id: self.census.others.len() as u16,
            team,
            is_spectating: team.is_none(),
        });
    }

    /// Lets the time pass, and returns the number of bots then.
    fn after(&mut self, seconds: u32) -> usize {
        for _ in 0..seconds {
            while let Some(reply) = self
                .console
                .step(self.time, [].into_iter(), None::<&mut Bots>)
            {
                assert_eq!(reply, Reply::KickAll);
            }
            self.census.room = Some(8 - self.census.others.len());
            for adjustment in self.console.review(&self.census, self.time) {
                let team = Some(self.census.weaker_team());
                match adjustment {
                    Adjustment::Add => self.census.bots.push(OwnBot {
                        team,
                        is_playing: true,
                        has_flag: false,
                    }),
                    Adjustment::Remove(bot) => {
                        self.census.bots.remove(bot);
                    }
                    Adjustment::Move(bot, team) => self.census.bots[bot].team = Some(team),
                }
                self.adjustments.push(adjustment);
            }
            self.time += 1.0;
        }
        self.census.bots.len()
    }

    fn bots_on(&self, team: Team) -> usize {
        self.census
            .bots
            .iter()
            .filter(|bot| bot.team == Some(team))
            .count()
    }
}

#[test]
fn each_minplayers_mode_takes_its_number() {
    for (for_map, expected) in [(5, [0, 3, 5, 5]), (0, [0, 3, 3, 0])] {
        let bots = |mode| {
            Server::new(&format!(
                "bot_minplayers 3; bot_minplayers_map {for_map}; bot_minplayers_mode {mode}"
            ))
            .after(1)
        };
        assert_eq!([0, 1, 2, 3].map(bots), expected);
    }
}

#[test]
fn bots_leave_once_there_are_more_than_maxplayers_and_the_check_comes_every_ten_seconds() {
    let mut server = Server::new("bot_minplayers 4; bot_maxplayers 5; bot_minplayers_mode 1");
    server.join(Some(Red));
    assert_eq!(server.after(10), 4);
    server.join(Some(Red));
    assert_eq!(server.after(9), 4);
    assert_eq!(server.after(1), 3);
    assert_eq!(server.run("bot_minplayers_counts_people 1"), 2);
}

#[test]
fn kick_all_removes_every_bot_for_good() {
    let mut server = Server::new("bot_minplayers 4; bot_minplayers_mode 1");
    assert_eq!(server.run("bot_kick_all"), 0);
    assert_eq!(server.after(60), 0);
    assert_eq!(server.console.rule(), "bot_minplayers_mode 0");
}

#[test]
fn each_quota_mode_takes_its_number() {
    for (mode, expected) in [("normal", 3), ("fill", 1), ("match", 5)] {
        let mut server = Server::new(&format!("tf_bot_quota 3; tf_bot_quota_mode {mode}"));
        server.join(Some(Red));
        server.join(Some(Blue));
        assert_eq!(server.after(10), expected, "{mode}");
    }
}

#[test]
fn bots_can_wait_for_someone_to_come() {
    let mut server = Server::new("bot_join_after_player 1; bot_quota 3");
    assert_eq!(server.after(20), 0);
    server.join(None);
    assert_eq!(server.after(10), 3);
}

#[test]
fn the_last_slot_is_freed_at_once() {
    let mut server = Server::new("bot_quota 20");
    assert_eq!(server.after(1), 7);
    server.join(None);
    assert_eq!(server.after(1), 6);
    assert_eq!(server.run("bot_auto_vacate 0"), 7);
}

#[test]
fn a_bot_leaves_the_team_that_a_person_joins() {
    for (team, other_team) in [(Red, Blue), (Blue, Red)] {
        let mut server = Server::new("bot_quota 6; bot_quota_mode fill");
        server.join(Some(team));
        server.after(10);
        assert_eq!(server.bots_on(team), 2);
        assert_eq!(server.bots_on(other_team), 3);
    }
}

#[test]
fn spectating_moves_no_bot_until_the_grace_is_over() {
    let mut server = Server::new("bot_quota 4; bot_quota_mode fill");
    server.join(None);
    assert_eq!(server.after(30), 4);
    server.census.others[0] = Other {
        id: 0,
        team: Some(Red),
        is_spectating: false,
    };
    assert_eq!(server.after(10), 3);
    server.adjustments.clear();
    server.census.others[0] = Other {
        id: 0,
        team: None,
        is_spectating: true,
    };
    server.after(110);
    assert_eq!(server.adjustments, []);
    assert_eq!(server.after(20), 4);
}

#[test]
fn a_short_break_on_the_smaller_team_moves_no_bot() {
    let mut server = Server::new("bot_quota 5; bot_quota_mode fill");
    server.join(Some(Blue));
    server.after(10);
    for (bot, team) in server.census.bots.iter_mut().zip([Red, Red, Red, Blue]) {
        bot.team = Some(team);
    }
    server.adjustments.clear();
    server.census.others[0] = Other {
        id: 0,
        team: None,
        is_spectating: true,
    };
    server.after(60);
    assert_eq!(server.adjustments, []);
}

#[test]
fn when_a_person_switches_for_good_one_bot_changes_sides_and_none_comes_or_goes() {
    let mut server = Server::new("bot_quota 4; bot_quota_mode fill");
    server.join(Some(Red));
    server.after(10);
    server.adjustments.clear();
    for (team, seconds) in [(Blue, 9), (Red, 30), (Blue, 60)] {
        assert_eq!(server.adjustments, []);
        server.census.others[0].team = Some(team);
        server.after(seconds);
    }
    assert!(matches!(server.adjustments[..], [Adjustment::Move(_, Red)]));
}

#[test]
fn a_bot_changes_sides_ten_seconds_after_a_person_has_whenever_that_is() {
    for delay in 0..10 {
        let mut server = Server::new("bot_quota 6; bot_quota_mode fill");
        server.join(Some(Red));
        server.after(10 + delay);
        server.census.others[0].team = Some(Blue);
        server.after(11);
        assert_eq!([Red, Blue].map(|team| server.bots_on(team)), [3, 2]);
    }
}

#[test]
fn a_maps_own_file_holds_for_that_map_only_and_its_name_is_never_a_path() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("cfg")).unwrap();
    std::fs::write(
        folder.path().join("cfg/Big.CFG"),
        "bot_minplayers_map 6; bot_minplayers 1",
    )
    .unwrap();
    std::fs::write(folder.path().join("outside.cfg"), "bot_minplayers_map 1").unwrap();
    let mut server = Server::new("bot_minplayers 2; bot_minplayers_mode 2");
    server.console.map_folders.push(folder.path().join("cfg"));
    let on_map = |map| {
        server.console.enter_map(map);
        server.after(10)
    };
    assert_eq!(["big", "small", "../outside"].map(on_map), [6, 2, 2]);
}

#[test]
fn a_reload_applies_only_the_edits_to_the_files() {
    let folder = tempfile::tempdir().unwrap();
    let map_file = folder.path().join("small.cfg");
    std::fs::write(&map_file, "bot_quota 2").unwrap();
    let [old, new] = [4, 6].map(|quota| Configuration {
        settings: Settings::default(),
        script: Script::typed(&format!("bot_quota {quota}")),
        map_folders: vec![folder.path().to_owned()],
    });
    let mut server = Server::new("");
    server.console = old.console(0);
    let reload = |server: &mut Server, from, to| {
        server
            .console
            .reconfigure(from, to, &[], None::<&mut Bots>)
            .unwrap();
        server.after(1)
    };
    assert_eq!(server.after(1), 4);
    server.console.enter_map("small");
    assert_eq!(server.run("bot_count 5"), 5);
    assert_eq!(reload(&mut server, &old, &new), 5);
    std::fs::write(&map_file, "bot_quota 3").unwrap();
    assert_eq!(reload(&mut server, &new, &new), 3);
    server.console.enter_map("large");
    assert_eq!(server.run(""), 6);
}

#[test]
fn no_bot_is_added_beyond_the_limit_of_players() {
    let mut server = Server::new("");
    server.join(Some(Red));
    assert_eq!(server.run("bot_count 4090; bot_add 50"), 4095);
}
