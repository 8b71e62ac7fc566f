//! Many decryptions under one key, each of a fresh ciphertext, and their analysis.

use super::analysis::{Analysis, rank};
use super::{Decryption, Protection};
use crate::math::oracle::forward_by_halves;
use crate::math::ring::Ring;
use crate::math::sample::Sampler;
use crate::math::transform::Transform;
use crate::scheme::keccak::Sponge;
use crate::scheme::lwe::Lwe;

/// The coefficient that is attacked, and so the clock that is watched. An LFSR leaves index 0 in place.
pub const TARGET: usize = 1;
/// The rank is taken whenever the traces have grown by this factor.
const GROWTH: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Setting {
    pub ring: Lwe,
    pub protection: Protection,
    pub sigma: f64,
    pub traces: usize,
    pub seed: u64,
}

/// The analysis after so many traces.
pub struct Standing {
    pub traces: usize,
    pub rank: usize,
    pub correlations: Vec<f64>,
}

pub struct Campaign {
    /// In NTT form.
    pub key: Vec<u64>,
    /// The first decryption, with its c₁.
    pub example: (Vec<u64>, Decryption),
    /// For each trace: the coefficient of c₁, and the sample at the watched clock.
    pub samples: Vec<(u64, f64)>,
    pub standings: Vec<Standing>,
    pub wrong_messages: usize,
}

/// The other side of the channel, which is not simulated.
struct Sender<'a> {
    transform: &'a Transform,
    eta: u32,
    coins: Sponge,
}

impl Sender<'_> {
    /// In NTT form, with `offset` added to each coefficient.
    fn small(&mut self, offset: impl Fn(usize) -> u64) -> Vec<u64> {
        let values: Vec<i128> = self
            .coins
            .binomial(self.transform.size, self.eta)
            .iter()
            .enumerate()
            .map(|(at, value)| value + i128::from(offset(at)))
            .collect();
        forward_by_halves(self.transform, &values)
    }

    /// x·y + noise.
    fn hide(&mut self, x: &[u64], y: &[u64], offset: impl Fn(usize) -> u64) -> Vec<u64> {
        let q = self.transform.q;
        self.small(offset).iter().enumerate().map(|(at, &noise)| q.add(q.mul(x[at], y[at]), noise)).collect()
    }
}

/// By Box and Muller.
fn gaussian(sampler: &mut Sampler) -> f64 {
    let [u, v] = [(); 2].map(|()| (sampler.below(1 << 32) as f64 + 0.5) / 2f64.powi(32));
    (-2.0 * u.ln()).sqrt() * (std::f64::consts::TAU * v).cos()
}

impl Campaign {
    /// `watch` hears of each standing as it is reached.
    pub fn run(
        Setting { ring, protection, sigma, traces, seed }: Setting,
        watch: impl Fn(&Standing),
    ) -> Result<Self, String> {
        let (q, transform) = (ring.q, Transform::of_ring(ring.q, ring.n, Ring::Negacyclic)?);
        let [mut public, mut random, mut noise] =
            ["public", "device", "noise"].map(|label| Sampler::new(label, seed));
        let mut sender =
            Sender { transform: &transform, eta: ring.eta, coins: Sponge::shake_128(&public.bytes(32)) };
        // Every product with 0 is 0, so that coefficient would leak nothing to correlate.
        let key =
            std::iter::repeat_with(|| sender.small(|_| 0)).find(|key| key[TARGET] != 0).unwrap_or_default();
        let a: Vec<u64> = (0..ring.n).map(|_| public.below(q.get())).collect();
        let b = sender.hide(&a, &key, |_| 0);

        let mut campaign = Self {
            key,
            example: Default::default(),
            samples: Vec::new(),
            standings: Vec::new(),
            wrong_messages: 0,
        };
        let (mut analysis, mut next_standing) = (Analysis::new(q), 4);
        for trace in 1..=traces {
            let bytes = public.bytes(ring.n / 8);
            let message: Vec<bool> = (0..ring.n).map(|at| bytes[at / 8] >> (at % 8) & 1 == 1).collect();
            let e1 = sender.small(|_| 0);
            let (c1, c2) =
                (sender.hide(&a, &e1, |_| 0), sender.hide(&b, &e1, |at| u64::from(message[at]) * q.half()));
            let decryption = Decryption::run(&transform, protection, &campaign.key, [&c1, &c2], &mut random);
            campaign.wrong_messages += usize::from(decryption.bits != message);
            // To hundredths, as an oscilloscope would round it. That also hides the last bit of each platform's logarithm.
            let sample = (100.0
                * (f64::from(decryption.products[TARGET].count_ones()) + sigma * gaussian(&mut noise)))
            .round()
                / 100.0;
            analysis.add(c1[TARGET], sample);
            campaign.samples.push((c1[TARGET], sample));
            if trace == 1 {
                campaign.example = (c1, decryption);
            }
            if trace == next_standing || trace == traces {
                let correlations = analysis.correlations();
                let standing =
                    Standing { traces: trace, rank: rank(&correlations, campaign.secret()), correlations };
                watch(&standing);
                campaign.standings.push(standing);
                next_standing = (trace as f64 * GROWTH).ceil() as usize;
            }
        }
        Ok(campaign)
    }

    pub fn secret(&self) -> usize {
        self.key[TARGET] as usize
    }

    pub fn last(&self) -> &Standing {
        &self.standings[self.standings.len() - 1]
    }

    /// From so many traces on, the true coefficient stayed among the best `few` guesses.
    pub fn traces_needed(&self, few: usize) -> Option<usize> {
        self.standings
            .iter()
            .rev()
            .take_while(|standing| standing.rank <= few)
            .last()
            .map(|standing| standing.traces)
    }
}
