//! Writing a file so that a kill, a full disk or a second copy of the game cannot leave it in pieces.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Keeps other copies of the game from a file for as long as it lives.
pub struct Lock(File);

impl Lock {
    /// Waits for its turn. It makes the file's folder if need be.
    pub fn beside(path: &Path) -> io::Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(path.with_added_extension("lock"))?;
        file.lock().map(|()| Self(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child process that is starting still shares the descriptor.
        self.0.unlock().ok();
    }
}

/// A draft that replaces its destination in one step. If it is dropped instead, the destination stays as it was.
///
/// A symbolic link is followed. A pipe or a device has no draft, and is written directly.
pub struct AtomicFile {
    destination: PathBuf,
    draft: Option<TempPath>,
}

impl AtomicFile {
    /// Creates a draft under a new name beside `path`.
    pub fn create(path: &Path) -> io::Result<Self> {
        Self::create_with(path, |destination| {
            let directory = destination.parent().ok_or(io::ErrorKind::InvalidInput)?;
            // Unlike tempfile's own, this file gets the usual permissions, and an error does not name the draft.
            let draft =
                tempfile::Builder::new().prefix(".mazewright-").make_in(directory, |path| File::create_new(path))?;
            Ok(draft.into_temp_path())
        })
    }

    /// Uses a fixed name for the draft, so that kills do not pile drafts up. The caller must hold a [`Lock`].
    pub fn create_under_lock(path: &Path) -> io::Result<Self> {
        Self::create_with(path, |destination| TempPath::try_from_path(destination.with_added_extension("part")))
    }

    fn create_with(path: &Path, create_draft: impl FnOnce(&Path) -> io::Result<TempPath>) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Ok(Self { destination: std::path::absolute(path)?, draft: None });
        }
        let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        Ok(Self { draft: Some(create_draft(&destination)?), destination })
    }

    /// Returns the absolute path to write the contents to.
    pub fn get_write_path(&self) -> &Path {
        self.draft.as_deref().unwrap_or(&self.destination)
    }

    /// Writes the contents and commits them.
    pub fn write(self, write_contents: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> io::Result<()> {
        let mut writer = BufWriter::new(File::create(self.get_write_path())?);
        write_contents(&mut writer)?;
        drop(writer.into_inner()?);
        self.commit()
    }

    /// Replaces the destination, keeping its permissions.
    pub fn commit(self) -> io::Result<()> {
        let Some(draft) = self.draft else { return Ok(()) };
        if let Ok(metadata) = fs::metadata(&self.destination) {
            fs::set_permissions(&draft, metadata.permissions())?;
        }
        Ok(draft.persist(&self.destination)?)
    }
}

/// Replaces a file that must also survive a power cut. The caller must hold a [`Lock`].
pub fn store(path: &Path, bytes: &[u8]) -> io::Result<()> {
    AtomicFile::create_under_lock(path)?.write(|writer| {
        writer.write_all(bytes)?;
        writer.flush()?;
        writer.get_ref().sync_data()
    })
}
