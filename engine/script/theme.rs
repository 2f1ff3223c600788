//! The theme in use: the engine's screens read it, and scripts find it in the global `theme`.

use std::collections::BTreeMap;

use mlua::{Lua, Table};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::codec;
use super::definitions::{Definition, DefinitionRegistry};
use super::image_cache::ImageCache;
use super::schema::{Spec, Type};
use crate::mods::{Fault, SourceLocation};
use crate::render::Color;

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "most of it is for the window's screens"))]
pub struct Theme {
    pub id: String,
    pub background: Color,
    pub panel: Color,
    pub well: Color,
    pub text: Color,
    pub faint: Color,
    pub player: Color,
    pub good: Color,
    pub bad: Color,
    pub info: Color,
    pub radius: f32,
    pub backdrop: Option<String>,
    pub logo: Option<String>,
    pub move_sound: Option<String>,
    pub choose_sound: Option<String>,
    /// By the terrain's id.
    #[serde(skip)]
    pub terrain: BTreeMap<String, Color>,
}

impl Theme {
    /// Puts on the theme `wanted`, over the first that is whole. One that is gone leaves just that.
    pub fn apply(
        lua: &Lua,
        global: &Table,
        definitions: &DefinitionRegistry,
        pictures: &ImageCache,
        wanted: Option<&str>,
    ) -> Result<Self, Fault> {
        let engine_fault = |cause: String| SourceLocation::new("base", "init.lua", 0).fault(cause);
        let (themes, specs) = (definitions.all("theme"), definitions.fields("theme").map_err(engine_fault)?);
        let lack = |theme: &Definition| {
            let is_needed = |spec: &Spec| [Type::Color, Type::Number].contains(&spec.kind());
            specs
                .iter()
                .find(|(field, spec)| is_needed(spec) && !theme.data.contains_key(*field))
                .map(|(field, _)| field)
        };
        let Some(first) = themes.iter().find(|theme| lack(theme).is_none()) else {
            let (first, culprit) = (themes.first(), definitions.changes.iter().rfind(|change| change.kind == "theme"));
            let lacking = first.and_then(|it| Some(format!(", and {} lacks {}", it.id, lack(it)?))).unwrap_or_default();
            let cause = format!("one theme must give every colour and number, for others to fall back on{lacking}");
            return Err(culprit.map_or_else(|| engine_fault(cause.clone()), |change| change.origin.fault(&cause)));
        };
        let chosen = wanted.and_then(|name| definitions.find("theme", name).ok()).unwrap_or(first);

        let mut fields: Map<String, Value> = first.data.clone().into_iter().chain(chosen.data.clone()).collect();
        fields.insert("id".into(), chosen.id.as_str().into());
        let mut theme = Self::deserialize(&fields).map_err(|error| chosen.origin.fault(error.to_string()))?;
        for layer in [first, chosen] {
            let entries = |field: &str| layer.data.get(field).and_then(Value::as_object).into_iter().flatten();
            for (name, color) in entries("terrain") {
                // A theme may know of mods that are not on.
                let terrain = definitions.find("terrain", name).ok().map(|terrain| terrain.id.clone());
                theme.terrain.extend(terrain.zip(Color::deserialize(color).ok()));
            }
            for (id, file) in entries("pictures") {
                let origin = layer.origin_of("pictures");
                let own = pictures.resolve(file.as_str().unwrap_or_default(), &origin.mod_name);
                own.and_then(|own| pictures.stand_in(id, own)).map_err(|cause| origin.fault(cause))?;
            }
        }

        // As text, to which a script can add two digits of opacity.
        for (_, value) in
            fields.iter_mut().filter(|(field, _)| specs.get(*field).is_some_and(|it| it.kind() == Type::Color))
        {
            let Color([red, green, blue, _]) = Color::deserialize(&*value).unwrap_or(Color::WHITE);
            *value = format!("#{red:02x}{green:02x}{blue:02x}").into();
        }

        for (style, size, color) in [("label", 14, "faint"), ("body", 16, "text"), ("figure", 22, "text")] {
            fields.insert(style.into(), json!({ "size": size, "color": fields[color] }));
        }
        global.set_readonly(false);
        let filled =
            fields.iter().try_for_each(|(key, value)| global.raw_set(&**key, codec::decode_frozen(lua, value)?));
        global.set_readonly(true);
        filled.map(|()| theme).map_err(|error| chosen.origin.fault(error.to_string()))
    }
}
