//! A tournament's results as rows: the standings, and the list of matches.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::arena::match_runner::Outcome;

pub struct Match {
    /// The position of the match in the schedule.
    pub index: usize,
    /// The indices of the green and the red bot.
    pub sides: [usize; 2],
    pub maze: usize,
    /// The replay's file name.
    pub replay: String,
    pub outcome: Outcome,
}

#[derive(Default, Serialize)]
pub struct Standing {
    pub rank: usize,
    pub name: String,
    pub command: String,
    /// Two for a win, and one for a draw.
    pub points: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub flags: u32,
    pub coins: u32,
    /// Its position on the command line, counted from 1, as in the names of replays.
    pub bot: usize,
}

#[derive(Serialize)]
struct MatchRow<'a> {
    maze: usize,
    seed: u64,
    green: String,
    green_flags: u32,
    green_coins: u32,
    red: String,
    red_flags: u32,
    red_coins: u32,
    winner: &'static str,
    replay: &'a str,
    green_bot: usize,
    red_bot: usize,
}

/// Returns a row for each of `commands`, by rank. Bots that share a name get their number after it.
pub fn compute_standings(commands: &[String], matches: &[Match]) -> Vec<Standing> {
    let create_row = |(bot, command): (usize, &String)| Standing {
        bot,
        name: command.clone(),
        command: command.clone(),
        ..Standing::default()
    };
    let mut standings: Vec<Standing> = (1..).zip(commands).map(create_row).collect();
    for Match { sides, outcome, .. } in matches {
        for (seat, (&bot_index, score)) in sides.iter().zip(&outcome.bots).enumerate() {
            let row = &mut standings[bot_index];
            match outcome.winner {
                None => row.draws += 1,
                Some(winner) if winner == seat => row.wins += 1,
                Some(_) => row.losses += 1,
            }
            row.name.clone_from(&score.name);
            row.points = 2 * row.wins + row.draws;
            row.flags += score.flags;
            row.coins += score.coins;
        }
    }
    let names: Vec<String> = standings.iter().map(|row| row.name.clone()).collect();
    let scores: Vec<_> = standings.iter().map(|row| (row.points, row.flags, row.coins)).collect();
    for (row, score) in standings.iter_mut().zip(&scores) {
        row.rank = 1 + scores.iter().filter(|other| *other > score).count();
        if names.iter().filter(|name| **name == row.name).count() > 1 {
            row.name = format!("{} [bot {}]", row.name, row.bot);
        }
    }
    standings.sort_by_key(|row| row.rank);
    standings
}

/// A spreadsheet takes text that starts like a formula for one.
fn escape_formula(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}

pub fn write_standings(standings: &[Standing], output: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(output);
    for row in standings {
        writer.serialize(Standing {
            name: escape_formula(&row.name),
            command: escape_formula(&row.command),
            ..*row
        })?;
    }
    writer.flush()
}

/// Bots have the names that `standings` gives them.
pub fn write_matches(matches: &[Match], standings: &[Standing], output: impl Write) -> io::Result<()> {
    let find_name = |bot: usize| standings.iter().find(|row| row.bot == bot).map(|row| escape_formula(&row.name));
    let mut writer = csv::Writer::from_writer(output);
    for Match { sides, maze, replay, outcome, .. } in matches {
        let [green, red] = &outcome.bots[..] else { return Err(io::Error::other("a match must report two bots")) };
        let [green_bot, red_bot] = sides.map(|bot_index| bot_index + 1);
        writer.serialize(MatchRow {
            maze: maze + 1,
            seed: outcome.seed,
            green: find_name(green_bot).unwrap_or_default(),
            green_flags: green.flags,
            green_coins: green.coins,
            red: find_name(red_bot).unwrap_or_default(),
            red_flags: red.flags,
            red_coins: red.coins,
            winner: outcome.winner.map_or("draw", |seat| ["green", "red"][seat.min(1)]),
            replay,
            green_bot,
            red_bot,
        })?;
    }
    writer.flush()
}
