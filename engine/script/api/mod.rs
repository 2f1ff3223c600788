//! The bindings, one file to a subject. They check, convert and forward; the work is done elsewhere.

mod actor;
mod arguments;
mod bodies;
mod controls;
mod define;
mod effects;
mod level;
mod maze;
mod rules;
mod segments;
mod toolkit;
mod tree;
mod ui;
mod userdata;

use std::rc::Rc;

use mlua::{AnyUserData, Lua};

pub use actor::ActorHandle;
pub use arguments::{Finite, cell_table};
pub use controls::Controls;
pub use define::install_define;
use userdata::UserDataBuilder;

use super::context::ScriptContext;

/// The `world` of callbacks. Like the other handles it holds nothing, and reaches the game through the host.
struct WorldHandle;

/// Registers every class, and returns `world` and `ui`.
pub fn install(lua: &Lua, host: &Rc<ScriptContext>) -> mlua::Result<(AnyUserData, AnyUserData)> {
    UserDataBuilder::register(lua, host, "world", Some(WorldHandle), |class| {
        level::bind(class);
        rules::bind(class);
        segments::bind(class);
        toolkit::bind(class);
        tree::bind_world(class);
        actor::bind_world(class);
        bodies::bind_world(class);
        effects::bind(class);
    })?;
    UserDataBuilder::register(lua, host, "actor", None, |class| {
        actor::bind(class);
        bodies::bind_actor(class);
    })?;
    UserDataBuilder::register(lua, host, "controls", None, controls::bind)?;
    UserDataBuilder::register(lua, host, "maze", None, maze::bind)?;
    UserDataBuilder::register(lua, host, "tree", None, tree::bind)?;
    UserDataBuilder::register(lua, host, "ui", Some(ui::UiHandle), ui::bind)?;
    actor::forget_handles(lua)?;
    Ok((lua.create_any_userdata(WorldHandle)?, lua.create_any_userdata(ui::UiHandle)?))
}
