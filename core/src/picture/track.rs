//! A timeline by unit.

use serde::Serialize;

use crate::trace::{Cycles, Phase, StepNumber};

/// When one unit is busy.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Track {
    pub title: String,
    pub stints: Vec<Stint>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Stint {
    pub step: StepNumber,
    pub phase: Phase,
    pub start: Cycles,
    pub cycles: Cycles,
}
