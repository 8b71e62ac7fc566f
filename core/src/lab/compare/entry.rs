//! One method in the comparison, with what it cost.

use crate::lab::multiply::Request;
use crate::lab::way::Way;
use crate::multiply::mac;
use crate::trace::{Cycles, Tally};

pub struct Cost {
    pub tally: Tally,
    pub mhz: u32,
    pub cpu_cycles: Cycles,
    pub ram_bytes: u64,
    pub is_right: bool,
}

impl Cost {
    pub fn microseconds(&self) -> f64 {
        self.tally.cycles as f64 / f64::from(self.mhz)
    }
}

pub struct Entry {
    pub request: Request,
    pub cost: Result<Cost, String>,
}

impl Entry {
    pub fn run(request: Request, expected: &[Vec<u64>]) -> Self {
        let (problem, chip) = (&request.problem, &request.chip);
        let cost = match request.way {
            Way::Card(method) => method.count(problem, chip, request.choices).map(|outcome| {
                let (is_right, execution) = (outcome.rows == expected, outcome.execution);
                Cost {
                    tally: execution.tally,
                    mhz: chip.clock_mhz,
                    cpu_cycles: execution.clocks.cpu_cycles,
                    ram_bytes: execution.counts.ram_bytes,
                    is_right,
                }
            }),
            way => way.on(chip).multiply(problem).map(|product| Cost {
                is_right: product.rows == expected,
                tally: product.tally,
                mhz: way.on(chip).clock_mhz(),
                cpu_cycles: 0,
                ram_bytes: mac::register_bytes(problem),
            }),
        };
        Self { request, cost }
    }

    pub fn is_on_the_chip(&self) -> bool {
        self.request.way.macs().is_none()
    }
}
