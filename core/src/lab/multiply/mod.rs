//! The Multiply lab: one problem by one method, in a race with the others.

mod on_array;
mod on_card;
mod operands;
pub(super) mod params;
pub(super) mod presets;
mod request;

use super::keys::{AUTO, Keys};
use super::summary::Racer;
use super::way::{MAC, Way};
use super::{Fix, Lab, Opening, chip};
use crate::machine::Chip;
use crate::multiply::{Problem, Shape};
use presets::{PRESETS, Preset};
pub(super) use request::Request;

/// Every run races whichever of these it is not.
const RIVALS: [&str; 3] = ["packed", "ntt", "toom4"];

pub fn lab() -> Lab {
    Lab { name: "multiply", title: "Multiply", params: params::params(), open, make_way }
}

pub(super) fn make_way(keys: &mut Keys, key: &str, value: &str) {
    let gives_method = |name: Option<&str>| {
        name.and_then(Preset::named).is_some_and(|preset| preset.key("method").is_some())
    };
    // A bound of q/2 was only the default, spelled out.
    let has_widest_bound =
        keys.integer("bound").ok().flatten() == keys.integer("q").ok().flatten().map(|q| q / 2);
    let preset_n = keys.text("preset").and_then(Preset::named).map(|preset| preset.n.to_string());
    match key {
        "preset" if keys.text("method") == Some(MAC) => {
            let suits = Preset::named(value).is_some_and(|preset| preset.q.is_power_of_two());
            keys.keep_only(if suits { &["method"] } else { &[] })
        }
        "preset" if gives_method(Some(value)) || gives_method(keys.text("preset")) => keys.keep_only(&[]),
        "preset" => keys.keep_only(&[&["method", "chip"][..], &chip::edit_keys()].concat()),
        "chip" => {
            keys.remove(&chip::edit_keys());
            if keys.text("method") == Some("packed") && !chip::named(value).has_and {
                keys.set("method", "split");
            }
        }
        "method" => {
            keys.remove(&["lane", "base", "macs", "parts"]);
            if keys
                .text("preset")
                .and_then(Preset::named)
                .is_some_and(|preset| preset.key("method").is_some() && preset.key("lane").is_some())
            {
                keys.set("lane", AUTO);
            }
            if value == MAC
                && keys.text("preset") == Some(PRESETS[0].name)
                && !keys.has("q")
                && !keys.has("n")
            {
                keys.keep_only(&["shape", "seed"]);
            } else if value == MAC && has_widest_bound {
                keys.remove(&["bound"]);
            }
        }
        // A MAC for each lane was only the default, spelled out.
        "n" if keys.text("macs") == keys.text("n").or(preset_n.as_deref()) => keys.remove(&["macs"]),
        "base" => keys.remove(&["lane"]),
        "shape" => keys.remove(&["rank", "rows"]),
        "seed" => keys.remove(&["a", "b"]),
        "q" if has_widest_bound => keys.remove(&["bound"]),
        _ => {}
    }
    // A worked example's operands belong to its own size and shape.
    let own = keys.text("preset").and_then(Preset::named).filter(|_| matches!(key, "n" | "shape" | "domain"));
    for (operand, text) in own.map_or(&[][..], |preset| preset.keys) {
        if matches!(*operand, "a" | "b") && keys.text(operand) == Some(&text.replace(' ', "")) {
            keys.remove(&[operand]);
        }
    }
}

fn open(keys: &Keys, recording: bool) -> Opening {
    let request = Request::read(keys)?;
    match request.way {
        Way::Card(method) => on_card::open(request, method, recording),
        Way::Array { macs } if crate::IS_WHOLE => on_array::open(request, macs),
        Way::Array { .. } => Err(super::Failure::of("method", "This module has only the opening example.")),
    }
}

fn rival(name: &'static str, problem: &Problem, chip: &Chip, own: &Racer) -> Racer {
    let way = Way::named(name, problem.n);
    let multiplier = way.on(chip);
    let tally = multiplier.multiply(problem).map(|product| product.tally);
    let racer = Racer::new(way.title(), multiplier.clock_mhz(), tally.as_ref().map_err(String::clone));
    Racer { switch: Some(Fix::new(format!("Watch {}", way.title()), "method", name)), ..racer.against(own) }
}

/// Opens the product with these very operands.
pub(super) fn link_to(problem: &Problem, way: Way, chip: &Chip) -> String {
    let shape = match (problem.rows(), problem.columns()) {
        (1, 1) => Shape::Product,
        (1, _) => Shape::Inner,
        _ => Shape::Matrix,
    };
    Request {
        preset: None,
        way,
        shape,
        choices: Default::default(),
        chip: chip.clone(),
        seed: 1,
        problem: problem.clone().into(),
        typed: [true; 2],
    }
    .link()
}
