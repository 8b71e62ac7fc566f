//! Ways to multiply polynomials. Any problem runs by any method, or is refused with the reason.

mod classic;
mod karatsuba;
pub mod lanewise;
pub mod limbs;
pub mod mac;
mod multiplier;
mod ntt;
pub mod packed;
mod problem;
mod schoolbook;
mod toom4;
mod wordwise;

pub use multiplier::{Multiplier, OnCard, Product};
pub use problem::{Domain, Operands, Problem, Shape};

use crate::machine::{Card, Chip, Execution, List};
use crate::math::lanes::LaneLayout;
use crate::trace::Recorder;

pub struct Method {
    /// As links spell it.
    pub name: &'static str,
    pub title: &'static str,
    pub plan: fn(&Problem, &Chip, Option<LaneLayout>) -> Planned,
}

/// A program, or the reason that the method cannot serve the problem.
pub type Planned = Result<Box<dyn Program>, String>;

pub const METHODS: &[Method] = &[
    Method { name: "packed", title: "Packed Kronecker", plan: packed::plan },
    Method { name: "classic", title: "Classic Kronecker", plan: classic::plan },
    Method { name: "ntt", title: "NTT", plan: ntt::plan },
    Method { name: "toom4", title: "Toom-Cook", plan: toom4::plan },
    Method { name: "karatsuba", title: "Karatsuba", plan: karatsuba::plan },
    Method { name: "schoolbook", title: "Schoolbook", plan: schoolbook::plan },
];

impl Method {
    pub fn named(name: &str) -> Option<&'static Self> {
        METHODS.iter().find(|method| method.name == name)
    }
}

/// A method with every choice made. The choices follow from a problem's sizes and bounds, never from its values.
pub trait Program {
    /// One list of residues for each row.
    fn run(&self, card: &mut Card, problem: &Problem, operands: &Operands) -> Vec<List>;

    /// The choices, in a sentence.
    fn describe(&self) -> String;

    fn domain(&self) -> Domain {
        Domain::Coefficient
    }

    /// For methods that pack coefficients into lanes.
    fn lanes(&self) -> Option<Lanes> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lanes {
    pub layout: LaneLayout,
    /// The narrowest lane that no input can overflow.
    pub safe_bits: u32,
    /// Added to every lane of a signed product; `None` where lanes have no sign.
    pub offset: Option<u128>,
    pub cut: limbs::Cut,
}

pub struct Outcome {
    pub rows: Vec<Vec<u64>>,
    pub execution: Execution,
}

/// Runs `program` on a card, and reads the result from the card's memory.
pub fn execute(
    program: &dyn Program,
    problem: &Problem,
    chip: &Chip,
    recorder: Recorder,
) -> Result<Outcome, String> {
    let mut card = Card::new(chip, recorder);
    let mut operands = Operands::of(problem, chip);
    if let (Domain::Ntt, Domain::Coefficient) = (problem.domain, program.domain()) {
        operands.a = ntt::to_coefficients(&mut card, problem, operands.a)?;
    }
    let rows = program.run(&mut card, problem, &operands);
    let rows = rows.iter().map(|row| row.values.iter().map(|&value| value as u64).collect()).collect();
    Ok(Outcome { rows, execution: card.finish()? })
}
