//! From keys to the lanes that are reduced, and back to a link.

use std::rc::Rc;

use crate::lab::Failure;
use crate::lab::keys::{AUTO, Keys, write_link, write_lists};
use crate::lab::multiply::params::MAX_N;
use crate::math::lanes::MAX_LANE_BITS;
use crate::math::modulus::Modulus;
use crate::math::sample::Sampler;
use crate::math::{bit_length, ones};
use crate::multiply::lanewise::{Reduction, Round, Unreduced};

pub struct Preset {
    pub name: &'static str,
    pub title: &'static str,
    pub q: u64,
    pub lane: u64,
    pub shift: Option<u64>,
    pub n: usize,
    /// Drawn from the seed where there are none.
    pub values: &'static [i128],
}

const TALK: Preset = Preset {
    name: "talk",
    title: "seven lanes mod 7",
    q: 7,
    lane: 8,
    shift: Some(4),
    n: 7,
    values: &[8, 7, 19, 13, 27, 1, 4],
};
pub const PRESETS: [Preset; 4] = [
    TALK,
    Preset { name: "past-the-bound", title: "63 is too large", values: &[8, 7, 19, 63, 27, 1, 4], ..TALK },
    Preset { name: "kyber", title: "Kyber, 256 lanes", q: 3329, lane: 23, shift: None, n: 256, values: &[] },
    Preset {
        name: "dilithium",
        title: "Dilithium, 256 lanes",
        q: 8380417,
        lane: 34,
        shift: None,
        n: 256,
        values: &[],
    },
];

pub struct Request {
    pub preset: Option<&'static Preset>,
    pub shift: Option<u32>,
    pub has_lane: bool,
    /// `None` where the values were given.
    pub seed: Option<u64>,
    pub lanes: Rc<Unreduced>,
}

impl Request {
    pub fn read(keys: &Keys) -> Result<Self, Failure> {
        let name = keys.choice("preset")?.or((!keys.has("q") && !keys.has("a")).then_some(TALK.name));
        let preset = PRESETS.iter().find(|preset| Some(preset.name) == name);
        let q = keys.integer("q")?.unwrap_or(preset.unwrap_or(&TALK).q);
        let q = Modulus::new(q).ok_or_else(|| Failure::of("q", "Use a modulus from 2 to 2^32."))?;
        let shift =
            keys.integer_or_auto("shift", preset.and_then(|preset| preset.shift))?.map(|shift| shift as u32);
        let lane = keys.integer_or_auto("lane", preset.map(|preset| preset.lane))?.map(|bits| bits as u32);
        let (n, seed) = (keys.integer("n")?.map(|n| n as usize), keys.integer("seed")?);

        let own = preset
            .map(|preset| preset.values.to_vec())
            .filter(|values| !values.is_empty() && (n, seed) == (None, None));
        let typed = typed_values(keys, n)?.or(own);
        let largest = typed.iter().flatten().max().map_or(q.wide().pow(2) - 1, |&largest| largest as u128);
        let lane_bits = lane.unwrap_or_else(|| roomy_lane(q, largest, shift));
        if typed.is_some() && largest > ones(lane_bits) {
            let message = format!(
                "{largest} does not fit a lane of {lane_bits} bits; use a smaller value or lane={}.",
                bit_length(largest)
            );
            return Err(Failure::of("a", message).with_fix("Widen the lane", "lane", AUTO));
        }
        let seed = typed.is_none().then(|| seed.unwrap_or(1));
        let values = typed.unwrap_or_else(|| {
            let largest = if lane.is_some() { ones(lane_bits) } else { largest };
            let largest = shift.map_or(largest, |shift| largest.min(talk_limit(q, shift, lane_bits)));
            let mut sampler = Sampler::new("a", seed.unwrap_or(1));
            let mut draw =
                || sampler.bytes(16).iter().fold(0, |sum, &byte| sum << 8 | u128::from(byte)) % (largest + 1);
            (0..n.unwrap_or(preset.unwrap_or(&TALK).n)).map(|_| draw() as i128).collect()
        });
        Ok(Self {
            preset,
            shift,
            has_lane: lane.is_some(),
            seed,
            lanes: Rc::new(Unreduced { q, lane_bits, values }),
        })
    }

    pub fn link(&self) -> String {
        let (lanes, auto) = (&self.lanes, || self.preset.map(|_| AUTO.to_string()));
        let keys = [
            ("preset", self.preset.map(|preset| preset.name.into())),
            ("q", Some(lanes.q.to_string())),
            ("lane", self.has_lane.then(|| lanes.lane_bits.to_string()).or_else(auto)),
            ("shift", self.shift.map(|shift| shift.to_string()).or_else(auto)),
            ("n", self.seed.map(|_| lanes.values.len().to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("a", self.seed.is_none().then(|| write_lists(std::slice::from_ref(&lanes.values), ",", ""))),
        ];
        write_link("barrett", keys)
    }
}

fn typed_values(keys: &Keys, n: Option<usize>) -> Result<Option<Vec<i128>>, Failure> {
    let Some(lists) = keys.polynomials("a", MAX_N)? else { return Ok(None) };
    let [list] = &lists[..] else {
        return Err(Failure::of("a", "Give one list of lane values, and not several."));
    };
    if n.is_some_and(|n| n != list.len()) {
        return Err(Failure::of(
            "n",
            format!("a has {} values; give that many, or leave n out.", list.len()),
        )
        .with_fix("Leave it out", "n", ""));
    }
    let value = |(lane, value)| {
        let fitting = u128::try_from(value).ok().filter(|&value| value <= ones(MAX_LANE_BITS));
        let message = || {
            format!(
                "Lane {lane} is out of range; a lane holds a whole number from 0 to below 2^{MAX_LANE_BITS}, with no sign."
            )
        };
        fitting.map(|value| value as i128).ok_or_else(|| Failure::of("a", message()))
    };
    list.iter().enumerate().map(value).collect::<Result<_, _>>().map(Some)
}

/// Whole bytes with room for the values, a flag and, in the talk's program, a·m.
fn roomy_lane(q: Modulus, largest: u128, shift: Option<u32>) -> u32 {
    let estimate =
        shift.map_or(0, |shift| bit_length(largest.saturating_mul(Round::new(q, 0, shift).m)).max(shift + 1));
    bit_length(largest).max(estimate).max(Reduction::narrowest_lane(q)).next_multiple_of(8).min(MAX_LANE_BITS)
}

/// Up to here the talk's program is right: a·m fits the lane, and r stays below 2q.
pub fn talk_limit(q: Modulus, shift: u32, lane_bits: u32) -> u128 {
    let round = Round::new(q, 0, shift);
    (ones(lane_bits) / round.m.max(1)).min(round.first_failure(q).map_or(u128::MAX, |failure| failure - 1))
}
