//! `math`'s functions in versions that give the same bits on every system, which the C library's do not.
//! `dialect` names them too.

use std::cell::Cell;
use std::ffi::c_int;

use mlua::{Lua, Table, ffi};

thread_local! {
    /// Whether the running script belongs to a replay of format 1, which was recorded with the system's `pow`.
    pub static USES_SYSTEM_POW: Cell<bool> = const { Cell::new(false) };
}

/// The `^` operator. `luau/portable_pow.h` makes the VM and the compiler call this.
#[unsafe(no_mangle)]
extern "C" fn mazewright_pow(base: f64, exponent: f64) -> f64 {
    if USES_SYSTEM_POW.get() { base.powf(exponent) } else { libm::pow(base, exponent) }
}

/// They are plain C functions, since a checked binding would take several times as long as the sum itself.
macro_rules! portable {
    ($($name:literal => |$state:ident, $x:ident| $result:expr,)*) => {
        pub fn install(lua: &Lua, math: &Table) -> mlua::Result<()> {
            $({
                unsafe extern "C-unwind" fn call($state: *mut ffi::lua_State) -> c_int {
                    // SAFETY: the VM calls this with room for a result, and nothing here needs dropping if it raises.
                    unsafe {
                        let $x = ffi::luaL_checknumber($state, 1);
                        ffi::lua_pushnumber($state, $result);
                    }
                    1
                }
                // SAFETY: as above.
                math.raw_set($name, unsafe { lua.create_c_function(call) }?)?;
            })*
            Ok(())
        }
    };
}

portable! {
    "sin" => |state, x| libm::sin(x),
    "cos" => |state, x| libm::cos(x),
    "tan" => |state, x| libm::tan(x),
    "asin" => |state, x| libm::asin(x),
    "acos" => |state, x| libm::acos(x),
    "atan" => |state, x| libm::atan(x),
    "atan2" => |state, y| libm::atan2(y, ffi::luaL_checknumber(state, 2)),
    "sinh" => |state, x| libm::sinh(x),
    "cosh" => |state, x| libm::cosh(x),
    "tanh" => |state, x| libm::tanh(x),
    "exp" => |state, x| libm::exp(x),
    "pow" => |state, x| libm::pow(x, ffi::luaL_checknumber(state, 2)),
    "log10" => |state, x| libm::log10(x),
    "log" => |state, x| match ffi::luaL_optnumber(state, 2, 0.0) {
        0.0 => libm::log(x),
        2.0 => libm::log2(x),
        10.0 => libm::log10(x),
        base => libm::log(x) / libm::log(base),
    },
}
