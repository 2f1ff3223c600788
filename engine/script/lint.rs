//! Mistakes that can be seen in a mod's files without running them, for `mod check`.

use super::Vm;
use super::dialect::lexer::{Token, tokenize};
use super::environment::compile_file;
use super::errors::to_fault;
use super::image_cache::{decode, is_picture};
use crate::mods::{Fault, LineIndex, Mod, unknown_name};

impl Vm {
    /// Looks at every script and picture of `source`, used or not. It need not be one of this VM's mods.
    pub fn lint(&self, source: &Mod) -> Vec<Fault> {
        let mut faults = Vec::new();
        for file in source.files.0.keys() {
            let origin = source.origin(file, 0);
            if is_picture(file) {
                faults.extend(decode(source, file).err());
            } else if file.ends_with(".lua") {
                let compiled = compile_file(&self.lua, source, &self.lua.globals(), file);
                faults.extend(compiled.err().map(|error| to_fault(&error, &origin)));
                let text = source.files.text(&origin).unwrap_or_default();
                let line_index = LineIndex::new(&text);
                for (offset, cause) in self.find_unknown_members(&tokenize(&text)) {
                    faults.push(origin.at_line(line_index.find_line(offset)).fault(cause));
                }
            }
        }
        faults
    }

    /// Finds `actor:hurts` and the like. A script may have an `actor` of its own, so only near misses count.
    /// Returns the byte offset and the cause of each.
    fn find_unknown_members(&self, tokens: &[Token<'_>]) -> Vec<(usize, String)> {
        let members = self.host.members.borrow();
        let is_accessor = |token: &Token<'_>| matches!(token.text, "." | ":");
        let mut findings = Vec::new();
        for (index, [handle, accessor, member]) in tokens.array_windows().enumerate() {
            let Some(known) = members.get(handle.text) else { continue };
            // With spaces around it, a colon introduces a type.
            let is_access = is_accessor(accessor) && member.offset == handle.offset + handle.text.len() + 1;
            let is_field = tokens[..index].last().is_some_and(is_accessor);
            if !is_access || is_field || known.contains(&member.text) {
                continue;
            }
            let is_near = |name: &&str| strsim::damerau_levenshtein(name, member.text) <= member.text.len() / 4;
            if handle.text == "world" || known.iter().any(is_near) {
                let cause = format!("{} has an {}", handle.text, unknown_name("member", member.text, known));
                findings.push((handle.offset, cause));
            }
        }
        findings
    }
}
