//! One company's cash, research and hiring.

use fragmind_game::{Game, IndustryRules, Project, Research};
use fragmind_support::Random;

use super::entities::Prize;

/// Projects that are equally urgent are ranked by a random number below this.
const TIE_BREAK_RANGE: usize = 1 << 16;

#[derive(Debug, Default)]
pub(super) struct Company {
    pub cash: f32,
    pub research: Research,
    /// A project is an index into the rules' list.
    finished_projects: Vec<usize>,
    current_project: Option<usize>,
    /// This much work has gone into the current project.
    research_seconds: f32,
    seconds_without_scientists: f32,
}

impl Company {
    pub fn new(rules: &IndustryRules) -> Self {
        Self {
            cash: rules.starting_cash,
            ..Self::default()
        }
    }

    pub fn collect_prize(&mut self, prize: Prize) {
        self.cash += prize.cash;
        self.research_seconds += prize.research_seconds;
    }

    /// Pays for broken equipment, and loses a fraction of the work on the current project.
    pub fn lose_equipment(&mut self, cost: f32, lost_research_fraction: f32) {
        self.cash -= cost;
        self.research_seconds *= 1.0 - lost_research_fraction;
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
        let income_per_second = rules.income + rules.income_per_scientist * scientists as f32;
        self.cash += income_per_second * dt;
        if self.current_project.is_none() {
            self.current_project = self.choose_project(rules, random);
        }
        self.research_seconds += dt * scientists as f32 / rules.usual_scientists.max(1.0);

        let index = self.current_project?;
        let project = &rules.projects[index];
        if self.research_seconds < project.seconds {
            return None;
        }
        self.research_seconds -= project.seconds;
        self.research.add(game, project);
        self.finished_projects.push(index);
        self.current_project = None;
        Some(index)
    }

    /// Chooses an open project at random. A company without any weapon researches one first.
    fn choose_project(&self, rules: &IndustryRules, random: &mut Random) -> Option<usize> {
        let is_unarmed = self.research.weapons == 0;
        let open_projects =
            (0..rules.projects.len()).filter(|&index| self.is_open(rules, &rules.projects[index]));
        open_projects.max_by_key(|&index| {
            let is_urgent = is_unarmed && rules.projects[index].weapon.is_some();
            let tie_break = random.below(TIE_BREAK_RANGE);
            (is_urgent, tie_break)
        })
    }

    /// Tells whether a project can be started. Any one of its prerequisites is enough.
    fn is_open(&self, rules: &IndustryRules, project: &Project) -> bool {
        let is_finished = |name: &String| {
            self.finished_projects
                .iter()
                .any(|&index| rules.projects[index].name == *name)
        };
        let is_unlocked =
            project.prerequisites.is_empty() || project.prerequisites.iter().any(is_finished);
        is_unlocked && !is_finished(&project.name)
    }

    /// Pays for a new scientist once the company has been without any for long enough. Returns
    /// whether it has hired one.
    pub fn update_hiring(
        &mut self,
        rules: &IndustryRules,
        has_no_scientists: bool,
        dt: f32,
    ) -> bool {
        if has_no_scientists {
            self.seconds_without_scientists += dt;
        } else {
            self.seconds_without_scientists = 0.0;
        }
        let hires = self.seconds_without_scientists > rules.hiring_time;
        if hires {
            self.cash -= rules.scientist_cost;
        }
        hires
    }
}
