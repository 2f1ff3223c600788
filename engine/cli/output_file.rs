//! The files that commands write. Each is checked before the work starts, and replaced in one step.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{self, Path, PathBuf};

use same_file::is_same_file;

use super::error::CliError;
use super::file_kind::{FileKind, PREFIX_LENGTH};
use super::options::has_extension;
use crate::Setup;
use crate::game::AtomicFile;
use crate::mods::{DiscoveredMod, ModResolver};

/// Why a path cannot be an output.
#[derive(Debug, thiserror::Error)]
enum OutputError {
    #[error("cannot be written: {0}")]
    Io(#[from] io::Error),
    #[error("is a directory; name a file")]
    Directory,
    #[error("is an input of this command, so it is not overwritten; choose another name")]
    Input,
    #[error("is read-only, so it is not overwritten")]
    ReadOnly,
    #[error("exists and is not {}, so it is not overwritten; choose another name, or delete it", .0.describe())]
    OtherKind(FileKind),
}

/// The files that a command reads, which none of its outputs may replace.
pub struct Inputs {
    paths: Vec<PathBuf>,
    mod_resolver: ModResolver,
    /// The directory in which a new file was last shown to be possible.
    writable_directory: RefCell<Option<PathBuf>>,
}

/// A path that has passed the checks.
pub struct OutputFile(PathBuf);

impl Inputs {
    /// The mods that `setup` loads, and `paths`.
    pub fn new(setup: &Setup, paths: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            paths: paths.into_iter().map(Into::into).collect(),
            mod_resolver: setup.mod_resolver.clone(),
            writable_directory: RefCell::default(),
        }
    }

    /// Fails unless a file of `kind` can be written at `path` without destroying anything else.
    pub fn check_output(&self, path: &Path, kind: FileKind) -> Result<OutputFile, CliError> {
        match self.validate(path, kind) {
            Ok(()) => Ok(OutputFile(path.into())),
            Err(error) => Err(CliError::Input(format!("{} {error}", path.display()))),
        }
    }

    pub fn check_optional_output(&self, path: Option<&Path>, kind: FileKind) -> Result<Option<OutputFile>, CliError> {
        path.map(|path| self.check_output(path, kind)).transpose()
    }

    fn validate(&self, path: &Path, kind: FileKind) -> Result<(), OutputError> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => return Err(OutputError::Directory),
            Ok(metadata) if metadata.is_file() => self.validate_existing_file(path, &metadata, kind)?,
            Ok(_) => {}
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if path.to_string_lossy().ends_with(path::is_separator) => return Err(OutputError::Directory),
            Err(_) if self.writable_directory.replace(path.parent().map(PathBuf::from)).as_deref() == path.parent() => {
                return Ok(());
            }
            Err(_) => {}
        }
        // Creating the draft, which is then dropped, shows that the directory exists and is writable.
        AtomicFile::create(path)?;
        Ok(())
    }

    fn validate_existing_file(&self, path: &Path, metadata: &fs::Metadata, kind: FileKind) -> Result<(), OutputError> {
        // Opening a pipe in order to compare it would block.
        let is_input = |input: &PathBuf| input.is_file() && is_same_file(input, path).unwrap_or(false);
        if self.paths.iter().any(is_input) || self.is_mod_file(&path.canonicalize()?) {
            return Err(OutputError::Input);
        }
        if metadata.permissions().readonly() {
            return Err(OutputError::ReadOnly);
        }
        let mut prefix = Vec::new();
        File::options().read(true).write(true).open(path)?.take(PREFIX_LENGTH).read_to_end(&mut prefix)?;
        if prefix.is_empty() || kind.matches(&prefix) { Ok(()) } else { Err(OutputError::OtherKind(kind)) }
    }

    fn is_mod_file(&self, canonical_path: &Path) -> bool {
        let has_own_mods = !self.mod_resolver.wanted.is_empty();
        has_own_mods && self.mod_resolver.read().iter().any(|found| is_used_by_mod(canonical_path, found))
    }
}

/// Whether `canonical_path` is the mod's zip, or a file that it uses. An earlier screenshot in its directory is not.
fn is_used_by_mod(canonical_path: &Path, found: &DiscoveredMod) -> bool {
    let (Ok(source), Ok(root)) = (&found.read, Path::new(&found.place).canonicalize()) else { return false };
    let Ok(relative_path) = canonical_path.strip_prefix(root) else { return false };
    let Some(file_name) = relative_path.file_name() else { return true };
    let is_code = |path: &Path| ["lua", "yaml", "yml"].iter().any(|extension| has_extension(path, extension));
    let is_map = relative_path.starts_with("maps") && !has_extension(relative_path, "png");
    let mentions_file = |(name, bytes): (&String, &std::sync::Arc<[u8]>)| {
        is_code(Path::new(name)) && String::from_utf8_lossy(bytes).contains(&*file_name.to_string_lossy())
    };
    is_code(relative_path) || is_map || source.files.0.iter().any(mentions_file)
}

/// Fails if two outputs of one command have the same path.
pub fn require_distinct(first: Option<&OutputFile>, second: Option<&OutputFile>) -> Result<(), CliError> {
    match first.zip(second) {
        Some((first, second)) if path::absolute(&first.0)? == path::absolute(&second.0)? => {
            Err(CliError::Usage(format!("{} is named for two outputs", first.0.display())))
        }
        _ => Ok(()),
    }
}

impl OutputFile {
    pub fn get_path(&self) -> &Path {
        &self.0
    }

    /// Leaves the earlier file as it was unless `write_contents` succeeds.
    pub fn write_with(
        &self,
        write_contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), CliError> {
        let result = AtomicFile::create(&self.0).and_then(|file| file.write(write_contents));
        result.map_err(|error| CliError::in_file(&self.0, error))
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<(), CliError> {
        self.write_with(|writer| writer.write_all(bytes))
    }
}
