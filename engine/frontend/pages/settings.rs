//! The settings screen, and the row that any setting gets from its spec.

use serde_json::Value;

use super::titled;
use crate::frontend::Frontend;
use crate::frontend::menu::{Command, Item, Look, Page, Screen, Setting, WidgetInput};
use crate::script::{Settings, Spec, Type, as_typed, codec, keys};
use crate::storage::SPECS;

/// The names of `preferences.yaml` under each heading. The settings of `base` come first under the first.
const GROUPS: [(&str, &[&str]); 3] = [
    ("Play", &["game_speed"]),
    ("Picture", &["theme", "text_size", "fullscreen", "reduced_motion", "shake", "flash"]),
    ("Sound", &["volume", "effects_volume", "menu_volume"]),
];
/// A number with more steps than this is typed.
const MAX_STEP_COUNT: f64 = 100.0;

/// The least, the greatest and the step of a setting that is a slider.
fn range(spec: &Spec) -> Option<[f64; 3]> {
    let (min, max) = spec.min.zip(spec.max).filter(|(min, max)| min < max)?;
    let usual = match spec.kind() {
        Type::Integer => 1.0,
        Type::Number => libm::exp10(((max - min) / 4.0).log10().floor()),
        _ => return None,
    };
    let step = spec.step.filter(|&step| step > 0.0).unwrap_or(usual);
    ((max - min) / step <= MAX_STEP_COUNT).then_some([min, max, step])
}

/// The choice after `present`, or the one before it, round and round.
pub fn turned<'a>(all: &'a [String], present: &str, nudge: WidgetInput) -> Option<&'a String> {
    let place = all.iter().position(|it| it == present).unwrap_or_default();
    all.get(
        (place + if nudge == WidgetInput::Step(-1) { all.len() + all.len() - 1 } else { 1 }).checked_rem(all.len())?,
    )
}

/// A setting's next value, unless that has to be typed.
pub fn nudged(Setting { spec, value, .. }: &Setting, nudge: WidgetInput) -> Option<Value> {
    if let Some(is_on) = value.as_bool() {
        return Some((!is_on).into());
    }
    let Some(([min, max, step], number)) = range(spec).zip(value.as_f64()) else {
        return turned(&spec.options, value.as_str().unwrap_or_default(), nudge).map(|it| it.as_str().into());
    };
    let wanted = match nudge {
        WidgetInput::To(share) => min + (max - min) * f64::from(share),
        WidgetInput::Step(count) => number + step * f64::from(count),
        WidgetInput::Press if number >= max => min,
        WidgetInput::Press => number + step,
    };
    let stepped = min + ((wanted - min) / step).round() * step;
    Some(codec::number(((stepped * 1e9).round() / 1e9).clamp(min, max)))
}

impl Frontend {
    pub(super) fn setting_row(&self, names: Vec<String>, spec: &Spec) -> Vec<Item> {
        let (mut spec, definitions) = (spec.clone(), self.game().definitions());
        let (mut value, key) =
            (self.session_factory.preferences.at(&names, &spec), names.last().cloned().unwrap_or_default());
        let kind =
            if names == ["theme"] { Some("theme") } else { spec.named_kind().filter(|_| spec.kind() == Type::Text) };
        let mut shown = keys::capitalised(&as_typed(&value));
        if let Some(kind) = kind.map(String::from) {
            let named = value.as_str().filter(|_| kind != "theme").unwrap_or(&self.game().vm.theme().id);
            if let Ok(definition) = definitions.find(&kind, named) {
                (shown, value) = (definition.title(), definition.id.as_str().into());
            }
            spec.options = definitions.all(&kind).iter().map(|it| it.id.clone()).collect();
        }
        let look = match (value.as_bool(), range(&spec).zip(value.as_f64())) {
            (Some(is_on), _) => Look::Switch(is_on),
            (_, Some(([min, max, _], number))) => {
                let is_share = names.len() == 1 && SPECS.contains_key(&key);
                let text = if is_share { format!("{:.0}%", number * 100.0) } else { number.to_string() };
                Look::Slider(((number - min) / (max - min)) as f32, text)
            }
            _ => Look::Choice(if spec.options.is_empty() { as_typed(&value) } else { shown }),
        };
        let item = Item::new(look, spec.title.clone().unwrap_or_else(|| keys::capitalised(&key))).about(&spec.about);
        vec![item.doing(Command::Change(Box::new(Setting { names, spec, value })))]
    }

    pub(super) fn settings_page(&self) -> Page {
        let mistakes = self.session_factory.preferences.mistakes(self.game()).into_iter().take(3);
        let advice = "Changes hold for now, but are not saved until the file is mended.";
        let mut rows: Vec<_> =
            mistakes.map(|it| vec![Item::new(Look::Alarm, it).doing(Command::Nothing).about(advice)]).collect();
        for (place, (heading, names)) in GROUPS.into_iter().enumerate() {
            rows.push(vec![Item::new(Look::Heading, heading)]);
            if place == 0 {
                let base = &self.game().vm.host.mods[0];
                let specs = Settings::of_mod(base).0.specs;
                let own = base.manifest.settings.iter().filter_map(|(key, ..)| specs.get_key_value(key));
                rows.extend(own.map(|(key, spec)| self.setting_row(vec![key.clone()], spec)));
            }
            rows.extend(names.iter().map(|&name| self.setting_row(vec![name.into()], &SPECS[name])));
            if place == 0 {
                rows.push(vec![
                    Item::button("Controls", Command::Open(Screen::Controls)).about("Change any key or button."),
                ]);
            }
        }
        titled("Settings", 640.0, rows)
    }
}
