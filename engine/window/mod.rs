//! The window: the only user of ggez. It gives the frontend its keys and its time, and paints and plays what comes back.

mod app;
mod gamepad;
mod gpu;
mod keyboard;
mod sound;
mod timings;

use ggez::conf::{FullscreenType, WindowMode, WindowSetup};
use ggez::winit::dpi::LogicalSize;
use ggez::{ContextBuilder, GameError};
pub use timings::Timings;

use crate::frontend::Frontend;

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on; `mazewright sim` plays without one, and its --png takes a picture"
    )]
    NoDisplay,
    #[error("the window failed: {0}; `mazewright sim` plays without one")]
    Failed(GameError),
}

/// Plays until the player leaves, adding the time of each frame to `timings`.
pub fn run(shell: &mut Frontend, timings: Option<&mut Timings>) -> Result<(), WindowError> {
    let mode = WindowMode { logical_size: Some(LogicalSize::new(1000.0, 800.0)), ..WindowMode::default() };
    let fullscreen = if shell.is_fullscreen() { FullscreenType::Desktop } else { FullscreenType::Windowed };
    let built = ContextBuilder::new("mazewright", "mazewright")
        .window_setup(WindowSetup::default().title(&shell.title()))
        .window_mode(mode.resizable(true).min_dimensions(480.0, 360.0).fullscreen_type(fullscreen))
        .with_conf_file(false)
        .build();
    let (context, events) = built.map_err(|error| match error {
        GameError::EventLoopError(_) => WindowError::NoDisplay,
        other => WindowError::Failed(other),
    })?;
    let mut app = app::App::new(context, shell, timings);
    if let Err(error) = events.run_app(&mut app) {
        // A loop that fails may not have called `exiting`.
        drop(app);
        shell.close();
        return Err(WindowError::Failed(GameError::EventLoopError(error)));
    }
    app.failure.map_or(Ok(()), |error| Err(WindowError::Failed(error)))
}
