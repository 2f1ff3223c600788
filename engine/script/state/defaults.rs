//! Adds the starting values that an update has introduced to a saved state.

use serde_json::Value;

use crate::script::codec::{build_table, list_entries};

/// Returns `saved` with each field of `starting` that is new. `previous_starting` is what the mod started with when it
/// wrote `saved`: a field that is in it, and not in `saved`, was removed in play and stays removed.
pub fn add_new_fields(saved: &Value, starting: &Value, previous_starting: &Value) -> Value {
    // Items are matched by index, which holds only if neither play nor the update has inserted or removed any.
    if let (Some(saved_items), Some(starting_items @ [_, ..])) =
        (saved.as_array(), starting.as_array().map(Vec::as_slice))
    {
        let has_original_length = previous_starting.as_array().is_some_and(|items| items.len() == saved_items.len());
        if !has_original_length || !is_extension(starting, previous_starting) {
            return saved.clone();
        }
        let add_to_item =
            |(index, item): (usize, &Value)| add_new_fields(item, &starting[index], &previous_starting[index]);
        let new_items = starting_items.iter().skip(saved_items.len()).cloned();
        return saved_items.iter().enumerate().map(add_to_item).chain(new_items).collect();
    }
    let (Some(saved_entries), Some(starting_entries)) = (list_entries(saved), list_entries(starting)) else {
        return saved.clone();
    };
    let previous_entries = list_entries(previous_starting).unwrap_or_default();
    let mut entries: Vec<_> = saved_entries.iter().map(|(key, &value)| (key.clone(), value.clone())).collect();
    for (key, value) in &mut entries {
        if let Some(starting_value) = starting_entries.get(key) {
            *value = add_new_fields(value, starting_value, previous_entries.get(key).unwrap_or(&&Value::Null));
        }
    }
    let is_new = |key: &String| !saved_entries.contains_key(key) && !previous_entries.contains_key(key);
    entries
        .extend(starting_entries.into_iter().filter(|(key, _)| is_new(key)).map(|(key, value)| (key, value.clone())));
    build_table(entries)
}

/// Whether `new` is `old` with nothing but fields and items added.
fn is_extension(new: &Value, old: &Value) -> bool {
    let (Some(new_entries), Some(old_entries)) = (list_entries(new), list_entries(old)) else { return new == old };
    old_entries.iter().all(|(key, old_field)| new_entries.get(key).is_some_and(|field| is_extension(field, old_field)))
}

/// Estimates `previous_starting` for a save of format 1, which did not record it.
///
/// A missing top-level field counts as new, as it did in that format. So does a deeper one that starts as 0, `false`,
/// `""` or `{}`, such as a counter. Restoring any other could bring back an item that the player has used up.
pub fn estimate_previous_starting(starting: &Value, saved: &Value) -> Value {
    fn drop_empty_fields(value: &Value) -> Value {
        let is_empty =
            |value: &Value| *value == 0 || *value == false || *value == "" || *value == Value::Array(Vec::new());
        match list_entries(value) {
            Some(entries) if value.is_object() => {
                let kept_entries = entries.into_iter().filter(|(_, field)| !is_empty(field));
                build_table(kept_entries.map(|(key, field)| (key, drop_empty_fields(field))))
            }
            _ => value.clone(),
        }
    }
    let saved_entries = list_entries(saved).unwrap_or_default();
    let mut entries = list_entries(starting).unwrap_or_default();
    entries.retain(|key, _| saved_entries.contains_key(key));
    build_table(entries.into_iter().map(|(key, value)| (key, drop_empty_fields(value))))
}

/// Returns `previous_starting` without the fields that are in `before` and not in `after`. A field that a migration
/// removes thus gets its starting value again, if it still has one.
pub fn forget_removed_fields(previous_starting: &Value, before: &Value, after: &Value) -> Value {
    let Some(previous_entries) = list_entries(previous_starting) else { return previous_starting.clone() };
    let before_entries = list_entries(before).unwrap_or_default();
    let after_entries = list_entries(after).unwrap_or_default();
    let filter_entry = |(key, value): (String, &Value)| match (before_entries.get(&key), after_entries.get(&key)) {
        (Some(_), None) => None,
        (Some(old), Some(new)) => Some((key, forget_removed_fields(value, old, new))),
        (None, _) => Some((key, value.clone())),
    };
    build_table(previous_entries.into_iter().filter_map(filter_entry))
}
