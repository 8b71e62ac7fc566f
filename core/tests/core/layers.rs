//! Imports point one way.

use std::path::Path;

/// A module may use those before it.
const CORE: [&str; 13] = [
    "progress", "text", "math", "trace", "machine", "multiply", "rns", "scheme", "leakage", "program",
    "picture", "lab", "lib",
];

fn sources(path: &Path) -> Vec<(String, String)> {
    if path.is_dir() {
        return std::fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect();
    }
    vec![(path.display().to_string(), std::fs::read_to_string(path).unwrap())]
}

#[test]
fn no_module_of_the_core_uses_a_later_one() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let layer = CORE
            .iter()
            .position(|name| path.file_stem().unwrap() == *name)
            .unwrap_or_else(|| panic!("{} has no layer", path.display()));
        for (file, text) in sources(&path) {
            assert!(!text.contains("use crate::{"), "{file}: give each module its own line");
            for later in &CORE[layer + 1..] {
                assert!(!text.contains(&format!("crate::{later}")), "{file} uses {later}");
            }
        }
    }
}

#[test]
fn the_page_s_lower_folders_use_no_feature() {
    let features = ["class", "export", "gallery", "learn", "program", "talk"];
    for folder in ["engine", "stored", "views", "figures", "form", "player", "labs"] {
        let is_lowest = ["engine", "stored"].contains(&folder);
        for (file, text) in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../web/src").join(folder))
            .into_iter()
            .filter(|(file, _)| !file.ends_with(".test.ts"))
        {
            assert!(
                features.iter().all(|feature| !text.contains(&format!("../{feature}/")))
                    && !(is_lowest && text.contains("from '../")),
                "{file}"
            );
        }
    }
}
