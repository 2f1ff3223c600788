//! Noticing that a mod's files have changed, and waiting until the editor has finished with them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::archive::is_zip;
use super::filter::{is_litter, is_mod_file};

/// How long the files must be left alone. A save is several operations, such as a rename and then a write.
const DEBOUNCE_DELAY: Duration = Duration::from_millis(25);
/// An empty or missing file is far more often half of a save than an edit, so it gets longer.
const EMPTY_FILE_DEBOUNCE_DELAY: Duration = Duration::from_millis(600);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<(Instant, notify::Result<notify::Event>)>,
    roots: BTreeSet<PathBuf>,
    touched: BTreeSet<PathBuf>,
    last_change: Option<Instant>,
}

impl Watcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, events) = channel();
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let watcher = RecommendedWatcher::new(move |event| drop(sender.send((Instant::now(), event))), config)?;
        Ok(Self { watcher, events, roots: BTreeSet::new(), touched: BTreeSet::new(), last_change: None })
    }

    /// Watches those of `folders` that exist and are not watched yet.
    pub fn watch(&mut self, folders: &[PathBuf]) -> notify::Result<()> {
        for root in folders.iter().filter_map(|folder| folder.canonicalize().ok()) {
            if self.roots.insert(root.clone()) {
                self.watcher.watch(&root, RecursiveMode::Recursive)?;
                // A watch dies with its folder. The parent is what sees the folder replaced.
                if let Some(parent) =
                    root.parent().filter(|parent| !self.roots.iter().any(|root| parent.starts_with(root)))
                {
                    self.watcher.watch(parent, RecursiveMode::NonRecursive).ok();
                }
            }
        }
        Ok(())
    }

    /// Returns true once for each burst of changes, when it is over at the time `now`.
    pub fn has_settled(&mut self, now: Instant) -> bool {
        while let Ok((when, event)) = self.events.try_recv() {
            let Ok(event) = event else { continue };
            if event.need_rescan() {
                self.last_change = Some(when);
            }
            for path in event.paths {
                if self.roots.contains(&path) && path.is_dir() {
                    self.watcher.watch(&path, RecursiveMode::Recursive).ok();
                }
                if self.matters(&path) {
                    self.last_change = Some(when);
                    self.touched.insert(path);
                }
            }
        }
        let Some(waited) =
            self.last_change.map(|when| now.saturating_duration_since(when)).filter(|&waited| waited >= DEBOUNCE_DELAY)
        else {
            return false;
        };
        let is_blank = |path: &PathBuf| {
            (is_mod_file(path) || self.roots.contains(path))
                && !path.metadata().is_ok_and(|file| file.len() > 0 || file.is_dir())
        };
        if waited < EMPTY_FILE_DEBOUNCE_DELAY && self.touched.iter().any(is_blank) {
            return false;
        }
        self.touched.clear();
        self.last_change.take().is_some()
    }

    fn matters(&self, path: &Path) -> bool {
        let mut inside = self.roots.iter().filter_map(|root| path.strip_prefix(root).ok());
        // What is not a file now may have been a folder.
        inside.any(|inside| !inside.iter().any(is_litter)) && (is_mod_file(path) || is_zip(path) || !path.is_file())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_that_is_empty_halfway_through_a_save_is_given_longer() {
        let directory = tempfile::tempdir().unwrap();
        let root = directory.path().canonicalize().unwrap();
        let path = root.join("init.lua");
        let (sender, events) = channel();
        let mut watcher = Watcher { events, roots: [root].into(), ..Watcher::new().unwrap() };
        let start = Instant::now();
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        let write = |text: &str, milliseconds| {
            fs::write(&path, text).unwrap();
            sender.send((at(milliseconds), Ok(notify::Event::default().add_path(path.clone())))).unwrap();
        };

        write("", 0);
        assert!(!watcher.has_settled(at(500)));
        write("print()", 500);
        assert_eq!([524, 525, 526].map(|time| watcher.has_settled(at(time))), [false, true, false]);
        write("", 1000);
        assert_eq!([1599, 1600].map(|time| watcher.has_settled(at(time))), [false, true]);
    }
}
