//! `mod pack`: a zip of the files that the game reads, with any Markdown and licence.

use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::Target;
use crate::cli::error::CliError;
use crate::cli::file_kind::FileKind;
use crate::cli::options::{GlobalOptions, has_extension, wanted_at};
use crate::cli::output_file::Inputs;
use crate::cli::{files, output};
use crate::mods::{ModFiles, is_mod_file, is_notice, list_entries, mod_files, write_zip};

const MAX_NOTICE_SIZE: u64 = 1 << 20;
/// How many of the files that were left out are named in the output for people.
const MAX_LISTED_FILE_COUNT: usize = 10;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    target: Target,
    /// The zip to write [default: NAME-VERSION.zip]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(Arguments { target, out }: &Arguments, common: &GlobalOptions) -> Result<(), CliError> {
    if let Some(path) = out.as_ref().filter(|path| !has_extension(path, "zip")) {
        return Err(CliError::Usage(format!("{}: the name must end in .zip", path.display())));
    }
    let (source, setup) = target.open(common)?;
    let name = source.name();
    let version = source.manifest.version.to_string();
    let path = out.clone().unwrap_or_else(|| format!("{name}-{version}.zip").into());
    let zip_file = Inputs::new(&setup, None::<PathBuf>).check_output(&path, FileKind::Zip)?;

    let mut packed_files = source.files.clone();
    let location = PathBuf::from(setup.mod_resolver.find(&wanted_at(&target.path)).place);
    let omitted_names = if location.is_dir() { examine_other_files(&location, &mut packed_files)? } else { Vec::new() };
    // A mod that does not load is no use to whoever gets it.
    setup.start()?;
    zip_file.write_bytes(&write_zip(name, &packed_files).map_err(|error| CliError::in_file(&path, error))?)?;

    let file_count = packed_files.0.len();
    if common.json {
        let path = path.to_string_lossy();
        let summary =
            json!({ "mod": name, "version": version, "path": path, "files": file_count, "omitted": omitted_names });
        return Ok(output::json(&summary)?);
    }
    output::say(&format!("Packed {file_count} files into {}.", path.display()))?;
    if !omitted_names.is_empty() {
        let listed_names = &omitted_names[..omitted_names.len().min(MAX_LISTED_FILE_COUNT)];
        let ellipsis = if listed_names.len() < omitted_names.len() { ", ..." } else { "" };
        output::say(&format!("Left out, since the game does not read them: {}{ellipsis}", listed_names.join(", ")))?;
    }
    Ok(())
}

/// Looks at what is in `directory` and is not among `packed_files`. A link to a licence is added to those. Any other
/// link to content is an error, since the game does not follow it. Returns the names of the rest.
fn examine_other_files(directory: &Path, packed_files: &mut ModFiles) -> Result<Vec<String>, CliError> {
    let mut omitted_names = Vec::new();
    for result in list_entries(directory) {
        let (name, entry) = result.map_err(|error| CliError::in_file(directory, error))?;
        let path = entry.path();
        if entry.file_type().is_file() && is_mod_file(path) {
            continue;
        }
        // The target's name counts too, so that a link cannot put a private file into the zip.
        if is_notice(path) && path.canonicalize().is_ok_and(|target| target.is_file() && is_notice(&target)) {
            packed_files.0.insert(name, files::read(path, "a licence", MAX_NOTICE_SIZE)?.into());
        } else if entry.path_is_symlink() && (is_mod_file(path) || mod_files(path).any(|file| file.is_ok())) {
            let cause = "this is a symbolic link, which the game does not follow; replace it with a copy, or remove it";
            return Err(CliError::in_file(path, cause));
        } else {
            omitted_names.push(name);
        }
    }
    Ok(omitted_names)
}
