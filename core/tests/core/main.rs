//! One test binary, so that the crate is linked once.

mod methods;
mod problems;
mod replay;
mod vectors;
