//! Line numbers for error messages.

/// Converts byte offsets in a text to line numbers.
pub struct LineIndex {
    line_ends: Vec<usize>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        Self { line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// Returns the line of `offset`, counted from 1.
    pub fn find_line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&line_end| line_end < offset) + 1
    }
}
