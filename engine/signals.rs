//! Turns Ctrl-C, SIGTERM and SIGHUP into a flag, so that a command can finish its writes before it exits.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_TERMINATION_REQUESTED: AtomicBool = AtomicBool::new(false);

extern "C" fn request_termination(_signal: libc::c_int) {
    IS_TERMINATION_REQUESTED.store(true, Ordering::Relaxed);
}

/// Stops the termination signals from ending the process. The caller must then poll [`is_termination_requested`].
pub fn install_handlers() {
    let handler = request_termination as *const () as libc::sighandler_t;
    // SAFETY: the handler only stores to an atomic.
    unsafe {
        libc::signal(libc::SIGINT, handler);
        libc::signal(libc::SIGTERM, handler);
        #[cfg(unix)]
        libc::signal(libc::SIGQUIT, handler);
        // Under `nohup` it stays ignored.
        #[cfg(unix)]
        if libc::signal(libc::SIGHUP, handler) == libc::SIG_IGN {
            libc::signal(libc::SIGHUP, libc::SIG_IGN);
        }
    }
}

pub fn is_termination_requested() -> bool {
    IS_TERMINATION_REQUESTED.load(Ordering::Relaxed)
}
