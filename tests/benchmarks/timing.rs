//! Timing rivals in turns, so that a noisy machine is equally unfair to each.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
const MIN_SAMPLE_DURATION: Duration = Duration::from_millis(40);

/// A piece of work, which is told how many times it has run so that it can vary its input.
pub type Work<'a> = &'a mut dyn FnMut(usize);

/// Each rival's median time for one call.
pub fn race<const N: usize>(mut rivals: [Work<'_>; N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    for round in 0..ROUNDS {
        for (work, times) in rivals.iter_mut().zip(&mut times) {
            let (began, mut calls) = (Instant::now(), 0);
            while calls == 0 || began.elapsed() < MIN_SAMPLE_DURATION {
                work(round + calls);
                calls += 1;
            }
            times.push(began.elapsed() / calls as u32);
        }
    }
    times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    })
}

/// The number that a peer in Python prints last, unless its package is missing.
pub fn python_figure(script: &str, environment: &[(&str, &str)]) -> Option<f64> {
    let python = std::env::var("BENCH_PYTHON").unwrap_or("python3".into());
    let output =
        std::process::Command::new(python).args(["-c", script]).envs(environment.iter().copied()).output().ok()?;
    String::from_utf8(output.stdout).ok()?.lines().last()?.parse().ok()
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// Prints our time, the peers', and how many times faster we are than the faster of them.
pub fn report(job: &str, peers: &[&str], times: &[Duration], target: f64) {
    let ratio = times[1..].iter().min().unwrap().div_duration_f64(times[0]);
    let theirs: String = peers.iter().zip(&times[1..]).map(|(name, time)| format!("{name} {time:>9.1?}   ")).collect();
    println!("  {job:<22} {:>9.1?}   {theirs}{ratio:>5.1}x, target {target}x {}", times[0], verdict(ratio >= target));
}

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// Counts only inside [`peak_bytes`], so that it does not slow the peers, which allocate more.
pub struct CountingAllocator;

fn count(bytes: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The most heap that `work` holds at once.
pub fn peak_bytes(work: impl FnOnce()) -> usize {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    work();
    COUNTING.store(false, Relaxed);
    PEAK.load(Relaxed) as usize
}
