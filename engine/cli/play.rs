//! `mazewright play`: the game in a window, with the player's mods and progress.

use clap::Args;

use super::error::CliError;
use super::options::{GameOptions, GlobalOptions};
use crate::{Game, Playback};
#[cfg(feature = "window")]
use {
    super::{output, paths},
    crate::Event,
    crate::frontend::{Frontend, Listener, Session, SessionFactory, Viewer},
    crate::signals,
    crate::window::{self, Timings},
    std::sync::Arc,
};

#[derive(Args, Default)]
pub struct Arguments {
    #[command(flatten)]
    playing: GameOptions,
    /// Watch a simulated player. Nothing is saved
    #[arg(long, value_name = "ID")]
    player: Option<String>,
    /// On leaving, print how many milliseconds the frames took, as JSON
    #[arg(long)]
    timings: bool,
}

#[cfg(not(feature = "window"))]
pub fn run(_: &Arguments, _: &GlobalOptions) -> Result<(), CliError> {
    Err(no_window())
}

#[cfg(not(feature = "window"))]
pub fn no_window() -> CliError {
    CliError::Input("this copy was built without the `window` feature; `mazewright sim` plays without one".into())
}

#[cfg(not(feature = "window"))]
pub fn show_replay(_: Playback, _: Game, _: Option<String>, _: &GlobalOptions) -> Result<(), CliError> {
    Err(no_window())
}

#[cfg(feature = "window")]
pub fn session_factory(common: &GlobalOptions, listener: Listener) -> SessionFactory {
    SessionFactory::new(common.setup(), common.seed, paths::home(), listener)
}

#[cfg(feature = "window")]
pub fn show(session_factory: SessionFactory, session: Session, timings: Option<&mut Timings>) -> Result<(), CliError> {
    signals::install_handlers();
    window::run(&mut Frontend::new(session_factory, session), timings)
        .map_err(|error| CliError::Input(error.to_string()))?;
    if signals::is_termination_requested() { Err(CliError::Interrupted) } else { Ok(()) }
}

#[cfg(feature = "window")]
pub fn show_replay(
    playback: Playback,
    game: Game,
    notice: Option<String>,
    common: &GlobalOptions,
) -> Result<(), CliError> {
    let mut session_factory = session_factory(common, Arc::new(|event, _| _ = output::log(event)));
    notice.iter().for_each(|notice| session_factory.notices.tell(notice));
    let session = session_factory.host(game, Box::new(Viewer::new(playback)), None);
    show(session_factory, session, None)
}

#[cfg(feature = "window")]
pub fn run(Arguments { playing, player, timings }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    let (began, json) = (std::time::Instant::now(), common.json);
    let listener = move |event: &Event, seed| {
        output::log(event);
        if let (Event::Report(figures), true) = (event, json) {
            output::report(figures, seed, json).ok();
        }
    };
    let setup = player.iter().fold(playing.setup(common)?, |setup, id| setup.player(Some(id)));
    let mut session_factory = session_factory(common, Arc::new(listener)).themed(setup.choice.theme.clone());
    let wants_title = playing.is_open_choice() && common.settings.is_empty() && player.is_none();
    let session = if wants_title { session_factory.backdrop() } else { session_factory.play(setup) }
        .map_err(|error| playing.explain(error))?;
    let mut timings = timings.then(|| Timings::after(began.elapsed()));
    show(session_factory, session, timings.as_mut())?;
    Ok(timings.iter().try_for_each(|timings| output::json(&timings.summary()))?)
}
