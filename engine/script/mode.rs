//! The mode in play, with the director, simulated player and settings chosen for it.

use std::rc::Rc;

use mlua::{Lua, Value as LuaValue};
use serde::Deserialize;
use serde_json::Value;

use super::definitions::{Callback, Definition, DefinitionRegistry};
use super::schema::{Fields, check_record};
use super::settings::{Settings, check_keys};
use super::{codec, keys};
use crate::maze::LevelCode;
use crate::mods::{Fault, unknown_name};

/// What the user asked to play.
#[derive(Debug, Clone, Default)]
pub struct Choice {
    /// Without one, the director's mode is played, or else the first that is defined.
    pub mode: Option<String>,
    /// Asks for the mode that the theme puts behind the title.
    pub backdrop: bool,
    pub director: Option<String>,
    /// `Some(None)` asks for the mode's default simulated player.
    pub player: Option<Option<String>>,
    pub settings: Vec<(String, String)>,
    /// Mods' settings from an earlier day, which are passed over if they no longer fit.
    pub saved: Vec<(String, String)>,
    pub theme: Option<String>,
    /// A level to play. It picks the mode, as does the date of a daily maze.
    pub level: Option<LevelCode>,
    pub daily: Option<String>,
    /// Whether the mode may build its own level although a map was given, which is otherwise an error.
    pub allows_unused_map: bool,
}

#[derive(Debug)]
pub enum LoadError {
    /// The choice names something that the mods do not have.
    Choice(String),
    Mods(Vec<Fault>),
}

impl From<Fault> for LoadError {
    fn from(fault: Fault) -> Self {
        Self::Mods(vec![fault])
    }
}

#[derive(Deserialize)]
pub struct Rules {
    pub tick_rate: u32,
    pub tick_limit: f64,
    pub seats: usize,
    pub actions: keys::Actions,
    pub least_room: [f32; 2],
    /// Whether the mouse aims.
    #[cfg(feature = "window")]
    pub pointer: bool,
    pub code_letter: Option<char>,
    pub code_version: u8,
    results: Fields,
}

#[derive(Deserialize)]
struct Configurable {
    settings: Fields,
}

pub struct Director {
    pub definition: Rc<Definition>,
    pub settings: LuaValue,
}

pub struct Mode {
    pub definition: Rc<Definition>,
    pub rules: Rules,
    pub settings: LuaValue,
    pub director: Option<Director>,
    /// Its `play`, and its settings.
    pub player: Option<(Rc<Callback>, LuaValue)>,
    pub player_id: Option<String>,
    /// Looked up once, since it is wanted every tick.
    pub on_tick: Option<Rc<Callback>>,
}

impl Mode {
    pub fn choose(
        lua: &Lua,
        definitions: &DefinitionRegistry,
        choice: &Choice,
        mods: &[Settings],
    ) -> Result<Self, LoadError> {
        let chosen = |kind: &str, name: &Option<String>| {
            name.as_ref().map(|name| definitions.find(kind, name).map_err(LoadError::Choice)).transpose()
        };
        let named_by = |definition: &Definition, kind: &str| {
            let name = definition.data.get(kind).and_then(Value::as_str);
            name.map(|name| definitions.find(kind, name).map_err(|cause| definition.origin_of(kind).fault(cause)))
                .transpose()
        };
        let director = chosen("director", &choice.director)?;
        let directed = director.map(|director| named_by(director, "mode")).transpose()?.flatten();
        let mode = shared_mode(definitions, choice).map_err(LoadError::Choice)?;
        let mode = mode.or(chosen("mode", &choice.mode)?).or(directed).or(definitions.all("mode").first());
        let mode = mode.ok_or_else(|| LoadError::Choice("no mod defines a mode".into()))?;
        let director = director.map_or_else(|| named_by(mode, "director"), |director| Ok(Some(director)))?;
        let player = match &choice.player {
            None => None,
            Some(None) => Some(
                named_by(mode, "player")?
                    .ok_or_else(|| LoadError::Choice(format!("{} has no simulated player; give it keys", mode.id)))?,
            ),
            Some(Some(name)) => {
                // Several modes can each have an `expert`, as `waves_expert` and so on.
                let own = definitions.find("player", &format!("{}_{name}", mode.name()));
                Some(own.or_else(|_| definitions.find("player", name)).map_err(LoadError::Choice)?)
            }
        };
        for (kind, helper) in [("director", director), ("player", player)] {
            let Some(helper) = helper else { continue };
            if let Some(other) = named_by(helper, "mode")?.filter(|other| other.id != mode.id) {
                let suited = definitions.for_mode(kind, &mode.id).map(|it| &*it.id).collect::<Vec<_>>().join(", ");
                let choices = if suited.is_empty() { format!("no {kind}") } else { suited };
                let (helper, other, mode) = (&helper.id, &other.id, &mode.id);
                return Err(LoadError::Choice(format!("{helper} is for the mode {other}; {mode} has {choices}")));
            }
        }

        let rules = mode.rules()?;
        let owners: Vec<&Definition> =
            std::iter::once(mode).chain(director).chain(player).map(|owner| &**owner).collect();
        let mut settings = settings_of(lua, definitions, &owners, mods, &choice.settings)?.into_iter();
        Ok(Self {
            settings: settings.next().unwrap_or_default(),
            director: director.map(|director| Director {
                definition: director.clone(),
                settings: settings.next().unwrap_or_default(),
            }),
            player: player.and_then(|player| player.callback("play")).zip(settings.next()),
            player_id: player.map(|player| player.id.clone()),
            on_tick: mode.callback("on_tick"),
            definition: mode.clone(),
            rules,
        })
    }

    /// The mode's own copy of an action's name.
    pub fn action(&self, name: &str) -> Result<&Rc<str>, String> {
        let known = self.rules.actions.get_key_value(name).map(|(name, _)| name);
        known.ok_or_else(|| unknown_name("action", name, self.rules.actions.keys()))
    }

    /// An action that a hint or a button may name: the mode's own, or `None` for the pause menu.
    pub fn action_or_menu(&self, name: &str) -> Result<Option<&Rc<str>>, String> {
        let is_menu = name == keys::MENU && !self.rules.actions.contains_key(name);
        (!is_menu).then(|| self.action(name)).transpose()
    }

    /// Checks a result that comes from outside. Other fields are dropped, so `sim`'s own lines can be fed back in.
    pub fn check_result(&self, result: &Value) -> Result<Value, String> {
        let mut given = result.as_object().ok_or("a result must be a JSON object")?.clone();
        given.retain(|key, value| self.rules.results.contains_key(key) && !value.is_null());
        Ok(check_record(&self.rules.results, "the result", &given)?.into())
    }
}

/// The mode of the level code or the daily maze that was asked for.
fn shared_mode<'a>(definitions: &'a DefinitionRegistry, choice: &Choice) -> Result<Option<&'a Rc<Definition>>, String> {
    let named = choice.mode.as_ref().map(|name| definitions.find("mode", name)).transpose()?;
    let mut modes = definitions.all("mode").iter().filter(|mode| named.is_none_or(|named| named.id == mode.id));
    let lack = |thing: &str| {
        named.map_or(format!("no mode that is on has {thing}"), |it| format!("{} does not have {thing}", it.id))
    };
    if let Some(LevelCode { letter, version, .. }) = choice.level {
        let mode = modes.find(|mode| mode.data.get("code_letter").is_some_and(|own| *own == letter.to_string()));
        let mode = mode.ok_or_else(|| lack(&format!("level codes that start with {letter}")))?;
        if mode.data["code_version"].as_u64() < Some(version.into()) {
            return Err(format!("this level code is from a newer version of {} (generator {version})", mode.id));
        }
        return Ok(Some(mode));
    }
    choice
        .daily
        .as_ref()
        .map(|_| modes.find(|mode| mode.data["daily"] == true).ok_or_else(|| lack("a daily maze")))
        .transpose()
}

/// The mistakes in modes' keys and codes. Any of them can be picked from the title screen, so all are checked.
pub fn check_modes(definitions: &DefinitionRegistry) -> Vec<Fault> {
    let (modes, known) = (definitions.all("mode"), keys::all().collect::<Vec<_>>());
    let check = |(place, mode): (usize, &Rc<Definition>)| {
        let fault = |field: &str, cause: String| Some(mode.origin_of(field).fault(cause));
        if let Some(letter) = mode.data.get("code_letter") {
            if !matches!(letter.as_str()?.as_bytes(), [b'A'..=b'Z']) {
                return fault("code_letter", "code_letter must be one capital letter".into());
            } else if let Some(rival) = modes[..place].iter().find(|it| it.data.get("code_letter") == Some(letter)) {
                return fault("code_letter", format!("the code_letter {letter} is taken by {}", rival.id));
            }
        }
        let actions = mode.data["actions"].as_object()?;
        let mut bound = actions.values().filter_map(Value::as_array).flatten().filter_map(Value::as_str);
        if let Some(key) = bound.find(|&key| known.iter().all(|other| other != key)) {
            return fault("actions", unknown_name("key", key, &known));
        }
        let mut listed = mode.data["menu"].as_array()?.iter().filter_map(Value::as_str);
        fault("menu", unknown_name("action", listed.find(|&it| !actions.contains_key(it))?, actions.keys()))
    };
    modes.iter().enumerate().filter_map(check).collect()
}

/// A frozen table of settings for each of `owners`: their defaults, changed by `changes`.
fn settings_of(
    lua: &Lua,
    definitions: &DefinitionRegistry,
    owners: &[&Definition],
    mods: &[Settings],
    changes: &[(String, String)],
) -> Result<Vec<LuaValue>, LoadError> {
    let read = |owner: &&Definition| Ok(Settings { owner: owner.name().into(), specs: owner.settings()? });
    let all = owners.iter().map(read).collect::<Result<Vec<Settings>, Fault>>()?;
    check_keys(changes, &all.iter().chain(mods).collect::<Vec<_>>())?;
    let table = |(owner, settings): (&&Definition, &Settings)| {
        let table = codec::decode_frozen(lua, &settings.values(changes, definitions)?);
        Ok(table.map_err(|error| owner.origin.fault(error.to_string()))?)
    };
    owners.iter().zip(&all).map(table).collect()
}

impl Definition {
    /// Those of a mode.
    pub fn rules(&self) -> Result<Rules, Fault> {
        let mut rules: Rules = self.read()?;
        keys::add_usual_buttons(&mut rules.actions);
        Ok(rules)
    }

    /// Its name on screen.
    #[cfg(feature = "window")]
    pub fn title(&self) -> String {
        self.data.get("title").and_then(Value::as_str).map_or_else(|| keys::capitalised(self.name()), String::from)
    }

    /// The settings of a mode, a director or a simulated player.
    pub fn settings(&self) -> Result<Fields, Fault> {
        Ok(self.read::<Configurable>()?.settings)
    }
}
