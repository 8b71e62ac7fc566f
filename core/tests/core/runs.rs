//! Runs opened from links, as the page and the command open them.

use lanewise::lab::{self, Failure, Opened, Report};
use serde_json::Value;

pub fn open(link: &str) -> Opened {
    lab::open(link, &[]).unwrap_or_else(|failure| panic!("{link} is refused: {failure}"))
}

pub fn report(link: &str) -> Report {
    lab::report(link).unwrap_or_else(|failure| panic!("{link} is refused: {failure}"))
}

pub fn refusal(link: &str) -> Failure {
    lab::report(link).err().unwrap_or_else(|| panic!("{link} is accepted"))
}

pub fn trace_line(opened: &Opened, step: u64) -> Value {
    serde_json::from_str(&opened.run.trace_line(step).unwrap()).unwrap()
}

pub fn trace(opened: &Opened) -> Vec<Value> {
    (1..=opened.report().steps).map(|step| trace_line(opened, step)).collect()
}

pub fn list<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(",")
}
