//! Detects a script whose steps are slow in themselves, such as joining huge strings, which the step budget misses.
//!
//! It measures the thread's CPU time, so neither load nor suspension counts. Each step also earns a time credit far
//! above an ordinary step's cost, so an ordinary script always reaches its step budget first, on a slow machine too.

use std::time::Duration;

/// An ordinary step takes 10 to 150 ns.
const CREDIT_PER_STEP: Duration = Duration::from_micros(1);
/// Reading the CPU clock is a system call, so it is not read until scripts have run for this much wall time.
const MEASUREMENT_DELAY: Duration = Duration::from_millis(100);

/// Returns the CPU time of the current thread.
pub fn read_cpu_clock() -> Duration {
    cpu_time::ThreadTime::now().as_duration()
}

/// Measures one call of a script.
#[derive(Clone, Copy, Default)]
pub struct Watchdog {
    /// The CPU clock and the step count when measuring began.
    baseline: Option<(Duration, u64)>,
}

impl Watchdog {
    /// Returns the CPU time used beyond the credit for the steps taken. Measuring begins at the first call whose
    /// `wall_time` has reached the delay. `step_count` is a running total.
    pub fn measure_excess(
        &mut self,
        wall_time: Duration,
        step_count: u64,
        read_cpu_clock: impl FnOnce() -> Duration,
    ) -> Duration {
        if wall_time < MEASUREMENT_DELAY {
            return Duration::ZERO;
        }
        let cpu_time = read_cpu_clock();
        let (initial_cpu_time, initial_step_count) = *self.baseline.get_or_insert((cpu_time, step_count));
        let credit = CREDIT_PER_STEP * u32::try_from(step_count - initial_step_count).unwrap_or(u32::MAX);
        cpu_time.saturating_sub(initial_cpu_time + credit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the excess in milliseconds at the last of some `(wall_ms, cpu_ms, step_count)` samples.
    fn measure_samples(samples: &[(u64, u64, u64)]) -> u128 {
        let mut watchdog = Watchdog::default();
        let mut excess = Duration::ZERO;
        for &(wall_ms, cpu_ms, step_count) in samples {
            excess =
                watchdog.measure_excess(Duration::from_millis(wall_ms), step_count, || Duration::from_millis(cpu_ms));
        }
        excess.as_millis()
    }

    #[test]
    fn load_and_suspension_do_not_count() {
        assert_eq!(measure_samples(&[(100, 5000, 0), (3_600_000, 5002, 0)]), 2);
    }

    #[test]
    fn ordinary_steps_on_a_slow_machine_do_not_count() {
        assert_eq!(measure_samples(&[(100, 100, 0), (20_100, 20_100, 29_000_000)]), 0);
    }

    #[test]
    fn slow_steps_count() {
        assert_eq!(measure_samples(&[(100, 100, 0), (5100, 5100, 1000)]), 4999);
    }

    #[test]
    fn a_short_call_does_not_read_the_cpu_clock() {
        let excess = Watchdog::default().measure_excess(Duration::from_millis(99), 0, || unreachable!());
        assert_eq!(excess, Duration::ZERO);
    }
}
