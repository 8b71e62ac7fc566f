//! Real multiplication algorithms on simulated cryptographic hardware, with step traces.
//!
//! [`lab`] is the way in, and the interface that stays stable. What is hidden from these pages serves the
//! web page and the tests, and may change.
//!
//! ```
//! let report = lanewise::lab::report("multiply?q=17&ring=plain&a=1,2&b=3,1")?;
//! assert_eq!(report.result["product"], serde_json::json!([3, 7, 2]));
//! # Ok::<(), lanewise::lab::Failure>(())
//! ```
//!
//! Imports point one way: `lab` → `picture` → `leakage`, `program`, `scheme` → `multiply`, `rns` → `machine` → `trace`, `math`.

#[warn(missing_docs)]
pub mod lab;
#[doc(hidden)]
pub mod leakage;
#[doc(hidden)]
pub mod machine;
#[doc(hidden)]
pub mod math;
#[doc(hidden)]
pub mod multiply;
#[doc(hidden)]
pub mod picture;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod progress;
#[doc(hidden)]
pub mod rns;
#[doc(hidden)]
pub mod scheme;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod trace;

/// False in the small module that plays the opening example while the whole one loads.
#[doc(hidden)]
pub const IS_WHOLE: bool = cfg!(feature = "whole");
