//! Real multiplication algorithms on simulated cryptographic hardware, with step traces.
//!
//! [`lab`] is the way in, and the interface that stays stable. The other modules are its parts.
//!
//! ```
//! let report = lanewise::lab::report("multiply?q=17&ring=plain&a=1,2&b=3,1")?;
//! assert_eq!(report.result["product"], serde_json::json!([3, 7, 2]));
//! # Ok::<(), lanewise::lab::Failure>(())
//! ```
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

/// False in the small module that plays the opening example while the whole one loads.
pub const IS_WHOLE: bool = cfg!(feature = "whole");
