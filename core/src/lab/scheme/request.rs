//! From keys to the programs that run, and back to a link.

use crate::lab::keys::{Keys, write_link};
use crate::lab::multiply::params::{macs, name_of};
use crate::lab::summary::Field;
use crate::lab::way::{MAC, Way};
use crate::lab::{Failure, Kind, Param};
use crate::machine::Chip;
use crate::math::sample::Sampler;
use crate::picture::coprocessor::Exchange;
use crate::scheme::saber::{N, Operation, SABERS, SEED_BYTES, Saber, Session};

/// `None` is all three in turn.
const OPS: [(&str, Option<Operation>); 4] = [
    ("exchange", None),
    ("keygen", Some(Operation::Keygen)),
    ("encaps", Some(Operation::Encaps)),
    ("decaps", Some(Operation::Decaps)),
];
const BYTE_KEYS: [&str; 4] = ["random", "pk", "sk", "ct"];
const NO_FLIP: &str = "none";
const KEYGEN_BYTES: usize = 3 * SEED_BYTES;

pub fn params() -> Vec<Param> {
    let names = Kind::choice(SABERS.map(|saber| (saber.name, saber.title)));
    let ops = Kind::choice(
        OPS.map(|(name, operation)| (name, operation.map_or("Whole exchange", Operation::title))),
    );
    let bits = Kind::Integer { min: 0, max: 8 * SABERS[2].ct_bytes() as u64 - 1 };
    let bytes = |key, label, help| Param::new(key, label, Kind::Bytes, "drawn from the seed", help);
    vec![
        Param::new("name", "Scheme", names, "saber", "The parameter set.").prominent(),
        Param::new("op", "Run", ops, "exchange", "One algorithm, or all three between Alice and Bob.")
            .prominent(),
        macs("256"),
        Param::new(
            "flip",
            "Flip bit",
            bits,
            NO_FLIP,
            "A bit of the ciphertext to flip before decapsulation.",
        )
        .prominent(),
        bytes(
            "random",
            "Random bytes",
            "In hex: 96 bytes for key generation, 32 for encapsulation, or all 128 for an exchange.",
        ),
        bytes("pk", "Public key", "In hex, for encapsulation."),
        bytes("sk", "Secret key", "In hex, for decapsulation."),
        bytes("ct", "Ciphertext", "In hex, for decapsulation."),
        Param::new("method", "Method", Kind::choice([(MAC, MAC)]), MAC, "How to multiply."),
        Param::seed(),
    ]
}

pub fn make_way(keys: &mut Keys, key: &str, _: &str) {
    match key {
        "name" => keys.remove(&["pk", "sk", "ct", "flip"]),
        "op" => keys.keep_only(&["name", "method", "macs", "seed"]),
        "seed" => keys.remove(&BYTE_KEYS),
        _ => {}
    }
}

#[derive(Clone)]
pub struct Request {
    pub saber: Saber,
    pub operation: Option<Operation>,
    pub way: Way,
    pub flip: Option<usize>,
    seed: u64,
    /// The byte strings that this operation takes, and what was given for each.
    given: Vec<(&'static str, Option<Vec<u8>>)>,
}

impl Request {
    pub fn read(keys: &Keys) -> Result<Self, Failure> {
        let saber = keys.one_of("name", &SABERS.map(|saber| (saber.name, saber)))?.unwrap_or(SABERS[1]);
        let operation = keys.one_of("op", &OPS)?.flatten();
        let way = Way::read(keys, keys.choice("method")?.unwrap_or(MAC), N)?;
        let (op, title) = (name_of(&OPS, operation), saber.title);
        let random = |len| ("random", len, format!("The randomness of op={op}"));
        let taken = match operation {
            None => vec![random(KEYGEN_BYTES + SEED_BYTES)],
            Some(Operation::Keygen) => vec![random(KEYGEN_BYTES)],
            Some(Operation::Encaps) => {
                vec![("pk", saber.pk_bytes(), format!("A {title} public key")), random(SEED_BYTES)]
            }
            Some(Operation::Decaps) => vec![
                ("sk", saber.sk_bytes(), format!("A {title} secret key")),
                ("ct", saber.ct_bytes(), format!("A {title} ciphertext")),
            ],
        };
        let names: Vec<&str> = taken.iter().map(|(key, ..)| *key).collect();
        if let Some(key) = BYTE_KEYS.into_iter().find(|key| keys.has(key) && !names.contains(key)) {
            let message = format!("op={op} takes {}, and no {key}.", names.join(" and "));
            return Err(Failure::of(key, message).with_fix("Leave it out", key, ""));
        }
        let given = taken.into_iter().map(|(key, len, what)| Ok((key, keys.bytes(key, len, &what)?)));
        let given = given.collect::<Result<_, Failure>>()?;
        let request =
            Self { saber, operation, way, flip: None, seed: keys.integer("seed")?.unwrap_or(1), given };
        Ok(Self { flip: request.read_flip(keys)?, ..request })
    }

    fn runs(&self, operation: Operation) -> bool {
        self.operation.is_none_or(|own| own == operation)
    }

    fn read_flip(&self, keys: &Keys) -> Result<Option<usize>, Failure> {
        let Some(text) = keys.text("flip").filter(|text| !text.eq_ignore_ascii_case(NO_FLIP)) else {
            return Ok(None);
        };
        let (bit, bits) = (keys.integer_in("flip", text)? as usize, 8 * self.saber.ct_bytes());
        let refuse = |message: String| Err(Failure::of("flip", message).with_fix("Flip none", "flip", ""));
        match () {
            () if !self.runs(Operation::Decaps) => {
                refuse("Only a decapsulation has a ciphertext to flip.".into())
            }
            () if bit >= bits => {
                refuse(format!("A {} ciphertext has bits 0 to {}.", self.saber.title, bits - 1))
            }
            () => Ok(Some(bit)),
        }
    }

    fn given(&self, key: &str) -> Option<Vec<u8>> {
        self.given.iter().find(|(known, _)| *known == key)?.1.clone()
    }

    /// Whatever an operation needs and was not given comes from running those before it, unseen.
    pub fn run(&self, way: Way) -> Result<Exchange, Failure> {
        let (saber, chip) = (self.saber, Chip::CARD);
        let multiplier = way.on(&chip);
        let mut sessions = Vec::new();
        let mut run = |operation, input: &[u8], outputs: [&str; 2]| {
            let session = Session::run(saber, operation, input, &*multiplier)
                .map_err(|reason| Failure::of("sk", format!("This key is refused: {reason}.")))?;
            let outputs = outputs.map(|name| session.output(name));
            sessions.extend(self.runs(operation).then_some(session));
            Ok::<_, Failure>(outputs)
        };
        let mut random = Sampler::new("random", self.seed).bytes(KEYGEN_BYTES + SEED_BYTES);
        let (typed, start) = (
            self.given("random").unwrap_or_default(),
            if self.runs(Operation::Keygen) { 0 } else { KEYGEN_BYTES },
        );
        random[start..][..typed.len()].copy_from_slice(&typed);

        let [pk, sk] = match (self.given("pk"), self.given("sk")) {
            (Some(pk), _) => [pk, Vec::new()],
            (_, Some(sk)) => [saber.pk_within(&sk).into(), sk],
            _ => run(Operation::Keygen, &random[..KEYGEN_BYTES], ["pk", "sk"])?,
        };
        if self.operation != Some(Operation::Keygen) {
            let [mut ct, _] = match self.given("ct") {
                Some(ct) => [ct, Vec::new()],
                None => run(Operation::Encaps, &[&pk, &random[KEYGEN_BYTES..]].concat(), ["ct", "ss"])?,
            };
            if let Some(bit) = self.flip {
                ct[bit / 8] ^= 1 << (bit % 8);
            }
            if self.runs(Operation::Decaps) {
                run(Operation::Decaps, &[sk, ct].concat(), ["ss"; 2])?;
            }
        }
        Ok(Exchange { saber, sessions, flip: self.flip })
    }

    pub fn link(&self, way: Way) -> String {
        let keys = [
            ("name", Some(self.saber.name.into())),
            ("op", Some(name_of(&OPS, self.operation).into())),
            ("method", Some(way.name().into())),
            ("macs", way.macs().map(|macs| macs.to_string())),
            ("flip", self.flip.map(|bit| bit.to_string())),
            ("seed", self.given.iter().any(|(_, bytes)| bytes.is_none()).then(|| self.seed.to_string())),
        ];
        let bytes = self.given.iter().map(|(key, bytes)| (*key, bytes.as_ref().map(hex::encode)));
        write_link("scheme", keys.into_iter().chain(bytes))
    }

    pub fn fields(&self) -> Vec<Field> {
        let flip = Field::new("flip", self.flip.map_or(NO_FLIP.into(), |bit| bit.to_string()))
            .derived_if(self.flip.is_none());
        let bytes = self
            .given
            .iter()
            .map(|(key, bytes)| Field::new(key, bytes.as_ref().map(hex::encode).unwrap_or_default()));
        [
            Field::new("name", self.saber.name),
            Field::new("op", name_of(&OPS, self.operation)),
            Field::new("method", self.way.name()),
            Field::new("seed", self.seed),
        ]
        .into_iter()
        .chain(self.way.macs().map(|macs| Field::new("macs", macs)))
        .chain(self.runs(Operation::Decaps).then_some(flip))
        .chain(bytes)
        .collect()
    }
}
