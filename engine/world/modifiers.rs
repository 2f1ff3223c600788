//! Timed factors on an actor's stats. The same source refreshes its factor rather than stacking it.

use std::rc::Rc;

#[derive(Debug, Clone)]
pub struct Modifier {
    pub stat: Rc<str>,
    pub source: Rc<str>,
    pub factor: f64,
    /// The first tick on which it no longer counts.
    pub until: u64,
    /// Stands for the mod that applied it.
    pub account: u64,
}

impl Modifier {
    pub fn refreshes(&self, old: &Self) -> bool {
        self.stat == old.stat && self.source == old.source
    }
}

#[derive(Debug, Clone, Default)]
pub struct Modifiers(Vec<Modifier>);

impl Modifiers {
    pub fn apply(&mut self, modifier: Modifier) {
        self.0.retain(|old| !modifier.refreshes(old));
        self.0.push(modifier);
    }

    #[inline]
    pub fn expire(&mut self, tick: u64) {
        self.0.retain(|modifier| modifier.until > tick);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Modifier> {
        self.0.iter()
    }

    /// The product of all factors on `stat`, kept within bounds that physics can honour.
    #[inline]
    pub fn factor(&self, stat: &str) -> f64 {
        let factors = self.0.iter().filter(|modifier| &*modifier.stat == stat).map(|modifier| modifier.factor);
        factors.product::<f64>().min(100.0)
    }
}
