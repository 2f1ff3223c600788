//! Which files belong to a mod. The build script uses this too, so it stands alone.

use std::ffi::OsStr;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

const EXTENSIONS: [&str; 11] = ["lua", "yaml", "yml", "png", "svg", "wav", "ogg", "txt", "maze", "mm", "md"];
const NOTICE_NAMES: [&str; 10] =
    ["AUTHORS", "COPYING", "COPYRIGHT", "CREDITS", "LICENCE", "LICENSE", "NOTICE", "PATENTS", "README", "UNLICENSE"];
/// Besides version numbers, what follows the last dot in names such as `COPYING.LESSER`.
const NOTICE_SUFFIXES: [&str; 9] = ["APACHE", "BSD", "GPL", "LESSER", "LGPL", "LIB", "MD", "MIT", "TXT"];
pub const MAX_DIRECTORY_DEPTH: usize = 16;

/// Whether a file or folder is an editor's or the system's: hidden, a lock, a swap file or a backup.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~') || name == "__MACOSX"
}

/// Whether `path` names a licence or a similar notice, such as `LICENSE-MIT`, `COPYING` or `LICENSE-Apache-2.0`.
pub fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let is_notice_suffix =
        |suffix: &str| NOTICE_SUFFIXES.contains(&suffix) || suffix.starts_with(|digit: char| digit.is_ascii_digit());
    name.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| NOTICE_NAMES.contains(&word))
        && name.rsplit_once('.').is_none_or(|(_, suffix)| is_notice_suffix(suffix))
}

/// Whether `path` has the name of a file that the game reads, or that must be distributed with a mod.
pub fn is_mod_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) || is_notice(path)
}

/// Everything under `root` but directories and litter, in a fixed order, each named by its path from there with `/`.
/// Symbolic links are listed and not followed.
pub fn list_entries(root: &Path) -> impl Iterator<Item = Result<(String, DirEntry), walkdir::Error>> {
    let walk = WalkDir::new(root).min_depth(1).max_depth(MAX_DIRECTORY_DEPTH).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| !is_litter(entry.file_name())).filter_map(move |entry| match entry {
        Err(error) => Some(Err(error)),
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let parts: Vec<_> = entry.path().iter().skip(root.iter().count()).map(OsStr::to_string_lossy).collect();
            Some(Ok((parts.join("/"), entry)))
        }
    })
}

/// The entries under `root` that are a mod's files.
pub fn mod_files(root: &Path) -> impl Iterator<Item = Result<(String, DirEntry), walkdir::Error>> {
    list_entries(root).filter(|result| match result {
        Ok((_, entry)) => entry.file_type().is_file() && is_mod_file(entry.path()),
        Err(_) => true,
    })
}
