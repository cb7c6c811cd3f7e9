//! One company's cash and research.

use fragmind_game::{Game, IndustryRules, Project, Research};
use fragmind_support::Random;

use super::entities::Prize;

#[derive(Debug, Default)]
pub(super) struct Company {
    pub cash: f32,
    pub research: Research,
    finished: Vec<usize>,
    project: Option<usize>,
    /// Seconds of work that have gone into it.
    progress: f32,
    seconds_unstaffed: f32,
}

impl Company {
    pub fn new(rules: &IndustryRules) -> Self {
        Self { cash: rules.starting_cash, ..Self::default() }
    }

    pub fn gain(&mut self, prize: Prize) {
        self.cash += prize.cash;
        self.progress += prize.research_seconds;
    }

    pub fn suffer(&mut self, cost: f32, lost_research: f32) {
        self.cash -= cost;
        self.progress *= 1.0 - lost_research;
    }

    /// Earns and researches for `dt`. Returns the project that this has finished, if any.
    pub fn work(
        &mut self,
        game: &Game,
        rules: &IndustryRules,
        scientists: usize,
        dt: f32,
        random: &mut Random,
    ) -> Option<usize> {
        self.cash += (rules.income + rules.income_per_scientist * scientists as f32) * dt;
        self.project = self.project.or_else(|| self.vote(rules, random));
        self.progress += dt * scientists as f32 / rules.usual_scientists.max(1.0);
        let project = self.project.take_if(|&mut project| self.progress >= rules.projects[project].seconds)?;
        self.progress -= rules.projects[project].seconds;
        self.research.add(game, &rules.projects[project]);
        self.finished.push(project);
        Some(project)
    }

    /// A company arms itself first, and then takes any project that is open.
    fn vote(&self, rules: &IndustryRules, random: &mut Random) -> Option<usize> {
        let is_finished = |name: &String| self.finished.iter().any(|&project| rules.projects[project].name == *name);
        let is_open = |project: &Project| {
            !is_finished(&project.name) && (project.after.is_empty() || project.after.iter().any(is_finished))
        };
        let is_urgent = |project: &Project| self.research.weapons == 0 && project.weapon.is_some();
        let open = (0..).zip(&rules.projects).filter(|(_, project)| is_open(project));
        open.max_by_key(|(_, project)| (is_urgent(project), random.below(1 << 16))).map(|(id, _)| id)
    }

    /// Whether it takes on a scientist now, and pays for that.
    pub fn hires(&mut self, rules: &IndustryRules, has_none: bool, dt: f32) -> bool {
        self.seconds_unstaffed = if has_none { self.seconds_unstaffed + dt } else { 0.0 };
        let hires = self.seconds_unstaffed > rules.hiring_time;
        self.cash -= if hires { rules.scientist_cost } else { 0.0 };
        hires
    }
}
