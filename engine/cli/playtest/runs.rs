//! The games that a playtest compares, and one run of one of them.

use serde::Serialize;
use serde_json::Value;

use super::Arguments;
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::output::for_shell;
use crate::{Event, Game, Setup};

/// One version of the game.
pub struct Side {
    pub name: String,
    pub mode: String,
    pub players: Vec<String>,
    setup: Setup,
    /// What gives `sim` the same game.
    options: Vec<String>,
}

/// What is kept of a level's report.
pub struct Level {
    pub won: bool,
    pub score: Option<f64>,
    pub difficulty: Option<f64>,
    pub seconds: f64,
    pub countermeasures: Vec<String>,
}

#[derive(Serialize)]
pub struct Problem {
    pub problem: String,
    pub seed: u64,
    pub player: String,
    pub level: usize,
    pub command: String,
}

pub struct Run {
    pub levels: Vec<Level>,
    pub problem: Option<Problem>,
}

impl Side {
    /// The baseline comes first.
    pub fn all(arguments: &Arguments, common: &GlobalOptions) -> Result<Vec<Self>, CliError> {
        let players = &arguments.players;
        match &arguments.directors[..] {
            [_, _, _, ..] => Err(CliError::Usage("two directors can be compared, and no more".into())),
            [a, b] if a == b => Err(CliError::Usage("name two different directors".into())),
            pair @ [_, _] => pair.iter().map(|id| Self::new(id, arguments, common, Some(id), players)).collect(),
            one if common.mods.is_empty() => Ok(vec![Self::new("", arguments, common, one.first(), players)?]),
            one => {
                let with = Self::new("with mod", arguments, common, one.first(), players)?;
                // The mod may have brought the director, a player or the mode itself, which the plain game then lacks.
                let plain = GlobalOptions { mods: Vec::new(), ..common.clone() };
                let without = |director| Self::new("without", arguments, &plain, director, &[]).ok();
                let without = without(one.first()).or_else(|| without(None)).filter(|side| side.mode == with.mode);
                let shared = |side: Self| Self {
                    players: side.players.iter().filter(|it| with.players.contains(it)).cloned().collect(),
                    ..side
                };
                Ok(without.map(shared).into_iter().chain([with]).collect())
            }
        }
    }

    fn new(
        name: &str,
        arguments: &Arguments,
        common: &GlobalOptions,
        director: Option<&String>,
        players: &[String],
    ) -> Result<Self, CliError> {
        let describe = |common: &GlobalOptions| {
            let setup = arguments.mode.iter().fold(common.setup(), |setup, mode| setup.mode(mode));
            arguments
                .difficulty
                .into_iter()
                .fold(director.iter().fold(setup, |setup, id| setup.director(id)), Setup::difficulty)
        };
        let bare = GlobalOptions { settings: Vec::new(), ..common.clone() };
        let game = describe(&bare).start()?;
        let (mode, definitions) = (game.mode_id().to_owned(), game.definitions());
        let seated = |name: &String| {
            Ok::<_, CliError>(describe(&bare).player(Some(name)).start()?.player_id().unwrap_or(name).to_owned())
        };
        let mut players = players.iter().map(seated).collect::<Result<Vec<_>, _>>()?;
        if players.is_empty() {
            players.extend(definitions.for_mode("player", &mode).map(|it| it.id.clone()));
        }
        let first = players
            .first()
            .ok_or_else(|| CliError::Usage(format!("{mode} has no simulated player; add one with define.player")))?;

        // In a comparison, a setting may belong to the other side's mod or director.
        let mut common = common.clone();
        let start_with = |settings: Vec<(String, String)>, player: &str| {
            describe(&GlobalOptions { settings, ..bare.clone() }).player(Some(player)).start()
        };
        if name == "without" || arguments.directors.len() == 2 {
            let is_rivals = |setting: &(String, String)| {
                let by_rival = |id: &String| {
                    describe(&GlobalOptions { settings: vec![setting.clone()], ..bare.clone() })
                        .director(id)
                        .start()
                        .is_ok()
                };
                name == "without" || arguments.directors.iter().any(by_rival)
            };
            common.settings.retain(|setting| start_with(vec![setting.clone()], first).is_ok() || !is_rivals(setting));
        }
        players.iter().try_for_each(|player| start_with(common.settings.clone(), player).map(drop))?;

        let mut options = common.as_options();
        options.extend(director.map(|id| format!("--director {}", for_shell(id))));
        options.extend(arguments.difficulty.map(|difficulty| format!("--difficulty {difficulty}")));
        Ok(Self { name: name.into(), mode, players, setup: describe(&common), options })
    }

    pub fn play(&self, player: &str, seed: u64, wanted: usize) -> Run {
        let mut levels = Vec::new();
        let started = self
            .setup
            .clone()
            .seed(seed)
            .player(Some(player))
            .start()
            .map_err(|error| format!("a script failed: {error}"));
        let problem = started.and_then(|game| play_levels(game, wanted, &mut levels)).err().map(|problem| {
            let (level, options) =
                (levels.len() + 1, self.options.iter().map(|option| format!(" {option}")).collect::<String>());
            let command = format!(
                "mazewright sim {} --seed {seed} --player {player} --levels {level}{options} --png problem.png",
                self.mode
            );
            Problem {
                problem: format!("in level {level}, {}", problem.lines().next().unwrap_or_default()),
                seed,
                player: player.into(),
                level,
                command,
            }
        });
        Run { levels, problem }
    }
}

fn play_levels(mut game: Game, wanted: usize, levels: &mut Vec<Level>) -> Result<(), String> {
    while levels.len() < wanted {
        if game.is_overdue() {
            return Err("the player was stuck: the level did not end within the mode's tick limit".into());
        }
        let mut ended = None;
        for event in game.tick_until_news() {
            match event {
                Event::Fault(fault) => return Err(format!("a script failed: {fault}")),
                Event::Report(report) => ended = Some(Value::Object(report)),
                _ => {}
            }
        }
        let Some(report) = ended else { continue };
        if let Some(why) = report["stuck"].as_str() {
            return Err(format!("the player was stuck: {why}"));
        }
        let ids = report["countermeasures"].as_array().into_iter().flatten().filter_map(Value::as_str);
        levels.push(Level {
            won: report["outcome"] == "won",
            score: report["score"].as_f64(),
            difficulty: report["difficulty"].as_f64(),
            seconds: report["ticks"].as_f64().unwrap_or_default() / game.world().tick_rate,
            countermeasures: ids.map(String::from).collect(),
        });
    }
    Ok(())
}
