//! The keys of the Scheme lab.

use super::family::Family;
use crate::lab::keys::Keys;
use crate::lab::multiply::params::{lane, macs};
use crate::lab::way::{MAC, Way};
use crate::lab::{Kind, Param, chip};

pub const BYTE_KEYS: [&str; 14] =
    ["random", "d", "z", "m", "xi", "rnd", "pk", "sk", "ct", "ek", "dk", "c", "message", "signature"];
pub const COST_KEYS: [&str; 4] = ["keccak", "sampling", "packing", "adding"];
pub const NO_FLIP: &str = "none";
const COSTS: &str = "Edit costs";

pub fn params() -> Vec<Param> {
    let names = Kind::choice(Family::all().map(|family| (family.name(), family.title())));
    let [kem, dsa] = ["saber", "ml-dsa-44"].map(|name| Family::named(name).turns());
    let ops =
        Kind::choice([("exchange", "Whole exchange")].into_iter().chain(kem).chain(dsa.into_iter().skip(1)));
    let methods = Way::choice();
    let choice = |values: [&'static str; 2]| Kind::choice(values.map(|value| (value, value)));
    let up_to = |max| Kind::Integer { min: 0, max };
    let bytes = |key, label, help| Param::new(key, label, Kind::Bytes, "drawn from the seed", help);
    let cost = |key, label, help| {
        Param::new(key, label, up_to(10_000_000), "worked out from the chip", help).under(COSTS)
    };
    let own = [
        Param::new("name", "Scheme", names, "saber", "The parameter set.").prominent(),
        Param::new("op", "Run", ops, "exchange", "One algorithm, or all three between Alice and Bob.")
            .prominent(),
        Param::new(
            "method",
            "Method",
            methods,
            "mac for Saber, schoolbook for plain LWE, else packed, or split on a chip without AND",
            "How to multiply. mac is Saber's own coprocessor; the others run on the card.",
        )
        .prominent(),
        macs("256"),
        Param::new(
            "cca",
            "CCA",
            choice(["off", "on"]),
            "off",
            "For the LWE family: encrypts again on decapsulation, and rejects a changed ciphertext.",
        )
        .prominent(),
        Param::new(
            "hash",
            "Keccak in",
            choice(["software", "coprocessor"]),
            "software",
            "Where the card's Keccak runs.",
        )
        .prominent(),
        Param::new(
            "text",
            "Message",
            Kind::Text,
            "Pay 20 euros",
            "Is signed or verified with its context, as by the outer functions of FIPS 204.",
        )
        .prominent(),
        Param::new("context", "Context", Kind::Text, "none", "Goes with text. At most 255 bytes."),
        Param::new(
            "flip",
            "Flip bit",
            up_to(1 << 20),
            NO_FLIP,
            "A bit of the ciphertext or signature to flip on its way. Bit 0 is the first byte's lowest.",
        ),
        lane().under("More parameters"),
        cost("keccak", "Keccak permutation", "Cycles for one."),
        cost("sampling", "Sampling", "Cycles to sample a coefficient."),
        cost("packing", "Packing", "Cycles to round and pack a coefficient, or to unpack one."),
        cost("adding", "Adding", "Cycles to add and reduce a coefficient, or to compare one or a byte."),
        bytes(
            "random",
            "Random bytes",
            "For Saber and the LWE family: those of key generation, of encapsulation, or both for an exchange.",
        ),
        bytes("d", "Seed d", "For ML-KEM's key generation."),
        bytes("z", "Seed z", "For ML-KEM's implicit rejection."),
        bytes("m", "Message m", "For ML-KEM's encapsulation."),
        bytes("xi", "Seed ξ", "For ML-DSA's key generation."),
        Param::new(
            "rnd",
            "Randomness",
            Kind::Bytes,
            "zeros, which is deterministic",
            "For ML-DSA's signing.",
        ),
        bytes("pk", "Public key", "For encapsulation or verification."),
        bytes("sk", "Secret key", "For decapsulation or signing."),
        bytes("ct", "Ciphertext", "For decapsulation."),
        bytes("ek", "Public key ek", "For ML-KEM's encapsulation."),
        bytes("dk", "Secret key dk", "For ML-KEM's decapsulation."),
        bytes("c", "Ciphertext c", "For ML-KEM's decapsulation."),
        Param::new(
            "message",
            "Message M′",
            Kind::Bytes,
            "made from text and context",
            "For ML-DSA's internal functions, which take it as it is.",
        ),
        bytes("signature", "Signature", "For verification."),
        Param::new(
            "span",
            "Open step",
            up_to(u32::MAX.into()),
            "none",
            "Opens the product or transform that this step of the scheme is part of. Steps then count its instructions.",
        ),
        Param::seed(),
    ];
    [&own[..], &chip::params()].concat()
}

pub fn make_way(keys: &mut Keys, key: &str, value: &str) {
    let before = Family::named(keys.choice("name").ok().flatten().unwrap_or_default());
    keys.remove(&["span"]);
    match key {
        "name" => {
            let after = Family::named(value);
            keys.remove(&[&BYTE_KEYS[..], &["flip", "lane"]].concat());
            if let Some(turn) = before.turns().iter().position(|(op, _)| keys.text("op") == Some(op)) {
                keys.set("op", after.turns()[turn].0);
            }
            match after {
                Family::MlDsa(_) => keys.remove(&["cca"]),
                Family::Lwe(_) => keys.remove(&["text", "context"]),
                _ => keys.remove(&["cca", "text", "context"]),
            }
            let is_saber = matches!(after, Family::Saber(_));
            if before.is_plain()
                || after.is_plain()
                || keys.text("method") == Some(if is_saber { "ntt" } else { MAC })
            {
                keys.remove(&["macs"]);
                let on_card = Family::named("ml-kem-768")
                    .usual_method(&chip::read(keys, None).unwrap_or(crate::machine::Chip::CARD));
                keys.set("method", if after.is_plain() { "" } else { on_card });
            }
        }
        "op" => keys.remove(
            &[&BYTE_KEYS[..], &["flip"], if value == "keygen" { &["text", "context"] } else { &[] }].concat(),
        ),
        "method" if value == MAC => {
            keys.remove(&[&["lane", "hash", "chip"][..], &COST_KEYS, &chip::edit_keys()].concat())
        }
        "method" => keys.remove(&["lane", "macs"]),
        "hash" => keys.remove(&["keccak"]),
        "chip" => crate::lab::multiply::make_way(keys, key, value),
        "message" => keys.remove(&["text", "context"]),
        "text" | "context" => keys.remove(&["message"]),
        "seed" => keys.remove(&BYTE_KEYS),
        _ => {}
    }
}
