//! One level of the transform with Daubechies' wavelet of eight vanishing moments.
//!
//! Coefficient k is the inner product of a filter with the signal from position 2k − 14 on. Even
//! and odd positions are kept apart, so that every loop runs over consecutive values.

use std::array::from_fn;

use genebag_core::vectorised;

pub(crate) const TAPS: usize = 16;
const PAIRS: usize = TAPS / 2;

/// The scaling filter.
pub(crate) const LOW: [f64; TAPS] = [
    0.05441584224310401,
    0.31287159091429995,
    0.6756307362972898,
    0.5853546836542067,
    -0.015829105256349306,
    -0.2840155429615469,
    0.0004724845739132828,
    0.12874742662047847,
    -0.017369301001807547,
    -0.044088253930794755,
    0.013981027917398282,
    0.008746094047405777,
    -0.004870352993451574,
    -0.00039174037337694705,
    0.0006754494064505693,
    -0.00011747678412476953,
];

/// The wavelet filter: the scaling filter reversed, with alternating signs.
pub(crate) fn high() -> [f64; TAPS] {
    from_fn(|tap| if tap % 2 == 0 { LOW[TAPS - 1 - tap] } else { -LOW[TAPS - 1 - tap] })
}

/// The number of coefficients of each kind that a signal of this length has.
pub(crate) fn coefficient_count(length: usize) -> usize {
    length / 2 + PAIRS - 1 + length % 2
}

/// The approximation and the details of a signal of at least `TAPS` values.
pub(crate) fn analyse(signal: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let count = coefficient_count(signal.len());
    let mut mirrored = Vec::with_capacity(signal.len() + 2 * TAPS);
    mirrored.extend(signal[..TAPS - 2].iter().rev());
    mirrored.extend_from_slice(signal);
    mirrored.extend(signal.iter().rev().take(TAPS - 1));
    let (pairs, _) = mirrored.as_chunks::<2>();
    let phases: [Vec<f64>; 2] = from_fn(|phase| pairs.iter().map(|pair| pair[phase]).collect());
    let [approximation, details] = [LOW, high()].map(|filter| {
        let taps = from_fn(|phase| from_fn(|pair| filter[2 * pair + phase]));
        correlate([&phases[0], &phases[1]], taps, count)
    });
    (approximation, details)
}

/// The signal of `length` values that has these coefficients.
pub(crate) fn synthesise(approximation: &[f64], details: &[f64], length: usize) -> Vec<f64> {
    let [even, odd] = [0, 1].map(|phase| {
        let taps = [LOW, high()].map(|filter| from_fn(|pair| filter[TAPS - 2 - 2 * pair + phase]));
        correlate([approximation, details], taps, length.div_ceil(2))
    });
    let pairs: Vec<[f64; 2]> = even.iter().zip(&odd).map(|(&even, &odd)| [even, odd]).collect();
    let mut signal = pairs.into_flattened();
    signal.truncate(length);
    signal
}

/// The first `count` values of the sum of two inputs, each correlated with its own taps.
fn correlate(inputs: [&[f64]; 2], taps: [[f64; PAIRS]; 2], count: usize) -> Vec<f64> {
    let mut output = vec![0.0; count];
    vectorised(
        #[inline(always)]
        || {
            for (input, taps) in inputs.into_iter().zip(taps) {
                add_correlation(&mut output, input, taps);
            }
        },
    );
    output
}

#[inline(always)]
fn add_correlation(output: &mut [f64], input: &[f64], taps: [f64; PAIRS]) {
    for (sum, w) in output.iter_mut().zip(input.windows(PAIRS)) {
        *sum += (taps[0] * w[0] + taps[1] * w[1] + taps[2] * w[2] + taps[3] * w[3])
            + (taps[4] * w[4] + taps[5] * w[5] + taps[6] * w[6] + taps[7] * w[7]);
    }
}
