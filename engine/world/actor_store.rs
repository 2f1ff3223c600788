//! Where actors are kept. Ids are generational, so one that outlives its actor never finds another.

use super::Actor;

/// Names one actor for the whole of a run.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId(pub(crate) u64);

impl ActorId {
    /// Room for every mod to have its limit.
    const SLOT_BITS: u32 = 23;

    #[inline]
    pub(crate) fn slot(self) -> usize {
        (self.0 & ((1 << Self::SLOT_BITS) - 1)) as usize
    }
}

#[derive(Debug, Clone, Default)]
pub struct ActorStore {
    slots: Vec<Option<Actor>>,
    vacant: Vec<usize>,
    spawned: u64,
    /// Counts arrivals, departures and moves, so that the spatial index knows when it is stale.
    pub changes: u64,
}

impl ActorStore {
    pub fn add(&mut self, mut actor: Actor) -> ActorId {
        let slot = self.vacant.pop().unwrap_or(self.slots.len());
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        self.spawned += 1;
        self.changes += 1;
        actor.id = ActorId(self.spawned << ActorId::SLOT_BITS | slot as u64);
        self.slots[slot].insert(actor).id
    }

    pub fn remove(&mut self, id: ActorId) {
        if self.get(id).is_some() {
            self.slots[id.slot()] = None;
            self.vacant.push(id.slot());
            self.changes += 1;
        }
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.vacant.clear();
        self.changes += 1;
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slots.get(id.slot())?.as_ref().filter(|actor| actor.id == id)
    }

    #[inline]
    pub fn get_mut(&mut self, id: ActorId) -> Option<&mut Actor> {
        self.slots.get_mut(id.slot())?.as_mut().filter(|actor| actor.id == id)
    }

    /// The account of whatever is in each slot, or 0.
    pub fn accounts(&self) -> impl Iterator<Item = u64> {
        self.slots.iter().map(|slot| slot.as_ref().map_or(0, |actor| actor.account))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.slots.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Actor> {
        self.slots.iter_mut().flatten()
    }
}
