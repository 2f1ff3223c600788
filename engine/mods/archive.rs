//! A mod as a zip. Entries are read into memory, and no name from one reaches the disk unchecked.

use std::fs::File;
use std::io::{BufReader, Cursor, Write};
use std::path::Path;

use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::ModFiles;
use super::files::{MAX_FILE_COUNT, MAX_TOTAL_BYTES, SizeLimiter};
use super::filter::{MAX_DIRECTORY_DEPTH, is_litter, is_mod_file};

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

pub fn read_zip(path: &Path) -> Result<ModFiles, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    if file.metadata().is_ok_and(|file| file.len() > MAX_TOTAL_BYTES) {
        return Err(format!("a zip may be {} MB at most", MAX_TOTAL_BYTES >> 20));
    }
    let unreadable = |error: ZipError| format!("this is not a readable zip: {error}");
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    // Folders and a Mac's shadow files are entries too.
    if archive.len() > 4 * MAX_FILE_COUNT {
        return Err(format!("a mod may have {MAX_FILE_COUNT} files, and this zip has {} entries", archive.len()));
    }
    let (mut files, mut tally) = (ModFiles::default(), SizeLimiter::default());
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(unreadable)?;
        // A Mac writes UTF-8 without saying so, and some Windows tools write backslashes.
        let declared_name = entry.name().map_err(unreadable)?;
        let name = str::from_utf8(entry.name_raw()).unwrap_or(&declared_name).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        if name.starts_with('/') || name.contains(':') || parts.contains(&"..") {
            return Err(format!("the entry {name} leads outside the mod"));
        } else if entry.is_symlink() {
            return Err(format!("the entry {name} is a link, which a mod cannot have"));
        }
        let is_wanted = !name.ends_with('/') && parts.len() <= MAX_DIRECTORY_DEPTH && is_mod_file(Path::new(&name));
        if is_wanted && !parts.iter().any(|part| is_litter(part.as_ref())) {
            files.0.insert(parts.join("/"), tally.read(&name, entry.size(), entry)?);
        }
    }
    Ok(files)
}

/// The same files always give the same bytes.
pub fn write_zip(folder: &str, files: &ModFiles) -> Result<Vec<u8>, ZipError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in &files.0 {
        zip.start_file(format!("{folder}/{name}"), SimpleFileOptions::DEFAULT)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
