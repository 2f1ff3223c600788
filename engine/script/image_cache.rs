//! Mods' pictures, decoded when first named. A picture's id is `mod:path`.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::mods::{Fault, Mod, SourceLocation, unknown_name};
use crate::render::Picture;

/// A PNG of a few kilobytes can unpack to 16 MB, so the limit on files is not enough.
const MAX_DECODED_BYTES: usize = 256 << 20;

pub struct ImageCache {
    mods: Vec<Arc<Mod>>,
    decoded: RefCell<FxHashMap<String, Rc<Picture>>>,
    /// The ids that the theme has other pictures for.
    stand_ins: RefCell<FxHashMap<String, String>>,
}

impl ImageCache {
    pub fn new(mods: Vec<Arc<Mod>>) -> Self {
        Self { mods, decoded: RefCell::default(), stand_ins: RefCell::default() }
    }

    /// The id of a readable picture, as the mod `asker` names it: by a path within itself, or by an id.
    pub fn resolve(&self, name: &str, asker: &str) -> Result<String, String> {
        let id = id_of(name, asker);
        self.get(&id).map(|_| id)
    }

    /// The picture that [`resolve`](Self::resolve) would name.
    pub fn find(&self, name: &str, asker: &str) -> Result<Rc<Picture>, String> {
        self.get(&id_of(name, asker))
    }

    /// Shows the picture `other` wherever `id` is asked for. One of a mod that is not on is passed over.
    pub fn stand_in(&self, id: &str, other: String) -> Result<(), String> {
        if id.split_once(':').is_none_or(|(name, _)| self.mods.iter().any(|owner| owner.name() == name)) {
            self.locate(id)?;
            self.stand_ins.borrow_mut().insert(id.into(), other);
        }
        Ok(())
    }

    pub fn get(&self, id: &str) -> Result<Rc<Picture>, String> {
        let stand_ins = self.stand_ins.borrow();
        let id = stand_ins.get(id).map_or(id, String::as_str);
        if let Some(picture) = self.decoded.borrow().get(id) {
            return Ok(picture.clone());
        }
        let (owner, file) = self.locate(id)?;
        let is_own = |other: &str| other.split(':').next() == Some(owner.name());
        if self.decoded.borrow().iter().filter(|(id, _)| is_own(id)).map(|(_, it)| it.bytes()).sum::<usize>()
            >= MAX_DECODED_BYTES
        {
            return Err(format!("{file}: a mod's pictures may unpack to {} MB together", MAX_DECODED_BYTES >> 20));
        }
        let picture = Rc::new(decode(owner, file).map_err(|fault| format!("{file}: {}", fault.cause))?);
        self.decoded.borrow_mut().insert(id.into(), picture.clone());
        Ok(picture)
    }

    /// Checks the files of the pictures that `older` had in use, so that a broken one fails a reload and not a frame.
    pub fn check_those_used_by(&self, older: &ImageCache) -> Result<(), Fault> {
        let mut used: Vec<(String, Rc<Picture>)> = older.decoded.borrow().clone().into_iter().collect();
        used.sort_by(|a, b| a.0.cmp(&b.0));
        for (id, picture) in used {
            let (Ok((owner, file)), Ok((before, _))) = (self.locate(&id), older.locate(&id)) else { continue };
            let picture =
                if owner.files.0[file] == before.files.0[file] { picture } else { Rc::new(decode(owner, file)?) };
            self.decoded.borrow_mut().insert(id.clone(), picture);
        }
        Ok(())
    }

    fn locate<'a>(&self, id: &'a str) -> Result<(&Mod, &'a str), String> {
        let (name, file) = id.split_once(':').unwrap_or(("", id));
        let owner = self.mods.iter().find(|owner| owner.name() == name);
        let owner = owner.ok_or_else(|| unknown_name("mod", name, self.mods.iter().map(|known| known.name())))?;

        match owner.files.0.get_key_value(file).filter(|(file, _)| is_picture(file)) {
            Some(_) => Ok((owner, file)),
            None => Err(unknown_name("picture", file, owner.files.0.keys().filter(|file| is_picture(file)))),
        }
    }
}

fn id_of(name: &str, asker: &str) -> String {
    let path = name.strip_prefix("./").unwrap_or(name).replace('\\', "/");
    if path.contains(':') { path } else { [asker, &path].join(":") }
}

pub fn is_picture(file: &str) -> bool {
    [".png", ".svg"].iter().any(|extension| file.to_lowercase().ends_with(extension))
}

pub fn decode(owner: &Mod, file: &str) -> Result<Picture, Fault> {
    let origin: SourceLocation = owner.origin(file, 0);
    let is_png = file.to_lowercase().ends_with(".png");
    let picture =
        if is_png { Picture::from_png(&owner.files.0[file]) } else { Picture::from_svg(&owner.files.text(&origin)?) };
    picture.map_err(|cause| origin.fault(cause))
}
