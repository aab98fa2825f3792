//! The signals that ask a command to stop.

/// Calls `stop`, on a thread of its own, at each Ctrl-C, SIGTERM or hang-up. A signal that is ignored,
/// as under `nohup`, stays so. If this fails, the signals still end the program.
#[cfg(unix)]
pub(crate) fn on_interrupt(stop: impl Fn() + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    let Ok(mut signals) = Signals::new::<_, libc::c_int>([]) else { return };
    let handle = signals.handle();
    let listen = move || signals.forever().for_each(|_| stop());
    if std::thread::Builder::new().spawn(listen).is_ok() {
        for signal in [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)) {
            let _ = handle.add_signal(signal);
        }
    }
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask what a signal does")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Calls `stop`, on a thread of its own, at each Ctrl-C. If this fails, that still ends the program.
#[cfg(not(unix))]
pub(crate) fn on_interrupt(stop: impl Fn() + Send + 'static) {
    let _ = ctrlc::set_handler(stop);
}
