//! Finds code that tries to update saved `state` while its mod loads. That has no effect, since saved values win.

use std::collections::BTreeSet;

use crate::mods::LineIndex;
use crate::script::dialect::lexer::{Token, tokenize};

/// How far from an assignment's `=` its right side is searched.
const MAX_EXPRESSION_LENGTH: usize = 64;
const STATEMENT_BOUNDARIES: [&str; 7] = [";", "else", "end", "for", "if", "local", "return"];

/// Returns the lines of `source` on which load-time code updates a field of `state` from its own value, or assigns to
/// `state` under a condition that tests one of its fields.
pub fn find_load_time_updates(source: &str) -> BTreeSet<usize> {
    let all_tokens = tokenize(source);
    let called_names = list_called_names(&remove_function_bodies(&all_tokens, &BTreeSet::new()));
    let tokens = remove_function_bodies(&all_tokens, &called_names);
    let line_index = LineIndex::new(source);

    let mut lines = BTreeSet::new();
    // The outermost open `if` whose condition tests a field of `state`.
    let mut guard: Option<Token<'_>> = None;
    let mut latest_condition: Option<Token<'_>> = None;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "if" => latest_condition = Some(*token),
            "then" => latest_condition = None,
            "end" => _ = guard.take_if(|guard| guard.depth == token.depth),
            _ => {}
        }
        let Some((path, remainder)) = split_state_path(&tokens, index) else { continue };
        match remainder {
            [operator, operand, ..] if matches!(operator.text, "==" | "~=" | "<" | "<=") && operand.text != "nil" => {
                guard = guard.or(latest_condition);
            }
            [operator, ..]
                if matches!(operator.text, "then" | "and")
                    && tokens[..index].last().is_some_and(|previous| previous.text != "not") =>
            {
                guard = guard.or(latest_condition);
            }
            [operator, value @ ..] if operator.text == "=" => {
                let line = line_index.find_line(token.offset);
                let length = value
                    .iter()
                    .take(MAX_EXPRESSION_LENGTH)
                    .take_while(|token| {
                        line_index.find_line(token.offset) == line && !STATEMENT_BOUNDARIES.contains(&token.text)
                    })
                    .count();
                if guard.is_some() || reads_path(&value[..length], path) {
                    lines.insert(guard.map_or(line, |guard| line_index.find_line(guard.offset)));
                }
            }
            [operator, ..] if matches!(operator.text, "+=" | "-=" | "*=" | "/=" | "..=") => {
                lines.insert(line_index.find_line(guard.unwrap_or(*token).offset));
            }
            _ => {}
        }
    }
    lines
}

/// Returns `tokens` without the functions in them, other than those that are declared with one of `kept_names`.
fn remove_function_bodies<'a>(tokens: &[Token<'a>], kept_names: &BTreeSet<&str>) -> Vec<Token<'a>> {
    let mut kept_tokens = Vec::new();
    let mut skipped_depth = None;
    for (index, token) in tokens.iter().enumerate() {
        if skipped_depth.is_some() {
            skipped_depth.take_if(|depth| token.depth <= *depth);
        } else if token.text == "function" && tokens.get(index + 1).is_none_or(|name| !kept_names.contains(name.text)) {
            skipped_depth = Some(token.depth);
        } else {
            kept_tokens.push(*token);
        }
    }
    kept_tokens
}

fn list_called_names<'a>(tokens: &[Token<'a>]) -> BTreeSet<&'a str> {
    let is_call = |[name, opening]: &&[Token<'_>; 2]| opening.text == "(" && name.text.starts_with(char::is_alphabetic);
    tokens.array_windows().filter(is_call).map(|[name, _]| name.text).collect()
}

/// If a path such as `state.wallet.coins` starts at `index`, returns its tokens and those after it.
fn split_state_path<'a>(tokens: &'a [Token<'a>], index: usize) -> Option<(&'a [Token<'a>], &'a [Token<'a>])> {
    if tokens[index].text != "state" || tokens[..index].last().is_some_and(|previous| previous.text == ".") {
        return None;
    }
    let (fields, _) = tokens[index + 1..].as_chunks();
    let field_count = fields.iter().take_while(|[dot, _]| dot.text == ".").count();
    (field_count > 0).then(|| tokens[index..].split_at(1 + 2 * field_count))
}

/// Whether `expression` reads `path`, other than as in `state.count or 0`, which only supplies a starting value.
fn reads_path(expression: &[Token<'_>], path: &[Token<'_>]) -> bool {
    (0..expression.len()).any(|index| {
        let Some((other_path, remainder)) = split_state_path(expression, index) else { return false };
        let is_fallback = index == 0 && remainder.first().is_none_or(|token| token.text == "or");
        let is_next_assignment = remainder.first().is_some_and(|token| token.text == "=");
        !is_fallback
            && !is_next_assignment
            && other_path.iter().map(|token| token.text).eq(path.iter().map(|token| token.text))
    })
}
