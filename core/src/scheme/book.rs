//! What a scheme's run on the card leaves behind.

use std::rc::Rc;

use super::Job;
use crate::trace::{Cycles, Phase, Segment, Tally};

#[derive(Default)]
pub struct Book {
    pub tally: Tally,
    /// Of each algorithm, with its peak RAM.
    pub operations: Vec<(Tally, u64)>,
    /// The steps. A run that only counts has none.
    pub entries: Vec<Entry>,
    /// The titles of the spans that entries belong to.
    pub spans: Vec<String>,
    pub permutations: u64,
    pub products: u64,
    /// Jobs whose result is not the oracle's.
    pub wrong_jobs: u64,
    /// The widest lane that any product needs to be safe.
    pub safe_bits: u32,
    /// Of signing.
    pub tries: u32,
    pub noise: Option<Noise>,
    /// Why a ciphertext or a signature was rejected.
    pub refusal: Option<String>,
}

impl Book {
    pub fn peak_ram(&self) -> u64 {
        self.operations.iter().map(|(_, ram)| *ram).max().unwrap_or(0)
    }
}

pub struct Entry {
    /// Its spans, the outermost first.
    pub path: Vec<usize>,
    pub phase: Phase,
    pub title: String,
    pub cycles: Cycles,
    /// When it has ended.
    pub clock: Cycles,
    /// Permutations, coefficients, bytes or steps of the card: what its cycles are counted from.
    pub amount: u64,
    /// The peak of its algorithm so far.
    pub ram: u64,
    pub written: Option<(String, Written)>,
    /// The job that it is part of, and which of that job's steps.
    pub job: Option<(Rc<Job>, Vec<Segment>)>,
}

pub enum Written {
    Bytes(Vec<u8>),
    /// Residues.
    Coefficients(Vec<i128>),
}

/// The coefficients that a decryption rounds to the message.
pub struct Noise {
    pub values: Vec<i128>,
    pub q: i128,
    /// Of the message in each coefficient.
    pub bits: u32,
}

impl Noise {
    /// Values are laid out from half a level below 0.
    pub fn new(values: impl Iterator<Item = i128>, q: i128, bits: u32) -> Self {
        let reach = q >> (bits + 1);
        Self {
            values: values
                .map(|value| i128::from(((value + reach) as i64).rem_euclid(q as i64)) - reach)
                .collect(),
            q,
            bits,
        }
    }

    /// How far noise may carry a coefficient before it rounds to another level.
    pub fn reach(&self) -> i128 {
        self.q >> (self.bits + 1)
    }

    /// From the nearest level.
    pub fn largest(&self) -> i128 {
        let distance = |value: i128| {
            (0..=1 << self.bits).map(|level| (value - ((level * self.q + 1) >> self.bits)).abs()).min()
        };
        self.values.iter().copied().filter_map(distance).max().unwrap_or(0)
    }
}
