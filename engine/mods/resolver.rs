//! Which mods a run uses, and where each is read from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{is_zip, read_zip};
use super::filter::is_litter;
use super::{Fault, Mod, ModFiles, SourceLocation, unknown_name};

static BUNDLED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

pub const ON_BY_DEFAULT: [&str; 1] = ["lava"];

#[derive(Debug, Clone)]
pub enum ModSource {
    /// A folder or a zip.
    Folder(PathBuf),
    /// An installed or a bundled mod.
    Named(String),
    /// A bundled mod, even if one of that name is installed.
    Bundled(String),
    InMemory {
        name: String,
        files: ModFiles,
    },
}

#[derive(Debug, Clone, Default)]
pub struct ModResolver {
    /// A checkout to read in place of the built-in copy of `scripts/`, `mods/` and `assets/`.
    pub content: Option<PathBuf>,
    /// The folder of the user's mods.
    pub installed: Option<PathBuf>,
    pub load_all_installed: bool,
    pub wanted: Vec<ModSource>,
    pub without: Vec<String>,
    /// It has only the mods that are on by default, whatever the player likes.
    #[cfg(feature = "window")]
    pub is_stock: bool,
    /// The mods that the player has switched on or off. One that is asked for by name, or is needed, loads all the same.
    pub switches: BTreeMap<String, bool>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DiscoveredMod {
    /// Where it was read from, which identifies it even when its manifest is broken.
    pub place: String,
    pub read: Result<Arc<Mod>, Fault>,
}

impl DiscoveredMod {
    fn new(place: impl Into<String>, files: Result<ModFiles, String>) -> Self {
        let place = place.into();
        let files = files.map_err(|cause| SourceLocation::new(&place, "", 0).fault(cause));
        Self { read: files.and_then(|files| Mod::new(&place, files)).map(Arc::new), place }
    }

    /// The mod in a folder or a zip.
    pub fn at(path: &Path) -> Self {
        let mut files = ModFiles::default();
        let read = if path.is_dir() {
            files.read_folder(path, "").map(|()| files)
        } else if is_zip(path) {
            read_zip(path)
        } else if path.exists() {
            Err("this is a file; a mod is a folder or a zip".into())
        } else {
            Err("there is no such folder".into())
        };
        Self::new(path.display().to_string(), read)
    }

    pub fn name(&self) -> &str {
        self.read.as_ref().map_or_else(|fault| &*fault.mod_name, |found| found.name())
    }
}

impl ModResolver {
    /// Reads every mod afresh. One that is asked for replaces an installed or bundled one of the same name.
    pub fn read(&self) -> Vec<DiscoveredMod> {
        let defaults = Self::bundled_names().filter(|name| self.is_on(name, false)).map(|name| self.bundled(name));
        let mut installed = if self.load_all_installed { self.installed_mods() } else { Vec::new() };
        installed.retain(|found| self.is_on(found.name(), true));
        let wanted = self.wanted.iter().map(|wanted| self.find(wanted));
        let mut found: Vec<DiscoveredMod> = Vec::new();
        for tier in [std::iter::once(self.base()).chain(defaults).collect(), installed, wanted.collect()] {
            found.retain(|earlier| tier.iter().all(|later| later.name() != earlier.name()));
            for mut next in tier {
                match found.iter().find(|other| other.name() == next.name()) {
                    Some(twin) if twin.place == next.place => continue,
                    Some(twin) => {
                        let cause = format!("the mod in {} is also called '{}'; remove one", twin.place, twin.name());
                        next.read = Err(SourceLocation::new(&next.place, "mod.yaml", 0).fault(cause));
                    }
                    None => {}
                }
                found.push(next);
            }
        }
        self.add_dependencies(&mut found);
        let names: Vec<String> =
            found.iter().map(|found| found.name().to_owned()).filter(|name| name != "base").collect();
        for name in &self.without {
            if names.contains(name) {
                found.retain(|found| found.name() != name);
            } else if name == "base" {
                found.push(DiscoveredMod::new(
                    "--without",
                    Err("base is the game itself, and cannot be left out".into()),
                ));
            } else if !self.switches.contains_key(name) {
                found.push(DiscoveredMod::new(name, Err(unknown_name("mod to leave out", name, &names))));
            }
        }
        found
    }

    #[cfg(feature = "window")]
    pub fn stock(&self) -> Self {
        Self { content: self.content.clone(), is_stock: true, ..Self::default() }
    }

    pub fn is_on(&self, name: &str, is_installed: bool) -> bool {
        self.switches.get(name).copied().unwrap_or(is_installed || ON_BY_DEFAULT.contains(&name))
    }

    /// Reads one mod.
    pub fn find(&self, wanted: &ModSource) -> DiscoveredMod {
        match wanted {
            ModSource::Folder(folder) => DiscoveredMod::at(folder),
            ModSource::Named(name) => self.named(name),
            ModSource::Bundled(name) if Self::bundled_names().any(|bundled| bundled == name) => self.bundled(name),
            ModSource::Bundled(name) => {
                DiscoveredMod::new(name, Err(unknown_name("bundled mod", name, Self::bundled_names())))
            }
            ModSource::InMemory { name, files } => DiscoveredMod::new(name, Ok(files.clone())),
        }
    }

    /// Adds the installed and bundled mods that those `found` cannot do without.
    fn add_dependencies(&self, found: &mut Vec<DiscoveredMod>) {
        let mut next = 0;
        while let Some(source) = found.get(next).map(|found| found.read.clone()) {
            next += 1;
            for needed in source.iter().flat_map(|source| &source.manifest.depends).filter(|needed| !needed.optional) {
                if found.iter().all(|other| other.name() != needed.name) {
                    found.extend(
                        Some(self.named(&needed.name)).filter(|it| it.read.is_ok() && it.name() == needed.name),
                    );
                }
            }
        }
    }

    /// The copy of `base` in the binary, which keeps the game playable while the checkout's is broken.
    pub fn built_in_base() -> DiscoveredMod {
        Self::default().base()
    }

    /// The folders whose changes can change what [`ModResolver::read`] returns.
    pub fn folders(&self) -> Vec<PathBuf> {
        let content =
            self.content.iter().flat_map(|root| ["scripts", "mods", "assets"].map(|folder| root.join(folder)));
        let wanted = self
            .wanted
            .iter()
            .filter_map(|wanted| if let ModSource::Folder(folder) = wanted { Some(folder.clone()) } else { None });
        let linked = self.installed.iter().flat_map(|folder| mods_in(folder)).filter(|folder| folder.is_symlink());
        content.chain(self.installed.clone()).chain(linked).chain(wanted).collect()
    }

    fn base(&self) -> DiscoveredMod {
        DiscoveredMod::new("base", self.shipped(&[("scripts/", ""), ("assets/", "assets/")]))
    }

    fn bundled(&self, name: &str) -> DiscoveredMod {
        DiscoveredMod::new(format!("mods/{name}"), self.shipped(&[(&format!("mods/{name}/"), "")]))
    }

    /// The files in the project's `folders`, each of which comes with the prefix that its files get.
    fn shipped(&self, folders: &[(&str, &str)]) -> Result<ModFiles, String> {
        let mut files = ModFiles::default();
        for (folder, prefix) in folders {
            if let Some(root) = &self.content {
                files.read_folder(&root.join(folder), prefix)?;
            } else {
                let inside = built_in(folder);
                files.0.extend(inside.map(|(name, bytes)| (format!("{prefix}{name}"), bytes.into())));
            }
        }
        Ok(files)
    }

    pub fn bundled_names() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().filter_map(|(path, _)| path.strip_prefix("mods/")?.strip_suffix("/mod.yaml"))
    }

    pub fn installed_mods(&self) -> Vec<DiscoveredMod> {
        self.installed.iter().flat_map(|folder| mods_in(folder)).map(|folder| DiscoveredMod::at(&folder)).collect()
    }

    fn named(&self, name: &str) -> DiscoveredMod {
        if name == "base" {
            return self.base();
        }
        let installed = self.installed_mods();
        if let Some(found) =
            installed.iter().find(|found| found.name() == name || Path::new(&found.place).ends_with(name))
        {
            return found.clone();
        }
        if Self::bundled_names().any(|bundled| bundled == name) {
            return self.bundled(name);
        }
        let known = installed.iter().map(DiscoveredMod::name).chain(Self::bundled_names().map(|name| -> &str { name }));
        DiscoveredMod::new(
            name,
            Err(format!("there is no such folder, and it is an {}", unknown_name("mod", name, known))),
        )
    }
}

fn mods_in(parent: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten().filter(|entry| !is_litter(&entry.file_name()));
    let mut folders: Vec<PathBuf> =
        entries.map(|entry| entry.path()).filter(|path| path.is_dir() || is_zip(path)).collect();
    folders.sort();
    folders
}

/// The files that were built into the library from one of the project's folders, named from there.
pub fn built_in(folder: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    BUNDLED.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(folder)?, *bytes)))
}
