//! A mod's files, read into memory at one moment. Scripts see only this copy, so they cannot reach the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::filter::mod_files;
use super::manifest::Manifest;
use super::{Fault, SourceLocation};

pub const MAX_FILE_COUNT: usize = 5000;
pub const MAX_TOTAL_BYTES: u64 = 64 << 20;

/// Contents by path, with `/` between folders.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ModFiles(pub BTreeMap<String, Arc<[u8]>>);

/// Keeps a mod within its limits as it is read.
#[derive(Default)]
pub struct SizeLimiter {
    files: usize,
    bytes: u64,
}

impl SizeLimiter {
    /// Reads at most the `size` that a file claims, since a zip's entry may lie.
    pub fn read(&mut self, name: &str, size: u64, file: impl Read) -> Result<Arc<[u8]>, String> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        if self.bytes > MAX_TOTAL_BYTES || self.files > MAX_FILE_COUNT {
            return Err(format!(
                "a mod may have {MAX_FILE_COUNT} files and {} MB, and {name} is past that",
                MAX_TOTAL_BYTES >> 20
            ));
        }
        let mut bytes = Vec::with_capacity(size as usize + 1);
        match file.take(size + 1).read_to_end(&mut bytes) {
            Ok(read) if read as u64 <= size => Ok(bytes.into()),
            Ok(_) => Err(format!("{name} is larger than it claims")),
            Err(error) => Err(format!("{name} cannot be read: {error}")),
        }
    }
}

impl ModFiles {
    /// Adds the files under `folder`, with `prefix` before each name.
    pub fn read_folder(&mut self, folder: &Path, prefix: &str) -> Result<(), String> {
        let mut tally = SizeLimiter::default();
        for file in mod_files(folder) {
            let (name, entry) = file.map_err(|error| error.to_string())?;
            let opened = File::open(entry.path()).and_then(|file| Ok((file.metadata()?.len(), file)));
            let (size, file) = opened.map_err(|error| format!("{name} cannot be read: {error}"))?;
            self.0.insert(format!("{prefix}{name}"), tally.read(&name, size, file)?);
        }
        Ok(())
    }

    /// Takes off any folders that wrap the mod, and the capitals off the names that the engine looks for.
    fn tidied(self) -> Result<Self, String> {
        let folder_of = |name: &String| {
            let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
            ["mod.yaml", "mod.yml"].contains(&file.to_lowercase().as_str()).then(|| folder.to_owned())
        };
        let mut roots: Vec<String> = self.0.keys().filter_map(folder_of).collect();
        roots.sort_by_key(String::len);
        let root = roots.first().cloned().unwrap_or_default();
        if let Some(other) = roots.iter().find(|other| !other.starts_with(&root)) {
            return Err(format!("there are mods in both {root} and {other}; name one, or zip each by itself"));
        }
        let mut tidy = BTreeMap::new();
        for (name, bytes) in self.0.iter().filter_map(|(name, bytes)| Some((name.strip_prefix(&root)?, bytes))) {
            let lower = name.to_lowercase();
            let is_sought = lower == "init.lua" || is_top_level_yaml(&lower);
            if tidy.insert(if is_sought { lower } else { name.into() }, bytes.clone()).is_some() {
                return Err(format!("{name} is here twice, with and without capitals; remove one"));
            }
        }
        Ok(Self(tidy))
    }

    /// The name under which the YAML file `stem` is here, with either extension.
    pub fn yaml_name(&self, stem: &str) -> Option<String> {
        ["yaml", "yml"]
            .into_iter()
            .map(|extension| format!("{stem}.{extension}"))
            .find(|name| self.0.contains_key(name))
    }

    /// The text of the file that `origin` names.
    pub fn text(&self, origin: &SourceLocation) -> Result<String, Fault> {
        let bytes = self.0.get(&origin.file).ok_or_else(|| origin.fault("there is no such file"))?;
        decode_text(bytes).map_err(|(line, cause)| origin.at_line(line).fault(cause))
    }
}

fn is_top_level_yaml(file: &str) -> bool {
    !file.contains('/') && (file.ends_with(".yaml") || file.ends_with(".yml"))
}

/// A user's file as text. The error is a line and a cause.
pub fn decode_text(bytes: &[u8]) -> Result<String, (usize, &'static str)> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find('\0').or_else(|| malformed.then(|| text.find(char::REPLACEMENT_CHARACTER))?) {
        Some(at) => Err((text[..at].matches('\n').count() + 1, "this is not UTF-8 text; save the file as UTF-8")),
        None => Ok(text.into_owned()),
    }
}

#[derive(Debug, PartialEq)]
pub struct Mod {
    pub manifest: Manifest,
    pub files: ModFiles,
}

impl Mod {
    /// Reads the manifest among `files`. `label` stands for the mod's name until that is known.
    pub fn new(label: &str, files: ModFiles) -> Result<Self, Fault> {
        let files = files.tidied().map_err(|cause| SourceLocation::new(label, "", 0).fault(cause))?;
        let mut manifest = Manifest::read(label, &files)?;
        let is_content = |file: &String| {
            let is_pack = is_top_level_yaml(file.trim_end_matches(".txt")) && !file.starts_with("mod.");
            file == "init.lua" || is_pack || super::is_recording(file) || file.to_lowercase().starts_with("maps/")
        };
        if !files.0.keys().any(is_content) {
            let cause = "a mod needs an init.lua, a pack such as terrain.yaml, a folder of maps, or sounds";
            manifest.faults.push(SourceLocation::new(&manifest.name, "", 0).fault(cause));
        }
        Ok(Self { manifest, files })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn depends_on(&self, other: &str) -> bool {
        self.manifest.depends.iter().any(|needed| needed.name == other)
    }

    pub fn origin(&self, file: &str, line: usize) -> SourceLocation {
        SourceLocation::new(self.name(), file, line)
    }
}

/// The names are those of a [`Mod`]'s files, or the project's own, so none leads outside `folder`.
pub fn write_files<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a String, impl AsRef<[u8]>)>,
) -> io::Result<()> {
    files.into_iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, bytes))
    })
}
