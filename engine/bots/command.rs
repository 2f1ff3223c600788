//! A bot's command line.

use std::path::Path;

/// Splits at spaces, with double quotes grouping words. There is no shell.
pub fn split_command(command: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut is_quoted = false;
    for character in command.chars() {
        match character {
            '"' => {
                word.get_or_insert_default();
                is_quoted = !is_quoted;
            }
            ' ' if !is_quoted => words.extend(word.take()),
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

/// Whether a word of `command` names a Python interpreter or script. The names of directories do not count.
pub fn names_python(command: &str) -> bool {
    let is_python = |word: &str| {
        let file_name = Path::new(word).file_name().unwrap_or_default().to_string_lossy();
        let unversioned_name =
            file_name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
        unversioned_name == "python" || file_name.ends_with(".py")
    };
    command.split([' ', '"', '\'']).any(is_python)
}
