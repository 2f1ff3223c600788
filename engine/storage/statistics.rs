//! What a mode's log adds up to. The mode says which of its figures are bests, and which are worth a plot.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::script::Definition;

const PLOTTED: usize = 100;

#[derive(Deserialize)]
struct Measure {
    /// Its name in a report, with dots leading into tables.
    figure: String,
    title: String,
    lowest: bool,
    won: bool,
}

impl Measure {
    fn of(&self, report: &Value) -> Option<f64> {
        let value = report.pointer(&format!("/{}", self.figure.replace('.', "/")))?;
        value.as_f64().filter(|_| !self.won || report["outcome"] == "won")
    }
}

#[derive(Debug, Clone)]
pub struct Series {
    pub title: String,
    /// The latest, oldest first, each with whether its level was won.
    pub values: VecDeque<(f64, bool)>,
}

#[derive(Debug, Default)]
pub struct Statistics {
    pub played: u64,
    pub won: u64,
    pub seconds: f64,
    /// The dates whose daily maze has been won.
    pub dailies: BTreeSet<String>,
    pub bests: Vec<(String, Option<f64>)>,
    pub plots: Vec<Series>,
}

impl Statistics {
    /// A line that a crash has cut short is passed over.
    pub fn read(log: &Path, mode: &Definition) -> Self {
        let measures = |field: &str| mode.data.get(field).and_then(|list| Vec::<Measure>::deserialize(list).ok());
        let usual =
            || vec![Measure { figure: "difficulty".into(), title: "Difficulty".into(), lowest: false, won: false }];
        let (bests, plots) = (measures("bests").unwrap_or_default(), measures("plots").unwrap_or_else(usual));
        let mut sums = Self {
            bests: bests.iter().map(|it| (it.title.clone(), None)).collect(),
            plots: plots.iter().map(|it| Series { title: it.title.clone(), values: VecDeque::new() }).collect(),
            ..Self::default()
        };
        let lines =
            File::open(log).into_iter().flat_map(|file| BufReader::new(file).split(b'\n').map_while(Result::ok));
        for report in lines.filter_map(|line| serde_json::from_slice::<Value>(&line).ok()) {
            let is_won = report["outcome"] == "won";
            (sums.played, sums.won) = (sums.played + 1, sums.won + u64::from(is_won));
            let by_ticks = || Some(report["ticks"].as_f64()? / mode.data["tick_rate"].as_f64()?);
            sums.seconds += report["time"].as_f64().or_else(by_ticks).unwrap_or_default();
            sums.dailies.extend(report["daily"].as_str().filter(|_| is_won).map(String::from));
            if report["practice"] == true {
                continue;
            }
            for (measure, (_, best)) in bests.iter().zip(&mut sums.bests) {
                *best = best.iter().copied().chain(measure.of(&report)).reduce(if measure.lowest {
                    f64::min
                } else {
                    f64::max
                });
            }
            for (measure, Series { values, .. }) in plots.iter().zip(&mut sums.plots) {
                values.extend(measure.of(&report).map(|value| (value, is_won)));
                values.drain(..values.len().saturating_sub(PLOTTED));
            }
        }
        sums
    }
}
