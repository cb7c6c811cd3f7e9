//! What the console asks of the bots in play.

use fragmind_bot::{BrainKind, Mission, Role};
use fragmind_support::text::printable;
use fragmind_world::{PlayerId, Vec3};

use crate::Bots;
use crate::bots::Member;
use crate::editor::{Cursor, Edit, Editor};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Info(String),
    Roles(Option<String>),
    /// Quietly, it only checks that the game has the weapon.
    Weapon {
        class: String,
        is_quiet: bool,
    },
    Edit(Edit),
    /// Words for a team, from the bot of this name or else from the first player.
    Say {
        speaker: Option<String>,
        words: String,
    },
    /// Voice contexts and commands.
    Lines(String),
}

impl Bots {
    /// A text, which may be empty, or a problem.
    pub(crate) fn answer(&mut self, request: Request) -> Result<String, String> {
        let answer = match request {
            Request::Info(name) => self.named(&name).map(|(name, member)| self.info(name, member)),
            Request::Roles(Some(name)) => self.named(&name).map(|(name, member)| role(name, member)),
            Request::Roles(None) => {
                Ok(self.roster().filter_map(|(id, name)| Some(role(name, self.member(id)?) + "\n")).collect())
            }
            Request::Weapon { class, is_quiet } => {
                let habit = BrainKind::Grave.describe_weapon(&self.venue, &self.tuning, &class);
                habit.map(|habit| if is_quiet { String::new() } else { habit }).map_err(|error| error.to_string())
            }
            Request::Say { speaker, words } => self.say(speaker.as_deref(), &words),
            Request::Lines(source) => self.add_voice_lines(&source).map(|()| String::new()),
            Request::Edit(edit) => self.edit(edit),
        };
        answer.map(|text| text.trim().to_owned()).map_err(|problem| printable(&problem))
    }

    fn named(&self, wanted: &str) -> Result<(&str, &Member), String> {
        self.id_of(wanted)
            .and_then(|(id, name)| Some((name, self.member(id)?)))
            .ok_or_else(|| format!("no bot in play is named {wanted}; `status` lists them"))
    }

    fn id_of(&self, wanted: &str) -> Option<(PlayerId, &str)> {
        self.roster().find(|(_, name)| is_called(name, wanted))
    }

    fn say(&mut self, speaker: Option<&str>, words: &str) -> Result<String, String> {
        let named = |wanted: &str| self.id_of(wanted).map(|(id, _)| id);
        let first = self.first_player.filter(|player| player.team.is_some()).map(|player| player.id);
        let speaker = speaker.map_or(first, named).ok_or("no such player is on a team; `status` lists the bots")?;
        self.hear(speaker, words).then(String::new).ok_or_else(|| format!("`{words}` is no order or voice command"))
    }

    fn info(&self, name: &str, member: &Member) -> String {
        let (game, spec) = (&self.venue.game, member.recruit.spec);
        let state = member.status.map_or(String::new(), |status| {
            let held = status.inventory;
            let weapons = (0..game.weapons.len()).filter(|&weapon| held.holds(weapon) && game.holder(weapon) == weapon);
            let rounds =
                |weapon: usize| game.weapons[weapon].ammo.map_or(String::new(), |ammo| format!(" {}", held.ammo[ammo]));
            let weapons: Vec<String> =
                weapons.map(|weapon| game.weapons[weapon].name.clone() + &rounds(weapon)).collect();
            let (origin, weapons) = (status.body.origin, printable(&weapons.join(", ")));
            format!(
                "\n  at {origin:.0}, health {}, armour {}\n  holding {}, of {weapons}",
                held.health,
                held.armour,
                printable(&game.weapons[status.weapon].name)
            )
        });
        let goal = member
            .mind
            .goal()
            .map_or(String::new(), |goal| format!(", heading for {}", printable(&self.venue.describe(goal))));
        let (skill, looks) = (spec.skill, &member.recruit.looks);
        format!(
            "{}: {}, {skill} (botskill {}){looks}{state}\n  {}{goal}",
            printable(name),
            spec.brain,
            skill.botskill(),
            member.mind.behaviour()
        )
    }

    fn edit(&mut self, edit: Edit) -> Result<String, String> {
        let cursor =
            if let Edit::At(cursor) = &edit { Some(cursor) } else { self.editor.as_ref().map(|editor| &editor.cursor) };
        let here = match cursor {
            Some(Cursor::Place(place)) => Some(*place),
            Some(Cursor::Bot(name)) => self.named(name)?.1.status.map(|status| status.body.origin),
            _ => self.first_player.map(|player| player.origin),
        };
        let editor = self.editor.get_or_insert_with(|| Editor::new(&self.venue));
        let said = editor.apply(edit, here, &self.venue, &mut self.waypoint_file)?;
        self.publish_waypoints();
        Ok(said)
    }

    /// Drops waypoints behind a player who is on their feet.
    pub(crate) fn add_waypoint_at(&mut self, place: Vec3) {
        if self.editor.get_or_insert_with(|| Editor::new(&self.venue)).follow(place, &self.venue) {
            self.publish_waypoints();
        }
    }

    fn publish_waypoints(&mut self) {
        if let Some(editor) = self.editor.as_ref().filter(|editor| editor.waypoints != self.venue.level.waypoints) {
            self.set_waypoints(editor.waypoints.clone());
        }
    }
}

/// With its rank or without.
fn is_called(name: &str, wanted: &str) -> bool {
    [name].into_iter().chain(name.rsplit(". ").next()).any(|name| name.eq_ignore_ascii_case(wanted))
}

fn role(name: &str, member: &Member) -> String {
    let mission = member.mind.mission.map_or(String::new(), |mission| match mission {
        Mission::Raid(asset) => format!(", after target {asset}"),
        Mission::Guard(asset) => format!(", guarding target {asset}"),
        Mission::Escort(_) => ", escorting a carrier".to_owned(),
        Mission::Hold(place) => format!(", holding {place:.0}"),
    });
    let role =
        member.team.map_or("has no team", |_| if member.mind.role == Role::Attack { "attacks" } else { "defends" });
    format!("{:<12} {role}{mission}: {}", printable(name), member.mind.behaviour())
}
