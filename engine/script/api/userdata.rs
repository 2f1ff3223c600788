//! Registers a handle's methods and fields, so that a misspelt one is answered with the nearest name.

use std::rc::Rc;

use mlua::{
    Error, FromLua, FromLuaMulti, IntoLua, IntoLuaMulti, Lua, LuaString, MetaMethod, Result, UserDataFields,
    UserDataMethods, UserDataRegistry, Value,
};
use rustc_hash::FxHashMap;

use crate::mods::unknown_name;
use crate::script::context::ScriptContext;

type Getter<T> = Box<dyn Fn(&ScriptContext, &Lua, &T) -> Result<Value>>;

pub struct UserDataBuilder<'a, T> {
    registry: &'a mut UserDataRegistry<T>,
    host: Rc<ScriptContext>,
    names: Vec<&'static str>,
    fields: Vec<(&'static str, Getter<T>)>,
}

impl<T: 'static> UserDataBuilder<'_, T> {
    /// mlua looks for members through a function of its own once a class has a field, which costs a call on every use.
    /// Where all handles are the same, as `alike` is, methods stay in a plain table and fields are what that lacks.
    pub fn register(
        lua: &Lua,
        host: &Rc<ScriptContext>,
        name: &'static str,
        alike: Option<T>,
        bind: impl FnOnce(&mut UserDataBuilder<'_, T>),
    ) -> Result<()> {
        let (methods, mut members) = (lua.create_table()?, Default::default());
        lua.register_userdata_type::<T>(|registry| {
            let mut class = UserDataBuilder { registry, host: host.clone(), names: Vec::new(), fields: Vec::new() };
            bind(&mut class);
            let UserDataBuilder { registry, names, mut fields, .. } = class;
            for (field, get) in fields.extract_if(.., |_| alike.is_none()) {
                let host = host.clone();
                registry.add_field_method_get(field, move |lua, this| get(&host, lua, this));
            }
            members = (names, fields);
            registry.add_meta_field(MetaMethod::Index, methods.clone());
            registry.add_meta_method(MetaMethod::ToString, move |_, _, ()| Ok(name));
            registry.add_meta_method(MetaMethod::NewIndex, move |_, _, key: String| -> Result<()> {
                let advice = if key == "health" { "use hurt or heal" } else { "keep your own values in state" };
                Err(Error::runtime(format!("{name}.{key} cannot be set; {advice}")))
            });
        })?;
        let ((names, fields), host) = (members, host.clone());
        host.members.borrow_mut().insert(name, names.clone());
        let fields: FxHashMap<_, _> = fields.into_iter().map(|(field, get)| (field.as_bytes(), get)).collect();
        let missing =
            move |lua: &Lua, (_, key): (Value, LuaString)| match fields.get(&*key.as_bytes()).zip(alike.as_ref()) {
                Some((get, this)) => get(&host, lua, this),
                None => Err(Error::runtime(format!(
                    "{name} has an {}",
                    unknown_name("member", &key.to_string_lossy(), &names)
                ))),
            };
        methods.set_metatable(Some(lua.create_table_from([("__index", lua.create_function(missing)?)])?))
    }

    pub fn method<A: FromLuaMulti, R: IntoLuaMulti>(
        &mut self,
        name: &'static str,
        call: impl Fn(&ScriptContext, &Lua, &T, A) -> Result<R> + 'static,
    ) {
        let host = self.host.clone();
        self.names.push(name);
        self.registry.add_method(name, move |lua, this, arguments| call(&host, lua, this, arguments));
    }

    /// All fields share one copy of mlua's wrapper. A frame starts with cold caches, and pays for each copy that it runs.
    pub fn field<R: IntoLua>(
        &mut self,
        name: &'static str,
        get: impl Fn(&ScriptContext, &Lua, &T) -> Result<R> + 'static,
    ) {
        self.names.push(name);
        self.fields.push((name, Box::new(move |host, lua, this| get(host, lua, this)?.into_lua(lua))));
    }

    pub fn setter<A: FromLua>(
        &mut self,
        name: &'static str,
        set: impl Fn(&ScriptContext, &T, A) -> Result<()> + 'static,
    ) {
        let host = self.host.clone();
        self.registry.add_field_method_set(name, move |_, this, value| set(&host, this, value));
    }
}
