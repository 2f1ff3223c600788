//! Going from one run to another, and to the title screen and back.

use super::menu::{Menu, Screen};
use super::{Frontend, Session, WindowCommand, pages};
use crate::{Error, Setup};

impl Frontend {
    pub(super) fn launch(&mut self, wanted: Setup) {
        // So that the run before has saved, if it was of the same mode.
        self.session.take_events(&self.session_factory);
        let started = self.session_factory.play(wanted);
        self.show_or_warn(started);
    }

    fn show_or_warn(&mut self, started: Result<Session, Error>) {
        match started {
            Ok(session) => self.show(session),
            Err(error) => self.session_factory.notices.warn(error.to_string()),
        }
    }

    pub(super) fn show(&mut self, session: Session) {
        self.held.release_all(&mut self.session.game);
        let mut left = std::mem::replace(&mut self.session, session);
        left.close(&self.session_factory);
        self.window_commands.push(WindowCommand::InvalidateAssets);
        if !self.session.is_backdrop {
            (self.menus, self.suspended) = (Vec::new(), None);
        } else if !left.is_backdrop {
            (self.menus, self.suspended) = (vec![Menu::new(Screen::Title)], Some(left));
        }
    }

    pub(super) fn show_title(&mut self) {
        let backdrop = self.session_factory.backdrop();
        self.show_or_warn(backdrop);
    }

    /// The mode of the run that is open, or else the one whose log was last added to.
    pub(super) fn latest_mode(&self) -> Option<String> {
        let (modes, open) = (pages::modes(self.game()), self.suspended.as_ref().unwrap_or(&self.session));
        let written = |id: &str| self.session_factory.home.as_ref()?.log(id).metadata().ok()?.modified().ok();
        let latest =
            || modes.iter().filter_map(|mode| Some((written(&mode.id)?, mode))).max_by_key(|it| it.0).map(|it| it.1);
        modes.iter().find(|mode| mode.id == open.game.mode_id()).or_else(latest).map(|mode| mode.id.clone())
    }

    pub(super) fn carry_on(&mut self) {
        let Some(mode) = self.latest_mode() else { return };
        let Some(mut session) = self.suspended.take_if(|session| session.game.mode_id() == mode) else {
            return self.launch(self.session_factory.base.clone().mode(&mode));
        };
        self.session_factory.refresh(&mut session);
        self.show(session);
        self.is_away = self.session.is_lively();
    }
}
