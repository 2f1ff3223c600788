//! The only user of `serde_yaml`. It yields a tree in which every field knows its line.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::{Fault, LineIndex, SourceLocation};

const MAX_FILE_BYTES: usize = 1 << 20;
/// The limit on a document's size once its aliases are expanded: the bytes of its text, plus one for each key and value.
/// No file within `MAX_FILE_BYTES` reaches it without aliases.
const MAX_EXPANDED_SIZE: usize = 2 << 20;
/// The parser takes quadratic time over brackets, so they are counted before it starts.
const MAX_BRACKET_DEPTH: i32 = 64;

#[derive(Debug, Clone)]
pub struct Node {
    /// The line of the key that it stands under.
    pub line: usize,
    content: Content,
}

#[derive(Debug, Clone)]
enum Content {
    Scalar(Value),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

impl Node {
    pub fn to_json(&self) -> Value {
        match &self.content {
            Content::Scalar(value) => value.clone(),
            Content::List(items) => items.iter().map(Node::to_json).collect(),
            Content::Map(entries) => entries.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
        }
    }

    /// A plain value as it would be typed.
    pub fn text(&self) -> String {
        match self.to_json() {
            Value::String(text) => text,
            other => other.to_string(),
        }
    }

    pub fn entries(&self) -> Option<&[(String, Node)]> {
        if let Content::Map(entries) = &self.content { Some(entries) } else { None }
    }

    /// The items of a list. One value stands for a list of one, and nothing for an empty list.
    pub fn items(&self) -> Vec<&Node> {
        match &self.content {
            Content::List(items) => items.iter().collect(),
            Content::Scalar(Value::Null) => Vec::new(),
            _ => vec![self],
        }
    }

    /// The entries of a mapping, in the file's order. The fault for anything else says what was `expected`.
    pub fn into_entries(self, origin: &SourceLocation, expected: &str) -> Result<Vec<(String, Node)>, Fault> {
        match self.content {
            Content::Map(entries) => Ok(entries),
            Content::Scalar(Value::Null) => Ok(Vec::new()),
            _ => Err(origin.at_line(self.line).fault(format!("expected {expected}, with a space after each colon"))),
        }
    }
}

pub fn write(value: &Value) -> String {
    serde_yaml::to_string(value).unwrap_or_default()
}

pub fn parse(text: &str, origin: &SourceLocation) -> Result<Node, Fault> {
    parse_keeping_text(text, origin, |_, _| false)
}

/// Values for which `is_text(the key above, their own key)` holds are read as written, even if they look like numbers.
pub fn parse_keeping_text(text: &str, origin: &SourceLocation, is_text: fn(&str, &str) -> bool) -> Result<Node, Fault> {
    if text.len() > MAX_FILE_BYTES {
        return Err(origin.fault(format!("a YAML file may be {} MB at most", MAX_FILE_BYTES >> 20)));
    }
    let mut open = 0;
    for (number, line) in (1..).zip(text.lines()) {
        for byte in line.bytes() {
            open = (open + i32::from(b"[{".contains(&byte)) - i32::from(b"]}".contains(&byte))).max(0);
            if open > MAX_BRACKET_DEPTH {
                return Err(origin
                    .at_line(number)
                    .fault(format!("brackets are nested more than {MAX_BRACKET_DEPTH} deep")));
            }
        }
    }
    let line_index = &LineIndex::new(text);
    let expanded_size = &Cell::new(0);
    let reader = Reader { text, line_index, expanded_size, line: 1, key: "", as_text: false, is_text };
    reader.deserialize(serde_yaml::Deserializer::from_str(text)).map_err(|error| {
        let line = error.location().map_or(1, |place| place.line());
        let indent = text.lines().nth(line - 1).map_or("", |line| &line[..line.len() - line.trim_start().len()]);
        let cause = if expanded_size.get() > MAX_EXPANDED_SIZE {
            format!("aliases expand this file to more than {} MB", MAX_EXPANDED_SIZE >> 20)
        } else if indent.contains('\t') {
            "YAML is indented with spaces, and this line has a tab".into()
        } else if text.lines().take(line).any(|line| line.contains('\u{a0}')) {
            "there is a no-break space, on this line or one before it, where YAML needs a plain one".into()
        } else if text
            .lines()
            .nth(line - 1)
            .is_some_and(|line| [": >", ": *", ": %", ": @", ": &"].iter().any(|start| line.contains(start)))
        {
            "a value that starts with >, *, %, @ or & needs quotes".into()
        } else {
            error.to_string()
        };
        origin.at_line(line).fault(cause)
    })
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    line_index: &'a LineIndex,
    /// The size of what has been read so far.
    expanded_size: &'a Cell<usize>,
    line: usize,
    /// The key that the value being read stands under.
    key: &'a str,
    as_text: bool,
    is_text: fn(&str, &str) -> bool,
}

impl Reader<'_> {
    fn node<E: de::Error>(self, content: Content) -> Result<Node, E> {
        self.count_value(if let Content::Scalar(Value::String(text)) = &content { text.len() } else { 0 })?;
        Ok(Node { line: self.line, content })
    }

    /// Adds a key or a value with `text_length` bytes of text to `expanded_size`.
    fn count_value<E: de::Error>(self, text_length: usize) -> Result<(), E> {
        self.expanded_size.update(|size| size + 1 + text_length);
        if self.expanded_size.get() > MAX_EXPANDED_SIZE { Err(E::custom("too large")) } else { Ok(()) }
    }

    /// `serde_yaml` gives no positions, but it lends out slices of the text, and a slice knows where it is.
    fn line_of(self, slice: &str) -> usize {
        let offset = (slice.as_ptr() as usize).wrapping_sub(self.text.as_ptr() as usize);
        if offset < self.text.len() { self.line_index.find_line(offset) } else { self.line }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        if self.as_text { deserializer.deserialize_str(self) } else { deserializer.deserialize_any(self) }
    }
}

/// Reads a key as text, whatever it looks like, and refuses one that its mapping already has.
struct Key<'a>(Reader<'a>, &'a mut BTreeSet<String>);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = (String, usize);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = (String, usize);

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        self.0.count_value(key.len())?;
        if self.1.insert(key.into()) {
            Ok((key.into(), self.0.line_of(key)))
        } else {
            Err(E::custom(format!("'{key}' is given twice")))
        }
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Node;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a plain value, a list or a mapping")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.node(Content::Scalar(Value::Null))
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.node(Content::Scalar(Value::Null))
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.node(Content::Scalar(value.into()))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.node(Content::Scalar(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.node(Content::Scalar(value.into()))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        if value.is_finite() {
            self.node(Content::Scalar(value.into()))
        } else {
            Err(E::custom("a number must be finite"))
        }
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Node, E> {
        Reader { line: self.line_of(value), ..self }.node(Content::Scalar(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let items = std::iter::from_fn(|| list.next_element_seed(self).transpose()).collect::<Result<_, _>>()?;
        self.node(Content::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some((key, line)) = map.next_key_seed(Key(self, &mut seen))? {
            let node =
                map.next_value_seed(Reader { line, key: &key, as_text: (self.is_text)(self.key, &key), ..self })?;
            entries.push((key, node));
        }
        self.node(Content::Map(entries))
    }
}
