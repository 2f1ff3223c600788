//! Unpacking a mod into the player's folder, where it can be edited live.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::DataDirectory;
use crate::Setup;
use crate::mods::{DiscoveredMod, Mod, ModResolver, write_files};

impl DataDirectory {
    /// Installs `source` if `setup`, which loads it, starts. Returns where any earlier copies went: they may have been
    /// edited, so they are never deleted.
    pub fn install(&self, source: &Mod, setup: &Setup) -> Result<Vec<PathBuf>, String> {
        if source.name() == "base" {
            return Err("a mod called base would replace the whole game, so it is not installed".into());
        }
        setup.clone().start().map_err(|error| error.to_string())?;
        let path = self.mods().join(source.name());
        self.put_in_place(source, &setup.mod_resolver, &path).map_err(|error| format!("{}: {error}", path.display()))
    }

    fn put_in_place(&self, source: &Mod, mod_resolver: &ModResolver, path: &Path) -> io::Result<Vec<PathBuf>> {
        let mut twins: Vec<DiscoveredMod> = mod_resolver.installed_mods();
        twins.retain(|found| found.name() == source.name());
        if matches!(&twins[..], [only] if only.read.as_deref() == Ok(source)) {
            return Ok(Vec::new());
        }
        let mut old: Vec<PathBuf> = twins.into_iter().map(|found| found.place.into()).collect();
        if path.exists() && !old.iter().any(|twin| twin == path) {
            if let Ok(other) = DiscoveredMod::at(path).read {
                return Err(io::Error::other(format!("this folder holds the mod {}; rename it first", other.name())));
            }
            old.push(path.into());
        }
        // A hidden folder is passed over by a running game, which so never sees half a mod.
        fs::create_dir_all(self.mods())?;
        let draft = tempfile::Builder::new().prefix(".installing").tempdir_in(self.mods())?;
        write_files(&draft.path().join("mod"), &source.files.0)?;
        let replaced = self.0.join("replaced");
        let set_aside = |old: PathBuf| {
            let name = old.file_name().unwrap_or_default().display();
            let free = (1..u32::MAX).map(|number| replaced.join(format!("{number}-{name}"))).find(|it| !it.exists());
            let kept = free.ok_or(io::ErrorKind::AlreadyExists)?;
            fs::create_dir_all(&replaced).and_then(|()| fs::rename(&old, &kept)).map(|()| kept)
        };
        let kept = old.into_iter().map(set_aside).collect::<io::Result<_>>()?;
        fs::rename(draft.path().join("mod"), path).map(|()| kept)
    }
}
