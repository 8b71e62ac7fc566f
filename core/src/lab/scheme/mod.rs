//! The Scheme lab: a whole key exchange or signature, or one of its algorithms.

mod card;
mod coprocessor;
mod family;
mod params;
mod request;

use super::keys::Keys;
use super::way::Way;
use super::{Failure, Lab, Opening};
use crate::picture::Door;
use family::Family;
use request::Request;

pub const SECTION: &str = "Schemes";
pub const OPENING: &str = "scheme?name=ml-kem-768";

pub fn lab() -> Lab {
    Lab { name: "scheme", title: "Scheme", params: params::params(), open, make_way: params::make_way }
}

pub(super) fn doors(current: &str) -> Vec<Door> {
    [("On the card", OPENING), ("From a lattice up", "lwe")]
        .map(|(label, link)| Door { is_current: link.starts_with(current), ..Door::new(label, link) })
        .into()
}

fn open(keys: &Keys, recording: bool) -> Opening {
    let request = Request::read(keys)?;
    match (request.family, request.way, keys.integer("span")?) {
        (Family::Saber(saber), Way::Array { .. }, None) => coprocessor::open(request, saber),
        (_, Way::Card(method), span) => card::open(request, method, span, recording),
        (Family::Saber(_), ..) => Err(Failure::of("span", "Only a run on the card has spans to open.")
            .with_fix("Leave it out", "span", "")),
        (family, ..) => {
            let message =
                format!("The MAC array belongs to Saber's coprocessor, and cannot run {}.", family.title());
            Err(Failure::of("method", message).with_fix(
                "Use the card",
                "method",
                family.usual_method(&request.chip),
            ))
        }
    }
}
