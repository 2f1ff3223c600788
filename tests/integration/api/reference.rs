//! Writes docs/api.md: the type definitions' words, with the defaults and ranges that the engine checks.

use mazewright::Value;

use super::class_of_kind;
use super::types::{Class, Member, Types};

const INTRODUCTION: &str = "# The Lua API

This page is made from [`scripts/types`](../scripts/types) and from the engine's own checks, by
`UPDATE_DOCS=1 cargo test reference`. [Modding](modding.md) explains how the parts go together.
";

fn row(cells: &[&str]) -> String {
    format!("| {} |\n", cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | "))
}

fn limits(spec: &Value) -> String {
    let number = |key: &str| spec[key].as_f64().filter(|limit| limit.abs() < 1e5);
    let range = match (number("min"), number("max")) {
        (Some(min), Some(max)) => format!("{min} to {max}"),
        (Some(min), None) => format!("{min} or more"),
        _ => String::new(),
    };
    let default = Some(&spec["default"]).filter(|it| !it.is_null() && !["[]", "{}"].contains(&&*it.to_string()));
    [default.map(|it| format!("`{it}`")).unwrap_or_default(), range]
        .into_iter()
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("; ")
}

fn list(prefix: &str, members: &[Member]) -> String {
    members
        .iter()
        .map(|it| format!("- `{prefix}{}{}` {}", it.name, it.signature, it.about).trim_end().to_owned() + "\n")
        .collect()
}

fn section(title: &str, class: &Class, specs: Option<&Value>) -> String {
    let parent =
        class.parent.as_ref().map(|parent| format!("It has the fields of `{parent}` too.")).unwrap_or_default();
    let about = format!("{} {parent}", class.about).trim().to_owned();
    let columns = if specs.is_some() {
        &["Field", "Type", "Default; range", "Meaning"][..]
    } else {
        &["Field", "Type", "Meaning"]
    };
    let rows = class.fields.iter().map(|field| {
        let (name, declared) = (format!("`{}`", field.name), format!("`{}`", field.signature));
        match specs {
            Some(specs) => row(&[&name, &declared, &limits(&specs[&field.name]), &field.about]),
            None => row(&[&name, &declared, &field.about]),
        }
    });
    let table = if class.fields.is_empty() {
        String::new()
    } else {
        row(columns) + &row(&vec!["---"; columns.len()]) + &rows.collect::<String>()
    };
    let parts =
        [format!("### {title}"), about, table, list(&format!("{}:", class.name.to_lowercase()), &class.methods)];
    parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{}\n", part.trim_end())).collect()
}

pub fn page(types: &Types, kinds: &Value) -> String {
    let kinds = kinds.as_object().unwrap();
    let mut page = format!("{INTRODUCTION}\n## Globals\n\n{}\n## Definitions\n", list("", &types.globals));
    for (kind, specs) in kinds {
        page += &section(&format!("define.{kind}"), types.class(&class_of_kind(kind)), Some(specs));
    }
    let is_other =
        |class: &&Class| class.name != "Declarations" && kinds.keys().all(|kind| class_of_kind(kind) != class.name);
    for (title, has_methods) in [("Handles", true), ("Tables", false)] {
        page += &format!("\n## {title}\n");
        let classes = types.classes.iter().filter(is_other).filter(|class| class.methods.is_empty() != has_methods);
        page.extend(classes.map(|class| section(&class.name, class, None)));
    }
    let aliases: Vec<Member> =
        types.aliases.iter().map(|it| Member { signature: format!(" = {}", it.signature), ..it.clone() }).collect();
    page + "\n## Other types\n\n" + &list("", &aliases)
}
