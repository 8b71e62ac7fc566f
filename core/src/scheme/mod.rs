//! Whole schemes, with every polynomial product sent to a `Multiplier`.

pub mod keccak;
pub mod saber;
