//! Each mod's share of the processor and of memory.
//!
//! A step is a call or a turn of a loop, so the step budget runs out at the same place on every machine. The few
//! steps that are slow in themselves are left to the watchdog.

use std::cell::{Cell, RefCell};
use std::hash::{BuildHasher, Hash};
use std::time::{Duration, Instant};

use mlua::{Error, Lua, ffi};
use rustc_hash::FxBuildHasher;

use super::interrupt::{CATEGORY, STEPS_UNTIL_CHECK};
use super::portable_math::USES_SYSTEM_POW;
use super::watchdog::{Watchdog, read_cpu_clock};

/// The memory that one mod may hold.
pub const MEMORY_LIMIT_BYTES: usize = 64 << 20;
/// The VM counts memory in 256 categories, and the first is the engine's.
pub const MAX_MOD_COUNT: usize = 250;

/// Steps are handed to the interrupt this many at a time, and the clock is read in between.
const BATCH: i64 = 32;
/// The limit on the steps of one call together with the calls nested in it, which have budgets of their own.
const MAX_INCLUSIVE_STEP_COUNT: u64 = 300_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BudgetKind {
    /// For a frequent callback. Once a mod's have used this much together in a tick or a frame, no more are made.
    Tick,
    /// Shared by all of a mod's timers in one tick.
    Timers,
    /// For one call that may load a mod or build a level.
    Large,
}

impl BudgetKind {
    fn steps(self) -> i64 {
        [2_000_000, 30_000_000, 30_000_000][self as usize]
    }

    fn time(self) -> Duration {
        Duration::from_secs([1, 4, 4][self as usize])
    }
}

/// What calls on one allowance have used in a tick.
#[derive(Clone, Copy, Default)]
struct Usage {
    step_count: i64,
    wall_time: Duration,
    /// As measured by the watchdog.
    excess_time: Duration,
}

/// What one mod has used.
#[derive(Clone, Copy, Default)]
struct ModUsage {
    /// For `Tick` and for `Timers`.
    spent: [Usage; 2],
    /// Its own running time since that was last taken.
    total: Duration,
}

/// The call that is running.
#[derive(Clone, Copy)]
struct ActiveCall {
    allowance: BudgetKind,
    start_time: Instant,
    /// `BudgetTracker::total_step_count` at its start.
    initial_step_count: u64,
    /// What the mod's earlier calls in this tick have used.
    earlier_usage: Usage,
    watchdog: Watchdog,
}

impl ActiveCall {
    /// The part of `earlier_usage` that comes out of this call's budget.
    fn get_shared_usage(&self) -> Usage {
        if self.allowance == BudgetKind::Timers { self.earlier_usage } else { Usage::default() }
    }

    fn measure_excess(&mut self, elapsed: Duration, total_step_count: u64) -> Duration {
        self.watchdog.measure_excess(self.earlier_usage.wall_time + elapsed, total_step_count, read_cpu_clock)
    }
}

#[derive(Default)]
pub struct BudgetTracker {
    /// The running mod's place in the load order.
    running: Cell<Option<usize>>,
    steps_left: Cell<i64>,
    active_call: Cell<Option<ActiveCall>>,
    /// The steps of all calls so far.
    total_step_count: Cell<u64>,
    uses_system_pow: bool,
    accounts: RefCell<Vec<ModUsage>>,
    /// Whether any account has been drawn on in this tick.
    drawn_on: Cell<bool>,
    /// The time that the running call has spent in other calls.
    nested: Cell<Duration>,
    last_job: Cell<Option<u64>>,
}

impl BudgetTracker {
    pub fn new(mod_count: usize, uses_system_pow: bool) -> Self {
        Self { accounts: vec![ModUsage::default(); mod_count].into(), uses_system_pow, ..Self::default() }
    }

    pub fn next_tick(&self) {
        if self.drawn_on.take() {
            self.accounts.borrow_mut().iter_mut().for_each(|account| account.spent = Default::default());
        }
    }

    pub fn is_spent(&self, owner: usize) -> bool {
        let usage = self.accounts.borrow()[owner].spent[BudgetKind::Tick as usize];
        usage.step_count > BudgetKind::Tick.steps() || usage.excess_time > BudgetKind::Tick.time()
    }

    /// How long each mod's scripts have run since the last call.
    #[cfg(feature = "window")]
    pub fn take_times(&self) -> Vec<Duration> {
        self.accounts.borrow_mut().iter_mut().map(|account| std::mem::take(&mut account.total)).collect()
    }

    pub fn running(&self) -> Option<usize> {
        self.running.get()
    }

    /// Runs `work` on the account of the mod `owner`. Calls may nest.
    pub fn run<R>(
        &self,
        lua: &Lua,
        owner: usize,
        allowance: BudgetKind,
        work: impl FnOnce() -> mlua::Result<R>,
    ) -> mlua::Result<R> {
        let earlier_usage = self.accounts.borrow()[owner].spent.get(allowance as usize).copied().unwrap_or_default();
        let mut call = ActiveCall {
            allowance,
            start_time: Instant::now(),
            initial_step_count: self.total_step_count.get(),
            earlier_usage,
            watchdog: Watchdog::default(),
        };
        call.measure_excess(Duration::ZERO, call.initial_step_count);
        let granted = allowance.steps() - call.get_shared_usage().step_count;
        let outer_nested = self.nested.take();
        let outer_steps = self.steps_left.replace(granted - BATCH);
        let outer_credit = STEPS_UNTIL_CHECK.replace(BATCH);
        let mut outer_call = self.active_call.replace(Some(call));
        let outer_mod = self.running.replace(Some(owner));
        let outer_uses_system_pow = USES_SYSTEM_POW.replace(self.uses_system_pow);
        self.last_job.set(None);
        count_memory_for(lua, Some(owner));

        let result = work().and_then(|value| check_quota(lua, owner).map(|()| value));

        let mut call = self.active_call.get().unwrap_or(call);
        let elapsed = call.start_time.elapsed();
        let account = &mut self.accounts.borrow_mut()[owner];
        account.total += elapsed.saturating_sub(self.nested.replace(outer_nested + elapsed));
        if result.is_err() {
            // A runaway is switched off, so neither its mod's other callbacks nor its caller pay for it.
            self.total_step_count.set(call.initial_step_count);
            if let Some(outer_call) = &mut outer_call {
                outer_call.watchdog = Watchdog::default();
            }
        } else if let Some(usage) = account.spent.get_mut(allowance as usize) {
            usage.step_count += granted - self.steps_left.get() - STEPS_UNTIL_CHECK.get();
            usage.wall_time += elapsed;
            usage.excess_time += call.measure_excess(elapsed, self.total_step_count.get());
            self.drawn_on.set(true);
        }
        self.active_call.set(outer_call);
        self.steps_left.set(outer_steps);
        STEPS_UNTIL_CHECK.set(outer_credit);
        USES_SYSTEM_POW.set(outer_uses_system_pow);
        self.running.set(outer_mod);
        count_memory_for(lua, outer_mod);
        result
    }

    /// Makes the running mod pay, in steps, for work that the engine is about to do for it.
    pub fn charge(&self, steps: usize) -> mlua::Result<()> {
        let Some(call) = self.active_call.get() else { return Ok(()) };
        self.steps_left.set(self.steps_left.get().saturating_sub(i64::try_from(steps).unwrap_or(i64::MAX)));
        self.total_step_count.update(|count| count.saturating_add(steps as u64));
        let exceeded_budget = if self.steps_left.get() < 0 {
            call.allowance.steps() as u64
        } else if self.total_step_count.get() - call.initial_step_count > MAX_INCLUSIVE_STEP_COUNT {
            MAX_INCLUSIVE_STEP_COUNT
        } else {
            return Ok(());
        };
        STEPS_UNTIL_CHECK.set(0);
        let millions = exceeded_budget / 1_000_000;
        Err(Error::runtime(format!(
            "the script ran past its budget of {millions} million steps; is there an endless loop?"
        )))
    }

    /// Like [`charge`](Self::charge), but `job` is paid for once if a call asks for it many times running. Whether the
    /// engine has its result at hand cannot decide that, since drawing changes what it has.
    pub fn charge_once(&self, job: impl Hash, steps: usize) -> mlua::Result<()> {
        let job = Some(FxBuildHasher.hash_one(job));
        self.charge(if self.last_job.replace(job) == job { 0 } else { steps })
    }

    /// The VM's interrupt. Once a limit is passed it fails at every step, so `pcall` cannot keep a loop alive.
    pub fn step(&self, lua: &Lua) -> mlua::Result<()> {
        let (Some(owner), Some(mut call)) = (self.running.get(), self.active_call.get()) else { return Ok(()) };
        let unused = STEPS_UNTIL_CHECK.replace(0);
        let excess_time = call.measure_excess(call.start_time.elapsed(), self.total_step_count.get());
        self.active_call.set(Some(call));
        if call.get_shared_usage().excess_time + excess_time > call.allowance.time() {
            let seconds = call.allowance.time().as_secs();
            return Err(Error::runtime(format!(
                "the script ran past its budget of {seconds} s of CPU time; is there an endless loop?"
            )));
        }
        self.charge((BATCH - unused).max(0) as usize)?;
        check_quota(lua, owner).map(|()| STEPS_UNTIL_CHECK.set(BATCH))
    }
}

fn check_quota(lua: &Lua, owner: usize) -> mlua::Result<()> {
    // SAFETY: the state is live while `lua` is locked, and this reads one counter; `MAX_MOD_COUNT` keeps it in range.
    let held = || lua.exec_raw_lua(|raw| unsafe { ffi::lua_totalbytes(raw.state(), category(Some(owner))) });
    // Garbage is counted until it is collected, and is not the mod's fault.
    if held() > MEMORY_LIMIT_BYTES && (lua.gc_collect().is_err() || held() > MEMORY_LIMIT_BYTES) {
        return Err(Error::runtime(format!("the mod holds more than its {} MB of memory", MEMORY_LIMIT_BYTES >> 20)));
    }
    Ok(())
}

/// mlua's own wrapper looks a category up by name, and its only way to read one back is to dump the whole heap.
fn count_memory_for(lua: &Lua, owner: Option<usize>) {
    CATEGORY.set(category(owner));
    // SAFETY: as in `check_quota`; this sets one byte of the running thread.
    lua.exec_raw_lua(|raw| unsafe { ffi::lua_setmemcat(raw.state(), category(owner)) });
}

fn category(owner: Option<usize>) -> i32 {
    owner.map_or(0, |owner| owner.min(MAX_MOD_COUNT) as i32 + 1)
}
