//! Questions that a game can be asked between ticks.

use serde_json::Value;

use super::{Error, Game, Progress};
use crate::maze::{Fingerprint, LevelCode};
use crate::script::{BudgetKind, DefinitionRegistry, Phase, Vm, keys};

impl Game {
    /// The id of the mode in play.
    pub fn mode_id(&self) -> &str {
        &self.vm.mode().definition.id
    }

    /// The code by which the level in play can be shared, if its mode has given it one.
    pub fn level_code(&self) -> Option<LevelCode> {
        self.run.code.get().filter(|&(_, map)| map == self.world().map_number).map(|(code, _)| code)
    }

    /// A copy of a mod's `state`, or `Null` if there is no such mod.
    pub fn state(&self, mod_name: &str) -> Value {
        self.progress().memory.mods.remove(mod_name).unwrap_or_default()
    }

    /// Everything that the scripts remember, to be saved or given to [`Setup::progress`](crate::Setup::progress).
    pub fn progress(&self) -> Progress {
        self.vm.serialize_mod_states();
        Progress { memory: self.run.memory.borrow().clone() }
    }

    /// A hash of the world and of all that scripts remember. It is equal wherever the same run is repeated.
    pub fn hash(&self) -> u64 {
        self.vm.serialize_mod_states();
        self.run.memory.borrow().fingerprint(self.world().fingerprint(Fingerprint::default())).finish()
    }

    /// A field of a definition, and the place that last set it, as `mod/file:line`.
    ///
    /// ```
    /// let game = mazewright::Game::setup().mod_script("dry", "\npatch.terrain('mud', { cost = 2 })").start()?;
    /// assert_eq!(game.field("terrain", "mud", "cost")?, (2.into(), "dry/init.lua:2".into()));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn field(&self, kind: &str, name: &str, field: &str) -> Result<(Value, String), Error> {
        let definitions = self.vm.host.definitions.borrow();
        let definition = definitions.find(kind, name).map_err(Error::Request)?;
        Ok((definition.data.get(field).cloned().unwrap_or_default(), definition.origin_of(field).to_string()))
    }

    /// What each field of each kind of definition may be. The checks at load are made from this.
    pub fn kinds(&self) -> Value {
        let definitions = self.definitions();
        let describe = |kind: String| Some((kind.clone(), serde_json::to_value(definitions.fields(&kind).ok()?).ok()?));
        definitions.kinds().into_iter().filter_map(describe).collect()
    }

    /// Runs a line of Lua as one of the mods, with `world` in reach, and returns its first value.
    ///
    /// ```
    /// let mut game = mazewright::Game::setup().map("S..G").start()?;
    /// game.evaluate("base", "world:seated():hurt(25)")?;
    /// assert_eq!(game.evaluate("base", "world:seated().health")?, 75);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn evaluate(&mut self, mod_name: &str, line: &str) -> Result<Value, Error> {
        let value = self.run_line(mod_name, line).map(|mut values| values.pop_front().unwrap_or_default());
        value.and_then(|value| Vm::to_json(&value, "the value")).map_err(Error::Request)
    }

    pub(crate) fn run_line(&mut self, mod_name: &str, line: &str) -> Result<mlua::MultiValue, String> {
        self.note_edit("a line of Lua was run");
        let values = self.vm.evaluate(mod_name, line);
        self.flush_events_and_reports();
        values
    }

    /// Puts a result to the director as if a level had just ended that way, and returns its decision.
    ///
    /// ```
    /// use mazewright::{Game, json};
    ///
    /// let mut game = Game::setup().director("threshold").start()?;
    /// let decision = game.ask_director(&json!({ "precision": 1, "speed": 1 }))?;
    /// assert!(decision["difficulty"].as_f64() > Some(0.3));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn ask_director(&mut self, result: &Value) -> Result<Value, Error> {
        self.end_recording("the director was asked");
        let mode = self.vm.mode();
        let consult = mode.definition.callback("consult").filter(|_| mode.director.is_some());
        let consult = consult.ok_or_else(|| Error::Request(format!("{} has no director to ask", self.mode_id())))?;
        let result = self.vm.to_lua(&mode.check_result(result).map_err(Error::Request)?);
        let decision =
            self.vm.call(&consult, BudgetKind::Large, result).ok().filter(|decision: &mlua::Value| !decision.is_nil());
        Vm::to_json(&decision.ok_or_else(|| Error::Mods(self.faults()))?, "the decision").map_err(Error::Request)
    }

    /// Has the director fit its calibration to `reports`, and returns the contents of a pack file.
    pub(crate) fn fit_director(&self, reports: Vec<Value>, options: &Value) -> Result<Value, Error> {
        let fit = self.vm.mode().director.as_ref().and_then(|director| director.definition.callback("fit"));
        let fit =
            fit.ok_or_else(|| Error::Request(format!("this director of {} has nothing to calibrate", self.mode_id())))?;
        let arguments = (self.vm.to_lua(&reports.into()), self.vm.to_lua(options));
        let fitted = self.run.during(Phase::Watching, || {
            self.vm.call::<(mlua::Value, Option<String>)>(&fit, BudgetKind::Large, arguments)
        });
        match fitted.map_err(|_| Error::Mods(self.faults()))? {
            (_, Some(refusal)) => Err(Error::Request(refusal)),
            (pack, None) => Vm::to_json(&pack, "the calibration").map_err(Error::Request),
        }
    }

    /// Whether the mode has gone on for longer than its `tick_limit` without finishing a level.
    pub(crate) fn is_overdue(&self) -> bool {
        self.ticks_since_report as f64 >= self.vm.mode().rules.tick_limit
    }

    pub(crate) fn player_id(&self) -> Option<&str> {
        self.vm.mode().player_id.as_deref()
    }

    /// Whether a simulated player was seated and its script has failed.
    pub(crate) fn has_lost_its_player(&self) -> bool {
        self.vm.mode().player.as_ref().is_some_and(|(play, _)| play.failure.get().is_some())
    }

    /// The actions that a key is bound to.
    pub(crate) fn actions_for_key(&self, key: &str) -> Vec<String> {
        let (actions, bindings) = (&self.vm.mode().rules.actions, self.run.bindings.borrow());
        let bound =
            actions.keys().filter(|action| keys::keys_of(action, &bindings, actions).iter().any(|bound| bound == key));
        bound.map(|action| action.to_string()).collect()
    }

    #[cfg(feature = "window")]
    pub(crate) fn rebind(&self, changed: keys::Bindings) {
        self.run.bindings.replace(changed);
        self.scene_builder().forget_kept();
    }

    #[cfg(feature = "window")]
    pub(crate) fn seed(&self) -> u64 {
        self.run.seed
    }

    #[cfg(feature = "window")]
    pub(crate) fn was_edited_in(&self, map_number: u64) -> bool {
        self.edited_map == Some(map_number)
    }

    /// The theme's logo, as RGBA.
    #[cfg(feature = "window")]
    pub(crate) fn logo(&self, side: u32) -> Option<Vec<u8>> {
        Some(self.vm.host.pictures.get(self.vm.theme().logo.as_ref()?).ok()?.draw(side)?.take_demultiplied())
    }

    /// Whether the mode is aimed with the mouse.
    #[cfg(feature = "window")]
    pub(crate) fn uses_pointer(&self) -> bool {
        self.vm.mode().rules.pointer
    }

    #[cfg(feature = "window")]
    pub(crate) fn sound<T: serde::de::DeserializeOwned>(&self, id: &str) -> Option<T> {
        self.vm.host.definitions.borrow().find("sound", id).ok()?.read().ok()
    }

    /// The file that a sound plays, if it was not made from a recipe.
    #[cfg(feature = "window")]
    pub(crate) fn recording(&self, id: &str) -> Option<std::sync::Arc<[u8]>> {
        let origin = self.definitions().find("sound", id).ok()?.origin.clone();
        let source = &self.vm.host.mods[self.vm.find_mod_index(&origin.mod_name).ok()?];
        source.files.0.get(&origin.file).filter(|_| origin.line == 0).cloned()
    }

    pub(crate) fn definitions(&self) -> std::cell::Ref<'_, DefinitionRegistry> {
        self.vm.host.definitions.borrow()
    }
}
