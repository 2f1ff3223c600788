//! Defining, patching, replacing and removing.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::{
    Callback, Change, Declaration, DeclarationKind, Definition, DefinitionRegistry, FindPicture, Kind, RawField,
    RawFieldValue, is_name_letter,
};
use crate::mods::{Fault, SourceLocation, unknown_name};
use crate::script::schema::Type;
use crate::script::terrain::REQUIRED_TERRAIN_IDS;

impl DefinitionRegistry {
    /// Carries out a declaration. Its sound fields are kept even if others are faulty, so that all faults show at once.
    pub fn declare(
        &mut self,
        verb: DeclarationKind,
        declaration: Declaration<'_>,
        find_picture: FindPicture<'_>,
    ) -> Vec<Fault> {
        let Declaration { kind, name, owner, origin, mut fields } = declaration;
        let id = match verb {
            DeclarationKind::Define => self.add(kind, name, &origin),
            // Two mods that know nothing of each other may both have a view on one thing.
            _ if self.removal(kind, name).is_some() => return Vec::new(),
            _ => self.find_for(kind, name, &origin.mod_name).map(|definition| definition.id.clone()),
        };
        let (id, known) = match (id, self.kinds.get_mut(kind)) {
            (Ok(id), Some(known)) => (id, known),
            (id, _) => return Vec::from_iter(id.err().map(|cause| origin.fault(cause))),
        };
        let is_foreign = id.split(':').next() != Some(&origin.mod_name);
        let mut record = |field: &str, origin: &SourceLocation| {
            let change = || Change { kind: kind.into(), id: id.clone(), field: field.into(), origin: origin.clone() };
            self.changes.extend(is_foreign.then(change));
        };

        if let Some(remove) =
            fields.extract_if(.., |given| verb == DeclarationKind::Patch && given.name == "remove").next()
        {
            let refusal = match remove.value {
                RawFieldValue::Data(Value::Bool(false)) => None,
                RawFieldValue::Data(Value::Bool(true)) if kind == "terrain" && REQUIRED_TERRAIN_IDS.contains(&&*id) => {
                    Some(format!("{id} cannot be removed, since every maze is made of it"))
                }
                RawFieldValue::Data(Value::Bool(true)) => {
                    record("remove", &remove.origin);
                    known.remove(&id, &remove.origin);
                    return Vec::new();
                }
                _ => Some("remove must be true or false".into()),
            };
            if let Some(cause) = refusal {
                return vec![remove.origin.fault(cause)];
            }
        }
        let index = known.by_id[&id];
        if verb == DeclarationKind::Replace {
            record("replace", &origin);
            let replaced = &known.all[index];
            known.all[index] = Rc::new(known.blank(&id, &replaced.origin, replaced.sequence_number));
        }
        let (specs, definition) = (&known.fields, Rc::make_mut(&mut known.all[index]));
        let is_missing =
            |field: &str| !definition.origins.contains_key(field) && fields.iter().all(|given| given.name != field);
        let missing =
            specs.iter().filter(|(field, spec)| verb != DeclarationKind::Patch && spec.required && is_missing(field));
        let mut faults: Vec<Fault> =
            missing.map(|(field, _)| origin.fault(format!("{kind} {id} needs {field}"))).collect();

        let mut set = |RawField { name, origin, value }: RawField| -> Result<(), String> {
            let spec = specs.get(&name).ok_or_else(|| unknown_name("field", &name, specs.keys()))?;
            match value {
                RawFieldValue::Function(function) if spec.kind() == Type::Function => {
                    let label = format!("{name} of {kind} {id}");
                    let callback =
                        Callback { function, owner, origin: origin.clone(), label, failure: OnceCell::new() };
                    definition.callbacks.insert(name.clone(), Rc::new(callback));
                }
                RawFieldValue::Function(_) => return Err(format!("{name} takes a plain value, not a function")),
                // A table cannot hold nil, so this is how a patch takes a field away.
                RawFieldValue::Data(Value::Bool(false)) if spec.may_be_missing() => {
                    definition.callbacks.remove(&name);
                    definition.data.remove(&name);
                }
                RawFieldValue::Data(value) => {
                    let value = match spec.check(&name, &value)? {
                        Value::String(file) if spec.kind() == Type::Picture => find_picture(&file, &origin)?.into(),
                        value => value,
                    };
                    definition.data.insert(name.clone(), value);
                }
            }
            record(&name, &origin);
            definition.origins.insert(name, origin);
            Ok(())
        };
        for given in fields {
            let origin = given.origin.clone();
            faults.extend(set(given).err().map(|cause| origin.fault(format!("{kind} {id}: {cause}"))));
        }
        faults
    }

    /// Makes room for a new definition, and returns its id.
    fn add(&mut self, kind: &str, name: &str, origin: &SourceLocation) -> Result<String, String> {
        let name = name.strip_prefix(&format!("{}:", origin.mod_name)).unwrap_or(name);
        let id = format!("{}:{name}", origin.mod_name);
        if name.contains(':') {
            return Err(format!("'{name}' is another mod's id; to change it, use patch.{kind}"));
        } else if !(1..=64).contains(&name.len()) || !name.chars().all(is_name_letter) {
            return Err(format!("{name:?} is not a name; use up to 64 letters, digits, _ and -"));
        }
        let Some(known) = self.kinds.get_mut(kind) else { return Ok(id) };
        match known.by_id.get(&id).map(|&index| &known.all[index].origin) {
            // What a map's or a sound's file began, a pack or a script may finish.
            Some(twin) if twin.line == 0 && origin.line > 0 => {}
            Some(twin) => return Err(format!("the {kind} {id} is already defined at {twin}")),
            None => {
                known.by_id.insert(id.clone(), known.all.len());
                self.definition_count += 1;
                known.all.push(Rc::new(known.blank(&id, origin, self.definition_count)));
            }
        }
        Ok(id)
    }
}

impl Kind {
    fn blank(&self, id: &str, origin: &SourceLocation, sequence_number: u64) -> Definition {
        let (callbacks, origins) = (BTreeMap::new(), BTreeMap::new());
        Definition {
            id: id.into(),
            origin: origin.clone(),
            data: self.defaults(),
            callbacks,
            origins,
            sequence_number,
            as_table: OnceCell::new(),
        }
    }
}
