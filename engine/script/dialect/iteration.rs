//! Gives `for key in some_table do` the order of `pairs`.
//!
//! Luau's VM walks such a table in hash order, which depends on addresses, and offers no hook. Whether the expression
//! is a table is known only at run time, so each loop's expression list is passed through a function in `guards.lua`.

use super::lexer::{Token, tokenize};

const OPENING: &str = " __make_iterator(";
const CLOSING: &str = ")";

/// Returns `source` with every generic `for` loop wrapped, or `None` if none needs it. Line numbers do not change.
pub fn wrap_loop_iterators(source: &str) -> Option<String> {
    let tokens = tokenize(source);
    let mut token_pairs = tokens.array_windows();
    let may_shadow_ipairs = token_pairs.any(|[previous, token]| token.text == "ipairs" && previous.text != "in");

    let mut insertions = Vec::new();
    // The index of the `in` of each loop whose `do` is still to come.
    let mut open_headers: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if token.text == "in" {
            open_headers.push(index);
        } else if token.text == "do"
            && let Some(start) = open_headers.pop_if(|start| tokens[*start].depth == token.depth)
            && (may_shadow_ipairs || !is_ipairs_call(&tokens[start + 1..index]))
        {
            insertions.push((tokens[start].offset + "in".len(), OPENING));
            insertions.push((token.offset, CLOSING));
        }
    }
    if insertions.is_empty() {
        return None;
    }

    insertions.sort_by_key(|&(offset, _)| offset);
    let mut rewritten_source = String::new();
    let mut copied_length = 0;
    for (offset, text) in insertions {
        rewritten_source += &source[copied_length..offset];
        rewritten_source += text;
        copied_length = offset;
    }
    Some(rewritten_source + &source[copied_length..])
}

/// Whether `expression` is one call of `ipairs`, which keeps the VM's fast path.
fn is_ipairs_call(expression: &[Token<'_>]) -> bool {
    let [name, opening, arguments @ .., _closing] = expression else { return false };
    name.text == "ipairs" && opening.text == "(" && arguments.iter().all(|token| token.depth > name.depth)
}
