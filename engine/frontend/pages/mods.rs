//! The mods that there are, on or off, and each one's settings and errors.

use super::titled;
use crate::Setup;
use crate::frontend::Frontend;
use crate::frontend::menu::{Command, Item, Look, Menu, Page, Screen, Setting};
use crate::mods::{DiscoveredMod, Fault, ModResolver, ModSource};
use crate::script::{Settings, Spec};

pub struct ModEntry {
    found: DiscoveredMod,
    is_on: bool,
}

/// Those named on the command line, then those installed, then the bundled ones.
pub fn list_mods(Setup { mod_resolver, .. }: &Setup) -> Vec<ModEntry> {
    let named = mod_resolver.wanted.iter().map(|wanted| (mod_resolver.find(wanted), true));
    let installed = mod_resolver.installed_mods().into_iter().map(|found| (found, true));
    let bundled = ModResolver::bundled_names().map(|name| (mod_resolver.find(&ModSource::Named(name.into())), false));
    let mut entries: Vec<ModEntry> = Vec::new();
    for (found, is_installed) in named.chain(installed).chain(bundled) {
        let is_on = mod_resolver.is_on(found.name(), is_installed)
            && mod_resolver.without.iter().all(|name| name != found.name());
        if entries.iter().all(|other| other.found.name() != found.name()) {
            entries.push(ModEntry { found, is_on });
        }
    }
    entries
}

impl ModEntry {
    fn title(&self) -> String {
        match &self.found.read {
            Ok(it) => format!("{}  {}", it.manifest.title.as_deref().unwrap_or(it.name()), it.manifest.version),
            Err(_) => self.found.name().rsplit(['/', '\\']).next().unwrap_or_default().into(),
        }
    }

    fn description(&self) -> &str {
        self.found.read.as_ref().map_or("It cannot be read.", |it| &it.manifest.description)
    }

    fn settings(&self) -> crate::script::Fields {
        self.found.read.as_ref().map(|it| Settings::of_mod(it).0.specs).unwrap_or_default()
    }
}

impl Frontend {
    /// Those of loading, and those of the run that was left for the title.
    fn faults_of(&self, entry: &ModEntry) -> Vec<Fault> {
        let all = self.suspended.iter().chain([&self.session]).flat_map(|session| session.game.faults());
        let mut own: Vec<Fault> = Vec::from_iter(entry.found.read.clone().err());
        for fault in all.filter(|fault| fault.mod_name == entry.found.name() || fault.mod_name == entry.found.place) {
            own.extend((!own.contains(&fault)).then_some(fault));
        }
        own
    }

    fn switch_of(&self, entry: &ModEntry, label: String) -> Item {
        let (name, value) = (entry.found.name(), entry.is_on.into());
        let is_needed = !entry.is_on && self.game().vm.find_mod_index(name).is_ok();
        let about = if is_needed {
            "It loads all the same: another mod or the command line asks for it."
        } else {
            entry.description()
        };
        let setting = Setting { names: vec!["mods".into(), name.into()], spec: Spec::for_value(true.into()), value };
        Item::new(Look::Switch(entry.is_on), label).about(about).doing(Command::Change(Box::new(setting)))
    }

    pub(super) fn mods_page(&self, menu: &Menu) -> Page {
        let row = |entry: &ModEntry| {
            let more = match self.faults_of(entry).len() {
                0 if entry.settings().is_empty() => "About".into(),
                0 => "Settings".into(),
                1 => "⚠ 1 error".into(),
                count => format!("⚠ {count} errors"),
            };
            let details =
                Item::button(more, Command::Open(Screen::Mod(entry.found.name().into()))).about(entry.description());
            vec![self.switch_of(entry, entry.title()).weighing(3.0), details]
        };
        let directory_hint =
            self.session_factory.home.as_ref().map(|home| format!(", or put it in {}", home.mods().display()));
        let advice = format!("To install a mod, drop its zip on this window{}.", directory_hint.unwrap_or_default());
        let advice = vec![Item::new(Look::Text, advice).doing(Command::Nothing)];
        titled("Mods", 640.0, menu.mods.iter().map(row).chain([advice]).collect())
    }

    pub(super) fn mod_page(&self, menu: &Menu, name: &str) -> Page {
        let Some(entry) = menu.mods.iter().find(|entry| entry.found.name() == name) else {
            return titled("Mods", 640.0, vec![vec![Item::button("This mod is gone", Command::Back)]]);
        };
        let mut rows = vec![vec![self.switch_of(entry, "In use".into())]];
        let names = |key: &String| vec!["mod_settings".into(), name.into(), key.clone()];
        rows.extend(entry.settings().iter().map(|(key, spec)| self.setting_row(names(key), spec)));
        let told = |fault: Fault| {
            let text: String =
                fault.to_string().lines().take(6).collect::<Vec<_>>().join("\n").chars().take(500).collect();
            vec![
                Item::new(Look::Alarm, text)
                    .doing(Command::Nothing)
                    .about("Fix and save the file, and this will clear."),
            ]
        };
        rows.extend(self.faults_of(entry).into_iter().map(told));
        if entry.found.read.is_ok() {
            let reset = Item::button("Reset saved data", Command::Open(Screen::ConfirmReset(name.into())));
            rows.push(vec![reset.about("The mod starts afresh in every mode. Its settings stay.")]);
        }
        let is_bundled = entry.found.place == format!("mods/{name}");
        let place =
            if is_bundled { "It comes with the game.".into() } else { format!("It is in {}.", entry.found.place) };
        rows.push(vec![Item::new(Look::Text, place).doing(Command::Nothing)]);
        titled(entry.title(), 640.0, rows)
    }
}

pub(super) fn build_reset_page(name: &str) -> Page {
    let explanation = format!(
        "This deletes what {name} has saved, in every mode, and ends any run that is using it. It cannot be undone. \
        Your other progress stays."
    );
    let buttons =
        vec![Item::button("Cancel", Command::Back), Item::button("Reset", Command::ResetModData(name.into()))];
    titled("Reset saved data?", 480.0, vec![vec![Item::new(Look::Text, explanation)], buttons])
}
