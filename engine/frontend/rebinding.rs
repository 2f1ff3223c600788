//! Giving an action another key.

use super::Frontend;
use crate::script::keys;

impl Frontend {
    pub(super) fn names_of_keys(&self, mode_id: &str) -> Vec<String> {
        vec!["keys".into(), self.session_factory.preferences.name_for_keys(mode_id).into()]
    }

    pub(super) fn is_listening(&self) -> bool {
        self.menus.last().is_some_and(|menu| menu.listening.is_some())
    }

    /// Binds `key`, if one is being waited for. An action that had it gets the keys that it replaces, so none is lost.
    pub(super) fn take_binding(&mut self, key: &str) -> bool {
        let Some(menu) = self.menus.last_mut() else { return false };
        let (Some((action, on_pad)), mode) = (menu.listening.take(), menu.mode.clone()) else { return false };
        if keys::is_on_pad(key) != on_pad || keys::all().all(|known| known != key) {
            return true;
        }
        let (mut changed, bound) = (self.session_factory.preferences.keys(&mode), self.bound_keys(&mode));
        let (replaced, kept): (Vec<_>, Vec<_>) =
            bound.get(&*action).into_iter().flatten().cloned().partition(|own| keys::is_on_pad(own) == on_pad);
        for (other, own) in bound.iter().filter(|(other, own)| ***other != action && own.iter().any(|it| it == key)) {
            let mut rest: Vec<_> = own.iter().filter(|it| *it != key).cloned().collect();
            if rest.iter().all(|it| keys::is_on_pad(it) != on_pad) {
                rest.extend(replaced.first().cloned());
            }
            changed.insert(other.to_string(), rest);
        }
        changed.insert(action, [key.to_owned()].into_iter().chain(kept).collect());
        self.change(&self.names_of_keys(&mode), changed.into_iter().collect());
        self.chime(true);
        true
    }

    /// Each action of a mode, with the keys that it has now.
    pub(super) fn bound_keys(&self, mode_id: &str) -> keys::Actions {
        let rules = self.game().definitions().find("mode", mode_id).ok().and_then(|mode| mode.rules().ok());
        let (actions, changed) =
            (rules.map(|rules| rules.actions).unwrap_or_default(), self.session_factory.preferences.keys(mode_id));
        actions.keys().map(|action| (action.clone(), keys::keys_of(action, &changed, &actions).into())).collect()
    }
}
