//! The figures of one player's runs of one version of the game.

use std::collections::BTreeMap;

use serde::Serialize;

use super::runs::{Level, Run};

type Measure = fn(&Level) -> Option<f64>;

/// Each figure's name, its heading, and how it is read from a level.
pub const MEASURES: [(&str, &str, Measure); 4] = [
    ("win_rate", "Win rate", |level| Some(f64::from(u8::from(level.won)))),
    ("score", "Score", |level| level.score),
    ("difficulty", "Difficulty", |level| level.difficulty),
    ("seconds", "Seconds", |level| Some(level.seconds)),
];

#[derive(Serialize)]
pub struct Summary {
    pub side: String,
    pub player: String,
    levels: usize,
    problems: usize,
    /// The mean of each figure over all levels.
    #[serde(flatten)]
    means: BTreeMap<&'static str, f64>,
    /// Against the baseline on the same seeds: the mean change, and half of its 95% interval.
    changes: BTreeMap<&'static str, [f64; 2]>,
    /// The mean of each figure in each run's first level, its second, and so on.
    pub by_level: BTreeMap<&'static str, Vec<f64>>,
    /// The number of levels in which each was in force.
    pub countermeasures: BTreeMap<String, usize>,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then_some(sum / count)
}

impl Summary {
    pub fn of(side: &str, player: &str, runs: &[Run], baseline: Option<&[Run]>) -> Self {
        let levels = || runs.iter().flat_map(|run| &run.levels);
        let (mut means, mut changes, mut by_level, mut countermeasures) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        for (name, _, measure) in MEASURES {
            let Some(overall) = mean(levels().filter_map(measure)) else { continue };
            means.insert(name, overall);
            by_level.insert(
                name,
                (0..).map_while(|index| mean(runs.iter().filter_map(|run| measure(run.levels.get(index)?)))).collect(),
            );
            let of_run = |run: &Run| mean(run.levels.iter().filter_map(measure));
            let gaps: Vec<f64> = runs
                .iter()
                .zip(baseline.unwrap_or_default())
                .filter_map(|(new, old)| Some(of_run(new)? - of_run(old)?))
                .collect();
            if let Some(change) = mean(gaps.iter().copied()).filter(|_| gaps.len() > 1) {
                let (squares, freedom) =
                    (gaps.iter().map(|gap| (gap - change).powi(2)).sum::<f64>(), gaps.len() as f64 - 1.0);
                // Student's t, to within 3% from three seeds on.
                let t = 1.96 + 2.4 / freedom + 4.4 / freedom.powi(2);
                changes.insert(name, [change, t * (squares / freedom / gaps.len() as f64).sqrt()]);
            }
        }
        levels()
            .flat_map(|level| &level.countermeasures)
            .for_each(|id| *countermeasures.entry(id.clone()).or_default() += 1);
        let problems = runs.iter().filter(|run| run.problem.is_some()).count();
        Self {
            side: side.into(),
            player: player.into(),
            levels: levels().count(),
            problems,
            means,
            changes,
            by_level,
            countermeasures,
        }
    }

    pub fn label(&self) -> String {
        if self.side.is_empty() { self.player.clone() } else { format!("{}, {}", self.player, self.side) }
    }
}

/// The headings, and then a row for each summary, with each player's together.
pub fn table(summaries: &[Summary]) -> Vec<Vec<String>> {
    let shown =
        || MEASURES.iter().filter(|(name, ..)| summaries.iter().any(|summary| summary.means.contains_key(name)));
    let row = |summary: &Summary| {
        let cell = |(name, ..): &(&str, &str, Measure)| {
            let change = summary.changes.get(name).map(|[change, margin]| format!(" ({change:+.2} ± {margin:.2})"));
            summary.means.get(name).map(|mean| format!("{mean:.2}{}", change.unwrap_or_default())).unwrap_or_default()
        };
        [summary.label(), summary.levels.to_string()]
            .into_iter()
            .chain(shown().map(cell))
            .chain([summary.problems.to_string()])
            .collect()
    };
    let mut ordered: Vec<&Summary> = summaries.iter().collect();
    ordered.sort_by_key(|summary| summaries.iter().position(|first| first.player == summary.player));
    let headings = ["Player", "Levels"].into_iter().chain(shown().map(|(_, heading, _)| *heading)).chain(["Problems"]);
    [headings.map(String::from).collect()].into_iter().chain(ordered.into_iter().map(row)).collect()
}

pub fn as_text(summaries: &[Summary]) -> String {
    let rows = table(summaries);
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        row.iter().enumerate().map(|(column, cell)| format!("{cell:<0$}   ", width(column))).collect::<String>()
    };
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}
