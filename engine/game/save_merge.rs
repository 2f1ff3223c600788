//! Joining what two copies of the game have each made of one save.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::mods::MergeRule;
use crate::script::codec::{self, build_table, list_entries};
use crate::script::{ScriptState, StateSchema};

/// What is done with a value that both copies have changed.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    /// From the mod's manifest. It holds for everything under its path.
    Declared(MergeRule),
    /// From a key called `totals` or `history` above the value.
    Implied(MergeRule),
    /// From a key called `best` above the value.
    Best,
    /// Tables are merged field by field, and of other values the later stays.
    Default,
}

/// The three versions of one value. `None` means that it is absent.
#[derive(Clone, Copy)]
struct Versions<'a> {
    base: Option<&'a Value>,
    ours: Option<&'a Value>,
    theirs: Option<&'a Value>,
}

/// Returns `theirs`, with the changes that lead from `base` to `ours`.
pub fn merge(base: &ScriptState, ours: &ScriptState, theirs: &ScriptState) -> ScriptState {
    let mut merged = theirs.clone();
    for (id, memory) in &ours.directors {
        let versions = Versions { base: base.directors.get(id), ours: Some(memory), theirs: theirs.directors.get(id) };
        if let Some(value) = Merger::new(&BTreeMap::new()).merge(versions, None, Rule::Default) {
            merged.directors.insert(id.clone(), value);
        }
    }
    for (name, state) in &ours.mods {
        let [base_schema, our_schema, their_schema] = [base, ours, theirs].map(|memory| memory.schemas.get(name));
        let versions = Versions { base: base.mods.get(name), ours: Some(state), theirs: theirs.mods.get(name) };
        let Some(state) = merge_state(versions, [base_schema, our_schema, their_schema]) else { continue };
        merged.mods.insert(name.clone(), state);
        if let Some(schema) = our_schema {
            merged.schemas.insert(name.clone(), schema.clone());
        }
    }
    merged
}

/// Merges one mod's state, given its schema in the base, in ours and in theirs. `None` leaves theirs as it is.
fn merge_state<'a>(mut versions: Versions<'a>, schemas: [Option<&'a StateSchema>; 3]) -> Option<Value> {
    let [base_schema, our_schema, _] = schemas;
    if versions.ours == versions.base && our_schema == base_schema {
        return None;
    }
    // States from before and after a migration have different meanings.
    let [base_migration, our_migration, their_migration] = schemas.map(|schema| schema?.last_migration.as_ref());
    if our_migration != their_migration && versions.theirs.is_some() {
        return if our_migration > their_migration { versions.ours.cloned() } else { None };
    }
    let Some(schema) = our_schema else { return Merger::new(&BTreeMap::new()).merge(versions, None, Rule::Default) };
    if our_migration != base_migration {
        versions.base = schema.migrated_state.as_ref().or(versions.base);
    }
    Merger::new(&schema.merge_rules).merge(versions, Some(&schema.starting_state), Rule::Default)
}

struct Merger<'a> {
    declared_rules: &'a BTreeMap<String, MergeRule>,
    /// The keys that lead to the value being merged.
    path: Vec<String>,
}

impl<'a> Merger<'a> {
    fn new(declared_rules: &'a BTreeMap<String, MergeRule>) -> Self {
        Self { declared_rules, path: Vec::new() }
    }

    /// `starting` is the value that a new player has.
    fn merge(&mut self, versions: Versions<'_>, starting: Option<&Value>, rule: Rule) -> Option<Value> {
        let Versions { base, ours, theirs } = versions;
        // Where the save had no value yet, both copies began with the starting one.
        let origin = base.or(starting);
        let (Some(our_value), Some(their_value)) = (ours, theirs) else {
            return if ours == base { theirs } else { ours }.cloned();
        };
        if ours == origin || theirs == origin {
            return if ours == origin { theirs } else { ours }.cloned();
        }
        let (Some(our_entries), Some(their_entries)) = (list_entries(our_value), list_entries(their_value)) else {
            return Some(merge_scalars(origin, our_value, their_value, rule));
        };

        if let (Some(our_items), Some(their_items)) = (our_value.as_array(), their_value.as_array()) {
            match rule {
                Rule::Declared(MergeRule::Append) | Rule::Implied(MergeRule::Append) => {
                    return Some(append_items(origin, our_items, their_items));
                }
                Rule::Declared(MergeRule::Sum | MergeRule::Min | MergeRule::Max) => {}
                _ if self.has_deeper_rule() => {}
                _ => return ours.cloned(),
            }
        } else if rule == Rule::Declared(MergeRule::Latest) && !self.has_deeper_rule() {
            return ours.cloned();
        }
        let [base_entries, starting_entries] =
            [base, starting].map(|value| value.and_then(list_entries).unwrap_or_default());
        let mut entries = Vec::new();
        for key in BTreeSet::from_iter(our_entries.keys().chain(their_entries.keys())) {
            let [base, ours, theirs, starting] = [&base_entries, &our_entries, &their_entries, &starting_entries]
                .map(|entries| entries.get(key).copied());
            self.path.push(key.trim_prefix('#').into());
            let rule = self.find_rule(key, rule);
            entries
                .extend(self.merge(Versions { base, ours, theirs }, starting, rule).map(|value| (key.clone(), value)));
            self.path.pop();
        }
        Some(build_table(entries))
    }

    /// Returns how many more keys than `self.path` the dotted `pattern` has, if it starts with that path.
    fn match_pattern(&self, pattern: &str) -> Option<usize> {
        let mut parts = pattern.split('.');
        let is_match = self.path.iter().all(|key| parts.next().is_some_and(|part| part == "*" || part == key));
        is_match.then(|| parts.count())
    }

    fn has_deeper_rule(&self) -> bool {
        self.declared_rules.keys().any(|pattern| self.match_pattern(pattern) > Some(0))
    }

    /// Returns the rule for `self.path`, which ends in `key`.
    fn find_rule(&self, key: &str, parent_rule: Rule) -> Rule {
        let matches = self.declared_rules.iter().filter(|(pattern, _)| self.match_pattern(pattern) == Some(0));
        if let Some((_, &rule)) = matches.min_by_key(|(pattern, _)| pattern.matches('*').count()) {
            return Rule::Declared(rule);
        }
        match (parent_rule, key) {
            (Rule::Declared(_), _) => parent_rule,
            (_, "totals") => Rule::Implied(MergeRule::Sum),
            (_, "history") => Rule::Implied(MergeRule::Append),
            (_, "best") => Rule::Best,
            (Rule::Implied(MergeRule::Append), _) => Rule::Default,
            _ => parent_rule,
        }
    }
}

fn merge_scalars(origin: Option<&Value>, ours: &Value, theirs: &Value, rule: Rule) -> Value {
    let read_number = |value: &Value| value.as_f64().or_else(|| codec::non_finite(value));
    let (Some(our_number), Some(their_number)) = (read_number(ours), read_number(theirs)) else { return ours.clone() };
    let origin = origin.and_then(read_number);
    // A record that both copies have lowered, such as a lap time, is one where less is better.
    let is_lowered = origin.is_some_and(|origin| our_number < origin && their_number < origin);
    codec::number(match rule {
        Rule::Declared(MergeRule::Sum) | Rule::Implied(MergeRule::Sum) => {
            their_number + our_number - origin.unwrap_or_default()
        }
        Rule::Declared(MergeRule::Min) => our_number.min(their_number),
        Rule::Best if is_lowered => our_number.min(their_number),
        Rule::Declared(MergeRule::Max) | Rule::Best => our_number.max(their_number),
        _ => our_number,
    })
}

fn append_items(origin: Option<&Value>, ours: &[Value], theirs: &[Value]) -> Value {
    // The oldest items may have been dropped, so ours begin somewhere within the original list.
    let original_items = origin.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let mut suffixes = (0..original_items.len()).map(|dropped_count| &original_items[dropped_count..]);
    let kept_count = suffixes.find(|suffix| ours.starts_with(suffix)).map_or(0, <[Value]>::len);
    theirs.iter().chain(&ours[kept_count..]).cloned().collect()
}
