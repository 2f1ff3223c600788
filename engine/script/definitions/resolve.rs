//! Fields that name other definitions, which can be checked only once every mod has loaded.

use std::cell::Cell;
use std::rc::Rc;

use super::DefinitionRegistry;
use crate::mods::Fault;

impl DefinitionRegistry {
    /// Writes each name as a full id.
    ///
    /// A field that names what a mod has removed is dropped. If the field cannot be missing, as a director's mode
    /// cannot, its whole definition goes, which may take others with it.
    pub fn link(&mut self) -> Vec<Fault> {
        let (mut linked, mut orphans, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (kind, known) in &self.kinds {
            for (field, spec) in known.fields.iter().filter(|(_, spec)| spec.has_names()) {
                for (index, definition) in known.all.iter().enumerate() {
                    let Some(mut value) = definition.data.get(field).cloned() else { continue };
                    let (origin, removal) = (definition.origin_of(field), Cell::new(None));
                    let find = |kind: &str, name: &str| {
                        let found = self.find_for(kind, name, &origin.mod_name);
                        Ok(found.inspect_err(|_| removal.set(self.removal(kind, name)))?.id.clone())
                    };
                    match (spec.link(&mut value, &find), removal.get()) {
                        (Ok(()), _) => linked.push((kind.clone(), index, field.clone(), Some(value))),
                        (_, Some(removal)) if spec.required || spec.default.is_some() => {
                            orphans.push((kind.clone(), definition.id.clone(), removal.clone()))
                        }
                        (_, Some(_)) => linked.push((kind.clone(), index, field.clone(), None)),
                        (Err(cause), None) => {
                            faults.push(origin.fault(format!("{kind} {}: {field}: {cause}", definition.id)))
                        }
                    }
                }
            }
        }
        for (kind, index, field, value) in linked {
            let Some(known) = self.kinds.get_mut(&kind) else { continue };
            let data = &mut Rc::make_mut(&mut known.all[index]).data;
            match value {
                Some(value) => data.insert(field, value),
                None => data.remove(&field),
            };
        }
        for (kind, id, origin) in &orphans {
            self.kinds.entry(kind.clone()).and_modify(|known| known.remove(id, origin));
        }
        if orphans.is_empty() { faults } else { self.link() }
    }
}
