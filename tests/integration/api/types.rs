//! Reads the LuaCATS annotations in scripts/types.

use std::collections::BTreeSet;
use std::fs;

#[derive(Default, Clone)]
pub struct Member {
    pub name: String,
    /// A field's type, or a function's parameters and results.
    pub signature: String,
    pub about: String,
    pub options: Option<String>,
}

#[derive(Default)]
pub struct Class {
    pub name: String,
    pub parent: Option<String>,
    pub about: String,
    pub fields: Vec<Member>,
    pub methods: Vec<Member>,
}

#[derive(Default)]
pub struct Types {
    pub classes: Vec<Class>,
    pub aliases: Vec<Member>,
    pub globals: Vec<Member>,
}

/// Parts a type from the description after it.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        depth += i32::from("({<".contains(letter)) - i32::from(")}>".contains(letter));
        if letter == ' ' && depth == 0 && !text[..at].ends_with(['|', ':', ',']) && !text[at..].starts_with(" |") {
            return (&text[..at], &text[at + 1..]);
        }
    }
    (text, "")
}

fn member(text: &str) -> Member {
    let (name, rest) = text.split_once(' ').unwrap();
    let (signature, about) = split_type(rest);
    Member { name: name.trim_end_matches('?').into(), signature: signature.into(), about: about.into(), options: None }
}

impl Types {
    pub fn read() -> Self {
        let test_directory = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/types")).unwrap();
        let files: BTreeSet<_> = test_directory.map(|file| file.unwrap().path()).collect();
        let mut types = Self::default();
        let text: String = files.iter().map(|file| fs::read_to_string(file).unwrap() + "\n").collect();
        text.split("\n\n").for_each(|block| types.read_block(block));
        types
    }

    fn read_block(&mut self, block: &str) {
        let (mut about, mut parameters, mut results) = (Vec::new(), Vec::<Member>::new(), Vec::new());
        for line in block.lines() {
            let (tag, rest) = line.split_once(' ').unwrap_or((line, ""));
            match tag {
                "---" => about.push(rest.to_owned()),
                "---@alias" => {
                    self.aliases.push(Member { about: about.join(" ") + &member(rest).about, ..member(rest) })
                }
                "---@class" => {
                    let (name, parent) =
                        rest.split_once(": ").map_or((rest, None), |(name, parent)| (name, Some(parent.into())));
                    self.classes.push(Class { name: name.into(), parent, about: about.join(" "), ..Class::default() });
                }
                "---@field" => self.classes.last_mut().unwrap().fields.push(member(rest)),
                "---@param" => parameters.push(member(rest)),
                "---@return" | "---@type" => results.push(rest),
                "function" => {
                    let name = rest.split('(').next().unwrap();
                    let typed: Vec<_> = parameters.iter().map(|it| format!("{}: {}", it.name, it.signature)).collect();
                    let noted = parameters.iter().filter(|it| !it.about.is_empty());
                    about.extend(noted.map(|it| format!("`{}`: {}", it.name, it.about)));
                    let (returned, notes): (Vec<_>, Vec<_>) = results.iter().map(|result| split_type(result)).unzip();
                    let arrow =
                        if returned.is_empty() { String::new() } else { format!(" → {}", returned.join(", ")) };
                    about.extend(notes.iter().filter(|note| !note.is_empty()).map(|note| match note.split_once(' ') {
                        _ if note.contains(", ") && !note.ends_with('.') => {
                            format!("It returns {}.", results.join(", "))
                        }
                        Some((name, note)) => format!("`{name}`: {note}"),
                        None => String::new(),
                    }));
                    let function = Member {
                        name: name.rsplit(':').next().unwrap().into(),
                        signature: format!("({}){arrow}", typed.join(", ")),
                        about: about.join(" ").trim().into(),
                        options: parameters.iter().find(|it| it.name == "options").map(|it| it.signature.clone()),
                    };
                    match self.classes.iter_mut().find(|class| name.starts_with(&format!("{}:", class.name))) {
                        Some(class) => class.methods.push(function),
                        None => self.globals.push(function),
                    }
                }
                name if rest.starts_with("= ") => self.globals.push(Member {
                    name: name.into(),
                    signature: format!(": {}", results[0]),
                    about: about.join(" "),
                    options: None,
                }),
                _ => {}
            }
        }
    }

    pub fn class(&self, name: &str) -> &Class {
        self.classes.iter().find(|class| class.name == name).unwrap_or_else(|| panic!("{name} is not declared"))
    }

    pub fn unaliased<'a>(&'a self, name: &'a str) -> &'a str {
        self.aliases.iter().find(|alias| alias.name == name).map_or(name, |alias| &alias.signature)
    }

    /// The type of the options of a method written as `Class:method`.
    pub fn options_of(&self, method: &str) -> Option<&str> {
        let (class, method) = method.split_once(':')?;
        self.class(class).methods.iter().find(|it| it.name == method)?.options.as_deref()
    }

    /// The members of a class, or of a table type that is written out.
    pub fn names_in(&self, declared: &str) -> BTreeSet<String> {
        if declared.starts_with('{') {
            return declared.split(' ').filter_map(|word| word.strip_suffix(':')).map(String::from).collect();
        }
        let class = self.class(declared.trim_end_matches('?'));
        class.fields.iter().chain(&class.methods).map(|member| member.name.clone()).collect()
    }
}
