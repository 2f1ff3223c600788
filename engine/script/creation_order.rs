//! A serial number for each table, function, coroutine and handle, which orders such keys in `pairs` and `next`.
//!
//! Addresses differ from run to run, but the order in which a script creates its objects does not. The VM's allocation
//! hook records each serial by address. An address that is reused gets a new serial, so freeing needs no hook.

use std::cell::RefCell;
use std::ffi::{c_int, c_void};

use mlua::{AnyUserData, Function, Lua, Table, Value, ffi};
use rustc_hash::FxHashMap;

/// No two objects start within the same slot of this many bytes.
const SLOT_SIZE: usize = 16;
const SLOTS_PER_BLOCK: usize = 256;
/// `lua_topointer` gives a userdata's payload, which follows a header of this many bytes.
const USERDATA_HEADER_SIZE: usize = 16;

const FIRST_ACTOR_SERIAL: u64 = 1 << 62;
const FIRST_OBJECT_SERIAL: u64 = 1 << 63;
/// Room for the tables nested in one definition.
const SERIALS_PER_DEFINITION: u64 = 1 << 24;

struct Registry {
    next_serial: u64,
    blocks: FxHashMap<usize, Box<[u64; SLOTS_PER_BLOCK]>>,
}

thread_local! {
    /// Shared by the VMs of a thread. A VM never moves to another thread.
    static REGISTRY: RefCell<Registry> =
        RefCell::new(Registry { next_serial: FIRST_OBJECT_SERIAL, blocks: FxHashMap::default() });
}

impl Registry {
    fn find_slot(&mut self, address: usize) -> &mut u64 {
        let slot_index = address / SLOT_SIZE;
        let block = self.blocks.entry(slot_index / SLOTS_PER_BLOCK).or_insert_with(|| Box::new([0; SLOTS_PER_BLOCK]));
        &mut block[slot_index % SLOTS_PER_BLOCK]
    }
}

fn assign_serial(address: usize) {
    // A VM in another thread-local may still allocate while the thread exits.
    _ = REGISTRY.try_with(|registry| {
        let registry = &mut *registry.borrow_mut();
        *registry.find_slot(address) = registry.next_serial;
        registry.next_serial += 1;
    });
}

/// Returns the serial of the object that `pointer`, from `lua_topointer`, identifies.
pub fn get_serial(pointer: *const c_void) -> u64 {
    REGISTRY.with_borrow_mut(|registry| *registry.find_slot(pointer.addr()))
}

unsafe extern "C-unwind" fn record_allocation(
    _state: *mut ffi::lua_State,
    block: *mut c_void,
    _old_size: usize,
    _new_size: usize,
    _memory_category: u8,
    type_tag: c_int,
    _userdata_tag: c_int,
) {
    match type_tag {
        ffi::LUA_TTABLE | ffi::LUA_TFUNCTION | ffi::LUA_TTHREAD => assign_serial(block.addr()),
        ffi::LUA_TUSERDATA => assign_serial(block.addr() + USERDATA_HEADER_SIZE),
        _ => {}
    }
}

/// Starts numbering the objects of `lua`, a new VM, beginning with its standard library.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    // SAFETY: the state is live while `lua` is locked, and the hook does not call into the VM.
    lua.exec_raw_lua(|raw| unsafe { (*ffi::lua_callbacks(raw.state())).onallocate = Some(record_allocation) });
    number_library(&lua.globals())
}

/// Numbers `library` and everything in it, by name.
fn number_library(library: &Table) -> mlua::Result<()> {
    assign_serial(library.to_pointer().addr());
    let mut members: Vec<(String, Value)> = library.pairs().collect::<mlua::Result<_>>()?;
    members.sort_unstable_by(|(first_name, _), (second_name, _)| first_name.cmp(second_name));
    for (_, member) in members {
        match member {
            Value::Table(table) if table != *library => number_library(&table)?,
            Value::Function(function) => assign_serial(function.to_pointer().addr()),
            _ => {}
        }
    }
    Ok(())
}

// The engine creates definitions' tables and actors' handles on first use, which may be in a `draw`, and caches them.
// Their serials therefore come from their identity and not from the moment of their creation.

/// Runs `create_table`, numbering the tables that it allocates by the `sequence_number` of their definition.
pub fn number_definition<T>(sequence_number: u64, create_table: impl FnOnce() -> T) -> T {
    let swap_next_serial =
        |serial| REGISTRY.with_borrow_mut(|registry| std::mem::replace(&mut registry.next_serial, serial));
    let resumed_serial = swap_next_serial(sequence_number * SERIALS_PER_DEFINITION);
    let table = create_table();
    swap_next_serial(resumed_serial);
    table
}

/// Numbers an actor's `handle` by `actor_id`.
pub fn number_actor(handle: &AnyUserData, actor_id: u64) {
    REGISTRY
        .with_borrow_mut(|registry| *registry.find_slot(handle.to_pointer().addr()) = FIRST_ACTOR_SERIAL + actor_id);
}

/// Returns a Lua function of two objects that tells whether the first has the lower serial.
pub fn create_comparator(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn compare(state: *mut ffi::lua_State) -> c_int {
        // SAFETY: the VM calls this with room for a result, and `lua_topointer` accepts an index without a value.
        unsafe {
            let is_earlier = get_serial(ffi::lua_topointer(state, 1)) < get_serial(ffi::lua_topointer(state, 2));
            ffi::lua_pushboolean(state, is_earlier.into());
        }
        1
    }
    // SAFETY: as above.
    unsafe { lua.create_c_function(compare) }
}
