//! Keeps what is logged during a scenario with that scenario. Each runs on one thread.

use std::cell::RefCell;

thread_local! {
    static KEPT: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Does `work`, and also returns what this thread logged meanwhile.
pub(super) fn during<T>(work: impl FnOnce() -> T) -> (T, String) {
    KEPT.set(Some(String::new()));
    (work(), KEPT.take().unwrap_or_default())
}

/// Keeps a line of the log if a scenario is running on this thread, and says whether it did.
pub fn keep(line: &str) -> bool {
    KEPT.with_borrow_mut(|kept| kept.as_mut().map(|kept| kept.push_str(line)).is_some())
}
