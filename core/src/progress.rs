//! Word from a long computation to whoever waits for it.

use std::cell::RefCell;

type Watcher = Box<dyn Fn(&str, f64)>;

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

/// `watcher` hears what is being done, and the share of it that is over.
pub fn watch(watcher: impl Fn(&str, f64) + 'static) {
    WATCHER.set(Some(Box::new(watcher)));
}

pub(crate) fn report(doing: &str, share: f64) {
    WATCHER.with_borrow(|watcher| watcher.iter().for_each(|watcher| watcher(doing, share)));
}
