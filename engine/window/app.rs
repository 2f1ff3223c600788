//! The window's loop. It is winit's and not ggez's, which draws without a break and does not pass on dropped files.

use std::time::{Duration, Instant};

use ggez::conf::FullscreenType;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::{KeyEvent, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow};
use ggez::winit::keyboard::ModifiersState;
use ggez::winit::window::{CursorIcon, Icon, WindowId};
use ggez::{Context, GameError, GameResult};

use super::Timings;
use super::gamepad::Gamepads;
use super::gpu::GpuRenderer;
use super::keyboard::{key_name, mouse_button_name};
use super::sound::AudioPlayer;
use crate::frontend::{Frontend, WindowCommand};
use crate::signals;

/// Where nothing holds frames to the monitor's rate, this keeps them from taking a whole core.
const MIN_FRAME_INTERVAL: Duration = Duration::from_millis(4);
/// How often the gamepads and the mods' files are looked at while nothing is drawn.
const POLL_INTERVAL: Duration = Duration::from_millis(33);
/// A touchpad sends one flick as dozens of events.
const SCROLL_GAP: Duration = Duration::from_millis(40);
const ICON_SIDE: u32 = 64;

pub struct App<'a> {
    /// These two go before the context, whose device and display they use.
    painter: GpuRenderer,
    clipboard: Option<arboard::Clipboard>,
    context: Context,
    shell: &'a mut Frontend,
    timings: Option<&'a mut Timings>,
    audio_player: AudioPlayer,
    gamepads: Gamepads,
    modifiers: ModifiersState,
    /// The crosshair and fullscreen, as the window has them.
    dress: (bool, bool),
    is_hidden: bool,
    last_frame: Instant,
    last_scroll: Instant,
    pub failure: Option<GameError>,
}

impl<'a> App<'a> {
    pub fn new(context: Context, shell: &'a mut Frontend, timings: Option<&'a mut Timings>) -> Self {
        let icon = shell.game().logo(ICON_SIDE).and_then(|pixels| Icon::from_rgba(pixels, ICON_SIDE, ICON_SIDE).ok());
        context.gfx.window().set_window_icon(icon);
        Self {
            painter: GpuRenderer::new(&context.gfx),
            clipboard: None,
            context,
            dress: (false, shell.is_fullscreen()),
            shell,
            timings,
            audio_player: AudioPlayer::open(),
            gamepads: Gamepads::default(),
            modifiers: ModifiersState::default(),
            is_hidden: false,
            last_frame: Instant::now(),
            last_scroll: Instant::now(),
            failure: None,
        }
    }

    fn take_key(&mut self, event: &KeyEvent) {
        let (key, held) = (key_name(event.physical_key), self.modifiers);
        let text = event.text.as_deref();
        if !event.state.is_pressed() {
            self.shell.release(&key);
        } else if key == "v" && (held.control_key() || held.super_key()) {
            self.paste();
        } else if key == "enter" && held.alt_key() && !event.repeat {
            self.shell.press("f11", None);
        } else if event.repeat {
            self.shell.repeat(&key, text);
        // Alt+Tab and the like are the desktop's.
        } else if !(held.alt_key() || held.super_key()) {
            self.shell.press(&key, text);
        }
    }

    /// On X11 what was copied lasts only as long as the clipboard's handle does.
    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }

    fn paste(&mut self) {
        match self.clipboard().and_then(|clipboard| clipboard.get_text()) {
            Ok(text) => self.shell.type_text(&text),
            Err(_) => self.shell.mention("There is no text to paste."),
        }
    }

    fn execute_window_commands(&mut self, events: &ActiveEventLoop) -> GameResult {
        for wish in self.shell.take_window_commands() {
            match wish {
                WindowCommand::Sound { id, at, volume } => self.audio_player.play(self.shell.game(), &id, at, volume),
                WindowCommand::InvalidateAssets => {
                    self.context.gfx.set_window_title(&self.shell.title());
                    self.audio_player.forget_sounds();
                    self.shell.game().scene_builder().atlas().touch();
                }
                WindowCommand::Copy(text) => {
                    let copied = self.clipboard().and_then(|clipboard| clipboard.set_text(&text));
                    self.shell.mention(&copied.map_or_else(
                        |error| format!("It could not be copied: {error}"),
                        |()| format!("Copied {text}"),
                    ));
                }
                WindowCommand::Paste => self.paste(),
                WindowCommand::Quit => events.exit(),
            }
        }
        let dress = (self.shell.shows_crosshair(), self.shell.is_fullscreen());
        if dress != self.dress {
            self.context.gfx.window().set_cursor(if dress.0 { CursorIcon::Crosshair } else { CursorIcon::Default });
            if dress.1 != self.dress.1 {
                let kind = if dress.1 { FullscreenType::Desktop } else { FullscreenType::Windowed };
                self.context.gfx.set_fullscreen(kind)?;
            }
            self.dress = dress;
        }
        Ok(())
    }

    fn frame(&mut self, events: &ActiveEventLoop) -> GameResult {
        let mut since = Instant::now();
        let elapsed = since - std::mem::replace(&mut self.last_frame, since);
        let mut lap = || std::mem::replace(&mut since, Instant::now()).elapsed();
        self.gamepads.read(&mut self.context, self.shell);
        self.shell.update(elapsed);
        self.execute_window_commands(events)?;
        if self.is_hidden || self.shell.is_settled() {
            return Ok(());
        }
        let tick = lap();
        self.context.gfx.begin_frame()?;
        let (size, waiting) = (self.painter.fit(&self.context.gfx), lap());
        let scene = self.shell.scene(size);
        let building = lap();
        self.painter.paint(&mut self.context.gfx, &scene, self.shell.game().scene_builder().atlas())?;
        let submitting = lap();
        self.context.gfx.end_frame()?;
        let driver = waiting + lap();
        self.timings.iter_mut().for_each(|timings| timings.add([tick, building, submitting, driver]));
        Ok(())
    }
}

impl ApplicationHandler for App<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, events: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        ggez::event::process_window_event(&mut self.context, &mut id, &mut event);
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::Focused(has_focus) => self.shell.set_focus(has_focus),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A key that was already down when the focus came was meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !is_synthetic || !event.state.is_pressed() => {
                self.take_key(&event)
            }
            WindowEvent::CursorMoved { position, .. } => self.shell.move_pointer(position.cast::<f32>().into()),
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => {
                self.shell.press(&mouse_button_name(button), None)
            }
            WindowEvent::MouseInput { button, .. } => self.shell.release(&mouse_button_name(button)),
            WindowEvent::MouseWheel { delta, .. } => {
                let up = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines.into(),
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y,
                };
                if up != 0.0 && std::mem::replace(&mut self.last_scroll, Instant::now()).elapsed() > SCROLL_GAP {
                    let key = if up > 0.0 { "wheelup" } else { "wheeldown" };
                    self.shell.press(key, None);
                    self.shell.release(key);
                }
            }
            WindowEvent::DroppedFile(path) => self.shell.take_file(&path),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.shell.wake();
            }
            WindowEvent::Resized(_) | WindowEvent::RedrawRequested => self.shell.wake(),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        if signals::is_termination_requested() {
            return events.exit();
        }
        let gap = |app: &Self| if app.is_hidden || app.shell.is_settled() { POLL_INTERVAL } else { MIN_FRAME_INTERVAL };
        if self.last_frame.elapsed() >= gap(self) {
            self.failure = self.frame(events).err().inspect(|_| events.exit());
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.last_frame + gap(self)));
    }

    /// When macOS quits the application, the process ends after this call and `run_app` never returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.shell.close();
    }
}
