//! Tells runs under different rules apart, so that their times are not compared.

use super::Game;
use super::replay::file_hashes;
use crate::maze::Fingerprint;
use crate::mods::{Mod, ModResolver, ModSource, ON_BY_DEFAULT};

/// Whether `source` is an unedited copy of a mod that every player has.
fn is_stock_mod(source: &Mod) -> bool {
    let name = source.name();
    let read_built_in = || ModResolver::default().find(&ModSource::Named(name.into())).read;
    (name == "base" || ON_BY_DEFAULT.contains(&name)) && read_built_in().is_ok_and(|built_in| *built_in == *source)
}

impl Game {
    /// Returns a hash of the scripts and settings of the mods that are not stock, or `None` if all are.
    pub(crate) fn hash_custom_rules(&self) -> Option<u32> {
        let mut hash = None::<Fingerprint>;
        for source in self.vm.host.mods.iter().filter(|source| !is_stock_mod(source)) {
            let mut mod_hash = hash.unwrap_or_default().bytes(source.name().as_bytes());
            for file_hash in file_hashes(source).into_values() {
                mod_hash = mod_hash.word(file_hash.into());
            }
            for (key, value) in &self.vm.host.ready().saved_settings {
                if key.split('.').next() == Some(source.name()) {
                    mod_hash = mod_hash.bytes(key.as_bytes()).bytes(value.as_bytes());
                }
            }
            hash = Some(mod_hash);
        }
        hash.map(|hash| (hash.finish() >> 32) as u32)
    }
}
