//! Numbers of a fixed width laid end to end, lowest bit first, as every lattice scheme stores them.

use num_bigint::BigUint;

use super::lanes::LaneLayout;

/// Each value is taken modulo 2^`bits`.
pub fn pack_words(values: &[i128], bits: u32) -> Vec<u64> {
    let mut words = LaneLayout::Binary { bits }.join(values).to_u64_digits();
    words.resize((values.len() * bits as usize).div_ceil(64), 0);
    words
}

pub fn pack(values: &[i128], bits: u32) -> Vec<u8> {
    let bytes = pack_words(values, bits).into_iter().flat_map(u64::to_le_bytes);
    bytes.take((values.len() * bits as usize).div_ceil(8)).collect()
}

pub fn unpack(bytes: &[u8], bits: u32) -> Vec<i128> {
    LaneLayout::Binary { bits }.split(&BigUint::from_bytes_le(bytes), 8 * bytes.len() / bits as usize)
}
