//! Turning the file that lists the servers of one process into a plan for each.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use fragmind_bot::Personality;
use fragmind_support::text::{self, printable};

use super::server_list::{self, ServerEntry};
use super::server_options::{MAX_BOTS, ServerOptions, ServerPlan};
use super::shared_venues::SharedVenues;

/// Reads the file, and every file that it names. `defaults` give what a server's entry leaves out.
pub fn read_plans(
    path: &Path,
    defaults: &ServerOptions,
    venues: &Arc<SharedVenues>,
) -> Result<Vec<ServerPlan>> {
    let source = text::read(path)?;
    let file_name = printable(&path.to_string_lossy());
    let entries = server_list::parse(&source).with_context(|| file_name.clone())?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let plan = |entry: &ServerEntry| {
        let options = entry.laid_over(defaults.clone(), folder)?;
        options.plan(&entry.address.parse()?, venues)
    };
    entries
        .iter()
        .map(|entry| {
            plan(entry)
                .with_context(|| format!("{file_name}, the server {}", printable(&entry.address)))
        })
        .collect()
}

impl ServerEntry {
    /// The entry's paths are relative to `folder`.
    fn laid_over(&self, mut options: ServerOptions, folder: &Path) -> Result<ServerOptions> {
        ensure!(
            self.bots.is_none() || self.fill.is_none(),
            "give `bots` or `fill`, not both"
        );
        if let Some(bots) = self.bots {
            options.bots = bot_count(bots, "bots")?;
            options.fill = None;
        }
        if let Some(fill) = self.fill {
            options.fill = Some(bot_count(fill, "fill")?);
        }
        if let Some(team) = &self.team {
            options.team = team.parse()?;
        }
        if let Some(game) = &self.game {
            let is_file = game.contains('.');
            let game = if is_file {
                folder.join(game)
            } else {
                game.into()
            };
            options.engine.game = Some(game.to_string_lossy().into_owned());
        }
        options.password = self.password.clone().or(options.password);
        options
            .search
            .data
            .splice(..0, self.data.iter().map(|data| folder.join(data)));

        let lineup = &mut options.lineup;
        if let Some(brains) = &self.brain {
            lineup.brain = comma_list(brains, str::parse)?;
        }
        if let Some(skills) = &self.skill {
            lineup.skill = comma_list(&skills.text(), str::parse)?;
        }
        if let Some(personalities) = &self.personality {
            lineup.personality =
                comma_list(personalities, |name| Personality::load_from(folder, name))?;
        }
        if let Some(roster) = &self.roster {
            lineup.roster = Some(folder.join(roster));
        }
        if let Some(exec) = &self.exec {
            lineup.exec = Some(folder.join(exec));
        }
        Ok(options)
    }
}

fn bot_count(count: u32, key: &str) -> Result<u16> {
    ensure!(
        count <= MAX_BOTS.into(),
        "`{key}` is {count}, but must be from 0 to {MAX_BOTS}"
    );
    Ok(count as u16)
}

fn comma_list<T, Error>(
    list: &str,
    parse: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    list.split(',').map(|item| parse(item.trim())).collect()
}
