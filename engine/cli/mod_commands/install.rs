//! `mod install`: unpacks a mod into the user's folder, where it can be edited live.

use serde_json::json;

use super::Target;
use crate::Error;
use crate::cli::error::CliError;
use crate::cli::options::GlobalOptions;
use crate::cli::{output, paths};

pub fn run(target: &Target, common: &GlobalOptions) -> Result<(), CliError> {
    let ((source, mut setup), home) = (target.open(common)?, paths::require_home()?);
    let (name, version) = (source.name(), source.manifest.version.to_string());
    let (kept, path) = (home.install(&source, &setup).map_err(CliError::Input)?, home.mods().join(name));

    setup.mod_resolver.wanted.clear();
    setup.mod_resolver.load_all_installed = true;
    if let Err(Error::Mods(faults)) = setup.start() {
        faults.iter().for_each(|fault| output::warn(&format!("warning: with all your mods together, {fault}")));
    }
    let kept: Vec<_> = kept.iter().map(|path| path.to_string_lossy()).collect();
    let moved: String = kept.iter().map(|path| format!("\nThe copy that was there is now in {path}.")).collect();
    Ok(output::say(&match common.json {
        true => {
            json!({ "mod": name, "version": version, "path": path.to_string_lossy(), "replaced": kept }).to_string()
        }
        false => format!("Installed {name} {version} in {}.{moved}", path.display()),
    })?)
}
