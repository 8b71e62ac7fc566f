//! The Barrett lab: the lane-wise reduction by itself.

use std::rc::Rc;

use serde_json::json;

use super::card_run::{CardRun, Teller, first_recorder};
use super::keys::{AUTO, Keys, write_link, write_lists};
use super::multiply::params::{MAX_N, lane, modulus};
use super::summary::{Field, Racer};
use super::{Failure, Fix, Kind, Lab, Param, Run, Story};
use crate::machine::{Card, Chip, Execution, List, Register};
use crate::math::lanes::MAX_LANE_BITS;
use crate::math::modulus::Modulus;
use crate::math::sample::Sampler;
use crate::math::{bit_length, ones, oracle};
use crate::multiply::Lanes;
use crate::multiply::lanewise::{Reduction, Round, Unreduced};
use crate::picture::Stage;
use crate::picture::words::grouped;
use crate::trace::Recorder;

struct Preset {
    name: &'static str,
    title: &'static str,
    q: u64,
    lane: u64,
    shift: Option<u64>,
    n: usize,
    /// Drawn from the seed where there are none.
    values: &'static [i128],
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
const PRESETS: [Preset; 4] = [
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

pub fn lab() -> Lab {
    let presets = Kind::choice(PRESETS.iter().map(|preset| (preset.name, preset.title)));
    let shifts = Kind::Integer { min: 1, max: MAX_LANE_BITS.into() };
    let params = vec![
        Param::new("preset", "Example", presets, "talk, unless q or a is given", "A named problem. Other keys override it.").prominent(),
        modulus("7"),
        lane(),
        Param::new("shift", "Shift", shifts, "auto", "Runs the talk's program, with m = ⌊2^shift / q⌋. With auto, the constants are derived so that every value of a lane is safe.").prominent(),
        Param::new("a", "a, from lane 0 up", Kind::Polynomials, "drawn from the seed", "The unreduced values. Each must fit a lane."),
        Param::new("n", "Lanes drawn", Kind::Integer { min: 1, max: MAX_N as u64 }, "7", "How many values to draw when a is not given."),
        Param::seed(),
    ];
    Lab { name: "barrett", title: "Barrett", params, open, make_way }
}

fn make_way(keys: &mut Keys, key: &str, _: &str) {
    match key {
        "preset" => keys.keep_only(&[]),
        "n" | "seed" => keys.remove(&["a"]),
        "a" => keys.remove(&["n", "seed"]),
        _ => {}
    }
}

struct Request {
    preset: Option<&'static Preset>,
    shift: Option<u32>,
    has_lane: bool,
    /// `None` where the values were given.
    seed: Option<u64>,
    lanes: Rc<Unreduced>,
}

impl Request {
    fn read(keys: &Keys) -> Result<Self, Failure> {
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

    fn link(&self) -> String {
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
fn talk_limit(q: Modulus, shift: u32, lane_bits: u32) -> u128 {
    let round = Round::new(q, 0, shift);
    (ones(lane_bits) / round.m.max(1)).min(round.first_failure(q).map_or(u128::MAX, |failure| failure - 1))
}

fn on_card(
    chip: &Chip,
    recorder: Recorder,
    program: impl FnOnce(&mut Card) -> List,
) -> Result<(Vec<u64>, Execution), String> {
    let mut card = Card::new(chip, recorder);
    let residues = program(&mut card).values.iter().map(|&value| value as u64).collect();
    Ok((residues, card.finish()?))
}

fn open(keys: &Keys, recording: bool) -> Result<Box<dyn Run>, Failure> {
    let (request, chip) = (Request::read(keys)?, Chip::CARD);
    let lanes = request.lanes.clone();
    let Unreduced { q, lane_bits, .. } = *lanes;
    let reduction = request.shift.map_or_else(
        || Reduction::derive(q, ones(lane_bits), lane_bits),
        |shift| Reduction::of_the_talk(q, shift),
    );
    let design = match request.shift {
        Some(shift) => format!(
            "The talk's program with m = {}, which is right for values up to {}.",
            Round::new(q, 0, shift).m,
            grouped(talk_limit(q, shift, lane_bits))
        ),
        None => format!("Derived for any value of a lane: {}.", reduction.describe()),
    };
    let execute = {
        let (lanes, chip) = (lanes.clone(), chip.clone());
        move |recorder| on_card(&chip, recorder, |card| lanes.all_at_once(card, &reduction))
    };
    let (residues, execution) = execute(first_recorder(recording))
        .map_err(|reason| Failure::of("lane", format!("The run is refused: {reason}.")))?;
    let (link, layout, count) = (request.link(), lanes.layout(), lanes.values.len());
    let mut run =
        CardRun::new(request, link, chip, q, execution, move |recorder| Some(execute(recorder).ok()?.1));
    run.stage = Stage {
        lanes: Some(Lanes::given(layout, count, Reduction::narrowest_lane(q))),
        inputs: vec![Register::given("a", layout.join(&lanes.values), layout.width(count)).value],
        design,
        ..run.stage
    };
    run.result = json!({ "residues": residues });
    run.judge(&[residues], vec![oracle::reduce(&lanes.values, q)]);
    Ok(run.boxed(recording))
}

impl Teller for Request {
    fn complete(run: &CardRun<Self>, story: Story) -> Story {
        let (request, lanes) = (&run.lab, &run.lab.lanes);
        let own = run.racer("All lanes at once");
        let rival = on_card(&run.chip, Recorder::counting(), |card| lanes.one_at_a_time(card));
        let rival = Racer::new(
            "One at a time",
            run.chip.clock_mhz,
            rival.as_ref().map(|(_, execution)| &execution.tally).map_err(String::clone),
        );
        let published = if rival.cycles < own.cycles {
            "The same instructions serve a whole register, so a few lanes do not repay them. Try the Kyber example."
        } else {
            ""
        };
        let mut derive = Fix::new("Derive safe constants", "shift", AUTO);
        let cause = if lanes.lane_bits < Reduction::narrowest_lane(lanes.q) {
            derive.edits.push(("lane".into(), AUTO.into()));
            format!("A residue and its flag need {} bits.", Reduction::narrowest_lane(lanes.q))
        } else {
            run.stage.design.clone()
        };
        let fields = vec![
            Field::new("preset", request.preset.map_or("", |preset| preset.name)),
            Field::new("q", lanes.q),
            Field::new("lane", lanes.lane_bits).derived_if(!request.has_lane),
            Field::new("shift", request.shift.map_or(AUTO.into(), |shift| shift.to_string()))
                .derived_if(request.shift.is_none()),
            Field::new("a", write_lists(std::slice::from_ref(&lanes.values), ", ", ""))
                .derived_if(request.seed.is_some()),
            Field::new("n", lanes.values.len()).derived_if(request.seed.is_none()),
            Field::new("seed", request.seed.unwrap_or(1)).derived_if(request.seed.is_none()),
        ];
        let race = vec![own.clone(), rival.against(&own)];
        Story {
            section: "Barrett",
            fields,
            race,
            published: published.into(),
            notice: run.lesson(&cause, derive),
            editable: super::playground::door(&run.stage, run.tally.steps),
            ..story
        }
    }
}
