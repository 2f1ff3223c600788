//! Reloading a game when its mods' files change.

use super::{Error, Game};
use crate::mods::Watcher;

/// Watches the folders and zips that a game's mods come from, as the window does.
pub struct LiveReload(Watcher);

impl LiveReload {
    /// Starts watching. It fails if the system has no watches to spare.
    pub fn new(game: &Game) -> Result<Self, Error> {
        let watching =
            Watcher::new().and_then(|mut watcher| watcher.watch(&game.mod_resolver.folders()).map(|()| watcher));
        watching.map(Self).map_err(|error| Error::Request(error.to_string()))
    }

    /// Reloads if an editor has finished saving, and says whether it did. Mistakes are in [`Game::faults`].
    pub fn poll(&mut self, game: &mut Game) -> bool {
        let settled = self.0.has_settled(std::time::Instant::now());
        if settled {
            game.reload().ok();
            self.0.watch(&game.mod_resolver.folders()).ok();
        }
        settled
    }
}
