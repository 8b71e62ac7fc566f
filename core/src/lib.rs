//! Real multiplication algorithms on simulated cryptographic hardware, with step traces.
//!
//! Imports point one way: `lab` → `picture` → `leakage`, `program`, `scheme` → `multiply`, `rns` → `machine` → `trace`, `math`.

pub mod lab;
pub mod leakage;
pub mod machine;
pub mod math;
pub mod multiply;
pub mod picture;
pub mod program;
pub mod progress;
pub mod rns;
pub mod scheme;
pub mod text;
pub mod trace;
