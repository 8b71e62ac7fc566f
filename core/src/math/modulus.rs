//! Arithmetic modulo q, for q from 2 to 2³².

use super::bit_length;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modulus(u64);

impl Modulus {
    pub const MAX: u64 = 1 << 32;

    pub fn new(q: u64) -> Option<Self> {
        (2..=Self::MAX).contains(&q).then_some(Self(q))
    }

    /// For a scheme's own constant.
    pub const fn fixed(q: u64) -> Self {
        assert!(2 <= q && q <= Self::MAX);
        Self(q)
    }

    pub fn get(self) -> u64 {
        self.0
    }

    pub fn wide(self) -> u128 {
        self.0.into()
    }

    /// The largest magnitude of a centred residue.
    pub fn half(self) -> u64 {
        self.0 / 2
    }

    /// Bits of the largest residue.
    pub fn bits(self) -> u32 {
        bit_length(self.wide() - 1)
    }

    pub fn is_power_of_two(self) -> bool {
        self.0.is_power_of_two()
    }

    pub fn is_prime(self) -> bool {
        (2..=self.0.isqrt()).all(|divisor| !self.0.is_multiple_of(divisor))
    }

    /// Into [0, q).
    #[inline]
    pub fn reduce(self, value: i128) -> u64 {
        // WebAssembly has no 128-bit division, and nearly every value is small.
        let Ok(small) = i64::try_from(value) else { return value.rem_euclid(self.0.into()) as u64 };
        let raised = (small + (small >> 63 & self.0 as i64)) as u64;
        if raised < self.0 { raised } else { small.rem_euclid(self.0 as i64) as u64 }
    }

    /// Into [−q/2, q/2), so that q − 1 is −1 and every value fits a signed 32-bit word.
    pub fn centre(self, value: i128) -> i128 {
        let residue = self.reduce(value);
        i128::from(residue) - if residue >= self.0.div_ceil(2) { i128::from(self.0) } else { 0 }
    }

    /// The least multiple of q at or above `value`.
    pub fn multiple_above(self, value: u128) -> u128 {
        value.next_multiple_of(self.wide())
    }

    /// For residues: both are below 2³², so the product fits.
    #[inline]
    pub fn mul(self, x: u64, y: u64) -> u64 {
        // A 32-bit division is several times as quick on many processors.
        match (u32::try_from(x * y), u32::try_from(self.0)) {
            (Ok(product), Ok(q)) => (product % q).into(),
            _ => x * y % self.0,
        }
    }

    /// For a sum below 2q.
    pub fn add(self, x: u64, y: u64) -> u64 {
        (x + y).min((x + y).wrapping_sub(self.0))
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        (0..bit_length(exponent.into())).rev().fold(1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// By Fermat's little theorem: q must be prime.
    pub fn inverse(self, value: u64) -> u64 {
        self.pow(value, self.0 - 2)
    }
}

impl std::fmt::Display for Modulus {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(out)
    }
}
