//! The hand, apart from any game.

use fragmind_game::{Game, Skill};

use super::*;

struct Trial {
    hand: Hand,
    view: Angles,
    abilities: Abilities,
    random: Random,
    dt: f32,
}

impl Trial {
    fn new(seed: u64, skill: Skill, tick_rate: f32) -> Self {
        let mut random = Random::new(seed, 0);
        Self {
            hand: Hand::new(&mut random),
            view: Angles::default(),
            abilities: Game::load("openarena").unwrap().abilities(skill),
            random,
            dt: tick_rate.recip(),
        }
    }

    /// Follows a target whose yaw and its rate are given by the time. Returns the yaw in each tick.
    fn follow(&mut self, seconds: f32, target: impl Fn(f32) -> (f32, f32)) -> Vec<f32> {
        let ticks = 0..(seconds / self.dt).round() as u32;
        let yaw_after = |tick: u32| {
            let (yaw, rate) = target(tick as f32 * self.dt);
            let goal = ViewGoal {
                target_sweep: Vec2::X * rate,
                ..ViewGoal::fixed(Angles::level(yaw), Care::Aiming)
            };
            self.view =
                self.hand
                    .follow(self.view, &goal, &self.abilities, self.dt, &mut self.random);
            Angles::default().turn_to(self.view).yaw
        };
        ticks.map(yaw_after).collect()
    }

    fn flick(&mut self, degrees: f32) -> Vec<f32> {
        self.follow(2.0, |_| (degrees, 0.0))
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let values: Vec<f32> = values.collect();
    values.iter().sum::<f32>() / values.len() as f32
}

#[test]
fn a_flick_ends_long_or_short_and_is_then_corrected() {
    let mut long_count = 0;
    let mut short_count = 0;
    for seed in 0..100 {
        let yaws = Trial::new(seed, Skill::EXPERT, 100.0).flick(60.0);
        let after_first_stroke = yaws[17];
        long_count += u32::from(after_first_stroke > 63.0);
        short_count += u32::from(after_first_stroke < 57.0);
        assert!((yaws[80] - 60.0).abs() < 0.5, "{seed}: {}", yaws[80]);
    }
    assert!(
        long_count > 15 && short_count > 15,
        "{long_count} long, {short_count} short"
    );
}

#[test]
fn a_flick_speeds_up_and_slows_down_smoothly_within_the_turn_rate() {
    for seed in 0..20 {
        let mut trial = Trial::new(seed, Skill::EXPERT, 250.0);
        let yaws = trial.flick(120.0);
        let rates: Vec<f32> = yaws
            .windows(2)
            .map(|pair| (pair[1] - pair[0]) / trial.dt)
            .collect();
        assert!(rates[0] < 50.0);
        assert!(rates.iter().any(|&rate| rate > 500.0));
        assert!(
            rates
                .iter()
                .all(|&rate| rate < trial.abilities.turn_rate + 1.0)
        );
        let changes = rates.windows(2).map(|pair| pair[1] - pair[0]);
        assert!(changes.fold(0.0, f32::max) < 100.0);
    }
}

fn mean_seconds_to_flick(skill: Skill, tick_rate: f32) -> f32 {
    mean((0..200).map(|seed| {
        let yaws = Trial::new(seed, skill, tick_rate).flick(45.0);
        let ticks = yaws.iter().position(|&yaw| yaw > 43.0).unwrap();
        (ticks as f32 + 0.5) / tick_rate
    }))
}

#[test]
fn a_flick_takes_as_long_at_any_tick_rate_and_longer_for_a_beginner() {
    let usual = mean_seconds_to_flick(Skill::EXPERT, 77.0);
    for tick_rate in [20.0, 1000.0] {
        let seconds = mean_seconds_to_flick(Skill::EXPERT, tick_rate);
        assert!(
            (seconds - usual).abs() < 0.02,
            "{seconds} at {tick_rate}, and {usual}"
        );
    }
    assert!(mean_seconds_to_flick(Skill::EASY, 77.0) > 1.8 * usual);
}

#[test]
fn tracking_keeps_up_with_a_steady_target_and_lags_when_it_turns() {
    const RATE: f32 = 45.0;
    const EYE_LAG_SECONDS: f32 = 0.1;
    let there_and_back = |time: f32| {
        if time < 2.0 {
            (RATE * time, RATE)
        } else {
            (RATE * (4.0 - time), -RATE)
        }
    };
    let as_seen = |time: f32| {
        let (yaw, rate) = there_and_back(time - EYE_LAG_SECONDS);
        (yaw + rate * EYE_LAG_SECONDS, rate)
    };
    let runs: Vec<Vec<f32>> = (0..50)
        .map(|seed| Trial::new(seed, Skill::EXPERT, 100.0).follow(3.0, as_seen))
        .collect();
    let error_at = |tick: usize| {
        mean(
            runs.iter()
                .map(|yaws| yaws[tick] - there_and_back(tick as f32 / 100.0).0),
        )
    };
    assert!(error_at(190).abs() < 1.5, "{}", error_at(190));
    assert!(error_at(215) > 8.0, "{}", error_at(215));
    assert!(error_at(290).abs() < 1.5, "{}", error_at(290));
}

#[test]
fn a_practised_turn_ends_exactly_on_its_goal() {
    let mut trial = Trial::new(0, Skill::EXPERT, 40.0);
    let wanted = Angles {
        pitch: 80.0,
        yaw: 170.0,
    };
    for _ in 0..20 {
        trial.view = trial
            .hand
            .turn_exactly(trial.view, wanted, &trial.abilities, trial.dt);
    }
    assert!(trial.view.turn_to(wanted).length() < 1e-3);
}

#[test]
fn hands_of_one_skill_differ() {
    let hands = (0..20).map(|seed| Trial::new(seed, Skill::EXPERT, 40.0).hand);
    let (paces, pitches): (Vec<f32>, Vec<f32>) =
        hands.map(|hand| (hand.pace, hand.resting_pitch)).unzip();
    let span = |values: &[f32]| {
        values.iter().copied().fold(f32::MIN, f32::max)
            - values.iter().copied().fold(f32::MAX, f32::min)
    };
    assert!(span(&paces) > 0.15);
    assert!(span(&pitches) > 3.0);
}
