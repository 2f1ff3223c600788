//! `mod check`: every mistake that reading, loading and a little play can find.

use rayon::prelude::*;
use serde_json::json;

use super::Target;
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::output;
use crate::maze::{Board, Map, Random};
use crate::mods::{Fault, Mod};
use crate::script::{Definition, find_load_time_updates};
use crate::solve::{Demands, check};
use crate::{Error, Event, Game, Setup};

/// A trial ends after this many levels or ticks.
const LEVELS: usize = 3;
const TICKS: u32 = 3600;

/// What WCAG 2 asks of ordinary text.
const MIN_CONTRAST: f32 = 4.5;

/// One short run. Without a simulated player, its keys are pressed at random.
struct SmokeTest {
    setup: Setup,
    has_player: bool,
}

#[derive(Default)]
struct Diagnostics {
    faults: Vec<Fault>,
    /// What may be meant, and so does not fail the check.
    notes: Vec<String>,
    levels: usize,
}

pub fn run(target: &Target, common: &GlobalOptions) -> Result<(), CliError> {
    let mut findings = Diagnostics::default();
    let name = match target.open(common) {
        Ok((source, setup)) => examine(&source, &setup, &mut findings).map(|()| source.name().to_owned())?,
        Err(fault) => {
            findings.faults.push(fault.clone());
            fault.mod_name
        }
    };
    let Diagnostics { mut faults, notes, levels } = findings;
    // A mistake that is both seen and met in play is told once.
    faults.sort_by(|a, b| (&a.mod_name, &a.file, a.line, &a.cause).cmp(&(&b.mod_name, &b.file, b.line, &b.cause)));
    faults.dedup_by(|later, first| {
        (&later.file, later.line) == (&first.file, first.line) && later.cause.starts_with(&first.cause)
    });

    notes.iter().for_each(|note| output::warn(note));
    for fault in &faults {
        output::warn(&format!("error: {fault}"));
        if common.json {
            output::say(
                &json!({ "mod": fault.mod_name, "file": fault.file, "line": fault.line, "cause": fault.cause })
                    .to_string(),
            )?;
        }
    }
    output::say(&match faults.len() {
        count if common.json => json!({ "mod": name, "mistakes": count, "levels": levels, "notes": notes }).to_string(),
        0 => format!("{name}: no mistakes found in its files, or in {levels} levels of simulated play."),
        1 => format!("{name}: 1 mistake."),
        count => format!("{name}: {count} mistakes."),
    })?;
    if faults.is_empty() { Ok(()) } else { Err(CliError::AlreadyReported) }
}

fn examine(source: &Mod, setup: &Setup, findings: &mut Diagnostics) -> Result<(), CliError> {
    findings.faults = Game::setup().start()?.vm.lint(source);
    findings.notes.extend(list_load_time_updates(source));
    let mut game = match setup.clone().start() {
        Ok(game) => game,
        Err(Error::Mods(faults)) => {
            findings.faults.extend(faults);
            return Ok(());
        }
        Err(other) => return Err(other.into()),
    };
    for event in game.take_events() {
        if let Event::Printed { place, text } = event {
            findings.notes.push(format!("{place}: {text}"));
        }
    }
    findings.notes.extend(unfair_maps(&game, source.name()));
    findings.notes.extend(faint_themes(&game, source.name(), setup));
    let played =
        plan(&game, source.name(), setup).into_par_iter().enumerate().map(|(seed, trial)| trial.play(seed as u64));
    for outcome in played.collect::<Vec<_>>() {
        let (levels, faults) = outcome?;
        findings.levels += levels;
        findings.faults.extend(faults);
    }
    Ok(())
}

/// A script may be computing a starting value, so these are only notes.
fn list_load_time_updates(source: &Mod) -> Vec<String> {
    let mut notes = Vec::new();
    for file in source.files.0.keys().filter(|file| file.ends_with(".lua") && !file.starts_with("tests/")) {
        let origin = source.origin(file, 0);
        for line in find_load_time_updates(&source.files.text(&origin).unwrap_or_default()) {
            notes.push(format!(
                "{}: note: this changes state while the mod loads, but saved values win over that; to convert an older \
                version's data, use define.migration",
                origin.at_line(line)
            ));
        }
    }
    notes
}

/// A callback may open a way that the solver cannot see, so these are only notes.
fn unfair_maps(game: &Game, name: &str) -> Vec<String> {
    let (definitions, palette) = (game.definitions(), &game.vm.terrains().palette);
    let note = |definition: &Definition| {
        let map = Map::parse(definition.data["text"].as_str()?, palette).ok()?;
        let demands = Demands { start: map.start, goal: map.goal()?, pace: 10.0, health: 100.0, max_damage: 50.0 };
        let unfair = check(Board::new(&map.grid, palette), &demands).err()?;
        Some(format!("{name}/{}: note: in the map {}, {unfair}", definition.origin.file, definition.id))
    };
    definitions.all("map").iter().filter(|map| map.is_touched_by(name)).filter_map(|map| note(map)).collect()
}

/// A theme takes the colours that it leaves out from another, which may not suit its own.
fn faint_themes(game: &Game, name: &str, setup: &Setup) -> Vec<String> {
    let note = |definition: &Definition| {
        let theme = setup.clone().theme(&definition.id).load().ok()?.vm.theme().clone();
        let grounds = [("panel", theme.panel), ("well", theme.well), ("background", theme.background)];
        let inks = [("text", theme.text), ("faint", theme.faint)];
        let pairs = inks.into_iter().flat_map(|ink| grounds.map(|ground| (ink.1.contrast(ground.1), ink.0, ground.0)));
        let (contrast, ink, ground) = pairs.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|pair| pair.0 < MIN_CONTRAST)?;
        Some(format!(
            "{}: note: in the theme {}, {ink} on {ground} has a contrast of {contrast:.1}, and needs {MIN_CONTRAST} to read well",
            definition.origin, definition.id
        ))
    };
    game.definitions()
        .all("theme")
        .iter()
        .filter(|theme| theme.is_touched_by(name))
        .filter_map(|theme| note(theme))
        .collect()
}

/// Every mode at three difficulties, and a run that brings out each thing that the mod has a hand in.
fn plan(game: &Game, name: &str, setup: &Setup) -> Vec<SmokeTest> {
    let definitions = game.definitions();
    let own = |kind: &str| -> Vec<_> { definitions.all(kind).iter().filter(|it| it.is_touched_by(name)).collect() };
    let mut trials = Vec::new();
    for mode in definitions.all("mode") {
        let mut add =
            |setup: Setup, has_player: bool| trials.push(SmokeTest { setup: setup.mode(&mode.id), has_player });
        let has_player = mode.data.contains_key("player");
        let played = || if has_player { setup.clone().player(None) } else { setup.clone() };
        for (difficulty, sandbox) in [(0.1, false), (0.6, true), (0.95, false)] {
            add(played().difficulty(difficulty).sandbox(sandbox), has_player);
        }
        add(setup.clone().sandbox(true), false);
        let helpers = |kind| definitions.for_mode(kind, &mode.id).filter(|helper| helper.is_touched_by(name));
        helpers("director").for_each(|director| add(played().director(&director.id), has_player));
        helpers("player").for_each(|player| add(setup.clone().player(Some(&player.id)), true));
        for (key, spec) in mode.settings().unwrap_or_default() {
            for named in spec.named_kind().map(own).unwrap_or_default() {
                add(played().set(&format!("{}.{key}", mode.name()), &named.id), has_player);
            }
        }
    }
    trials
        .extend(own("map").iter().map(|map| SmokeTest { setup: setup.clone().map_named(&map.id), has_player: false }));
    // Par goes round dear ground, so each terrain also gets a map on which it cannot be missed.
    for terrain in own("terrain") {
        let palette = &game.vm.terrains().palette;
        let symbol = palette.find(&terrain.id).map_or('.', |id| palette.get(id).symbol);
        trials.push(SmokeTest { setup: setup.clone().map(&format!("S{symbol}.{symbol}.G")), has_player: false });
    }
    trials
}

impl SmokeTest {
    /// The levels that it saw, and the faults.
    fn play(mut self, seed: u64) -> Result<(usize, Vec<Fault>), Error> {
        self.setup.choice.allows_unused_map = true;
        let mut game = match self.setup.seed(seed).start() {
            Err(Error::Mods(faults)) => return Ok((0, faults)),
            started => started?,
        };
        let (mut ended, random) = (0, &mut Random::new(seed, "keys"));
        let actions: Vec<_> = game.vm.mode().rules.actions.keys().cloned().collect();
        for tick in 0..TICKS {
            // It sets off to the right, which is where a map made for one terrain has that terrain.
            match actions
                .get(random.below(actions.len() as u64) as usize)
                .filter(|_| tick % 10 == 0 && !self.has_player)
            {
                Some(_) if tick < 300 => _ = game.hold("right"),
                Some(action) if random.below(2) == 0 => game.release(action).and_then(|()| game.hold(action))?,
                Some(action) => game.release(action)?,
                None => {}
            }
            game.tick();
            let reports = game.take_events().iter().filter(|event| matches!(event, Event::Report(_))).count();
            ended += reports;
            if reports > 0 || tick % 600 == 0 {
                game.screenshot(100, 80)?;
            }
            if ended >= LEVELS || game.is_stalled() {
                break;
            }
        }
        // State that cannot be saved shows only when it is read.
        game.progress();
        Ok((ended.max(1), game.faults()))
    }
}
