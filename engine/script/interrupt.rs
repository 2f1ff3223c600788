//! The VM's interrupt, which runs at every call and every turn of a loop.
//!
//! mlua's own wrapper costs more than most of the steps that it guards. So a plain C function stands in front of it,
//! counts down, reads the running mod's memory, and calls it only when there is something to judge.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::OnceLock;

use mlua::{Lua, ffi};

use super::budget::MEMORY_LIMIT_BYTES;

type Interrupt = unsafe extern "C-unwind" fn(*mut ffi::lua_State, c_int);

/// mlua's, which is the same function for every VM.
static FULL: OnceLock<Interrupt> = OnceLock::new();

thread_local! {
    /// The steps that may pass before the full interrupt is next called.
    pub static STEPS_UNTIL_CHECK: Cell<i64> = const { Cell::new(0) };
    /// The running mod's memory category.
    pub static CATEGORY: Cell<c_int> = const { Cell::new(0) };
}

unsafe extern "C-unwind" fn count_down(state: *mut ffi::lua_State, collecting: c_int) {
    // The collector calls this too, at moments that differ from run to run.
    if collecting >= 0 {
        return;
    }
    STEPS_UNTIL_CHECK.set(STEPS_UNTIL_CHECK.get() - 1);
    // SAFETY: the VM passes its own live state, the category is in range, and `FULL` is what the VM would have called.
    unsafe {
        if STEPS_UNTIL_CHECK.get() < 0 || ffi::lua_totalbytes(state, CATEGORY.get()) > MEMORY_LIMIT_BYTES {
            FULL.get().into_iter().for_each(|full| full(state, collecting));
        }
    }
}

/// Puts the countdown in front of the interrupt that `lua` has just been given.
pub fn install_countdown(lua: &Lua) {
    // SAFETY: the state is live while `lua` is locked, and this swaps one function pointer for another of its type.
    lua.exec_raw_lua(|raw| unsafe {
        let interrupt = &mut (*ffi::lua_callbacks(raw.state())).interrupt;
        if let Some(full) = interrupt.replace(count_down) {
            FULL.get_or_init(|| full);
        }
    });
}
