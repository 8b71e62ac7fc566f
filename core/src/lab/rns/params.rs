//! The keys of the RNS lab, and its examples.

use crate::lab::keys::Keys;
use crate::lab::{Kind, Param};
use crate::picture::rns::Level;
use crate::rns::finder::WIDTHS;

pub const MOST_BITS: u64 = 4096;
pub const MOST_LADDER_BITS: u64 = 1024;
pub const MOST_MODULI: usize = 260;
pub const LEVELS: [(&str, Level); 4] = [
    ("bits", Level::Bits),
    ("points", Level::Points),
    ("products", Level::Products),
    ("channels", Level::Channels),
];

/// Name, title and keys. Links refer to them, so an entry never changes once released.
pub const PRESETS: [(&str, &str, &str); 13] = [
    ("toy", "four channels", "op=convert&moduli=11,13,17,19&x=123&y=45"),
    ("toy-mm", "toy Montgomery", "op=mm&p=10007&x=1234&y=5678"),
    ("toy-sbmm", "toy SBMM", "op=sbmm&bits=24&x=1234567&y=7654321"),
    ("minus-one", "a K of −1", "op=sbmm&bits=24&x=2&y=3"),
    ("chain", "chain with Compress", "op=sbmm&bits=24&chain=6&compress=on&x=12345678&y=11111111"),
    ("no-compress", "chain without", "op=sbmm&bits=24&chain=6&compress=off&x=12345678&y=11111111"),
    ("toy-ladder", "toy ladder", "op=ladder&method=sbmm&bits=24&k=45&x=2"),
    ("sbmm192", "SBMM, 192 bits", "op=sbmm&bits=192"),
    ("sbmm384", "SBMM, 384 bits", "op=sbmm&bits=384"),
    ("sbmm512", "SBMM, 512 bits", "op=sbmm&bits=512"),
    ("mm4096", "Montgomery, 4096 bits", "op=mm&bits=4096"),
    ("p256", "P-256 ladder", "op=ladder&method=mm&curve=p256"),
    ("ladder512", "512-bit ladder", "op=ladder&method=sbmm&bits=512"),
];

pub fn preset_keys(name: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let keys = PRESETS.iter().find(|preset| preset.0 == name).map_or("", |preset| preset.2);
    keys.split('&').filter_map(|pair| pair.split_once('='))
}

pub fn params() -> Vec<Param> {
    let range = |min, max| Kind::Integer { min, max };
    let ops = [("convert", "residues"), ("mm", "Montgomery"), ("sbmm", "SBMM"), ("ladder", "curve ladder")];
    let number = |key, label, default, help| Param::new(key, label, Kind::Number, default, help);
    vec![
        Param::new(
            "preset",
            "Example",
            Kind::choice(PRESETS.map(|(name, title, _)| (name, title))),
            "the toy of the op",
            "A named problem. Other keys override it.",
        )
        .prominent(),
        Param::new(
            "bits",
            "Bits",
            range(4, MOST_BITS),
            "those of p",
            "192, 384 and 512 are ready; for another size a prime is searched for.",
        )
        .prominent(),
        Param::new(
            "method",
            "Method",
            Kind::choice([("mm", "Montgomery"), ("sbmm", "SBMM")]),
            "mm",
            "How the ladder multiplies.",
        )
        .prominent(),
        number(
            "x",
            "x",
            "drawn from the seed",
            "Below p, in decimal or with 0x in hex. For the ladder, the x of G.",
        )
        .prominent(),
        number("y", "y", "drawn from the seed", "Below p.").prominent(),
        number("k", "k", "drawn from the seed", "The ladder's scalar.").prominent(),
        Param::new(
            "level",
            "Steps are",
            Kind::choice(LEVELS.map(|(name, _)| (name, name))),
            "bits",
            "How far into the ladder a step goes.",
        )
        .prominent(),
        Param::new("chain", "Products", range(1, 10_000), "1", "Multiplies by y this many times.")
            .prominent(),
        Param::new(
            "compress",
            "Compress",
            Kind::choice([("on", "on"), ("off", "off")]),
            "on",
            "Between the products of an SBMM chain.",
        )
        .prominent(),
        Param::new(
            "rowers",
            "Rowers",
            range(1, MOST_MODULI as u64),
            "one for each channel of base a",
            "Hardware channels. Fewer take turns.",
        )
        .prominent(),
        Param::new(
            "moduli",
            "Moduli",
            Kind::Lists,
            "chosen for p",
            "Pairwise coprime. For mm and sbmm give two bases, parted by a bar.",
        )
        .prominent(),
        Param::new("op", "Operation", Kind::choice(ops), "convert", "What to run."),
        number("p", "p", "from bits", "Odd for mm, M² − 2 for sbmm, and prime for the ladder."),
        Param::new(
            "w",
            "Channel bits",
            range((*WIDTHS.start()).into(), (*WIDTHS.end()).into()),
            "chosen for p",
            "The width of a channel.",
        ),
        Param::new(
            "curve",
            "Curve",
            Kind::choice([("own", "from a and b"), ("p256", "P-256")]),
            "own",
            "For the ladder.",
        ),
        number("curve_a", "a", "-3", "Of y² = x³ + ax + b."),
        number("curve_b", "b", "7", "Of y² = x³ + ax + b."),
        Param::seed(),
    ]
}

pub fn make_way(keys: &mut Keys, key: &str, value: &str) {
    const SIZE: [&str; 5] = ["bits", "p", "moduli", "w", "curve"];
    const NUMBERS: [&str; 5] = ["x", "y", "k", "curve_a", "curve_b"];
    let bits = keys.number("p").ok().flatten().map(|p| p.bits());
    if matches!(key, "p" | "moduli") {
        // An example's operands belong to its own modulus.
        let is_of_example = |(key, value): &(String, String)| {
            NUMBERS.contains(&&key[..])
                && PRESETS.iter().any(|preset| preset_keys(preset.0).any(|own| own == (key, value)))
        };
        keys.pairs.retain(|pair| !is_of_example(pair));
    }
    match key {
        "preset" => keys.keep_only(&[]),
        "op" if bits.is_some_and(|bits| bits >= 32) => keys.keep_only(&["p", "seed"]),
        "op" => keys.keep_only(&["bits", "seed"]),
        "bits" | "curve" => keys.remove(&[SIZE, NUMBERS].concat()),
        "p" => keys.remove(&SIZE),
        "moduli" if !value.trim().is_empty() => {
            // Montgomery's bases do not say what p is.
            let needs_p = keys.text("op") == Some("mm") || keys.text("method") == Some("mm");
            keys.remove(if needs_p { &["w"] } else { &SIZE })
        }
        "method" => keys.remove(&["moduli", "w", "rowers"]),
        "seed" => keys.remove(&["x", "y", "k"]),
        "w" => {
            keys.remove(&["moduli"]);
            // A special prime belongs to its channels, so another width needs another prime.
            if let Some(bits) =
                bits.filter(|_| [keys.text("op"), keys.text("method")].contains(&Some("sbmm")))
            {
                keys.remove(&["p"]);
                keys.set("bits", &bits.to_string());
            }
        }
        _ => {}
    }
}
