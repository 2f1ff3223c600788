//! Splits Luau source into tokens and tracks its blocks, for source rewriting and for lints.
//!
//! It accepts any text and validates nothing: syntax errors are the compiler's to report.

const LONG_OPERATORS: [&str; 17] =
    ["...", "..=", "//=", "..", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "//", "::", "->"];
/// An `if` after one of these tokens is an expression, which has no `end`.
const EXPRESSION_PREFIXES: &str = "( [ { , = == ~= < <= >= + - * / // % ^ .. # += -= *= /= //= %= ^= ..= \
    and or not return in if elseif while until";

/// A name, keyword, number, string or operator. Comments and whitespace are skipped.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    /// Its source text. The parts of an interpolated string around its expressions are `(`, `,` and `)`.
    pub text: &'a str,
    /// The byte offset of its start in the source.
    pub offset: usize,
    /// The count of brackets and of blocks closed by `end` that enclose it, excluding one that it opens or closes.
    pub depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    Bracket,
    Interpolation,
    Block,
    /// From the `if` of an expression to its `else`.
    Conditional,
}

/// Returns the tokens of `source`, in order.
pub fn tokenize(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut scopes: Vec<Scope> = Vec::new();
    let mut follows_conditional_keyword = false;
    let mut offset = skip_trivia(source, 0);
    while offset < source.len() {
        let remainder = &source[offset..];
        let resumes_string = remainder.starts_with('}') && scopes.last() == Some(&Scope::Interpolation);
        let is_interpolated = resumes_string || remainder.starts_with('`');
        let length = if is_interpolated { measure_string(remainder, b"`{") } else { measure_token(remainder) };
        let text = match (resumes_string, is_interpolated && remainder[..length].ends_with('{')) {
            (false, false) => &remainder[..length],
            (false, true) => "(",
            (true, true) => ",",
            (true, false) => ")",
        };

        let is_conditional = scopes.last() == Some(&Scope::Conditional);
        match text {
            ")" | "]" | "}" => while let Some(Scope::Block | Scope::Conditional) = scopes.pop() {},
            "end" => _ = scopes.pop_if(|scope| *scope == Scope::Block),
            "else" if is_conditional => _ = scopes.pop(),
            _ => {}
        }
        let depth = scopes.len();
        match text {
            "(" if is_interpolated => scopes.push(Scope::Interpolation),
            "(" | "[" | "{" => scopes.push(Scope::Bracket),
            "if" if follows_conditional_keyword || ends_before_expression(&tokens) => scopes.push(Scope::Conditional),
            "if" | "do" | "function" => scopes.push(Scope::Block),
            _ => {}
        }
        follows_conditional_keyword = is_conditional && matches!(text, "then" | "else");
        tokens.push(Token { text, offset, depth });
        offset = skip_trivia(source, offset + length);
    }
    tokens
}

/// Whether an expression must follow `tokens`.
fn ends_before_expression(tokens: &[Token<'_>]) -> bool {
    match tokens {
        [.., last] if last.text == ">" => !ends_with_type_arguments(tokens),
        [.., last] => EXPRESSION_PREFIXES.split(' ').any(|prefix| prefix == last.text),
        [] => false,
    }
}

/// Whether the final `>` closes a list such as `Map<string, number>`, rather than being a comparison.
fn ends_with_type_arguments(tokens: &[Token<'_>]) -> bool {
    const MAX_TYPE_TOKEN_COUNT: usize = 256;
    let is_outside_types = |text| matches!(text, "=" | "if" | "then" | "do" | "end" | "and" | "or" | "return" | "in");
    let preceding = tokens.iter().rev().take(MAX_TYPE_TOKEN_COUNT);
    preceding.take_while(|token| !is_outside_types(token.text)).any(|token| token.text == "<")
}

/// Returns the offset of the first byte at or after `offset` that is neither whitespace nor part of a comment.
fn skip_trivia(source: &str, offset: usize) -> usize {
    let mut remainder = &source[offset..];
    loop {
        remainder = remainder.trim_start();
        let Some(comment) = remainder.strip_prefix("--") else { return source.len() - remainder.len() };
        let length = measure_long_string(comment).or_else(|| comment.find(['\n', '\r']));
        remainder = &comment[length.unwrap_or(comment.len())..];
    }
}

/// Returns the length in bytes of the token at the start of `text`, which is not empty.
fn measure_token(text: &str) -> usize {
    let is_word_character = |character: char| character.is_ascii_alphanumeric() || character == '_';
    match text.as_bytes()[0] {
        quote @ (b'"' | b'\'') => measure_string(text, &[quote]),
        b'0'..=b'9' => text.find(|character| !is_word_character(character) && character != '.').unwrap_or(text.len()),
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => text.find(|character| !is_word_character(character)).unwrap_or(text.len()),
        _ => {
            let operator = LONG_OPERATORS.into_iter().find(|operator| text.starts_with(operator));
            measure_long_string(text).or(operator.map(str::len)).unwrap_or_else(|| text.ceil_char_boundary(1))
        }
    }
}

/// Returns the length of `text` from its opening delimiter through the first unescaped byte in `terminators`.
fn measure_string(text: &str, terminators: &[u8]) -> usize {
    let bytes = text.as_bytes();
    let mut index = 1;
    while index < bytes.len() {
        match bytes[index..] {
            [b'\\', b'u', b'{', ..] => index += 3,
            [b'\\', ..] => index += 2,
            [byte, ..] if terminators.contains(&byte) => return index + 1,
            _ => index += 1,
        }
    }
    text.len()
}

/// Returns the length of the string such as `[==[ ]==]` at the start of `text`, if there is one.
fn measure_long_string(text: &str) -> Option<usize> {
    let after_bracket = text.strip_prefix('[')?;
    let level = after_bracket.bytes().take_while(|&byte| byte == b'=').count();
    let body = after_bracket[level..].strip_prefix('[')?;
    let terminator = format!("]{}]", "=".repeat(level));
    Some(body.find(&terminator).map_or(text.len(), |body_length| body_length + 2 * terminator.len()))
}
