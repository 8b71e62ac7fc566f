//! The pages of the manual that follow from the core's declarations. `npm run golden` writes them anew.

use lanewise::lab::{self, Kind, Param};
use lanewise::program::words::WORDS;

fn row(Param { key, help, default, kind, .. }: &Param) -> String {
    let values = match kind {
        Kind::Choice { options } => {
            options.iter().map(|option| format!("`{}`", option.value)).collect::<Vec<_>>().join(", ")
        }
        Kind::Integer { min, max } => format!("{min} to {max}"),
        Kind::Decimal { max } => format!("0 to {max}, with a fraction"),
        Kind::Polynomials => "polynomials".into(),
        Kind::Number => "a number".into(),
        Kind::Lists => "lists of numbers".into(),
        Kind::Bytes => "hex".into(),
        Kind::Text | Kind::Program { .. } => "text".into(),
    };
    format!("| `{key}` | {values} | {default} | {} |\n", help.replace('|', "\\|"))
}

#[test]
fn the_parameter_reference_is_current() {
    let mut page = String::from(
        "# Parameters\n\nGenerated from the core by `npm run golden`. [The reference](reference.md) explains links, presets and results.\n",
    );
    let mut earlier: Vec<(String, &str)> = Vec::new();
    for lab in lab::labs() {
        let (mut rows, mut shared) = (String::new(), std::collections::BTreeMap::<_, Vec<_>>::new());
        for param in &lab.params {
            match earlier.iter().find(|(known, _)| *known == row(param)) {
                Some(&(_, first)) => shared.entry(first).or_default().push(format!("`{}`", param.key)),
                None => rows += &row(param),
            }
            earlier.push((row(param), lab.name));
        }
        page += &format!(
            "\n## `{}`\n\n| Key | Values | Default | Meaning |\n| --- | --- | --- | --- |\n{rows}",
            lab.name
        );
        for (first, keys) in shared {
            page += &format!("\nAs in [`{first}`](#{first}): {}.\n", keys.join(", "));
        }
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/parameters.md");
    // The formatter pads the tables.
    let bare = |text: &str| text.replace([' ', '-'], "");
    let is_current = || bare(&std::fs::read_to_string(path).unwrap()) == bare(&page);
    if std::env::var_os("LANEWISE_RENEW_GOLDEN").is_some() && !is_current() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(is_current(), "docs/parameters.md is out of date: run `npm run golden`");
}

#[test]
fn the_language_reference_has_every_word() {
    for word in WORDS {
        assert!(
            include_str!("../../../docs/language.md").contains(&format!("`{}`", word.usage)),
            "{}",
            word.name
        );
    }
}
