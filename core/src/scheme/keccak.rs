//! SHA-3 and SHAKE (FIPS 202) from a library, with the permutations counted.

use sha3::{Digest, Sha3_256, Sha3_512};
use shake::digest::{ExtendableOutput, Update, XofReader};
use shake::{Shake128, Shake128Reader};

/// Bytes absorbed or squeezed by one permutation.
const SHA3_256_RATE: usize = 136;
const SHA3_512_RATE: usize = 72;
const SHAKE_128_RATE: usize = 168;

pub struct Hashed {
    pub bytes: Vec<u8>,
    pub permutations: u64,
}

/// Padding always adds a byte, so a full last block makes one more.
fn absorbing(input: &[u8], rate: usize) -> u64 {
    (input.len() / rate + 1) as u64
}

pub fn sha3_256(input: &[u8]) -> Hashed {
    Hashed { bytes: Sha3_256::digest(input).to_vec(), permutations: absorbing(input, SHA3_256_RATE) }
}

pub fn sha3_512(input: &[u8]) -> Hashed {
    Hashed { bytes: Sha3_512::digest(input).to_vec(), permutations: absorbing(input, SHA3_512_RATE) }
}

/// A SHAKE-128 stream.
pub struct Sponge {
    reader: Shake128Reader,
    /// Permutations that the next squeeze still owes for the input.
    owed: u64,
    squeezed: usize,
}

impl Sponge {
    pub fn absorb(input: &[u8]) -> Self {
        // The permutation after the last block of input also yields the first block of output.
        let owed = absorbing(input, SHAKE_128_RATE) - 1;
        Self { reader: Shake128::default().chain(input).finalize_xof(), owed, squeezed: 0 }
    }

    pub fn squeeze(&mut self, len: usize) -> Hashed {
        let mut bytes = vec![0; len];
        self.reader.read(&mut bytes);
        let blocks = (self.squeezed + len).div_ceil(SHAKE_128_RATE) - self.squeezed.div_ceil(SHAKE_128_RATE);
        self.squeezed += len;
        Hashed { bytes, permutations: std::mem::take(&mut self.owed) + blocks as u64 }
    }
}
