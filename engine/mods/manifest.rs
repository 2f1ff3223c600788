//! `mod.yaml`: a mod's name, what it needs, and its settings.

use std::collections::BTreeMap;

use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::yaml::{self, Node};
use super::{Fault, ModFiles, SourceLocation, unknown_name};

/// The version of the Lua API that this engine offers.
const API: u64 = 1;
const FIELDS: [&str; 11] = [
    "name",
    "version",
    "api",
    "depends",
    "optional_depends",
    "settings",
    "merge",
    "title",
    "description",
    "author",
    "license",
];

#[derive(Debug, Clone, PartialEq)]
pub struct Manifest {
    pub name: String,
    pub version: Version,
    pub title: Option<String>,
    pub description: String,
    pub depends: Vec<Dependency>,
    /// Each setting's name and its spec, not yet checked.
    pub settings: Vec<(String, Value, SourceLocation)>,
    /// By a dotted path in `state`, in which `*` stands for any key.
    pub merge_rules: BTreeMap<String, MergeRule>,
    /// Mistakes that stop the mod loading, kept so that they can be told along with those in its scripts.
    pub faults: Vec<Fault>,
}

/// What is saved when two copies of the game have both changed a value in a mod's `state`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MergeRule {
    /// The value of the copy that saves later, whole.
    Latest,
    /// The changes of both, added up.
    Sum,
    Min,
    Max,
    /// The new items of both lists.
    Append,
}

/// A mod that must load first.
#[derive(Debug, Clone, PartialEq)]
pub struct Dependency {
    pub name: String,
    pub range: Option<VersionReq>,
    pub optional: bool,
    pub origin: SourceLocation,
}

impl Manifest {
    pub fn read(label: &str, files: &ModFiles) -> Result<Self, Fault> {
        let Some(file) = files.yaml_name("mod") else {
            let cause = match files.0.contains_key("mod.yaml.txt") {
                true => "mod.yaml was saved as mod.yaml.txt; take the .txt off its name",
                false => "there is no mod.yaml; it needs three lines: name, version and api: 1",
            };
            return Err(SourceLocation::new(label, "", 0).fault(cause));
        };
        let origin = SourceLocation::new(label, &file, 0);
        // As a number, the version 1.10 would be 1.1.
        let is_text = |parent: &str, key: &str| {
            parent.ends_with("depends") || (parent.is_empty() && ["name", "version", "api"].contains(&key))
        };
        let document = yaml::parse_keeping_text(&files.text(&origin)?, &origin, is_text)?;
        let fields = document.into_entries(&origin, "fields such as name: my_mod")?;
        let field = |name: &str| fields.iter().find(|(key, _)| key == name).map(|(_, node)| node);
        let required = |name: &str, example: &str, origin: &SourceLocation| match field(name) {
            Some(node) => Ok((node.text(), origin.at_line(node.line))),
            None => Err(origin.at_line(1).fault(format!("{name} is missing; add a line such as {name}: {example}"))),
        };
        let unknown = fields.iter().filter(|(key, _)| !FIELDS.contains(&key.as_str()));
        let misspelt = |origin: &SourceLocation| -> Vec<Fault> {
            unknown
                .clone()
                .map(|(key, node)| origin.at_line(node.line).fault(unknown_name("field", key, FIELDS)))
                .collect()
        };

        let name = required("name", "my_mod", &origin).map_err(|missing| misspelt(&origin).pop().unwrap_or(missing));
        let name =
            name.and_then(|(name, origin)| check_name(&name).map(|()| name).map_err(|cause| origin.fault(cause)))?;
        let origin = SourceLocation { mod_name: name.clone(), ..origin };
        let mut faults = misspelt(&origin);

        match required("api", "1", &origin) {
            Ok((api, origin)) if api.parse() != Ok(API as f64) => {
                return Err(origin.fault(format!("api is {api}, but this game offers api {API}")));
            }
            other => faults.extend(other.err()),
        }
        let version = required("version", "1.0.0", &origin).and_then(|(text, origin)| {
            parse_version(&text)
                .ok_or_else(|| origin.fault(format!("{text:?} is not a version; write numbers such as 1.2.0")))
        });
        let version = version.map_err(|fault| faults.push(fault)).unwrap_or(Version::new(0, 0, 0));

        let mut depends = Vec::new();
        for (key, optional) in [("depends", false), ("optional_depends", true)] {
            for (text, line) in field(key).map(dependency_lines).unwrap_or_default() {
                depends.extend(dependency(&text, optional, origin.at_line(line)).map_err(|fault| faults.push(fault)));
            }
        }
        let settings = field("settings").map(|node| node.clone().into_entries(&origin, "a name for each setting"));
        let settings = settings.and_then(|read| read.map_err(|fault| faults.push(fault)).ok()).unwrap_or_default();
        let settings = settings.into_iter().map(|(name, node)| (name, node.to_json(), origin.at_line(node.line)));
        let merge_rules = field("merge").map(|node| read_merge_rules(node, &origin)).transpose();
        let merge_rules = merge_rules.map_err(|fault| faults.push(fault)).ok().flatten().unwrap_or_default();
        let description = field("description").map(Node::text).unwrap_or_default();
        Ok(Self {
            name,
            version,
            title: field("title").map(Node::text),
            description,
            depends,
            settings: settings.collect(),
            merge_rules,
            faults,
        })
    }
}

fn read_merge_rules(node: &Node, origin: &SourceLocation) -> Result<BTreeMap<String, MergeRule>, Fault> {
    let read_rule = |(path, node): (String, Node)| match MergeRule::deserialize(node.to_json()) {
        Ok(rule) => Ok((path.trim_prefix("state.").to_owned(), rule)),
        Err(_) if node.entries().is_some() => {
            Err(origin.at_line(node.line).fault(format!("write a path with dots, such as {path}.lap_time: min")))
        }
        Err(_) => {
            let cause = unknown_name("merge rule", &node.text(), ["latest", "sum", "min", "max", "append"]);
            Err(origin.at_line(node.line).fault(cause))
        }
    };
    node.clone().into_entries(origin, "lines such as best.lap_time: min")?.into_iter().map(read_rule).collect()
}

pub fn check_name(name: &str) -> Result<(), String> {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    if (1..=64).contains(&name.len()) && name.bytes().all(is_allowed) {
        return Ok(());
    }
    Err(format!("{name:?} is not a mod's name; use up to 64 of a-z, 0-9, _ and -"))
}

/// `1`, `1.2` and `v1.2.0` are versions too.
pub fn parse_version(text: &str) -> Option<Version> {
    let text = text.trim().trim_start_matches(['v', 'V']);
    ["", ".0", ".0.0"].into_iter().find_map(|rest| format!("{text}{rest}").parse().ok())
}

/// Each dependency as `name range`, whether it was written that way or as `name: range`.
fn dependency_lines(node: &Node) -> Vec<(String, usize)> {
    let lines_of = |item: &Node| match item.entries() {
        Some(entries) => entries.iter().map(|(name, range)| (format!("{name} {}", range.text()), range.line)).collect(),
        None => vec![(item.text(), item.line)],
    };
    node.items().into_iter().flat_map(lines_of).collect()
}

fn dependency(text: &str, optional: bool, origin: SourceLocation) -> Result<Dependency, Fault> {
    let text = text.trim();
    let (name, range) = text.split_at(text.find([' ', '<', '>', '=', '^', '~', ',']).unwrap_or(text.len()));
    check_name(name).map_err(|cause| origin.fault(cause))?;
    // Bounds may be parted by a space alone, as in npm.
    let bounds = range.trim().replace(", ", ",").replace(" <", ",<").replace(" >", ",>");
    let range = match bounds.as_str() {
        "" | "*" | "~" | "null" => None,
        bounds => Some(bounds.parse().map_err(|_| {
            let advice = "write one such as \">=1.2\" or \"^1.2\", and put several mods in [brackets]";
            origin.fault(format!("{:?} is not a range of versions; {advice}", range.trim()))
        })?),
    };
    Ok(Dependency { name: name.into(), range, optional, origin })
}
