//! The definitions, computed the slow way. They judge the machines' results and never supply one.

use super::modulus::Modulus;
use super::ring::Ring;
use super::transform::Transform;

/// Σ a·b over the pairs, as integers: 2n − 1 coefficients. Magnitudes are at most 2³².
pub fn sum_of_products(a: &[Vec<i128>], b: &[Vec<i128>]) -> Vec<i128> {
    let mut sum = vec![0; (2 * b.first().map_or(0, Vec::len)).saturating_sub(1)];
    for (a, b) in a.iter().zip(b) {
        let fits_64_bits = a.iter().chain(b).all(|value| value.unsigned_abs() <= 1 << 31);
        for (degree, &x) in a.iter().enumerate() {
            for (total, &y) in sum[degree..].iter_mut().zip(b) {
                // WebAssembly has no 128-bit product, and its emulation would dominate large runs.
                *total += if fits_64_bits { i128::from(x as i64 * y as i64) } else { x * y };
            }
        }
    }
    sum
}

/// Applies the ring's rule for xⁿ, as integers.
pub fn wrap(product: &[i128], n: usize, ring: Ring) -> Vec<i128> {
    let Some(sign) = ring.wrap_sign() else { return product.to_vec() };
    (0..n).map(|degree| product[degree] + sign * product.get(degree + n).unwrap_or(&0)).collect()
}

pub fn reduce(values: &[i128], q: Modulus) -> Vec<u64> {
    values.iter().map(|&value| q.reduce(value)).collect()
}

/// The residues of a polynomial modulo each piece of the ring.
pub fn forward(transform: &Transform, coefficients: &[i128]) -> Vec<i128> {
    weighted_sums(transform, coefficients, 1, |piece, block| {
        transform.exponent(transform.layers, piece) * block as i64
    })
}

/// The polynomial that has these residues, centred.
pub fn inverse(transform: &Transform, residues: &[i128]) -> Vec<i128> {
    let q = transform.q;
    let scale = q.inverse(q.reduce(1 << transform.layers));
    let sums = weighted_sums(transform, residues, scale, |block, piece| {
        -transform.exponent(transform.layers, piece) * block as i64
    });
    sums.into_iter().map(|value| q.centre(value)).collect()
}

/// A matrix of root powers times a vector of blocks.
fn weighted_sums(
    transform: &Transform,
    values: &[i128],
    scale: u64,
    exponent: impl Fn(usize, usize) -> i64,
) -> Vec<i128> {
    let (q, len) = (transform.q, transform.piece_len());
    let residues = reduce(values, q);
    let entry = |index: usize| {
        let column = residues.iter().skip(index % len).step_by(len).enumerate();
        let terms = column.map(|(block, &value)| value * transform.power(exponent(index / len, block)));
        q.mul(q.reduce(terms.map(i128::from).sum()), scale).into()
    };
    (0..values.len()).map(entry).collect()
}
